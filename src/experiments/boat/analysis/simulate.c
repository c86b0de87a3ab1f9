#include "experiments/boat/analysis/simulate.h"

#include "experiments/boat/analysis/pictures.h"
#include "experiments/boat/analysis/recorder.h"
#include "experiments/boat/model/conditions.h"
#include "experiments/boat/model/stages.h"
#include "experiments/boat/panels/flow.h"

enum { PURPOSE_WAVES = 0 };

// Faces times waves, summed over the steps between two reports of progress: a few milliseconds.
enum { WORK_PER_REPORT = 1 << 17 };
enum { FACES_OF_OVERHEAD = 100 }; // the rest of a step costs as much as these

static void write_findings(Point *point, const Track *track, const Sea *sea,
                           const RunContext *context) {
    const BoatParameters *p = point->parameters;
    Peak deepest =
        track_peak(track, TRACK_DEPTH, track_highest(track, TRACK_DEPTH, 0, track->count - 1));
    point_set_real(point, OUT_MAX_DEPTH, 0,
                   deepest.time <= p->duration ? deepest.value
                                               : track_at(track, TRACK_DEPTH, p->duration));
    if (boat_when_decays.holds(p)) {
        boat_write_decay(point, track);
    }
    if (boat_when_in_waves.holds(p)) {
        boat_write_response(point, track, sea);
    }
    if (boat_when_driven.holds(p)) {
        boat_write_trials(point, track, context);
    }
}

typedef struct {
    VoyageRecorder recorder;
    Voyage voyage;
} RecordedVoyage;

static void recorded_voyage_fields(SavedState *state, void *owner) {
    RecordedVoyage *run = owner;
    voyage_fields(state, &run->voyage);
    recorder_fields(state, &run->recorder);
}

static bool take_steps(RecordedVoyage *run, const Resumable *work, double share) {
    Voyage *voyage = &run->voyage;
    size_t steps = run->recorder.parameters->model.step_count;
    size_t step_work =
        (voyage->body.hull->surface.face_count + FACES_OF_OVERHEAD) * (1 + voyage->body.sea.count);
    size_t steps_per_report = 1 + WORK_PER_REPORT / step_work;
    while (voyage->steps_taken < steps) {
        Reading before = voyage->now;
        if (!voyage_step(voyage, work->point->error)) {
            return false;
        }
        recorder_add_step(&run->recorder, &before, voyage);
        if (voyage->ticks == 0 && voyage->steps_taken % steps_per_report == 0) {
            point_progress(work->point, work->context,
                           share * (double)steps_per_report / (double)steps);
            point_save_if_due(work);
        }
    }
    return true;
}

static void write_pictures(RecordedVoyage *run, const Resumable *work, double share) {
    VoyageRecorder *recorder = &run->recorder;
    Body *body = &run->voyage.body;
    while (recorder->frames_drawn < recorder->frame_count) {
        size_t frame = recorder->frames_drawn++;
        body_immerse(body, &recorder->frames[frame], recorder_frame_time(recorder, frame));
        size_t pieces = boat_write_picture(work->point, frame, body, &recorder->frames[frame]);
        recorder->most_pieces = pieces > recorder->most_pieces ? pieces : recorder->most_pieces;
        point_progress(work->point, work->context, share / (double)recorder->frame_count);
        point_save_if_due(work);
    }
    if (recorder->most_pieces > 0) {
        work->point->lengths[AXIS_PIECE] = recorder->most_pieces;
    }
}

static bool simulate_in(const BoatFlow *flow, Point *point, const Hull *hull,
                        const RunContext *context, double steps_share, double pictures_share) {
    const BoatParameters *p = point->parameters;
    RecordedVoyage run;
    VoyageRecorder *recorder = &run.recorder;
    if (!recorder_create(recorder, point, context) ||
        !voyage_start(&run.voyage, p, hull, flow, context->simd, point_random(point, PURPOSE_WAVES),
                      point->scratch, point->error)) {
        return false;
    }
    recorder_start(recorder, &run.voyage);
    Resumable work = {point, context, recorded_voyage_fields, &run, BOAT_STAGE_VOYAGE};
    point_restore(&work);
    if (!take_steps(&run, &work, steps_share)) {
        return false;
    }
    recorder_write(recorder, &run.voyage.body.sea, context);
    write_findings(point, &recorder->track, &run.voyage.body.sea, context);
    if (boat_is_under_way(p)) {
        boat_write_resistance(point, context, &recorder->track, &recorder->steady_forces,
                              &run.voyage);
    }
    write_pictures(&run, &work, pictures_share);
    return true;
}

bool boat_simulate(Point *point, const Hull *hull, const RunContext *context, double steps_share,
                   double pictures_share) {
    const BoatParameters *p = point->parameters;
    if (!boat_is_hydrodynamic(p)) {
        return simulate_in(NULL, point, hull, context, steps_share, pictures_share);
    }
    BoatFlow flow = {0};
    bool good = boat_flow_acquire(&flow, p, hull, (RealList){0}, 0, context, point->error) &&
                simulate_in(&flow, point, hull, context, steps_share, pictures_share);
    cache_release(context->cache, flow.solution);
    return good;
}
