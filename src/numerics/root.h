// Roots and peaks of a function of one variable, without the allocation that GSL's solvers need.
#pragma once

typedef double RootFunction(const void *context, double x);

// A root between `a` and `b`, to a few units in the last place. If the function has one sign at
// both, the end where it is nearer zero. It may be infinite in places.
double root_between(RootFunction *function, const void *context, double a, double b);

// A root in [0, high] that may be many powers of ten below `high`. 0 if the sign never changes.
double root_below(RootFunction *function, const void *context, double high);

// Where a function with one maximum between `low` and `high` has it, to 5e-9 of their distance.
double peak_between(RootFunction *function, const void *context, double low, double high);
