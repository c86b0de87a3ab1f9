"""Every change that matters must fail `compare`, and nothing may be left out in silence."""
import json
import random
import re
import shutil

import h5py
import numpy as np
import pytest

from harness import EXPERIMENTS, ROOT, SANITIZED, read_datasets

RUNS = {
    "shell": ({"samples": 64, "method": "cube", "probes": [0, 150]}, {"force_exponent": [2, 5]}),
    "jump": ({"output_samples": 4, "horizontal_speed": 2}, {"launch_speed": [3, 5]}),
    "boat": ({"duration": 0.5, "output_samples": 4, "waves.type": "regular"}, {"replicates": 1}),
    "billiards": ({"gas.count": 9, "duration": 3, "output_samples": 3}, {"replicates": 2}),
    "black_hole": ({"camera.width": 8, "camera.height": 6, "sky.stars": 0}, {"spin": [0, 0.5]}),
}


def change_a_value(dataset, generator):
    """By a thousandth of the largest value and of the unit, or by a step. False if it has none."""
    values = np.array(dataset[()])
    present = values != dataset.attrs.get("_FillValue", None)
    if values.dtype.kind == "f":
        present &= np.isfinite(values)
    if not present.any():
        return False
    index = tuple(generator.choice(np.argwhere(present)))
    if values.dtype.kind == "O":
        values[index] = b"other"
    elif values.dtype.kind == "f":
        largest = np.abs(values[present]).max()
        values[index] += generator.choice([-1, 1]) * 1e-3 * (largest + 1)
    else:
        values[index] ^= 2 if values.dtype == np.uint8 else 1  # a pixel may be off by one
    dataset[()] = values
    return True


def swap_nan_and_a_number(dataset, generator):
    if dataset.dtype.kind != "f" or dataset.size == 0:
        return False
    index = tuple(generator.randrange(length) for length in dataset.shape)
    dataset[index] = 0 if np.isnan(dataset[index]) else np.nan
    return True


def change_the_unit(dataset, _):
    dataset.attrs["units"] = "ft"
    return True


def remove(dataset, _):
    del dataset.file[dataset.name]
    return True


def change_a_setting(file, key):
    config = json.loads(file.attrs["config"])
    owner = config if key == "seed" else config["parameters"]
    owner[key] = owner[key] * (1 + 1e-12) + 1e-300 if type(owner[key]) in (int, float) else "other"
    file.attrs["config"] = json.dumps(config)
    return True


@pytest.mark.parametrize("experiment", EXPERIMENTS)
def test_each_single_change_fails(gedanken, experiment):
    """Every dataset gets a wrong value. The other kinds of change go to a seeded few."""
    parameters, sweep = RUNS[experiment]
    extra = {"black_hole": ["radiance", "redshift_factor"],
             "billiards": ["event_time", "event_ball"]}
    golden = gedanken.result(experiment, parameters, sweep=sweep,
                             outputs=["default", *extra.get(experiment, [])])
    generator = random.Random(14)
    with h5py.File(golden) as file:
        names = list(file)
        keys = list(json.loads(file.attrs["config"])["parameters"])
    changes = [(name, change_a_value) for name in (names[::4] if SANITIZED else names)]
    changes += [(name, change) for change in (swap_nan_and_a_number, change_the_unit, remove)
                for name in generator.sample(names, 3)]
    changes += [(key, change_a_setting) for key in ["seed", *generator.sample(keys, 3)]]
    for side in ("golden", "actual"):
        (gedanken.folder / side).mkdir()
    made = {}
    for number, (name, change) in enumerate(changes):
        copy = shutil.copy(golden, gedanken.folder / f"actual/{number}.h5")
        with h5py.File(copy, "r+") as file:
            if change(file, name) if change is change_a_setting else change(file[name], generator):
                made[f"{number}.h5"] = name
                (gedanken.folder / f"golden/{number}.h5").symlink_to(golden)
    report = gedanken("compare", "golden", "actual", status=1).stdout
    failures = dict(re.findall(r"^FAIL  (\S+)\n((?:  .*\n)+)", report, re.MULTILINE))
    assert [name for file, name in made.items() if f"{name}:" not in failures.get(file, "")] == []
    assert len(made) > len(changes) / 2


def scaled(result, name, index, factor, shift=0):
    copy = shutil.copy(result, result.with_name("scaled.h5"))
    with h5py.File(copy, "r+") as file:
        file[name][index] = file[name][index] * factor + shift
    return copy


@pytest.mark.parametrize("experiment, parameters, sweep, name", [
    ("shell", {"inner_radius": 5e6, "outer_radius": 6.4e6, "probes": [1e6, 2e6], "samples": 4096},
     {"force_exponent": [2.5, 5]}, "field"),
    ("jump", {}, {"launch_speed": [5, 1e-7]}, "apex_height"),
], ids=["a field of 2e-14", "a jump of 5e-16 m"])
def test_a_small_value_is_held_to_its_own_scale(gedanken, experiment, parameters, sweep, name):
    golden = gedanken.result(experiment, parameters, sweep=sweep, outputs=[name])
    gedanken("export", golden, name, "-o", "golden.csv")
    for factor, status in [(-1000, 1), (1.0001, 1), (1 + 1e-12, 0)]:
        actual = scaled(golden, name, 1, factor)
        gedanken("export", actual, name, "-o", "actual.csv")
        for pair in [(golden, actual), (golden, "actual.csv"), ("golden.csv", "actual.csv")]:
            gedanken("compare", *pair, status=status)
    gedanken("compare", golden, scaled(golden, name, 1, -1000), "--atol", "1e-9")


def test_round_off_of_a_zero_passes_but_a_small_boats_forces_count(gedanken):
    golden = gedanken.result("boat", {"duration": 0.2, "output_samples": 3})
    for name, noise in [("roll_angle", 1e-9), ("heave", 1e-11), ("viscous_force", 1e-8)]:
        gedanken("compare", golden, scaled(golden, name, 1, 1, noise))
    hull = {"hull.length": 0.01, "hull.beam": 0.002, "hull.depth": 0.001}
    golden = gedanken.result("boat", {**hull, "duration": 0.002, "output_samples": 3})
    assert 0 < read_datasets(golden)["buoyancy_force"].max() < 1e-4  # its declared atol
    gedanken("compare", golden, scaled(golden, "buoyancy_force", 1, 1.01), status=1)


def test_a_swept_size_sets_the_scale_of_its_own_point(gedanken):
    """The upright arm is a zero. Its atol of 1e-9 m is cut to 100 rtol of a draft of 1 mm."""
    golden = gedanken.result("boat", {"hull.shape": "box", "duration": 0, "heel_angles": [0]},
                             sweep={"draft": [0.001, 0.5]}, outputs=["righting_arm"])
    gedanken("compare", golden, scaled(golden, "righting_arm", 0, 1, 5e-11))
    gedanken("compare", golden, scaled(golden, "righting_arm", 0, 1, 5e-10), status=1)
    gedanken("compare", golden, scaled(golden, "righting_arm", 1, 1, 5e-10))


def test_a_datasets_own_tolerance_holds(gedanken):
    golden = gedanken.result("jump", outputs=["apex_height"])
    with h5py.File(golden, "r+") as file:
        file["mine"] = 2.0
        file["mine"].attrs.update(rtol=1e-3, atol=0.0)
    gedanken("compare", golden, scaled(golden, "mine", (), 1.0009))
    gedanken("compare", golden, scaled(golden, "mine", (), 1.0011), status=1)


@pytest.fixture
def folders(gedanken):
    for side in ("golden", "actual"):
        (gedanken.folder / side).mkdir()
        shutil.copy(ROOT / "tests/golden/jump_exact.h5", gedanken.folder / side / "a.h5")
    return gedanken.folder / "golden", gedanken.folder / "actual"


@pytest.mark.parametrize("name", ["b.h5", "b.csv", "more"])
def test_a_dangling_link_is_an_error(gedanken, folders, name):
    (folders[0] / name).symlink_to("gone")
    assert "leads nowhere" in gedanken("compare", *folders, status=2).stderr


@pytest.mark.parametrize("name", [".b.h5", ".hidden/b.h5", "._b.h5"])
def test_a_hidden_golden_counts(gedanken, folders, name):
    (folders[0] / "._a.h5").write_bytes(b"\0\5\x16\7 as macOS leaves on a foreign disk")
    gedanken("compare", *folders)
    (folders[0] / name).parent.mkdir(exist_ok=True)
    shutil.copy(folders[0] / "a.h5", folders[0] / name)
    assert f"FAIL  {name}" in gedanken("compare", *folders, status=1).stdout


def test_what_goes_unchecked_is_noted_and_fails_when_strict(gedanken, folders):
    def assert_noted(text, *paths):
        assert text in gedanken("compare", *paths).stdout
        assert text in gedanken("compare", *paths, "--strict", status=1).stdout

    gedanken("compare", *folders, "--strict")
    assert_noted("the same file", folders[0], folders[0])
    config = gedanken.config("jump", name="golden/b")
    assert_noted("a config with no golden", *folders)
    gedanken("run", config, "-o", folders[1] / "b.h5")
    assert_noted("it has no golden", *folders)


def test_an_edit_of_the_tolerances_is_mentioned(gedanken):
    golden = gedanken.result("jump", name="golden", tolerances={"height": {"atol": 1}})
    actual = gedanken.result("jump", tolerances={"height": {"atol": 1e-3}})
    assert "the tolerances of height differ" in gedanken("compare", golden, actual).stdout


@pytest.mark.skipif(SANITIZED, reason="the sanitizer takes seconds to report each crash of HDF5")
def test_a_damaged_file_in_a_folder_harms_no_other(gedanken, folders):
    good = (folders[0] / "a.h5").read_bytes()
    size_of_first_string = good.index(b"GCOL") + 24
    for byte in range(2, 8):
        damaged = bytearray(good)
        damaged[size_of_first_string + byte] ^= 64
        for name, actual in [(f"{byte}_damaged.h5", damaged), (f"{byte}_good.h5", good)]:
            (folders[0] / name).write_bytes(good)
            (folders[1] / name).write_bytes(actual)
    result = gedanken("compare", *folders, status=2, timeout=120)
    assert "7 of 13" in result.stdout and result.stderr.count("the file is damaged") == 6
