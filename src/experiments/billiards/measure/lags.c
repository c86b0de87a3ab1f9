#include "experiments/billiards/measure/lags.h"

#include "numerics/portable_math.h"

// The velocity's autocorrelation falls by a factor e in a mean free time. Simpson's rule on ticks
// of half that integrates it to 0.04%.
static const double TICKS_PER_FREE_TIME = 2;
// After half this many mean free times a thin gas has 0.03% of its autocorrelation left.
static const double LEAST_FREE_TIMES = 16;
// Keeps the count of windows within an integer. A game that needs them all is refused as too long.
static const double MOST_WINDOWS = 1e12;

// Obstacles leave at least about this share of the table free, unless they overlap.
static const double LEAST_FREE_SHARE = 0.1;

// A point that bounces about in an area meets its rim once in π area / rim of its path. To a ball's
// center each obstacle is wider by the ball's radius, and little of a huge one is on the table.
static double obstacle_hits_per_length(const BilliardsParameters *parameters) {
    Vec2 size = parameters->table_size;
    double ball_radius = census_mean_diameter(&parameters->census) / 2;
    double rim = 0;
    double covered = 0;
    for (size_t i = 0; i < parameters->obstacles.row_count; i++) {
        const double *row = &parameters->obstacles.values[i * OBSTACLE_COLUMNS];
        double radius = lesser(row[OBSTACLE_RADIUS] + ball_radius, lesser(size.x, size.y) / 2);
        rim += 2 * PI * radius;
        covered += PI * radius * radius;
    }
    double area = size.x * size.y;
    return rim / (PI * greater(area - covered, LEAST_FREE_SHARE * area));
}

// On a periodic table, eddies carry a ball along for times that grow with the table, and they are
// gone by the time that a free ball would cross it. Between cushions short lags are better, as
// the cushions hold the balls back.
static double natural_max_lag(const BilliardsParameters *parameters, double speed,
                              double free_time) {
    double crossing = lesser(parameters->table_size.x, parameters->table_size.y) / speed;
    return greater(LEAST_FREE_TIMES * free_time,
                   parameters->boundary == BOUNDARY_PERIODIC ? crossing : 0);
}

bool billiards_plan_lags(BilliardsParameters *parameters, Error *error) {
    double span = parameters->duration - parameters->warmup;
    if (parameters->max_lag > span) {
        return FAIL_PARAMETER(error, "max_lag",
                              "a max_lag of %g s is longer than the %g s that follow the warmup; "
                              "shorten it, or lengthen the duration",
                              parameters->max_lag, span);
    }
    double speed = census_thermal_speed(&parameters->census);
    double free_time = INFINITY;
    double natural = INFINITY;
    if (parameters->boundary != BOUNDARY_OPEN && speed > 0) {
        Vec2 size = parameters->table_size;
        // Two balls meet at a mean speed of √(π/2) times the rms speed. A ball flies at √π/2
        // times it, of which 2/π is along each axis.
        double collisions =
            sqrt(PI / 2) * census_collisions_per_length(&parameters->census,
                                                        parameters->obstacles.row_count, size);
        double crossings = (1 / size.x + 1 / size.y) / sqrt(PI);
        free_time = 1 / (speed * (collisions + crossings));
        natural = natural_max_lag(parameters, speed, free_time);
        // Small balls among large obstacles turn far sooner than that, and need shorter ticks.
        free_time = lesser(free_time, 1 / (speed * obstacle_hits_per_length(parameters)));
    }
    resolve_auto(&parameters->max_lag, lesser(natural, span / LEAST_WINDOWS));

    LagPlan *lags = &parameters->lags;
    *lags = (LagPlan){.levels = MIN_LAG_LEVELS, .ample_span = LEAST_WINDOWS * natural};
    while (lags->levels < MAX_LAG_LEVELS &&
           (double)ticks_per_window(lags) < TICKS_PER_FREE_TIME * parameters->max_lag / free_time) {
        lags->levels++;
    }
    if (parameters->max_lag > 0) {
        lags->windows = (int64_t)lesser(periods_in(span, parameters->max_lag), MOST_WINDOWS);
    }
    return true;
}
