"""--device opencl gives the CPU's bytes. It runs on the first device, which in CI is PoCL."""
import shutil
import subprocess
from pathlib import Path

import pytest

from harness import ROOT, SANITIZED, read_datasets
from resume import kill_inside_a_point

pytestmark = [
    pytest.mark.skipif(SANITIZED, reason="the sanitizers cannot see into a driver's code"),
    pytest.mark.skipif(not any(Path("/etc/OpenCL/vendors").glob("*.icd")),
                       reason="needs an OpenCL driver")]

OPENCL = ("--device", "opencl")
SMALL = {"camera.width": 37, "camera.height": 21, "camera.field_of_view": 60, "sky.stars": 30}
PICTURE = ["image", "image16", "radiance", "unresolved_rays", "exposure"]
MAPS = ["fate", "image_order", "disk_radius", "redshift_factor", "bolometric_intensity",
        "disk_azimuth", "sky_direction"]
CASES = {
    "thin": {},
    "spin": {"spin": 0.9, "sky.galaxy": 2, "camera.azimuth": 40, "time": 300},
    "straight": {"effects": ["doppler"], "film.bloom": 0, "film.tone_map": "linear"},
    "article": {"model": "article", "tracer": "rk4", "angle_step": 5, "sky.shift": True},
    "unresolved": {"max_order": 0, "sky.stars": 0, "camera.supersampling": 3},
    "cures": {"camera.adaptive_sampling": True, "sky.blend_stars": True, "sky.shift": True,
              "disk.eddy_lifetime": 1, "time": 90, "film.exposure": "auto", "film.dither": True},
    "thick": {"disk.thickness": 0.3, "disk.layers": 20, "camera.supersampling": 1},
    "thick_spin": {"spin": -0.7, "disk.thickness": 0.1, "disk.smooth_layers": True},
    "orbit": {"spin": 0.6, "camera.motion": "orbit", "camera.distance": 12, "sky.shift": True,
              "camera.pan": 20, "camera.roll": 10, "sky.blend_stars": True},
    "inside": {"spin": 0.8, "camera.motion": "fall", "camera.distance": 1.4, "sky.shift": True,
               "camera.projection": "equirectangular"},
    "cloud": {"emission": "volume", "spin": 0.9, "volume.flatness": 3},
    "spot": {"emission": "spot", "spot.width": 2},
}


def assert_same_bytes(gedanken, *arguments):
    gedanken("run", *arguments, "-o", "cpu.h5", "--device", "cpu")
    assert "nothing in" not in gedanken("run", *arguments, "-o", "out.h5", *OPENCL).stderr
    cpu, device = gedanken.folder / "cpu.h5", gedanken.folder / "out.h5"
    assert cpu.read_bytes() == device.read_bytes(), \
        gedanken("compare", cpu, device, status=None).stdout


def test_every_kind_of_picture_and_map_has_the_bytes_of_the_cpu(gedanken):
    cases = [{"label": label, **case} for label, case in CASES.items()]
    assert_same_bytes(gedanken, gedanken.config("black_hole", SMALL, sweep={"cases": cases},
                                                outputs=PICTURE + MAPS))
    result = read_datasets(gedanken.folder / "out.h5")
    assert all(image.max() > 20 for image in result["image"])
    assert result["unresolved_rays"].max() > 0


def test_the_frames_of_a_film_do_not_leak_into_each_other(gedanken):
    """They share the device's buffers, whatever their sizes and skies."""
    shutil.copy(ROOT / "tests/golden/black_hole_sky.png", gedanken.folder / "sky.png")
    assert_same_bytes(gedanken, gedanken.config(
        "black_hole", {**SMALL, "sky.file": "sky.png", "sky.shift": True},
        sweep={"camera.width": [150, 1, 37], "camera.azimuth": [0, 70]}), "--threads", 3)


def test_glowing_gas_has_the_same_janskys(gedanken):
    gas = {"emission": "volume", "spin": 0.9, "frequency": 230e9, "source.mass": 4e6,
           "source.distance": 8000, "camera.distance": 1000, "camera.field_of_view": 2,
           "camera.width": 13, "camera.height": 9}
    assert_same_bytes(gedanken, gedanken.config(
        "black_hole", gas, sweep={"volume.absorption": [0, 1e5]}, outputs=["intensity"]))


@pytest.mark.parametrize("first, second", [("cpu", "opencl"), ("opencl", "cpu")])
def test_a_frame_that_was_killed_goes_on_with_the_other_device(gedanken, first, second):
    # The plan allows for fine steps, but no ray meets this disk. So the picture takes several
    # launches, and little time.
    config = gedanken.config("black_hole", {
        "spin": 0.5, "disk.thickness": 0.1, "disk.layers": 256, "sky.stars": 30,
        "camera": {"width": 400, "height": 400, "supersampling": 1, "pan": 120}})
    kill_inside_a_point(gedanken, config, "--device", first, saves=1)
    assert "resuming inside" in gedanken("run", config, "-o", "out.h5", "--device", second).stderr
    gedanken("run", config, "-o", "cpu.h5")
    assert (gedanken.folder / "out.h5").read_bytes() == (gedanken.folder / "cpu.h5").read_bytes()


def assert_keeps_frames(gedanken, config, words, env, count):
    message = gedanken("run", config, "-o", "out.h5", "--threads", 1, *OPENCL, env=env,
                       status=3).stderr
    assert "opencl:0" in message and words in message and "--device cpu" in message
    assert f" {count} of " in gedanken("run", config, "-o", "out.h5").stderr


def test_a_device_that_breaks_down_loses_no_finished_frame(gedanken):
    layer = gedanken.folder / "failing_layer.so"
    subprocess.run(["cc", "-shared", "-fPIC", ROOT / "tests/cli/data/failing_layer.c", "-o", layer],
                   check=True)
    config = gedanken.config("black_hole", SMALL, sweep={"time": [0, 1, 2, 3, 4]})
    assert_keeps_frames(gedanken, config, "failed to run a kernel (OpenCL error -5)",
                        {"OPENCL_LAYERS": str(layer)}, 3)
    gedanken("run", config, "-o", "cpu.h5")
    assert (gedanken.folder / "out.h5").read_bytes() == (gedanken.folder / "cpu.h5").read_bytes()


def test_a_frame_too_large_for_the_device_says_so(gedanken):
    config = gedanken.config("black_hole", {"camera.width": 6000, "camera.height": 4000})
    one_gigabyte = {"OCL_ICD_VENDORS": "pocl.icd", "POCL_MEMORY_LIMIT": "1"}
    message = gedanken("run", config, *OPENCL, env=one_gigabyte, status=3).stderr
    assert "too little memory" in message and "288 MB is needed" in message


def test_without_a_driver_only_asking_for_one_fails(gedanken):
    env = {"OCL_ICD_VENDORS": str(gedanken.folder)}
    assert "no OpenCL device" in gedanken("--version", env=env).stdout
    gedanken("run", "jump", env=env)
    assert "pocl-opencl-icd" in gedanken("run", "jump", *OPENCL, env=env, status=3).stderr


def test_devices_are_listed_and_chosen_by_number(gedanken):
    assert "\nopencl:0  " in gedanken("--version").stdout
    assert "nothing in" in gedanken("run", "jump", "--device", "opencl:0").stderr
    assert "the last device" in gedanken("run", "jump", "--device", "opencl:99", status=2).stderr
    for choice in ["gpu", "opencl:", "opencl:-1", "opencl:0x"]:
        assert "must be cpu, opencl" in gedanken("run", "jump", "--device", choice, status=2).stderr


def test_single_precision_keeps_to_its_stated_error(gedanken):
    cases = [{"label": label, **case} for label, case in CASES.items()
             if label not in ("article", "spot")]
    config = gedanken.config("black_hole", {**SMALL, "camera.width": 63, "camera.height": 35},
                             sweep={"cases": cases}, outputs=["image", "radiance", "disk_radius"])
    gedanken("run", config, "-o", "double.h5")
    run = gedanken("run", config, "-o", "single.h5", "--set", "precision=single", *OPENCL)
    assert "--device" not in run.stderr
    double = read_datasets(gedanken.folder / "double.h5")
    single = read_datasets(gedanken.folder / "single.h5")
    assert double["disk_radius"].tobytes() == single["disk_radius"].tobytes()
    for i, case in enumerate(cases):
        levels = abs(double["image"][i].astype(int) - single["image"][i]).max(axis=-1)
        light = single["radiance"][i].sum(dtype=float) / double["radiance"][i].sum(dtype=float)
        assert (levels > 1).mean() < 1e-3 and 0 < abs(light - 1) < 1e-4, case
    assert "precision" in gedanken("compare", "double.h5", "single.h5", status=1).stdout


@pytest.mark.parametrize("settings, words", [
    ({}, "add --device opencl"), ({"tracer": "rk4"}, "with tracer rk4"),
    ({"emission": "spot"}, "with emission spot"), ({"camera.distance": 2000}, "above 1000"),
    ({"camera.field_of_view": 0.001}, "pixels finer")])
def test_single_precision_is_refused_where_it_cannot_hold(gedanken, settings, words):
    config = gedanken.config("black_hole", {**SMALL, "precision": "single", **settings})
    assert words in gedanken("run", config, status=2).stderr


def test_check_says_that_single_precision_needs_a_device(gedanken):
    config = gedanken.config("black_hole", {**SMALL, "precision": "single"})
    assert "--device opencl" in gedanken("check", config).stderr
    assert "--device" not in gedanken("check", config, "--set", "outputs=fate").stderr
