import subprocess
import sys
from typing import NamedTuple

import pytest

from zxbas2py.cli import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """The working folder, with one small program in it."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("ZXBAS2PY_TRACEBACK", raising=False)
    (tmp_path / "game.bas").write_text('10 PRINT "HELLO"\n')
    return tmp_path


@pytest.fixture
def command(capfd):
    """Runs the command in this process, which saves importing black for each test."""

    def run(*arguments):
        try:
            status = main(arguments)
        except SystemExit as ending:
            status = ending.code
        return Ran(status, *capfd.readouterr())

    return run


@pytest.fixture
def python():
    def run(*arguments):
        done = subprocess.run(
            [sys.executable, *arguments],
            input="",
            capture_output=True,
            encoding="utf-8",
            timeout=60,
        )
        return Ran(done.returncode, done.stdout, done.stderr)

    return run


@pytest.fixture
def tape(folder):
    """Writes a Spectrum tape. Each program is given as its name and the codes of its one line."""

    def block(flag, data):
        body = bytes([flag]) + data
        parity = 0
        for byte in body:
            parity ^= byte
        return word(len(body) + 1) + body + bytes([parity])

    def word(number):
        return number.to_bytes(2, "little")

    def write(file, **programs):
        data = b""
        for name, codes in programs.items():
            line = b"\0\x0a" + word(len(codes) + 1) + codes + b"\r"
            header = b"\0" + name.encode().ljust(10) + word(len(line)) + word(10) + word(len(line))
            data += block(0, header) + block(255, line)
        (folder / file).write_bytes(data)

    return write


@pytest.fixture
def chain(tape):
    """chain.tap, in which each of three programs loads the next."""
    load = b'\xef""'
    tape("chain.tap", loader=load, middle=load, last=b'\xf5"ARRIVED"')
