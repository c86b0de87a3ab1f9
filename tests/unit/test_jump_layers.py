"""The jump's folders include each other in the order that jump.h gives."""
import re

from support.harness import ROOT

JUMP = ROOT / "src/experiments/jump"
FOLDERS = re.findall(r"^//     (\w+)/ ", (JUMP / "jump.h").read_text(), re.MULTILINE)


def test_a_folder_includes_only_jump_h_and_the_folders_before_it():
    assert sorted(FOLDERS) == sorted(path.name for path in JUMP.iterdir() if path.is_dir())
    for rank, folder in enumerate(FOLDERS):
        for path in (JUMP / folder).iterdir():
            included = re.findall(r'#include "experiments/jump/([^/"]+)', path.read_text())
            assert set(included) <= {"jump.h", *FOLDERS[:rank + 1]}, path
