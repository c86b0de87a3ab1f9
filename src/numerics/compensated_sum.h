// A sum that keeps what each addition rounds off, so that its error does not grow with the number
// of terms. A zeroed one is empty.
#pragma once

typedef struct {
    double rounded, remainder;
} CompensatedSum;

// Knuth's two-sum, which is exact whichever term is the larger.
static inline void compensated_add(CompensatedSum *sum, double term) {
    double rounded = sum->rounded + term;
    double term_taken = rounded - sum->rounded;
    sum->remainder += (sum->rounded - (rounded - term_taken)) + (term - term_taken);
    sum->rounded = rounded;
}

static inline double compensated_total(CompensatedSum sum) {
    return sum.rounded + sum.remainder;
}
