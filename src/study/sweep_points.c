#include "study/sweep_points.h"

#include "engine/additions.h"

#include <string.h>

bool cursor_start(Cursor *cursor, const Config *config, uint64_t point, Arena *arena,
                  Error *error) {
    *cursor = (Cursor){.config = config, .arena = arena};
    sweep_indices(&config->sweep, point, cursor->indices);
    cursor->row = arena_alloc(arena, 1, config->experiment->parameters_size, error);
    return cursor->row != NULL;
}

void cursor_advance(Cursor *cursor) {
    const Sweep *sweep = &cursor->config->sweep;
    size_t axis = sweep->axis_count;
    while (axis > 0 && ++cursor->indices[axis - 1] == sweep->axes[axis - 1].length) {
        cursor->indices[--axis] = 0;
    }
    cursor->row_is_set &= axis == sweep->axis_count;
}

static bool apply_axes(const Cursor *cursor, size_t first, size_t end, void *parameters,
                       Error *error) {
    for (size_t i = first; i < end; i++) {
        if (!sweep_axis_apply(&cursor->config->sweep.axes[i], cursor->indices[i], parameters,
                              cursor->arena, error)) {
            return false;
        }
    }
    return true;
}

bool cursor_read(Cursor *cursor, void *parameters, Error *error) {
    const Config *config = cursor->config;
    size_t axis_count = config->sweep.axis_count;
    size_t last = axis_count - (axis_count > 0);
    if (!cursor->row_is_set) {
        memcpy(cursor->row, config->parameters, config->experiment->parameters_size);
        if (!apply_axes(cursor, 0, last, cursor->row, error)) {
            return false;
        }
        cursor->row_is_set = true;
    }
    memcpy(parameters, cursor->row, config->experiment->parameters_size);
    return apply_axes(cursor, last, axis_count, parameters, error);
}

uint32_t cursor_replicate(const Cursor *cursor) {
    const Sweep *sweep = &cursor->config->sweep;
    for (size_t i = 0; i < sweep->axis_count; i++) {
        if (sweep->axes[i].kind == SWEEP_REPLICATES) {
            return (uint32_t)cursor->indices[i];
        }
    }
    return 0;
}

static void *take_room(PointMemory *memory, size_t size, Error *error) {
    buffer_truncate(&memory->room, 0);
    void *room = buffer_extend(&memory->room, size + 1); // so that it is never empty
    if (!room) {
        (void)FAIL_MEMORY(error);
    }
    return room;
}

bool sweep_points_apart(const Config *config, uint64_t first, size_t count, PointMemory *memory,
                        Points *points, Error *error) {
    size_t size = config->experiment->parameters_size;
    arena_free(&memory->arena);
    char *parameters = take_room(memory, count * (size + sizeof(uint32_t)), error);
    Cursor cursor;
    if (!parameters || !cursor_start(&cursor, config, first, &memory->arena, error)) {
        return false;
    }
    uint32_t *replicates = (void *)(parameters + count * size);
    for (size_t i = 0; i < count; i++, cursor_advance(&cursor)) {
        if (!cursor_read(&cursor, parameters + i * size, error)) {
            return false;
        }
        replicates[i] = cursor_replicate(&cursor);
    }
    *points = (Points){count, config->seed, parameters, replicates};
    return true;
}

// The slowest axis along which the points from `first` to `last` differ, or else the axis count.
static size_t first_moving_axis(const Sweep *sweep, uint64_t first, uint64_t last) {
    size_t axis = sweep->axis_count;
    for (; axis > 0 && first != last; axis--) {
        first /= sweep->axes[axis - 1].length;
        last /= sweep->axes[axis - 1].length;
    }
    return axis;
}

// How many columns the moving axes have; none unless they are all plain real numbers.
static size_t count_real_columns(const Sweep *sweep, size_t first_moving) {
    size_t count = 0;
    for (size_t i = first_moving; i < sweep->axis_count; i++) {
        const SweepAxis *axis = &sweep->axes[i];
        for (size_t j = 0; j < axis->column_count; j++) {
            if (!sweep_column_is_plain_real(&axis->columns[j])) {
                return 0;
            }
        }
        if (axis->column_count == 0) {
            return 0;
        }
        count += axis->column_count;
    }
    return count;
}

// Keeps the values of the last axis if they will be needed more than once. Each value of a range
// costs a division or more.
static bool list_last_axis(const SweepAxis *axis, PointMemory *memory, Error *error) {
    if (memory->last_axis.size > 0 || axis->length >= memory->expected_points) {
        return true;
    }
    double *values =
        buffer_extend(&memory->last_axis, axis->column_count * axis->length * sizeof *values);
    for (size_t i = 0; values && i < axis->column_count; i++) {
        sweep_column_reals(&axis->columns[i], 0, axis->length, values + i * axis->length);
    }
    return buffer_check(&memory->last_axis, error);
}

static void repeat_value(double value, size_t count, double *values) {
    size_t done = 0;
    for (; done + 4 <= count; done += 4) { // which the compiler turns into vector stores
        values[done] = values[done + 1] = values[done + 2] = values[done + 3] = value;
    }
    for (; done < count; done++) {
        values[done] = value;
    }
}

// The axis stays at each of its `length` places for `stride` points. `listed` may be NULL.
static void fill_column(const SweepColumn *column, const double *listed, size_t length,
                        uint64_t stride, uint64_t first, size_t count, double *values) {
    size_t place = (size_t)(first / stride % length);
    uint64_t left = stride == 1 ? length - place : stride - first % stride;
    for (size_t done = 0; done < count;) {
        size_t run = left < count - done ? (size_t)left : count - done;
        if (stride == 1) {
            if (listed) {
                memcpy(values + done, listed + place, run * sizeof *values);
            } else {
                sweep_column_reals(column, place, run, values + done);
            }
            place = 0;
            left = length;
        } else {
            double value = 0;
            sweep_column_reals(column, place, 1, &value);
            repeat_value(value, run, values + done);
            place = place + 1 < length ? place + 1 : 0;
            left = stride;
        }
        done += run;
    }
}

static bool make_columns(const Config *config, uint64_t first, size_t count, size_t first_moving,
                         size_t column_count, PointMemory *memory, Error *error) {
    const Sweep *sweep = &config->sweep;
    Arena *arena = &memory->arena;
    arena_free(arena);
    void *shared = arena_alloc(arena, 1, config->experiment->parameters_size, error);
    RealColumn *columns = ARENA_NEW(arena, RealColumn, column_count, error);
    double *values = take_room(memory, column_count * count * sizeof(double), error);
    Cursor cursor;
    if (!shared || !columns || !values || !cursor_start(&cursor, config, first, arena, error) ||
        !cursor_read(&cursor, shared, error)) {
        return false;
    }
    memory->columns = (PointColumns){count, shared, columns, column_count};
    uint64_t stride = 1;
    for (size_t i = sweep->axis_count; i-- > first_moving; stride *= sweep->axes[i].length) {
        const SweepAxis *axis = &sweep->axes[i];
        bool is_last = i + 1 == sweep->axis_count;
        if (is_last && !list_last_axis(axis, memory, error)) {
            return false;
        }
        const double *listed = is_last ? (const void *)memory->last_axis.data : NULL;
        for (size_t j = 0; j < axis->column_count; j++, values += count) {
            fill_column(&axis->columns[j], listed ? listed + j * axis->length : NULL, axis->length,
                        stride, first, count, values);
            *columns++ = (RealColumn){axis->columns[j].source.parameter->offset, values};
        }
    }
    return true;
}

bool sweep_points(const Config *config, uint64_t first, size_t count, const RunContext *context,
                  PointMemory *memory, Points *points, Error *error) {
    const Experiment *experiment = config->experiment;
    size_t first_moving = first_moving_axis(&config->sweep, first, first + count - 1);
    size_t column_count = count_real_columns(&config->sweep, first_moving);
    if (experiment->takes_columns && (column_count > 0 || count == 1)) {
        if (!make_columns(config, first, count, first_moving, column_count, memory, error)) {
            return false;
        }
        if (additions_take_columns(experiment, &memory->columns, context)) {
            *points = (Points){.count = count, .seed = config->seed, .columns = &memory->columns};
            return true;
        }
    }
    return sweep_points_apart(config, first, count, memory, points, error);
}

void point_memory_free(PointMemory *memory) {
    buffer_free(&memory->room);
    buffer_free(&memory->last_axis);
    arena_free(&memory->arena);
}

void sweep_locate_error(const Config *config, uint64_t point, Error *error) {
    ErrorKind kind = error->kind;
    const char *key = error->key;
    Buffer text = {0};
    if (key && !strstr(error->message, key)) {
        buffer_print(&text, "%s: ", key);
    }
    buffer_print(&text, "%s", error->message);
    if (config->sweep.axis_count > 0) {
        buffer_print(&text, " (at ");
        sweep_write_point(&text, &config->sweep, point);
        buffer_print(&text, ")");
    }
    error_at(error, config_place_of(config, key), "%s", buffer_text(&text));
    error->kind = kind == ERROR_POINT ? ERROR_INPUT : kind;
    buffer_free(&text);
}
