// The ray integral by adaptive Gauss quadrature: the worst panel is halved until the errors of all
// add up to the target. panel.h derives the integrand.
#include "experiments/shell/quadrature/panel.h"
#include "numerics/portable_math.h"

enum {
    MAX_PANELS = 256,  // for a probe; should they run out, its error says how far it got
    BLOCK_PROBES = 16, // worth handing to a thread
};
static const double FIRST_WIDTH = 2.5;  // in u, of the panels at the ends of a long range
static const double LAST_STRETCH = 1.5; // the last panel may be this much wider, to leave no sliver
static const double WALL_DECAY = 37; // the integrand is dropped below e^−37, or 1e-16, of its peak
static const double RING_SHARE = 0.1; // of the target, that the rings of each solid may use up

// A length T where the integrals along rays start.
typedef struct {
    double length, log, power; // the last is T^(3−p)
} ProbeStart;

static ProbeStart ray_start(const World *world, double length) {
    return (ProbeStart){length, portable_log(length),
                        portable_pow(length, 3 - world->force_exponent)};
}

typedef struct {
    ShellJob *job;
    ProbeStart inner, outer; // at the two radii
    size_t next_block;
    uint64_t *directions; // the most that a probe took, by block
    size_t block_count;
} Quadrature;

// Sets the range of u, and returns g.
static double set_range(SolidView *solid, double radius, double distance) {
    double p = solid->world->force_exponent;
    if (distance == radius) {
        // The field's integrand falls as t^(4−p). From p = 3 on only the potential is finite, and
        // its integrand falls as t^(5−p).
        solid->viewpoint = SEEN_FROM_WALL;
        solid->low = -WALL_DECAY / fmax(1, p < 3 ? 4 - p : 5 - p);
        return 2 * radius;
    }
    distance = fmax(distance, 1e-30 * radius); // at the center itself, the formulas give 0/0
    double gap = fabs(distance - radius);
    double tangent = sqrt(gap * (distance + radius));
    solid->viewpoint = distance < radius ? SEEN_FROM_INSIDE : SEEN_FROM_OUTSIDE;
    solid->high = 0.5 * portable_log1p(2 * fmin(distance, radius) / gap);
    solid->low = -solid->high;
    solid->cosine_scale = tangent / distance;
    return tangent;
}

// An integral along a ray is t^k/k plus a constant. It may start at any length T, in place of 0,
// wherever that constant cancels:
// - between entering and leaving a solid that is seen from outside;
// - between the two solids, for a probe in the cavity;
// - between opposite rays, for the field's first term. For p >= 3 that makes it a principal value.
// A T near t then keeps the digits that t^k/k would lose.
static void set_moments(SolidView *solid, const Quadrature *work, const Probe *probe, double g) {
    bool is_outside = solid->viewpoint == SEEN_FROM_OUTSIDE;
    bool in_cavity = probe->region == REGION_CAVITY;
    ProbeStart start = is_outside                       ? ray_start(solid->world, g)
                       : in_cavity || solid->weight < 0 ? work->inner
                                                        : work->outer;
    solid->log_start = start.log;
    solid->log_shift = is_outside ? 0 : portable_log(g / start.length);
    double power = start.power;
    for (int n = 0; n < RAY_MOMENTS; n++) {
        double k = 3 - solid->world->force_exponent + n;
        bool is_free = is_outside || in_cavity || (n == 0 && solid->viewpoint == SEEN_FROM_INSIDE);
        solid->moments[n] = (RayMoment){k == 0 ? 1 : power / k, !is_free};
        power *= start.length;
    }
}

static void view_solid(SolidView *solid, const Quadrature *work, const Probe *probe,
                       bool is_cavity) {
    const World *world = work->job->world;
    double x = probe->x - (is_cavity ? world->cavity_offset : 0);
    double z = probe->z / world_squeeze(world);
    double distance = sqrt(x * x + z * z);
    *solid = (SolidView){
        .world = world,
        .weight = (is_cavity ? -2 : 2) * PI * world_squeeze(world),
        .axis_x = distance > 0 ? -x / distance : 1,
        .axis_z = distance > 0 ? -z / distance : 0,
        .density = world_density(world, probe->from_center),
        .density_slope = world_density_slope(world),
    };
    solid->along = probe->x * solid->axis_x + z * solid->axis_z;
    solid->across = z * solid->axis_x - probe->x * solid->axis_z;
    double g = is_cavity ? set_range(solid, world->inner_radius, probe->from_cavity)
                         : set_range(solid, world->outer_radius, probe->from_center);
    set_moments(solid, work, probe, g);
    solid->ring_allowance = RING_SHARE * work->job->tolerance / (solid->high - solid->low);
}

typedef struct {
    SimdPath simd;
    size_t count;
    uint64_t directions;
    RayPanel items[MAX_PANELS];
} PanelList;

static void sum_panel(PanelList *panels, size_t index, const SolidView *solid, double low,
                      double high) {
    RayPanel *panel = &panels->items[index];
    panel->solid = solid;
    panel->low = low;
    panel->high = high;
    KERNEL_FOR(panels->simd, shell_sum_panel)(panel);
    panels->directions += panel->directions;
}

// Near a wall the range is long, and nearly all directions lie at its ends. Panels start narrow
// there and double toward the middle.
static void cover_solid(PanelList *panels, const SolidView *solid) {
    double low = solid->low;
    double high = solid->high;
    double width = FIRST_WIDTH;
    while (high - low > LAST_STRETCH * width) {
        sum_panel(panels, panels->count++, solid, high - width, high);
        high -= width;
        if (solid->viewpoint != SEEN_FROM_WALL && high - low > LAST_STRETCH * width) {
            sum_panel(panels, panels->count++, solid, low, low + width);
            low += width;
        }
        width *= 2;
    }
    sum_panel(panels, panels->count++, solid, low, high);
}

// Adds up a quantity, and returns the panel to halve for it, or NULL if it is good enough.
static RayPanel *add_up(PanelList *panels, int quantity, double tolerance, Estimate *estimate) {
    RayPanel *worst = panels->items;
    double value = 0;
    double rule_error = 0;
    double fixed_error = 0;
    for (RayPanel *panel = panels->items; panel < panels->items + panels->count; panel++) {
        value += panel->value[quantity];
        rule_error += panel->rule_error[quantity];
        fixed_error += panel->fixed_error[quantity];
        worst = panel->rule_error[quantity] > worst->rule_error[quantity] ? panel : worst;
    }
    estimate->value[quantity] = value;
    estimate->error[quantity] = rule_error + fixed_error;
    return estimate->error[quantity] > tolerance && rule_error > fixed_error ? worst : NULL;
}

// Returns the count of directions.
static uint64_t integrate_probe(const Quadrature *work, const Probe *probe, Estimate *estimate) {
    const ShellJob *job = work->job;
    SolidView solids[2];
    PanelList panels; // too large to clear for every probe
    panels.simd = job->context->simd;
    panels.count = panels.directions = 0;
    for (int i = 0; i < (job->world->inner_radius > 0 ? 2 : 1); i++) {
        view_solid(&solids[i], work, probe, i == 1);
        cover_solid(&panels, &solids[i]);
    }
    // Off the axis the two components share the tolerance. What diverges is not refined.
    double field = world_field_divergence(job->world, probe) != 0 ? INFINITY
                   : probe->z != 0                                ? M_SQRT1_2 * job->tolerance
                                                                  : job->tolerance;
    double potential = world_potential_diverges(job->world, probe)
                           ? INFINITY
                           : job->tolerance * job->world->outer_radius;
    for (;;) {
        RayPanel *worst = NULL;
        for (int quantity = 0; quantity < QUANTITY_COUNT; quantity++) {
            RayPanel *panel =
                add_up(&panels, quantity, quantity == POTENTIAL ? potential : field, estimate);
            worst = worst ? worst : panel;
        }
        if (!worst || panels.count == MAX_PANELS) {
            break;
        }
        double middle = (worst->low + worst->high) / 2;
        sum_panel(&panels, panels.count++, worst->solid, middle, worst->high);
        sum_panel(&panels, (size_t)(worst - panels.items), worst->solid, worst->low, middle);
    }
    shell_set_divergences(job->world, probe, estimate);
    return panels.directions;
}

static void integrate_block(void *context, size_t block) {
    const Quadrature *work = context;
    const ShellJob *job = work->job;
    size_t first = block * BLOCK_PROBES;
    size_t end = first + BLOCK_PROBES < job->probe_count ? first + BLOCK_PROBES : job->probe_count;
    for (size_t i = first; i < end; i++) {
        uint64_t directions = integrate_probe(work, &job->probes[i], &job->estimates[i]);
        if (directions > work->directions[block]) {
            work->directions[block] = directions;
        }
    }
    point_progress(job->point, job->context,
                   job->progress * (double)(end - first) / (double)job->probe_count);
}

static void quadrature_fields(SavedState *state, void *owner) {
    Quadrature *work = owner;
    STATE_FIELD(state, work->next_block);
    state_field(state, work->directions, work->block_count * sizeof *work->directions);
    state_field(state, work->job->estimates, work->job->probe_count * sizeof(Estimate));
}

bool shell_estimate_by_quadrature(ShellJob *job) {
    const World *world = job->world;
    uint64_t directions[SHELL_MAX_PROBES / BLOCK_PROBES + 1] = {0};
    Quadrature work = {.job = job,
                       .inner = ray_start(world, world->inner_radius),
                       .outer = ray_start(world, world->outer_radius),
                       .directions = directions,
                       .block_count = (job->probe_count + BLOCK_PROBES - 1) / BLOCK_PROBES};
    Resumable resumable = {job->point, job->context, quadrature_fields, &work, job->stage};
    point_restore(&resumable);
    point_run_blocks(&resumable, &work.next_block, work.block_count, integrate_block, &work);
    job->samples = 0;
    for (size_t block = 0; block < work.block_count; block++) {
        job->samples = directions[block] > job->samples ? directions[block] : job->samples;
    }
    return true;
}
