// Decides for a tile which stars can light it, and which are too crowded to be drawn one by one.
#include "experiments/black_hole/picture/starlight.h"

// Where a tile covers so many stars of a tier, they are too faint to tell apart, and it gets their
// mean.
#define MOST_STARS 40.F

// Blended stars make that choice pixel by pixel: a tier fades into its mean as the reach of a spot
// on the sky goes from half a limit to all of it. The limit is this many radians over the root of
// the tier's count, or some five spacings of its stars, but no more than LONGEST_REACH.
#define BLEND_REACH 16.F

// A star is found by its offset along the sphere's tangent. Its chord is up to this much longer.
#define CHORD_ROOM 1.1F

// A share of a box's size that allows for the curve of the sphere and of the lens.
#define CURVE_ROOM 0.02F

LANES_INLINE float lowest_lane(Floats x) {
    float lowest = LANE(x, 0);
    for (int lane = 1; lane < FLOAT_LANES; lane++) {
        lowest = LANE(x, lane) < lowest ? LANE(x, lane) : lowest;
    }
    return lowest;
}

static StarBox find_box(DEVICE_MEMORY const SkyPatch *patch) {
    StarBox box;
    for (int axis = 0; axis < 3; axis++) {
        DEVICE_MEMORY const float *values = patch->directions[axis] + 1;
        Floats low = floats_splat(2);
        Floats high = floats_splat(-2);
        FOR_EACH_TILE_VECTOR(i) {
            Floats x = floats_load(values + i);
            low = floats_min(low, x);
            high = floats_max(high, x);
        }
        box.low[axis] = lowest_lane(low);
        box.high[axis] = -lowest_lane(-high);
    }
    // The box spans TILE_SIDE − 1 steps between rays, and a spot reaches past that.
    float widest = 0;
    for (int axis = 0; axis < 3; axis++) {
        widest += box.high[axis] - box.low[axis];
    }
    for (int axis = 0; axis < 3; axis++) {
        float margin = (box.high[axis] - box.low[axis]) * (spot_radius(patch) / (TILE_SIDE - 1)) +
                       STAR_RADIUS + CURVE_ROOM * widest;
        box.low[axis] -= margin;
        box.high[axis] += margin;
    }
    return box;
}

// Around the spots that reach less far than `limit`. With none, its low corner is above its high.
static StarBox find_spots_box(DEVICE_MEMORY const SkyPatch *patch, const float *reaches,
                              float limit) {
    StarBox box;
    for (int axis = 0; axis < 3; axis++) {
        Floats low = floats_splat(2);
        Floats high = floats_splat(-2);
        FOR_EACH_TILE_VECTOR(i) {
            Floats x = floats_load(patch->directions[axis] + 1 + i);
            Floats reach = floats_load(reaches + i);
            Floats margin = CHORD_ROOM * reach + STAR_RADIUS;
            low = floats_select(reach < limit, floats_min(low, x - margin), low);
            high = floats_select(reach < limit, floats_max(high, x + margin), high);
        }
        box.low[axis] = lowest_lane(low);
        box.high[axis] = -lowest_lane(-high);
    }
    return box;
}

static void plan_by_tile(const Sky *sky, DEVICE_MEMORY const SkyPatch *patch,
                         DEVICE_MEMORY StarPlan *plan) {
    StarBox box = find_box(patch);
    float dx = box.high[0] - box.low[0];
    float dy = box.high[1] - box.low[1];
    float dz = box.high[2] - box.low[2];
    // Half the area of three of the box's faces stands for that of the patch within it.
    float share_of_sky = (dx * dy + dy * dz + dz * dx) / (float)(8 * PI);
    for (int k = 0; k < STAR_TIERS; k++) {
        bool crowded = share_of_sky * (float)sky->stars->tiers[k].count > MOST_STARS;
        plan->tiers[k].form = crowded ? TIER_AS_MEAN : TIER_AS_POINTS;
        plan->tiers[k].box = box;
    }
}

static void plan_by_pixel(const Sky *sky, DEVICE_MEMORY const SkyPatch *patch,
                          DEVICE_MEMORY StarPlan *plan) {
    float reaches[TILE_PIXELS];
    Floats reached = floats_splat(0);
    FOR_EACH_TILE_VECTOR(i) {
        Floats reach = spot_reach(patch, i);
        floats_store(reaches + i, reach);
        reached = floats_max(reached, reach);
    }
    float farthest = -lowest_lane(-reached);
    StarBox whole = find_spots_box(patch, reaches, LONGEST_REACH);
    for (int k = 0; k < STAR_TIERS; k++) {
        Floats count = floats_splat((float)sky->stars->tiers[k].count);
        float limit =
            LANE(floats_min(BLEND_REACH / floats_sqrt(count), floats_splat(LONGEST_REACH)), 0);
        plan->tiers[k] =
            2 * farthest <= limit
                ? (TierPlan){TIER_AS_POINTS, whole, limit}
                : (TierPlan){TIER_BLENDED, find_spots_box(patch, reaches, limit), limit};
    }
}

void KERNEL(starlight_plan)(const Sky *sky, DEVICE_MEMORY const SkyPatch *patch,
                            DEVICE_MEMORY StarPlan *plan) {
    if (sky->look.blend_stars) {
        plan_by_pixel(sky, patch, plan);
    } else {
        plan_by_tile(sky, patch, plan);
    }
}
