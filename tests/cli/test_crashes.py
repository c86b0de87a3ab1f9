"""Nothing is lost: signals, full disks, read-only folders, open files and rival runs."""
import os
import re
import resource
import shlex
import signal
import subprocess

import h5py
import pytest

from harness import PROGRAM, SANITIZER_OPTIONS
from resume import hold_when, long_enough

SLOW = {"gas.count": 100, "duration": long_enough(200), "output_samples": 20}
SWEEP = {"replicates": 30}


def checkpoints(gedanken):
    return sorted(gedanken.folder.glob("*.checkpoint"))


def start_and_hold(gedanken, *arguments):
    """Starts a run, and freezes it once it has finished a few points."""
    earlier = set(checkpoints(gedanken))
    process = gedanken.start("run", *arguments, "-o", "out.h5", "--threads", 1)
    return hold_when(process, lambda: any(
        path.stat().st_size > 40000 for path in set(checkpoints(gedanken)) - earlier))


def interrupt(gedanken, *arguments, how=signal.SIGKILL):
    with start_and_hold(gedanken, *arguments) as process:
        process.send_signal(how)
        process.send_signal(signal.SIGCONT)
        process.communicate(timeout=60)
    return process.returncode


@pytest.fixture
def config(gedanken):
    return gedanken.config("billiards", SLOW, sweep=SWEEP)


def unbroken(gedanken, *arguments):
    gedanken("run", *arguments, "-o", "unbroken.h5")
    return (gedanken.folder / "unbroken.h5").read_bytes()


@pytest.mark.parametrize("how, status", [(signal.SIGINT, 130), (signal.SIGTERM, 143),
                                         (signal.SIGKILL, -9)])
def test_a_stopped_run_goes_on_and_ends_the_same(gedanken, config, how, status):
    result = gedanken.folder / "out.h5"
    result.write_bytes(b"an earlier result")
    assert interrupt(gedanken, config, how=how) == status
    assert result.read_bytes() == b"an earlier result"
    message = gedanken("run", config, "-o", result).stderr
    assert 0 < int(re.search(r"resuming.* (\d+) of 30 points", message)[1]) < 30
    assert result.read_bytes() == unbroken(gedanken, config)
    assert sorted(os.listdir(gedanken.folder)) == ["config.json", "out.h5", "unbroken.h5"]


@pytest.mark.parametrize("damage", [lambda data: data[:-100],
                                    lambda data: data[:-100] + bytes([data[-100] ^ 1]) + data[-99:],
                                    lambda data: data + b"\xff" * 64])
def test_a_damaged_checkpoint_costs_only_the_damaged_points(gedanken, config, damage):
    interrupt(gedanken, config)
    [checkpoint] = checkpoints(gedanken)
    checkpoint.write_bytes(damage(checkpoint.read_bytes()))
    assert "resuming" in gedanken("run", config, "-o", "out.h5").stderr
    assert (gedanken.folder / "out.h5").read_bytes() == unbroken(gedanken, config)


def test_another_config_neither_uses_nor_destroys_a_checkpoint(gedanken, config):
    interrupt(gedanken, config)
    other = [config, "--set", "duration=1"]
    message = gedanken("run", *other, "-o", "out.h5").stderr
    assert "resuming" not in message and "--restart" in message
    assert (gedanken.folder / "out.h5").read_bytes() == unbroken(gedanken, *other)
    assert "resuming" in gedanken("run", config, "-o", "out.h5").stderr


@pytest.mark.parametrize("edit", [
    {"title": "New", "description": "Longer", "plots": [{"y": "pressure"}],
     "tolerances": {"pressure": {"rtol": 0.1}}},
    {"sweep": {"replicates": 35}},
    {"sweep": {"restitution": [0.99, 1], "replicates": 30}},
])
def test_an_edited_config_keeps_its_checkpoint(gedanken, config, edit):
    interrupt(gedanken, config)
    gedanken.config("billiards", SLOW, **{"sweep": SWEEP, **edit})
    message = gedanken("run", config, "-o", "out.h5").stderr
    assert int(re.search(r"resuming.* (\d+) of \d+ points", message)[1]) > 0
    assert (gedanken.folder / "out.h5").read_bytes() == unbroken(gedanken, config)
    assert checkpoints(gedanken) == []


def test_a_checkpoint_with_points_that_were_not_taken_is_kept(gedanken, config):
    interrupt(gedanken, config)
    assert "1 of 1 points" in gedanken("run", config, "--set", "replicates=1", "-o",
                                       "out.h5").stderr
    assert "resuming" in gedanken("run", config, "-o", "out.h5").stderr


def test_a_run_that_reuses_can_be_killed_too(gedanken, config):
    gedanken.result("billiards", SLOW, name="old", sweep={"replicates": 3})
    interrupt(gedanken, config, "--reuse", "old.h5")
    assert "resuming" in gedanken("run", config, "-o", "out.h5", "--reuse", "old.h5").stderr
    assert (gedanken.folder / "out.h5").read_bytes() == unbroken(gedanken, config)


def test_a_changed_input_file_starts_afresh(gedanken):
    cases = gedanken.folder / "cases.csv"
    cases.write_text("gas.packing\n0.3\n")
    config = gedanken.config("billiards", SLOW, sweep={"cases": "cases.csv", **SWEEP})
    interrupt(gedanken, config)
    cases.write_text("gas.packing\n0.01\n")
    assert "resuming" not in gedanken("run", config, "-o", "out.h5").stderr


def test_another_build_starts_afresh(gedanken, config):
    interrupt(gedanken, config)
    rebuilt = gedanken.folder / "rebuilt"
    rebuilt.write_bytes(PROGRAM.read_bytes() + b"\0")
    rebuilt.chmod(0o755)
    done = subprocess.run([rebuilt, "run", config, "-o", "out.h5"], cwd=gedanken.folder,
                          capture_output=True, text=True, check=True)
    assert "resuming" not in done.stderr and "another config, input file or build" in done.stderr


def test_restart_discards_checkpoints(gedanken, config):
    interrupt(gedanken, config)
    interrupt(gedanken, config, "--set", "seed=2")
    assert "resuming" not in gedanken("run", config, "-o", "out.h5", "--restart").stderr
    assert checkpoints(gedanken) == []


def test_a_second_run_at_one_output_is_turned_away(gedanken, config):
    with start_and_hold(gedanken, config) as first:
        try:
            rival = gedanken.config("jump", name="rival")
            assert "another run" in gedanken("run", rival, "-o", "out.h5", status=3).stderr
        finally:
            first.send_signal(signal.SIGCONT)
        first.communicate(timeout=120)
    assert first.returncode == 0
    assert (gedanken.folder / "out.h5").read_bytes() == unbroken(gedanken, config)


def test_a_result_held_open_is_replaced_and_its_reader_undisturbed(gedanken):
    path = gedanken.result("jump", {"launch_speed": 3})
    with h5py.File(path) as held:
        gedanken.result("jump", {"launch_speed": 4})
        assert held["impact_speed"][()] == pytest.approx(3)
    with h5py.File(path) as fresh:
        assert fresh["impact_speed"][()] == pytest.approx(4)


@pytest.mark.parametrize("share", [0.01, 0.2, 0.5, 0.8, 0.95, 0.9999])
def test_a_write_that_fails_at_any_stage_harms_nothing(gedanken, share):
    config = gedanken.config("jump", sweep={"radius": [10, 20, 30]})
    whole = unbroken(gedanken, config)
    result = gedanken.folder / "out.h5"
    result.write_bytes(b"an earlier result")
    limit = int(share * len(whole))
    message = gedanken("run", config, "-o", result, status=3, preexec_fn=lambda: resource.setrlimit(
        resource.RLIMIT_FSIZE, (limit, limit))).stderr
    assert "free some space" in message
    assert result.read_bytes() == b"an earlier result"
    assert not list(gedanken.folder.glob("*.partial"))
    gedanken("run", config, "-o", result)
    assert result.read_bytes() == whole


@pytest.mark.parametrize("share", [0.1, 0.9])
def test_a_write_that_fails_spares_the_result_being_reused(gedanken, share):
    result = gedanken.result("jump", name="out", sweep={"radius": [10, 20]})
    earlier = result.read_bytes()
    command = ["run", gedanken.config("jump", sweep={"radius": [10, 20, 30]}), "--reuse", result]
    limit = int(share * len(earlier))
    gedanken(*command, "-o", result, status=3,
             preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)))
    assert result.read_bytes() == earlier
    gedanken(*command, "-o", result)
    assert result.read_bytes() == unbroken(gedanken, command[1])


def on_own_disk(gedanken, size, script):
    """Runs shell commands with a small file system at disk/, which only they can see."""
    unshare = ["unshare", "--mount"] + ([] if os.geteuid() == 0 else ["--map-root-user"])
    (gedanken.folder / "disk").mkdir()
    mount = f"mount -t tmpfs -o size={size} tmpfs disk"
    if subprocess.run([*unshare, *mount.split()], cwd=gedanken.folder).returncode != 0:
        pytest.skip("this system allows no private mounts")
    return subprocess.run(
        [*unshare, "sh", "-c", f"{mount}; G={shlex.quote(str(PROGRAM))}; {script}"], text=True,
        cwd=gedanken.folder, capture_output=True, env={**os.environ, **SANITIZER_OPTIONS})


@pytest.mark.parametrize("size, count, words", [("24k", 1, "No space left"),
                                                ("1m", 2000, "the disk has")])
def test_a_full_disk_harms_nothing(gedanken, size, count, words):
    gedanken.config("jump", {"output_samples": 50}, sweep={"replicates": count})
    done = on_own_disk(gedanken, size, "echo earlier >disk/out.h5; "
                       "$G run config.json -o disk/out.h5; echo $?; cat disk/out.h5; ls disk")
    assert done.stdout.split()[:2] == ["3", "earlier"] and "partial" not in done.stdout
    assert words in done.stderr


def test_a_read_only_folder_is_found_before_the_run(gedanken):
    gedanken.config("jump")
    done = on_own_disk(gedanken, "1m", "echo earlier >disk/out.h5; mount -o remount,ro disk; "
                       "$G run config.json -o disk/out.h5; echo $?; cat disk/out.h5")
    assert done.stdout.split() == ["3", "earlier"] and "Read-only" in done.stderr


def test_two_configs_cannot_share_an_output(gedanken):
    configs = [gedanken.config("jump", name=name) for name in "ab"]
    assert "both" in gedanken("run", *configs, "-o", "out.h5", status=2).stderr
