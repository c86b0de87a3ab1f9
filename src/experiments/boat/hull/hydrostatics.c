#include "experiments/boat/hull/hydrostatics.h"

#include "geometry/clip.h"

enum { MAX_LEVEL_STEPS = 100, MAX_TURNS = 100, MAX_HALVINGS = 10 };

// In radians. A step turns the hull no further than the first, so that it does not pass over a
// position of rest. Off an unstable balance, where the slope may be zero, it turns by the second.
static const double LARGEST_TURN = 0.15, TOPPLING_TURN = 0.05;

// Shares that are lost in round-off: of a height, and of a volume, which is a sum over many faces.
static const double LEVEL_ROUND_OFF = 1e-15, VOLUME_ROUND_OFF = 1e-13;

// Shares of the hull's size. A shorter lever is in balance, and a smaller metacentric height is
// neither stable nor unstable, as with a sphere.
static const double BALANCED = 1e-12, NEUTRAL = 1e-9;

// Of the hull's height. A hull that ends at its waterline has its rim there only to round-off.
static const double AWASH = 1e-9;

Quaternion attitude_quaternion(Attitude attitude) {
    return quaternion_multiply(quaternion_about((Vec3){0, -1, 0}, attitude.trim),
                               quaternion_about((Vec3){1, 0, 0}, attitude.heel));
}

Attitude attitude_of(Vec3 up) {
    return (Attitude){portable_atan2(up.y, up.z),
                      portable_atan2(up.x, sqrt(up.y * up.y + up.z * up.z))};
}

// Integrals over the wet surface, with z from the waterplane and dA = −n_z dS, the area as seen
// from below. Gauss's theorem for the fields (0, 0, f) gives, since z = 0 on the waterplane:
//   the volume, V = −∫z dA, and its moments, −∫xz dA, −∫yz dA and −∫z²/2 dA;
//   the waterplane's area and moments, ∫g dA for any g(x, y).
typedef struct {
    double wetted_area, area, x, y, z, xx, yy, zz, xy, xz, yz;
    Bounds bounds;
} WetIntegrals;

static void add_piece(WetIntegrals *sums, const Triangle *piece) {
    Vec3 across = triangle_area_vector(piece);
    double area = -across.z / 2;
    const Vec3 *p = piece->corners;
    Vec3 sum = vec3_add(vec3_add(p[0], p[1]), p[2]);
    sums->wetted_area += vec3_length(across) / 2;
    sums->area += area;
    sums->x += area / 3 * sum.x;
    sums->y += area / 3 * sum.y;
    sums->z += area / 3 * sum.z;
    // ∫uv dA = A/12 (Σuv + Σu Σv) over the corners
#define PRODUCT(u, v)                                                                              \
    (area / 12 * (p[0].u * p[0].v + p[1].u * p[1].v + p[2].u * p[2].v + sum.u * sum.v))
    sums->xx += PRODUCT(x, x);
    sums->yy += PRODUCT(y, y);
    sums->zz += PRODUCT(z, z);
    sums->xy += PRODUCT(x, y);
    sums->xz += PRODUCT(x, z);
    sums->yz += PRODUCT(y, z);
#undef PRODUCT
    for (size_t k = 0; k < 3; k++) {
        sums->bounds = bounds_union((Bounds){p[k], p[k]}, sums->bounds);
    }
}

static WetIntegrals integrate(const MeshSurface *surface, const Rotation *axes, Vec3 origin) {
    WetIntegrals sums = {.bounds = {{INFINITY, INFINITY, 0}, {-INFINITY, -INFINITY, 0}}};
    for (size_t i = 0; i < surface->face_count + surface->lid_count; i++) {
        Triangle triangle = surface_triangle(surface, surface->faces[i]);
        double depths[3];
        for (size_t k = 0; k < 3; k++) {
            triangle.corners[k] = rotation_apply(axes, vec3_subtract(triangle.corners[k], origin));
            depths[k] = -triangle.corners[k].z;
        }
        Piece pieces[3];
        size_t count = clip_triangle(&triangle, depths, pieces);
        for (size_t k = 0; k < count; k++) {
            if (pieces[k].wet) {
                add_piece(&sums, &pieces[k].triangle);
            }
        }
    }
    return sums;
}

Hydrostatics hydrostatics_at_level(const MeshSurface *surface, Attitude attitude, double level) {
    Rotation axes = quaternion_rotation(attitude_quaternion(attitude));
    // An origin on the water and near the hull keeps the moments from cancelling.
    Vec3 middle = surface_middle(surface);
    Vec3 origin =
        vec3_add_scaled(vec3_add_scaled(middle, axes.z, -vec3_dot(middle, axes.z)), axes.z, level);
    WetIntegrals sums = integrate(surface, &axes, origin);

    double volume = -sums.z;
    Vec3 buoyancy = vec3_scale((Vec3){sums.xz, sums.yz, sums.zz / 2}, volume > 0 ? -1 / volume : 0);
    Vec3 flotation = vec3_scale((Vec3){sums.x, sums.y, 0}, sums.area > 0 ? 1 / sums.area : 0);
    return (Hydrostatics){
        .attitude = attitude,
        .axes = axes,
        .level = level,
        .volume = volume,
        .waterplane_area = sums.area,
        .wetted_area = sums.wetted_area,
        .buoyancy_center = vec3_add(origin, rotation_undo(&axes, buoyancy)),
        .flotation_center = vec3_add(origin, rotation_undo(&axes, flotation)),
        .moment_xx = sums.xx - sums.x * flotation.x,
        .moment_yy = sums.yy - sums.y * flotation.y,
        .moment_xy = sums.xy - sums.x * flotation.y,
        .draft = -sums.bounds.low.z,
        .wetted_length = sums.bounds.high.x - sums.bounds.low.x,
        .wetted_beam = sums.bounds.high.y - sums.bounds.low.y,
    };
}

// Newton's method, kept within a bracket: the waterplane's area is the volume's derivative.
Hydrostatics hydrostatics_displacing(const MeshSurface *surface, Attitude attitude, double volume,
                                     Vec3 near) {
    Vec3 up = quaternion_rotation(attitude_quaternion(attitude)).z;
    double low = 0;
    double high = 0;
    surface_extent(surface, up, &low, &high);
    double resolution = LEVEL_ROUND_OFF * (fabs(low) + fabs(high));
    double level = vec3_dot(near, up);
    for (int step = 0;; step++) {
        level = level > low && level < high ? level : (low + high) / 2;
        Hydrostatics state = hydrostatics_at_level(surface, attitude, level);
        double excess = state.volume - volume;
        if (fabs(excess) <= VOLUME_ROUND_OFF * volume + resolution * state.waterplane_area ||
            high - low <= resolution || step == MAX_LEVEL_STEPS) {
            return state;
        }
        *(excess > 0 ? &high : &low) = level;
        level -= excess / state.waterplane_area;
    }
}

Vec3 hydrostatics_lever(const Hydrostatics *state, Vec3 center_of_mass) {
    return rotation_apply(&state->axes, vec3_subtract(center_of_mass, state->buoyancy_center));
}

// The turn about one principal axis. It is Newton's step, but always lowers the energy, and leaves
// an unstable balance.
static double downhill(double slope, double curvature, double size) {
    double flat = NEUTRAL * size;
    bool level = fabs(slope) <= BALANCED * size;
    double turn = level ? 0 : fmin(fabs(slope) / fmax(fabs(curvature), flat), LARGEST_TURN);
    if (curvature < -flat) {
        turn = fmax(turn, TOPPLING_TURN);
    }
    return slope > 0 && !level ? -turn : turn;
}

// The potential energy is the weight times the lever's z. Against a tilt of the world's up toward
// its x and y, its slope is the lever's x and y, and its curvature is the matrix of
// metacentric heights, [xx xy; xy yy]. `angle` turns that to its principal axes.
static Vec3 tilt_downhill(const Hydrostatics *state, Vec3 lever, bool free_heel, double size) {
    double xx = state->moment_xx / state->volume - lever.z;
    double yy = state->moment_yy / state->volume - lever.z;
    double xy = state->moment_xy / state->volume;
    if (!free_heel) {
        return (Vec3){downhill(lever.x, xx, size), 0, 0};
    }
    double angle = fabs(xy) > BALANCED * size ? portable_atan(2 * xy / (xx - yy)) / 2 : 0;
    double c = portable_cos(angle);
    double s = portable_sin(angle);
    double first =
        downhill(c * lever.x + s * lever.y, c * c * xx + 2 * c * s * xy + s * s * yy, size);
    double second =
        downhill(c * lever.y - s * lever.x, s * s * xx - 2 * c * s * xy + c * c * yy, size);
    return (Vec3){c * first - s * second, s * first + c * second, 0};
}

static Attitude tilted(const Hydrostatics *state, Vec3 tilt, bool free_heel) {
    if (!free_heel) {
        return (Attitude){state->attitude.heel, state->attitude.trim + tilt.x};
    }
    return attitude_of(rotation_undo(&state->axes, (Vec3){tilt.x, tilt.y, 1}));
}

Hydrostatics hydrostatics_settle(const MeshSurface *surface, const Hydrostatics *start,
                                 Vec3 center_of_mass, bool free_heel) {
    // Round-off grows with the distance from the origin, so that counts as size too.
    double size = vec3_length(surface->low) + vec3_length(surface->high);
    Hydrostatics state = *start;
    for (int turn = 0; turn < MAX_TURNS; turn++) {
        Vec3 lever = hydrostatics_lever(&state, center_of_mass);
        Vec3 tilt = tilt_downhill(&state, lever, free_heel, size);
        if (vec3_length(tilt) == 0) {
            break;
        }
        Hydrostatics next;
        int halvings = 0;
        do {
            if (halvings++ == MAX_HALVINGS) {
                return state;
            }
            next = hydrostatics_displacing(surface, tilted(&state, tilt, free_heel), start->volume,
                                           state.flotation_center);
            tilt = vec3_scale(tilt, 0.5);
        } while (hydrostatics_lever(&next, center_of_mass).z > lever.z + BALANCED * size);
        state = next;
    }
    return state;
}

double hydrostatics_freeboard(const MeshSurface *surface, const Hydrostatics *state,
                              const RimVertex **lowest) {
    double least = INFINITY;
    for (size_t i = 0; i < surface->rim_count; i++) {
        double height = vec3_dot(surface->vertices[surface->rim[i].vertex], state->axes.z);
        if (height < least && lowest) {
            *lowest = &surface->rim[i];
        }
        least = lesser(height, least);
    }
    return least - state->level;
}

const RimVertex *hydrostatics_flooded_rim(const MeshSurface *surface, const Hydrostatics *state) {
    const RimVertex *lowest = NULL;
    double slack = AWASH * (surface->high.z - surface->low.z);
    return hydrostatics_freeboard(surface, state, &lowest) < -slack ? lowest : NULL;
}
