// Chooses what to draw of a dataset: its map if it has rows and columns, or else a curve along the
// axis that tells most.
#include "compare/values.h"

#include "report/wording.h"

#include <string.h>

typedef struct {
    DatasetPair *pair;
    const ResultAxis *across, *down, *colors; // NULL for none
    AxisList fixed;                           // the rest stay at the worst value
    Column places;                            // along a curve
    Sketch *sketch;
} DatasetSketcher;

static const ResultAxis *axis_named(const Dataset *dataset, const char *name) {
    for (size_t d = 0; d < dataset->rank; d++) {
        if (strcmp(dataset->axes[d]->name, name) == 0) {
            return dataset->axes[d];
        }
    }
    return NULL;
}

// The higher, the better the axis suits a curve.
static int merit_for_a_curve(const Result *result, const ResultAxis *axis) {
    enum { UNFIT, NAMED, SWEPT, NUMBERED, WITH_COORDINATE };
    if (axis->length < 2 || !axis->scale) {
        return UNFIT;
    }
    if (axis->scale->content == HOLDS_TEXT) {
        return NAMED;
    }
    if (axis->swept) {
        return SWEPT;
    }
    return axis_coordinate(result, axis) == axis->scale ? NUMBERED : WITH_COORDINATE;
}

static void choose_axes(DatasetSketcher *sketcher, const Result *result) {
    const Dataset *dataset = sketcher->pair->golden;
    const ResultAxis *averaged = sketcher->pair->alignment->golden.replicates;
    const ResultAxis *channel = axis_named(dataset, "channel");
    const ResultAxis *row = axis_named(dataset, "row");
    const ResultAxis *column = axis_named(dataset, "column");
    if (row && column && row->length > 1 && column->length > 1) {
        sketcher->across = column;
        sketcher->down = row;
        bool is_image =
            channel && channel->length == SKETCH_COLORS && dataset->content != HOLDS_REALS;
        sketcher->colors = is_image ? channel : NULL;
    }
    for (size_t d = 0; !sketcher->down && d < dataset->rank; d++) {
        const ResultAxis *axis = dataset->axes[d];
        const ResultAxis *best = sketcher->across;
        int gain = best ? merit_for_a_curve(result, axis) - merit_for_a_curve(result, best) : 1;
        if (axis != averaged && (gain > 0 || (gain == 0 && axis->length > best->length))) {
            sketcher->across = axis;
        }
    }
    for (size_t d = 0; d < dataset->rank; d++) {
        const ResultAxis *axis = dataset->axes[d];
        if (axis != averaged && axis != sketcher->across && axis != sketcher->down &&
            axis != sketcher->colors) {
            axis_list_add(&sketcher->fixed, axis);
        }
    }
}

static size_t length_or_one(const ResultAxis *axis) {
    return axis ? axis->length : 1;
}

static size_t place_along(const ResultAxis *axis, const Position *position) {
    return axis ? position->along[axis->id] : 0;
}

static bool sketch_visited(void *context, const ValuePair *values, Error *error) {
    DatasetSketcher *sketcher = context;
    for (size_t i = 0; i < sketcher->fixed.count; i++) {
        const ResultAxis *axis = sketcher->fixed.items[i];
        if (place_along(axis, &values->golden) != place_along(axis, &sketcher->pair->worst)) {
            return true;
        }
    }
    SketchPlace place = {place_along(sketcher->across, &values->golden),
                         place_along(sketcher->down, &values->golden),
                         place_along(sketcher->colors, &values->golden)};
    Cell x;
    if (!column_get(&sketcher->places, &values->golden, &x, error)) {
        return false;
    }
    place.x = sketcher->places.dataset ? x.real : (double)place.column;
    sketch_add(
        sketcher->sketch, place, &values->expected, &values->found,
        judge_weigh(&sketcher->pair->judge, &values->expected, &values->found, values->point));
    return true;
}

// What a curve is drawn against; NULL for the number of each place.
static const Dataset *curve_places(const Result *result, const Dataset *dataset,
                                   const ResultAxis *axis) {
    const Dataset *places = axis->leading_key ? axis->leading_key : axis_coordinate(result, axis);
    return places && places != dataset && places->content != HOLDS_TEXT ? places : NULL;
}

bool sketch_dataset(DatasetPair *pair, Error *error) {
    Review *review = pair->judge.review;
    const Result *result = review->golden.result;
    DatasetSketcher sketcher = {pair};
    choose_axes(&sketcher, result);
    Sketch *sketch = sketcher.sketch = sketch_start(
        &review->comparison->sketches, sketcher.down != NULL, length_or_one(sketcher.across),
        length_or_one(sketcher.down), length_or_one(sketcher.colors));
    if (!sketch) {
        return FAIL_MEMORY(error);
    }
    AxisList order = dataset_axes(pair->golden);
    if (sketcher.across && !sketcher.down) {
        const Dataset *places = curve_places(result, pair->golden, sketcher.across);
        sketcher.places = (Column){.dataset = places, .order = &order};
        sketch_set_text(sketch->x_name, places ? places->name : sketcher.across->name);
        sketch_set_text(sketch->x_unit, places ? places->units : "");
    }
    Buffer place = {0};
    bool ok = position_describe(&sketcher.fixed, &pair->worst, WORDING_EXACT, &place, error);
    sketch_set_text(sketch->name, pair->golden->name);
    sketch_set_text(sketch->unit, pair->golden->units);
    sketch_set_text(sketch->place, buffer_text(&place));
    buffer_free(&place);
    // A swept key has a value for each place along one axis, not for each point, so only that is
    // walked.
    Alignment own = {.golden.points.axes = order,
                     .actual.points.axes = dataset_axes(pair->actual),
                     .match_count = pair->golden->count};
    bool is_swept = sketcher.across && sketcher.across->swept;
    DatasetPair walked = *pair;
    walked.alignment =
        is_swept && pair->golden->rank == 1 && !pair->alignment->matches ? &own : pair->alignment;
    ok = ok &&
         walk_values(&walked, is_swept ? NULL : &pair->worst, sketch_visited, &sketcher, error);
    column_close(&sketcher.places);
    sketch_finish(sketch);
    return ok && !pair->judge.broken;
}
