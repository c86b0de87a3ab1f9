#include "experiments/black_hole/rays/camera.h"

#include "experiments/black_hole/rays/ray_lanes.h"

void KERNEL(camera_aim)(const Camera *camera, const double *x, const double *y, RayBatch *rays) {
    Camera c = *camera;
    FOR_EACH_VECTOR(i) {
        Doubles right = doubles_load(x + i);
        Doubles up = doubles_load(y + i);
        doubles_store(rays->inward + i, c.forward.x + right * c.right.x + up * c.up.x);
        doubles_store(rays->south + i, c.forward.y + right * c.right.y + up * c.up.y);
        doubles_store(rays->east + i, c.forward.z + right * c.right.z + up * c.up.z);
    }
}
