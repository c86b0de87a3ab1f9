#include "config/fit.h"

#include "config/fit_names.h"
#include "config/measured_table.h"
#include "engine/number_key.h"
#include "experiments/registry.h"
#include "experiments/sample_times.h"

#include <string.h>

typedef struct {
    Extension *trial;
    Config *config;
    Search *search;
    Place place;
    FitNames names;
    MeasuredColumns columns;
    const FitName *used[CSV_MAX_COLUMNS]; // in the order of the file, or of "columns"
    size_t used_count;
    Error *error;
} FitReader;

static bool use_key(FitReader *fit, const Parameter *key) {
    const Config *config = fit->config;
    Measurements *data = &fit->search->data;
    const Assignment *varied = assignments_clash(config->experiment, &config->varied, key);
    const Parameter *rival =
        varied ? varied->parameter : sweep_clash(&config->sweep, config->experiment, key);
    if (rival) {
        return FAIL_AT(fit->error, fit->place,
                       "the table has a column %s, and the %s sets %s; to leave a column out, list "
                       "the others: \"fit\": {\"file\": ..., \"columns\": [...]}",
                       key->key, varied ? "search" : "sweep", rival->key);
    }
    if (data->key_count == MAX_MEASURED_KEYS) {
        return FAIL_AT(fit->error, fit->place,
                       "the table sets more than the limit of %d parameters", MAX_MEASURED_KEYS);
    }
    data->keys[data->key_count++] = key;
    return true;
}

static bool use_quantity(FitReader *fit, const FitName *name) {
    Extension *trial = fit->trial;
    size_t index = fit->columns.quantity_count++;
    if (index == MAX_QUANTITIES) {
        return FAIL_AT(fit->error, fit->place,
                       "the table has more than the limit of %d outputs; list some in \"columns\"",
                       MAX_QUANTITIES);
    }
    if (!extension_add_formula(trial, (Output){name->name}, name->formula, "fit", fit->place)) {
        return false;
    }
    const Output *output = &trial->outputs[trial->experiment->output_count - 1];
    fit->columns.is_series[index] = output->axes[0] != NULL;
    const char *along =
        output->axes[0] ? experiment_axis(trial->experiment, output->axes[0])->coordinate : "time";
    if (output->axes[1] || !along || strcmp(along, "time") != 0 ||
        (output->axes[0] && !experiment_parameter(trial->experiment, "output_times"))) {
        return FAIL_AT(fit->error, fit->place,
                       "a fit takes single numbers and series in time, and %s has the axis %s; fit "
                       "a derived output that reduces it or picks a component",
                       name->name, output->axes[output_rank(output) - 1]);
    }
    return true;
}

static bool has_role(const FitReader *fit, FitRole role) {
    bool found = false;
    for (size_t i = 0; i < fit->used_count; i++) {
        found |= fit->used[i]->role == role;
    }
    return found;
}

static bool use_columns(FitReader *fit) {
    bool ok = true;
    for (size_t i = 0; ok && i < fit->used_count; i++) {
        const FitName *name = fit->used[i];
        ok = name->role == FIT_KEY ? use_key(fit, name->key)
                                   : name->role != FIT_VALUE || use_quantity(fit, name);
    }
    bool has_series = false;
    for (size_t i = 0; ok && i < fit->columns.quantity_count; i++) {
        has_series |= fit->columns.is_series[i];
    }
    if (ok && fit->columns.quantity_count == 0) {
        return FAIL_AT(fit->error, fit->place,
                       "the table has no column named for an output; `gedanken describe %s` lists "
                       "them, and \"derived\" can add the name that it has",
                       fit->config->experiment->name);
    }
    Measurements *data = &fit->search->data;
    data->times = has_series ? experiment_parameter(fit->config->experiment, "output_times") : NULL;
    data->has_errors = has_role(fit, FIT_ERROR);
    return ok && (!has_series || has_role(fit, FIT_TIME) ||
                  FAIL_AT(fit->error, fit->place,
                          "the table has a series, so it needs a column \"time\", in seconds"));
}

// `column_count` if the name is not among those in use.
static size_t find_column(const FitReader *fit, const Csv *csv, FitRole role, const char *formula) {
    for (size_t i = 0; i < fit->used_count; i++) {
        const FitName *name = fit->used[i];
        if (name->role == role && (!formula || strcmp(name->formula, formula) == 0)) {
            return csv_column_of(csv, (size_t)(name - fit->names.items));
        }
    }
    return csv->column_count;
}

static bool locate_columns(FitReader *fit, const Csv *csv) {
    MeasuredColumns *columns = &fit->columns;
    columns->time = find_column(fit, csv, FIT_TIME, NULL);
    for (size_t i = 0, keys = 0, values = 0; i < fit->used_count; i++) {
        const FitName *name = fit->used[i];
        size_t column = csv_column_of(csv, (size_t)(name - fit->names.items));
        if (column == csv->column_count) {
            return FAIL_INPUT(
                fit->error, "%s:%zu: there is no column %s; add it, or take it out of \"columns\"",
                csv->name, csv->header_line, name->name);
        }
        if (name->role == FIT_KEY) {
            columns->keys[keys++] = column;
        } else if (name->role == FIT_VALUE) {
            columns->values[values] = column;
            columns->errors[values] = find_column(fit, csv, FIT_ERROR, name->formula);
            if (fit->search->data.has_errors && columns->errors[values] == csv->column_count) {
                return FAIL_INPUT(fit->error,
                                  "%s:%zu: %s has no standard errors, and another column has; give "
                                  "them for all outputs or for none",
                                  csv->name, csv->header_line, name->name);
            }
            values++;
        }
    }
    return true;
}

static bool is_given(const Config *config, const Parameter *parameter) {
    return config_varies(config, parameter) ||
           assignments_rival(config->experiment, &config->given, parameter);
}

// A measured parameter that the config does not give takes its value from the table's first run,
// and the duration is raised to the last measured time. Both are stored as if they had been given.
static bool adopt_from_data(const FitReader *fit) {
    Config *config = fit->config;
    const Measurements *data = &fit->search->data;
    for (size_t i = 0; i < data->key_count; i++) {
        const Parameter *key = data->keys[i];
        if (!is_given(config, key) ||
            !parameter_in_force(config->experiment, key, config->parameters)) {
            Selections selections = selections_of(config->experiment, key);
            selections_apply(&selections, config->parameters);
            number_key_set(key, data->runs[0].key_values[i], config->parameters, NULL, fit->error);
        }
    }
    const Parameter *duration = experiment_parameter(config->experiment, "duration");
    for (size_t i = 0; data->times && duration && i < data->run_count; i++) {
        double last = data->runs[i].times.values[data->runs[i].times.count - 1];
        if (!(last > number_key_get(duration, config->parameters)) ||
            config_varies(config, duration)) {
            continue;
        }
        if (is_given(config, duration) || !range_holds(duration->range, last)) {
            return FAIL_AT(fit->error, config_place_of(config, "duration"),
                           "the measurements go on to %.10g s, past the duration; raise it or "
                           "leave it out, or cut the table short",
                           last);
        }
        number_key_set(duration, last, config->parameters, NULL, fit->error);
    }
    return true;
}

static bool read_table(FitReader *fit, const InputFile *file, bool columns_listed, Buffer *text,
                       Arena *scratch) {
    const ConfigReader *reader = &fit->trial->reader;
    WarningList *warnings = &reader->inputs->warnings;
    WarningList unheeded = {.arena = scratch};
    CsvFormat format = fit_names_format(&fit->names, fit->used, fit->used_count, MAX_OUTPUT_TIMES,
                                        scratch, fit->error);
    Csv *csv = ARENA_NEW(scratch, Csv, 1, fit->error);
    if (!csv || !format.names || !input_read_text(file, text, fit->error) ||
        !csv_read(buffer_text(text), file->path, &format, scratch, csv,
                  columns_listed ? &unheeded : warnings, fit->error)) {
        return false;
    }
    for (size_t i = 0; !columns_listed && i < csv->column_count; i++) {
        if (csv->columns[i].meaning < fit->names.count) {
            fit->used[fit->used_count++] = &fit->names.items[csv->columns[i].meaning];
        }
    }
    Measurements *data = &fit->search->data;
    if (!use_columns(fit) || !locate_columns(fit, csv) ||
        !measured_table_read(csv, &fit->columns, reader->arena, data, warnings, fit->error)) {
        return false;
    }
    return data->count >= fit->search->varied_count
               ? adopt_from_data(fit)
               : FAIL_INPUT(
                     fit->error,
                     "%s: %zu measurements cannot fix %zu parameters; measure more, or vary fewer",
                     csv->name, data->count, fit->search->varied_count);
}

static bool read_listed_columns(FitReader *fit, const Json *list) {
    if (list->type != JSON_LIST || list->count == 0 || list->count > CSV_MAX_COLUMNS) {
        return FAIL_AT(fit->error, list->place,
                       "columns must be a list of the table's columns to use, not %s",
                       json_summary(list).text);
    }
    for (const Json *item = list->items; item < list->items + list->count; item++) {
        const FitName *name = fit_names_require(&fit->names, item, fit->error);
        for (size_t i = 0; name && i < fit->used_count; i++) {
            if (fit->used[i] == name) {
                return FAIL_AT(fit->error, item->place, "columns lists %s twice; remove one",
                               name->name);
            }
        }
        if (!name) {
            return false;
        }
        fit->used[fit->used_count++] = name;
    }
    return true;
}

// A result stores the columns that were used, so that its outputs are known without the file.
static bool remember_table(const FitReader *fit, const InputFile *file) {
    Config *config = fit->config;
    const char **names = ARENA_NEW(&config->arena, const char *, fit->used_count + 1, fit->error);
    for (size_t i = 0; names && i < fit->used_count; i++) {
        names[i] = fit->used[i]->name;
    }
    config->fit_file = file;
    config->fit_columns = names;
    return names != NULL;
}

bool fit_read(Extension *trial, const Json *aim, Config *config, Search *search) {
    static const char *const keys[] = {"file", "columns", NULL};
    const ConfigReader *reader = &trial->reader;
    FitReader fit = {trial, config, search, aim->place, .error = reader->error};
    const Json *name = aim->type == JSON_OBJECT ? json_get(aim, "file") : aim;
    const Json *listed = json_get(aim, "columns");
    if (aim->type == JSON_OBJECT && !json_check_keys(aim, keys, fit.error)) {
        return false;
    }
    if (!name || name->type != JSON_STRING) {
        return FAIL_AT(
            fit.error, aim->place,
            "fit needs the name of a CSV file, alone or as {\"file\": ..., \"columns\": [...]}");
    }
    const Input *input = inputs_add(reader->inputs, name, reader->arena, fit.error);
    Buffer text = {0};
    Arena scratch = {0};
    bool ok = input && fit_names_list(trial->experiment, reader->arena, &fit.names, fit.error) &&
              (!listed || read_listed_columns(&fit, listed)) &&
              (reader->inputs->search.detached_cases
                   ? use_columns(&fit)
                   : read_table(&fit, &input->file, listed, &text, &scratch)) &&
              remember_table(&fit, &input->file);
    buffer_free(&text);
    arena_free(&scratch);
    return ok;
}
