"""The upper and lower screens: the print position, characters, scrolling and clearing.

Positions are counted as the ROM counts them. A `line` is 24 for the top row of its screen and falls
from there. A `place` is 33 for the left column, and 1 when the row is full.
"""

from collections.abc import Callable

from zxruntime.machines.spectrum import colours, display, sysvars
from zxruntime.machines.spectrum.colours import INK_9, INVERSE_ON, OVER_ON, PAPER_9
from zxruntime.machines.spectrum.display import ATTRIBUTES, END, PIXELS, ROM_CHARS, ROWS
from zxruntime.machines.spectrum.sysvars import DF_CC, DF_SZ, S_POSN, SPOSNL, TO_LOWER, TV_FLAG
from zxruntime.values.reports import Report

LEFT, FULL, TOP = 33, 1, 24
FIRST_BLOCK, FIRST_UDG = 128, 144
LONG_RUN = 12  # from this many characters on, it is quicker to write line by line than by cells
_ROM_CHARS_HIGH = ROM_CHARS >> 8
_UPPER, _LOWER = (S_POSN, DF_CC), (SPOSNL, sysvars.DFCCL)
_ROW_ENDS = (LEFT, FULL)
_CONTRAST = INK_9 | PAPER_9
_CELLS = [ATTRIBUTES + 32 * row for row in range(32)]
_BYTES = [bytearray((value,)) for value in range(256)]


class TextScreen:
    """Each method works on the screen that TV FLAG selects."""

    def __init__(
        self, memory: bytearray, ask_to_scroll: Callable[[], None], cursor_bugs: bool
    ) -> None:
        self._memory = memory
        self._ask_to_scroll = ask_to_scroll
        self._cursor_bugs = cursor_bugs
        self.scrolls = 0  # of the upper screen, for pacing
        # The shapes that cannot change, by code: with any font, and with the ROM's.
        self._blocks: list[bytearray | None] = [None] * 256
        self._blocks[FIRST_BLOCK:FIRST_UDG] = map(bytearray, display.BLOCKS)
        self._built_in = self._blocks.copy()

    def set_font(self, font: bytes) -> None:
        self._memory[display.FONT : PIXELS] = font
        self._built_in[32:FIRST_BLOCK] = (bytearray(font[at : at + 8]) for at in range(0, 768, 8))

    # The print position

    def position(self) -> tuple[int, int]:
        """The line and the place."""
        memory = self._memory
        at = SPOSNL if memory[TV_FLAG] & TO_LOWER else S_POSN
        return memory[at + 1], memory[at]

    def move(self, line: int, place: int) -> None:
        memory = self._memory
        line &= 255
        if memory[TV_FLAG] & TO_LOWER:
            address = ROWS[2 * TOP - line - memory[DF_SZ] & 31] + (LEFT - place & 255)
            memory[SPOSNL] = memory[sysvars.ECHO_E] = place
            memory[SPOSNL + 1] = memory[sysvars.ECHO_E + 1] = line
            memory[sysvars.DFCCL] = address & 255
            memory[sysvars.DFCCL + 1] = address >> 8
        else:
            self.move_upper(line, place)

    def move_upper(self, line: int, place: int) -> None:
        memory = self._memory
        address = ROWS[TOP - line & 31] + (LEFT - place & 255)
        memory[S_POSN] = place
        memory[S_POSN + 1] = line
        memory[DF_CC] = address & 255
        memory[DF_CC + 1] = address >> 8

    def column(self) -> int:
        return LEFT - self.position()[1]

    def at(self, row: int, column: int) -> None:
        if column > 31 or row > 22:
            raise Report("B")
        memory = self._memory
        if memory[TV_FLAG] & TO_LOWER:
            self.move(self._make_room(TOP - row), LEFT - column)
        elif TOP - row <= memory[DF_SZ]:
            raise Report("5")
        else:
            self.move_upper(TOP - row, LEFT - column)

    def new_line(self) -> None:
        self.move(self._make_room(self.position()[0]) - 1, LEFT)

    def back(self) -> None:
        line, place = self.position()
        if place != LEFT:
            self.move(line, place + 1 & 255)
        elif line != (TOP - 1 if self._cursor_bugs else TOP):  # the Spectrum's test is one out
            self.move(line + 1, FULL + 1)

    def right(self) -> None:
        """The ROM colours the next cell. The Spectrum's then forgets to move on."""
        memory = self._memory
        modes = memory[sysvars.P_FLAG]
        memory[sysvars.P_FLAG] = OVER_ON
        self.write(b" ")
        memory[sysvars.P_FLAG] = modes
        if self._cursor_bugs:
            line, place = self.position()
            self.move(line, place + 1)

    # Characters

    def write(self, codes: bytes) -> None:
        """Print characters that have a shape: no control codes and no keywords."""
        memory = self._memory
        lower = memory[TV_FLAG] & TO_LOWER
        position, cursor = _LOWER if lower else _UPPER
        while codes:
            place = memory[position]
            if place in _ROW_ENDS:
                self.move(self._make_room(memory[position + 1] - (place == FULL)), LEFT)
                place = LEFT
            run, codes, count = codes, b"", len(codes)
            if count >= place:
                count = min(count, place - FULL & 255)
                run, codes = run[:count], run[count:]
            # Whatever has been poked, the address is kept to the top line of a cell.
            third, offset = memory[cursor + 1] & 24, memory[cursor]
            self._stamp(ROWS[third] + offset, _CELLS[third] + offset, run, count)
            offset += count
            memory[position] = place - count & 255
            memory[cursor] = offset & 255
            if offset > 255:
                memory[cursor + 1] |= 1
        if lower:
            memory[sysvars.ECHO_E : sysvars.ECHO_E + 2] = memory[SPOSNL : SPOSNL + 2]

    def _stamp(self, address: int, cell: int, codes: bytes, count: int) -> None:
        memory = self._memory
        modes = memory[sysvars.P_FLAG]
        rom_font = memory[sysvars.CHARS + 1] == _ROM_CHARS_HIGH and not memory[sysvars.CHARS]
        fixed = self._built_in if rom_font else self._blocks

        if memory[sysvars.MASK_T] or modes & _CONTRAST:
            cells = slice(cell, cell + count)
            memory[cells] = memory[cells].translate(colours.paint(memory))
        else:
            memory[cell : cell + count] = _BYTES[memory[sysvars.ATTR_T]] * count

        if count < LONG_RUN or modes & OVER_ON:
            for code in codes:
                shape = fixed[code] or self.shape(code)
                if modes:
                    shape = mixed(shape, memory[address : address + 2048 : 256], modes)
                memory[address : address + 2048 : 256] = shape
                address += 1
        else:
            shapes = bytearray().join([fixed[code] or self.shape(code) for code in codes])
            if modes & INVERSE_ON:
                shapes = shapes.translate(display.INVERT)
            for line in range(8):
                memory[address : address + count] = shapes[line::8]
                address += 256

    def shape(self, code: int) -> bytearray:
        """A block graphic, or a character as CHARS or UDG has it."""
        if block := self._blocks[code]:
            return block
        memory = self._memory
        pointer, first = (sysvars.UDG, FIRST_UDG) if code >= FIRST_UDG else (sysvars.CHARS, 0)
        at = (memory[pointer] | memory[pointer + 1] << 8) + 8 * (code - first) & 65535
        return memory[at : at + 8].ljust(8, b"\0")

    # Scrolling and clearing

    def _make_room(self, line: int) -> int:
        """Bring a line on to the screen, and give its number afterwards."""
        memory = self._memory
        if memory[TV_FLAG] & TO_LOWER:
            self._grow_lower(line)
            return line
        if line > memory[DF_SZ]:
            return line
        if line < memory[DF_SZ]:
            raise Report("5")
        memory[sysvars.SCR_CT] = memory[sysvars.SCR_CT] - 1 & 255
        if not memory[sysvars.SCR_CT]:
            memory[sysvars.SCR_CT] = TOP - line & 255
            self._ask_to_scroll()
        display.scroll(memory, 0, memory[sysvars.ATTR_P])
        self.scrolls += 1
        # The lower screen has moved up too, so its first row and the new last row change colours.
        line = memory[DF_SZ] + 1
        freed = ATTRIBUTES + 32 * max(TOP - line, 0)
        memory[END - 32 : END] = memory[freed : freed + 1] * 32
        memory[freed : freed + 32] = memory[sysvars.ATTR_P : sysvars.ATTR_P + 1] * 32
        return line

    def _grow_lower(self, line: int) -> None:
        if line < 2:
            raise Report("5")
        memory = self._memory
        for size in range(memory[DF_SZ] + 1, TOP + 2 - line):
            memory[DF_SZ] = size
            # The lower screen covers the upper as far as its print position, and then scrolls it.
            pushes = size >= memory[S_POSN + 1]
            self.move_upper(memory[S_POSN + 1] + pushes, memory[S_POSN])
            display.scroll(memory, 0 if pushes else TOP - size, memory[sysvars.BORDCR])

    def clear_upper(self) -> None:
        display.clear_rows(self._memory, 0, self._memory[sysvars.ATTR_P])
        self._memory[sysvars.SCR_CT] = 1
        self.move_upper(TOP, LEFT)

    def clear_lower(self) -> None:
        """Blank the lower screen, shrink it to two rows and select it."""
        memory = self._memory
        first = max(TOP - memory[DF_SZ], 0)
        display.clear_rows(memory, first, memory[sysvars.BORDCR])
        if first < 22:
            given_back = memory[sysvars.ATTR_P : sysvars.ATTR_P + 1] * (32 * (22 - first))
            memory[ATTRIBUTES + 32 * first : END - 64] = given_back
        memory[DF_SZ] = 2
        memory[TV_FLAG] |= TO_LOWER
        self.move(TOP - 1, LEFT)


def mixed(shape: bytearray, under: bytearray, modes: int) -> bytearray:
    """A character's dots, as the OVER and INVERSE bits of P FLAG lay them on those under it."""
    if modes & INVERSE_ON:
        shape = shape.translate(display.INVERT)
    if modes & OVER_ON:
        return bytearray((int.from_bytes(shape) ^ int.from_bytes(under)).to_bytes(8))
    return shape
