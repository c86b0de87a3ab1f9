"""--shard and merge."""
import re

import h5py
import pytest

from harness import Gedanken


def run_shards(gedanken, config, count, *options, folder="shards", status=0):
    runs = [gedanken("run", config, "--shard", f"{index}/{count}", "-o", folder, *options,
                     status=status) for index in range(count)]
    paths = [gedanken.folder / folder / f"config.shard-{index}-of-{count}.h5"
             for index in range(count)]
    return paths, runs


@pytest.mark.parametrize("count", [1, 3, 20])
def test_merged_shards_equal_one_run_and_need_no_input_file(gedanken, count):
    cases = gedanken.folder / "cases.csv"
    cases.write_text("label,output_samples,radius\nshort,3,20\nlong,9,30\nfails,4,1\n")
    whole = gedanken.result("jump", {"launch_height": 5}, status=1, sweep={
        "cases": "cases.csv", "draws": {"count": 4, "ranges": {
            "launch_speed": {"from": 1, "to": 2}}}})
    shards, _ = run_shards(gedanken, gedanken.folder / "config.json", count, status=None)
    cases.unlink()
    gedanken("merge", *reversed(shards), "-o", "merged.h5", status=1)
    assert (gedanken.folder / "merged.h5").read_bytes() == whole.read_bytes()


def test_shards_of_large_batches_merge(gedanken):
    whole = gedanken.result("jump", sweep={"radius": {"from": 10, "to": 20, "count": 300},
                                           "launch_speed": {"from": 1, "to": 2, "count": 333}})
    shards, _ = run_shards(gedanken, gedanken.folder / "config.json", 3)
    gedanken("merge", *shards, "-o", "merged.h5")
    assert (gedanken.folder / "merged.h5").read_bytes() == whole.read_bytes()


@pytest.mark.parametrize("count", [2, 4, 6])
@pytest.mark.parametrize("position", [0, 1, 2])
def test_each_shard_gets_its_share_of_the_costly_end(gedanken, position, count):
    """Failed points stand in for costly ones, because each shard reports how many it had."""
    axes = [("launch_speed", [1, 2, 3]), ("surface_gravity", [1, 2, 3, 4])]
    axes.insert(position, ("launch_height", [0, 1, 2, 11]))
    _, runs = run_shards(gedanken, gedanken.config("jump", sweep=dict(axes)), count, status=1)
    costly = [int(re.search(r"(\d+) of \d+ points failed", run.stderr)[1]) for run in runs]
    assert sum(costly) == 12 and max(costly) <= 12 / count + 1


@pytest.fixture(scope="module")
def five(tmp_path_factory):
    gedanken = Gedanken(tmp_path_factory.mktemp("five"))
    config = gedanken.config("jump", sweep={"replicates": 10})
    return run_shards(gedanken, config, 5)[0]


def test_merge_names_missing_repeated_and_foreign_shards(gedanken, five):
    config = gedanken.config("jump", sweep={"replicates": 10})
    gedanken("run", config, "--shard", "1/5", "--set", "radius=11", "-o", "other.h5")
    gedanken("run", config, "--shard", "1/4", "-o", "quarter.h5")
    message = gedanken("merge", "other.h5", five[0], five[3], five[3], "quarter.h5",
                       "-o", "merged.h5", status=2).stderr
    assert "missing: shard 1-2,4 of 5" in message and "repeated: shard 3" in message
    assert "foreign: other.h5 comes from another config" in message
    assert "foreign: quarter.h5 comes from another number of shards" in message
    assert not (gedanken.folder / "merged.h5").exists()


def test_merge_refuses_a_shard_whose_records_were_changed(gedanken, five):
    forged = gedanken.folder / "forged.h5"
    forged.write_bytes(five[2].read_bytes())
    with h5py.File(forged, "r+") as file:
        file["records"][1000] ^= 1
    message = gedanken("merge", *five[:2], forged, *five[3:], "-o", "merged.h5", status=2).stderr
    assert "forged.h5: this shard is damaged" in message
    assert [path.name for path in gedanken.folder.iterdir()] == ["forged.h5"]


def test_shards_and_results_are_not_taken_for_each_other(gedanken, five):
    assert "merge" in gedanken("show", five[0], status=2).stderr
    assert "shard" in gedanken("merge", gedanken.result("jump"), "-o", "x.h5", status=2).stderr
    assert "both a shard and" in gedanken("merge", *five, "-o", five[0], status=2).stderr


@pytest.mark.parametrize("shard", ["4/4", "1", "-1/4", "0/0", "a/b", "0/99999999999999999999"])
def test_bad_shard_flag(gedanken, shard):
    assert "I/N" in gedanken("run", gedanken.config("jump"), "--shard", shard, status=2).stderr
