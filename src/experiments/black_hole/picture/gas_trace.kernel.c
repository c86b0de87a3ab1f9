// Finds where a tile's rays meet the gas: at each crossing of a thin disk, or at even steps of each
// passage through a thick one.
#include "experiments/black_hole/picture/bearing_lanes.h"
#include "experiments/black_hole/picture/gas.h"
#include "experiments/black_hole/picture/passages.h"

// The gas thins out toward its edges, over these shares of its width in log r.
#define INNER_FADE 0.04F
#define OUTER_FADE 0.45F

// What is left of the gas at its very edges, so that a disk of opacity 1 is opaque there too.
#define LEAST_FADE 1e-5F

// These keep a ray along the equator from dividing by 0, and cold gas from the logarithm of 0.
#define LEAST_CROSSING_RATE 1e-9F
#define LEAST_TEMPERATURE_SQUARED 1e-20F

// 1 / ∫ (1 − x²)³ dx, from −1 to 1.
#define BELL_PEAK (35.F / 32)

// Only stops a ray that circles forever without crossing the equator.
enum { MOST_PASSAGES = 1000 };

// With groups of one, no sample has to wait.
enum { PENDING_ROOM = GAS_GROUP > 1 ? 4 * RAY_BATCH : RAY_BATCH };

// Samples that wait for a group to fill, packed so that every lane has work.
typedef struct {
    int count;
    float u[PENDING_ROOM], redshift[PENDING_ROOM];
    float angle[PENDING_ROOM], twist[PENDING_ROOM]; // in turns
    float tangent_south[PENDING_ROOM], tangent_east[PENDING_ROOM];
    float span[PENDING_ROOM]; // a step of Mino time, or for a thin disk the crossing rate
    uint8_t ray[PENDING_ROOM];
} Pending;

typedef struct {
    const Scene *scene;
    const GasShape *shape;
    GasSamples *samples;
    RaySet met;
    Pending pending;
} Sampler;

LANES_INLINE Floats temperature_squared_at(DEVICE_MEMORY const GasProfile *profile, Floats place) {
    Ints index = ints_from_floats(place);
    Floats low;
    Floats high;
    for (int lane = 0; lane < FLOAT_LANES; lane++) {
        LANE(low, lane) = profile->temperature_squared[LANE(index, lane)];
        LANE(high, lane) = profile->temperature_squared[LANE(index, lane) + 1];
    }
    return low + (place - floats_from_ints(index)) * (high - low);
}

// In the gas's frame a ray goes r² dt / g, and the density is a bell curve in z/r, divided by the
// thickness times r. Over a thin disk that sums to r / (g |d cos θ/dt|).
LANES_INLINE Floats smooth_column(const Sampler *sampler, int i, Floats height) {
    const Pending *pending = &sampler->pending;
    Floats length = 1 / (floats_load(pending->u + i) * floats_load(pending->redshift + i));
    if (sampler->shape->thickness == 0) {
        float cos_polar = (float)sampler->scene->camera.cos_polar;
        Floats z =
            (float)sampler->scene->camera.sin_polar * floats_load(pending->tangent_south + i);
        Floats rate = floats_load(pending->span + i) * floats_sqrt(cos_polar * cos_polar + z * z);
        return length / (rate + LEAST_CROSSING_RATE);
    }
    float over_thickness = 1 / (float)sampler->shape->thickness;
    Floats share = height * over_thickness;
    Floats bell = floats_max(1 - share * share, floats_splat(0));
    return length * floats_load(pending->span + i) * (BELL_PEAK * over_thickness) * bell * bell *
           bell;
}

// Turns the pending samples from `i` on into those of a group from `lane` on.
LANES_INLINE void describe(const Sampler *sampler, int i, DEVICE_MEMORY GasGroup *group, int lane) {
    const Pending *pending = &sampler->pending;
    DEVICE_MEMORY const GasProfile *profile = sampler->shape->profile;
    Floats u = floats_load(pending->u + i);
    Floats g = floats_load(pending->redshift + i);
    Vectors bearing = untwisted_bearing(&sampler->scene->camera, floats_load(pending->angle + i),
                                        floats_load(pending->tangent_south + i),
                                        floats_load(pending->tangent_east + i));
    Floats log_radius = -quick_log2(u);
    Floats place = floats_clamp(
        (log_radius - profile->first_log_radius) * profile->steps_per_octave, 0, GAS_PROFILE_STEPS);
    Floats across = place * (1.F / GAS_PROFILE_STEPS);
    Floats fade = floats_smooth_step(across * (1 / INNER_FADE)) *
                  floats_smooth_step((1 - across) * (1 / OUTER_FADE));
    Floats kepler = u * floats_sqrt(u);
    Floats seen_squared = g * g * temperature_squared_at(profile, place);

    floats_store(group->log_temperature + lane,
                 0.5F * quick_log2(seen_squared + LEAST_TEMPERATURE_SQUARED));
    floats_store(group->log_radius + lane, log_radius);
    floats_store(group->azimuth + lane,
                 quick_atan2(bearing.y, bearing.x) + floats_load(pending->twist + i));
    floats_store(group->angular_velocity + lane,
                 (float)TURNS_PER_RADIAN * kepler / (1 + (float)sampler->scene->spin * kepler));
    floats_store(group->height + lane, bearing.z);
    floats_store(group->column + lane, (fade + LEAST_FADE) * smooth_column(sampler, i, bearing.z));
}

static void copy_pending(Pending *pending, int to, int from) {
    pending->u[to] = pending->u[from];
    pending->redshift[to] = pending->redshift[from];
    pending->angle[to] = pending->angle[from];
    pending->twist[to] = pending->twist[from];
    pending->tangent_south[to] = pending->tangent_south[from];
    pending->tangent_east[to] = pending->tangent_east[from];
    pending->span[to] = pending->span[from];
    pending->ray[to] = pending->ray[from];
}

// Returns the last group, or NULL if there is none or memory ran out.
static DEVICE_MEMORY GasGroup *flush_whole_groups(Sampler *sampler) {
    Pending *pending = &sampler->pending;
    int count = pending->count / GAS_GROUP;
    if (count == 0) {
        return NULL;
    }
    DEVICE_MEMORY GasGroup *groups = gas_samples_extend(sampler->samples, count);
    for (int k = 0; groups && k < count; k++) {
        for (int lane = 0; lane < GAS_GROUP; lane += FLOAT_LANES) {
            describe(sampler, k * GAS_GROUP + lane, groups + k, lane);
        }
        memcpy(groups[k].ray, pending->ray + k * GAS_GROUP, GAS_GROUP);
    }
    pending->count -= count * GAS_GROUP;
    for (int i = 0; i < pending->count; i++) {
        copy_pending(pending, i, count * GAS_GROUP + i);
    }
    return groups ? groups + count - 1 : NULL;
}

// Fills the last group with samples that hold no gas.
static void flush_rest(Sampler *sampler) {
    Pending *pending = &sampler->pending;
    if (GAS_GROUP == 1) {
        return;
    }
    flush_whole_groups(sampler);
    int used = pending->count;
    while (used > 0 && pending->count < GAS_GROUP) {
        copy_pending(pending, pending->count++, 0);
    }
    DEVICE_MEMORY GasGroup *last = flush_whole_groups(sampler);
    for (int i = used; last && i < GAS_GROUP; i++) {
        last->column[i] = 0;
    }
}

// A sample whose g is not between this and its inverse is dropped. That happens off the equator
// right by a fast-spinning hole, where no orbit exists.
#define LEAST_SHIFT 1e-9

// Writes these lanes from `to` on, with no gaps. Those after them get values that mean nothing.
LANES_INLINE void pack(float *to, unsigned lanes, Doubles values) {
    float narrow[DOUBLE_LANES];
    for (int lane = 0; lane < DOUBLE_LANES; lane++) {
        narrow[lane] = (float)LANE(values, lane);
    }
    if (lanes == ALL_LANES) {
        memcpy(to, narrow, sizeof narrow);
        return;
    }
    for (int lane = 0; lane < DOUBLE_LANES; lane++) {
        *to = narrow[lane];
        to += lanes >> lane & 1;
    }
}

// `spans` are the rays' steps through a thick disk, or their crossing rates for a thin one.
static void add_samples(Sampler *sampler, const RayBatch *rays, RaySet chosen,
                        const double *spans) {
    RayValues redshift;
    KERNEL(rays_redshift)(sampler->scene, rays, chosen, redshift);
    sampler->met |= chosen;
    Pending *pending = &sampler->pending;
    int count = pending->count;
    FOR_EACH_VECTOR(i) {
        if (!lanes_any(chosen, i)) {
            continue;
        }
        Doubles g = doubles_load(redshift + i);
        unsigned lanes =
            (unsigned)(chosen >> i) & doubles_mask_bits((g > LEAST_SHIFT) & (g < 1 / LEAST_SHIFT));
        pack(pending->u + count, lanes, doubles_load(rays->u + i));
        pack(pending->redshift + count, lanes, g);
        pack(pending->angle + count, lanes, TURNS_PER_RADIAN * doubles_load(rays->angle + i));
        pack(pending->twist + count, lanes, TURNS_PER_RADIAN * doubles_load(rays->twist + i));
        pack(pending->tangent_south + count, lanes, doubles_load(rays->tangent_south + i));
        pack(pending->tangent_east + count, lanes, doubles_load(rays->tangent_east + i));
        pack(pending->span + count, lanes, doubles_load(spans + i));
        for (int lane = 0; lane < DOUBLE_LANES; lane++) {
            pending->ray[count] = (uint8_t)(i + lane);
            count += (int)(lanes >> lane & 1);
        }
    }
    pending->count = count;
    if (count > PENDING_ROOM - RAY_BATCH) {
        flush_whole_groups(sampler);
    }
}

static void sample_thin(Sampler *sampler, RayBatch *rays) {
    const Scene *scene = sampler->scene;
    for (int order = 0; order <= scene->max_order && (rays->flying & rays->near_disk); order++) {
        RaySet found = KERNEL(rays_cross)(scene, rays, rays->flying & rays->near_disk, order);
        if (found) {
            add_samples(sampler, rays, found, rays->crossing_rate);
        }
    }
}

static void sample_thick(Sampler *sampler, RayBatch *rays, const double *offsets) {
    const Scene *scene = sampler->scene;
    if (!rays->near_disk) {
        return;
    }
    Passages passages;
    passages_plan(&passages, scene, sampler->shape, rays, offsets);
    RaySet moving = rays->near_disk;
    for (int round = 0; round < MOST_PASSAGES * sampler->shape->layers; round++) {
        moving = passages_aim(&passages, scene, rays, moving & rays->flying);
        if (!moving) {
            break;
        }
        RaySet found = KERNEL(rays_advance)(scene, rays, moving);
        if (found) {
            add_samples(sampler, rays, found, passages.length);
        }
    }
}

RaySet KERNEL(gas_trace)(const Scene *scene, const GasShape *shape, RayBatch *rays,
                         const double *offsets, GasSamples *samples) {
    Sampler sampler;
    sampler.scene = scene;
    sampler.shape = shape;
    sampler.samples = samples;
    sampler.met = 0;
    sampler.pending.count = 0;
    FOR_EACH_VECTOR(i) { // the tracers read the targets of all
        doubles_store(rays->target + i, doubles_splat(0));
    }
    if (shape->thickness > 0) {
        sample_thick(&sampler, rays, offsets);
    } else {
        sample_thin(&sampler, rays);
    }
    flush_rest(&sampler);
    return sampler.met;
}
