"""Very cheap points are evaluated as columns, many at once. They must have the same bits as points
that are evaluated one by one."""
import numpy as np
import pytest

from harness import read_datasets

SCALARS = ["speed_to_center", "apex_height", "apex_time", "flight_time", "landing_angle",
           "impact_speed", "lands", "impact_angle", "landing_distance", "peak_turn_rate"]
NOT_A_SCALAR = "landing_position"  # asking for it makes the points go one by one


def span(start, stop, count):
    return {"from": start, "to": stop, "count": count}


GRID = {"radius": span(1, 20, 71), "launch_speed": span(0, 15, 67)}
MANY_RADII = span(2, 30, 1301)
# Parameters, the sweep, and further outputs.
SWEEPS = {
    "grid": ({}, GRID, []),
    "short last axis": ({}, {"radius": MANY_RADII, "launch_speed": [1, 5, 30]}, []),
    "one long axis": ({"launch_height": 1}, {"radius": span(2, 1e7, 70001)}, []),
    "three axes": ({}, {"launch_height": span(0, 9, 11), "launch_speed": span(0, 15, 23),
                        "horizontal_speed": span(0, 4, 13)}, []),
    "running last but one": ({}, {"horizontal_speed": [0, 1e-200, 3],
                                  "surface_gravity": span(1, 20, 999)}, []),
    "tiny speeds": ({}, {"radius": MANY_RADII, "launch_speed": [1e-300, 1e-160, 1e-90, 1]}, []),
    "never lands": ({}, {"radius": MANY_RADII, "launch_speed_ratio": [0, 0.5, 1, 1.5, 2]},
                    ["takeoff_speed"]),
    "draws": ({}, {"draws": {"count": 3001, "ranges": {
        "radius": {"from": 5, "to": 50}, "launch_speed": {"from": 0, "to": 20}}}}, []),
    "cases": ({}, {"cases": [{"radius": 3 + i / 7, "launch_speed": i % 11}
                             for i in range(1500)]}, []),
    "a choice first": ({}, {"integrator": ["exact", "euler"], "radius": MANY_RADII},
                       ["flight_time_exact", "apex_height_exact"]),
    "a choice between": ({}, {"launch_speed": [1, 2], "integrator": ["exact", "verlet"],
                              "radius": MANY_RADII}, []),
    "a shaft": ({}, {"shaft": [False, True], "radius": span(2, 30, 1100)}, ["max_depth"]),
    "exponents": ({}, {"gravity.exponent": [1, 2], "radius": MANY_RADII}, []),
    "a spin": ({}, {"rotation_rate": [0, 20], "radius": span(2, 30, 1100)}, []),
    "a platform last": ({}, {"radius": span(2, 30, 600), "landing_height": [0, 0.5]}, []),
    "a run-up": ({"run_up.distance": 1}, {"radius": span(2, 30, 1100)}, ["run_up_time"]),
    "plain among others": ({}, {"cases": [{}, {"drag.terminal_speed": 9}, {"change.radius": 40},
                                          {"run_up.distance": 1}, {"stairs.slope": 20}],
                                "radius": span(2, 30, 1030)}, ["run_up_time", "stairs_time"]),
    "refused for no gravity": ({}, {"surface_gravity": span(5, 0, 2801)}, []),
    "refused": ({"launch_height": 10}, {"radius": span(30, 2, 2801)}, []),
}


def run(gedanken, name, outputs, *flags, simd=None):
    parameters, sweep, more = SWEEPS[name]
    config = gedanken.config("jump", parameters, sweep=sweep, outputs=SCALARS + more + outputs)
    path = gedanken.folder / "result.h5"
    path.unlink(missing_ok=True)
    done = gedanken("run", config, "-o", path, *flags, status=None,
                    env={"GEDANKEN_SIMD": simd} if simd else None)
    assert (done.returncode != 0) == name.startswith("refused"), done.stderr
    return path, [line for line in done.stderr.splitlines() if "never lands" in line]


@pytest.mark.parametrize("name", SWEEPS)
def test_columns_have_the_bits_and_notes_of_single_points(gedanken, name):
    path, expected_notes = run(gedanken, name, [NOT_A_SCALAR])
    expected = read_datasets(path)
    assert expected_notes or name != "never lands"
    for threads, simd in ((1, None), (7, "baseline")):
        path, notes = run(gedanken, name, [], "--threads", threads, simd=simd)
        found = read_datasets(path)
        assert notes == expected_notes
        assert set(expected) - set(found) == {NOT_A_SCALAR, "component"}
        for key, values in found.items():
            if values.dtype == object:
                assert np.array_equal(values, expected[key]), key
            else:
                assert values.tobytes() == expected[key].tobytes(), key


@pytest.mark.parametrize("name", ["grid", "never lands"])
def test_shards_and_threads_give_the_bytes_of_a_direct_run(gedanken, name):
    direct = run(gedanken, name, [], "--threads", 1)[0].read_bytes()
    assert run(gedanken, name, [], "--threads", 7)[0].read_bytes() == direct
    shards = [run(gedanken, name, [], "--shard", f"{i}/3")[0].rename(gedanken.folder / f"{i}.h5")
              for i in range(3)]
    gedanken("merge", *shards, "-o", "merged.h5")
    assert (gedanken.folder / "merged.h5").read_bytes() == direct
