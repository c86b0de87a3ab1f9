#include "experiments/billiards/cost.h"

#include "experiments/billiards/measure/order.h"
#include "experiments/billiards/measure/transport.h"
#include "experiments/billiards/table/cell_size.h"
#include "numerics/portable_math.h"

// The most events, steps times balls, or samples times balls. This many take days.
static const double MAX_WORK = 1e13;

// Rough costs on one core. A plan has to be right only to within a factor of 3.
static const double SECONDS_PER_GAME = 2e-5;
static const double SECONDS_PER_EVENT = 1.5e-7;
static const double LOSSY_EVENT_SHARE = 0.4; // a rough allowance for balls that slow down
static const double SECONDS_PER_BALL_STEP = 6e-8;
static const double SECONDS_PER_BALL_SAMPLE = 5e-9;
static const double SECONDS_PER_BALL = 3e-6; // to place it and to gather statistics
static const double RELAXING_COST = 5;       // times that, if the balls must be pushed apart
static const double BALLS_PER_STOP = 10;     // stopping a game costs as much as looking at these
static const double SECONDS_PER_BALL_TICK = 5e-9;
static const double SECONDS_PER_BALL_ORDER = 1e-7;
static const double BYTES_PER_BALL = 135;
static const double ORDER_BYTES_PER_BALL = 18;

// The time of a game cannot be foreseen in three cases.
// The balls would lose their energy this many times over, were they to keep colliding as at first.
static const double MAX_FORESEEN_LOSSES = 40;
// Impacts are so dead that even a few balls can collapse.
static const double MIN_FORESEEN_RESTITUTION = 0.3;
// The balls have to be pushed apart close to a jam.
static const double MAX_FORESEEN_RELAXED_PACKING = 0.78;

// On an open table a ball soon leaves the cloud, which is about √N balls wide. This many events for
// each of those is a generous bound.
static const double OPEN_EVENTS_PER_BALL_ACROSS = 10;

double billiards_expected_events(const BilliardsParameters *parameters) {
    const BallCensus *census = &parameters->census;
    double discs = census->count + (double)parameters->obstacles.row_count;
    double speed =
        census->count > FEW_DISCS ? census_thermal_speed(census) : census_rms_speed(census);
    double path = speed * parameters->duration;
    double diameter = census_mean_diameter(census);
    if (parameters->boundary == BOUNDARY_OPEN) {
        return census->count * lesser(path / diameter, OPEN_EVENTS_PER_BALL_ACROSS * sqrt(discs));
    }
    Vec2 size = parameters->table_size;
    double density = discs / (size.x * size.y);
    double collisions = census_collisions_per_length(census, parameters->obstacles.row_count, size);
    // Besides those, a ball crosses cells that hold about one disc each, and meets the table's
    // edges.
    double per_length = collisions + sqrt(density) + 1 / size.x + 1 / size.y;
    return census->count * path * per_length;
}

static bool add_work(Plan *plan, double amount, double seconds_each, const char *what,
                     const char *key, const char *cure, Error *error) {
    plan->seconds += amount * seconds_each;
    return amount <= MAX_WORK ||
           FAIL_PARAMETER(error, key, "this game would take about %.2g %s, and the limit is %g; %s",
                          amount, what, MAX_WORK, cure);
}

// A ball of mass M that drives one of mass m into a cushion strikes it about π sqrt(M/m) times, as
// in Galperin's game. For two such balls the thermal speed is sqrt(M/2m) times the rms speed.
static double cornering_impacts(const BallCensus *census) {
    double speed = census_rms_speed(census);
    return speed > 0 ? PI * sqrt(2) * census_thermal_speed(census) / speed : 0;
}

static bool has_unforeseen_losses(const BilliardsParameters *parameters, double events) {
    const Rules *rules = &parameters->rules;
    double loss = 1 - rules->restitution * rules->restitution;
    return loss * events > MAX_FORESEEN_LOSSES * parameters->census.count ||
           (rules->restitution < MIN_FORESEEN_RESTITUTION && parameters->census.count > 2);
}

static bool plan_measures(const BilliardsParameters *parameters, const RunContext *context,
                          Plan *plan, Error *error) {
    double balls = parameters->census.count;
    if (billiards_takes_order(parameters, context)) {
        plan->memory_bytes += balls * ORDER_BYTES_PER_BALL;
    }
    if (billiards_takes_overall_order(parameters, context)) {
        plan->seconds += balls * BLOCK_ENDS * SECONDS_PER_BALL_ORDER;
    }
    if (context->wanted[OUT_DISPLACEMENT]) {
        plan->memory_bytes += balls * 2 * sizeof(Vec2);
    }
    if (!billiards_wants_transport(context)) {
        return true;
    }
    const LagPlan *lags = &parameters->lags;
    double ticks = (double)lags->windows * (double)ticks_per_window(lags);
    plan->memory_bytes += balls * (sizeof(Vec2) + (double)lags->levels * sizeof(BallOrigin));
    return add_work(plan, ticks * (balls + BALLS_PER_STOP), SECONDS_PER_BALL_TICK,
                    "lags times balls", "max_lag", "lengthen max_lag or shorten the duration",
                    error);
}

static bool plan_work(const BilliardsParameters *parameters, const RunContext *context, Plan *plan,
                      Error *error) {
    double events = billiards_expected_events(parameters);
    double balls = parameters->census.count;
    double discs = balls + (double)parameters->obstacles.row_count;
    bool stepped = parameters->method != METHOD_EVENT;
    bool both = billiards_needs_exact_game(parameters, context);
    plan->memory_bytes = discs * BYTES_PER_BALL * (1 + both);
    bool relaxes =
        parameters->start == START_GAS &&
        (discs > balls || parameters->census.least_radius < parameters->census.largest_radius);
    plan->seconds = SECONDS_PER_GAME + discs * SECONDS_PER_BALL * (relaxes ? RELAXING_COST : 1);
    if (!stepped && parameters->boundary == BOUNDARY_CUSHIONS) {
        plan->seconds += SECONDS_PER_EVENT * lesser(cornering_impacts(&parameters->census),
                                                    (double)parameters->rules.max_events);
    }
    plan->time_is_unsure = ((!stepped || both) && has_unforeseen_losses(parameters, events)) ||
                           (relaxes && parameters->gas.packing > MAX_FORESEEN_RELAXED_PACKING);
    double per_event =
        SECONDS_PER_EVENT * (parameters->rules.restitution < 1 ? LOSSY_EVENT_SHARE : 1);
    double steps = stepped ? parameters->duration / parameters->rules.time_step : 0;
    bool seeks_overlaps = context->wanted[OUT_OVERLAP] || context->wanted[OUT_OVERLAPPING_PAIRS];
    return add_work(plan, stepped && !both ? 0 : events, per_event, "events", "duration",
                    "shorten the duration", error) &&
           add_work(plan, steps * balls, SECONDS_PER_BALL_STEP, "steps times balls", "time_step",
                    "lengthen the time_step or shorten the duration", error) &&
           add_work(plan, (double)plan->lengths[AXIS_SAMPLE] * (balls + BALLS_PER_STOP),
                    seeks_overlaps ? SECONDS_PER_BALL_STEP : SECONDS_PER_BALL_SAMPLE,
                    "samples times balls", "output_samples", "take fewer samples", error);
}

bool billiards_plan_cost(const BilliardsParameters *parameters, const RunContext *context,
                         Plan *plan, Error *error) {
    return plan_work(parameters, context, plan, error) &&
           plan_measures(parameters, context, plan, error);
}
