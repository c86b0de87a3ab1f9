"""The hydrodynamic model in time. Published values stand in the example configs, with sources."""
import json

import numpy as np
import pytest

from examples import HULLS, needs_hulls, rms, run_example
from harness import read_datasets
from resume import assert_resumes_inside_a_point

COARSE = {"model": "hydrodynamic", "hydrodynamics.panels": 128, "hull.triangles": 300}
RHO, G = 1025, 9.81


@pytest.mark.costly
def test_kramers_sphere(gedanken):
    """The period is that of the smallest drop in the tank."""
    result, [plot] = run_example(gedanken, "boat_kramer_drops")
    for point, (drop, limit) in enumerate([(0.03, 0.015), (0.15, 0.07)]):
        tank = plot["measured"][point]
        ours = np.interp(tank["x"], result["time"][point], result["heave"][point])
        assert rms(ours - tank["y"]) / drop < limit
    assert result["heave_period"][0] == pytest.approx(0.759, rel=0.01)


@needs_hulls
@pytest.mark.costly
def test_roll_period_of_the_xdyn_ship(gedanken):
    """The decay's own period is 3.2% short, as docs/validation.md says. The tank's 6.3795 s is
    from the turning points in the config."""
    result, _ = run_example(gedanken, "boat_xdyn_predicted",
                            {"hull.file": str(HULLS / "xdyn_test_ship.stl")})
    assert result["natural_roll_period"] == pytest.approx(6.3795, rel=0.03)
    assert result["roll_period"] == pytest.approx(result["natural_roll_period"], rel=0.006)


def test_measured_cones(gedanken):
    result, [plot] = run_example(gedanken, "boat_cones", {"hydrodynamics.panels": 200})
    for ours, tank in zip(result["peak_acceleration"], plot["measured"], strict=True):
        at_drops = np.interp(tank["x"], result["release.height"], ours)
        assert at_drops == pytest.approx(tank["y"], rel=0.25)


def test_zhao_and_faltinsens_wedges(gedanken):
    result, [forces, pressures] = run_example(gedanken, "boat_wedges")
    for time, force, exact in zip(result["time"], result["slamming_force"], forces["measured"],
                                  strict=True):
        assert np.interp(exact["x"], time, force[:, 2]) == pytest.approx(exact["y"], rel=0.15)
    assert result["peak_pressure"] == pytest.approx(pressures["measured"][0]["y"], rel=0.15)


def test_a_model_and_its_ship_move_alike(gedanken):
    def case(scale):
        return {"hull.length": 6 * scale, "release.height": scale, "duration": 4 * scale**0.5,
                "time_step": 0.02 * scale**0.5}
    result = gedanken.run(
        "boat", {**COARSE, "viscous": {"form_factor_bow": -1, "form_factor_stern": -1},
                 "release": {"heel": 25, "trim": 5}}, sweep={"cases": [case(1), case(1 / 30)]})
    for name, scale in [("heave", 30), ("roll_angle", 1), ("pitch_angle", 1), ("yaw_angle", 1),
                        ("peak_acceleration", 1), ("peak_pressure", 30)]:
        ship, model = result[name]
        assert np.abs(model * scale - ship).max() < 1e-5 * np.abs(ship).max(), name


@pytest.mark.costly
def test_a_small_wave_moves_the_boat_as_the_curves_say(gedanken):
    boat = {**COARSE, "hydrodynamics.panels": 300, "hull.triangles": 8000,
            "center_of_mass": [-0.8, 0, 0.3],
            "waves": {"type": "regular", "height": 1e-4, "direction": 140}, "duration": 26,
            "output_times": np.linspace(20, 26, 200)}
    periods = [1.7, 3]
    result = gedanken.run(
        "boat", {**boat, "hydrodynamics.frequencies": 2 * np.pi / np.array(periods)},
        sweep={"waves.period": periods},
        outputs=["time", "heave", "roll_angle", "pitch_angle", "response", "response_phase"])
    for i, period in enumerate(periods):
        phase = 2 * np.pi / period * result["time"][i]
        basis = np.array([np.cos(phase), -np.sin(phase), np.ones_like(phase)]).T
        for mode, motion in [(2, result["heave"][i]), (3, np.radians(result["roll_angle"][i])),
                             (4, np.radians(result["pitch_angle"][i]))]:
            real, imaginary, _ = np.linalg.lstsq(basis, motion / 5e-5, rcond=None)[0]
            expected = result["response"][i, i, mode] * np.exp(
                1j * np.radians(result["response_phase"][i, i, mode]))
            assert real + 1j * imaginary == pytest.approx(expected, rel=0.02), (period, mode)


@pytest.mark.parametrize("key, values", [("time_step", [0.04, 0.02, 0.0025]),
                                         ("hydrodynamics.panels", [64, 200, 900])])
@pytest.mark.costly
def test_a_decay_converges(gedanken, key, values):
    base = {name: value for name, value in COARSE.items() if name != key}
    heave = gedanken.run("boat", {**base, "hull.shape": "box", "release.offset": 0.05,
                                  "duration": 6}, sweep={key: values})["heave"]
    coarse, finer = (rms(heave[i] - heave[2]) / 0.05 for i in (0, 1))
    assert finer < coarse / 2.5 and finer < 0.005


@pytest.mark.parametrize("shape", ["planing", "catamaran", "box", "sphere"])
@pytest.mark.costly
def test_still_water_gives_no_energy(gedanken, shape):
    """The water hands back some of what it took, but never more."""
    result = gedanken.run(
        "boat", {**COARSE, "hull.shape": shape, "duration": 20,
                 "viscous": {"form_factor_bow": -1, "form_factor_stern": -1}},
        sweep={"cases": [{"release.height": 2, "release.heel": 50, "release.trim": 20},
                         {"release.height": -3}, {"release.heel": 10, "release.trim": 2}]})
    for energy in result["energy"]:
        assert energy[1:].max() <= energy[0] * (1 + 1e-6)
        assert energy[400:].max() < energy[100:200].max() + 1e-6 * energy[0]
    assert np.all(result["energy"][:2, -1] < 0.1 * result["energy"][:2, 0])


def test_the_peaks_of_an_impact_do_not_depend_on_the_step(gedanken):
    result = gedanken.run("boat", {**COARSE, "release.height": 2, "duration": 1.5},
                          sweep={"time_step": [0.05, 0.0002]})
    for name in "peak_acceleration", "peak_pressure", "max_depth":
        assert result[name][0] == pytest.approx(result[name][1], rel=0.04), name


def test_the_accelerometer_reads_the_forces(gedanken):
    result = gedanken.run("boat", {**COARSE, "hull.shape": "sphere", "release.height": 1,
                                   "duration": 40, "output_samples": 20001, "time_step": 0.004})
    reading = result["acceleration"]
    assert not reading[:200].any() and reading[-1] == pytest.approx([0, 0, G], abs=0.02)
    forces = sum(result[f"{name}_force"]
                 for name in ("buoyancy", "radiation", "slamming", "viscous"))
    during = slice(0, 500)
    assert reading[during, 2].sum() == pytest.approx(
        forces[during, 2].sum() / result["displacement"], rel=0.01)
    assert result["peak_acceleration"] >= np.linalg.norm(reading, axis=1).max() * (1 - 1e-9)


def test_a_flat_bottom_is_cushioned_and_said_to_be(gedanken):
    config = gedanken.config("boat", {**COARSE, "hull.shape": "box", "release.height": 0.5,
                                      "duration": 1}, sweep={"time_step": [0.02, 0.002]})
    assert "traps air" in gedanken("run", config, "-o", "flat.h5").stderr
    coarse, fine = read_datasets(gedanken.folder / "flat.h5")["peak_acceleration"]
    assert coarse == pytest.approx(fine, rel=0.02)


def test_eddies_damp_a_barges_roll_by_ikedas_formula(gedanken):
    """Worked out for a section 2 m wide that draws d = 1 m, with OG = 0.5 m: its fullness is
    1, so f1 = f2 = 1, its bilge has no radius, and C_R = (2 - OG/d) Cp (r/d)². Lewis's form has
    a3 = -0.1404 and r = 1.327 d; the speed ratio is 15.38, and so Cp = 1.387."""
    base = {**COARSE, "viscous": {"form_factor_bow": -1, "form_factor_stern": -1}, "duration": 40}
    barge = gedanken.run("boat", {**base, "hull": {"shape": "box", "length": 20, "beam": 2,
                                                   "depth": 2},
                                  "draft": 1, "center_of_mass": [0, 0, 0.5], "release.heel": 8,
                                  "inertia": [6e4, 1e6, 1e6]})
    expected = RHO / 2 * 20 * 1.5 * 1.387 * 1.327**2
    assert barge["roll_quadratic_damping"] == pytest.approx(expected, rel=0.15)


def test_the_bytes_are_the_same_on_any_threads_and_path(gedanken):
    config = gedanken.config(
        "boat", {**COARSE, "waves": {"type": "jonswap", "count": 4, "spread": 30}, "duration": 2,
                 "release.height": 0.5}, outputs=["position", "acceleration", "added_mass"])
    gedanken("run", config, "-o", "a.h5", "--threads", 1, env={"GEDANKEN_SIMD": "baseline"})
    gedanken("run", config, "-o", "b.h5", "--threads", 3)
    first, second = (read_datasets(gedanken.folder / name) for name in ("a.h5", "b.h5"))
    for name in "position", "acceleration", "added_mass":
        assert first[name].tobytes() == second[name].tobytes()


def test_a_killed_point_goes_on_to_the_same_bytes(gedanken):
    config = gedanken.config("boat", {
        **COARSE, "hydrodynamics.panels": 64, "release.height": 1, "time_step": 0.005,
        "waves": {"type": "jonswap", "count": 4, "direction": 130}, "duration": 20})
    assert_resumes_inside_a_point(gedanken, config, saves=(3, 3))


@pytest.mark.parametrize("model", ["game", "hydrodynamic"])
def test_output_times_pick_from_the_same_motion(gedanken, model):
    boat = {"model": model, "hull.triangles": 200, "release.height": 0.3, "duration": 2,
            **({} if model == "game" else {"hydrodynamics.panels": 64})}
    even = gedanken.run("boat", {**boat, "output_samples": 201})
    picks = [0, 7, 31, 32, 150]
    uneven = gedanken.run("boat", {**boat, "output_times": even["time"][picks]}, name="uneven")
    for name in "time", "heave", "pitch_angle", "energy", "buoyancy_force":
        assert np.array_equal(uneven[name], even[name][picks]), name
    assert uneven["max_depth"] == even["max_depth"]
    assert "past the duration" in gedanken.refusal("boat", {**boat, "output_times": [1, 3]})


def test_the_starter_config_uses_the_model(gedanken):
    assert json.loads(gedanken("new", "boat").stdout)["parameters"]["model"] == "hydrodynamic"


def test_check_floats_the_hull_and_solves_no_flow(gedanken):
    """So many panels would take minutes."""
    largest = ["check", "boat", "--set=model=hydrodynamic", "--set=hydrodynamics.panels=6000"]
    gedanken(*largest, timeout=30)
    gedanken(*largest, "--set=mass=1e7", status=2, timeout=30)
