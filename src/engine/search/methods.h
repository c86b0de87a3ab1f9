// The steps of a search. Each improves `place`, and leaves it as it was if it cannot.
#pragma once

#include "engine/search/problem.h"

// Place number `index` of the spread. The first is the config's own values, where they lie within
// the bounds, and else the middle.
void spread_place(const Search *search, const void *given, size_t index, double *shares);

enum { MAX_STARTS = 3 };

// Looks at the spread, and gives the best place of each valley that it finds, best first. Fails the
// point if no place can be run. `is_flat` says that every place had the same cost.
bool spread_find_starts(Problem *problem, SearchPlace starts[MAX_STARTS], size_t *count,
                        bool *is_flat, Error *error);

// Sets the problem's scales from the values at some places, each `value_count` long.
void solve_set_scales(Problem *problem, const double *values, size_t place_count);

// For one key and one target, if the values at its bounds lie on either side of the target.
void root_between_bounds(Problem *problem, SearchPlace *place);

// For `minimize` and `maximize`. False if it ran out of evaluations.
bool minimize_from(Problem *problem, SearchPlace *place);

// For `solve` and `fit`.
void least_squares_from(Problem *problem, SearchPlace *place);
