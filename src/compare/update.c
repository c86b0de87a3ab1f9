#include "compare/update.h"

#include "base/file.h"
#include "compare/column_names.h"
#include "compare/table_file.h"
#include "report/export.h"

#include <string.h>

enum { COPIED_BYTES = 1 << 16 };

static bool copy_file(const char *from, const char *to, Arena *arena, Error *error) {
    FILE *source = fopen(from, "rbe");
    if (!source) {
        return FAIL_FILE(error, "read", from);
    }
    OutputFile file;
    char *bytes = arena_alloc(arena, COPIED_BYTES, 1, error);
    bool is_open = bytes && output_file_open(&file, to, arena, error);
    bool ok = is_open;
    while (ok && !feof(source)) {
        size_t size = fread(bytes, 1, COPIED_BYTES, source);
        ok = (!ferror(source) || FAIL_FILE(error, "read", from)) &&
             output_file_write(&file, bytes, size, error);
    }
    fclose(source);
    return is_open && output_file_close(&file, ok, error);
}

static bool export_same_outputs(const Result *actual, const char *golden, Arena *arena,
                                Error *error) {
    ColumnNames known;
    Csv *csv = ARENA_NEW(arena, Csv, 1, error);
    if (!csv || !column_names_of(actual, arena, &known, error) ||
        !table_file_read(golden, known.names, known.count, arena, csv, NULL, error)) {
        return false;
    }
    const char *outputs[CSV_MAX_COLUMNS];
    WarningList unread = {.arena = arena};
    ExportRequest request = {export_format_choose(NULL, golden, error), golden, outputs,
                             .notes = &unread};
    for (size_t i = 0; i < csv->column_count; i++) {
        size_t meaning = csv->columns[i].meaning;
        const Dataset *dataset = meaning < known.count ? known.meanings[meaning].dataset : NULL;
        if (meaning == CSV_UNKNOWN || meaning == CSV_REMARKS) {
            return FAIL_INPUT(
                error,
                "%s: not updated, since its column \"%.80s\" would be lost; remove that first",
                golden, csv->columns[i].name);
        }
        if (dataset && dataset->role == ROLE_OUTPUT) {
            outputs[request.name_count++] = dataset->name;
            request.wide |= known.meanings[meaning].pinned_count > 0;
        }
    }
    return request.format && export_result(actual, &request, error);
}

// A damaged file must not become a golden, and a comparison may not have read all of it.
static bool verify(const Result *result, Error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < result->dataset_count; i++) {
        ok = dataset_verify(&result->datasets[i], error);
    }
    return ok;
}

bool golden_update(const FilePair *pair, Error *error) {
    bool from_table = path_is_table(pair->actual);
    bool to_table = path_is_table(pair->golden);
    if (from_table && !to_table) {
        return FAIL_INPUT(error,
                          "%s: not updated, since a table cannot replace a result; mend the table, "
                          "or run the golden's config again",
                          pair->golden);
    }
    Arena arena = {0};
    Result *actual = from_table ? NULL : result_open(pair->actual, error);
    const char *folder = path_folder(&arena, pair->golden, error);
    bool ok =
        (from_table || (actual && verify(actual, error))) && folder && folder_create(folder, error);
    if (ok && to_table && actual) {
        ok = path_is_taken(pair->golden)
                 ? export_same_outputs(actual, pair->golden, &arena, error)
                 : FAIL_INPUT(
                       error,
                       "%s: make a new golden table with 'gedanken export', naming its outputs",
                       pair->golden);
    } else if (ok) {
        ok = copy_file(pair->actual, pair->golden, &arena, error);
    }
    result_close(actual);
    arena_free(&arena);
    return ok;
}
