#include "plot/web_page.h"

#include "base/file.h"
#include "formats/markup.h"

static const char shared_style[] =
    "body { font: 16px/1.5 system-ui, sans-serif; color: #222; max-width: 72rem; "
    "margin: 2rem auto; padding: 0 1rem; }\n"
    "img { max-width: 100%; }\n"
    "pre { background: #f5f5f5; padding: 1rem; white-space: pre-wrap; }\n";

void web_page_start(Buffer *page, const char *title, const char *meta, const char *style) {
    buffer_print(page,
                 "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n%s"
                 "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n",
                 meta);
    web_page_append_element(page, "title", title);
    buffer_print(page, "<style>\n%s%s</style>\n</head>\n<body>\n", shared_style, style);
    web_page_append_element(page, "h1", title);
}

void web_page_append_element(Buffer *page, const char *tag, const char *text) {
    buffer_print(page, "<%s>", tag);
    markup_append_text(page, text);
    buffer_print(page, "</%s>\n", tag);
}

bool web_page_finish(Buffer *page, const char *path, Error *error) {
    buffer_print(page, "</body>\n</html>\n");
    bool ok = buffer_check(page, error) && file_replace(path, page->data, page->size, error);
    buffer_free(page);
    return ok;
}
