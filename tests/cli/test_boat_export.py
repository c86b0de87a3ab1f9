"""A boat's orientation, its export as glTF, and the flags for a sound fit."""
import subprocess
from xml.etree import ElementTree

import h5py
import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from harness import Gedanken, read_datasets
from meshes import obj, tub

TUMBLE = {"hull.shape": "box", "hull.triangles": 12, "duration": 2, "output_samples": 21,
          "release": {"heel": 40, "trim": 25, "height": 0.5}, "center_of_mass": [0.3, 0.1, 0.6]}
Y_UP = np.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]])


@pytest.fixture(scope="module")
def tumble(tmp_path_factory):
    return Gedanken(tmp_path_factory.mktemp("tumble")).result("boat", TUMBLE)


def rotations(result):
    return Rotation.from_quat(np.roll(result["orientation"], -1, axis=-1))


def test_orientation_is_yaw_then_pitch_then_roll(tumble):
    result = read_datasets(tumble)
    angles = np.transpose([result["yaw_angle"], -result["pitch_angle"], result["roll_angle"]])
    assert np.ptp(angles, axis=0).min() > 1
    difference = rotations(result) * Rotation.from_euler("ZYX", angles, degrees=True).inv()
    assert difference.magnitude().max() < 1e-6
    assert np.linalg.norm(result["orientation"], axis=1) == pytest.approx(1, abs=1e-14)


def through_assimp(path):
    """The corners, and the times, positions and quaternions, as Assimp's own program reads them."""
    dump = path.with_suffix(".assxml")
    subprocess.run(["assimp", "dump", path, dump], check=True, capture_output=True)
    scene = ElementTree.parse(dump)
    corners, positions, turns = (
        np.array(" ".join(item.text for item in scene.iter(tag)).split(), float).reshape(-1, width)
        for tag, width in (("Positions", 3), ("PositionKey", 3), ("RotationKey", 4)))
    times = [float(key.get("time")) / 1000 for key in scene.iter("PositionKey")]
    return corners, times, positions, turns


@pytest.mark.parametrize("name", ["boat.gltf", "boat.glb"])
def test_another_tool_reads_the_hull_and_its_motion(gedanken, tumble, name):
    gedanken("export", tumble, "-o", name)
    corners, times, positions, turns = through_assimp(gedanken.folder / name)
    result = read_datasets(tumble)
    assert times == pytest.approx(result["time"], abs=1e-5)
    assert positions == pytest.approx(result["position"] @ Y_UP.T, abs=1e-4)
    matrices = Rotation.from_quat(turns).as_matrix()
    assert matrices == pytest.approx(Y_UP @ rotations(result).as_matrix() @ Y_UP.T, abs=1e-4)
    heights = matrices[:, 1] @ corners.T + positions[:, 1:2]
    assert heights.min(axis=1) == pytest.approx(result["lowest_point_height"], abs=2e-3)


def test_the_mesh_comes_from_the_result_or_from_its_file(gedanken):
    hull = gedanken.folder / "tub.obj"
    hull.write_text(obj(tub()))
    parameters = {"hull.file": "tub.obj", "hull.gap": 0.03, "duration": 0}
    sweep = {"hull.scale": [1, 2]}
    plain = gedanken.result("boat", parameters, "plain", sweep=sweep)
    stored = gedanken.result("boat", parameters, "stored", sweep=sweep,
                             outputs=["mesh_position", "mesh_role"])
    export = ["--format", "gltf", "--at", "hull.scale=2"]
    text = gedanken("export", plain, *export).stdout
    (gedanken.folder / "tub.gltf").write_text(text)
    corners, times, *_ = through_assimp(gedanken.folder / "tub.gltf")
    assert np.ptp(corners, axis=0) == pytest.approx([8, 2, 4]) and len(times) == 0
    assert "pick one with --at" in gedanken("export", plain, "-o", "a.glb", status=2).stderr
    hull.write_text(obj(2 * tub()))
    assert "has changed" in gedanken("export", plain, *export, status=2).stderr
    assert gedanken("export", stored, *export).stdout == text


def test_only_a_boat_is_exported(gedanken):
    refusal = gedanken("export", gedanken.result("jump"), "--format", "gltf", status=2).stderr
    assert "result of jump" in refusal


def test_a_mode_that_was_only_stirred_has_no_sound_fit(gedanken):
    path = gedanken.result("boat", {"release.offset": 0.05}, sweep={"release.trim": [0, 3]},
                           outputs=["pitch_quadratic_damping", "heave_damping_ratio"])
    result = read_datasets(path)
    assert list(result["pitch_fit_sound"]) == [0, 1]
    assert np.isfinite(result["pitch_quadratic_damping"]).all()
    assert "pitch_quadratic_damping  unsound, " in gedanken("show", path).stdout
    gedanken("plot", path, "--y", "pitch_quadratic_damping", "--keep")
    table = next(gedanken.folder.glob("*.plot/*.tsv")).read_text()
    assert table.lower().count("nan") == 1


def with_fits(gedanken, sweep, values, flags):
    """A result whose pitch fits are replaced by these."""
    path = gedanken.result("boat", {"hull.shape": "box", "hull.triangles": 12, "duration": 0.1},
                           sweep=sweep, outputs=["pitch_damping_ratio"])
    with h5py.File(path, "r+") as file:
        file["pitch_damping_ratio"][...] = values
        file["pitch_fit_sound"][...] = flags
    return path


def test_means_leave_out_unsound_fits(gedanken):
    path = with_fits(gedanken, {"release.trim": [1, 2, 3], "replicates": 3}, 3 * [[1, 2, 6]],
                     [[1, 1, 0], [0, 1, 1], [0, 0, 0]])
    done = gedanken("export", path, "pitch_damping_ratio", "--mean", "replicate")
    assert done.stdout.split()[1:] == ["1,1.5,0.5", "2,4,2", "3,nan,nan"]
    assert "5 of 9 values were left out" in done.stderr
    gedanken("plot", path, "--y", "pitch_damping_ratio", "--keep")
    table = np.genfromtxt(next(gedanken.folder.glob("*.plot/*.tsv")), names=True)
    np.testing.assert_array_equal(table["y1"], [1.5, 4, np.nan])


def test_sensitivities_leave_out_unsound_fits(gedanken):
    """An unsound fit counts as no value at all."""
    sweep = {"draws": {"design": "saltelli", "count": 16, "ranges": {
        key: {"from": 1, "to": 3} for key in ("release.trim", "release.heel")}}}
    values, flags = np.arange(64.0) % 7, np.arange(64) != 5
    tables = []
    for fits in (np.where(flags, values, np.nan), 1), (values, flags):
        path = with_fits(gedanken, sweep, *fits)
        done = gedanken("export", path, "pitch_damping_ratio", "--sensitivity")
        assert "1 of 16 groups" in done.stderr and "nan" not in done.stdout
        tables.append(done.stdout)
    assert tables[0] == tables[1]
    drawn = gedanken("plot", path, "--script", "sensitivity", "--y", "pitch_damping_ratio")
    assert "1 of 16 groups" in drawn.stderr
