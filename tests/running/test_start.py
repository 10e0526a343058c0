"""A short headless run imports only what it needs, which is most of its time."""

import subprocess
import sys

from playing import unformatted

from zxruntime import spectrum as zx

UNNEEDED = {"json", "inspect", "dataclasses", "pygame", "zxruntime.pace"}


def test_a_one_line_program_imports_little(tmp_path):
    (module := tmp_path / "game.py").write_text(unformatted("10 PRINT 1").python, encoding="utf-8")
    command = [sys.executable, "-X", "importtime", module, "--headless"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {row.split()[-1] for row in done.stderr.splitlines()}
    assert "zxruntime.hosts.headless" in imported
    assert not imported & UNNEEDED


def test_importing_and_driving_leave_the_garbage_collector_alone():
    code = "import gc; from zxruntime import spectrum as zx; zx.switch_on().run()"
    code += "; print(gc.get_freeze_count(), gc.isenabled())"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["0", "True"]


def test_operands_can_be_given_by_name():
    zx.switch_on()
    zx.poke(value=7, address=40000)
    assert zx.peek(address=40000) == 7
