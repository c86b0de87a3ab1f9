"""Where rays go: against reference values, a numerical integration, and each other."""
import json
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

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


def integrate_kerr(spin, radius, inclination, view, times):
    """Kerr's geodesic equations in Boyer-Lindquist angles, by RK4 backward in Mino time.

    `view` is (inward, south, east). Returns u, theta and phi after `times`, and du/dt."""
    a, theta = spin, np.radians(inclination)
    inward, south, east = view / np.linalg.norm(view, axis=0)
    sigma, delta = radius**2 + (a * np.cos(theta))**2, radius**2 - 2 * radius + a * a
    area = (radius**2 + a * a)**2 - a * a * delta * np.sin(theta)**2
    momentum = -east * np.sqrt(area / sigma) * np.sin(theta)
    energy = np.sqrt(sigma * delta / area) + 2 * a * radius / area * momentum
    carter = sigma * south**2 + np.cos(theta)**2 * ((momentum / np.sin(theta))**2
                                                    - (a * energy)**2)

    def rates(state):
        u, du, polar, dpolar, _ = state
        sin, cos = np.sin(polar), np.cos(polar)
        bracket = energy * (1 + a * a * u * u) - a * momentum * u * u
        constant = carter + (momentum - a * energy)**2
        return np.array([
            du, 2 * bracket * a * u * (a * energy - momentum)
            - constant * (u - 3 * u * u + 2 * a * a * u**3),
            dpolar, momentum**2 * cos / sin**3 - (a * energy)**2 * sin * cos,
            -(a * bracket / (1 - 2 * u + a * a * u * u) - a * energy + momentum / sin**2)])

    state = np.array([0 * south + 1 / radius, inward * np.sqrt(sigma * delta) / radius**2,
                      0 * south + theta, south * np.sqrt(sigma), 0 * south])
    for _ in range(times):
        k1 = rates(state)
        # Short steps near the axis and the horizon, and one that lands on u = 0.
        step = 0.04 / (3 + np.abs(k1[4]) + np.abs(state[3]) / np.abs(np.sin(state[2])))
        step = np.where(state[1] < 0, np.minimum(step, state[0] / -state[1]), step)
        step[state[0] > 0.99 / (1 + np.sqrt(1 - a * a))] = 0
        k2 = rates(state + step / 2 * k1)
        k3 = rates(state + step / 2 * k2)
        state = state + step / 6 * (k1 + 2 * k2 + 2 * k3 + rates(state + step * k3))
    return state


@pytest.mark.parametrize("spin, radius, inclination, pan, field", [
    (0.9, 30, 60, 0, 50), (-0.998, 6, 90, 30, 140), (0.998, 1.7, 75, 140, 150),
    (0.95, 4, 20, 180, 40), (0.9, 1.46, 50, 180, 40)])
def test_kerr_sky_matches_integration(gedanken, spin, radius, inclination, pan, field):
    """Two cameras are in the ergosphere; those that look away see rays swing about a pole."""
    result = maps(gedanken, {"spin": spin, "camera.distance": radius, "camera.pan": pan,
                             "camera.inclination": inclination, "camera.field_of_view": field,
                             "disk.inner_radius": 1e5, "disk.outer_radius": 1e5 + 1e-6},
                  (12, 10), ["sky_direction", "screen_x", "screen_y"])
    x, y = np.meshgrid(result["screen_x"], result["screen_y"])
    cos, sin = np.cos(np.radians(pan)), np.sin(np.radians(pan))
    u, _, theta, _, phi = integrate_kerr(spin, radius, inclination,
                                         np.array([cos - x * sin, -y, sin + x * cos]), 1500)
    escaped, captured = np.abs(u) < 1e-9, u > 0.99 / (1 + np.sqrt(1 - spin**2))
    assert (escaped | captured).mean() > 0.9 and escaped.sum() > 20
    assert_array_equal(result["fate"][escaped], SKY)
    assert_array_equal(result["fate"][captured], HORIZON)
    expected = np.stack([np.sin(theta) * np.cos(phi), np.sin(theta) * np.sin(phi), np.cos(theta)],
                        axis=-1)
    assert_allclose(result["sky_direction"][escaped], expected[escaped], atol=2e-5)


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
    """Edge-on and far away, the ring's fastest gas moves along the ray."""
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
