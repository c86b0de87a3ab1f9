"""The shadow, the deflection, the disk's flux and its line, against closed forms."""
import numpy as np
import pytest
from numpy.testing import assert_allclose

from test_black_hole_rays import DISK, REFERENCE, maps

LINE = ["line_frequency", "line_profile", "line_flux", "order_flux"]
OUTLINE = ["outline_x", "outline_y", "outline_angular_radius", "outline_position_angle"]


@pytest.mark.parametrize("parameters, table", [
    ({}, "distance_and_shadow"), ({"spin": 1e-12}, "distance_and_shadow"),
    ({"model": "article"}, "distance_and_article_shadow")])
def test_shadow_radius(gedanken, parameters, table):
    distances, angles = np.transpose(REFERENCE[table])
    result = gedanken.run("black_hole", parameters, sweep={"camera.distance": distances},
                          outputs=["shadow_angular_radius"])
    # With spin the edge is searched for, and on the photon sphere that loses half the digits.
    searched = (distances == 3) & ("spin" in parameters)
    assert (np.abs(result["shadow_angular_radius"] / angles - 1)
            < np.where(searched, 1e-8, 1e-11)).all()


def test_kerr_shadow_outline(gedanken):
    spins, left, right = np.transpose(REFERENCE["spin_and_shadow_left_and_right"])
    result = gedanken.run("black_hole", {"camera.distance": 1e8, "camera.inclination": 90},
                          sweep={"spin": spins}, outputs=OUTLINE)
    assert result["outline_position_angle"][0, 180] == 180
    assert_allclose(result["outline_x"][:, 180], left, rtol=1e-7)
    assert_allclose(result["outline_x"][:, 0], right, rtol=1e-7)
    assert_allclose(result["outline_y"].max(axis=1), np.sqrt(27), rtol=1e-4)


@pytest.mark.parametrize("parameters, tolerance", [
    ({}, 2e-8), ({"spin": 1e-300}, 2e-8), ({"tracer": "rk4", "angle_step": 0.05}, 1e-6)])
def test_deflection(gedanken, parameters, tolerance):
    impacts, angles = np.transpose(REFERENCE["impact_and_deflection"])
    result = gedanken.run("black_hole", {**parameters, "beam.impact_parameters":
                                         [*impacts, *-impacts, 5.196, 0]}, outputs=["deflection"])
    assert_allclose(np.radians(result["deflection"]), [*angles, *angles, np.nan, np.nan],
                    atol=tolerance, rtol=0)


@pytest.mark.parametrize("spin", [-0.998, 0.5, 0.998])
def test_kerr_deflection_matches_quadrature(gedanken, spin):
    result = gedanken.run("black_hole", {"spin": spin}, outputs=["impact_parameter", "deflection"])
    nodes, weights = np.polynomial.legendre.leggauss(200)
    for b, deflection in zip(result["impact_parameter"][::9], result["deflection"][::9]):
        # u = u1 (1 - s²) takes the turning point u1 out of the radial cubic.
        cubic = [2 * (b - spin)**2, spin**2 - b * b, 0, 1]
        below, turning, above = np.sort(np.roots(cubic).real)
        u = turning * (1 - ((nodes + 1) / 2)**2)
        rate = (b - 2 * u * (b - spin)) / (1 - 2 * u + (spin * u)**2)
        swept = 2 * np.sqrt(turning) * weights @ (
            rate / np.sqrt(cubic[0] * (u - below) * (above - u)))
        assert np.radians(deflection) == pytest.approx(swept - np.pi, rel=1e-7)


@pytest.mark.parametrize("parameters", [{}, {"tracer": "rk4"}])
def test_paths_come_in_level_and_turn_at_the_periastron(gedanken, parameters):
    """The periastrons are the largest roots of r³ = b² (r − 2)."""
    result = gedanken.run("black_hole", {**parameters, "beam.impact_parameters": [6, -10, 3],
                                         "beam.samples": 1001}, outputs=["path_x", "path_y"])
    radius = np.hypot(result["path_x"], result["path_y"])
    assert_allclose(result["path_y"][:, 0], [6, -10, 3], rtol=1e-3)
    assert (result["path_x"][:, 0] > 1000).all()
    assert_allclose(radius[:2, 500], [4.453363193811355, 8.788850662499728], rtol=1e-6)
    assert 2 < radius[2, -1] < 2.01


def page_thorne(spin, edge, radii):
    """The flux from its defining integral over circular orbits, not from the closed form."""
    r = np.geomspace(edge, radii.max(), 20001)
    x = np.sqrt(r)
    root = np.sqrt(1 - 3 / r + 2 * spin / x**3)
    energy = (1 - 2 / r + spin / x**3) / root
    momentum = x * (1 - 2 * spin / x**3 + (spin / r)**2) / root
    omega = 1 / (x**3 + spin)
    work = energy - omega * momentum
    torque = np.append(0, np.cumsum((work[1:] + work[:-1]) / 2 * np.diff(momentum)))
    flux = 1.5 * x * omega**2 * torque / (work**2 * r)
    return np.interp(radii, r, flux / flux.max())


@pytest.mark.parametrize("spin, edge", [(0, 6), (0.9, 2.320883041761887), (-0.5, 7.554584714512359),
                                        (0.998, 1.2369706551751842)])
def test_page_thorne_flux(gedanken, spin, edge):
    """Each edge is the innermost stable orbit, a root of r² − 6r + 8a√r − 3a²."""
    result = maps(gedanken, {"spin": spin, "camera.inclination": 40, "camera.field_of_view": 50},
                  (200, 150), ["bolometric_intensity"])
    disk = result["fate"] == DISK
    radius = result["disk_radius"][disk]
    assert edge <= radius.min() < 1.01 * edge
    assert_allclose(result["bolometric_intensity"][disk] / result["redshift_factor"][disk]**4,
                    page_thorne(spin, edge, radius), atol=1e-5)
    assert (result["bolometric_intensity"][~disk] == 0).all()


def test_article_temperature_is_a_power_law(gedanken):
    result = maps(gedanken, {"model": "article", "effects": ["bending"]},
                  outputs=["bolometric_intensity"])
    assert_allclose(result["bolometric_intensity"], np.nan_to_num((6 / result["disk_radius"])**3))


def test_line_of_a_flat_disk_is_its_solid_angle(gedanken):
    result = gedanken.run("black_hole", {"effects": [], "camera.inclination": 0,
                                         "line.emissivity_index": 0, "line.rays": 200000},
                          outputs=LINE)
    solid_angle = 2 * np.pi * (30 / np.hypot(30, 6) - 30 / np.hypot(30, 20))
    assert result["line_flux"] == pytest.approx(solid_angle, rel=2e-4)
    assert_allclose(result["order_flux"], [result["line_flux"], 0, 0, 0])


@pytest.mark.parametrize("spin", [0, 0.9])
def test_line_equals_the_sum_over_the_maps(gedanken, spin):
    result = maps(gedanken, {"spin": spin, "camera.distance": 100, "camera.field_of_view": 26,
                             "line.emissivity_index": 2, "line.bins": 20, "line.rays": 400000},
                  (1050, 600), LINE + ["screen_x", "screen_y"])
    x, y = np.meshgrid(result["screen_x"], result["screen_y"])
    solid_angle = (x[0, 1] - x[0, 0])**2 / (1 + x * x + y * y)**1.5
    disk = result["fate"] == DISK
    g = result["redshift_factor"][disk]
    flux = g**4 * result["disk_radius"][disk]**-2 * solid_angle[disk]
    assert result["line_flux"] == pytest.approx(flux.sum(), rel=2e-3)
    assert_allclose(result["order_flux"][:2], np.bincount(result["image_order"][disk], flux)[:2],
                    rtol=0.02)
    assert_allclose(result["line_frequency"], np.arange(0.05, 2, 0.1))
    assert_allclose(result["line_profile"],
                    np.histogram(g, 20, (0, 2), weights=flux, density=True)[0], atol=0.02)


def test_each_ring_is_fainter_by_e_to_the_pi(gedanken):
    result = gedanken.run("black_hole", {"camera.inclination": 0, "line.opaque": False,
                                         "line.rays": 500000}, outputs=["order_flux"])
    assert result["order_flux"][2] / result["order_flux"][3] == pytest.approx(np.exp(np.pi),
                                                                              rel=0.02)


def test_a_line_beyond_its_range_is_reported(gedanken):
    config = gedanken.config("black_hole", {"line.max_frequency": 1, "line.rays": 10000},
                             outputs=LINE)
    assert "line.max_frequency" in gedanken("run", config).stderr
