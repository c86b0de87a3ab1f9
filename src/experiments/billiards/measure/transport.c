#include "experiments/billiards/measure/transport.h"

#include <string.h>

// The balls are taken this many at a time, so that they stay in the cache for all the levels.
enum { BALLS_PER_PASS = 256 };

bool billiards_wants_transport(const RunContext *context) {
    return context->wanted[OUT_MEAN_SQUARED_DISPLACEMENT] ||
           context->wanted[OUT_VELOCITY_AUTOCORRELATION] || billiards_wants_diffusion(context);
}

static size_t origin_count(const BilliardsParameters *parameters) {
    return (size_t)parameters->lags.levels * (size_t)parameters->census.count;
}

bool billiards_transport_start(Transport *transport, const Game *game, Point *point,
                               const RunContext *context) {
    const BilliardsParameters *parameters = point->parameters;
    if (!billiards_wants_transport(context) || parameters->lags.windows == 0) {
        return true;
    }
    transport->tick_count = parameters->lags.windows * ticks_per_window(&parameters->lags) + 1;
    transport->diffusion = billiards_diffusion(game);
    transport->origins =
        HUGE_PAGES_NEW(point->scratch, BallOrigin, origin_count(parameters), point->error);
    return transport->origins != NULL;
}

void billiards_transport_fields(SavedState *state, Transport *transport,
                                const BilliardsParameters *parameters) {
    if (transport->origins) {
        STATE_FIELD(state, transport->next_tick);
        STATE_FIELD(state, transport->window);
        STATE_FIELD(state, transport->total);
        STATE_FIELD(state, transport->diffusion);
        state_field(state, transport->origins, origin_count(parameters) * sizeof(BallOrigin));
    }
}

double billiards_transport_next(const Transport *transport, const BilliardsParameters *parameters) {
    if (transport->next_tick >= transport->tick_count) {
        return INFINITY;
    }
    double windows = (double)transport->next_tick / (double)ticks_per_window(&parameters->lags);
    return lesser(parameters->warmup + windows * parameters->max_lag, parameters->duration);
}

// Adds the balls' share of one origin's means. The sums over x and y are kept apart, which lets
// the compiler take them as one vector.
static void compare(const BallOrigin *then, const BallOrigin *now, size_t count, double weight,
                    LagCurves *sums, size_t lag) {
    Vec2 squares = {0, 0};
    Vec2 products = {0, 0};
    for (size_t i = 0; i < count; i++) {
        Vec2 moved = vec2_subtract(now[i].place, then[i].place);
        squares = vec2_add(squares, (Vec2){moved.x * moved.x, moved.y * moved.y});
        products = vec2_add(products, (Vec2){now[i].velocity.x * then[i].velocity.x,
                                             now[i].velocity.y * then[i].velocity.y});
    }
    sums->squared_displacement[lag] += weight * (squares.x + squares.y);
    sums->autocorrelation[lag] += weight * (products.x + products.y);
}

// A level is due every 2^level ticks, which are its step. It compares the balls with its origin at
// the lags that no finer level has, and then takes a new origin if it is time. The weights turn a
// window's sums into means over the balls and over the level's origins.
static void take_balls(Transport *transport, const BallOrigin *now, size_t first, size_t count,
                       const BilliardsParameters *parameters) {
    int64_t tick = transport->next_tick;
    int levels = parameters->lags.levels;
    for (int level = 0; level < levels && tick % ((int64_t)1 << level) == 0; level++) {
        BallOrigin *then =
            &transport->origins[(size_t)level * (size_t)parameters->census.count + first];
        double weight = 1 / (parameters->census.count * (double)(1 << (levels - 1 - level)));
        int steps = tick > 0 ? (int)(((tick >> level) - 1) % STEPS_PER_ORIGIN) + 1 : 0;
        if (steps > (level == 0 ? 0 : STEPS_PER_OCTAVE)) {
            compare(then, now, count, weight, &transport->window, lag_index(level, steps));
        }
        if (level == 0 && steps == STEPS_PER_ORIGIN) {
            // The lag 0 is added last, so that an origin that is never used does not count.
            compare(then, then, count, weight, &transport->window, 0);
        }
        if (steps % STEPS_PER_ORIGIN == 0) {
            memcpy(then, now, count * sizeof *now);
        }
    }
}

static void finish_window(Transport *transport, const BilliardsParameters *parameters) {
    const LagCurves *window = &transport->window;
    billiards_diffusion_add(&transport->diffusion, window, parameters);
    for (size_t lag = 0; lag < lag_count(&parameters->lags); lag++) {
        transport->total.squared_displacement[lag] += window->squared_displacement[lag];
        transport->total.autocorrelation[lag] += window->autocorrelation[lag];
    }
    transport->window = (LagCurves){0};
}

void billiards_transport_tick(Transport *transport, const Game *game,
                              const BilliardsParameters *parameters) {
    BallOrigin now[BALLS_PER_PASS];
    for (uint32_t first = 0; first < game->field.ball_count; first += BALLS_PER_PASS) {
        uint32_t left = game->field.ball_count - first;
        uint32_t count = left < BALLS_PER_PASS ? left : BALLS_PER_PASS;
        for (uint32_t i = 0; i < count; i++) {
            now[i] = (BallOrigin){game_unwrapped_position(game, first + i),
                                  game->field.discs[first + i].velocity};
        }
        take_balls(transport, now, first, count, parameters);
    }
    int64_t tick = transport->next_tick++;
    if (tick > 0 && tick % ticks_per_window(&parameters->lags) == 0) {
        finish_window(transport, parameters);
    }
}

void billiards_transport_report(const Transport *transport, Point *point,
                                const RunContext *context) {
    const BilliardsParameters *parameters = point->parameters;
    double windows = (double)parameters->lags.windows;
    LagCurves means = {0};
    for (size_t lag = 0; lag < lag_count(&parameters->lags); lag++) {
        point_set_real(point, OUT_LAG_TIME, lag, lag_time(parameters, lag));
        if (transport->origins) {
            means.squared_displacement[lag] = transport->total.squared_displacement[lag] / windows;
            means.autocorrelation[lag] = transport->total.autocorrelation[lag] / windows;
            point_set_real(point, OUT_MEAN_SQUARED_DISPLACEMENT, lag,
                           means.squared_displacement[lag]);
            point_set_real(point, OUT_VELOCITY_AUTOCORRELATION, lag, means.autocorrelation[lag]);
        }
    }
    if (transport->origins && billiards_wants_diffusion(context)) {
        billiards_diffusion_report(&transport->diffusion, &means, point, context);
    }
}
