#include "experiments/black_hole/observe/telescope.h"

#include "experiments/black_hole/jobs.h"
#include "experiments/black_hole/observe/units.h"
#include "numerics/root.h"

#include <string.h>

// In standard deviations, where the beam has fallen to 2e-11.
#define BEAM_REACH 7
// From this standard deviation in pixels on, a Gaussian's samples sum to its integral, to rounding.
#define RESOLVED_BEAM 2

// Columns are taken in groups that fit on the stack.
enum { COLUMN_GROUP = 512 };

// In pixels. A Gaussian's full width at half its height is √(8 ln 2) standard deviations.
static double beam_deviation(const BlackHoleParameters *parameters) {
    return parameters->telescope.used_beam * RADIANS_PER_MICROARCSECOND / pixel_angle(parameters) /
           sqrt(8 * M_LN2);
}

size_t beam_reach(const BlackHoleParameters *parameters) {
    double side = fmax((double)parameters->camera.width, (double)parameters->camera.height);
    return (size_t)fmin(BEAM_REACH * beam_deviation(parameters), side);
}

static double bell(double distance, double deviation) {
    return distance == 0 ? 1 : portable_exp(-0.5 * distance * distance / (deviation * deviation));
}

bool beam_make(TelescopeBeam *beam, const BlackHoleParameters *parameters, Arena *arena,
               Error *error) {
    double deviation = beam_deviation(parameters);
    double total = sqrt(2 * PI) * deviation;
    if (deviation < RESOLVED_BEAM) {
        total = 1;
        for (int distance = 1; distance <= BEAM_REACH * RESOLVED_BEAM; distance++) {
            total += 2 * bell(distance, deviation);
        }
    }
    beam->reach = beam_reach(parameters);
    beam->weights = ARENA_NEW(arena, double, beam->reach + 1, error);
    for (size_t distance = 0; beam->weights && distance <= beam->reach; distance++) {
        beam->weights[distance] = bell((double)distance, deviation) / total;
    }
    return beam->weights != NULL;
}

typedef struct {
    size_t first, end;
} BeamSpan;

static BeamSpan span_around(const TelescopeBeam *beam, size_t center, size_t length) {
    return (BeamSpan){center > beam->reach ? center - beam->reach : 0,
                      center + beam->reach < length ? center + beam->reach + 1 : length};
}

static double weight_between(const TelescopeBeam *beam, size_t a, size_t b) {
    return beam->weights[a > b ? a - b : b - a];
}

// Gathers each column's light from the rows around, and then spreads it along the row.
void beam_blur_row(const TelescopeBeam *beam, const SkyImage *image, size_t row, double *blurred) {
    memset(blurred, 0, image->width * sizeof *blurred);
    BeamSpan rows = span_around(beam, row, image->height);
    for (size_t left = 0; left < image->width; left += COLUMN_GROUP) {
        size_t count = smaller_size(image->width - left, COLUMN_GROUP);
        double gathered[COLUMN_GROUP] = {0};
        for (size_t from = rows.first; from < rows.end; from++) {
            double weight = weight_between(beam, from, row);
            for (size_t i = 0; i < count; i++) {
                gathered[i] += weight * image->janskys[from * image->width + left + i];
            }
        }
        for (size_t i = 0; i < count; i++) {
            BeamSpan columns = span_around(beam, left + i, image->width);
            for (size_t to = columns.first; to < columns.end; to++) {
                blurred[to] += weight_between(beam, left + i, to) * gathered[i];
            }
        }
    }
}

// |Σ I exp(2πi (u east + v north))|, for the baseline (u, v) in wavelengths. The phase is a row's
// part plus a column's, so the rows are summed first. Columns run west and rows south, which only
// conjugates the sum.
double visibility_amplitude(const SkyImage *image, double length, double angle) {
    double per_pixel = 2 * PI * length * image->pixel_angle;
    double per_column = per_pixel * sin_degrees(angle);
    double per_row = per_pixel * cos_degrees(angle);
    Vec2 sum = {0};
    for (size_t left = 0; left < image->width; left += COLUMN_GROUP) {
        size_t count = smaller_size(image->width - left, COLUMN_GROUP);
        Vec2 columns[COLUMN_GROUP] = {0};
        for (size_t row = 0; row < image->height; row++) {
            Vec2 turn = {portable_cos(per_row * (double)row), portable_sin(per_row * (double)row)};
            for (size_t i = 0; i < count; i++) {
                double flux = image->janskys[row * image->width + left + i];
                columns[i].x += flux * turn.x;
                columns[i].y += flux * turn.y;
            }
        }
        for (size_t i = 0; i < count; i++) {
            double cosine = portable_cos(per_column * (double)(left + i));
            double sine = portable_sin(per_column * (double)(left + i));
            sum.x += columns[i].x * cosine - columns[i].y * sine;
            sum.y += columns[i].x * sine + columns[i].y * cosine;
        }
    }
    return sqrt(sum.x * sum.x + sum.y * sum.y);
}

typedef struct {
    const SkyImage *image;
    double angle;
} BaselineTrack;

static double negative_amplitude(const void *context, double length) {
    const BaselineTrack *track = context;
    return -visibility_amplitude(track->image, length, track->angle);
}

double first_null(const SkyImage *image, const double *amplitudes, size_t count, double step,
                  double angle) {
    // The amplitudes of a single bright pixel differ by rounding alone.
    double least_dip = 1e-9 * amplitudes[0];
    for (size_t i = 1; i + 1 < count; i++) {
        if (amplitudes[i] < amplitudes[0] - least_dip && amplitudes[i] < amplitudes[i + 1]) {
            return peak_between(negative_amplitude, &(BaselineTrack){image, angle},
                                step * (double)(i - 1), step * (double)(i + 1));
        }
    }
    return NAN;
}
