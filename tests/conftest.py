import pytest

from harness import Gedanken


@pytest.fixture
def gedanken(tmp_path):
    return Gedanken(tmp_path)
