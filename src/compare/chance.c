#include "compare/chance.h"

#include "numerics/portable_math.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

#define RARE_ALARM 0.01     // the chance for which another --sigma is offered
#define LEAST_STATED 0.0001 // the tails of real estimates are not known any better
#define MOST_STATED 0.99    // so that it is never rounded up to 100%
#define HIGHEST_OFFER 100   // of --sigma; it ends the search for one

void chance_count(TestCounts *tests, double freedom) {
    tests->by_freedom[(size_t)fmin(fmax(round(freedom), 1), MOST_FREEDOM)]++;
}

// The chance that at least one value lies beyond `sigma`: 1 - (the product of each one's chance to
// pass), from Student's distribution. That takes the values as independent. For normal variables,
// correlation can only lower it: Šidák, "Rectangular confidence regions for the means of
// multivariate normal distributions", J. Am. Stat. Assoc. 62, 626 (1967).
static double false_alarm_chance(const TestCounts *tests, double sigma) {
    double all_pass = 1;
    for (size_t freedom = 1; freedom <= MOST_FREEDOM; freedom++) {
        if (tests->by_freedom[freedom] > 0) {
            double passes = 1 - 2 * gsl_cdf_tdist_Q(sigma, (double)freedom);
            all_pass *= portable_pow(passes, (double)tests->by_freedom[freedom]);
        }
    }
    return 1 - all_pass;
}

void chance_describe(const TestCounts *tests, double sigma, Buffer *out) {
    size_t count = 0;
    for (size_t freedom = 1; freedom <= MOST_FREEDOM; freedom++) {
        count += tests->by_freedom[freedom];
    }
    if (count == 0) {
        return;
    }
    double chance = false_alarm_chance(tests, sigma);
    const char *bound = chance < LEAST_STATED ? "under" : chance > MOST_STATED ? "over" : "up to";
    buffer_print(
        out, "%zu value%s tested at %g standard errors; the chance of a false alarm is %s %.2g%%",
        count, count == 1 ? "" : "s", sigma, bound,
        100 * fmin(fmax(chance, LEAST_STATED), MOST_STATED));
    for (int tenths = 1; chance > RARE_ALARM && tenths <= 10 * HIGHEST_OFFER; tenths++) {
        if (false_alarm_chance(tests, tenths / 10.0) <= RARE_ALARM) {
            buffer_print(out, ", and --sigma %g makes it %g%%", tenths / 10.0, 100 * RARE_ALARM);
            break;
        }
    }
    buffer_print(out, "\n");
}
