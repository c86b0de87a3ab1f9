"""Every shipped config runs and plots.

quick/*.json maps a slow config's name to the --set values that scale it down.
"""
import json

import pytest

import meshes
from harness import ROOT

CONFIGS = sorted(ROOT.glob("configs/*/*.json"))
QUICK = {name: settings for path in ROOT.glob("tests/cli/quick/*.json")
         for name, settings in json.loads(path.read_text()).items()}
# The corners of a barge that stands in where a mesh is the user's to bring.
BARGES = {"boat_xdyn_roll": [(-0.387, -4, -6), (19.613, 4, 0)],
          "boat_xdyn_predicted": [(-0.387, -4, -6), (19.613, 4, 0)],
          "boat_dtmb5512": [(0, -10, -3), (140, 10, 16)],
          "boat_dtmb5415": [(0, -10, -3), (140, 10, 16)]}


def as_case(config):
    is_boat = '"experiment": "boat"' in config.read_text()
    return pytest.param(config, id=config.stem, marks=[pytest.mark.costly] if is_boat else [])


@pytest.mark.parametrize("config", map(as_case, CONFIGS))
def test_config_runs_and_plots(gedanken, config):
    stand_in = []
    if config.stem in BARGES:
        barge = meshes.box(*BARGES[config.stem])
        (gedanken.folder / "barge.stl").write_bytes(meshes.binary_stl(barge))
        stand_in = ["--set=hull.file=barge.stl"]
    assert "warning" not in gedanken("check", config, *stand_in).stderr
    smaller = [f"--set={setting}" for setting in QUICK.get(config.stem, [])]
    gedanken("run", config, "--plot", *stand_in, *smaller)
    pictures = [path for path in gedanken.folder.glob("results/*") if path.suffix != ".h5"]
    assert pictures and all(path.stat().st_size > 100 for path in pictures)


def test_every_quick_entry_has_its_config():
    assert set(QUICK) <= {config.stem for config in CONFIGS}


def test_the_manual_names_every_config():
    manual = "".join(path.read_text() for path in ROOT.glob("docs/*.md"))
    assert [config.stem for config in CONFIGS if config.stem not in manual] == []
