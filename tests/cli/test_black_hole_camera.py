"""A camera that orbits or falls, and one that sees the whole sky."""
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import moving_cameras
from test_black_hole_picture import BARE, luminance, picture, white_sky
from test_black_hole_rays import BEARINGS, DISK, HORIZON, MAPS, SKY, maps

FALL = {"camera.motion": "fall"}
ORBIT = {"camera.motion": "orbit"}
WHOLE_SKY = {"camera.projection": "equirectangular"}
NO_DISK = {"disk.inner_radius": 1e5, "disk.outer_radius": 1e5 + 1e-6}


def shadow(gedanken, parameters, radii):
    return gedanken.run("black_hole", {**parameters, "outline_points": 5},
                        outputs=["shadow_angular_radius", "outline_x", "outline_y"],
                        sweep={"camera.distance": radii})


def test_a_falling_camera_sees_the_shadow_of_the_closed_form(gedanken):
    """The edge's light has b² = 27, which in the falling frame is a quadratic in cos ψ."""
    r = np.array([1e4, 30, 6, 3, 2.001, 2, 1.999, 1, 0.1])
    speed, k = np.sqrt(2 / r), 27 / r**2
    cosine = (k * speed + (1 - 3 / r) * np.sqrt(1 + 6 / r)) / (1 + k * speed**2)
    result = shadow(gedanken, FALL, r)
    assert_allclose(result["shadow_angular_radius"], np.degrees(np.arccos(cosine)), rtol=1e-7)
    assert_allclose(result["shadow_angular_radius"][[2, 5]], [24.2, 42.1], atol=0.05)
    assert_allclose(np.hypot(result["outline_x"], result["outline_y"]), np.sqrt(27), rtol=1e-7)


def test_an_orbiting_camera_sees_the_shadow_of_the_closed_form(gedanken):
    """Aberration keeps a circle round. Its two ends along the orbit give its size."""
    r = np.array([1e4, 30, 6, 4, 3.2])
    speed, sine = 1 / np.sqrt(r - 2), np.sqrt(27 * (1 - 2 / r)) / r
    ahead, behind = (np.arcsin((speed + s) / (1 + speed * s)) for s in (sine, -sine))
    for inclination in (90, 40, 0):
        result = shadow(gedanken, {**ORBIT, "camera.inclination": inclination}, r)
        assert_allclose(result["shadow_angular_radius"], np.degrees(ahead - behind) / 2, rtol=1e-7)


def test_a_fall_goes_by_the_cameras_own_clock(gedanken):
    times = np.linspace(0, 14.9, 8)
    result = gedanken.run("black_hole", {**FALL, "camera.distance": 10}, outputs=["camera_radius"],
                          sweep={"camera.proper_time": times})
    assert_allclose(result["camera_radius"], (10**1.5 - 1.5 * np.sqrt(2) * times)**(2 / 3),
                    rtol=1e-11)
    assert result["camera_radius"][-1] < 0.1


def random_views(motion, count):
    """Cases for a sweep, with what the reference sees in each."""
    random = np.random.default_rng(1)
    for _ in range(count):
        spin = random.choice([0, 0.5, 0.9, 0.998, -0.9])
        inclination, pan, tilt = random.uniform([20, -180, -70], [160, 180, 70])
        gap = np.sqrt(1 - spin**2)
        case = {"spin": spin, "camera.inclination": inclination, "camera.pan": pan,
                "camera.tilt": tilt}
        if motion == "orbit":
            case["camera.distance"] = random.uniform(4.2, 12)
            case["camera.pan"], case["camera.tilt"] = pan, tilt = pan / 3, tilt / 2
            camera = moving_cameras.orbit(spin, case["camera.distance"], inclination)
        else:
            case["camera.distance"] = 1 + gap * random.choice([1, -0.5, 0.2, 1.1, 2, 3, 9])
            case["camera.proper_time"] = random.choice([0, 0, gap / 10])
            camera = moving_cameras.fall(spin, case["camera.distance"], inclination,
                                         case["camera.proper_time"])
        yield case, moving_cameras.look(spin, *camera, pan, tilt)


@pytest.mark.parametrize("motion, count", [("orbit", 12), ("fall", 30)])
def test_rays_match_an_integration_of_the_geodesics(gedanken, motion, count):
    cases, sights = zip(*random_views(motion, count))

    def trace(disk):
        result = maps(gedanken, {"camera.motion": motion, **disk}, (1, 1), BEARINGS,
                      sweep={"cases": list(cases)})
        return {name: result[name][:, 0, 0] for name in MAPS + BEARINGS}

    bare = trace(NO_DISK)
    assert set(bare["fate"]) == {SKY, HORIZON}
    assert_allclose(bare["sky_direction"], [sight.sky for sight in sights], atol=2e-5)
    hits = np.array([next((hit for hit in sight.crossings if 4.1 < hit[0] < 100), [np.nan] * 3)
                     for sight in sights])
    disk = trace({"disk.inner_radius": 4.1, "disk.outer_radius": 100})
    assert (disk["fate"] == DISK).sum() >= 3
    assert_allclose(disk["disk_radius"], hits[:, 0], rtol=1e-7)
    assert_allclose(np.exp(1j * np.radians(disk["disk_azimuth"])), np.exp(1j * hits[:, 1]),
                    atol=2e-5)
    assert_allclose(disk["redshift_factor"], hits[:, 2], rtol=1e-7)


@pytest.mark.parametrize("spin", [0, 0.6])
def test_nothing_jumps_at_the_horizon(gedanken, spin):
    horizon = 1 + np.sqrt(1 - spin**2)
    result = picture(gedanken, {**FALL, **WHOLE_SKY, "spin": spin, "sky.shift": True,
                                "sky.stars": 0, "sky.galaxy": 5}, (65, 33),
                     ["fate", "unresolved_rays"],
                     sweep={"camera.distance": horizon + np.array([1e-6, 0, -1e-6])})
    for frame in (1, 2):
        assert_array_equal(result["fate"][frame], result["fate"][0])
        assert_allclose(result["image"][frame], result["image"][0].astype(int), atol=1)
    assert set(result["fate"].flat) == {SKY, HORIZON, DISK}


@pytest.mark.parametrize("motion", [FALL, ORBIT])
def test_rk4_agrees_for_a_moving_camera(gedanken, motion):
    """The shadow's edge also places the line's rays, so both tracers sum the same ones."""
    outputs = ["shadow_angular_radius", "outline_x", "line_flux"]
    result = maps(gedanken, {**motion, **WHOLE_SKY, "camera.distance": 5, "line.rays": 10000,
                             "outline_points": 3}, (24, 12), outputs,
                  sweep={"tracer": ["closed_form", "rk4"]})
    for name in ["redshift_factor", *outputs]:
        closed, stepped = result[name]
        assert_allclose(stepped, closed, rtol=1e-5, err_msg=name)


@pytest.mark.parametrize("motion, distance, pan, shift", [
    ("hover", 4, 180, np.sqrt(2)),
    ("fall", 8, 180, 1 / (1 + 0.5)),
    ("fall", 8, 60, 1 / (1 - 0.5 * 0.5)),
    ("fall", 1.5, 90, 1),
    # At r = 6 the orbit's speed is 1/2, and the hole's center is seen 30° ahead.
    ("orbit", 6, 60, np.sqrt(1.5) * np.sqrt(3)),
    ("orbit", 6, -120, np.sqrt(1.5) / np.sqrt(3))])
def test_the_sky_is_shifted_like_a_blackbody(gedanken, motion, distance, pan, shift):
    """White stands for 6500 K. The four luminances are sums over the CIE tables."""
    kelvin = np.array([3000, 5000, 6500, 10000])
    wavelengths = np.arange(400, 701, 10)
    eye = np.exp(-0.5 * ((wavelengths - 559) / 42)**2)  # a bell that fits the CIE's V(λ)

    def seen(kelvin):
        return (eye / wavelengths**5 / np.expm1(1.4388e7 / np.outer(kelvin, wavelengths))).sum(1)

    assert_allclose(seen(kelvin) / seen(6500), [0.009834976, 0.2988129, 1, 4.315823], rtol=0.02)
    result = picture(gedanken, {**BARE, **white_sky(gedanken), "camera.motion": motion,
                                "camera.distance": distance, "camera.pan": pan}, (1, 1),
                     sweep={"sky.shift": [False, True]})
    plain, shifted = result["radiance"][:, 0, 0]
    assert_allclose(plain, 1, rtol=1e-5)
    assert_allclose(luminance(shifted), seen(6500 * shift) / seen(6500), rtol=0.02)
    assert np.sign(round(shifted[2] - shifted[0], 3)) == np.sign(shift - 1)


def test_stars_and_the_galaxy_are_shifted_too(gedanken):
    """Looking up from r = 4, all light is √2 times as blue: 3.5 times as bright at 6500 K."""
    for sky in ({"sky.stars": 1}, {"sky.stars": 0, "sky.galaxy": 1}):
        plain, shifted = luminance(picture(
            gedanken, {**BARE, **sky, "camera.distance": 4, "camera.pan": 180}, (200, 200),
            sweep={"sky.shift": [False, True]})["radiance"])
        assert shifted.sum() / plain.sum() == pytest.approx(3.5, rel=0.2)


def test_the_whole_sky_is_even_in_longitude_and_latitude(gedanken):
    result = maps(gedanken, {**WHOLE_SKY, **NO_DISK, "effects": [], "camera.inclination": 90},
                  (12, 5), ["sky_direction", "screen_x", "screen_y"])
    assert_allclose(np.degrees(result["screen_x"]), np.arange(-165, 180, 30))
    assert_allclose(np.degrees(result["screen_y"]), [72, 36, 0, -36, -72], atol=1e-12)
    x, y = np.meshgrid(result["screen_x"], result["screen_y"])
    assert_allclose(result["sky_direction"],
                    np.stack([-np.cos(y) * np.cos(x), np.cos(y) * np.sin(x), np.sin(y)], -1),
                    atol=1e-9)


@pytest.mark.parametrize("parameters, words", [
    ({"camera.distance": 1.5}, "camera.motion to fall"),
    ({**ORBIT, "camera.distance": 3}, "as fast as light"),
    ({**ORBIT, "spin": -0.9, "camera.distance": 3.5}, "as fast as light"),
    ({**FALL, "camera.distance": 10, "camera.proper_time": 15}, "ends after 14.90"),
    ({**FALL, "spin": 0.8, "camera.distance": 0.4}, "inner horizon"),
    ({**FALL, "tracer": "rk4", "camera.distance": 1.9}, "rk4"),
    ({**FALL, "model": "article"}, "model exact"), ({**ORBIT, "effects": ["bending"]}, "effects")])
def test_impossible_cameras_are_refused(gedanken, parameters, words):
    assert words in gedanken.refusal("black_hole", parameters)
