"""Reviewing and accepting a change: --update, --diff, `show --text`, and the manual's example."""
import re
import shutil
import subprocess

import h5py
import numpy as np
import pytest
from PIL import Image

from harness import PROGRAM, ROOT, read_datasets

FEW = {"output_samples": 5}
MANUAL = (ROOT / "docs/golden.md").read_text()
FAILING_RED = (0xd5, 0x5e, 0x00)  # RED in compare_difference.gp


def pictures_on(page):
    return re.findall(r'<img src="(.*?)"', page.read_text())


def test_update_replaces_what_fails_adds_what_is_new_and_leaves_the_rest(gedanken):
    golden, actual = gedanken.folder / "golden", gedanken.folder / "actual"
    (actual / "deep").mkdir(parents=True)
    gedanken.result("jump", FEW, name="actual/same", title="Old")
    gedanken.result("jump", FEW, name="actual/changed")
    assert "added" in gedanken("compare", golden, actual, "--update").stdout
    kept = (golden / "same.h5").read_bytes()
    gedanken.result("jump", FEW, name="actual/same", title="New")
    gedanken.result("jump", {**FEW, "launch_speed": 4}, name="actual/changed")
    gedanken.result("jump", FEW, name="actual/deep/new")
    report = gedanken("compare", "golden", "actual", "--update").stdout
    assert "parameter launch_speed: golden 5, actual 4" in report
    assert report.endswith("updated golden/changed.h5\nadded golden/deep/new.h5\n")
    assert (golden / "same.h5").read_bytes() == kept
    assert "3 of 3" in gedanken("compare", golden, actual, "--exact", "--strict").stdout

    (actual / "same.h5").unlink()
    gedanken("compare", golden, actual, "--update", status=1)
    (actual / "same.h5").write_bytes(kept[:1000])
    (actual / "cut.h5").write_bytes(kept[:1000])
    gedanken("compare", golden, actual, "--update", status=2)
    assert (golden / "same.h5").read_bytes() == kept and not (golden / "cut.h5").exists()


def test_update_spares_a_golden_that_is_no_result(gedanken):
    actual = gedanken.result("jump")
    config = gedanken.folder / "config.json"
    before = config.read_text()
    gedanken("compare", config, actual, "--update", status=2)
    assert config.read_text() == before
    gedanken("compare", "new.h5", actual, "--update")
    assert (gedanken.folder / "new.h5").read_bytes() == actual.read_bytes()


def test_diff_draws_each_output_that_fails_and_clears_what_no_longer_does(gedanken):
    name = "`touch x`<b>&.h5"
    golden = gedanken.result("jump", FEW, sweep={"radius": [10, 20, 40]})
    golden = golden.rename(gedanken.folder / name)
    actual = shutil.copy(golden, gedanken.folder / "actual.h5")
    with h5py.File(actual, "r+") as file:
        file["height"][1, 2] += 0.1
        file["apex_height"][2] = np.nan
        file["radius"][0] = 11
    gedanken("compare", name, actual, "--diff", "diff", status=1)
    page = gedanken.folder / "diff/index.html"
    assert "<b>" not in page.read_text() and "height: 1 of 15" in page.read_text()
    assert len(pictures_on(page)) == 3 and not (gedanken.folder / "x").exists()
    for picture in pictures_on(page):
        pixels = np.array(Image.open(page.parent / picture).convert("RGB"))
        below_the_keys = pixels[int(0.63 * len(pixels)):]
        assert (below_the_keys == FAILING_RED).all(axis=2).any(), picture
    gedanken("compare", name, name, "--diff", "diff")
    assert list(page.parent.iterdir()) == [page]
    page.write_text("mine")
    gedanken("compare", name, name, "--diff", "diff", status=2)
    assert page.read_text() == "mine"


def test_diff_of_an_image_and_of_a_map(gedanken):
    golden = gedanken.result("black_hole",
                             {"camera.width": 24, "camera.height": 16, "sky.stars": 0},
                             outputs=["image", "redshift_factor"])
    actual = shutil.copy(golden, gedanken.folder / "actual.h5")
    with h5py.File(actual, "r+") as file:
        file["image"][:4, :4] = (0, 255, 0)
        file["redshift_factor"][()] = file["redshift_factor"][()] * 1.1
    gedanken("compare", golden, actual, "--diff", "diff", status=1)
    assert pictures_on(gedanken.folder / "diff/index.html") == [
        "config_image.png", "config_redshift_factor.png"]
    pixels = np.array(Image.open(gedanken.folder / "diff/config_image.png").convert("RGB"))
    rows, columns = np.nonzero((pixels == (0, 255, 0)).all(axis=2))
    assert rows.max() < pixels.shape[0] / 2  # at the top left of the middle panel
    assert 1 / 3 < columns.min() / pixels.shape[1] < columns.max() / pixels.shape[1] < 1 / 2


def test_text_has_every_value(gedanken):
    path = gedanken.result("jump", FEW, sweep={"launch_height": [0, 500], "replicates": 2},
                           status=1)
    lines = gedanken("show", path, "--text").stdout.splitlines()
    for name, values in read_datasets(path).items():
        shown = [line.partition("] = ")[2] for line in lines if line.startswith(name + "[")]
        assert len(shown) == values.size
        if values.dtype.kind == "f":
            assert np.array_equal(np.float64(shown), values.ravel(), equal_nan=True)
    assert "config.parameters.output_samples = 5" in lines
    gedanken("show", path, "--text", "--config", status=2)


def manual_block(first_words):
    """The manual's indented or fenced block that starts with these words."""
    fenced = re.search(rf"```\w*\n({re.escape(first_words)}.*?)```", MANUAL, re.DOTALL)
    return fenced[1] if fenced else re.search(
        rf"\n\n(    {re.escape(first_words)}.*\n(?:    .*\n)*)", MANUAL)[1]


def shell(gedanken, lines):
    path = f'PATH="{PROGRAM.parent.resolve()}:$PATH"\n'
    return subprocess.run(["sh", "-ec", path + lines], cwd=gedanken.folder, text=True,
                          capture_output=True)


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_git_shows_a_changed_golden_as_the_lines_that_changed(gedanken):
    path = gedanken.result("jump", FEW, name="golden", sweep={"radius": [10, 20]})
    setup = "git init -q .\n" + manual_block("echo '*.h5") + "git add golden.h5\n"
    assert shell(gedanken, setup).returncode == 0
    with h5py.File(path, "r+") as file:
        file["apex_height"][1] = 7
        file.attrs["commit"] = "other"
    changes = re.findall(r"^[-+]\w.*", shell(gedanken, "git diff").stdout, re.MULTILINE)
    assert len(changes) == 2 and changes[1] == "+apex_height[radius=20] = 7"


def test_the_worked_example_passes_and_shows_the_bug(gedanken):
    (gedanken.folder / "jump.json").write_text(manual_block('{"experiment": "jump"'))
    source = gedanken.folder / "my_jump.c"
    source.write_text(manual_block("// my_jump.c"))
    build, check = manual_block("cc my_jump.c").splitlines()
    passed = shell(gedanken, "\n".join([build, manual_block("gedanken run jump.json"), check]))
    assert (passed.returncode, passed.stdout) == (0, "ok    golden.h5\n"), passed.stderr
    right, wrong = re.search(r"change `(.*?)` to `(.*?)`", MANUAL).groups()
    source.write_text(source.read_text().replace(right, wrong))
    failed = shell(gedanken, f"{build}\n{check}")
    assert failed.returncode == 1
    shown = manual_block("FAIL  golden.h5")
    assert re.sub(r"(\.\d{6})\d+", r"\1", failed.stdout).split() == \
        re.sub(r"(\.\d{6})\d+", r"\1", shown).split()
    assert pictures_on(gedanken.folder / "diff/index.html") == ["golden_height.png"]
