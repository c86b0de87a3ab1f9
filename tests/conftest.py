import sys
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).parent / "support"))

from harness import Gedanken  # noqa: E402


@pytest.fixture
def gedanken(tmp_path):
    return Gedanken(tmp_path)
