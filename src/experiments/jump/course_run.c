#include "experiments/jump/course_run.h"

#include "experiments/jump/on_foot/run_up.h"
#include "experiments/jump/report/report.h"

// A flight that lingers at the center, or grazes a platform, magnifies every error. To see by how
// much, it is flown again with ten times the steps' error and ten times their rounding. The two
// times then differ by about ten times the error of the first.
static const double ROUGHNESS = 10;
static const double ROUNDING_NUDGE = 1e-14; // of the launch speed, to stand for that rounding
static const double DOUBTFUL = 1e-8;        // beyond this difference, the time is not good to 1e-9
static const double WORTHLESS = 1e-4;       // and beyond this one, it is not worth giving

static bool check_sensitivity(CourseRequest request, const Course *exact, const RunContext *context,
                              Error *error) {
    Course rough;
    Launch nudged = *request.launch;
    nudged.up *= 1 + ROUNDING_NUDGE;
    request.launch = &nudged;
    request.tolerance *= ROUGHNESS;
    request.wants_turn_rate = false;
    if (isinf(exact->end_time)) {
        return true;
    }
    if (!course_follow(&request, &rough, error)) {
        return false;
    }
    double difference = fabs(rough.end_time - exact->end_time);
    if (difference > WORTHLESS * exact->end_time) {
        return flight_fail_by_rounding(error);
    }
    if (difference > DOUBTFUL * exact->end_time) {
        run_note(context, "a jump is so sensitive to its launch that its exact flight holds only "
                          "to 1e-5, not 1e-9");
    }
    return true;
}

static void report_course(const Jump *jump, const Course *course, const RunContext *context) {
    Point *point = jump->point;
    const JumpParameters *world = jump->launch.gravity.parameters;
    report_apex_and_time(jump, &course->flight);
    point_set_real(point, JUMP_PEAK_TURN_RATE, 0, course->peak_turn_rate * DEGREES_PER_RADIAN);
    if (jump_is_conservative(world)) {
        point_set_real(point, JUMP_SPEED_TO_CENTER, 0, jump->launch.center_speed);
    }
    if (world->shaft) {
        point_set_real(point, JUMP_MAX_DEPTH, 0, fmax(0, -course->lowest_height));
    }
    if (isfinite(course->flight.time)) {
        report_landing(jump, &course->flight, course->landing_radius, course->ground_radius);
    } else if (isfinite(course->end_time)) {
        run_note(context, "a jump does not reach its landing_height: its flight_time is inf, "
                          "`lands` is 0, and its series end on the ground");
    } else {
        report_endless_flight(context);
    }
}

static bool trace(CourseRequest request, const JumpSeries *series) {
    Course unused;
    request.series = series;
    request.wants_turn_rate = false;
    return course_follow(&request, &unused, series->point->error);
}

void course_run(Jump *jump, const Habitat *habitat, const RunContext *context) {
    Error *error = jump->point->error;
    bool is_stepped = jump_is_stepped(jump->launch.gravity.parameters);
    CourseRequest exact_request = course_request(&jump->launch, habitat, context->simd);
    exact_request.wants_turn_rate = context->wanted[JUMP_PEAK_TURN_RATE];
    Course exact;
    if (!course_follow(&exact_request, &exact, error) ||
        !check_sensitivity(exact_request, &exact, context, error)) {
        return;
    }
    jump->exact = exact.flight;
    CourseRequest frames_request = course_request_by_frames(exact_request, &exact);
    Course own = exact;
    if (is_stepped && !course_follow(&frames_request, &own, error)) {
        return;
    }
    report_course(jump, &own, context);
    if (!jump_series_wanted(context)) {
        return;
    }
    JumpSeries series = series_begin(jump->point, jump->takeoff_time, own.end_time, NAN);
    if (trace(exact_request, &series) && (!is_stepped || trace(frames_request, &series))) {
        run_up_trace(&series, &jump->launch);
    }
}
