"""The ROM's main loop, as the screen shows it: typing a command, and the automatic listing."""

from collections.abc import Callable

from zxruntime.formats import lines
from zxruntime.language.charsets import ZX81
from zxruntime.machines.zx81.answer import LOWER_ROWS, show_lower, with_cursor
from zxruntime.machines.zx81.layout import DF_SZ, E_PPC, FLAGS, NO_LEADING_SPACE, S_TOP
from zxruntime.machines.zx81.memory import Memory
from zxruntime.values.items import Item
from zxruntime.values.reports import Report

_K_CURSOR = ZX81.encode("k")


class Zx81CommandLine:
    def __init__(self, machine: Memory, print_items: Callable[..., None]) -> None:
        self._print = print_items
        self._machine, self._display = machine, machine.display

    def show(self, text: str, cursor: int, *, error: bool = False) -> None:
        show_lower(self._display, with_cursor(text, cursor, error=error) if text else _K_CURSOR)

    def close(self) -> None:
        memory = self._machine.memory
        self._display.clear(max(memory[DF_SZ], LOWER_ROWS))
        memory[DF_SZ] = LOWER_ROWS

    def begin_command(self) -> None:
        self._display.clear()
        self._machine.memory[FLAGS] &= ~NO_LEADING_SPACE

    def print(self, item: Item) -> None:
        if item == "\n":
            self._print()
        else:
            self._print(item, end="")

    def list_around(self, line: int | None) -> None:
        """The ROM lists again and again, from further on, until the current line fits."""
        machine, program = self._machine, self._machine.program()
        if line is not None:
            machine.set_word(E_PPC, line)
        current = machine.word(E_PPC)
        numbers = [span.number for span in lines.spans(program)]
        before = max((number for number in numbers if number < current), default=0)
        top = min(machine.word(S_TOP), current)
        machine.may_offer_cont = False
        try:
            while (cut := self._list(top, current)) is not None and top < current >= cut:
                following = next((number for number in numbers if number > top), current)
                top = before if cut <= before and top < before else following
        finally:
            machine.may_offer_cont = True
        machine.set_word(S_TOP, top)

    def _list(self, top: int, current: int) -> int | None:
        """Gives the line at which the screen became full."""
        program = self._machine.program()
        self._display.clear()
        first = lines.number_up_to(program, top)
        for number, codes in lines.listed(program, first, self._machine.dialect):
            try:
                self._display.list_line(number, codes, is_current=number == current)
            except Report:
                return number
        return None

    def put_back(self, memory: bytes) -> None:
        self._machine.memory[:] = memory
