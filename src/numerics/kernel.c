#include "numerics/kernel.h"

#include <stdlib.h>
#include <string.h>

SimdPath simd_best_path(void) {
#ifdef __x86_64__
    return __builtin_cpu_supports("avx2") ? SIMD_AVX2 : SIMD_BASELINE;
#else
    return SIMD_BASELINE;
#endif
}

const char *simd_path_name(SimdPath path) {
    return path == SIMD_AVX2 ? "avx2" : "baseline";
}

bool simd_choose_path(SimdPath *path, Error *error) {
    const char *forced = getenv("GEDANKEN_SIMD");
    *path = simd_best_path();
    if (!forced || !*forced || strcmp(forced, simd_path_name(*path)) == 0) {
        return true;
    }
    if (strcmp(forced, simd_path_name(SIMD_BASELINE)) == 0) {
        *path = SIMD_BASELINE;
        return true;
    }
    return FAIL_INPUT(error, "GEDANKEN_SIMD is \"%s\", but this CPU runs %s; change or unset it",
                      forced, *path == SIMD_AVX2 ? "baseline or avx2" : "only baseline");
}
