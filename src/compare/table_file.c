#include "compare/table_file.h"

#include "base/file.h"
#include "base/input_file.h"
#include "experiments/registry.h"
#include "formats/text.h"

#include <math.h>
#include <string.h>
#include <strings.h>

enum { PEEKED_LINES = 60 }; // past the last line on which a header is sought

bool path_is_table(const char *path) {
    return path_has_suffix(path, ".csv") || path_has_suffix(path, ".tsv");
}

static bool read_text(const char *path, Buffer *text, Error *error) {
    return file_read(path, INPUT_FILE_MAX_BYTES, text, error) && text_decode(text, path, error);
}

static bool parse(const char *text, const char *path, CsvName *names, size_t name_count,
                  Arena *arena, Csv *csv, Buffer *notes, Error *error) {
    for (size_t i = 0; i < name_count; i++) {
        names[i].admits_others = true; // an unknown column is a failure, which the caller words
    }
    CsvFormat format = {names, name_count, MAX_JOINED_ROWS};
    WarningList warnings = {.arena = arena};
    bool ok = csv_read(text, path, &format, arena, csv, &warnings, error);
    static const char prefix[] = "warning: ";
    for (const Warning *warning = warnings.first; notes && warning; warning = warning->next) {
        if (strncmp(warning->text, prefix, strlen(prefix)) == 0) {
            buffer_print(notes, "%s\n", warning->text + strlen(prefix));
        }
    }
    return ok;
}

bool table_file_read(const char *path, CsvName *names, size_t name_count, Arena *arena, Csv *csv,
                     Buffer *notes, Error *error) {
    Buffer text = {0};
    bool ok = read_text(path, &text, error) &&
              parse(buffer_text(&text), path, names, name_count, arena, csv, notes, error);
    buffer_free(&text);
    return ok;
}

bool column_names_a_place(const Experiment *experiment, const char *name) {
    return strcmp(name, "case") == 0 || strcmp(name, "draw") == 0 ||
           strcmp(name, "replicate") == 0 ||
           (experiment &&
            (experiment_parameter(experiment, name) || experiment_axis(experiment, name)));
}

static void add_name(Buffer *names, const char *name) {
    buffer_append(names, &(CsvName){name, .use = CSV_TEXT}, sizeof(CsvName));
}

// Whether it is the output's name with a label of each axis of names after it.
static bool is_wide_name(const Experiment *experiment, const Output *output, const char *name) {
    size_t length = strlen(output->name);
    if (strncmp(name, output->name, length) != 0) {
        return false;
    }
    name += length;
    for (size_t d = 0; *name == '_' && d < output_rank(output); d++) {
        const char *const *label = experiment_axis(experiment, output->axes[d])->labels;
        for (; label && *label; label++) {
            length = strlen(*label);
            if (strncmp(name + 1, *label, length) == 0 && strchr("_", name[1 + length])) {
                name += 1 + length;
                break;
            }
        }
    }
    return *name == '\0';
}

const Output *column_output(const Experiment *experiment, const char *name) {
    const Output *whole = experiment ? experiment_output(experiment, name) : NULL;
    if (whole || !experiment) {
        return whole;
    }
    for (size_t i = 0; i < experiment->output_count; i++) {
        if (is_wide_name(experiment, &experiment->outputs[i], name)) {
            return &experiment->outputs[i];
        }
    }
    return NULL;
}

static void list_every_name(Buffer *names) {
    static const char *const shared[] = {"time",      "case",   "draw",
                                         "replicate", "status", "failure_reason"};
    for (size_t i = 0; i < COUNT_OF(shared); i++) {
        add_name(names, shared[i]);
    }
    for (size_t e = 0; experiment_at(e); e++) {
        const Experiment *experiment = experiment_at(e);
        for (size_t i = 0; i < experiment->output_count; i++) {
            add_name(names, experiment->outputs[i].name);
        }
        for (size_t i = 0; i < experiment->axis_count; i++) {
            add_name(names, experiment->axes[i].name);
        }
        for (size_t i = 0; i < experiment->parameter_count; i++) {
            add_name(names, experiment->parameters[i].key);
        }
    }
}

// An output scores more than a parameter or an axis, whose names several experiments share.
static const Experiment *likeliest_experiment(const Csv *csv) {
    enum { OUTPUT_SCORE = 3, PLACE_SCORE = 2 };
    const Experiment *best = NULL;
    size_t best_score = 0;
    for (size_t e = 0; experiment_at(e); e++) {
        size_t score = 0;
        for (size_t i = 0; i < csv->column_count; i++) {
            const char *name = csv->columns[i].name;
            score += column_output(experiment_at(e), name)          ? OUTPUT_SCORE
                     : column_names_a_place(experiment_at(e), name) ? PLACE_SCORE
                                                                    : 0;
        }
        best = score > best_score ? experiment_at(e) : best;
        best_score = score > best_score ? score : best_score;
    }
    return best;
}

// A line end inside quotes does not count, so that no record is cut in two.
static void keep_first_lines(Buffer *text) {
    size_t size = 0;
    bool quoted = false;
    for (size_t lines = 0; size < text->size && lines < PEEKED_LINES; size++) {
        quoted ^= text->data[size] == '"';
        lines += text->data[size] == '\n' && !quoted;
    }
    buffer_truncate(text, size);
}

bool table_file_peek(const char *path, Arena *arena, Csv *csv, const Experiment **experiment,
                     Error *error) {
    Buffer text = {0};
    Buffer list = {0};
    list_every_name(&list);
    CsvName *names = (void *)list.data;
    size_t count = list.size / sizeof *names;
    bool ok = buffer_check(&list, error) && read_text(path, &text, error);
    keep_first_lines(&text);
    ok = ok && parse(buffer_text(&text), path, names, count, arena, csv, NULL, error);
    for (CsvColumn *column = csv->columns; ok && column < csv->columns + csv->column_count;
         column++) {
        column->name = column->meaning < count ? names[column->meaning].name : column->name;
    }
    *experiment = ok ? likeliest_experiment(csv) : NULL;
    buffer_free(&list);
    buffer_free(&text);
    return ok;
}

// As C, Python, R, Java and spreadsheets print what is not a plain number.
static bool read_word(const char *cell, double *value) {
    static const struct {
        const char *word;
        double value;
    } words[] = {{"", NAN},       {"nan", NAN},      {"nan(ind)", NAN},
                 {"na", NAN},     {"inf", INFINITY}, {"infinity", INFINITY},
                 {"∞", INFINITY}, {"true", 1},       {"false", 0}};
    bool is_signed = (*cell == '-' || *cell == '+') && cell[1];
    const char *word = cell + is_signed;
    for (size_t i = 0; !(*word >= '0' && *word <= '9') && i < COUNT_OF(words); i++) {
        if (strcasecmp(word, words[i].word) == 0) {
            *value = *cell == '-' ? -words[i].value : words[i].value;
            return true;
        }
    }
    return false;
}

bool table_numbers(const Csv *csv, size_t column, Arena *arena, RowField *field, Error *error) {
    field->reals = ARENA_NEW(arena, double, csv->row_count, error);
    bool ok = field->reals != NULL;
    for (size_t row = 0; ok && row < csv->row_count; row++) {
        ok = read_word(csv_cell(csv, row, column), &field->reals[row]) ||
             csv_number(csv, row, column, &field->reals[row], error);
    }
    return ok;
}

// Removes the apostrophe that `export` puts before a label like a formula, and lowers a
// spreadsheet's TRUE and FALSE.
static const char *plain_text(const char *cell) {
    return strcmp(cell, "TRUE") == 0    ? "true"
           : strcmp(cell, "FALSE") == 0 ? "false"
                                        : csv_unguarded(cell);
}

bool table_texts(const Csv *csv, size_t column, Arena *arena, RowField *field, Error *error) {
    field->texts = ARENA_NEW(arena, const char *, csv->row_count, error);
    for (size_t row = 0; field->texts && row < csv->row_count; row++) {
        field->texts[row] = plain_text(csv_cell(csv, row, column));
    }
    return field->texts != NULL;
}

bool table_column_has_text(const Csv *csv, size_t column) {
    for (size_t row = 0; row < csv->row_count; row++) {
        const char *cell = csv_cell(csv, row, column);
        double ignored = 0;
        if (!read_word(cell, &ignored) && !csv_could_be_number(cell)) {
            return true;
        }
    }
    return false;
}
