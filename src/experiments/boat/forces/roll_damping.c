// Ikeda's method, from Ikeda, Himeno and Tanaka, "On eddy making component of roll damping force on
// naked hull" (1978). The numbers in brackets are that paper's equations, as Alexandersson's
// library rolldecay-estimators transcribes them. The bare constants are Ikeda's fits to tank tests.
//
// Lengths are in the panel solver's unit. d is a section's draft, H0 its half beam over d, σ its
// fullness (area over beam times draft), and OG the depth of the center of mass under the
// waterline.
#include "experiments/boat/forces/roll_damping.h"

// Lewis's form of a section: y + iz = scale (ζ + a1/ζ + a3/ζ³) on the unit circle.
typedef struct {
    double scale, a1, a3;
} LewisForm;

static LewisForm lewis_form(double half_beam, double draft, double fullness) {
    double skew = (half_beam - draft) / (half_beam + draft);
    double c = 3 + 4 * fullness / PI + (1 - 4 * fullness / PI) * skew * skew;
    double a3 = (3 - c + sqrt(9 - 2 * c)) / c;
    double a1 = (1 + a3) * skew;
    return (LewisForm){half_beam / (1 + a1 + a3), a1, a3};
}

// The distance r from the middle of the waterline, at the angle ψ from the keel.
static double lewis_radius(LewisForm form, double angle) {
    double y = (1 + form.a1) * portable_sin(angle) - form.a3 * portable_sin(3 * angle);
    double z = (1 - form.a1) * portable_cos(angle) + form.a3 * portable_cos(3 * angle);
    return form.scale * sqrt(y * y + z * z);
}

// The water's speed past that place for a unit rate of roll: r + 2 scale √(A² + B²) / H, with A, B
// and H of. A circle stirs no water as it rolls: it has A = B = 0, and the speed r.
static double lewis_speed(LewisForm form, double angle) {
    double a1 = form.a1;
    double a3 = form.a3;
    double stretch = 1 + a1 * a1 + 9 * a3 * a3 + 2 * a1 * (1 - 3 * a3) * portable_cos(2 * angle) -
                     6 * a3 * portable_cos(4 * angle);
    double a = -2 * a3 * portable_cos(5 * angle) + a1 * (1 - a3) * portable_cos(3 * angle) +
               ((6 - 3 * a1) * a3 * a3 + (a1 * a1 - 3 * a1) * a3 + a1 * a1) * portable_cos(angle);
    double b = -2 * a3 * portable_sin(5 * angle) + a1 * (1 - a3) * portable_sin(3 * angle) +
               ((6 + 3 * a1) * a3 * a3 + (3 * a1 + a1 * a1) * a3 + a1 * a1) * portable_sin(angle);
    return lewis_radius(form, angle) + 2 * form.scale * sqrt(a * a + b * b) / fmax(stretch, 1e-9);
}

// The moment on a unit of length is ½ ρ d⁴ C_R times the roll rate squared. This gives d⁴ C_R, from
//     C_R = [(1 - f1 R/d) (1 - OG/d - f1 R/d) + f2 (H0 - f1 R/d)²] C_p (r/d)²        (10), (13)
// R is the radius of the bilges of a rectangle that has the section's area: 2 R² (1 - π/4) is the
// area that rounding them takes away.
static double section_eddies(const WetSection *section, double center_depth) {
    const double least_fullness = 0.3; // Lewis's forms cross themselves below it
    const double deepest_axis = 0.9;   // of σ d; the mean speed in is 0 at OG = σ d
    double d = section->draft;
    double half_beam = section->beam / 2;
    double fullness = fmin(fmax(section->area / (section->beam * d), least_fullness), 1);
    double og = fmin(center_depth / d, deepest_axis * fullness);
    LewisForm form = lewis_form(half_beam, d, fullness);

    // Eddies form at the keel or at the bilge, whichever is farther out, (A-7).
    double bilge_cosine = form.a3 != 0 ? form.a1 * (1 + form.a3) / (4 * form.a3) : 1;
    double bilge = portable_acos(fmin(fmax(bilge_cosine, -1), 1)) / 2;
    double angle = lewis_radius(form, bilge) > lewis_radius(form, 0) ? bilge : 0;
    double radius = lewis_radius(form, angle);

    double hollow = 1 - fullness;
    double f1 = (1 + portable_tanh(20 * (fullness - 0.7))) / 2; // (12)
    double sine = portable_sin(PI * fullness);
    double f2 = // (15)
        (1 - portable_cos(PI * fullness)) / 2 - 1.5 * (1 - portable_exp(-5 * hollow)) * sine * sine;
    double f3 = 1 + 4 * portable_exp(-1.65e5 * hollow * hollow);
    double speed_ratio = // γ, of the fastest water to the mean
        sqrt(PI) * f3 * lewis_speed(form, angle) / (2 * sqrt(half_beam * d * (fullness - og)));
    double pressure = // C_p (14)
        (0.87 * portable_exp(-speed_ratio) - 4 * portable_exp(-0.187 * speed_ratio) + 3) / 2;
    double rounding = // f1 R/d
        f1 * fmin(2 * sqrt(half_beam / d * hollow / (4 - PI)), fmin(half_beam / d, 1));
    double flat = half_beam / d - rounding;
    double arms = (1 - rounding) * (1 - og - rounding) + f2 * flat * flat;
    return fmax(arms, 0) * fmax(pressure, 0) * d * d * radius * radius;
}

// The hull's lift, from Ikeda, Himeno and Tanaka, "Components of roll damping of ship at forward
// speed" (1978). The moment is ½ ρ U times the roll rate times
//     L d k_N l_O l_R (1 - 1.4 OG / l_R + 0.7 OG² / (l_O l_R)),
// with l_O = 0.3 d and l_R = 0.5 d. k_N is the lift's slope, and its κ rises with the fullness.
static double hull_lift(const WetHull *wet, const WetSection *largest, double center_depth) {
    double length = wet->size.x;
    double d = largest->draft;
    double fullness = largest->area / (largest->beam * d);
    double kappa = fullness <= 0.92 ? 0 : fullness <= 0.97 ? 0.1 : 0.3;
    double slope = 2 * PI * d / length + kappa * (4.1 * largest->beam / length - 0.045);
    double arms = 0.15 * d * d - 0.42 * d * center_depth + 0.7 * center_depth * center_depth;
    return length * d * fmax(slope, 0) * arms;
}

// Under way the eddies are left behind, and their moment is divided by 1 + (U / 0.04 ω L)².
RollDamping roll_damping(const BoatFlow *flow, double density, double frequency) {
    const WetHull *wet = &flow->solution->wet;
    const WetSection *largest = NULL;
    double eddies = 0;
    for (const WetSection *section = wet->sections; section < wet->sections + WET_STATIONS;
         section++) {
        if (section->beam > 1e-6 * wet->size.y && section->area > 0) {
            eddies += section_eddies(section, -flow->center.z) * wet->size.x / WET_STATIONS;
            largest = !largest || section->area > largest->area ? section : largest;
        }
    }
    double area = wet->unit * wet->unit;
    double lift = largest ? hull_lift(wet, largest, -flow->center.z) : 0;
    return (RollDamping){density / 2 * eddies * area * area * wet->unit,
                         density / 2 * lift * area * area,
                         0.04 * frequency * wet->size.x * wet->unit};
}

double roll_damping_moment(const RollDamping *damping, double roll_rate, double speed) {
    double ratio = damping->eddy_speed > 0 ? speed / damping->eddy_speed : 0;
    return -roll_rate *
           (damping->eddies * fabs(roll_rate) / (1 + ratio * ratio) + damping->lift * fabs(speed));
}
