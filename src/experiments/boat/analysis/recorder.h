// Records a voyage as it goes: its track, its samples, its peaks, and the states to be pictured.
// Samples and frames are interpolated between the steps, so they never change the motion.
#pragma once

#include "experiments/boat/analysis/resistance.h"

typedef struct {
    Point *point;
    const BoatParameters *parameters;
    Track track;
    SteadyForces steady_forces;
    double max_slamming_impulse;
    double peak_acceleration, peak_pressure;
    bool traps_air; // at the peak of pressure
    size_t next_sample, sample_count;
    size_t next_frame, frame_count;
    BodyState *frames;
    size_t frames_drawn, most_pieces;
} VoyageRecorder;

bool recorder_create(VoyageRecorder *recorder, Point *point, const RunContext *context);
void recorder_start(VoyageRecorder *recorder, const Voyage *voyage);

// Call it after every voyage_step, with the reading from before that step.
void recorder_add_step(VoyageRecorder *recorder, const Reading *before, const Voyage *voyage);

// Once the voyage is over: the time series that come from the track, and the peaks.
void recorder_write(const VoyageRecorder *recorder, const Sea *sea, const RunContext *context);

double recorder_frame_time(const VoyageRecorder *recorder, size_t frame);

void recorder_fields(SavedState *state, VoyageRecorder *recorder);
