"""The ZX Printer's line buffer."""

from collections.abc import Callable

from zxruntime.machines.zx81 import layout
from zxruntime.machines.zx81.device import Device
from zxruntime.machines.zx81.glyphs import plain_text
from zxruntime.machines.zx81.layout import BLANK_ROW, COLUMNS, FLAGS, PR_CC, PRBUFF
from zxruntime.values.reports import Report

_EMPTY = 0x80  # in PR_CC, whose other bits are the low byte of the next address
_FIRST = PRBUFF & 255


class Zx81Printer(Device):
    def __init__(self, memory: bytearray, print_text: Callable[[str], None]) -> None:
        super().__init__(memory)
        self._print_text = print_text

    @property
    def _column(self) -> int:
        return min(max((self.memory[PR_CC] & ~_EMPTY) - _FIRST, 0), COLUMNS)

    def _move(self, column: int) -> None:
        self.memory[PR_CC] = _FIRST + column

    def empty(self) -> None:
        self.memory[PRBUFF : PRBUFF + len(BLANK_ROW)] = BLANK_ROW
        self.memory[PR_CC] = _FIRST | _EMPTY

    def finish(self) -> None:
        """A report prints what is left in the buffer."""
        if not self.memory[PR_CC] & _EMPTY:
            self._flush()

    def newline(self) -> None:
        self.memory[FLAGS] &= ~layout.NO_LEADING_SPACE  # unlike the screen's
        self._flush()

    def _flush(self) -> None:
        self._print_text(plain_text(self.memory[PRBUFF : PRBUFF + COLUMNS]).rstrip() + "\n")
        self.empty()

    def write(self, codes: bytes) -> None:
        for code in codes:
            if self._column == COLUMNS:
                self._flush()
            self.memory[PRBUFF + self._column] = code
            self._move(self._column + 1)

    def at(self, row: int, column: int) -> None:
        self.check_place(row, column)
        self._move(column)

    def tab(self, column: int) -> None:
        """The ROM goes on to check the screen's position, so a full screen stops it too."""
        memory, ahead = self.memory, column - self._column
        if ahead < 0:
            self._flush()
        next_row = ahead >= 0 and ahead + memory[layout.S_POSN_COLUMN] < layout.LEFT_EDGE
        if memory[layout.S_POSN_ROW] - next_row <= memory[layout.DF_SZ]:
            raise Report("5")
        self._move(column)
        memory[FLAGS] |= layout.NO_LEADING_SPACE

    def comma(self) -> None:
        self.space()
        self._move(16 if self._column <= 16 else COLUMNS)
