"""SAVE and LOAD."""

from typing import Any, NoReturn

from zxruntime.formats import lines
from zxruntime.formats import variables as saved_variables
from zxruntime.formats.image import Image
from zxruntime.formats.p_file import Saved, plain_name, split_name, tape_name
from zxruntime.language.charsets import ZX81
from zxruntime.machines.zx81.layout import D_FILE, PROGRAM, QUOTE, VARS, VERSN
from zxruntime.machines.zx81.memory import Memory
from zxruntime.values.reports import MissingFile, Report, Unsupported

_SUFFIX = ".p"
_SAVE = 248


def save(machine: Memory, name: str, line: int | None) -> str:
    """Gives the name as SAVE leaves it, with its last character inverse."""
    if not name:
        raise Report("F")
    codes = ZX81.encode(name)
    on_tape = tape_name(codes)
    variables = machine.running.scope.stored()
    _invert_name(machine, codes, line, variables)
    memory = machine.memory
    display = bytes(memory[machine.word(D_FILE) : machine.word(VARS)])
    try:
        area = saved_variables.encode(variables, machine.dialect)
        saved = Saved(bytes(memory[VERSN:PROGRAM]), machine.program(), display, area)
        data = saved.named(on_tape).write(line)
    except OverflowError:
        raise Unsupported("SAVE: the program and its variables are too big for a ZX81") from None
    except ValueError as error:
        raise Unsupported(f"SAVE: {error}") from None
    # The ZX81 has one case of letters, and small ones make a plain file name.
    machine.host.files.save(_readable_name(codes).lower(), _SUFFIX, data)
    return ZX81.decode(on_tape)


def _readable_name(name: bytes) -> str:
    return ZX81.decode(plain_name(name))


def _invert_name(
    machine: Memory, name: bytes, next_line: int | None, variables: dict[str, Any]
) -> None:
    """The ROM marks the end of the name where it lies: in the SAVE's line, or in a variable."""
    program = machine.program()
    before = [s for s in lines.spans(program) if next_line is None or s.number < next_line]
    if not before:
        return
    _, start, end = before[-1]
    literal = bytes([_SAVE, QUOTE, *name, QUOTE])
    if (at := machine.memory.find(literal, PROGRAM + start, PROGRAM + end)) >= 0:
        machine.memory[at + 2 : at + 2 + len(name)] = tape_name(name)
    variable = ZX81.decode(program[end - 3 : end - 1]).lower()
    if program[end - 4] == _SAVE and isinstance(old := variables.get(variable), str):
        variables[variable] = type(old)(ZX81.decode(tape_name(name)))


def load(machine: Memory, name: str) -> None:
    """Read on from the tape, and then look in the save folder."""
    wanted = tape_name(ZX81.encode(name))
    while machine.tape:
        index, block = machine.tape.pop(0)
        found, data = split_name(block)
        if (not wanted or found in (wanted, b"")) and (saved := _read(data)):
            if saved.start_line() is None:
                _go_on(machine, saved, {})
            machine.running.run_next_program(index)
    program, shown = machine.program(), _readable_name(wanted)
    for data in machine.host.files.saved(shown.lower(), _SUFFIX):
        saved = _read(data)
        if saved and saved.answers_to(wanted) and lines.same_lines(saved.program, program):
            try:
                variables = saved_variables.decode(saved.variables, machine.dialect)
            except ValueError as error:
                raise Unsupported(f"LOAD: the saved game is damaged: {error}") from None
            _go_on(machine, saved, variables)
    raise MissingFile(f"LOAD {shown!r}: it is not on the tape or among this game's saves", name)


def _read(data: bytes) -> Saved | None:
    try:
        return Saved.read(data)
    except ValueError:
        return None


def _go_on(machine: Memory, saved: Saved, variables: dict[str, Any]) -> NoReturn:
    machine.replace_program(Image(saved.program, saved.variables, saved.system, saved.display))
    if (line := saved.start_line()) is None:
        raise Report("0")  # a program that was not saved while it ran waits for RUN
    machine.running.resume(line, variables)
