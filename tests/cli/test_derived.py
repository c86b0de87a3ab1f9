"""Outputs defined by formula, against numpy on the outputs that they are made from."""
import h5py
import numpy as np
import pytest

from harness import read_datasets

RADII = {"radius": {"from": 10, "to": 1000, "count": 3000}}


@pytest.mark.parametrize("formula, value", [
    ("1 + 2 * 3 - 4 / 8", 6.5), ("10 - 4 - 3", 3), ("12 / 3 / 2", 2), ("2 ^ 3 ^ 2", 512),
    ("-2 ^ 2", -4), ("2 ^ -1", 0.5), ("3 * -2", -6), ("3--2", 5), ("+1.5e-3 + 1E+2 + .5", 100.5015),
    ("(1 < 2) + (2 <= 2) + (3 > 4) + (4 >= 5) + (1 == 1) + (1 != 1)", 3), ("1 + 1 < 3", 1),
    ("atan2(1, -1) / pi", 0.75), ("min(2, 3) * max(2, 3)", 6), ("log(exp(2)) + log10(1000)", 5),
    ("sin(pi / 6) + cos(0) + tan(pi / 4) + sqrt(abs(-9))", 5.5),
    ("(asin(1) + acos(0) + atan(1)) / pi", 1.25), ("gravity.exponent * output_samples", 201),
    ("outer_radius / radius", 2), ("sqrt(-1) < 1", np.nan), ("lands", 1),
])
def test_arithmetic(gedanken, formula, value):
    result = gedanken.run("jump", {"shaft": "outer" in formula}, derived={"x": formula},
                          outputs=["x"])
    np.testing.assert_allclose(result["x"], value, rtol=1e-14)


def test_series_reductions_and_components(gedanken):
    result = gedanken.run(
        "jump", {"horizontal_speed": 3, "duration": 2, "output_samples": 700},
        sweep={"launch_speed": [3, 5]},
        derived={"above": "height - mean(height)", "spread": "rms(above)", "end": "last(height)",
                 "start": "first(position[y])", "twice": "2 * position", "top": "max(height)",
                 "x_sum": "sum(position[0])", "low": "min(position)", "gap": "landing_position[x]"})
    height, position = result["height"], result["position"]
    assert np.isnan(height[:, -1]).all()
    expected = {
        "above": height - np.nanmean(height, 1, keepdims=True), "spread": np.nanstd(height, 1),
        "end": [row[np.isfinite(row)][-1] for row in height], "start": position[:, 0, 1],
        "twice": 2 * position, "top": np.nanmax(height, 1), "x_sum": np.nansum(position[..., 0], 1),
        "low": np.nanmin(position, (1, 2)), "gap": result["landing_position"][:, 0]}
    for name, value in expected.items():
        np.testing.assert_allclose(result[name], value, rtol=1e-12, atol=1e-14, err_msg=name)


def test_what_a_formula_needs_is_computed_and_not_written(gedanken):
    keys = {"derived": {"reach": "landing_distance + 0", "top": {"formula": "max(height)"},
                        "work": {"formula": "top * 9.8", "units": "J/kg",
                                 "long_name": "work done"}},
            "sweep": {"horizontal_speed": [1, 2, 3]}}
    path = gedanken.result("jump", outputs=["flight_time"], **keys)
    lean = read_datasets(path)
    full = gedanken.run("jump", name="full", outputs=["default", "landing_distance"], **keys)
    assert not {"height", "time", "landing_distance"} & set(lean)
    assert np.array_equal(lean["reach"], full["landing_distance"])
    assert np.array_equal(lean["top"], np.nanmax(full["height"], 1))
    with h5py.File(path) as file:
        assert [file[name].attrs["units"] for name in ("reach", "top", "work")] in (
            ["m", "m", "J/kg"], [b"m", b"m", b"J/kg"])
    assert "work" in gedanken("export", path).stdout.splitlines()[0]
    gedanken("plot", path, "--y", "work")
    gedanken("run", path, "-o", "again.h5")
    gedanken("compare", path, "again.h5")


def test_columns_give_the_bits_of_single_points(gedanken):
    derived = {"a": "apex_height / radius ^ 1.5 + lands", "b": "log(a - 1.01) * flight_time"}
    columns = gedanken.run("jump", sweep=RADII, derived=derived, outputs=["b"])
    apart = gedanken.run("jump", {"output_samples": 2}, sweep=RADII, derived=derived,
                         outputs=["apex_height", "height"])
    assert columns["b"].tobytes() == apart["b"].tobytes() and np.isnan(apart["b"]).any()
    np.testing.assert_allclose(columns["a"], apart["apex_height"] / apart["radius"] ** 1.5 + 1)


def test_a_log_of_events_keeps_its_length(gedanken):
    result = gedanken.run("billiards", {"duration": 1}, outputs=["event_time"],
                          derived={"late": "event_time + 1", "final": "last(event_time)"})
    assert np.array_equal(result["late"], result["event_time"] + 1)
    assert result["final"] == result["event_time"][-1]


def test_a_new_formula_reuses_the_points_and_an_edited_one_is_worked_out_again(gedanken):
    sweep = {"radius": [10, 20, 30]}
    gedanken.result("jump", name="old", sweep=sweep, derived={"x": "2 * apex_height"})
    keys = {"sweep": sweep, "derived": {"x": "3 * max(height) + duration"}, "outputs": ["x"]}
    fresh = gedanken.result("jump", **keys)
    assert "took 3 of 3" in gedanken("run", "config.json", "--reuse", "old.h5", "-o",
                                     "new.h5").stderr
    assert (gedanken.folder / "new.h5").read_bytes() == fresh.read_bytes()
    assert "took 3 of 3" in gedanken("run", "config.json", "--reuse", "new.h5", "-o", "b.h5").stderr
    gedanken.config("jump", **{**keys, "derived": {"x": "max(height)"}})
    assert "lacks the output height" in gedanken("run", "config.json", "--reuse", "new.h5").stderr


@pytest.mark.parametrize("derived, message", [
    ({"x": "2 * apex_heigth"}, 'column 5 of "2 * apex_heigth": unknown name "apex_heigth" (did you '
                               'mean "apex_height"?)'),
    ({"x": "sqr(2)"}, 'did you mean "sqrt"'), ({"x": "y", "y": "1"}, "derived above"),
    ({"x": "x"}, "unknown name"), ({"x": "(1 + 2"}, "ends too soon"),
    ({"x": "1 +"}, "ends too soon"),
    ({"x": ""}, "ends too soon"), ({"x": "1 + 2)"}, "column 6"), ({"x": "2 radius"}, "column 3"),
    ({"x": "2radius"}, "needs its *"), ({"x": "2 ** 3"}, "written with ^"),
    ({"x": "1,5"}, "decimal"),
    ({"x": "radius = 3"}, "column 8"), ({"x": "system('ls')"}, "only names"),
    ({"x": "1 ? 2 : 3"}, "only names"), ({"x": "1e999"}, "no number"),
    ({"x": "sin(1, 2)"}, "2 arg"),
    ({"x": "mean(radius)"}, "single number"), ({"x": "height + position"}, "different axes"),
    ({"x": "position[z]"}, "choices are x, y"), ({"x": "height[3]"}, "no axis of names"),
    ({"x": "integrator"}, "not a number"), ({"x": "launch_speed_ratio"}, "no value in this config"),
    ({"x": "apex_height_exact"}, "exists only when"), ({"x": "+".join("1" * 200)}, "limit"),
    ({"x": "1" * 2000}, "limit"), ({"radius": "1"}, "already has"), ({"a b": "1"}, "long_name"),
    ({"x": 3}, "in quotes"), ({"x": {"formula": "1", "unit": "m"}}, "units"), (["x"], "an object"),
])
def test_refusals(gedanken, derived, message):
    assert message in gedanken.refusal("jump", derived=derived)


def test_a_name_that_a_fit_writes_is_refused(gedanken):
    (gedanken.folder / "apex.csv").write_text("apex_height\n1.4\n1.3\n")
    assert "the search writes an output named" in gedanken.refusal(
        "jump", derived={"launch_speed_standard_error": "1"},
        search={"vary": {"launch_speed": {"from": 1, "to": 8}}, "fit": "apex.csv"})
