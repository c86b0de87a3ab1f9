// Both sides are sorted by their keys. Each run of equal actual rows then finds its golden rows one
// key at a time, so that a time is sought only among those of its own point.
#include "compare/rows.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define KEY_TOLERANCE 1e-9   // relative, as for --at
enum { MOST_SPELLINGS = 8 }; // near values that are tried for one key; it bounds the search

static int order_of(const RowField *key, size_t row, const RowField *other, size_t other_row) {
    return key->texts ? strcmp(key->texts[row], other->texts[other_row])
                      : order_of_reals(key->reals[row], other->reals[other_row]);
}

bool rows_share(const RowField *key, size_t first, size_t second) {
    return order_of(key, first, key, second) == 0;
}

static int order_by_keys(const RowSet *rows, size_t first, size_t second) {
    int order = 0;
    for (size_t k = 0; order == 0 && k < rows->key_count; k++) {
        order = order_of(&rows->keys[k], first, &rows->keys[k], second);
    }
    return order;
}

static int order_rows(const void *left, const void *right, void *rows) {
    uint32_t first = *(const uint32_t *)left;
    uint32_t second = *(const uint32_t *)right;
    int order = order_by_keys(rows, first, second);
    return order ? order : (first > second) - (first < second);
}

static const uint32_t *sorted_rows(RowSet rows, Arena *arena, Error *error) {
    uint32_t *order = ARENA_NEW(arena, uint32_t, rows.count, error);
    for (size_t row = 0; order && row < rows.count; row++) {
        order[row] = (uint32_t)row;
    }
    if (order) {
        qsort_r(order, rows.count, sizeof *order, order_rows, &rows);
    }
    return order;
}

// How many rows of the span come before the value, or with `or_equal`, not after it.
static size_t count_before(const RowField *key, RowSpan span, const RowField *other, size_t row,
                           bool or_equal) {
    size_t low = 0;
    size_t high = span.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (order_of(key, span.rows[middle], other, row) < (int)or_equal) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static RowSpan equal_rows(const RowField *key, RowSpan span, const RowField *other, size_t row) {
    size_t start = count_before(key, span, other, row, false);
    return (RowSpan){span.rows + start, count_before(key, span, other, row, true) - start};
}

// The step to the nearest other value. The tolerance is relative to this too, so that a key of 0
// still matches the 1e-17 that adding up steps may have left in its place.
static double step_beside(const RowField *key, RowSpan span, RowSpan equal) {
    double value = key->reals[equal.rows[0]];
    bool has_next = equal.rows + equal.count < span.rows + span.count;
    double below = equal.rows > span.rows ? value - key->reals[equal.rows[-1]] : NAN;
    double step = fmin(below, has_next ? key->reals[equal.rows[equal.count]] - value : NAN);
    return isfinite(step) ? step : 0;
}

typedef struct {
    const RowSet *golden, *actual;
    size_t row;        // of the actual
    size_t keys_found; // the most that any golden row has matched
} RowSearch;

// The rows that hold the nearest value outside `tried`, if it is near enough; else none.
static RowSpan next_nearest(const RowField *key, RowSpan span, RowSpan tried, double value) {
    const uint32_t *after = tried.rows + tried.count;
    double below = tried.rows > span.rows ? value - key->reals[tried.rows[-1]] : NAN;
    double above = after < span.rows + span.count ? key->reals[*after] - value : NAN;
    double gap = fmin(below, above);
    if (!isfinite(gap)) {
        return (RowSpan){0};
    }
    RowSpan near = equal_rows(key, span, key, gap == below ? tried.rows[-1] : *after);
    double size = fmax(fabs(key->reals[near.rows[0]]), step_beside(key, span, near));
    return gap <= KEY_TOLERANCE * size ? near : (RowSpan){0};
}

// The rows of the span that match from key number `k` on. A table may round one value differently
// in different rows, so if the exact value finds no row, the nearest values are tried.
static RowSpan find_rows(RowSearch *search, RowSpan span, size_t k) {
    if (span.count == 0) {
        return span;
    }
    search->keys_found = k > search->keys_found ? k : search->keys_found;
    if (k == search->golden->key_count) {
        return span;
    }
    const RowField *key = &search->golden->keys[k];
    const RowField *other = &search->actual->keys[k];
    RowSpan tried = equal_rows(key, span, other, search->row);
    RowSpan found = find_rows(search, tried, k + 1);
    for (int i = 0; found.count == 0 && key->reals && i < MOST_SPELLINGS; i++) {
        RowSpan near = next_nearest(key, span, tried, other->reals[search->row]);
        if (near.count == 0) {
            break;
        }
        tried =
            (RowSpan){near.rows < tried.rows ? near.rows : tried.rows, tried.count + near.count};
        found = find_rows(search, near, k + 1);
    }
    return found;
}

static void add_match(RowJoin *join, RowSpan golden, RowSpan actual, Buffer *matches) {
    buffer_append(matches, &(RowMatch){golden, actual}, sizeof(RowMatch));
    for (size_t i = 0; i < golden.count; i++) {
        join->golden_met[golden.rows[i]] = true;
    }
    for (size_t i = 0; i < actual.count; i++) {
        join->actual_met[actual.rows[i]] = true;
    }
}

static void match_twins(RowJoin *join, RowSpan golden, RowSpan actual, TwinRule twins,
                        Buffer *matches) {
    if (twins == TWINS_POOLED) {
        add_match(join, golden, actual, matches);
        return;
    }
    size_t fewer = golden.count < actual.count ? golden.count : actual.count;
    size_t more = golden.count + actual.count - fewer;
    for (size_t i = 0;
         golden.count > 0 && actual.count > 0 && i < (twins == TWINS_REUSED ? more : fewer); i++) {
        add_match(join, (RowSpan){golden.rows + i % golden.count, 1},
                  (RowSpan){actual.rows + i % actual.count, 1}, matches);
    }
}

static int order_matches(const void *left, const void *right) {
    const RowMatch *a = left;
    const RowMatch *b = right;
    uint64_t first = (uint64_t)a->golden.rows[0] << 32 | a->actual.rows[0];
    uint64_t second = (uint64_t)b->golden.rows[0] << 32 | b->actual.rows[0];
    return (first > second) - (first < second);
}

static bool keep_matches(RowJoin *join, Buffer *matches, Arena *arena, Error *error) {
    join->match_count = matches->size / sizeof(RowMatch);
    join->matches =
        buffer_check(matches, error) ? ARENA_NEW(arena, RowMatch, join->match_count, error) : NULL;
    if (join->matches) {
        memcpy(join->matches, buffer_text(matches), matches->size);
        qsort(join->matches, join->match_count, sizeof(RowMatch), order_matches);
    }
    buffer_free(matches);
    return join->matches != NULL;
}

bool rows_join(const RowSet *golden, const RowSet *actual, TwinRule twins, Arena *arena,
               RowJoin *join, Error *error) {
    const uint32_t *actual_order = sorted_rows(*actual, arena, error);
    *join = (RowJoin){.golden_order = sorted_rows(*golden, arena, error),
                      .golden_met = ARENA_NEW(arena, bool, golden->count, error),
                      .actual_met = ARENA_NEW(arena, bool, actual->count, error),
                      .keys_found = ARENA_NEW(arena, uint16_t, actual->count, error)};
    if (!actual_order || !join->golden_order || !join->golden_met || !join->actual_met ||
        !join->keys_found) {
        return false;
    }
    Buffer matches = {0};
    for (size_t start = 0, end = 0; start < actual->count; start = end) {
        size_t row = actual_order[start];
        while (end < actual->count && order_by_keys(actual, row, actual_order[end]) == 0) {
            end++;
        }
        RowSearch search = {golden, actual, row};
        RowSpan span = find_rows(&search, (RowSpan){join->golden_order, golden->count}, 0);
        for (size_t i = start; i < end; i++) {
            join->keys_found[actual_order[i]] = (uint16_t)search.keys_found;
        }
        if (span.count > 0) {
            match_twins(join, span, (RowSpan){actual_order + start, end - start}, twins, &matches);
        }
    }
    return keep_matches(join, &matches, arena, error);
}
