#include "compare/traits.h"

#include "result/read/column.h"

#include <string.h>

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

static bool is_among(const char *name, const char *const *names) {
    while (*names && strcmp(*names, name) != 0) {
        names++;
    }
    return *names != NULL;
}

// A key that the sweep sets may be on at some points, whatever the config's `parameters` say.
static bool is_switched_on(const Result *result, const RandomSwitch *random) {
    if (!result || !random->key) {
        return false;
    }
    const Json *value = result_parameter(result, random->key);
    Cell cell;
    return result_dataset(result, random->key) ||
           (value && (!random->value || (cell_from_json(value, &cell) && cell.text &&
                                         strcmp(cell.text, random->value) == 0)));
}

static bool draws_numbers(const Review *review, const Randomness *randomness) {
    const Result *golden = review->golden.result;
    const Result *actual = review->actual.result;
    bool draws = !randomness->switches[0].key || (!golden && !actual);
    for (size_t i = 0; i < MAX_RANDOM_SWITCHES; i++) {
        draws |= is_switched_on(golden, &randomness->switches[i]) ||
                 is_switched_on(actual, &randomness->switches[i]);
    }
    return draws;
}

bool output_follows_seed(const Review *review, const char *output) {
    const Experiment *experiment = review->experiment;
    if (!experiment || !draws_numbers(review, &experiment->randomness)) {
        return false;
    }
    const Output *declared = experiment_output(experiment, output);
    SeedEffect effect = declared ? declared->seed : SEED_AS_USUAL;
    return effect == SEED_AS_USUAL ? experiment->randomness.reaches_most : effect == SEED_MATTERS;
}

bool experiment_resolves_small_values(const Experiment *experiment) {
    return experiment && experiment->resolves_small_values;
}

bool parameter_places_samples(const Experiment *experiment, const char *key) {
    bool places = is_among(key, NAMES("output_samples", "output_times", "probes"));
    for (size_t i = 0; experiment && i < experiment->axis_count; i++) {
        const char *scale_key = experiment->axes[i].scale_key;
        places |= scale_key && strcmp(scale_key, key) == 0;
    }
    return places;
}

bool output_doubts_errors(const char *output) {
    return is_among(output, NAMES("infinite_variance", "potential_infinite_variance",
                                  "undersampled", "slow_mixing"));
}
