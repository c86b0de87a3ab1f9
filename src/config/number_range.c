#include "config/number_range.h"

#include "base/number.h"
#include "numerics/portable_math.h"

#include <float.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool count_read(const Json *json, const char *key, uint64_t min, uint64_t max, uint64_t *count,
                Error *error) {
    if (json->type != JSON_NUMBER || json->number != floor(json->number) ||
        json->number < (double)min || json->number > (double)max) {
        return FAIL_AT(error, json->place,
                       "%s must be a whole number from %" PRIu64 " to the limit of %" PRIu64
                       ", not %s",
                       key, min, max, json_summary(json).text);
    }
    *count = (uint64_t)json->number;
    return true;
}

static bool read_ends(const Json *json, const char *key, const char *const *known_keys,
                      NumberRange *range, Error *error) {
    if (!json_check_keys(json, known_keys, error)) {
        return false;
    }
    const Json *from = json_get(json, "from");
    const Json *to = json_get(json, "to");
    const Json *spacing = json_get(json, "spacing");
    if (!from || !to || from->type != JSON_NUMBER || to->type != JSON_NUMBER) {
        return FAIL_AT(error, json->place, "%s: a range needs the numbers \"from\" and \"to\"",
                       key);
    }
    *range = (NumberRange){.from = from->number, .to = to->number};
    const char *name = !spacing ? "linear" : spacing->type == JSON_STRING ? spacing->string : "";
    range->log = strcmp(name, "log") == 0;
    if (spacing && !range->log && strcmp(name, "linear") != 0) {
        return FAIL_AT(error, spacing->place, "%s: spacing must be \"linear\" or \"log\", not %s",
                       key, json_summary(spacing).text);
    }
    if (range->log && !(range->from > 0 && range->to > 0)) {
        return FAIL_AT(error, json->place,
                       "%s: a log range needs both ends above 0; move them, or use linear spacing",
                       key);
    }
    return true;
}

bool number_range_read_ends(const Json *json, const char *key, NumberRange *range, Error *error) {
    static const char *const keys[] = {"from", "to", "spacing", NULL};
    return read_ends(json, key, keys, range, error);
}

// The double nearest to number * 10^exponent, for a whole number below 2^53.
static double from_decimal(double number, int exponent) {
    static const double exact_powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                          1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                          1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    if ((size_t)abs(exponent) < COUNT_OF(exact_powers)) { // two exact doubles, so one rounding
        return exponent < 0 ? number / exact_powers[-exponent] : number * exact_powers[exponent];
    }
    NumberText decimal;
    snprintf(decimal.text, sizeof decimal.text, "%" PRId64 "e%d", (int64_t)number, exponent);
    return strtod(decimal.text, NULL);
}

// Looks for the largest power of ten of which the start and the step are whole multiples. There is
// none for a step such as 0.333333333333, which stands for a third: that range is divided evenly.
static void find_decimals(NumberRange *range, double step) {
    double largest = fmax(fmax(fabs(range->from), fabs(range->to)), fabs(step));
    int first = (int)floor(portable_log10(largest));
    for (int exponent = first; exponent > first - DBL_DIG && exponent >= DBL_MIN_10_EXP;
         exponent--) {
        double unit = from_decimal(1, exponent);
        double start = round(range->from / unit);
        double stride = round(step / unit);
        double end = from_decimal(start + stride * (double)(range->count - 1), exponent);
        if (from_decimal(start, exponent) == range->from &&
            from_decimal(stride, exponent) == step &&
            fabs(end - range->to) <= DBL_EPSILON * fabs(range->to)) {
            range->decimal.from = start;
            range->decimal.step = stride;
            range->decimal.exponent = exponent;
            return;
        }
    }
}

// How far a range may be from a whole number of steps, as a share of that number. It admits a third
// written to ten places.
#define STEP_SLACK 1e-9

static bool count_steps(const Json *step, const char *key, size_t max_count, NumberRange *range,
                        Error *error) {
    if (range->log) {
        return FAIL_AT(error, step->place, "%s: a log range takes \"count\", not \"step\"", key);
    }
    if (step->type != JSON_NUMBER || step->number == 0) {
        return FAIL_AT(error, step->place, "%s: step must be a number other than 0, not %s", key,
                       json_summary(step).text);
    }
    double steps = (range->to - range->from) / step->number;
    if (steps < 0) {
        return FAIL_AT(error, step->place, "%s: the step leads away from \"to\"; change its sign",
                       key);
    }
    if (!(round(steps) < (double)max_count)) {
        return FAIL_AT(error, step->place,
                       "%s: that step makes %.3g values, over the limit of %zu; use a larger one",
                       key, steps + 1, max_count);
    }
    range->count = (size_t)round(steps) + 1;
    find_decimals(range, step->number);
    if (range->decimal.step == 0 && fabs(steps - round(steps)) > STEP_SLACK * steps) {
        return FAIL_AT(error, step->place,
                       "%s: steps of %s from %s do not land on %s; end at %.12g, or give \"count\"",
                       key, number_text(step->number).text, number_text(range->from).text,
                       number_text(range->to).text, range->from + floor(steps) * step->number);
    }
    return true;
}

bool number_range_read(const Json *json, const char *key, size_t max_count, NumberRange *range,
                       Error *error) {
    static const char *const keys[] = {"from", "to", "count", "step", "spacing", NULL};
    if (!read_ends(json, key, keys, range, error)) {
        return false;
    }
    const Json *count = json_get(json, "count");
    const Json *step = json_get(json, "step");
    if (!count == !step) {
        return FAIL_AT(error, json->place,
                       "%s: a range needs exactly one of \"count\" and \"step\"", key);
    }
    if (step) {
        return count_steps(step, key, max_count, range, error);
    }
    uint64_t value = 0;
    Error cause;
    if (!count_read(count, "count", range->from == range->to ? 1 : 2, max_count, &value, &cause)) {
        return FAIL_INPUT(error, "%s (in the range of %s)", cause.message, key);
    }
    range->count = (size_t)value;
    return true;
}

// Dividing last makes 0 to 1 in ten steps give 0.3, not 0.30000000000000004; and going through
// base 10 makes 1 to 1000 give 10 and 100.
static double interpolate(const NumberRange *range, double part, double whole) {
    double from = range->log ? portable_log10(range->from) : range->from;
    double to = range->log ? portable_log10(range->to) : range->to;
    double value = (from * (whole - part) + to * part) / whole;
    value = range->log ? portable_pow(10, value) : value;
    return fmin(fmax(value, fmin(range->from, range->to)), fmax(range->from, range->to));
}

double number_range_at(const NumberRange *range, size_t index) {
    if (index == 0 || index + 1 == range->count) {
        return index == 0 ? range->from : range->to;
    }
    if (range->decimal.step != 0) {
        return from_decimal(range->decimal.from + range->decimal.step * (double)index,
                            range->decimal.exponent);
    }
    return interpolate(range, (double)index, (double)(range->count - 1));
}

double number_range_between(const NumberRange *range, double share) {
    return interpolate(range, share, 1);
}
