"""Runs zxbas2py and its modules as a user would, each in a process with a time limit."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from conformance.cases import Case, Json
from conformance.errors import CannotCheck

TIME_LIMIT = 60  # seconds


class Failure(Exception):
    """The translator or a module crashed, hung or wrote no result."""


def call(
    step: str, command: list[str], result: Path, time_limit: float = TIME_LIMIT
) -> subprocess.CompletedProcess[str]:
    """Run a command that must write the result file, in that file's folder."""
    try:
        done = subprocess.run(
            command,
            cwd=result.parent,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=time_limit,
        )
    except subprocess.TimeoutExpired:
        raise Failure(f"{step}: no end in {time_limit:g} s") from None
    last = (done.stderr.strip().splitlines() or [f"exit status {done.returncode}"])[-1]
    if "Traceback (most recent call last)" in done.stderr:
        raise Failure(f"{step} crashed: {last}")
    if not result.exists():
        if "--help" in last:  # a wrong flag says nothing about the program
            raise CannotCheck(done.stderr.strip())
        raise Failure(f"{step}: {last}")
    return done


def compile_case(case: Case, flags: Sequence[str], work: Path, python: str = sys.executable) -> str:
    """Write game.py in the folder, and return what the translator printed."""
    (work / f"program{case.suffix}").write_bytes(case.program)
    translator = [python, "-m", "zxbas2py", f"program{case.suffix}", "-o", "game.py"]
    machine = [] if case.detect else ["--machine", case.machine]
    return call("compile", [*translator, *machine, *flags], work / "game.py").stdout


def run_module(
    work: Path,
    script: Json,
    *flags: str,
    module: str = "game.py",
    python: str = sys.executable,
    time_limit: float = TIME_LIMIT,
) -> Json:
    """Run a module of the folder headless. Its record gains its standard error, as "messages"."""
    record = work / "record.json"
    record.unlink(missing_ok=True)
    (work / "script.json").write_text(json.dumps(script))
    command = [python, module, "--headless", "--script", "script.json", "--record", record.name]
    done = call("run", [*command, *flags], record, time_limit)
    return {**json.loads(record.read_bytes()), "messages": done.stderr.strip()}


def play(case: Case, flags: Sequence[str], *run_flags: str) -> Json:
    """Translate the case, run it under its script and return the record."""
    with tempfile.TemporaryDirectory() as folder:
        compile_case(case, flags, Path(folder))
        return run_module(Path(folder), case.script, *run_flags)
