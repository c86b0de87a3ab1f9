#include "numerics/complex_system.h"

#include "numerics/lanes.h"

// target -= (real + i imaginary) · source, over one block of columns. Each has its imaginary parts
// its own width after its real ones.
LANES_INLINE void subtract_block(float *target, size_t width, const float *source,
                                 size_t source_width, float real, float imaginary) {
#pragma GCC unroll 4
    for (size_t j = 0; j < SYSTEM_BLOCK; j += FLOAT_LANES) {
        Floats x = floats_load(&source[j]);
        Floats y = floats_load(&source[source_width + j]);
        floats_store(&target[j], floats_load(&target[j]) - (real * x - imaginary * y));
        floats_store(&target[width + j],
                     floats_load(&target[width + j]) - (real * y + imaginary * x));
    }
}

// From each of `count` rows (1 or 2), takes its multiples of the `depth` pivot rows from `first`
// on, in every column past their block. Nearly all of the time goes here.
LANES_INLINE void update_rows(const ComplexSystem *system, size_t row, size_t count, size_t first,
                              size_t depth) {
    size_t width = system->width;
    float *target = complex_system_row(system, row);
    for (size_t j = first + SYSTEM_BLOCK; j < width; j += (size_t)2 * FLOAT_LANES) {
        Floats sums[4][2]; // the real and imaginary parts of each row, two vectors wide
#pragma GCC unroll 8
        for (size_t i = 0; i < 4 * count; i++) {
            sums[i / 2][i % 2] = floats_load(&target[i / 2 * width + j + i % 2 * FLOAT_LANES]);
        }
        for (size_t k = first; k < first + depth; k++) {
            const float *pivot_row = complex_system_row(system, k) + j;
#pragma GCC unroll 4
            for (size_t i = 0; i < 2 * count; i++) {
                size_t part = i / 2 * 2;
                Floats x = floats_load(&pivot_row[i % 2 * FLOAT_LANES]);
                Floats y = floats_load(&pivot_row[width + i % 2 * FLOAT_LANES]);
                float real = target[part * width + k];
                float imaginary = target[(part + 1) * width + k];
                sums[part][i % 2] -= real * x - imaginary * y;
                sums[part + 1][i % 2] -= real * y + imaginary * x;
            }
        }
#pragma GCC unroll 8
        for (size_t i = 0; i < 4 * count; i++) {
            floats_store(&target[i / 2 * width + j + i % 2 * FLOAT_LANES], sums[i / 2][i % 2]);
        }
    }
}

// Swaps rows so that the column's largest element, from the diagonal down, is on the diagonal.
static void raise_pivot(const ComplexSystem *system, size_t column, size_t first) {
    size_t best = column;
    float largest = 0;
    for (size_t i = column; i < system->size; i++) {
        const float *row = complex_system_row(system, i);
        float size = fabsf(row[column]) + fabsf(row[system->width + column]);
        if (size > largest) {
            largest = size;
            best = i;
        }
    }
    float *upper = complex_system_row(system, column);
    float *lower = complex_system_row(system, best);
    for (size_t j = first; best != column && j < 2 * system->width; j++) {
        float kept = upper[j];
        upper[j] = lower[j];
        lower[j] = kept;
    }
}

// Eliminates one column within its block. It leaves the multipliers under the pivot, and the
// pivot's reciprocal in the pivot's place.
static void eliminate(const ComplexSystem *system, size_t column, size_t first) {
    size_t width = system->width;
    float *pivot_row = complex_system_row(system, column);
    float norm = pivot_row[column] * pivot_row[column] +
                 pivot_row[width + column] * pivot_row[width + column];
    float x = pivot_row[column] /= norm;
    float y = pivot_row[width + column] /= -norm;
    // The pivot row's block, with zeros up to the pivot, which spare the earlier multipliers.
    float past_pivot[2 * SYSTEM_BLOCK] = {0};
    for (size_t j = column + 1; j < first + SYSTEM_BLOCK; j++) {
        past_pivot[j - first] = pivot_row[j];
        past_pivot[SYSTEM_BLOCK + j - first] = pivot_row[width + j];
    }
    for (size_t i = column + 1; i < system->size; i++) {
        float *row = complex_system_row(system, i);
        float real = row[column] * x - row[width + column] * y;
        float imaginary = row[column] * y + row[width + column] * x;
        subtract_block(&row[first], width, past_pivot, SYSTEM_BLOCK, real, imaginary);
        row[column] = real;
        row[width + column] = imaginary;
    }
}

static void substitute_back(const ComplexSystem *system) {
    size_t width = system->width;
    for (size_t i = system->size; i-- > 0;) {
        const float *row = complex_system_row(system, i);
        float *sides = complex_system_sides(system, i);
        for (size_t k = i + 1; k < system->size; k++) {
            subtract_block(sides, width, complex_system_sides(system, k), width, row[k],
                           row[width + k]);
        }
        for (size_t j = 0; j < SYSTEM_BLOCK; j++) {
            float real = sides[j];
            sides[j] = real * row[i] - sides[width + j] * row[width + i];
            sides[width + j] = real * row[width + i] + sides[width + j] * row[i];
        }
    }
}

// Each block of columns is eliminated first. Its multipliers then update the rest of the matrix in
// one pass, which keeps the sums in registers.
void KERNEL(complex_system_solve)(const ComplexSystem *system) {
    size_t size = system->size;
    for (size_t first = 0; first < size; first += SYSTEM_BLOCK) {
        size_t depth = size - first < SYSTEM_BLOCK ? size - first : SYSTEM_BLOCK;
        for (size_t k = first; k < first + depth; k++) {
            raise_pivot(system, k, first);
            eliminate(system, k, first);
        }
        size_t row = first + 1;
        for (; row < first + depth; row++) {
            update_rows(system, row, 1, first, row - first);
        }
        for (; row + 1 < size; row += 2) {
            update_rows(system, row, 2, first, depth);
        }
        if (row < size) {
            update_rows(system, row, 1, first, depth);
        }
    }
    substitute_back(system);
}
