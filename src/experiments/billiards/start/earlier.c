#include "experiments/billiards/start/earlier.h"

#include <string.h>

typedef struct {
    Vec2 size; // NaN for an open table
    Table obstacles;
} EarlierTable;

typedef struct {
    const EarlierResult *result;
    Arena *arena; // for what outlasts the reading
    Arena scratch;
    Error *error;
} EarlierReader;

static bool read_output(EarlierReader *reader, size_t output, RealList *numbers) {
    return reader->result->output(reader->result, billiards_outputs[output].name, &reader->scratch,
                                  numbers, reader->error);
}

static bool read_setting(EarlierReader *reader, const char *key, EarlierSetting *setting) {
    return reader->result->setting(reader->result, key, &reader->scratch, setting, reader->error);
}

static bool fail_without(const EarlierReader *reader, size_t output) {
    return FAIL_INPUT(
        reader->error,
        "%s: it has no %s, which a game needs to go on; run it again with \"default\" "
        "among its outputs",
        reader->result->path, billiards_outputs[output].name);
}

// Rows of `width` numbers, to be filled from outputs.
typedef struct {
    double *values;
    size_t count, width;
} EarlierRows;

static bool copy_columns(const EarlierReader *reader, size_t output, RealList numbers,
                         EarlierRows rows, size_t first) {
    size_t columns = billiards_outputs[output].axes[1] ? 2 : 1;
    if (numbers.count == 0) {
        return fail_without(reader, output);
    }
    if (numbers.count != rows.count * columns) {
        return FAIL_INPUT(reader->error, "%s: %s has %zu numbers, not %zu; run the game again",
                          reader->result->path, billiards_outputs[output].name, numbers.count,
                          rows.count * columns);
    }
    for (size_t row = 0; row < rows.count; row++) {
        memcpy(&rows.values[row * rows.width + first], &numbers.values[row * columns],
               columns * sizeof(double));
    }
    return true;
}

static bool read_columns(EarlierReader *reader, size_t output, EarlierRows rows, size_t first) {
    RealList numbers;
    return read_output(reader, output, &numbers) &&
           copy_columns(reader, output, numbers, rows, first);
}

// Makes a row for each number of an output of radii, which go into the column `first`.
static bool start_rows(EarlierReader *reader, size_t output, size_t first, EarlierRows *rows) {
    RealList radii;
    if (!read_output(reader, output, &radii)) {
        return false;
    }
    rows->count = radii.count;
    rows->values = ARENA_NEW(reader->arena, double, rows->count * rows->width, reader->error);
    return rows->values && copy_columns(reader, output, radii, *rows, first);
}

// A result without `ball_mass` may still tell the masses: those of a rack are all alike, and in a
// gas they go with the radii.
static bool read_masses(EarlierReader *reader, EarlierRows rows) {
    RealList masses;
    EarlierSetting rack_mass;
    EarlierSetting radius;
    EarlierSetting size_ratio;
    EarlierSetting mass_ratio;
    if (!read_output(reader, OUT_BALL_MASS, &masses) ||
        !read_setting(reader, "rack.mass", &rack_mass) ||
        !read_setting(reader, "gas.radius", &radius) ||
        !read_setting(reader, "gas.size_ratio", &size_ratio) ||
        !read_setting(reader, "gas.mass_ratio", &mass_ratio)) {
        return false;
    }
    bool is_rack = !isnan(rack_mass.number);
    bool can_infer = is_rack || size_ratio.number > 1 || mass_ratio.number == 1;
    if (masses.count > 0 || !can_infer) {
        return copy_columns(reader, OUT_BALL_MASS, masses, rows, BALL_MASS);
    }
    for (double *row = rows.values; row < rows.values + rows.count * rows.width;
         row += rows.width) {
        double gas_mass = row[BALL_RADIUS] > radius.number ? mass_ratio.number : 1;
        row[BALL_MASS] = is_rack ? rack_mass.number : gas_mass;
    }
    return true;
}

static bool read_size(EarlierReader *reader, Vec2 *size) {
    EarlierSetting boundary;
    if (!read_setting(reader, "table.boundary", &boundary)) {
        return false;
    }
    double sides[2] = {NAN, NAN};
    bool is_open = boundary.text && strcmp(boundary.text, "open") == 0;
    if (!is_open && !read_columns(reader, OUT_TABLE_SIZE, (EarlierRows){sides, 2, 1}, 0)) {
        return false;
    }
    *size = (Vec2){sides[0], sides[1]};
    return is_open || (sides[0] > 0 && sides[1] > 0 && isfinite(sides[0] + sides[1])) ||
           FAIL_INPUT(reader->error, "%s: its table_size is not a size; run the game again",
                      reader->result->path);
}

static bool read_obstacles(EarlierReader *reader, Table *obstacles) {
    EarlierSetting given;
    RealList radii;
    if (!read_setting(reader, "obstacles", &given) ||
        !read_output(reader, OUT_OBSTACLE_RADIUS, &radii)) {
        return false;
    }
    if (radii.count == 0 && !given.has_rows) {
        return true;
    }
    EarlierRows rows = {.width = OBSTACLE_COLUMNS};
    if (!start_rows(reader, OUT_OBSTACLE_RADIUS, OBSTACLE_RADIUS, &rows) ||
        !read_columns(reader, OUT_OBSTACLE_POSITION, rows, OBSTACLE_X)) {
        return false;
    }
    bool sound = rows.count <= BILLIARDS_MAX_OBSTACLES;
    for (size_t i = 0; i < rows.count * rows.width; i++) {
        sound &= fabs(rows.values[i]) <= BILLIARDS_MAX_LENGTH &&
                 (i % rows.width != OBSTACLE_RADIUS || rows.values[i] > 0);
    }
    *obstacles = (Table){.values = rows.values, .row_count = rows.count};
    return sound || FAIL_INPUT(reader->error,
                               "%s: its obstacles are not those of a game; run the game again",
                               reader->result->path);
}

bool billiards_read_earlier(const EarlierResult *result, Arena *arena, Table *balls, Error *error) {
    EarlierReader reader = {result, arena, .error = error};
    EarlierTable *table = ARENA_NEW(arena, EarlierTable, 1, error);
    EarlierRows rows = {.width = BALL_COLUMNS};
    bool ok = table && start_rows(&reader, OUT_BALL_RADIUS, BALL_RADIUS, &rows) &&
              read_columns(&reader, OUT_FINAL_POSITION, rows, BALL_X) &&
              read_columns(&reader, OUT_FINAL_VELOCITY, rows, BALL_VX) &&
              read_masses(&reader, rows) && read_size(&reader, &table->size) &&
              read_obstacles(&reader, &table->obstacles);
    *balls = (Table){.values = rows.values, .row_count = rows.count, .from_result = table};
    arena_free(&reader.scratch);
    return ok;
}

void billiards_keep_earlier_table(BilliardsParameters *parameters) {
    const EarlierTable *table = parameters->balls.from_result;
    if (!table) {
        return;
    }
    resolve_auto(&parameters->table_size.x, table->size.x);
    resolve_auto(&parameters->table_size.y, table->size.y);
    if (!parameters->obstacles.values && !parameters->obstacles.file) {
        parameters->obstacles = table->obstacles;
    }
}
