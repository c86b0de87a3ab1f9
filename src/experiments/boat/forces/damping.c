#include "experiments/boat/forces/damping.h"

#include "experiments/boat/forces/laws.h"

static const double USUAL_DAMPING_RATIO = 0.1;

// The usual damping ratio ζ applies only if no coefficient at all is given. It takes the
// coefficient 2 ζ √(stiffness · inertia), divided here by the wet share that damping_wrench
// multiplies it by.
void boat_resolve_damping(BoatParameters *p, const Hull *hull) {
    const BoatModel *model = &p->model;
    bool given = !isnan(p->damping.linear) || !isnan(p->damping.angular_linear) ||
                 p->damping.quadratic > 0 || p->damping.angular_quadratic > 0;
    double scale = given ? 0 : 2 * USUAL_DAMPING_RATIO * hull->area / model->floating.wetted_area;
    resolve_auto(&p->damping.linear, scale * sqrt(fabs(model->stiffness[MODE_HEAVE]) *
                                                  model->mode_inertia[MODE_HEAVE]));
    resolve_auto(&p->damping.angular_linear,
                 scale * sqrt(fabs(model->stiffness[MODE_ROLL]) * model->mode_inertia[MODE_ROLL]));
}

Wrench damping_wrench(const Situation *now) {
    const BoatParameters *p = now->parameters;
    double wet_share = now->loads.wet_area / now->body->hull->area;
    Vec3 v = now->through_water.linear;
    Vec3 w = now->through_water.angular;
    return (Wrench){
        vec3_scale(v, -wet_share * (p->damping.linear + p->damping.quadratic * vec3_length(v))),
        vec3_scale(w, -wet_share * (p->damping.angular_linear +
                                    p->damping.angular_quadratic * vec3_length(w)))};
}
