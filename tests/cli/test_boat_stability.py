"""A designer's figures, against a box and Wigley's hull in closed form, and against DTMB 5415."""
import os

import numpy as np
import pytest
from scipy import integrate, optimize

from meshes import obj, tub

LENGTH, BEAM, DEPTH = 20, 6, 4
BOX = {"hull.shape": "box", "hull.length": LENGTH, "hull.beam": BEAM, "hull.depth": DEPTH,
       "hull.triangles": 12, "duration": 0}
FIGURES = ["max_righting_arm", "max_righting_arm_angle", "vanishing_angle", "righting_area_to_30",
           "righting_area_to_40", "righting_area_30_to_40", "righting_area", "imo_margin",
           "imo_passed"]


def test_hydrostatic_table_of_a_box(gedanken):
    drafts = np.array([0.5, 1, 2, 3])
    table = gedanken.run("boat", {**BOX, "heel_angles": [5]}, sweep={"waterline": drafts})
    radius = BEAM**2 / 12 / drafts
    heel = np.radians(5)
    for name, expected in {
            "displacement": 1025 * LENGTH * BEAM * drafts,
            "keel_to_buoyancy": drafts / 2, "keel_to_metacenter": drafts / 2 + radius,
            "longitudinal_center_of_buoyancy": 0, "longitudinal_center_of_flotation": 0,
            "tonnes_per_centimeter": 1.025 * LENGTH * BEAM / 100,
            "moment_to_trim": 1.025 * BEAM * LENGTH**2 / 1200,
            "waterline_length": LENGTH, "waterline_beam": BEAM, "block_coefficient": 1,
            "midship_coefficient": 1, "prismatic_coefficient": 1, "waterplane_coefficient": 1,
            "cross_curve": np.sin(heel) * (drafts / 2 + radius * (1 + np.tan(heel)**2 / 2)),
    }.items():
        assert table[name].ravel() == pytest.approx(expected, rel=1e-11, abs=1e-11), name


def test_form_coefficients_of_wigleys_hull(gedanken):
    """Its waterlines and sections are parabolas, which fill two thirds of their rectangles."""
    result = gedanken.run("boat", {"hull.shape": "wigley", "hull.triangles": 20000, "duration": 0,
                                   "heel_angles": [0]})
    found = [result[f"{name}_coefficient"]
             for name in ("block", "midship", "prismatic", "waterplane")]
    assert found == pytest.approx([4 / 9, 2 / 3, 2 / 3, 2 / 3], rel=1e-3)
    assert result["keel_to_buoyancy"] == pytest.approx(5 / 8 * result["equilibrium_draft"], 1e-3)


def box_arm(degrees, height):
    """Half sunk, the box's waterline always passes through its middle, so that past the deck's edge
    it is wall-sided again, lying on its side. `height` is that of the center of mass."""
    def about_middle(heel, beam, depth):
        return np.sin(heel) * (beam**2 / 6 / depth * (1 + np.tan(heel)**2 / 2) - depth / 4)
    heel = np.radians(degrees)
    arm = (about_middle(heel, BEAM, DEPTH) if np.tan(heel) < DEPTH / BEAM and degrees < 90
           else about_middle(heel - np.pi / 2, DEPTH, BEAM))
    return arm - (height - DEPTH / 2) * np.sin(heel)


def box_area(end, height):
    return np.radians(integrate.quad(box_arm, 0, end, (height,), epsabs=1e-12, epsrel=1e-12,
                                     points=[np.degrees(np.arctan(DEPTH / BEAM))])[0])


@pytest.mark.parametrize("height, passed", [(2.1, 1), (2.4, 0)])
def test_figures_of_a_box_in_closed_form(gedanken, height, passed):
    result = gedanken.run("boat", {**BOX, "draft": 2, "center_of_mass": [0, 0, height],
                                   "heel_angles": [0]}, outputs=FIGURES)
    peak = optimize.minimize_scalar(lambda angle: -box_arm(angle, height), bounds=(30, 80),
                                    method="bounded", options={"xatol": 1e-8})
    vanishing = optimize.brentq(box_arm, 50, 89, (height,))
    to_30, to_40 = box_area(30, height), box_area(40, height)
    assert result["max_righting_arm_angle"] == pytest.approx(peak.x, abs=1e-3)
    assert [result[name] for name in FIGURES[:1] + FIGURES[2:7]] == pytest.approx(
        [-peak.fun, vanishing, to_30, to_40, to_40 - to_30, box_area(vanishing, height)], rel=1e-9)
    values = np.array([to_30, to_40, to_40 - to_30, -peak.fun, peak.x, 2.5 - height])
    limits = [0.055, 0.09, 0.03, 0.2, 25, 0.15]  # the IS Code 2008, part A, 2.2.1 to 2.2.4
    assert result["imo_margin"] == pytest.approx(values / limits - 1, abs=1e-4)
    assert result["imo_passed"] == passed


def test_a_listing_boat_is_judged_on_its_weak_side(gedanken):
    result = gedanken.run("boat", {**BOX, "draft": 2}, outputs=["righting_area_to_30"],
                          sweep={"cases": [{"center_of_mass": [0, y, 2.1]} for y in (0.1, -0.1)]})
    assert result["righting_area_to_30"] == pytest.approx(box_area(30, 2.1) - 0.1 / 2, rel=1e-9)


def test_the_curve_ends_where_the_boat_floods(gedanken):
    (gedanken.folder / "tub.obj").write_text(obj(tub((-10, -3, 0), (10, 3, 4), 0.3)))
    result = gedanken.run("boat", {"hull.file": "tub.obj", "hull.gap": 0.06, "duration": 0,
                                   "draft": 2, "center_of_mass": [0, 0, 2.1]},
                          outputs=["downflooding_angle", *FIGURES])
    end = result["downflooding_angle"]
    assert end == pytest.approx(np.degrees(np.arctan(2 / 2.7)), rel=1e-9)
    assert result["righting_area_to_40"] == pytest.approx(box_area(end, 2.1), rel=1e-9)
    assert result["max_righting_arm_angle"] == pytest.approx(end)
    assert np.isnan(result["vanishing_angle"])


def test_a_center_of_mass_left_at_auto_gets_a_note(gedanken):
    assert "GM equals BM" in gedanken("check", gedanken.config("boat", BOX)).stderr
    loaded = {**BOX, "center_of_mass": [0, 0, 2]}
    assert "GM equals BM" not in gedanken("check", gedanken.config("boat", loaded)).stderr


@pytest.mark.parametrize("waterline", [0, 4])
def test_a_waterline_must_cross_the_hull(gedanken, waterline):
    assert "from z = 0 to 4 m" in gedanken.refusal("boat", {**BOX, "waterline": waterline})


@pytest.mark.skipif(not os.environ.get("GEDANKEN_HULLS"), reason="the real hulls are not at hand")
@pytest.mark.costly
def test_dtmb_5415(gedanken):
    """Published for the ship at a draft of 6.15 m: 8,424 m³, GM 1.95 m, and a waterline of 142.18
    by 19.06 m. The curve's figures are held to its own arms, which test_boat_meshes.py checks."""
    angles = np.arange(0, 91)
    result = gedanken.run("boat", {
        "hull.file": os.environ["GEDANKEN_HULLS"] + "/dtmb5415.stl", "waterline": 6.15,
        "baseline": 0, "center_of_mass": [70.28233915, 0, 7.555], "duration": 0,
        "heel_angles": angles}, outputs=["default", *FIGURES])
    assert result["displaced_volume"] == pytest.approx(8424, rel=0.005)
    assert result["keel_to_metacenter"] == pytest.approx(7.555 + 1.95, abs=0.025)
    assert result["block_coefficient"] == pytest.approx(8424 / 142.18 / 19.06 / 6.15, rel=0.01)
    arms = result["righting_arm_free_trim"]
    assert result["cross_curve"] == pytest.approx(arms + 7.555 * np.sin(np.radians(angles)))
    assert result["righting_area_to_40"] == pytest.approx(
        integrate.simpson(arms[:41], dx=np.radians(1)), rel=1e-4)
    assert result["max_righting_arm"] == pytest.approx(arms.max(), rel=1e-3)
    assert result["vanishing_angle"] == pytest.approx(np.interp(0, -arms[50:], angles[50:]), 1e-3)
    assert result["imo_passed"] == 1
