#include "plot/index_page.h"

#include "base/file.h"
#include "experiments/registry.h"
#include "formats/markup.h"
#include "plot/web_page.h"

#include <string.h>

enum { MAX_FRAMES_SHOWN = 6 };

static const char style[] =
    "a { color: #0072b2; }\n"
    "h2 { margin-top: 3rem; }\n"
    "h3 { margin-bottom: 0.3rem; }\n"
    "article { border-top: 1px solid #ddd; margin: 1.5rem 0; }\n"
    "article > div { display: flex; flex-wrap: wrap; gap: 1rem; margin: 1rem 0; }\n"
    "figure { margin: 0; }\n"
    "figcaption, summary { color: #555; font-size: 0.9rem; }\n"
    "pre { max-height: 30rem; overflow: auto; }\n";

static void append_file(Buffer *out, const PlotPicture *picture, size_t frame) {
    PathText path = picture_path(picture, frame);
    const char *name = path_file_name(path.text);
    buffer_print(out, "<a href=\"");
    markup_append_link(out, name);
    if (picture->format == FORMAT_PDF || picture->format == FORMAT_MP4) {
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

static void append_figure(Buffer *out, const PlotPicture *picture) {
    size_t files = picture_is_numbered(picture) ? picture->frame_count : 1;
    buffer_print(out, "<figure>\n");
    for (size_t frame = 0; frame < (files <= MAX_FRAMES_SHOWN ? files : 1); frame++) {
        append_file(out, picture, frame);
    }
    if (files > MAX_FRAMES_SHOWN) {
        buffer_print(out, "<p>The first of %zu frames.</p>\n", files);
    }
    if (picture->caption[0]) {
        web_page_append_element(out, "figcaption", picture->caption);
    }
    buffer_print(out, "</figure>\n");
}

// Returns the first picture of the next result.
static const PlotPicture *append_result(Buffer *out, const PlotPicture *picture) {
    const Exhibit *exhibit = picture->exhibit;
    const char *name = path_file_name(exhibit->path);
    buffer_print(out, "<article>\n");
    web_page_append_element(out, "h3", exhibit->title[0] ? exhibit->title : name);
    web_page_append_element(out, "p", exhibit->description);
    buffer_print(out, "<div>\n");
    for (; picture && picture->exhibit == exhibit; picture = picture->next) {
        if (!picture->error.kind) {
            append_figure(out, picture);
        }
    }
    buffer_print(out, "</div>\n<details>\n<summary>Config of ");
    markup_append_text(out, name);
    buffer_print(out, "</summary>\n");
    web_page_append_element(out, "pre", exhibit->config);
    buffer_print(out, "</details>\n</article>\n");
    return picture;
}

static const char *article_of(const Experiment *experiment) {
    return experiment ? experiment->article : "Experiments that this build does not have";
}

static const PlotPicture *next_from(const PlotPicture *picture, const char *article) {
    while (picture &&
           strcmp(article_of(experiment_find(picture->exhibit->experiment)), article) != 0) {
        picture = picture->next;
    }
    return picture;
}

// Two experiments may come from one article.
static bool is_first_of_its_article(size_t index) {
    size_t first = 0;
    while (strcmp(article_of(experiment_at(first)), article_of(experiment_at(index))) != 0) {
        first++;
    }
    return first == index;
}

// The loop runs one past the last experiment, for the results of those that this build lacks.
static void append_articles(Buffer *contents, Buffer *sections, const PlotPicture *first) {
    for (size_t i = 0; i == 0 || experiment_at(i - 1); i++) {
        const char *article = article_of(experiment_at(i));
        const PlotPicture *picture = next_from(first, article);
        if (!picture || !is_first_of_its_article(i)) {
            continue;
        }
        buffer_print(contents, "<li><a href=\"#article-%zu\">", i);
        markup_append_text(contents, article);
        buffer_print(contents, "</a></li>\n");
        buffer_print(sections, "<section id=\"article-%zu\">\n", i);
        web_page_append_element(sections, "h2", article);
        while (picture) {
            picture = next_from(append_result(sections, picture), article);
        }
        buffer_print(sections, "</section>\n");
    }
}

bool index_page_write(const char *path, const PlotPicture *first, Error *error) {
    Buffer page = {0};
    Buffer sections = {0};
    web_page_start(&page, "Gedanken figures", "", style);
    buffer_print(&page, "<ul>\n");
    append_articles(&page, &sections, first);
    buffer_print(&page, "</ul>\n%s", buffer_text(&sections));
    page.failed |= sections.failed;
    buffer_free(&sections);
    return web_page_finish(&page, path, error);
}

const char *index_page_place(PlotRequest *request, const char *first_result, Arena *arena,
                             Error *error) {
    request->folder = request->folder ? request->folder : path_folder(arena, first_result, error);
    return request->folder ? path_join(arena, request->folder, "index.html", error) : NULL;
}
