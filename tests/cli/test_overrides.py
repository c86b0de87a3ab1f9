"""--sweep, --set beyond parameters, and a bare experiment in place of a config."""
import json

import h5py
import numpy as np
import pytest

from harness import read_datasets

BOAT = {"inertia": [900, 4000, 4500], "duration": 0.5, "output_samples": 5}


def run(gedanken, *arguments, name="out.h5"):
    gedanken("run", *arguments, "-o", name)
    return read_datasets(gedanken.folder / name)


def test_a_sweep_needs_no_file(gedanken):
    gedanken("run", "jump", "--sweep", "radius=10:1000:50:log", "--plot")
    result = read_datasets(gedanken.folder / "results/jump.h5")
    np.testing.assert_allclose(result["radius"], np.geomspace(10, 1000, 50), rtol=1e-14)
    radius = result["radius"]
    # From the energy, v^2 / 2 = g (h - h^2 / 2R), with the default v = 5 m/s and g = 9.8 m/s^2.
    np.testing.assert_allclose(result["apex_height"],
                               radius - np.sqrt(radius**2 - 25 * radius / 9.8))
    assert list((gedanken.folder / "results").glob("jump*.png"))


def test_flags_write_the_bytes_of_the_same_config(gedanken):
    written = gedanken.result(
        "jump", title="a, b: 1", outputs=["apex_height", "flight_time"],
        sweep={"replicates": 2, "radius": {"from": 10, "to": 20, "count": 3},
               "integrator": ["exact", "rk4"]})
    gedanken("run", "jump", "--sweep", "radius=10:20:3", "--sweep", "integrator=exact, rk4",
             "--set", "title=a, b: 1", "--set", "outputs=apex_height,flight_time",
             "--set", "replicates=2", "-o", "flags.h5")
    assert (gedanken.folder / "flags.h5").read_bytes() == written.read_bytes()


def test_a_sweep_replaces_that_of_the_config(gedanken):
    config = gedanken.config("jump", {"launch_speed": 4}, sweep={"radius": [10, 20, 30]})
    result = run(gedanken, config, "--sweep", "radius=7,8", "--sweep", "target_apex_height=1,2,3")
    np.testing.assert_allclose(result["apex_height"], [[1, 2, 3]] * 2)
    assert "2 points" in gedanken("check", config, "--sweep", "radius=7,8").stdout


def test_a_file_comes_before_an_experiment_of_its_name(gedanken):
    gedanken.config("jump", {"target_apex_height": 3}).rename(gedanken.folder / "jump")
    assert run(gedanken, "jump")["apex_height"] == pytest.approx(3)


def test_an_element_is_set_and_swept_as_its_whole_list_would_be(gedanken):
    config = gedanken.config("boat", {**BOAT, "release.heel": 10}, outputs=["roll_angle"])
    cases = gedanken.run("boat", {**BOAT, "release.heel": 10}, name="cases",
                         outputs=["roll_angle"],
                         sweep={"cases": [{"inertia": [i, 4000, 4400]} for i in (700, 800)]})
    swept = run(gedanken, config, "--set", "inertia[2]=4400", "--sweep", "inertia[0]=700,800")
    assert np.array_equal(swept["roll_angle"], cases["roll_angle"])
    assert list(swept["inertia[0]"]) == [700, 800]
    assert not np.array_equal(*swept["roll_angle"])
    with h5py.File(gedanken.folder / "out.h5") as file:
        assert json.loads(file.attrs["config"])["parameters"]["inertia"] == [900, 4000, 4400]
    again = run(gedanken, "out.h5", name="again.h5")
    assert np.array_equal(again["roll_angle"], swept["roll_angle"])
    gedanken("plot", "out.h5", "--y", "roll_angle", "--at", "inertia[0]=700")


@pytest.mark.parametrize("arguments, message", [
    (["jump", "--sweep", "radius"], "KEY=VALUE"),
    (["jump", "--sweep", "radius=1:2"], "FROM:TO:COUNT"),
    (["jump", "--sweep", "radius=1:2:3:lug"], "spacing"),
    (["jump", "--sweep", "radus=1,2"], 'did you mean "radius"'),
    (["jump", "--sweep", "radius=1,,2"], "radius must be a number"),
    (["jump", "--sweep", "seed=1,2"], "replicates"),
    (["jump", "--sweep", "radius=1,2", "--set", "radius=3"], "beside --set radius=3"),
    (["jump", "--set", "outputs=apex"], "no output"),
    (["jump", "--set", "replicates=0"], "replicates"),
    (["jump", "--set", "radius[0]=3"], "no parameter"),
    (["boat", "--set", "inertia[0]=3"], "give the whole list"),
    (["boat", "--sweep", "inertia[0]=3,4"], "give the whole list"),
    (["boat", "--set", "inertia=[1,2,3]", "--set", "inertia[3]=3"], "counted from 0"),
])
def test_refusals(gedanken, arguments, message):
    assert message in gedanken("run", *arguments, status=2).stderr


def test_an_element_and_cases_of_its_list_are_refused(gedanken):
    cases = [{"inertia": [1, 2, 3]}]
    assert "already varies inertia" in gedanken.refusal(
        "boat", BOAT, sweep={"cases": cases, "inertia[0]": [1, 2]})
    config = gedanken.config("boat", BOAT, sweep={"cases": cases})
    assert "whole of inertia" in gedanken("run", config, "--set", "inertia[0]=2", status=2).stderr
