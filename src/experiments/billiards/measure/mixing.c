// There are three signs of trouble, and any one sets `slow_mixing`. Each also says how many times
// longer the averages would have to run for it to go away.
#include "experiments/billiards/measure/mixing.h"

#include "experiments/billiards/table/cell_size.h"

// 1. The pressures of neighboring blocks are alike. Independent blocks have a correlation ρ of
// -1/32 ± 1/√32, which passes this in 3% of games. At this ρ the true error is √((1 + ρ) / (1 -
// ρ)), or 1.36, times the one that is given.
static const double MAX_BLOCK_CORRELATION = 0.3;
// Blocks that last this many correlation times are correlated by about 0.1.
static const double CORRELATION_TIMES_PER_BLOCK = 5;

// 2. The balls keep their arrangement from block to block. A change that is slower than the whole
// game leaves no trace in its pressures, so it has to be sought in the balls. This is the most that
// their order may be correlated from one block to the next. The errors start to fail at about twice
// as much, near a packing of 0.66.
static const double MAX_ORDER_MEMORY = 0.08;
enum { LONGEST_MEMORY_BLOCKS = TIME_BLOCKS / 2 };

// 3. There are too few collisions for their spread to be known.
static const double MIN_COLLISIONS = 16;

// The advice aims this far past the point where a sign just goes away.
static const double ADVICE_MARGIN = 2;
// In a game of the advised duration this share is warmup, as it is for a gas by default.
static const double ADVISED_WARMUP_SHARE = 0.2;

typedef struct {
    const char *cause; // NULL if there is no sign of trouble
    double stretch;    // how many times longer the averages would have to run
} MixingVerdict;

static void add_sign(MixingVerdict *verdict, const char *cause, double stretch) {
    if (!verdict->cause || stretch > verdict->stretch) {
        *verdict = (MixingVerdict){cause, stretch};
    }
}

static void judge_arrangement(MixingVerdict *verdict, const OrderMeasure *order) {
    int blocks = 1;
    while (blocks <= LONGEST_MEMORY_BLOCKS &&
           billiards_order_memory(order, blocks) > MAX_ORDER_MEMORY) {
        blocks++;
    }
    if (blocks > LONGEST_MEMORY_BLOCKS) {
        add_sign(verdict,
                 "the balls keep one arrangement throughout, as near melting or in a crystal, and "
                 "the errors hold for that arrangement alone",
                 TIME_BLOCKS);
    } else if (blocks > 1) {
        add_sign(verdict, "the balls change their arrangement too slowly", blocks);
    }
}

static MixingVerdict judge(const Statistics *statistics, const BlockPressures *blocks,
                           const OrderMeasure *order) {
    double collisions = impacts_after_warmup(statistics, IMPACT_BALL) +
                        impacts_after_warmup(statistics, IMPACT_OBSTACLE);
    if (collisions < MIN_COLLISIONS) { // and then the other signs mean nothing
        return (MixingVerdict){"there are too few collisions",
                               MIN_COLLISIONS / greater(collisions, 1)};
    }
    MixingVerdict verdict = {NULL, 1};
    if (blocks_correlation(blocks->pressures, 1) > MAX_BLOCK_CORRELATION) {
        // If the correlation falls as exp(-t / τ), one independent sample takes the time 2τ.
        add_sign(&verdict, "the pressure drifts, or changes too slowly",
                 CORRELATION_TIMES_PER_BLOCK * blocks_per_sample(blocks->pressures) / 2);
    }
    judge_arrangement(&verdict, order);
    return verdict;
}

// A break shot or a few balls have a pressure too, but nobody plays them for it.
static bool is_played_as_gas(const BilliardsParameters *parameters) {
    return parameters->start != START_RACK && parameters->census.count > FEW_DISCS &&
           parameters->duration > parameters->warmup && parameters->census.energy > 0;
}

static void note_slow_mixing(const MixingVerdict *verdict, const Statistics *statistics,
                             const RunContext *context) {
    if (compensated_total(statistics->block_ends[TIME_BLOCKS].ledger.lost_energy) > 0) {
        run_note(context, "slow_mixing is 1 where the standard errors cannot be trusted: a gas "
                          "that loses energy has no steady pressure");
    } else {
        run_note(context,
                 "slow_mixing is 1 where the standard errors cannot be trusted: %s; run for at "
                 "least advised_duration, or take the spread of replicates",
                 verdict->cause);
    }
}

void billiards_report_mixing(const Statistics *statistics, const OrderMeasure *order, Point *point,
                             const RunContext *context) {
    const BilliardsParameters *parameters = point->parameters;
    if (parameters->boundary == BOUNDARY_OPEN) {
        return;
    }
    BlockPressures blocks = billiards_block_pressures(statistics, parameters);
    point_set_real(point, OUT_PRESSURE_CORRELATED_ERROR, 0,
                   blocks_correlated_average(blocks.pressures).standard_error);
    point_set_real(point, OUT_COMPRESSIBILITY_CORRELATED_ERROR, 0,
                   blocks_correlated_average(blocks.factors).standard_error);

    MixingVerdict verdict = judge(statistics, &blocks, order);
    double advised_span =
        ADVICE_MARGIN * verdict.stretch * (parameters->duration - parameters->warmup);
    double advised =
        greater(advised_span / (1 - ADVISED_WARMUP_SHARE), parameters->warmup + advised_span);
    point_set_small(point, OUT_SLOW_MIXING, 0, verdict.cause != NULL);
    point_set_real(point, OUT_ADVISED_DURATION, 0, verdict.cause ? advised : parameters->duration);
    bool has_errors = point->outputs[OUT_SLOW_MIXING] || point->outputs[OUT_PRESSURE_ERROR] ||
                      point->outputs[OUT_COMPRESSIBILITY_ERROR];
    if (verdict.cause && has_errors && is_played_as_gas(parameters)) {
        note_slow_mixing(&verdict, statistics, context);
    }
}
