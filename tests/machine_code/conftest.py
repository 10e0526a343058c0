"""A machine with a recording host, on which to call code that is written in hex."""

import sys
from collections import Counter
from importlib import import_module

import pytest

from zxruntime.formats.image import Image
from zxruntime.modules.module import Module
from zxruntime.running import current
from zxruntime.running.session import Session

ORIGIN = 30000  # 0x7530


class Host:
    """A script's host, until a test gives it keys or lets frames pass."""

    seed = 0

    def __init__(self):
        self.held, self.stick, self.live = set(), None, False
        self.played, self.waits = [], Counter()
        self.on_frame = lambda: None
        self._frames = 0

    def held_keys(self, *, wait=True):
        assert not wait
        return frozenset(self.held)

    def joystick(self, *, absent=0):
        return absent if self.stick is None else self.stick

    def speaker(self, edges, seconds):
        self.played.append((edges, seconds))
        self._frames += self.live
        self.on_frame()

    def take_frames(self, *, polling):
        frames, self._frames = self._frames, 0
        return frames

    def scroll(self, ask):
        self.waits["scroll"] += 1
        return True


class Bench:
    def __init__(self, name="spectrum", tape=(), rom=b"", functions=None):
        self.host = Host()
        kind = import_module(f"zxruntime.{name}").Program
        program = kind(lambda: None, functions=functions, image=Image(tape=tape).pack())
        session = Session(Module(program), self.host, rom)
        current.use(session)
        self.machine, self.scope = session.machine, session.scope
        self.memory = self.machine.memory

    def put(self, code, address=ORIGIN):
        data = bytes.fromhex(code)
        self.memory[address : address + len(data)] = data

    def run(self, code):
        self.put(code)
        return self.machine.usr(ORIGIN)

    def row(self, number=0):
        return self.machine.text()[number].rstrip()


@pytest.fixture(params=["native", "portable"])
def core(request, monkeypatch):
    """Each test of machine code runs on both."""
    if request.param == "native":
        pytest.importorskip("z80")
    else:
        monkeypatch.setitem(sys.modules, "zxruntime.machine_code.cores.native", None)


@pytest.fixture
def bench(core):
    return Bench


@pytest.fixture
def spectrum(core):
    return Bench()


@pytest.fixture
def zx81(core):
    return Bench("zx81")
