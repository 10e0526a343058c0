"""Follows docs/porting.md step by step, and runs the tests that it ends with."""

import ast
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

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


@pytest.mark.skipif(not shutil.which("git") or os.name == "nt", reason="needs git and a shell")
def test_edits_are_carried_over_to_a_new_translation(tmp_path):
    def shell(commands):
        commands = commands.replace("zxbas2py ", f'"{sys.executable}" -m zxbas2py ')
        subprocess.run(["sh", "-ec", commands], cwd=tmp_path, check=True, capture_output=True)

    basic, module = tmp_path / "examples/snake.bas", tmp_path / "snake.py"
    basic.parent.mkdir()
    shutil.copy(ROOT / "examples/snake.bas", basic)
    keep, merge = (block for block in blocks("sh") if "snake.base.py" in block)
    shell(blocks("sh")[0] + keep)
    module.write_bytes(module.read_bytes().replace(b"best = 0", b"best = 50"))
    basic.write_bytes(basic.read_bytes().replace(b"Apples", b"Plums"))
    shell(merge)
    assert b"best = 50" in module.read_bytes() and b"Plums" in module.read_bytes()
