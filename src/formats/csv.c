#include "formats/csv.h"

#include "base/number.h"
#include "formats/csv_header.h"

#include <string.h>
#include <strings.h>

// pandas and R save the row's number, from 0 or from 1.
static bool is_row_number(const char *cell, size_t row) {
    double number = 0;
    return number_parse(cell, &number) && (number == (double)row || number == (double)row + 1);
}

static bool check_record(const CsvReader *reader, const CsvRecord *record) {
    const Csv *csv = reader->csv;
    Error *error = reader->error;
    if (record->bad_quotes) {
        return FAIL_INPUT(error,
                          "%s:%zu: a quoted cell is not closed, or has text after its quote; write "
                          "a quote within a cell as \"\"",
                          csv->name, record->line);
    }
    if (csv_is_second_header(reader, record)) {
        return FAIL_INPUT(error,
                          "%s:%zu: a second header, after the one on line %zu; a file holds one "
                          "table, so join the tables or give each a file",
                          csv->name, record->line, csv->header_line);
    }
    if (record->count < csv->column_count || record->filled_end > csv->column_count) {
        bool longer = record->filled_end > csv->column_count;
        return FAIL_INPUT(error, "%s:%zu: this row has %zu cells and the header has %zu; %s",
                          csv->name, record->line, longer ? record->filled_end : record->count,
                          csv->column_count,
                          longer && csv->delimiter == ','
                              ? "with decimal commas, separate the cells by semicolons"
                              : "give each row a cell for each column, and remove any notes");
    }
    for (size_t i = 0; i < csv->column_count; i++) {
        const char *cell = csv_record_cell(record, i);
        if (csv->columns[i].meaning == CSV_UNNAMED && *cell &&
            !(i == 0 && is_row_number(cell, csv->row_count))) {
            return FAIL_INPUT(error,
                              "%s:%zu: column %zu has a value but no header; name or remove it",
                              csv->name, record->line, i + 1);
        }
    }
    if (record->text->size > UINT32_MAX) {
        return FAIL_INPUT(error, "%s:%zu: more text than the limit of 4 GB; split the file",
                          csv->name, record->line);
    }
    size_t max_rows = reader->format->max_rows * (reader->format->rows_may_be_split ? 2 : 1);
    return csv->row_count < max_rows ||
           FAIL_INPUT(error, "%s:%zu: more rows than the limit of %zu; split the file", csv->name,
                      record->line, reader->format->max_rows);
}

// Two stray quotes on different lines, such as ditto marks, turn all between them into one cell.
// Such a cell gives itself away by holding a whole row's delimiters.
static bool warn_of_swallowed_rows(const CsvReader *reader, const CsvRecord *record) {
    const Csv *csv = reader->csv;
    for (size_t i = 0; record->last_line > record->line && i < csv->column_count; i++) {
        const char *cell = csv_record_cell(record, i);
        size_t cells_within = 1;
        for (const char *at = cell; *at; at++) {
            cells_within += *at == csv->delimiter;
        }
        if (cells_within >= csv->column_count && strchr(cell, '\n')) {
            return warning_add(reader->warnings, reader->error,
                               "warning: %s:%zu: a quote opens here and closes on line %zu, so "
                               "these lines are read as one row; if they are several, remove the "
                               "quotes",
                               csv->name, record->line, record->last_line);
        }
    }
    return true;
}

// Frees the buffer. Returns a copy of it in the arena, or NULL unless `ok`.
static const void *keep(const CsvReader *reader, Buffer *buffer, bool ok) {
    const void *copy =
        ok && buffer_check(buffer, reader->error)
            ? arena_copy(reader->arena, buffer_text(buffer), buffer->size, reader->error)
            : NULL;
    buffer_free(buffer);
    return copy;
}

static bool read_rows(const CsvReader *reader, CsvCursor *cursor) {
    Csv *csv = reader->csv;
    Buffer text = {0};
    Buffer cells = {0};
    Buffer lines = {0};
    CsvRecord record = {.text = &text};
    bool ok = true;
    while (ok && cursor->at < cursor->end) {
        csv_record_read(cursor, &record);
        if (record.filled_end == 0 && !record.bad_quotes) {
            continue;
        }
        ok = buffer_check(&text, reader->error) && check_record(reader, &record) &&
             warn_of_swallowed_rows(reader, &record);
        for (size_t i = 0; ok && i < csv->column_count; i++) {
            buffer_append(&cells, &(uint32_t){(uint32_t)record.starts[i]}, sizeof(uint32_t));
        }
        buffer_append(&lines, &(uint32_t){(uint32_t)record.line}, sizeof(uint32_t));
        csv->row_count++;
    }
    csv->text = keep(reader, &text, ok);
    csv->cells = keep(reader, &cells, csv->text != NULL);
    csv->lines = keep(reader, &lines, csv->cells != NULL);
    return csv->lines != NULL;
}

static bool holds_numbers(const CsvReader *reader, size_t column) {
    size_t meaning = reader->csv->columns[column].meaning;
    return meaning < reader->format->name_count &&
           reader->format->names[meaning].use == CSV_NUMBERS;
}

static bool is_digits(const char *text) {
    return *text && text[strspn(text, "0123456789")] == '\0';
}

// In "moon,1,62" under "label,surface_gravity,notes", a decimal comma may have filled the notes.
static bool warn_of_split_numbers(const CsvReader *reader, size_t column) {
    const Csv *csv = reader->csv;
    if (csv->delimiter != ',' || column + 1 == csv->column_count ||
        csv->columns[column + 1].meaning != CSV_REMARKS) {
        return true;
    }
    for (size_t row = 0; row < csv->row_count; row++) {
        const char *cell = csv_cell(csv, row, column);
        const char *remark = csv_cell(csv, row, column + 1);
        bool counts_rows =
            strcasecmp(csv->columns[column + 1].name, "id") == 0 && is_row_number(remark, row);
        if (is_digits(cell + (*cell == '-')) && is_digits(remark) && !counts_rows) {
            return warning_add(
                reader->warnings, reader->error,
                "warning: %s:%u: \"%.40s,%.40s\" is read as %s %.40s and a cell of %s; if "
                "that is a decimal comma, separate the cells by semicolons",
                csv->name, csv->lines[row], cell, remark, csv->columns[column].name, cell,
                csv->columns[column + 1].name);
        }
    }
    return true;
}

static bool warn_of_marks(const CsvReader *reader, size_t column) {
    const Csv *csv = reader->csv;
    for (size_t row = 0; row < csv->row_count; row++) {
        const char *cell = csv_cell(csv, row, column);
        double value = 0;
        if (csv_number_is_doubtful(cell, csv->marks, csv->delimiter, &value)) {
            return warning_add(reader->warnings, reader->error,
                               "warning: %s:%u: %s: \"%s\" is read as %s, since other cells have a "
                               "decimal point; use one decimal mark, and no thousands separators",
                               csv->name, csv->lines[row], csv->columns[column].name, cell,
                               number_text(value).text);
        }
    }
    return true;
}

bool csv_read(const char *text, const char *name, const CsvFormat *format, Arena *arena, Csv *csv,
              WarningList *warnings, Error *error) {
    *csv = (Csv){.name = name};
    CsvReader reader = {format, arena, csv, warnings, error};
    CsvCursor cursor = {text, text + strlen(text), 1, ','};
    bool ok = csv_header_read(&reader, &cursor) && read_rows(&reader, &cursor);
    for (size_t i = 0; ok && i < csv->column_count; i++) {
        for (size_t row = 0; holds_numbers(&reader, i) && row < csv->row_count; row++) {
            csv_number_observe(csv_cell(csv, row, i), &csv->marks);
        }
    }
    for (size_t i = 0; ok && i < csv->column_count; i++) {
        ok = !holds_numbers(&reader, i) ||
             (warn_of_split_numbers(&reader, i) && warn_of_marks(&reader, i));
    }
    return ok;
}

size_t csv_column_of(const Csv *csv, size_t meaning) {
    size_t column = 0;
    while (column < csv->column_count && csv->columns[column].meaning != meaning) {
        column++;
    }
    return column;
}

bool csv_number(const Csv *csv, size_t row, size_t column, double *value, Error *error) {
    const char *cell = csv_cell(csv, row, column);
    const char *label = csv->columns[column].name;
    CsvNumberStatus status = csv_number_read(cell, csv->marks, csv->delimiter, value);
    if (status == CSV_NUMBER_AMBIGUOUS) {
        return FAIL_INPUT(error,
                          "%s:%u: %s: \"%s\" is ambiguous, as the file does not settle whether the "
                          "point or the comma is its decimal mark; use one mark, and no thousands "
                          "separators",
                          csv->name, csv->lines[row], label, cell);
    }
    return status == CSV_NUMBER_OK ||
           FAIL_INPUT(error,
                      "%s:%u: %s: \"%.60s\" is not a number; write one such as 1.5 or 2e-3, "
                      "with no unit",
                      csv->name, csv->lines[row], label, cell);
}

const char *csv_unguarded(const char *cell) {
    return cell + (cell[0] == '\'' && cell[1] && strchr(CSV_FORMULA_STARTS, cell[1]));
}
