"""The panel solver, against published coefficients and against what any flow must obey.

The published values stand in the example configs, each with its source.
"""
import numpy as np
import pytest

import meshes
from examples import HULLS, needs_hulls, rms, run_example
from harness import read_datasets

MODES = ["surge", "sway", "heave", "roll", "pitch", "yaw"]
CURVES = ["wave_frequency", "added_mass", "radiation_damping", "excitation", "excitation_phase",
          "response", "response_phase", "infinite_frequency_added_mass"]
STILL = {"model": "hydrodynamic", "duration": 0}
HEMISPHERE = 1000 * 2 * np.pi / 3  # kg, at a radius of 1 m
RHO, G = 1025, 9.81


def misfit(result, plot, series):
    """Our curve less the published one, at its frequencies."""
    mode = MODES.index(plot["at"]["mode"])
    ours = result[plot["y"]][(slice(None), *[mode] * len(plot["at"]))]
    return np.interp(series["x"], result["wave_frequency"], ours) - series["y"]


def assert_within_capytaine(result, plots):
    shares = {plot["name"]: np.abs(misfit(result, plot, plot["measured"][0])).max()
              / plot["measured"][0]["y"].max() for plot in plots}
    assert len(shares) >= 4 and max(shares.values()) < 0.03, shares


def complex_curve(result, name):
    return result[name] * np.exp(1j * np.radians(result[name + "_phase"]))


def test_hulmes_hemisphere_through_the_irregular_frequencies(gedanken):
    result, plots = run_example(gedanken, "boat_hulme")
    assert len(plots) == 4
    for plot in plots:
        series = plot["measured"][0]
        unit = HEMISPHERE * (series["x"] if plot["y"] == "radiation_damping" else 1)
        assert np.abs(misfit(result, plot, series) / unit).max() < 0.005, plot["name"]


def test_capytaines_box(gedanken):
    result, plots = run_example(gedanken, "boat_box_coefficients")
    assert_within_capytaine(result, plots)
    # Capytaine's phases at 1.5 and 2.5 rad/s, turned from lags to leads, and its pitch to bow up.
    at = [4, 8]
    assert result["excitation_phase"][at, 2] == pytest.approx([27.4, 162.3], abs=2)
    assert result["excitation_phase"][at, 4] == pytest.approx([94.8, 155.1], abs=2)
    assert result["response_phase"][at, 4] == pytest.approx([90.2, 57.5], abs=2)
    assert result["added_mass"][4, 0, 4] == pytest.approx(-13660, rel=0.03)


@pytest.mark.costly
def test_wigley_iii_by_capytaine_and_in_journees_tank(gedanken):
    result, plots = run_example(gedanken, "boat_wigley_iii")
    assert_within_capytaine(result, plots)
    heave, pitch = [plot for plot in plots if len(plot["measured"]) == 2]
    assert rms(misfit(result, heave, heave["measured"][1])) < 0.06
    assert rms(misfit(result, pitch, pitch["measured"][1]) * 3 / (2 * np.pi)) < 0.06
    assert not result["response"][:, [0, 1, 3, 5]].any()  # the tow holds them


@needs_hulls
@pytest.mark.costly
def test_capytaines_frigate(gedanken):
    assert_within_capytaine(*run_example(gedanken, "boat_dtmb5415",
                                         {"hull.file": str(HULLS / "dtmb5415.stl")}))


def test_the_error_falls_with_the_panels_and_is_estimated(gedanken):
    """A hemisphere's added mass in heave at infinite frequency is half its mass. At ka = 1 Hulme
    has 0.5740 and 0.3535 in surge, where the peak is 0.69."""
    result = gedanken.run("boat", {**STILL, "hull": {"shape": "sphere", "triangles": 6000},
                                   "water.density": 1000, "hydrodynamics.frequencies": [G**0.5]},
                          sweep={"hydrodynamics.panels": [64, 256]},
                          outputs=[*CURVES, "panel_error"])
    surge = result["added_mass"][:, 0, 0, 0] + 1j * result["radiation_damping"][:, 0, 0, 0] / G**0.5
    errors = np.abs(surge / HEMISPHERE - (0.5740 + 0.3535j)) / 0.69
    assert errors[1] < errors[0] / 2.5
    assert np.all(errors < result["panel_error"]) and np.all(result["panel_error"] < 5 * errors)
    assert result["infinite_frequency_added_mass"][1, 2, 2] / HEMISPHERE == pytest.approx(0.5, 0.01)


def test_damping_is_the_energy_of_the_waves_on_a_hull_with_no_symmetry(gedanken):
    """B = k ω / (4π ρ g²) ∫ X X* over all directions (Haskind and Newman)."""
    frequency = 2.5
    result = gedanken.run("boat", {**STILL, "center_of_mass": [-0.7, 0.08, 0.3],
                                   "hydrodynamics.frequencies": [frequency]},
                          sweep={"waves.direction": list(range(0, 360, 15))},
                          outputs=[*CURVES, "equilibrium_heel"])
    assert abs(result["equilibrium_heel"][0]) > 2
    forces = complex_curve(result, "excitation")[:, 0]
    by_energy = frequency**3 / (2 * RHO * G**3) * (forces.T @ forces.conj()).real / len(forces)
    damping = result["radiation_damping"][0, 0]
    sizes = np.sqrt(np.diag(damping))
    assert np.abs((damping - by_energy) / np.outer(sizes, sizes)).max() < 0.03


def test_symmetry_and_the_mesh_change_nothing_that_matters(gedanken):
    """A box of 12 triangles, turned so that it has no mirror plane, against the built-in one."""
    turn = np.radians(30)
    axes = np.array([[np.cos(turn), -np.sin(turn), 0], [np.sin(turn), np.cos(turn), 0], [0, 0, 1]])
    (gedanken.folder / "askew.stl").write_bytes(meshes.binary_stl(np.array(meshes.box()) @ axes.T))
    base = {**STILL, "draft": 0.5, "hydrodynamics.frequencies": [1, 2.5]}
    square = gedanken.run("boat", {**base, "hull.shape": "box"}, outputs=CURVES)
    askew = gedanken.run("boat", {**base, "hull.file": "askew.stl", "waves.direction": 210},
                         name="askew", outputs=CURVES)
    for name in "added_mass", "radiation_damping":
        assert askew[name][:, 2, 2] == pytest.approx(square[name][:, 2, 2], rel=0.02)
    assert askew["response"][:, 2] == pytest.approx(square["response"][:, 2], rel=0.02)


def test_a_long_wave_carries_the_boat_with_it(gedanken):
    frequency, direction = 0.15, np.radians(120)
    result = gedanken.run("boat", {**STILL, "center_of_mass": [-0.9, 0, 0.4],
                                   "waves.direction": 120,
                                   "hydrodynamics": {"panels": 200, "frequencies": [frequency]}},
                          outputs=CURVES)
    slope = frequency**2 / G
    cos, sin = np.cos(direction), np.sin(direction)
    motion = complex_curve(result, "response")[0, :5] / [1, 1, 1, slope, slope]
    assert motion == pytest.approx([-1j * cos, -1j * sin, 1, -1j * sin, -1j * cos], abs=0.02)


@pytest.mark.parametrize("given, words", [
    ({"water.depth": 1}, "those of deep water"),
    ({"hydrodynamics.frequencies": [30]}, "shorter than four panels"),
    ({"hull.shape": "wigley"}, "raise hydrodynamics.panels"),
    ({"tow.speed": 2}, "boat at rest"),
    ({"forces": []}, "only when model is game")])
def test_it_says_what_is_out_of_its_range(gedanken, given, words):
    config = gedanken.config("boat", {**STILL, "hydrodynamics.panels": 64, **given},
                             outputs=["response"])
    assert words in gedanken("run", config).stderr


@pytest.mark.parametrize("thickness", [0.002, 0.04])
def test_a_keel_adds_its_mass_or_is_called_too_thin(gedanken, thickness):
    """A long plate of depth h under a wall has an added mass of (π/2) ρ h² a meter; this short one
    has less. The barge alone has 2,060 kg."""
    keel = meshes.box((-2, -thickness / 2, -1), (2, thickness / 2, 0.1))
    (gedanken.folder / "keel.stl").write_bytes(meshes.binary_stl([*meshes.box(), *keel]))
    config = gedanken.config("boat", {**STILL, "hull.file": "keel.stl", "mass": 20500,
                                      "hydrodynamics.frequencies": [1]}, outputs=CURVES)
    is_noted = "too thin" in gedanken("run", config, "-o", "keel.h5").stderr
    sway = read_datasets(gedanken.folder / "keel.h5")["infinite_frequency_added_mass"][1, 1]
    assert is_noted == (thickness < 0.01)
    assert is_noted or 0.65 < (sway - 2060) / (np.pi / 2 * RHO * 4) < 0.9


def test_refusals(gedanken):
    assert "6000" in gedanken.refusal("boat", {**STILL, "hydrodynamics.panels": 6001})
    assert "leave waves.pressure at airy" in gedanken.refusal(
        "boat", {"model": "hydrodynamic", "waves": {"type": "regular", "pressure": "hydrostatic"}})


def test_a_wave_shorter_than_the_panels_hardly_moves_the_hull(gedanken):
    """The wave is 0.6 m long, a tenth of the hull, and past the last frequency that is solved."""
    result = gedanken.run("boat", {
        "model": "hydrodynamic", "hydrodynamics.panels": 64, "duration": 6, "time_step": 0.03,
        "waves": {"type": "regular", "period": 0.62, "height": 0.02}}, outputs=["heave_response"])
    assert 0 < result["heave_response"] < 0.02
