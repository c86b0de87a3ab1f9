// CSV and TSV: one tidy table, with a column for each axis and dataset and a row for each
// combination of places. With no datasets named, it holds every scalar output.
#include "report/export.h"

#include "formats/csv.h"
#include "report/datasets.h"
#include "report/mean.h"
#include "report/table_layout.h"
#include "result/read/finished.h"

#include <math.h>
#include <string.h>

typedef struct {
    TableLayout layout;
    char separator;
    Buffer text;
    size_t cells_in_row;
    ColumnMean mean;               // of the latest column, for the column of errors after it
    size_t used, left_out;         // values in the means, or groups of draws in the indices
    const char *moving_coordinate; // one that differs along a collapsed axis
} Tidy;

static void separate(Tidy *table) {
    buffer_append(&table->text, &table->separator, table->cells_in_row++ > 0 ? 1 : 0);
}

static void end_row(Tidy *table) {
    buffer_append(&table->text, "\n", 1);
    table->cells_in_row = 0;
}

static void append_text(Tidy *table, const char *text, bool always_quoted) {
    separate(table);
    char first = text[strspn(text, " \t\r\n")];
    bool quoted = always_quoted || strpbrk(text, "\"\n\r") || strchr(text, table->separator);
    buffer_print(&table->text, "%s%s", quoted ? "\"" : "",
                 first && strchr(CSV_FORMULA_STARTS, first) ? "'" : "");
    for (; *text; text++) {
        buffer_append(&table->text, *text == '"' ? "\"\"" : text, *text == '"' ? 2 : 1);
    }
    buffer_print(&table->text, "%s", quoted ? "\"" : "");
}

static void append_cell(Tidy *table, TableColumn *column, const Cell *cell) {
    if (cell->text) {
        append_text(table, cell->text, table->separator == ',' && cell->text[0]);
        return;
    }
    // A zero is always written anew, since it may be -0, which compares equal.
    if (cell->real == 0 || cell->real != column->last.real ||
        cell->integer != column->last.integer) {
        column->last = *cell;
        column->last_text = cell_number_text(cell);
    }
    separate(table);
    buffer_append(&table->text, column->last_text.text, strlen(column->last_text.text));
}

// The outputs in a table of sensitivities get rows, not columns.
static bool is_analyzed(const Tidy *table, const TableColumn *column) {
    return table->layout.job->request->sensitivity && column->use == COLUMN_OF_VALUES;
}

static bool names_each_output(const Tidy *table) {
    return table->layout.job->request->name_count != 1;
}

static void append_header(Tidy *table) {
    static const char *const indices[] = {"output",
                                          "key",
                                          "first_order",
                                          "total",
                                          "first_order_standard_error",
                                          "total_standard_error"};
    const TableLayout *layout = &table->layout;
    for (size_t i = 0; i < layout->column_count; i++) {
        if (!is_analyzed(table, &layout->columns[i])) {
            append_text(table, layout->columns[i].name, false);
        }
    }
    for (size_t i = !names_each_output(table);
         layout->job->request->sensitivity && i < COUNT_OF(indices); i++) {
        append_text(table, indices[i], false);
    }
    if (layout->lists_failures) {
        append_text(table, "failure_reason", false);
    }
    end_row(table);
}

static bool read_cell(Tidy *table, TableColumn *column, Position *position, Cell *cell,
                      Error *error) {
    const Selection *selection = &table->layout.job->selection;
    ColumnMean *mean = &table->mean;
    if (column->spread->count > 0) {
        selection_locate(selection, column->spread, column->part, position);
    }
    if (!column->is_collapsed) {
        return column_get(&column->column, position, cell, error);
    }
    if (column->use == COLUMN_OF_ERRORS) {
        *cell = (Cell){.real = mean->deviation / sqrt((double)mean->count)};
        return true;
    }
    bool ok = column_mean(&column->column, &column->soundness, selection, &table->layout.collapsed,
                          position, mean, error);
    *cell = (Cell){.real = mean->mean};
    if (column->use == COLUMN_OF_VALUES && mean->count + mean->unsound > 0) {
        table->used += mean->count;
        table->left_out += mean->undefined;
    } else if (column->use == COLUMN_OF_COORDINATE && mean->deviation > 0) {
        table->moving_coordinate = column->name;
    }
    return ok;
}

// A row is padding if neither its coordinate nor any array has a value there.
static bool append_columns(Tidy *table, Position *position, bool *is_padding, Error *error) {
    bool unplaced = false;
    bool has_value = false;
    for (size_t i = 0; i < table->layout.column_count; i++) {
        TableColumn *column = &table->layout.columns[i];
        const Dataset *dataset = column->column.dataset;
        Cell cell;
        if (is_analyzed(table, column)) {
            continue;
        }
        if (!read_cell(table, column, position, &cell, error)) {
            return false;
        }
        unplaced |= column->use == COLUMN_OF_COORDINATE && isnan(cell.real);
        has_value |=
            dataset->role == ROLE_OUTPUT && dataset_has_own_axes(dataset) && !isnan(cell.real);
        append_cell(table, column, &cell);
    }
    *is_padding = unplaced && !has_value;
    return true;
}

static bool append_row(Tidy *table, Position *position, Error *error) {
    size_t start = table->text.size;
    bool is_padding = false;
    if (!append_columns(table, position, &is_padding, error)) {
        return false;
    }
    if (table->layout.lists_failures) {
        const char *reason = failures_reason_at(&table->layout.failures, position, error);
        if (!reason) {
            return false;
        }
        append_text(table, reason, false);
        is_padding &= !reason[0];
    }
    end_row(table);
    buffer_truncate(&table->text, is_padding ? start : table->text.size);
    return true;
}

static bool append_indices(Tidy *table, TableColumn *column, Position *position, Error *error) {
    const SaltelliDesign *design = &table->layout.design;
    Sensitivity found;
    if (!sensitivity_estimate(design, &column->column, &column->soundness, *position, &found,
                              error)) {
        return false;
    }
    table->used += design->group_count - found.groups_left_out;
    table->left_out += found.groups_left_out;
    for (size_t key = 0; key < design->key_count; key++) {
        bool is_padding = false;
        if (!append_columns(table, position, &is_padding, error)) {
            return false;
        }
        if (names_each_output(table)) {
            append_text(table, column->name, false);
        }
        append_text(table, design->keys[key], false);
        const double numbers[] = {found.first_order[key].value, found.total[key].value,
                                  found.first_order[key].standard_error,
                                  found.total[key].standard_error};
        for (size_t i = 0; i < COUNT_OF(numbers); i++) {
            append_cell(table, column, &(Cell){.real = numbers[i]});
        }
        end_row(table);
    }
    return true;
}

static bool append_sensitivities(Tidy *table, Position *position, Error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < table->layout.column_count; i++) {
        TableColumn *column = &table->layout.columns[i];
        ok = !is_analyzed(table, column) || append_indices(table, column, position, error);
    }
    return ok;
}

static bool write_rows(Tidy *table, Error *error) {
    const TableLayout *layout = &table->layout;
    const Selection *selection = &layout->job->selection;
    const OutputFile *file = &layout->job->file;
    bool (*append)(Tidy *, Position *, Error *) =
        layout->job->request->sensitivity ? append_sensitivities : append_row;
    Choice points;
    if (!selection_finished(selection, &layout->sweep, &layout->job->arena, &points, error)) {
        return false;
    }
    append_header(table);
    Position position = selection_start(selection);
    size_t rows_in_each = selection_count(selection, &layout->own);
    for (size_t point = 0; point < points.count; point++) {
        selection_locate(selection, &layout->sweep, choice_at(points, point), &position);
        for (size_t row = 0; row < rows_in_each; row++) {
            selection_locate(selection, &layout->own, row, &position);
            if (!append(table, &position, error) || (table->text.size >= EXPORT_PIECE_BYTES &&
                                                     !export_flush(file, &table->text, error))) {
                return false;
            }
        }
    }
    return export_flush(file, &table->text, error);
}

static bool add_notes(const Tidy *table, Error *error) {
    const ExportRequest *request = table->layout.job->request;
    size_t total = table->used + table->left_out;
    if (table->moving_coordinate &&
        !warning_add(request->notes, error,
                     "warning: %s differs along %s, so a row joins values that were taken at "
                     "different places, and gives their mean; for a series, set output_times",
                     table->moving_coordinate, table->layout.collapsed.items[0]->name)) {
        return false;
    }
    return table->left_out == 0 ||
           warning_add(request->notes, error,
                       request->sensitivity
                           ? "warning: " SENSITIVITY_GAPS
                           : "note: %zu of %zu values were left out of the means, as they are "
                             "undefined or unsound, or their points failed",
                       table->left_out, total);
}

static bool write_table(ExportJob *job, char separator, Error *error) {
    Tidy table = {.layout.job = job, .separator = separator};
    bool ok = table_layout_find(&table.layout, error) && write_rows(&table, error) &&
              add_notes(&table, error);
    table_layout_close(&table.layout);
    buffer_free(&table.text);
    return ok;
}

static bool write_csv(ExportJob *job, Error *error) {
    return write_table(job, ',', error);
}

static bool write_tsv(ExportJob *job, Error *error) {
    return write_table(job, '\t', error);
}

const ExportFormat csv_export = {
    .name = "csv", .suffix = ".csv", .write = write_csv, .is_table = true};
const ExportFormat tsv_export = {
    .name = "tsv", .suffix = ".tsv", .write = write_tsv, .is_table = true};
