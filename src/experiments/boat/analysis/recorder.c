#include "experiments/boat/analysis/recorder.h"

#include "experiments/boat/forces/laws.h"
#include "experiments/boat/motion/integrators.h"
#include "numerics/scalar.h"

static double sample_time(const VoyageRecorder *recorder, size_t sample) {
    const BoatParameters *p = recorder->parameters;
    return p->output_times.count > 0
               ? p->output_times.values[sample]
               : evenly_spaced(0, p->duration, sample, recorder->sample_count);
}

// A sample stands for the time up to halfway to its neighbors. One that stands alone has a step.
static void sample_window(const VoyageRecorder *recorder, size_t sample, double *start,
                          double *end) {
    const BoatParameters *p = recorder->parameters;
    double time = sample_time(recorder, sample);
    size_t last = recorder->sample_count - 1;
    double back = last > 0 ? sample_time(recorder, 1) - sample_time(recorder, 0) : p->time_step;
    double ahead = back;
    if (p->output_times.count > 1) {
        back = sample > 0 ? time - sample_time(recorder, sample - 1) : back;
        ahead = sample < last ? sample_time(recorder, sample + 1) - time : back;
    }
    *start = fmax(time - back / 2, 0);
    *end = fmin(time + ahead / 2, p->duration);
}

double recorder_frame_time(const VoyageRecorder *recorder, size_t frame) {
    const BoatParameters *p = recorder->parameters;
    return evenly_spaced(0, p->duration, frame, (size_t)p->output_frames);
}

bool recorder_create(VoyageRecorder *recorder, Point *point, const RunContext *context) {
    const BoatParameters *p = point->parameters;
    *recorder = (VoyageRecorder){point, p, .track.step = p->time_step,
                                 .sample_count = point->lengths[AXIS_SAMPLE]};
    for (Channel channel = 0; channel < TRACK_CHANNELS; channel++) {
        recorder->track.channels[channel] =
            ARENA_NEW(point->scratch, double, p->model.step_count + 1, point->error);
        if (!recorder->track.channels[channel]) {
            return false;
        }
    }
    for (ForceKind force = 0; force < FORCE_COUNT; force++) {
        if (point->outputs[boat_forces[force].output]) {
            memset(point->outputs[boat_forces[force].output], 0,
                   recorder->sample_count * sizeof(Vec3));
        }
    }
    recorder->frame_count = boat_wants_pictures(context) ? (size_t)p->output_frames : 0;
    recorder->frames =
        ARENA_NEW(point->scratch, BodyState, recorder->frame_count + 1, point->error);
    return recorder->frames != NULL;
}

// The angle that is nearest to `before`, give or take whole turns.
static double unwound(double angle, double before) {
    return angle + 2 * PI * rint((before - angle) / (2 * PI));
}

static void extend_track(Track *track, const BoatModel *model, const Reading *now) {
    const BodyState *state = &now->state;
    Attitude attitude = attitude_of(now->axes.z);
    double yaw = portable_atan2(now->axes.y.x, now->axes.x.x);
    double course = portable_atan2(state->velocity.y, state->velocity.x);
    size_t i = track->count++;
    double *const *channels = track->channels;
    channels[TRACK_HEAVE][i] = state->position.z - model->floating_height;
    channels[TRACK_ROLL][i] =
        unwound(attitude.heel, i > 0 ? channels[TRACK_ROLL][i - 1] : model->release_attitude.heel);
    channels[TRACK_PITCH][i] = attitude.trim;
    channels[TRACK_YAW][i] = unwound(yaw, i > 0 ? channels[TRACK_YAW][i - 1] : 0);
    channels[TRACK_X][i] = state->position.x;
    channels[TRACK_Y][i] = state->position.y;
    channels[TRACK_SPEED][i] = vec3_length((Vec3){state->velocity.x, state->velocity.y, 0});
    channels[TRACK_DRIFT][i] = unwound(yaw - course, 0);
    track_set_orientation(track, i, state->attitude);
    channels[TRACK_DEPTH][i] = now->depth;
    channels[TRACK_TOW_FORCE][i] = now->tow_force;
}

static void add_force(VoyageRecorder *recorder, ForceKind force, size_t sample, Vec3 value,
                      double weight) {
    double *history = recorder->point->outputs[boat_forces[force].output];
    if (history) {
        history[3 * sample] += weight * value.x;
        history[3 * sample + 1] += weight * value.y;
        history[3 * sample + 2] += weight * value.z;
    }
}

// A blow can fall between two samples, so each sample gets the mean force over the time around it.
static void record_impulses(VoyageRecorder *recorder, const Reading *before, const Reading *now) {
    recorder->max_slamming_impulse =
        fmax(recorder->max_slamming_impulse, vec3_length(now->impulses[FORCE_SLAMMING]));
    size_t sample = recorder->next_sample - (recorder->next_sample > 0);
    for (; sample < recorder->sample_count; sample++) {
        double start = 0;
        double end = 0;
        sample_window(recorder, sample, &start, &end);
        if (start >= now->time) {
            break;
        }
        double overlap = fmin(end, now->time) - fmax(start, before->time);
        for (ForceKind force = 0; overlap > 0 && force < FORCE_COUNT; force++) {
            add_force(recorder, force, sample, now->impulses[force],
                      overlap / (end - start) / now->step);
        }
    }
}

static void record_peaks(VoyageRecorder *recorder, const Reading *now) {
    recorder->peak_acceleration = fmax(recorder->peak_acceleration, vec3_length(now->acceleration));
    if (now->pressure > recorder->peak_pressure) {
        recorder->peak_pressure = now->pressure;
        recorder->traps_air = now->traps_air;
    }
}

// The samples and frames up to `now`; after the last step, all that are left.
static void record_step(VoyageRecorder *recorder, const Reading *before, const Reading *now,
                        bool last) {
    const BoatParameters *p = recorder->parameters;
    double until = last ? INFINITY : now->time;
    if (now->time - now->step / 2 < p->duration) {
        record_peaks(recorder, now);
    }
    record_impulses(recorder, before, now);
    for (; recorder->next_sample < recorder->sample_count &&
           sample_time(recorder, recorder->next_sample) <= until;
         recorder->next_sample++) {
        size_t sample = recorder->next_sample;
        double later = (sample_time(recorder, sample) - before->time) / now->step;
        point_set_real(recorder->point, OUT_ENERGY, sample,
                       before->energy + later * (now->energy - before->energy));
        point_set_vec3(recorder->point, OUT_ACCELERATION, sample,
                       vec3_add_scaled(before->acceleration,
                                       vec3_subtract(now->acceleration, before->acceleration),
                                       later));
        point_set_real(recorder->point, OUT_WET_SHARE, sample,
                       before->wet_share + later * (now->wet_share - before->wet_share));
        for (ForceKind force = 0; force < FORCE_COUNT; force++) {
            add_force(recorder, force, sample, before->forces[force], 1 - later);
            add_force(recorder, force, sample, now->forces[force], later);
        }
    }
    for (; recorder->next_frame < recorder->frame_count &&
           recorder_frame_time(recorder, recorder->next_frame) <= until;
         recorder->next_frame++) {
        double later =
            (recorder_frame_time(recorder, recorder->next_frame) - before->time) / now->step;
        BodyState change = body_state_add_scaled(&now->state, &before->state, -1);
        recorder->frames[recorder->next_frame] =
            body_state_add_scaled(&before->state, &change, later);
    }
}

void recorder_start(VoyageRecorder *recorder, const Voyage *voyage) {
    extend_track(&recorder->track, &recorder->parameters->model, &voyage->now);
    record_peaks(recorder, &voyage->now);
}

// The track holds whole steps only.
void recorder_add_step(VoyageRecorder *recorder, const Reading *before, const Voyage *voyage) {
    const BoatModel *model = &recorder->parameters->model;
    record_step(recorder, before, &voyage->now, voyage->steps_taken == model->step_count);
    if (voyage->ticks == 0) {
        extend_track(&recorder->track, model, &voyage->now);
        steady_forces_add(&recorder->steady_forces, voyage);
    }
}

static void write_series(const VoyageRecorder *recorder, const Sea *sea) {
    static const struct {
        size_t output;
        Channel channel;
        double unit;
    } series[] = {
        {OUT_HEAVE, TRACK_HEAVE, 1},
        {OUT_ROLL_ANGLE, TRACK_ROLL, RADIANS_PER_DEGREE},
        {OUT_PITCH_ANGLE, TRACK_PITCH, RADIANS_PER_DEGREE},
        {OUT_YAW_ANGLE, TRACK_YAW, RADIANS_PER_DEGREE},
        {OUT_SPEED, TRACK_SPEED, 1},
        {OUT_LOWEST_POINT_HEIGHT, TRACK_DEPTH, -1},
    };
    Point *point = recorder->point;
    const Track *track = &recorder->track;
    for (size_t sample = 0; sample < recorder->sample_count; sample++) {
        double time = sample_time(recorder, sample);
        point_set_real(point, OUT_TIME, sample, time);
        track_write_orientation(track, time, point, sample);
        for (size_t i = 0; i < COUNT_OF(series); i++) {
            if (point->outputs[series[i].output]) {
                point_set_real(point, series[i].output, sample,
                               track_at(track, series[i].channel, time) / series[i].unit);
            }
        }
        if (point->outputs[OUT_POSITION] || point->outputs[OUT_WAVE_ELEVATION]) {
            Vec3 position = {track_at(track, TRACK_X, time), track_at(track, TRACK_Y, time),
                             track_at(track, TRACK_HEAVE, time) +
                                 recorder->parameters->model.floating_height};
            point_set_vec3(point, OUT_POSITION, sample, position);
            point_set_real(point, OUT_WAVE_ELEVATION, sample, sea_elevation(sea, time, position));
        }
    }
}

static void write_peaks(const VoyageRecorder *recorder, const RunContext *context) {
    Point *point = recorder->point;
    point_set_real(point, OUT_MAX_SLAMMING_IMPULSE, 0, recorder->max_slamming_impulse);
    point_set_real(point, OUT_PEAK_ACCELERATION, 0, recorder->peak_acceleration);
    point_set_real(point, OUT_PEAK_PRESSURE, 0, recorder->peak_pressure);
    if (recorder->traps_air &&
        (point->outputs[OUT_PEAK_PRESSURE] || point->outputs[OUT_PEAK_ACCELERATION])) {
        run_note(context,
                 "a bottom meets the water at under 3 degrees and traps air; its "
                 "peak_pressure and peak_acceleration are rough, and taken as at 3 degrees");
    }
}

void recorder_write(const VoyageRecorder *recorder, const Sea *sea, const RunContext *context) {
    write_peaks(recorder, context);
    write_series(recorder, sea);
}

void recorder_fields(SavedState *state, VoyageRecorder *recorder) {
    STATE_FIELD(state, recorder->max_slamming_impulse);
    STATE_FIELD(state, recorder->peak_acceleration);
    STATE_FIELD(state, recorder->peak_pressure);
    STATE_FIELD(state, recorder->traps_air);
    STATE_FIELD(state, recorder->steady_forces);
    STATE_FIELD(state, recorder->next_sample);
    STATE_FIELD(state, recorder->next_frame);
    STATE_FIELD(state, recorder->frames_drawn);
    STATE_FIELD(state, recorder->most_pieces);
    STATE_FIELD(state, recorder->track.count);
    state_field(state, recorder->frames, recorder->next_frame * sizeof *recorder->frames);
    for (Channel channel = 0; channel < TRACK_CHANNELS; channel++) {
        state_field(state, recorder->track.channels[channel],
                    recorder->track.count * sizeof(double));
    }
}
