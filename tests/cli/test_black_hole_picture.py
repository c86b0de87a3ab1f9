"""The picture: color, gas, stars, the sky's file, the film, and frames that share their rays."""
import re
import struct
import zlib

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

from test_black_hole_rays import DISK, HORIZON, MAPS, SKY
from test_black_hole_sky import chunk, light_to_srgb

SRGB_TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722],
                        [0.0193, 0.1192, 0.9505]])
SMOOTH = {"disk.turbulence": 0, "sky.stars": 0}
BARE = {"disk.opacity": 0}


def picture(gedanken, parameters, size=(96, 54), outputs=(), **keys):
    return gedanken.run("black_hole", {"camera.width": size[0], "camera.height": size[1],
                                       "camera.supersampling": 1, **parameters},
                        outputs=["image", "radiance", *outputs], **keys)


def luminance(radiance):
    return radiance @ SRGB_TO_XYZ[1]


def white_sky(gedanken):
    Image.new("RGB", (8, 4), "white").save(gedanken.folder / "white.png")
    return {"sky.file": "white.png"}


def test_blackbody_color_matches_the_cie_tables(gedanken):
    """Unshifted gas at the peak, r = 9.5509, has the disk's temperature and a luminance of 1.

    The chromaticities are sums of Planck's law over the CIE 1931 tables, in steps of 5 nm."""
    chromaticities = {2000: (0.52668, 0.41330), 3000: (0.43693, 0.40407), 5000: (0.34510, 0.35161),
                      6500: (0.31353, 0.32363), 20000: (0.25646, 0.25763)}
    result = picture(gedanken, {**SMOOTH, "effects": [], "disk.opacity": 1, "camera.inclination": 0,
                                "camera.pan": np.degrees(np.arctan(9.5509 / 30))}, (1, 1),
                     sweep={"disk.temperature": list(chromaticities)})
    xyz = result["radiance"][:, 0, 0] @ SRGB_TO_XYZ.T
    assert_allclose(xyz[:, 1], 1, atol=1e-3)
    assert_allclose(xyz[:, :2] / xyz.sum(axis=1, keepdims=True), list(chromaticities.values()),
                    atol=3e-3)


def test_gas_is_a_blackbody_at_the_shifted_temperature(gedanken):
    """So the beaming is counted once. The luminances are sums over the CIE tables."""
    kelvin = np.array([3000, 5000, 6500, 10000])
    tabled = np.array([0.009834976, 0.2988129, 1, 4.315823])
    result = picture(gedanken, {**SMOOTH, "disk.opacity": 1, "disk.temperature": 6500}, (200, 80),
                     ["bolometric_intensity"])
    seen = 6500 * result["bolometric_intensity"]**0.25
    within = (seen > 3000) & (seen < 10000)
    fit = np.polyfit(1e4 / kelvin, np.log(tabled), 3)
    assert seen.max() > 8500
    assert_allclose(luminance(result["radiance"])[within],
                    np.exp(np.polyval(fit, 1e4 / seen[within])), rtol=0.015)


@pytest.mark.parametrize("thickness", [0, 0.02, 0.1])
def test_opacity_is_the_share_stopped_face_on(gedanken, thickness):
    """Gas of 1000 K is dark beside a sky this bright."""
    result = picture(gedanken, {**SMOOTH, **white_sky(gedanken), "sky.brightness": 1e6,
                                "effects": [], "disk.thickness": thickness,
                                "camera.distance": 1e4, "camera.inclination": 0,
                                "camera.pan": np.degrees(9e-4)}, (1, 1),
                     sweep={"disk.opacity": [0, 0.3, 0.9, 1]})
    assert_allclose(result["radiance"][:, 0, 0, 1] / 1e6, [1, 0.7, 0.1, 0], atol=2e-3)


@pytest.mark.parametrize("parameters", [{}, {"tracer": "rk4"}, {"spin": 0.9}])
def test_a_thick_disk_tends_to_the_thin_one(gedanken, parameters):
    thin, thick = picture(gedanken, {**SMOOTH, **parameters, "camera.inclination": 70},
                          sweep={"disk.thickness": [0, 1e-4]})["radiance"]
    assert_allclose(thick, thin, rtol=0.02, atol=2e-3)


def test_a_thick_disk_shows_edge_on(gedanken):
    result = picture(gedanken, {**SMOOTH, "effects": [], "camera.inclination": 90,
                                "camera.distance": 1000, "camera.field_of_view": 2.4}, (96, 48),
                     ["screen_y"], sweep={"disk.thickness": [0, 0.2]})
    thin, thick = luminance(result["radiance"])
    heights = 1000 * np.abs(result["screen_y"][1][thick.max(axis=1) > 0])
    assert thin.max() == 0
    assert 0.9 * 0.2 * 20 < heights.max() < 1.03 * 0.2 * 20


@pytest.mark.parametrize("parameters", [{}, {"spin": 0.8}, {"disk.thickness": 0.01}])
def test_each_ring_turns_at_its_orbital_rate(gedanken, parameters):
    """A camera that has turned with the gas sees at one pixel what it saw there before."""
    view = {**parameters, "sky.stars": 0, "disk.turbulence": 1, "camera.inclination": 30,
            "camera.pan": 18}
    first = picture(gedanken, view, (1, 1), ["disk_radius"])
    turned = np.degrees(70 / (first["disk_radius"].item()**1.5 + parameters.get("spin", 0)))
    followed, left = picture(gedanken, {**view, "time": 70}, (1, 1),
                             sweep={"camera.azimuth": [turned, 0]})["radiance"]
    assert_allclose(followed, first["radiance"], rtol=0.03 if "disk.thickness" in view else 1e-3)
    assert not np.allclose(left, first["radiance"], rtol=0.1)


def test_supersampling_resolves_the_photon_ring(gedanken):
    """Face-on, the second image is a third of a pixel wide here, and the same all around."""
    view = {**SMOOTH, "camera.inclination": 0, "camera.field_of_view": 24}
    result = picture(gedanken, view, (12, 12), ["screen_x"],
                     sweep={"camera.supersampling": [1, 8]})
    ring = np.hypot(*np.meshgrid(*result["screen_x"])) < 0.21
    fine = picture(gedanken, view, (480, 480))["radiance"]
    expected = luminance(fine).reshape(12, 40, 12, 40).mean(axis=(1, 3))[ring]
    single, many = (np.abs(image[ring] - expected).max() for image in luminance(result["radiance"]))
    assert many < 0.15 * expected.max() and single > 0.7 * expected.max()


def brightest_star(gedanken):
    """Its direction, from a view of the whole sky with straight rays."""
    cases = [{"camera.pan": pan} for pan in (0, 90, 180, 270)] + [{"camera.tilt": 90},
                                                                  {"camera.tilt": -90}]
    result = picture(gedanken, {**BARE, "effects": [], "camera.distance": 1e8,
                                "disk.outer_radius": 6.001}, (200, 200),
                     ["sky_direction", "screen_x"], sweep={"cases": cases})
    x, y = np.meshgrid(result["screen_x"][0], result["screen_x"][0])
    flux = luminance(result["radiance"]) * 1e-4 / (1 + x * x + y * y)**1.5
    directions = result["sky_direction"]
    around = directions @ directions[np.unravel_index(flux.argmax(), flux.shape)] > np.cos(0.025)
    direction = flux[around] @ directions[around]
    return direction / np.linalg.norm(direction), flux.sum()


def test_a_lensed_star_stays_a_point_and_brightens(gedanken):
    """A point lens makes two images, magnified (w² + 2) / (2w √(w² + 4)) ± 1/2 times."""
    direction, _ = brightest_star(gedanken)
    behind = {**BARE, "camera.distance": 4e4, "camera.field_of_view": 2.5,
              "camera.azimuth": np.degrees(np.arctan2(-direction[1], -direction[0]))}
    inclination, einstein = np.degrees(np.arccos(-direction[2])), np.sqrt(4 / 4e4)
    cases = [{"effects": [], "camera.inclination": inclination + 0.2},
             {"camera.inclination": inclination + 0.2}]
    result = picture(gedanken, behind, (160, 160), ["screen_x"], sweep={"cases": cases})
    x, y = np.meshgrid(result["screen_x"][0], -result["screen_x"][0])
    plain, lensed = luminance(result["radiance"])

    def spot(image, center_x, center_y):
        near = np.hypot(x - center_x, y - center_y) < 5 * (x[0, 1] - x[0, 0])
        return image * near

    star = spot(plain, x.flat[plain.argmax()], y.flat[plain.argmax()])
    place = np.array([(star * x).sum(), (star * y).sum()]) / star.sum()
    w = np.hypot(*place) / einstein
    assert 0.15 < w < 0.6
    for sign in (1, -1):
        image = spot(lensed, *(place * (w + sign * np.sqrt(w * w + 4)) / (2 * w)))
        assert image.sum() / star.sum() == pytest.approx(
            (w * w + 2) / (2 * w * np.sqrt(w * w + 4)) + sign / 2, rel=0.05)
        assert (image > 0.01 * image.max()).sum() <= 12


def test_stars_keep_their_flux_at_any_resolution(gedanken):
    """Down to pixels so large that they get only the mean."""
    _, total = brightest_star(gedanken)
    assert total == pytest.approx(2.5e-4 * (np.arange(1, 27301)**-0.8).sum(), rel=0.02)


def test_seed_moves_the_stars_and_the_eddies(gedanken):
    for parameters in (BARE, {"sky.stars": 0}, {**BARE, "sky.stars": 0, "sky.galaxy": 1}):
        first, second = (picture(gedanken, parameters, seed=seed)["radiance"] for seed in (1, 2))
        assert np.abs(first - second).mean() > 0.05 * first.mean() > 0


@pytest.mark.parametrize("parameters", [{}, {"spin": 0.998}, {"camera.inclination": 0},
                                        {"camera.distance": 2.5, "camera.pan": 120}])
def test_a_white_sky_has_no_seams(gedanken, parameters):
    result = picture(gedanken, {**BARE, **white_sky(gedanken), **parameters,
                                "disk.inner_radius": 1e5, "disk.outer_radius": 1e5 + 1e-6},
                     (97, 55), ["fate"])
    assert_allclose(result["radiance"][result["fate"] == SKY], 1, rtol=1e-5)
    assert result["radiance"][result["fate"] == HORIZON].max() == 0


def encode_srgb(linear):
    return 255 * light_to_srgb(np.clip(linear, 0, 1))


def test_the_sky_file_is_equirectangular(gedanken):
    """Each texel's color is its own direction."""
    polar, longitude = np.meshgrid((np.arange(91) + 0.5) * np.pi / 91,
                                   (np.arange(181) - 90) * 2 * np.pi / 181, indexing="ij")
    direction = np.stack([-np.sin(polar) * np.cos(longitude), np.sin(polar) * np.sin(longitude),
                          np.cos(polar)], axis=-1)
    Image.fromarray(encode_srgb((direction + 1) / 2).round().astype(np.uint8)).save(
        gedanken.folder / "sky.png")
    result = picture(gedanken, {**BARE, "sky.file": "sky.png", "camera.azimuth": 130, "spin": 0.5},
                     (120, 90), ["sky_direction", "screen_x", "screen_y"])
    seen = np.isfinite(result["sky_direction"][..., 0])
    seen &= np.hypot(*np.meshgrid(result["screen_x"], result["screen_y"])) > 0.3
    assert_allclose(result["radiance"][seen], (result["sky_direction"][seen] + 1) / 2, atol=0.01)


def test_fine_detail_in_the_sky_file_is_averaged(gedanken):
    checks = np.indices((512, 1024)).sum(axis=0) % 2 == 1
    Image.fromarray(checks).save(gedanken.folder / "sky.png")
    result = picture(gedanken, {**BARE, "sky.file": "sky.png", "camera.pan": 180}, (40, 30))
    assert_allclose(result["radiance"], 0.5, atol=1e-3)


@pytest.mark.parametrize("mode, color, expected", [
    ("L", 128, 0.216), ("P", (128, 128, 128), 0.216), ("I;16", 0x8080, 0.216),
    ("RGBA", (255, 255, 255, 128), 0.5), ("LA", (255, 0), 0)])
def test_every_kind_of_png_is_a_sky(gedanken, mode, color, expected):
    Image.new(mode, (3, 1), color).save(gedanken.folder / "sky.png")
    result = picture(gedanken, {**BARE, "sky.file": "sky.png", "camera.pan": 180}, (4, 4))
    assert_allclose(result["radiance"], expected, atol=0.01)


def png_claiming(width, height):
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0,
                                                              0))
            + chunk(b"IDAT", zlib.compress(bytes(14))) + chunk(b"IEND", b""))


@pytest.mark.parametrize("contents, words", [
    (b"", "PNG"), (b"\xff\xd8\xff\xe0 a JPEG", "PNG"), (png_claiming(2, 2)[:45], "PNG"),
    (png_claiming(2, 2).replace(b"IHDR\0", b"IHDR\1"), "PNG"), (png_claiming(0, 2), "PNG"),
    (png_claiming(4000, 2000), "PNG"), (png_claiming(100000, 50000), "limit")],
    ids=["empty", "jpeg", "cut short", "bad checksum", "no width", "no data", "huge"])
def test_bad_sky_files_are_refused(gedanken, contents, words):
    (gedanken.folder / "sky.png").write_bytes(contents)
    message = gedanken.refusal("black_hole", {"sky.file": "sky.png"})
    assert "sky.png" in message and words in message


def test_exposure_and_tone_maps(gedanken):
    result = picture(gedanken, {"film.bloom": 0, "film.exposure": -1.5}, (203, 31),
                     sweep={"film.tone_map": ["linear", "filmic"]})
    exposed = 2**-1.5 * result["radiance"][0]
    x = 0.6 * exposed
    assert exposed.max() > 2
    assert_allclose(result["image"][0], encode_srgb(exposed), atol=0.55)
    assert_allclose(result["image"][1],
                    encode_srgb(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14)), atol=0.55)


def test_bloom_spreads_light_evenly_and_adds_none(gedanken):
    result = picture(gedanken, {**SMOOTH, "camera.inclination": 0, "camera.distance": 150,
                                "film.tone_map": "linear", "disk.opacity": 1}, (256, 256), MAPS,
                     sweep={"film.bloom": [0, 0.5]})
    levels = encode_srgb(np.linspace(0, 1, 100001))
    sharp, glowing = np.interp(result["image"][..., 1], levels, np.linspace(0, 1, 100001))
    assert glowing.sum() == pytest.approx(sharp.sum(), rel=0.02)
    assert glowing[result["fate"][0] != DISK].sum() > 0.1 * sharp.sum()
    assert_allclose(glowing, glowing[::-1, ::-1].T, atol=0.005)


@pytest.mark.parametrize("key, values", [
    ("time", [0, 10, 20]), ("disk.opacity", [0.2, 0.5, 0.9]), ("disk.temperature", [3e3, 4e3, 5e3]),
    ("camera.azimuth", [0, 10, 20]), ("disk.layers", [4, 5, 6]), ("sky.galaxy", [0, 1, 2]),
    ("camera.proper_time", [0, 1, 2]), ("disk.eddy_lifetime", [1, 2, 3]),
    ("disk.inner_radius", [6, 7, 8]), ("spin", [0, 0.1, 0.2])])
def test_a_frame_equals_a_single_run(gedanken, key, values):
    """From the third frame on, a view that has not changed comes from the cache."""
    view = {"disk.thickness": 0.05, "camera.supersampling": 2, "camera.motion": "fall"}
    frames = picture(gedanken, view, (45, 27), sweep={key: values})
    single = picture(gedanken, {**view, key: values[-1]}, (45, 27))
    assert_array_equal(frames["radiance"][-1], single["radiance"])
    assert_array_equal(frames["image"][-1], single["image"])
    assert not np.array_equal(frames["image"][-2], single["image"])


def test_check_counts_the_rays_that_frames_share_once(gedanken):
    """A cloud is nearly all tracing, and only the first two frames of a view are traced."""
    def seconds(**keys):
        config = gedanken.config("black_hole", {"emission": "volume", "camera.width": 200,
                                                "camera.height": 200}, outputs=["image"], **keys)
        return float(re.search(r"roughly (\S+) s\n", gedanken("check", config).stdout)[1])

    frames = list(range(40))
    apart = seconds(sweep={"camera.inclination": frames})
    assert seconds(sweep={"time": frames}) == seconds(sweep={"camera.azimuth": frames}) < apart / 8
    assert seconds(sweep={"time": frames[:20], "camera.inclination": [70, 80]}) < apart / 5
    assert seconds(sweep={"replicates": 40}) == apart
