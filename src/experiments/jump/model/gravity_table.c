// A user's table of gravity against h/R, linear between its rows.
#include "experiments/jump/model/gravity.h"

#include <math.h>

static const double LEAST_ROW_GAP = 1e-15;     // in h/R; rows any closer round to one level
static const double LEAST_GROUND_VALUE = 1e-9; // the table is divided by its value at the ground

typedef struct GravityRow {
    Level level;
    double gravity, slope; // the slope runs outward, to the next row
    double work;           // from the center
} GravityRow;

typedef struct {
    double relative_height, gravity;
} TableRow;

// The table's rows from the center outward, whichever way the user wrote them.
static TableRow table_row(const Table *table, size_t index) {
    size_t last = table->row_count - 1;
    const double *row =
        table->values + 2 * (table->values[0] > table->values[2] ? index : last - index);
    return (TableRow){row[0], row[1]};
}

static double ground_value(const Table *table) {
    size_t i = 1;
    while (table_row(table, i).relative_height > 0) {
        i++;
    }
    TableRow above = table_row(table, i - 1);
    TableRow below = table_row(table, i);
    double share = below.relative_height / (below.relative_height - above.relative_height);
    return below.gravity + share * (above.gravity - below.gravity);
}

static bool check(JumpParameters *world, Error *error) {
    const Table *table = &world->table;
    if (table->row_count == 0) {
        return FAIL_PARAMETER(error, "gravity.law",
                              "the law \"table\" needs gravity.table: a CSV file or a list of "
                              "rows, with relative_height and gravity");
    }
    for (size_t i = 1; i < table->row_count; i++) {
        double height = table_row(table, i).relative_height;
        if (!(height < table_row(table, i - 1).relative_height - LEAST_ROW_GAP)) {
            return FAIL_PARAMETER(error, "gravity.table",
                                  "gravity.table repeats or turns back near relative_height %g; "
                                  "sort its rows, and give each height once",
                                  height);
        }
    }
    double top = table_row(table, 0).relative_height;
    double bottom = table_row(table, table->row_count - 1).relative_height;
    double needed = jump_enters_rock(world) ? 1 - world->outer_radius / world->radius : 0;
    if (top != 1 || bottom > needed * (1 - JUMP_DEPTH_ROUNDING)) {
        return FAIL_PARAMETER(error, "gravity.table",
                              "gravity.table covers relative_height %g to %g; add rows so that it "
                              "covers %g (the %s) to 1 (the center)",
                              bottom, top, needed,
                              jump_enters_rock(world) ? "outer surface" : "ground");
    }
    if (!(ground_value(table) >= LEAST_GROUND_VALUE)) {
        return FAIL_PARAMETER(error, "gravity.table",
                              "gravity.table is scaled to surface_gravity at relative_height 0, "
                              "so it must be above zero there");
    }
    return true;
}

static bool set_up(Gravity *gravity, Arena *arena, Error *error) {
    const JumpParameters *world = gravity->parameters;
    GravityRow *rows = ARENA_NEW(arena, GravityRow, world->table.row_count, error);
    if (!rows) {
        return false;
    }
    gravity->rows = rows;
    gravity->scale = world->surface_gravity / ground_value(&world->table);
    for (size_t i = 0; i < world->table.row_count; i++) {
        TableRow row = table_row(&world->table, i);
        rows[i].level =
            (Level){world->radius * (1 - row.relative_height), world->radius * row.relative_height};
        rows[i].gravity = gravity->scale * row.gravity;
        if (i > 0) {
            GravityRow *inner = &rows[i - 1];
            double length = level_distance(inner->level, rows[i].level);
            inner->slope = (rows[i].gravity - inner->gravity) / length;
            rows[i].work = inner->work + 0.5 * (inner->gravity + rows[i].gravity) * length;
        }
        if (rows[i].work == 0) {
            gravity->weightless_radius = rows[i].level.radius;
        }
    }
    return true;
}

// The last row that is no farther out than `level`. Past the table, gravity stays at its last
// value.
static const GravityRow *row_before(const Gravity *gravity, Level level) {
    size_t low = 0;
    size_t high = gravity->parameters->table.row_count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (level_distance(gravity->rows[middle].level, level) >= 0) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return &gravity->rows[low];
}

static double strength(const Gravity *gravity, Level level) {
    const GravityRow *row = row_before(gravity, level);
    return row->gravity + row->slope * level_distance(row->level, level);
}

static double work_after(const GravityRow *row, double offset, double length) {
    return (row->gravity + row->slope * (offset + 0.5 * length)) * length;
}

static double work(const Gravity *gravity, Level origin, double start, double length) {
    Level inner = level_outward(origin, start);
    const GravityRow *first = row_before(gravity, inner);
    const GravityRow *last = row_before(gravity, level_outward(inner, length));
    double offset = level_distance(first->level, inner);
    if (last <= first) {
        return work_after(first, offset, length);
    }
    return work_after(first, offset, level_distance(inner, first[1].level)) +
           (last->work - first[1].work) +
           work_after(last, 0, length - level_distance(inner, last->level));
}

static bool kink(const Gravity *gravity, size_t index, Level *level) {
    if (index >= gravity->parameters->table.row_count) {
        return false;
    }
    *level = gravity->rows[index].level;
    return true;
}

const GravityLaw gravity_table_law = {check, set_up, strength, work, kink};
