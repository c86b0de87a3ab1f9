#include "config/plot_measured.h"

#include "config/measured_table.h"
#include "experiments/registry.h"

#include <string.h>

enum { POINT_X, POINT_Y, POINT_ERROR, POINT_PARTS };
static const char *const part_keys[POINT_PARTS + 1] = {"x", "y", "standard_error", NULL};

const Json *measured_points(const Json *set) {
    return json_get(set, "file") ? json_get(set, "points") : set;
}

static bool check_lists(const Json *points, Error *error) {
    const Json *x = json_get(points, "x");
    for (size_t part = 0; part < POINT_PARTS; part++) {
        const Json *list = json_get(points, part_keys[part]);
        bool valid =
            list ? list->type == JSON_LIST && list->count == x->count : part == POINT_ERROR;
        for (size_t i = 0; valid && list && i < list->count; i++) {
            valid = list->items[i].type == JSON_NUMBER;
        }
        if (!valid) {
            return FAIL_AT(error, points->place,
                           "plots: measured points need x and y (and any standard_error) as lists "
                           "of as many numbers, or a \"file\" whose columns they name");
        }
    }
    return true;
}

static bool check_text(const Json *set, const char *key, bool required, Error *error) {
    const Json *value = json_get(set, key);
    return (value ? value->type == JSON_STRING : !required) ||
           FAIL_AT(error, (value ? value : set)->place,
                   "plots: measured needs text for %s, as in {\"file\": \"tank.csv\", \"x\": "
                   "\"time\", \"y\": \"heave\", \"label\": \"tank\"}",
                   key);
}

static bool check_set(const Json *set, Error *error) {
    // Only a set from a file may have the first, which the stored config adds.
    static const char *const keys[] = {"points", "label", "file", "x", "y", "standard_error", NULL};
    bool from_file = json_get(set, "file") != NULL;
    bool has_lists = !from_file || json_get(set, "points");
    bool ok = json_check_keys(set, from_file ? keys : keys + 1, error) &&
              (!has_lists || check_lists(measured_points(set), error)) &&
              check_text(set, "label", false, error) && check_text(set, "file", false, error);
    for (size_t part = 0; ok && from_file && part < POINT_PARTS; part++) {
        ok = check_text(set, part_keys[part], part != POINT_ERROR, error);
    }
    return ok;
}

bool measured_check(const Json *measured, Error *error) {
    Json sets = json_as_list(measured);
    bool ok = sets.count <= PLOT_MAX_MEASURED ||
              FAIL_AT(error, measured->place, "plots: measured must be a list of up to %d objects",
                      PLOT_MAX_MEASURED);
    for (size_t i = 0; ok && i < sets.count; i++) {
        ok = check_set(&sets.items[i], error);
    }
    return ok;
}

typedef struct {
    const ConfigReader *reader;
    size_t point_count; // so far
} PointsReader;

// The unit that a header must state, if it states one; NULL for any.
static const char *unit_of(const Experiment *experiment, const char *name) {
    const Output *output = name ? experiment_output(experiment, name) : NULL;
    const Parameter *parameter = name ? experiment_parameter(experiment, name) : NULL;
    return output ? output->unit : parameter ? parameter->unit : NULL;
}

// A column may be named as its header stands, "heave (m)", or without the unit.
static const char *without_unit(const char *name, Arena *arena, Error *error) {
    size_t length = strcspn(name, "(");
    const char *bracket = strstr(name, " [");
    length = bracket ? (size_t)(bracket - name) : length;
    while (length > 0 && name[length - 1] == ' ') {
        length--;
    }
    return arena_copy(arena, name, length, error);
}

static bool read_table(const ConfigReader *reader, const PlotEntry *entry, const Json *set,
                       const InputFile *file, Csv *csv, size_t columns[POINT_PARTS]) {
    Error *error = reader->error;
    size_t count = json_get(set, part_keys[POINT_ERROR]) ? POINT_PARTS : POINT_ERROR;
    CsvName names[POINT_PARTS];
    for (size_t part = 0; part < count; part++) {
        const char *drawn = part == POINT_X       ? entry->x[0]
                            : entry->y_count == 1 ? entry->y[0]
                                                  : NULL;
        names[part] =
            (CsvName){without_unit(json_get(set, part_keys[part])->string, reader->arena, error),
                      unit_of(reader->experiment, drawn), CSV_NUMBERS, .admits_others = true};
        if (!names[part].name) {
            return false;
        }
    }
    Buffer text = {0};
    WarningList unheeded = {.arena = reader->arena}; // other columns are expected
    bool ok = input_read_text(file, &text, error) &&
              csv_read(buffer_text(&text), file->path,
                       &(CsvFormat){names, count, MAX_MEASURED_FILE_POINTS}, reader->arena, csv,
                       &unheeded, error);
    buffer_free(&text);
    for (size_t part = 0; ok && part < count; part++) {
        columns[part] = csv_column_of(csv, part);
        ok = columns[part] < csv->column_count ||
             FAIL_AT(error, json_get(set, part_keys[part])->place,
                     "plots: %s has no column \"%.100s\" for %s; its header is on line %zu",
                     file->path, names[part].name, part_keys[part], csv->header_line);
    }
    return ok;
}

// A row without x or y is passed over, and one without an error gets no bar.
static bool read_list(const ConfigReader *reader, const Csv *csv, const size_t columns[POINT_PARTS],
                      size_t part, Json *list) {
    Json *items = ARENA_NEW(reader->arena, Json, csv->row_count, reader->error);
    *list = (Json){.type = JSON_LIST, .key = part_keys[part], .items = items};
    for (size_t row = 0; items && row < csv->row_count; row++) {
        if (measured_is_missing(csv, row, columns[POINT_X]) ||
            measured_is_missing(csv, row, columns[POINT_Y])) {
            continue;
        }
        Json *item = &items[list->count++];
        item->type = JSON_NUMBER;
        if (!measured_is_missing(csv, row, columns[part]) &&
            !csv_number(csv, row, columns[part], &item->number, reader->error)) {
            return false;
        }
    }
    return items != NULL;
}

static bool read_set(PointsReader *points_reader, const PlotEntry *entry, Json *set) {
    const ConfigReader *reader = points_reader->reader;
    const Json *name = json_get(set, "file");
    if (!name) {
        return true;
    }
    const Input *input = inputs_add(reader->inputs, name, reader->arena, reader->error);
    inputs_mark_in_use(input ? &input->file : NULL);
    if (!input || reader->inputs->search.detached_cases) {
        return input != NULL;
    }
    Csv *csv = ARENA_NEW(reader->arena, Csv, 1, reader->error);
    Json *lists = ARENA_NEW(reader->arena, Json, POINT_PARTS, reader->error);
    size_t columns[POINT_PARTS] = {0};
    size_t count = json_get(set, part_keys[POINT_ERROR]) ? POINT_PARTS : POINT_ERROR;
    bool ok = csv && lists && read_table(reader, entry, set, &input->file, csv, columns);
    for (size_t part = 0; ok && part < count; part++) {
        ok = read_list(reader, csv, columns, part, &lists[part]);
    }
    Json *points = ok ? json_own_member(set, "points", reader->arena, reader->error) : NULL;
    if (!points) {
        return false;
    }
    *points = (Json){.type = JSON_OBJECT, .key = "points", .items = lists, .count = count};
    points_reader->point_count += lists->count;
    if (lists->count == 0) {
        return FAIL_AT(reader->error, name->place, "plots: no row of %s has both x and y",
                       input->file.path);
    }
    return points_reader->point_count <= MAX_MEASURED_FILE_POINTS ||
           FAIL_AT(reader->error, name->place,
                   "plots: with this file there are more than the limit of %d measured points; "
                   "keep fewer rows",
                   MAX_MEASURED_FILE_POINTS);
}

static bool read_entry_sets(PointsReader *points_reader, const PlotEntry *entry, Json *object) {
    const ConfigReader *reader = points_reader->reader;
    Json *measured = json_own_member(object, "measured", reader->arena, reader->error);
    if (!measured || measured->type != JSON_LIST) {
        return measured && read_set(points_reader, entry, measured);
    }
    Json *sets = json_own_items(measured, reader->arena, reader->error);
    bool ok = sets != NULL;
    for (size_t i = 0; ok && i < measured->count; i++) {
        ok = read_set(points_reader, entry, &sets[i]);
    }
    return ok;
}

bool measured_read_files(const ConfigReader *reader, const PlotList *plots, const Json **root) {
    if (plots->count == 0) {
        return true;
    }
    Json *copy = ARENA_NEW(reader->arena, Json, 1, reader->error);
    if (!copy) {
        return false;
    }
    *copy = **root;
    Json *list = json_own_member(copy, "plots", reader->arena, reader->error);
    Json *objects = list ? json_own_items(list, reader->arena, reader->error) : NULL;
    PointsReader points_reader = {reader, 0};
    bool ok = objects != NULL;
    for (size_t i = 0; ok && i < plots->count; i++) {
        const PlotEntry *entry = &plots->entries[i];
        ok = !entry->measured || read_entry_sets(&points_reader, entry, &objects[i]);
    }
    *root = ok ? copy : *root;
    return ok;
}

bool measured_names_file(const Json *root, const char *name, size_t length) {
    const Json *plots = json_get(root, "plots");
    for (size_t i = 0; plots && i < plots->count; i++) {
        Json sets = json_as_list(json_get(&plots->items[i], "measured"));
        for (size_t k = 0; k < sets.count; k++) {
            const Json *file = json_get(&sets.items[k], "file");
            if (file && file->type == JSON_STRING && strlen(file->string) == length &&
                strncmp(file->string, name, length) == 0) {
                return true;
            }
        }
    }
    return false;
}
