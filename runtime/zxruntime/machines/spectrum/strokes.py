"""Points and straight lines in the display file, with the pixels that the ROM gives them."""

from functools import cache, lru_cache

from zxruntime.machines.spectrum import colours
from zxruntime.machines.spectrum.colours import INVERSE_ON, OVER_ON
from zxruntime.machines.spectrum.display import ATTRIBUTES, ROWS

HIGHEST = 175
# For each y, from the foot of the screen up: the addresses of its 32 bytes, of its first cell, and
# of all its cells.
_STARTS = [ROWS[down >> 3] | (down & 7) << 8 for down in range(HIGHEST, -1, -1)]
PIXEL_ROWS = [list(range(start, start + 32)) for start in _STARTS]
CELL_ROWS = [ATTRIBUTES + 32 * (down >> 3) for down in range(HIGHEST, -1, -1)]
CELLS = [list(range(first, first + 32)) for first in CELL_ROWS]
_SHORT = 24  # pixels, across and up together

# The column of the byte that holds an x, and what plotting it makes of each value of that byte.
Pen = tuple[int, list[int]]
# What plotting does in some colours: the pen for each x, and the new attribute for each old one.
Brush = tuple[list[Pen], bytes]


@lru_cache(maxsize=256)
def brush_for(attribute: int, mask: int, modes: int) -> Brush:
    return _pens(modes & (OVER_ON | INVERSE_ON)), colours.paint_for(attribute, mask, modes)


@cache
def _pens(modes: int) -> list[Pen]:
    tables = []
    for shift in range(8):
        bit = 128 >> shift
        keep = 255 if modes & OVER_ON else ~bit
        flip = 0 if modes & INVERSE_ON else bit
        tables.append([byte & keep ^ flip for byte in range(256)])
    return [(x >> 3, tables[x & 7]) for x in range(256)]


def travel(distance: int, step: int, steps: int) -> int:
    """How far a line has gone along one axis, after some of its steps."""
    gone = (step * abs(distance) + (steps >> 1)) // steps
    return gone if distance > 0 else -gone


@cache
def _offsets(across: int, up: int) -> list[tuple[int, int]]:
    """Each point of a short line, from its start."""
    steps = max(abs(across), abs(up))
    return [(travel(across, n, steps), travel(up, n, steps)) for n in range(1, steps + 1)]


def line(memory: bytearray, brush: Brush, x: int, y: int, across: int, up: int) -> None:
    """Bresenham's line, from the point after (x, y). All of it must be on the screen.

    A short line, such as a circle's chord, is not worth setting up. For the rest there is a loop
    for each axis, so that whatever depends on the other coordinate is looked up only when it moves.
    """
    pens, paint = brush
    if abs(across) + abs(up) <= _SHORT:
        painted = 0
        for right, higher in _offsets(across, up):
            column, pen = pens[x + right]
            at, cell = PIXEL_ROWS[y + higher][column], CELLS[y + higher][column]
            memory[at] = pen[memory[at]]
            if cell != painted:
                memory[cell] = paint[memory[cell]]
                painted = cell
        return

    width, right = (across, 1) if across >= 0 else (-across, -1)
    height, higher = (up, 1) if up >= 0 else (-up, -1)

    # Most lines are drawn in the ink that their cells already have.
    top, foot = (y + up, y) if up > 0 else (y, y + up)
    cells = memory[CELL_ROWS[top] : CELL_ROWS[foot] + 32]
    if cells.translate(paint) != cells:
        _paint_line(memory, paint, x, y, across, up)

    if height > width:
        error, limit = height >> 1, height - width
        column, pen = pens[x]
        for row in PIXEL_ROWS[y + 1 : top + 1] if up > 0 else reversed(PIXEL_ROWS[foot:y]):
            if error < limit:
                error += width
            else:
                error -= limit
                x += right
                column, pen = pens[x]
            at = row[column]
            memory[at] = pen[memory[at]]
    else:
        error, limit = width >> 1, width - height
        row = PIXEL_ROWS[y]
        for column, pen in (
            pens[x + 1 : x + width + 1] if across > 0 else reversed(pens[x - width : x])
        ):
            if error < limit:
                error += height
            else:
                error -= limit
                y += higher
                row = PIXEL_ROWS[y]
            at = row[column]
            memory[at] = pen[memory[at]]


def _paint_line(memory: bytearray, paint: bytes, x: int, y: int, across: int, up: int) -> None:
    """Colour the cells that a line passes through, a row of them at a time."""
    width, height = abs(across), abs(up)
    steps = width if width > height else height
    half = steps >> 1
    first = 1  # the first step in this row of cells
    while first <= steps:
        gone = (first * height + half) // steps  # `travel`, written out for speed
        row = y + gone if up > 0 else y - gone
        beyond = gone + (8 - (row & 7) if up > 0 else (row & 7) + 1)  # the travel to the next row
        last = steps if beyond > height else (beyond * steps - half - 1) // height
        near, far = (first * width + half) // steps, (last * width + half) // steps
        left, right = (x + near, x + far) if across > 0 else (x - far, x - near)
        for cell in range(CELL_ROWS[row] + (left >> 3), CELL_ROWS[row] + (right >> 3) + 1):
            memory[cell] = paint[memory[cell]]
        first = last + 1
