"""The hydrodynamic model under way.

The measurements are those that the example configs plot, and each config names its source.
"""
import json

import numpy as np
import pytest
from scipy.integrate import trapezoid

import meshes
from examples import HULLS, needs_hulls
from harness import ROOT

EXAMPLES = ROOT / "configs" / "examples"
# The panels act on nothing in a steady tow, or once a hull planes.
QUICK = {"model": "hydrodynamic", "hydrodynamics.panels": 64}
HELD = {**QUICK, "tow.fixed": True, "duration": 0.02, "time_step": 0.01}
PARTS = ["friction_resistance", "wave_resistance", "transom_resistance", "planing_resistance"]


class Example:
    def __init__(self, name):
        self.config = json.loads((EXAMPLES / f"{name}.json").read_text())
        self.parameters = {**self.config["parameters"], **QUICK}
        self.cases = self.config["sweep"].get("cases")
        hull = self.parameters.get("hull", {})
        if "file" in hull:
            hull["file"] = str(EXAMPLES / hull["file"])

    def measured(self, plot, series):
        points = self.config["plots"][plot]["measured"][series]
        return np.array(points["x"]), np.array(points["y"])

    def run(self, gedanken, changes=None, **sweep):
        return gedanken.run("boat", {**self.parameters, **(changes or {})}, sweep=sweep)


def notes(gedanken, parameters):
    return gedanken("run", gedanken.config("boat", parameters)).stderr


@pytest.mark.costly
def test_the_wigley_hull_matches_michell_and_the_tank(gedanken):
    example = Example("boat_wigley_resistance")
    tank_speeds, total = example.measured(0, 0)
    speeds, michell = example.measured(1, 0)
    result = example.run(gedanken, cases=[{"tow.speed": u} for u in [*speeds, *tank_speeds]])
    assert result["wave_resistance"][:len(speeds)] == pytest.approx(michell, rel=0.01)
    assert result["resistance"][len(speeds):] == pytest.approx(total, rel=0.2)


def test_the_waves_of_two_hulls_interfere(gedanken):
    """Two prisms with a wedge for a bow, against Michell's integral with its closed amplitude."""
    length, bow, beam, draft, spacing, speed = 10, 4, 0.6, 0.5, 3, 4.0
    plan = [(0, -beam / 2), (length - bow, -beam / 2), (length, 0), (length - bow, beam / 2),
            (0, beam / 2)]
    lines = [f"v {x} {y + spacing / 2} {z}" for z in (0, 1) for x, y in plan]
    lines += ["f 5 4 3 2 1", "f 6 7 8 9 10"]
    lines += [f"f {i + 1} {(i + 1) % 5 + 1} {(i + 1) % 5 + 6} {i + 6}" for i in range(5)]
    (gedanken.folder / "twin.obj").write_text("\n".join(lines) + "\n")
    result = gedanken.run("boat", {**HELD, "hull": {"file": "twin.obj", "half": True},
                                   "draft": draft, "tow.speed": speed})
    k, t = 9.81 / speed**2, np.linspace(0, 4, 200001)
    secant = np.cosh(t)
    amplitude = (beam * np.sinc(k * secant * bow / (2 * np.pi))
                 * -np.expm1(-k * secant**2 * draft) / (k * secant**2)
                 * 2 * np.cos(k * secant * np.sinh(t) * spacing / 2))
    michell = 1025 * speed**2 * k**2 / np.pi * trapezoid((amplitude * secant)**2, t)
    assert result["wave_resistance"] == pytest.approx(michell * (1 - result["planing_share"]),
                                                      rel=0.01)
    assert 0 < result["planing_share"] < 1


def test_a_free_wigley_hull_sinks_as_in_the_tank(gedanken):
    """Insel's thesis (Southampton, 1990) has these shares of the draft."""
    froude, sinkage = np.array([0.253, 0.2984, 0.3523, 0.4522]), [0.0241, 0.0362, 0.0512, 0.0822]
    result = gedanken.run("boat", {**QUICK, "hull": {"shape": "wigley", "length": 1.8},
                                   "duration": 4}, sweep={"tow.speed": froude * (9.81 * 1.8)**0.5})
    assert result["sinkage"] / 0.1125 == pytest.approx(sinkage, rel=0.2)


@needs_hulls
def test_the_frigate_matches_the_tank(gedanken):
    example = Example("boat_dtmb5512")
    example.parameters["hull"]["file"] = str(HULLS / "dtmb5415.stl")
    speeds, total = example.measured(0, 0)
    result = example.run(gedanken, {"duration": 3}, **{"tow.speed": speeds})
    assert result["resistance"] == pytest.approx(total, rel=0.25)
    assert not result["planing_share"].any()


def test_a_transom_dries_and_friction_follows_the_ittc_line(gedanken):
    """The level behind a barge falls by U²/6.25g. It is too long to plane at these speeds."""
    speeds, draft = np.array([2, 4, 7]), 0.5
    result = gedanken.run("boat", {
        **HELD, "hull": {"shape": "box", "length": 60, "beam": 4, "depth": 2, "triangles": 12,
                         "roughness": 0}, "draft": draft}, sweep={"tow.speed": speeds})
    wet = np.maximum(draft - speeds**2 / (6.25 * 9.81), 0)
    assert result["transom_resistance"] == pytest.approx(1025 * 9.81 * 4 * (draft**2 - wet**2) / 2)
    line = 0.075 / (np.log10(speeds * 60 / 1.0533e-6) - 2)**2
    assert result["friction_resistance"] == pytest.approx(
        1025 / 2 * speeds**2 * 60 * 5 * line * (1 + result["form_factor"]))


def test_fridsmas_prisms_in_calm_water(gedanken):
    """The heavy loading F misses the 15% that the others meet: its resistance is 17% high.
    The trims at rest are Fridsma's too."""
    example = Example("boat_fridsma")
    trims, resistances = (np.array([example.measured(plot, i) for i in range(3)])[..., 0]
                          for plot in (0, 1))
    result = example.run(gedanken, {"duration": 3}, cases=[
        {**case, "tow.speed": speed} for case, speed in zip(example.cases, trims[:, 0])])
    assert result["equilibrium_trim"] == pytest.approx([0.86, 1.5, 1.0], abs=0.15)
    assert result["running_trim"] == pytest.approx(trims[:, 1], abs=1)
    assert result["resistance"][:2] == pytest.approx(resistances[:2, 1], rel=0.15)
    assert result["resistance"][2] == pytest.approx(resistances[2, 1], rel=0.18)


@pytest.mark.costly
def test_fridsmas_prism_porpoises_only_when_loaded_aft_and_fast(gedanken):
    example = Example("boat_porpoising")
    swing = example.run(gedanken, {"duration": 4}, cases=example.cases,
                        **{"tow.speed": [3.985, 5.977]})["trim_swing"]
    assert swing[0].max() < 0.01 and swing[1, 0] < 0.1 and swing[1, 1] > 2
    assert "porpoises" in notes(gedanken, {
        **example.parameters, "mass": 7.263, "center_of_mass": [0.343, 0, 0.067], "duration": 2,
        "tow.speed": 6})


@pytest.mark.parametrize("deadrise, beam, mass, forward, speeds", [
    (15, 2, 2000, 2.2, [3.5, 4, 6, 8, 14, 20]), (10, 2.5, 5000, 3, [5, 8, 12]),
    (25, 2.5, 5000, 3, [4, 8, 12, 25]), (20, 2, 4000, 3.5, [8, 18])])
@pytest.mark.costly
def test_a_prism_matches_savitsky_over_its_hump(gedanken, deadrise, beam, mass, forward, speeds):
    result = gedanken.run("boat", {
        **QUICK, "hull": {"shape": "prismatic", "length": 5 * beam, "beam": beam, "depth": 1.2,
                          "deadrise": deadrise, "triangles": 60},
        "mass": mass, "center_of_mass": [forward - 2.5 * beam, 0, 0.5], "duration": 8},
        sweep={"tow.speed": speeds})
    assert result["running_trim"] == pytest.approx(result["savitsky_trim"], abs=1)
    assert result["resistance"] == pytest.approx(result["savitsky_resistance"], rel=0.15)


def test_the_passage_to_planing_is_smooth_and_the_parts_add_up(gedanken):
    speeds = np.linspace(1.8, 3.6, 19)
    result = gedanken.run("boat", {**HELD, "hull.triangles": 100, "center_of_mass": [-1, 0, 0.4]},
                          sweep={"tow.speed": speeds})
    resistance = result["resistance"]
    assert list(result["planing_share"][[0, -1]]) == [0, 1]
    assert abs(np.diff(resistance, 2)).max() < 0.02 * resistance.max()
    assert sum(result[part] for part in PARTS) == pytest.approx(resistance, rel=1e-6)
    assert result["effective_power"] == pytest.approx(resistance * speeds)


def test_a_planing_hull_has_none_of_the_panels_forces(gedanken):
    result = gedanken.run("boat", {
        **QUICK, "hull.triangles": 100, "center_of_mass": [-1, 0, 0.4], "tow.speed": 10,
        "waves": {"type": "regular", "height": 0.3, "ramp_time": 1}, "duration": 3},
        sweep={"hydrodynamics.panels": [64, 100]})
    assert not result["slamming_force"].any() and not result["diffraction_force"].any()
    assert abs(result["radiation_force"]).max() < 1e-6
    assert np.array_equal(*result["heave"]) and np.ptp(result["heave"][0, 300:]) > 0.1


def assert_peaks_match(gedanken, example, changes, periods, scales=lambda periods: 1):
    """`scales` turns a pitch over the wave's slope into the measure of the paper."""
    result = example.run(gedanken, changes, cases=example.cases, **{"waves.period": periods})
    for case in range(2):
        tank_periods, pitch = example.measured(1, case)
        assert (result["pitch_response"][case] * scales(periods)).max() == pytest.approx(
            (pitch * scales(tank_periods)).max(), rel=0.25)
        assert result["heave_response"][case].max() == pytest.approx(
            example.measured(0, case)[1].max(), rel=0.25)


@pytest.mark.costly
def test_fridsmas_prism_in_waves(gedanken):
    assert_peaks_match(gedanken, Example("boat_fridsma_waves"),
                       {"duration": 4, "waves.ramp_time": 0.5}, np.array([1.482, 1.6, 1.711]))


@pytest.mark.costly
def test_the_wigley_hull_in_waves_at_speed(gedanken):
    """Journée divides the pitch by the wave's height over the hull's length."""
    assert_peaks_match(gedanken, Example("boat_wigley_iii_at_speed"),
                       {"hydrodynamics.panels": 200, "duration": 10, "time_step": 0.025},
                       np.array([1.386, 1.459, 1.55]),
                       lambda periods: 3 / (9.81 * periods**2 / (2 * np.pi)))


def test_a_planing_boat_banks_into_its_turn(gedanken):
    """The article has 4° of trim, 20° of drift and 25° of bank; the game's model banks 6°."""
    example = Example("boat_sea_trials_planing")
    result = example.run(gedanken, {
        "hull.triangles": 200, "release.speed": 15, "duration": 25,
        "schedule": [{"time": 0}, {"time": 8, "steering": 20}]}, **example.config["sweep"])
    assert result["running_trim"] == pytest.approx([4, 4], abs=1)
    assert result["drift_angle"] == pytest.approx([20, 20], abs=4)
    assert result["bank_angle"][0] > 11 and result["bank_angle"][1] > 15


def test_a_slender_hull_holds_its_course_and_leans_out_of_a_turn(gedanken):
    result = gedanken.run("boat", {
        **QUICK, "hull": {"shape": "wigley", "triangles": 200}, "center_of_mass": [0, 0, 0.42],
        "thrust": {"force": 300, "position": [-5, 0, 0.42]}, "release.speed": 3, "duration": 40,
        "schedule": [{"time": 0, "steering": 15}, {"time": 20, "steering": 0}]})
    turn_rate = np.diff(result["yaw_angle"])
    assert result["bank_angle"] < 0 < result["drift_angle"]
    assert abs(turn_rate[-1]) < 0.05 * turn_rate[240]


@pytest.mark.parametrize("parameters, note", [
    ({"tow.speed": 1}, "too stout for Michell"),
    ({"hull.shape": "wigley", "tow.speed": 11}, "no hard chine"),
    ({"hull.deadrise": 35, "tow.speed": 8}, "deadrise of over 30"),
    ({"hull.shape": "prismatic", "hull.beam": 1, "tow.speed": 8}, "over 4 beams"),
    ({"tow.speed": 8, "viscous.form_factor_bow": 1}, "the boat is not under way"),
    ({"hull.shape": "wigley", "tow.speed": 3}, None)])
def test_use_outside_a_methods_range_gets_a_note(gedanken, parameters, note):
    said = notes(gedanken, {**HELD, "hull.triangles": 100, **parameters})
    assert note in said if note else "note: a hull " not in said


def test_the_forces_do_not_depend_on_how_a_hull_is_meshed_or_placed(gedanken):
    barge = {**HELD, "draft": 0.3, "release.trim": 4}
    speeds = {"tow.speed": [2, 4, 12]}
    built_in = gedanken.run("boat", {**barge, "hull.shape": "box"}, sweep=speeds)
    (gedanken.folder / "box.stl").write_bytes(
        meshes.binary_stl(meshes.box((20, 5, -7), (30, 9, -5))))
    from_file = gedanken.run("boat", {**barge, "hull.file": "box.stl"}, sweep=speeds)
    for part in PARTS:
        assert from_file[part] == pytest.approx(built_in[part], rel=0.005)
