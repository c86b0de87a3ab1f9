// What `compare` must know of an experiment, and cannot read in a result. What is not listed is
// treated in the stricter way.
#pragma once

#include "compare/review.h"

// Whether another seed may change this output of the runs under review.
bool output_follows_seed(const Review *review, const char *output);

// False if the experiment is not known.
bool experiment_resolves_small_values(const Experiment *experiment);

// Whether the parameter only says where the outputs are sampled.
bool parameter_places_samples(const Experiment *experiment, const char *key);

// Whether the output is 1 where a run cannot vouch for its standard errors.
bool output_doubts_errors(const char *output);
