"""PLOT, DRAW and CIRCLE, and the functions that read the screen."""

from collections.abc import Iterable
from functools import lru_cache

from zxruntime.language.charsets import SPECTRUM
from zxruntime.machines.spectrum import colours, curves, display, strokes
from zxruntime.machines.spectrum.colours import PAPER_9
from zxruntime.machines.spectrum.display import ATTRIBUTES, ROWS
from zxruntime.machines.spectrum.rounding import magnitude, rounded
from zxruntime.machines.spectrum.strokes import CELLS, HIGHEST, PIXEL_ROWS, Brush, brush_for
from zxruntime.machines.spectrum.sysvars import ATTR_T, COORDS, P_FLAG, TO_LOWER, TV_FLAG
from zxruntime.values.reports import Report

_ALL_BUT_INK = 0xF8


@lru_cache(maxsize=256)
def _statement_brush(permanent: tuple[int, int, int], /, **given: float) -> Brush:
    """The brush for a statement's colour items. Of the permanent colours, only the ink counts."""
    attribute, mask, modes = permanent
    scratch = bytearray(ATTR_T) + bytes((attribute, mask | _ALL_BUT_INK, modes & ~PAPER_9))
    for name, value in given.items():
        colours.set_temporary(scratch, colours.KINDS[name], value)
    return brush_for(*scratch[ATTR_T:])


class Graphics:
    def __init__(self, memory: bytearray) -> None:
        self._memory = memory

    def plot(self, x: float, y: float, colours: dict[str, float]) -> None:
        self.pixel(self._begin(colours), magnitude(x), magnitude(y))

    def draw(self, x: float, y: float, angle: float | None, colours: dict[str, float]) -> None:
        brush, curve = self._begin(colours), None
        if angle is not None:
            curve = curves.arc((self._memory[COORDS], self._memory[COORDS + 1]), x, y, angle)
        self.lines(brush, curve.chords if curve else [(rounded(x), rounded(y))])

    def circle(self, x: float, y: float, radius: float, colours: dict[str, float]) -> None:
        brush = self._begin(colours)
        if curve := curves.circle(x, y, radius):
            self._memory[COORDS : COORDS + 2] = curve.start
            self.lines(brush, curve.chords)
        else:
            self.pixel(brush, magnitude(x), magnitude(y))

    def _begin(self, given: dict[str, float]) -> Brush:
        """The brush for a statement. Its colour items last no longer, and so are not stored."""
        memory = self._memory
        if memory[TV_FLAG]:
            memory[TV_FLAG] &= ~TO_LOWER
        return _statement_brush(colours.use_permanent(memory), **given)

    def temporary_brush(self) -> Brush:
        """The brush of the temporary colours, which machine code draws with."""
        return brush_for(*self._memory[ATTR_T : P_FLAG + 1])

    def pixel(self, brush: Brush, x: int, y: int) -> None:
        """Plot a point. Each coordinate is a byte."""
        memory = self._memory
        memory[COORDS] = x
        memory[COORDS + 1] = y
        if y > HIGHEST:
            raise Report("B")
        pens, paint = brush
        column, pen = pens[x]
        at, cell = PIXEL_ROWS[y][column], CELLS[y][column]
        memory[at] = pen[memory[at]]
        memory[cell] = paint[memory[cell]]

    def lines(self, brush: Brush, lines: Iterable[tuple[int, int]]) -> None:
        """Draw on from the last point."""
        memory = self._memory
        x, y = memory[COORDS], memory[COORDS + 1]
        for across, up in lines:
            if 0 <= x + across <= 255 and 0 <= y + up <= HIGHEST and y <= HIGHEST:
                strokes.line(memory, brush, x, y, across, up)
                x, y = x + across, y + up
            else:
                memory[COORDS], memory[COORDS + 1] = x, y
                self._line_to_edge(brush, x, y, across, up)
                x, y = memory[COORDS], memory[COORDS + 1]
        memory[COORDS], memory[COORDS + 1] = x, y

    def _line_to_edge(self, brush: Brush, x: int, y: int, across: int, up: int) -> None:
        """A line that leaves the screen is drawn that far before the report."""
        steps = max(magnitude(across), magnitude(up))
        for step in range(1, steps + 1):
            column = x + strokes.travel(across, step, steps)
            if not 0 <= column <= 255:
                raise Report("B")
            self.pixel(brush, column, y + strokes.travel(up, step, steps) & 255)

    def point(self, x: float, y: float) -> int:
        x, y = magnitude(x), magnitude(y)
        if y > HIGHEST:
            raise Report("B")
        return self._memory[PIXEL_ROWS[y][x >> 3]] >> (~x & 7) & 1

    # Neither ATTR nor SCREEN$ checks that the cell exists: the address just wraps.

    def attr(self, row: float, column: float) -> int:
        return self._memory[ATTRIBUTES + ((magnitude(row) & 31) << 5 ^ magnitude(column))]

    def screen(self, row: float, column: float) -> str:
        at = ROWS[magnitude(row) & 31] ^ magnitude(column)
        shape = bytes(self._memory[at : at + 2048 : 256])
        code = display.codes_by_shape(display.font(self._memory)).get(shape)
        return "" if code is None else SPECTRUM.characters[code]
