// The rules that the driver takes for granted in every experiment's tables.
#include "config/config.h"
#include "experiments/registry.h"
#include "support/unit.h"

#include <stdio.h>
#include <string.h>

static bool is_reserved(const char *name) {
    static const char *const reserved[] = {"case",    "cases",          "draw",   "draws",
                                           "label",   "replicate",      "seed",   "replicates",
                                           "failure", "failure_reason", "status", "default"};
    for (size_t i = 0; i < COUNT_OF(reserved); i++) {
        if (strcmp(name, reserved[i]) == 0) {
            return true;
        }
    }
    return false;
}

// All three become datasets at the root of one file.
static void check_name(const Experiment *experiment, const char *name) {
    int uses = (experiment_parameter(experiment, name) != NULL) +
               (experiment_output(experiment, name) != NULL) +
               (experiment_axis(experiment, name) != NULL);
    if (uses != 1 || is_reserved(name) ||
        name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_.")] != '\0') {
        fail_msg("%s: the name %s is taken or malformed", experiment->name, name);
    }
}

static void check_parameters(const Experiment *experiment) {
    assert_in_range(experiment->parameter_count, 1, MAX_DECLARED_PARAMETERS);
    for (size_t i = 0; i < experiment->parameter_count; i++) {
        const Parameter *parameter = &experiment->parameters[i];
        check_name(experiment, parameter->key);
        assert_ptr_equal(experiment_parameter(experiment, parameter->key), parameter);
        assert_non_null(parameter->help);
        assert_true(parameter->offset + value_size(parameter) <= experiment->parameters_size);
        assert_true(isfinite(parameter->range.min) && isfinite(parameter->range.max));
    }
    for (size_t i = 0; experiment->starter_keys[i]; i++) {
        const char *starter = experiment->starter_keys[i]; // KEY, or KEY=JSON
        char key[128];
        snprintf(key, sizeof key, "%.*s", (int)strcspn(starter, "="), starter);
        const Parameter *parameter = experiment_parameter(experiment, key);
        assert_true(parameter && (parameter->default_text || strchr(starter, '=')));
    }
}

static void check_outputs(const Experiment *experiment) {
    assert_in_range(experiment->output_count, 1, MAX_OUTPUTS);
    assert_in_range(experiment->axis_count, 0, MAX_AXES);
    for (size_t i = 0; i < experiment->output_count; i++) {
        const Output *output = &experiment->outputs[i];
        check_name(experiment, output->name);
        assert_ptr_equal(experiment_output(experiment, output->name), output);
        assert_non_null(output->help);
        for (size_t j = 0; j < output_rank(output); j++) {
            assert_non_null(experiment_axis(experiment, output->axes[j]));
        }
        for (size_t j = 0; j < MAX_COMPANIONS && output->brings[j]; j++) {
            assert_non_null(experiment_output(experiment, output->brings[j]));
        }
    }
    for (size_t i = 0; i < experiment->axis_count; i++) {
        const Axis *axis = &experiment->axes[i];
        check_name(experiment, axis->name);
        assert_non_null(axis->help);
        assert_true(!axis->coordinate || experiment_output(experiment, axis->coordinate));
        assert_true(!axis->scale_key || experiment_parameter(experiment, axis->scale_key));
    }
}

static void tables_keep_the_rules(void **state) {
    (void)state;
    assert_non_null(experiment_at(0));
    for (size_t i = 0; experiment_at(i); i++) {
        check_parameters(experiment_at(i));
        check_outputs(experiment_at(i));
        assert_true(!experiment_at(i)->run != !experiment_at(i)->run_batch);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(tables_keep_the_rules)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
