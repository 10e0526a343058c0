"""The ZX Printer, as lines of text.

Characters are also drawn where PR CC points, as the ROM draws them. That is the printer's buffer,
unless a program has aimed it at the screen to get tall letters.
"""

from zxruntime.machines.base import Machine
from zxruntime.machines.spectrum.display import END, PIXELS
from zxruntime.machines.spectrum.screen import LEFT, TextScreen, mixed
from zxruntime.machines.spectrum.sysvars import FLAGS2, P_FLAG, P_POSN, PR_CC, PRINTER_IN_USE
from zxruntime.values.reports import Report

_WIDTH = 32
_BUFFER = slice(END, END + 8 * _WIDTH)


class Printer:
    """The printer, with the same methods as a TextScreen."""

    def __init__(self, machine: Machine, screen: TextScreen, cursor_bugs: bool) -> None:
        self._machine, self._screen = machine, screen
        self._cursor_bugs = cursor_bugs
        self._row = bytearray()

    def reset(self) -> None:
        self._row.clear()
        self._machine.memory[_BUFFER] = bytes(8 * _WIDTH)
        self._machine.memory[FLAGS2] &= ~PRINTER_IN_USE
        self._move(0)

    def column(self) -> int:
        return min(max(LEFT - self._machine.memory[P_POSN], 0), _WIDTH)

    def _move(self, column: int) -> None:
        self._machine.memory[P_POSN] = LEFT - column
        self._machine.set_word(PR_CC, END + column)

    def at(self, row: int, column: int) -> None:
        if column >= _WIDTH:
            raise Report("B")
        self._move(column)

    def back(self) -> None:
        self._move(max(self.column() - 1, 0))

    def right(self) -> None:
        if not self._cursor_bugs:
            column = self.column()
            self.write(bytes(self._row[column : column + 1]) or b" ")

    def write(self, codes: bytes) -> None:
        while codes:
            if self.column() == _WIDTH:
                self.new_line()
            column = self.column()
            run, codes = codes[: _WIDTH - column], codes[_WIDTH - column :]
            if self._is_aimed_at_buffer():
                self._row = self._row.ljust(column)
                self._row[column : column + len(run)] = run
            for code in run:
                self._draw(code)
            self._machine.memory[P_POSN] = LEFT - column - len(run)
            self._machine.memory[FLAGS2] |= PRINTER_IN_USE

    def _is_aimed_at_buffer(self) -> bool:
        return self._machine.memory[PR_CC + 1] == END >> 8

    def _draw(self, code: int) -> None:
        """A character's lines lie 32 bytes apart, within one page of memory."""
        memory, at = self._machine.memory, self._machine.word(PR_CC)
        self._machine.set_word(PR_CC, at + 1)
        addresses = [at & 0xFF00 | at + _WIDTH * line & 255 for line in range(8)]
        under = bytearray(memory[address] for address in addresses)
        shape = mixed(self._screen.shape(code), under, memory[P_FLAG])
        for address, dots in zip(addresses, shape, strict=True):
            if address >= PIXELS:
                memory[address] = dots

    def new_line(self) -> None:
        machine = self._machine
        if self._row or self._is_aimed_at_buffer():
            machine.host.files.print_text(machine.charset.decode(self._row).rstrip() + "\n")
        self.reset()

    def flush(self) -> None:
        if self._row:
            self.new_line()
