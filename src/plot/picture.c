#include "plot/picture.h"

#include "base/file.h"
#include "formats/gif_write.h"
#include "plot/film_mp4.h"
#include "plot/interrupt.h"

#include <ctype.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { FASTEST_GIF = 50 }; // frames a second; browsers slow down a faster one

static bool is_taken(const PlotPicture *picture, const char *base) {
    while (picture && !(picture->base && strcmp(picture->base, base) == 0)) {
        picture = picture->next;
    }
    return picture != NULL;
}

const char *picture_new_base(const PlotPicture *first, const char *folder, const char *prefix,
                             const char *name, Arena *arena, Error *error) {
    char *file = arena_format(arena, error, "%s%s", prefix, name);
    if (!file) {
        return NULL;
    }
    for (char *c = file + strlen(prefix); *c; c++) {
        *c = isalnum((unsigned char)*c) || *c == '-' ? *c : '_';
    }
    const char *plain = path_join(arena, folder, file, error);
    const char *base = plain;
    for (int copy = 2; base && is_taken(first, base); copy++) {
        base = arena_format(arena, error, "%s_%d", plain, copy);
    }
    return base;
}

bool picture_has_failed(const PlotPicture *picture) {
    return picture->error.kind && !(picture->optional && picture->error.kind == ERROR_INPUT);
}

bool picture_is_numbered(const PlotPicture *picture) {
    return picture->frame_count > 1 && !picture_format_is_film(picture->format);
}

PathText picture_path(const PlotPicture *picture, size_t frame) {
    PathText path;
    const char *suffix = picture_format_name(picture->format);
    if (picture_is_numbered(picture)) {
        snprintf(path.text, sizeof path.text, "%s_%04zu.%s", picture->base, frame, suffix);
    } else {
        snprintf(path.text, sizeof path.text, "%s.%s", picture->base, suffix);
    }
    return path;
}

void picture_remove_stale_frames(const PlotPicture *picture) {
    size_t frame = picture->frame_count;
    while (picture_is_numbered(picture) && unlink(picture_path(picture, frame).text) == 0) {
        frame++;
    }
}

typedef struct {
    const PlotPicture *picture;
    FrameSource *source;
    void *context;
    Buffer *gif_frames; // NULL for PNG
    atomic_bool failed;
    Error *error; // the first failure
} Film;

static bool encode_gif_frame(const Film *film, size_t frame, const RgbImage *image, Error *error) {
    if (image->width > GIF_MAX_SIDE || image->height > GIF_MAX_SIDE) {
        return FAIL_INPUT(error, "%s: a GIF's side is at most %d pixels; use --format png",
                          film->picture->exhibit->path, GIF_MAX_SIDE);
    }
    Buffer *out = &film->gif_frames[frame];
    if (frame == 0) {
        gif_append_header(out, image->width, image->height);
    }
    return gif_append_frame(out, image, frame, film->picture->frame_rate, error);
}

static bool write_png_frame(const Film *film, size_t frame, const RgbImage *image, Error *error) {
    Buffer file = {0};
    bool ok = png_encode(image, &file, error) &&
              file_replace(picture_path(film->picture, frame).text, file.data, file.size, error);
    buffer_free(&file);
    return ok;
}

static void make_frame(void *context, size_t frame) {
    Film *film = context;
    if (film->failed) {
        return;
    }
    Arena arena = {0};
    RgbImage image = {0};
    Error error = {0};
    bool ok = interrupt_check(&error) &&
              film->source(film->context, frame, &arena, &image, &error) &&
              (film->gif_frames ? encode_gif_frame : write_png_frame)(film, frame, &image, &error);
    if (!ok && !atomic_exchange(&film->failed, true)) {
        *film->error = error;
    }
    arena_free(&arena);
}

static bool join_gif_frames(const Film *film, Error *error) {
    Buffer file = {0};
    for (size_t frame = 0; frame < film->picture->frame_count; frame++) {
        buffer_append(&file, buffer_text(&film->gif_frames[frame]), film->gif_frames[frame].size);
        buffer_free(&film->gif_frames[frame]);
    }
    gif_append_trailer(&file);
    bool ok = !film->failed && buffer_check(&file, error) &&
              file_replace(picture_path(film->picture, 0).text, file.data, file.size, error);
    buffer_free(&file);
    return ok;
}

bool picture_write_frames(const PlotPicture *picture, FrameSource *source, void *context,
                          Workers *workers, Error *error) {
    if (picture->format == FORMAT_MP4) {
        return film_write_mp4(picture, source, context, error);
    }
    if (picture->format == FORMAT_GIF && picture->frame_rate > FASTEST_GIF) {
        return FAIL_INPUT(
            error, "%s: a GIF's frame rate is from %g to %d, not %g; lower it, or use --format mp4",
            picture_path(picture, 0).text, PLOT_MIN_FRAME_RATE, FASTEST_GIF, picture->frame_rate);
    }
    Film film = {.picture = picture, .source = source, .context = context, .error = error};
    if (picture->format == FORMAT_GIF) {
        film.gif_frames = calloc(picture->frame_count, sizeof(Buffer));
        if (!film.gif_frames) {
            return FAIL_MEMORY(error);
        }
    }
    workers_run(workers, picture->frame_count, make_frame, &film);
    bool ok = film.gif_frames ? join_gif_frames(&film, error) : !film.failed;
    free(film.gif_frames);
    return ok;
}
