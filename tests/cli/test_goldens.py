"""Every golden config matches its file, whatever the threads, the kernel path or the CPU."""
import pytest
import xarray

from harness import EXPERIMENTS, ROOT

CONFIGS = sorted(ROOT.glob("tests/golden/*.json"))
WITHOUT_FMA = {"GLIBC_TUNABLES": "glibc.cpu.hwcaps=-FMA,-AVX2,-FMA4"}
each_golden = pytest.mark.parametrize("config", CONFIGS, ids=lambda path: path.stem)


def test_every_experiment_has_a_golden():
    for experiment in EXPERIMENTS:
        assert any(config.name.startswith(experiment) for config in CONFIGS)


@each_golden
def test_same_bytes_on_any_threads_and_path_and_they_match_the_golden(gedanken, config):
    gedanken("run", config, "-o", "one.h5", "--threads", 1)
    gedanken("compare", config.with_suffix(".h5"), "one.h5")
    for threads, env in [(2, {}), (7, {}), (2, {"GEDANKEN_SIMD": "baseline"})]:
        gedanken("run", config, "-o", "other.h5", "--threads", threads, env=env)
        assert (gedanken.folder / "other.h5").read_bytes() == \
            (gedanken.folder / "one.h5").read_bytes(), (threads, env)
    with xarray.open_dataset(gedanken.folder / "one.h5") as data:
        assert not any("phony" in axis for axis in data.dims)


@each_golden
@pytest.mark.costly
def test_the_golden_repeats_from_its_stored_config_without_fma(gedanken, config):
    golden = config.with_suffix(".h5")
    gedanken("run", golden, "-o", "again.h5", env=WITHOUT_FMA)
    exact = ["--exact"] * config.name.startswith("billiards")
    gedanken("compare", golden, "again.h5", *exact)
