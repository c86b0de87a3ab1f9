"""Drops and decays in flat water."""
import re

import numpy as np
import pytest

from harness import ROOT, read_datasets

MASS, STIFFNESS = 20500, 1025 * 9.81 * 40
BARGE = {"hull.shape": "box", "hull.triangles": 12, "mass": MASS, "center_of_mass": [0, 0, 1],
         "forces": []}
FREQUENCY = np.sqrt(STIFFNESS / MASS)
TUMBLE = {"hull.triangles": 150, "release": {"height": 0.6, "heel": 35, "trim": 8, "speed": 4},
          "time_step": 0.002, "duration": 3, "output_samples": 1501}
RADIATION = {"added_mass": [300, 2000, 5000, 400, 9000, 3000]}


def test_drop_matches_the_closed_form(gedanken):
    """A fall of 1 m, and then part of a harmonic swing about the draft of 0.5 m. Its amplitude is
    √5/2 m, so the depth is the golden ratio."""
    result = gedanken.run("boat", {**BARGE, "release.height": 1, "duration": 8})
    assert result["max_depth"] == pytest.approx(1.618033989, rel=1e-5)
    assert result["heave_period"] == pytest.approx(1.821646815, rel=1e-5)
    assert result["buoyancy_force"][:, 2] == pytest.approx(
        STIFFNESS * np.maximum(0, -result["lowest_point_height"]), abs=2e-2 * MASS * 9.81)
    assert np.isnan(result["settling_time"])


@pytest.mark.parametrize("integrator, order", [("euler", 1), ("semi_implicit_euler", 1),
                                               ("rk4", 4)])
def test_order_of_convergence(gedanken, integrator, order):
    result = gedanken.run("boat", {**BARGE, "release.offset": 0.2, "integrator": integrator,
                                   "duration": 1}, sweep={"time_step": [0.01, 0.005]})
    errors = abs(result["heave"] - 0.2 * np.cos(FREQUENCY * result["time"])).max(axis=1)
    assert np.log2(errors[0] / errors[1]) == pytest.approx(order, abs=0.1)


@pytest.mark.parametrize("extra", [{"forces": []}, {
    "forces": ["radiation"], "radiation": RADIATION,
    "release": {"offset": 0, "heel": 25, "trim": 2, "speed": 1}}])
def test_buoyancy_and_added_mass_conserve_energy(gedanken, extra):
    result = gedanken.run("boat", {**TUMBLE, **extra})
    assert np.ptp(result["roll_angle"]) > 30 and np.ptp(result["yaw_angle"]) > 0.5
    assert result["energy"] == pytest.approx(result["energy"][0], rel=1e-6)


@pytest.mark.parametrize("force, extra", [
    ("damping", {"damping": {"quadratic": 900, "angular_quadratic": 900}}),
    ("viscous", {"viscous.form_factor_bow": -1}),
    ("pressure_drag", {"pressure_drag.exponent": 0.4, "suction.quadratic": 100}),
    ("slamming", {}),
    ("slamming", {"slamming": {"model": "article", "ramp": "linear", "stopping_time": 1e-5}}),
    ("slamming", {"slamming": {"model": "article", "ramp": "sigmoid"}}),
    ("radiation", {"radiation": {**RADIATION, "linear_damping": [90] * 6,
                                 "quadratic_damping": [90] * 6}})])
def test_no_drag_ever_adds_energy(gedanken, force, extra):
    energy = gedanken.run("boat", {**TUMBLE, "forces": [force], **extra})["energy"]
    assert np.diff(energy).max() < 1e-7 * energy[0]
    assert energy[-1] < 0.97 * energy[0]


def test_small_rolls_and_pitches_have_the_natural_periods(gedanken):
    """Each is 2π √(I / (m g GM)), with the metacentric height of a box."""
    result = gedanken.run("boat", {**BARGE, "inertia": [MASS * 20 / 12, MASS * 104 / 12, 2e5],
                                   "release": {"heel": 0.1, "trim": 0.02}})
    assert result["roll_period"] == pytest.approx(1.870666825, rel=1e-4)
    assert result["pitch_period"] == pytest.approx(1.480285042, rel=1e-4)
    assert (result["roll_angle"][0], result["pitch_angle"][0]) == pytest.approx((0.1, 0.02))


def test_added_mass_over_the_boats_own_is_a_linear_oscillator(gedanken):
    mass, ratio = 21 * MASS, 0.08
    natural = np.sqrt(STIFFNESS / mass)
    damped = natural * np.sqrt(1 - ratio**2)
    result = gedanken.run("boat", {
        **BARGE, "forces": ["radiation"], "release.offset": 0.2, "duration": 70,
        "radiation": {"added_mass": [0, 0, mass - MASS, 0, 0, 0],
                      "linear_damping": [0, 0, 2 * ratio * natural * mass, 0, 0, 0]}})

    def exact(time):
        return 0.2 * np.exp(-ratio * natural * time) * (
            np.cos(damped * time) + ratio * natural / damped * np.sin(damped * time))

    assert result["heave"] == pytest.approx(exact(result["time"]), abs=1e-7)
    assert result["heave_period"] == pytest.approx(2 * np.pi / damped, rel=1e-5)
    assert result["heave_damping_ratio"] == pytest.approx(ratio, rel=1e-5)
    fine = np.linspace(0, 70, 70001)
    assert result["settling_time"] == pytest.approx(fine[abs(exact(fine)) > 0.004][-1], abs=0.01)
    total = result["buoyancy_force"][:, 2] + result["radiation_force"][:, 2] - MASS * 9.81
    assert total[0] == pytest.approx(-MASS * natural**2 * 0.2)


@pytest.mark.parametrize("mode, place, release", [
    ("heave", 2, {"offset": 0.3}), ("roll", 3, {"heel": 6}), ("pitch", 4, {"trim": 2})])
def test_the_fit_recovers_linear_and_quadratic_damping(gedanken, mode, place, release):
    linear, quadratic = {"heave": (3e3, 6e3), "roll": (4e3, 3e4), "pitch": (2e4, 3e5)}[mode]
    result = gedanken.run("boat", {
        **BARGE, "forces": ["radiation"], "release": release, "duration": 30,
        "radiation": {"linear_damping": np.eye(6)[place] * linear,
                      "quadratic_damping": np.eye(6)[place] * quadratic}})
    assert result[f"{mode}_linear_damping"] == pytest.approx(linear, rel=0.02)
    assert result[f"{mode}_quadratic_damping"] == pytest.approx(quadratic, rel=0.02)


def test_global_damping_goes_with_the_wet_share(gedanken):
    result = gedanken.run("boat", {**BARGE, "forces": ["damping"], "damping.linear": 2e4,
                                   "release.offset": 0.001})
    assert result["heave_damping_ratio"] == pytest.approx(
        2e4 * 54 / 136 / (2 * MASS * FREQUENCY), rel=1e-3)


def test_usual_damping_applies_only_when_none_is_given(gedanken):
    result = gedanken.run("boat", {**BARGE, "forces": ["damping"], "release.offset": 0.001},
                          sweep={"damping.quadratic": [0, 1]})
    assert result["heave_damping_ratio"] == pytest.approx([0.1, 0], abs=1e-4)


def test_towed_barge_meets_the_drag_formulas(gedanken):
    result = gedanken.run("boat", {
        **BARGE, "forces": ["viscous", "pressure_drag"], "tow.speed": 3, "duration": 0.01,
        "water.viscosity": 3e-6, "viscous": {"form_factor_bow": 0, "form_factor_stern": 0.4},
        "pressure_drag": {"linear": 70, "quadratic": 50, "reference_speed": 2},
        "suction": {"linear": 20, "quadratic": 10}})
    friction = 0.5 * 1025 * 0.003 * 1.2 * 50 * 3**2  # Re = 1e7, on the bottom and sides
    assert result["viscous_force"][0] == pytest.approx([-friction, 0, 0])
    assert result["pressure_drag_force"][0, 0] == pytest.approx(-2 * (90 * 1.5 + 60 * 1.5**2))
    assert result["resistance"] == pytest.approx(friction + 540, rel=1e-2)


def test_kramers_sphere(gedanken):
    """Kramer et al. (2021) measured 0.763 s. Without added mass it is 2π √(m / (ρ g π r²))."""
    gedanken("run", ROOT / "configs/examples/boat_kramer_sphere.json", "-o", "sphere.h5")
    with_added_mass, without = read_datasets(gedanken.folder / "sphere.h5")["heave_period"]
    assert with_added_mass == pytest.approx(0.763, rel=0.015)
    assert without == pytest.approx(0.634, rel=0.015)


def test_flat_entry_shares_momentum_as_von_karman_says(gedanken):
    result = gedanken.run("boat", {**BARGE, "forces": ["slamming"], "release.height": 1,
                                   "time_step": 1e-4, "duration": 1.25})
    added = 8 * 1025 * 40**2 / (3 * np.pi * 28)
    entry = np.sqrt(2 * 9.81)
    after = entry * MASS / (MASS + added)
    assert result["max_depth"] == pytest.approx(0.5 + np.hypot(0.5, after / FREQUENCY), rel=1e-3)
    assert result["slamming_force"][:, 2].sum() / 400 == pytest.approx(MASS * (entry - after),
                                                                       rel=1e-3)


@pytest.mark.costly
def test_gradual_entry_does_too(gedanken):
    """A sphere, so fast that weight and buoyancy hardly act, meets a disk's added mass 4ρc³/3."""
    result = gedanken.run("boat", {
        "hull": {"shape": "sphere", "triangles": 2000}, "forces": ["slamming"], "mass": 2000,
        "release.height": 1000, "time_step": 5e-4, "duration": 14.3, "output_samples": 2861},
        outputs=["slamming_force"])
    lost = result["slamming_force"][:, 2].sum() * 0.005 / (2000 * np.sqrt(2 * 9.81 * 1000))
    added = 4 * 1025 / 3
    assert lost == pytest.approx(added / (2000 + added), rel=0.01)


@pytest.mark.costly
def test_a_drop_converges_with_step_and_mesh(gedanken):
    levels = [{"hull.triangles": triangles, "time_step": step}
              for triangles, step in [(150, 0.016), (600, 0.004), (2400, 0.001), (9600, 0.00025)]]
    result = gedanken.run("boat", {"mass": 1700, "center_of_mass": [-0.7, 0, 0.3], "duration": 0.8,
                                   "release": {"height": 0.5, "heel": 10}},
                          sweep={"cases": levels}, outputs=["heave", "roll_angle", "pitch_angle"])
    for name in ("heave", "roll_angle", "pitch_angle"):
        changes = abs(np.diff(result[name], axis=0)).max(axis=1)
        assert all(changes[1:] < changes[:-1] / 2), name
        assert changes[-1] < 0.02 * np.ptp(result[name]), name


@pytest.mark.parametrize("step, as_ported, in_one_step", [
    (1 / 30, 1.588600790, 0.756567582), (1 / 60, 1.594089884, 0.844722909),
    (0.01, 1.596400939, 0.762984836)])
def test_the_articles_slamming_matches_an_independent_port(gedanken, step, as_ported, in_one_step):
    """The greatest depths are from a separate program that has the article's slamming in heave
    alone: once with the force as the article prints it, and once divided by the step."""
    steps = round(1.5 / step)
    result = gedanken.run("boat", {
        **BARGE, "forces": ["slamming"], "slamming.model": "article", "release.height": 1,
        "inertia": [1e20] * 3, "integrator": "semi_implicit_euler", "time_step": step,
        "duration": 1.5, "output_samples": steps + 1}, sweep={"slamming.stopping_time": [1, step]})
    assert -result["lowest_point_height"].min(axis=1) == pytest.approx([as_ported, in_one_step])


def test_the_ramps_rank_as_their_curves_do(gedanken):
    """One blow at a quarter of the full rate."""
    drop = {**BARGE, "forces": ["slamming"], "release.height": 0.01, "time_step": 0.05,
            "duration": 0.05,
            "slamming": {"model": "article", "stopping_time": 1, "max_acceleration": 4 * 9.81}}
    result = gedanken.run("boat", drop,
                          sweep={"slamming.ramp": ["linear", "power", "sigmoid", "step"]})
    blows = result["max_slamming_impulse"]
    assert blows / blows[0] == pytest.approx([1, 1 / 4, 4 / 10, 0], rel=0.03)


def test_outputs_never_change_the_motion(gedanken):
    parameters = {**TUMBLE, "duration": 1}
    few = gedanken.run("boat", {**parameters, "output_samples": 3}, outputs=["heave"])
    many = gedanken.run("boat", {**parameters, "output_samples": 1001},
                        outputs=["default", "piece_position"])
    assert list(few["heave"]) == list(many["heave"][::500])


@pytest.mark.parametrize("parameters", [{"time_step": 1},
                                        {"time_step": 0.02, "pressure_drag.linear": 1e5}])
def test_a_blow_up_suggests_a_step_that_works(gedanken, parameters):
    parameters = {**parameters, "hull.triangles": 100, "duration": 2}
    failed = gedanken("run", gedanken.config("boat", parameters), status=1)
    assert re.search("bl[eo]ws? up", failed.stderr)
    step = float(re.search(r"try a time_step of ([0-9.e-]+)", failed.stderr)[1])
    energy = gedanken.run("boat", {**parameters, "time_step": step})["energy"]
    assert energy[-1] < energy[0]


def test_too_many_steps_are_refused(gedanken):
    assert "10000000 steps" in gedanken.refusal("boat", {"time_step": 1e-6, "duration": 11})


def test_pictured_pieces_make_up_the_hull(gedanken):
    result = gedanken.run("boat", {**BARGE, "hull.triangles": 100, "output_frames": 2,
                                   "release": {"heel": 8}, "duration": 0.3},
                          outputs=["default", "piece_position", "piece_pressure"])
    a, b, c = np.moveaxis(result["piece_position"].astype(float), 2, 0)
    areas = np.cross(b - a, c - a) / 2
    assert np.nansum(np.linalg.norm(areas, axis=2), axis=0) == pytest.approx(136)
    assert -np.nansum(areas[..., 2] * result["piece_pressure"], axis=0) == pytest.approx(
        result["buoyancy_force"][[0, -1], 2], rel=1e-4)
