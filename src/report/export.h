// Writes part of a result in a format for other programs. To add one, define an ExportFormat in a
// file export_NAME.c, and list it here and in export.c.
#pragma once

#include "base/file.h"
#include "base/warning_list.h"
#include "result/read/selection.h"

typedef struct ExportFormat ExportFormat;

typedef struct {
    const ExportFormat *format;
    const char *path;         // NULL or "-" for standard output
    const char *const *names; // of datasets; with none, the format chooses
    size_t name_count;
    const AxisValue *places;
    size_t place_count;
    const char *const *mean_axes; // these three are for tables
    size_t mean_axis_count;
    bool wide, sensitivity;
    WarningList *notes; // receives what the user should know of the file
} ExportRequest;

// What a format works with. The selection may hold unfinished points; see selection_finished.
typedef struct {
    const ExportRequest *request;
    Selection selection;
    OutputFile file;
    Arena arena; // lasts until the file is closed
} ExportJob;

struct ExportFormat {
    const char *name;   // for --format
    const char *suffix; // of a file's name, with its dot
    bool (*write)(ExportJob *job, Error *error);
    bool is_table;
    bool is_binary; // so it is not written to a terminal
};

extern const ExportFormat csv_export, tsv_export, png_export, fits_export, gltf_export, glb_export,
    xyz_export;

// The format of this name, or else the one that the path ends in, or else CSV. Either may be NULL.
// Returns NULL on an unknown name.
const ExportFormat *export_format_choose(const char *name, const char *path, Error *error);

// The path's ending, if it is that of a well-known format that cannot be written; else NULL.
const char *export_foreign_suffix(const char *path);

bool export_result(const Result *result, const ExportRequest *request, Error *error);

// For a format that holds one point: fails unless --at has picked one. `thing` is what each point
// has, as in "a boat".
bool export_check_one_point(const Selection *selection, const char *thing, Error *error);

// Fails unless the selection keeps one image of the dataset, and all of it. An image runs along the
// last `image_rank` axes. `format` is for the message.
bool export_check_whole_image(const Selection *selection, const Dataset *dataset, size_t image_rank,
                              const char *format, Error *error);

// A long text is written whenever it reaches this size, so that memory stays bounded.
enum { EXPORT_PIECE_BYTES = 1 << 16 };

// Writes `text` and empties it.
bool export_flush(const OutputFile *file, Buffer *text, Error *error);
