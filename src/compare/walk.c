// Goes through the values of two datasets whose points, and perhaps samples, lie in other places.
#include "compare/values.h"

typedef struct {
    const AlignedSweep *sweep;
    AxisList order;
    Column values, errors;
} WalkSide;

// One of the datasets' own axes.
typedef struct {
    const ResultAxis *golden, *actual;
    Column golden_places, actual_places; // with no dataset, places are matched by number
    const RowMatch *matches;             // at the present point
    size_t count, step;
} OwnAxis;

typedef struct {
    WalkSide golden, actual;
    OwnAxis own[RESULT_MAX_RANK];
    size_t own_count;
    ValuePair at;
} ValueWalk;

// Both sides are read in the golden's order, with the replicates fastest.
static void side_open(const DatasetPair *pair, const Result *result, const Dataset *dataset,
                      const AlignedSweep *sweep, WalkSide *side) {
    *side = (WalkSide){.sweep = sweep};
    for (size_t d = 0; d < dataset->rank; d++) {
        const ResultAxis *axis = dataset->axes[d];
        if (axis != sweep->replicates &&
            !result_axis(pair->judge.review->golden.result, axis->name)) {
            axis_list_add(&side->order, axis);
        }
    }
    for (size_t d = 0; d < pair->golden->rank; d++) {
        const ResultAxis *axis = result_axis(result, pair->golden->axes[d]->name);
        if (axis && axis != sweep->replicates) {
            axis_list_add(&side->order, axis);
        }
    }
    if (sweep->replicates) {
        axis_list_add(&side->order, sweep->replicates);
    }
    side->values = (Column){.dataset = dataset, .order = &side->order};
    side->errors = (Column){.dataset = review_standard_errors(pair->judge.review, result, dataset),
                            .order = &side->order};
}

static bool side_read(WalkSide *side, Position *position, ReplicatePool *pool, Error *error) {
    const ResultAxis *replicates = side->sweep->replicates;
    for (size_t i = replicates ? replicates->length : 1; i-- > 0;) {
        Cell value;
        Cell standard_error;
        if (replicates) {
            position->along[replicates->id] = i;
        }
        if (!column_get(&side->values, position, &value, error) ||
            !column_get(&side->errors, position, &standard_error, error)) {
            return false;
        }
        replicates_add(pool, &value, standard_error.real);
    }
    return true;
}

static bool read_values(ValueWalk *walk, Error *error) {
    ValuePair *at = &walk->at;
    ReplicatePool golden = {0};
    ReplicatePool actual = {0};
    if (!side_read(&walk->golden, &at->golden, &golden, error) ||
        !side_read(&walk->actual, &at->actual, &actual, error)) {
        return false;
    }
    replicates_estimate(&golden, &actual, &at->expected, &at->found);
    return true;
}

static void find_own_axes(const DatasetPair *pair, ValueWalk *walk) {
    const Review *review = pair->judge.review;
    for (size_t g = 0, a = 0; g < pair->golden->rank; g++) {
        if (pair->golden->axes[g]->swept) {
            continue;
        }
        while (a + 1 < pair->actual->rank && pair->actual->axes[a]->swept) {
            a++;
        }
        OwnAxis *own = &walk->own[walk->own_count++];
        *own = (OwnAxis){pair->golden->axes[g], pair->actual->axes[a++]};
        const Dataset *first = axis_coordinate(review->golden.result, own->golden);
        const Dataset *second = axis_coordinate(review->actual.result, own->actual);
        if (review->rules->common && first && second && first->content == HOLDS_REALS &&
            second->content == HOLDS_REALS) {
            own->golden_places = (Column){.dataset = first, .order = &walk->golden.order};
            own->actual_places = (Column){.dataset = second, .order = &walk->actual.order};
        }
    }
}

static bool read_places(Column *places, const ResultAxis *axis, Position position, Arena *arena,
                        RowField *field, Error *error) {
    field->reals = ARENA_NEW(arena, double, axis->length, error);
    bool ok = field->reals != NULL;
    for (size_t i = 0; ok && i < axis->length; i++) {
        Cell cell;
        position.along[axis->id] = i;
        ok = column_get(places, &position, &cell, error);
        field->reals[i] = cell.real;
    }
    return ok;
}

static bool match_places(OwnAxis *own, const ValuePair *at, Arena *arena, Error *error) {
    own->step = 0;
    own->count =
        own->golden->length < own->actual->length ? own->golden->length : own->actual->length;
    if (!own->golden_places.dataset) {
        return true;
    }
    RowField expected = {0};
    RowField found = {0};
    RowJoin join;
    if (!read_places(&own->golden_places, own->golden, at->golden, arena, &expected, error) ||
        !read_places(&own->actual_places, own->actual, at->actual, arena, &found, error) ||
        !rows_join(&(RowSet){own->golden->length, &expected, 1},
                   &(RowSet){own->actual->length, &found, 1}, TWINS_IN_ORDER, arena, &join,
                   error)) {
        return false;
    }
    own->matches = join.matches;
    own->count = join.match_count;
    return true;
}

static bool next_element(ValueWalk *walk) {
    for (size_t i = walk->own_count; i-- > 0;) {
        if (++walk->own[i].step < walk->own[i].count) {
            return true;
        }
        walk->own[i].step = 0;
    }
    return false;
}

static bool walk_point(ValueWalk *walk, ValueVisitor *visit, void *context, Error *error) {
    ValuePair *at = &walk->at;
    Arena arena = {0};
    bool ok = true;
    bool more = true;
    for (OwnAxis *own = walk->own; ok && own < walk->own + walk->own_count; own++) {
        ok = match_places(own, at, &arena, error);
        more &= own->count > 0;
    }
    for (; ok && more; more = next_element(walk)) {
        for (const OwnAxis *own = walk->own; own < walk->own + walk->own_count; own++) {
            const RowMatch *match = own->matches ? &own->matches[own->step] : NULL;
            at->golden.along[own->golden->id] = match ? match->golden.rows[0] : own->step;
            at->actual.along[own->actual->id] = match ? match->actual.rows[0] : own->step;
        }
        ok = read_values(walk, error) && visit(context, at, error);
    }
    arena_free(&arena);
    return ok;
}

bool walk_values(const DatasetPair *pair, const Position *only_at, ValueVisitor *visit,
                 void *context, Error *error) {
    const Review *review = pair->judge.review;
    const Alignment *alignment = pair->alignment;
    ValueWalk walk = {0};
    side_open(pair, review->golden.result, pair->golden, &alignment->golden, &walk.golden);
    side_open(pair, review->actual.result, pair->actual, &alignment->actual, &walk.actual);
    find_own_axes(pair, &walk);
    bool ok = true;
    for (size_t i = 0; ok && i < alignment->match_count; i++) {
        const RowMatch *match = alignment->matches ? &alignment->matches[i] : NULL;
        result_rows_locate(&alignment->golden.points, match ? match->golden.rows[0] : i,
                           &walk.at.golden);
        result_rows_locate(&alignment->actual.points, match ? match->actual.rows[0] : i,
                           &walk.at.actual);
        walk.at.point = point_number(review->golden.result, &walk.at.golden);
        if (!only_at || walk.at.point == point_number(review->golden.result, only_at)) {
            ok = walk_point(&walk, visit, context, error);
        }
    }
    for (size_t i = 0; i < walk.own_count; i++) {
        column_close(&walk.own[i].golden_places);
        column_close(&walk.own[i].actual_places);
    }
    column_close(&walk.golden.values);
    column_close(&walk.golden.errors);
    column_close(&walk.actual.values);
    column_close(&walk.actual.errors);
    return ok;
}
