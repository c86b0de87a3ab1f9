// Decides which jumps can go as columns, and hands them to the kernel.
#include "experiments/jump/columns/columns.h"

#include "experiments/jump/report/report.h"

static JumpColumn column_at(const PointColumns *points, size_t offset) {
    return (JumpColumn){point_column(points, offset),
                        *(const double *)((const char *)points->shared + offset)};
}

static double value_at(JumpColumn column, size_t index) {
    return column.values ? column.values[index] : column.shared;
}

static JumpColumns columns_of(const PointColumns *points) {
    bool is_by_ratio = ((const JumpParameters *)points->shared)->launch_kind == JUMP_BY_RATIO;
    return (JumpColumns){
        .count = points->count,
        .radius = column_at(points, offsetof(JumpParameters, radius)),
        .gravity = column_at(points, offsetof(JumpParameters, surface_gravity)),
        .height = column_at(points, offsetof(JumpParameters, launch_height)),
        .across = column_at(points, offsetof(JumpParameters, horizontal_speed)),
        .launch = column_at(points, is_by_ratio ? offsetof(JumpParameters, launch_speed_ratio)
                                                : offsetof(JumpParameters, launch_speed)),
        .is_by_ratio = is_by_ratio,
    };
}

// From the ground up to, but not at, the center: jump_plan refuses no such launch.
static bool all_start_in_cavity(const JumpColumns *jumps) {
    if (!jumps->height.values && jumps->height.shared == 0) {
        return true;
    }
    for (size_t i = 0; i < jumps->count; i++) {
        double height = value_at(jumps->height, i);
        if (height < 0 || height >= value_at(jumps->radius, i)) {
            return false;
        }
    }
    return true;
}

static bool all_have_gravity(const JumpColumns *jumps) {
    for (size_t i = 0; i < (jumps->gravity.values ? jumps->count : 1); i++) {
        if (value_at(jumps->gravity, i) < JUMP_LEAST_GRAVITY) {
            return false;
        }
    }
    return true;
}

// Whether the five columns are all that is swept. Any other key could switch on a feature that the
// kernel lacks.
static bool sweeps_only_known_keys(const PointColumns *points, const JumpColumns *jumps) {
    const JumpColumn known[] = {jumps->radius, jumps->gravity, jumps->height, jumps->across,
                                jumps->launch};
    size_t swept = 0;
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        swept += known[i].values != NULL;
    }
    return swept == points->column_count;
}

static bool wants_only_scalars(const RunContext *context) {
    for (size_t i = 0; i < JUMP_OUTPUT_COUNT; i++) {
        if (context->wanted[i] && jump_outputs[i].axes[0]) {
            return false;
        }
    }
    return true;
}

bool jump_takes_columns(const PointColumns *points, const RunContext *context) {
    const JumpParameters *world = points->shared;
    JumpColumns jumps = columns_of(points);
    bool has_speed = world->launch_kind == JUMP_BY_SPEED || world->launch_kind == JUMP_BY_RATIO;
    return jump_is_linear(world) && has_speed && !world->shaft && !jump_is_stepped(world) &&
           !jump_needs_course(world) && !jump_has_run_up(world) && !world->output_times.values &&
           sweeps_only_known_keys(points, &jumps) && wants_only_scalars(context) &&
           all_start_in_cavity(&jumps) && all_have_gravity(&jumps);
}

void jump_run_columns(const PointColumns *points, void *const *outputs, const RunContext *context) {
    JumpColumns jumps = columns_of(points);
    if (!KERNEL_FOR(context->simd, jump_solve_columns)(&jumps, outputs)) {
        report_endless_flight(context);
    }
}
