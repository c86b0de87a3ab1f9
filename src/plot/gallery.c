#include "plot/gallery.h"

#include "base/file.h"
#include "config/plot_scripts.h"
#include "plot/choose.h"
#include "plot/figure_export.h"
#include "plot/film.h"
#include "plot/gnuplot.h"
#include "plot/interrupt.h"
#include "report/image.h"
#include "study/partial.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_FRAME_RATE = 25 };
enum { OPEN_FOLDERS = 8 }; // that nftw may hold at once

Gallery gallery_open(const PlotRequest *request) {
    return (Gallery){.request = request, .earlier_signals = interrupt_hold()};
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

void gallery_close(Gallery *gallery) {
    if (gallery->scratch) {
        nftw(gallery->scratch, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    }
    arena_free(&gallery->arena);
    interrupt_release(&gallery->earlier_signals);
}

static bool make_scratch(Gallery *gallery, Error *error) {
    char *path = path_temporary_pattern(&gallery->arena, error);
    gallery->scratch = path ? mkdtemp(path) : NULL;
    return gallery->scratch ||
           FAIL_SYSTEM(error, "%s: cannot make a temporary folder; set TMPDIR to a place with room",
                       path ? path : "plot");
}

const char *gallery_private_folder(Gallery *gallery, size_t number, Error *error) {
    return gallery->scratch || make_scratch(gallery, error)
               ? arena_format(&gallery->arena, error, "%s/%zu", gallery->scratch, number)
               : NULL;
}

// An edited script is the point of --keep, so drawing again sets it aside and does not lose it.
static void set_aside_edits(const char *workshop, const Script *script) {
    for (const ScriptFile *file = script->files; file < script->files + script->file_count;
         file++) {
        char path[PATH_MAX];
        char aside[PATH_MAX + sizeof ".old"];
        snprintf(path, sizeof path, "%s/%s", workshop, file->name);
        snprintf(aside, sizeof aside, "%s.old", path);
        Buffer text = {0};
        Error ignored;
        if (file_read(path, INT_MAX, &text, &ignored) &&
            strcmp(buffer_text(&text), file->text) != 0) {
            rename(path, aside);
        }
        buffer_free(&text);
    }
}

static bool make_workshop(Gallery *gallery, PlotPicture *picture, const Script *script,
                          Error *error) {
    Arena *arena = &gallery->arena;
    picture->workshop = gallery->request->keep
                            ? arena_format(arena, error, "%s.plot", picture->base)
                            : gallery_private_folder(gallery, gallery->count, error);
    if (picture->workshop && gallery->request->keep) {
        set_aside_edits(picture->workshop, script);
    }
    return picture->workshop && folder_create(picture->workshop, error);
}

// What becomes of one entry.
typedef struct {
    Gallery *gallery;
    const Result *result;
    Result *const *overlaid; // `result` and those laid over it, or NULL
    size_t overlaid_count;
    PlotEntry *entry;
    PlotPicture *picture;
    Arena arena;
    bool unsuited;
} PictureJob;

static const Script *load_script(PictureJob *job, Error *error) {
    const char *name = job->entry->script;
    // Only the command line may give a path. A result's config can only name an installed script.
    bool is_own_file = name == job->gallery->request->flags.script && !plot_name_is_valid(name);
    const char *path = is_own_file ? name : plot_script_find(name, &job->arena, error);
    return path ? script_load(path, &job->arena, error) : NULL;
}

// A result goes by its file's name, or by its path if another has that name.
static const char *source_label(PictureJob *job, size_t index, Error *error) {
    const char *path = job->overlaid[index]->path;
    for (size_t i = 0; i < job->overlaid_count; i++) {
        if (i != index &&
            strcmp(path_file_name(job->overlaid[i]->path), path_file_name(path)) == 0) {
            return path;
        }
    }
    return path_stem(&job->arena, path, error);
}

static bool resolve_figures(PictureJob *job, const Script *script, Figure *figures, size_t count,
                            Error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        const Result *result = job->overlaid ? job->overlaid[i] : job->result;
        figures[i] = (Figure){job->entry, script, &job->arena,
                              script->max_blocks > count ? script->max_blocks / count : 1,
                              job->overlaid ? source_label(job, i, error) : NULL};
        ok = (!job->overlaid || figures[i].source) && figure_resolve(&figures[i], result, error) &&
             (i == 0 || figure_overlay(figures, &figures[i], error));
        if (ok && i > 0 && result->partial) {
            buffer_print(&figures->notes, "%s: partial: %s have finished\n", result->path,
                         result->partial);
        }
    }
    return ok;
}

static bool export_figure(PictureJob *job, Error *error) {
    PlotPicture *picture = job->picture;
    size_t count = job->overlaid ? job->overlaid_count : 1;
    const Script *script = load_script(job, error);
    Figure *figure = script ? ARENA_NEW(&job->arena, Figure, count, error) : NULL;
    if (!figure) {
        return false;
    }
    bool ok = resolve_figures(job, script, figure, count, error);
    if (ok) {
        bool moves = selection_count(&figure->selection, &figure->animated) > 1;
        PictureFormat format = picture->format ? picture->format : moves ? FORMAT_GIF : FORMAT_PNG;
        picture->format = format;
        picture->frame_count = figure->frame_count;
        ok = make_workshop(job->gallery, picture, script, error) &&
             figure_export(figure, picture->workshop,
                           picture_format_is_film(format) ? FORMAT_PNG : format, error) &&
             (picture->notes =
                  arena_format(&job->gallery->arena, error, "%s", buffer_text(&figure->notes)));
    }
    job->unsuited = figure->unsuited;
    for (size_t i = 0; i < count; i++) {
        figure_close(&figure[i]);
    }
    return ok;
}

static bool write_images(PictureJob *job, Error *error) {
    const PlotEntry *entry = job->entry;
    const char *name = entry->y_count > 0 ? entry->y[0] : image_usual_name(job->result);
    const Dataset *dataset = result_dataset(job->result, name);
    Selection selection = selection_of_all(job->result);
    if (!dataset || dataset->count == 0) {
        job->unsuited = true;
        return result_lacks(job->result, name, error);
    }
    if (job->overlaid || entry->look.fit) {
        return FAIL_INPUT(error, "%s: %s is an image, and %s is for curves; give another --y",
                          job->result->path, name, job->overlaid ? "--overlay" : "a fit");
    }
    // A rendered image is a PNG or a film, even if the graphs beside it are to be SVG or PDF.
    job->picture->format = picture_format_is_film(entry->format) ? entry->format : FORMAT_PNG;
    return selection_narrow(&selection, entry->at, entry->at_count, &job->arena, error) &&
           film_write(job->picture, &selection, dataset, &job->gallery->arena, error);
}

static bool name_picture(PictureJob *job, Error *error) {
    Gallery *gallery = job->gallery;
    const char *path = job->result->path;
    const char *folder =
        gallery->request->folder ? gallery->request->folder : path_folder(&job->arena, path, error);
    const char *stem = path_stem(&job->arena, path, error);
    const char *prefix = stem ? arena_format(&job->arena, error, "%s_", stem) : NULL;
    const char *name = arena_format(&job->arena, error, "%.100s", job->entry->name);
    if (!folder || !prefix || !name || !folder_create(folder, error)) {
        return false;
    }
    job->picture->base =
        picture_new_base(gallery->first, folder, prefix, name, &gallery->arena, error);
    return job->picture->base != NULL;
}

static const char *keep_text(Gallery *gallery, const char *text, Error *error) {
    return arena_format(&gallery->arena, error, "%s", text ? text : "");
}

static bool prepare_picture(PictureJob *job, Error *error) {
    PlotPicture *picture = job->picture;
    PlotEntry *entry = job->entry;
    if (!choose_details(job->result, entry, &job->arena, error) || !name_picture(job, error)) {
        return false;
    }
    picture->format = entry->format;
    picture->frame_rate = entry->frame_rate > 0 ? entry->frame_rate : DEFAULT_FRAME_RATE;
    picture->title = keep_text(job->gallery, entry->title, error);
    picture->caption = keep_text(job->gallery, entry->caption, error);
    return picture->title && picture->caption &&
           (strcmp(entry->script, IMAGE_PLOT) == 0 ? write_images : export_figure)(job, error);
}

// `job` comes with its gallery and its results.
static bool add_picture(PictureJob job, const Exhibit *exhibit, Pick *pick, Error *error) {
    Gallery *gallery = job.gallery;
    PlotPicture *picture = ARENA_NEW(&gallery->arena, PlotPicture, 1, error);
    if (!picture) {
        return false;
    }
    picture->exhibit = exhibit;
    picture->optional = pick->optional;
    job.entry = &pick->entry;
    job.picture = picture;
    Error failure = {0};
    bool ok = prepare_picture(&job, &failure);
    arena_free(&job.arena);
    if (ok || !job.unsuited || !pick->optional) {
        picture->error = ok ? picture->error : failure;
        picture->optional &= ok;
        *(gallery->last ? &gallery->last->next : &gallery->first) = picture;
        gallery->last = picture;
        gallery->count++;
    }
    return interrupt_check(error);
}

static const Exhibit *new_exhibit(Gallery *gallery, const Result *result, Error *error) {
    const Json *description = json_get(result->config, "description");
    Exhibit kept = {
        .path = keep_text(gallery, result->path, error),
        .experiment = keep_text(gallery, result_attribute(result, "experiment"), error),
        .title = keep_text(gallery, result_attribute(result, "title"), error),
        .description = keep_text(gallery, description ? description->string : NULL, error),
        .partial = keep_text(gallery, result->partial, error),
        .config = keep_text(gallery, result_attribute(result, "config"), error),
    };
    return kept.path && kept.experiment && kept.title && kept.description && kept.config &&
                   kept.partial
               ? (const Exhibit *)arena_copy(&gallery->arena, &kept, sizeof kept, error)
               : NULL;
}

static bool add_pictures(Gallery *gallery, const Result *result, Arena *arena, Error *error) {
    const Exhibit *exhibit = new_exhibit(gallery, result, error);
    PickList picks = {0};
    size_t earlier = gallery->count;
    bool ok = exhibit && choose_pictures(result, &gallery->request->flags, arena, &picks, error);
    for (size_t i = 0; ok && i < picks.count; i++) {
        if (i == picks.first_spare && gallery->count > earlier) {
            break;
        }
        ok = add_picture((PictureJob){gallery, result}, exhibit, &picks.items[i], error);
    }
    return ok;
}

bool gallery_add(Gallery *gallery, const char *result_path, Error *error) {
    Result *result = result_open_as_asked(result_path, gallery->request->partial, error);
    Arena arena = {0};
    bool ok = result && add_pictures(gallery, result, &arena, error);
    arena_free(&arena);
    result_close(result);
    return ok;
}

bool gallery_add_overlay(Gallery *gallery, const char *const *paths, size_t count, Error *error) {
    Result *results[MAX_OVERLAID] = {0};
    bool ok =
        (count > 1 && count <= MAX_OVERLAID) ||
        FAIL_INPUT(error, "--overlay takes from 2 to %d results, not %zu", MAX_OVERLAID, count);
    for (size_t i = 0; ok && i < count; i++) {
        results[i] = result_open_as_asked(paths[i], gallery->request->partial, error);
        ok = results[i] != NULL;
    }
    Pick pick = {gallery->request->flags};
    const Exhibit *exhibit = ok ? new_exhibit(gallery, results[0], error) : NULL;
    ok = exhibit && choose_overlay(results, count, &pick.entry, &gallery->arena, error) &&
         add_picture((PictureJob){gallery, results[0], results, count}, exhibit, &pick, error);
    for (size_t i = 0; i < MAX_OVERLAID; i++) {
        result_close(results[i]);
    }
    return ok;
}

bool gallery_draw(Gallery *gallery, Error *error) {
    if (!gnuplot_draw_all(gallery->first, &gallery->arena, error)) {
        return false;
    }
    for (const PlotPicture *picture = gallery->first; picture; picture = picture->next) {
        if (!picture->error.kind) {
            picture_remove_stale_frames(picture);
        }
    }
    return true;
}
