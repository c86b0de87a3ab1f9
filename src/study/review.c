#include "study/review.h"

#include "config/output_choice.h"
#include "result/write/writer.h"

#include <inttypes.h>

// A stored config gives every parameter, so one at its default earns no warning.
static bool is_default(const Assignment *given) {
    Arena arena = {0};
    Error ignored;
    const char *text = given->parameter->default_text;
    const Json *default_json = text ? json_parse(text, "default", &arena, &ignored) : NULL;
    bool same = default_json && json_equal(default_json, given->json);
    arena_free(&arena);
    return same;
}

static void warn_if_unused(const Survey *survey, const Assignment *given,
                           const RunObserver *observer) {
    const Parameter *parameter = given->parameter;
    if (!survey_holds(survey, parameter->when)) {
        Error warning;
        error_at(&warning, given->place, "%s has no effect here; it is used only when %s",
                 parameter->key, parameter->when->text);
        observer_say(observer, "warning: %s", warning.message);
    }
}

static void warn_of_parameters(const Study *study, const RunObserver *observer) {
    const Config *config = &study->config;
    for (size_t i = 0; i < config->given.count; i++) {
        if (!is_default(&config->given.items[i])) {
            warn_if_unused(&study->survey, &config->given.items[i], observer);
        }
    }
    for (size_t i = 0; i < config->sweep.axis_count; i++) {
        for (size_t j = 0; j < config->sweep.axes[i].column_count; j++) {
            warn_if_unused(&study->survey, &config->sweep.axes[i].columns[j].source, observer);
        }
    }
    for (size_t i = 0; i < config->varied.count; i++) {
        warn_if_unused(&study->survey, &config->varied.items[i], observer);
    }
}

static void warn_of_changed_inputs(const Study *study, const RunObserver *observer) {
    for (const Input *input = study->config.inputs.first; input; input = input->next) {
        if (provenance_input_has_changed(study->earlier_inputs, &input->file)) {
            observer_say(
                observer,
                "warning: the input file %s has changed since %s was made, so the numbers may "
                "differ",
                input->file.path, study->path);
        }
    }
}

static void warn_of_outputs(const Study *study, const RunContext *context,
                            const RunObserver *observer) {
    const Config *config = &study->config;
    for (size_t i = 0; i < config->experiment->output_count; i++) {
        const Output *output = &config->experiment->outputs[i];
        if (config->named[i] && !survey_holds(&study->survey, output->when)) {
            observer_say(observer, "warning: %s: the output %s is left out; it exists only when %s",
                         config->name, output->name, output->when->text);
        }
    }
    if (!config->outputs_listed && config->sweep.point_count > MAX_POINTS_WITH_ARRAYS) {
        run_note(context,
                 "%s: past %d points only the scalar outputs are written; name others in "
                 "\"outputs\" to get them",
                 config->name, MAX_POINTS_WITH_ARRAYS);
    }
}

static bool check_needed(const Study *study, Error *error) {
    const Config *config = &study->config;
    for (size_t i = 0; i < config->experiment->output_count; i++) {
        const Output *output = &config->experiment->outputs[i];
        if (config->needed[i] && !survey_holds(&study->survey, output->when)) {
            return FAIL_INPUT(
                error, "%s: a derived output or the search needs %s, which exists only when %s",
                config->name, output->name, output->when->text);
        }
    }
    return true;
}

bool study_review(Study *study, const RunContext *context, double free_disk,
                  const RunObserver *observer, Error *error) {
    for (const Warning *warning = study->config.inputs.warnings.first; warning;
         warning = warning->next) {
        observer_say(observer, "%s", warning->text);
    }
    double text_bytes = provenance_stored_bytes(&study->provenance);
    if (!survey_sweep(&study->config, *context, text_bytes, free_disk, &study->survey, error) ||
        !check_needed(study, error)) {
        return false;
    }
    warn_of_parameters(study, observer);
    warn_of_changed_inputs(study, observer);
    warn_of_outputs(study, context, observer);
    const SurveyFindings *findings = &study->survey.findings;
    if (findings->refused_points > 0) {
        observer_say(
            observer, "warning: %" PRIu64 " of %" PRIu64 " points cannot run; the first: %s",
            findings->refused_points, study->config.sweep.point_count, findings->refusal.message);
    }
    return true;
}
