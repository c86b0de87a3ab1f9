"""Runs each cmocka program, so that one command and one count cover all the tests."""
import os
import subprocess

import pytest

from harness import BUILD, ROOT, SANITIZER_OPTIONS


@pytest.mark.parametrize("name", sorted(p.stem for p in ROOT.glob("tests/unit/test_*.c")))
def test_unit(name, tmp_path):
    done = subprocess.run([BUILD / "tests/unit" / name], cwd=tmp_path, capture_output=True,
                          text=True, errors="replace", timeout=300,
                          env={**os.environ, **SANITIZER_OPTIONS})
    assert done.returncode == 0, done.stdout + done.stderr
