// For the kernels: faces side by side in vector lanes, and their wet parts.
#pragma once

#include "experiments/boat/forces/loads.h"
#include "numerics/lanes.h"

// A group takes this many vectors. Each of its faces has sums of its own, on every path.
enum { GROUP_PARTS = GROUP_FACES / DOUBLE_LANES };

typedef struct {
    Doubles x, y, z;
} Vec3s;

LANES_INLINE Vec3s vec3s_splat(Vec3 a) {
    return (Vec3s){doubles_splat(a.x), doubles_splat(a.y), doubles_splat(a.z)};
}

LANES_INLINE Vec3s vec3s_load(const double field[3][GROUP_FACES], size_t lane) {
    return (Vec3s){doubles_load(&field[0][lane]), doubles_load(&field[1][lane]),
                   doubles_load(&field[2][lane])};
}

LANES_INLINE Vec3s vec3s_add(Vec3s a, Vec3s b) {
    return (Vec3s){a.x + b.x, a.y + b.y, a.z + b.z};
}

LANES_INLINE Vec3s vec3s_subtract(Vec3s a, Vec3s b) {
    return (Vec3s){a.x - b.x, a.y - b.y, a.z - b.z};
}

LANES_INLINE Vec3s vec3s_scale(Vec3s a, Doubles factor) {
    return (Vec3s){a.x * factor, a.y * factor, a.z * factor};
}

LANES_INLINE Doubles vec3s_dot(Vec3s a, Vec3s b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

LANES_INLINE Vec3s vec3s_cross(Vec3s a, Vec3s b) {
    return (Vec3s){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// base + first · edges[0] + second · edges[1]
LANES_INLINE Vec3s vec3s_combine(Vec3s base, const Vec3s edges[2], Doubles first, Doubles second) {
    return vec3s_add(base, vec3s_add(vec3s_scale(edges[0], first), vec3s_scale(edges[1], second)));
}

// Adds up the faces' sums in one order. `stride` bytes lie between the parts of a group.
LANES_INLINE double group_total(const Doubles *first_part, size_t stride) {
    double total = 0;
    for (size_t face = 0; face < GROUP_FACES; face++) {
        const char *part = (const char *)first_part + face / DOUBLE_LANES * stride;
        total += (*(const Doubles *)part)[face % DOUBLE_LANES];
    }
    return total;
}
#define GROUP_TOTAL(sums, member) group_total(&(sums)[0].member, sizeof(sums)[0])

#define AT_CORNER(lane, by_vertex, faces, corner) (by_vertex)[(faces)[lane].corners[corner]]
#define PART_AT_CORNER(lane, part, ...) AT_CORNER(lane, __VA_ARGS__).part

LANES_INLINE Doubles gather_head(const double *head, const Face *faces, size_t corner) {
    return DOUBLES_OF(AT_CORNER, head, faces, corner);
}

LANES_INLINE Vec3s gather_flow(const Vec3 *flow, const Face *faces, size_t corner) {
    return (Vec3s){DOUBLES_OF(PART_AT_CORNER, x, flow, faces, corner),
                   DOUBLES_OF(PART_AT_CORNER, y, flow, faces, corner),
                   DOUBLES_OF(PART_AT_CORNER, z, flow, faces, corner)};
}

// The wet part of a face, in the barycentric coordinates λ1 and λ2 of its second and third
// corners. Integrals are divided by the whole face's area.
typedef struct {
    Doubles heads[3];
    Doubles share;           // ∫1
    Doubles center[2];       // λ at the centroid
    Doubles head;            // ∫head
    Doubles head_moments[2]; // ∫head λ
    Doubles waterline[2];    // the change of λ from one end of the cut to the other
    Doubles front[2];        // λ at the middle of the cut, or at the centroid if there is none
    bool cut;                // in any lane
} WetPart;

typedef struct {
    DoubleMask first, second; // where corner 0, or corner 1, is alone on its side of the water
} OddCorner;

LANES_INLINE Doubles by_odd_corner(OddCorner odd, Doubles if_0, Doubles if_1, Doubles if_2) {
    return doubles_select(odd.first, if_0, doubles_select(odd.second, if_1, if_2));
}

// From weights of the odd corner a and the next two, b and c, to those of corners 1 and 2.
LANES_INLINE void to_fixed_corners(OddCorner odd, Doubles a, Doubles b, Doubles c, Doubles out[2]) {
    out[0] = by_odd_corner(odd, b, a, c);
    out[1] = by_odd_corner(odd, c, b, a);
}

// The water cuts off a tip at the odd corner. The wet part is that tip, or the whole face less it.
// The cut lies at the shares s and t of the two edges from that corner, so the tip has the share
// s t of the area. Over any triangle, the mean of a product of two linear functions is
// (Σ f g + Σ f Σ g) / 12, with sums over the corners. The head is 0 at both ends of the cut.
// A face that is not cut comes out with the very bits that it came in with, or with zeros.
LANES_INLINE void cut_off_tip(WetPart *part, const DoubleMask wet[3]) {
    const Doubles zero = {0};
    const Doubles one = doubles_splat(1);
    const Doubles *h = part->heads;
    DoubleMask cut = (wet[0] ^ wet[1]) | (wet[1] ^ wet[2]);
    DoubleMask mostly_wet = (wet[0] & wet[1]) | (wet[2] & (wet[0] | wet[1]));
    OddCorner odd = {wet[0] ^ mostly_wet, wet[1] ^ mostly_wet};
    Doubles a = by_odd_corner(odd, h[0], h[1], h[2]);
    Doubles s = doubles_select(cut, a / (a - by_odd_corner(odd, h[1], h[2], h[0])), zero);
    Doubles t = doubles_select(cut, a / (a - by_odd_corner(odd, h[2], h[0], h[1])), zero);
    Doubles whole = doubles_select(mostly_wet, one, zero);
    Doubles tip = doubles_select(mostly_wet, -s * t, s * t);

    Doubles corner_sums[2]; // Σλ over the tip's corners
    Doubles at_odd[2];
    to_fixed_corners(odd, 3 - s - t, s, t, corner_sums);
    to_fixed_corners(odd, one, zero, zero, at_odd);
    to_fixed_corners(odd, t - s, s, -t, part->waterline);
    part->share = whole + tip;
    part->head = whole * part->head + tip * a * (1.0 / 3);
    Doubles per_share = (1.0 / 3) / doubles_max(part->share, doubles_splat(1e-12));
    for (size_t k = 0; k < 2; k++) {
        part->center[k] = (whole + tip * corner_sums[k]) * per_share;
        part->front[k] = doubles_select(cut, (corner_sums[k] - at_odd[k]) * 0.5, part->center[k]);
        part->head_moments[k] =
            whole * part->head_moments[k] + tip * a * (1.0 / 12) * (at_odd[k] + corner_sums[k]);
    }
}

// False if every lane is dry.
LANES_INLINE bool find_wet_part(const double *head, const Face *faces, WetPart *part) {
    Doubles h0 = gather_head(head, faces, 0);
    Doubles h1 = gather_head(head, faces, 1);
    Doubles h2 = gather_head(head, faces, 2);
    DoubleMask wet[3] = {h0 > 0, h1 > 0, h2 > 0};
    if (doubles_mask_bits(wet[0] | wet[1] | wet[2]) == 0) {
        return false;
    }
    Doubles sum = h0 + h1 + h2;
    *part = (WetPart){.heads = {h0, h1, h2},
                      .share = doubles_splat(1),
                      .center = {doubles_splat(1.0 / 3), doubles_splat(1.0 / 3)},
                      .front = {doubles_splat(1.0 / 3), doubles_splat(1.0 / 3)},
                      .head = sum * (1.0 / 3),
                      .head_moments = {(h1 + sum) * (1.0 / 12), (h2 + sum) * (1.0 / 12)},
                      .cut = doubles_mask_bits(wet[0] & wet[1] & wet[2]) != ALL_LANES};
    if (part->cut) {
        cut_off_tip(part, wet);
    }
    return true;
}

// The water's velocity at the wet part's centroid.
LANES_INLINE Vec3s flow_at_center(const Vec3 *flow, const Face *faces, const WetPart *part) {
    Vec3s base = gather_flow(flow, faces, 0);
    Vec3s changes[2] = {vec3s_subtract(gather_flow(flow, faces, 1), base),
                        vec3s_subtract(gather_flow(flow, faces, 2), base)};
    return vec3s_combine(base, changes, part->center[0], part->center[1]);
}
