"""A ZX81 with no module running on it."""

from types import SimpleNamespace

from zxruntime.formats.image import Image
from zxruntime.language.charsets import ZX81
from zxruntime.machines.zx81.machine import Zx81
from zxruntime.values.arithmetic import Arithmetic


class Resumed(Exception):
    pass


def _resume(line, variables):
    raise Resumed(line, variables)


def _next_program(index):
    raise Resumed(index)


def switched_on(image=None, variables=None, line=10, **host):
    """The keywords replace the host's methods."""
    machine = Zx81()
    saves, printed = [], []
    files = SimpleNamespace(
        save=lambda name, suffix, data: saves.insert(0, data),
        saved=lambda name, suffix: iter(saves),
        print_text=printed.append,
        saves=saves,
        printed=printed,
    )
    defaults = {"offer_cont": lambda ask: False, "take_frames": lambda polling: int(polling)}
    machine.host = SimpleNamespace(seed=1, files=files, **defaults | host)
    machine.running = SimpleNamespace(
        scope=SimpleNamespace(stored=lambda: variables or {}, lookup=None, call=None),
        position=lambda: (line, 1),
        resume=_resume,
        run_next_program=_next_program,
    )
    machine.arithmetic = Arithmetic(machine.dialect, False)
    machine.running.answers = machine.evaluator(machine.running.scope)
    machine.switch_on(image or Image())
    return machine


def program(lines):
    """Each line is a list of keywords and other text."""
    codes = {word: bytes([code]) for code, word in ZX81.keywords.items()}
    area = b""
    for number, parts in lines.items():
        body = b"".join(codes.get(part) or ZX81.encode(part) for part in parts) + b"\x76"
        area += number.to_bytes(2, "big") + len(body).to_bytes(2, "little") + body
    return area


def rows(machine):
    return "\n".join(row.rstrip() for row in machine.text()).rstrip("\n").split("\n")
