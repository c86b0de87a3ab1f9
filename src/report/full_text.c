#include "report/full_text.h"

#include "base/utf8.h"
#include "report/export.h"
#include "report/wording.h"

#include <string.h>

typedef struct {
    const OutputFile *file;
    Column scales[RESULT_MAX_AXES]; // by axis id
    AxisList orders[RESULT_MAX_AXES];
    Buffer text;
} FullText;

// Text is quoted as in JSON, which keeps it on one line.
static void append_cell(Buffer *out, const Cell *cell) {
    if (cell->text) {
        json_write_string(out, cell->text);
    } else {
        buffer_print(out, "%s", cell_number_text(cell).text);
    }
}

// A place goes by its value, so that a point added to a sweep leaves the other lines as they were.
static bool append_place(FullText *full, const Dataset *dataset, size_t flat, Error *error) {
    Position position = dataset_position(dataset, flat);
    for (size_t d = 0; d < dataset->rank; d++) {
        const ResultAxis *axis = dataset->axes[d];
        Cell cell = {.integer = (int64_t)position.along[axis->id], .is_integer = true};
        if (axis->scale && axis->scale != dataset &&
            !column_get(&full->scales[axis->id], &position, &cell, error)) {
            return false;
        }
        buffer_print(&full->text, "%s%s%s", d ? ", " : "[",
                     axis->scale == dataset ? "" : axis->name, axis->scale == dataset ? "" : "=");
        append_cell(&full->text, &cell);
    }
    buffer_print(&full->text, "%s = ", dataset->rank ? "]" : "");
    return true;
}

static bool write_dataset(FullText *full, const Dataset *dataset, Error *error) {
    buffer_print(&full->text, "\n%s: %s", dataset->name, dataset->type);
    append_shape(&full->text, dataset);
    if (dataset->units[0]) {
        buffer_print(&full->text, " in ");
        append_cell(&full->text, &(Cell){.text = dataset->units});
    }
    buffer_print(&full->text, "\n");
    Scan scan = scan_of(dataset);
    bool ok = true;
    while (ok && scan_next(&scan, error)) {
        for (size_t i = 0; ok && i < scan.count; i++) {
            Cell cell = scan_cell(&scan, i);
            buffer_print(&full->text, "%s", dataset->name);
            ok = append_place(full, dataset, scan.first + i, error);
            append_cell(&full->text, &cell);
            buffer_append(&full->text, "\n", 1);
            ok = ok && (full->text.size < EXPORT_PIECE_BYTES ||
                        export_flush(full->file, &full->text, error));
        }
    }
    scan_stop(&scan);
    return ok && !scan.failed;
}

static void append_settings(Buffer *out, const Json *object, Buffer *prefix) {
    for (const Json *item = object->items; item < object->items + object->count; item++) {
        size_t length = prefix->size;
        buffer_print(prefix, ".%s", item->key);
        if (item->type == JSON_OBJECT) {
            append_settings(out, item, prefix);
        } else {
            utf8_make_printable(prefix->data);
            buffer_print(out, "%s = ", buffer_text(prefix));
            json_write(out, item);
            buffer_print(out, "\n");
        }
        buffer_truncate(prefix, length);
    }
}

static void append_head(Buffer *out, const Result *result) {
    Buffer prefix = {0};
    buffer_print(&prefix, "config");
    if (!prefix.failed) {
        append_settings(out, result->config, &prefix);
    }
    out->failed |= prefix.failed;
    buffer_free(&prefix);
    const char *inputs = result_attribute(result, "inputs");
    if (inputs && inputs[0]) {
        buffer_print(out, "inputs = ");
        json_write_string(out, inputs);
        buffer_print(out, "\n");
    }
    if (result->partial) {
        buffer_print(out, "partial = %s\n", result->partial);
    }
}

bool full_text_write(const Result *result, const OutputFile *file, Error *error) {
    Arena arena = {0};
    FullText *full = ARENA_NEW(&arena, FullText, 1, error);
    if (!full) {
        return false;
    }
    full->file = file;
    for (size_t i = 0; i < result->axis_count; i++) {
        axis_list_add(&full->orders[i], &result->axes[i]);
        full->scales[i] = (Column){.dataset = result->axes[i].scale, .order = &full->orders[i]};
    }
    append_head(&full->text, result);
    bool ok = true;
    for (size_t i = 0; ok && i < result->dataset_count; i++) {
        ok = write_dataset(full, &result->datasets[i], error);
    }
    ok = ok && export_flush(full->file, &full->text, error);
    for (size_t i = 0; i < result->axis_count; i++) {
        column_close(&full->scales[i]);
    }
    buffer_free(&full->text);
    arena_free(&arena);
    return ok;
}
