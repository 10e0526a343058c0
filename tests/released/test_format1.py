"""The files in format1/ were written by release 57b8213, from the listings beside them."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playing import digest, run_module

from zxbas2py import translate
from zxbas2py.cli import main

FILES = Path(__file__).with_name("format1")
MACHINES = {"voyage": "spectrum", "ledger": "zx81", "trap": "ts2068"}
RUNS = [(path.name.split(".")[0], path.name.split(".")[1]) for path in FILES.glob("*.record")]


def play(python, name, run, tmp_path):
    """Its record, and the release's. A run that loads starts with the release's saves."""
    if run == "load":
        shutil.copytree(FILES / f"saves-{name}", tmp_path, dirs_exist_ok=True)
    script = json.loads((FILES / f"{run}.json").read_text())
    record = run_module(python, script, "--speed", "original", "--saves", str(tmp_path))
    return record, json.loads((FILES / f"{name}.{run}.record").read_text())


def test_a_released_module_stops_with_the_upgrade_step():
    command = [sys.executable, FILES / "voyage.py", "--headless"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "zxbas2py PROGRAM -o voyage.py" in done.stderr


@pytest.mark.parametrize(("name", "run"), sorted(RUNS))
def test_a_new_translation_plays_alike_and_loads_released_saves(name, run, tmp_path):
    python = translate(FILES / f"{name}.bas", machine=MACHINES[name]).python
    record, released = play(python, name, run, tmp_path)
    assert digest(record) == digest(released)


def test_an_untouched_released_module_is_replaced_without_force(tmp_path):
    for name in "voyage.bas", "voyage.py":
        shutil.copy(FILES / name, tmp_path)
    assert main([str(tmp_path / "voyage.bas"), "-o", str(tmp_path / "voyage.py")]) == 0
    assert "zx.Program(" in (tmp_path / "voyage.py").read_text("utf-8")
