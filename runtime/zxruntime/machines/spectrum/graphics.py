"""PLOT, DRAW and CIRCLE, and the functions that read the screen."""

from collections.abc import Iterable
from functools import cache

from zxruntime.machines.base import Machine
from zxruntime.machines.spectrum import colours, display
from zxruntime.machines.spectrum.colours import INVERSE_ON, OVER_ON, PAPER_9
from zxruntime.machines.spectrum.display import ATTRIBUTES, ROWS
from zxruntime.machines.spectrum.rounding import magnitude, rounded
from zxruntime.machines.spectrum.sysvars import CHARS, COORDS, MASK_T, P_FLAG, TO_LOWER, TV_FLAG
from zxruntime.values import items
from zxruntime.values.numbers import whole
from zxruntime.values.reports import Report

_HIGHEST = 175
# For each y, from the foot of the screen up: where its pixels and its attributes begin.
_ROWS = [
    (ROWS[down >> 3] | (down & 7) << 8, ATTRIBUTES + 32 * (down >> 3))
    for down in range(_HIGHEST, -1, -1)
]
_ALL_BUT_INK = 0xF8
_KINDS = {
    "ink": items.INK,
    "paper": items.PAPER,
    "flash": items.FLASH,
    "bright": items.BRIGHT,
    "inverse": items.INVERSE,
    "over": items.OVER,
}


Pen = list[int]  # what plotting a point makes of the byte that holds it


@cache
def _pens(modes: int) -> list[Pen]:
    """The pen for each x."""
    pens = []
    for shift in range(8):
        bit = 128 >> shift
        keep = 255 if modes & OVER_ON else ~bit
        flip = 0 if modes & INVERSE_ON else bit
        pens.append([byte & keep ^ flip for byte in range(256)])
    return pens * 32


# Bresenham's line, from the point after (x, y). It has a loop for each axis, so that whatever
# depends on the other coordinate is looked up only when that moves.


def _steep_line(
    memory: bytearray, pens: list[Pen], paint: bytes, x: int, y: int, across: int, up: int
) -> None:
    steps, slope, right, higher = abs(up), abs(across), -1 if across < 0 else 1, up // abs(up)
    error, painted = steps >> 1, 0
    pen, column = pens[x], x >> 3
    for pixels, cells in _ROWS[y::higher][1 : steps + 1]:
        error += slope
        if error >= steps:
            error -= steps
            x += right
            pen, column = pens[x], x >> 3
        at = pixels + column
        memory[at] = pen[memory[at]]
        if cells + column != painted:
            painted = cells + column
            memory[painted] = paint[memory[painted]]


def _shallow_line(
    memory: bytearray, pens: list[Pen], paint: bytes, x: int, y: int, across: int, up: int
) -> None:
    steps, slope, right, higher = abs(across), abs(up), -1 if across < 0 else 1, -1 if up < 0 else 1
    error, painted = steps >> 1, 0
    pixels, cells = _ROWS[y]
    for step in range(x + right, x + across + right, right):
        error += slope
        if error >= steps:
            error -= steps
            y += higher
            pixels, cells = _ROWS[y]
        column = step >> 3
        at = pixels + column
        memory[at] = pens[step][memory[at]]
        if cells + column != painted:
            painted = cells + column
            memory[painted] = paint[memory[painted]]


class Graphics:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._memory = machine.memory

    def plot(self, x: float, y: float, **colours: float) -> None:
        """PLOT."""
        self._begin(colours)
        self.pixel(magnitude(x), magnitude(y))
        self._end()

    def draw(self, x: float, y: float, angle: float | None = None, **colours: float) -> None:
        """DRAW."""
        memory = self._memory
        self._begin(colours)
        curve = None
        if angle is not None:
            from zxruntime.machines.spectrum.curves import arc

            curve = arc((memory[COORDS], memory[COORDS + 1]), x, y, angle)
        self.lines(curve.chords if curve else [(rounded(x), rounded(y))])
        self._end()

    def circle(self, x: float, y: float, radius: float, **colours: float) -> None:
        """CIRCLE."""
        from zxruntime.machines.spectrum.curves import circle

        self._begin(colours)
        if curve := circle(x, y, radius):
            self._memory[COORDS : COORDS + 2] = curve.start
            self.lines(curve.chords)
        else:
            self.pixel(magnitude(x), magnitude(y))
        self._end()

    def _begin(self, given: dict[str, float]) -> None:
        """Of the permanent colours, only the ink reaches the screen."""
        memory = self._memory
        memory[TV_FLAG] &= ~TO_LOWER
        colours.use_permanent(memory)
        memory[MASK_T] |= _ALL_BUT_INK
        memory[P_FLAG] &= ~PAPER_9
        for name, value in given.items():
            if name not in _KINDS:
                raise TypeError(f"{name!r} is not one of the colours {', '.join(_KINDS)}")
            colours.set_temporary(memory, _KINDS[name], whole(value, 255))

    def _end(self) -> None:
        colours.use_permanent(self._memory)

    def pixel(self, x: int, y: int) -> None:
        """Plot a point in the temporary colours. Each coordinate is a byte."""
        memory = self._memory
        memory[COORDS] = x
        memory[COORDS + 1] = y
        if y > _HIGHEST:
            raise Report("B")
        pixels, cells = _ROWS[y]
        at = pixels + (x >> 3)
        memory[at] = _pens(memory[P_FLAG] & (OVER_ON | INVERSE_ON))[x][memory[at]]
        at = cells + (x >> 3)
        memory[at] = colours.paint(memory)[memory[at]]

    def lines(self, lines: Iterable[tuple[int, int]]) -> None:
        """Draw on from the last point, in the temporary colours."""
        memory = self._memory
        pens = _pens(memory[P_FLAG] & (OVER_ON | INVERSE_ON))
        paint = colours.paint(memory)
        for across, up in lines:
            x, y = memory[COORDS], memory[COORDS + 1]
            if 0 <= x + across <= 255 and 0 <= y + up <= _HIGHEST and y <= _HIGHEST:
                memory[COORDS] = x + across
                memory[COORDS + 1] = y + up
                line = _steep_line if abs(up) > abs(across) else _shallow_line
                line(memory, pens, paint, x, y, across, up)
            else:
                self._line_to_edge(across, up)

    def _line_to_edge(self, across: int, up: int) -> None:
        """A line that leaves the screen is drawn that far before the report."""
        width, height = magnitude(across), magnitude(up)
        x, y = self._memory[COORDS : COORDS + 2]
        steps = max(width, height)
        for step in range(1, steps + 1):
            gone_x, gone_y = ((step * size + (steps >> 1)) // steps for size in (width, height))
            column = x + (gone_x if across > 0 else -gone_x)
            if not 0 <= column <= 255:
                raise Report("B")
            self.pixel(column, y + (gone_y if up > 0 else -gone_y) & 255)

    def point(self, x: float, y: float) -> int:
        """POINT."""
        x, y = magnitude(x), magnitude(y)
        if y > _HIGHEST:
            raise Report("B")
        return self._memory[_ROWS[y][0] + (x >> 3)] >> (~x & 7) & 1

    # Neither ATTR nor SCREEN$ checks that the cell exists: the address just wraps.

    def attr(self, row: float, column: float) -> int:
        """ATTR."""
        return self._memory[ATTRIBUTES + ((magnitude(row) & 31) << 5 ^ magnitude(column))]

    def screen(self, row: float, column: float) -> str:
        """SCREEN$."""
        at = ROWS[magnitude(row) & 31] ^ magnitude(column)
        code = display.codes_by_shape(self.font()).get(bytes(self._memory[at : at + 2048 : 256]))
        return "" if code is None else self._machine.charset.characters[code]

    def font(self) -> bytes:
        """The shapes that CHARS points to."""
        at = self._machine.word(CHARS) + 256 & 65535
        return bytes(self._memory[at : at + 768])
