#include "experiments/boat/motion/release.h"

// If nothing else would move the boat, it is lifted by its draft over this.
static const double USUAL_OFFSETS_IN_DRAFT = 5;

void boat_resolve_release(BoatParameters *p, const Hull *hull) {
    BoatModel *model = &p->model;
    bool disturbed = !isnan(p->release.heel) || !isnan(p->release.trim) || p->release.speed != 0 ||
                     boat_in_waves(p) || boat_is_powered(p) || boat_is_towed(p);
    Attitude rest = model->floating.attitude;
    model->release_attitude =
        (Attitude){isnan(p->release.heel) ? rest.heel : p->release.heel * RADIANS_PER_DEGREE,
                   isnan(p->release.trim) ? rest.trim : p->release.trim * RADIANS_PER_DEGREE};
    if (p->release.source == RELEASE_BY_HEIGHT) {
        Vec3 up = quaternion_rotation(attitude_quaternion(model->release_attitude)).z;
        double lowest = 0;
        double highest = 0;
        surface_extent(&hull->surface, up, &lowest, &highest);
        model->release_height = p->release.height + vec3_dot(model->center_of_mass, up) - lowest;
        return;
    }
    resolve_auto(&p->release.offset,
                 disturbed ? 0 : model->floating.draft / USUAL_OFFSETS_IN_DRAFT);
    model->release_height = model->floating_height + p->release.offset;
}
