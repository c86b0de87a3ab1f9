"""Grids, cases, draws and replicates, and the shapes that they give a result."""
from decimal import Decimal

import h5py
import numpy as np
import pytest

from harness import read_datasets


def apex(radius, speed, gravity=9.8):
    """Gravity falls off as g (1 - h / R), so the energy gives v^2 / 2 = g (h - h^2 / 2R)."""
    return radius * (1 - np.sqrt(1 - speed**2 / (gravity * radius)))


def test_grid_axes_come_in_the_order_written(gedanken):
    result = gedanken.run("jump", sweep={"launch_speed": [3, 5], "radius": [10, 20, 40]})
    np.testing.assert_allclose(result["apex_height"],
                               apex(np.array([10, 20, 40]), np.array([[3], [5]])), rtol=1e-12)
    assert result["height"].shape[:2] == (2, 3) and not result["status"].any()


@pytest.mark.parametrize("values, expected", [
    ({"from": 1, "to": 2, "step": 0.1}, [1, 1.1, 1.2, 1.3, 1.4, 1.5, 1.6, 1.7, 1.8, 1.9, 2]),
    ({"from": 0.7, "to": 0.1, "count": 2}, [0.7, 0.1]),
    ({"from": 1, "to": 1000, "count": 4, "spacing": "log"}, [1, 10, 100, 1000]),
])
def test_ranges_land_on_round_values(gedanken, values, expected):
    assert list(gedanken.run("jump", sweep={"radius": values})["radius"]) == expected


@pytest.mark.parametrize("key, start, step, count", [
    ("launch_speed", "0.1", "0.1", 13), ("launch_speed", "0.1", "0.1", 7),
    ("launch_speed", "2.35", "-0.15", 12), ("gravity.exponent", "-0.3", "0.1", 13),
    ("radius", "6371000.1", "0.001", 50), ("horizontal_speed", "1e-30", "1.1e-30", 20),
    ("launch_speed", "0.1", "0.00001", 100001),
])
def test_a_step_gives_the_decimals_that_one_would_type(gedanken, key, start, step, count):
    typed = [float(Decimal(start) + i * Decimal(step)) for i in range(count)]
    sweep = {key: {"from": typed[0], "to": typed[-1], "step": float(step)}}
    assert list(gedanken.run("jump", sweep=sweep, outputs=["apex_height"])[key]) == typed


def test_a_count_or_a_step_that_is_no_decimal_divides_evenly(gedanken):
    by_count = gedanken.run("jump", sweep={"launch_speed": {"from": 0.1, "to": 1.3, "count": 13}})
    assert by_count["launch_speed"][1] == (0.1 * 11 + 1.3) / 12 != 0.2
    thirds = {"launch_speed": {"from": 1, "to": 2, "step": 0.333333333333}}
    assert list(gedanken.run("jump", sweep=thirds)["launch_speed"]) == [1, 4 / 3, 5 / 3, 2]


def test_many_batches_and_chunks_keep_every_point_in_place(gedanken):
    sweep = {"launch_speed": [2, 3], "radius": {"from": 10, "to": 20, "count": 1100003}}
    result = gedanken.run("jump", sweep=sweep, outputs=["apex_height"])
    radius = np.linspace(10, 20, 1100003)
    np.testing.assert_allclose(result["radius"], radius, rtol=1e-15)
    np.testing.assert_allclose(result["apex_height"], apex(radius, np.array([[2], [3]])),
                               rtol=1e-12)


def test_a_point_equals_a_single_run_to_the_bit(gedanken):
    fixed = {"method": "uniform", "samples": 2000}
    swept = gedanken.run("shell", fixed, sweep={"inner_radius": [40, 50], "replicates": 3})
    single = gedanken.run("shell", {**fixed, "inner_radius": 50})
    np.testing.assert_array_equal(swept["field"][1, 0], single["field"])
    assert len({tuple(field) for field in swept["field"][1]}) == 3


def test_cases_fall_back_to_parameters_and_may_switch_alternatives(gedanken):
    result = gedanken.run("jump", {"radius": 20, "launch_speed": 2}, sweep={"cases": [
        {"label": "plain"}, {"launch_speed": 4, "radius": 10}, {"launch_speed_ratio": 0.6}]})
    assert list(result["case"]) == ["plain", "case 1", "case 2"]
    np.testing.assert_array_equal(result["radius"], [20, 10, 20])
    np.testing.assert_array_equal(result["launch_speed"], [2, 4, np.nan])
    np.testing.assert_array_equal(result["launch_speed_ratio"], [np.nan, np.nan, 0.6])
    np.testing.assert_allclose(result["apex_height"], [apex(20, 2), apex(10, 4), 4], rtol=1e-12)


def test_paired_lists_go_in_step(gedanken):
    result = gedanken.run("jump", sweep={"cases": {
        "radius": {"from": 10, "to": 30, "count": 3}, "launch_speed": [3, 4, 5]}})
    np.testing.assert_allclose(result["apex_height"],
                               apex(np.array([10, 20, 30]), np.array([3, 4, 5])), rtol=1e-12)


@pytest.mark.parametrize("from_file, listed", [
    ({"output_times": ["times.csv", [0.3]]}, {"output_times": [[0.1, 0.2], [0.3]]}),
    ([{"output_times": "times.csv"}], [{"output_times": [0.1, 0.2]}]),
    ("cases.csv", [{"output_times": [0.1, 0.2]}]),
], ids=["paired", "listed", "csv"])
def test_cases_store_a_list_from_a_file_as_its_values(gedanken, from_file, listed):
    """Otherwise a checkpoint would still be taken after the file had been edited."""
    (gedanken.folder / "times.csv").write_text("time\n0.1\n0.2\n")
    (gedanken.folder / "cases.csv").write_text("output_times\ntimes.csv\n")
    assert (gedanken.result("jump", name="a", sweep={"cases": from_file}).read_bytes()
            == gedanken.result("jump", name="b", sweep={"cases": listed}).read_bytes())


def draws(design, count=64):
    return {"count": count, "design": design, "ranges": {
        "radius": {"from": 10, "to": 1000, "spacing": "log"}, "launch_speed": {"from": 1, "to": 5}}}


def shares(result):
    return np.log(result["radius"] / 10) / np.log(100), (result["launch_speed"] - 1) / 4


@pytest.mark.parametrize("design", ["latin_hypercube", "sobol"])
def test_draws_put_one_value_in_each_stratum(gedanken, design):
    result = gedanken.run("jump", sweep={"draws": draws(design)})
    for share in shares(result):
        assert sorted((share * 64).astype(int)) == list(range(64))
    assert abs(np.corrcoef(shares(result))[0, 1]) < 0.4
    np.testing.assert_allclose(result["apex_height"],
                               apex(result["radius"], result["launch_speed"]), rtol=1e-9)
    reseeded = gedanken.run("jump", sweep={"draws": draws(design)}, seed=2)
    assert not np.isin(reseeded["radius"], result["radius"]).any()


def test_sobol_draws_fill_every_cell_of_a_square(gedanken):
    across, up = shares(gedanken.run("jump", sweep={"draws": draws("sobol")}))
    assert len(set(zip((across * 8).astype(int), (up * 8).astype(int)))) == 64


def test_drawn_whole_numbers_are_equally_likely(gedanken):
    sweep = {"draws": {"count": 30, "ranges": {"output_samples": {"from": 2, "to": 4}}}}
    assert list(np.bincount(gedanken.run("jump", sweep=sweep)["output_samples"])[2:]) == [10] * 3


def test_all_kinds_of_axis_combine(gedanken):
    path = gedanken.result("jump", {"output_samples": 5}, sweep={
        "replicates": 2, "draws": draws("sobol", 4), "gravity": {"exponent": [0, 1, 2]},
        "cases": [{"surface_gravity": 1}]})
    with h5py.File(path) as file:
        assert [axis[0].name for axis in file["height"].dims] == [
            "/replicate", "/draw", "/gravity.exponent", "/case", "/sample"]
        assert file["height"].attrs["coordinates"] == "radius launch_speed surface_gravity time"


def test_shorter_outputs_are_padded_on_every_axis(gedanken):
    keys = {"outputs": ["position"]}
    swept = gedanken.run("billiards", sweep={"gas.count": [4, 9], "output_samples": [5, 3]}, **keys)
    single = gedanken.run("billiards", {"gas.count": 4, "output_samples": 3}, **keys)
    expected = np.full((5, 9, 2), np.nan)
    expected[:3, :4] = single["position"]
    np.testing.assert_array_equal(swept["position"][0, 1], expected)
    assert not np.isnan(swept["position"][1, 0]).any()


def test_images_of_two_sizes_are_padded_with_black_across_chunks(gedanken):
    cases = [{"camera.width": 500, "camera.height": 400},
             {"camera.width": 520, "camera.height": 8}]
    fixed = {"camera.supersampling": 1}
    path = gedanken.result("black_hole", fixed, sweep={"cases": cases}, outputs=["image", "fate"])
    single = gedanken.run("black_hole", {**fixed, **cases[0]}, name="one", outputs=["image"])
    with h5py.File(path) as file:
        np.testing.assert_array_equal(file["image"][0, :, :500], single["image"])
        assert not file["image"][0, :, 500:].any() and not file["image"][1, 8:].any()
        assert "_FillValue" not in file["image"].attrs
        assert (file["fate"][1, 8:] == file["fate"].attrs["_FillValue"]).all()
        assert file["image"].compression == file["fate"].compression == "gzip"


def test_a_failed_point_keeps_its_reason_and_the_rest_go_on(gedanken):
    config = gedanken.config("jump", {"launch_height": 15},
                             sweep={"launch_speed": [1, 2], "radius": [20, 10, 30]})
    message = gedanken("run", config, "-o", "out.h5", status=1).stderr
    assert "2 of 6 points failed" in message and "launch_speed = 2, radius = 10" in message
    result = read_datasets(gedanken.folder / "out.h5")
    np.testing.assert_array_equal(result["status"], [[0, 1, 0]] * 2)
    assert list(result["failure"]) == [1, 4] and "radius" in result["failure_reason"][1]
    assert np.isnan(result["apex_height"][:, 1]).all() and np.isnan(result["height"][:, 1]).all()
    assert (result["apex_height"][:, [0, 2]] > 15).all()
    assert result["failure_reason"][0] in gedanken("show", "out.h5").stdout


def test_failures_inside_a_batch_leave_their_neighbors_whole(gedanken):
    fixed = {"launch_height": 15, "output_samples": 3}
    speeds = {"from": 1, "to": 2, "count": 3000}
    mixed = gedanken.run("jump", fixed, sweep={"launch_speed": speeds, "radius": [20, 10, 30]},
                         status=1)
    good = gedanken.run("jump", fixed, sweep={"launch_speed": speeds, "radius": [20, 30]})
    np.testing.assert_array_equal(mixed["height"][:, [0, 2]], good["height"])
    np.testing.assert_array_equal(mixed["failure"], np.arange(1, 9000, 3))


def test_integers_carry_a_fill_value_only_when_they_need_one(gedanken):
    with h5py.File(gedanken.result("jump", sweep={"launch_height": [0, 1]})) as file:
        assert "_FillValue" not in file["lands"].attrs
    with h5py.File(gedanken.result("jump", sweep={"launch_height": [0, 11]}, status=1)) as file:
        assert list(file["lands"]) == [1, file["lands"].attrs["_FillValue"]]
        assert "_FillValue" not in file["status"].attrs


def test_check_counts_points_and_bytes_and_writes_nothing(gedanken):
    config = gedanken.config("jump", {"output_samples": 1000}, outputs=["height"],
                             sweep={"radius": {"from": 10, "to": 20, "count": 50}, "replicates": 4})
    report = gedanken("check", config).stdout
    # 200 points of 1,000 heights and times are 3.2 MB; the rest is axes and text.
    assert "200 points" in report and "3.22 MB" in report and "memory" in report
    assert list(gedanken.folder.iterdir()) == [config]


@pytest.mark.parametrize("sweep", [
    {"cases": "cases.csv"},
    {"draws": {"count": 50000, "ranges": {key: {"from": 1, "to": 3} for key in (
        "launch_speed", "surface_gravity", "horizontal_speed")}}}], ids=["cases", "draws"])
def test_check_counts_cases_and_draws_in_the_size(gedanken, sweep):
    rows = "".join(f"the case number {i},{10 + i / 7},{1 + i / 30011}\n" for i in range(30000))
    (gedanken.folder / "cases.csv").write_text("label,radius,launch_speed\n" + rows)
    size = gedanken.result("jump", sweep=sweep, outputs=["apex_height"]).stat().st_size
    said = gedanken("check", "config.json").stdout.split("output size")[1].split()
    assert said[1] == "MB" and float(said[0]) * 1e6 == pytest.approx(size, rel=0.25)
