// The force of the waves that the hull scatters. For each wave it depends on the boat's heading and
// speed, and is interpolated on a lattice of those. A node is worked out when it is first needed,
// and is the same whenever that is.
#include "experiments/boat/forces/laws.h"
#include "experiments/boat/forces/seakeeping.h"

// The lattice has HEADINGS in a full turn. Nodes are kept in a smaller table that wraps around, so
// KEPT_HEADINGS must divide HEADINGS.
enum { HEADINGS = 90, KEPT_HEADINGS = 15, KEPT_SPEEDS = 4 };
static const double SPEED_STEP = 0.025; // in Froude numbers
// A node with less weight is passed over, so that a boat on a steady course needs only one.
static const double LEAST_WEIGHT = 1e-6;
static const double FARTHEST_NODE = 1e9; // only a motion that has blown up gets past it

typedef struct DiffractionNode {
    bool known;
    int64_t heading, speed;
    double complex (*forces)[MOTIONS]; // of each wave, for its amplitude
} DiffractionNode;

bool diffraction_create(Seakeeping *seakeeping, const Sea *sea, Arena *arena, Error *error) {
    size_t count = (size_t)KEPT_HEADINGS * KEPT_SPEEDS;
    DiffractionNode *nodes = seakeeping->diffraction =
        ARENA_NEW(arena, DiffractionNode, count, error);
    for (size_t i = 0; nodes && i < count && sea->count > 0; i++) {
        nodes[i].forces = arena_alloc(arena, sea->count, sizeof *nodes[i].forces, error);
        if (!nodes[i].forces) {
            return false;
        }
    }
    return nodes != NULL;
}

static double speed_step(const BoatFlow *flow) {
    return SPEED_STEP * flow->solution->wet.unit / flow->time;
}

static int64_t wrapped(int64_t index, int64_t count) {
    return (index % count + count) % count;
}

static const DiffractionNode *node_at(const Body *body, int64_t heading, int64_t speed) {
    const Seakeeping *seakeeping = body->seakeeping;
    heading = wrapped(heading, HEADINGS);
    DiffractionNode *node =
        &seakeeping
             ->diffraction[heading % KEPT_HEADINGS * KEPT_SPEEDS + wrapped(speed, KEPT_SPEEDS)];
    if (node->known && node->heading == heading && node->speed == speed) {
        return node;
    }
    *node = (DiffractionNode){true, heading, speed, node->forces};
    for (size_t i = 0; i < body->sea.count; i++) {
        const Wave *wave = &body->sea.waves[i];
        double angle =
            portable_atan2(wave->heading.y, wave->heading.x) - 2 * PI * (double)heading / HEADINGS;
        double ahead = (double)speed * speed_step(&seakeeping->flow);
        double encounter = wave->frequency - wave->wavenumber * portable_cos(angle) * ahead;
        WaveForces forces =
            flow_wave_forces(&seakeeping->flow, wave->wavenumber, angle, encounter, NULL);
        forces.diffraction[PITCH] +=
            speed_terms_scattered(seakeeping, ahead, encounter, forces.diffraction[HEAVE]);
        for (size_t m = 0; m < MOTIONS; m++) {
            node->forces[i][m] = wave->amplitude * forces.diffraction[m];
        }
    }
    return node;
}

Wrench diffraction_wrench(const Situation *now) {
    const Body *body = now->body;
    const Seakeeping *seakeeping = body->seakeeping;
    const Sea *sea = &body->sea;
    Rotation level = seakeeping_axes(body);
    Vec3 ahead = rotation_apply(&body->pose.axes, level.x);
    double heading = portable_atan2(ahead.y, ahead.x) * HEADINGS / (2 * PI);
    double speed = seakeeping->start.speed / speed_step(&seakeeping->flow);
    if (sea->count == 0 || seakeeping->start.share == 0 ||
        !(fabs(heading) + fabs(speed) < FARTHEST_NODE)) {
        return NO_WRENCH;
    }
    double cosines[MAX_WAVES];
    double sines[MAX_WAVES];
    for (size_t i = 0; i < sea->count; i++) {
        double phase = wave_phase(&sea->waves[i], body->time, body->pose.position);
        cosines[i] = portable_cos(phase);
        sines[i] = portable_sin(phase);
    }
    double forces[MOTIONS] = {0};
    for (int corner = 0; corner < 4; corner++) {
        double node_heading = floor(heading) + (corner & 1);
        double node_speed = floor(speed) + (corner >> 1);
        double weight = (1 - fabs(heading - node_heading)) * (1 - fabs(speed - node_speed));
        if (weight < LEAST_WEIGHT) {
            continue;
        }
        const DiffractionNode *node = node_at(body, (int64_t)node_heading, (int64_t)node_speed);
        for (size_t i = 0; i < sea->count; i++) {
            for (size_t m = 0; m < MOTIONS; m++) {
                double complex force = node->forces[i][m];
                forces[m] += weight * (creal(force) * cosines[i] - cimag(force) * sines[i]);
            }
        }
    }
    return wrench_scale(wrench_from_level(&level, forces),
                        seakeeping->start.share * sea_ramp(sea, body->time));
}
