// Each step is cut where the height turns, so that on each piece it only rises or only falls. The
// apex is then the end of a piece, and a landing is a change of sign between two ends.
#include "experiments/jump/course/course.h"

#include "experiments/jump/course/mover.h"
#include "numerics/root.h"

// Heights that differ by less than this share are taken as one: an apex at a platform's height
// lands on it, and a swing from the outer surface does not leave it.
static const double SAME_HEIGHT = 1e-10;

typedef struct {
    const CourseRequest *request;
    const JumpParameters *world;
    Course *course;
    Mover mover;
    double angle;      // at the start of the piece, with its whole turns
    bool apex_is_open; // the height has only risen since the apex so far
    size_t sample;     // the next one to write
} Follower;

typedef struct {
    double from, to; // shares of the step
    MoverMoment start, end;
    bool rises;
} CoursePiece;

static Vec2 from_center(const Follower *follower, const MoverMoment *moment) {
    return (Vec2){moment->place.x, moment->place.y - follower->world->radius};
}

static double climb_rate(const Follower *follower, const MoverMoment *moment) {
    double radius = moment->level.radius;
    return moment->world.growth -
           (radius > 0 ? vec2_dot(from_center(follower, moment), moment->heading) / radius
                       : vec2_length(moment->heading));
}

// The ground, or the outer surface at the end of a shaft.
static double floor_height(const Follower *follower, const MoverMoment *moment) {
    const JumpParameters *world = follower->world;
    return world->shaft
               ? (world->radius - world->outer_radius) * (moment->world.radius / world->radius)
               : 0;
}

static double angle_at(const Follower *follower, const MoverMoment *moment) {
    Vec2 place = {moment->place.x == 0 ? 0 : moment->place.x, moment->place.y}; // never −0
    double angle = place_angle(place, follower->world->radius);
    return angle + 2 * PI * nearbyint((follower->angle - angle) / (2 * PI));
}

static double climb_rate_at(const void *context, double share) {
    const Follower *follower = context;
    MoverMoment moment = mover_moment(&follower->mover, share);
    return climb_rate(follower, &moment);
}

static double over_floor_at(const void *context, double share) {
    const Follower *follower = context;
    MoverMoment moment = mover_moment(&follower->mover, share);
    return moment.level.height - floor_height(follower, &moment);
}

static double over_platform_at(const void *context, double share) {
    const Follower *follower = context;
    return mover_moment(&follower->mover, share).level.height - follower->world->landing_height;
}

static double turn_rate_at(const void *context, double share) {
    const Follower *follower = context;
    MoverMoment moment = mover_moment(&follower->mover, share);
    double momentum = fabs(vec2_cross(from_center(follower, &moment), moment.heading));
    return momentum > 0 ? momentum / moment.level.radius / moment.level.radius : 0;
}

static void record_landing(Follower *follower, const MoverMoment *moment) {
    Course *course = follower->course;
    Vec2 down = vec2_scale(from_center(follower, moment), 1 / moment->level.radius);
    // The rock stretches with the radius, so the outer surface moves faster than the ground does.
    double stretch = fmax(1, 1 - moment->level.height / moment->world.radius);
    course->flight.time = moment->time;
    course->flight.impact_down = vec2_dot(down, moment->velocity) - stretch * moment->world.growth;
    course->flight.impact_across = vec2_cross(down, moment->velocity);
    course->landing_radius = moment->world.radius - moment->level.height;
    course->ground_radius = stretch * moment->world.radius;
}

// If the flight ends within the piece, cuts the piece there.
static void find_end(Follower *follower, CoursePiece *piece) {
    double platform = follower->world->landing_height;
    double start = piece->start.level.height;
    double end = piece->end.level.height;
    bool on_platform = platform > 0 && start >= platform * (1 - (piece->rises ? 0 : SAME_HEIGHT)) &&
                       end < platform && end < start;
    if (!on_platform && end >= floor_height(follower, &piece->end) * (1 + SAME_HEIGHT)) {
        return;
    }
    bool grazes = on_platform && start <= platform * (1 + SAME_HEIGHT) && follower->apex_is_open;
    piece->to = grazes ? piece->from
                       : root_between(on_platform ? over_platform_at : over_floor_at, follower,
                                      piece->from, piece->to);
    piece->end = mover_moment(&follower->mover, piece->to);
    piece->end.level.height = on_platform ? platform : floor_height(follower, &piece->end);
    follower->course->end_time = piece->end.time;
    if (on_platform || platform == 0) {
        record_landing(follower, &piece->end);
    }
}

// Of several apexes of one height, as in a swing, the first is kept.
static void track_extremes(Follower *follower, const CoursePiece *piece) {
    Course *course = follower->course;
    double height = piece->end.level.height;
    double record = course->flight.apex.height;
    follower->apex_is_open =
        piece->rises && (follower->apex_is_open || height > record + SAME_HEIGHT * fabs(record));
    if (follower->apex_is_open && height >= record - SAME_HEIGHT * fabs(record)) {
        course->flight.apex = piece->end.level;
        course->flight.apex_time = piece->end.time;
    }
    course->lowest_height = fmin(course->lowest_height, height);
}

// The search for a peak is costly, so it is made only if the rate rises inward from both ends.
static void track_turn_rate(Follower *follower, const CoursePiece *piece) {
    double inset = 1e-6 * (piece->to - piece->from); // a short way in, for the slope's sign
    double first = turn_rate_at(follower, piece->from);
    double last = turn_rate_at(follower, piece->to);
    double peak = fmax(first, last);
    if (piece->end.place.x == 0 && piece->end.place.y > follower->world->radius) {
        peak = INFINITY; // up flips at once in passing through the center
    } else if (turn_rate_at(follower, piece->from + inset) > first &&
               turn_rate_at(follower, piece->to - inset) > last) {
        peak = turn_rate_at(follower, peak_between(turn_rate_at, follower, piece->from, piece->to));
    }
    follower->course->peak_turn_rate = fmax(follower->course->peak_turn_rate, peak);
}

static void write_samples(Follower *follower, const CoursePiece *piece) {
    const CourseRequest *request = follower->request;
    const JumpSeries *series = request->series;
    const Mover *mover = &follower->mover;
    for (; follower->sample < series->count; follower->sample++) {
        double time = series_time_in_flight(series, follower->sample);
        if (time > piece->end.time) {
            return;
        }
        MoverMoment moment = time == piece->end.time
                                 ? piece->end
                                 : mover_moment(mover, (time - mover->start_time) /
                                                           (mover->end_time - mover->start_time));
        if (!request->by_frames) {
            point_set_real(series->point, JUMP_HEIGHT_EXACT, follower->sample, moment.level.height);
        }
        if (request->by_frames || !jump_is_stepped(follower->world)) {
            series_write(series, follower->sample,
                         (Bearing){moment.level, angle_at(follower, &moment), moment.velocity});
            point_set_real(series->point, JUMP_GRAVITY, follower->sample,
                           habitat_gravity(request->habitat, &moment.world, moment.level));
        }
    }
}

static void take_piece(Follower *follower, CoursePiece piece) {
    find_end(follower, &piece);
    track_extremes(follower, &piece);
    if (follower->request->wants_turn_rate) {
        track_turn_rate(follower, &piece);
    }
    if (follower->request->series) {
        write_samples(follower, &piece);
    }
    follower->course->flight.landing_angle = follower->angle = angle_at(follower, &piece.end);
}

static void examine_step(Follower *follower) {
    MoverMoment start = mover_moment(&follower->mover, 0);
    MoverMoment end = mover_moment(&follower->mover, 1);
    double first = climb_rate(follower, &start);
    double last = climb_rate(follower, &end);
    if (first * last >= 0) {
        take_piece(follower, (CoursePiece){0, 1, start, end, first > 0 || last > 0});
        return;
    }
    double share = root_between(climb_rate_at, follower, 0, 1);
    MoverMoment turn = mover_moment(&follower->mover, share);
    take_piece(follower, (CoursePiece){0, share, start, turn, first > 0});
    if (isinf(follower->course->end_time)) {
        take_piece(follower, (CoursePiece){share, 1, turn, end, last > 0});
    }
}

static bool is_finished(const Follower *follower) {
    const CourseRequest *request = follower->request;
    return isfinite(follower->course->end_time) ||
           (request->series ? follower->sample == request->series->count
                            : follower->mover.end_time >= request->horizon);
}

bool course_follow(const CourseRequest *request, Course *course, Error *error) {
    const Launch *launch = request->launch;
    *course = (Course){.flight = {.apex = launch->level, .time = INFINITY},
                       .end_time = INFINITY,
                       .lowest_height = launch->level.height};
    Follower follower = {.request = request,
                         .world = launch->gravity.parameters,
                         .course = course,
                         .apex_is_open = true,
                         .sample = request->series ? request->series->first_in_flight : 0};
    if (!mover_open(&follower.mover, request, error)) {
        return false;
    }
    bool ok = true;
    while (!is_finished(&follower) && (ok = mover_advance(&follower.mover, error))) {
        examine_step(&follower);
    }
    mover_close(&follower.mover);
    return ok;
}

static const double LONGEST_TIME = 1e12; // in s, as for `duration`

// When to give up on a landing. Steps grow without bound while a jumper coasts or rests, so most
// flights can be followed for the longest time. In a spin, or a swing through a shell's rock, the
// steps stay short, so those get a number of turns or swings.
static double exact_horizon(const JumpParameters *world, const Habitat *habitat) {
    WorldKeyframe last = habitat_last(habitat);
    double sinking = jump_has_drag(world) ? last.radius / world->terminal_speed : 0;
    if (habitat->spin != 0) {
        return last.time + JUMP_PATIENCE * (2 * PI / fabs(habitat->spin) + sinking);
    }
    if (world->shaft && world->law == JUMP_LAW_SHELL && last.gravity > 0) {
        return last.time +
               JUMP_PATIENCE *
                   sqrt(last.radius * (world->outer_radius / world->radius) / last.gravity);
    }
    return LONGEST_TIME;
}

CourseRequest course_request(const Launch *launch, const Habitat *habitat, SimdPath simd) {
    return (CourseRequest){.launch = launch,
                           .habitat = habitat,
                           .simd = simd,
                           .tolerance = ADAPTIVE_TOLERANCE,
                           .horizon = exact_horizon(launch->gravity.parameters, habitat)};
}

CourseRequest course_request_by_frames(CourseRequest request, const Course *exact) {
    request.by_frames = true;
    request.horizon = frames_horizon(request.launch->gravity.parameters, exact->end_time,
                                     habitat_last(request.habitat).time);
    return request;
}
