// One parameter's values along an axis, from a list or a range.
#include "config/sweep.h"

#include "base/number.h"

#include <math.h>
#include <string.h>

enum { LONGEST_KEPT_RANGE = 1 << 20 }; // 8 MB of values; longer ones are worked out as needed

bool sweep_column_start(const ConfigReader *reader, const Assignment *source, size_t length,
                        SweepColumn *column) {
    *column = (SweepColumn){
        .source = *source,
        .selections = selections_of(reader->experiment, source->parameter),
        .value_size = value_size(source->parameter),
    };
    if (length > 0) {
        column->values = arena_alloc(reader->arena, length, column->value_size, reader->error);
    }
    return length == 0 || column->values;
}

inline void sweep_column_value(const SweepColumn *column, size_t index, void *member) {
    if (!column->values) {
        value_set_number(column->source.parameter, number_range_at(&column->range, index), member);
    } else if (column->value_size == sizeof(double)) { // spares the usual case a call
        memcpy(member, column->values + index * sizeof(double), sizeof(double));
    } else {
        memcpy(member, column->values + index * column->value_size, column->value_size);
    }
}

bool sweep_axis_apply(const SweepAxis *axis, size_t index, void *parameters, Arena *arena,
                      Error *error) {
    for (size_t i = 0; i < axis->column_count; i++) {
        const SweepColumn *column = &axis->columns[i];
        const Parameter *parameter = column->source.parameter;
        if (column->given && !column->given[index]) {
            continue;
        }
        Value element;
        sweep_column_value(column, index,
                           parameter->list ? (char *)&element
                                           : (char *)parameters + parameter->offset);
        selections_apply(&column->selections, parameters);
        if (parameter->list && !value_store(parameter, &element, parameters, arena, error)) {
            return false;
        }
    }
    return true;
}

bool sweep_column_is_plain_real(const SweepColumn *column) {
    const Parameter *parameter = column->source.parameter;
    return parameter->type == PARAMETER_REAL && !parameter->list && !column->given;
}

void sweep_column_reals(const SweepColumn *column, size_t first, size_t count, double *values) {
    if (column->values) {
        memcpy(values, column->values + first * sizeof *values, count * sizeof *values);
    }
    for (size_t i = 0; !column->values && i < count; i++) {
        values[i] = number_range_at(&column->range, first + i);
    }
}

bool sweep_check_range(const ConfigReader *reader, const Assignment *source,
                       const NumberRange *range) {
    if (!value_is_number(source->parameter)) {
        return FAIL_AT(reader->error, source->json->place,
                       "%s is not a single number, so it takes no range; list its values in a grid "
                       "or in \"cases\"",
                       source->parameter->key);
    }
    Value ignored;
    Json from = {.type = JSON_NUMBER, .number = range->from, .place = source->json->place};
    Json to = {.type = JSON_NUMBER, .number = range->to, .place = source->json->place};
    return value_read(reader, source->parameter, &from, &ignored) &&
           value_read(reader, source->parameter, &to, &ignored);
}

static bool read_range(const ConfigReader *reader, const Assignment *source, SweepColumn *column) {
    const Parameter *parameter = source->parameter;
    NumberRange range;
    if (!number_range_read(source->json, parameter->key, MAX_POINTS, &range, reader->error) ||
        !sweep_check_range(reader, source, &range)) {
        return false;
    }
    if (parameter->type == PARAMETER_INTEGER && !range.log && range.count > 1 &&
        fmod(range.to - range.from, (double)(range.count - 1)) != 0) {
        return FAIL_AT(reader->error, source->json->place,
                       "%s takes whole numbers, but this range gives %s; change the count or step",
                       parameter->key, number_text(number_range_at(&range, 1)).text);
    }
    size_t kept = range.count <= LONGEST_KEPT_RANGE ? range.count : 0;
    if (!sweep_column_start(reader, source, kept, column)) {
        return false;
    }
    column->range = range;
    for (size_t i = 0; i < kept; i++) {
        value_set_number(parameter, number_range_at(&range, i),
                         column->values + i * column->value_size);
    }
    return true;
}

bool sweep_column_read(const ConfigReader *reader, const Assignment *source, SweepColumn *column,
                       size_t *length) {
    const Json *json = source->json;
    if (json->type == JSON_OBJECT) {
        bool ok = read_range(reader, source, column);
        *length = column->range.count;
        return ok;
    }
    if (json->type != JSON_LIST || json->count == 0) {
        return FAIL_AT(reader->error, json->place,
                       "a sweep over %s needs a list of values or a range, {\"from\": ..., \"to\": "
                       "..., \"count\": ...}, not %s; a single value goes under \"parameters\"",
                       source->parameter->key, json_summary(json).text);
    }
    *length = json->count;
    bool ok = sweep_column_start(reader, source, json->count, column);
    for (size_t i = 0; ok && i < json->count; i++) {
        ok = value_read(reader, source->parameter, &json->items[i],
                        column->values + i * column->value_size);
    }
    return ok;
}
