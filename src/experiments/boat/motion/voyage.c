#include "experiments/boat/motion/voyage.h"

#include "experiments/boat/motion/integrators.h"
#include "experiments/boat/motion/timing.h"

enum { STEP_TICKS = 1 << 14 }; // the shortest part of a step is one tick
// Steps grow again once the last was at most this coarse, so that one twice as long should pass.
static const double FINE_ENOUGH = 0.45;

static const double MOST_ENERGY = 1e100; // in J; the supply itself can run away under tow

static bool check_rim(const Body *body, Error *error) {
    const MeshSurface *surface = &body->hull->surface;
    for (const RimVertex *rim = surface->rim;
         rim != NULL && rim < surface->rim + surface->rim_count; rim++) {
        if (body->immersion.head[rim->vertex] > 0) {
            Vec3 at = surface->vertices[rim->vertex];
            return FAIL_POINT(
                error,
                "the hull's %s dips under water at %.4g s, at (%.4g, %.4g, %.4g), "
                "and the boat swamps; "
                "close it in the mesh, set hull.freeboard, or make the motion gentler",
                rim->deck ? "open deck" : "hole", body->time, at.x, at.y, at.z);
        }
    }
    return true;
}

// On landing, the boat shares its momentum with the constant added mass.
static Wrench landing_impulse(const Body *body, const BodyState *state) {
    const Twist *added = &body->parameters->model.added_mass;
    Vec3 through_water =
        vec3_subtract(body_motion(body, state).linear, body_mean_flow(body).velocity);
    Wrench momentum = {vec3_times(added->linear, through_water),
                       vec3_times(added->angular, state->spin)};
    return wrench_scale(momentum, -1);
}

static void apply_impulse(Voyage *voyage, ForceKind force, Wrench impulse) {
    if (voyage->steps_taken > 0) {
        body_apply_impulse(&voyage->body, &voyage->now.state, impulse);
        voyage->now.impulses[force] = rotation_apply(&voyage->body.pose.axes, impulse.force);
    }
}

// Kinetic energy, and the potential of weight and buoyancy over that at rest.
static double energy(const Body *body, const BodyState *state, const WetSurvey *survey) {
    const BoatParameters *p = body->parameters;
    double at_rest = hydrostatics_lever(&p->model.floating, p->model.center_of_mass).z;
    return body_kinetic_energy(body, state) + p->model.weight * (state->position.z - at_rest) +
           p->density * p->gravity * survey->displaced_depth;
}

static void strike_as_in_game(Voyage *voyage, const WetSurvey *survey, bool lands) {
    const Body *body = &voyage->body;
    if (lands) {
        apply_impulse(voyage, FORCE_RADIATION, landing_impulse(body, &voyage->now.state));
    }
    apply_impulse(voyage, FORCE_SLAMMING,
                  slamming_impulse(&voyage->slamming, body, &voyage->now.state, survey));
}

// In Wagner's theory the pressure peaks at the water's edge, at ½ρ times the edge's speed squared.
static void strike_by_entry(Voyage *voyage, const EntryStep *found) {
    Body *body = &voyage->body;
    const BoatParameters *p = body->parameters;
    Reading *now = &voyage->now;
    now->pressure = p->density * p->gravity * fmax(body->immersion.max_depth, 0);
    if (now->time == 0) {
        entry_release(&voyage->entry, body, &now->state, found);
        return;
    }
    Vec3 velocity = now->state.velocity;
    entry_strike(&voyage->entry, body, &now->state, found);
    Vec3 change = vec3_subtract(now->state.velocity, velocity);
    now->impulses[FORCE_SLAMMING] = vec3_scale(change, p->mass);
    now->acceleration = vec3_scale(change, 1 / entry_blow_time(found, now->step));
    double at_edge = p->density * found->front_speed * found->front_speed / 2;
    at_edge += body->planing * (p->density * body->strips.peak_pressure - at_edge);
    now->traps_air = found->traps_air && body->planing < 1 && at_edge > now->pressure;
    now->pressure = fmax(now->pressure, at_edge);
}

// Where a step would end, before its impulses.
typedef struct {
    double time, step;
    BodyState state;
    WetSurvey survey;
    EntryStep entry;
} StepEnd;

static void immerse_at(Voyage *voyage, StepEnd *end) {
    Body *body = &voyage->body;
    body_immerse(body, &end->state, end->time);
    end->survey = KERNEL_FOR(body->simd, hull_survey)(body->hull, &body->immersion, &body->pose,
                                                      voyage->slamming.wet_shares);
    if (body->seakeeping) {
        end->entry = entry_survey(&voyage->entry, body, &end->state, &end->survey, end->step);
    }
}

// Puts the boat where it was last immersed, applies the impulses there, and takes the reading.
static void arrive(Voyage *voyage, const StepEnd *end) {
    Body *body = &voyage->body;
    const BoatParameters *p = body->parameters;
    const WetSurvey survey = end->survey;
    Reading *now = &voyage->now;
    *now = (Reading){end->time, end->step, end->state};
    body->helm = schedule_helm(&p->schedule, now->time + p->time_step / 2);
    bool lands = !body->afloat && survey.wet_area > 0;
    body->afloat = survey.wet_area > 0;
    if (body->seakeeping) {
        strike_by_entry(voyage, &end->entry);
    } else {
        strike_as_in_game(voyage, &survey, lands);
    }

    BodyEvaluation evaluation = body_evaluate(body, &now->state);
    voyage->rate = evaluation.rate;
    Vec3 felt = vec3_add(now->acceleration, voyage->rate.velocity);
    felt.z += p->gravity;
    now->acceleration = rotation_undo(&body->pose.axes, felt);
    now->axes = body->pose.axes;
    now->tow_force = evaluation.tow_force;
    for (ForceKind force = 0; force < FORCE_COUNT; force++) {
        now->forces[force] = rotation_apply(&now->axes, evaluation.forces[force].force);
        now->tow_force -= now->impulses[force].x / now->step;
    }
    now->energy = energy(body, &now->state, &survey);
    now->wet_share = survey.wet_area / body->hull->area;
    now->depth = body->immersion.max_depth;

    double power =
        fabs(wrench_power(evaluation.forces[FORCE_THRUST], body_motion(body, &now->state)));
    voyage->energy_supplied +=
        now->step * (power + (boat_is_towed(p) ? fabs(now->tow_force) * p->tow_speed : 0));
}

// The energy that a sound run may have beyond what it is known to be given: a little for the error
// of the steps, what the engine gives before its work is counted, and enough to surf on the waves
// and be thrown by them. Each is generous, since a run that blows up soon passes any bound.
static double energy_allowance(const BoatParameters *p, const Hull *hull) {
    const double engine_steps = 10;
    const double drafts_lifted = 0.01;
    double kick = engine_steps * p->model.thrust * p->time_step;
    double allowance =
        drafts_lifted * p->model.weight * p->model.floating.draft + kick * kick / p->mass;
    if (boat_in_waves(p)) {
        double wave_speed = p->gravity * p->waves.period / (2 * PI);
        double moving_mass = p->mass + vec3_length(p->model.added_mass.linear);
        allowance +=
            moving_mass * (wave_speed * wave_speed + p->gravity * vec3_length(hull->size)) +
            p->density * p->gravity * hull->area * p->waves.height * p->waves.height;
    }
    return allowance;
}

bool voyage_start(Voyage *voyage, const BoatParameters *p, const Hull *hull, const BoatFlow *flow,
                  SimdPath simd, RandomStream random, Arena *arena, Error *error) {
    double frequency = boat_highest_frequency(&p->model);
    if (p->time_step * frequency > boat_integrators[p->integrator].max_phase_step) {
        return FAIL_POINT(error,
                          "the motion blows up at a step of %g s, since the boat's shortest period "
                          "is %.3g s; try a time_step of %g",
                          p->time_step, 2 * PI / frequency, p->model.suggested_step);
    }
    *voyage = (Voyage){.stride = STEP_TICKS};
    if (!body_create(&voyage->body, p, hull, simd, random, arena, error) ||
        !slamming_create(&voyage->slamming, &voyage->body, arena, error)) {
        return false;
    }
    if (flow) {
        voyage->body.seakeeping = seakeeping_create(&voyage->body, flow, arena, error);
        if (!voyage->body.seakeeping ||
            !entry_create(&voyage->entry, &voyage->body, arena, error)) {
            return false;
        }
    }
    StepEnd release = {0, p->time_step, body_released(p)};
    immerse_at(voyage, &release);
    arrive(voyage, &release);
    // The floating position need not be the lowest one, so the energy may be negative.
    voyage->energy_supplied += fabs(voyage->now.energy) + energy_allowance(p, hull);
    return check_rim(&voyage->body, error);
}

// Halves the stride until the step resolves the impact in it.
static StepEnd try_steps(Voyage *voyage) {
    const BoatParameters *p = voyage->body.parameters;
    for (;; voyage->stride /= 2) {
        double steps =
            (double)voyage->steps_taken + (double)(voyage->ticks + voyage->stride) / STEP_TICKS;
        StepEnd end = {steps * p->time_step, p->time_step * voyage->stride / STEP_TICKS};
        voyage->body.time = voyage->now.time;
        end.state = boat_integrators[p->integrator].step(&voyage->body, &voyage->now.state,
                                                         &voyage->rate, end.step);
        end.state.attitude = quaternion_normalize(end.state.attitude);
        immerse_at(voyage, &end);
        if (voyage->stride == 1 || !(end.entry.coarseness > 1)) {
            return end;
        }
    }
}

// A stride doubles only where one twice as long begins, so that it never passes a whole step.
static void count_ticks(Voyage *voyage, double coarseness) {
    voyage->ticks = (voyage->ticks + voyage->stride) % STEP_TICKS;
    voyage->steps_taken += voyage->ticks == 0;
    if (coarseness <= FINE_ENOUGH && voyage->stride < STEP_TICKS &&
        voyage->ticks % (2 * voyage->stride) == 0) {
        voyage->stride *= 2;
    }
}

bool voyage_step(Voyage *voyage, Error *error) {
    const BoatParameters *p = voyage->body.parameters;
    const BoatIntegrator *integrator = &boat_integrators[p->integrator];
    StepEnd end = try_steps(voyage);
    double most_energy = fmin(integrator->energy_slack * voyage->energy_supplied, MOST_ENERGY);
    count_ticks(voyage, end.entry.coarseness);
    arrive(voyage, &end);
    if (!(voyage->now.energy <= most_energy)) {
        return FAIL_POINT(error,
                          "the motion blew up at %.4g s: a step of %g s is too long for %s here; "
                          "try a time_step of %g",
                          voyage->now.time, p->time_step, boat_integrator_names[p->integrator],
                          boat_round_step(fmin(p->model.suggested_step, p->time_step / 4)));
    }
    return check_rim(&voyage->body, error);
}

// The pose and the immersion are left out: a step immerses the body before it reads them.
void voyage_fields(SavedState *state, Voyage *voyage) {
    STATE_FIELD(state, voyage->steps_taken);
    STATE_FIELD(state, voyage->now);
    STATE_FIELD(state, voyage->rate);
    STATE_FIELD(state, voyage->energy_supplied);
    STATE_FIELD(state, voyage->body.time);
    STATE_FIELD(state, voyage->body.helm);
    STATE_FIELD(state, voyage->body.afloat);
    slamming_fields(state, &voyage->slamming, &voyage->body);
    STATE_FIELD(state, voyage->ticks);
    STATE_FIELD(state, voyage->stride);
    if (voyage->body.seakeeping) {
        STATE_FIELD(state, voyage->body.seakeeping->start);
        entry_fields(state, &voyage->entry, &voyage->body);
    }
}
