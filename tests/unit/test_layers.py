"""The rules of docs/architecture.md on what may include what."""
import graphlib
import re
from collections import defaultdict

import pytest

from harness import ROOT

LAYERS = ["base", "numerics", "device", "formats", "geometry", "experiments", "engine", "config",
          "store", "result", "study", "report", "compare", "plot", "cli"]
LIBRARY_HOMES = {"cJSON.h": "config", "hdf5.h": "result", "hdf5_hl.h": "result", "CL": "device"}
# The layers within an experiment. Its files that are in none of them come last.
INNER_LAYERS = {
    "boat": ["hull", "sea", "model", "statics", "panels", "underway", "forces", "motion",
             "analysis"],
    "jump": ["jump.h", *re.findall(r"^//     (\w+)/ ",
                                   (ROOT / "src/experiments/jump/jump.h").read_text(),
                                   re.MULTILINE)]}


def includes():
    for path in [*ROOT.glob("src/**/*.[ch]"), *ROOT.glob("src/**/*.def")]:
        for header in re.findall(r'^#include ["<](.*)[">]', path.read_text(), re.MULTILINE):
            yield path.relative_to(ROOT / "src").parts, header.split("/")


def test_includes_point_down():
    assert [(source, header) for source, header in includes() if header[0] in LAYERS
            and LAYERS.index(header[0]) > LAYERS.index(source[0])] == []


@pytest.mark.parametrize("experiment", INNER_LAYERS)
def test_includes_point_down_within_an_experiment(experiment):
    ranks = {name: rank for rank, name in enumerate(INNER_LAYERS[experiment])}
    folders = {path.name for path in (ROOT / "src/experiments" / experiment).iterdir()
               if path.is_dir()}
    assert folders == set(ranks) - {f"{experiment}.h"}
    inner = [(source, header) for source, header in includes()
             if [*source[:2]] == header[:2] == ["experiments", experiment]]
    assert inner
    assert [(source, header) for source, header in inner
            if ranks.get(header[2], len(ranks)) > ranks.get(source[2], len(ranks))] == []


def test_headers_form_no_circle():
    graph = defaultdict(set)
    for source, header in includes():
        graph[source].add(tuple(header))
    assert set(graphlib.TopologicalSorter(graph).static_order()) >= set(graph)


def test_libraries_stay_in_their_layer():
    assert [source for source, header in includes()
            if LIBRARY_HOMES.get(header[0], source[0]) != source[0]] == []


def test_experiments_keep_to_themselves():
    crossings = {(source[1], header[1]) for source, header in includes()
                 if header[0] == "experiments" and len(header) > 2 and source[1] != header[1]}
    assert crossings == {("jump", "shell")}


def test_one_name_means_one_thing():
    """No two files define a type or a macro of one name, but for the CPU's and a device's lanes."""
    definition = re.compile(r"^(?:\} |typedef [\w ]+ |typedef \w+ \{.*\} )([A-Z]\w+);"
                            r"|^#define (\w+)", re.MULTILINE)
    homes = defaultdict(set)
    for path in set(ROOT.glob("src/**/*.[ch]")) - {ROOT / "src/numerics/device_lanes.h"}:
        text = path.read_text()
        passing = set(re.findall(r"^#undef (\w+)", text, re.MULTILINE))
        for name in {"".join(groups) for groups in definition.findall(text)} - passing:
            homes[name].add(str(path.relative_to(ROOT / "src")))
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}
