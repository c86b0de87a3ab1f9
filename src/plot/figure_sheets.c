// The data files of a figure.
#include "plot/figure_export.h"

#include "plot/workshop.h"
#include "report/image.h"
#include "report/mean.h"
#include "result/read/soundness.h"

#include <math.h>
#include <string.h>

// A map whose steps agree to this share is drawn as an image; no pixel would show the difference.
#define EVEN_STEP_TOLERANCE 1e-3

static bool average(const Figure *figure, Field *field, Position *position, Cell *cell,
                    double *spread, Error *error) {
    AxisList replicates;
    replicates.items[0] = figure->averaged;
    replicates.count = 1;
    ColumnMean mean;
    bool ok = column_mean(&field->column, &field->soundness, &figure->selection, &replicates,
                          position, &mean, error);
    *cell = (Cell){.real = mean.mean};
    *spread = mean.count > 1 ? mean.deviation : 0;
    return ok;
}

bool field_get(const Figure *figure, Field *field, Position *position, Cell *cell, double *spread,
               Error *error) {
    const Dataset *dataset = field->column.dataset;
    *spread = 0;
    bool unsound = false;
    bool ok = dataset && !field->is_text && dataset_has_axis(dataset, figure->averaged)
                  ? average(figure, field, position, cell, spread, error)
                  : column_get(&field->column, position, cell, error) &&
                        soundness_apply(&field->soundness, position, cell, &unsound, error);
    if (ok && isfinite(cell->real)) {
        field->min = fmin(field->min, cell->real);
        field->max = fmax(field->max, cell->real);
    }
    return ok;
}

static void append_number(Buffer *out, double value) {
    if (isfinite(value)) {
        buffer_print(out, "%.17g\t", value);
    } else {
        buffer_print(out, isnan(value) ? "NaN\t" : value > 0 ? "Inf\t" : "-Inf\t");
    }
}

static void append_quoted(Buffer *out, const char *text) {
    buffer_print(out, "\"");
    for (; *text; text++) {
        buffer_append(out, text, *text == '\\' ? 1 : 0); // gnuplot decodes escapes in data too
        bool is_space = *text == '\n' || *text == '\t';
        buffer_append(out, is_space ? " " : *text == '"' ? "'" : text, 1);
    }
    buffer_print(out, "\"\t");
}

// Turns the tab after the last cell into a line end.
static void end_row(Buffer *out) {
    buffer_truncate(out, out->size > 0 ? out->size - 1 : 0);
    buffer_append(out, "\n", 1);
}

static bool append_row(Figure *figure, Sheet *sheet, Position *position, Buffer *out,
                       Error *error) {
    for (Field *field = sheet->fields; field < sheet->fields + sheet->field_count; field++) {
        Cell cell;
        double spread = 0;
        if (!field_get(figure, field, position, &cell, &spread, error)) {
            return false;
        }
        if (cell.text) {
            append_quoted(out, cell.text);
        } else {
            append_number(out, cell.real);
        }
        if (figure->script->average) {
            append_number(out, spread);
        }
    }
    for (size_t i = 0; figure->script->errors && i < sheet->field_count; i++) {
        Cell cell;
        if (!column_get(&sheet->fields[i].errors, position, &cell, error)) {
            return false;
        }
        figure->has_errors |= sheet->fields[i].is_y && cell.real > 0 && isfinite(cell.real);
        append_number(out, isfinite(cell.real) ? cell.real : 0);
    }
    end_row(out);
    return true;
}

static bool append_table(Figure *figure, Sheet *sheet, Position *position, Buffer *out,
                         Error *error) {
    for (const Field *field = sheet->fields; field < sheet->fields + sheet->field_count; field++) {
        buffer_print(out, "%s\t", field->name);
        if (figure->script->average) {
            buffer_print(out, "%s_spread\t", field->name);
        }
    }
    for (size_t i = 0; figure->script->errors && i < sheet->field_count; i++) {
        buffer_print(out, "%s_error\t", sheet->fields[i].name);
    }
    end_row(out);
    const Selection *selection = &figure->selection;
    const AxisList *rows = &sheet->rows;
    size_t count = selection_count(selection, rows);
    size_t run =
        rows->count > 1 ? selection_length(selection, rows->items[rows->count - 1]) : count;
    for (size_t row = 0; row < count; row++) {
        if (row > 0 && row % run == 0) {
            buffer_append(out, "\n", 1);
        }
        selection_locate(selection, rows, row, position);
        if (!append_row(figure, sheet, position, out, error)) {
            return false;
        }
    }
    return true;
}

static bool append_float(Figure *figure, Field *field, Position *position, Buffer *out,
                         Error *error) {
    Cell cell;
    double spread = 0;
    bool ok = field_get(figure, field, position, &cell, &spread, error);
    buffer_append(out, &(float){(float)cell.real}, sizeof(float));
    return ok;
}

static void widen(Sheet *sheet, size_t width, size_t height) {
    sheet->width = width > sheet->width ? width : sheet->width;
    sheet->height = height > sheet->height ? height : sheet->height;
}

// Counts the places along a map's side, up to the padding, whose coordinate is NaN. Also notes
// whether they are evenly spaced.
static bool measure_side(const Figure *figure, Sheet *sheet, Field *field, const ResultAxis *axis,
                         Position *position, size_t *length, Error *error) {
    double last = NAN;
    double first_step = NAN;
    for (*length = 0; *length < selection_length(&figure->selection, axis); ++*length) {
        Cell cell;
        position->along[axis->id] = selection_index(&figure->selection, axis, *length);
        if (!column_get(&field->column, position, &cell, error)) {
            return false;
        }
        if (isnan(cell.real)) {
            break;
        }
        first_step = *length == 1 ? cell.real - last : first_step;
        sheet->uneven |=
            fabs(cell.real - last - first_step) > EVEN_STEP_TOLERANCE * fabs(first_step);
        last = cell.real;
    }
    return true;
}

// gnuplot's "binary matrix": the width and each x; then, for each row, its y and its values.
static bool append_map(Figure *figure, Sheet *sheet, Position *position, Buffer *out,
                       Error *error) {
    if (sheet->rows.count != 2) {
        return true; // an optional map that is missing
    }
    Field *x = &sheet->fields[sheet->field_count - 2];
    Field *y = x + 1;
    const ResultAxis *down = sheet->rows.items[0];
    const ResultAxis *across = sheet->rows.items[1];
    size_t width = 0;
    size_t height = 0;
    bool ok = measure_side(figure, sheet, x, across, position, &width, error) &&
              measure_side(figure, sheet, y, down, position, &height, error);
    widen(sheet, width, height);
    buffer_append(out, &(float){(float)width}, sizeof(float));
    for (size_t line = 0; ok && line <= height; line++) {
        if (line > 0) {
            position->along[down->id] = selection_index(&figure->selection, down, line - 1);
            ok = append_float(figure, y, position, out, error);
        }
        for (size_t step = 0; ok && step < width; step++) {
            position->along[across->id] = selection_index(&figure->selection, across, step);
            ok = append_float(figure, line == 0 ? x : sheet->fields, position, out, error);
        }
    }
    return ok;
}

static bool append_image(Figure *figure, Sheet *sheet, Position *position, Buffer *out,
                         Error *error) {
    const Dataset *dataset = sheet->fields[0].column.dataset;
    if (!dataset) {
        return true; // an optional image that is missing
    }
    Arena arena = {0};
    RgbImage image = {0};
    bool ok = image_read(figure->selection.result, dataset, position, true, NULL, &arena, &image,
                         error) &&
              png_encode(&image, out, error);
    widen(sheet, image.width, image.height);
    arena_free(&arena);
    return ok;
}

static void append_indices(const char *key, SobolIndex first_order, SobolIndex total, Buffer *out) {
    Buffer words = {0};
    append_as_words(&words, key);
    append_quoted(out, buffer_text(&words));
    buffer_free(&words);
    append_number(out, first_order.value);
    append_number(out, total.value);
    append_number(out, first_order.standard_error);
    append_number(out, total.standard_error);
    end_row(out);
}

// A row for each key, with the largest total index first.
static bool append_sensitivity(Figure *figure, Sheet *sheet, Position *position, Buffer *out,
                               Error *error) {
    const SaltelliDesign *design = &figure->design;
    const char *path = figure->selection.result->path;
    Field *field = sheet->fields;
    Sensitivity found;
    if (sheet->field_count > 1) {
        return FAIL_INPUT(error,
                          "%s: sensitivities are drawn for one output at a time; give one "
                          "--y, and pick a component with --at",
                          path);
    }
    if (!sensitivity_estimate(design, &field->column, &field->soundness, *position, &found,
                              error)) {
        return false;
    }
    if (found.groups_left_out > 0) {
        buffer_print(&figure->notes, SENSITIVITY_GAPS "\n", found.groups_left_out,
                     design->group_count);
    }
    buffer_print(out, "key\tfirst_order\ttotal\tfirst_order_error\ttotal_error\n");
    bool written[SALTELLI_MAX_KEYS] = {0};
    for (size_t row = 0; row < design->key_count; row++) {
        size_t best = SIZE_MAX;
        for (size_t key = 0; key < design->key_count; key++) {
            if (!written[key] &&
                (best == SIZE_MAX || found.total[key].value > found.total[best].value)) {
                best = key;
            }
        }
        written[best] = true;
        append_indices(design->keys[best], found.first_order[best], found.total[best], out);
        field->max = fmax(field->max, found.total[best].value); // so there is something to draw
    }
    return true;
}

static const struct {
    const char *suffix;
    bool (*append)(Figure *figure, Sheet *sheet, Position *position, Buffer *out, Error *error);
} file_kinds[] = {
    [NEED_TABLE] = {"tsv", append_table},
    [NEED_MAP] = {"bin", append_map},
    [NEED_IMAGE] = {"png", append_image},
    [NEED_SENSITIVITY] = {"tsv", append_sensitivity},
};

void sheet_define_files(const Sheet *sheet, Buffer *out) {
    const Need *need = sheet->need;
    buffer_print(out, "%s(block_) = sprintf(\"%s_%%d_%%d.%s\", %s, block_)\n", need->name,
                 need->name, file_kinds[need->kind].suffix, sheet->moves ? "frame" : "1");
}

bool sheet_export(Figure *figure, Sheet *sheet, const char *folder, Error *error) {
    const Need *need = sheet->need;
    Buffer contents = {0};
    bool ok = true;
    for (size_t frame = 0; frame < (sheet->moves ? figure->frame_count : 1); frame++) {
        for (size_t block = 0; ok && block < figure->block_count; block++) {
            Position position = figure_position(figure, frame, block);
            ok = file_kinds[need->kind].append(figure, sheet, &position, &contents, error) &&
                 workshop_write(folder, &contents, error, "%s_%zu_%zu.%s", need->name, frame + 1,
                                figure->first_block + block + 1, file_kinds[need->kind].suffix);
        }
    }
    buffer_free(&contents);
    return ok;
}

static bool check_values(Figure *figure, const Sheet *sheet, const char *base_name, char letter,
                         const char *name, Error *error) {
    bool present = false;
    double max = -INFINITY;
    for (const Field *field = sheet->fields; field < sheet->fields + sheet->field_count; field++) {
        if (strcmp(field->base_name, base_name) == 0 && !field->is_text) {
            present = true;
            max = fmax(max, field->max);
        }
    }
    bool logarithmic = figure->entry->log && strchr(figure->entry->log, letter);
    figure->unsuited = present && name && max <= (logarithmic ? 0 : -INFINITY);
    return !figure->unsuited ||
           FAIL_INPUT(error, "%s: %s has no %s", figure->selection.result->path, name,
                      sheet->need->kind == NEED_SENSITIVITY ? "variance for the keys to share"
                      : isinf(max)                          ? "finite value to draw"
                                   : "positive value, which a logarithmic axis needs");
}

bool sheet_check_drawable(Figure *figure, const Sheet *sheet, Error *error) {
    const PlotEntry *entry = figure->entry;
    return check_values(figure, sheet, "x", 'x', entry->x[0], error) &&
           check_values(figure, sheet, "x2", 'y', entry->x[1], error) &&
           check_values(figure, sheet, "y", sheet->need->kind == NEED_MAP ? 'z' : 'y', entry->y[0],
                        error);
}
