"""Water acts on the surface that it can reach from outside, however the mesh is put together."""
import re

import numpy as np
import pytest

import voxels
from harness import ROOT, SANITIZED, read_datasets
from meshes import box, boxes, obj, panel, plates, tub, turned

BOX = box((-2, -1, 0), (2, 1, 1))
MEASURES = ["displaced_volume", "waterplane_area", "wetted_area"]
STATICS = {"duration": 0, "water.density": 1000, "heel_angles": [10], "hull.gap": 0.02}


def float_mesh(gedanken, polygons, status=0, outputs=("default",), **parameters):
    """The datasets and the messages."""
    (gedanken.folder / "hull.obj").write_text(obj(polygons))
    config = gedanken.config("boat", {"hull.file": "hull.obj", **STATICS, **parameters},
                             outputs=outputs)
    messages = gedanken("run", config, "-o", "out.h5", status=status).stderr
    return read_datasets(gedanken.folder / "out.h5") if status < 2 else None, messages


def quads(triangles):
    return [[*first, second[2]] for first, second in zip(triangles[::2], triangles[1::2])]


def moonpool():
    """A 4 by 4 m pontoon around a 2 by 2 m well, whose wall is meshed finer than the rest."""
    ring = [box(low, high, without=["starboard", "port", "stern", "bow"]) for low, high in (
        ((-2, -2, 0), (2, -1, 1)), ((-2, 1, 0), (2, 2, 1)), ((-2, -1, 0), (-1, 1, 1)),
        ((1, -1, 0), (2, 1, 1)))]
    ends = ["bottom", "deck"]
    return np.concatenate([*ring, box((-2, -2, 0), (2, 2, 1), without=ends),
                           turned(box((-1, -1, 0), (1, 1, 1), without=ends, cells=(2, 3)))])


def hollow(low, high):
    return np.concatenate([box(low, high), turned(box(np.add(low, 0.1), np.subtract(high, 0.1)))])


# With the water at z = 0.5: volume, waterplane area and wetted area by hand; and words of the note.
KINDS = {
    "open boat with walls": (tub(), (4, 8, 14), "1 open deck; 18."),
    "open boat of plates": (boxes(plates((-2, -1, 0), (2, 1, 1), 0.05)), (4, 8, 14), "open deck"),
    "sealed boat of plates": (boxes(plates((-2, -1, 0), (2, 1, 1), 0.05, lid=True)), (4, 8, 14),
                              "6 shells"),
    "sheets that cross": (np.concatenate([
        panel(low, u, v) for low, u, v in (
            [((-2.1, -1.1, 0), (4.2, 0, 0), (0, 2.2, 0))]
            + [((-2.1, y, 0), (4.2, 0, 0), (0, 0, 1)) for y in (-1, 1)]
            + [((x, -1.1, 0), (0, 2.2, 0), (0, 0, 1)) for x in (-2, 2)])]),
        (4, 8, 14 + 2 * 1.24 + 8 * 0.1), "sheets with no thickness"),
    "overlapping shells": (boxes([((-3, -1, 0), (1, 1, 1)), ((-1, -0.9, 0), (3, 0.9, 1))]),
                           (5.8, 11.6, 19.6), "2 shells; 7.6 m^2 left out"),
    "nested shells": (np.concatenate([BOX, box((-1, -0.5, 0.1), (1, 0.5, 0.9))]), (4, 8, 14),
                      "8.8 m^2 left out"),
    "sealed floats": (np.concatenate([hollow((-2, 1, 0), (2, 2, 1)),
                                      hollow((-2, -2, 0), (2, -1, 1))]), (4, 8, 18), "4 shells"),
    "inner deck": (np.concatenate([box((-2, -1, 0), (2, 1, 0.3)),
                                   box((-2, -1, 0.3), (2, 1, 1), without=["bottom"])]),
                   (4, 8, 14), "8 m^2 left out"),
    "bulkheads": (boxes([((x, -1, 0), (x + 1, 1, 1)) for x in range(-2, 2)]), (4, 8, 14),
                  "6 m^2 left out"),
    "doubled faces": (quads(BOX) + [q[1:] + q[:1] for q in quads(BOX)], (4, 8, 14), "12 repeated"),
    "two-sided faces": (quads(BOX) + [q[::-1] for q in quads(BOX)], (4, 8, 14), "12 repeated"),
    "moonpool with T-junctions": (moonpool(), (6, 12, 24), "triangles\n"),
    "fin with no thickness": (np.concatenate([BOX, panel((-0.5, 0, -0.5), (1, 0, 0), (0, 0, 0.7))]),
                              (4, 8, 15), "0.5 m^2 of sheets"),
    "skeg open where it enters": (np.concatenate([
        BOX, box((-0.5, -0.1, -0.5), (0.5, 0.1, 0.2), without=["deck"])]), (4.1, 8, 15.2),
        "2 shells"),
}


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_mesh_floats_on_its_skin(gedanken, kind):
    polygons, expected, note = KINDS[kind]
    result, messages = float_mesh(gedanken, polygons, waterline=0.5)
    assert [result[name] for name in MEASURES] == pytest.approx(expected, rel=1e-9)
    assert np.isfinite(result["righting_arm"])
    assert note in messages and "warning:" not in messages


GRID, CELL = (24, 18, 14), 0.25


def random_boxes(random):
    """Solid boxes, open tubs and sealed ones. All reach above the water, in layer 6."""
    found = []
    for _ in range(random.integers(2, 7)):
        low = random.integers(1, (14, 10, 6))
        high = random.integers(np.maximum(low + 3, (0, 0, 8)), GRID)
        kind = random.integers(4)
        found += [(low, high)] if kind == 0 else plates(low, high, 1, lid=kind == 1)
    return found


def test_random_unions_against_a_flood_fill(gedanken):
    """Each is turned about z, so that no face lies along the product's own grid."""
    seeds = range(6 if SANITIZED else 40)
    expected = []
    for seed in seeds:
        random = np.random.default_rng(seed)
        corners = random_boxes(random)
        in_cells = voxels.float_cells(voxels.solid_cells(corners, GRID), 6)
        expected.append(np.multiply(in_cells, (CELL**3, CELL**2, CELL**2)))
        angle = random.uniform(0, np.pi) * (seed % 4 > 0)
        turn = [[np.cos(angle), np.sin(angle), 0], [-np.sin(angle), np.cos(angle), 0], [0, 0, 1]]
        triangles = random.permutation(CELL * boxes(corners) @ turn)
        (gedanken.folder / f"{seed}.obj").write_text(obj(triangles))
    result = gedanken.run("boat", {**STATICS, "hull.gap": 0.03, "waterline": 6.5 * CELL},
                          sweep={"hull.file": [f"{seed}.obj" for seed in seeds]}, outputs=MEASURES)
    found = np.transpose([result[name] for name in MEASURES])
    assert [(seed, found[seed] - expected[seed]) for seed in seeds
            if found[seed] != pytest.approx(expected[seed], rel=1e-9)] == []


def planked(gap):
    """A tub whose floor is of four planks, and whose walls stop short of them and of each other."""
    floor = [((-2, y + gap * (y > -1), 0), (2, y + 0.5, 0.1)) for y in (-1, -0.5, 0, 0.5)]
    sides = [((-2, y, 0.1 + gap), (2, y + 0.1, 1)) for y in (-1, 0.9)]
    ends = [((x, -0.9 + gap, 0.1 + gap), (x + 0.1, 0.9 - gap, 1)) for x in (-2, 1.9)]
    return boxes(floor + sides + ends)


def test_gaps_are_closed_up_to_the_stated_size(gedanken):
    result, messages = float_mesh(gedanken, planked(0.005), draft=0.5, **{"hull.gap": "auto"})
    assert [result[name] for name in MEASURES] == pytest.approx([4, 8, 14], rel=2e-3)
    assert "gaps closed (hull.gap is 0.008 m)" in messages
    wide = planked(0.03)
    result, _ = float_mesh(gedanken, wide, draft=0.5, **{"hull.gap": 0.03})
    assert result["displaced_volume"] == pytest.approx(4, rel=0.01)
    result, messages = float_mesh(gedanken, wide, draft=0.5, **{"hull.gap": 0.01})
    wood = 0.1 * 4 * 1.91 + 0.37 * 0.1 * 2 * (4 + 1.74)
    assert result["displaced_volume"] == pytest.approx(wood, rel=1e-9)
    assert "open deck" not in messages and "set hull.gap to 0.05" in messages


@pytest.mark.parametrize("polygons", [
    planked(0.07), np.concatenate([planked(0.07), box((-2, -1, 1.07), (2, 1, 1.15))]),
], ids=["open", "decked"])
def test_a_leak_gets_a_warning_with_its_cure(gedanken, polygons):
    (gedanken.folder / "hull.obj").write_text(obj(polygons))
    config = gedanken.config("boat", {"hull.file": "hull.obj", **STATICS})
    messages = gedanken("run", config, "-o", "leaky.h5", "--quiet").stderr
    assert messages.startswith("warning: ") and "gaps wider than hull.gap (0.02 m)" in messages
    cure = float(re.search(r"set hull.gap to (\S+)", messages)[1])
    result, messages = float_mesh(gedanken, polygons, draft=0.5, **{"hull.gap": cure})
    assert result["displaced_volume"] == pytest.approx(4, rel=0.03)
    assert "warning:" not in messages


# Slender bodies with narrow spaces, which a wider gap would close.
NOT_LEAKS = {
    "raft of planks": boxes([((-2, y, 0), (2, y + 0.17, 0.1)) for y in np.arange(-1, 1, 0.2)]),
    "close twin hulls under a deck": boxes([((-2, -0.25, 0), (2, -0.05, 0.3)),
                                            ((-2, 0.05, 0), (2, 0.25, 0.3)),
                                            ((-2, -0.25, 0.3), (2, 0.25, 0.35))]),
    "bulwarks with freeing ports": np.concatenate([
        box((-2, -1, 0), (2, 1, 0.3)),
        boxes([plates((-2, -1, 0.35), (2, 1, 0.55), 0.02)[k] for k in (0, 1, 3, 4)])]),
}


@pytest.mark.parametrize("kind", NOT_LEAKS)
def test_narrow_spaces_are_no_leak(gedanken, kind):
    assert "warning:" not in float_mesh(gedanken, NOT_LEAKS[kind], **{"hull.gap": 0.01})[1]


def test_a_gap_has_limits(gedanken):
    assert "from 0.00201 to 0.398 m" in float_mesh(gedanken, BOX, 2, **{"hull.gap": 1e-3})[1]


def test_an_open_boat_is_dry_until_its_rim_dips(gedanken):
    """A box that is half sunk turns about the middle of its waterline."""
    result, _ = float_mesh(gedanken, tub(), draft=0.5, center_of_mass=[0, 0, 0.4],
                           heel_angles=[20, 27, 28])
    assert result["downflooding_angle"] == pytest.approx(np.degrees(np.arctan(0.5 / 0.95)), 1e-3)
    heel = np.radians(20)
    wall_sided = np.sin(heel) * (0.25 - 0.4 + 2 / 3 * (1 + np.tan(heel)**2 / 2))
    assert result["righting_arm"][0] == pytest.approx(wall_sided, rel=1e-9)
    assert list(np.isnan(result["righting_arm"])) == [False, False, True]


def test_a_low_transom_does_not_lower_the_sides(gedanken):
    floor, port, *others = [plates((-2, -1, 0), (2, 1, 1), 0.05)[k] for k in (2, 1, 3, 4)]
    transom = [((-2, -1, 0), (-1.95, 1, 0.7)), ((-2, -1, 0), (-1.95, -0.2, 1)),
               ((-2, 0.2, 0), (-1.95, 1, 1))]
    result, _ = float_mesh(gedanken, boxes([floor, port, *others, *transom]), draft=0.5)
    assert 26.5 < result["downflooding_angle"] < 27.8


def test_a_run_fails_when_the_boat_swamps(gedanken):
    drop = {"mass": 4000, "duration": 1.5, "forces": []}
    result, _ = float_mesh(gedanken, tub(), **drop, release={"offset": 0.4})
    assert result["max_depth"] == pytest.approx(0.9, rel=1e-5)
    assert "the boat swamps" in float_mesh(gedanken, tub(), 1, **drop, release={"height": 0.2})[1]


def test_a_well_in_the_deck_is_no_hold(gedanken):
    well = np.concatenate([box((-2, -1, 0), (2, 1, 0.9)),
                           boxes(plates((-1, -0.5, 0.8), (1, 0.5, 1), 0.05))])
    result, _ = float_mesh(gedanken, well, draft=0.5, heel_angles=[90])
    assert np.isnan(result["downflooding_angle"]) and np.isfinite(result["righting_arm"])


def test_a_hull_that_ends_at_its_waterline(gedanken):
    wetted = box((-2, -1, -1), (2, 1, 0), without=["deck"])
    result, _ = float_mesh(gedanken, wetted, draft=1)
    assert [result[name] for name in MEASURES] == pytest.approx([8, 8, 20], rel=1e-12)
    assert result["metacentric_radius"] == pytest.approx(1 / 3)
    assert result["downflooding_angle"] == 0
    drop = {"waterline": 0, "duration": 1.2, "forces": [], "release.offset": 0.1}
    assert "hull.freeboard" in float_mesh(gedanken, wetted, 1, **drop)[1]
    result, _ = float_mesh(gedanken, wetted, **drop, hull={"freeboard": 0.5})
    assert result["max_depth"] == pytest.approx(1.1, rel=1e-5)
    assert result["hull_size"] == pytest.approx([4, 2, 1.5])
    assert "open at the top" in float_mesh(gedanken, BOX, 2, hull={"freeboard": 0.5})[1]


@pytest.mark.parametrize("noise, parameters", [(1e-16, {}), (1e-12, {}), (1e-7, {}),
                                               (0, {"center_of_mass": [1e-10, 0, -0.6]})])
def test_a_rim_that_dips_by_round_off_keeps_its_waterplane(gedanken, noise, parameters):
    wetted = box((-2, -1, -1), (2, 1, 0), without=["deck"], cells=(3, 3))
    x, y, z = np.moveaxis(wetted, 2, 0)
    z += noise * np.sin(3 * x + 5 * y) * (z > -0.1)
    result, _ = float_mesh(gedanken, wetted, waterline=0, **parameters)
    assert [result[name] for name in (*MEASURES, "metacentric_radius", "waterline_length")] == (
        pytest.approx([8, 8, 20, 1 / 3, 4], rel=1e-6))


def vee(order):
    """A V section, 6 m long, with its axes in this order."""
    aft, fore = ([(x, 0, 0), (x, 1, 1), (x, -1, 1)] for x in (-3, 3))
    sides = [[aft[k], fore[k], fore[k - 1], aft[k - 1]] for k in range(3)]
    return [np.array(polygon)[:, order] for polygon in [aft, fore, *sides]]


@pytest.mark.parametrize("polygons, hint", [
    (vee([0, 2, 1]), 'try hull.up "y"\n'),
    (vee([1, 2, 0]), 'try hull.up "y" and hull.forward "z"'),
    (vee([1, 0, 2]), 'try hull.forward "y"'),
    (vee([0, 1, 2]) + list(box((0, -0.05, 1), (0.1, 0.05, 10))), None),
    (boxes([((-2, y, 0), (2, y + 1, 1)) for y in (-2, 1)]), None),
    (box((-1, -1, 0), (1, 1, 9)), None),
], ids=["y up", "y up along z", "along y", "tall mast", "catamaran", "spar buoy"])
def test_hints_at_the_axes(gedanken, polygons, hint):
    messages = float_mesh(gedanken, polygons, **{"hull.gap": 0.05})[1]
    assert hint in messages if hint else "try hull" not in messages


def test_the_skin_is_stored_and_drawn(gedanken):
    result, _ = float_mesh(gedanken, tub(), draft=0.5, **{"hull.gap": 0.01},
                           outputs=["mesh_position", "mesh_role", "mesh_depth"])
    corners = result["mesh_position"].astype(float)
    areas = np.linalg.norm(np.cross(*np.diff(corners, axis=1).transpose(1, 0, 2)), axis=1) / 2
    assert np.bincount(result["mesh_role"], areas) == pytest.approx([20.59, 7.41, 18.43], rel=1e-6)
    assert result["mesh_depth"] == pytest.approx(0.25 - corners[:, :, 2], abs=1e-6)
    assert "gnuplot:" not in gedanken("plot", "out.h5").stderr
    assert (gedanken.folder / "out_skin.png").stat().st_size > 10000


def test_a_skin_that_does_not_close_is_refused(gedanken):
    """A box with one corner torn away, which the fuzzer made."""
    torn = ROOT / "tests/fuzz/seeds/mesh/torn.stl"
    assert "does not close" in gedanken.refusal(
        "boat", {"hull.file": str(torn), "hull.gap": 0.36515, "duration": 0})
