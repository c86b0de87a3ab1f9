// Sweeps of jumps on one core, through the experiment's own `plan` and `run_batch`.
#include "experiments/jump/jump.h"
#include "support/bench.h"

#include <gsl/gsl_errno.h>
#include <gsl/gsl_odeiv2.h>
#include <gsl/gsl_roots.h>
#include <math.h>
#include <stdio.h>

enum { JUMPS = 20000, BATCH = 250, REPEATS = 5 };
static const double GRAVITY = 9.8;

typedef struct {
    JumpParameters common;
    double tolerance; // of rk8pd
    double radius[JUMPS], speed[JUMPS];
    double apex[JUMPS], time[JUMPS];
} Sweep;

// Radii from 10 to 100 m, and speeds from 5% to 99% of the speed to the center.
static void lay_out(Sweep *sweep, double exponent, double across, JumpIntegrator integrator) {
    sweep->common = (JumpParameters){.surface_gravity = GRAVITY,
                                     .exponent = exponent,
                                     .horizontal_speed = across,
                                     .integrator = (int)integrator,
                                     .time_step = 1.0 / 600,
                                     .duration = NAN,
                                     .terminal_speed = NAN,
                                     .change.end = {1, NAN, NAN},
                                     .output_samples = 2};
    for (int row = 0; row < JUMPS / 200; row++) {
        for (int column = 0; column < 200; column++) {
            double radius = 10 + 90.0 * row / (JUMPS / 200.0);
            sweep->radius[200 * row + column] = radius;
            sweep->speed[200 * row + column] =
                (0.05 + 0.94 * column / 199) * sqrt(2 * GRAVITY * radius / (exponent + 1));
        }
    }
}

static void run_product(void *context) {
    Sweep *sweep = context;
    bool wanted[JUMP_OUTPUT_COUNT] = {[JUMP_APEX_HEIGHT] = true, [JUMP_FLIGHT_TIME] = true};
    RunContext run = {.simd = simd_best_path(), .wanted = wanted};
    JumpParameters parameters[BATCH];
    Point points[BATCH];
    void *outputs[BATCH][JUMP_OUTPUT_COUNT] = {0};
    Error error = {0};
    Plan plan = {0};
    for (size_t first = 0; first < JUMPS; first += BATCH) {
        for (size_t i = 0; i < BATCH; i++) {
            parameters[i] = sweep->common;
            parameters[i].radius = sweep->radius[first + i];
            parameters[i].launch_speed = sweep->speed[first + i];
            jump_plan(&parameters[i], &run, NULL, &plan, &error);
            outputs[i][JUMP_APEX_HEIGHT] = &sweep->apex[first + i];
            outputs[i][JUMP_FLIGHT_TIME] = &sweep->time[first + i];
            points[i] =
                (Point){.parameters = &parameters[i], .outputs = outputs[i], .error = &error};
        }
        jump_run_batch(points, BATCH, &run);
    }
}

// The peer. Its state is (y, vy) from the center, and (x, vx) too for a running jump.
typedef struct {
    double radius, exponent;
    gsl_odeiv2_system system;
    gsl_odeiv2_step *step;
    double before[4], now[4];
} Peer;

static int derivative(double time, const double state[], double rate[], void *context) {
    const Peer *peer = context;
    (void)time;
    bool is_planar = peer->system.dimension == 4;
    double share = (is_planar ? sqrt(state[0] * state[0] + state[2] * state[2]) : fabs(state[0])) /
                   peer->radius;
    double pull =
        GRAVITY / peer->radius * (peer->exponent == 2 ? share : pow(share, peer->exponent - 1));
    for (size_t i = 0; i < peer->system.dimension; i += 2) {
        rate[i] = state[i + 1];
        rate[i + 1] = pull * state[i];
    }
    return GSL_SUCCESS;
}

static double outward(const Peer *peer) {
    const double *s = peer->now;
    return s[0] * s[1] + s[2] * s[3];
}

static double outward_after(double time, void *context) {
    Peer *peer = context;
    double errors[4];
    for (int i = 0; i < 4; i++) {
        peer->now[i] = peer->before[i];
    }
    if (time > 0) {
        gsl_odeiv2_step_apply(peer->step, 0, time, peer->now, errors, NULL, NULL, &peer->system);
    }
    return outward(peer);
}

// Steps until the motion turns outward, and returns the time at which it did.
static double fly_to_apex(Peer *peer, gsl_odeiv2_evolve *evolve, gsl_odeiv2_control *control,
                          gsl_root_fsolver *solver, double *step_size) {
    double time = 0;
    double start = 0;
    gsl_odeiv2_evolve_reset(evolve);
    do {
        start = time;
        for (int i = 0; i < 4; i++) {
            peer->before[i] = peer->now[i];
        }
        gsl_odeiv2_evolve_apply(evolve, control, peer->step, &peer->system, &time, 1e9, step_size,
                                peer->now);
    } while (outward(peer) < 0);
    gsl_function function = {outward_after, peer};
    gsl_root_fsolver_set(solver, &function, 0, time - start);
    do {
        gsl_root_fsolver_iterate(solver);
    } while (gsl_root_test_interval(gsl_root_fsolver_x_lower(solver),
                                    gsl_root_fsolver_x_upper(solver), 1e-10 * time,
                                    0) == GSL_CONTINUE);
    outward_after(gsl_root_fsolver_root(solver), peer);
    return start + gsl_root_fsolver_root(solver);
}

static void run_rk8pd(void *context) {
    Sweep *sweep = context;
    size_t dimension = sweep->common.horizontal_speed > 0 ? 4 : 2;
    Peer peer = {.exponent = sweep->common.exponent,
                 .step = gsl_odeiv2_step_alloc(gsl_odeiv2_step_rk8pd, dimension)};
    peer.system = (gsl_odeiv2_system){derivative, NULL, dimension, &peer};
    gsl_odeiv2_evolve *evolve = gsl_odeiv2_evolve_alloc(dimension);
    gsl_odeiv2_control *control = gsl_odeiv2_control_y_new(sweep->tolerance, sweep->tolerance);
    gsl_root_fsolver *solver = gsl_root_fsolver_alloc(gsl_root_fsolver_brent);
    for (size_t i = 0; i < JUMPS; i++) {
        peer.radius = peer.now[0] = sweep->radius[i];
        peer.now[1] = -sweep->speed[i];
        peer.now[2] = 0;
        peer.now[3] = sweep->common.horizontal_speed;
        double step_size = sweep->speed[i] / GRAVITY / 2;
        // It may use the symmetry too: the fall takes as long as the rise.
        sweep->time[i] = 2 * fly_to_apex(&peer, evolve, control, solver, &step_size);
        sweep->apex[i] = peer.radius - sqrt(peer.now[0] * peer.now[0] + peer.now[2] * peer.now[2]);
    }
    gsl_root_fsolver_free(solver);
    gsl_odeiv2_control_free(control);
    gsl_odeiv2_evolve_free(evolve);
    gsl_odeiv2_step_free(peer.step);
}

static void run_plain_closed_form(void *context) {
    Sweep *sweep = context;
    for (size_t i = 0; i < JUMPS; i++) {
        double omega = sqrt(GRAVITY / sweep->radius[i]);
        double u = sweep->speed[i] / (omega * sweep->radius[i]);
        sweep->apex[i] = sweep->radius[i] * u * u / (1 + sqrt(1 - u * u));
        sweep->time[i] = 2 * atanh(u) / omega;
    }
}

static void run_plain_euler(void *context) {
    Sweep *sweep = context;
    double dt = sweep->common.time_step;
    for (size_t i = 0; i < JUMPS; i++) {
        double pull = GRAVITY / sweep->radius[i];
        double height = 0, before = 0, apex = 0, steps = 0;
        for (double speed = sweep->speed[i]; height >= 0; steps++) {
            before = height;
            height += speed * dt;
            speed += pull * (before - sweep->radius[i]) * dt;
            apex = height > apex ? height : apex;
        }
        sweep->apex[i] = apex;
        sweep->time[i] = (steps - height / (height - before)) * dt;
    }
}

static double worst_difference(const Sweep *a, const Sweep *b) {
    double worst = 0;
    for (size_t i = 0; i < JUMPS; i++) {
        worst =
            fmax(worst, fmax(fabs(a->apex[i] / b->apex[i] - 1), fabs(a->time[i] / b->time[i] - 1)));
    }
    return worst;
}

static void against_rk8pd(Sweep *ours, Sweep *peer, double exponent, double across) {
    lay_out(ours, exponent, across, JUMP_EXACT);
    lay_out(peer, exponent, across, JUMP_EXACT);
    double seconds = bench_seconds(run_product, ours, REPEATS);
    // The peer gets the loosest tolerance at which the two agree to 1e-9.
    peer->tolerance = 1e-6;
    do {
        peer->tolerance /= 3;
        run_rk8pd(peer);
    } while (worst_difference(ours, peer) > 1e-9 && peer->tolerance > 1e-14);
    char what[80];
    const char *kind = across > 0 ? "running" : "vertical";
    snprintf(what, sizeof what, "jump: %s, exponent %g, against GSL rk8pd with Brent", kind,
             exponent);
    bench_at_least(what, bench_seconds(run_rk8pd, peer, REPEATS) / seconds, 10);
    bench_figure("  time for one jump", 1e9 * seconds / JUMPS, "ns");
    bench_at_most("  largest relative difference", worst_difference(ours, peer), "", 1e-9);
}

static void against_plain(Sweep *ours, Sweep *peer, const char *what, JumpIntegrator integrator,
                          void (*plain)(void *context)) {
    lay_out(ours, 1, 0, integrator);
    lay_out(peer, 1, 0, integrator);
    double seconds = bench_seconds(run_product, ours, REPEATS);
    bench_figure(what, bench_seconds(plain, peer, REPEATS) / seconds, "x");
    bench_figure("  time for one jump", 1e9 * seconds / JUMPS, "ns");
    bench_at_most("  largest relative difference", worst_difference(ours, peer), "", 1e-9);
}

int main(void) {
    static Sweep ours, peer;
    gsl_set_error_handler_off();
    against_rk8pd(&ours, &peer, 2, 0);
    against_rk8pd(&ours, &peer, 2.5, 0);
    against_rk8pd(&ours, &peer, 2.5, 3);
    against_plain(&ours, &peer,
                  "jump: linear law with all checks, against two bare formulas in a loop",
                  JUMP_EXACT, run_plain_closed_form);
    against_plain(&ours, &peer, "jump: Euler at 600 frames a second, against a scalar loop",
                  JUMP_EULER, run_plain_euler);
    return 0;
}
