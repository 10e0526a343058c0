"""The `zx.` names for the screen and the keyboard of a Spectrum or a TS2068."""

from zxruntime.api.calls import api_call, strict_call
from zxruntime.machines.spectrum.colours import KINDS, set_permanent
from zxruntime.running import current
from zxruntime.values.items import AT, STREAM, Item, rows_at

# fmt: off
__all__ = [
    "print", "print_at", "print_rows", "lprint", "cls", "list", "llist", "open", "close", "set_ink",
    "set_paper", "set_flash", "set_bright", "set_inverse", "set_over", "border", "plot", "draw",
    "circle", "point", "attr", "screen", "input_number", "input_string", "input_line", "prompt",
    "inkey", "form", "graphic", "define",
    "KEY_LEFT", "KEY_DOWN", "KEY_UP", "KEY_RIGHT", "KEY_DELETE",
]
# fmt: on

KEY_LEFT = "\b"
"""What INKEY$ gives for the left arrow, CHR$ 8."""
KEY_RIGHT = "\x06"
"""The right arrow, CHR$ 9."""
KEY_DOWN = "\r"
"""The down arrow, CHR$ 10."""
KEY_UP = "\x0b"
"""The up arrow, CHR$ 11."""
KEY_DELETE = "\x0c"
"""DELETE, CHR$ 12."""

_SIZE = 8  # of a graphic
_BITS = str.maketrans(".#", "01")


@api_call
def print(*items: Item, end: str = "\n", more: bool = False, **style: float) -> None:
    """PRINT strings, numbers and items such as `zx.tab(8)`. Takes `ink=`, `stream=` and the like.

    `end=""` is a final semicolon. With `more`, the next call goes on with the same statement.
    """
    current.spectrum.printing.print(_opening((), style) + items, end, more)


@api_call
def print_at(
    row: float, column: float, /, *items: Item, end: str = "\n", more: bool = False, **style: float
) -> None:
    """PRINT AT: as `print`, from a row and a column that count from 0 at the top left."""
    opening = _opening(((AT, row, column),), style) if style else ((AT, row, column),)
    current.spectrum.printing.print(opening + items, end, more)


@api_call
def print_rows(row: float, column: float, /, *rows: str, end: str = "\n", **style: float) -> None:
    """A picture: as `print_at`, with each string below the one before."""
    items = rows_at(row, column, *rows)
    current.spectrum.printing.print(_opening(items[:1], style) + items[1:], end)


def _opening(items: tuple[Item, ...], style: dict[str, float]) -> tuple[Item, ...]:
    """An AT with the colours. A stream has its own position and colours, so it comes first."""
    for name in style:
        if name == "stream":
            items = (STREAM, style[name], 0), *items
        else:
            items += ((KINDS[name], style[name], 0),)
    return items


@api_call
def lprint(*items: Item, end: str = "\n", more: bool = False) -> None:
    """LPRINT: as `print`, to printer.txt in the save folder."""
    current.spectrum.printing.lprint(items, end, more)


@api_call
def cls() -> None:
    """CLS: clear the screen."""
    current.spectrum.output.cls()


@api_call
def list(line: float = 0, *, stream: float = 2) -> None:
    """LIST the BASIC program from a line on."""
    current.spectrum.list_lines(line, stream=stream)


@api_call
def llist(line: float = 0, *, stream: float = 3) -> None:
    """LLIST: list the BASIC program to the printer."""
    current.spectrum.list_lines(line, stream=stream)


@strict_call
def open(stream: float, channel: str) -> None:
    """OPEN #: attach a stream to channel "k", "s" or "p"."""
    current.spectrum.output.open(stream, channel)


@api_call
def close(stream: float) -> None:
    """CLOSE #: detach a stream from its channel."""
    current.spectrum.output.close(stream)


@api_call
def set_ink(colour: float) -> None:
    """INK: the colour of what is printed and drawn from now on, 0 to 9."""
    set_permanent(current.spectrum.memory, KINDS["ink"], colour)


@api_call
def set_paper(colour: float) -> None:
    """PAPER: the background colour from now on, 0 to 9."""
    set_permanent(current.spectrum.memory, KINDS["paper"], colour)


@api_call
def set_flash(on: float) -> None:
    """FLASH: 1 makes what follows flash, 0 does not, and 8 leaves each cell as it is."""
    set_permanent(current.spectrum.memory, KINDS["flash"], on)


@api_call
def set_bright(on: float) -> None:
    """BRIGHT: 1 makes what follows bright, 0 does not, and 8 leaves each cell as it is."""
    set_permanent(current.spectrum.memory, KINDS["bright"], on)


@api_call
def set_inverse(on: float) -> None:
    """INVERSE: 1 swaps the ink and paper dots of what follows, and 0 does not."""
    set_permanent(current.spectrum.memory, KINDS["inverse"], on)


@api_call
def set_over(on: float) -> None:
    """OVER: 1 combines what follows with the screen by exclusive or, and 0 replaces it."""
    set_permanent(current.spectrum.memory, KINDS["over"], on)


@api_call
def border(colour: float) -> None:
    """BORDER: the colour around the screen, 0 to 7."""
    current.spectrum.set_border(colour)


@api_call
def plot(x: float, y: float, **colours: float) -> None:
    """PLOT a dot, from the bottom left. Takes `ink=`, `paper=`, `over=` and the like."""
    current.spectrum.graphics.plot(x, y, colours)


@api_call
def draw(x: float, y: float, angle: float | None = None, **colours: float) -> None:
    """DRAW a line this far from the last dot, or an arc through an angle in radians."""
    current.spectrum.graphics.draw(x, y, angle, colours)


@api_call
def circle(x: float, y: float, radius: float, **colours: float) -> None:
    """CIRCLE: draw one around a centre."""
    current.spectrum.graphics.circle(x, y, radius, colours)


@api_call
def point(x: float, y: float) -> int:
    """POINT: 1 if the dot is ink, and 0 if it is paper."""
    return current.spectrum.graphics.point(x, y)


@api_call
def attr(row: float, column: float) -> int:
    """ATTR: a cell's colours, as ink + 8 * paper + 64 * bright + 128 * flash."""
    return current.spectrum.graphics.attr(row, column)


@api_call
def screen(row: float, column: float) -> str:
    """SCREEN$: the character in a cell, or an empty string if it is none."""
    return current.spectrum.graphics.screen(row, column)


@api_call
def input_number(*items: Item, more: bool = False) -> float:
    """INPUT a number, after printing the items as a prompt. The answer may be an expression."""
    with current.spectrum.editor.prompting(items, more) as editor:
        return editor.number()


@api_call
def input_string(*items: Item, more: bool = False) -> str:
    """INPUT a string between quotes, after printing the items as a prompt."""
    with current.spectrum.editor.prompting(items, more) as editor:
        return editor.string()


@api_call
def input_line(*items: Item, more: bool = False) -> str:
    """INPUT LINE: as `input_string`, with no quotes."""
    with current.spectrum.editor.prompting(items, more) as editor:
        return editor.line()


@api_call
def prompt(*items: Item, more: bool = False) -> None:
    """Print the items of an INPUT that no variable follows."""
    with current.spectrum.editor.prompting(items, more):
        pass


class form:
    """`with zx.form():` makes one INPUT of its calls, so each answer stays on the screen."""

    def __enter__(self) -> None:
        prompt(more=True)
        current.spectrum.printing.in_form = True

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        current.spectrum.printing.in_form = False
        if not error:
            prompt()


@api_call
def inkey(stream: float | None = None) -> str:
    """INKEY$: the key that is down, or an empty string. It does not wait."""
    return current.spectrum.inkey(stream)


def graphic(*rows: str) -> bytes:
    """A picture for `zx.define`: eight rows of eight dots, with "#" for ink and "." for paper."""
    if len(rows) != _SIZE:
        raise ValueError(f"zx.graphic takes {_SIZE} rows, not {len(rows)}")
    for row in rows:
        if not isinstance(row, str) or len(row) != _SIZE or row.strip(".#"):
            raise ValueError(f'zx.graphic: each row is {_SIZE} of "#" and ".", not {row!r:.40}')
    return bytes(int(row.translate(_BITS), 2) for row in rows)


@api_call
def define(letter: str, picture: bytes) -> None:
    """POKE a `zx.graphic` into the user-defined graphic for a letter from "a" to "u"."""
    if not isinstance(picture, bytes) or len(picture) != _SIZE:
        raise TypeError(f"zx.define: the picture must be a zx.graphic, not {picture!r:.40}")
    machine = current.spectrum
    for address, row in enumerate(picture, machine.udg(letter)):
        machine.poke(address, row)
