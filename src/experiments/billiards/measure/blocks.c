#include "experiments/billiards/measure/blocks.h"

#include "numerics/scalar.h"

#include <math.h>

double blocks_correlation(const double blocks[TIME_BLOCKS], int lag) {
    double mean = average_of(blocks, TIME_BLOCKS).mean;
    double products = 0;
    double squares = 0;
    for (int i = 0; i < TIME_BLOCKS; i++) {
        squares += (blocks[i] - mean) * (blocks[i] - mean);
        products += i >= lag ? (blocks[i] - mean) * (blocks[i - lag] - mean) : 0;
    }
    return products / squares;
}

// It is 1 + 2 Σ ρ(lag). The sum stops at the first ρ that is not positive, as the rest is noise.
// At least two samples are left, so that there is a spread to take.
double blocks_per_sample(const double blocks[TIME_BLOCKS]) {
    double sum = 1;
    for (int lag = 1; lag < TIME_BLOCKS / 2; lag++) {
        double correlation = blocks_correlation(blocks, lag);
        if (!(correlation > 0)) {
            break;
        }
        sum += 2 * correlation;
    }
    return lesser(sum, TIME_BLOCKS / 2.0);
}

// With g blocks to a sample, the mean of n blocks has the variance σ² g / n, and the mean square
// about that mean is s² = σ² (1 - g / n). So the variance is s² g / (n - g), of which average_of
// gives the case g = 1.
Average blocks_correlated_average(const double blocks[TIME_BLOCKS]) {
    Average average = average_of(blocks, TIME_BLOCKS);
    double per_sample = blocks_per_sample(blocks);
    average.standard_error *= sqrt(per_sample * (TIME_BLOCKS - 1) / (TIME_BLOCKS - per_sample));
    return average;
}
