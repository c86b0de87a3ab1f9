"""`compare` across methods, grids and seeds: --ignore, --common and --sigma."""
import re
import shutil

import h5py
import numpy as np
import pytest

from harness import read_datasets

FEW = {"output_samples": 5}
SHELL = {"samples": 1024, "probes": [0, 20, 40, 150]}
GAS = {"gas.count": 36, "duration": 40, "output_samples": 3}
LISTED = {"duration": 20, "balls": [
    {"position": [x, 0.6], "velocity": [1, x], "radius": 0.15, "mass": 1} for x in (0.5, 1, 2)]}


def spoiled(result, name, index, function):
    copy = shutil.copy(result, result.with_name("spoiled.h5"))
    with h5py.File(copy, "r+") as file:
        file[name][index] = function(file[name][index])
    return copy


def test_ignore_frees_only_what_it_names(gedanken):
    exact = gedanken.result("jump", {**FEW, "duration": 1}, name="exact")
    stepped = gedanken.result("jump", {**FEW, "duration": 1, "integrator": "rk4"}, seed=2)
    loose = ["--atol", "1e-3"]
    for pair in [(exact, stepped), (stepped, exact)]:
        gedanken("compare", *pair, "--ignore", "seed,integrator", *loose)
        assert "seed:" in gedanken("compare", *pair, "--ignore", "integrator", *loose,
                                   status=1).stdout
    wrong = spoiled(stepped, "apex_height", (), lambda value: value + 0.1)
    flags = ["--ignore", "seed", "--ignore", "integrator", *loose]
    assert "apex_height:" in gedanken("compare", exact, wrong, *flags, status=1).stdout
    gedanken("compare", exact, wrong, *flags, "--ignore", "apex_height")
    assert "'integratr'" in gedanken("compare", exact, stepped, "--ignore", "integratr",
                                     status=2).stderr


def test_ignoring_every_output_compares_nothing(gedanken):
    pair = [gedanken.result("jump", name=name, outputs=["apex_height"]) for name in "ab"]
    report = gedanken("compare", *pair, "--ignore", "apex_height", status=1).stdout
    assert "nothing was compared" in report


def test_each_value_of_an_ignored_key_is_held_to_the_golden(gedanken):
    outputs = {"outputs": ["apex_height"]}
    exact = gedanken.result("jump", name="exact", sweep={"radius": [10, 20]}, **outputs)
    stepped = gedanken.result("jump", sweep={"integrator": ["rk4", "euler"], "radius": [10, 20]},
                              **outputs)
    report = gedanken("compare", exact, stepped, "--ignore", "integrator", "--atol", "1e-3",
                      status=1).stdout
    assert "apex_height: 2 of 4 values differ; worst at integrator=euler, radius=" in report


@pytest.mark.parametrize("parameters, sweep, place, count", [
    ({}, {"launch_speed": [5, 4, 3], "radius": [40, 30, 10]}, (0, 0), 4),
    ({"launch_speed": 5}, {"radius": [40, 50]}, (0,), 1),
    ({"launch_speed": 5, "radius": 40}, {}, (), 1),
    ({}, {"cases": {"radius": [40, 20, 7], "launch_speed": [5, 3, 3]}}, (0,), 2),
], ids=["other grid", "one key fixed", "one point", "cases"])
def test_common_finds_points_by_their_parameters(gedanken, parameters, sweep, place, count):
    golden = gedanken.result("jump", FEW, name="golden",
                             sweep={"radius": [10, 20, 40], "launch_speed": [3, 5]})
    actual = gedanken.result("jump", {**FEW, **parameters}, **({"sweep": sweep} if sweep else {}))
    gedanken("compare", golden, actual, status=1)
    for pair in [(golden, actual), (actual, golden)]:
        assert f"note: {count} point" in gedanken("compare", *pair, "--common").stdout
    wrong = spoiled(actual, "height", (*place, 2), lambda value: value * 1.001)
    report = gedanken("compare", golden, wrong, "--common", status=1).stdout
    assert f"height: 1 of {5 * count} values" in report
    assert "radius=40, launch_speed=5, sample=2" in report


def test_common_needs_a_point_and_the_same_other_parameters(gedanken):
    golden = gedanken.result("jump", FEW, name="golden", sweep={"radius": [10, 20]})
    for parameters, radii, message in [({}, [30], "no point is in common"),
                                       ({"launch_speed": 4}, [10], "parameter launch_speed")]:
        actual = gedanken.result("jump", {**FEW, **parameters}, sweep={"radius": radii})
        assert message in gedanken("compare", golden, actual, "--common", status=1).stdout


def test_common_matches_samples_by_their_times(gedanken):
    coarse, fine = (gedanken.result("jump", {"output_samples": count}, name=str(count))
                    for count in (5, 9))
    assert "time: 5 values in common" in gedanken("compare", coarse, fine, "--common").stdout
    for sample, status in [(3, 0), (4, 1)]:
        wrong = spoiled(fine, "height", sample, lambda value: value + 1)
        gedanken("compare", coarse, wrong, "--common", status=status)


def test_sigma_is_in_combined_standard_errors(gedanken):
    golden = gedanken.result("shell", SHELL, name="golden")
    actual = gedanken.result("shell", SHELL, seed=2)
    gedanken("compare", golden, actual, status=1)
    report = gedanken("compare", golden, actual, "--sigma", 5).stdout
    assert re.search("not compared, since they depend on the seed.*rms_error", report)
    first, second = read_datasets(golden), read_datasets(actual)
    error = np.hypot(first["field_standard_error"][3], second["field_standard_error"][3])
    for errors, status in [(4.99, 0), (5.01, 1)]:
        wrong = spoiled(actual, "field", 3, lambda _: first["field"][3] - errors * error)
        gedanken("compare", golden, wrong, "--sigma", 5, status=status)
    wrong = spoiled(actual, "field_exact", 3, lambda value: value * 1.000001)
    assert "field_exact: 1 of 4" in gedanken("compare", golden, wrong, "--sigma", 5,
                                             status=1).stdout
    file_with_wide_bars = spoiled(actual, "field", 3, lambda value: value + 100 * error)
    with h5py.File(file_with_wide_bars, "r+") as file:
        file["field_standard_error"][3] = 1000 * error
    report = gedanken("compare", golden, file_with_wide_bars, "--sigma", 5, status=1).stdout
    assert "field: 1 of 4" in report


def test_sigma_compares_the_means_of_replicates(gedanken):
    outputs = {"outputs": ["collision_rate", "table_size"]}
    golden = gedanken.result("billiards", GAS, name="golden", sweep={"replicates": 8}, **outputs)
    actual = gedanken.result("billiards", GAS, sweep={"replicates": 5}, seed=2, **outputs)
    assert "1 value tested" in gedanken("compare", golden, actual, "--sigma", 5).stdout
    first, second = (read_datasets(path)["collision_rate"] for path in (golden, actual))
    error = np.sqrt(first.var(ddof=1) / 8 + second.var(ddof=1) / 5)
    for errors, status in [(4.99, 0), (5.01, 1)]:
        wrong = spoiled(actual, "collision_rate", slice(None),
                        lambda values: values - values.mean() + first.mean() + errors * error)
        gedanken("compare", golden, wrong, "--sigma", 5, status=status)
    # One wrong replicate of an exact output would make its own error bar.
    wrong = spoiled(actual, "table_size", (2, 0), lambda value: value * 1.1)
    gedanken("compare", golden, wrong, "--sigma", 5, status=1)
    lone = gedanken.result("billiards", GAS, name="lone", seed=3, **outputs)
    gedanken("compare", golden, lone, "--sigma", 5)


@pytest.mark.parametrize("gap", [np.nan, np.inf])
def test_a_gap_among_the_replicates_of_both_sides_hides_no_other_value(gedanken, gap):
    def side(name, values):
        path = gedanken.result("billiards", {**GAS, "duration": 1}, name=name,
                               outputs=["collision_rate"], sweep={"replicates": 4})
        with h5py.File(path, "r+") as file:
            file["collision_rate"][...] = values
        gedanken("export", path, "-o", f"{name}.csv")

    # Each mean of three has the standard error 1/√3, so three of the difference's are √6 = 2.45.
    side("golden", [gap, 9, 10, 11])
    for values, status in [([11.4, 12.4, gap, 13.4], 0), ([11.5, 12.5, gap, 13.5], 1),
                           ([9, 10, 10, 11], 1)]:
        side("actual", values)
        for suffix in (".h5", ".csv"):
            gedanken("compare", "golden" + suffix, "actual" + suffix, "--sigma", 3, status=status)


@pytest.mark.parametrize("experiment, parameters, outputs", [
    ("shell", {**SHELL, "method": "cube", "map.resolution": 3, "map.samples": 256},
     ["sampled_points", "map_field_x", "map_field_standard_error", "map_potential"]),
    ("jump", FEW, []),
    ("boat", {"duration": 1, "waves.type": "jonswap", "waves.count": 4, **FEW}, []),
    ("billiards", GAS, ["event_time", "position"]),
    ("billiards", {**LISTED, **FEW, "new_velocities": True}, ["collision_rate"]),
    ("black_hole", {"camera.width": 12, "camera.height": 8, "sky.stars": 0},
     ["radiance", "image16", "redshift_factor"]),
])
def test_sigma_knows_what_depends_on_the_seed(gedanken, experiment, parameters, outputs):
    pair = [gedanken.result(experiment, parameters, name=str(seed), seed=seed,
                            outputs=["default", *outputs]) for seed in (1, 2)]
    report = gedanken("compare", *pair, "--sigma", 8).stdout
    assert ("not compared" in report) == (experiment != "jump")


@pytest.mark.parametrize("experiment, parameters, case", [
    ("boat", {"duration": 1, "waves.type": "regular"}, {"waves.type": "jonswap"}),
    ("billiards", LISTED, {"new_velocities": True}),
])
def test_sigma_sees_a_random_start_that_only_one_case_has(gedanken, experiment, parameters, case):
    pair = [gedanken.result(experiment, {**parameters, **FEW}, name=str(seed), seed=seed,
                            sweep={"cases": [{}, case]}) for seed in (1, 2)]
    assert "not compared" in gedanken("compare", *pair, "--sigma", 8).stdout


@pytest.mark.parametrize("experiment, parameters, output", [
    ("boat", {"duration": 0.2, "waves.type": "regular"}, "heave"),
    ("billiards", {"rack.rows": 2, "duration": 1}, "kinetic_energy"),
    ("billiards", LISTED, "kinetic_energy"),
])
def test_sigma_excuses_nothing_in_a_run_that_draws_no_numbers(gedanken, experiment, parameters,
                                                              output):
    golden, actual = (gedanken.result(experiment, {**parameters, **FEW}, name=str(seed), seed=seed)
                      for seed in (1, 2))
    assert "not compared" not in gedanken("compare", golden, actual, "--sigma", 3).stdout
    wrong = spoiled(actual, output, 2, lambda value: value + 0.01)
    gedanken("compare", golden, wrong, "--sigma", 3, status=1)


@pytest.mark.costly
def test_the_stated_chance_of_a_false_alarm_holds(gedanken):
    """200 pairs of tables of four estimates. Each side is the replicates of one run."""
    pairs, outputs = 200, ["field", "field_standard_error"]
    sides = {"golden": 1, "actual": 2}
    for side, seed in sides.items():
        (gedanken.folder / side).mkdir()
        data = gedanken.run("shell", {**SHELL, "probes": [150]}, seed=seed, outputs=outputs,
                            sweep={"replicates": 4 * pairs})
        data = {name: data[name].reshape(pairs, 4) for name in outputs}
        for i in range(pairs):
            np.savetxt(gedanken.folder / side / f"{i}.csv",
                       np.c_[range(4), data["field"][i], data["field_standard_error"][i]],
                       delimiter=",", header="probe," + ",".join(outputs))
    report = gedanken("compare", *sides, "--sigma", 2, status=1).stdout
    stated = np.mean([float(share) for share in re.findall(r"up to ([\d.]+)%", report)]) / 100
    scatter = np.sqrt(stated * (1 - stated) / pairs)
    assert report.count("FAIL") / pairs == pytest.approx(stated, abs=3 * scatter)


@pytest.mark.parametrize("flags", [["--sigma", "0"], ["--sigma", "3", "--exact"],
                                   ["--ignore", ","]])
def test_bad_flags_are_refused(gedanken, flags):
    assert flags[0] in gedanken("compare", "a.h5", "b.h5", *flags, status=2).stderr
