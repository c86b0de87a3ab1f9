// The places that a search looks at first, so that it does not take a near valley for the deepest.
#include "engine/number_key.h"
#include "engine/search/methods.h"
#include "numerics/portable_math.h"

#include <stdlib.h>
#include <string.h>

// Roberts's sequence (2018): steps of 1/phi^k along key k, where phi^(n+1) = phi + 1, cover a cube
// of n sides evenly for any number of places.
static double even_share(size_t key, size_t key_count, size_t index) {
    enum { ROUNDS = 40 }; // of phi <- (1 + phi)^(1/(n+1)); each at least halves the error
    double phi = 2;
    for (int i = 0; i < ROUNDS; i++) {
        phi = portable_pow(1 + phi, 1 / (double)(key_count + 1));
    }
    double share = 0.5 + (double)index * portable_pow(phi, -(double)(key + 1));
    return share - floor(share);
}

void spread_place(const Search *search, const void *given, size_t index, double *shares) {
    for (size_t key = 0; key < search->varied_count; key++) {
        const Varied *varied = &search->varied[key];
        if (index == 0) {
            double value = number_key_get(varied->key, given);
            bool is_inside = value > varied->low && value < varied->high;
            shares[key] = is_inside ? varied_share(varied, value) : 0.5;
        } else if (search->varied_count == 1) { // a grid, with both bounds
            shares[key] = (double)(index - 1) / fmax((double)search->spread - 2, 1);
        } else {
            shares[key] = even_share(key, search->varied_count, index);
        }
    }
}

// A miss is measured against its target. A target of zero has no size of its own, so it takes the
// least miss among the places. A scale is kept above `least_ratio` of the larger misses, since
// round-off would let no place meet a smaller one.
void solve_set_scales(Problem *problem, const double *values, size_t place_count) {
    const double least_ratio = 1e-6;
    const Search *search = problem->search;
    for (size_t i = 0; i < search->quantity_count; i++) {
        double target = search->targets[i];
        double least = INFINITY;
        double most = 0;
        for (size_t place = 0; place < place_count; place++) { // fmin and fmax pass over NaN
            double miss = fabs(values[place * problem->value_count + i] - target);
            least = fmin(least, miss);
            most = fmax(most, miss);
        }
        double typical = most > 0 ? fmax(least, least_ratio * most) : 1;
        problem->scales[i] = target == 0 ? typical : fmax(fabs(target), least_ratio * typical);
    }
}

typedef struct {
    Problem *problem;
    SearchPlace *places;
    double *values; // of each place, if `solve` needs them for its scales
    Error first_reason;
} Spread;

static void look_at(void *context, size_t index) {
    Spread *spread = context;
    Problem *problem = spread->problem;
    SearchPlace *place = &spread->places[index];
    size_t count = problem->value_count;
    double *own = spread->values ? NULL : malloc(count * sizeof *own);
    double *values = spread->values ? spread->values + index * count : own;
    spread_place(problem->search, problem->given, index, place->shares);
    place->cost = INFINITY;
    if (!values) {
        problem_stop_for_memory(problem);
    } else if (problem_values(problem, place->shares, values,
                              index == 0 ? &spread->first_reason : NULL)) {
        place->cost = own ? problem_residuals(problem, own) : 0;
    } else {
        for (size_t i = 0; i < count; i++) {
            values[i] = NAN;
        }
    }
    free(own);
}

static double squared_distance(const SearchPlace *a, const SearchPlace *b, size_t key_count) {
    double sum = 0;
    for (size_t key = 0; key < key_count; key++) {
        sum += (a->shares[key] - b->shares[key]) * (a->shares[key] - b->shares[key]);
    }
    return sum;
}

static bool is_better(const SearchPlace *places, size_t one, size_t other) {
    return places[one].cost < places[other].cost ||
           (places[one].cost == places[other].cost && one < other);
}

// Topographical optimization (Torn and Viitanen, 1992): a place starts a valley if none of its
// nearest neighbors is better.
static bool starts_a_valley(const Search *search, const SearchPlace *places, size_t index) {
    size_t key_count = search->varied_count;
    size_t neighbor_count = 2 * key_count + 1; // one on each side along each key, and one more
    double to_better = INFINITY;
    for (size_t i = 0; i < search->spread; i++) {
        if (is_better(places, i, index)) {
            to_better = fmin(to_better, squared_distance(&places[i], &places[index], key_count));
        }
    }
    size_t nearer = 0;
    for (size_t i = 0; i < search->spread; i++) {
        nearer += i != index && squared_distance(&places[i], &places[index], key_count) < to_better;
    }
    return isfinite(places[index].cost) && (nearer >= neighbor_count || isinf(to_better));
}

static size_t pick_starts(const Search *search, const SearchPlace *places,
                          SearchPlace starts[MAX_STARTS]) {
    size_t count = 0;
    for (size_t i = 0; i < search->spread; i++) {
        size_t rank = count;
        while (rank > 0 && places[i].cost < starts[rank - 1].cost) {
            rank--;
        }
        if (rank < MAX_STARTS && starts_a_valley(search, places, i)) {
            count += count < MAX_STARTS;
            memmove(starts + rank + 1, starts + rank, (count - rank - 1) * sizeof *starts);
            starts[rank] = places[i];
        }
    }
    return count;
}

bool spread_find_starts(Problem *problem, SearchPlace starts[MAX_STARTS], size_t *count,
                        bool *is_flat, Error *error) {
    const Search *search = problem->search;
    Arena *scratch = problem->point->scratch;
    size_t size = search->spread;
    bool solves = search->aim == AIM_SOLVE;
    Spread spread = {problem, ARENA_NEW(scratch, SearchPlace, size, error),
                     solves ? ARENA_NEW(scratch, double, size * problem->value_count, error)
                            : NULL};
    if (!spread.places || (solves && !spread.values)) {
        return false;
    }
    workers_run(problem->context->workers, size, look_at, &spread);
    if (solves) {
        solve_set_scales(problem, spread.values, size);
    }
    *is_flat = size > 1;
    for (size_t i = 0; i < size; i++) {
        if (solves && isfinite(spread.places[i].cost)) {
            spread.places[i].cost =
                problem_residuals(problem, spread.values + i * problem->value_count);
        }
        *is_flat &= spread.places[i].cost == spread.places[0].cost;
    }
    *count = pick_starts(search, spread.places, starts);
    return *count > 0 ||
           FAIL_POINT(
               error,
               "the search found no good place among the %zu that it tried; at the first, %s", size,
               spread.first_reason.message);
}
