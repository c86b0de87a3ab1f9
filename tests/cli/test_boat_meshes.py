"""Hulls from files: every usual way to save or spoil a barge gives the same barge, or a reason."""
import gzip
import os
import struct
from pathlib import Path

import numpy as np
import pytest

import meshes
from harness import ROOT, SANITIZED, read_datasets
from meshes import ascii_stl, binary_stl, box, obj, turned, walls

BARGE = box()
STL = ascii_stl(BARGE)
BLENDER = """# Blender
mtllib missing.mtl
o Hull
v -5 -2 0 0.8 0.8 0.8
v 5 -2 0
v 5 2 0 1.0
v -5 2 0
v -5 -2 2
v 5 -2 2
v 5 2 2
v -5 2 2
vt 0 0
vn 0 0 1
usemtl Paint
s off
f 1/1/1 4/1/1 3/1/1 2/1/1
f 1//1 2//1 6//1 5//1 # starboard
f 2/1 3/1 \\
  7/1 6/1
l 1 2
o Rest
g sides
f -6 -5 -1 -2
f 4 1 5 8
f 5 6 7 8
"""
HULLS = Path(os.environ.get("GEDANKEN_HULLS", ""))


def save(gedanken, contents):
    path = gedanken.folder / "my hull.mesh"
    path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
    return path.name


def float_file(gedanken, contents, status=0, **parameters):
    """The datasets and the messages."""
    config = gedanken.config("boat", {"hull.file": save(gedanken, contents), "mass": 20500,
                                      "duration": 0, **parameters})
    messages = gedanken("run", config, "-o", "out.h5", status=status).stderr
    return read_datasets(gedanken.folder / "out.h5") if status < 2 else None, messages


def assert_is_barge(result):
    """By hand, for a box of 10 by 4 m that displaces 20 m³."""
    assert result["equilibrium_draft"] == pytest.approx(0.5, rel=1e-9)
    assert result["wetted_area"] == pytest.approx(54, rel=1e-9)
    assert result["metacentric_radius"] == pytest.approx(8 / 3, rel=1e-9)
    assert result["hull_size"] == pytest.approx([10, 4, 2])


FORMS = {
    "ascii": STL,
    "capitals": STL.upper(),
    "crlf and tabs": STL.replace("\n", "\r\n").replace(" ", "\t"),
    "old mac": STL.replace("\n", "\r"),
    "byte order mark": "\ufeff" + STL,
    "utf-16": STL.encode("utf-16"),
    "code page name": STL.replace("hull", "корпус vertex").encode("cp1251"),
    "two solids": ascii_stl(BARGE[:5]) + ascii_stl(BARGE[5:]),
    "nan normals": STL.replace("normal 0 0 0", "normal nan -nan 1.#QNAN"),
    "binary": binary_stl(BARGE),
    "binary named solid": binary_stl(BARGE, b"solid hull".ljust(80)),
    "binary padded": binary_stl(BARGE) + b"\0\0",
    "gzip": gzip.compress(binary_stl(BARGE)),
    "gzip members": gzip.compress(STL[:99].encode()) + gzip.compress(STL[99:].encode()),
    "obj": BLENDER,
    "obj capitals crlf": BLENDER.upper().replace("\n", "\r\n"),
    "obj decimal commas": obj(BARGE).replace(" 2\n", " 2,0\n").replace("-5", "-0,5e1"),
    "obj continued": BLENDER.replace("3/1 \\", "3/1\\").replace("v 5 2 2", "v 5 2 \\\n2"),
    "obj folder names": "# C:\\boats\\\nmtllib boats\\\n" + obj(BARGE),
    "obj rare statements": "ctech cparm 1.0\nstech cparma 1 1\n" + BLENDER.replace("\nf ", "\nfo "),
    "obj points and edges": BLENDER + "f 1\nf 1 2\n",
    "obj gzip": gzip.compress(BLENDER.encode()),
}


@pytest.mark.parametrize("form", FORMS)
def test_file_forms(gedanken, form):
    result, messages = float_file(gedanken, FORMS[form], **{"hull.gap": 0.2})  # wide is quick
    assert_is_barge(result)
    assert "10 m long, 4 m wide, 2 m high, 12 triangles\n" in messages


def with_pinhole():
    bottom = meshes.panel((-5, -2, 0), (0, 4, 0), (10, 0, 0), (1, 1))
    a, b, c = bottom[0]
    inner = [(a + b + c) / 3 + 0.01 * (corner - a) for corner in (a, b, c)]
    ring = [t for k in range(3) for t in ([bottom[0][k], bottom[0][k - 2], inner[k - 2]],
                                          [bottom[0][k], inner[k - 2], inner[k]])]
    return np.concatenate([box(without=["bottom"]), bottom[1:], ring])


FINE = box(cells=(4, 4))
SPOILED = {
    "inside out": (turned(BARGE), "inside out"),
    "miswound": (np.concatenate([turned(BARGE[:3]), BARGE[3:]]), "3 miswound"),
    "open and inside out": (turned(box(without=["deck"])), "1 open deck"),
    "repeated": (np.concatenate([BARGE, BARGE[:2]]), "2 repeated"),
    "two-sided": (np.concatenate([turned(BARGE), BARGE]), "12 repeated"),
    "collapsed": (np.concatenate([BARGE, [[BARGE[0][0]] * 3]]), "1 collapsed"),
    "pinhole": (with_pinhole(), "1 small hole"),
    "hollow": (np.concatenate([BARGE, turned(box((-4, -1, 0.1), (4, 1, 1.9)))]), "68 m^2 left out"),
    "panels that do not share vertices": (
        np.concatenate([walls(cells=(k + 1, k + 2))[name] for k, name in enumerate(walls())]),
        "high, 288 triangles\n"),
    "round-off between triangles": (
        FINE + np.random.default_rng(1).normal(0, 1e-11, FINE.shape), "192 triangles"),
}


@pytest.mark.parametrize("fault", SPOILED)
def test_faults_are_mended_and_named(gedanken, fault):
    triangles, finding = SPOILED[fault]
    result, messages = float_file(gedanken, ascii_stl(triangles), heel_angles=[10])
    assert_is_barge(result)
    assert finding in messages


def test_shells_are_wound_one_by_one(gedanken):
    twin = np.concatenate([box((-5, 2, 0), (5, 4, 2)), turned(box((-5, -4, 0), (5, -2, 2)))])
    result, messages = float_file(gedanken, obj(twin))
    assert "2 shells" in messages
    assert result["equilibrium_draft"] == pytest.approx(0.5)
    assert result["metacentric_radius"] == pytest.approx(2 * (10 * 2**3 / 12 + 20 * 3**2) / 20)


def test_concave_polygons_keep_their_area(gedanken):
    outline = [(0, 0), (6, 0), (6, 1), (1, 1), (1, 3), (6, 3), (6, 4), (0, 4)]
    sides = [[(*a, 0), (*b, 0), (*b, 2), (*a, 2)]
             for a, b in zip(outline, outline[1:] + outline[:1])]
    ends = [[(*p, 0) for p in reversed(outline)], [(*p, 2) for p in outline]]
    result, _ = float_file(gedanken, obj(sides + ends), mass=14 * 1025)
    assert result["wetted_area"] == pytest.approx(14 + 30)


@pytest.mark.parametrize("without", [["starboard"], []])
def test_half_a_hull(gedanken, without):
    half = ascii_stl(box((-5, 0, 0), (5, 2, 2), without=without))
    assert_is_barge(float_file(gedanken, half, hull={"half": True})[0])


@pytest.mark.parametrize("forward, up, to_file", [
    ("-z", "y", lambda x, y, z: (-y, z, -x)), ("x", "-z", lambda x, y, z: (x, -y, -z))])
def test_axes_and_scale(gedanken, forward, up, to_file):
    off_center = box((-4, -1, 3), (6, 3, 5))
    saved = 1000 * np.stack(to_file(*np.moveaxis(off_center, 2, 0)), axis=2)
    result, _ = float_file(gedanken, obj(saved), hull=dict(forward=forward, up=up, scale=0.001))
    assert_is_barge(result)
    assert result["center_of_buoyancy"] == pytest.approx([1, 1, 3.25])


def test_check_shows_a_wrong_scale(gedanken):
    config = gedanken.config("boat", {"hull.file": save(gedanken, obj(1000 * BARGE))})
    shown = gedanken("check", config)
    assert "10000 m long" in shown.stderr + shown.stdout
    assert "hull.scale" in shown.stderr + shown.stdout


@pytest.mark.parametrize("triangles, parameters, reason", [
    (BARGE, {"mass": 82001}, "cannot float"),
    (box(without=["deck"]), {"mass": 60000, "center_of_mass": [0, 0.3, 1]}, "open deck dips"),
    (BARGE[1:], {}, "hole 0.5 m under the waterline"),
    (box((-5, 0, 0), (5, 2, 2), without=["starboard"]), {}, "hull.half"),
    (box((-5, 0, 0), (5, 3, 2), without=["starboard", "deck"]), {}, "hull.half"),
    (BARGE, {"hull.half": True}, "one side of y = 0"),
    (BARGE, {"hull.up": "-x"}, "different axes"),
    (walls()["deck"], {}, "shortest"),
    (np.array([[[0, 0, 0], [1, 0, 1], [0, 1, 1]]]), {}, "no volume"),
])
def test_hulls_that_cannot_float(gedanken, triangles, parameters, reason):
    assert reason in float_file(gedanken, ascii_stl(triangles), status=2, **parameters)[1]


def test_an_open_deck_is_harmless_until_it_dips(gedanken):
    open_boat = ascii_stl(box(without=["deck"]))
    drop = {"forces": [], "duration": 1.5, "heel_angles": [30, 60]}
    result, messages = float_file(gedanken, open_boat, **drop, release={"height": 1})
    assert result["max_depth"] == pytest.approx(1.618034, rel=1e-5)
    assert list(np.isnan(result["righting_arm"])) == [False, True]
    assert "open deck dips" in messages
    result, messages = float_file(gedanken, open_boat, status=1, **drop, release={"height": 3})
    assert "open deck dips under water at 1.0" in messages


@pytest.mark.parametrize("contents, reason", [
    (b"", "no faces"),
    (binary_stl(BARGE)[:-30], "states 12 triangles but holds 11"),
    (bytes(80) + struct.pack("<I", 2**32 - 1), "states 4294967295"),
    (binary_stl(np.full((1, 3, 3), np.nan)), "triangle 1"),
    (gzip.compress(STL.encode())[:-9], "gzip"),
    (STL[:STL.rindex("endloop")], "cut short"),
    (STL.replace("-5 ", "-5, "), "mesh:4: '-5,' is not a finite number; put spaces"),
    (STL.replace("-5", "-5,0").replace(" 2\n", " 2.0\n"), "both points and commas"),
    (STL.replace("-5", "1e300"), "limit"),
    (STL.replace(" endloop\n", ""), "endloop"),
    (BLENDER + "f 1 2 9\n", "mesh:26: a face names vertex 9"),
    (BLENDER + "f 0 1 2\n", "vertex 0"),
    (BLENDER + "cstype bspline\n", "free-form"),
    ("OFF\n8 6 0\n", "'OFF'"),
], ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "")
def test_damaged_files(gedanken, contents, reason):
    assert reason in float_file(gedanken, contents, status=2)[1]


@pytest.mark.skipif(SANITIZED, reason="it unpacks a gigabyte")
def test_a_gzip_bomb_is_refused(gedanken):
    bomb = gzip.compress(bytes(10**7)) * 101
    assert "limit of 1000 MB" in float_file(gedanken, bomb, status=2)[1]


# Draft, then volume, waterplane area, wetted area, both metacentric radii, center of buoyancy.
# These and the righting arms below are from a separate code that clips the file's own triangles at
# the waterline, with no mending. The files are from NavalToolbox, OpenFOAM, asv_wave_sim, xdyn and
# FRyDoM, in this order.
REAL_HULLS = {
    "dtmb5415.stl": (
        9.173174286, 8386.465117, 2092.626424, 2985.377784, 5.822389626, 299.4202775,
        [70.28233915, 0, 3.662955644]),
    "wigley.stl": (
        0.0625, 0.002768920643, 0.06665843294, 0.1487350668, 0.01375403254, 1.203605771,
        [1.313131e-06, 1.2877e-08, -0.0234134231]),
    "wam-v-base_collision.stl": (
        0.09390020967, 0.1590564956, 2.711822427, 3.184918833, 18.14303293, 22.47821822,
        [-0.2542289686, 7.8093e-08, 0.06489754159]),
    "xdyn_test_ship.stl": (
        3.800986, 247.8218544, 121.918522, 220.6557595, 1.588683934, 15.00051008,
        [9.527632413, -0.000419278721, 1.92323635]),
    "MagneViking.obj": (
        8.77, 10254.24705, 1607.277513, 2696.548047, 5.874340817, 72.04866389,
        [-1.06892662, 0, -3.500148996]),
}
needs_hulls = pytest.mark.skipif(not os.environ.get("GEDANKEN_HULLS"),
                                 reason="GEDANKEN_HULLS names no folder of real hulls")


@needs_hulls
@pytest.mark.parametrize("name", REAL_HULLS)
@pytest.mark.costly
def test_real_hulls(gedanken, name):
    draft, *expected, center = REAL_HULLS[name]
    result = gedanken.run("boat", {"hull.file": str(HULLS / name), "draft": draft, "duration": 0,
                                   "hull.up": "-z" if "xdyn" in name else "z"})
    names = ("displaced_volume", "waterplane_area", "wetted_area", "metacentric_radius",
             "longitudinal_metacentric_radius")
    assert [result[name] for name in names] == pytest.approx(expected, rel=1e-6)
    assert result["center_of_buoyancy"] == pytest.approx(center, abs=1e-6 * draft)
    assert "warning:" not in gedanken("check", "config.json").stderr


@needs_hulls
def test_righting_arms_of_a_real_hull(gedanken):
    draft, *_, center = REAL_HULLS["dtmb5415.stl"]
    result = gedanken.run("boat", {
        "hull.file": str(HULLS / "dtmb5415.stl"), "draft": draft, "duration": 0,
        "center_of_mass": [center[0], 0, 7.555], "heel_angles": [10, 30, 60]})
    assert result["metacentric_height"] == pytest.approx(1.93034527, rel=1e-6)
    assert result["righting_arm"] == pytest.approx([0.33256489, 0.98293661, 0.59981257], rel=1e-6)


@needs_hulls
def test_roll_period_of_the_xdyn_ship(gedanken):
    """Against the 1:11 tank test in xdyn's validation data, at full scale."""
    gedanken("run", ROOT / "configs/examples/boat_xdyn_roll.json", "-o", "roll.h5",
             "--set", f'hull.file="{HULLS / "xdyn_test_ship.stl"}"')
    period = read_datasets(gedanken.folder / "roll.h5")["roll_period"]
    assert period == pytest.approx(6.3795, rel=0.03)
