"""The command line itself, and the texts made from the experiments' tables."""
import json
import os
import pty
import re
import subprocess

import jsonschema
import pytest

from harness import EXPERIMENTS, ROOT, PROGRAM

COMMANDS = ["run", "check", "new", "describe", "show", "export", "plot", "compare", "merge"]


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_with_an_example(gedanken, command):
    text = gedanken(command, "--help").stdout
    assert text.startswith(f"usage: gedanken {command} ")
    assert f"gedanken {command} " in text.split("example:")[1]
    assert f"\n  {command} " in gedanken("--help").stdout


@pytest.mark.parametrize("arguments, words", [
    ([], "usage"), (["rnu"], 'did you mean "run"'), (["run"], "too few"),
    (["run", "x.json", "--thread", "2"], "did you mean --threads"),
    (["run", "x.json", "--threads"], "needs a value"),
    (["run", "x.json", "--threads", "0"], "from 1 to"),
    (["run", "x.json", "-o", "a", "-o", "b"], "twice"),
    (["run", "x.json"], "x.json: cannot open"), (["run", "."], "cannot read"),
    (["new", "boot"], 'did you mean "boat"'), (["describe", "a", "b"], "too many"),
    (["merge", "a.h5"], "-o FILE"),
])
def test_bad_usage(gedanken, arguments, words):
    done = gedanken(*arguments, status=2)
    assert words in done.stderr and done.stdout == ""


def test_version_names_the_kernel_path_in_use(gedanken):
    text = gedanken("--version", env={"GEDANKEN_SIMD": "baseline"}).stdout
    assert "baseline" in text and "commit" in text and "HDF5" in text
    assert "GEDANKEN_SIMD" in gedanken("--version", env={"GEDANKEN_SIMD": "mmx"}, status=2).stderr


def test_output_that_cannot_be_written_is_a_failure(gedanken):
    with open("/dev/full", "w") as full:
        assert "cannot write" in gedanken("new", "jump", stdout=full, status=3).stderr


def test_text_from_a_config_cannot_steer_the_terminal(gedanken):
    assert "\x1b" not in gedanken.refusal("jump", {"\x1b[2Jradius": 1})


def test_a_terminal_gets_progress_with_an_eta(gedanken):
    config = gedanken.config("billiards", {"gas.count": 100, "duration": 100},
                             sweep={"replicates": 100000}, outputs=["ball_collisions"])
    screen, terminal = pty.openpty()
    with gedanken.start("run", config, stderr=terminal, env={"TERM": "xterm"}) as process:
        os.close(terminal)
        shown = b""
        while not re.search(rb"of 100000 points, ETA \d.*\r", shown):
            shown += os.read(screen, 1000)
        process.terminate()
    os.close(screen)
    assert process.returncode == 143 and b"\n" not in shown


@pytest.mark.parametrize("experiment", EXPERIMENTS)
def test_the_starter_config_runs_and_plots_without_warnings(gedanken, experiment):
    text = gedanken("new", experiment).stdout
    assert json.loads(text)["experiment"] == experiment
    (gedanken.folder / "start.json").write_text(text)
    small = ["--set", "camera.width=96", "--set", "camera.height=54"] * (experiment == "black_hole")
    assert gedanken("run", "start.json", "--plot", "--quiet", *small).stderr == ""
    assert list(gedanken.folder.glob("results/start*.png"))


@pytest.mark.parametrize("words", [["friction"], ["run", "x.json", "--friction"]])
def test_a_far_word_gets_no_suggestion(gedanken, words):
    message = gedanken(*words, status=2).stderr
    assert "--help" in message and "did you mean" not in message


def test_the_schema_takes_the_shipped_configs_and_catches_slips(gedanken):
    schema = json.loads(gedanken("describe", "--json-schema").stdout)
    validator = jsonschema.Draft7Validator(schema)
    for path in [*ROOT.glob("configs/*/*.json"), *ROOT.glob("tests/golden/*.json")]:
        validator.validate(json.loads(path.read_text()))
    for slip in [{"parameters": {"raduis": 1}}, {"parameters": {"gravity": {"law": "none"}}},
                 {"sweep": {"radius": [-1]}}, {"sweep": {"cases": [{"mass": 1}]}},
                 {"outputs": ["image"]}, {"paramters": {}},
                 *({"sweep": {"radius": {"from": 1, "to": 2, **rest}}} for rest in [
                     {}, {"count": 2, "step": 1}, {"step": 0}, {"step": 1, "spacing": "log"},
                     {"count": 2, "from": -1}]),
                 {"sweep": {"draws": {"count": 2, "ranges": {
                     "radius": {"from": 1, "to": 2, "count": 2}}}}},
                 {"plots": "curves"},
                 *({"plots": [entry]} for entry in [
                     3, {}, {"y": "hight"}, {"y": "height", "titel": ""},
                     {"y": "height", "format": "jpg"}, {"y": "height", "size": [5, 5]},
                     {"y": "height", "at": {"raduis": 1}}, {"y": "height", "x_range": [1]},
                     {"y": "height", "measured": [{"x": [1]}]}])]:
        assert not validator.is_valid({"experiment": "jump", **slip})
    jsonschema.Draft7Validator.check_schema(
        json.loads(gedanken("describe", "billiards", "--json-schema").stdout))


@pytest.mark.parametrize("experiment", EXPERIMENTS)
def test_describe_names_every_key_and_output(gedanken, experiment):
    assert re.search(rf"^{experiment} +\w", gedanken("describe").stdout, re.MULTILINE)
    table = gedanken("describe", experiment, "--markdown").stdout
    names = set(re.findall(r"^\| `([\w.]+)` ", table, re.MULTILINE))
    text = gedanken("describe", experiment).stdout
    assert len(names) > 20 and names <= set(re.findall(r"^  ([\w.]+)", text, re.MULTILINE))
    assert max(len(line) for line in text.splitlines() if line.startswith(" " * 6)) <= 80


def test_the_man_page_renders_cleanly_and_covers_every_table(gedanken):
    done = subprocess.run(["groff", "-k", "-man", "-ww", "-Tutf8", "-P-cbou"], text=True,
                          input=gedanken("describe", "--man").stdout, capture_output=True)
    assert done.returncode == 0 and done.stderr == ""
    for words in [*(f"gedanken {name}" for name in COMMANDS), "launch_speed", "camera.width"]:
        assert words in done.stdout


@pytest.mark.parametrize("experiment", EXPERIMENTS)
def test_the_generated_tables_in_the_manual_are_fresh(tmp_path, experiment):
    page = (ROOT / f"docs/reference/{experiment}.md").read_text()
    copy = tmp_path / "page.md"
    copy.write_text(page)
    subprocess.run([ROOT / "scripts/update_docs.sh", PROGRAM, copy], check=True)
    assert "| Key | Default |" in page and copy.read_text() == page, "run `make docs`"


def test_links_in_the_manual_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]:
        for target in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
