"""`run old.h5` repeats a result from its stored config."""
import shutil

import pytest


def with_cases_file(gedanken):
    folder = gedanken.folder / "configs"
    folder.mkdir()
    (folder / "cases.csv").write_text("radius,launch_speed\n10,1\n20,2\n")
    gedanken.config("jump", name="configs/x", sweep={"cases": "cases.csv"})
    gedanken("run", "configs/x.json")
    return gedanken.folder / "results/x.h5"


@pytest.mark.parametrize("sweep", [
    {"radius": {"from": 10, "to": 20, "count": 3}, "integrator": ["rk4", "euler"]},
    {"cases": [{"label": 'a "b"', "radius": 20}, {"launch_speed_ratio": 0.5, "radius": 3}]},
    {"cases": {"label": ["a", "b"], "radius": [10, 20], "surface_gravity": [1, 2]}},
    {"replicates": 2, "draws": {"count": 3, "ranges": {
        "radius": {"from": 10, "to": 20}, "launch_speed": {"from": 1, "to": 2}}}},
    {"cases": "cases.csv"},
])
@pytest.mark.parametrize("options", [[], ["--set", "radius=15"]])
def test_a_repeat_gives_the_same_bytes_in_silence(gedanken, sweep, options):
    (gedanken.folder / "cases.csv").write_text("radius,launch_speed\n10,1\n20,2\n")
    config = gedanken.config("jump", sweep=sweep, title="Прыжок\n\\", seed=5, outputs=["height"],
                             tolerances={"height": {"rtol": 1e-3}})
    gedanken("run", config, "-o", "old.h5", *options)
    config.unlink()
    assert gedanken("run", "old.h5", "-o", "new.h5", "--quiet").stderr == ""
    assert (gedanken.folder / "new.h5").read_bytes() == (gedanken.folder / "old.h5").read_bytes()


def test_inputs_are_found_from_another_folder(gedanken):
    old = with_cases_file(gedanken)
    gedanken.folder = old.parent
    gedanken("run", "x.h5", "-o", "new.h5")
    assert (old.parent / "new.h5").read_bytes() == old.read_bytes()


def test_a_changed_input_is_named(gedanken):
    old = with_cases_file(gedanken)
    (gedanken.folder / "configs/cases.csv").write_text("radius,launch_speed\n10,1\n20,3\n")
    assert "cases.csv has changed" in gedanken("run", old, "-o", "new.h5", "--quiet").stderr


def test_moved_inputs_are_found_with_the_flag(gedanken):
    old = with_cases_file(gedanken)
    shutil.move(gedanken.folder / "configs", gedanken.folder / "moved")
    assert "--inputs" in gedanken("run", old, "-o", "new.h5", status=2).stderr
    assert "changed" not in gedanken("run", old, "-o", "new.h5", "--inputs", "moved").stderr
    gedanken("compare", old, "new.h5", "--exact")


def test_a_result_is_not_replaced_by_its_own_repeat(gedanken):
    assert "-o" in gedanken("run", with_cases_file(gedanken), status=2).stderr
