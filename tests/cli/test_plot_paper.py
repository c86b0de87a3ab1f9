"""Figures for a paper: overlays, error bars, fitted orders, measured files, and true sizes."""
import json
import re
import zlib
from xml.etree import ElementTree

import jsonschema
import numpy as np
import pytest
from PIL import Image

from harness import ROOT, read_datasets
from test_plot import BLUE, TRICKY, pictures, pixels_of, svg_texts

RADII = {"radius": [10, 20, 40, 80]}
PURPLE = (0xcc, 0x79, 0xa7)  # as in style.gp


def kept_table(gedanken, picture, name):
    return np.genfromtxt(gedanken.folder / f"{picture}.plot" / name, names=True)


def test_euler_verlet_and_rk4_have_orders_1_2_and_4(gedanken):
    gedanken("run", ROOT / "configs/examples/jump_orders.json", "-o", "orders.h5")
    gedanken("plot", "orders.h5", "--y", "height_error", "--fit", "power", "--format", "svg")
    texts = "\n".join(svg_texts(gedanken.folder / "orders_height_error.svg"))
    orders = {name: float(order) for name, order in re.findall(r"= (\w+), order (\S+)", texts)}
    assert orders == pytest.approx({"euler": 1, "verlet": 2, "rk4": 4}, abs=0.05)


def test_a_fit_is_least_squares_over_the_usable_points_in_range(gedanken):
    path = gedanken.result("jump", sweep=RADII, outputs=["apex_height"],
                           derived={"cube": "5 * radius^3 * (radius > 15) + 1e9 * (radius > 50)"},
                           plots=[{"y": "cube", "fit": "power", "x_range": [5, 50]},
                                  {"y": "apex_height", "fit": "linear"}])
    said = gedanken("plot", path).stderr
    assert "order 3.00, factor 5 (2 points; left out 1 that" in said
    line, covariance = np.polyfit(RADII["radius"], read_datasets(path)["apex_height"], 1, cov=True)
    assert f"slope {line[0]:.5g} ± {covariance[0, 0]**0.5:.2g}, intercept {line[1]:.6g}" in said


def test_results_are_overlaid_under_their_names(gedanken):
    slow = gedanken.result("jump", {"launch_speed": 3}, name="slow", sweep=RADII)
    fast = gedanken.result("jump", name="fast", sweep={"radius": [15, 30], "launch_speed": [5, 6]})
    gedanken("plot", slow, fast, "--overlay", "--y", "apex_height", "--format", "svg", "--keep")
    assert {"slow", "fast: launch speed = 5 m/s", "fast: launch speed = 6 m/s"} <= set(
        svg_texts(gedanken.folder / "slow_apex_height_overlay.svg"))
    last = kept_table(gedanken, "slow_apex_height_overlay", "curve_1_3.tsv")
    assert np.array_equal(last["y1"], read_datasets(fast)["apex_height"][:, 1])
    gedanken("plot", slow, fast, "--overlay", "--script", "jump_height")
    assert pixels_of(gedanken.folder / "slow_height_overlay.png", PURPLE) > 100  # the fifth curve


def test_what_cannot_be_overlaid_or_fitted_is_refused(gedanken):
    one, other = (gedanken.result("jump", name=names[0], sweep={"integrator": names})
                  for names in (["euler", "rk4"], ["rk4", "euler"]))
    for arguments, words in [([one, other, "--overlay"], "--y"),
                             ([one, "--overlay", "--y", "height"], "from 2"),
                             ([one, other, "--overlay", "--y", "apex_height"], "its names"),
                             ([one, "--y", "apex_height", "--fit", "power"], "holds text"),
                             ([one, "--script", "jump_height", "--fit", "power"], "curves"),
                             ([one, "--fit", "cubic"], "power, linear"),
                             ([one, "--size", "86"], "86mm"),
                             ([one, "--legend", "up"], "top_left")]:
        assert words in gedanken("plot", *arguments, status=2).stderr
    assert pictures(gedanken.folder) == []


def test_stored_standard_errors_are_bars(gedanken):
    path = gedanken.result(
        "jump", sweep=RADII, derived={"f": "radius", "f_standard_error": "radius / 2"},
        plots=[{"y": "f"}, {"y": "f", "name": "bare", "options": {"error_bars": False}}])
    gedanken("plot", path, "--keep")
    assert list(kept_table(gedanken, "config_f", "curve_1_1.tsv")["y1_error"]) == [5, 10, 20, 40]

    def tallest_line(name):
        red, _, blue = np.asarray(Image.open(gedanken.folder / name).convert("RGB"), int).T
        return (blue - red > 50).sum(axis=1).max()

    assert tallest_line("config_f.png") > 200 and tallest_line("config_bare.png") < 30


def page_millimeters(path):
    """Cairo 1.18 puts the page's description into a deflated stream of objects."""
    pdf = path.read_bytes()
    for stream in re.finditer(rb"/ObjStm.*?stream\r?\n", pdf, re.DOTALL):
        pdf += zlib.decompressobj().decompress(pdf[stream.end():])
    box = re.search(rb"MediaBox \[ 0 0 (\S+) (\S+)", pdf)
    return [float(side) * 25.4 / 72 for side in box.groups()]


@pytest.mark.parametrize("script", ["curves", "jump_height"])
def test_a_size_in_millimeters_is_true_in_each_format(gedanken, script):
    path = gedanken.result("jump", sweep={"radius": [10, 20]}, plots=[
        {"script": script, "y": "height", "name": "a", "size": ["86mm", "6cm"], "font_size": 9,
         "legend": "none", "format": format} for format in ["png", "pdf", "svg"]])
    assert "gnuplot:" not in gedanken("plot", path).stderr
    assert Image.open(gedanken.folder / "config_a.png").size == (1016, 709)  # 300 to the inch
    assert page_millimeters(gedanken.folder / "config_a_2.pdf") == pytest.approx([86, 60], abs=0.36)
    svg = ElementTree.parse(gedanken.folder / "config_a_3.svg").getroot()
    assert float(svg.get("width")) * 25.4 / 96 == pytest.approx(86, abs=0.27)
    sizes = [float(item.get("font-size")) for item in svg.iter() if item.get("font-size")]
    assert sizes and np.median(sizes) * 72 / 96 == pytest.approx(9, abs=0.05)
    assert "radius = 10 m" not in svg_texts(gedanken.folder / "config_a_3.svg")


def test_the_legend_goes_where_it_is_told(gedanken):
    path = gedanken.result("jump", sweep={"radius": [10, 20]}, outputs=["height", "time"])
    for place in "top_left", "bottom right":
        gedanken("plot", path, "--y", "height", "--legend", place, "--format", "svg")
        group, = (group for group in ElementTree.parse(gedanken.folder / "config_height.svg").iter()
                  if group.get("transform") and "= 10 m" in "".join(group.itertext()))
        x, y = map(float, re.findall(r"[\d.]+", group.get("transform")))
        assert (x < 450, y < 280) == ("left" in place, "top" in place)


def test_measured_points_come_from_a_file_and_outlive_it(gedanken):
    table = gedanken.folder / "tank.csv"
    table.write_text("run;Time (s);Laser (m);±\r\na;0,1;0,5;0,1\r\nb;0,2;;\r\nc;0,3;1,25;0,2\r\n")
    measured = {"file": "tank.csv", "x": "time", "y": "Laser (m)", "standard_error": "±",
                "label": TRICKY}
    plain = gedanken.result("jump", name="plain")
    path = gedanken.result("jump", plots=[{"y": "height", "measured": measured}])
    assert re.search(r"[0-9a-f]{64}  tank.csv", gedanken("show", path).stdout)
    gedanken("compare", plain, path)
    gedanken("run", path, "-o", "again.h5")
    assert path.read_bytes() == (gedanken.folder / "again.h5").read_bytes()
    assert "input file" in gedanken("export", path, "-o", table, status=2).stderr
    table.unlink()
    gedanken("plot", path, "--keep")
    assert kept_table(gedanken, "config_height", "measured_1.tsv").tolist() == [
        (0.1, 0.5, 0.1), (0.3, 1.25, 0.2)]


@pytest.mark.parametrize("text, words", [
    (None, "relative to the config"), ("time,depth\n1,2\n", 'no column "height"'),
    ("time,height\n1,two\n", "tank.csv:2"), ("time,height (mm)\n1,2\n", "is in m"),
    ("time,height\n1,\n", "no row")])
def test_a_bad_measured_file_is_refused_before_the_run(gedanken, text, words):
    if text:
        (gedanken.folder / "tank.csv").write_text(text)
    measured = [{"file": "tank.csv", "x": "time", "y": "height"}]
    assert words in gedanken.refusal("jump", plots=[{"y": "height", "measured": measured}])


def test_a_search_is_pictured_by_its_keys_and_derived_outputs_first(gedanken):
    path = gedanken.result(
        "jump", sweep=RADII, outputs=["flight_time"], derived={"twice": "2 * flight_time"},
        search={"vary": {"launch_speed": {"from": 0, "to": 7}}, "solve": {"apex_height": 2}})
    assert re.findall(r"config_(\w+)\.png", gedanken("plot", path).stderr) == [
        "launch_speed", "twice", "flight_time"]
    gedanken("plot", path, "--y", "search_evaluations")


def test_many_labeled_cases_are_thinned_with_a_note(gedanken):
    (gedanken.folder / "cases.csv").write_text(
        "label,radius\n" + "".join(f"w{i},{10 + i}\n" for i in range(5000)))
    path = gedanken.result("jump", sweep={"cases": "cases.csv"}, outputs=["apex_height"])
    assert "drew 2000 of 5000 places along case" in gedanken("plot", path).stderr
    assert pixels_of(gedanken.folder / "config_apex_height.png", BLUE) > 500


def test_the_schema_knows_the_keys_for_a_paper(gedanken):
    text = gedanken("describe", "jump", "--json-schema").stdout
    schema = jsonschema.Draft7Validator(json.loads(text))

    def accepts(**keys):
        return schema.is_valid({"experiment": "jump", "plots": [{"y": "height", **keys}]})

    assert accepts(size="86mm", font_size=8, legend="top_left", fit="power",
                   measured={"file": "a.csv", "x": "t", "y": "h"})
    assert accepts(size=["86mm", "2in"], measured=[{"x": [1], "y": [1], "standard_error": [1]}])
    assert not any([accepts(size="86"), accepts(legend="up"), accepts(font_size=1),
                    accepts(measured={"file": "a.csv", "x": [1], "y": [1]}),
                    accepts(measured={"x": "t", "y": "h"})])
