import json
import runpy
import sys
from textwrap import dedent
from typing import NamedTuple

import pytest


class Played(NamedTuple):
    status: int
    screen: list  # the rows that are not blank
    errors: str
    report: str | None  # as "2 10:1"


@pytest.fixture
def write_module(tmp_path):
    def write(body, name="game.py", machine="spectrum", program="main"):
        """`program` holds the arguments of zx.Program."""
        source = f"import math\n\nfrom zxruntime import {machine} as zx\n\n{dedent(body)}\n"
        source += f"PROGRAM = zx.Program({program})\n"
        source += 'if __name__ == "__main__":\n    zx.run(PROGRAM)\n'
        (tmp_path / name).write_text(source, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def play_file(tmp_path, monkeypatch, capsys):
    """Run a module headless, in this process."""

    def play(path, *flags, script=None):
        record = tmp_path / "record.json"
        record.unlink(missing_ok=True)
        if script is not None:
            (tmp_path / "script.json").write_text(json.dumps(script))
            flags = (*flags, "--script", str(tmp_path / "script.json"))
        monkeypatch.setattr(sys, "argv", [str(path), "--record", str(record), *flags])
        with pytest.raises(SystemExit) as stopped:
            runpy.run_path(str(path), run_name="__main__")
        out, errors = capsys.readouterr()
        report = json.loads(record.read_text())["report"] if record.exists() else None
        return Played(
            stopped.value.code,
            [row.rstrip() for row in out.splitlines()[:22] if row.strip()],
            errors,
            report and f"{report['code']} {report['line']}:{report.get('statement', 1)}",
        )

    return play


@pytest.fixture
def play(write_module, play_file):
    def play(body, *flags, script=None, **module):
        return play_file(write_module(body, **module), *flags, script=script)

    return play
