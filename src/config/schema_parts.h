// The parts from which schema.c puts the JSON Schema together. Each function appends to `out`.
#pragma once

#include "base/buffer.h"
#include "experiments/experiment.h"

// From schema_text.c:

// Appends JSON that is written with ' for ", to stay readable in C.
void schema_put(Buffer *out, const char *text);
// `type` is "number" or "integer".
void schema_number(Buffer *out, const char *type, Range range);
void schema_choices(Buffer *out, const char *const *choices);
// The caller goes on with the schema of an item, and a closing brace.
void schema_open_array(Buffer *out, size_t min_count, size_t max_count);
// Refers to the definition EXPERIMENT.KEY.
void schema_reference(Buffer *out, const Experiment *experiment, const char *key);

// From schema_parameters.c:

// What stands under a parameter's key: one value, a sweep's list or range, or two bounds.
typedef enum { AS_VALUE, AS_VALUES, AS_BOUNDS } KeyUse;

// An object whose keys are parameters. `more` holds further properties, each followed by a comma.
void schema_keyed_object(Buffer *out, const Experiment *experiment, const char *more, KeyUse use);
// Defines EXPERIMENT.KEY for each parameter. Like all definitions, each starts with a comma.
void schema_define_parameters(Buffer *out, const Experiment *experiment);

// From schema_plots.c:

void schema_plots(Buffer *out);
void schema_define_plot_parts(Buffer *out);
// Defines EXPERIMENT.plots.quantity: the names that x, y and at may take.
void schema_define_quantity(Buffer *out, const Experiment *experiment);
