#include "config/table_csv.h"

#include "config/table.h"
#include "formats/csv.h"

#include <string.h>

// `export` gives a vector a row for each component, or with --wide a column for each.
static const char *const components[] = {"x", "y", "z"};

// A number may stand under its own header, or under each exported name in two forms. For the x of a
// ball they are, in order: x, final_position, final_position.x, position, position.x.
enum { NAMES_PER_NUMBER = 1 + 2 * MAX_EXPORTED_NAMES, NONE = CSV_MAX_COLUMNS };

// One number of a row, and where the file has it.
typedef struct {
    const TableField *field;
    size_t component;
    const char *header;
    size_t column; // or NONE
    bool exported; // it stands under the name of an output
    bool stacked;  // the components are in rows of their own
} NumberSource;

typedef struct {
    const TableFormat *format;
    Csv csv;
    NumberSource sources[MAX_TABLE_COLUMNS];
    size_t source_count;
    CsvName names[MAX_TABLE_COLUMNS * NAMES_PER_NUMBER + 2]; // and two for an export's axes
    size_t name_count;
    size_t stride; // rows of the file to a row of the table
    bool exported;
    WarningList *warnings;
    Error *error;
} TableFile;

static size_t column_named(const TableFile *file, const char *name) {
    for (size_t i = 0; name && i < file->csv.column_count; i++) {
        size_t meaning = file->csv.columns[i].meaning;
        if (meaning < file->name_count && strcmp(file->names[meaning].name, name) == 0) {
            return i;
        }
    }
    return NONE;
}

static bool add_names(TableFile *file, const NumberSource *source, Arena *arena) {
    const TableField *field = source->field;
    const char *unit = field->unit ? field->unit : "";
    CsvName *names = &file->names[file->name_count];
    file->name_count += NAMES_PER_NUMBER;
    for (size_t i = 0; i < NAMES_PER_NUMBER; i++) {
        const char *exported = i > 0 ? field->exported[(i - 1) / 2] : NULL;
        names[i] =
            (CsvName){exported ? exported : source->header, unit, CSV_NUMBERS, exported != NULL};
        if (exported && i % 2 == 0 && table_field_width(field) > 1 &&
            !(names[i].name = arena_format(arena, file->error, "%s.%s", exported,
                                           components[source->component]))) {
            return false;
        }
    }
    return true;
}

static bool list_names(TableFile *file, Arena *arena) {
    const TableFormat *format = file->format;
    for (const TableField *field = format->fields; field < format->fields + format->field_count;
         field++) {
        for (size_t i = 0; i < table_field_width(field) && i < COUNT_OF(components); i++) {
            NumberSource *source = &file->sources[file->source_count++];
            *source = (NumberSource){field, i, table_field_header(field, i), NONE};
            if (!add_names(file, source, arena)) {
                return false;
            }
        }
    }
    if (format->exported_axis) {
        file->names[file->name_count++] = (CsvName){format->exported_axis, NULL, CSV_TEXT};
        file->names[file->name_count++] = (CsvName){"component", NULL, CSV_TEXT};
    }
    return true;
}

static bool find_source(TableFile *file, size_t index) {
    const Csv *csv = &file->csv;
    NumberSource *source = &file->sources[index];
    const TableField *field = source->field;
    for (size_t i = 0; i < NAMES_PER_NUMBER; i++) {
        size_t column = column_named(file, file->names[index * NAMES_PER_NUMBER + i].name);
        if (column == NONE || column == source->column) {
            continue;
        }
        if (source->column != NONE) {
            return FAIL_INPUT(file->error, "%s:%zu: both \"%s\" and \"%s\" give %s; remove one",
                              csv->name, csv->header_line, csv->columns[source->column].name,
                              csv->columns[column].name, source->header);
        }
        source->column = column;
        source->exported = i > 0;
        source->stacked = i % 2 == 1 && table_field_width(field) > 1;
    }
    file->exported |= source->exported;
    file->stride = source->stacked ? table_field_width(field) : file->stride;
    return true;
}

static bool check_missing(const TableFile *file, const NumberSource *source) {
    const Csv *csv = &file->csv;
    const TableField *field = source->field;
    if (source->column != NONE || (field->optional && (!file->exported || source->component > 0))) {
        return true;
    }
    const char *name = file->exported && field->exported[0] ? field->exported[0] : source->header;
    return field->optional
               ? warning_add(file->warnings, file->error,
                             "warning: %s:%zu: there is no column \"%s\", so each %s is %g",
                             csv->name, csv->header_line, name, field->name, field->default_value)
               : FAIL_INPUT(file->error, "%s:%zu: the column \"%s\" is missing; add it", csv->name,
                            csv->header_line, name);
}

// An export of several points or times would otherwise be read as one larger table.
static bool check_exported_rows(const TableFile *file) {
    const Csv *csv = &file->csv;
    size_t axis = column_named(file, file->format->exported_axis);
    size_t component = column_named(file, "component");
    size_t stride = file->stride;
    double previous = -INFINITY;
    for (size_t row = 0; row < csv->row_count; row++) {
        const char *expected = components[row % stride];
        bool in_turn =
            component == NONE ? stride == 1 : strcmp(csv_cell(csv, row, component), expected) == 0;
        if (!in_turn || row - row % stride + stride > csv->row_count) {
            return FAIL_INPUT(file->error,
                              "%s:%u: a vector needs a row for each \"component\", x first, as "
                              "`export` writes it; or give each component a column",
                              csv->name, csv->lines[row]);
        }
        double index = previous;
        if (axis != NONE && !csv_number(csv, row, axis, &index, file->error)) {
            return false;
        }
        if (axis != NONE && (row % stride == 0 ? index <= previous : index != previous)) {
            return FAIL_INPUT(file->error,
                              "%s:%u: %s %g follows %g; export one point and one time, with --at, "
                              "and keep the order of the rows",
                              csv->name, csv->lines[row], csv->columns[axis].name, index, previous);
        }
        previous = index;
    }
    return true;
}

static bool read_column(const TableFile *file, size_t index, size_t row_count, double *values) {
    const Csv *csv = &file->csv;
    const NumberSource *source = &file->sources[index];
    const TableField *field = source->field;
    double blank = field->default_value;
    for (size_t i = 0; i < row_count; i++) {
        double *value = &values[i * file->source_count + index];
        size_t row = i * file->stride + (source->stacked ? source->component : 0);
        Place place = {csv->name, (int)csv->lines[row], 0};
        if (source->column == NONE || (field->optional && !*csv_cell(csv, row, source->column))) {
            *value = blank;
        } else if (!csv_number(csv, row, source->column, value, file->error) ||
                   !range_check(field->range, csv->columns[source->column].name, *value, place,
                                file->error)) {
            return false;
        }
        blank = file->format->blanks_hold ? *value : blank;
    }
    return true;
}

bool table_read_csv(const TableFormat *format, const char *text, const char *name, Arena *arena,
                    Table *table, WarningList *warnings, Error *error) {
    TableFile file = {.format = format, .stride = 1, .warnings = warnings, .error = error};
    Arena scratch = {0};
    bool ok = list_names(&file, &scratch);
    // The caller checks the table's own limit; a plane vector may take two rows of the file.
    CsvFormat names = {file.names, file.name_count, format->max_rows,
                       .rows_may_be_split = format->exported_axis != NULL};
    ok = ok && csv_read(text, name, &names, &scratch, &file.csv, warnings, error);
    for (size_t i = 0; ok && i < file.source_count; i++) {
        ok = find_source(&file, i);
    }
    for (size_t i = 0; ok && i < file.source_count; i++) {
        ok = check_missing(&file, &file.sources[i]);
    }
    size_t row_count = file.csv.row_count / file.stride;
    size_t count = row_count * file.source_count;
    double *values =
        ok && check_exported_rows(&file) ? ARENA_NEW(arena, double, count, error) : NULL;
    *table = (Table){.values = values, .row_count = row_count};
    ok = values != NULL;
    for (size_t i = 0; ok && i < file.source_count; i++) {
        ok = read_column(&file, i, row_count, values);
    }
    arena_free(&scratch);
    return ok;
}
