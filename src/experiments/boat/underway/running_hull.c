#include "experiments/boat/underway/running_hull.h"

#include "numerics/scalar.h"

// At Fn 0.4 a hull's own wave is as long as it is, and it starts to climb that wave. This is the
// usual border between the regimes, and the passage is centered on it. The length is the mean one,
// as in Savitsky's work, since a V bottom's thin wedge of wet keel makes hardly any wave.
static const double PASSAGE_START = 0.3, PASSAGE_END = 0.5;

static const double MOST_FORM_FACTOR = 0.5; // about that of the fullest ships

// With the block coefficient C_B, and a demihull's length L, beam B and draft T:
//     form factor   k = -0.095 + 25.6 C_B / ((L/B)² √(B/T))      Watanabe
//     sinkage       0.9 √(B T) (C_B - 0.13) Fn²                  Ma et al.
// The second is a fit to 22 models up to Fn 0.45, from "Practical estimation of sinkage and trim
// for common generic monohull ships", Ocean Engineering (2016).
static void estimate_from_proportions(RunningHull *running, const Underbody *wet) {
    double total_beam = 0;
    // The draft is taken amidships, which leaves out a sonar dome or a rudder. It counts as at
    // least half of the greatest.
    double draft = wet->rest->draft / 2;
    for (size_t i = 0; i < wet->demihull_count; i++) {
        total_beam += wet->demihulls[i].port - wet->demihulls[i].starboard;
        draft = greater(draft, running->sections[i].stations[STRIP_COUNT / 2].draft);
    }
    double beam = total_beam / (double)wet->demihull_count;
    double block = lesser(wet->rest->volume / (running->length * total_beam * draft), 1);
    running->mean_length = wet->rest->waterplane_area / total_beam;
    running->slenderness = running->length / beam;
    double form_factor =
        -0.095 + 25.6 * block / (running->slenderness * running->slenderness * sqrt(beam / draft));
    running->form_factor = lesser(greater(form_factor, 0), MOST_FORM_FACTOR);
    running->squat = 0.9 * sqrt(beam * draft) * greater(block - 0.13, 0);
}

static bool list_transom(RunningHull *running, const Underbody *wet, Arena *arena, Error *error) {
    const MeshSurface *surface = wet->surface;
    size_t count = 0;
    for (size_t face = 0; face < surface->face_count; face++) {
        Triangle triangle = surface_triangle(surface, surface->faces[face]);
        count += underbody_is_transom(wet, &triangle);
    }
    running->transom_faces = ARENA_NEW(arena, Face, count + 1, error);
    for (size_t face = 0; running->transom_faces && face < surface->face_count; face++) {
        Triangle triangle = surface_triangle(surface, surface->faces[face]);
        if (underbody_is_transom(wet, &triangle)) {
            running->transom_faces[running->transom_face_count++] = surface->faces[face];
        }
    }
    return running->transom_faces != NULL;
}

bool running_hull_create(RunningHull *running, const MeshSurface *surface,
                         const Hydrostatics *upright, Arena *arena, Error *error) {
    Underbody wet = underbody_survey(surface, upright);
    *running = (RunningHull){.length = wet.bow - wet.stern,
                             .demihull_count = wet.demihull_count,
                             .sections = ARENA_NEW(arena, HullSections, wet.demihull_count, error),
                             .can_plane = true};
    if (!running->sections) {
        return false;
    }
    for (size_t i = 0; i < wet.demihull_count; i++) {
        sections_cut(&running->sections[i], &wet, i);
        running->can_plane &= running->sections[i].can_plane;
    }
    estimate_from_proportions(running, &wet);
    return list_transom(running, &wet, arena, error) &&
           michell_gather(&running->sources, &wet, arena, error);
}

double running_hull_planing(const RunningHull *running, double speed, double gravity) {
    double froude = speed / sqrt(gravity * running->mean_length);
    return running->can_plane
               ? smooth_step((froude - PASSAGE_START) / (PASSAGE_END - PASSAGE_START))
               : 0;
}
