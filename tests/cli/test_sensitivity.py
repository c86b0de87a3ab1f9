"""Saltelli's draws, and Sobol's indices from them."""
import csv
import io
import json
from math import pi

import numpy as np
import pytest

from harness import Gedanken, read_datasets
from test_plot import pictures, svg_texts

# Ishigami's function, sin x1 + a sin^2 x2 + b x3^4 sin x1, with each x uniform on (-pi, pi). Three
# parameters of a jump stand for the x, less 10. The partial variances follow by integration.
A, B = 7, 0.1
KEYS = ["radius", "launch_speed", "surface_gravity"]
ISHIGAMI = (f"sin(radius - 10) * (1 + {B} * (surface_gravity - 10)^4)"
            f" + {A} * sin(launch_speed - 10)^2")
V1, V2, V13 = (1 + B * pi**4 / 5)**2 / 2, A**2 / 8, 8 * B**2 * pi**8 / 225
EXACT = {"first_order": np.array([V1, V2, 0]) / (V1 + V2 + V13),
         "total": np.array([V1 + V13, V2, V13]) / (V1 + V2 + V13)}


def draws(count, design="saltelli"):
    return {"draws": {"design": design, "count": count,
                      "ranges": {key: {"from": 10 - pi, "to": 10 + pi} for key in KEYS}}}


def rows_of(done):
    return list(csv.DictReader(io.StringIO(done.stdout)))


def column(rows, name):
    return np.array([float(row[name]) for row in rows])


@pytest.fixture(scope="module")
def ishigami(tmp_path_factory):
    derived = {"f": ISHIGAMI, "raised": "f + 1e6", "same": "3", "gaps": "sqrt(f + 5)"}
    return Gedanken(tmp_path_factory.mktemp("ishigami")).result(
        "jump", sweep=draws(4096), derived=derived, outputs=["f"])


@pytest.mark.parametrize("output", ["f", "raised"])
def test_the_indices_of_ishigamis_function(gedanken, ishigami, output):
    rows = rows_of(gedanken("export", ishigami, output, "--sensitivity"))
    assert list(rows[0]) == ["key", "first_order", "total", "first_order_standard_error",
                             "total_standard_error"]
    assert [row["key"] for row in rows] == KEYS
    for name, exact in EXACT.items():
        miss, errors = abs(column(rows, name) - exact), column(rows, f"{name}_standard_error")
        assert np.all(miss < 0.01) and np.all(miss < 2 * errors) and np.all(errors < 0.03)


def test_the_errors_are_those_of_a_bootstrap(gedanken, ishigami):
    groups = read_datasets(ishigami)["f"].reshape(-1, 5)
    estimates = []
    for picks in np.random.default_rng(1).integers(len(groups), size=(300, len(groups))):
        f = groups[picks] - groups[picks, :2].mean()
        change = f[:, 2:] - f[:, :1]
        estimates.append([(f[:, 1:2] * change).mean(0), (change**2).mean(0) / 2] / f[:, :2].var())
    rows = rows_of(gedanken("export", ishigami, "f", "--sensitivity"))
    found = [column(rows, f"{name}_standard_error") for name in EXACT]
    np.testing.assert_allclose(found, np.std(estimates, axis=0), rtol=0.15)


def test_gaps_are_told_and_a_constant_has_no_indices(gedanken, ishigami):
    assert "of 4096 groups" in gedanken("export", ishigami, "gaps", "--sensitivity").stderr
    rows = rows_of(gedanken("export", ishigami, "f", "same", "--sensitivity"))
    assert [row["output"] for row in rows] == 3 * ["f"] + 3 * ["same"]
    assert np.isnan(column(rows[3:], "total")).all()
    assert "no variance" in gedanken("plot", ishigami, "--script", "sensitivity", "--y", "same",
                                     "-o", ".", status=2).stderr


def test_a_mean_counts_only_the_independent_draws(gedanken, ishigami):
    row, = rows_of(gedanken("export", ishigami, "f", "--mean", "draw"))
    assert float(row["f"]) == pytest.approx(A / 2, abs=0.01)
    assert float(row["f_standard_error"]) == pytest.approx(((V1 + V2 + V13) / 8192)**0.5, rel=0.01)


def test_the_default_picture_is_a_bar_chart_with_the_largest_first(gedanken, ishigami):
    gedanken("plot", ishigami, "-o", ".", "--format", "svg")
    assert pictures(gedanken.folder, "*.svg") == [
        f"config_{name}_sensitivity.svg" for name in ["f", "gaps", "raised"]]
    texts = svg_texts(gedanken.folder / "config_f_sensitivity.svg")
    assert [text for text in texts if text.replace(" ", "_") in KEYS] == [
        "radius", "launch speed", "surface gravity"]


def test_each_place_along_another_axis_has_its_own_indices(gedanken):
    path = gedanken.result("jump", sweep={**draws(256), "gravity.exponent": [0, 1]},
                           derived={"f": "radius + 2 * gravity.exponent * launch_speed"},
                           outputs=["f"])
    rows = rows_of(gedanken("export", path, "f", "--sensitivity"))
    assert list(column(rows, "gravity.exponent")) == [0, 0, 0, 1, 1, 1]
    # A term's share of the variance of a sum goes as the square of its factor: 1 to 0, or 1 to 4.
    np.testing.assert_allclose(column(rows, "total"), [1, 0, 0, 0.2, 0.8, 0], atol=0.02)


def test_the_stored_config_repeats_the_design_even_with_a_key_fixed(gedanken):
    config = gedanken.config("jump", sweep=draws(8), outputs=["apex_height"])
    gedanken("run", config, "--set", "radius=10", "-o", "a.h5")
    assert len(read_datasets(gedanken.folder / "a.h5")["draw"]) == 8 * 4
    assert json.loads(gedanken("show", "a.h5", "--config").stdout)["sweep"]["draws"]["count"] == 8
    gedanken("run", "a.h5", "-o", "b.h5")
    gedanken("compare", "a.h5", "b.h5")


def test_what_cannot_give_indices_is_refused(gedanken, ishigami):
    plain = gedanken.result("jump", sweep=draws(10, "sobol"), outputs=["apex_height"])
    for arguments, words in [([plain], '"saltelli"'), ([ishigami, "--at", "draw=3"], "all of the"),
                             ([ishigami, "--mean", "draw"], "not both"),
                             ([ishigami, "--format", "png"], "for tables")]:
        assert words in gedanken("export", *arguments, "--sensitivity", status=2).stderr
    assert "limit" in gedanken.refusal("jump", sweep=draws(3_000_000))
    assert "2 or more" in gedanken.refusal("jump", sweep=draws(1))
