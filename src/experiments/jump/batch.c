#include "experiments/jump/flight.h"
#include "numerics/portable_math.h"

enum { GROUP = 64 };

void jump_run_batch(Point *points, size_t count, const RunContext *context) {
    for (size_t first = 0; first < count; first += GROUP) {
        Jump jumps[GROUP];
        Jump *linear[GROUP];
        size_t linear_count = 0;
        for (size_t i = 0; i < GROUP && first + i < count; i++) {
            Point *point = &points[first + i];
            const JumpParameters *p = point->parameters;
            if (!jump_is_linear(p) || p->shaft || p->launch_kind > JUMP_BY_RATIO ||
                p->integrator != JUMP_EXACT) {
                error_set(point->error, ERROR_POINT, NULL, "only the linear law is solved");
                continue;
            }
            Launch *launch = &jumps[i].launch;
            jumps[i].point = point;
            *launch = (Launch){.gravity = {.law = gravity_law(p->law), .parameters = p},
                               .level = {p->radius - p->launch_height, p->launch_height},
                               .across = p->horizontal_speed};
            launch->center_speed = sqrt(p->surface_gravity / p->radius) * launch->level.radius;
            bool by_ratio = p->launch_kind == JUMP_BY_RATIO;
            launch->up = by_ratio ? p->launch_speed_ratio * launch->center_speed : p->launch_speed;
            launch->shortfall = launch->center_speed - launch->up;
            linear[linear_count++] = &jumps[i];
        }
        KERNEL_FOR(context->simd, jump_solve_linear)(linear, linear_count);
        for (size_t i = 0; i < linear_count; i++) {
            Point *point = linear[i]->point;
            const JumpParameters *p = point->parameters;
            const Launch *launch = &linear[i]->launch;
            const Flight *flight = &linear[i]->exact;
            point_set_real(point, JUMP_SPEED_TO_CENTER, 0, launch->center_speed);
            point_set_real(point, JUMP_TAKEOFF_SPEED, 0, launch->up);
            point_set_real(point, JUMP_APEX_HEIGHT, 0, flight->apex.height);
            point_set_real(point, JUMP_APEX_TIME, 0, flight->apex_time);
            point_set_real(point, JUMP_FLIGHT_TIME, 0, flight->time);
            point_set_real(point, JUMP_LANDING_ANGLE, 0, flight->landing_angle * (180 / PI));
            point_set_real(point, JUMP_IMPACT_SPEED, 0,
                           sqrt(flight->impact_down * flight->impact_down +
                                flight->impact_across * flight->impact_across));
            point_set_small(point, JUMP_LANDS, 0, isfinite(flight->time));
            double omega = sqrt(p->surface_gravity / p->radius);
            double end = isnan(p->duration) ? fmin(flight->time, 10 / omega) : p->duration;
            for (size_t k = 0; jump_series_wanted(context) && k < (size_t)p->output_samples; k++) {
                double time = end * ((double)k / (double)(p->output_samples - 1));
                double sinh = portable_sinh(omega * time) / omega;
                double x = launch->across * sinh;
                double y = launch->level.radius * portable_cosh(omega * time) - launch->up * sinh;
                double height = time > flight->time ? NAN : p->radius - sqrt(x * x + y * y);
                point_set_real(point, JUMP_TIME, k, time);
                point_set_real(point, JUMP_HEIGHT, k, height);
                point_set_real(point, JUMP_HEIGHT_EXACT, k, height);
            }
        }
    }
}
