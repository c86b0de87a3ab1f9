// One config to run: from a JSON file, or from the result that it once made.
#pragma once

#include "result/provenance.h"
#include "run/survey.h"

typedef struct {
    const char *const *overrides; // from --set
    size_t override_count;
    const char *inputs_folder; // from --inputs, or NULL
} JobOptions;

typedef struct {
    const char *path;
    Config config;
    Provenance provenance;
    Fingerprint fingerprint;
    const char *earlier_inputs; // the checksums in the result being repeated, or NULL
    Survey survey;              // for the caller to fill
} Job;

// `job` must be zeroed. Call job_free whether or not this succeeds.
bool job_load(const char *path, const JobOptions *options, Job *job, Error *error);
void job_free(Job *job);

// Whether the result being repeated had a file of this name with other contents.
bool job_input_changed(const Job *job, const InputFile *file);
