#include "config/sweep.h"

#include "base/suggestion.h"

#include <string.h>

static const char *const reserved_keys[] = {"cases", "draws", "replicates", NULL};

static SweepAxis *add_axis(const ConfigReader *reader, Sweep *sweep, SweepKind kind,
                           const char *name, const Json *json) {
    if (sweep->axis_count == MAX_SWEEP_AXES) {
        error_at(reader->error, json->place,
                 "a sweep has at most %d axes; vary some of the keys together in \"cases\"",
                 MAX_SWEEP_AXES);
        return NULL;
    }
    SweepAxis *axis = &sweep->axes[sweep->axis_count++];
    *axis = (SweepAxis){.kind = kind, .name = name, .json = json};
    return axis;
}

// Such a key's list is one value, and not an axis. A list of a table's file names is an axis.
static bool is_list_valued(const Assignment *source) {
    ParameterType type = source->parameter->type;
    bool names_files = type == PARAMETER_TABLE && source->json->type == JSON_LIST;
    for (size_t i = 0; names_files && i < source->json->count; i++) {
        names_files = source->json->items[i].type == JSON_STRING;
    }
    return type == PARAMETER_FLAGS || type == PARAMETER_REALS ||
           (type == PARAMETER_TABLE && !names_files);
}

static bool add_grid_axes(const ConfigReader *reader, const Assignments *keys, Sweep *sweep) {
    for (const Assignment *source = keys->items; source < keys->items + keys->count; source++) {
        const char *key = source->parameter->key;
        if (is_list_valued(source)) {
            return FAIL_AT(reader->error, source->place,
                           "%s is itself a list, so vary it through cases: \"cases\": [{\"%s\": "
                           "[...]}, ...]",
                           key, key);
        }
        SweepAxis *axis = add_axis(reader, sweep, SWEEP_GRID, key, source->json);
        if (!axis) {
            return false;
        }
        axis->columns = ARENA_NEW(reader->arena, SweepColumn, 1, reader->error);
        axis->column_count = 1;
        if (!axis->columns || !sweep_column_read(reader, source, axis->columns, &axis->length)) {
            return false;
        }
    }
    return true;
}

// One key of "sweep" may be a group that holds several axes.
static bool read_grid(const ConfigReader *reader, const Json *item, Sweep *sweep) {
    Assignments keys;
    keys.count = 0;
    if (!assignments_add(reader, item, &keys)) {
        Suggestion suggestion = {.typed = item->key};
        for (size_t i = 0; reserved_keys[i]; i++) {
            suggestion_consider(&suggestion, reserved_keys[i]);
        }
        if (suggestion.near && suggestion.distance <= 1) {
            error_at(reader->error, item->key_place, "unknown key \"%s\"%s", item->key,
                     suggestion_hint(&suggestion, "\"").text);
        }
        return false;
    }
    return add_grid_axes(reader, &keys, sweep);
}

static bool read_item(const ConfigReader *reader, const Json *item, const Assignments *overrides,
                      uint64_t seed, Sweep *sweep) {
    if (strcmp(item->key, "cases") == 0) {
        SweepAxis *axis = add_axis(reader, sweep, SWEEP_CASES, "case", item);
        return axis && cases_read(reader, axis);
    }
    if (strcmp(item->key, "draws") == 0) {
        SweepAxis *axis = add_axis(reader, sweep, SWEEP_DRAWS, "draw", item);
        return axis && draws_read(reader, overrides, seed, axis);
    }
    if (strcmp(item->key, "replicates") == 0) {
        SweepAxis *axis = add_axis(reader, sweep, SWEEP_REPLICATES, "replicate", item);
        uint64_t count = 0;
        if (!axis || !count_read(item, item->key, 1, MAX_POINTS, &count, reader->error)) {
            return false;
        }
        axis->length = (size_t)count;
        return true;
    }
    if (strcmp(item->key, "seed") == 0) {
        return FAIL_AT(reader->error, item->key_place,
                       "the seed is not swept; \"replicates\": N gives N random streams");
    }
    return read_grid(reader, item, sweep);
}

// An axis that --set has left with nothing to vary goes too.
static void drop_overridden(const Experiment *experiment, const Assignments *overrides,
                            Sweep *sweep) {
    size_t kept_axes = 0;
    for (size_t i = 0; i < sweep->axis_count; i++) {
        SweepAxis axis = sweep->axes[i];
        size_t kept = 0;
        for (size_t j = 0; j < axis.column_count; j++) {
            if (!assignments_rival(experiment, overrides, axis.columns[j].source.parameter)) {
                axis.columns[kept++] = axis.columns[j];
            }
        }
        axis.overridden |= kept < axis.column_count;
        axis.column_count = kept;
        if (kept > 0 || !axis.overridden) {
            sweep->axes[kept_axes++] = axis;
        }
    }
    sweep->axis_count = kept_axes;
}

static bool check_axes_apart(const ConfigReader *reader, const Sweep *sweep) {
    Assignments earlier;
    earlier.count = 0;
    for (const SweepAxis *axis = sweep->axes; axis < sweep->axes + sweep->axis_count; axis++) {
        for (size_t i = 0; i < axis->column_count; i++) {
            const Assignment *source = &axis->columns[i].source;
            const Assignment *rival =
                assignments_clash(reader->experiment, &earlier, source->parameter);
            if (rival) {
                return FAIL_AT(
                    reader->error, source->place,
                    "%s cannot be swept here, as the sweep already varies %s%s (line "
                    "%d); remove one",
                    source->parameter->key,
                    rival->parameter->offset == source->parameter->offset ? "" : "its alternative ",
                    rival->parameter->key, rival->place.line);
            }
        }
        for (size_t i = 0; i < axis->column_count; i++) {
            earlier.items[earlier.count++] = axis->columns[i].source;
        }
    }
    return true;
}

// An element is set in the list under "parameters", so it would be lost where cases replace that
// list.
static bool check_elements_apart(const ConfigReader *reader, const SweepAxis *axis,
                                 const Assignments *set) {
    for (size_t i = 0; i < axis->column_count; i++) {
        const Parameter *whole = axis->columns[i].source.parameter;
        const Assignment *part = assignments_clash(reader->experiment, set, whole);
        part = part && part->parameter->list == whole ? part : NULL;
        for (size_t j = 0; j < axis->column_count; j++) {
            const Assignment *other = &axis->columns[j].source;
            part = other->parameter->list == whole ? other : part;
        }
        if (part) {
            return FAIL_AT(reader->error, part->place,
                           "%s cannot be set alone, as the cases vary the whole of %s; remove one",
                           part->parameter->key, whole->key);
        }
    }
    return true;
}

bool sweep_read(const ConfigReader *reader, const Json *json, const Overrides *overrides,
                uint64_t seed, Sweep *sweep) {
    sweep->axis_count = 0;
    if (json && json->type != JSON_OBJECT) {
        return FAIL_AT(reader->error, json->place,
                       "sweep must be an object, {\"key\": [values], ...}, not %s",
                       json_summary(json).text);
    }
    for (size_t i = 0; json && i < json->count; i++) {
        if (!read_item(reader, &json->items[i], &overrides->all, seed, sweep)) {
            return false;
        }
    }
    drop_overridden(reader->experiment, &overrides->all, sweep);
    if (!add_grid_axes(reader, &overrides->swept, sweep)) {
        return false;
    }
    double points = 1;
    for (size_t i = 0; i < sweep->axis_count; i++) {
        points *= (double)sweep->axes[i].length;
        if (!check_elements_apart(reader, &sweep->axes[i], &overrides->set)) {
            return false;
        }
    }
    if (points > MAX_POINTS) {
        return FAIL_AT(reader->error, (json ? json : sweep->axes[0].json)->place,
                       "the sweep has %.4g points, over the limit of %d; shorten its axes, or "
                       "sample it with \"draws\"",
                       points, MAX_POINTS);
    }
    sweep->point_count = (uint64_t)points;
    return check_axes_apart(reader, sweep);
}

void sweep_indices(const Sweep *sweep, uint64_t point, size_t indices[MAX_SWEEP_AXES]) {
    for (size_t i = sweep->axis_count; i-- > 0;) {
        indices[i] = (size_t)(point % sweep->axes[i].length);
        point /= sweep->axes[i].length;
    }
}

void sweep_write_point(Buffer *out, const Sweep *sweep, uint64_t point) {
    size_t indices[MAX_SWEEP_AXES];
    sweep_indices(sweep, point, indices);
    for (size_t i = 0; i < sweep->axis_count; i++) {
        const SweepAxis *axis = &sweep->axes[i];
        buffer_print(out, "%s%s = ", i > 0 ? ", " : "", axis->name);
        if (axis->kind == SWEEP_GRID) {
            Value value;
            sweep_column_value(axis->columns, indices[i], &value);
            value_write(out, axis->columns->source.parameter, &value);
        } else if (axis->labels) {
            json_write_string(out, axis->labels[indices[i]]);
        } else {
            buffer_print(out, "%zu", indices[i]);
        }
    }
}

const SweepColumn *sweep_column_of(const Sweep *sweep, const Parameter *parameter,
                                   const SweepAxis **axis) {
    for (*axis = sweep->axes; *axis < sweep->axes + sweep->axis_count; ++*axis) {
        for (size_t i = 0; i < (*axis)->column_count; i++) {
            if ((*axis)->columns[i].source.parameter == parameter) {
                return &(*axis)->columns[i];
            }
        }
    }
    return NULL;
}

const Parameter *sweep_clash(const Sweep *sweep, const Experiment *experiment,
                             const Parameter *parameter) {
    for (const SweepAxis *axis = sweep->axes; axis < sweep->axes + sweep->axis_count; axis++) {
        for (size_t i = 0; i < axis->column_count; i++) {
            const Parameter *swept = axis->columns[i].source.parameter;
            if (parameters_clash(experiment, swept, parameter)) {
                return swept;
            }
        }
    }
    return NULL;
}

const InputFile *sweep_cases_file(const Sweep *sweep) {
    for (const SweepAxis *axis = sweep->axes; axis < sweep->axes + sweep->axis_count; axis++) {
        if (axis->file && !axis->overridden) {
            return axis->file;
        }
    }
    return NULL;
}
