// Text inside HTML and XML.
#pragma once

#include "base/buffer.h"

// Safe between tags and in a quoted attribute. What XML cannot hold at all becomes '?'.
void markup_append_text(Buffer *out, const char *text);

// A file name as a relative link.
void markup_append_link(Buffer *out, const char *name);
