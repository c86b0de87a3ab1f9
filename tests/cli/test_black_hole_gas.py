"""Gas that emits and absorbs in a volume, against published fluxes and an integration by scipy."""
import json

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.integrate import solve_ivp, trapezoid

from harness import ROOT, read_datasets

OBSERVED = json.loads((ROOT / "tests/cli/data/black_hole_observations.json").read_text())
EHT_TESTS = ROOT / "configs/examples/black_hole_eht_tests.json"
CLOUD = {"emission": "volume", "frequency": 230e9, "source": {"mass": 4e6, "distance": 8000}}
CM_PER_M = 4e6 * 1.3271244e20 / 299792458**2 * 100
RADIANS_PER_UAS = np.radians(1 / 3600e6)
KEV_PER_HZ = 6.62607015e-34 / 1.602176634e-16


def test_the_five_tests_of_the_event_horizon_telescope(gedanken):
    gedanken("run", EHT_TESTS, "-o", "five.h5")
    result = read_datasets(gedanken.folder / "five.h5")
    tests = OBSERVED["gas"]["tests"]
    flux = result["flux_density"]
    assert_allclose(flux, [test["published"] for test in tests], rtol=0.02)
    assert_allclose(flux, [test["independent"] for test in tests], rtol=0.005)
    assert_allclose(result["intensity"].sum(axis=(1, 2)), flux, rtol=1e-12)
    right = (result["intensity"].sum(axis=1) * result["sky_x"]).sum(axis=1)
    up = (result["intensity"].sum(axis=2) * result["sky_y"]).sum(axis=1)
    assert_allclose(np.transpose([right, up] / (flux * result["angular_scale"])),
                    [test["centroid"] for test in tests], atol=0.01)


def transfer(case):
    """The middle ray's intensity in M, in r and θ, with the inverse metric written out."""
    a, radius = case["spin"], case["camera.distance"]
    theta, pan, tilt = np.radians([case[f"camera.{key}"] for key in ("inclination", "pan", "tilt")])
    index, l0 = case["volume.spectral_index"], case["volume.angular_momentum"]
    opacity = case["volume.absorption"] * 3e-18 * CM_PER_M

    def metric(r, sin):
        delta, sigma = r * r - 2 * r + a * a, r * r + a * a * (1 - sin * sin)
        return delta, sigma, (r * r + a * a)**2 - a * a * delta * sin * sin

    delta, sigma, area = metric(radius, np.sin(theta))
    momentum = -np.cos(tilt) * np.sin(pan) * np.sqrt(area / sigma) * np.sin(theta)
    energy = np.sqrt(sigma * delta / area) + 2 * a * radius / area * momentum
    polar_speed = -np.sin(tilt) * np.sqrt(sigma)
    constant = polar_speed**2 + (a * energy * np.sin(theta) - momentum / np.sin(theta))**2

    def rates(_, state):
        r, dr, theta, dtheta, _, depth = state
        sin, cos = abs(np.sin(theta)), np.cos(theta)
        delta, sigma, area = metric(r, sin)
        delta = abs(delta)  # a trial step may land inside the horizon
        tt, tphi, phiphi = np.array([-area, -2 * a * r, delta / sin**2 - a * a]) / (sigma * delta)
        turn = l0 * (r * sin)**1.5 / (1 + r * sin)
        x = (-tt * energy + tphi * (momentum + turn * energy) - phiphi * turn * momentum)
        x = abs(x) / np.sqrt(abs(tt - 2 * turn * tphi + turn * turn * phiphi))
        column = np.exp(-((r / case["volume.radius"])**2 + (case["volume.flatness"] * cos)**2) / 2)
        column *= x * sigma
        return [dr, 2 * energy * r * (energy * (r * r + a * a) - a * momentum) - (r - 1) * constant,
                dtheta, cos * (momentum**2 / np.sin(theta)**3 - (a * energy)**2 * np.sin(theta)),
                column * x**(-3 - index) * np.exp(-depth), opacity * column * x**(-2.5 - index)]

    def ends(_, state):
        return (state[0] - 1 - np.sqrt(1 - a * a) - 1e-9) * (1.01 * max(radius, 90) - state[0])

    ends.terminal = True
    start = [radius, -np.cos(tilt) * np.cos(pan) * np.sqrt(sigma * delta), theta, polar_speed, 0, 0]
    return solve_ivp(rates, (0, 100), start, "DOP853", rtol=1e-11, atol=1e-11, events=ends).y[4, -1]


def test_single_rays_converge_to_another_integration(gedanken):
    keys = ["spin", "camera.distance", "camera.inclination", "camera.pan", "camera.tilt",
            "volume.spectral_index", "volume.angular_momentum", "volume.absorption",
            "volume.radius", "volume.flatness"]
    cases = [dict(zip(keys, row)) for row in [
        (0.9, 50, 60, 1, 1, -3, 0, 0, 10, 0),  # into the horizon, where the emission has no bound
        (0.9, 50, 60, 1, 1, -3, 1, 1e3, 10, 0),
        (0.998, 50, 85, -2.6, 1, 0, 1.5, 0, 10, 3),  # along the photon ring
        (0, 50, 30, 5, 3.2, 1, -1.5, 1e5, 10, 3),
        (-0.7, 50, 10, 0.01, 7, -2, 1, 0, 4, 0),  # over the pole
        (0.5, 50, 70, -8, -2, 0, 1, 1e7, 10, 30),  # opaque
        (0.9, 1.5, 80, 150, 20, 0, 1, 1e4, 10, 1),  # from within the ergosphere
        (0.5, 6, 90, -60, 0, 2, 1, 0, 3, 100)]]  # within a thin layer
    one_ray = {"camera.width": 1, "camera.height": 1, "camera.supersampling": 1}
    result = gedanken.run("black_hole", {**CLOUD, **one_ray},
                          outputs=["flux_density", "pixel_size"],
                          sweep={"cases": cases, "volume.step": [1, 0.25]})
    unit = 3e-18 * CM_PER_M * (result["pixel_size"] * RADIANS_PER_UAS)**2 / 1e-23
    errors = np.abs(result["flux_density"] / unit / [[transfer(case)] for case in cases] - 1)
    assert (errors < [2e-4, 5e-5]).all(), errors


def test_a_wide_cloud_has_the_spectrum_of_flat_space(gedanken):
    """Gravity changes it by about M over the cloud's radius."""
    frequencies = np.array([0.3, 1, 3, 100]) * 230e9
    radius, absorption, index = 1e4, 100, 0.5
    cloud = {"radius": radius, "absorption": absorption, "spectral_index": index,
             "angular_momentum": 0}
    result = gedanken.run(
        "black_hole", {**CLOUD, "volume": cloud, "spectrum.energies": frequencies * KEV_PER_HZ},
        outputs=["spectrum"])
    impact = np.linspace(0, 8, 4001)[:, None]
    x = frequencies / 230e9
    depth = (absorption * 3e-18 * x**(-2.5 - index) * CM_PER_M * radius * np.sqrt(2 * np.pi)
             * np.exp(-impact**2 / 2))
    area = trapezoid(2 * np.pi * impact * -np.expm1(-depth), impact, axis=0)
    cgs = x**2.5 / absorption * area * (radius * CM_PER_M / (8000 * 3.0856775815e18))**2
    assert_allclose(result["spectrum"] * 6.62607015e-27, cgs, rtol=1e-3)


def test_each_order_adds_a_thinner_ring(gedanken):
    """Without spin, each half turn narrows the ring by e^π."""
    view = {"distance": 1e4, "inclination": 0, "field_of_view": 8e-4, "width": 4000, "height": 1,
            "supersampling": 1, "pan": np.degrees(np.sqrt(27) / 1e4)}
    flux = gedanken.run("black_hole", {**CLOUD, "camera": view, "volume.flatness": 10},
                        sweep={"max_order": [1, 2, 3]}, outputs=["flux_density"])["flux_density"]
    assert (flux[1] - flux[0]) / (flux[2] - flux[1]) == pytest.approx(np.exp(np.pi), rel=0.05)


VIEW = {"distance": 1e4, "inclination": 65, "field_of_view": 0.16, "width": 40, "height": 24,
        "supersampling": 1}


@pytest.mark.parametrize("source", [
    {"volume.flatness": 3, "volume.absorption": 1e5},
    {"emission": "spot", "time": 70, "camera.azimuth": 30, "spot.width": 1}])
def test_the_red_of_a_picture_is_the_intensity(gedanken, source):
    result = gedanken.run("black_hole", {**CLOUD, "camera": VIEW, "spin": 0.6, "sky.stars": 0,
                                         **source}, outputs=["radiance", "intensity"])
    red, intensity = result["radiance"][..., 0], result["intensity"]
    assert 0.5 < red.max() < 20
    assert_allclose(red / red.max(), intensity / intensity.max(), atol=2e-5)


def test_gas_hides_the_sky_by_its_optical_depth(gedanken):
    """Straight outward from r, through a ball at rest, dτ = A j n x^-2.5 dr / √(1 - 2/r)."""
    result = gedanken.run(
        "black_hole", {**CLOUD, "volume": {"angular_momentum": 0}, "sky.stars": 0,
                       "camera": {"distance": 8, "pan": 180, "width": 1, "height": 1,
                                  "supersampling": 1}},
        sweep={"volume.absorption": [0, 1e5], "sky.galaxy": [0, 1e6]}, outputs=["radiance"])
    clear, hidden = np.diff(result["radiance"][:, :, 0, 0, 1])[:, 0]
    r = np.linspace(8, 80, 20001)
    lapse = np.sqrt(1 - 2 / r)
    depth = trapezoid(np.exp(-r * r / 200) * (lapse[0] / lapse)**-2.5 / lapse, r)
    assert hidden / clear == pytest.approx(np.exp(-1e5 * 3e-18 * CM_PER_M * depth), rel=1e-3)


@pytest.mark.parametrize("source, sweep", [
    ({"emission": "spot"}, {"time": [0, 30, 60], "spot.width": [1, 2]}),
    ({"emission": "spot"}, {"camera.azimuth": [0, 50, 100]}),
    ({"camera.motion": "orbit"}, {"camera.azimuth": [0, 50, 100], "volume.flatness": [0, 3]}),
    ({"camera.motion": "fall", "camera.projection": "equirectangular"},
     {"emission": ["disk", "spot", "volume"]})])
def test_a_film_that_reuses_its_rays_ends_on_the_frame_made_alone(gedanken, source, sweep):
    base = {**CLOUD, "camera.width": 24, "camera.height": 16, "film.exposure": "auto", **source}
    film = gedanken.run("black_hole", base, sweep=sweep, outputs=["image", "exposure"])
    last = gedanken.run("black_hole", {**base, **{key: sweep[key][-1] for key in sweep}})["image"]
    assert last.max() > 50 and np.array_equal(film["image"][(-1,) * len(sweep)], last)
    assert np.all(film["exposure"] == film["exposure"][0]) or "emission" in sweep
