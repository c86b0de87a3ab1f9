#include "experiments/billiards/measure/order.h"

#include "numerics/portable_math.h"

// In a thinner gas the pressure hardly depends on how the balls are arranged.
static const double DENSE_PACKING = 0.55;

// Whether `slow_mixing` will need billiards_order_memory.
static bool watches_arrangement(const BilliardsParameters *parameters, const RunContext *context) {
    return billiards_when_pairs.holds(parameters) &&
           census_packing(&parameters->census, parameters->table_size) > DENSE_PACKING &&
           (context->wanted[OUT_SLOW_MIXING] || context->wanted[OUT_ADVISED_DURATION] ||
            context->wanted[OUT_PRESSURE_ERROR] || context->wanted[OUT_COMPRESSIBILITY_ERROR]);
}

bool billiards_takes_overall_order(const BilliardsParameters *parameters,
                                   const RunContext *context) {
    return billiards_when_pairs.holds(parameters) &&
           (context->wanted[OUT_HEXATIC_ORDER] || context->wanted[OUT_HEXATIC_ORDER_ERROR]);
}

bool billiards_takes_order(const BilliardsParameters *parameters, const RunContext *context) {
    bool of_each_ball =
        context->wanted[OUT_BALL_HEXATIC_ORDER] || context->wanted[OUT_BALL_HEXATIC_ANGLE];
    return billiards_takes_overall_order(parameters, context) ||
           watches_arrangement(parameters, context) ||
           (of_each_ball && billiards_when_pairs.holds(parameters));
}

bool billiards_order_start(OrderMeasure *order, const Game *game, Point *point,
                           const RunContext *context) {
    const BilliardsParameters *parameters = point->parameters;
    if (!billiards_takes_order(parameters, context)) {
        return true;
    }
    order->takes_overall = billiards_takes_overall_order(parameters, context);
    if (watches_arrangement(parameters, context)) {
        order->watched_count = (uint32_t)lesser(game->field.ball_count, WATCHED_BALLS);
    }
    order->history = ARENA_NEW(point->scratch, OrderHistory, 1, point->error);
    return order->history &&
           sorted_balls_create(&order->sorted, &game->field, point->scratch, point->error);
}

void billiards_order_fields(SavedState *state, OrderMeasure *order) {
    if (order->history) {
        STATE_FIELD(state, *order->history);
    }
}

void billiards_order_add(OrderMeasure *order, const Game *game, int block_end) {
    if (!order->takes_overall && order->watched_count == 0) {
        return;
    }
    SortedBalls *sorted = &order->sorted;
    uint32_t count = game->field.ball_count;
    sorted_balls_update(sorted, game);
    for (uint32_t i = 0; i < order->watched_count; i++) {
        uint32_t ball = (uint32_t)((uint64_t)i * count / order->watched_count);
        order->history->watched[block_end][i] =
            billiards_hexatic(sorted, game_position(game, ball));
    }
    Vec2 sum = {0, 0};
    for (uint32_t i = 0; order->takes_overall && i < count; i++) {
        sum = vec2_add(sum, billiards_hexatic(sorted, sorted->centers[i]));
    }
    order->history->overall[block_end] = vec2_length(sum) / count;
}

static void report_each_ball(OrderMeasure *order, const Game *game, Point *point) {
    sorted_balls_update(&order->sorted, game);
    for (uint32_t i = 0; i < game->field.ball_count; i++) {
        Vec2 hexatic = billiards_hexatic(&order->sorted, game_position(game, i));
        point_set_real(point, OUT_BALL_HEXATIC_ORDER, i, vec2_length(hexatic));
        if (point->outputs[OUT_BALL_HEXATIC_ANGLE]) {
            point_set_real(point, OUT_BALL_HEXATIC_ANGLE, i,
                           portable_atan2(hexatic.y, hexatic.x) / (6 * RADIANS_PER_DEGREE));
        }
    }
}

void billiards_order_report(OrderMeasure *order, const Game *game, Point *point) {
    if (order->takes_overall) {
        Average average = blocks_correlated_average(&order->history->overall[1]);
        point_set_real(point, OUT_HEXATIC_ORDER, 0, average.mean);
        point_set_real(point, OUT_HEXATIC_ORDER_ERROR, 0, average.standard_error);
    }
    if (order->history &&
        (point->outputs[OUT_BALL_HEXATIC_ORDER] || point->outputs[OUT_BALL_HEXATIC_ANGLE])) {
        report_each_ball(order, game, point);
    }
}

double billiards_order_memory(const OrderMeasure *order, int blocks) {
    double products = 0;
    double squares = 0;
    for (int end = blocks; end < BLOCK_ENDS; end++) {
        for (uint32_t i = 0; i < order->watched_count; i++) {
            Vec2 earlier = order->history->watched[end - blocks][i];
            Vec2 later = order->history->watched[end][i];
            products += vec2_dot(earlier, later);
            squares += (vec2_dot(earlier, earlier) + vec2_dot(later, later)) / 2;
        }
    }
    return squares > 0 ? products / squares : 0;
}
