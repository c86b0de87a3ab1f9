"""The shell by quadrature: its values, its error estimate, its maps, and gravity in m/s².

GEDANKEN_DRAWS=100 makes a longer search of the random worlds. Above 100 it takes in flatter
ones, for which the surface integral is slow.
"""
import json
import os

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from shell_surface import surface_integral
from test_shell import EVERYWHERE, REFERENCE, assert_within_bars

DRAWS = int(os.environ.get("GEDANKEN_DRAWS", 40))
QUADRATURE = {"method": "quadrature"}
ODD_WORLD = {"cavity_offset": 10, "flattening": 0.3, "center_density": 4}
MAPS = ["map_x", "map_z", "map_field_x", "map_field_z", "map_potential", "map_field_standard_error"]
FLAGS = ["region", "divergent", "infinite_variance", "potential_infinite_variance", "undersampled",
         "principal_value"]


def test_the_reference_to_twelve_digits(gedanken):
    for inner in 10, 50:
        rows = REFERENCE[REFERENCE["inner_radius"] == inner].reshape(3, -1)
        result = gedanken.run("shell", {**QUADRATURE, "inner_radius": inner,
                                        "probes": rows["position"][0]},
                              sweep={"force_exponent": rows["exponent"][:, 0]})
        assert_allclose(result["field"], rows["field"], rtol=1e-12, atol=1e-12)
        finite = np.isfinite(rows["field"])
        error = result["field_standard_error"][finite]
        assert np.all(abs(result["field"][finite] - rows["field"][finite]) <= error)
        assert error.max() < 1e-9


@pytest.mark.parametrize("world, exponents", [
    ({"cavity_offset": 10}, [-2, -1, 0, 1, 1.5, 2, 2.9999, 3, 3.5, 4, 5, 6]),
    ({"inner_radius": 0}, [1, 2, 3, 4]), ({"center_density": 7}, [2]),
    ({"flattening": 0.5, "cavity_offset": 10}, [2]), ({"flattening": 0.99}, [2])])
def test_the_closed_forms(gedanken, world, exponents):
    result = gedanken.run("shell", {**QUADRATURE, **world, "probes": EVERYWHERE[:-1] + [-40]},
                          sweep={"force_exponent": exponents})
    for name in "field", "potential":
        for estimate, exact in zip(result[name], result[f"{name}_exact"]):
            assert_allclose(estimate, exact, rtol=1e-10,
                            atol=1e-11 * abs(exact[np.isfinite(exact)]).max())


def test_whole_exponents_agree_with_rays_and_have_their_flags(gedanken):
    world = {**ODD_WORLD, "probes": EVERYWHERE + [-40], "map.resolution": 4, "map.extent": 75}
    rest = {"sweep": {"force_exponent": [-1, 0, 1, 2, 3, 4, 5, 6]}, "outputs": ["default", *MAPS]}
    exact = gedanken.run("shell", {**world, **QUADRATURE}, **rest)
    rays = gedanken.run("shell", {**world, "samples": 16384}, **rest)
    assert_within_bars(rays, exact)
    for flag in FLAGS:
        assert_array_equal(exact[flag], rays[flag])
    for name in "map_field_x", "map_field_z":
        finite = np.isfinite(rays[name])
        assert_array_equal(np.isfinite(exact[name]), finite)
        assert np.all((abs(exact[name] - rays[name]) < 5 * rays[MAPS[-1]])[finite])
    assert_allclose(exact["map_potential"][:5], rays["map_potential"][:5], rtol=1e-2)


@pytest.mark.parametrize("choice, rtol", [(QUADRATURE, 1e-11), ({"samples": 65536}, 1e-3)])
def test_a_center_with_no_density_is_less_singular(gedanken, choice, rtol):
    """The density is r²/100², and the probe is at the center: of a solid ball, and then on the wall
    of a cavity that holds the distances up to 60 cos θ."""
    def run(exponents, **world):
        return gedanken.run("shell", {**choice, **world, "center_density": 0, "probes": [0]},
                            sweep={"force_exponent": exponents})
    p = np.array([4, 4.5, 5])
    assert_allclose(run([*p, 6], inner_radius=0)["potential"][:, 0],
                    [*(4 * np.pi * 100 ** (4 - p) / (1 - p) / (6 - p)), -np.inf], rtol=rtol)
    p = np.array([3, 3.5, 4])
    assert_allclose(run([*p, 5], inner_radius=30, cavity_offset=30)["field"][:, 0],
                    [*(-2e-4 * np.pi * 60 ** (5 - p) / (5 - p) / (7 - p)), -np.inf], rtol=rtol)


def random_world(rng):
    """With probes on both walls, beside them, anywhere near and far away, and a map of four points
    whose corner is beside the outer wall or anywhere."""
    outer = 10 ** rng.uniform(-2, 7)
    small = 10 ** rng.uniform(-5, -1)
    inner = outer * rng.choice([0, small, 1 - small, *rng.uniform(0.1, 0.9, 3)])
    offset = rng.choice([0, rng.uniform(-0.9, 0.9)]) * (outer - inner)
    flattening = rng.choice([0, 10 ** rng.uniform(-4, -1), *rng.uniform(0, 0.8, 2),
                             rng.uniform(0.8, 0.97) if DRAWS > 100 else 0])
    side, gaps = rng.choice([-1, 1]), rng.choice([-1, 1], 3) * 10 ** rng.uniform(-10, -1, 3)
    corner = outer / np.hypot(1, 1 / (1 - flattening))
    return {"outer_radius": outer, "inner_radius": inner, "cavity_offset": offset,
            "flattening": flattening, "force_exponent": rng.uniform(-2, 6),
            "center_density": rng.choice([1, 1, 0, 10 ** rng.uniform(-1, 3)]),
            "probes": [offset + side * inner, side * outer, offset + inner * (1 + gaps[0]),
                       outer * (1 + gaps[1]), offset + inner * rng.uniform(-1, 1),
                       outer * rng.uniform(-2, 2), outer * 10 ** rng.uniform(0.3, 4)],
            "map.extent": corner * rng.choice([1 + gaps[2], *rng.uniform(0.01, 2, 2)])}


def run_to_targets(gedanken, worlds, shares):
    """Outputs by world and target. Each target is a share of the world's scale of field."""
    cases = [{**world, "target_error": share * world["outer_radius"]
              ** (3 - world["force_exponent"])} for world in worlds for share in shares]
    result = gedanken.run("shell", {**QUADRATURE, "map.resolution": 2}, sweep={"cases": cases},
                          outputs=["default", *MAPS])
    targets = np.array([[case["target_error"]] for case in cases])
    assert_array_equal(result["target_met"], result["field_standard_error"] <= targets)
    return {name: values.reshape(len(worlds), len(shares), *values.shape[1:])
            for name, values in result.items() if name.startswith(("field", "potential", "map_"))
            and len(values) == len(cases)}


def test_the_error_estimate_bounds_the_error_in_random_worlds(gedanken):
    rng = np.random.default_rng(20)
    worlds = [random_world(rng) for _ in range(DRAWS)]
    result = run_to_targets(gedanken, worlds, [1e-1, 1e-3, 1e-5, 1e-8, 1e-11, 1e-30])
    ratios = []
    for i, world in enumerate(worlds):
        own = {name: values[i] for name, values in result.items()}
        for j, x in enumerate(world["probes"]):
            truth, rounding = surface_integral(world, x)
            for name, k in ("field", 0), ("potential", 2):
                if np.isfinite(own[name][0, j]):
                    miss = abs(own[name][:, j] - truth[k]) - rounding[k]
                    ratios.append(miss / own[f"{name}_standard_error"][:, j])
                    assert ratios[-1].max() <= 1, (name, x, world)
        if np.isfinite(own["map_field_x"][0, 1, 1]):
            truth, rounding = surface_integral(world, world["map.extent"], world["map.extent"])
            miss = np.hypot(own["map_field_x"] - truth[0], own["map_field_z"] - truth[1])[:, 1, 1]
            ratios.append((miss - rounding[0]) / own["map_field_standard_error"][:, 1, 1])
            assert ratios[-1].max() <= 1, ("map", world)
    print(len(ratios), "values; the most error over estimate, by target:", np.max(ratios, axis=0))
    assert len(ratios) > 10 * DRAWS
    # Nor is the bound idle. It gives fewer digits where the field is a small difference of pulls.
    field, error = result["field"][:, -1], result["field_standard_error"][:, -1]
    telling = np.isfinite(field) & (field != 0)
    digits = np.log10(abs(field[telling]) / error[telling])
    print("digits, by quantile:", np.quantile(digits, [0.01, 0.1, 0.25, 0.5]))
    assert np.median(digits) > 11


def test_a_loose_target_misses_no_pole_of_the_flattest_worlds(gedanken):
    """There the surface integral is too slow, so the finest result stands in for the truth."""
    rng = np.random.default_rng(99)
    worlds = [{**random_world(rng), "flattening": rng.choice([0.9, 0.97, 0.99])}
              for _ in range(DRAWS // 4)]
    for world in worlds:  # bring the map's corners to the world
        world["map.extent"] *= (1 - world["flattening"]) ** rng.random()
    result = run_to_targets(gedanken, worlds, [100, 1, 1e-2, 1e-5, 1e-30])
    for name, error in [("field", "field_standard_error"), ("map_field_x", MAPS[-1]),
                        ("map_field_z", MAPS[-1]), ("potential", "potential_standard_error")]:
        finite = np.isfinite(result[name][:, -1])
        values, errors = (np.moveaxis(result[key], 1, 0)[:, finite] for key in (name, error))
        assert np.all(abs(values - values[-1]) <= errors) and np.all(np.isfinite(errors)), name


def test_a_target_is_met_with_less_work_when_it_is_looser(gedanken):
    targets = np.array([1e-2, 1e-5, 1e-8])
    result = gedanken.run("shell", {**QUADRATURE, **ODD_WORLD, "force_exponent": 2.5,
                                    "map.resolution": 9},
                          sweep={"target_error": targets}, outputs=["default", MAPS[-1]])
    assert_array_equal(result["target_met"], 1)
    assert np.all(result["field_standard_error"].max(axis=1) <= targets)
    assert np.all(result[MAPS[-1]].max(axis=(1, 2)) <= targets)
    assert np.all(np.diff(result["samples_used"]) > 0)


@pytest.mark.parametrize("parameters, met, words", [
    ({"target_error": 1e-20}, [0, 0], "finer than rounding allows"),
    ({"target_error": 1e-9, "force_exponent": 3}, [1, 0], "the field is infinite")])
def test_a_target_that_cannot_be_met_says_so(gedanken, parameters, met, words):
    parameters = {**QUADRATURE, **parameters, "probes": [20, 50]}
    assert words in gedanken("run", gedanken.config("shell", parameters)).stderr
    assert_array_equal(gedanken.run("shell", parameters)["target_met"], met)


@pytest.mark.parametrize("choice", [QUADRATURE, {"map.method": "quadrature", "samples": 256}])
def test_the_map_of_an_offset_cavity_between_similar_ellipsoids(gedanken, choice):
    """Inside an oblate spheroid, Maclaurin's field is −2π A₁ x, and so uniform in such a cavity."""
    result = gedanken.run("shell", {**choice, "cavity_offset": 30, "flattening": 0.4,
                                    "map.resolution": 21, "map.extent": 100}, outputs=MAPS)
    e = 0.8
    a1 = np.sqrt(1 - e * e) / e ** 3 * np.arcsin(e) - (1 - e * e) / e ** 2
    inside = np.hypot(result["map_x"] - 30, result["map_z"][:, None] / 0.6) <= 50
    assert_allclose(result["map_field_x"][inside], -2 * np.pi * a1 * 30, rtol=1e-12)
    assert_allclose(result["map_field_z"][inside], 0, atol=1e-11)


def test_the_reference_curve_is_quadrature_whatever_the_method(gedanken):
    names = ["field_reference", "potential_reference"]
    exact = gedanken.run("shell", {**ODD_WORLD, **QUADRATURE})
    sampled = gedanken.run("shell", {**ODD_WORLD, "method": "cube", "samples": 1000},
                           outputs=["field", *names])
    assert_array_equal([sampled[name] for name in names], [exact["field"], exact["potential"]])
    assert np.all(sampled["field"] != exact["field"])


def test_a_ball_with_the_earths_mean_density_has_its_gravity(gedanken):
    """GM is WGS 84's. The mean radius and density are those of NASA's Earth Fact Sheet."""
    gm, radius = 3.986004418e14, 6371e3
    result = gedanken.run("shell", {**QUADRATURE, "inner_radius": 0, "outer_radius": radius,
                                    "density": 5513, "probes": [radius, -2 * radius]})
    assert_allclose(result["acceleration"], [-gm / radius ** 2, gm / radius ** 2 / 4], rtol=2e-4)
    assert_allclose(result["specific_potential_energy"], [-gm / radius, -gm / radius / 2],
                    rtol=2e-4)
    assert_allclose(result["mass"], 5.9722e24, rtol=2e-4)


def test_from_afar_any_world_pulls_as_its_mass(gedanken):
    maps = ["map_acceleration_x", "map_acceleration_z", "map_acceleration"]
    result = gedanken.run("shell", {**QUADRATURE, **ODD_WORLD, "density": 2700,
                                    "probes": [-3e4, 3e4], "map.resolution": 2, "map.extent": 3e4},
                          outputs=["default", *maps])
    pull = 6.6743e-11 * result["mass"] / 9e8
    assert_allclose(np.diff(result["acceleration"]) / 2, -pull, rtol=1e-5)
    assert_allclose(result["acceleration_standard_error"] / result["field_standard_error"],
                    6.6743e-11 * 2700)
    assert_allclose([result[name][0, 1] for name in maps],
                    pull / 2 * np.array([-0.5 ** 0.5, 0.5 ** 0.5, 1]), rtol=1e-3)


@pytest.mark.parametrize("parameters, key", [
    ({"density": 2700, "force_exponent": 3, "samples": 256}, "density"),
    ({**QUADRATURE, "samples": 256}, "samples"),
    ({**QUADRATURE, "map.samples": 256}, "map.samples"),
    ({**QUADRATURE, "target_error": 1, "max_samples": 256}, "max_samples"),
    ({"target_error": 1, "sample_until_trusted": True}, "sample_until_trusted")])
def test_a_key_with_no_effect_is_named(gedanken, parameters, key):
    assert key in gedanken("run", gedanken.config("shell", parameters), status=None).stderr


def test_the_starter_gives_nine_digits_with_no_note(gedanken):
    parameters = json.loads(gedanken("new", "shell").stdout)["parameters"]
    assert "note" not in gedanken("run", gedanken.config("shell", parameters)).stderr
    result = gedanken.run("shell", parameters)
    assert_allclose(result["field"], result["field_exact"], rtol=1e-9, atol=1e-9)
    assert set(result["region"]) == {0, 1, 2, 3, 4}
