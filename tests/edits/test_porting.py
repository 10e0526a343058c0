"""Follows docs/porting.md step by step, and runs the tests that it ends with."""

import ast
import re
import subprocess
import sys
from pathlib import Path

from zxbas2py import translate

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/porting.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)


def renamed(module):
    for old, new in re.findall(r"^\| `(\w+)` \| `(\w+)` \|$", PAGE, re.MULTILINE):
        module, count = re.subn(rf"\b{old}\b", new, module)
        assert count, old
    return module


def without_pictures(module):
    """What stays, and what moves."""
    moved = []
    for node in ast.parse(module).body:
        text = ast.get_source_segment(module, node)
        if text.startswith(("GRAPHIC_", "def define_the_graphics(")):
            moved.append(text)
    for text in moved:
        module = module.replace(text, "")
    return module, "\n".join(moved)


def patched(module, diff):
    old, new = (
        "".join(row[1:] for row in diff.splitlines(keepends=True) if row[0] != other)
        for other in "+-"
    )
    assert module.count(old) == 1, old
    return module.replace(old, new)


def test_the_page_can_be_followed(tmp_path):
    module, pictures = without_pictures(renamed(translate(ROOT / "examples/snake.bas").python))
    for diff in blocks("diff"):
        module = patched(module, diff)
    heading, scores, tests = blocks("python")
    files = {"snake": module, "pictures": heading + pictures, "scores": scores, "test_snake": tests}
    for name, text in files.items():
        (tmp_path / f"{name}.py").write_text(text, encoding="utf-8")
    command = [sys.executable, "-m", "pytest", "-q"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert "3 passed" in done.stdout, done.stdout
