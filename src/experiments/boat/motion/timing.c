// The automatic time step and duration. The step is the shortest that any of four things asks for:
// the quickest free oscillation, the entry after a fall, the waves that the boat meets, and the
// drag, whose rate of decay an explicit method must resolve to stay stable. Released results rest
// on every number here.
#include "experiments/boat/motion/timing.h"

#include "experiments/boat/forces/drive.h"

enum { STEPS_IN_PERIOD = 60, STEPS_IN_WAVE = 40, STEPS_THROUGH_DRAFT = 30, LEAST_STEPS = 100 };
enum { PERIODS_TO_SETTLE = 10, WAVES_TO_MEET = 20 };

// A resistance over ρ S U². It is on the low side for a small boat, so that the guess at the speed
// is high.
static const double LEAST_RESISTANCE = 0.005;
// The step times the drag's rate. Euler's method overshoots from 1, and diverges from 2.
static const double MOST_DECAY_IN_STEP = 0.5;
// A random sea has little energy above this many times its peak frequency.
static const double HIGHEST_WAVE_RATIO = 1.5;
// A roll or pitch that is barely stable is slow, and must not make the run endless.
static const double MOST_HEAVE_PERIODS = 5;
// After its last order a powered boat gets this many times √(L/g) to become steady.
static const double TIME_TO_STEADY = 40;

double boat_round_step(double limit) {
    double decade = 1;
    while (limit * decade < 1 && decade < 1e20) {
        decade *= 10;
    }
    double scaled = limit * decade;
    return (scaled >= 5 ? 5 : scaled >= 2 ? 2 : 1) / decade;
}

// The speed of a fall from the release, or of the rise from one under water.
static double entry_speed(const BoatParameters *p) {
    return sqrt(2 * p->gravity * fabs(p->model.release_height - p->model.floating_height));
}

// A generous guess at the boat's speed ahead.
static double running_speed(const BoatParameters *p) {
    double by_thrust =
        sqrt(p->model.thrust / (LEAST_RESISTANCE * p->density * p->model.floating.wetted_area));
    return boat_is_towed(p) ? p->tow_speed : fmax(fabs(p->release.speed), by_thrust);
}

// A guess at how fast the drag forces can slow any one motion, in 1/s: the slope of the drag
// against that motion's speed, over its inertia.
static double highest_drag_rate(const BoatParameters *p, const Hull *hull, double speed) {
    const BoatModel *model = &p->model;
    double wetted = model->floating.wetted_area;
    double beam = model->floating.wetted_beam;
    double spin = boat_highest_frequency(model); // at an amplitude of one radian
    double pressure =
        fmax(p->pressure_drag.linear, p->suction.linear) +
        2 * fmax(p->pressure_drag.quadratic, p->suction.quadratic) * speed / p->reference_speed;
    Vec3 size = hull->size;
    double inertias[MOTIONS] = {p->mass,          p->mass,          p->mass,
                                model->inertia.x, model->inertia.y, model->inertia.z};
    // The mean square of the arm at which drag acts: between a uniform bar's 1/12 and its ends'
    // 1/4.
    double arms2[MOTIONS] = {
        1, 1, 1, size.y * size.y / 8, size.x * size.x / 8, size.x * size.x / 8};
    double rate = 0;
    for (size_t i = 0; i < MOTIONS; i++) {
        double pace = i < ROLL ? speed : spin;
        double slope = boat_has_force(p, SWITCH_PRESSURE_DRAG) * pressure / p->reference_speed *
                       wetted * arms2[i];
        slope +=
            boat_is_powered(p) * p->density * p->rudder_area * RUDDER_LIFT_SLOPE * speed * arms2[i];
        // A hull under way leaves the added mass of a section behind in each meter.
        slope += boat_is_under_way(p) * p->density * PI / 8 * beam * beam * speed * arms2[i];
        if (boat_has_force(p, SWITCH_DAMPING)) {
            slope += i < ROLL ? p->damping.linear + 2 * p->damping.quadratic * pace
                              : p->damping.angular_linear + 2 * p->damping.angular_quadratic * pace;
        }
        if (boat_has_force(p, SWITCH_RADIATION)) {
            slope += p->radiation.linear_damping.values[i] +
                     2 * p->radiation.quadratic_damping.values[i] * pace;
            inertias[i] += p->radiation.added_mass.values[i];
        }
        rate = fmax(rate, slope / inertias[i]);
    }
    return rate;
}

static double suggest_step(const BoatParameters *p, const Hull *hull) {
    double draft = p->model.floating.draft;
    double step =
        fmin(2 * PI / boat_highest_frequency(&p->model), 2 * PI * sqrt(hull->size.z / p->gravity)) /
        STEPS_IN_PERIOD;
    // The hydrodynamic model shortens its steps for an entry by itself.
    step = fmin(step, boat_is_hydrodynamic(p) && p->duration > 0
                          ? p->duration / LEAST_STEPS
                          : draft / entry_speed(p) / STEPS_THROUGH_DRAFT);
    double speed = fmax(entry_speed(p), running_speed(p));
    if (boat_in_waves(p)) {
        double frequency =
            2 * PI / p->waves.period * (p->waves.type == WAVES_JONSWAP ? HIGHEST_WAVE_RATIO : 1);
        double met =
            frequency + wave_number(frequency, p->gravity, p->waves.water_depth) * running_speed(p);
        step = fmin(step, 2 * PI / met / STEPS_IN_WAVE);
        speed += frequency * p->waves.height;
    }
    return boat_round_step(fmin(step, MOST_DECAY_IN_STEP / highest_drag_rate(p, hull, speed)));
}

static double suggest_duration(const BoatParameters *p, const Hull *hull) {
    // A hull with hardly any waterplane is held to ten periods of a pendulum as long as it is high.
    double heave =
        fmin(boat_natural_period(&p->model, MODE_HEAVE), 20 * PI * sqrt(hull->size.z / p->gravity));
    double period = heave;
    if (!isnan(p->release.heel) || !isnan(p->release.trim)) {
        double turning = fmax(boat_natural_period(&p->model, MODE_ROLL),
                              boat_natural_period(&p->model, MODE_PITCH));
        period = fmax(heave, fmin(turning, MOST_HEAVE_PERIODS * heave));
    }
    double duration = PERIODS_TO_SETTLE * period + entry_speed(p) / p->gravity;
    if (boat_in_waves(p)) {
        duration = fmax(duration, WAVES_TO_MEET * p->waves.period);
    }
    if (boat_is_powered(p)) {
        size_t rows = p->schedule.row_count;
        double last_order = rows > 0 ? p->schedule.values[(rows - 1) * SCHEDULE_FIELDS] : 0;
        duration = fmax(duration, last_order + TIME_TO_STEADY * sqrt(hull->size.x / p->gravity));
    }
    return ceil(duration);
}

void boat_resolve_timing(BoatParameters *p, const Hull *hull) {
    resolve_auto(&p->duration, suggest_duration(p, hull));
    p->model.suggested_step = suggest_step(p, hull);
    resolve_auto(&p->time_step, p->model.suggested_step);
    double steps = fmax(1, ceil(p->duration / p->time_step - 1e-9));
    p->model.step_count = (size_t)fmin(steps, BOAT_MAX_STEPS + 1);
}
