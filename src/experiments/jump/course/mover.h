// Moves a jumper through a habitat one step at a time, by adaptive steps or by frames, and tells
// where the jumper is within the latest step.
#pragma once

#include "experiments/jump/course/adaptive.h"
#include "experiments/jump/course/course.h"
#include "experiments/jump/stepped/arc.h"

// It points into itself, so it must stay where it was opened.
typedef struct {
    const CourseRequest *request;
    double start_time, end_time; // of the latest step
    AdaptiveSteps adaptive;
    Frames frames;
    FrameArc arc;
} Mover;

typedef struct {
    double time;
    Vec2 place, velocity; // in the axes of place.h
    Vec2 heading;         // the rate at which the place moves
    HabitatState world;
    Level level;
} MoverMoment;

// Call mover_close if this succeeds.
bool mover_open(Mover *mover, const CourseRequest *request, Error *error);
void mover_close(Mover *mover);

bool mover_advance(Mover *mover, Error *error);
MoverMoment mover_moment(const Mover *mover, double share);
