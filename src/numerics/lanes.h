// Vectors as wide as the kernel path's registers, for *.kernel.c files. The operators + - * / and
// the comparisons work on them lane by lane; a comparison gives a mask of all ones or all zeros.
//
// The lane count differs between paths. So that the bits do not, a lane must never depend on its
// neighbors, and a sum must use a fixed number of accumulators (a multiple of MAX_*_LANES).
#pragma once

#include "numerics/kernel_language.h"
#include "numerics/portable_math.h"

#include <sleef.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifdef __x86_64__
#include <immintrin.h>
#endif

// X86(add_pd) names the intrinsic of this width; SLEEF_D(sin, u10) the matching SLEEF function.
#if defined(__AVX2__)
#define VECTOR_BYTES 32
#define X86(name) _mm256_##name
#define SLEEF_D(name, accuracy) Sleef_cinz_##name##d4_##accuracy##avx
#elif defined(__x86_64__)
#define VECTOR_BYTES 16
#define X86(name) _mm_##name
#define SLEEF_D(name, accuracy) Sleef_cinz_##name##d2_##accuracy##sse2
#else
#define VECTOR_BYTES 16
#endif

enum {
    DOUBLE_LANES = VECTOR_BYTES / 8,
    FLOAT_LANES = VECTOR_BYTES / 4,
    MAX_DOUBLE_LANES = 4,
    MAX_FLOAT_LANES = 8,
    ALL_LANES = (1 << DOUBLE_LANES) - 1, // as doubles_mask_bits has them
};

typedef double Doubles __attribute__((vector_size(VECTOR_BYTES)));
typedef float Floats __attribute__((vector_size(VECTOR_BYTES)));
typedef __typeof__((Doubles){0} < (Doubles){0}) DoubleMask;
typedef int32_t FloatMask __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t Ints __attribute__((vector_size(VECTOR_BYTES)));
typedef uint32_t Words __attribute__((vector_size(VECTOR_BYTES)));
typedef uint64_t LongWords __attribute__((vector_size(VECTOR_BYTES)));

#define LANES_INLINE static inline __attribute__((always_inline))

// The vector whose lane i is ELEMENT(i, ...). A loop would go through memory.
#if VECTOR_BYTES == 32
#define DOUBLES_OF(ELEMENT, ...)                                                                   \
    ((Doubles){ELEMENT(0, __VA_ARGS__), ELEMENT(1, __VA_ARGS__), ELEMENT(2, __VA_ARGS__),          \
               ELEMENT(3, __VA_ARGS__)})
#else
#define DOUBLES_OF(ELEMENT, ...) ((Doubles){ELEMENT(0, __VA_ARGS__), ELEMENT(1, __VA_ARGS__)})
#endif

// One member of DOUBLE_LANES structs, from an array of pointers to them.
#define GATHER(pointers, member) DOUBLES_OF(GATHERED, pointers, member)
#define GATHERED(lane, pointers, member) (pointers)[lane]->member

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names

// On x86 one instruction or library call; elsewhere the same result lane by lane.
#ifdef X86
#define LANEWISE(Vector, vector_form, lane_form) return (Vector)(vector_form)
#else
#define LANEWISE(Vector, vector_form, lane_form)                                                   \
    Vector result = {0};                                                                           \
    for (size_t i = 0; i < sizeof result / sizeof result[0]; i++) {                                \
        result[i] = lane_form;                                                                     \
    }                                                                                              \
    return result
#endif

// Defines doubles_load, _store, _splat, _select, _keep, _min, _max, _abs and _sqrt, and floats_
// likewise. keep gives 0 outside its mask; min and max return `b` when either is NaN.
#define LANES_BASICS(prefix, Vector, Mask, Scalar, x86_suffix, scalar_sqrt)                        \
    LANES_INLINE Vector prefix##_load(const Scalar *source) {                                      \
        Vector x;                                                                                  \
        memcpy(&x, source, sizeof x);                                                              \
        return x;                                                                                  \
    }                                                                                              \
    LANES_INLINE void prefix##_store(Scalar *target, Vector x) {                                   \
        memcpy(target, &x, sizeof x);                                                              \
    }                                                                                              \
    LANES_INLINE Vector prefix##_splat(Scalar x) {                                                 \
        return x - (Vector){0};                                                                    \
    }                                                                                              \
    LANES_INLINE Vector prefix##_select(Mask mask, Vector if_set, Vector if_clear) {               \
        return (Vector)((mask & (Mask)if_set) | (~mask & (Mask)if_clear));                         \
    }                                                                                              \
    LANES_INLINE Vector prefix##_keep(Mask mask, Vector x) {                                       \
        return (Vector)(mask & (Mask)x);                                                           \
    }                                                                                              \
    LANES_INLINE Vector prefix##_min(Vector a, Vector b) {                                         \
        LANEWISE(Vector, X86(min_##x86_suffix)(a, b), a[i] < b[i] ? a[i] : b[i]);                  \
    }                                                                                              \
    LANES_INLINE Vector prefix##_max(Vector a, Vector b) {                                         \
        LANEWISE(Vector, X86(max_##x86_suffix)(a, b), a[i] > b[i] ? a[i] : b[i]);                  \
    }                                                                                              \
    LANES_INLINE Vector prefix##_abs(Vector x) {                                                   \
        return (Vector)((Mask)x & ~(Mask)prefix##_splat((Scalar)-0.0));                            \
    }                                                                                              \
    LANES_INLINE Vector prefix##_sqrt(Vector x) {                                                  \
        LANEWISE(Vector, X86(sqrt_##x86_suffix)(x), scalar_sqrt(x[i]));                            \
    }

// Defines doubles_NAME, with the bits of portable_NAME.
#define LANES_UNARY(name)                                                                          \
    LANES_INLINE Doubles doubles_##name(Doubles x) {                                               \
        LANEWISE(Doubles, SLEEF_D(name, u10)(x), portable_##name(x[i]));                           \
    }

#define LANES_BINARY(name)                                                                         \
    LANES_INLINE Doubles doubles_##name(Doubles a, Doubles b) {                                    \
        LANEWISE(Doubles, SLEEF_D(name, u10)(a, b), portable_##name(a[i], b[i]));                  \
    }

// NOLINTEND(bugprone-macro-parentheses)

LANES_BASICS(doubles, Doubles, DoubleMask, double, pd, sqrt)
LANES_BASICS(floats, Floats, FloatMask, float, ps, sqrtf)
LANES_UNARY(sin)
LANES_UNARY(cos)
LANES_UNARY(exp)
LANES_UNARY(expm1)
LANES_UNARY(log)
LANES_UNARY(log1p)
LANES_UNARY(cbrt)
LANES_BINARY(pow)
LANES_BINARY(atan2)

LANES_INLINE LongWords doubles_bits(Doubles x) {
    return (LongWords)x;
}

LANES_INLINE Doubles doubles_from_bits(LongWords bits) {
    return (Doubles)bits;
}

LANES_INLINE Words floats_bits(Floats x) {
    return (Words)x;
}

LANES_INLINE Floats floats_from_bits(Words bits) {
    return (Floats)bits;
}

LANES_INLINE Floats floats_from_ints(Ints x) {
    return __builtin_convertvector(x, Floats);
}

// Rounds toward 0.
LANES_INLINE Ints ints_from_floats(Floats x) {
    return __builtin_convertvector(x, Ints);
}

LANES_INLINE Floats floats_negate_where(FloatMask mask, Floats x) {
    return (Floats)((Ints)x ^ (mask & INT32_MIN));
}

// Bit i is set where lane i of the mask is.
LANES_INLINE unsigned doubles_mask_bits(DoubleMask mask) {
#ifdef X86
    return (unsigned)X86(movemask_pd)((Doubles)mask);
#else
    return (unsigned)((mask[0] & 1) | (mask[1] & 2));
#endif
}

LANES_INLINE unsigned floats_mask_bits(FloatMask mask) {
#ifdef X86
    return (unsigned)X86(movemask_ps)((Floats)mask);
#else
    return (unsigned)((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
#endif
}
