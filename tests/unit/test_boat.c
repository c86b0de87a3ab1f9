#include "experiments/boat/underway/friction.h"
#include "experiments/boat/underway/savitsky.h"
#include "support/boat_rig.h"
#include "support/unit.h"

#include <stdio.h>

static void assert_wrench_near(Wrench actual, Wrench expected) {
    assert_true(vec3_length(expected.force) > 0);
    assert_near(vec3_length(vec3_subtract(actual.force, expected.force)), 0,
                1e-11 * vec3_length(expected.force));
    assert_near(vec3_length(vec3_subtract(actual.torque, expected.torque)), 0,
                1e-11 * vec3_length(expected.torque));
}

static void kernels_match_a_plain_loop(void **state) {
    (void)state;
    const double exponents[][2] = {{0.5, 0.5}, {1, 1}, {0.4, 0.5}, {0, 4}, {2.3, 0.05}};
    for (size_t i = 0; i < COUNT_OF(exponents); i++) {
        char parameters[256];
        snprintf(
            parameters, sizeof parameters,
            "{\"release\": {\"heel\": 30, \"trim\": 5, \"speed\": 2}, \"hull.triangles\": 300, "
            "\"pressure_drag.exponent\": %g, \"suction\": {\"quadratic\": 9, \"exponent\": %g}}",
            exponents[i][0], exponents[i][1]);
        BoatRig rig;
        boat_rig_start(&rig, parameters);
        boat_rig_step(&rig, 10);
        const Body *body = &rig.voyage.body;
        Twist motion = boat_rig_motion(&rig);
        HullLoads loads =
            KERNEL_FOR(body->simd, hull_loads)(rig.hull, &body->immersion, &motion, &body->laws);
        WetSurvey survey = KERNEL_FOR(body->simd, hull_survey)(
            rig.hull, &body->immersion, &body->pose, rig.voyage.slamming.wet_shares);
        WetSurvey plain_survey = {0};
        HullLoads plain = boat_plain_loads(&rig, boat_plain_faces(&rig), &plain_survey);
        assert_wrench_near(loads.buoyancy, plain.buoyancy);
        assert_wrench_near(loads.pressure, plain.pressure);
        assert_wrench_near(loads.friction, plain.friction);
        assert_near(loads.area_speed, plain.area_speed, 1e-11);
        assert_near(survey.waterplane_area, plain_survey.waterplane_area, 1e-11);
        assert_near(survey.waterline_length, plain_survey.waterline_length, 1e-11);
        boat_rig_free(&rig);
    }
}

// The single-precision kernel against Airy's formulas in double precision, far from the origin.
static void wave_kernel_matches_airy(void **state) {
    (void)state;
    const double depth = 9;
    const double time = 5000;
    WaveParameters parameters = {.type = WAVES_JONSWAP,
                                 .height = 1,
                                 .period = 6,
                                 .direction = 40,
                                 .spread = 30,
                                 .peak_enhancement = 3.3,
                                 .count = 32,
                                 .water_depth = depth};
    Arena arena = {0};
    Error error;
    Sea sea;
    assert_true(sea_create(&sea, &parameters, 9.81, (RandomStream){0}, &arena, &error));
    enum { COUNT = 21 };
    Vec3 points[COUNT];
    for (int i = 0; i < COUNT; i++) {
        points[i] = (Vec3){i - 10, 0.3 * i, 1 - 0.4 * i};
    }
    double heads[COUNT];
    Vec3 flows[COUNT];
    Immersion immersion = {heads, .flow = flows};
    Pose pose = {.position = {3e4, -2e4, 0}, .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    sea_immerse(&sea, simd_best_path(), time, &pose, points, COUNT, &immersion);
    for (int i = 0; i < COUNT; i++) {
        Vec3 place = vec3_add(pose.position, points[i]);
        double over_floor = depth + fmin(0, place.z - sea_elevation(&sea, time, place));
        double head = -place.z;
        Vec3 flow = {0, 0, 0};
        for (const Wave *wave = sea.waves; wave < sea.waves + sea.count; wave++) {
            double k = wave->wavenumber;
            double phase = wave_phase(wave, time, place);
            double speed = wave->amplitude * wave->frequency / sinh(k * depth);
            head += wave->amplitude * cosh(k * over_floor) / cosh(k * depth) * cos(phase);
            flow = vec3_add_scaled(flow, wave->heading, speed * cosh(k * over_floor) * cos(phase));
            flow.z += speed * sinh(k * over_floor) * sin(phase);
        }
        assert_near(heads[i], head, 1e-6);
        assert_near(vec3_length(vec3_subtract(flows[i], flow)), 0, 2e-6);
    }
    arena_free(&arena);
}

// The dispersion relation and the formula above jonswap_density, worked out by a separate program.
static void waves_match_reference_values(void **state) {
    (void)state;
    const double frequency = 2 * PI / 8;
    assert_near(wave_number(frequency, 9.81, 5), 0.118368596301946, 1e-14);
    assert_near(wave_number(frequency, 9.81, 20), 0.07076242868455151, 1e-14);
    assert_near(wave_number(frequency, 9.81, NAN), 0.06287974261652242, 1e-14);
    assert_near(jonswap_density(frequency, 2, 8, 1), 0.4559865463983859, 1e-14);
    assert_near(jonswap_density(frequency, 2, 8, 3.3), 0.989142445692693, 1e-14);
    double variance = 0;
    for (int i = 1; i < 30000; i++) {
        variance += 1e-3 * jonswap_density(1e-3 * i, 2, 8, 3.3);
    }
    assert_near(4 * sqrt(variance), 2.0024147, 1e-5);
}

// The example in Savitsky's paper, in feet, pounds and slugs, as a separate program solves it.
static void savitsky_matches_an_independent_solution(void **state) {
    (void)state;
    PlaningCraft craft = {60000, 14, 10, 29, 2, 4, 0.5, 1.94, 1e-5, 32.174};
    PlaningState planing;
    assert_true(savitsky_solve(&craft, 67.5, &planing));
    assert_near(planing.trim, 2.26407, 1e-4);
    assert_near(planing.length_ratio, 3.43884, 1e-4);
    assert_near(planing.resistance, 8858.89, 0.1);
    assert_near(ittc_friction_coefficient(1e6), 0.0046875, 1e-15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kernels_match_a_plain_loop),
        cmocka_unit_test(wave_kernel_matches_airy),
        cmocka_unit_test(waves_match_reference_values),
        cmocka_unit_test(savitsky_matches_an_independent_solution),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
