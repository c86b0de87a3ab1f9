#include "numerics/small_matrix.h"

#include <math.h>
#include <stdbool.h>

static void swap_rows(double *rows, size_t width, size_t a, size_t b) {
    for (size_t j = 0; a != b && j < width; j++) {
        double kept = rows[a * width + j];
        rows[a * width + j] = rows[b * width + j];
        rows[b * width + j] = kept;
    }
}

static void subtract_row(double *target, const double *source, size_t count, double factor) {
    for (size_t j = 0; j < count; j++) {
        target[j] -= factor * source[j];
    }
}

void matrix_solve(double *matrix, size_t size, double *sides, size_t side_count) {
    for (size_t k = 0; k < size; k++) {
        size_t best = k;
        for (size_t i = k + 1; i < size; i++) {
            best = fabs(matrix[i * size + k]) > fabs(matrix[best * size + k]) ? i : best;
        }
        swap_rows(matrix, size, k, best);
        swap_rows(sides, side_count, k, best);
        for (size_t i = k + 1; i < size; i++) {
            double factor = matrix[i * size + k] / matrix[k * size + k];
            subtract_row(&matrix[i * size + k], &matrix[k * size + k], size - k, factor);
            subtract_row(&sides[i * side_count], &sides[k * side_count], side_count, factor);
        }
    }
    for (size_t i = size; i-- > 0;) {
        double *row = &sides[i * side_count];
        for (size_t k = i + 1; k < size; k++) {
            subtract_row(row, &sides[k * side_count], side_count, matrix[i * size + k]);
        }
        for (size_t j = 0; j < side_count; j++) {
            row[j] /= matrix[i * size + i];
        }
    }
}

static void rotate_pairs(double *a, double *b, size_t count, size_t stride, double cosine,
                         double sine) {
    for (size_t j = 0; j < count * stride; j += stride) {
        double kept = a[j];
        a[j] = cosine * kept - sine * b[j];
        b[j] = sine * kept + cosine * b[j];
    }
}

// Turns the element at (p, q) to zero. False if it was as good as zero already. The angle θ has
// cot 2θ = (a_qq − a_pp) / (2 a_pq), and tan θ is the smaller root of t² + 2t cot 2θ − 1 = 0.
static bool rotate_away(double *matrix, size_t size, double *vectors, size_t p, size_t q) {
    const double rounding = 1e-15; // a few units in the diagonal's last place
    double off = matrix[p * size + q];
    double first = matrix[p * size + p];
    double second = matrix[q * size + q];
    if (fabs(off) <= rounding * (fabs(first) + fabs(second))) {
        return false;
    }
    double cotangent = (second - first) / (2 * off); // of twice the angle
    double tangent = copysign(1, cotangent) / (fabs(cotangent) + sqrt(cotangent * cotangent + 1));
    double cosine = 1 / sqrt(tangent * tangent + 1);
    rotate_pairs(&matrix[p * size], &matrix[q * size], size, 1, cosine, tangent * cosine);
    rotate_pairs(&matrix[p], &matrix[q], size, size, cosine, tangent * cosine);
    rotate_pairs(&vectors[p * size], &vectors[q * size], size, 1, cosine, tangent * cosine);
    matrix[p * size + q] = matrix[q * size + p] = 0;
    return true;
}

void matrix_diagonalize(double *matrix, size_t size, double *vectors) {
    const int most_sweeps = 30; // they converge quadratically, in about six
    for (size_t i = 0; i < size * size; i++) {
        vectors[i] = i / size == i % size;
    }
    bool turned = true;
    for (int sweep = 0; turned && sweep < most_sweeps; sweep++) {
        turned = false;
        for (size_t p = 0; p < size; p++) {
            for (size_t q = p + 1; q < size; q++) {
                turned |= rotate_away(matrix, size, vectors, p, q);
            }
        }
    }
}
