// Some outputs are fitted, and have a flag that says where the fit means something. The values are
// stored and exported either way, but summaries, means, sensitivities and plots pass over those
// that are not sound.
#pragma once

#include "result/read/column.h"

// A column of the dataset's flag. It is a constant 1 if there is none, as in an older result.
Column soundness_of(const Result *result, const Dataset *dataset);

// Replaces a number that is not sound by NaN, and says so in `unsound`.
bool soundness_apply(Column *soundness, const Position *position, Cell *cell, bool *unsound,
                     Error *error);
