// Whether two results come from the same run: the seed, the parameters and the input files.
#include "compare/review.h"

#include "base/input_file.h"
#include "compare/alignment.h"
#include "compare/ranges.h"
#include "compare/traits.h"
#include "config/plot_measured.h"
#include "config/value.h"

#include <string.h>

enum { LONGEST_VALUE = 200 };                    // in a report
enum { INPUT_NAME_COLUMN = sizeof(Sha256) + 1 }; // inputs are listed as sha256sum lists them

static void append_setting(Buffer *out, const char *side, const Json *value) {
    Buffer text = {0};
    if (value) {
        json_write(&text, value);
    }
    buffer_print(out, "%s %.*s%s", side, LONGEST_VALUE, value ? buffer_text(&text) : "not set",
                 text.size > LONGEST_VALUE ? "..." : "");
    buffer_free(&text);
}

static bool settings_differ(const Review *review, const Json *expected, const Json *found) {
    return (review_is_exact(review) || !same_range_values(expected, found)) &&
           (expected && found ? !json_equal(expected, found) : expected != found);
}

static void report_setting(Review *review, const char *kind, const char *key, const Json *expected,
                           const Json *found) {
    Buffer *out = &review->comparison->differences;
    buffer_print(out, "%s%.100s", kind, key);
    append_setting(out, ": golden", expected);
    append_setting(out, ", actual", found);
    buffer_print(out, "\n");
}

// A parameter that one side lacks, perhaps because a later release added it, passes at its default.
static bool is_at_default(const Review *review, const Json *value) {
    const Parameter *parameter =
        review->experiment ? experiment_parameter(review->experiment, value->key) : NULL;
    if (!parameter) {
        return true; // this build is too old to know its default
    }
    if (!parameter->default_text) {
        return false;
    }
    // The default goes through a config's reader and writer, which spell out a range as a list.
    Arena arena = {0};
    Error ignored;
    Inputs none = {0};
    ConfigReader reader = {review->experiment, &arena, &none, &ignored};
    Value standard = {0};
    Buffer text = {0};
    if (value_read_default(&reader, parameter, &standard)) {
        value_write(&text, parameter, &standard);
    }
    const Json *default_json = json_parse(buffer_text(&text), "default", &arena, &ignored);
    bool is_default = default_json && json_equal(default_json, value);
    buffer_free(&text);
    arena_free(&arena);
    return is_default;
}

static bool may_differ(const Review *review, const char *key) {
    return review_ignores(review, key) ||
           (review->rules->common && parameter_places_samples(review->experiment, key));
}

static const Json *parameters_of(const Result *result) {
    static const Json none = {.type = JSON_OBJECT};
    const Json *parameters = json_get(result->config, "parameters");
    return parameters && parameters->type == JSON_OBJECT ? parameters : &none;
}

static bool allows_a_difference(const Review *review, const Result *result, const Result *other) {
    const Json *parameters = parameters_of(result);
    bool allows = false;
    for (size_t i = 0; i < parameters->count; i++) {
        const Json *item = &parameters->items[i];
        allows |= may_differ(review, item->key) &&
                  settings_differ(review, item, result_parameter(other, item->key));
    }
    for (size_t i = 0; i < result->dataset_count; i++) {
        const Dataset *dataset = &result->datasets[i];
        allows |= dataset_is_swept_key(dataset) && review_ignores(review, dataset->name);
    }
    return allows;
}

// A key that only one side sweeps is matched point by point, where the rules allow that at all.
static bool is_judged_here(const Review *review, const char *key, const Result *other) {
    const Dataset *swept = result_dataset(other, key);
    return !may_differ(review, key) &&
           !(swept && dataset_is_swept_key(swept) && review_aligns_points(review));
}

static void compare_parameters(Review *review) {
    const Result *golden = review->golden.result;
    const Result *actual = review->actual.result;
    // Another method, or another sweep, brings its own parameters into force.
    bool others_come_and_go = review->other_parameters || review->rules->common;
    const Json *expected = parameters_of(golden);
    for (size_t i = 0; i < expected->count; i++) {
        const Json *item = &expected->items[i];
        const Json *other = result_parameter(actual, item->key);
        if (is_judged_here(review, item->key, actual) && settings_differ(review, item, other) &&
            (other || !others_come_and_go || !is_at_default(review, item))) {
            report_setting(review, "parameter ", item->key, item, other);
        }
    }
    const Json *found = parameters_of(actual);
    for (size_t i = 0; i < found->count; i++) {
        const Json *item = &found->items[i];
        if (!json_get(expected, item->key) && is_judged_here(review, item->key, golden) &&
            !is_at_default(review, item)) {
            report_setting(review, "parameter ", item->key, NULL, item);
        }
    }
}

static bool names_file(const Json *value, const char *name, size_t length) {
    return value && value->type == JSON_STRING && strlen(value->string) == length &&
           strncmp(value->string, name, length) == 0;
}

static bool input_may_differ(const Review *review, const Result *result, const char *name,
                             size_t length) {
    const Json *cases = json_get(json_get(result->config, "sweep"), "cases");
    bool may = (review_aligns_points(review) && names_file(cases, name, length)) ||
               measured_names_file(result->config, name, length);
    const Json *parameters = parameters_of(result);
    for (size_t i = 0; !may && i < parameters->count; i++) {
        const Json *item = &parameters->items[i];
        may = names_file(item, name, length) && may_differ(review, item->key);
    }
    return may;
}

static bool has_input_of_its_own(const Review *review, const Result *result, const Result *other) {
    const char *line = result_attribute(result, "inputs");
    const char *others = result_attribute(other, "inputs");
    while (line && others && *line) {
        size_t length = strcspn(line, "\n");
        bool excused =
            length > INPUT_NAME_COLUMN &&
            input_may_differ(review, result, line + INPUT_NAME_COLUMN, length - INPUT_NAME_COLUMN);
        if (!excused && !memmem(others, strlen(others), line, length)) {
            return true;
        }
        line += length + (line[length] == '\n');
    }
    return false;
}

void compare_settings(Review *review) {
    const Result *golden = review->golden.result;
    const Result *actual = review->actual.result;
    const Json *golden_seed = json_get(golden->config, "seed");
    const Json *actual_seed = json_get(actual->config, "seed");
    review->other_seed = settings_differ(review, golden_seed, actual_seed);
    if (review->other_seed && !review_ignores(review, "seed") && !review_weighs_errors(review)) {
        report_setting(review, "", "seed", golden_seed, actual_seed);
    }
    review->other_parameters = allows_a_difference(review, golden, actual);
    review->other_parameters |= allows_a_difference(review, actual, golden);
    compare_parameters(review);
    if (has_input_of_its_own(review, golden, actual) ||
        has_input_of_its_own(review, actual, golden)) {
        REVIEW_FAIL(review, "inputs: an input file is not the one that the golden was made from; "
                            "'gedanken show' lists the checksums\n");
    }
}
