// One picture, or one run of frames, on its way to its files.
#pragma once

#include "base/workers.h"
#include "config/plots.h"
#include "formats/png_write.h"

#include <limits.h>

// What the pictures of one result share, kept after its file is closed.
typedef struct {
    const char *path, *experiment, *title, *description, *config;
    const char *partial; // "12 of 30 points", or empty if all have finished
} Exhibit;

typedef struct PlotPicture {
    struct PlotPicture *next;
    const Exhibit *exhibit;
    const char *title, *caption;
    const char *base; // the path of its file, less number and suffix
    PictureFormat format;
    size_t frame_count;
    double frame_rate;
    const char *workshop; // the folder where gnuplot draws it; NULL if gnuplot has no part
    const char *notes;    // lines for the user, or NULL
    bool optional;        // nobody asked for it by name, so having nothing to show is no failure
    Error error;
} PlotPicture;

typedef struct {
    char text[PATH_MAX];
} PathText;

// A `base` for a new picture: FOLDER/PREFIXNAME, with "_2" and so on added if `first` or a picture
// after it has that already. NAME may be anyone's text, so all but letters, digits and '-' become
// '_'.
const char *picture_new_base(const PlotPicture *first, const char *folder, const char *prefix,
                             const char *name, Arena *arena, Error *error);

// An optional picture that had nothing to show has not failed.
bool picture_has_failed(const PlotPicture *picture);

// Whether each frame has a file of its own.
bool picture_is_numbered(const PlotPicture *picture);
PathText picture_path(const PlotPicture *picture, size_t frame);

// Removes the frames that an earlier, longer run left, which would otherwise join the film.
void picture_remove_stale_frames(const PlotPicture *picture);

// Gives one frame, with its pixels in `arena`. It is called on any thread.
typedef bool FrameSource(void *context, size_t frame, Arena *arena, RgbImage *image, Error *error);

// Writes the frames as one GIF or MP4, or as PNG files.
bool picture_write_frames(const PlotPicture *picture, FrameSource *source, void *context,
                          Workers *workers, Error *error);
