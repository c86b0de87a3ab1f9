// Plays one game, stopping to look at it at each sample and each checkpoint.
#include "experiments/billiards/distributions.h"
#include "experiments/billiards/overlap.h"
#include "experiments/billiards/start.h"
#include "experiments/billiards/statistics.h"

static const BilliardsMethod *const methods[] = {
    [METHOD_EVENT] = &billiards_event_method,
    [METHOD_OVERLAP] = &billiards_overlap_method,
    [METHOD_APPROACH] = &billiards_approach_method,
    [METHOD_SEPARATE] = &billiards_separate_method,
};

typedef struct {
    Point *point;
    const RunContext *context;
    const BilliardsMethod *method;
    double time;
    Game game;
    Game *exact; // played alongside a stepped game, if its error is wanted
    Statistics statistics;
    Distributions distributions;
} Match;

static bool start_game(Game *game, const BilliardsMethod *method, Point *point) {
    const BilliardsParameters *parameters = point->parameters;
    game->rules = parameters->rules;
    return billiards_set_up(parameters, point_random(point, 0), &game->field, point->scratch,
                            point->error) &&
           ball_grid_create(&game->grid, &game->field, point->scratch, point->error) &&
           method->start(game, point->scratch, point->error);
}

static ImpactLog open_log(const Point *point) {
    void *const *outputs = point->outputs;
    ImpactLog log = {.time = outputs[OUT_EVENT_TIME],
                     .position = outputs[OUT_EVENT_POSITION],
                     .impulse = outputs[OUT_EVENT_IMPULSE],
                     .ball = outputs[OUT_EVENT_BALL],
                     .partner = outputs[OUT_EVENT_PARTNER],
                     .kind = outputs[OUT_EVENT_KIND]};
    if (log.time || log.position || log.impulse || log.ball || log.partner || log.kind) {
        log.capacity = point->lengths[AXIS_EVENT];
    }
    return log;
}

// Goes in short stretches, so that the progress shows. Time 0 comes before any impact.
static bool advance(Match *match, double time) {
    Point *point = match->point;
    double duration = ((const BilliardsParameters *)point->parameters)->duration;
    while (match->time < time) {
        double next = match->time + duration / 16;
        next = next > match->time && next < time ? next : time;
        if (!match->method->advance(&match->game, next, point->error) ||
            (match->exact && !billiards_event_method.advance(match->exact, next, point->error))) {
            return false;
        }
        point_progress(point, match->context, (next - match->time) / duration);
        match->time = next;
    }
    return true;
}

static double position_error(const Match *match) {
    double largest = 0;
    for (uint32_t i = 0; match->exact && i < match->game.field.ball_count; i++) {
        Vec2 offset = playfield_offset(&match->game.field, game_position(&match->game, i),
                                       game_position(match->exact, i));
        largest = greater(largest, vec2_length(offset));
    }
    return largest;
}

static void record_balls(const Game *game, Point *point, size_t positions, size_t velocities,
                         size_t sample) {
    if (!point->outputs[positions] && !point->outputs[velocities]) {
        return;
    }
    size_t first = sample * game->field.ball_count;
    for (uint32_t i = 0; i < game->field.ball_count; i++) {
        point_set_vec2(point, positions, first + i, game_position(game, i));
        point_set_vec2(point, velocities, first + i, game->field.discs[i].velocity);
    }
}

static void record_sample(const Match *match, size_t sample, double time) {
    Point *point = match->point;
    const Game *game = &match->game;
    Totals totals = billiards_totals(game);
    point_set_real(point, OUT_TIME, sample, time);
    point_set_real(point, OUT_KINETIC_ENERGY, sample, totals.kinetic_energy);
    point_set_real(point, OUT_LOST_ENERGY, sample, compensated_total(game->ledger.lost_energy));
    point_set_vec2(point, OUT_MOMENTUM, sample, totals.momentum);
    point_set_vec2(point, OUT_CUSHION_IMPULSE, sample, game->ledger.cushion_impulse);
    point_set_real(point, OUT_ANGULAR_MOMENTUM, sample, totals.angular_momentum);
    point_set_real(point, OUT_POSITION_ERROR, sample, position_error(match));
    record_balls(game, point, OUT_POSITION, OUT_VELOCITY, sample);
    if (point->outputs[OUT_OVERLAP] || point->outputs[OUT_OVERLAPPING_PAIRS]) {
        Overlaps overlaps = billiards_all_overlaps(&game->grid, game->grid_time);
        point_set_real(point, OUT_OVERLAP, sample, overlaps.deepest);
        point_set_integer(point, OUT_OVERLAPPING_PAIRS, sample, overlaps.pairs);
    }
}

static void record_checkpoint(Match *match, int index) {
    Checkpoint *checkpoint = &match->statistics.checkpoints[index];
    *checkpoint = (Checkpoint){billiards_totals(&match->game), match->game.ledger};
    if (index == 0) {
        match->distributions =
            billiards_distributions(match->point, checkpoint->totals.kinetic_energy);
    } else {
        billiards_add_snapshot(&match->distributions, &match->game, match->point->parameters);
    }
}

static bool play(Match *match) {
    const BilliardsParameters *parameters = match->point->parameters;
    bool has_series = run_wants_any(match->context, OUT_TIME, OUT_SERIES_END - 1);
    size_t sample_count = has_series ? match->point->lengths[AXIS_SAMPLE] : 0;
    size_t sample = 0;
    match->statistics.start = billiards_totals(&match->game);
    for (int checkpoint = 0; checkpoint < CHECKPOINTS; checkpoint++) {
        double stop = evenly_spaced(parameters->warmup, parameters->duration, (size_t)checkpoint,
                                    CHECKPOINTS);
        for (; sample < sample_count; sample++) {
            double time = evenly_spaced(0, parameters->duration, sample, sample_count);
            if (time > stop) {
                break;
            }
            if (!advance(match, time)) {
                return false;
            }
            record_sample(match, sample, time);
        }
        if (!advance(match, stop)) {
            return false;
        }
        record_checkpoint(match, checkpoint);
    }
    return true;
}

static void report_table(const Playfield *field, Point *point) {
    point_set_vec2(point, OUT_TABLE_SIZE, 0, field->size);
    for (uint32_t i = 0; i < field->ball_count; i++) {
        point_set_real(point, OUT_BALL_RADIUS, i, field->discs[i].radius);
        point_set_real(point, OUT_BALL_MASS, i, field->discs[i].mass);
    }
    for (uint32_t i = field->ball_count; i < field->disc_count; i++) {
        size_t obstacle = i - field->ball_count;
        point_set_vec2(point, OUT_OBSTACLE_POSITION, obstacle, field->discs[i].position);
        point_set_real(point, OUT_OBSTACLE_RADIUS, obstacle, field->discs[i].radius);
    }
}

static int64_t escaped_balls(const Game *game) {
    const Playfield *field = &game->field;
    int64_t escaped = 0;
    for (uint32_t i = 0; field->boundary == BOUNDARY_CUSHIONS && i < field->ball_count; i++) {
        escaped += !playfield_contains(field, ball_position_at(&field->discs[i], game->grid_time));
    }
    return escaped;
}

static void report_ledger(const Game *game, Point *point, const RunContext *context) {
    const Ledger *ledger = &game->ledger;
    point_set_integer(point, OUT_BALL_COLLISIONS, 0, ledger->impacts[IMPACT_BALL]);
    point_set_integer(point, OUT_CUSHION_COLLISIONS, 0, ledger->impacts[IMPACT_CUSHION]);
    point_set_integer(point, OUT_OBSTACLE_COLLISIONS, 0, ledger->impacts[IMPACT_OBSTACLE]);
    point_set_integer(point, OUT_RECEDING_IMPACTS, 0, ledger->receding_impacts);
    point_set_integer(point, OUT_ESCAPED_BALLS, 0, escaped_balls(game));
    point_set_integer(point, OUT_COLLAPSE_GUARDS, 0, ledger->collapse_guards);
    point_set_integer(point, OUT_JAM_STOPS, 0, ledger->jam_stops);
    point_set_real(point, OUT_CONTACT_ERROR, 0, ledger->contact_error);
    if (point->outputs[OUT_MAX_OVERLAP]) {
        double at_end = billiards_all_overlaps(&game->grid, game->grid_time).deepest;
        point_set_real(point, OUT_MAX_OVERLAP, 0, greater(ledger->max_overlap, at_end));
    }
    if (ledger->collapse_guards > 0) {
        run_note(context, "some impacts were made elastic to avert inelastic collapse; "
                          "collapse_guards counts them");
    }
    if (ledger->jam_stops > 0) {
        run_note(context, "balls that were jammed with no room to move were stopped; jam_stops "
                          "counts them, and their energy is in lost_energy");
    }
    int64_t impacts = ledger->impacts[IMPACT_BALL] + ledger->impacts[IMPACT_CUSHION] +
                      ledger->impacts[IMPACT_OBSTACLE];
    if (game->log.capacity > 0 && (size_t)impacts > game->log.capacity) {
        run_note(context, "the event log holds only the first %zu impacts; raise event_log_length",
                 game->log.capacity);
    }
    point->lengths[AXIS_EVENT] = game->log.count;
}

bool billiards_run(Point *point, const RunContext *context) {
    const BilliardsParameters *parameters = point->parameters;
    Game exact = {.simd = context->simd};
    Match match = {.point = point,
                   .context = context,
                   .method = methods[parameters->method],
                   .game = {.simd = context->simd, .log = open_log(point)},
                   .exact = billiards_needs_exact_game(parameters, context) ? &exact : NULL};
    if (!start_game(&match.game, match.method, point) ||
        (match.exact && !start_game(match.exact, &billiards_event_method, point)) ||
        !play(&match)) {
        return false;
    }
    const Game *game = &match.game;
    record_balls(game, point, OUT_FINAL_POSITION, OUT_FINAL_VELOCITY, 0);
    point_set_real(point, OUT_FINAL_POSITION_ERROR, 0, position_error(&match));
    report_table(&game->field, point);
    report_ledger(game, point, context);
    billiards_report_statistics(&match.statistics, point, context);
    double temperature = billiards_temperature(&match.statistics, parameters->census.count);
    billiards_report_distributions(&match.distributions, game, temperature, point);
    return true;
}
