// One config to run: from a JSON file, from the result that it once made, or from the bare name of
// an experiment.
#pragma once

#include "store/provenance.h"
#include "study/survey.h"

typedef struct {
    FlagTexts set, swept;      // from --set and --sweep
    const char *inputs_folder; // from --inputs, or NULL
} StudyOptions;

typedef struct {
    const char *path;
    Config config;
    Provenance provenance;
    Fingerprint fingerprint;
    const char *earlier_inputs; // the checksums in the result being repeated, or ""
    Survey survey;              // once study_review has filled it
} Study;

// `study` must be zeroed. Call study_free whether or not this succeeds.
bool study_load(const char *path, const StudyOptions *options, Study *study, Error *error);
void study_free(Study *study);
