// The outputs that a result's config added to those of its experiment.
#pragma once

#include "result/read/reader.h"

typedef enum {
    ADDED_NOTHING,    // the experiment's own
    ADDED_VARIED_KEY, // the value that a search found
    ADDED_DERIVED,
    ADDED_RECORD, // how a search went, a fit's points, or the standard error of a key
} AddedOutput;

AddedOutput added_output_kind(const Result *result, const Dataset *dataset);

// Whether its long name suits an axis label. It does not where it is a formula or a parameter's
// help.
bool output_has_title(const Result *result, const Dataset *dataset);
