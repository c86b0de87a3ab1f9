// The `draw` axis: points spread over ranges by a space-filling design.
#include "config/draws.h"
#include "config/sweep.h"

#include <gsl/gsl_qrng.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { MAX_DRAWN_KEYS = 40 }; // GSL's Sobol sequence has no more dimensions

// Each fills every column with shares from 0 to 1, as doubles.
typedef bool Design(SweepAxis *axis, uint64_t seed, Error *error);

static double *shares_of(const SweepAxis *axis, size_t column) {
    return (void *)axis->columns[column].values;
}

static RandomStream stream_of(uint64_t seed, size_t column) {
    return (RandomStream){seed, (uint32_t)column, RANDOM_PURPOSE_SWEEP};
}

// McKay, Beckman and Conover (1979): one value in each of N equal strata, in shuffled order. The
// shuffle is Fisher and Yates's, inside out: stratum i goes to a random place from 0 to i.
static bool latin_hypercube(SweepAxis *axis, uint64_t seed, Error *error) {
    (void)error;
    for (size_t column = 0; column < axis->column_count; column++) {
        RandomStream stream = stream_of(seed, column);
        double *shares = shares_of(axis, column);
        for (size_t i = 0; i < axis->length; i++) {
            size_t other = (size_t)random_below(stream, 2 * i, i + 1);
            shares[i] = shares[other];
            shares[other] = ((double)i + random_uniform(stream, 2 * i + 1)) / (double)axis->length;
        }
    }
    return true;
}

// Puts point number `index` of a design into the columns.
typedef void PlacePoint(SweepAxis *axis, size_t index, const double *shares);

// The first 2^k points of Sobol's sequence put one value in each of 2^k strata, but only with the
// origin, which GSL skips. The seed flips the same binary digits in every point (a digital shift),
// which keeps that property. Half a unit in the last digit keeps a share off 0.
static bool place_sobol_points(SweepAxis *axis, uint64_t seed, size_t count, size_t dimensions,
                               PlacePoint *place, Error *error) {
    gsl_qrng *sequence = gsl_qrng_alloc(gsl_qrng_sobol, (unsigned)dimensions);
    if (!sequence) {
        return FAIL_MEMORY(error);
    }
    uint32_t shifts[MAX_DRAWN_KEYS] = {0};
    for (size_t d = 0; d < dimensions; d++) {
        shifts[d] = random_block(stream_of(seed, d), 0).words[0];
    }
    double point[MAX_DRAWN_KEYS] = {0};
    for (size_t i = 0; i < count; i++) {
        for (size_t d = 0; d < dimensions; d++) {
            point[d] = (((uint32_t)(point[d] * 0x1p32) ^ shifts[d]) + 0.5) * 0x1p-32;
        }
        place(axis, i, point);
        gsl_qrng_get(sequence, point);
    }
    gsl_qrng_free(sequence);
    return true;
}

static void place_draw(SweepAxis *axis, size_t index, const double *shares) {
    for (size_t column = 0; column < axis->column_count; column++) {
        shares_of(axis, column)[index] = shares[column];
    }
}

static bool sobol(SweepAxis *axis, uint64_t seed, Error *error) {
    return place_sobol_points(axis, seed, axis->length, axis->column_count, place_draw, error);
}

// A and B are the two halves of one point with twice the dimensions.
static void place_group(SweepAxis *axis, size_t index, const double *shares) {
    size_t keys = axis->column_count;
    size_t first = index * (SALTELLI_FIRST_MIXED + keys);
    place_draw(axis, first + SALTELLI_A, shares);
    place_draw(axis, first + SALTELLI_B, shares + keys);
    for (size_t key = 0; key < keys; key++) {
        place_draw(axis, first + SALTELLI_FIRST_MIXED + key, shares);
        shares_of(axis, key)[first + SALTELLI_FIRST_MIXED + key] = shares[keys + key];
    }
}

static bool saltelli(SweepAxis *axis, uint64_t seed, Error *error) {
    size_t keys = axis->column_count;
    return place_sobol_points(axis, seed, axis->length / (SALTELLI_FIRST_MIXED + keys), 2 * keys,
                              place_group, error);
}

// Whole numbers at the ends of a range get as wide a share as those between.
static void shares_to_values(SweepColumn *column, size_t length) {
    const Parameter *parameter = column->source.parameter;
    NumberRange range = column->range;
    double low = fmin(range.from, range.to);
    double high = fmax(range.from, range.to);
    if (parameter->type == PARAMETER_INTEGER) {
        range.from = low - 0.5;
        range.to = high + 0.5;
    }
    double *values = (void *)column->values;
    for (size_t i = 0; i < length; i++) {
        double value = number_range_between(&range, values[i]);
        value_set_number(parameter, fmin(fmax(value, low), high), &values[i]);
    }
}

static Design *read_design(const Json *json, Error *error) {
    const char *name = !json ? DEFAULT_DESIGN : json->type == JSON_STRING ? json->string : "";
    Design *design = strcmp(name, "latin_hypercube") == 0 ? latin_hypercube
                     : strcmp(name, "sobol") == 0         ? sobol
                     : strcmp(name, SALTELLI_DESIGN) == 0 ? saltelli
                                                          : NULL;
    if (!design && json) {
        error_at(error, json->place,
                 "design must be \"latin_hypercube\", \"sobol\" or \"saltelli\", not %s",
                 json_summary(json).text);
    }
    return design;
}

// Turns the axis's length from a count of Saltelli's groups into a count of points.
static bool make_room_for_groups(const ConfigReader *reader, const Assignments *keys,
                                 const Assignments *overrides, SweepAxis *axis) {
    uint64_t drawn = 0;
    for (size_t i = 0; i < keys->count; i++) {
        drawn += !assignments_rival(reader->experiment, overrides, keys->items[i].parameter);
    }
    uint64_t length = axis->length * (SALTELLI_FIRST_MIXED + drawn);
    if (drawn > SALTELLI_MAX_KEYS || axis->length < SALTELLI_MIN_GROUPS || length > MAX_DRAWS) {
        return FAIL_AT(reader->error, axis->json->place,
                       "saltelli takes up to %d ranges and a count of %d or more, and runs count x "
                       "(ranges + 2) points, up to the limit of %d; this is %zu x (%" PRIu64
                       " + 2)",
                       SALTELLI_MAX_KEYS, SALTELLI_MIN_GROUPS, MAX_DRAWS, axis->length, drawn);
    }
    axis->length = (size_t)length;
    return true;
}

// Keys that the command line overrides are dropped before the design is laid out. The stored config
// lacks them, and must give the same design.
static bool read_ranges(const ConfigReader *reader, const Json *ranges,
                        const Assignments *overrides, bool in_groups, SweepAxis *axis) {
    Assignments keys;
    keys.count = 0;
    if (!assignments_add_all(reader, ranges, "ranges", NULL, &keys)) {
        return false;
    }
    if (keys.count == 0 || keys.count > MAX_DRAWN_KEYS) {
        return FAIL_AT(reader->error, ranges->place,
                       "there are %zu ranges; give from 1 to the limit of %d", keys.count,
                       MAX_DRAWN_KEYS);
    }
    if (in_groups && !make_room_for_groups(reader, &keys, overrides, axis)) {
        return false;
    }
    axis->columns = ARENA_NEW(reader->arena, SweepColumn, keys.count, reader->error);
    for (size_t i = 0; axis->columns && i < keys.count; i++) {
        const Assignment *source = &keys.items[i];
        SweepColumn *column = &axis->columns[axis->column_count];
        NumberRange range;
        if (assignments_rival(reader->experiment, overrides, source->parameter)) {
            axis->overridden = true;
            continue;
        }
        if (!number_range_read_ends(source->json, source->parameter->key, &range, reader->error) ||
            !sweep_check_range(reader, source, &range) ||
            !sweep_column_start(reader, source, axis->length, column)) {
            return false;
        }
        column->range = range;
        axis->column_count++;
    }
    return axis->columns != NULL;
}

bool draws_read(const ConfigReader *reader, const Assignments *overrides, uint64_t seed,
                SweepAxis *axis) {
    static const char *const keys[] = {"count", "design", "ranges", NULL};
    const Json *json = axis->json;
    if (!json_check_keys(json, keys, reader->error)) {
        return false;
    }
    const Json *count = json_get(json, "count");
    const Json *ranges = json_get(json, "ranges");
    if (!count || !ranges) {
        return FAIL_AT(reader->error, json->place,
                       "draws needs a count and ranges: {\"count\": 100, \"ranges\": {KEY: "
                       "{\"from\": a, \"to\": b}}}");
    }
    uint64_t length = 0;
    Design *design = read_design(json_get(json, "design"), reader->error);
    if (!design || !count_read(count, "the count of draws", 1, MAX_DRAWS, &length, reader->error)) {
        return false;
    }
    axis->length = (size_t)length;
    if (!read_ranges(reader, ranges, overrides, design == saltelli, axis) ||
        (axis->column_count > 0 && !design(axis, seed, reader->error))) {
        return false;
    }
    for (size_t i = 0; i < axis->column_count; i++) {
        shares_to_values(&axis->columns[i], axis->length);
    }
    return true;
}
