"""The exact jump, against reference values, closed forms and an independent integrator."""
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

REFERENCE = np.genfromtxt(Path(__file__).parent / "data/jump_reference.csv", delimiter=",",
                          skip_header=1, names=True, deletechars="")
SCALARS = ["speed_to_center", "apex_height", "apex_time", "flight_time", "landing_angle",
           "impact_speed"]


def table_law(*rows):
    return {"gravity.law": "table",
            "gravity.table": [{"relative_height": h, "gravity": g} for h, g in rows]}


LINEAR_TABLE = table_law((0, 1), (0.37, 0.63), (1, 0))
WEIGHTLESS_CORE = table_law((0, 1), (0.5, 0), (1, 0))
SHELL = {"gravity.law": "shell"}


def assert_reference(gedanken, rows, law):
    keys = REFERENCE.dtype.names[1 if law else 0:6]
    outputs = REFERENCE.dtype.names[6:]
    result = gedanken.run("jump", law, outputs=outputs,
                          sweep={"cases": {key: rows[key] for key in keys}})
    for name in outputs:
        assert_allclose(result[name], rows[name], rtol=1e-9, atol=1e-12, err_msg=name)


def test_exact_matches_the_reference(gedanken):
    assert_reference(gedanken, REFERENCE, {})


def test_quadrature_of_a_table_matches_the_reference(gedanken):
    assert_reference(gedanken, REFERENCE[REFERENCE["gravity.exponent"] == 1],
                     table_law((0, 1), (1, 0)))


@pytest.mark.parametrize("law", [{}, {"gravity.exponent": 1 + 1e-13}, LINEAR_TABLE])
def test_a_hair_from_the_center_speed(gedanken, law):
    u = 1 + np.array([-1e-3, -1e-6, -1e-12, 1e-12, 1e-6, 1e-3])
    result = gedanken.run("jump", {"surface_gravity": 10, **law}, sweep={"launch_speed_ratio": u})
    assert_allclose(result["flight_time"], np.log((1 + u) / abs(1 - u)), rtol=1e-10)
    assert_allclose(result["apex_height"], 10 - 10 * np.sqrt(np.maximum((1 - u) * (1 + u), 0)),
                    rtol=1e-10)
    assert_array_equal(result["landing_angle"], [0, 0, 0, 180, 180, 180])


@pytest.mark.parametrize("law, n", [({}, 1), (LINEAR_TABLE, 1), ({"gravity.exponent": 2.5}, 2.5),
                                    ({"gravity.exponent": -2}, -2)])
def test_a_world_the_size_of_the_earth(gedanken, law, n):
    radius, speed, gravity = 6.371e6, 5, 9.8
    result = gedanken.run("jump", {"radius": radius, **law}, sweep={"horizontal_speed": [0, 4]})
    # To first order in h/R, which leaves 1e-13: running adds v²/R to gravity.
    pull = gravity + np.array([0, 4]) ** 2 / radius
    flat = speed ** 2 / (2 * pull)
    assert_allclose(result["apex_height"], flat * (1 + n * flat / radius / 2), rtol=1e-11)
    assert_allclose(result["flight_time"], 2 * speed / pull * (1 + 2 / 3 * n * flat / radius),
                    rtol=1e-11)
    assert_allclose(result["height"][:, 100], result["apex_height"], rtol=1e-11)


def test_a_tiny_hop_from_a_roof(gedanken):
    result = gedanken.run("jump", {"launch_height": 5, "launch_speed": 1e-9, **LINEAR_TABLE})
    assert_allclose(result["apex_time"], 1e-9 / 4.9, rtol=1e-12)


def integrate(strength, position, velocity, duration, steps=2000):
    """RK4 on many jumps at once; a position is a complex number. Returns 21 even samples."""
    def pull(at):
        return strength(abs(at)) * at / abs(at)
    dt = duration / steps
    path = [position]
    for _ in range(steps):
        first = pull(position)
        second = pull(position + dt / 2 * velocity + dt * dt / 8 * first)
        third = pull(position + dt * velocity + dt * dt / 2 * second)
        position = position + dt * velocity + dt * dt / 6 * (first + 2 * second)
        velocity = velocity + dt / 6 * (first + 4 * second + third)
        path.append(position)
    return np.array(path[::steps // 20]).T, velocity


def test_power_laws_follow_newtons_equations(gedanken):
    cases = [{"gravity.exponent": n, "launch_height": h, "launch_speed": up, "horizontal_speed": v}
             for n in (-3, -1, -0.5, 0, 0.5, 1, 2, 7) for h in (0, 2.5)
             for up, v in ((0.1, 3), (3, 0), (4, 0.3), (9, 2), (25, 6))]
    n, height, up, across = np.array([list(case.values()) for case in cases]).T
    result = gedanken.run("jump", {"output_samples": 21}, sweep={"cases": cases},
                          outputs=["default", "peak_turn_rate", "landing_distance"])
    path, velocity = integrate(lambda r: 9.8 * (r / 10) ** n, 1j * (height - 10), across + 1j * up,
                               result["flight_time"])
    assert_allclose(result["position"] @ [1, 1j], path, atol=2e-9, rtol=0)
    assert_allclose(result["height"], 10 - abs(path), atol=2e-9, rtol=0)
    assert_allclose(result["turn_angle"], np.angle(1j * path, deg=True), atol=1e-7, rtol=0)
    assert_allclose(result["landing_position"] @ [1, 1j], path[:, -1], atol=2e-9, rtol=0)
    assert_allclose(result["landing_distance"], 10 * np.angle(1j * path[:, -1]), atol=2e-9, rtol=0)
    assert_allclose(result["impact_speed"], abs(velocity), rtol=1e-9)
    turn_rates = np.gradient(result["turn_angle"], axis=1) / result["time"][:, 1:2]
    assert np.all(turn_rates.max(axis=1) <= result["peak_turn_rate"])
    assert_allclose(turn_rates[0].max(), result["peak_turn_rate"][0], rtol=1e-5)


def test_kernels_agree_with_the_quadrature(gedanken):
    """An exponent just under -1/2 goes to the quadrature, and so does a table."""
    sweep = {"launch_height": [0, 4], "horizontal_speed": [0, 1e-6, 0.01, 3, 300],
             "launch_speed_ratio": [0, 1e-5, 0.3, 0.9, 0.999, 0.9999, 1.0001, 1.002, 1.5, 40]}
    for kernel, general in [(-0.5, {"gravity.exponent": -0.5 - 1e-15}), (1, LINEAR_TABLE),
                            (0, table_law((1, 2), (0, 2))), (1 + 1e-15, LINEAR_TABLE)]:
        fast = gedanken.run("jump", {"gravity.exponent": kernel}, sweep=sweep, outputs=SCALARS)
        slow = gedanken.run("jump", general, sweep=sweep, outputs=SCALARS)
        for name in SCALARS:
            assert_allclose(fast[name], slow[name], rtol=1e-10, err_msg=f"{name}, n = {kernel}")


@pytest.mark.parametrize("law", [{}, {"gravity.exponent": 2}, LINEAR_TABLE, WEIGHTLESS_CORE, SHELL])
def test_a_jump_at_the_center_speed_never_lands(gedanken, law):
    config = gedanken.config("jump", {"launch_speed_ratio": 1, **law})
    assert "never lands" in gedanken("run", config).stderr
    result = gedanken.run("jump", {"launch_speed_ratio": 1, **law})
    assert result["lands"] == 0 and result["flight_time"] == result["apex_time"] == np.inf
    assert result["apex_height"] == (5 if law is WEIGHTLESS_CORE else 10)
    assert np.isnan(result["impact_speed"]) and np.all(np.diff(result["height"]) > 0)
    assert 0.8 < result["height"][-1] / result["apex_height"] < 1


def test_the_creep_toward_the_center(gedanken):
    for law in {}, LINEAR_TABLE:
        result = gedanken.run("jump", {"surface_gravity": 10, "launch_speed_ratio": 1,
                                       "duration": 50, **law})
        assert_allclose(result["height"], -10 * np.expm1(-result["time"]), rtol=1e-10)


def test_constant_gravity_reaches_the_center_and_returns(gedanken):
    result = gedanken.run("jump", {"gravity.exponent": 0, "launch_speed_ratio": 1, "duration": 4})
    time = result["time"]
    assert_allclose(result["flight_time"], 2 * 14 / 9.8, rtol=1e-14)
    assert_allclose(result["height"], np.where(time < 28 / 9.8, time * (14 - 4.9 * time), np.nan))


def test_rest_without_gravity(gedanken):
    result = gedanken.run("jump", {"launch_speed": 0}, sweep={"cases": [
        {"launch_height": 10}, {"launch_height": 7, **WEIGHTLESS_CORE}]})
    assert_array_equal(result["lands"], 0)
    assert_array_equal(result["height"][:, -1], [10, 7])


@pytest.mark.parametrize("exponent, reference", [(2.5, 0), (3, 0.1), (3.5, 0.1)])
def test_the_shell_law_is_the_shell_experiments_field(gedanken, exponent, reference):
    jump = gedanken.run("jump", {**SHELL, "gravity.force_exponent": exponent, "output_samples": 21,
                                 "launch_speed": 3}, outputs=["default", "local_gravity"])
    heights = np.array([reference, 0, 10, *jump["height"][1:11]])
    shell = gedanken.run("shell", {"inner_radius": 10, "outer_radius": 20, "samples": 256,
                                   "force_exponent": exponent, "probes": 10 - heights})
    scale = 9.8 / shell["field_exact"][0]
    assert_allclose(jump["local_gravity"][1:11], scale * shell["field_exact"][3:], rtol=1e-12)
    climbs = 2 * scale * (shell["potential_exact"] - shell["potential_exact"][1])
    assert_allclose([jump["speed_to_center"] ** 2, 9], climbs[[2, -1]], rtol=1e-11)


def test_the_shell_law_in_time(gedanken):
    def field(r):  # of a 1/s³ pull, less a constant factor
        return sum(sign * ((r * r + b * b) * np.log((b + r) / (b - r)) - 2 * r * b) / (r * r)
                   for sign, b in ((1, 10), (-1, 20)))
    result = gedanken.run("jump", {**SHELL, "launch_height": 1, "horizontal_speed": 2,
                                   "duration": 2, "output_samples": 21})
    path, _ = integrate(lambda r: 9.8 * field(r) / field(9.9), np.array(-9j), 2 + 5j, 2)
    assert_allclose(result["position"] @ [1, 1j], path, atol=1e-10, rtol=0)


def test_a_table_from_a_file(gedanken):
    (gedanken.folder / "law.csv").write_text("gravity,relative_height\n1,1\n1,0.3\n4,0.1\n4,0\n")
    result = gedanken.run("jump", {"gravity.law": "table", "gravity.table": "law.csv",
                                   "surface_gravity": 8, "launch_speed": 7})
    assert_allclose(result["apex_height"], 3 + (49 / 2 - 8 - 10) / 2, rtol=1e-13)
    assert_allclose(result["speed_to_center"], 8, rtol=1e-13)


# The times, speeds and places of rest in this shaft come from arbitrary-precision quadrature.
SHAFT = {"shaft": True, "radius": 50, "outer_radius": 100, "launch_speed": 0}


def test_newtons_shaft(gedanken):
    result = gedanken.run("jump", {**SHAFT, **SHELL, "gravity.force_exponent": 2,
                                   "launch_height": -50, "output_samples": 9})
    assert_allclose([result["rock_time"], result["cavity_speed"], result["period"]],
                    [3.4545722617939423, 23.664319132398465, 22.269831594460936], rtol=1e-10)
    assert result["lands"] == 0 and result["max_depth"] == 50
    assert_allclose(result["position"][::2, 1], [-100, 0, 100, 0, -100], atol=1e-9)


def test_up_flips_at_once_only_in_passing_through_the_center(gedanken):
    newton = {**SHAFT, **SHELL, "gravity.force_exponent": 2, "launch_height": -50}
    euler = {"integrator": "semi_implicit_euler"}  # which falls short of the exact flight
    result = gedanken.run("jump", outputs=["peak_turn_rate", "apex_height"], sweep={"cases": [
        newton, SHAFT, {"launch_speed_ratio": 1.001}, {**euler, "launch_speed_ratio": 1.001},
        {**euler, "launch_speed_ratio": 1.1}]})
    assert result["apex_height"][3] < 9
    assert_array_equal(result["peak_turn_rate"], [np.inf, 0, np.inf, 0, np.inf])


def test_the_games_shaft(gedanken):
    result = gedanken.run("jump", SHAFT)
    assert_allclose([result["flight_time"], result["rock_time"], result["impact_speed"]],
                    [2.974704669162628, 2.974704669162628, 38.34057902536163], rtol=1e-10)
    assert_allclose(result["height"], 50 - 50 * np.cosh(np.sqrt(9.8 / 50) * result["time"]))


@pytest.mark.parametrize("exponent, rest", [(2.5, 57.51839566699014), (3, 62.40944813125676)])
def test_a_steeper_pull_swings_about_a_place_in_the_rock(gedanken, exponent, rest):
    result = gedanken.run("jump", {**SHAFT, **SHELL, "gravity.force_exponent": exponent},
                          sweep={"launch_height": [50.001 - rest, 49.999 - rest]})
    assert_allclose((result["max_depth"] - result["apex_height"]) / 2, rest - 50, atol=1e-7)
    assert_allclose(result["period"][0], result["period"][1], rtol=1e-7)
    assert_allclose(result["height"][:, -1], result["height"][:, 0], atol=1e-9)


def test_a_drop_from_the_outer_surface_where_the_field_is_infinite(gedanken):
    result = gedanken.run("jump", {**SHAFT, **SHELL}, sweep={"launch_height": [-50, -50 + 1e-8]})
    assert_allclose(result["period"][0], result["period"][1], rtol=1e-4)
    assert_array_equal(result["apex_height"], 50)


@pytest.mark.parametrize("law", [{}, {"gravity.exponent": 3}, {"gravity.exponent": -2}, SHELL])
@pytest.mark.parametrize("output, targets, across", [
    ("apex_height", [1, 1.5, 9, 9.5], 0), ("apex_height", [2, 9], 2),
    ("flight_time", [0.9, 1], 0), ("flight_time", [0.9, 1], 1), ("landing_angle", [20, 40], 2)])
def test_targets_are_met(gedanken, law, output, targets, across):
    parameters = {"launch_height": 1, "horizontal_speed": across, **law}
    aimed = gedanken.run("jump", parameters, sweep={f"target_{output}": targets},
                         outputs=["takeoff_speed"])
    flown = gedanken.run("jump", parameters, sweep={"launch_speed": aimed["takeoff_speed"]},
                         outputs=[output])
    assert_allclose(flown[output], targets, rtol=1e-9)


def test_an_apex_nearer_the_center_than_a_speed_can_say(gedanken):
    result = gedanken.run("jump", {"gravity.exponent": 3, "target_apex_height": 9.9999})
    assert result["takeoff_speed"] == pytest.approx(result["speed_to_center"], rel=1e-15)
    assert_allclose(10 - result["apex_height"], 1e-4, rtol=1e-9)


def test_the_slower_of_two_launches_is_chosen(gedanken):
    times = np.array([1e-3, 2, 12])
    result = gedanken.run("jump", {"surface_gravity": 10}, sweep={"target_flight_time": times})
    assert_allclose(result["takeoff_speed"], 10 * np.tanh(times / 2), rtol=1e-12)


def test_a_target_out_of_reach_names_the_nearest(gedanken):
    running = {"horizontal_speed": 3}
    longest = gedanken.run("jump", running, outputs=["flight_time"], sweep={
        "launch_speed": {"from": 9, "to": 12, "count": 3001}})["flight_time"].max()
    assert_allclose(gedanken.run("jump", {**running, "target_flight_time": longest})["flight_time"],
                    longest)
    config = gedanken.config("jump", {**running, "target_flight_time": 2})
    assert f"the nearest is {longest:.4f}" in gedanken("run", config, status=1).stderr


@pytest.mark.parametrize("parameters, words", [
    ({"launch_height": 11}, "launch_height"),
    ({"launch_height": -1}, "without a shaft"),
    ({"gravity.exponent": -1, "launch_speed_ratio": 0.5}, "no speed reaches the center"),
    ({"gravity.law": "table"}, "needs gravity.table"),
    (table_law((0, 1), (0.5, 1)), "add rows"),
    (table_law((0, 1), (0.6, 1), (0.5, 1), (1, 0)), "sort its rows"),
    (table_law((0, 0), (1, 1)), "above zero"),
    ({**SHELL, "gravity.force_exponent": 2}, "no gravity inside"),
    ({**SHELL, "gravity.reference_height": 0}, "infinite"),
    ({**SHELL, "integrator": "euler"}, "infinite on the ground"),
    ({**SHELL, "outer_radius": 5}, "outer_radius"),
    ({"shaft": True, "horizontal_speed": 1}, "vertical"),
    ({"target_landing_angle": 30}, "give a horizontal_speed"),
    ({"target_apex_height": 12}, "target_apex_height"),
    ({"integrator": "euler", "time_step": 1e-9}, "raise time_step"),
])
def test_refusals(gedanken, parameters, words):
    assert words in gedanken.refusal("jump", parameters)


def time_near_exponent_minus_one(m, radius, gravity, speed):
    """With s = ln(R/r), the speed squared is v² − 2gR(1 − e^(−ms))/m, and dt = R e^(−s) ds/speed.
    For a fast jump that is a Gauss-Laguerre sum; at m = 0 it is Dawson's integral."""
    s, weights = np.polynomial.laguerre.laggauss(12)
    climb = -np.expm1(-m * s) / m if m else s
    return 2 * radius * np.sum(weights / np.sqrt(speed ** 2 - 2 * gravity * radius * climb))


@pytest.mark.parametrize("radius, gravity", [(10, 9.8), (0.00198, 0.932), (1e9, 1e-3)])
def test_a_fast_jump_whose_apex_underflows(gedanken, radius, gravity):
    exponents = -1 + np.array([-1e-3, -1e-7, 0, 1e-7, 1e-3])
    speeds = np.sqrt(gravity * radius) * np.array([20, 35, 36, 38, 39, 41, 100, 1e3, 1e4])
    result = gedanken.run(
        "jump", {"radius": radius, "surface_gravity": gravity, "output_samples": 5},
        sweep={"horizontal_speed": [0, 1e-200, 1e-20], "gravity.exponent": exponents,
               "launch_speed": speeds})
    times = np.array([[time_near_exponent_minus_one(n + 1, radius, gravity, v) for v in speeds]
                      for n in exponents])
    assert_allclose(result["flight_time"], [times] * 3, rtol=1e-10)
    assert_allclose(result["apex_time"], [times / 2] * 3, rtol=1e-10)
    assert_allclose(result["height"][..., -1, 1::2], radius / 2, rtol=1e-7)
    assert_array_equal(result["landing_angle"][0], 180 * (speeds > result["speed_to_center"][0]))


def test_a_running_jump_that_all_but_hits_the_center(gedanken):
    """Gravity that fades toward the center cannot bend it, so it lands at the antipode."""
    result = gedanken.run("jump", {"gravity.exponent": 2, "launch_speed": 30},
                          sweep={"horizontal_speed": [0, 1e-20, 1e-60, 1e-250]})
    assert_allclose(result["landing_angle"], 180, rtol=1e-11)
    assert_allclose(result["flight_time"], result["flight_time"][0], rtol=1e-11)
    config = gedanken.config("jump", {"gravity.exponent": -1, "launch_speed": 1000,
                                      "horizontal_speed": 1e-300})
    assert "set horizontal_speed to 0" in gedanken("run", config, status=1).stderr
