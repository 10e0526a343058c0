"""Saved programs: the memory from VERSN to the end of the variables, as a .p file holds it."""

from typing import NamedTuple

from zxruntime.machines.zx81 import listing
from zxruntime.machines.zx81.layout import (
    D_FILE,
    DF_CC,
    E_LINE,
    END_OF_VARIABLES,
    INVERSE,
    MEMBOT,
    NXTLIN,
    PROGRAM,
    STKBOT,
    STKEND,
    VARS,
    VERSN,
)

# A .p file has no room for its name, so SAVE leaves it in the calculator's scratch area.
_NAME_MARK = b"ZX"
_NAME_AREA = slice(MEMBOT - VERSN, MEMBOT - VERSN + 30)


def saved_name(codes: bytes) -> bytes:
    """On tape, the last character of a name is inverse."""
    return codes[:-1] + bytes([codes[-1] | INVERSE]) if codes else b""


def split_name(block: bytes) -> tuple[bytes, bytes]:
    end = next((at + 1 for at, code in enumerate(block) if code & INVERSE), 0)
    return block[:end], block[end:]


def _name_area(name: bytes) -> bytes:
    size = _NAME_AREA.stop - _NAME_AREA.start
    return (_NAME_MARK + name).ljust(size, b"\0")[:size]


def _word(system: bytes, address: int) -> int:
    return int.from_bytes(system[address - VERSN : address - VERSN + 2], "little")


class Saved(NamedTuple):
    system: bytes
    program: bytes
    display: bytes
    variables: bytes

    @staticmethod
    def read(data: bytes) -> "Saved | None":
        """None if the pointers do not fit the data."""
        start = PROGRAM - VERSN
        display, variables, end = (_word(data, at) - VERSN for at in (D_FILE, VARS, E_LINE))
        if not start <= display < variables < end <= len(data):
            return None
        parts = data[start:display], data[display:variables], data[variables : end - 1]
        return Saved(data[:start], *parts)

    def write(self, name: bytes, line: int | None) -> bytes:
        """Raises OverflowError if no ZX81 could address it all."""
        display = PROGRAM + len(self.program)
        variables = display + len(self.display)
        end = variables + len(self.variables) + 1
        restart = display if line is None else PROGRAM + listing.line_offset(self.program, line)
        pointers = {
            DF_CC: _word(self.system, DF_CC) - _word(self.system, D_FILE) + display,
            D_FILE: display,
            VARS: variables,
            NXTLIN: restart,
            **dict.fromkeys((E_LINE, STKBOT, STKEND), end),
        }
        system = bytearray(self.system)
        for address, value in pointers.items():
            system[address - VERSN : address - VERSN + 2] = value.to_bytes(2, "little")
        system[_NAME_AREA] = _name_area(name)
        return b"".join((system, *self[1:], bytes([END_OF_VARIABLES])))

    def first_line(self) -> int | None:
        """The line that it starts at by itself."""
        start = _word(self.system, NXTLIN) - PROGRAM
        return next((number for number, at, _ in listing.lines(self.program) if at == start), None)

    def answers_to(self, name: bytes) -> bool:
        """A file from an emulator has no name, so it answers to any."""
        area = self.system[_NAME_AREA]
        return not name or not area.startswith(_NAME_MARK) or area == _name_area(name)

    def is_copy_of(self, program: bytes) -> bool:
        """The lines must match in number and length. POKE and SAVE may have changed their bytes."""
        return list(listing.lines(self.program)) == list(listing.lines(program))
