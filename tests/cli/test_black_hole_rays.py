"""Where rays go: against reference values, a numerical integration, and each other."""
import json
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import kerr_geodesics

REFERENCE = json.loads((Path(__file__).parent / "data/black_hole.json").read_text())
RAYS = [dict(zip(REFERENCE["ray_columns"], row)) for row in REFERENCE["rays"]]
MAPS = ["fate", "disk_radius", "redshift_factor", "image_order"]
BEARINGS = ["disk_azimuth", "sky_direction"]
SKY, HORIZON, DISK, UNRESOLVED = range(4)


def maps(gedanken, parameters, size=(48, 36), outputs=(), **keys):
    return gedanken.run("black_hole", {"camera.width": size[0], "camera.height": size[1],
                                       **parameters}, outputs=MAPS + list(outputs), **keys)


def single_rays(gedanken, rays, parameters):
    """Points a camera of one pixel along each ray."""
    x, y = (np.array([ray[key] for ray in rays]) for key in "xy")
    cases = {"spin": [ray["spin"] for ray in rays],
             "camera.distance": [ray["distance"] for ray in rays],
             "camera.inclination": [ray["inclination"] for ray in rays],
             "disk.inner_radius": [ray["inner_radius"] for ray in rays],
             "camera.pan": np.degrees(np.arctan(x)),
             "camera.tilt": np.degrees(np.arctan2(y, np.hypot(1, x)))}
    result = maps(gedanken, parameters, (1, 1), BEARINGS, sweep={"cases": cases})
    return {name: result[name][:, 0, 0] for name in MAPS + BEARINGS}


def column(rays, key):
    return np.array([np.nan if ray[key] is None else ray[key] for ray in rays])


@pytest.mark.parametrize("parameters, spinning, tolerance", [
    ({}, False, 1e-11), ({"tracer": "rk4"}, False, 1e-6), ({}, True, 2e-9)])
def test_reference_rays(gedanken, parameters, spinning, tolerance):
    rays = [ray for ray in RAYS if (ray["spin"] != 0) == spinning]
    result = single_rays(gedanken, rays, parameters)
    fates = {"escaped": SKY, "captured": HORIZON, "disk": DISK}
    assert_array_equal(result["fate"], [fates[ray["fate"]] for ray in rays])
    assert_array_equal(result["image_order"], np.nan_to_num(column(rays, "order"), nan=-1))
    assert result["image_order"].max() == 2
    assert_allclose(result["disk_radius"], column(rays, "radius"), rtol=tolerance)
    assert_allclose(result["redshift_factor"], column(rays, "redshift"), rtol=tolerance)
    if not spinning:
        assert_allclose(np.exp(1j * np.radians(result["disk_azimuth"])),
                        np.exp(1j * column(rays, "azimuth")), atol=1e-9)


def test_reference_sky_directions(gedanken):
    rays = [{**ray, "inner_radius": 1e5} for ray in RAYS if ray["sky"]]
    result = single_rays(gedanken, rays, {"disk.outer_radius": 1e5 + 1e-6})
    assert_allclose(result["sky_direction"], [ray["sky"] for ray in rays], atol=2e-8)


def test_pixels_look_where_the_manual_says(gedanken):
    result = maps(gedanken, {"camera.field_of_view": 70}, (7, 4), ["screen_x", "screen_y"])
    half = np.tan(np.radians(35))
    assert_allclose(result["screen_x"], half * (2 * np.arange(7) + 1 - 7) / 7)
    assert_allclose(result["screen_y"], half * (4 - 2 * np.arange(4) - 1) / 7)
    rays = [{"spin": 0, "distance": 30, "inclination": 80, "inner_radius": 6, "x": x, "y": y}
            for y in result["screen_y"] for x in result["screen_x"]]
    assert_allclose(result["redshift_factor"].ravel(),
                    single_rays(gedanken, rays, {})["redshift_factor"], rtol=1e-12)


def test_roll_turns_the_picture_counterclockwise(gedanken):
    result = maps(gedanken, {}, (24, 24), sweep={"camera.roll": [0, 90]})
    assert_allclose(result["disk_radius"][1], np.rot90(result["disk_radius"][0]), rtol=1e-12)


def test_rk4_converges_at_fourth_order(gedanken):
    exact = maps(gedanken, {})
    stepped = maps(gedanken, {"tracer": "rk4"}, sweep={"angle_step": [4, 2, 1]})
    direct = exact["image_order"] == 0
    errors = [np.abs(radius - exact["disk_radius"])[direct].mean()
              for radius in stepped["disk_radius"]]
    assert_allclose(np.log2(errors[:-1]) - np.log2(errors[1:]), 4, atol=0.2)


CAMERAS = {
    "face-on": {"camera.inclination": 0},
    "edge-on": {"camera.inclination": 90},
    "from the south pole": {"camera.inclination": 180},
    "below": {"camera.inclination": 115},
    "in the disk": {"camera.inclination": 90, "camera.distance": 12, "camera.pan": 40},
    "on the photon sphere": {"camera.distance": 3, "camera.pan": 90},
    "inside it": {"camera.distance": 2.5, "camera.pan": 150, "camera.field_of_view": 150},
    "by the horizon": {"camera.distance": 2.001, "camera.pan": 180, "camera.field_of_view": 10},
    "far": {"camera.distance": 1e6, "camera.field_of_view": 0.003},
    "the photon ring": {"camera.pan": 9.64, "camera.field_of_view": 0.06},
    "the article's model": {"model": "article"},
    "straight rays": {"effects": ["doppler"], "camera.field_of_view": 80},
}


@pytest.mark.parametrize("camera", CAMERAS)
def test_tracers_agree_from_any_camera(gedanken, camera):
    """The odd size puts rays through the center, over the poles and along the equator."""
    result = maps(gedanken, {**CAMERAS[camera], "angle_step": 0.1}, (33, 25), BEARINGS,
                  sweep={"tracer": ["closed_form", "rk4"]})
    fate = result["fate"]
    if camera == "on the photon sphere":  # the middle column circles forever
        result = {name: np.delete(result[name], 16, axis=2) for name in MAPS + BEARINGS}
        fate = result["fate"]
    assert_array_equal(fate[0], fate[1])
    assert DISK in fate and UNRESOLVED not in fate
    assert_array_equal(*result["image_order"])
    assert_array_equal(np.isfinite(result["redshift_factor"]), fate == DISK)
    assert_allclose(*result["disk_radius"], rtol=1e-7)
    assert_allclose(*result["sky_direction"], atol=1e-6)


@pytest.mark.parametrize("camera", list(CAMERAS)[:10])
def test_small_spin_tends_to_none(gedanken, camera):
    result = maps(gedanken, CAMERAS[camera], (32, 25), BEARINGS, sweep={"spin": [0, 1e-12, -1e-12]})
    for spinning in (1, 2):
        assert_array_equal(result["fate"][spinning], result["fate"][0])
        for name in ("disk_radius", "redshift_factor", "sky_direction"):
            assert_allclose(result[name][spinning], result[name][0], rtol=1e-7, atol=1e-7)


@pytest.mark.parametrize("spin", [0, 0.998])
def test_views_from_above_and_below_are_mirror_images(gedanken, spin):
    result = maps(gedanken, {"spin": spin}, sweep={"camera.inclination": [0, 70, 90, 110, 180]})
    assert_array_equal(result["image_order"], result["image_order"][::-1, ::-1])
    assert_allclose(result["redshift_factor"], result["redshift_factor"][::-1, ::-1], rtol=1e-9)


# The first rays start at a polar turning point, and the others meet the disk beside the horizon.
HARD_CAMERAS = [(0.9, 2.5, 60, 180, 0), (0.9, 2.5, 60, 170, 0), (0.9, 1.8, 30, -176.6, 0),
                (0.998, 915, 3.65, 0.0313, -0.1346), (0.9, 28.9, 123, -0.83, -6.73)]


@pytest.fixture(scope="module")
def geodesics():
    cameras = np.array([*HARD_CAMERAS, *kerr_geodesics.spread_of_cameras(300, seed=1)])
    keys = ["spin", "camera.distance", "camera.inclination", "camera.pan", "camera.tilt"]
    return dict(zip(keys, cameras.T)), [kerr_geodesics.trace(*row) for row in cameras.tolist()]


@pytest.mark.costly
def test_kerr_sky_matches_integration(gedanken, geodesics):
    cameras, rays = geodesics
    result = maps(gedanken, {"disk.inner_radius": 1e5, "disk.outer_radius": 1e5 + 1e-6}, (1, 1),
                  BEARINGS, sweep={"cases": cameras})
    expected = np.array([ray.sky for ray in rays])
    captured = np.isnan(expected[:, 0])
    assert 100 < captured.sum() < 200
    assert_array_equal(result["fate"].ravel(), np.where(captured, HORIZON, SKY))
    assert_allclose(result["sky_direction"][:, 0, 0], expected, rtol=0, atol=2e-5)


def test_kerr_disk_matches_integration(gedanken, geodesics):
    cameras, rays = geodesics
    inner, outer = 1.02 * kerr_geodesics.photon_orbit(cameras["spin"]), 1000
    result = maps(gedanken, {"disk.outer_radius": outer}, (1, 1), BEARINGS,
                  sweep={"cases": {**cameras, "disk.inner_radius": inner}})
    leaves_plane = (cameras["camera.inclination"] != 90) | (cameras["camera.tilt"] != 0)
    hits = [next((hit for hit in ray.crossings if edge <= hit[0] <= outer), (np.nan, np.nan))
            for ray, edge in zip(rays, inner)]
    radius, azimuth = np.array(hits)[leaves_plane].T
    assert np.isfinite(radius).sum() > 50
    assert_allclose(result["disk_radius"].ravel()[leaves_plane], radius, rtol=1e-8)
    assert_allclose(np.exp(1j * np.radians(result["disk_azimuth"].ravel()[leaves_plane])),
                    np.exp(1j * azimuth), rtol=0, atol=2e-5)


TRACERS = {"straight": {"effects": ["doppler"]}, "schwarzschild": {}, "rk4": {"tracer": "rk4"},
           "kerr": {"spin": 0.998}}


@pytest.mark.parametrize("tracer", TRACERS)
def test_a_pixel_does_not_depend_on_its_neighbors(gedanken, tracer):
    """Rows added above and below move every ray to another lane, vector and batch."""
    cases = {"camera.distance": [30, 8, 2.5], "camera.pan": [0, 20, 170]}
    low, tall = (maps(gedanken, TRACERS[tracer], (37, height), BEARINGS, sweep={"cases": cases})
                 for height in (21, 27))
    assert {SKY, HORIZON, DISK} <= set(low["fate"].ravel())
    for name in MAPS + BEARINGS:
        assert_array_equal(tall[name][:, 3:-3], low[name], name)


@pytest.mark.parametrize("tracer", TRACERS)
def test_a_beams_ray_does_not_depend_on_its_neighbors(gedanken, tracer):
    impacts = np.random.default_rng(1).uniform(-12, 12, 150)
    outputs = ["deflection", "path_x", "path_y"]
    choices = [np.arange(150), np.arange(149, 0, -7), np.array([5])]
    beam = {**TRACERS[tracer], "beam.samples": 5}
    whole, *parts = (
        gedanken.run("black_hole", {**beam, "beam.impact_parameters": impacts[chosen].tolist()},
                     outputs=outputs) for chosen in choices)
    for part, chosen in zip(parts, choices[1:]):
        for name in outputs:
            assert_array_equal(part[name], whole[name][chosen], name)


def test_straight_rays_meet_the_plane_as_in_school(gedanken):
    result = maps(gedanken, {"effects": []}, outputs=["screen_x", "screen_y"])
    x, y = np.meshgrid(result["screen_x"], result["screen_y"])
    sin, cos = np.sin(np.radians(80)), np.cos(np.radians(80))
    distance = 30 * cos / (cos - y * sin)
    radius = np.hypot(30 * sin - distance * (sin + y * cos), distance * x)
    disk = result["fate"] == DISK
    hidden = (np.hypot(x, y) < 2 / np.sqrt(30**2 - 4)) & (distance > 30)
    assert_array_equal(disk, (distance > 0) & (radius >= 6) & (radius <= 20) & ~hidden)
    assert_allclose(result["disk_radius"][disk], radius[disk], rtol=1e-10)
    assert_array_equal(result["redshift_factor"][disk], 1)


@pytest.mark.parametrize("model, spin", [("exact", 0), ("exact", 0.8), ("article", 0)])
def test_the_two_shifts_multiply(gedanken, model, spin):
    cases = [{"effects": ["bending", *shifts]}
             for shifts in (["doppler"], ["gravitational_shift"],
                            ["doppler", "gravitational_shift"])]
    result = maps(gedanken, {"model": model, "spin": spin}, sweep={"cases": cases})
    doppler, gravity, both = result["redshift_factor"]
    assert_allclose(doppler * gravity, both, rtol=1e-12)
    assert np.nanmean(doppler[:, :24]) > 1 > np.nanmean(doppler[:, 24:])
    if spin == 0:
        at_camera = 1 - 2 / 30 if model == "exact" else 1
        assert_allclose(gravity**2, (1 - 2 / result["disk_radius"][0]) / at_camera, rtol=1e-12)


def test_article_shift_at_its_extremes(gedanken):
    """Edge-on and far away, the ring's fastest gas moves along the ray.

    At r = 10 the article's g is then √((1 ± β) / (1 ∓ β)) √(1 − 2/r), with β = √(1/r)."""
    result = maps(gedanken, {"model": "article", "camera.inclination": 88,
                             "camera.distance": 1e4, "camera.field_of_view": 0.14,
                             "disk.inner_radius": 10, "disk.outer_radius": 10.3}, (1500, 41))
    assert np.nanmax(result["redshift_factor"]) == pytest.approx(1.2409514, abs=1e-3)
    assert np.nanmin(result["redshift_factor"]) == pytest.approx(0.6446666, abs=1e-3)


@pytest.mark.parametrize("parameters", [{}, {"tracer": "rk4"}, {"spin": 0.9}])
def test_unresolved_rays_are_counted(gedanken, parameters):
    result = maps(gedanken, {**parameters, "camera.supersampling": 1, "camera.field_of_view": 30},
                  (45, 37), ["unresolved_rays"], sweep={"max_order": [0, 100]})
    unresolved = result["fate"] == UNRESOLVED
    assert_array_equal(result["unresolved_rays"], unresolved.sum(axis=(1, 2)))
    assert result["unresolved_rays"][0] > 5 and result["unresolved_rays"][1] == 0
    assert unresolved[0][result["image_order"][1] > 0].all()


@pytest.mark.parametrize("parameters, key, words", [
    ({"spin": 0.5, "tracer": "rk4"}, "spin", "closed_form"),
    ({"spin": 0.5, "model": "article"}, "spin", "exact"),
    ({"spin": 0.999}, "spin", "0.998"),
    ({"camera.distance": 2}, "camera.distance", "horizon"),
    ({"disk.inner_radius": 2.9}, "disk.inner_radius", "photon orbit"),
    ({"disk.outer_radius": 5}, "disk.outer_radius", "inner radius is 6"),
    ({"camera.field_of_view": 180}, "camera.field_of_view", "180"),
    ({"camera.width": 30000, "camera.height": 30000}, "camera.width", "pixels")])
def test_refusals(gedanken, parameters, key, words):
    message = gedanken.refusal("black_hole", parameters)
    assert key in message and words in message
