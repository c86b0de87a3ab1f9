// A spiral that meets every level at the slope α is the logarithmic one, r = R e^(θ tan α). Each
// meter of it gains sin α in depth.
#include "experiments/jump/on_foot/stairs.h"

#include "experiments/jump/model/habitat.h"
#include "experiments/jump/report/series.h"
#include "numerics/root.h"

static Level level_at(const Gravity *gravity, double depth) {
    return level_outward((Level){gravity->parameters->radius, 0}, depth);
}

static double standing_weight(const void *gravity, double depth) {
    return habitat_weight(gravity, level_at(gravity, depth), 0);
}

// Only a shell's rock pulls back, and its field over r falls steadily with depth, so the weight
// changes sign at most once. NaN if it does not.
static double turnover_depth(const Gravity *gravity, double thickness) {
    if (!(standing_weight(gravity, thickness) < 0)) {
        return NAN;
    }
    return standing_weight(gravity, 0) > 0 ? root_between(standing_weight, gravity, 0, thickness)
                                           : 0;
}

// What a unit mass spends between two depths: the rise of the potential, with the spin's −Ω²r²/2.
static double work_between(const Gravity *gravity, double from, double to) {
    const JumpParameters *world = gravity->parameters;
    double spin = habitat_spin(world);
    double from_spin = spin * spin * (to - from) * (world->radius + (from + to) / 2);
    return -gravity_work_after(gravity, level_at(gravity, 0), from, to - from) - from_spin;
}

static void trace(const JumpSeries *series, const Gravity *gravity, double thickness) {
    const JumpParameters *world = gravity->parameters;
    double sine = sin_degrees(world->stairs.slope);
    double cosine = cos_degrees(world->stairs.slope);
    for (size_t i = 0; i < series->first_in_flight; i++) {
        double depth = thickness * (series_time(series, i) / series->takeoff_time);
        double angle = portable_log1p(depth / world->radius) * cosine / sine;
        series_write_on_foot(series, i, gravity, level_at(gravity, depth), angle,
                             world->stairs.speed * sine, world->stairs.speed * cosine);
    }
}

void stairs_walk(Point *point, const Launch *launch, const RunContext *context) {
    const Gravity *gravity = &launch->gravity;
    const JumpParameters *world = gravity->parameters;
    double thickness = world->outer_radius - world->radius;
    double length = thickness / sin_degrees(world->stairs.slope);
    double time = length / world->stairs.speed;
    double turnover = turnover_depth(gravity, thickness);
    point_set_real(point, JUMP_STAIRS_LENGTH, 0, length);
    point_set_real(point, JUMP_STAIRS_TIME, 0, time);
    point_set_real(point, JUMP_TURNOVER_DEPTH, 0, turnover);
    point_set_real(point, JUMP_STAIRS_WORK, 0, work_between(gravity, 0, thickness));
    point_set_real(point, JUMP_STAIRS_CLIMB_WORK, 0,
                   isnan(turnover) ? 0 : work_between(gravity, turnover, thickness));
    if (jump_series_wanted(context)) {
        JumpSeries series = series_begin(point, time, 0, NAN);
        trace(&series, gravity, thickness);
    }
}
