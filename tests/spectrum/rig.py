"""Runs a few lines of Python on the machine, with a host that remembers what it was asked."""

import zlib
from importlib import import_module

from zxruntime.formats.image import Image
from zxruntime.modules.module import Module
from zxruntime.modules.variables import Variables, variable
from zxruntime.running import current, trampoline
from zxruntime.running.session import Session
from zxruntime.values.reports import Finished


class Host:
    seed = 1
    takes_commands = False

    def __init__(self, inputs, keys, held, stick, saves):
        self.files = self
        self.inputs, self.keys, self.held, self.stick = list(inputs), list(keys), held, stick
        self.saves = list(saves)
        self.waits, self.printed, self.sounds, self.frames = [], "", [], 0

    def wait(self, kind):
        self.waits.append([kind, f"{zlib.crc32(self.machine.screen_bytes()):08x}"])

    def answer(self, field):
        self.wait("input")
        if not self.inputs:
            raise Finished
        answer = self.inputs.pop(0)
        return answer(field) if callable(answer) else answer

    def key(self):
        self.wait("key")
        return self.keys.pop(0)

    last_key = key

    def held_keys(self, *, wait=True):
        return frozenset(self.held)

    def joystick(self):
        return self.stick

    def pause(self, frames):
        self.wait("pause")
        self.frames += frames or 0

    def scroll(self, ask):
        self.wait("scroll")
        ask()
        return self.keys[:1] != ["n"]

    def beep(self, seconds, hertz):
        self.wait("beep")
        self.sounds.append((seconds, hertz))

    def speaker(self, edges, seconds):
        pass

    def sound(self, register, value):
        self.sounds.append((register, value))

    def take_frames(self, *, polling):
        frames, self.frames = self.frames + polling, 0
        return frames

    def save(self, name, suffix, data):
        self.saves.insert(0, data)

    def saved(self, name, suffix):
        return iter(self.saves)

    def notify(self, text):
        pass

    def print_text(self, text):
        self.printed += text


class Game(Variables):
    a: float = variable("a")
    b: float = variable("b")
    s_str: str = variable("s$")


class Run:
    """`code` is the body of `main`. Its globals end up in `names`, and `game` is a `Game`."""

    def __init__(
        self, code, model="spectrum", image=None, inputs=(), keys=(), held=(), stick=0, saves=()
    ):
        zx = import_module(f"zxruntime.{model}")
        # In a folder of its own, or each run would read every test as one of the game's files.
        self.names = {"zx": zx, "__file__": "rig/game.py", "code": compile(code, "rig", "exec")}
        exec("def main(game):\n    globals()['game'] = game; exec(code, globals())", self.names)
        self.host = Host(inputs, keys, held, stick, saves)
        program = zx.Program(self.names["main"], Game, image=(image or Image()).pack())
        session = Session(Module(program), self.host)
        current.use(session)
        self.game = session.scope.variables
        self.machine = self.host.machine = machine = session.machine
        self.outcome = trampoline.run(session)
        self.report = self.outcome.code
        self.rows = [row.rstrip() for row in machine.text()]
        self.screen = machine.screen_bytes()

    def digest(self):
        return digest(self.host.waits, self.report, self.machine.border, self.screen)


def digest(waits, report, border, screen):
    return f"{zlib.crc32(repr((waits, report, border)).encode() + screen):08x}"
