"""run --reuse takes the points that a result holds, and writes what a fresh run would."""
import json
import re
import subprocess

import h5py
import pytest

from harness import PROGRAM, ROOT


def rerun(gedanken, config, *old, status=0):
    """Returns how many points were taken, and the messages."""
    message = gedanken("run", config, "-o", "new.h5", "--reuse", *old, status=status).stderr
    gedanken("run", config, "-o", "fresh.h5", status=status)
    assert (gedanken.folder / "new.h5").read_bytes() == (gedanken.folder / "fresh.h5").read_bytes()
    return sum(map(int, re.findall(r"took (\d+) of", message))), message


def span(start, end, count):
    return {"from": start, "to": end, "count": count}


@pytest.mark.parametrize("before, after, taken", [
    ({"radius": [10, 20]}, {"radius": [30, 20, 10]}, 2),
    ({"radius": span(10, 20, 3)}, {"radius": span(10, 20, 5)}, 3),
    ({"radius": {"from": 1.1, "to": 1.4, "step": 0.1}},
     {"radius": {"from": 1.1, "to": 1.9, "step": 0.1}}, 4),
    ({"radius": [10, 20], "launch_speed": [1, 2]}, {"launch_speed": [2, 3], "radius": [10, 20]}, 2),
    ({"radius": [10, 20]}, {"radius": [10, 20], "surface_gravity": [1.62, 9.8]}, 2),
    ({}, {"radius": [5, 10]}, 1),
    ({"radius": [5, 10]}, {}, 1),
    ({"output_samples": [3, 9]}, {"output_samples": [3, 5]}, 1),
    ({"launch_speed_ratio": [0.5]},
     {"cases": [{"launch_speed_ratio": 0.5}, {"launch_speed": 0.5}, {}]}, 1),
    ({"radius": span(10, 20, 150), "launch_speed": span(1, 2, 129)},
     {"radius": span(10, 20, 150), "launch_speed": span(1, 3, 257)}, 150 * 129),
])
def test_a_changed_sweep_takes_the_points_that_it_shares(gedanken, before, after, taken):
    old = gedanken.result("jump", name="old", sweep=before)
    count, _ = rerun(gedanken, gedanken.config("jump", sweep=after, title="Other"), old)
    assert count == taken


def test_taken_points_are_not_computed(gedanken):
    old = gedanken.result("jump", name="old", sweep={"radius": [10, 20]})
    with h5py.File(old, "r+") as file:
        file["apex_height"][1] = 42
    gedanken("run", gedanken.config("jump", sweep={"radius": [20, 30]}), "--reuse", old, "-o", old)
    with h5py.File(old) as file:
        assert file["apex_height"][0] == 42 != file["apex_height"][1]


def test_more_replicates_from_several_results(gedanken):
    game = {"gas.count": 20, "duration": 2, "event_log_length": 1000}
    keys = {"outputs": ["default", "event_partner"]}
    old = [gedanken.result("billiards", game, name=f"old{packing}", **keys,
                           sweep={"gas.packing": [packing], "replicates": 3})
           for packing in (0.1, 0.4)]
    config = gedanken.config("billiards", game, **keys,
                             sweep={"replicates": 4, "gas.packing": [0.1, 0.2, 0.4]})
    assert rerun(gedanken, config, *old)[0] == 6
    assert rerun(gedanken, gedanken.folder / "old0.1.json", "fresh.h5")[0] == 3


@pytest.mark.parametrize("config", sorted(ROOT.glob("tests/golden/*.json")), ids=lambda c: c.stem)
def test_every_kind_of_output_comes_back_to_the_byte(gedanken, config):
    gedanken("run", config, "-o", "old.h5")
    message = gedanken("run", config, "-o", "new.h5", "--reuse", "old.h5").stderr
    assert re.search(r"took (\d+) of \1 points", message)
    assert (gedanken.folder / "new.h5").read_bytes() == (gedanken.folder / "old.h5").read_bytes()

    # A run of fewer outputs can take them too, so no value may depend on which others are wanted.
    with h5py.File(gedanken.folder / "old.h5") as file:
        names = [name for name, data in file.items() if data.attrs["role"] == "output"]
    fewer = ["--set", "outputs=" + json.dumps(names[::3])]
    assert "took no" not in gedanken("run", config, *fewer, "--reuse", "old.h5").stderr
    gedanken("run", config, *fewer, "-o", "fresh.h5")
    assert (gedanken.folder / f"results/{config.stem}.h5").read_bytes() == \
        (gedanken.folder / "fresh.h5").read_bytes()


def test_failed_points_are_tried_again(gedanken):
    old = gedanken.result("jump", name="old", sweep={"launch_height": [1, 11]}, status=1)
    config = gedanken.config("jump", sweep={"launch_height": [1, 2, 11]})
    assert rerun(gedanken, config, old, status=1)[0] == 1


def test_a_file_of_cases_may_grow(gedanken):
    cases = gedanken.folder / "cases.csv"
    cases.write_text("label,radius\na,10\nb,20\n")
    old = gedanken.result("jump", name="old", sweep={"cases": "cases.csv"})
    cases.write_text("label,radius\nc,30\nrenamed,10\nb,21\n")
    assert rerun(gedanken, gedanken.folder / "old.json", old)[0] == 1


def test_a_shard_takes_its_own_points(gedanken):
    old = gedanken.result("jump", name="old", sweep={"radius": [10, 20, 30, 40]})
    config = gedanken.config("jump", sweep={"radius": [10, 20, 30, 40, 50, 60]})
    for index in range(2):
        done = gedanken("run", config, "--shard", f"{index}/2", "--reuse", old, "-o", f"{index}.h5")
        assert "took 2 of 3" in done.stderr
    gedanken("merge", "0.h5", "1.h5", "-o", "merged.h5")
    gedanken("run", config, "-o", "fresh.h5")
    assert (gedanken.folder / "merged.h5").read_bytes() == \
        (gedanken.folder / "fresh.h5").read_bytes()


@pytest.mark.parametrize("experiment, parameters, keys, cause", [
    ("jump", {}, {"seed": 2}, "another seed"),
    ("jump", {"surface_gravity": 2}, {}, "surface_gravity"),
    ("jump", {}, {"outputs": ["landing_distance"]}, "lacks the output landing_distance"),
    ("shell", {"samples": 1000}, {}, "another experiment"),
])
def test_other_points_are_never_taken(gedanken, experiment, parameters, keys, cause):
    old = gedanken.result("jump", name="old")
    taken, message = rerun(gedanken, gedanken.config(experiment, parameters, **keys), old)
    assert taken == 0 and cause in message


def test_points_of_a_changed_input_file_are_never_taken(gedanken):
    balls = gedanken.folder / "balls.csv"
    balls.write_text("x,y,vx,vy,radius\n1,0.5,1,0,0.1\n")
    old = gedanken.result("billiards", {"balls": "balls.csv"}, name="old")
    assert rerun(gedanken, gedanken.folder / "old.json", old)[0] == 1
    balls.write_text("x,y,vx,vy,radius\n1,0.5,2,0,0.1\n")
    taken, message = rerun(gedanken, gedanken.folder / "old.json", old)
    assert taken == 0 and "balls.csv has changed" in message


def test_points_of_another_build_are_never_taken(gedanken):
    config = gedanken.config("jump")
    rebuilt = gedanken.folder / "rebuilt"
    rebuilt.write_bytes(PROGRAM.read_bytes() + b"\0")
    rebuilt.chmod(0o755)
    subprocess.run([rebuilt, "run", config, "-o", "old.h5"], cwd=gedanken.folder, check=True)
    taken, message = rerun(gedanken, config, "old.h5",
                           ROOT / "tests/released/format_1/jump_file.h5")
    assert taken == 0 and message.count("another build") == 2


def test_a_missing_or_damaged_result_stops_the_run(gedanken):
    config = gedanken.config("jump", sweep={"radius": span(10, 20, 2000)}, outputs=["apex_height"])
    assert "absent.h5" in gedanken("run", config, "--reuse", "absent.h5", status=2).stderr
    gedanken("run", config, "-o", "old.h5")
    with h5py.File(gedanken.folder / "old.h5") as file:
        place = file["apex_height"].id.get_chunk_info(0).byte_offset
    data = bytearray((gedanken.folder / "old.h5").read_bytes())
    data[place + 100] ^= 1
    (gedanken.folder / "old.h5").write_bytes(data)
    assert "damaged" in gedanken("run", config, "--reuse", "old.h5", status=2).stderr
    assert not list(gedanken.folder.glob("results/*"))
