"""For `--speed auto`: text that is rubbed out before anyone could see it was meant to move.

A race or an explosion reads no keys, so it is not paced. Each of its steps is held for long enough
to be seen, while whatever is computed between them still runs at native speed.
"""

from collections.abc import Callable
from typing import Any

from zxruntime.pace.calls import PRINTED
from zxruntime.pace.metronome import Metronome
from zxruntime.values.items import AT, NEXT_COLUMN, TAB

Operands = tuple[Any, ...]

_STEP_SECONDS = 0.05
_MOST_STEPS = 100  # between two waits, so that a search which shows its working loses five seconds


class Animation:
    def __init__(self, metronome: Metronome) -> None:
        self._metronome = metronome
        self._cells: dict[tuple[int, int], str] = {}  # what this step has printed with AT
        self.renew()

    def renew(self) -> None:
        """The program has waited, so the player has seen the screen."""
        self._steps_left = _MOST_STEPS
        self._begin_step()

    def _begin_step(self) -> None:
        self._cells.clear()
        self._printed = self._plotted = False
        self._began = self._metronome.now()

    def observer(self, name: str) -> Callable[[Operands], None]:
        """The function to give the operands to, before each call of this `zx.` function."""
        if name in PRINTED:
            return lambda operands: self._print(PRINTED[name](*operands))
        return self._cls if name == "cls" else self._draw

    def _draw(self, operands: Operands) -> None:
        """Beside a growing picture or a scrolling table, changing text only shows progress."""
        self._plotted = True

    def _cls(self, operands: Operands) -> None:
        if self._printed:
            self._end_step()

    def _print(self, items: Operands) -> None:
        if not self._steps_left:
            return
        place = None
        for item in items:
            if isinstance(item, str):
                if place:
                    text, tab, _ = item.partition("\t")
                    place = self._write(*place, text)
                    place = None if tab else place
            elif not isinstance(item, tuple) or item[0] in (TAB, NEXT_COLUMN):
                place = None  # a number that changes is a counter, not a picture
            elif item[0] == AT:
                place = (item[1] + 0.5) // 1, (item[2] + 0.5) // 1
        self._printed = True

    def _write(self, row: int, column: int, text: str) -> tuple[int, int]:
        cells = {(row, column + offset): character for offset, character in enumerate(text)}
        if any(self._cells.get(cell, new) != new for cell, new in cells.items()):
            self._end_step()
        self._cells.update(cells)
        return row, column + len(text)

    def _end_step(self) -> None:
        metronome = self._metronome
        left = self._began + _STEP_SECONDS - metronome.now()
        if self._steps_left and left > 0 and not self._plotted:
            self._steps_left -= 1
            metronome.restart()
            metronome.owe(left)
            metronome.catch_up()
        self._begin_step()
