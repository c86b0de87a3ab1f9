"""Stops runs at a chosen moment, for the tests of going on."""
import signal
import time

from harness import SANITIZED

SAVE_OFTEN = {"GEDANKEN_SAVE_SECONDS": "0"}
ATTEMPTS = 8


def long_enough(work):
    """An amount of work that leaves time to stop the run. The slow sanitized build needs less."""
    return work // 3 if SANITIZED else work


def hold_when(process, condition):
    """Freezes a running process at a moment when `condition()` holds."""
    while process.poll() is None:
        if condition():
            process.send_signal(signal.SIGSTOP)
            return process
        time.sleep(0.001)
    raise AssertionError("the run ended before it could be stopped: " + process.stderr.read())


def saved_points(gedanken):
    """What tells one save from the next, for each point under way."""
    try:
        return {(path.name, path.stat().st_ino, path.stat().st_mtime_ns)
                for path in gedanken.folder.glob("out.h5.*.saved")}
    except FileNotFoundError:
        return set()


def try_to_kill(gedanken, arguments, saves, threads):
    """False if the point was over first."""
    earlier = saved_points(gedanken)
    seen = set()
    with gedanken.start("run", *arguments, "-o", "out.h5", "--threads", threads,
                        env=SAVE_OFTEN) as process:
        while process.poll() is None and len(seen) < saves:
            time.sleep(0.001)
            seen.update(saved_points(gedanken) - earlier)
        process.kill()
        messages = process.communicate()[1]
    assert process.returncode in (0, -signal.SIGKILL), messages
    return process.returncode != 0 and bool(saved_points(gedanken))


def kill_inside_a_point(gedanken, *arguments, saves=2, threads=2):
    """Runs toward out.h5, and kills the run once it has saved that many times.

    One slow save puts the next far off, so a short point may end first. It is then begun again.
    """
    for _ in range(ATTEMPTS):
        if try_to_kill(gedanken, arguments, saves, threads):
            return
        for path in gedanken.folder.glob("out.h5*"):
            path.unlink()
    raise AssertionError("the point always ended before it could be stopped")


def assert_resumes_inside_a_point(gedanken, *arguments, saves=(2, 2)):
    """Kills a run after each count of saves. It must go on from there, to the same bytes."""
    for count in saves:
        kill_inside_a_point(gedanken, *arguments, saves=count)
    message = gedanken("run", *arguments, "-o", "out.h5", "--threads", 1).stderr
    assert "resuming inside a point" in message
    gedanken("run", *arguments, "-o", "unbroken.h5")
    assert (gedanken.folder / "out.h5").read_bytes() == \
        (gedanken.folder / "unbroken.h5").read_bytes()
    assert not list(gedanken.folder.glob("out.h5.*"))
