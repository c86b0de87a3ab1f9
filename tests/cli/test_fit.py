"""Fits to tables made from closed forms.

Under constant gravity a jump's height is v t - g t^2 / 2, and its apex v^2 / (2 g).
"""
import json

import h5py
import numpy as np
import pytest

from harness import ROOT, read_datasets

FLAT = {"gravity.exponent": 0, "radius": 1000}
VARY = {"launch_speed": {"from": 1, "to": 20}, "surface_gravity": {"from": 1, "to": 30}}


def height(time):
    return 6 * time - 7.5 * time**2 / 2


def write_table(gedanken, name="data.csv", **columns):
    rows = [",".join(map(str, row)) for row in zip(*columns.values())]
    (gedanken.folder / name).write_text("\n".join([",".join(columns), *rows]) + "\n")


def fit(gedanken, vary=VARY, table="data.csv", parameters=FLAT, experiment="jump", **keys):
    """The result and the messages."""
    config = gedanken.config(experiment, parameters, search={"vary": vary, "fit": table}, **keys)
    messages = gedanken("run", config.name, "-o", "out.h5").stderr
    return read_datasets(gedanken.folder / "out.h5"), messages


def test_an_instruments_file(gedanken):
    time = np.sort(np.random.default_rng(1).uniform(-0.05, 1.5, 20000))
    rows = [f"{i};{t!r};{height(t)!r};21.5".replace(".", ",") for i, t in enumerate(time.tolist())]
    rows[5000] = rows[5000].rsplit(";", 2)[0] + ";;21,5"
    text = "\r\n".join(["Logger 3000", "", "Sample no;Time (s);Height [m];Temperature", *rows])
    (gedanken.folder / "data.csv").write_text(text, encoding="utf-8-sig")
    result, messages = fit(gedanken)
    assert result["launch_speed"] == pytest.approx(6, rel=1e-7)
    assert result["surface_gravity"] == pytest.approx(7.5, rel=1e-7)
    assert result["search_converged"] and result["fit_rms_error"] < 1e-7
    assert np.array_equal(result["fit_position"], np.delete(time, 5000)[np.delete(time, 5000) >= 0])
    assert "before time 0" in messages and "Temperature" in messages
    gedanken("plot", "out.h5")
    assert (gedanken.folder / "out_fit.png").exists()


@pytest.mark.parametrize("weighted", [False, True])
def test_errors_are_those_of_linear_regression(gedanken, weighted):
    time = np.linspace(0.05, 1.4, 40)
    sigma = 0.01 * (1 + 4 * time * weighted)
    measured = height(time) + 0.7 * sigma * np.random.default_rng(2).normal(size=40)
    write_table(gedanken, time=time, height=measured,
                **({"height_standard_error": sigma} if weighted else {}))
    result, _ = fit(gedanken)
    design = np.column_stack([time, -time**2 / 2]) / sigma[:, None]
    best, (squares,), *_ = np.linalg.lstsq(design, measured / sigma, rcond=None)
    errors = np.sqrt(np.diag(np.linalg.inv(design.T @ design)) * (1 if weighted else squares / 38))
    np.testing.assert_allclose([result[key] for key in VARY], best, rtol=1e-6)
    np.testing.assert_allclose([result[key + "_standard_error"] for key in VARY], errors, rtol=1e-5)
    np.testing.assert_allclose(result["fit_residual"], measured - design @ best * sigma, atol=1e-6)


@pytest.mark.costly
@pytest.mark.parametrize("memory", [0, 0.7])
def test_two_standard_errors_cover_the_truth(gedanken, memory):
    """The model is not linear in the radius. `memory` correlates each error with the last.

    The distance r from the center obeys r'' = g r / R, with r = R and r' = -v at the start.
    """
    time = np.linspace(0.01, 1.2, 150)
    rate = np.sqrt(9.8 / 8)
    true = 8 - 8 * np.cosh(rate * time) + 6 / rate * np.sinh(rate * time)
    random = np.random.default_rng(3)
    configs = []
    for index in range(200):
        noise = random.normal(size=170)
        for i in range(1, 170):
            noise[i] += memory * noise[i - 1]
        write_table(gedanken, f"{index}.csv", time=time, height=true + 0.003 * noise[20:])
        vary = {"launch_speed": {"from": 3, "to": 8},
                "radius": {"from": 2, "to": 100, "spacing": "log"}}
        configs.append(gedanken.config("jump", name=str(index), outputs=["status"],
                                       search={"vary": vary, "fit": f"{index}.csv"}))
    gedanken("run", *configs)
    results = [read_datasets(path) for path in (gedanken.folder / "results").glob("*.h5")]
    assert all(result["search_converged"] for result in results)
    for key, value in (("launch_speed", 6), ("radius", 8)):
        covered = np.mean([abs(r[key] - value) < 2 * r[key + "_standard_error"] for r in results])
        assert 0.9 <= covered <= 0.99, key


@pytest.mark.costly
def test_kramers_sphere_gives_the_coefficients_of_a_panel_code(gedanken):
    """Capytaine 2.3.1 has 3.016 kg and 13.79 N s/m at the natural frequency."""
    gedanken("run", ROOT / "configs/examples/search_kramer_sphere.json", "-o", "out.h5",
             "--set", "hull.triangles=1000")
    result = read_datasets(gedanken.folder / "out.h5")
    assert result["radiation.added_mass[2]"] == pytest.approx(3.016, rel=0.05)
    assert result["radiation.linear_damping[2]"] == pytest.approx(13.79, rel=0.05)


def test_rows_set_parameters_and_several_outputs_are_fitted(gedanken):
    speed = np.array([2, 3, 3, 5, 8.0])
    write_table(gedanken, launch_speed=speed, apex_height=speed**2 / 15,
                flight_time=2 * speed / 7.5)
    result, _ = fit(gedanken, {"surface_gravity": VARY["surface_gravity"]})
    assert result["surface_gravity"] == pytest.approx(7.5, rel=1e-8)
    assert np.array_equal(result["fit_position"][result["fit_column"] == 1], speed)
    with h5py.File(gedanken.folder / "out.h5") as file:
        assert json.loads(file.attrs["config"])["search"]["fit"] == {
            "file": "data.csv", "columns": ["launch_speed", "apex_height", "flight_time"]}


def test_a_component_and_a_derived_column(gedanken):
    time = np.linspace(0, 1.5, 20)
    write_table(gedanken, time=time, position_y=height(time) - 1000, laser=1000 * height(time),
                apex_height=0 * time)
    for column in ("position_y", "laser"):
        result, _ = fit(gedanken, table={"file": "data.csv", "columns": ["time", column]},
                        derived={"laser": {"formula": "1000 * height", "units": "mm"}})
        assert result["launch_speed"] == pytest.approx(6, rel=1e-6)


def test_a_series_that_ends_early_is_held_at_its_last_value(gedanken):
    """The jump lands at 1.6 s. Its last sample before that stands for the long tail."""
    time = np.arange(0.005, 50, 0.01)
    held = height(np.minimum(time, 1.595))
    write_table(gedanken, time=time, height=held)
    result, _ = fit(gedanken, {"launch_speed": {"from": 5.999, "to": 6.001}},
                    parameters={**FLAT, "surface_gravity": 7.5})
    assert result["fit_model"] == pytest.approx(held, abs=1e-6)


def test_a_gap_in_the_middle_of_a_series_is_not_filled(gedanken):
    """The formula has no value around the apex, whatever the speed."""
    write_table(gedanken, time=[0.1, 0.2, 0.8, 1.4], root=[1, 1, 1, 1])
    search = {"vary": {"launch_speed": {"from": 5.9, "to": 6.1}}, "fit": "data.csv"}
    config = gedanken.config("jump", {**FLAT, "surface_gravity": 7.5}, search=search,
                             derived={"root": "sqrt(2 - height)"})
    assert "root has no finite value" in gedanken("run", config, "-o", "out.h5", status=1).stderr


def test_keys_that_the_data_cannot_tell_apart(gedanken):
    write_table(gedanken, apex_height=[2.4, 2.41, 2.39, 2.4])
    result, messages = fit(gedanken, {**VARY, "time_step": {"from": 0.1, "to": 1}})
    assert "cannot tell launch_speed from surface_gravity" in messages
    assert "cannot tell time_step" in messages
    assert np.isinf([result[key + "_standard_error"] for key in (*VARY, "time_step")]).all()
    assert result["apex_height"] == pytest.approx(2.4, rel=1e-6)


def test_a_fit_that_ends_on_a_bound(gedanken):
    time = np.linspace(0, 1, 30)
    write_table(gedanken, time=time, height=height(time))
    result, messages = fit(gedanken, {**VARY, "launch_speed": {"from": 1, "to": 5.9}})
    square = time**2 / 2
    assert result["surface_gravity"] == pytest.approx(
        square @ (5.9 * time - height(time)) / (square @ square), rel=1e-6)
    assert (result["launch_speed"], result["search_on_bound"], result["search_converged"]) == (5.9,
                                                                                               1, 1)
    assert "upper bound of launch_speed" in messages and "follow a pattern" in messages


def test_shards_need_no_table_and_a_changed_one_is_not_reused(gedanken):
    time = np.linspace(0, 1, 30)
    write_table(gedanken, time=time, height=height(time))
    fit(gedanken, sweep={"radius": [100, 200]})
    for index in range(2):
        gedanken("run", "config.json", "--shard", f"{index}/2", "-o", f"shard{index}.h5")
    assert "took 2" in gedanken("run", "config.json", "--reuse", "out.h5", "-o", "same.h5").stderr
    write_table(gedanken, time=time, height=1.1 * height(time))
    assert "data.csv has changed" in gedanken("run", "config.json", "--reuse", "out.h5").stderr
    (gedanken.folder / "data.csv").unlink()
    gedanken("merge", "shard0.h5", "shard1.h5", "-o", "merged.h5")
    assert len({(gedanken.folder / f"{name}.h5").read_bytes() for name in ("out", "merged",
                                                                           "same")}) == 1


@pytest.mark.parametrize("text, message", [
    ("time,hieght\n0,1\n", 'did you mean "height"'),
    ("time\n0\n1\n", "no column named for an output"),
    ("height\n1\n2\n", 'needs a column "time"'), ("time,height\n0.5,1\n", "cannot fix 2"),
    ("time,height (mm)\n0,1\n1,2\n", "mm"), ("time,height\n0,1\n1,x\n", "data.csv:3"),
    ("time,height,height_standard_error\n0,1,1\n1,2,0\n", "above 0"),
    ("time,height,turn_angle,height_standard_error\n0,1,1,1\n1,2,1,1\n", "for all outputs or"),
    ("time,position\n0,1\n1,2\n", "picks a component"),
    ("launch_speed,apex_height\n1,1\n2,2\n", "the search sets launch_speed"),
    ("radius,apex_height\n1,1\n-2,2\n", "data.csv:3: radius must be"),
    ("time,height\n0,1\n9,2\n", "past the duration"),
])
def test_refusals(gedanken, text, message):
    (gedanken.folder / "data.csv").write_text(text)
    assert message in gedanken.refusal("jump", {"duration": 2},
                                       search={"vary": VARY, "fit": "data.csv"})
