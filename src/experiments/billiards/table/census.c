#include "experiments/billiards/table/census.h"

#include "numerics/portable_math.h"

// Henderson's formula below is for a fluid, and grows without bound past this.
static const double MAX_FLUID_PACKING = 0.85;

void census_add(BallCensus *census, const Ball *ball, double count) {
    if (count == 0) {
        return;
    }
    double radius = ball->radius;
    census->least_radius = census->count > 0 ? lesser(census->least_radius, radius) : radius;
    double runner_up = count > 1 ? radius : lesser(census->largest_radius, radius);
    census->next_largest_radius = greater(census->next_largest_radius, runner_up);
    census->largest_radius = greater(census->largest_radius, radius);

    double squared_speed = vec2_dot(ball->velocity, ball->velocity);
    census->count += count;
    census->diameters += count * 2 * radius;
    census->area += count * PI * radius * radius;
    census->squared_speeds += count * squared_speed;
    census->energy += count * ball->mass * squared_speed / 2;
    census->inverse_masses += count / ball->mass;
}

// Enskog's theory. A ball sweeps a strip two diameters wide, and discs are denser at its rim than
// on average by the pair correlation at contact. For the packing φ that is (1 - 7φ/16) / (1 - φ)²:
// Henderson, "A simple equation of state for hard discs", Molecular Physics 30, 971 (1975).
double census_collisions_per_length(const BallCensus *census, size_t obstacle_count,
                                    Vec2 table_size) {
    double density = (census->count + (double)obstacle_count) / (table_size.x * table_size.y);
    double packing = lesser(census_packing(census, table_size), MAX_FLUID_PACKING);
    double at_contact = (1 - 7 * packing / 16) / ((1 - packing) * (1 - packing));
    return 2 * density * census_mean_diameter(census) * at_contact;
}
