#include "experiments/billiards/measure/distributions.h"

#include "numerics/portable_math.h"

#include <string.h>

// In a large gas a snapshot looks around only as many balls as give about this many pairs.
static const double PAIRS_PER_SNAPSHOT = 2e5;

// But it looks around no fewer than about this many balls.
static const double MIN_BALLS_PER_SNAPSHOT = 8;

// The speeds end at this many times the rms speed. Maxwell has exp(-16) of the balls beyond.
static const double SPEED_RANGE = 4;

enum { SPECIES_AT_ONCE = 8 };

static Histogram histogram(double *counts, int64_t bins, double end) {
    if (counts) {
        memset(counts, 0, (size_t)bins * sizeof *counts);
    }
    return (Histogram){counts, (size_t)bins, .bin_width = end / (double)bins};
}

static void histogram_add(Histogram *histogram, double value, double weight) {
    double bin = value / histogram->bin_width;
    if (bin < (double)histogram->bins) {
        histogram->counts[(size_t)bin] += weight;
    }
}

static double bin_center(const Histogram *histogram, size_t bin) {
    return ((double)bin + 0.5) * histogram->bin_width;
}

Distributions billiards_distributions(Point *point, double kinetic_energy) {
    const BilliardsParameters *parameters = point->parameters;
    BallCensus census = parameters->census;
    census.energy = kinetic_energy;
    double speed = census_thermal_speed(&census);
    return (Distributions){
        .speeds = histogram(point->outputs[OUT_SPEED_DENSITY], parameters->speed_bins,
                            speed > 0 ? SPEED_RANGE * speed : 1),
        .separations = histogram(point->outputs[OUT_PAIR_CORRELATION], parameters->separation_bins,
                                 parameters->max_separation)};
}

void billiards_distribution_fields(SavedState *state, Distributions *distributions) {
    STATE_FIELD(state, distributions->speeds.bin_width);
    STATE_FIELD(state, distributions->speeds.samples);
    STATE_FIELD(state, distributions->separations.samples);
    STATE_FIELD(state, distributions->snapshots);
}

// The rectangle in which centers move. It is taken as at least three quarters of the table, so that
// an offset of half the table always fits.
static Vec2 room_for_centers(const BilliardsParameters *parameters) {
    Vec2 size = parameters->table_size;
    if (parameters->boundary == BOUNDARY_PERIODIC) {
        return size;
    }
    double diameter = census_mean_diameter(&parameters->census);
    return (Vec2){size.x - lesser(diameter, size.x / 4), size.y - lesser(diameter, size.y / 4)};
}

typedef struct {
    const Game *game;
    Histogram *separations;
    Vec2 room;
    double max_separation;
    uint32_t ball;
} PairCount;

static void count_pairs(void *context, uint32_t *discs, size_t count, Vec2 shift) {
    const PairCount *pairs = context;
    const Playfield *field = &pairs->game->field;
    double time = pairs->game->grid_time;
    Vec2 center = vec2_add(ball_position_at(&field->discs[pairs->ball], time), shift);
    for (size_t i = 0; i < count; i++) {
        Vec2 offset = vec2_subtract(ball_position_at(&field->discs[discs[i]], time), center);
        if (vec2_dot(offset, offset) >= pairs->max_separation * pairs->max_separation ||
            discs[i] == pairs->ball || discs[i] >= field->ball_count) {
            continue;
        }
        // Between cushions a longer offset fits in fewer places, so it is weighted up to match.
        Vec2 places = pairs->room;
        if (field->boundary == BOUNDARY_CUSHIONS) {
            places = vec2_subtract(places, (Vec2){fabs(offset.x), fabs(offset.y)});
        }
        histogram_add(pairs->separations, vec2_length(offset),
                      pairs->room.x * pairs->room.y / (places.x * places.y));
    }
}

static void add_separations(Distributions *distributions, const Game *game,
                            const BilliardsParameters *parameters) {
    PairCount pairs = {game, &distributions->separations, room_for_centers(parameters),
                       .max_separation = parameters->max_separation};
    double count = parameters->census.count;
    double disc = PI * pairs.max_separation * pairs.max_separation;
    double neighbors = count * disc / (pairs.room.x * pairs.room.y);
    uint32_t stride =
        (uint32_t)lesser(count * neighbors / PAIRS_PER_SNAPSHOT, count / MIN_BALLS_PER_SNAPSHOT) +
        1;
    for (pairs.ball = distributions->snapshots % stride; pairs.ball < game->field.ball_count;
         pairs.ball += stride) {
        ball_grid_visit(&game->grid, pairs.ball, pairs.max_separation, count_pairs, &pairs);
        distributions->separations.samples++;
    }
}

void billiards_add_snapshot(Distributions *distributions, const Game *game,
                            const BilliardsParameters *parameters) {
    if (distributions->speeds.counts) {
        for (uint32_t i = 0; i < game->field.ball_count; i++) {
            histogram_add(&distributions->speeds, vec2_length(game->field.discs[i].velocity), 1);
        }
        distributions->speeds.samples += game->field.ball_count;
    }
    if (distributions->separations.counts) {
        add_separations(distributions, game, parameters);
    }
    distributions->snapshots++;
}

typedef struct {
    double mass, count;
} Species;

// In two dimensions the share of balls that are faster than v is exp(-m v² / 2kT).
static void add_maxwell(Histogram *maxwell, const Species *species, size_t species_count,
                        double temperature) {
    for (size_t i = 0; i < species_count; i++) {
        double faster = 1;
        for (size_t bin = 0; bin < maxwell->bins && faster > 0; bin++) {
            double speed = (double)(bin + 1) * maxwell->bin_width;
            double energy = species[i].mass * speed * speed / 2;
            double still_faster = temperature > 0 ? portable_exp(-energy / temperature) : 0;
            maxwell->counts[bin] += species[i].count * (faster - still_faster);
            faster = still_faster;
        }
        maxwell->samples += species[i].count;
    }
}

// Balls of equal mass have the same curve, so they are counted first. A list of many masses is
// taken SPECIES_AT_ONCE at a time.
static void fill_maxwell(Histogram *maxwell, const Playfield *field, double temperature) {
    Species species[SPECIES_AT_ONCE];
    size_t count = 0;
    for (uint32_t ball = 0; ball < field->ball_count; ball++) {
        size_t i = 0;
        while (i < count && species[i].mass != field->discs[ball].mass) {
            i++;
        }
        if (i == COUNT_OF(species)) {
            add_maxwell(maxwell, species, count, temperature);
            i = count = 0;
        }
        if (i == count) {
            species[count++] = (Species){field->discs[ball].mass, 0};
        }
        species[i].count++;
    }
    add_maxwell(maxwell, species, count, temperature);
}

static void scale_to_density(const Histogram *histogram) {
    for (size_t bin = 0; histogram->counts && bin < histogram->bins; bin++) {
        histogram->counts[bin] /= histogram->samples * histogram->bin_width;
    }
}

void billiards_report_distributions(const Distributions *distributions, const Game *game,
                                    double temperature, Point *point) {
    const BilliardsParameters *parameters = point->parameters;
    const Histogram *speeds = &distributions->speeds;
    const Histogram *separations = &distributions->separations;
    for (size_t bin = 0; bin < speeds->bins; bin++) {
        point_set_real(point, OUT_SPEED, bin, bin_center(speeds, bin));
    }
    scale_to_density(speeds);
    Histogram maxwell = histogram(point->outputs[OUT_MAXWELL_DENSITY], parameters->speed_bins, 0);
    maxwell.bin_width = speeds->bin_width;
    if (maxwell.counts) {
        fill_maxwell(&maxwell, &game->field, temperature);
        scale_to_density(&maxwell);
    }

    // The pair correlation is the count in a ring, over what an even spread would put there.
    scale_to_density(separations);
    Vec2 room = room_for_centers(parameters);
    double others_per_area = (parameters->census.count - 1) / (room.x * room.y);
    for (size_t bin = 0; bin < separations->bins; bin++) {
        double separation = bin_center(separations, bin);
        point_set_real(point, OUT_SEPARATION, bin, separation);
        if (separations->counts) {
            separations->counts[bin] /= 2 * PI * separation * others_per_area;
        }
    }
}
