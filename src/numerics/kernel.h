// A file named *.kernel.c is compiled once for each path, with that path's flags, and the path is
// picked at run time. All paths must give the same bits.
//
//     KERNEL_DECLARE(void, scale, (double *values, size_t count));      in a header
//     void KERNEL(scale)(double *values, size_t count) { ... }          in scale.kernel.c
//     KERNEL_FOR(path, scale)(values, count);                           at the call
#pragma once

#include "base/error.h"

typedef enum { SIMD_BASELINE, SIMD_AVX2 } SimdPath;

// The fastest path that this CPU runs.
SimdPath simd_best_path(void);

// That path, or the one that GEDANKEN_SIMD names.
bool simd_choose_path(SimdPath *path, Error *error);
const char *simd_path_name(SimdPath path);

#ifdef KERNEL_PATH_AVX2
#define KERNEL(name) name##_avx2
#else
#define KERNEL(name) name##_baseline
#endif

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and a parameter list
#ifdef __x86_64__
#define KERNEL_DECLARE(Result, name, parameters)                                                   \
    Result name##_baseline parameters;                                                             \
    Result name##_avx2 parameters
#define KERNEL_FOR(path, name) ((path) == SIMD_AVX2 ? name##_avx2 : name##_baseline)
#else
#define KERNEL_DECLARE(Result, name, parameters) Result name##_baseline parameters
#define KERNEL_FOR(path, name) ((void)(path), name##_baseline)
#endif
// NOLINTEND(bugprone-macro-parentheses)
