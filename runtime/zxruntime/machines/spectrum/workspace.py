"""The program and its variables, where the ROM keeps them: from PROG up to RAMTOP.

A module's variables are Python's. They are written out to the variables area only when the program
looks there, so that PEEK and POKE elsewhere cost nothing.
"""

from zxruntime.formats.lines import spans
from zxruntime.machines.base import Machine
from zxruntime.machines.spectrum.models import Model
from zxruntime.machines.spectrum.sysvars import (
    DATADD,
    E_LINE,
    ERR_SP,
    P_RAMT,
    PROG,
    RAMTOP,
    STKBOT,
    STKEND,
    VARS,
    WORKSP,
)
from zxruntime.values.numbers import whole
from zxruntime.values.reports import Report

_END_MARKER, _STACK_MARKER = 128, 62
_COMMAND = b"\xf7\r\x80"  # the edit line holds the RUN that started the program
_SPARE = 100  # about what the two stacks and the ROM's margin take
_CLEAR_MARGIN = 50


class Workspace:
    def __init__(self, machine: Machine, model: Model) -> None:
        self._machine = machine
        self._memory = machine.memory
        self._model = model
        self._too_big = b""  # a program that the memory cannot hold
        self.variables = range(0)  # the addresses of the area, as it was last written out

    def switch_on(self, ramtop: int) -> None:
        self._machine.set_word(P_RAMT, 65535)
        self._set_ramtop(ramtop)

    def load(self, program: bytes) -> None:
        machine, start = self._machine, self._model.program
        fits = start + len(program) + _SPARE <= machine.word(RAMTOP)
        self._too_big = b"" if fits else program
        end = start + len(program) * fits
        self._memory[start:end] = program[: end - start]
        machine.set_word(PROG, start)
        machine.set_word(DATADD, start - 1)
        machine.set_word(VARS, end)
        self._write_variables(end, b"")

    def delete(self, first: float | None, last: float | None) -> bool:
        """Remove a range of lines. True if there were any."""
        deleted = range(whole(first or 0), 65536 if last is None else whole(last) + 1)
        program = self.program()
        self.load(b"".join(program[a:b] for n, a, b in spans(program) if n not in deleted))
        return len(self.program()) < len(program)

    def program(self) -> bytes:
        """The program area, with whatever has been poked into it."""
        return self._too_big or bytes(self._memory[self._model.program : self.variables.start])

    def capacity(self) -> int:
        return self._machine.word(RAMTOP) - self._model.program - _SPARE

    def clear(self, ramtop: int) -> None:
        """Empty the variables area, and move RAMTOP unless it is given as 0."""
        machine = self._machine
        self._write_variables(self.variables.start, b"")
        ramtop = ramtop or machine.word(RAMTOP)
        if not machine.word(STKEND) + _CLEAR_MARGIN < ramtop <= machine.word(P_RAMT):
            raise Report("M")
        self._set_ramtop(ramtop)

    def _set_ramtop(self, ramtop: int) -> None:
        machine = self._machine
        machine.set_word(RAMTOP, ramtop)
        stack = self._model.stack or ramtop + 1
        machine.set_word(ERR_SP, stack - 4)
        self._memory[stack - 1] = _STACK_MARKER

    def refresh(self) -> None:
        """Bring the variables area, and the pointers above it, up to date."""
        self._write_variables(self.variables.start, self._machine.encoded_variables())

    def _write_variables(self, start: int, area: bytes) -> None:
        machine = self._machine
        room = max(machine.word(RAMTOP) - _SPARE - start, 0)
        area = area[:room] + bytes((_END_MARKER,))
        self.variables = range(start, start + len(area))
        end = self.variables.stop + len(_COMMAND)
        self._memory[start:end] = area + _COMMAND
        machine.set_word(E_LINE, self.variables.stop)
        for pointer in (WORKSP, STKBOT, STKEND):
            machine.set_word(pointer, end)

    def poke_variables(self, address: int, value: int) -> None:
        """Change the variable that has this byte, unless that spoils the area."""
        self.refresh()
        area = slice(self.variables.start, self.variables.stop - 1)
        before = bytes(self._memory[area])
        self._memory[address] = value
        self._machine.take_variables(before, bytes(self._memory[area]))
