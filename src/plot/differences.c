#include "plot/differences.h"

#include "base/file.h"
#include "formats/markup.h"
#include "plot/difference_export.h"
#include "plot/gallery.h"
#include "plot/gnuplot.h"
#include "plot/web_page.h"

#include <string.h>
#include <unistd.h>

// A change to something basic fails everything, and the first pictures then tell enough.
enum { MOST_PICTURES = 200, MAX_PAGE_BYTES = 64 << 20 };

#define PAGE_MARK "<meta name=\"generator\" content=\"gedanken compare\">"
#define PICTURE_MARK "<img src=\""

static const char style[] = "body { max-width: 76rem; }\n"
                            "section { border-top: 1px solid #ddd; }\n"
                            "img { display: block; margin: 1rem 0; }\n";

typedef struct FailedFile {
    struct FailedFile *next;
    const char *name, *report;
    Buffer sketches;
    size_t first_picture, picture_count, undrawn;
} FailedFile;

void difference_page_add(DifferencePage *page, const char *name, const Comparison *comparison) {
    bool matches = comparison->differences.size == 0;
    page->matching += matches;
    FailedFile *file =
        page->folder && !matches ? ARENA_NEW(&page->arena, FailedFile, 1, &page->error) : NULL;
    if (!file) {
        return;
    }
    file->name = arena_format(&page->arena, &page->error, "%s", name);
    file->report =
        arena_format(&page->arena, &page->error, "%s%s", buffer_text(&comparison->differences),
                     buffer_text(&comparison->notes));
    for (const Sketch *sketch = NULL; (sketch = sketch_next(&comparison->sketches, sketch));) {
        if (page->picture_count == MOST_PICTURES) {
            file->undrawn++;
        } else {
            buffer_append(&file->sketches, sketch, sketch_bytes(sketch));
            page->picture_count++;
        }
    }
    buffer_check(&file->sketches, &page->error);
    *(page->last ? &page->last->next : &page->first) = file;
    page->last = file;
    page->failing++;
}

// Removes the pictures of an earlier page, which may show failures that have since been mended.
// Fails if `compare` did not write that page.
static bool clear_earlier_page(const char *path, const char *folder, Arena *arena, Error *error) {
    if (!path_is_file(path)) {
        return true;
    }
    Buffer text = {0};
    bool ok =
        file_read(path, MAX_PAGE_BYTES, &text, error) &&
        (strstr(buffer_text(&text), PAGE_MARK) ||
         FAIL_INPUT(error, "%s: that is another page; give --diff a folder of its own", path));
    for (const char *at = buffer_text(&text); ok && (at = strstr(at, PICTURE_MARK));) {
        at += strlen(PICTURE_MARK);
        const char *picture =
            arena_format(arena, error, "%s/%.*s", folder, (int)strcspn(at, "\"/"), at);
        ok = picture != NULL;
        if (ok && path_has_suffix(picture, ".png")) {
            unlink(picture);
        }
    }
    buffer_free(&text);
    return ok;
}

// Such as DIR/jump_height. The name needs no escape in a link.
static const char *name_picture(DifferencePage *page, const FailedFile *file, const Sketch *sketch,
                                const PlotPicture *first, Error *error) {
    const char *stem = path_stem(&page->arena, file->name, error);
    const char *name =
        stem ? arena_format(&page->arena, error, "%.100s_%.100s", stem, sketch->name) : NULL;
    return name ? picture_new_base(first, page->folder, "", name, &page->arena, error) : NULL;
}

static bool prepare_pictures(DifferencePage *page, Gallery *gallery, PlotPicture *pictures,
                             Error *error) {
    PlotPicture *picture = pictures;
    for (FailedFile *file = page->first; file; file = file->next) {
        file->first_picture = (size_t)(picture - pictures);
        for (const Sketch *sketch = NULL; (sketch = sketch_next(&file->sketches, sketch));
             picture++) {
            *picture = (PlotPicture){.title = sketch->name, .format = FORMAT_PNG, .frame_count = 1};
            picture->base = name_picture(page, file, sketch, pictures, error);
            picture->workshop =
                picture->base ? gallery_private_folder(gallery, (size_t)(picture - pictures), error)
                              : NULL;
            if (!picture->workshop || !folder_create(picture->workshop, error) ||
                !difference_export(sketch, file->name, picture->workshop, error)) {
                return false;
            }
            if (picture > pictures) {
                picture[-1].next = picture;
            }
            file->picture_count++;
        }
    }
    return true;
}

static void append_file(Buffer *out, const FailedFile *file, const PlotPicture *pictures) {
    buffer_print(out, "<section>\n");
    web_page_append_element(out, "h2", file->name);
    web_page_append_element(out, "pre", file->report);
    for (size_t i = 0; pictures && i < file->picture_count; i++) {
        const PlotPicture *picture = &pictures[file->first_picture + i];
        if (!picture->error.kind) {
            buffer_print(out, PICTURE_MARK "%s\" alt=\"",
                         path_file_name(picture_path(picture, 0).text));
            markup_append_text(out, picture->title);
            buffer_print(out, "\">\n");
        }
    }
    if (file->undrawn > 0) {
        buffer_print(out, "<p>%zu more are not drawn, as a page has at most %d pictures.</p>\n",
                     file->undrawn, MOST_PICTURES);
    }
    buffer_print(out, "</section>\n");
}

// `pictures` is NULL if none could be drawn.
static bool write_page(const DifferencePage *page, const char *path, const PlotPicture *pictures,
                       Error *error) {
    Buffer text = {0};
    web_page_start(&text, "Differences from the golden files", PAGE_MARK "\n", style);
    buffer_print(&text, "<p>Files that differ: %zu. Files that match: %zu.</p>\n", page->failing,
                 page->matching);
    for (const FailedFile *file = page->first; file; file = file->next) {
        append_file(&text, file, pictures);
    }
    return web_page_finish(&text, path, error);
}

const char *difference_page_write(DifferencePage *page, Error *error) {
    *error = page->error;
    const char *path = path_join(&page->arena, page->folder, "index.html", error);
    PlotPicture *pictures = ARENA_NEW(&page->arena, PlotPicture, page->picture_count, error);
    if (error->kind || !folder_create(page->folder, error) ||
        !clear_earlier_page(path, page->folder, &page->arena, error)) {
        return NULL;
    }
    Gallery gallery = gallery_open(NULL);
    bool drawn = page->picture_count > 0 && prepare_pictures(page, &gallery, pictures, error) &&
                 gnuplot_draw_all(pictures, &page->arena, error);
    gallery_close(&gallery);
    for (size_t i = 0; drawn && !error->kind && i < page->picture_count; i++) {
        *error = pictures[i].error;
    }
    return write_page(page, path, drawn ? pictures : NULL, error) ? path : NULL;
}

void difference_page_free(DifferencePage *page) {
    for (FailedFile *file = page->first; file; file = file->next) {
        buffer_free(&file->sketches);
    }
    arena_free(&page->arena);
}
