#include "experiments/boat/statics/floating.h"

#include "experiments/boat/model/outputs.h"

static const Attitude EVEN_KEEL = {0, 0};
static const double AT_THE_TOP = 1e-6; // of the hull's height: the round-off of a file

// Shares of the volume of the hull's bounding box: the least that it may displace, and enclose.
static const double LEAST_LOAD = 1e-9, LEAST_VOLUME = 1e-6;

// A center of mass that is this many hull sizes away is in other units or another frame.
static const double FARTHEST_CENTER = 10;

// The usual estimates of a ship's radii of gyration, as shares of its beam and of its length.
static const double ROLL_RADIUS = 0.35, PITCH_RADIUS = 0.25;

static const char *weight_key(const BoatParameters *p) {
    static const char *const keys[] = {[WEIGHT_BY_MASS] = "mass",
                                       [WEIGHT_BY_DRAFT] = "draft",
                                       [WEIGHT_BY_WATERLINE] = "waterline"};
    return keys[p->weight_source];
}

// The water's z on an even keel, or NaN if the mass decides it.
static double given_level(const BoatParameters *p, const Hull *hull) {
    const MeshSurface *surface = &hull->surface;
    if (p->weight_source != WEIGHT_BY_MASS) {
        return p->weight_source == WEIGHT_BY_DRAFT ? surface->low.z + p->draft : p->waterline;
    }
    if (isnan(p->mass) && p->hull.source == HULL_FROM_SHAPE) {
        return surface->low.z + hull_shapes[p->hull.shape].draft_share * hull->size.z;
    }
    bool reaches_zero = surface->low.z < 0 && surface->high.z >= -AT_THE_TOP * hull->size.z;
    return isnan(p->mass) && hull->water_at_zero && reaches_zero ? 0 : NAN;
}

// Half a hull ends at the plane y = 0, and is open there down to its keel.
static bool looks_like_half(const Hull *hull) {
    const MeshSurface *surface = &hull->surface;
    const double on_center_plane = 1e-3; // of the beam
    const double at_keel = 0.1;          // of the height
    double near = on_center_plane * hull->size.y;
    bool open_at_keel = false;
    for (size_t i = 0; i < surface->rim_count; i++) {
        Vec3 at = surface->vertices[surface->rim[i].vertex];
        open_at_keel |= fabs(at.y) <= near && at.z < surface->low.z + at_keel * hull->size.z;
    }
    return open_at_keel && fmin(fabs(surface->low.y), fabs(surface->high.y)) <= near;
}

static bool check_rim(const BoatParameters *p, const Hull *hull, const Hydrostatics *state,
                      Error *error) {
    const RimVertex *rim = hydrostatics_flooded_rim(&hull->surface, state);
    if (!rim) {
        return true;
    }
    Vec3 at = hull->surface.vertices[rim->vertex];
    double depth = state->level - vec3_dot(at, state->axes.z);
    if (rim->deck) {
        return FAIL_PARAMETER(error, weight_key(p),
                              "the hull cannot float %.6g kg: its open deck dips %.3g m under "
                              "water at (%.4g, %.4g, %.4g); "
                              "lighten or balance the boat, close the deck, or set hull.freeboard",
                              p->mass, depth, at.x, at.y, at.z);
    }
    return FAIL_PARAMETER(error, "hull.file",
                          "the hull has a hole %.3g m under the waterline, at (%.4g, %.4g, %.4g); "
                          "close it, raise hull.gap, or check hull.up",
                          depth, at.x, at.y, at.z);
}

// The volume that the hull can displace on an even keel before water runs over an open deck.
static double capacity(const MeshSurface *surface) {
    double brim = surface->high.z;
    for (size_t i = 0; i < surface->rim_count; i++) {
        if (surface->rim[i].deck) {
            brim = fmin(brim, surface->vertices[surface->rim[i].vertex].z);
        }
    }
    return hydrostatics_at_level(surface, EVEN_KEEL, brim).volume;
}

// A hull that is open at the top may float up to its rim, as a panel code's mesh does.
static bool check_level(const BoatParameters *p, const Hull *hull, double level, Error *error) {
    const MeshSurface *surface = &hull->surface;
    bool too_high = surface->findings.open_decks > 0
                        ? level > surface->high.z + AT_THE_TOP * hull->size.z
                        : level >= surface->high.z;
    if (too_high && p->weight_source == WEIGHT_BY_DRAFT) {
        return FAIL_PARAMETER(error, "draft",
                              "the hull cannot float at a draft of %.6g m: it is only %.6g m high",
                              p->draft, hull->size.z);
    }
    if (too_high || (level <= surface->low.z && p->weight_source == WEIGHT_BY_WATERLINE)) {
        return FAIL_PARAMETER(error, weight_key(p),
                              "the hull cannot float at a waterline of z = %.6g m: it reaches from "
                              "z = %.6g to %.6g m",
                              level, surface->low.z, surface->high.z);
    }
    return true;
}

// A hull that ends at its waterline may have its rim under water by round-off. Its lid would then
// be wet, and cancel the waterplane. So the water is lowered to the rim.
static Hydrostatics with_dry_rim(const Hull *hull, Hydrostatics state) {
    double freeboard = hydrostatics_freeboard(&hull->surface, &state, NULL);
    bool is_awash = freeboard < 0 && freeboard >= -AT_THE_TOP * hull->size.z;
    return is_awash ? hydrostatics_at_level(&hull->surface, state.attitude, state.level + freeboard)
                    : state;
}

// Resolves the mass, and floats it on an even keel.
static bool load_hull(BoatParameters *p, const Hull *hull, Hydrostatics *even, Error *error) {
    const MeshSurface *surface = &hull->surface;
    double volume = hydrostatics_at_level(surface, EVEN_KEEL, surface->high.z).volume;
    double box_volume = hull->size.x * hull->size.y * hull->size.z;
    if (!(volume > LEAST_VOLUME * box_volume)) {
        return FAIL_PARAMETER(error, "hull.file",
                              "the hull cannot float: its mesh encloses no volume; check hull.up, "
                              "or raise hull.gap if water runs in between its parts");
    }
    if (looks_like_half(hull)) {
        return FAIL_PARAMETER(error, "hull.file",
                              "the hull has a hole under the waterline, along y = 0; if the file "
                              "holds half a hull, set hull.half to true");
    }
    double level = given_level(p, hull);
    if (!isnan(level)) {
        if (!check_level(p, hull, level, error)) {
            return false;
        }
        *even = with_dry_rim(
            hull, hydrostatics_at_level(surface, EVEN_KEEL, fmin(level, surface->high.z)));
        p->mass = p->density * even->volume;
    } else if (isnan(p->mass)) {
        p->mass = p->density * capacity(surface) / 3;
    }
    bool floats_to_rim = !isnan(level) && surface->findings.open_decks > 0;
    if (p->mass >= (1 - LEAST_LOAD) * p->density * volume && !floats_to_rim) {
        return FAIL_PARAMETER(error, "mass",
                              "the hull cannot float its mass of %.6g kg: at %.4g by %.4g by %.4g "
                              "m it displaces at most %.6g kg; "
                              "lower the mass, or check the hull's size",
                              p->mass, hull->size.x, hull->size.y, hull->size.z,
                              p->density * volume);
    }
    if (p->mass < p->density * LEAST_LOAD * box_volume) {
        return FAIL_PARAMETER(error, weight_key(p),
                              "%.6g kg would barely wet a hull of %.4g by %.4g by %.4g m; raise "
                              "it, or check the hull's size",
                              p->mass, hull->size.x, hull->size.y, hull->size.z);
    }
    if (isnan(level)) {
        *even = hydrostatics_displacing(surface, EVEN_KEEL, p->mass / p->density, surface->low);
    }
    return true;
}

typedef struct {
    double mass;
    Vec3 center_of_mass;
    Hydrostatics upright, floating;
} Flotation;

// All that a Flotation depends on. It has no padding.
typedef struct {
    HullKey hull;
    double density, mass, level; // NaN where not given
    Vec3 center_of_mass;
} FlotationKey;

typedef struct {
    const BoatParameters *parameters;
    const Hull *hull;
} LoadedHull;

static void *build_flotation(const void *context, Arena *arena, Error *error) {
    const LoadedHull *loaded = context;
    const Hull *hull = loaded->hull;
    BoatParameters p = *loaded->parameters;
    Hydrostatics even = {0};
    Flotation *found = ARENA_NEW(arena, Flotation, 1, error);
    if (!found || !load_hull(&p, hull, &even, error)) {
        return NULL;
    }
    Vec3 center =
        p.center_of_mass.count > 0 ? list_vector(p.center_of_mass, 0) : even.buoyancy_center;
    double distance = vec3_length(vec3_subtract(center, even.buoyancy_center));
    if (distance > FARTHEST_CENTER * vec3_length(hull->size)) {
        (void)FAIL_PARAMETER(error, "center_of_mass",
                             "the center of mass is %.4g m from the center of buoyancy, far "
                             "outside the hull; give it in meters in the hull's frame",
                             distance);
        return NULL;
    }
    found->mass = p.mass;
    found->center_of_mass = center;
    found->upright = with_dry_rim(hull, hydrostatics_settle(&hull->surface, &even, center, false));
    found->floating =
        with_dry_rim(hull, hydrostatics_settle(&hull->surface, &found->upright, center, true));
    return check_rim(&p, hull, &found->floating, error) ? found : NULL;
}

static bool resolve_inertia(BoatParameters *p, const Hull *hull, Arena *arena, Error *error) {
    double roll_radius = ROLL_RADIUS * hull->size.y;
    double pitch_radius = PITCH_RADIUS * hull->size.x;
    Vec3 usual = {roll_radius * roll_radius, pitch_radius * pitch_radius,
                  pitch_radius * pitch_radius};
    if (p->inertia.count == 0 &&
        !boat_vector_list(vec3_scale(usual, p->mass), &p->inertia, arena, error)) {
        return false;
    }
    p->model.inertia = list_vector(p->inertia, 0);
    if (boat_has_force(p, SWITCH_RADIATION)) {
        p->model.added_mass = (Twist){list_vector(p->radiation.added_mass, 0),
                                      list_vector(p->radiation.added_mass, 3)};
    }
    return true;
}

static bool take_flotation(BoatParameters *p, const Hull *hull, const Flotation *flotation,
                           Arena *arena, Error *error) {
    BoatModel *model = &p->model;
    p->mass = flotation->mass;
    if (!resolve_inertia(p, hull, arena, error) ||
        (p->center_of_mass.count == 0 &&
         !boat_vector_list(flotation->center_of_mass, &p->center_of_mass, arena, error))) {
        return false;
    }
    model->weight = p->mass * p->gravity;
    model->center_of_mass = flotation->center_of_mass;
    model->upright = flotation->upright;
    model->unheld = flotation->floating;
    model->floating = boat_is_towed(p) ? flotation->upright : flotation->floating;
    model->floating_height =
        vec3_dot(model->center_of_mass, model->floating.axes.z) - model->floating.level;

    // In heave the stiffness is ρ g times the waterplane's area. In roll and pitch it is the weight
    // times GM = BM − BG, where BM is the waterplane's second moment over the volume.
    const Hydrostatics *upright = &model->upright;
    double over_buoyancy = hydrostatics_lever(upright, model->center_of_mass).z;
    model->stiffness[MODE_HEAVE] = p->density * p->gravity * upright->waterplane_area;
    model->stiffness[MODE_ROLL] =
        model->weight * (upright->moment_yy / upright->volume - over_buoyancy);
    model->stiffness[MODE_PITCH] =
        model->weight * (upright->moment_xx / upright->volume - over_buoyancy);
    model->mode_inertia[MODE_HEAVE] = p->mass + model->added_mass.linear.z;
    model->mode_inertia[MODE_ROLL] = model->inertia.x + model->added_mass.angular.x;
    model->mode_inertia[MODE_PITCH] = model->inertia.y + model->added_mass.angular.y;
    return true;
}

bool boat_float(BoatParameters *p, const Hull *hull, Cache *cache, Arena *arena, Error *error) {
    double level = given_level(p, hull);
    FlotationKey key = {hull->key, p->density, isnan(level) ? p->mass : NAN, level,
                        p->center_of_mass.count > 0 ? list_vector(p->center_of_mass, 0)
                                                    : (Vec3){NAN, NAN, NAN}};
    const Flotation *flotation =
        cache_acquire(cache, build_flotation, &key, sizeof key, &(LoadedHull){p, hull}, error);
    bool good = flotation && take_flotation(p, hull, flotation, arena, error);
    cache_release(cache, flotation);
    return good;
}

// A box with upright sides, whose waterplane is a share of the hull's length times its beam.
bool boat_guess_floating(BoatParameters *p, const Hull *hull, Arena *arena, Error *error) {
    const double waterplane_share = 0.7;
    const double usual_draft_share = 0.35;
    Vec3 size = hull->size;
    double area = waterplane_share * size.x * size.y;
    double draft = given_level(p, hull) - hull->surface.low.z;
    draft = draft > 0 ? draft : p->mass / (p->density * area);
    draft = isnan(draft) ? usual_draft_share * size.z : fmin(draft, size.z);
    Hydrostatics box = {.axes = quaternion_rotation(attitude_quaternion(EVEN_KEEL)),
                        .level = hull->surface.low.z + draft,
                        .volume = area * draft,
                        .waterplane_area = area,
                        .wetted_area = area + 2 * size.x * draft,
                        .buoyancy_center.z = hull->surface.low.z + draft / 2,
                        .moment_xx = area * size.x * size.x / 12,
                        .moment_yy = area * size.y * size.y / 12,
                        .draft = draft,
                        .wetted_length = size.x,
                        .wetted_beam = size.y};
    Flotation guess = {p->density * box.volume, box.buoyancy_center, box, box};
    return take_flotation(p, hull, &guess, arena, error);
}

void boat_note_loading(const BoatParameters *p, const RunContext *context) {
    const bool *wanted = context->wanted;
    if (p->center_of_mass.count == 0 &&
        (wanted[OUT_METACENTRIC_HEIGHT] || wanted[OUT_RIGHTING_ARM] ||
         wanted[OUT_RIGHTING_ARM_FREE_TRIM] || boat_wants_stability_figures(context))) {
        run_note(context,
                 "center_of_mass is auto, at the center of buoyancy, so GM equals BM; most "
                 "boats are less stable than that");
    }
}
