#include "experiments/black_hole/rays/rays.h"

#include "numerics/portable_math.h"

Vec3 ray_bearing(const Scene *scene, const RayBatch *rays, int ray) {
    const Observer *camera = &scene->camera;
    double outward = portable_cos(rays->angle[ray]);
    double along = portable_sin(rays->angle[ray]);
    double south = along * rays->tangent_south[ray];
    double x = outward * camera->sin_polar + south * camera->cos_polar;
    double y = along * rays->tangent_east[ray];
    double cos_twist = portable_cos(rays->twist[ray]);
    double sin_twist = portable_sin(rays->twist[ray]);
    return (Vec3){x * cos_twist - y * sin_twist, x * sin_twist + y * cos_twist,
                  outward * camera->cos_polar - south * camera->sin_polar};
}

void ray_aim(RayBatch *rays, int ray, double polar, double right, double up) {
    double sideways = portable_sin(polar);
    rays->inward[ray] = portable_cos(polar);
    rays->south[ray] = -sideways * up;
    rays->east[ray] = sideways * right;
}
