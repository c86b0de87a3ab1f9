#include "report/export.h"

#include "result/sources.h"
#include "store/destination.h"

#include <string.h>
#include <unistd.h>

static const ExportFormat *const formats[] = {
    &csv_export, &tsv_export, &png_export, &fits_export, &gltf_export, &glb_export, &xyz_export,
};

static const ExportFormat *format_of_path(const char *path) {
    for (size_t i = 0; path && i < COUNT_OF(formats); i++) {
        if (path_has_suffix(path, formats[i]->suffix)) {
            return formats[i];
        }
    }
    return NULL;
}

const ExportFormat *export_format_choose(const char *name, const char *path, Error *error) {
    if (!name) {
        const ExportFormat *format = format_of_path(path);
        return format ? format : &csv_export;
    }
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (strcmp(name, formats[i]->name) == 0) {
            return formats[i];
        }
    }
    Buffer names = {0};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const char *joint = i + 1 < COUNT_OF(formats) ? ", " : " or ";
        buffer_print(&names, "%s%s", i > 0 ? joint : "", formats[i]->name);
    }
    (void)FAIL_INPUT(error, "--format takes %s, not '%.100s'", buffer_text(&names), name);
    buffer_free(&names);
    return NULL;
}

const char *export_foreign_suffix(const char *path) {
    static const char *const well_known[] = {
        ".npy", ".npz",  ".mat", ".nc",   ".hdf", ".hdf5", ".parquet", ".feather", ".arrow",
        ".pkl", ".json", ".xml", ".html", ".xls", ".xlsx", ".ods",     ".fit",     ".vtk",
        ".obj", ".stl",  ".jpg", ".jpeg", ".gif", ".tif",  ".tiff",    ".bmp",     ".webp",
        ".exr", ".svg",  ".pdf", ".mp4",  ".gz",  ".zip"};
    for (size_t i = 0; path && i < COUNT_OF(well_known); i++) {
        if (path_has_suffix(path, well_known[i])) {
            return well_known[i];
        }
    }
    return NULL;
}

static bool open_output(OutputFile *to, const char *path, const Result *result, Arena *arena,
                        Error *error) {
    if (!path || strcmp(path, "-") == 0) {
        *to = (OutputFile){.path = "standard output", .stream = stdout};
        return true;
    }
    const char *target = path_follow_links(arena, path, error);
    const char *folder = target ? path_folder(arena, target, error) : NULL;
    if (!folder) {
        return false;
    }
    if (path_is_folder(path) || path_has_suffix(path, ".h5") || path_has_suffix(target, ".h5") ||
        path_has_suffix(target, CHECKPOINT_SUFFIX)) {
        return FAIL_INPUT(error, "%s: -o takes a file for the table or image, such as table.csv",
                          path);
    }
    return output_spares_configs(path, "-o", error) &&
           output_spares_sources(path, "-o", result, error) && folder_create(folder, error) &&
           output_file_open(to, path, arena, error);
}

static bool write_format(ExportJob *job, Error *error) {
    const ExportFormat *format = job->request->format;
    if (format->is_binary && isatty(fileno(job->file.stream))) {
        return FAIL_INPUT(error, "a %s file cannot be shown on a terminal; give -o FILE",
                          format->suffix);
    }
    return format->write(job, error);
}

bool export_result(const Result *result, const ExportRequest *request, Error *error) {
    ExportJob job = {.request = request, .selection = selection_of_all(result)};
    bool ok = selection_narrow(&job.selection, request->places, request->place_count, &job.arena,
                               error) &&
              open_output(&job.file, request->path, result, &job.arena, error) &&
              output_file_close(&job.file, write_format(&job, error), error);
    arena_free(&job.arena);
    return ok;
}

static bool check_one_place(const Selection *selection, const ResultAxis *axis, const char *thing,
                            Error *error) {
    return selection_length(selection, axis) == 1 ||
           FAIL_INPUT(error, "%s: there is %s for each %s; pick one with --at %s=VALUE",
                      selection->result->path, thing, axis->name, axis->name);
}

bool export_check_one_point(const Selection *selection, const char *thing, Error *error) {
    const Result *result = selection->result;
    bool ok = true;
    for (size_t i = 0; ok && i < result->sweep_rank; i++) {
        ok = check_one_place(selection, &result->axes[i], thing, error);
    }
    return ok;
}

bool export_check_whole_image(const Selection *selection, const Dataset *dataset, size_t image_rank,
                              const char *format, Error *error) {
    for (size_t d = 0; d < dataset->rank; d++) {
        const ResultAxis *axis = dataset->axes[d];
        bool is_within_image = d + image_rank >= dataset->rank;
        if (!is_within_image && !check_one_place(selection, axis, "an image", error)) {
            return false;
        }
        if (is_within_image && selection_length(selection, axis) != axis->length) {
            return FAIL_INPUT(error, "a %s file holds the whole image; --at cannot pick a %s",
                              format, axis->name);
        }
    }
    return true;
}

bool export_flush(const OutputFile *file, Buffer *text, Error *error) {
    bool ok =
        buffer_check(text, error) && output_file_write(file, buffer_text(text), text->size, error);
    buffer_truncate(text, 0);
    return ok;
}
