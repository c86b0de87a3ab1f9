#include "experiments/billiards/start/check.h"

#include "experiments/billiards/start/start.h"
#include "experiments/billiards/table/overlap.h"

#include <float.h>

// A radius must be at least this share of the coordinates, which leaves a contact five digits.
static const double LEAST_RADIUS_SHARE = 1e-11;

// As a share of a coordinate: the few roundings that it takes to work out a ball's place.
static const double COORDINATE_ROUND_OFF = 8 * DBL_EPSILON;

// A stepped method may start from an overlap, to show what it does with one. Past this share the
// balls could be heaped without limit.
static const double MAX_STEPPED_OVERLAP = 0.9;

static bool check_precision(const BilliardsParameters *parameters, double extent, Error *error) {
    double radius = parameters->census.least_radius;
    return radius >= LEAST_RADIUS_SHARE * extent ||
           FAIL_PARAMETER(error, billiards_starter(parameters)->key,
                          "a radius of %g m is lost in the round-off of coordinates up to %g m; "
                          "make it at least %g m",
                          radius, extent, LEAST_RADIUS_SHARE * extent);
}

// Also raises `*largest` to the largest obstacle's radius.
static bool check_obstacles(const BilliardsParameters *parameters, double *largest, Error *error) {
    const Playfield field = {.size = parameters->table_size};
    for (size_t i = 0; i < parameters->obstacles.row_count; i++) {
        const double *row = &parameters->obstacles.values[i * OBSTACLE_COLUMNS];
        Vec2 center = {row[OBSTACLE_X], row[OBSTACLE_Y]};
        *largest = greater(*largest, row[OBSTACLE_RADIUS]);
        if (parameters->boundary == BOUNDARY_PERIODIC && !playfield_contains(&field, center)) {
            return FAIL_PARAMETER(error, "obstacles",
                                  "obstacle %zu at (%g, %g) is off the periodic table of %g by %g "
                                  "m, whose corner is the origin; move its center onto the table",
                                  i, center.x, center.y, field.size.x, field.size.y);
        }
    }
    return check_precision(parameters, *largest, error);
}

bool billiards_check_sizes(const BilliardsParameters *parameters, Error *error) {
    const BallCensus *census = &parameters->census;
    const char *key = billiards_starter(parameters)->key;
    Vec2 size = parameters->table_size;
    double largest_partner = 0;
    if (!check_obstacles(parameters, &largest_partner, error)) {
        return false;
    }
    if (parameters->boundary == BOUNDARY_OPEN) {
        return true;
    }
    double side = lesser(size.x, size.y);
    if (2 * census->largest_radius > side) {
        return FAIL_PARAMETER(
            error, key,
            "a ball of radius %g m does not fit the table of %g by %g m; make the "
            "table larger",
            census->largest_radius, size.x, size.y);
    }
    // On a smaller periodic table a pair could touch across the seam and within the table at once.
    largest_partner = greater(largest_partner, census->next_largest_radius);
    double contact_distance = census->largest_radius + largest_partner;
    if (parameters->boundary == BOUNDARY_PERIODIC && largest_partner > 0 &&
        side <= 2 * contact_distance * (1 + TOUCHING_OVERLAP)) {
        return FAIL_PARAMETER(error, key,
                              "the periodic table of %g by %g m must be over twice the largest "
                              "contact distance, %g m, each way; make it larger, or use cushions",
                              size.x, size.y, contact_distance);
    }
    return check_precision(parameters, greater(size.x, size.y), error);
}

static double largest_coordinate(Vec2 place) {
    return greater(fabs(place.x), fabs(place.y));
}

// Discs that are meant to touch may overlap this deep, from round-off in a file or in a rack.
static double tolerated_depth(double contact_distance, Vec2 place) {
    return TOUCHING_OVERLAP * contact_distance + COORDINATE_ROUND_OFF * largest_coordinate(place);
}

static bool check_places(const BilliardsParameters *parameters, const Playfield *field,
                         Error *error) {
    double extent = 0;
    for (uint32_t i = 0; i < field->ball_count; i++) {
        const Ball *ball = &field->discs[i];
        Vec2 place = ball->position;
        extent = greater(extent, largest_coordinate(place));
        double to_edge = lesser(lesser(place.x, field->size.x - place.x),
                                lesser(place.y, field->size.y - place.y));
        double needed = field->boundary == BOUNDARY_PERIODIC
                            ? 0
                            : ball->radius - tolerated_depth(ball->radius, place);
        if (field->boundary != BOUNDARY_OPEN && to_edge < needed) {
            return FAIL_PARAMETER(error, billiards_starter(parameters)->key,
                                  "ball %u at (%g, %g), of radius %g m, is not within the table of "
                                  "%g by %g m, whose corner is the origin; move it, or set "
                                  "table.width, table.height or table.boundary",
                                  i, place.x, place.y, ball->radius, field->size.x, field->size.y);
        }
    }
    return check_precision(parameters, extent, error);
}

static bool check_overlaps(const BilliardsParameters *parameters, const RunContext *context,
                           const BallGrid *grid, Error *error) {
    const Playfield *field = &grid->field;
    bool exact =
        parameters->method == METHOD_EVENT || billiards_needs_exact_game(parameters, context);
    bool overlapping = false;
    for (uint32_t i = 0; i < field->ball_count; i++) {
        for (uint32_t j = i; (j = billiards_next_overlap(grid, i, j, 0)) != NO_BALL;) {
            double overlap = billiards_overlap(field, i, j, 0);
            double contact_distance = field->discs[i].radius + field->discs[j].radius;
            double depth = overlap * contact_distance;
            if (depth <= tolerated_depth(contact_distance, field->discs[i].position)) {
                continue;
            }
            overlapping = true;
            if (exact || overlap > MAX_STEPPED_OVERLAP) {
                bool is_ball = j < field->ball_count;
                return FAIL_PARAMETER(
                    error, is_ball ? billiards_starter(parameters)->key : "obstacles",
                    "ball %u and %s %u overlap by %.3g m, %.3g%% of their contact distance "
                    "(numbers count from 0); move them apart",
                    i, is_ball ? "ball" : "obstacle", is_ball ? j : j - field->ball_count, depth,
                    100 * overlap);
            }
        }
    }
    if (overlapping) {
        run_note(context, "some balls overlap at the start, which only the stepped methods allow");
    }
    return true;
}

bool billiards_check_places(const BilliardsParameters *parameters, const RunContext *context,
                            Error *error) {
    if (parameters->start == START_GAS) {
        return true; // it is placed without overlaps, at random, when it runs
    }
    Arena arena = {0};
    Playfield field;
    BallGrid grid;
    bool good = billiards_place(parameters, (RandomStream){0}, &field, NULL, &arena, error) &&
                check_places(parameters, &field, error) &&
                ball_grid_create(&grid, &field, &arena, error) &&
                check_overlaps(parameters, context, &grid, error);
    arena_free(&arena);
    return good;
}
