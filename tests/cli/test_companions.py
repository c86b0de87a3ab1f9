"""A glTF file's .bin file is part of its hull: in a sweep, for --reuse and for a saved state."""
import gzip
import json
import struct

import numpy as np
import pytest

from harness import read_datasets
from meshes import box
from resume import kill_inside_a_point

# Each hull is a box 1 m wide and deep, so at this waterline it displaces half its length.
FLOATING = {"hull.gap": 0.05, "waterline": 0.5, "duration": 0, "heel_angles": [0]}


def gltf(uri="cube.bin"):
    return json.dumps({
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 36, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 432}],
        "buffers": [{"byteLength": 432, "uri": uri}]}).encode()


def glb():
    """Its first buffer is its own, and the cube is in the second."""
    text = gltf().replace(b'"buffer": 0', b'"buffer": 1')
    text = text.replace(b'"buffers": [', b'"buffers": [{"byteLength": 4}, ')
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4sI", 4, b"BIN", 0)
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def write_hull(folder, length, mesh=gltf(), name="cube.bin"):
    folder.mkdir(exist_ok=True)
    (folder / "hull").write_bytes(mesh)
    (folder / name).write_bytes(np.array(box((0, 0, 0), (length, 1, 1)), "<f4").tobytes())


def volume(gedanken, name):
    return read_datasets(gedanken.folder / name)["displaced_volume"]


def test_equal_gltf_files_with_other_buffers_are_other_hulls(gedanken):
    write_hull(gedanken.folder / "a", 1)
    write_hull(gedanken.folder / "b", 2)
    config = gedanken.config("boat", FLOATING, sweep={"hull.file": ["a/hull", "b\\hull"]})
    gedanken("run", config, "-o", "old.h5")
    assert volume(gedanken, "old.h5") == pytest.approx([0.5, 1])
    write_hull(gedanken.folder / "b", 3)
    assert "took 1 of 2" in gedanken("run", config, "--reuse", "old.h5", "-o", "new.h5").stderr
    assert volume(gedanken, "new.h5") == pytest.approx([0.5, 1.5])


@pytest.mark.parametrize("mesh, name", [
    (gzip.compress(gltf()), "cube.bin"), (glb(), "cube.bin"), (gltf("CUBE.BIN"), "CUBE.BIN"),
    (gltf("кубик.bin"), "кубик.bin"),
    (b'{"extras": 1, "extras": 2, ' + gltf()[1:], "cube.bin"),
], ids=["gzip", "glb", "capitals", "escapes", "repeated key"])
def test_a_changed_buffer_is_seen_in_every_form_of_gltf(gedanken, mesh, name):
    write_hull(gedanken.folder, 1, mesh, name)
    config = gedanken.config("boat", {**FLOATING, "hull.file": "hull"})
    gedanken("run", config, "-o", "old.h5")
    write_hull(gedanken.folder, 2, mesh, name)
    messages = gedanken("run", config, "--reuse", "old.h5", "-o", "new.h5").stderr
    assert f"{name} has changed" in messages
    assert volume(gedanken, "new.h5") == pytest.approx(1)


def test_a_state_saved_with_another_buffer_is_not_restored(gedanken):
    write_hull(gedanken.folder, 2)
    config = gedanken.config("boat", {**FLOATING, "hull.file": "hull", "duration": 300,
                                      "waves.type": "regular", "waves.height": 0.05})
    kill_inside_a_point(gedanken, config)
    write_hull(gedanken.folder, 3)
    messages = gedanken("run", config, "-o", "out.h5").stderr
    assert "resuming inside a point" not in messages and "is not in this run" in messages
