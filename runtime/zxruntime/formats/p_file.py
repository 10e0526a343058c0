"""A ZX81's saved program: its memory from VERSN to the end of the variables.

A .p file holds just that. On a tape, and in a .p81 file, the program's name comes first.
"""

from typing import NamedTuple

from zxruntime.formats import lines

ORIGIN = 16393  # the address of the first byte
SYSTEM_SIZE = 116  # the program follows the saved system variables
LONGEST_NAME = 127
# Offsets of system variables, under the manual's names.
_D_FILE, _DF_CC, _VARS, _E_LINE, _STKBOT, _STKEND = 3, 5, 7, 11, 17, 19
_NXTLIN, _MEMBOT = 32, 84
_NEWLINE, _INVERSE, _END_OF_VARIABLES = b"\x76", 0x80, b"\x80"

# A .p file has no room for its name, so SAVE leaves it in the calculator's scratch area.
_NAME_MARK, _NAME_SIZE = b"ZX", 30
_NAME_AREA = slice(_MEMBOT, _MEMBOT + _NAME_SIZE)


def tape_name(codes: bytes) -> bytes:
    """On tape, the last character of a name is inverse."""
    return codes[:-1] + bytes([codes[-1] | _INVERSE]) if codes else b""


def plain_name(name: bytes) -> bytes:
    return bytes(code & ~_INVERSE for code in name)


def split_name(block: bytes) -> tuple[bytes, bytes]:
    """The name, which is empty if none ends in time, and the bytes after it."""
    end = next((at for at, code in enumerate(block[:LONGEST_NAME], 1) if code & _INVERSE), 0)
    return block[:end], block[end:]


def _offset(data: bytes, variable: int) -> int:
    """Where in the saved bytes a system variable points."""
    return int.from_bytes(data[variable : variable + 2], "little") - ORIGIN


def saved_length(data: bytes) -> int:
    """The length that the system variables claim, or 0 if these bytes are no saved program."""
    display, variables, end = (_offset(data, at) for at in (_D_FILE, _VARS, _E_LINE))
    if not SYSTEM_SIZE <= display < variables < end:
        return 0
    # Text can pass the test of order, but it has no version number at the start, and no NEWLINE
    # where the display file starts.
    has_display = data[display : display + 1] == _NEWLINE and 0 in data[:60]
    return end if data[0] in (0, 1, 255) or has_display else 0


def _name_area(name: bytes) -> bytes:
    return (_NAME_MARK + name).ljust(_NAME_SIZE, b"\0")[:_NAME_SIZE]


class Saved(NamedTuple):
    system: bytes
    program: bytes
    display: bytes
    variables: bytes  # without their end marker

    @staticmethod
    def read(data: bytes) -> "Saved":
        """Raises ValueError, with the cause, if the data is not whole."""
        if not (end := saved_length(data)):
            raise ValueError("its system variables are not a ZX81's")
        if len(data) < end - 1:  # some tools leave off the variables' end marker
            raise ValueError(f"the program has {len(data):,} of its {end:,} bytes")
        display, variables = _offset(data, _D_FILE), _offset(data, _VARS)
        areas = data[SYSTEM_SIZE:display], data[display:variables], data[variables : end - 1]
        return Saved(data[:SYSTEM_SIZE], *areas)

    def write(self, line: int | None) -> bytes:
        """A file that auto-runs at `line`. Raises OverflowError if no ZX81 could address it all."""
        display = SYSTEM_SIZE + len(self.program)
        variables = display + len(self.display)
        end = variables + len(self.variables) + 1
        restart = display if line is None else SYSTEM_SIZE + lines.offset_of(self.program, line)
        offsets = {
            _DF_CC: _offset(self.system, _DF_CC) - _offset(self.system, _D_FILE) + display,
            _D_FILE: display,
            _VARS: variables,
            _NXTLIN: restart,
            **dict.fromkeys((_E_LINE, _STKBOT, _STKEND), end),
        }
        system = bytearray(self.system)
        for variable, offset in offsets.items():
            system[variable : variable + 2] = (ORIGIN + offset).to_bytes(2, "little")
        return b"".join((system, self.program, self.display, self.variables, _END_OF_VARIABLES))

    def start_line(self) -> int | None:
        """The line at which it starts by itself."""
        start = _offset(self.system, _NXTLIN) - SYSTEM_SIZE
        return next((s.number for s in lines.spans(self.program) if s.start == start), None)

    def named(self, name: bytes) -> "Saved":
        before, after = self.system[: _NAME_AREA.start], self.system[_NAME_AREA.stop :]
        return self._replace(system=before + _name_area(name) + after)

    def answers_to(self, name: bytes) -> bool:
        """A file from an emulator has no name, so it answers to any."""
        area = self.system[_NAME_AREA]
        return not name or not area.startswith(_NAME_MARK) or area == _name_area(name)
