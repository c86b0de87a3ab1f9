// An experiment's tables as a person reads them.
#pragma once

#include "base/buffer.h"
#include "experiments/experiment.h"

typedef enum { STYLE_PLAIN, STYLE_MARKDOWN, STYLE_MAN } TextStyle;

void describe_experiment(Buffer *out, const Experiment *experiment, TextStyle style);

// Appends text that roff will not take for commands or escapes.
void roff_write(Buffer *out, const char *text);
