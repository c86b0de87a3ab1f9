#include "experiments/boat/panels/paneling.h"

// In radii of a panel. A keel's added mass comes out right if it is twice this thick, and 60% too
// high if it is a quarter of this.
static const double LEAST_THICKNESS = 0.05;
static const double LEAST_SHARE = 0.005; // of the wet area
static const double OPPOSED = -0.9;      // the cosine between two normals

static bool is_backed_by(const PanelNode *panel, const PanelNode *other, unsigned reflection) {
    Vec3 normal = panel_mean_normal(panel);
    Vec3 offset = vec3_subtract(reflected(other->center, reflection), panel->center);
    return vec3_dot(normal, reflected(panel_mean_normal(other), reflection)) < OPPOSED &&
           fabs(vec3_dot(normal, offset)) < LEAST_THICKNESS * panel->radius &&
           vec3_length(offset) < other->radius;
}

bool paneling_has_sheets(const Paneling *paneling) {
    double area = 0;
    double thin_area = 0;
    for (size_t i = 0; i < paneling->count; i++) {
        const PanelNode *panel = &paneling->panels[i].whole;
        bool thin = false;
        for (unsigned reflection = 0; reflection < REFLECTIONS; reflection++) {
            for (size_t j = 0; mirrors_allow(paneling->mirrors, reflection) && j < paneling->count;
                 j++) {
                thin = thin || is_backed_by(panel, &paneling->panels[j].whole, reflection);
            }
        }
        area += panel->area;
        thin_area += thin ? panel->area : 0;
    }
    return thin_area > LEAST_SHARE * area;
}
