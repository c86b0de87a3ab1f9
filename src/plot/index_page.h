#pragma once

#include "plot/picture.h"

// Writes a web page of the pictures that were drawn, with captions and configs, grouped by article.
// They must be in the page's folder.
bool index_page_write(const char *path, const Picture *first, Error *error);
