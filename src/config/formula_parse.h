// The text of a formula, to its tree.
#pragma once

#include "config/value.h"
#include "engine/formula.h"

enum { MAX_FORMULA_BYTES = 1000 };

// It may name the outputs of the reader's experiment. `what` names it in messages. `*unit` gets the
// unit of its value, or NULL if an operation has lost it.
bool formula_parse(const ConfigReader *reader, const char *text, const char *what, Place place,
                   Formula *formula, const char **unit);
