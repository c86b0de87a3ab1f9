"""`plot`: which pictures a result gets, and that nobody's text becomes code."""
import json
import os
import shutil
import signal
import subprocess
import time
from html.parser import HTMLParser
from urllib.parse import unquote
from xml.etree import ElementTree

import h5py
import numpy as np
import pytest
from PIL import Image

from harness import PROGRAM, ROOT

GRID = {"radius": {"from": 10, "to": 1000, "count": 5, "spacing": "log"}, "launch_speed": [3, 5]}
BLUE, ORANGE = (0x00, 0x72, 0xb2), (0xe6, 0x9f, 0x00)  # as in style.gp
TRICKY = "`touch ran` \"; system('touch ran') # a_b @x $1 {/<b>&z} \\n %s%n &#x Прыжок"


def pictures(folder, pattern="*.png"):
    return sorted(path.name for path in folder.glob(pattern))


def pixels_of(path, color):
    return np.all(np.asarray(Image.open(path).convert("RGB")) == color, axis=-1).sum()


def svg_texts(path):
    return ["".join(element.itertext()).strip()
            for element in ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text")]


def test_a_sweep_gets_a_picture_for_each_scalar(gedanken):
    path = gedanken.result("jump", name="a b", sweep=GRID, outputs=["apex_height", "apex_time"])
    gedanken("plot", path, "-o", "out")
    assert pictures(gedanken.folder / "out", "*apex*") == [
        "a b_apex_height.png", "a b_apex_time.png"]
    picture = gedanken.folder / "out/a b_apex_height.png"
    assert pixels_of(picture, BLUE) > 300 and pixels_of(picture, ORANGE) > 300


def test_the_c_locale_gives_the_same_picture_and_no_warning(gedanken):
    path = gedanken.result("jump", title="Прыжок, 5°")
    for locale in "C", "C.UTF-8":
        assert "gnuplot:" not in gedanken("plot", path, "-o", locale, env={"LC_ALL": locale}).stderr
    assert ((gedanken.folder / "C/config_height.png").read_bytes()
            == (gedanken.folder / "C.UTF-8/config_height.png").read_bytes())


def test_a_constant_is_drawn_only_if_nothing_else_is_or_by_name(gedanken):
    sweep = {"gas.packing": [0.1, 0.2, 0.3]}
    both = gedanken.result("billiards", name="both", sweep=sweep,
                           outputs=["temperature", "collision_rate"])
    alone = gedanken.result("billiards", name="alone", sweep=sweep, outputs=["temperature"])
    assert "gnuplot:" not in gedanken("plot", both, alone).stderr
    assert pictures(gedanken.folder) == ["alone_temperature.png", "both_collision_rate.png"]
    gedanken("plot", both, "--y", "temperature", "--format", "svg")
    assert "1.05" in svg_texts(gedanken.folder / "both_temperature.svg")


@pytest.mark.parametrize("sweep, flags, words", [
    (GRID, [], ["radius (m)", "apex height (m)", "launch speed = 5 m/s", "100"]),
    (GRID, ["--x", "launch_speed", "--at", "radius=10"], ["launch speed (m/s)"]),
    (GRID, ["--x", "radius", "--x", "launch_speed"], ["launch speed (m/s)", "apex height (m)"]),
    ({"surface_gravity": [1, 9], "replicates": 2}, [],
     ["surface gravity (m/s²)", "mean ± standard deviation of the replicates"]),
    ({"integrator": ["euler", "rk4"]}, ["--log", "y"], ["euler", "rk4"]),
    ({"cases": {"radius": [30, 10], "launch_speed": [1, 2]}}, [], ["radius (m)"]),
    ({"cases": [{"radius": 30}, {"launch_speed": 1}]}, [], ["case"]),
    ({"draws": {"count": 9, "ranges": {"radius": {"from": 10, "to": 20}}}}, [], ["radius (m)"]),
])
def test_axes_carry_names_and_units(gedanken, sweep, flags, words):
    path = gedanken.result("jump", sweep=sweep)
    said = gedanken("plot", path, "--y", "apex_height", "--format", "svg", *flags).stderr
    assert "gnuplot:" not in said
    assert set(words) <= set(svg_texts(gedanken.folder / "config_apex_height.svg"))


def test_the_config_lists_the_pictures(gedanken):
    config = gedanken.config("jump", sweep=GRID, plots=[
        {"y": "height", "at": {"radius": 10}, "size": [400, 300]},
        {"y": "height", "format": "pdf"},
        {"y": ["apex_time", "flight_time"], "name": "times", "format": "svg", "title": "Times",
         "y_label": "seconds", "measured": [{"label": "stopwatch", "x": [20], "y": [1]}]}])
    gedanken("run", config, "--plot")
    folder = gedanken.folder / "results"
    assert pictures(folder, "*_*") == [
        "config_height.png", "config_height_2.pdf", "config_times.svg"]
    assert Image.open(folder / "config_height.png").size == (400, 300)
    assert (folder / "config_height_2.pdf").read_bytes().startswith(b"%PDF")
    assert {"Times", "seconds", "stopwatch"} <= set(svg_texts(folder / "config_times.svg"))


@pytest.mark.parametrize("entry, message", [
    ("curvs", "did you mean 'curves'"),
    ("../../scripts/plots/curves", "no plot script"),
    ({"y": "apex_hight"}, "did you mean 'apex_height'"),
    ({"y": "height", "at": {"radios": 1}}, "did you mean 'radius'"),
    ({"y": "height", "name": "../up"}, "letters, digits"),
    ({"y": "height", "format": "jpg"}, "png, svg, pdf, gif or mp4"),
    ({"y": "height", "size": [10**6, 10**6]}, "pixels"),
    ({"y": "height", "measured": [{"x": [1, 2], "y": [1]}]}, "as many numbers"),
    ({"y": "height", "titel": ""}, "title"),
    ({"title": "nothing"}, "give a script, or y"),
])
def test_a_bad_entry_is_refused_before_the_run(gedanken, entry, message):
    refusal = gedanken.refusal("jump", plots=[entry])
    assert message in refusal and "config.json:" in refusal


@pytest.mark.parametrize("flags, message", [
    (["--y", "apex_hight"], "'apex_height'"),
    (["--y", "apex_height", "--x", "surface_gravity"], "does not vary"),
    (["--at", "launch_speed=4"], "choices are 3, 5"),
    (["--y", "landing_angle", "--log", "y"], "no positive value"),
    (["--log", "q"], "--log takes"),
    (["--frame-rate", "0"], "--frame-rate takes"),
])
def test_bad_flags_name_the_cure(gedanken, flags, message):
    path = gedanken.result("jump", sweep=GRID)
    assert message in gedanken("plot", path, *flags, status=2).stderr
    assert pictures(gedanken.folder) == []


def test_text_and_paths_stay_text(gedanken):
    name = "|touch ran; '`touch ran`"
    cases = [{"label": TRICKY, "radius": 20}, {"label": "plain", "radius": 30}]
    path = gedanken.result("jump", name=name, title=TRICKY, sweep={"cases": cases})
    with h5py.File(path, "r+") as file:
        file["height"].attrs.update(units="'\n!touch ran", long_name="`touch ran`")
    gedanken("plot", path, "--y", "height", "--format", "svg", "--keep", "-o", "<out")
    gedanken("plot", path, "--y", "apex_height", "--format", "svg", "--keep", "-o", "<out")
    assert TRICKY.replace('"', "'") in svg_texts(gedanken.folder / f"<out/{name}_apex_height.svg")
    texts = svg_texts(gedanken.folder / f"<out/{name}_height.svg")
    assert texts.count(TRICKY) == 2 and "`touch ran` ('" in texts
    assert not list(gedanken.folder.rglob("ran"))


def test_a_result_cannot_bring_its_own_script_or_path(gedanken):
    (gedanken.folder / "own.gp").write_text(f'system "touch {gedanken.folder}/ran"\nplot x\n')
    path = gedanken.result("jump")
    for script in ("own", "own.gp", str(gedanken.folder / "own")):
        with h5py.File(path, "r+") as file:
            file.attrs["config"] = json.dumps({"plots": [script]})
        assert "no plot script" in gedanken("plot", path, status=2).stderr
    assert not (gedanken.folder / "ran").exists()
    gedanken("plot", path, "--script", "own.gp")
    assert (gedanken.folder / "ran").exists()


def test_a_kept_script_can_be_edited_and_run_by_hand(gedanken):
    path = gedanken.result("jump")
    gedanken("plot", path, "--y", "height", "--keep")
    kept = gedanken.folder / "config_height.plot"
    edited = "set linetype 1 linecolor rgb ORANGE\n" + (kept / "script.gp").read_text()
    (kept / "script.gp").write_text(edited)
    subprocess.run(["gnuplot", "draw.gp"], cwd=kept, check=True)
    assert pixels_of(kept / "picture_1.png", ORANGE) > 300
    gedanken("plot", path, "--y", "height", "--keep")
    assert (kept / "script.gp.old").read_text() == edited


def test_without_gnuplot_plot_says_what_to_install(gedanken):
    config = gedanken.config("jump", sweep=GRID)
    nowhere = {"PATH": str(gedanken.folder)}
    assert "gnuplot-nox" in gedanken("run", config, "--plot", env=nowhere, status=3).stderr
    gedanken("show", "results/config.h5", env=nowhere)


@pytest.mark.parametrize("script, message", [("plot nothing", "undefined variable"),
                                             ("set grid", "no whole picture")])
def test_a_failed_script_leaves_the_earlier_picture(gedanken, script, message):
    (gedanken.folder / "own.gp").write_text(script + "\n")
    (gedanken.folder / "config_own.png").write_text("earlier")
    (gedanken.folder / "tmp").mkdir()
    failure = gedanken("plot", gedanken.result("jump"), "--script", "own.gp", status=3,
                       env={"TMPDIR": "tmp"})
    assert message in failure.stderr
    assert (gedanken.folder / "config_own.png").read_text() == "earlier"
    assert not os.listdir(gedanken.folder / "tmp")


def test_a_picture_with_no_points_is_the_datas_fault(gedanken):
    (gedanken.folder / "own.gp").write_text("plot '+' using 1:(NaN)\n")
    failure = gedanken("plot", gedanken.result("jump"), "--script", "own.gp", status=2)
    assert "no point has finite values" in failure.stderr


def test_a_signal_stops_gnuplot_and_cleans_up(gedanken):
    (gedanken.folder / "slow.gp").write_text("pause 100\n")
    scratch = gedanken.folder / "tmp"
    scratch.mkdir()
    with gedanken.start("plot", gedanken.result("jump"), "--script", "slow.gp",
                        env={"TMPDIR": str(scratch)}) as process:
        while process.poll() is None and not list(scratch.rglob("picture_1.png")):
            time.sleep(0.02)
        process.send_signal(signal.SIGTERM)
        assert process.wait(timeout=30) == -signal.SIGTERM
    assert not os.listdir(scratch)


def test_an_installed_program_finds_its_scripts(gedanken):
    path = gedanken.result("jump")
    prefix = gedanken.folder / "deep/down/prefix"
    (prefix / "bin").mkdir(parents=True)
    command = [shutil.copy(PROGRAM, prefix / "bin"), "plot", path, "--y", "height"]
    lost = subprocess.run(command, capture_output=True, text=True)
    assert lost.returncode == 3 and "GEDANKEN_PLOTS" in lost.stderr
    shutil.copytree(ROOT / "scripts/plots", prefix / "share/gedanken/scripts/plots")
    subprocess.run(command, check=True)
    assert pictures(gedanken.folder) == ["config_height.png"]


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.images, self.texts, self.tag = [], {}, None
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tag = tag
        self.images += [unquote(value) for key, value in attrs if key == "src"]

    def handle_data(self, data):
        if data.strip():
            self.texts.setdefault(self.tag, []).append(data)


def test_the_index_page_has_every_picture_with_caption_and_config(gedanken):
    title = '<script>alert("&")</script>'
    paths = [gedanken.result("billiards", name="game", plots=[{"y": "kinetic_energy"}]),
             gedanken.result("jump", name="50% #1", title=title, description=title,
                             plots=[{"y": "height", "caption": title}])]
    gedanken("plot", *paths, "--index", "-o", "site")
    page = Page(gedanken.folder / "site/index.html")
    assert page.images == ["50% #1_height.png", "game_kinetic_energy.png"]
    assert page.images == pictures(gedanken.folder / "site")
    assert "script" not in page.texts and len(page.texts["h2"]) == 2
    assert page.texts["h3"][0] == page.texts["figcaption"][0] == title
    assert json.loads(page.texts["pre"][0])["title"] == title
