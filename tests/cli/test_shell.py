"""The shell's field, against reference values, theorems, and the statistics of many seeds."""
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

REFERENCE = np.genfromtxt(Path(__file__).parent / "data/shell_reference.csv", delimiter=",",
                          skip_header=1, names=True)
EVERYWHERE = [-130, -100, -70, -50, -20, 0, 30, 49, 50, 60, 95, 100, 101, 300, 1e5]
SURFACE_FIELD = 4 * np.pi / 3 * (100 ** 3 - 50 ** 3) / 100 ** 2  # of the default world


def assert_within_bars(result, expected=None, where=..., names=("field", "potential")):
    for name in names:
        exact = (expected[name] if expected else result[f"{name}_exact"])[where]
        estimate, error = result[name][where], result[f"{name}_standard_error"][where]
        finite = np.isfinite(exact)
        assert_array_equal(estimate[~finite], exact[~finite])
        assert not np.any(np.isnan(exact))
        miss = abs(estimate[finite] - exact[finite])
        assert np.all(miss <= 5 * error[finite] + 1e-11 * abs(exact[finite])), name


@pytest.mark.parametrize("exponent", [2, 2.5, 3])
@pytest.mark.parametrize("inner", [10, 50])
def test_the_reference(gedanken, exponent, inner):
    rows = REFERENCE[(REFERENCE["exponent"] == exponent) & (REFERENCE["inner_radius"] == inner)]
    result = gedanken.run("shell", {"force_exponent": exponent, "inner_radius": inner,
                                    "probes": rows["position"], "samples": 8192},
                          sweep={"method": ["rays", "cube"]})
    assert_allclose(result["field_exact"][0], rows["field"], rtol=1e-12, atol=1e-13)
    assert_within_bars(result, where=0)
    assert_array_equal(result["divergent"], [np.isinf(rows["field"])] * 2)
    assert_array_equal(result["infinite_variance"],
                       [np.isinf(rows["field"]), rows["point_variance_is_infinite"]])
    assert_array_equal(result["region"][0], [0] * 7 + [1, 2, 2, 2, 3, 4, 4])
    assert_array_equal(result["principal_value"][0], (result["region"][0] == 2) & (exponent == 3))


def test_rays_meet_the_closed_form_for_any_exponent(gedanken):
    result = gedanken.run("shell", {"probes": EVERYWHERE, "samples": 8192}, sweep={
        "force_exponent": [-2, -1, 0, 1, 1.5, 2.9999, 3.5, 4, 5, 6], "cavity_offset": [0, 10]})
    assert_within_bars(result)
    assert np.all(result["field_standard_error"][..., -1] < 1e-3 * abs(result["field"][..., -1]))


def test_a_cavity_too_small_for_the_rays_counts_as_error(gedanken):
    result = gedanken.run("shell", {"inner_radius": 0.1, "cavity_offset": 40, "probes": [0],
                                    "force_exponent": 3, "samples": 1024})
    assert result["field"] == 0 and result["field_exact"] != 0
    assert_within_bars(result)


def test_a_cavity_too_small_for_the_points_is_flagged_where_it_matters(gedanken):
    result = gedanken.run("shell", {"method": "uniform", "inner_radius": 3, "cavity_offset": 70,
                                    "probes": [300, 9e5], "samples": 4096})
    misses = abs(result["field"] - result["field_exact"]) / result["field_standard_error"]
    assert misses[0] < 4 and misses[1] > 8
    assert_array_equal(result["undersampled"], [0, 1])


def test_the_field_is_the_slope_of_the_potential(gedanken):
    centers = np.array([5, 20, 40, 70, 140, 250, 900])
    result = gedanken.run("shell", {"probes": np.append(centers - 1e-3, [centers, centers + 1e-3]),
                                    "samples": 256}, sweep={"force_exponent": [0.5, 1, 2, 3, 3.7]})
    before, _, after = np.split(result["potential_exact"], 3, axis=1)
    assert_allclose((before - after) / 2e-3, np.split(result["field_exact"], 3, axis=1)[1],
                    rtol=1e-6, atol=1e-8)


@pytest.mark.parametrize("method, samples", [("cube", 200000), ("uniform", 65536),
                                             ("sobol", 65536), ("vegas", 20000)])
def test_point_methods_agree_with_rays_in_an_odd_world(gedanken, method, samples):
    world = {"cavity_offset": 15, "flattening": 0.3, "center_density": 4, "samples": 16384,
             "probes": [-140, -10, 15, 45, 200]}
    sweep = {"force_exponent": [1, 2, 2.5, 3]}
    rays = gedanken.run("shell", world, sweep=sweep)
    points = gedanken.run("shell", {**world, "method": method, "samples": samples}, sweep=sweep)
    assert np.all(np.isnan(rays["field_exact"]))
    for name in "field", "potential":
        error = f"{name}_standard_error"
        assert np.all(points[error] < 0.03 * abs(rays[name]).max(axis=1, keepdims=True))
        points[error] = np.hypot(points[error], rays[error])
    assert_within_bars(points, rays)


@pytest.mark.parametrize("method", ["rays", "cube", "vegas", "quadrature"])
def test_an_output_is_the_same_when_it_is_the_only_one(gedanken, method):
    parameters = {"method": method, "samples": 2048, "density": 2700, "probes": [0, 200]}
    together = gedanken.run("shell", parameters)
    for name in "specific_potential_energy", "potential_standard_error", "rms_error":
        assert_array_equal(gedanken.run("shell", parameters, outputs=[name])[name], together[name])


def test_an_offset_cavity_has_a_uniform_field(gedanken):
    result = gedanken.run("shell", {"cavity_offset": 30, "map.resolution": 11, "map.extent": 100},
                          outputs=["default", "map_field_x", "map_field_z", "map_x", "map_z"])
    assert_allclose(result["probe_position"][[0, -1]], [80, 30])
    assert_allclose(result["field_exact"], -40 * np.pi, rtol=1e-14)
    assert_within_bars(result)
    inside = np.hypot(result["map_x"] - 30, result["map_z"][:, None]) <= 50
    assert_allclose(result["map_field_x"][inside], -40 * np.pi, atol=1)
    assert_allclose(result["map_field_z"][inside], 0, atol=1)


def test_no_field_between_similar_ellipsoids(gedanken):
    maps = ["map_field_strength", "map_field_standard_error", "map_x", "map_z"]
    result = gedanken.run("shell", {"flattening": 0.5, "probes": EVERYWHERE, "map.resolution": 15,
                                    "map.extent": 70, "samples": 16384},
                          sweep={"force_exponent": [2, 2.5]}, outputs=["default", *maps])
    assert_within_bars(result, where=0)
    assert_allclose(result["field_exact"][0, 3:9], 0, atol=1e-12)
    inside = np.hypot(result["map_x"][0], 2 * result["map_z"][0][:, None]) < 50
    newton, steeper = (result[maps[0]] / result[maps[1]])[:, inside]
    assert newton.max() < 5 < np.median(steeper)
    assert result[maps[0]][0, inside].max() < 2e-3 * SURFACE_FIELD


def test_a_map_outside_a_ball(gedanken):
    names = ["map_field_x", "map_field_z", "map_potential", "map_x", "map_z"]
    result = gedanken.run("shell", {"inner_radius": 0, "map.resolution": 4, "map.extent": 400},
                          outputs=names)
    place = result["map_x"] + 1j * result["map_z"][:, None]
    mass = 4e6 * np.pi / 3
    assert_allclose(result["map_field_x"] + 1j * result["map_field_z"],
                    -mass * place / abs(place) ** 3, rtol=1e-3)
    assert_allclose(result["map_potential"], -mass / abs(place), rtol=1e-3)


def test_graded_rock_is_a_sum_of_uniform_layers(gedanken):
    world = {"probes": [0, 30, 45, 120], "force_exponent": 3}
    graded = gedanken.run("shell", {**world, "center_density": 5, "samples": 16384})
    # ρ = 5 − 4 r²/100² is the surface's density, plus a step of 8 b/100² db inside each radius b.
    nodes, weights = np.polynomial.legendre.leggauss(24)
    radii = np.append(75 + 25 * nodes, 100)
    steps = np.append(25 * weights * 8 * radii[:-1] / 1e4, 1)
    layers = gedanken.run("shell", {**world, "samples": 256}, sweep={"outer_radius": radii})
    assert_within_bars(graded, {name: steps @ layers[f"{name}_exact"]
                                for name in ("field", "potential")})
    assert_within_bars(gedanken.run("shell", {"center_density": 5, "probes": EVERYWHERE,
                                              "samples": 16384}))


def test_the_articles_counts_and_sums(gedanken):
    """The rock fills (π/6)(1 - 0.1³) of the cube, and 158 is the count's binomial deviation."""
    result = gedanken.run("shell", {"method": "cube", "inner_radius": 10, "force_exponent": 3},
                          outputs=["default", "sampled_points"])
    assert result["expected_points"] == pytest.approx(52307.5, abs=0.05)
    assert abs(result["accepted_points"] - 52307.5) < 4 * 158
    points = result["sampled_points"]
    radii = np.linalg.norm(points, axis=1)
    assert len(points) == result["accepted_points"] and radii.min() > 10 and radii.max() < 100
    for position, raw_sum in zip(result["probe_position"], result["raw_sum"]):
        offsets = points - [position, 0, 0]
        assert_allclose(raw_sum, np.sum(offsets[:, 0] / np.sum(offsets ** 2, axis=1) ** 2))
    assert_allclose(result["raw_sum"], result["field"] * 1e5 / 8e6)
    assert_allclose(result["relative_height"], np.linspace(0, 1, 21))


@pytest.mark.costly
@pytest.mark.parametrize("parameters", [
    {"samples": 8192}, {"samples": 1024, "force_exponent": 2.5, "probes": EVERYWHERE},
    {"samples": 2048, "force_exponent": 3, "probes": [0, 25, 49.9, 70, 130]},
    {"samples": 2048, "flattening": 0.4, "cavity_offset": 20, "probes": EVERYWHERE},
    {"target_error": 0.05},
    {"method": "cube", "samples": 5000, "probes": [0, 30, 150]},
    {"method": "sobol", "samples": 4096, "probes": [0, 30, 150]}])
def test_two_standard_errors_cover_the_truth(gedanken, parameters):
    result = gedanken.run("shell", parameters, sweep={"replicates": 1000})
    for name in "field", "potential":
        error = result[f"{name}_standard_error"]
        covered = np.mean(abs(result[name] - result[f"{name}_exact"]) <= 2 * error, axis=0)
        # At the center every ray gives the same potential.
        covered = covered[error.mean(axis=0) > 1e-13 * abs(result[name]).mean(axis=0)]
        assert np.all((covered >= 0.9) & (covered <= 0.99)), (name, covered)


@pytest.mark.parametrize("method, rate", [("cube", 0.5), ("uniform", 0.5), ("rays", 1.5)])
def test_rate_of_convergence(gedanken, method, rate):
    result = gedanken.run("shell", {"method": method, "probes": [0, 20, 35]},
                          sweep={"samples": [512, 32768], "replicates": 40})
    coarse, fine = np.sqrt(np.mean(result["rms_error"] ** 2, axis=1))
    assert np.log2(coarse / fine) / 6 == pytest.approx(rate, abs=0.1)


@pytest.mark.parametrize("method, target", [("rays", 1e-3), ("cube", 1), ("uniform", 1),
                                            ("sobol", 0.1), ("vegas", 0.2)])
def test_a_target_is_met(gedanken, method, target):
    parameters = {"method": method, "probes": [0, 40, 150]}
    result = gedanken.run("shell", {**parameters, "target_error": target})
    assert_array_equal(result["target_met"], 1)
    assert target / 10 < result["field_standard_error"].max() <= target
    plain = gedanken.run("shell", {**parameters, "samples": result["samples_used"]})
    assert_array_equal(result["field"], plain["field"])


@pytest.mark.parametrize("parameters, met, words", [
    ({"target_error": 1e-9, "max_samples": 4096}, [0, 0], "max_samples"),
    ({"target_error": 0.1, "force_exponent": 3}, [1, 0], "variance is infinite"),
    ({"target_error": 5, "method": "cube"}, [1, 0], "variance is infinite")])
def test_a_target_that_cannot_be_met_says_so(gedanken, parameters, met, words):
    parameters = {**parameters, "probes": [20, 50]}
    assert words in gedanken("run", gedanken.config("shell", parameters)).stderr
    assert_array_equal(gedanken.run("shell", parameters)["target_met"], met)


def test_no_target_is_met_just_off_a_thin_wall(gedanken):
    parameters = {"inner_radius": 99.9, "probes": [99.8, 0], "target_error": 0.05,
                  "max_samples": 200000}
    sweep = {"method": ["vegas", "uniform", "sobol", "rays"]}
    assert "undersampled" in gedanken("run", gedanken.config("shell", parameters,
                                                             sweep=sweep)).stderr
    result = gedanken.run("shell", parameters, sweep=sweep)
    assert_array_equal(result["undersampled"], [[1, 0]] * 3 + [[0, 0]])
    assert_array_equal(result["target_met"], 1 - result["undersampled"])


@pytest.mark.parametrize("method", ["cube", "uniform", "sobol"])
def test_sampling_can_go_on_until_its_bars_are_trusted(gedanken, method):
    parameters = {"method": method, "probes": [49, 0], "target_error": 20}
    notes = gedanken("run", gedanken.config("shell", parameters)).stderr
    assert "set sample_until_trusted" in notes
    result = gedanken.run("shell", parameters, sweep={"sample_until_trusted": [False, True]})
    assert_array_equal(result["undersampled"], [[1, 0], [0, 0]])
    assert_array_equal(result["target_met"], [[0, 1], [1, 1]])
    assert_within_bars(result, where=1)
    capped = {**parameters, "sample_until_trusted": True, "max_samples": 32768, "target_error": 100}
    assert "raise max_samples" in gedanken("run", gedanken.config("shell", capped)).stderr


@pytest.mark.costly
@pytest.mark.parametrize("method, samples, replicates", [
    ("cube", 32768, 100), ("uniform", 4096, 100), ("sobol", 4096, 100), ("vegas", 2048, 20)])
def test_bars_near_a_wall_hold_or_are_flagged(gedanken, method, samples, replicates):
    gaps = np.array([0.01, 0.5, 2, 5, 10, 20, 45])
    for inner in 50, 99:
        result = gedanken.run(
            "shell", {"method": method, "samples": samples, "inner_radius": inner,
                      "probes": np.append(inner - gaps, 100 + gaps)},
            sweep={"replicates": replicates, "force_exponent": [1, 2, 3]},
            outputs=["field", "field_exact", "field_standard_error", "undersampled"])
        misses = abs(result["field"] - result["field_exact"]) / result["field_standard_error"]
        flagged = result["undersampled"] == 1
        assert misses[~flagged].max() < 7 < misses[flagged].max()
        assert np.mean(misses[~flagged] < 2) > 0.9
        assert not flagged[..., gaps.size - 1].any()


@pytest.mark.parametrize("parameters, words", [
    ({"inner_radius": 100}, "inner_radius"), ({"cavity_offset": 60}, "breaks the surface"),
    ({"probes": [1e7]}, "outer radii"), ({"samples": 1e10, "method": "vegas"}, "at most 1e9"),
    ({"target_error": 1, "samples": 5000, "max_samples": 1000}, "max_samples")])
def test_refusals(gedanken, parameters, words):
    assert words in gedanken.refusal("shell", parameters)


@pytest.mark.parametrize("parameters, outputs, words, absent", [
    ({"method": "cube", "samples": 5000, "probes": [0, 49]}, [], "undersampled", "quadrature"),
    ({"center_density": 3, "cavity_offset": 20, "samples": 256}, ["field_reference"],
     "by quadrature", "undersampled"),
    ({"method": "quadrature", "density": 2700}, [], "(m/s²)", "standard errors")])
def test_the_plot_names_what_it_draws(gedanken, parameters, outputs, words, absent):
    path = gedanken.result("shell", parameters, outputs=["default", *outputs],
                           plots=["shell_field"])
    gedanken("plot", path, "--format", "svg")
    [picture] = gedanken.folder.rglob("*.svg")
    assert words in picture.read_text() and absent not in picture.read_text()
