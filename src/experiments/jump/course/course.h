// A flight that is followed step by step and examined after each: one with spin, drag, a world that
// changes or a platform. The steps are adaptive for the exact flight, and frames for the others.
#pragma once

#include "experiments/jump/model/habitat.h"
#include "experiments/jump/report/series.h"

typedef struct {
    const Launch *launch; // its speeds are relative to the ground
    const Habitat *habitat;
    SimdPath simd;
    bool by_frames;
    double tolerance;         // of adaptive steps
    double horizon;           // when to give up on a landing
    bool wants_turn_rate;     // its peak
    const JumpSeries *series; // if not NULL it is written, and its end replaces the horizon
} CourseRequest;

typedef struct {
    Flight flight;   // its impact is relative to the ground
    double end_time; // of a landing, also on the ground short of a platform; inf if there is none
    double landing_radius, ground_radius;
    double lowest_height, peak_turn_rate;
} Course;

// A request for the exact flight.
CourseRequest course_request(const Launch *launch, const Habitat *habitat, SimdPath simd);

// The same for the integrator's own, given the exact one.
CourseRequest course_request_by_frames(CourseRequest request, const Course *exact);

bool course_follow(const CourseRequest *request, Course *course, Error *error);
