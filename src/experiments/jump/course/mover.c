#include "experiments/jump/course/mover.h"

// In radians. The world turns no further in one step, so that whole turns can be counted.
static const double MOST_TURN = 0.5;

static Vec2 acceleration_in(const void *habitat, PlaneMotion motion) {
    return habitat_acceleration(habitat, motion.time, motion.place, motion.velocity);
}

// The jumper starts with the speed of the ground, or of the rock, which stretches with the radius.
static PlaneMotion start_of(const CourseRequest *request) {
    const Launch *launch = request->launch;
    HabitatState world = habitat_state(request->habitat, 0);
    double sinking = world.growth * fmax(1, launch->level.radius / world.radius);
    return (PlaneMotion){0, {0, launch->level.height}, {launch->across, launch->up - sinking}};
}

bool mover_open(Mover *mover, const CourseRequest *request, Error *error) {
    const Launch *launch = request->launch;
    const JumpParameters *world = launch->gravity.parameters;
    PlaneMotion start = start_of(request);
    *mover = (Mover){.request = request};
    if (request->by_frames) {
        mover->frames = (Frames){.integrator = (JumpIntegrator)world->integrator,
                                 .precision = (JumpPrecision)world->precision,
                                 .pull = PULL_HABITAT,
                                 .count = 1,
                                 .habitat = request->habitat};
        frames_enter(&mover->frames, 0, &launch->gravity, start.place, start.velocity);
        return true;
    }
    // The first step is a tenth of the time to the apex, or of that to cross the world.
    double weight = habitat_nominal_weight(world);
    double crossing = world->radius / (vec2_length(start.velocity) + sqrt(weight * world->radius));
    double first_step = 0.1 * (launch->up > 0 ? fmin(launch->up / weight, crossing) : crossing);
    mover->adaptive = (AdaptiveSteps){acceleration_in, request->habitat, request->tolerance,
                                      first_step, .after = start};
    return adaptive_open(&mover->adaptive, error);
}

void mover_close(Mover *mover) {
    if (!mover->request->by_frames) {
        adaptive_close(&mover->adaptive);
    }
}

static bool advance_frame(Mover *mover, Error *error) {
    Frames *frames = &mover->frames;
    if (frames->steps[0] >= JUMP_MAX_COURSE_STEPS) {
        return frames_fail_by_count(error, JUMP_MAX_COURSE_STEPS);
    }
    KERNEL_FOR(mover->request->simd, frames_advance)(frames);
    mover->arc = latest_arc(frames, 0);
    mover->end_time = frames->steps[0] * frames->time_step[0];
    return isfinite(vec2_length(arc_place(&mover->arc, 1)) +
                    vec2_length(frame_velocity(frames, 0, &mover->arc, 1))) ||
           frames_fail_by_overflow(error);
}

// A step ends at each keyframe, where the rates change.
static bool advance_adaptively(Mover *mover, Error *error) {
    const Habitat *habitat = mover->request->habitat;
    double limit = fmin(habitat_state(habitat, mover->start_time).valid_until,
                        mover->start_time + MOST_TURN / fabs(habitat->spin));
    if (mover->adaptive.trials > JUMP_MAX_COURSE_STEPS) {
        return FAIL_POINT(error,
                          "the exact flight takes more than the limit of %g steps; raise "
                          "drag.terminal_speed, or shorten the change or the duration",
                          (double)JUMP_MAX_COURSE_STEPS);
    }
    if (!adaptive_advance(&mover->adaptive, limit)) {
        return FAIL_POINT(error,
                          "after %g s the flight comes too near a place where gravity is infinite "
                          "to be followed; change the launch or the law",
                          mover->start_time);
    }
    mover->end_time = mover->adaptive.after.time;
    return true;
}

bool mover_advance(Mover *mover, Error *error) {
    mover->start_time = mover->end_time;
    return mover->request->by_frames ? advance_frame(mover, error)
                                     : advance_adaptively(mover, error);
}

MoverMoment mover_moment(const Mover *mover, double share) {
    const Habitat *habitat = mover->request->habitat;
    MoverMoment moment = {.time = share == 1 ? mover->end_time
                                             : mover->start_time +
                                                   share * (mover->end_time - mover->start_time)};
    moment.world = habitat_state(habitat, moment.time);
    if (mover->request->by_frames) {
        moment.place = arc_place(&mover->arc, share);
        moment.heading = arc_heading(&mover->arc, share, mover->frames.time_step[0]);
        moment.velocity = frame_velocity(&mover->frames, 0, &mover->arc, share);
    } else {
        PlaneMotion motion = adaptive_within(&mover->adaptive, share);
        moment.place = motion.place;
        moment.heading = moment.velocity = motion.velocity;
        // At the end of a step that stops on a keyframe, the rate is still that of the step.
        moment.world.growth = habitat_state(habitat, mover->start_time).growth;
    }
    moment.level = habitat_level(habitat, &moment.world, moment.place);
    return moment;
}
