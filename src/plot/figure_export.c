// The variables of a figure.
#include "plot/figure_export.h"

#include "plot/assignment.h"
#include "plot/workshop.h"

#include <math.h>
#include <string.h>

enum { LONGEST_LABEL = 50 }; // in bytes; a longer one would not fit along the y axis

static void append_title(Buffer *label, const Field *field) {
    buffer_print(label, "%s%s%s", field->title, field->component ? ", " : "",
                 field->component ? field->component : "");
}

static void define_label(Buffer *out, const char *name, Buffer *label, const char *unit,
                         const char *given) {
    if (unit[0]) {
        buffer_print(label, label->size ? " (%s)" : "%s", unit);
    }
    assign_text(out, name, "_label", given ? given : buffer_text(label));
    out->failed |= label->failed;
    buffer_free(label);
}

static void define_field(const Figure *figure, const Field *field, Buffer *out) {
    const PlotEntry *entry = figure->entry;
    Buffer label = {0};
    if (!field->is_y && strcmp(field->name, field->base_name) != 0) {
        buffer_print(&label, "%s", field->title);
        define_label(out, field->base_name, &label, field->unit, NULL);
        assign_text(out, field->base_name, "_unit", field->unit);
        buffer_print(out, "has_%s = %d\n", field->base_name, !field->missing);
    }
    append_title(&label, field);
    const char *given = strcmp(field->name, "x") == 0    ? entry->x_label
                        : strcmp(field->name, "x2") == 0 ? entry->y_label
                                                         : NULL;
    define_label(out, field->name, &label, field->unit, given);
    assign_text(out, field->name, "_unit", field->unit);
    buffer_print(out, "has_%s = %d\n%s_is_text = %d\n", field->name, !field->missing, field->name,
                 field->is_text);
}

// A column may be in several sheets and results; its range covers them all.
static void define_range(const Figure *first, const char *name, Buffer *out) {
    double min = INFINITY;
    double max = -INFINITY;
    for (const Figure *figure = first; figure; figure = figure->next) {
        for (size_t i = 0; i < figure->script->need_count; i++) {
            const Sheet *sheet = &figure->sheets[i];
            for (size_t j = 0; j < sheet->field_count; j++) {
                const Field *field = &sheet->fields[j];
                if (strcmp(field->name, name) == 0 || strcmp(field->base_name, name) == 0) {
                    min = fmin(min, field->min);
                    max = fmax(max, field->max);
                }
            }
        }
    }
    assign_real(out, name, "_min", min <= max ? min : NAN);
    assign_real(out, name, "_max", min <= max ? max : NAN);
}

static void define_y(const Figure *figure, const Field *y, size_t count, Buffer *out) {
    bool one_unit = true;
    for (size_t k = 0; k < count; k++) {
        one_unit = one_unit && strcmp(y[k].unit, y->unit) == 0;
    }
    buffer_print(out, "y_count = %zu\narray y_name[%zu]\n", count, count);
    Buffer label = {0};
    for (size_t k = 0; k < count; k++) {
        if (figure->entry->y_count == 1 && y[k].component) {
            buffer_print(&label, "%s", y[k].component);
        } else {
            append_title(&label, &y[k]);
        }
        if (!one_unit && y[k].unit[0]) {
            buffer_print(&label, " (%s)", y[k].unit);
        }
        assign_element(out, "y_name", k, &(Cell){.text = buffer_text(&label)});
        buffer_truncate(&label, 0);
    }
    if (count == 1) {
        append_title(&label, y);
    } else if (one_unit) {
        buffer_print(&label, "%s", y->title);
        for (size_t k = 1; k < count; k++) {
            if (!strstr(y[k].title, y->title) && strcmp(y[k].title, y[k - 1].title) != 0) {
                buffer_print(&label, ", %s", y[k].title);
            }
        }
        if (label.size > LONGEST_LABEL) {
            buffer_truncate(&label, 0);
            buffer_print(&label, "value");
        }
    }
    define_label(out, "y", &label, one_unit ? y->unit : "", figure->entry->y_label);
    define_range(figure, "y", out);
}

static size_t most_rows(const Figure *first, size_t sheet) {
    if (first->script->needs[sheet].kind == NEED_SENSITIVITY) {
        return first->design.key_count;
    }
    size_t most = 0;
    for (const Figure *figure = first; figure; figure = figure->next) {
        size_t rows = selection_count(&figure->selection, &figure->sheets[sheet].rows);
        most = rows > most ? rows : most;
    }
    return most;
}

static void define_sheet(const Figure *figure, size_t number, Buffer *out) {
    const Sheet *sheet = &figure->sheets[number];
    const char *name = sheet->need->name;
    if (name) {
        sheet_define_files(sheet, out);
        buffer_print(out, "%s_rows = %zu\n", name, most_rows(figure, number));
    }
    if (sheet->need->kind == NEED_IMAGE || sheet->need->kind == NEED_MAP) {
        buffer_print(out, "%s_is_even = %d\n", name, !sheet->uneven);
        assign_real(out, name, "_width", (double)sheet->width);
        assign_real(out, name, "_height", (double)sheet->height);
    }
    const Field *y = NULL;
    size_t y_count = 0;
    for (const Field *field = sheet->fields; field < sheet->fields + sheet->field_count; field++) {
        define_field(figure, field, out);
        define_range(figure, field->name, out);
        y = field->is_y && y_count++ == 0 ? field : y;
    }
    if (y) {
        define_y(figure, y, y_count, out);
    }
}

static void define_kind(const Figure *first, Buffer *out) {
    bool scattered = false;
    bool averaged = false;
    bool has_errors = false;
    for (const Figure *figure = first; figure; figure = figure->next) {
        scattered |= figure->scattered;
        averaged |= figure_is_averaged(figure);
        has_errors |= figure->has_errors;
    }
    buffer_print(out, "is_scattered = %d\nis_averaged = %d\nhas_errors = %d\n", scattered, averaged,
                 has_errors);
    buffer_print(out, "is_along_sweep = %d\n",
                 first->along.count > 0 && first->along.items[0]->swept);
}

static bool export_variables(Figure *figure, const char *folder, PictureFormat terminal,
                             Buffer *out, Error *error) {
    // Not every gnuplot has a name for infinity.
    buffer_print(out, "if (!exists(\"Inf\")) {\n    Inf = 1e308 * 10\n}\n");
    assign_text(out, "figure_format", "", picture_format_name(terminal));
    buffer_print(out, "frame_count = %zu\nblock_count = %zu\n", figure->frame_count,
                 figure_total_blocks(figure));
    define_kind(figure, out);
    for (size_t i = 0; i < figure->script->need_count; i++) {
        define_sheet(figure, i, out);
    }
    return figure_export_page(figure, folder, out, error) &&
           figure_export_trends(figure, folder, out, error) &&
           workshop_write(folder, out, error, "data.gp");
}

// The first figure of a picture declares an array, and each fills in its own blocks.
static void declare_array(const Figure *figure, const char *name, Buffer *out) {
    if (figure->first_block == 0) {
        buffer_print(out, "array %s[%zu]\n", name, figure_total_blocks(figure));
    }
}

static bool define_values(Figure *figure, Field *field, size_t frame, Buffer *out, Error *error) {
    declare_array(figure, field->name, out);
    for (size_t block = 0; block < figure->block_count; block++) {
        Position position = figure_position(figure, frame, block);
        Cell cell;
        double spread = 0;
        if (!field_get(figure, field, &position, &cell, &spread, error)) {
            return false;
        }
        assign_element(out, field->name, figure->first_block + block, &cell);
    }
    return true;
}

// Only the places that are drawn count, so that a fine sweep's few curves keep short labels.
static bool tell_blocks_apart(Figure *figure, const ResultAxis *axis, Error *error) {
    bool *seen = ARENA_NEW(figure->arena, bool, axis->length, error);
    size_t *drawn = ARENA_NEW(figure->arena, size_t, axis->length, error);
    if (!seen || !drawn) {
        return false;
    }
    size_t count = 0;
    for (size_t frame = 0; frame < figure->frame_count; frame++) {
        for (size_t block = 0; block < figure->block_count; block++) {
            size_t index = figure_position(figure, frame, block).along[axis->id];
            if (index < axis->length && !seen[index]) {
                seen[index] = true;
                drawn[count++] = index;
            }
        }
    }
    return wording_tell_apart(&figure->wording, axis, drawn, count, error);
}

bool figure_describe_block(const Figure *figure, size_t frame, size_t block, Buffer *label,
                           Error *error) {
    // A key that `at` has fixed is the same in every block, and tells none from another.
    AxisList telling = {0};
    for (size_t i = 0; i < figure->blocks.count; i++) {
        if (selection_length(&figure->selection, figure->blocks.items[i]) > 1) {
            axis_list_add(&telling, figure->blocks.items[i]);
        }
    }
    if (figure->source) {
        buffer_print(label, "%s%s", figure->source, telling.count ? ": " : "");
    }
    Position position = figure_position(figure, frame, block);
    return position_describe(telling.count || figure->source ? &telling : &figure->blocks,
                             &position, figure->wording, label, error);
}

static bool define_frame(Figure *figure, size_t frame, Buffer *out, Error *error) {
    declare_array(figure, "block_label", out);
    Buffer label = {0};
    bool ok = true;
    for (size_t block = 0; ok && block < figure->block_count; block++) {
        ok = figure_describe_block(figure, frame, block, &label, error);
        assign_element(out, "block_label", figure->first_block + block,
                       &(Cell){.text = buffer_text(&label)});
        buffer_truncate(&label, 0);
    }
    buffer_free(&label);
    for (size_t i = 0; i < figure->script->need_count; i++) {
        Sheet *sheet = &figure->sheets[i];
        for (size_t j = 0; ok && sheet->need->kind == NEED_VALUES && j < sheet->field_count; j++) {
            ok = define_values(figure, &sheet->fields[j], frame, out, error);
        }
    }
    return ok;
}

static bool export_frame(Figure *first, size_t frame, const char *folder, Buffer *out,
                         Error *error) {
    bool ok = true;
    for (Figure *figure = first; ok && figure; figure = figure->next) {
        ok = define_frame(figure, frame, out, error);
    }
    return ok && workshop_write(folder, out, error, "frame_%zu.gp", frame + 1);
}

static bool export_sheets(Figure *figure, const char *folder, Error *error) {
    const Script *script = figure->script;
    bool ok = true;
    for (size_t i = 0; ok && i < script->need_count; i++) {
        ok = script->needs[i].kind == NEED_VALUES ||
             (sheet_export(figure, &figure->sheets[i], folder, error) &&
              sheet_check_drawable(figure, &figure->sheets[i], error));
    }
    for (size_t i = 0; ok && i < figure->blocks.count; i++) {
        ok = tell_blocks_apart(figure, figure->blocks.items[i], error);
    }
    return ok;
}

bool figure_export(Figure *figure, const char *folder, PictureFormat terminal, Error *error) {
    const Script *script = figure->script;
    Buffer text = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < script->file_count; i++) {
        buffer_print(&text, "%s", script->files[i].text);
        ok = workshop_write(folder, &text, error, "%s", script->files[i].name);
    }
    for (Figure *layer = figure; ok && layer; layer = layer->next) {
        ok = export_sheets(layer, folder, error);
    }
    for (size_t frame = 0; ok && frame < figure->frame_count; frame++) {
        ok = export_frame(figure, frame, folder, &text, error);
    }
    // Last, when the range of every field is known.
    ok = ok && export_variables(figure, folder, terminal, &text, error);
    buffer_free(&text);
    return ok;
}
