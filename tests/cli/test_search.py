"""Solving and optimizing, against closed forms.

Under the article's law a jump of speed v in a world of radius R reaches R - sqrt(R^2 - v^2 R / g).
"""
import numpy as np
import pytest

from harness import read_datasets


def between(low, high, **more):
    return {"from": low, "to": high, **more}


def search(gedanken, vary, parameters=None, experiment="jump", status=0, **keys):
    """The result and the messages."""
    aim = {key: keys.pop(key) for key in ("solve", "maximize", "minimize", "spread") if key in keys}
    config = gedanken.config(experiment, parameters, search={"vary": vary, **aim}, **keys)
    messages = gedanken("run", config, "-o", "out.h5", status=status).stderr
    return read_datasets(gedanken.folder / "out.h5"), messages


@pytest.mark.parametrize("bounds", [between(0, 9), between(1e-3, 1e3, spacing="log")])
def test_the_speed_for_an_apex_in_each_world(gedanken, bounds):
    radius = np.array([10, 100, 1e4])
    result, _ = search(gedanken, {"launch_speed": bounds}, solve={"apex_height": 2},
                       sweep={"radius": radius})
    np.testing.assert_allclose(result["launch_speed"], np.sqrt(9.8 * (4 - 4 / radius)), rtol=1e-9)
    np.testing.assert_allclose(np.nanmax(result["height"], 1), 2, rtol=1e-9)
    assert result["search_converged"].all() and not result["search_on_bound"].any()


def test_two_targets(gedanken):
    result, _ = search(gedanken,
                       {"launch_speed": between(1, 20), "surface_gravity": between(1, 30)},
                       {"gravity.exponent": 0}, solve={"apex_height": 1.5, "flight_time": 0.8})
    assert result["launch_speed"] == pytest.approx(4 * 1.5 / 0.8, rel=1e-8)
    assert result["surface_gravity"] == pytest.approx(8 * 1.5 / 0.8**2, rel=1e-8)


def test_a_solution_that_the_bounds_do_not_bracket(gedanken):
    result, _ = search(gedanken, {"launch_speed": between(0, 9)}, solve={"x": 0},
                       derived={"x": "(launch_speed - 4.3)^2 - 0.01"})
    assert abs(result["launch_speed"] - 4.3) == pytest.approx(0.1, rel=1e-6)


def test_no_solution_fails_the_point_and_names_the_nearest(gedanken):
    result, messages = search(gedanken, {"launch_speed": between(0, 7)}, {"gravity.exponent": 0},
                              solve={"apex_height": 3}, sweep={"surface_gravity": [4.9, 9.8]},
                              status=1)
    assert list(result["status"]) == [0, 1] and np.isnan(result["launch_speed"][1])
    assert "nearest is apex_height = 2.5, not 3, at launch_speed = 7" in messages


def test_a_step_across_the_target_is_no_solution(gedanken):
    _, messages = search(gedanken, {"launch_speed": between(0, 7)}, solve={"x": 0.5},
                         derived={"x": "launch_speed > 3"}, status=1)
    assert "no solution" in messages


def test_the_longest_jump_at_one_speed_starts_at_45_degrees(gedanken):
    result, _ = search(gedanken, {"launch_speed": between(0, 7)},
                       {"radius": 1e9, "gravity.exponent": 0}, maximize="reach",
                       derived={"reach": "flight_time * sqrt(50 - launch_speed^2)"})
    assert result["launch_speed"] == pytest.approx(5, rel=1e-6)
    assert result["reach"] == pytest.approx(50 / 9.8, rel=1e-9)


def test_rosenbrocks_valley(gedanken):
    result, _ = search(gedanken, {"launch_speed": between(0, 4), "launch_height": between(0, 4)},
                       minimize="100 * (launch_height - launch_speed^2)^2 + (1.2 - launch_speed)^2")
    assert result["launch_speed"] == pytest.approx(1.2, rel=1e-6)
    assert result["launch_height"] == pytest.approx(1.44, rel=1e-6)


def test_the_deepest_of_several_valleys(gedanken):
    result, _ = search(gedanken, {"launch_speed": between(0, 9)}, spread=20,
                       minimize="cos(2 * launch_speed) - exp(-(launch_speed - 2.5 * pi)^2)")
    assert result["launch_speed"] == pytest.approx(2.5 * np.pi, rel=1e-6)


@pytest.mark.parametrize("aim", [
    {"minimize": "(launch_height - 8)^2 + sqrt(launch_height - 3) * 0"},
    {"solve": {"launch_height + sqrt(launch_height - 3) * 0": 8}}])
def test_places_that_fail_or_give_nan_do_not_end_it(gedanken, aim):
    """A launch above the radius cannot run."""
    result, _ = search(gedanken, {"launch_height": between(0, 30)}, {"radius": 8.2}, **aim)
    assert result["launch_height"] == pytest.approx(8, rel=1e-6) and result["search_converged"]


def test_it_says_when_it_ends_on_a_bound_or_cannot_tell(gedanken):
    result, messages = search(gedanken, {"launch_speed": between(1, 6)}, maximize="apex_height")
    assert (result["launch_speed"], result["search_on_bound"]) == (6, 1)
    assert "upper bound of launch_speed" in messages
    result, messages = search(gedanken, {"launch_speed": between(1, 6)}, maximize="speed_to_center")
    assert not result["search_converged"] and "is the same at every place" in messages
    _, messages = search(gedanken, {"launch_speed": between(1, 6)}, maximize="sqrt(-1)", status=1)
    assert "no finite value" in messages


def test_an_element_of_a_list(gedanken):
    """The natural period of roll goes as the root of the inertia."""
    boat = {"inertia": [900, 4000, 4500], "duration": 0}
    period = gedanken.run("boat", boat)["natural_roll_period"]
    result, _ = search(gedanken, {"inertia[0]": between(100, 9000)}, boat, "boat",
                       solve={"natural_roll_period": 2 * period}, outputs=["natural_roll_period"])
    assert result["inertia[0]"] == pytest.approx(3600, rel=1e-6)


def test_monte_carlo_keeps_one_stream(gedanken):
    shell = {"method": "rays", "samples": 2000, "probes": [0.5]}
    keys = {"derived": {"pull": "first(field)"}, "sweep": {"replicates": 2}}
    wanted = gedanken.run("shell", {**shell, "force_exponent": 2.6}, **keys)["pull"]
    result, _ = search(gedanken, {"force_exponent": between(2.2, 2.9)}, shell, "shell",
                       solve={"pull": wanted[0]}, **keys)
    assert result["force_exponent"][0] == pytest.approx(2.6,
                                                        rel=1e-9) != result["force_exponent"][1]


def test_threads_shards_reuse_and_repeats_give_the_same_bytes(gedanken):
    keys = {"search": {"vary": {"launch_speed": between(0, 4), "horizontal_speed": between(0, 4)},
                       "minimize": "x"},
            "derived": {"x": "sin(3 * launch_speed) * cos(3 * horizontal_speed) + apex_height"}}
    gedanken.result("jump", name="old", sweep={"radius": [10, 30]}, **keys)
    config = gedanken.config("jump", sweep={"radius": [10, 20, 30]}, **keys)
    gedanken("run", config, "-o", "a.h5", "--threads", 1)
    gedanken("run", config, "-o", "b.h5", "--threads", 5)
    assert "took 2 of 3" in gedanken("run", config, "-o", "c.h5", "--reuse", "old.h5").stderr
    for index in range(2):
        gedanken("run", config, "--shard", f"{index}/2", "-o", f"shard{index}.h5")
    gedanken("merge", "shard0.h5", "shard1.h5", "-o", "d.h5")
    gedanken("run", "a.h5", "-o", "e.h5")
    assert len({(gedanken.folder / f"{name}.h5").read_bytes() for name in "abcde"}) == 1
    keys["search"]["vary"]["launch_speed"] = between(0, 5)
    config = gedanken.config("jump", sweep={"radius": [10]}, **keys)
    assert '"search" is not the same' in gedanken("run", config, "--reuse", "old.h5").stderr


SPEED = {"launch_speed": between(1, 2)}


@pytest.mark.parametrize("search_keys, message", [
    ({"maximize": "apex_height"}, "keys to vary"), ({"vary": SPEED}, "needs an aim"),
    ({"vary": SPEED, "maximise": "x"}, 'did you mean "maximize"'),
    ({"vary": SPEED, "maximize": "apex_height", "minimize": "apex_height"}, "one aim"),
    ({"vary": SPEED, "maximize": "apex"}, "unknown name"),
    ({"vary": SPEED, "maximize": "height"}, "max(height)"),
    ({"vary": SPEED, "solve": {"apex_height": 1, "flight_time": 1}}, "one target for each"),
    ({"vary": SPEED, "solve": {"apex_height": "1"}}, "must be a number"),
    ({"vary": {"launch_speed": between(1, 1)}, "maximize": "apex_height"}, "no room"),
    ({"vary": {"launch_speed": between(-1, 1)}, "maximize": "apex_height"},
     "must be a number from 0"),
    ({"vary": {"output_samples": between(2, 9)}, "maximize": "apex_height"}, "real numbers"),
    ({"vary": {"radius": between(2, 9)}, "maximize": "apex_height"}, "the sweep sets radius"),
    ({"vary": SPEED, "maximize": "period"}, "exists only when"),
])
def test_refusals(gedanken, search_keys, message):
    assert message in gedanken.refusal("jump", search=search_keys, sweep={"radius": [10]})


def test_a_log_is_as_long_as_the_answer_needs(gedanken):
    """A ball that crosses 0.8 m between cushions at 1 m/s first meets one at 0.4 s."""
    table = {"table": {"width": 1, "height": 1}, "duration": 1,
             "balls": [{"position": [0.5, 0.5], "velocity": [1, 0], "radius": 0.1}]}
    result, _ = search(gedanken, {"duration": between(0.1, 100)}, table, "billiards",
                       solve={"last(time)": 80}, outputs=["event_time"])
    times = result["event_time"]
    assert times[~np.isnan(times)] == pytest.approx(0.4 + 0.8 * np.arange(100))
