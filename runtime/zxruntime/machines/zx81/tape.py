"""SAVE and LOAD."""

from zxruntime.image import Image
from zxruntime.machines.zx81 import listing
from zxruntime.machines.zx81.layout import D_FILE, PROGRAM, QUOTE, VARS, VERSN
from zxruntime.machines.zx81.memory import Memory
from zxruntime.machines.zx81.saved import Saved, saved_name, split_name
from zxruntime.values import saved_variables
from zxruntime.values.charsets import ZX81
from zxruntime.values.reports import Report, Unsupported

_SUFFIX = ".p"
_SAVE = 248


def save(machine: Memory, name: str, line: int | None) -> str:
    if not name:
        raise Report("F")
    codes = ZX81.encode(name)
    on_tape = saved_name(codes)
    _invert_literal(machine, codes)
    memory = machine.memory
    display = bytes(memory[machine.word(D_FILE) : machine.word(VARS)])
    try:
        variables = machine.stored_variables()
        saved = Saved(bytes(memory[VERSN:PROGRAM]), machine.program(), display, variables)
        data = saved.write(on_tape, line)
    except OverflowError:
        raise Unsupported("SAVE: the program and its variables are too big for a ZX81") from None
    except ValueError as error:
        raise Unsupported(f"SAVE: {error}") from None
    machine.host.files.save(_for_people(codes), _SUFFIX, data)
    return ZX81.decode(on_tape)


def _for_people(name: bytes) -> str:
    return ZX81.decode(bytes(code & 0x7F for code in name))


def _invert_literal(machine: Memory, name: bytes) -> None:
    """The ROM marks the end of the name where it lies, so LIST shows it inverse afterwards."""
    line = machine.running.position()[0]
    for number, start, end in listing.lines(machine.program()):
        if number == line:
            statement = bytes([_SAVE, QUOTE, *name, QUOTE])
            at = machine.memory.find(statement, PROGRAM + start, PROGRAM + end)
            if at >= 0:
                machine.memory[at + 2 : at + 2 + len(name)] = saved_name(name)


def load(machine: Memory, name: str, tape: list[tuple[int, bytes]]) -> None:
    """Read on from the tape, whose programs are numbered, and then look in the save folder."""
    wanted = saved_name(ZX81.encode(name))
    while tape:
        index, block = tape.pop(0)
        found, data = split_name(block)
        if (not wanted or found in (wanted, b"")) and (saved := Saved.read(data)):
            if saved.first_line() is None:
                _stop_after_loading(machine, saved)
            machine.running.run_next_program(index)
    program = machine.program()
    for data in machine.host.files.saved(_SUFFIX):
        saved = Saved.read(data)
        if saved and saved.answers_to(wanted) and saved.is_copy_of(program):
            _resume(machine, saved)
    shown = _for_people(wanted)
    raise Unsupported(f"LOAD {shown!r}: it is neither on the tape nor among this game's saves")


def _install(machine: Memory, saved: Saved) -> None:
    machine.install(Image(saved.program, saved.variables, saved.system, saved.display))


def _stop_after_loading(machine: Memory, saved: Saved) -> None:
    """A program that was not saved while it ran waits for RUN."""
    _install(machine, saved)
    raise Report("0")


def _resume(machine: Memory, saved: Saved) -> None:
    try:
        variables = saved_variables.decode(saved.variables, machine.name)
    except ValueError as error:
        raise Unsupported(f"LOAD: the saved game is damaged: {error}") from None
    if (line := saved.first_line()) is None:
        _stop_after_loading(machine, saved)
    _install(machine, saved)
    machine.running.resume(line, variables)
