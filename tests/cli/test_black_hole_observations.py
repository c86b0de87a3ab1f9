"""Spectra, delays, light curves, the line in keV and what a telescope sees."""
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.ndimage import gaussian_filter
from scipy.special import j0, jn_zeros

from resume import assert_resumes_inside_a_point
from test_black_hole_gas import CLOUD, KEV_PER_HZ, OBSERVED, RADIANS_PER_UAS

STELLAR = {"source": {"mass": 10, "distance": 1e4, "accretion_rate": 1e15},
           "disk.outer_radius": 100}
ONE_RAY = {"camera.width": 1, "camera.height": 1}


def views(cases):
    return [{"spin": case["spin"], "camera.inclination": case["inclination_deg"]} for case in cases]


def test_the_thermal_spectrum_covers_the_whole_disk(gedanken):
    thermal = OBSERVED["thermal"]
    result = gedanken.run(
        "black_hole", {**STELLAR, "spectrum.energies": thermal["energies"], "camera.pan": 90,
                       "camera.field_of_view": 1},
        sweep={"cases": views(thermal["cases"])}, outputs=["spectrum", "peak_temperature"])
    assert_allclose(result["peak_temperature"], [c["peak_T_eff_K"] for c in thermal["cases"]], 2e-4)
    assert_allclose(result["spectrum"], [case["F_E"] for case in thermal["cases"]], rtol=0.01)


def test_an_image_of_the_disk_sums_to_its_spectrum_and_hardening_keeps_the_power(gedanken):
    energies = np.geomspace(1e-3, 1e2, 101)
    result = gedanken.run(
        "black_hole", {**STELLAR, "spin": 0.7, "disk.outer_radius": 20, "frequency": 1 / KEV_PER_HZ,
                       "camera": {"distance": 1e6, "inclination": 50, "width": 100, "height": 100},
                       "telescope.field_of_view": 5e-4, "spectrum.energies": energies},
        sweep={"source.hardening": [1, 1.7]}, outputs=["spectrum", "flux_density"])
    assert_allclose(result["flux_density"] * 1e-23 / 6.62607015e-27, result["spectrum"][:, 60],
                    rtol=2e-3)
    power = result["spectrum"] @ energies
    assert power[1] == pytest.approx(power[0], rel=1e-5)
    mean_energy = result["spectrum"] @ energies**2 / power
    assert mean_energy[1] / mean_energy[0] == pytest.approx(1.7, rel=1e-5)


def test_the_scales_of_m87(gedanken):
    result = gedanken.run(
        "black_hole", {"source": {"mass": 6.5e9, "distance": 16.8e6}, "camera.distance": 1e4,
                       "camera.width": 8, "camera.height": 4, "telescope.field_of_view": 160},
        outputs=["gravitational_radius", "gravitational_time", "angular_scale", "sky_x", "sky_y"])
    # The Sun's are 1476.625 m and 4.925491 µs, and an au at a parsec is an arcsecond.
    assert result["gravitational_radius"] == pytest.approx(6.5e9 * 1476.625, rel=1e-6)
    assert result["gravitational_time"] == pytest.approx(6.5e3 * 4.925491, rel=1e-6)
    assert result["angular_scale"] == pytest.approx(6.5e9 * 1476.625 / 149597870700 / 16.8, 1e-6)
    assert_allclose(result["sky_x"], np.arange(-70, 71, 20))
    assert_allclose(result["sky_y"], [30, 10, -10, -30])


def aim_at(a, inclination, alpha, beta, radius=1000):
    """The camera whose middle ray has Bardeen's coordinates alpha and beta."""
    sin, cos = np.sin(np.radians(inclination)), np.cos(np.radians(inclination))
    sigma, delta = radius**2 + (a * cos)**2, radius**2 - 2 * radius + a * a
    area = (radius**2 + a * a)**2 - a * a * delta * sin**2
    energy = np.sqrt(sigma * delta / area) / (1 + 2 * a * radius / area * alpha * sin)
    tilt = np.arcsin(beta * energy / np.sqrt(sigma))
    pan = np.arcsin(alpha * energy / np.sqrt(area / sigma) / np.cos(tilt))
    return {"spin": a, "camera.inclination": inclination, "camera.pan": np.degrees(pan),
            "camera.tilt": np.degrees(tilt), "disk.inner_radius": 1.1 if a > 0.99 else 2.4}


def test_delays_and_places_in_each_image(gedanken):
    rows = np.array(OBSERVED["delays"]["rows"])
    result = gedanken.run(
        "black_hole", {**ONE_RAY, "camera.distance": 1000, "disk.outer_radius": 50},
        sweep={"cases": [aim_at(*row[:4]) for row in rows.tolist()]},
        outputs=["delay", "order_delay", "order_disk_radius", "order_disk_azimuth",
                 "order_redshift_factor", "redshift_factor", "image_order"])
    hit = np.arange(len(rows)), rows[:, 4].astype(int), 0, 0
    assert_allclose(result["order_disk_radius"][hit], rows[:, 5], atol=1e-8)
    assert_allclose(result["order_delay"][hit], rows[:, 7], atol=1e-6, rtol=0)
    assert_allclose(np.exp(1j * np.radians(result["order_disk_azimuth"][hit])),
                    np.exp(-1j * rows[:, 6]), atol=2e-5)
    first = np.arange(len(rows)), result["image_order"][:, 0, 0]
    assert_array_equal(result["delay"], result["order_delay"][first])
    assert_array_equal(result["redshift_factor"], result["order_redshift_factor"][first])


@pytest.mark.parametrize("distance", [3, 30, 1e8])
def test_straight_rays_take_their_length(gedanken, distance):
    result = gedanken.run(
        "black_hole", {"effects": [], "disk.outer_radius": 1e3, "disk.inner_radius": 3.1,
                       "camera": {"distance": distance, "inclination": 70, "width": 16,
                                  "height": 16, "field_of_view": min(150, 1e4 / distance)}},
        outputs=["delay", "disk_radius", "disk_azimuth"])
    place = result["disk_radius"] * np.exp(1j * np.radians(result["disk_azimuth"]))
    length = np.hypot(np.abs(place - distance * np.sin(np.radians(70))),
                      distance * np.cos(np.radians(70)))
    assert np.isfinite(length).sum() > 30
    assert_allclose(result["delay"], length, atol=1e-6, rtol=0)


@pytest.mark.parametrize("distance", [2.0001, 20, 1e8])
def test_a_radial_ray_takes_the_tortoise_coordinate(gedanken, distance):
    """Just above the equator, a ray that is all but radial crosses it at any radius."""
    outward = distance < 3
    result = gedanken.run(
        "black_hole", {**ONE_RAY, "camera.distance": distance, "camera.inclination": 90 - 1e-6,
                       "camera.pan": 180 * outward, "disk.inner_radius": 3.1,
                       "disk.outer_radius": 1e6},
        sweep={"camera.tilt": np.array([-3e-8, -2e-8] if outward else [-8e-6, -2e-5]) / distance},
        outputs=["delay", "disk_radius"])
    radius = result["disk_radius"]
    assert np.isfinite(radius).any()
    expected = np.abs(distance - radius + 2 * np.log((distance - 2) / (radius - 2)))
    assert_allclose(result["delay"], expected, atol=1e-6, rtol=0)


def test_light_curves_of_an_orbiting_spot(gedanken):
    cases = OBSERVED["spot"]["cases"]
    result = gedanken.run(
        "black_hole", {"emission": "spot", "spot.samples": 32, "spot.rays": 60000},
        sweep={"cases": [{**view, "spot.radius": case["orbit_radius"]}
                         for view, case in zip(views(cases), cases)]},
        outputs=["light_curve", "order_light_curve"])
    for i, case in enumerate(cases):
        assert_allclose(result["light_curve_time"][i], np.arange(32) / 32 * case["period"], 1e-6)
        for order in (0, 1):
            expected = np.array(case[f"order{order}"])
            assert_allclose(result["order_light_curve"][i, :, order], expected,
                            atol=(0.01, 0.02)[order] * expected.max())
    assert_allclose(result["order_light_curve"].sum(axis=2), result["light_curve"], rtol=2e-3)


def test_a_spot_without_gravity_goes_round_an_ellipse_late(gedanken):
    radius, sine = 12, np.sin(np.radians(60))
    result = gedanken.run(
        "black_hole", {"emission": "spot", "effects": [], "camera.inclination": 60, "time": 7,
                       "spot": {"radius": radius, "width": 0.3, "samples": 8, "orbits": 0.5,
                                "flux_density": 3}, "camera.azimuth": 40},
        outputs=["light_curve_flux_density", "centroid_x", "centroid_y"])
    rate, angle = radius**-1.5, 0
    for _ in range(40):  # light from the near side arrives early
        angle = rate * (result["light_curve_time"] + radius * sine * np.cos(angle)) - np.radians(40)
    assert_allclose(result["centroid_x"], radius * np.sin(angle), atol=0.01)
    assert_allclose(result["centroid_y"], -radius * np.cos(angle) / 2, atol=0.01)
    # A spot that approaches looks longer, as its rear is seen at an earlier time.
    assert_allclose(result["light_curve_flux_density"],
                    3 / 2 / (1 + rate * radius * sine * np.sin(angle)), rtol=3e-3)


def test_a_film_of_the_spot_has_its_light_curve_and_track(gedanken):
    result = gedanken.run(
        "black_hole", {**CLOUD, "emission": "spot", "spin": 0.5, "telescope.field_of_view": 160,
                       "spot": {"width": 1, "samples": 1, "spectral_index": 0, "rays": 20000},
                       "max_order": 0,
                       "camera": {"distance": 1e6, "inclination": 40, "roll": 30, "width": 64,
                                  "height": 64, "supersampling": 1}},
        sweep={"time": [0, 90]}, outputs=["intensity", "light_curve_flux_density", "centroid_x",
                                          "centroid_y", "angular_scale"])
    flux = result["intensity"].sum(axis=(1, 2))
    assert_allclose(flux, result["light_curve_flux_density"][:, 0], rtol=1e-3)
    for axis, name in ((1, "x"), (2, "y")):
        moment = (result["intensity"].sum(axis=axis) * result[f"sky_{name}"]).sum(axis=1)
        assert_allclose(moment / flux / result["angular_scale"], result[f"centroid_{name}"][:, 0],
                        atol=0.005)


def test_photon_counts_match_relline(gedanken):
    cases = OBSERVED["relline"]["cases"]
    result = gedanken.run(
        "black_hole", {"max_order": 0, "camera.distance": 1e7, "disk.outer_radius": 400,
                       "line": {"bins": 3000, "max_frequency": 1.5, "rays": 200000}},
        sweep={"cases": [{**view, "line.energy": case["line_keV"]}
                         for view, case in zip(views(cases), cases)]}, outputs=["line_photons"])
    errors = []
    for case, energies, photons in zip(cases, result["line_energy"], result["line_photons"]):
        width = energies[1] - energies[0]
        below = np.interp(np.array(case["g_edges"]) * case["line_keV"], energies + width / 2,
                          np.cumsum(photons) * width)
        errors.append(np.abs(np.diff(below) - case["photon_share"]).sum())
    assert max(np.delete(errors, 2)) < 0.01, errors
    # Here relline is the one that is off; see the data's source.
    mean = np.average(result["line_energy"][2], weights=result["line_photons"][2])
    assert mean / cases[2]["line_keV"] == pytest.approx(1.07220, abs=3e-4)


def test_a_broken_power_law_is_two_disks(gedanken):
    inner, outer, both = gedanken.run(
        "black_hole", {"line.rays": 400000, "max_order": 0},
        sweep={"cases": [{"disk.outer_radius": 8, "line.emissivity_index": 5},
                         {"disk.inner_radius": 8, "line.emissivity_index": 2},
                         {"line.emissivity_index": 5, "line.break_radius": 8,
                          "line.outer_emissivity_index": 2}]}, outputs=["line_flux"])["line_flux"]
    assert both == pytest.approx(inner + outer * 8.0**(2 - 5), rel=2e-3)


def test_limb_laws_take_the_angle_in_the_gas(gedanken):
    """Seen from the pole, a ring has one g and one impact parameter b, and cos = g b / r."""
    ring = {"camera.inclination": 0, "camera.distance": 1e7, "max_order": 0, "line.rays": 100000,
            "disk.inner_radius": 6, "disk.outer_radius": 6.05, "camera.width": 4000,
            "camera.height": 1, "camera.field_of_view": 1e-4}
    result = gedanken.run("black_hole", ring, outputs=["line_flux", "redshift_factor"],
                          sweep={"line.limb": ["isotropic", "darkening", "brightening"]})
    on_ring = np.isfinite(result["redshift_factor"][0, 0])
    cosine = np.sqrt(1 - 3 / 6.025) * np.abs(result["screen_x"][0, on_ring]).mean() * 1e7 / 6.025
    assert_allclose(result["line_flux"][1:] / result["line_flux"][0],
                    [(1 + 2.06 * cosine) / (1 + 2.06 * 2 / 3), np.log(1 + 1 / cosine)], rtol=1e-3)


def test_a_thin_ring_has_the_visibilities_of_bessel(gedanken):
    """Tilted by 60°, it is half as tall as it is wide."""
    result = gedanken.run(
        "black_hole", {**CLOUD, "emission": "disk", "effects": [], "telescope.field_of_view": 1100,
                       "disk": {"inner_radius": 99.5, "outer_radius": 100.5, "temperature": 1e9},
                       "camera": {"distance": 1e7, "inclination": 60, "width": 220, "height": 120,
                                  "supersampling": 8},
                       "telescope.longest_baseline": 1, "telescope.baselines": 51},
        sweep={"telescope.baseline_angle": [90, 0]},
        outputs=["visibility_amplitude", "first_null", "flux_density", "angular_scale"])
    per_unit = 2 * np.pi * 1e9 * np.array([100, 50]) * result["angular_scale"] * RADIANS_PER_UAS
    assert_allclose(result["visibility_amplitude"] / result["flux_density"][:, None],
                    np.abs(j0(per_unit[:, None] * result["baseline_length"])), atol=3e-3)
    assert_allclose(result["first_null"], jn_zeros(0, 1) / per_unit, rtol=2e-3)


@pytest.mark.parametrize("beam", [2, 20, 500])
def test_the_beam_and_a_slanted_baseline(gedanken, beam):
    result = gedanken.run(
        "black_hole", {**CLOUD, "volume.flatness": 3, "telescope.field_of_view": 1200,
                       "camera": {"distance": 1e4, "width": 600, "height": 9, "roll": 20,
                                  "supersampling": 1},
                       "telescope.beam": beam, "telescope.baseline_angle": 30},
        outputs=["intensity", "blurred_intensity", "visibility_amplitude"])
    image = result["intensity"]
    deviation = beam / 2 / np.sqrt(8 * np.log(2))
    expected = gaussian_filter(image, deviation, mode="constant", truncate=8)
    assert_allclose(result["blurred_intensity"], expected, atol=1e-9 * expected.max())
    along = -result["sky_x"] / 2 + result["sky_y"][:, None] * np.sqrt(3) / 2
    phases = 2 * np.pi * result["baseline_length"][::20, None, None] * 1e9 * along * RADIANS_PER_UAS
    assert_allclose(result["visibility_amplitude"][::20],
                    np.abs((image * np.exp(1j * phases)).sum(axis=(1, 2))), atol=1e-12)


def test_a_formula_sees_the_telescope_whatever_is_observed(gedanken):
    result = gedanken.run("black_hole", {"telescope": {"beam": 15, "baselines": 7}},
                          derived={"product": "telescope.beam * telescope.baselines"},
                          outputs=["product"])
    assert result["product"] == 105


@pytest.mark.parametrize("outputs, settings", [
    (["blurred_intensity", "first_null"], {"volume.step": 0.1}),
    (["flux_density", "visibility_amplitude"], {"telescope.baselines": 20000}),
    (["light_curve", "centroid_x"], {"emission": "spot", "spot.samples": 16})])
def test_a_killed_observation_goes_on(gedanken, outputs, settings):
    view = {"camera.width": 64, "camera.height": 64}
    config = gedanken.config("black_hole", {**CLOUD, **view, **settings}, outputs=outputs)
    assert_resumes_inside_a_point(gedanken, config, saves=(2,))


MASS, DISTANCE = {"source.mass": 10}, {"source.distance": 1e3}


@pytest.mark.parametrize("parameters, output, message", [
    ({}, "intensity", "intensity needs source.mass"),
    (MASS, "flux_density", "flux_density needs source.distance"),
    ({**MASS, **DISTANCE}, "first_null", "first_null needs frequency"),
    ({**MASS, **DISTANCE}, "spectrum", "spectrum needs source.accretion_rate"),
    ({"source.accretion_rate": 1e15}, "image", "source.accretion_rate needs source.mass"),
    ({"telescope.field_of_view": 100}, "fate", "telescope.field_of_view needs source.mass"),
    ({**MASS, **DISTANCE, "telescope.field_of_view": 100}, "fate", "too much for a camera"),
    ({"emission": "volume", "volume.absorption": 1}, "image", "image needs source.mass"),
    ({**STELLAR, "disk.temperature": 1e7}, "image", "remove it or disk.temperature"),
    ({**MASS, "source.accretion_rate": 1e30}, "image", "a picture has colors from"),
    ({**STELLAR, "model": "article"}, "image", "model exact only"),
    ({"emission": "volume", "effects": ["bending"]}, "image", "volume needs all three effects"),
    ({"line.limb": "darkening", "model": "article"}, "line_flux", "line.limb needs model exact"),
    ({**STELLAR, "camera.motion": "orbit"}, "spectrum", "needs camera.motion hover"),
    ({**CLOUD, "camera.projection": "equirectangular"}, "intensity", "projection pinhole"),
    ({"camera.motion": "fall", "camera.distance": 1.5}, "delay", "fallen through the horizon"),
    ({"tracer": "rk4"}, "delay", "delay needs tracer closed_form"),
    ({"emission": "spot", "spot.radius": 3}, "light_curve", "outside the photon orbit"),
    ({"emission": "spot"}, "light_curve path_x", "share the axis sample")])
def test_what_a_point_lacks_is_named(gedanken, parameters, output, message):
    assert message in gedanken.refusal("black_hole", parameters, outputs=output.split())


def test_doubtful_views_get_a_note(gedanken):
    config = gedanken.config("black_hole", {**CLOUD, "camera.width": 8, "camera.height": 8},
                             outputs=["first_null"])
    notes = gedanken("run", config).stderr
    assert "set camera.distance to 10000" in notes and "finer than two pixels" in notes
