"""Past a stated limit comes a quick refusal, shown under caps on memory and CPU time."""
import os
import resource

import pytest

from harness import SANITIZED


def capped():
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
    if not SANITIZED:  # AddressSanitizer reserves terabytes
        resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))


def refusal(gedanken, config):
    return gedanken("run", config, "--threads", 2, status=2, preexec_fn=capped).stderr


MILLION = {"from": 1, "to": 2, "count": 1e6}


@pytest.mark.parametrize("experiment, parameters, keys, words", [
    ("jump", {}, {"sweep": {"radius": MILLION, "launch_speed": MILLION}}, "limit of 1000000000"),
    ("jump", {}, {"sweep": {"radius": {**MILLION, "count": 1e15}}}, "limit of 1000000000"),
    ("jump", {}, {"sweep": {"replicates": 1e12}}, "limit of 1000000000"),
    ("jump", {}, {"sweep": {"draws": {"count": 1e9, "ranges": {}}}}, "limit of 10000000"),
    ("jump", {}, {"sweep": {"cases": {"radius": {**MILLION, "count": 2e6}}}}, "limit of 1000000"),
    ("jump", {"output_samples": 1e5}, {"sweep": {"replicates": 1e9}, "outputs": ["height"]},
     "limit of 10 TB"),
    ("jump", {"output_samples": 1e12}, {}, "output_samples"),
    ("jump", {"integrator": "rk4", "time_step": 1e-9, "radius": 1e9, "launch_speed": 1e4}, {},
     "time_step"),
    ("shell", {"samples": 1e18}, {}, "samples"),
    ("boat", {"hull.triangles": 1e10}, {}, "hull.triangles"),
    ("boat", {"time_step": 1e-6, "duration": 1e5}, {}, "time_step"),
    ("billiards", {"gas.count": 1e10}, {}, "gas.count"),
    ("black_hole", {"camera.width": 1e6, "camera.height": 1e6}, {}, "camera.width"),
])
def test_oversized_jobs(gedanken, experiment, parameters, keys, words):
    assert words in refusal(gedanken, gedanken.config(experiment, parameters, **keys))


@pytest.mark.parametrize("name, limit", [("config.json", "32 MB"), ("cases.csv", "1 GB")])
def test_oversized_files(gedanken, name, limit):
    config = gedanken.config("jump", sweep={"cases": "cases.csv"})
    with open(gedanken.folder / name, "a") as file:
        file.truncate(10**11)
    assert f"over the limit of {limit}" in refusal(gedanken, config)


@pytest.mark.parametrize("text, words", [
    ("[" * 10**6, "limit of 64"),
    ("[" + "1," * 6 * 10**6 + "]", "limit of 5000000 values"),
    ("{" + "".join(f'"{key}": 1,' for key in range(10**5)) + "}", "limit of 1000 keys"),
], ids=["nesting", "values", "keys"])
def test_oversized_json(gedanken, text, words):
    (gedanken.folder / "big.json").write_text(text)
    assert words in refusal(gedanken, "big.json")


def test_too_many_rows(gedanken):
    (gedanken.folder / "cases.csv").write_text("radius\n" + "1\n" * 1000001)
    assert "limit of 1000000" in refusal(gedanken,
                                         gedanken.config("jump", sweep={"cases": "cases.csv"}))


def test_files_without_an_end_or_a_writer(gedanken):
    assert "over the limit" in refusal(gedanken, "/dev/zero")
    os.mkfifo(gedanken.folder / "pipe")
    assert "empty" in refusal(gedanken, "pipe")
    endless = gedanken.config("jump", sweep={"cases": "/dev/zero"})
    assert "regular file" in refusal(gedanken, endless)


@pytest.mark.skipif(SANITIZED, reason="needs a cap on memory")
def test_a_job_that_needs_more_memory_than_there_is(gedanken):
    config = gedanken.config("black_hole", {"camera.width": 8192, "camera.height": 8192},
                             outputs=["disk_radius", "redshift_factor"])
    assert "of memory, over the limit" in refusal(gedanken, config)
