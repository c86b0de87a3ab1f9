#include "plot/index_page.h"

#include "base/file.h"
#include "experiments/registry.h"
#include "formats/markup.h"

#include <string.h>

enum { MAX_FRAMES_SHOWN = 6 };

static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<title>Gedanken figures</title>\n<style>\n"
    "body { font: 16px/1.5 system-ui, sans-serif; color: #222; max-width: 72rem; "
    "margin: 2rem auto; padding: 0 1rem; }\n"
    "a { color: #0072b2; }\n"
    "h2 { margin-top: 3rem; }\n"
    "h3 { margin-bottom: 0.3rem; }\n"
    "article { border-top: 1px solid #ddd; margin: 1.5rem 0; }\n"
    "article > div { display: grid; gap: 1rem; margin: 1rem 0; align-items: start; "
    "grid-template-columns: repeat(auto-fit, minmax(min(100%, 30rem), 1fr)); }\n"
    "figure { margin: 0; }\n"
    "img { max-width: 100%; }\n"
    "figcaption, summary { color: #555; font-size: 0.9rem; }\n"
    "pre { background: #f5f5f5; padding: 1rem; max-height: 30rem; overflow: auto; "
    "white-space: pre-wrap; }\n"
    "</style>\n</head>\n<body>\n<h1>Gedanken figures</h1>\n";

static void append_element(Buffer *out, const char *tag, const char *text) {
    buffer_print(out, "<%s>", tag);
    markup_append_text(out, text);
    buffer_print(out, "</%s>\n", tag);
}

static void append_file(Buffer *out, const Picture *picture, size_t frame) {
    PathText path = picture_path(picture, frame);
    const char *name = path_file_name(path.text);
    buffer_print(out, "<a href=\"");
    markup_append_link(out, name);
    if (picture->format == FORMAT_PDF) {
        buffer_print(out, "\">");
        markup_append_text(out, name);
    } else {
        buffer_print(out, "\"><img src=\"");
        markup_append_link(out, name);
        buffer_print(out, "\" alt=\"");
        markup_append_text(out, picture->title[0] ? picture->title : name);
        buffer_print(out, "\">");
    }
    buffer_print(out, "</a>\n");
}

static void append_figure(Buffer *out, const Picture *picture) {
    size_t files = picture_is_numbered(picture) ? picture->frame_count : 1;
    buffer_print(out, "<figure>\n");
    for (size_t frame = 0; frame < (files <= MAX_FRAMES_SHOWN ? files : 1); frame++) {
        append_file(out, picture, frame);
    }
    if (files > MAX_FRAMES_SHOWN) {
        buffer_print(out, "<p>The first of %zu frames.</p>\n", files);
    }
    if (picture->caption[0]) {
        append_element(out, "figcaption", picture->caption);
    }
    buffer_print(out, "</figure>\n");
}

// Returns the first picture of the next result.
static const Picture *append_result(Buffer *out, const Picture *picture) {
    const Exhibit *exhibit = picture->exhibit;
    const char *name = path_file_name(exhibit->path);
    buffer_print(out, "<article>\n");
    append_element(out, "h3", exhibit->title[0] ? exhibit->title : name);
    append_element(out, "p", exhibit->description);
    buffer_print(out, "<div>\n");
    for (; picture && picture->exhibit == exhibit; picture = picture->next) {
        if (!picture->error.kind) {
            append_figure(out, picture);
        }
    }
    buffer_print(out, "</div>\n<details>\n<summary>Config of ");
    markup_append_text(out, name);
    buffer_print(out, "</summary>\n");
    append_element(out, "pre", exhibit->config);
    buffer_print(out, "</details>\n</article>\n");
    return picture;
}

static const Picture *next_of(const Picture *picture, const Experiment *experiment) {
    while (picture && experiment_find(picture->exhibit->experiment) != experiment) {
        picture = picture->next;
    }
    return picture;
}

static void append_contents(Buffer *out, const Picture *first) {
    buffer_print(out, "<ul>\n");
    const Experiment *experiment = NULL;
    for (size_t i = 0; (experiment = experiment_at(i)); i++) {
        if (next_of(first, experiment)) {
            buffer_print(out, "<li><a href=\"#%s\">%s</a>: ", experiment->name, experiment->name);
            markup_append_text(out, experiment->summary);
            buffer_print(out, "</li>\n");
        }
    }
    buffer_print(out, "</ul>\n");
}

static void append_sections(Buffer *out, const Picture *first) {
    const char *article = "";
    const Experiment *experiment = NULL;
    size_t index = 0;
    do { // the last round is for experiments that this build does not have
        experiment = experiment_at(index++);
        const Picture *picture = next_of(first, experiment);
        if (!picture) {
            continue;
        }
        const char *heading = experiment ? experiment->article : "Other results";
        buffer_print(out, "<section id=\"%s\">\n", experiment ? experiment->name : "other");
        if (strcmp(heading, article) != 0) {
            append_element(out, "h2", heading);
        }
        article = heading;
        while (picture) {
            picture = next_of(append_result(out, picture), experiment);
        }
        buffer_print(out, "</section>\n");
    } while (experiment);
}

bool index_page_write(const char *path, const Picture *first, Error *error) {
    Buffer page = {0};
    buffer_print(&page, "%s", head);
    append_contents(&page, first);
    append_sections(&page, first);
    buffer_print(&page, "</body>\n</html>\n");
    bool ok = buffer_check(&page, error) && file_replace(path, page.data, page.size, error);
    buffer_free(&page);
    return ok;
}
