// Checks a point's parameters against each other, and resolves its "auto" values.
#include "experiments/billiards/cost.h"
#include "experiments/billiards/measure/lags.h"
#include "experiments/billiards/start/check.h"
#include "experiments/billiards/start/start.h"
#include "experiments/sample_times.h"

// In mean diameters: the pair correlation of a fluid has flattened out by then.
static const double AUTO_SEPARATION = 5;

// An auto `contact_time` is the time to fly this share of a diameter. Only balls that all but touch
// collide more often than that.
static const double AUTO_CONTACT_SHARE = 1e-3;

// An auto `max_events` is there to end a rattle, and must not end a sound game whose events were
// foreseen badly. The least one takes seconds.
static const double AUTO_EVENTS_MARGIN = 1000;
static const double AUTO_LEAST_EVENTS = 1e8;

static bool resolve_averages(BilliardsParameters *parameters, Error *error) {
    resolve_auto(&parameters->warmup, 0);
    if (parameters->warmup > 0 && parameters->warmup >= parameters->duration) {
        return FAIL_PARAMETER(error, "warmup",
                              "a warmup of %g s leaves nothing of the duration of %g s, which "
                              "includes it; shorten the one or lengthen the other",
                              parameters->warmup, parameters->duration);
    }
    double half_table = lesser(parameters->table_size.x, parameters->table_size.y) / 2;
    resolve_auto(&parameters->max_separation,
                 lesser(AUTO_SEPARATION * census_mean_diameter(&parameters->census), half_table));
    if (billiards_when_pairs.holds(parameters) && parameters->max_separation > half_table) {
        return FAIL_PARAMETER(
            error, "max_separation",
            "a max_separation of %g m is more than half the table; make it %g m or less",
            parameters->max_separation, half_table);
    }
    return true;
}

static void resolve_guards(BilliardsParameters *parameters) {
    Rules *rules = &parameters->rules;
    double speed = census_rms_speed(&parameters->census);
    resolve_auto(&rules->contact_time,
                 speed > 0 ? AUTO_CONTACT_SHARE * census_mean_diameter(&parameters->census) / speed
                           : 1);
    if (rules->max_events == INTEGER_AUTO) {
        double events = AUTO_EVENTS_MARGIN * billiards_expected_events(parameters);
        rules->max_events =
            (int64_t)lesser(greater(events, AUTO_LEAST_EVENTS), BILLIARDS_MAX_EVENTS);
    }
}

bool billiards_plan(void *untyped, const RunContext *context, Arena *arena, Plan *plan,
                    Error *error) {
    (void)arena;
    BilliardsParameters *parameters = untyped;
    parameters->census = (BallCensus){0};
    parameters->table_size = parameters->given_size;
    if (!billiards_starter(parameters)->prepare(parameters, error)) {
        return false;
    }
    resolve_auto(&parameters->given_size.x, parameters->table_size.x);
    resolve_auto(&parameters->given_size.y, parameters->table_size.y);
    resolve_guards(parameters);
    plan->lengths[AXIS_SAMPLE] =
        sample_count(parameters->output_times, (size_t)parameters->output_samples);
    plan->lengths[AXIS_BALL] = (size_t)parameters->census.count;
    plan->lengths[AXIS_OBSTACLE] = parameters->obstacles.row_count;
    plan->lengths[AXIS_SPEED_BIN] = (size_t)parameters->speed_bins;
    plan->lengths[AXIS_SEPARATION_BIN] = (size_t)parameters->separation_bins;
    plan->lengths[AXIS_EVENT] = (size_t)parameters->event_log_length;
    if (!billiards_check_sizes(parameters, error) || !resolve_averages(parameters, error) ||
        !sample_times_check(parameters->output_times, parameters->duration, error) ||
        !billiards_plan_lags(parameters, error)) {
        return false;
    }
    plan->lengths[AXIS_LAG] = lag_count(&parameters->lags);
    return billiards_plan_cost(parameters, context, plan, error);
}

bool billiards_set_up(void *parameters, const RunContext *context, Arena *arena, Error *error) {
    (void)arena;
    return billiards_check_places(parameters, context, error);
}
