// The variable is w = √distance, which makes dt/dw = 2w/speed smooth at a turning point. Panels in
// w are halved until a polynomial fits; the same polynomials then give the path in between.
#include "experiments/jump/exact/leg.h"

#include "numerics/gauss.h"
#include "numerics/root.h"

#include <math.h>

// Of a polynomial's last terms, as a share of the integral so far. The integral's own error is far
// smaller.
static const double TOLERANCE = 1e-11;
// How often panels may be halved before the leg fails. Only a speed lost in rounding uses them up.
enum { SPARE_REJECTIONS = 2000, REJECTIONS_FOR_EACH_KINK = 100 };

// A panel is taken as it is once it is too narrow to matter: beside its own start, where rounding
// would merge its nodes, or beside the whole leg.
static const double LEAST_WIDTH_BY_START = 1e-13, LEAST_WIDTH_BY_END = 1e-18;
static const double WIDENING = 1.5; // after a panel that fits

typedef struct {
    double start, width; // in w
    double time, angle;  // at the start
    Legendre time_rate, angle_rate;
} LegPanel;

typedef struct {
    double w, width; // where the next panel starts, and the width to try
    double work;     // of gravity, since the anchor
    int rejections_left;
} March;

static double work_from(const RadialLeg *leg, double w, double further) {
    return gravity_work_after(leg->gravity, leg->anchor, leg->sense * w * w,
                              leg->sense * further * (2 * w + further));
}

// What the horizontal speed, which goes as 1/r, gives to the radial speed squared at `distance`.
static double from_across(const RadialLeg *leg, double distance) {
    double radius = leg->anchor.radius + distance;
    double across = leg->momentum / leg->anchor.radius;
    return across * across * (distance / radius) * (1 + leg->anchor.radius / radius);
}

static LegPanel fit_panel(const RadialLeg *leg, const March *march, double width) {
    double time_rates[GAUSS_POINTS];
    double angle_rates[GAUSS_POINTS] = {0};
    for (int i = 0; i < GAUSS_POINTS; i++) {
        double further = 0.5 * width * (1 + gauss_nodes[i]);
        double w = march->w + further;
        double speed2 = leg->anchor_speed2 + 2 * (march->work + work_from(leg, march->w, further));
        double turn_rate = 0;
        if (leg->momentum > 0) {
            double radius = leg->anchor.radius + w * w;
            speed2 += from_across(leg, w * w);
            turn_rate = leg->momentum / radius / radius;
        }
        time_rates[i] = width * w / sqrt(speed2);
        angle_rates[i] = time_rates[i] * turn_rate;
    }
    return (LegPanel){march->w,
                      width,
                      leg->time,
                      leg->angle,
                      legendre_fit(time_rates),
                      leg->momentum > 0 ? legendre_fit(angle_rates) : (Legendre){{0}}};
}

// The integral over a panel is twice its first coefficient.
static bool fits(const Legendre *rate, double before) {
    return legendre_tail(rate) <= TOLERANCE * (before + 2 * rate->coefficients[0]);
}

static bool march_to(RadialLeg *leg, March *march, double distance, Error *error) {
    double end = sqrt(distance);
    while (march->w < end) {
        bool is_last = march->width >= end - march->w;
        double width = is_last ? end - march->w : march->width;
        LegPanel panel = fit_panel(leg, march, width);
        // A singularity at the anchor never fits, but a narrow enough panel there takes no time. A
        // jump with momentum cannot skip it, as most of its angle may be swept there.
        bool is_least = width < LEAST_WIDTH_BY_START * march->w ||
                        (leg->momentum == 0 && width < LEAST_WIDTH_BY_END * end);
        if (!is_least &&
            !(fits(&panel.time_rate, leg->time) && fits(&panel.angle_rate, leg->angle))) {
            march->width = width / 2;
            if (--march->rejections_left > 0) {
                continue;
            }
            leg->time = NAN;
        }
        leg->time += 2 * panel.time_rate.coefficients[0];
        leg->angle += 2 * panel.angle_rate.coefficients[0];
        if (!isfinite(leg->time + leg->angle)) {
            return flight_fail_by_rounding(error);
        }
        buffer_append(&leg->panels, &panel, sizeof panel);
        march->work += work_from(leg, march->w, width);
        march->w = is_last ? end : march->w + width;
        march->width = fmax(march->width, WIDENING * width);
    }
    return true;
}

static bool march_by_mark_to(RadialLeg *leg, March *march, double distance, Error *error) {
    return march_to(leg, march, fmin(leg->mark, distance), error) &&
           march_to(leg, march, distance, error);
}

bool leg_integrate(RadialLeg *leg, Error *error) {
    // A path that grazes the center turns within a few times its least radius.
    March march = {.width = sqrt(leg->anchor.radius > 0 ? leg->anchor.radius : leg->length),
                   .rejections_left = SPARE_REJECTIONS};
    const GravityLaw *law = leg->gravity->law;
    Level kink;
    for (size_t i = 0; leg->sense > 0 && law->kink && law->kink(leg->gravity, i, &kink); i++) {
        double distance = level_distance(leg->anchor, kink);
        march.rejections_left += REJECTIONS_FOR_EACH_KINK;
        if (distance > 0 && distance < leg->length &&
            !march_by_mark_to(leg, &march, distance, error)) {
            return false;
        }
    }
    return march_by_mark_to(leg, &march, leg->length, error) && buffer_check(&leg->panels, error);
}

double leg_speed(const RadialLeg *leg, double distance) {
    double work = gravity_work(leg->gravity, leg->anchor, leg->sense * distance);
    return sqrt(fmax(0, leg->anchor_speed2 + 2 * work +
                            (leg->momentum > 0 ? from_across(leg, distance) : 0)));
}

void leg_free(RadialLeg *leg) {
    buffer_free(&leg->panels);
}

// The last panel that starts no later than both `w` and `time`.
static const LegPanel *find_panel(const RadialLeg *leg, double w, double time) {
    const LegPanel *panels = (const LegPanel *)leg->panels.data;
    size_t low = 0;
    size_t high = leg->panels.size / sizeof(LegPanel);
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (panels[middle].start <= w && panels[middle].time <= time) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return &panels[low];
}

static LegPlace place_in(const LegPanel *panel, double share) {
    double w = panel->start + share * panel->width;
    if (share == 0) { // the polynomials would add their rounding
        return (LegPlace){w * w, panel->time, panel->angle};
    }
    return (LegPlace){w * w, panel->time + legendre_integral(&panel->time_rate, 2 * share - 1),
                      panel->angle + legendre_integral(&panel->angle_rate, 2 * share - 1)};
}

static LegPlace end_of(const RadialLeg *leg, bool far) {
    return far ? (LegPlace){leg->length, leg->time, leg->angle} : (LegPlace){0};
}

LegPlace leg_at_distance(const RadialLeg *leg, double distance) {
    if (distance <= 0 || distance >= leg->length) {
        return end_of(leg, distance > 0);
    }
    const LegPanel *panel = find_panel(leg, sqrt(distance), INFINITY);
    return place_in(panel, (sqrt(distance) - panel->start) / panel->width);
}

typedef struct {
    const LegPanel *panel;
    double time;
} TimeSearch;

static double time_past(const void *context, double share) {
    const TimeSearch *search = context;
    return legendre_integral(&search->panel->time_rate, 2 * share - 1) - search->time;
}

LegPlace leg_at_time(const RadialLeg *leg, double time) {
    if (time <= 0 || time >= leg->time) {
        return end_of(leg, time > 0);
    }
    const LegPanel *panel = find_panel(leg, INFINITY, time);
    TimeSearch search = {panel, time - panel->time};
    return place_in(panel, root_between(time_past, &search, 0, 1));
}
