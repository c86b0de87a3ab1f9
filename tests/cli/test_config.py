"""Reading configs: what is refused and how, and the forms in which people save them."""
import json

import h5py
import numpy as np
import pytest

from harness import read_datasets

JUMP = '{"experiment": "jump",\n %s}'
GIVEN = JUMP % '"parameters": {%s}'
SWEPT = JUMP % '"sweep": {%s}'


def stored_config(path):
    with h5py.File(path) as file:
        return json.loads(file.attrs["config"])


@pytest.mark.parametrize("text, place, words", [
    ("", "1:1", "empty"),
    ("[1]", "1:1", "a config is an object"),
    ("{}", "1:1", '"experiment" is missing'),
    ('{"experimnt": "jump"}', "1:2", 'did you mean "experiment"'),
    ('{"experiment": "jmup"}', "1:16", 'did you mean "jump"'),
    ('{"experiment": "jump"} {}', "1:24", "nothing after"),
    ('{"experiment": "jump"', "1:22", "ends too soon"),
    ("{'experiment': 'jump'}", "1:2", "double quotes"),
    ('{"experiment": "jump" /* open', "1:23", "never closed"),
    ('{"experiment" "jump"}', "1:15", "a colon"),
    ('{"experiment": "jump"]', "1:22", "a comma or }"),
    ('{"experiment": "jump"}}', "1:23", "nothing after"),
    ('{"experiment": "jump"},', "1:23", "nothing after"),
    ('{"experiment": "jump",,}', "1:23", "expected a key"),
    ('{"experiment": ,}', "1:16", "expected a number"),
    ('{"experiment": "jump', "1:16", "not closed"),
    ('{/* ёж */ "title": [1 2]}', "1:23", "a comma or ]"),
    (SWEPT % '"radius": [1, 2}, "seed": 5m', "2:27", "a comma or ]"),
    (JUMP % '"outputs": [,]', "2:14", "expected a number"),
    (JUMP % '"seed": \x011', "2:10", "expected a number"),
    (JUMP % '"title": "\\ud800"', "2:12", "bad escape"),
    (JUMP % '"title": "C:\\users"', "2:14", "backslash"),
    *[(JUMP % f'"seed": {number}', "2:10", "not a JSON number")
      for number in ["1.", "-.5", "+1", "0x10", "1e", "5m", "-inf"]],
    pytest.param("{" + "".join(f'"{i}": 0,\n' for i in range(1001)) + "}", "1001:1", "1000 keys",
                 id="too many keys"),
    (JUMP % '"radius": 3', "2:2", 'move it under "parameters"'),
    (JUMP % '"title": 3', "2:11", "must be text"),
    (JUMP % '"title": "Прыжок" "seed": 1', "2:20", "a comma"),
    (JUMP % '"title": "a\\u0000b"', "2:13", "bad escape"),
    (JUMP % '"title": "C:\\data"', "2:14", "backslash"),
    (JUMP % '"seed": 9007199254740993', "2:10", "whole number"),
    (JUMP % '"seed": -1', "2:10", "whole number"),
    (JUMP % '"outputs": ["apex"]', "2:14", 'did you mean "apex_'),
    (JUMP % '"outputs": []', "2:13", "list of names"),
    (JUMP % '"tolerances": {"apex_height": {"rtol": -1}}', "2:41", "0 or more"),
    (JUMP % '"tolerances": {"apex_height": {"rel": 1}}', "2:33", "rtol, atol"),
    (JUMP % ('"title": ' + "[" * 100), "2:74", "limit of 64"),
    (GIVEN % '"raduis": 3', "2:17", 'did you mean "radius"'),
    (GIVEN % '"Radius": 3', "2:17", 'did you mean "radius"'),
    (GIVEN % '"radius": 3, "radius": 4', "2:30", "duplicate"),
    (GIVEN % '"gravity.exponent": 3, "gravity": {"exponent": 4}', "2:52", "duplicate"),
    (GIVEN % '"gravity": 3', "2:28", "is a group"),
    (GIVEN % '"radius": -3', "2:27", "must be a number from"),
    (GIVEN % '"radius": "3"', "2:27", "remove the quotes"),
    (GIVEN % '"radius": "auto"', "2:27", "must be a number"),
    (GIVEN % '"radius": null', "2:27", "not null"),
    (GIVEN % '"radius": [1, 2]', "2:27", '"sweep"'),
    (GIVEN % '"radius": NaN', "2:27", "expected a number"),
    (GIVEN % '"radius": 1e999', "2:27", "out of range"),
    (GIVEN % '"horizontal_speed": 1e-999', "2:37", "out of range"),
    (GIVEN % '"radius": 010', "2:27", "not a JSON number"),
    (GIVEN % '"radius": 1,5', "2:29", "expected a key"),
    (GIVEN % '"output_samples": 2.5', "2:35", "whole number"),
    (GIVEN % '"integrator": "rk5"', "2:31", 'did you mean "rk4"'),
    (GIVEN % '"launch_speed": 1, "launch_speed_ratio": 1', "2:36", "alternatives"),
    (GIVEN % '"launch_height": 11', "2:17", "radius"),
    (SWEPT % '"radius": 3', "2:22", "list of values"),
    (SWEPT % '"radius": []', "2:22", "list of values"),
    (SWEPT % '"radius": [1, -1]', "2:26", "must be a number from"),
    (SWEPT % '"radius": {"from": 1, "to": 2}', "2:22", '"count" and "step"'),
    (SWEPT % '"radius": {"from": 1, "to": 2, "step": 0.3}', "2:51", "do not land on 2"),
    (SWEPT % '"radius": {"from": 1, "to": 2, "step": -1}', "2:51", "sign"),
    (SWEPT % '"radius": {"from": 1, "to": 2, "step": 1e-300}', "2:51", "limit"),
    (SWEPT % '"launch_speed": {"from": 0, "to": 2, "count": 3, "spacing": "log"}', "2:28",
     "above 0"),
    (SWEPT % '"output_samples": {"from": 2, "to": 5, "count": 3}', "2:30", "whole numbers"),
    (SWEPT % '"radius": [1], "cases": [{"radius": 2}]', "2:38", "already varies"),
    (SWEPT % '"launch_speed": [1], "launch_speed_ratio": [1]', "2:33", "alternative"),
    (SWEPT % '"cases": [{"label": "a"}, {"label": "a"}]', "2:48", "unique"),
    (SWEPT % '"cases": {"radius": [1, 2], "launch_speed": [1]}', "2:40", "equal lengths"),
    (SWEPT % '"cases": "absent.csv"', "2:21", "absent.csv: cannot open"),
    (SWEPT % '"draws": {"count": 4}', "2:21", "ranges"),
    (SWEPT % '"replicate": 4', "2:12", 'did you mean "replicates"'),
    (SWEPT % '"seed": [1, 2]', "2:12", "replicates"),
])
def test_bad_config_is_refused_with_place_and_cure(gedanken, text, place, words):
    (gedanken.folder / "bad.json").write_text(text, encoding="utf-8")
    earlier = gedanken.folder / "earlier.h5"
    earlier.write_bytes(b"an earlier result")
    message = gedanken("run", "bad.json", "-o", earlier, status=2).stderr
    assert f"bad.json:{place}: " in message and words in message
    assert earlier.read_bytes() == b"an earlier result"


CLEAN = """{
  "experiment": "shell",
  "title": "Полая Земля \U0001F30D // not a comment",
  "parameters": {"samples": 4096, "probes": [10, 20]}
}
"""
SAVED_FORMS = {
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr with a comment": ("// note\n" + CLEAN).replace("\n", "\r").encode(),
    "comments": CLEAN.replace("{\n", "{ // one\n /* two,\n } */ # three\n").encode(),
    "trailing commas": CLEAN.replace("20]}", "20,],},").encode(),
    "exponent for a count": CLEAN.replace("4096", "4.096e3").encode(),
    "a long number": CLEAN.replace("4096", "0." + "0" * 80 + "4096e84").encode(),
    "escapes": json.dumps(json.loads(CLEAN)).encode(),
    "no-break spaces": CLEAN.replace("  ", "\u00a0\t").encode(),
}


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_saved_forms_give_the_same_bytes(gedanken, form):
    folder = gedanken.folder / "мои опыты"
    folder.mkdir()
    (folder / "clean.json").write_text(CLEAN, encoding="utf-8")
    (folder / "как есть.json").write_bytes(SAVED_FORMS[form])
    gedanken("run", folder / "clean.json", folder / "как есть.json", "-o", folder)
    assert (folder / "как есть.h5").read_bytes() == (folder / "clean.h5").read_bytes()


@pytest.mark.parametrize("data, words", [
    ('{"experiment": "jump",\n"title": "Земля"}'.encode("cp1251"), "UTF-8"),
    (CLEAN.encode("utf-32"), "bad.json"),
    (CLEAN.encode("utf-16")[:-1], "bad.json"),
])
def test_unknown_encodings_are_named(gedanken, data, words):
    (gedanken.folder / "bad.json").write_bytes(data)
    assert words in gedanken("check", "bad.json", status=2).stderr


def test_nested_and_dotted_keys_are_one(gedanken):
    nested = gedanken.result("jump", {"gravity": {"exponent": 2}}, name="nested")
    dotted = gedanken.result("jump", {"gravity.exponent": 2}, name="dotted")
    assert nested.read_bytes() == dotted.read_bytes()


def test_stored_config_has_defaults_exact_numbers_and_the_alternative_in_force(gedanken):
    path = gedanken.result("jump", {"launch_speed_ratio": 0.1 + 0.2})
    parameters = stored_config(path)["parameters"]
    assert parameters["launch_speed_ratio"] == 0.1 + 0.2 and "launch_speed" not in parameters
    assert parameters["radius"] == 10 and parameters["duration"] == "auto"


def test_an_empty_group_selects_its_alternative(gedanken):
    parameters = stored_config(gedanken.result("billiards", {"gas": {}}))["parameters"]
    assert "gas.count" in parameters and not any(key.startswith("rack") for key in parameters)


def test_set_replaces_values_sweeps_and_alternatives(gedanken):
    config = gedanken.config("jump", {"launch_speed": 3},
                             sweep={"radius": [10, 20], "surface_gravity": [1, 2]})
    gedanken("run", config, "--set", "radius=1", "--set=radius=40", "--set", "integrator=rk4",
             "--set", "launch_speed_ratio=.5", "--set", "seed=7", "-o", "set.h5")
    written = gedanken.result("jump", {"radius": 40, "launch_speed_ratio": 0.5,
                                       "integrator": "rk4"},
                              sweep={"surface_gravity": [1, 2]}, seed=7)
    assert (gedanken.folder / "set.h5").read_bytes() == written.read_bytes()


@pytest.mark.parametrize("setting, words", [
    ("radius", "KEY=VALUE"), ("raduis=1", 'did you mean "radius"'), ("radius=-1", "must be"),
    ("radius=[1", "ends too soon"), ("seed=x", "whole number"),
])
def test_bad_set_names_the_flag(gedanken, setting, words):
    message = gedanken("run", gedanken.config("jump"), "--set", setting, status=2).stderr
    assert f"--set {setting}" in message and words in message


@pytest.mark.parametrize("keys", [
    {"parameters": {"buoyancy": 1}}, {"parameters": {"tion": 1}}, {"sweep": {"buoyancy": [1]}},
    {"parameters": {"integrator": "magic"}}, {"outputs": ["buoyancy"]}, {"buoyancy": 1},
    {"plots": ["buoyancy"]}, {"plots": [{"y": "buoyancy"}]}, {"plots": [{"z": "height"}]},
], ids=str)
def test_a_far_name_gets_no_suggestion(gedanken, keys):
    assert "did you mean" not in gedanken("check", gedanken.config("jump", **keys), status=2).stderr


def test_unused_parameter_gets_a_warning_unless_some_point_uses_it(gedanken):
    unused = gedanken("check", gedanken.config("jump", {"time_step": 0.1})).stderr
    assert "config.json:4:3: time_step has no effect" in unused
    config = gedanken.config("jump", {"time_step": 0.1}, sweep={"integrator": ["exact", "rk4"]})
    assert gedanken("check", config).stderr == ""


def test_outputs_picks_datasets_without_changing_them(gedanken):
    everything = gedanken.run("jump")
    picked = gedanken.run("jump", outputs=["height"])
    assert set(picked) == {"height", "time", "sample", "status"}
    np.testing.assert_array_equal(picked["height"], everything["height"])


def test_default_stands_for_the_usual_outputs(gedanken):
    usual = set(gedanken.run("billiards"))
    assert set(gedanken.run("billiards", outputs=["default", "position"])) == usual | {"position"}


def test_large_sweeps_keep_only_scalars_and_say_so(gedanken):
    config = gedanken.config("jump", sweep={"radius": {"from": 10, "to": 20, "count": 10001}})
    assert "only the scalar outputs" in gedanken("run", config, "-o", "out.h5").stderr
    datasets = read_datasets(gedanken.folder / "out.h5")
    assert "height" not in datasets and datasets["apex_height"].shape == (10001,)


def test_no_config_runs_if_a_later_one_is_bad(gedanken):
    good = gedanken.config("jump", name="good")
    gedanken("run", good, gedanken.config("jump", {"radius": -1}), status=2)
    assert not (gedanken.folder / "results").exists()


def test_an_empty_group_in_a_sweep_is_refused_with_its_place(gedanken):
    assert "config.json:5:" in gedanken.refusal("jump", sweep={"stairs": {}})


def test_a_plot_may_name_an_element_or_an_output_that_differs_only_in_case(gedanken):
    gedanken.result("jump", derived={"Height": "2 * height"}, plots=[{"y": "Height"}])
    path = gedanken.result("boat", {"inertia": [900, 4000, 4500], "duration": 0.2}, name="boat",
                           sweep={"inertia[0]": [700, 800]},
                           plots=[{"y": "heave", "at": {"inertia[0]": 700}, "name": "one"}])
    gedanken("plot", path)
    assert (gedanken.folder / "boat_one.png").exists()


def test_a_config_is_told_when_an_earlier_one_replaces_its_input(gedanken):
    gedanken.result("billiards", {"duration": 0.1}, name="first")
    second = gedanken.config("billiards", {"balls": "first.h5", "duration": 0.1}, name="second")
    message = gedanken("run", "first.json", second, "-o", ".").stderr
    assert "before first.json replaces it" in message
