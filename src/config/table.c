#include "config/table.h"

#include "base/number.h"
#include "config/table_csv.h"
#include "formats/text.h"

#include <string.h>

// A table's fields, spread out into single numbers.
typedef struct {
    const char *headers[MAX_TABLE_COLUMNS + 1];
    const TableField *fields[MAX_TABLE_COLUMNS];
    size_t count;
} TableColumns;

size_t table_field_width(const TableField *field) {
    size_t width = 1;
    while (width < COUNT_OF(field->columns) && field->columns[width]) {
        width++;
    }
    return width;
}

const char *table_field_header(const TableField *field, size_t component) {
    return field->columns[component] ? field->columns[component] : field->name;
}

static TableColumns columns_of(const TableFormat *format) {
    TableColumns columns = {0};
    for (size_t i = 0; i < format->field_count; i++) {
        const TableField *field = &format->fields[i];
        for (size_t j = 0; j < table_field_width(field); j++) {
            columns.headers[columns.count] = table_field_header(field, j);
            columns.fields[columns.count++] = field;
        }
    }
    return columns;
}

static bool check_row_count(const TableFormat *format, size_t count, Place place, Error *error) {
    return (count >= format->min_rows && count <= format->max_rows) ||
           FAIL_AT(error, place, "the table has %zu rows; give from %zu to the limit of %zu", count,
                   format->min_rows, format->max_rows);
}

static bool read_field(const TableField *field, const Json *row, double *values, Error *error) {
    const Json *json = json_get(row, field->name);
    size_t width = table_field_width(field);
    if (!json) {
        for (size_t i = 0; i < width; i++) {
            values[i] = field->default_value;
        }
        return field->optional ||
               FAIL_AT(error, row->place, "\"%s\" is missing; add it", field->name);
    }
    if (width > 1 && (json->type != JSON_LIST || json->count != width)) {
        return FAIL_AT(error, json->place, "%s must be a list of %zu numbers, not %s", field->name,
                       width, json_summary(json).text);
    }
    for (size_t i = 0; i < width; i++) {
        const Json *item = width > 1 ? &json->items[i] : json;
        if (item->type != JSON_NUMBER) {
            return FAIL_AT(error, item->place, "%s must be a number, not %s", field->name,
                           json_summary(item).text);
        }
        if (!range_check(field->range, field->name, item->number, item->place, error)) {
            return false;
        }
        values[i] = item->number;
    }
    return true;
}

static bool read_list(const Parameter *parameter, const Json *list, Arena *arena, Table *table,
                      Error *error) {
    const TableFormat *format = parameter->table;
    const char *keys[MAX_TABLE_COLUMNS + 1] = {0};
    for (size_t i = 0; i < format->field_count; i++) {
        keys[i] = format->fields[i].name;
    }
    size_t count = list->count * columns_of(format).count;
    double *values = ARENA_NEW(arena, double, count, error);
    *table = (Table){.values = values, .row_count = list->count};
    if (!values || !check_row_count(format, list->count, list->place, error)) {
        return false;
    }
    for (const Json *row = list->items; row < list->items + list->count; row++) {
        if (row->type != JSON_OBJECT) {
            return FAIL_AT(error, row->place,
                           "each item of %s must be an object such as {\"%s\": ...}, not %s",
                           parameter->key, keys[0], json_summary(row).text);
        }
        if (!json_check_keys(row, keys, error)) {
            return false;
        }
        for (size_t i = 0; i < format->field_count; i++) {
            if (!read_field(&format->fields[i], row, values, error)) {
                return false;
            }
            values += table_field_width(&format->fields[i]);
        }
    }
    return true;
}

// In a schedule's CSV file an empty cell repeats the value above it, but in a list a key that is
// left out takes its default. That is easy to trip over, so the first such row gets a warning.
static bool warn_of_resets(const ConfigReader *reader, const TableFormat *format, const Json *list,
                           const Table *table) {
    size_t width = format->field_count; // such tables have no vectors
    for (size_t i = width; format->blanks_hold && i < table->row_count * width; i++) {
        const TableField *field = &format->fields[i % width];
        const Json *row = &list->items[i / width];
        if (!json_get(row, field->name) && table->values[i] != table->values[i - width]) {
            Error reset;
            error_at(&reset, row->place,
                     "this row has no %s, so that goes from %g back to its default, %g; give the "
                     "value that you mean",
                     field->name, table->values[i - width], field->default_value);
            return warning_add(&reader->inputs->warnings, reader->error, "warning: %s",
                               reset.message);
        }
    }
    return true;
}

static bool check_numbers(const TableFormat *format, const Table *table, const char *name,
                          Error *error) {
    TableColumns columns = columns_of(format);
    for (size_t i = 0; i < table->row_count * columns.count; i++) {
        size_t column = i % columns.count;
        if (!range_check(columns.fields[column]->range, columns.headers[column], table->values[i],
                         (Place){name, 0, 0}, error)) {
            return FAIL_INPUT(error, "%s (in row %zu)", error->message, i / columns.count + 1);
        }
    }
    return true;
}

static bool read_other(const TableFormat *format, const char *text, const char *name, Arena *arena,
                       Table *table, Error *error) {
    if (!format->read_other(text, name, arena, table, error)) {
        return false;
    }
    table->other_format = true;
    return check_numbers(format, table, name, error);
}

bool table_read_text(const TableFormat *format, const char *text, const char *name, Arena *arena,
                     Table *table, WarningList *warnings, Error *error) {
    bool ok = format->is_other && format->is_other(text)
                  ? read_other(format, text, name, arena, table, error)
                  : table_read_csv(format, text, name, arena, table, warnings, error);
    return ok && check_row_count(format, table->row_count, (Place){name, 0, 0}, error);
}

static bool read_result(const ConfigReader *reader, const Parameter *parameter, Input *input) {
    const TableFormat *format = parameter->table;
    const char *path = input->file.path;
    Error *error = reader->error;
    if (!format->read_result || !reader->inputs->search.open_result) {
        return FAIL_INPUT(error,
                          "%s: %s cannot come from a result; give a CSV file, as `export` writes",
                          path, parameter->key);
    }
    EarlierResult *result = reader->inputs->search.open_result(path, error);
    if (!result) {
        return false;
    }
    EarlierSetting inherited = {0};
    bool ok = (strcmp(result->experiment, reader->experiment->name) == 0 ||
               FAIL_INPUT(error, "%s: that is a result of %.40s, and %s needs one of %s", path,
                          result->experiment, parameter->key, reader->experiment->name)) &&
              format->read_result(result, reader->arena, &input->table, error) &&
              (!format->inherited_key ||
               result->setting(result, format->inherited_key, reader->arena, &inherited, error));
    input->inherited = inherited.text;
    result->close(result);
    return ok && check_row_count(format, input->table.row_count, (Place){path, 0, 0}, error) &&
           check_numbers(format, &input->table, path, error);
}

static bool read_file(const ConfigReader *reader, const Parameter *parameter, Input *input) {
    const char *path = input->file.path;
    Buffer contents = {0};
    bool ok = input_file_read(&input->file, &contents, reader->error);
    if (ok && starts_as_result(buffer_text(&contents), contents.size)) {
        buffer_free(&contents);
        return read_result(reader, parameter, input);
    }
    ok = ok && text_decode(&contents, path, reader->error) &&
         table_read_text(parameter->table, buffer_text(&contents), path, reader->arena,
                         &input->table, &reader->inputs->warnings, reader->error);
    buffer_free(&contents);
    return ok;
}

bool table_read(const ConfigReader *reader, const Parameter *parameter, const Json *json,
                Table *table) {
    if (json->type == JSON_LIST) {
        return read_list(parameter, json, reader->arena, table, reader->error) &&
               warn_of_resets(reader, parameter->table, json, table);
    }
    Input *input = inputs_add(reader->inputs, json, reader->arena, reader->error);
    if (!input) {
        return false;
    }
    if (input->table_format != parameter->table && !reader->inputs->search.detached_cases) {
        if (!read_file(reader, parameter, input)) {
            return false;
        }
        input->table_format = parameter->table;
    }
    *table = input->table;
    table->file = &input->file;
    return true;
}

void table_write(Buffer *out, const TableFormat *format, const Table *table) {
    if (table->file) {
        json_write_string(out, table->file->name);
        return;
    }
    const double *values = table->values;
    buffer_print(out, "[");
    for (size_t row = 0; row < table->row_count; row++) {
        buffer_print(out, "%s{", row > 0 ? ", " : "");
        const char *separator = "";
        for (size_t i = 0; i < format->field_count; i++) {
            const TableField *field = &format->fields[i];
            size_t width = table_field_width(field);
            // A default may lie outside the range, to mean "not given".
            if (range_holds(field->range, values[0])) {
                buffer_print(out, "%s\"%s\": ", separator, field->name);
                if (width > 1) {
                    json_write_numbers(out, values, width);
                } else {
                    buffer_print(out, "%s", number_text(values[0]).text);
                }
                separator = ", ";
            }
            values += width;
        }
        buffer_print(out, "}");
    }
    buffer_print(out, "]");
}
