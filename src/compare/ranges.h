// Different releases round the values of a range ("from", "to") differently in their last bits.
// These comparisons allow for that, and for no more.
#pragma once

#include "compare/compare.h"

bool range_tolerance(const Dataset *dataset, Tolerance *tolerance, Error *error);
bool same_range_values(const Json *expected, const Json *found); // false but for lists of numbers
bool same_range_texts(const char *expected, const char *found);  // as cases store such lists
