#include "compare/review.h"

#include "compare/traits.h"

#include <string.h>

bool review_is_exact(const Review *review) {
    return review->rules->tolerance.rtol == 0 && review->rules->tolerance.atol == 0;
}

bool review_weighs_errors(const Review *review) {
    return review->rules->sigma > 0;
}

// "waves" names the key `waves`, and holds `waves.type`.
static bool names_or_holds(const char *given, const char *name) {
    size_t length = strlen(given);
    return strncmp(given, name, length) == 0 && (name[length] == '\0' || name[length] == '.');
}

bool review_ignores(const Review *review, const char *name) {
    uint64_t found = 0;
    for (size_t i = 0; i < review->rules->ignored_count; i++) {
        found |= (uint64_t)names_or_holds(review->rules->ignored[i], name) << i;
    }
    review->comparison->ignored_found |= found;
    return found != 0;
}

bool is_ignorable_name(const char *name) {
    bool known = strcmp(name, "seed") == 0;
    for (size_t e = 0; !known && experiment_at(e); e++) {
        const Experiment *experiment = experiment_at(e);
        known = experiment_output(experiment, name) != NULL;
        for (size_t i = 0; !known && i < experiment->parameter_count; i++) {
            known = names_or_holds(name, experiment->parameters[i].key);
        }
    }
    return known;
}

bool review_leaves_to_chance(Review *review, const char *output, bool has_spread) {
    bool drawn_anew =
        review_weighs_errors(review) && (review->other_seed || review->other_parameters);
    if (!drawn_anew || name_is_of_standard_errors(output)) {
        return drawn_anew; // a standard error is part of another output's test, so is not listed
    }
    if (has_spread || !output_follows_seed(review, output)) {
        return false;
    }
    buffer_print(&review->left_to_chance, "%s%s", review->left_to_chance.size ? ", " : "", output);
    return true;
}

const Dataset *review_standard_errors(const Review *review, const Result *result,
                                      const Dataset *dataset) {
    if (!review_weighs_errors(review)) {
        return NULL;
    }
    const Dataset *own = dataset_standard_errors(result, dataset, strlen(dataset->name));
    // The parts of a vector, such as map_field_x, share the vector's.
    const char *last_word = strrchr(dataset->name, '_');
    return own || !last_word || !output_follows_seed(review, dataset->name)
               ? own
               : dataset_standard_errors(result, dataset, (size_t)(last_word - dataset->name));
}

static void conclude(Review *review) {
    if (review->left_to_chance.size > 0) {
        REVIEW_NOTE(review,
                    "not compared, since they depend on the seed and have neither standard errors "
                    "nor replicates: %s\n",
                    buffer_text(&review->left_to_chance));
    }
    chance_describe(&review->tests, review->rules->sigma, &review->comparison->notes);
    if (review->values_compared == 0 && review->comparison->differences.size == 0) {
        REVIEW_FAIL(review, "nothing was compared: the two files have no value of an output in "
                            "common that counts\n");
    }
}

bool compare_files(ComparedFile golden, ComparedFile actual, const CompareRules *rules,
                   Comparison *comparison, Error *error) {
    const Result *known = golden.result ? golden.result : actual.result;
    Review review = {
        .golden = golden,
        .actual = actual,
        .experiment = known ? experiment_find(result_attribute(known, "experiment")) : NULL,
        .rules = rules,
        .comparison = comparison,
    };
    bool ok = (golden.result && actual.result ? compare_results : compare_tables)(&review, error);
    if (ok) {
        conclude(&review);
    }
    ok = ok && buffer_check(&review.left_to_chance, error) &&
         buffer_check(&comparison->differences, error) && buffer_check(&comparison->notes, error) &&
         buffer_check(&comparison->sketches, error);
    buffer_free(&review.left_to_chance);
    arena_free(&review.arena);
    return ok;
}

void comparison_free(Comparison *comparison) {
    buffer_free(&comparison->differences);
    buffer_free(&comparison->notes);
    buffer_free(&comparison->sketches);
}
