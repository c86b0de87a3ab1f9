"""Every shipped config runs and plots.

quick/*.json maps a slow config's name to the --set values that scale it down, or to null if it
needs a file that the user brings.
"""
import json

import pytest

from harness import ROOT

CONFIGS = sorted(ROOT.glob("configs/*/*.json"))
QUICK = {name: settings for path in ROOT.glob("tests/cli/quick/*.json")
         for name, settings in json.loads(path.read_text()).items()}


@pytest.mark.parametrize("config", CONFIGS, ids=lambda path: path.stem)
def test_config_runs_and_plots(gedanken, config):
    settings = QUICK.get(config.stem, [])
    if settings is None:
        assert "cannot open" in gedanken("check", config, status=2).stderr
        return
    assert "warning" not in gedanken("check", config).stderr
    gedanken("run", config, "--plot", *(f"--set={setting}" for setting in settings))
    pictures = [path for path in gedanken.folder.glob("results/*") if path.suffix != ".h5"]
    assert pictures and all(path.stat().st_size > 100 for path in pictures)


def test_every_quick_entry_has_its_config():
    assert set(QUICK) <= {config.stem for config in CONFIGS}


def test_the_manual_names_every_config():
    manual = "".join(path.read_text() for path in ROOT.glob("docs/*.md"))
    assert [config.stem for config in CONFIGS if config.stem not in manual] == []
