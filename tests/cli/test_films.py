"""Rendered images as PNG, GIF and MP4, decoded by Pillow and ffmpeg."""
import os
import re
import shutil
import subprocess

import h5py
import numpy as np
import pytest
from PIL import Image, ImageSequence

from harness import read_datasets

NO_GNUPLOT = {"PATH": "/nonexistent"}
needs_ffmpeg = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="needs ffmpeg")


def render(gedanken, width, height, **sweep):
    camera = {"width": width, "height": height, "supersampling": 1}
    return gedanken.result("black_hole", {"camera": camera}, outputs=["image"], plots=["image"],
                           **({"sweep": sweep} if sweep else {}))


def pixels(path):
    return np.asarray(Image.open(path).convert("RGB"))


# The larger is stored in several chunks, of which the last is not full.
@pytest.mark.parametrize("width, height", [(33, 17), (641, 361)])
def test_a_png_has_the_cameras_size_and_the_exact_pixels(gedanken, width, height):
    path = render(gedanken, width, height)
    image = read_datasets(path)["image"]
    gedanken("plot", path, env=NO_GNUPLOT)
    gedanken("export", path, "-o", "exported.png")
    assert image.shape == (height, width, 3) and image.any()
    assert np.array_equal(pixels(gedanken.folder / "config_image.png"), image)
    assert np.array_equal(pixels(gedanken.folder / "exported.png"), image)
    for place in ("row=1", "column=1"):
        assert "whole image" in gedanken("export", path, "--at", place, "-o", "part.png",
                                         status=2).stderr


def test_a_sweep_gives_numbered_frames_and_no_stale_ones(gedanken):
    gedanken("plot", render(gedanken, 48, 27, time=[0, 1, 2, 3, 4]))
    path = render(gedanken, 48, 27, time=[0, 30, 60])
    gedanken("plot", path)
    frames = sorted(gedanken.folder.glob("*.png"))
    assert [frame.name for frame in frames] == [f"config_image_000{i}.png" for i in range(3)]
    images = read_datasets(path)["image"]
    assert np.array_equal([pixels(frame) for frame in frames], images)
    assert "--at time=" in gedanken("export", path, "-o", "one.png", status=2).stderr
    gedanken("export", path, "--at", "time=30", "-o", "one.png")
    assert np.array_equal(pixels(gedanken.folder / "one.png"), images[1])


def test_the_black_image_of_a_failed_point_is_pointed_out(gedanken):
    path = gedanken.result("black_hole", {"camera.width": 8, "camera.height": 8, "sky.stars": 0},
                           outputs=["image"], sweep={"camera.distance": [30, 0.5]}, status=1)
    assert "black frames: 1 of 2" in gedanken("plot", path).stderr
    for distance, has_failed in [(30, False), (0.5, True)]:
        place = f"--at=camera.distance={distance}"
        assert ("failed" in gedanken("export", path, place, "-o", "a.png").stderr) == has_failed
        assert ("failed" in gedanken("plot", path, place).stderr) == has_failed


def test_padding_is_cropped(gedanken):
    path = gedanken.result("black_hole", {"camera": {"height": 20}}, outputs=["image"],
                           plots=["image"], sweep={"camera.width": [30, 50]})
    gedanken("plot", path)
    assert np.array_equal(pixels(gedanken.folder / "config_image_0000.png"),
                          read_datasets(path)["image"][0, :, :30])


def gif_frames(gedanken, path, *flags):
    gedanken("plot", path, "--format", "gif", *flags, env=NO_GNUPLOT)
    with Image.open(gedanken.folder / "config_image.gif") as film:
        assert film.info["loop"] == 0
        frames = [(np.asarray(frame.convert("RGB")), frame.info["duration"])
                  for frame in ImageSequence.Iterator(film)]
    return np.array([frame for frame, _ in frames], int), [duration for _, duration in frames]


def test_a_gif_keeps_the_colors_and_the_frame_rate(gedanken):
    path = render(gedanken, 160, 90, time=[0, 30, 60])
    frames, milliseconds = gif_frames(gedanken, path, "--frame-rate", 30)
    assert milliseconds == [30, 40, 30]
    assert np.sqrt(np.mean((frames - read_datasets(path)["image"]) ** 2)) < 2


def test_a_gif_of_256_colors_is_exact(gedanken):
    """Noise fills the compressor's table many times; a flat frame makes its longest strings."""
    path = render(gedanken, 200, 150, time=[0, 1])
    generator = np.random.default_rng(1)
    colors = np.array([[4 * (i % 64), 80 * (i // 64), 255] for i in range(256)], np.uint8)
    images = np.stack([colors[generator.integers(256, size=(150, 200))],
                       np.full((150, 200, 3), 255, np.uint8)])
    with h5py.File(path, "r+") as file:
        file["image"][...] = images
    assert np.array_equal(gif_frames(gedanken, path)[0], images)


def test_a_damaged_frame_is_refused(gedanken):
    path = render(gedanken, 641, 361, time=[0, 1])
    with h5py.File(path) as file:
        offset = file["image"].id.get_chunk_info(2).byte_offset
    data = bytearray(path.read_bytes())
    data[offset + 500] ^= 1
    path.write_bytes(data)
    refusal = gedanken("plot", path, "--format", "gif", status=2).stderr
    assert "damaged" in refusal and len(refusal.splitlines()) == 1
    assert not list(gedanken.folder.glob("*.gif*"))


@pytest.mark.parametrize("format", ["png", "gif"])
def test_frames_are_the_same_bytes_on_one_core(gedanken, format):
    path = render(gedanken, 160, 90, time=[0, 30, 60, 90])

    def files():
        gedanken("plot", path, "--format", format)
        return [file.read_bytes() for file in sorted(gedanken.folder.glob(f"*.{format}"))]
    on_all, cores = files(), os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        assert on_all and files() == on_all
    finally:
        os.sched_setaffinity(0, cores)


def test_a_run_loads_no_image_library(gedanken):
    """glibc's loader lists what it opens."""
    trace = {"LD_DEBUG": "files"}
    path = render(gedanken, 8, 8)
    loaded = gedanken("run", "config.json", "-o", "again.h5", env=trace).stderr
    assert "libhdf5" in loaded and not re.search("libpng|libjpeg|libgif", loaded)
    assert "libpng" in gedanken("export", path, "-o", "one.png", env=trace).stderr


def decode(path, pixel_format, dtype, width, height):
    raw = subprocess.run(["ffmpeg", "-v", "error", "-i", path, "-f", "rawvideo", "-pix_fmt",
                          pixel_format, "-"], capture_output=True, check=True).stdout
    return np.frombuffer(raw, dtype).reshape(-1, height, width, 3).astype(int)


@needs_ffmpeg
def test_a_png_can_have_16_bits(gedanken):
    path = gedanken.result("black_hole", {"camera.width": 133, "camera.height": 21, "film.bloom": 0,
                                          "film.tone_map": "linear"},
                           outputs=["image16", "radiance"], plots=["image"])
    result = read_datasets(path)
    light = np.clip(result["radiance"].astype(float), 0, 1)
    # The transfer function of sRGB, IEC 61966-2-1.
    exact = np.where(light < 0.0031308, 12.92 * light, 1.055 * light**(1 / 2.4) - 0.055)
    assert np.abs(result["image16"] - 65535 * exact).max() < 0.6
    gedanken("plot", path, env=NO_GNUPLOT)
    gedanken("export", path, "-o", "exported.png")
    for name in ("config_image.png", "exported.png"):
        assert np.array_equal(decode(gedanken.folder / name, "rgb48be", ">u2", 133, 21)[0],
                              result["image16"])
        assert "srgb" in Image.open(gedanken.folder / name).info
    frames, _ = gif_frames(gedanken, path)
    assert np.abs(frames[0] - result["image16"] / 257).mean() < 1


@needs_ffmpeg
def test_an_mp4_has_the_frames_their_colors_and_their_rate(gedanken):
    """An odd side gets one more line. The folder's name would be an option or an address."""
    path = render(gedanken, 129, 72, time=[0, 20, 40])
    gedanken("plot", path, "--format", "mp4", "--frame-rate", 60, "--output=-a:b $(c)")
    film, = (gedanken.folder / "-a:b $(c)").iterdir()
    assert film.name == "config_image.mp4"
    frames = decode(film, "rgb24", np.uint8, 130, 72)[:, :, :129]
    errors = np.abs(frames[:, None] - read_datasets(path)["image"]).mean(axis=(2, 3, 4))
    assert errors.argmin(axis=1).tolist() == [0, 1, 2] and errors.diagonal().max() < 3
    assert b" 60 fps" in subprocess.run(["ffmpeg", "-i", film], capture_output=True).stderr
    assert "--format mp4" in gedanken("plot", path, "--format", "gif", "--frame-rate", 60,
                                      status=2).stderr


@pytest.mark.parametrize("script, words", [
    (None, "apt install ffmpeg"), ("echo no such encoder; exit 1", "no such encoder"),
    ("exit 0", "ffmpeg failed")])
def test_a_missing_or_failing_ffmpeg_loses_no_earlier_film(gedanken, script, words):
    path = render(gedanken, 400, 300, time=[0, 1])
    (gedanken.folder / "bin").mkdir()
    if script:
        (gedanken.folder / "bin/ffmpeg").write_text(f"#!/bin/sh\n{script}\n")
        (gedanken.folder / "bin/ffmpeg").chmod(0o755)
    (gedanken.folder / "config_image.mp4").write_text("earlier")
    assert words in gedanken("plot", path, "--format", "mp4", status=3,
                             env={"PATH": str(gedanken.folder / "bin")}).stderr
    assert [film.read_text() for film in gedanken.folder.glob("*mp4*")] == ["earlier"]
