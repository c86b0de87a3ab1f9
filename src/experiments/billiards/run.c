// Plays one game, stopping to look at it at each sample, at each tick of the measures of transport,
// and at the end of each block of time.
#include "experiments/billiards/measure/distributions.h"
#include "experiments/billiards/measure/mixing.h"
#include "experiments/billiards/measure/record.h"
#include "experiments/billiards/measure/transport.h"
#include "experiments/billiards/start/start.h"

#include <string.h>

static const BilliardsMethod *const methods[] = {
    [METHOD_EVENT] = &billiards_event_method,
    [METHOD_OVERLAP] = &billiards_overlap_method,
    [METHOD_APPROACH] = &billiards_approach_method,
    [METHOD_SEPARATE] = &billiards_separate_method,
};

enum { SAVED_WHILE_PLACING = 0, SAVED_WHILE_PLAYING = 1 };

typedef struct {
    Resumable work;
    const BilliardsMethod *method;
    Game game;
    Game *exact; // played alongside a stepped game, if its error is wanted
    double time; // of the last stop
    size_t next_sample;
    int next_block_end;
    double share_played;  // of the duration, as last reported
    double progress_left; // the share of the point's progress that placing the balls has left
    Statistics statistics;
    Distributions distributions;
    OrderMeasure order;
    Transport transport;
    Vec2 *starts; // of the balls, if their displacements are wanted
} GameRun;

static void game_fields(SavedState *state, Game *game, const BilliardsMethod *method) {
    ball_grid_fields(state, &game->grid);
    STATE_FIELD(state, game->clock_origin);
    STATE_FIELD(state, game->now);
    STATE_FIELD(state, game->grid_time);
    STATE_FIELD(state, game->ledger);
    STATE_FIELD(state, game->log.count);
    method->fields(state, game);
}

static void run_fields(SavedState *state, void *owner) {
    GameRun *run = owner;
    game_fields(state, &run->game, run->method);
    if (run->exact) {
        game_fields(state, run->exact, &billiards_event_method);
    }
    STATE_FIELD(state, run->time);
    STATE_FIELD(state, run->next_sample);
    STATE_FIELD(state, run->next_block_end);
    STATE_FIELD(state, run->share_played);
    STATE_FIELD(state, run->progress_left);
    STATE_FIELD(state, run->statistics);
    billiards_distribution_fields(state, &run->distributions);
    billiards_order_fields(state, &run->order);
    billiards_transport_fields(state, &run->transport, run->work.point->parameters);
    if (run->starts) {
        state_field(state, run->starts, run->game.field.ball_count * sizeof *run->starts);
    }
}

static bool start_game(Game *game, const BilliardsMethod *method, Point *point) {
    game->rules = ((const BilliardsParameters *)point->parameters)->rules;
    return ball_grid_create(&game->grid, &game->field, point->scratch, point->error) &&
           method->start(game, point->scratch, point->error);
}

static bool start_exact_game(Game *exact, const Playfield *field, Point *point) {
    exact->field = *field;
    exact->field.discs = discs_create(point->scratch, field->disc_count, point->error);
    if (!exact->field.discs) {
        return false;
    }
    memcpy(exact->field.discs, field->discs, field->disc_count * sizeof(Ball));
    return start_game(exact, &billiards_event_method, point);
}

static bool start_measures(GameRun *run) {
    Point *point = run->work.point;
    const RunContext *context = run->work.context;
    Game *game = &run->game;
    uint32_t count = game->field.ball_count;
    if (context->wanted[OUT_DISPLACEMENT] || billiards_wants_transport(context)) {
        game->grid.laps = ARENA_NEW(point->scratch, Vec2, count, point->error);
        if (!game->grid.laps) {
            return false;
        }
    }
    if (context->wanted[OUT_DISPLACEMENT]) {
        run->starts = ARENA_NEW(point->scratch, Vec2, count, point->error);
        if (!run->starts) {
            return false;
        }
        for (uint32_t i = 0; i < count; i++) {
            run->starts[i] = game->field.discs[i].position;
        }
    }
    run->statistics.start = billiards_totals(game);
    // A restored game needs these in place. The end of the warmup makes them anew, for its energy.
    run->distributions = billiards_distributions(point, run->statistics.start.kinetic_energy);
    return billiards_order_start(&run->order, game, point, context) &&
           billiards_transport_start(&run->transport, game, point, context);
}

// Leaves the games at their start, or where they were saved.
static bool start(GameRun *run) {
    Point *point = run->work.point;
    const RunContext *context = run->work.context;
    Playfield *field = &run->game.field;
    Resumable placing = {point, context, .stage = SAVED_WHILE_PLACING};
    if (!billiards_place(point->parameters, point_random(point, 0), field, &placing, point->scratch,
                         point->error) ||
        (run->exact && !start_exact_game(run->exact, field, point)) ||
        !start_game(&run->game, run->method, point) || !start_measures(run)) {
        return false;
    }
    run->progress_left = context->progress ? 1 - *point->progress : 1;
    point_restore(&run->work);
    return true;
}

static void report_and_save(GameRun *run) {
    Point *point = run->work.point;
    double duration = ((const BilliardsParameters *)point->parameters)->duration;
    double time = (game_time(&run->game) + game_time(run->exact ? run->exact : &run->game)) / 2;
    if (time > run->share_played * duration && duration > 0) {
        double share = time / duration;
        point_progress(point, run->work.context, run->progress_left * (share - run->share_played));
        run->share_played = share;
    }
    point_save_if_due(&run->work);
}

static bool advance_game(GameRun *run, Game *game, const BilliardsMethod *method, double time) {
    for (;;) {
        PlayOutcome outcome = method->advance(game, time, run->work.point->error);
        if (outcome != PLAY_PAUSED) {
            return outcome == PLAY_ARRIVED;
        }
        report_and_save(run);
    }
}

// A stop at time 0 plays nothing, so it shows the start even if balls touch and are about to
// collide.
static bool advance(GameRun *run, double time) {
    if (time <= run->time) {
        return true;
    }
    bool arrived = advance_game(run, &run->game, run->method, time) &&
                   (!run->exact || advance_game(run, run->exact, &billiards_event_method, time));
    run->time = time;
    return arrived;
}

static void record_block_end(GameRun *run, int index) {
    BlockEnd *block_end = &run->statistics.block_ends[index];
    *block_end = (BlockEnd){billiards_totals(&run->game), run->game.ledger};
    billiards_order_add(&run->order, &run->game, index);
    if (index == 0) {
        run->distributions =
            billiards_distributions(run->work.point, block_end->totals.kinetic_energy);
    } else {
        billiards_add_snapshot(&run->distributions, &run->game, run->work.point->parameters);
    }
}

static double sample_time(const Point *point, size_t sample) {
    const BilliardsParameters *parameters = point->parameters;
    return parameters->output_times.values
               ? parameters->output_times.values[sample]
               : evenly_spaced(0, parameters->duration, sample, point->lengths[AXIS_SAMPLE]);
}

static void record_sample(GameRun *run, size_t sample) {
    billiards_record_sample(&run->game, run->exact, sample, sample_time(run->work.point, sample),
                            run->work.point);
    if (run->starts) {
        billiards_record_displacements(&run->game, run->starts, sample, run->work.point);
    }
}

// Where stops fall at the same time, a block's end comes last, since the last block ends the game.
static bool play(GameRun *run) {
    const Point *point = run->work.point;
    const BilliardsParameters *parameters = point->parameters;
    size_t sample_count =
        billiards_wants_series(run->work.context) ? point->lengths[AXIS_SAMPLE] : 0;
    for (uint32_t stops = 1; run->next_block_end < BLOCK_ENDS; stops++) {
        // A time that the user gives may pass the end by its rounding.
        double sample = run->next_sample < sample_count
                            ? lesser(sample_time(point, run->next_sample), parameters->duration)
                            : INFINITY;
        double tick = billiards_transport_next(&run->transport, parameters);
        double block_end = evenly_spaced(parameters->warmup, parameters->duration,
                                         (size_t)run->next_block_end, BLOCK_ENDS);
        double time = lesser(lesser(sample, tick), block_end);
        if (!advance(run, time)) {
            return false;
        }
        if (time == sample) {
            record_sample(run, run->next_sample++);
        } else if (time == tick) {
            billiards_transport_tick(&run->transport, &run->game, parameters);
        } else {
            record_block_end(run, run->next_block_end++);
        }
        if (time == block_end || stops % passes_per_pause(&run->game.field) == 0) {
            report_and_save(run);
        }
    }
    return true;
}

bool billiards_run(Point *point, const RunContext *context) {
    const BilliardsParameters *parameters = point->parameters;
    Game exact = {.simd = context->simd};
    GameRun run = {.work = {point, context, run_fields, &run, SAVED_WHILE_PLAYING},
                   .method = methods[parameters->method],
                   .game = {.simd = context->simd, .log = billiards_open_log(point)},
                   .exact = billiards_needs_exact_game(parameters, context) ? &exact : NULL};
    if (point->replicate > 0 && parameters->start == START_BALLS && parameters->balls.from_result &&
        !parameters->new_velocities) {
        run_note(context, "replicates that go on from one result all play the same game; set "
                          "new_velocities to make them differ");
    }
    if (!start(&run) || !play(&run)) {
        return false;
    }
    const Game *game = &run.game;
    billiards_record_end(game, run.exact, point, context);
    billiards_report_statistics(&run.statistics, point, context);
    billiards_report_mixing(&run.statistics, &run.order, point, context);
    billiards_order_report(&run.order, game, point);
    billiards_transport_report(&run.transport, point, context);
    double temperature = billiards_temperature(&run.statistics, parameters->census.count);
    billiards_report_distributions(&run.distributions, game, temperature, point);
    return true;
}
