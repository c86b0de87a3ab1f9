// Guesses which way a mesh lies, so that the report can suggest hull.up and hull.forward.
#include "experiments/boat/hull/hull.h"

// A hull counts as lopsided along an axis from this skewness of its volume. A V section has 0.57
// upward, and an anchor on one side far less than this.
static const double LOPSIDED = 0.05;

// Below this skewness it counts as a mirror image across that axis.
static const double EVEN = 0.01;

// One axis is clearly longer than another if the volume spreads this many times as far along it.
static const double LONGER = 1.2;

// Twin hulls spread their volume up to this many times as far across as along.
static const double BROADEST = 1.7;

typedef struct {
    // The standard deviation and the absolute skewness of the enclosed volume, along x, y and z.
    double spread[3], skew[3];
} VolumeShape;

// Over the tetrahedron from the origin to corners at a, b and c along an axis, the mean of xⁿ is
// the mean of all products of n of the values 0, a, b and c, with repeats. For n = 1, 2 and 3 there
// are 4, 10 and 20 such products.
static void add_moments(double moments[4], double volume, double a, double b, double c) {
    double first = a + b + c;
    double second = a * first + b * (b + c) + c * c;
    double third = a * second + b * (b * (b + c) + c * c) + c * c * c;
    moments[0] += volume;
    moments[1] += volume * first / 4;
    moments[2] += volume * second / 10;
    moments[3] += volume * third / 20;
}

// Masts and sails have next to no volume, so they do not mislead it.
static VolumeShape volume_shape(const MeshSurface *surface) {
    Vec3 middle = surface_middle(surface);
    double moments[3][4] = {0};
    for (size_t i = 0; i < surface->face_count + surface->lid_count; i++) {
        Triangle triangle = surface_triangle(surface, surface->faces[i]);
        Vec3 a = vec3_subtract(triangle.corners[0], middle);
        Vec3 b = vec3_subtract(triangle.corners[1], middle);
        Vec3 c = vec3_subtract(triangle.corners[2], middle);
        double volume = vec3_dot(a, vec3_cross(b, c)) / 6;
        add_moments(moments[0], volume, a.x, b.x, c.x);
        add_moments(moments[1], volume, a.y, b.y, c.y);
        add_moments(moments[2], volume, a.z, b.z, c.z);
    }
    VolumeShape shape;
    for (size_t axis = 0; axis < 3; axis++) {
        const double *m = moments[axis];
        double mean = m[1] / m[0];
        double variance = m[2] / m[0] - mean * mean;
        shape.spread[axis] = sqrt(variance);
        shape.skew[axis] = fabs(m[3] / m[0] - mean * (3 * variance + mean * mean)) /
                           (variance * shape.spread[axis]);
    }
    return shape;
}

// A boat is a mirror image across its beam, and is longer than it is deep. If it is a mirror image
// across two axes, the shorter is its beam. Axes are numbered 0, 1 and 2 in the hull's frame, so
// the third of two is 3 less their sum.
HullAxes hull_likely_axes(const MeshSurface *surface, Vec3 stated_up) {
    VolumeShape shape = volume_shape(surface);
    int up = stated_up.x != 0 ? 0 : stated_up.y != 0 ? 1 : stated_up.z != 0 ? 2 : -1;
    int beam = up == 1 ? 2 : 1;
    for (int axis = 0; axis < 3; axis++) {
        bool is_even = shape.skew[axis] < EVEN;
        bool is_narrower = LONGER * shape.spread[axis] < shape.spread[beam];
        bool may_be_up = axis == up || (up < 0 && axis == 2 && shape.skew[1] <= LOPSIDED);
        if (axis != up && is_even && (shape.skew[beam] > LOPSIDED || (is_narrower && !may_be_up))) {
            beam = axis;
        }
    }
    bool is_broad = shape.spread[1] < BROADEST * shape.spread[0] && shape.skew[1] <= LOPSIDED;
    beam = beam == 0 && up != 1 && is_broad ? 1 : beam;
    if (up < 0) {
        up = beam == 2 ? 1 : 2;
        int other = 3 - beam - up;
        up = beam != 1 && shape.spread[up] > LONGER * shape.spread[other] ? other : up;
    }
    return (HullAxes){3 - beam - up, up};
}
