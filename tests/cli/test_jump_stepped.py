"""The stepped integrators of a jump."""
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal


@pytest.mark.parametrize("law", [{}, {"gravity.exponent": 2.5},
                                 {"gravity.law": "shell", "gravity.force_exponent": 2.5}])
@pytest.mark.parametrize("integrator, order", [("euler", 1), ("semi_implicit_euler", 1),
                                               ("verlet", 2), ("rk4", 4)])
def test_order_of_convergence(gedanken, law, integrator, order):
    result = gedanken.run("jump", {"integrator": integrator, "launch_height": 1, "duration": 1,
                                   "horizontal_speed": 1, "output_samples": 2, **law},
                          sweep={"time_step": [1 / 64, 1 / 128]})
    coarse, fine = (result["height"] - result["height_exact"])[:, -1]
    assert np.log2(coarse / fine) == pytest.approx(order, abs=0.15)


def test_rk4_measures_the_flight_between_frames(gedanken):
    result = gedanken.run("jump", {"time_step": 0.004}, outputs=["default", "impact_angle"], sweep={
        "integrator": ["exact", "rk4"], "launch_speed": [0.01, 5, 15], "horizontal_speed": [0, 3]})
    for name in ("apex_height", "apex_time", "flight_time", "landing_angle", "impact_speed",
                 "impact_angle", "height", "position"):
        assert_allclose(result[name][1], result[name][0], rtol=1e-6, atol=1e-7, err_msg=name)


@pytest.mark.parametrize("integrator, ratio, apex, time, digits", [
    ("euler", 0.8, 1.36, 1.03, 2), ("semi_implicit_euler", 0.8, -2.72, -2.06, 2),
    ("semi_implicit_euler", 0.99, -5.7, -11.5, 1)])
def test_errors_at_sixty_frames(gedanken, integrator, ratio, apex, time, digits):
    """The percentages are those of an independent game loop, against the closed form."""
    result = gedanken.run("jump", {"integrator": integrator, "launch_speed_ratio": ratio})
    assert [round(100 * (result[name] / result[f"{name}_exact"] - 1), digits)
            for name in ("apex_height", "flight_time")] == [apex, time]


def test_float32_is_a_games_arithmetic(gedanken):
    dt, height, speed, heights = np.float32(1 / 64), np.float32(0), np.float32(7.9), []
    while height >= 0:
        heights.append(height)
        pull = np.float32(9.8 / 10 * (float(height) - 10))
        height, speed = height + dt * speed, speed + dt * pull
    result = gedanken.run("jump", {"integrator": "euler", "launch_speed": 7.9, "time_step": 1 / 64,
                                   "duration": 4, "output_samples": 257},
                          sweep={"precision": ["float32", "float64"]})
    single, double = result["height"]
    assert_array_equal(single[:len(heights)].astype(np.float32), heights)
    assert np.all(np.isnan(single[len(heights):]))
    assert 1e-8 < np.nanmax(abs(single - double)) < 1e-4


def test_a_stepped_jump_that_never_lands_ends(gedanken):
    result = gedanken.run("jump", {"integrator": "euler", "launch_height": 10, "launch_speed": 0})
    assert result["lands"] == 0 and result["flight_time"] == np.inf
    assert_array_equal(result["height"], 10)


def test_a_point_of_a_sweep_equals_a_single_run(gedanken):
    cases = [{"gravity.exponent": n, "integrator": integrator, "launch_speed": up,
              "horizontal_speed": across, "launch_height": height}
             for n, integrator in ((1, "exact"), (2.5, "exact"), (2.5, "verlet"))
             for across in (0, 1) for up, height in ((1, 0), (7.4, 0), (3, 2), (12, 0), (6, 1))]
    sweep = gedanken.run("jump", sweep={"cases": cases})
    for index in range(0, len(cases), 2):
        single = gedanken.run("jump", cases[index])
        for name in "apex_height", "flight_time", "landing_angle", "impact_speed", "position":
            assert_array_equal(sweep[name][index], single[name], err_msg=f"{name}, {cases[index]}")


def test_a_step_that_overflows_fails_with_its_cure(gedanken):
    config = gedanken.config("jump", {"integrator": "rk4", "precision": "float32", "time_step": 100,
                                      "gravity.exponent": 7, "launch_speed": 1000})
    done = gedanken("run", config, status=1)
    assert "overflows; lower time_step" in done.stderr
