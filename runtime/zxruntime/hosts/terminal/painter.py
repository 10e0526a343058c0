"""From pictures to the escape sequences that bring a terminal up to date."""

from collections.abc import Callable

from zxruntime.hosts.picture import COLUMNS, PALETTE, ROWS, colours, row_bytes
from zxruntime.hosts.terminal.cells import characters, is_drawing

_Cell = tuple[str, int, int]  # characters, ink and paper
_RESET = "\x1b[0m"
_BORDER_COLUMNS, _BORDER_ROWS = 4, 2
_HINT = "F1 help"
# The 256-colour cube holds both of the Spectrum's levels exactly, and no theme changes it.
_STEPS = {0: 0, 215: 4, 255: 5}
_CUBE = [16 + 36 * _STEPS[red] + 6 * _STEPS[green] + _STEPS[blue] for red, green, blue in PALETTE]


class Painter:
    """A cell takes one column while the screen holds only text, and two once it holds a drawing."""

    def __init__(self, text: Callable[[], list[str]]) -> None:
        self._text = text
        self._letters: dict[bytes, str] = {}  # in the program's own font
        self._wide: bool | None = None  # until a drawing or the player decides
        self._drawn = False
        self._picture = b""
        self._rows = [(b"", b"")] * ROWS
        self._cells: list[list[_Cell]] = [[] for _ in range(ROWS)]
        self._frame: tuple[tuple[int, int], int, int] | None = None
        self._width = 1
        self._pen = (-1, -1)

    def forget(self) -> None:
        """Make the next update redraw everything."""
        self._frame = None

    def change_width(self) -> None:
        self._wide = not self._wide

    def update(self, picture: bytes, border: int, size: tuple[int, int]) -> str:
        changed = picture != self._picture
        rows = [row_bytes(picture, row) for row in range(ROWS)] if changed else self._rows
        if changed or self._drawn and self._wide is None:
            # A letter may be caught half printed, so a drawing must last for two frames.
            drawn, self._drawn = self._drawn, self._read_drawings(rows)
            if drawn and self._drawn and self._wide is None:
                self._wide = True
        self._picture = picture
        self._width = 2 if self._wide and size[0] >= 2 * COLUMNS else 1
        left, top = max(size[0] - COLUMNS * self._width, 0) // 2, max(size[1] - ROWS, 0) // 2
        parts = []
        frame = size, self._width, border
        if frame != self._frame:
            if not self._frame or frame[:2] != self._frame[:2]:
                parts.append(f"{_RESET}\x1b[2J" + _hint(left))
                self._pen = (-1, -1)
                self._rows, self._cells = [(b"", b"")] * ROWS, [[] for _ in range(ROWS)]
            self._frame = frame
            parts.append(self._border(border, left, top))
        hidden = max(ROWS - size[1], 0)  # a short terminal keeps the bottom, where INPUT is
        for row in range(hidden, ROWS):
            if rows[row] != self._rows[row]:
                parts.append(self._row(row, rows[row], top + row - hidden, left, size[0]))
        self._rows = rows
        return "".join(parts)

    def last_screen(self) -> str:
        """The picture as lines, to leave behind."""
        lines = []
        for cells in filter(None, self._cells):
            self._pen = (-1, -1)
            lines.append("".join(map(self._coloured, cells)) + _RESET + "\r\n")
        return "".join(lines)

    def _read_drawings(self, rows: list[tuple[bytes, bytes]]) -> bool:
        """Ask the machine which unknown shapes are letters, and say whether any is not."""
        places = {
            shape: (row, column)
            for row, (lines, _) in enumerate(rows)
            for column in range(COLUMNS)
            if is_drawing(shape := lines[column::COLUMNS])
        }
        text = self._text() if places else []
        read = {shape: text[row][column] for shape, (row, column) in places.items()}
        self._letters = {shape: c for shape, c in read.items() if c.isascii() and c.isalnum()}
        return len(self._letters) < len(places)

    def _row(self, row: int, data: tuple[bytes, bytes], y: int, left: int, columns: int) -> str:
        lines, attributes = data
        shapes = [lines[column::COLUMNS] for column in range(min(COLUMNS, columns))]
        cells = []
        for shape, attribute in zip(shapes, attributes, strict=False):
            text, swapped = characters(shape, self._width)
            if shape in self._letters:
                text, swapped = self._letters[shape].ljust(self._width), False
            ink, paper = colours(attribute)
            cells.append((text, paper, ink) if swapped else (text, ink, paper))
        parts, old, next_column = [], self._cells[row], -1
        for column, cell in enumerate(cells):
            if not old or cell != old[column]:
                if column != next_column:
                    parts.append(_move(y, left + column * self._width))
                parts.append(self._coloured(cell))
                next_column = column + 1
        self._cells[row] = cells
        return "".join(parts)

    def _border(self, colour: int, left: int, top: int) -> str:
        side, above = min(left, _BORDER_COLUMNS), min(top, _BORDER_ROWS)
        inner = COLUMNS * self._width
        parts = [self._coloured(("", colour, colour))]
        for y in range(top - above, top + ROWS + above):
            if top <= y < top + ROWS:
                parts += _move(y, left - side), " " * side, _move(y, left + inner), " " * side
            else:
                parts += _move(y, left - side), " " * (inner + 2 * side)
        return "".join(parts)

    def _coloured(self, cell: _Cell) -> str:
        text, ink, paper = cell
        if (ink, paper) == self._pen:
            return text
        self._pen = ink, paper
        return f"\x1b[38;5;{_CUBE[ink]};48;5;{_CUBE[paper]}m{text}"


def _move(row: int, column: int) -> str:
    return f"\x1b[{row + 1};{column + 1}H"


def _hint(left: int) -> str:
    """In the corner, on two lines, if there is room beside the border."""
    words = _HINT.split() if left - _BORDER_COLUMNS >= 4 else []
    return "".join(_move(row, 0) + word for row, word in enumerate(words))
