"""The mesh formats besides STL and OBJ. Each file holds one box, whose figures are worked out by
hand. Assimp's own program writes the COLLADA and the text FBX."""
import base64
import gzip
import json
import struct
import subprocess
import zlib

import numpy as np
import pytest

from harness import read_datasets
from meshes import box

HULL = box((-2, -1, -0.5), (2, 1, 0.5))
CUBE = box((0, 0, 0), (1, 1, 1)).astype("<f4")


def gltf(uri=None):
    """The hull as two placed copies of a unit cube, in a parent that turns and stretches them."""
    halves = [{"mesh": 0, "translation": [-0.5, y, -0.5]} for y in (-1, 0)]
    parent = {"children": [1, 2], "scale": [2, 2, 1], "rotation": [0, 0, 0.5**0.5, 0.5**0.5]}
    return json.dumps({
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
        "nodes": [parent, *halves], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 36, "type": "VEC3",
                       "min": [0, 0, 0], "max": [1, 1, 1]}],
        "bufferViews": [{"buffer": 0, "byteLength": CUBE.nbytes}],
        "buffers": [{"byteLength": CUBE.nbytes, **({"uri": uri} if uri else {})}]}).encode()


def glb():
    text = gltf() + b" " * (-len(gltf()) % 4)
    chunks = (struct.pack("<I4s", len(text), b"JSON") + text
              + struct.pack("<I4s", CUBE.nbytes, b"BIN") + CUBE.tobytes())
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def ply(encoding):
    header = (f"ply\nformat {encoding} 1.0\nelement vertex 36\nproperty float x\nproperty float y\n"
              "property float z\nelement face 12\nproperty list uchar int vertex_indices\n"
              "end_header\n").encode()
    faces = np.arange(36).reshape(12, 3)
    if encoding == "ascii":
        return header + (lines(HULL.reshape(-1, 3)) + lines([(3, *f) for f in faces])).encode()
    return header + HULL.astype("<f4").tobytes() + b"".join(struct.pack("<B3i", 3, *f)
                                                            for f in faces)


def fbx_value(value):
    if isinstance(value, np.ndarray):
        packed = zlib.compress(value.tobytes())
        return struct.pack("<cIII", value.dtype.char.encode(), value.size, 1, len(packed)) + packed
    if isinstance(value, str):
        return struct.pack("<cI", b"S", len(value)) + value.encode()
    return struct.pack(*{float: ("<cd", b"D"), int: ("<ci", b"I"), np.int64: ("<cq", b"L")}
                       [type(value)], value)


def fbx_nodes(nodes, start):
    """Each is a name, values and any children. A node states where it ends in the file."""
    found = b""
    for name, values, *children in nodes:
        packed = b"".join(map(fbx_value, values))
        inner_start = start + len(found) + 13 + len(name) + len(packed)
        inner = fbx_nodes(children, inner_start) if children else b""
        end = inner_start + len(inner)
        found += (struct.pack("<IIIB", end, len(values), len(packed), len(name))
                  + name.encode() + packed + inner)
    return found + bytes(13)


def binary_fbx():
    """The hull as a stretched unit cube, in a unit of half a meter. Assimp 5.2 exports binary FBX
    without the zeros that end each list of nodes, and cannot read that back."""
    mesh, model, root = np.int64([1, 2, 0])
    corners = np.arange(36, dtype="i")
    corners[2::3] ^= -1  # marks a polygon's last corner
    header = b"Kaydara FBX Binary  \0\x1a\0" + struct.pack("<I", 7400)
    return header + fbx_nodes([
        ("FBXHeaderExtension", [], ("FBXVersion", [7400])),
        ("GlobalSettings", [], ("Properties70", [], ("P", ["UpAxis", "int", "Integer", "", 1]),
                                ("P", ["UnitScaleFactor", "double", "Number", "", 50.0]))),
        ("Objects", [],
         ("Geometry", [mesh, "cube\0\1Geometry", "Mesh"], ("Vertices", [CUBE.astype("d")]),
          ("PolygonVertexIndex", [corners])),
         ("Model", [model, "hull\0\1Model", "Mesh"],
          ("Properties70", [],
           ("P", ["Lcl Translation", "Lcl Translation", "", "A", -4.0, -2.0, -1.0]),
           ("P", ["Lcl Scaling", "Lcl Scaling", "", "A", 8.0, 4.0, 2.0])))),
        ("Connections", [], ("C", ["OO", model, root]), ("C", ["OO", mesh, model])),
    ], len(header))


def lines(rows):
    return "".join(" ".join(f"{value:g}" for value in row) + "\n" for row in rows)


def gdf(triangles, flags="0 0"):
    corners = triangles[:, [0, 1, 2, 2]].reshape(-1, 12)
    return f"solid barge\n1.0 9.80665 ULEN GRAV\n{flags} ISX ISY\n{len(corners)}\n{lines(corners)}"


def nemoh(triangles, flag=0):
    nodes = [(number + 1, *corner) for number, corner in enumerate(triangles.reshape(-1, 3))]
    panels = [(k + 1, k + 2, k + 3, k + 1) for k in range(0, len(nodes), 3)]
    return f"  2  {flag}\n{lines(nodes)}0 0. 0. 0.\n{lines(panels)}0 0 0 0\n"


def float_file(gedanken, contents, status=0, **parameters):
    (gedanken.folder / "hull").write_bytes(contents.encode() if isinstance(contents, str)
                                           else contents)
    config = gedanken.config("boat", {"hull.file": "hull", "hull.gap": 0.05, "duration": 0,
                                      "heel_angles": [0], **parameters})
    messages = gedanken("run", config, "-o", "out.h5", status=status).stderr
    return read_datasets(gedanken.folder / "out.h5") if status == 0 else None, messages


def assert_is_hull(result):
    assert [result["displaced_volume"], result["wetted_area"], result["waterline_length"],
            *result["center_of_buoyancy"]] == pytest.approx([4, 14, 4, 0, 0, -0.25], abs=1e-5)


EMBEDDED = gltf("data:application/octet-stream;base64," + base64.b64encode(CUBE).decode())
SCENES = {"gltf": EMBEDDED, "glb": glb(), "glb gzip": gzip.compress(glb()), "ply": ply("ascii"),
          "ply crlf": ply("ascii").replace(b"\n", b"\r\n"),
          "ply with a fraction for a color": ply("ascii").replace(b"0.5\n", b"0.5 0.5\n").replace(
              b"float z\n", b"float z\nproperty uchar red\n"),
          "binary ply": ply("binary_little_endian"), "fbx": binary_fbx(),
          "gltf with a byte-order mark": EMBEDDED.decode().encode("utf-8-sig"),
          "ply in utf-16": ply("ascii").decode().encode("utf-16")}


@pytest.mark.parametrize("form", SCENES)
def test_scenes(gedanken, form):
    result, messages = float_file(gedanken, SCENES[form], waterline=0)
    assert_is_hull(result)
    assert ('try hull.up "y"' in messages) == form.startswith(("gl", "fbx"))


def converted(gedanken, format_id):
    (gedanken.folder / "in.glb").write_bytes(glb())
    subprocess.run(["assimp", "export", "in.glb", "converted", "-f" + format_id, "-ptv"],
                   check=True, cwd=gedanken.folder, capture_output=True)
    return (gedanken.folder / "converted").read_bytes()


@pytest.mark.parametrize("format_id, scale", [("collada", 1), ("fbxa", 100)])
def test_scenes_that_assimp_wrote(gedanken, format_id, scale):
    """It calls an FBX file's unit a centimeter."""
    contents = converted(gedanken, format_id)
    assert_is_hull(float_file(gedanken, contents, waterline=0, hull={"scale": scale})[0])
    assert "cannot be read as" in float_file(gedanken, contents[:len(contents) // 2], 2)[1]


def test_collada_keeps_its_axes_and_takes_its_unit(gedanken):
    contents = converted(gedanken, "collada").replace(b"Y_UP", b"Z_UP")
    result, messages = float_file(gedanken, contents.replace(b'meter="1"', b'meter="0.5"'),
                                  waterline=0, hull={"scale": 2})
    assert_is_hull(result)
    assert "try hull" not in messages


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_gltf_files_buffer_is_an_input_too(gedanken, encoding):
    (gedanken.folder / "my boat.bin").write_bytes(CUBE.tobytes())
    float_file(gedanken, gltf("my%20boat.bin").decode().encode(encoding), waterline=0)
    assert "my boat.bin" in gedanken("show", "out.h5").stdout
    again = ["run", "config.json", "--reuse", "out.h5", "-o", "new.h5"]
    assert "took 1 of 1" in gedanken(*again).stderr
    (gedanken.folder / "my boat.bin").write_bytes((CUBE * np.float32(1.01)).tobytes())
    assert "my boat.bin has changed" in gedanken(*again).stderr


def test_a_gltf_file_gets_only_the_buffers_beside_it(gedanken):
    (gedanken.folder / "other").mkdir()
    for name in ("my boat.bin", "notes.txt", "other/cube.bin"):
        (gedanken.folder / name).write_bytes(CUBE.tobytes())
    (gedanken.folder / "link.bin").symlink_to("notes.txt")
    assert_is_hull(float_file(gedanken, gltf("my%20boat.bin"), waterline=0)[0])
    for uri in ("notes.txt", "other/cube.bin", str(gedanken.folder / "other/cube.bin")):
        assert "only .bin files in its own folder" in float_file(gedanken, gltf(uri), 2)[1]
    for uri in ("link.bin", "lost.bin"):
        assert f"needs '{uri}' beside it" in float_file(gedanken, gltf(uri), 2)[1]


WETTED = {"without": ["deck", "starboard", "stern"]}
PANELS = {
    "gdf": gdf(HULL),
    "gdf from fortran": gdf(HULL).replace("0.5", "5.0D-01").replace(" -", ",\n-"),
    "gdf quarter to the waterline": gdf(box((0, 0, -0.5), (2, 1, 0), **WETTED), "1 1"),
    "nemoh": nemoh(HULL),
    "nemoh half": nemoh(box((-2, 0, -0.5), (2, 1, 0), without=["deck", "starboard"]), 1),
}


@pytest.mark.parametrize("form", PANELS)
def test_panels_float_at_zero(gedanken, form):
    assert_is_hull(float_file(gedanken, PANELS[form])[0])


DAMAGED = {
    "glb cut": (glb()[:-100], "cannot be read as glTF"),
    "gltf count": (EMBEDDED.replace(b'"count": 36', b'"count": 3600000'), "as glTF"),
    "gltf circle": (EMBEDDED.replace(b"[1, 2]", b"[1, 0]"), "as glTF"),
    "gltf comma": (EMBEDDED.replace(b",", b",,", 1), "JSON has a syntax error"),
    "gltf cut": (EMBEDDED[:-30], "JSON has a syntax error, is cut short"),
    "gltf nan": (glb()[:-4] + struct.pack("<f", np.nan), "not a number"),
    "ply header cut": (ply("ascii")[:60], "cut short"),
    "ply cut": (ply("ascii")[:-30], "cut short"),
    "binary ply cut": (ply("binary_little_endian")[:-30], "as PLY"),
    "ply vertex": (ply("ascii").replace(b" 35\n", b" 99\n"), "vertex 99"),
    "ply line": (ply("ascii").replace(b" 0.5\n", b"\n", 1), "line 16 has fewer numbers"),
    "ply last line": (ply("ascii")[:-4], "line 57 has fewer numbers"),
    "ply number": (ply("ascii").replace(b"0.5", b"5.0D-01"), "line 10 has a word that is not"),
    "ply fraction": (ply("ascii").replace(b"float", b"int"), "line 10 has a number that does not"),
    "ply index": (ply("ascii").replace(b" 34 ", b" 34.0 "), "line 57 has a number that does not"),
    "fbx cut": (binary_fbx()[:-100], "as FBX"),
    "gdf cut": (gdf(HULL)[:-20], "panel 12 of 12"),
    "gdf long": (gdf(HULL).replace("\n12\n", "\n11\n"), "more numbers follow"),
    "gdf flags": (gdf(HULL, "0 2"), "0 or 1"),
    "gdf patches": (gdf(HULL).replace("\n12\n", "\n12 1\n"), "low-order"),
    "nemoh cut": (nemoh(HULL)[:-12], "cut short"),
    "nemoh cut after a panel": (nemoh(HULL).removesuffix("\n0 0 0 0\n"), "cut short"),
    "nemoh cut after a point": (nemoh(HULL).replace("\n0 0 0 0\n", "\n1 1 1 1"), "cut short"),
    "nemoh node": (nemoh(HULL).replace("34 35 36", "34 35 37"), "node 37"),
}


@pytest.mark.parametrize("damage", DAMAGED)
def test_damaged_files(gedanken, damage):
    contents, reason = DAMAGED[damage]
    assert reason in float_file(gedanken, contents, 2)[1]
