"""The floating position and stability, against closed forms."""
import numpy as np
import pytest

BARGE = {"hull": {"shape": "box", "triangles": 12}, "mass": 20500, "center_of_mass": [0, 0, 1],
         "duration": 0}


@pytest.mark.parametrize("triangles", [12, 700])
def test_box_is_exact_on_any_mesh(gedanken, triangles):
    """The periods are 2π √(inertia / stiffness). The arms up to 14° are those of the wall-sided
    formula, sin φ (GM + BM tan² φ / 2), and the others those of the wet section's centroid."""
    result = gedanken.run("boat", {
        **BARGE, "hull": {"shape": "box", "triangles": triangles},
        "inertia": [20500 * 20 / 12, 20500 * 104 / 12, 2e5],
        "heel_angles": [-10, 0, 14, 20, 40, 75, 90]})
    expected = {"equilibrium_draft": 0.5, "displaced_volume": 20, "waterplane_area": 40,
                "wetted_area": 54, "metacentric_radius": 8 / 3, "metacentric_height": 23 / 12,
                "longitudinal_metacentric_height": 191 / 12,
                "natural_heave_period": 1.4185033534429, "natural_roll_period": 1.8706668254134,
                "natural_pitch_period": 1.4802850419857}
    assert {name: result[name] for name in expected} == pytest.approx(expected, rel=1e-11)
    assert result["righting_arm"] == pytest.approx(
        [-0.3400242484455, 0, 0.4837355563115, 0.6365327832673, 0.7243262377027, 0.2988584907227,
         0], abs=1e-11)


def test_a_top_heavy_box_lolls(gedanken):
    """The wall-sided arm is zero where tan² φ = −2 GM / BM."""
    result = gedanken.run("boat", {**BARGE, "center_of_mass": [0, 0, 2.95]})
    assert result["metacentric_height"] == pytest.approx(-1 / 30)
    assert result["equilibrium_heel"] == pytest.approx(8.984876931686, rel=1e-8)
    assert result["natural_roll_period"] == np.inf


@pytest.mark.parametrize("axis, radius, output", [(0, 50 / 3, "equilibrium_trim"),
                                                  (1, 8 / 3, "equilibrium_heel")])
def test_a_shifted_load_tilts_the_box(gedanken, axis, radius, output):
    slope = 0.07
    center = [0, 0, 1]
    center[axis] = -slope * (radius - 0.75 + radius * slope**2 / 2)  # the wall-sided formula
    result = gedanken.run("boat", {**BARGE, "center_of_mass": center})
    assert result[output] == pytest.approx(np.degrees(np.arctan(slope)), rel=1e-9)


def test_the_floating_position_is_at_rest(gedanken):
    result = gedanken.run("boat", {"center_of_mass": [-0.4, 0.1, 0.5], "release.offset": 0,
                                   "forces": [], "duration": 2})
    assert abs(result["equilibrium_heel"]) > 3 and abs(result["equilibrium_trim"]) > 1
    assert result["roll_angle"] == pytest.approx(result["equilibrium_heel"], abs=1e-8)
    assert result["pitch_angle"] == pytest.approx(result["equilibrium_trim"], abs=1e-8)
    assert result["heave"] == pytest.approx(0, abs=1e-10)
    assert result["energy"] == pytest.approx(0, abs=1e-8)
    assert np.isnan(result["heave_period"]) and result["settling_time"] == 0


def test_free_trim_arm_is_the_slope_of_the_least_energy(gedanken):
    """Its area up to a heel is the least energy, over heave and trim, of a release at that heel."""
    boat = {"hull.triangles": 200, "center_of_mass": [-1.3, 0, 0.5]}
    curve = gedanken.run("boat", {**boat, "duration": 0,
                                  "heel_angles": {"from": 0, "to": 60, "step": 0.25}})
    releases = gedanken.run(
        "boat", {**boat, "release.heel": 60, "forces": [], "duration": 1e-3, "output_samples": 2},
        sweep={"release.offset": {"from": 0.19, "to": 0.25, "count": 21},
               "release.trim": {"from": 5, "to": 7, "count": 21}}, outputs=["energy"])
    least = releases["energy"][..., 0].min() / (curve["displacement"] * 9.81)
    arms = curve["righting_arm_free_trim"] * np.cos(np.radians(curve["free_trim"]))
    assert np.sum(arms[1:] + arms[:-1]) / 2 * np.radians(0.25) == pytest.approx(least, rel=1e-3)
    assert curve["righting_arm"].sum() > 1.01 * curve["righting_arm_free_trim"].sum()


@pytest.mark.parametrize("hull, draft, exact", [
    ({"shape": "sphere", "diameter": 2}, 0.6527036446661,
     {"displaced_volume": np.pi / 3, "waterplane_area": 2.7626702146, "wetted_area": 4.1010579501,
      "metacentric_radius": 0.5799888023}),
    ({"shape": "wigley", "length": 100}, 6.25,
     {"displaced_volume": 25000 / 9, "waterplane_area": 2000 / 3, "wetted_area": 1487.9063105,
      "metacentric_radius": 1.3714285714, "longitudinal_metacentric_radius": 120})])
def test_curved_hulls_converge_with_the_mesh(gedanken, hull, draft, exact):
    """The exact figures are those of a spherical cap with a quarter of the sphere's volume, and
    integrals of Wigley's formula."""
    result = gedanken.run("boat", {"hull": hull, "draft": draft, "duration": 0},
                          sweep={"hull.triangles": [2000, 32000]}, outputs=list(exact))
    for name, value in exact.items():
        coarse, fine = abs(result[name] / value - 1)
        assert fine < 1e-3 and fine < coarse / 8, name


def test_built_in_hulls_have_their_size_and_float_upright(gedanken):
    result = gedanken.run(
        "boat", {"hull": {"length": 9, "beam": 3, "depth": 2, "triangles": 3000}, "duration": 0},
        sweep={"hull.shape": ["planing", "box", "catamaran", "prismatic"]})
    assert result["hull_size"] == pytest.approx(np.tile([9, 3, 2], (4, 1)))
    assert result["triangle_count"] == pytest.approx(3000, rel=0.1)
    assert result["equilibrium_heel"] == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("parameters, reason", [
    ({"mass": 1e5}, "cannot float its mass"), ({"draft": 1}, "cannot float at a draft"),
    ({"mass": 1e-9}, "barely wet"), ({"hull.deadrise": 50}, "past the deck"),
    ({"center_of_mass": [500, 0, 0]}, "far outside")])
def test_refusals(gedanken, parameters, reason):
    assert reason in gedanken.refusal("boat", parameters)
