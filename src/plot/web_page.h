// What the pages of `plot --index` and `compare --diff` share.
#pragma once

#include "base/buffer.h"

// Appends all up to the page's heading. `meta` is more HTML for its head, and `style` is more CSS.
void web_page_start(Buffer *page, const char *title, const char *meta, const char *style);

// Appends <TAG>TEXT</TAG>, with the text escaped.
void web_page_append_element(Buffer *page, const char *tag, const char *text);

// Ends the page, writes it and frees it.
bool web_page_finish(Buffer *page, const char *path, Error *error);
