import sys
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).parent / "support"))

from harness import SANITIZED, Gedanken  # noqa: E402


@pytest.fixture
def gedanken(tmp_path):
    return Gedanken(tmp_path)


def pytest_runtest_setup(item):
    if SANITIZED and item.get_closest_marker("costly"):
        pytest.skip("slow under the sanitizers")
