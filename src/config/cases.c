// The `case` axis: a list of objects, an object of lists, or a CSV file.
#include "config/sweep.h"

#include "base/number.h"
#include "formats/csv.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LABEL_NAME, CASE_NAME }; // among a CSV file's names, after the parameters

typedef struct {
    const char *text; // NULL if the case has none
    Place place;
} Label;

typedef struct {
    const ConfigReader *reader;
    SweepAxis *axis;
    Arena scratch;
    Label *labels;
    bool names_list_file; // some cell of the CSV file does
} Cases;

static bool start_axis(Cases *cases, size_t length) {
    const ConfigReader *reader = cases->reader;
    if (length == 0 || length > MAX_CASES) {
        return FAIL_AT(reader->error, cases->axis->json->place,
                       "there are %zu cases; give from 1 to the limit of %d", length, MAX_CASES);
    }
    cases->axis->length = length;
    cases->labels = ARENA_NEW(&cases->scratch, Label, length, reader->error);
    return cases->labels != NULL;
}

static bool set_label(Cases *cases, size_t index, const Json *label) {
    if (label->type != JSON_STRING || !*label->string) {
        return FAIL_AT(cases->reader->error, label->place,
                       "a label must be some text in quotes, not %s", json_summary(label).text);
    }
    cases->labels[index] = (Label){label->string, label->place};
    return true;
}

static bool set_values(Cases *cases, size_t index, const Assignments *values) {
    const ConfigReader *reader = cases->reader;
    SweepAxis *axis = cases->axis;
    for (const Assignment *value = values->items; value < values->items + values->count; value++) {
        SweepColumn *column = axis->columns;
        while (column < axis->columns + axis->column_count &&
               column->source.parameter != value->parameter) {
            column++;
        }
        if (column == axis->columns + axis->column_count) {
            axis->column_count++;
            if (!sweep_column_start(reader, value, axis->length, column)) {
                return false;
            }
            column->source.json = NULL; // no one node holds its values
            column->given = ARENA_NEW(reader->arena, bool, axis->length, reader->error);
        }
        if (!column->given || !value_read(reader, value->parameter, value->json,
                                          column->values + index * column->value_size)) {
            return false;
        }
        column->given[index] = true;
    }
    return true;
}

static bool read_listed(Cases *cases, const Json *list) {
    bool ok = start_axis(cases, list->count);
    for (size_t i = 0; ok && i < list->count; i++) {
        const Json *label = json_get(&list->items[i], "label");
        Assignments values;
        values.count = 0;
        ok = assignments_add_all(cases->reader, &list->items[i], "each case", "label", &values) &&
             set_values(cases, i, &values) && (!label || set_label(cases, i, label));
    }
    return ok;
}

static bool read_paired(Cases *cases, const Json *object) {
    const ConfigReader *reader = cases->reader;
    SweepAxis *axis = cases->axis;
    Assignments keys;
    keys.count = 0;
    if (!assignments_add_all(reader, object, "cases", "label", &keys)) {
        return false;
    }
    size_t first_length = 0;
    for (size_t i = 0; i < keys.count; i++) {
        size_t length = 0;
        if (!sweep_column_read(reader, &keys.items[i], &axis->columns[axis->column_count++],
                               &length)) {
            return false;
        }
        first_length = i == 0 ? length : first_length;
        if (length != first_length) {
            return FAIL_AT(reader->error, keys.items[i].place,
                           "%s has %zu values and %s has %zu; each case takes one value from every "
                           "list, so give them equal lengths",
                           keys.items[i].parameter->key, length, keys.items[0].parameter->key,
                           first_length);
        }
    }
    const Json *labels = json_get(object, "label");
    bool ok = start_axis(cases, first_length);
    if (ok && labels && (labels->type != JSON_LIST || labels->count != first_length)) {
        return FAIL_AT(reader->error, labels->place,
                       "label must be a list of %zu, one for each case, not %s", first_length,
                       json_summary(labels).text);
    }
    for (size_t i = 0; ok && labels && i < first_length; i++) {
        ok = set_label(cases, i, &labels->items[i]);
    }
    return ok;
}

// Gives the JSON that a config would have for this cell. Letter case is ignored, since a
// spreadsheet writes TRUE. A list is written in its cell as JSON, or as a lone number.
static bool read_cell(Cases *cases, const Csv *csv, size_t row, size_t column,
                      const Parameter *parameter, Json *json) {
    const ConfigReader *reader = cases->reader;
    const char *cell = csv_cell(csv, row, column);
    Place place = {csv->name, (int)csv->lines[row], 0};
    *json = (Json){.type = JSON_STRING, .string = cell};
    if (strcasecmp(cell, "auto") == 0) {
        json->string = "auto";
    } else if (value_is_number(parameter) ||
               (parameter->type == PARAMETER_REALS && number_parse(cell, &json->number))) {
        json->type = JSON_NUMBER;
        if (!csv_number(csv, row, column, &json->number, reader->error)) {
            return false;
        }
    } else if (parameter->type == PARAMETER_BOOLEAN) {
        json->boolean = strcasecmp(cell, "true") == 0 || strcmp(cell, "1") == 0;
        bool is_false = strcasecmp(cell, "false") == 0 || strcmp(cell, "0") == 0;
        json->type = json->boolean || is_false ? JSON_BOOLEAN : JSON_STRING;
    } else if (parameter->type != PARAMETER_FILE && (*cell == '[' || *cell == '{')) {
        const char *source = arena_format(&cases->scratch, reader->error, "%s:%d: in its cell at",
                                          place.source, place.line);
        const Json *list = source ? json_parse(cell, source, &cases->scratch, reader->error) : NULL;
        if (!list) {
            return false;
        }
        *json = *list;
    } else if (parameter->choices) {
        for (size_t i = 0; parameter->choices[i]; i++) {
            json->string =
                strcasecmp(cell, parameter->choices[i]) == 0 ? parameter->choices[i] : json->string;
        }
    } else if (!(json->string = arena_format(reader->arena, reader->error, "%s", cell))) {
        return false; // a file's name outlives the table
    }
    cases->names_list_file |=
        parameter->file_column && json->type == JSON_STRING && strcmp(json->string, "auto") != 0;
    json->key = parameter->key;
    json->place = json->key_place = place;
    return true;
}

static bool read_csv_row(Cases *cases, const Csv *csv, size_t row) {
    const Experiment *experiment = cases->reader->experiment;
    Json cells[MAX_PARAMETERS];
    Assignments values;
    values.count = 0;
    for (size_t i = 0; i < csv->column_count; i++) {
        const char *cell = csv_cell(csv, row, i);
        size_t meaning = csv->columns[i].meaning;
        // `export` writes nan for a parameter that a case leaves unset.
        if (meaning >= experiment->parameter_count || !*cell ||
            (csv->passes_over && strcasecmp(cell, "nan") == 0)) {
            continue;
        }
        if (!read_cell(cases, csv, row, i, &experiment->parameters[meaning], &cells[meaning]) ||
            !assignments_add(cases->reader, &cells[meaning], &values)) {
            return false;
        }
    }
    return set_values(cases, row, &values);
}

static int compare_texts(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

// `export` calls the labels `case`, and repeats them along any other axis of the sweep.
static bool read_csv_labels(Cases *cases, const Csv *csv) {
    const ConfigReader *reader = cases->reader;
    size_t column = csv_column_of(csv, reader->experiment->parameter_count + LABEL_NAME);
    size_t exported = csv_column_of(csv, reader->experiment->parameter_count + CASE_NAME);
    if (exported < csv->column_count) {
        const char **sorted =
            ARENA_NEW(&cases->scratch, const char *, csv->row_count, reader->error);
        if (!sorted) {
            return false;
        }
        for (size_t row = 0; row < csv->row_count; row++) {
            sorted[row] = csv_cell(csv, row, exported);
        }
        qsort((void *)sorted, csv->row_count, sizeof *sorted, compare_texts);
        bool usable = column == csv->column_count;
        for (size_t row = 1; usable && row < csv->row_count; row++) {
            usable = strcmp(sorted[row - 1], sorted[row]) != 0;
        }
        column = usable ? exported : column;
        if (!usable &&
            !warning_add(&reader->inputs->warnings, reader->error,
                         "note: %s:%zu: the column case is passed over, since %s", csv->name,
                         csv->header_line,
                         column < csv->column_count ? "there are labels" : "its labels repeat")) {
            return false;
        }
    }
    for (size_t row = 0; column < csv->column_count && row < csv->row_count; row++) {
        const char *cell = csv_cell(csv, row, column);
        cell = column == exported ? csv_unguarded(cell) : cell;
        cases->labels[row] = (Label){*cell ? cell : NULL, {csv->name, (int)csv->lines[row], 0}};
    }
    return true;
}

// A spreadsheet's row of sums would otherwise run as one more case.
static bool check_last_row(const Cases *cases) {
    static const char *const totals[] = {"total", "totals", "grand total", "sum", "Итого", "Всего"};
    const Label *last = &cases->labels[cases->axis->length - 1];
    for (size_t i = 0; last->text && cases->axis->length > 1 && i < COUNT_OF(totals); i++) {
        if (strcasecmp(last->text, totals[i]) == 0) {
            return FAIL_AT(
                cases->reader->error, last->place,
                "\"%s\" looks like a row of sums; remove it, or give the case another label",
                last->text);
        }
    }
    return true;
}

// The parameters, the two names of the labels, and all else that `export` writes.
static CsvFormat csv_format_of(const Experiment *experiment, Arena *arena, Error *error) {
    static const CsvName common[] = {
        [LABEL_NAME] = {"label", NULL, CSV_TEXT}, [CASE_NAME] = {"case", NULL, CSV_TEXT},
        {"replicate", NULL, CSV_PASSED_OVER},     {"draw", NULL, CSV_PASSED_OVER},
        {"status", NULL, CSV_PASSED_OVER},        {"failure_reason", NULL, CSV_PASSED_OVER}};
    size_t count = experiment->parameter_count + COUNT_OF(common) + experiment->output_count;
    CsvName *names = ARENA_NEW(arena, CsvName, count, error);
    CsvName *name = names;
    for (size_t i = 0; names && i < experiment->parameter_count; i++) {
        const Parameter *parameter = &experiment->parameters[i];
        *name++ = (CsvName){parameter->key, parameter->unit ? parameter->unit : "",
                            value_is_number(parameter) ? CSV_NUMBERS : CSV_TEXT};
    }
    for (size_t i = 0; names && i < COUNT_OF(common); i++) {
        *name++ = common[i];
    }
    for (size_t i = 0; names && i < experiment->output_count; i++) {
        *name++ = (CsvName){experiment->outputs[i].name, NULL, CSV_PASSED_OVER};
    }
    return (CsvFormat){names, count, MAX_CASES};
}

static bool read_csv(Cases *cases, const char *text, const char *name) {
    const ConfigReader *reader = cases->reader;
    CsvFormat format = csv_format_of(reader->experiment, &cases->scratch, reader->error);
    Csv csv;
    bool ok = format.names &&
              csv_read(text, name, &format, &cases->scratch, &csv, &reader->inputs->warnings,
                       reader->error) &&
              start_axis(cases, csv.row_count) && read_csv_labels(cases, &csv);
    for (size_t row = 0; ok && row < csv.row_count; row++) {
        ok = read_csv_row(cases, &csv, row);
    }
    return ok && check_last_row(cases);
}

static bool read_file(Cases *cases, const Json *name) {
    const ConfigReader *reader = cases->reader;
    const Input *input = inputs_add(reader->inputs, name, reader->arena, reader->error);
    if (!input) {
        return false;
    }
    const char *detached = reader->inputs->search.detached_cases;
    Buffer text = {0};
    bool ok = (detached || input_read_text(&input->file, &text, reader->error)) &&
              read_csv(cases, detached ? detached : buffer_text(&text), input->file.path);
    buffer_free(&text);
    // A list from a file is stored by its values, so the stored config must spell these cases out.
    cases->axis->file = cases->names_list_file ? NULL : &input->file;
    return ok;
}

static int compare_labels(const void *left, const void *right) {
    const Label *a = left;
    const Label *b = right;
    int order = strcmp(a->text, b->text);
    return order != 0 ? order : a->place.line - b->place.line;
}

// Where only some cases have labels, the others go by their numbers.
static bool keep_labels(Cases *cases) {
    const ConfigReader *reader = cases->reader;
    SweepAxis *axis = cases->axis;
    Label *labels = cases->labels;
    bool any = false;
    for (size_t i = 0; i < axis->length; i++) {
        any |= labels[i].text != NULL;
    }
    if (!any) {
        return true;
    }
    axis->labels = ARENA_NEW(reader->arena, const char *, axis->length, reader->error);
    if (!axis->labels) {
        return false;
    }
    for (size_t i = 0; i < axis->length; i++) {
        labels[i].place = labels[i].text ? labels[i].place : axis->json->place;
        labels[i].text = axis->labels[i] =
            labels[i].text ? arena_format(reader->arena, reader->error, "%s", labels[i].text)
                           : arena_format(reader->arena, reader->error, "case %zu", i);
        if (!labels[i].text) {
            return false;
        }
    }
    qsort(labels, axis->length, sizeof *labels, compare_labels);
    for (size_t i = 1; i < axis->length; i++) {
        if (strcmp(labels[i - 1].text, labels[i].text) == 0) {
            return FAIL_AT(reader->error, labels[i].place,
                           "the label \"%.80s\" is already used on line %d; labels must be unique",
                           labels[i].text, labels[i - 1].place.line);
        }
    }
    return true;
}

bool cases_read(const ConfigReader *reader, SweepAxis *axis) {
    const Json *json = axis->json;
    if (json->type != JSON_LIST && json->type != JSON_OBJECT && json->type != JSON_STRING) {
        return FAIL_AT(reader->error, json->place,
                       "cases must be a list of objects, an object of lists, or the name of a CSV "
                       "file, not %s",
                       json_summary(json).text);
    }
    axis->columns = ARENA_NEW(reader->arena, SweepColumn, MAX_PARAMETERS, reader->error);
    Cases cases = {.reader = reader, .axis = axis};
    bool ok = axis->columns &&
              (json->type == JSON_LIST     ? read_listed(&cases, json)
               : json->type == JSON_OBJECT ? read_paired(&cases, json)
                                           : read_file(&cases, json)) &&
              keep_labels(&cases);
    arena_free(&cases.scratch);
    return ok;
}
