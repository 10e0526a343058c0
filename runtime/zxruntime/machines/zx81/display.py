"""The display file: a NEWLINE, then 24 rows of up to 32 codes that each end with one.

The print position lives in the system variables, so PEEK and POKE need no help. As in the ROM,
`row` and `column` count down from the top left corner (24, 33), except in `at` and `tab`.
"""

from collections.abc import Callable

from zxruntime.machines.zx81 import layout
from zxruntime.machines.zx81.device import Device
from zxruntime.machines.zx81.layout import D_FILE, DF_CC, DF_SZ, LEFT_EDGE, NEWLINE, ROWS, VARS
from zxruntime.values.reports import Report

_ROW_BYTES = len(layout.BLANK_ROW)
_ROW_END = bytes([NEWLINE])
_ROW_ENDS = _ROW_END * (ROWS + 1)
_SECOND_FIELD = LEFT_EDGE - 16
_SMALL_RAMTOP = 0x4D  # below this high byte, CLS leaves the rows empty to save memory
_FOURTH_QUARTER = 0x8F  # turns a pattern that has it into the inverse of one that has not


class Display(Device):
    def __init__(self, memory: bytearray, ask_to_clear: Callable[[], bool]) -> None:
        """`ask_to_clear` is called when the screen is full, and says whether to go on."""
        super().__init__(memory)
        self._ask_to_clear = ask_to_clear

    def _extent(self) -> tuple[int, int]:
        memory = self.memory
        return memory[D_FILE] | memory[D_FILE + 1] << 8, memory[VARS] | memory[VARS + 1] << 8

    def screen(self) -> bytes:
        """24 rows of 32 codes. The hardware ends a row at a NEWLINE or at its 33rd byte."""
        start = (self._extent()[0] & 0x7FFF) + 1
        file = bytes(self.memory[start : start + ROWS * _ROW_BYTES])
        rows, at = [], 0
        for _ in range(ROWS):
            row = file[at : at + layout.COLUMNS].partition(_ROW_END)[0]
            rows.append(row.ljust(layout.COLUMNS, b"\0"))
            at += len(row) + 1
        return b"".join(rows)

    # The print position

    def _row_start(self, row: int) -> int:
        start, at = self._extent()
        if row <= ROWS and _has_full_rows(self.memory[start:at]):
            return at - row * _ROW_BYTES
        for _ in range(row + 1):
            at = self.memory.rfind(NEWLINE, layout.RAM, at)
            if at < 0:
                raise Report("5")  # POKEs have destroyed the display file
        return at + 1

    def locate(self, row: int, column: int) -> int:
        """Move the print position, padding a short row to reach it. Gives its address."""
        memory = self.memory
        start = self._row_start(row)
        at = start + LEFT_EDGE - column
        if (end := memory.find(NEWLINE, start, at)) >= 0:
            if column == 1:  # past the last column there is nothing to reach
                at = end
            else:
                self._replace(end, end, bytes(at - end))
        memory[layout.S_POSN_COLUMN] = column
        memory[layout.S_POSN_ROW] = row
        memory[DF_CC] = at & 255
        memory[DF_CC + 1] = at >> 8
        return at

    def at(self, row: int, column: int) -> int:
        self.check_place(row, column)
        return self.locate(ROWS - row, LEFT_EDGE - column)

    def tab(self, column: int) -> None:
        memory = self.memory
        row = memory[layout.S_POSN_ROW] - (column + memory[layout.S_POSN_COLUMN] < LEFT_EDGE)
        if 0 < row <= memory[DF_SZ]:  # with no lower part, the ROM lets TAB leave the screen
            self._full()
            row = ROWS
        self.locate(max(row, 0), LEFT_EDGE - column)
        memory[layout.FLAGS] |= layout.NO_LEADING_SPACE

    def comma(self) -> None:
        self.space()
        first_field = self.memory[layout.S_POSN_COLUMN] >= _SECOND_FIELD
        self.locate(self.memory[layout.S_POSN_ROW], _SECOND_FIELD if first_field else 1)

    def newline(self) -> None:
        memory = self.memory
        column = memory[layout.S_POSN_COLUMN]
        if column == LEFT_EDGE and memory[layout.S_POSN_ROW] in (memory[DF_SZ], 0):
            self._full()
        memory[layout.FLAGS] |= layout.NO_LEADING_SPACE
        self.locate(max(memory[layout.S_POSN_ROW] - 1, 0), LEFT_EDGE)

    def _full(self) -> None:
        if self.memory[DF_SZ] >= ROWS or not self._ask_to_clear():
            raise Report("5")
        self.clear()

    # Writing

    def write(self, codes: bytes) -> None:
        memory = self.memory
        while codes:
            column = memory[layout.S_POSN_COLUMN]
            if column == LEFT_EDGE and memory[layout.S_POSN_ROW] in (memory[DF_SZ], 0):
                self._full()
            at = memory[DF_CC] | memory[DF_CC + 1] << 8
            if not layout.RAM <= at < layout.RAM_END:
                raise Report("5")  # POKEs have moved the print position out of the memory
            count = len(codes)
            end = memory.find(NEWLINE, at, at + count)
            if end < 0:
                count = min(count, layout.RAM_END - at)
                memory[at : at + count] = codes[:count]
            elif end > at:
                count = end - at
                memory[at:end] = codes[:count]
            elif column != 1:  # a short row grows
                count = min(count, (column - 1) & 255)
                self._replace(at, at, codes[:count])
            else:  # the next row begins after this NEWLINE
                count, column = 0, LEFT_EDGE
                at += 1
                memory[layout.S_POSN_ROW] = max(memory[layout.S_POSN_ROW] - 1, 0)
            at += count
            memory[layout.S_POSN_COLUMN] = (column - count) & 255
            memory[DF_CC] = at & 255
            memory[DF_CC + 1] = at >> 8
            codes = codes[count:]

    def plot(self, x: int, y_from_top: int, *, black: bool) -> None:
        """A pixel is a quarter of a cell. Any character but a block graphic counts as blank."""
        code = self.memory[self.at(y_from_top >> 1, x >> 1)]
        if code & ~layout.INVERSE > 7:
            code = 0
        quarters = code ^ _FOURTH_QUARTER if code & layout.INVERSE else code
        quarter = 1 << (x & 1) + 2 * (y_from_top & 1)
        quarters = quarters | quarter if black else quarters & ~quarter
        self.glyphs(bytes([quarters ^ _FOURTH_QUARTER if quarters > 7 else quarters]))

    def clear(self, rows: int = ROWS) -> None:
        """Blank this many rows at the bottom, and move to the first of them."""
        blank = layout.BLANK_ROW if self.memory[layout.RAMTOP + 1] >= _SMALL_RAMTOP else _ROW_END
        self._replace(self._row_start(rows), self._extent()[1], blank * rows)
        self.locate(rows, LEFT_EDGE)

    def scroll(self) -> None:
        """Remove the top row, and insert a row of no length above the lower part."""
        memory = self.memory
        row = min(memory[DF_SZ], ROWS - 1)
        top, bottom = self._extent()[0] + 1, self._row_start(row)
        rows = memory[top:bottom].partition(_ROW_END)[2]
        self._replace(top, bottom, bytes(rows) + _ROW_END)
        self.locate(row + 1, LEFT_EDGE)

    def _replace(self, start: int, end: int, codes: bytes) -> None:
        """Change the file's length, in one step, since a host may be looking."""
        memory = self.memory
        moved = codes + memory[end : self._extent()[1] + 1]  # with the first byte of the variables
        variables = start + len(moved) - 1
        if variables >= layout.RAM_END:
            raise Report("4")
        memory[start : variables + 1] = moved
        memory[VARS] = variables & 255
        memory[VARS + 1] = variables >> 8


def _has_full_rows(file: bytes | bytearray) -> bool:
    """True for a display file whose rows all have 32 codes, and so need no search."""
    is_full_size = len(file) == len(layout.FULL_DISPLAY)
    return is_full_size and file[::_ROW_BYTES] == _ROW_ENDS and file.count(NEWLINE) == ROWS + 1
