"""The `zx.` names that need a ZX81."""

from zxruntime.api.calls import api_call, cached_call, strict_call
from zxruntime.api.common import inkey
from zxruntime.language.dialects import ZX81
from zxruntime.machines.zx81 import tape
from zxruntime.running import current
from zxruntime.values.items import AT, COMMA, Item, at, rows_at, tab
from zxruntime.values.numbers import round_as
from zxruntime.values.real import rom_literal
from zxruntime.values.strings import character_of, code_of

# fmt: off
__all__ = [
    "print", "print_at", "print_rows", "lprint", "cls", "scroll", "list", "llist", "plot", "unplot",
    "input_number", "input_string", "inkey", "pause", "fast", "slow", "clear", "save", "load",
    "code", "chr", "codes", "literal", "at", "tab", "COMMA",
]
# fmt: on

_CHARSET = ZX81.charset
round_as(ZX81)  # for the constants that a module computes before its machine is on


@api_call
def print(*items: Item, end: str = "\n", more: bool = False) -> None:
    """PRINT strings, numbers and items such as `zx.tab(8)`.

    `end=""` is a final semicolon. With `more`, the next call goes on with the same statement.
    """
    current.zx81.print_on(current.zx81.display, items, "" if more else end)


@api_call
def print_at(
    row: float, column: float, /, *items: Item, end: str = "\n", more: bool = False
) -> None:
    """PRINT AT: as `print`, from a row and a column that count from 0 at the top left."""
    current.zx81.print_on(current.zx81.display, ((AT, row, column),) + items, "" if more else end)


@api_call
def print_rows(row: float, column: float, /, *rows: str, end: str = "\n") -> None:
    """A picture: as `print_at`, with each string below the one before."""
    current.zx81.print_on(current.zx81.display, rows_at(row, column, *rows), end)


@api_call
def lprint(*items: Item, end: str = "\n", more: bool = False) -> None:
    """LPRINT: as `print`, to printer.txt in the save folder."""
    current.zx81.print_on(current.zx81.printer, items, "" if more else end)


@api_call
def cls() -> None:
    """CLS: clear the screen."""
    current.zx81.display.clear()


@api_call
def scroll() -> None:
    """SCROLL: move the screen up a row, and print on the bottom one."""
    current.zx81.display.scroll()


@api_call
def list(line: float = 0) -> None:
    """LIST the BASIC program from a line on."""
    current.zx81.list_lines(line, current.zx81.display)


@api_call
def llist(line: float = 0) -> None:
    """LLIST: list the BASIC program to the printer."""
    current.zx81.list_lines(line, current.zx81.printer)


@api_call
def plot(x: float, y: float) -> None:
    """PLOT: blacken a quarter of a cell, from (0, 0) at the bottom left to (63, 43)."""
    current.zx81.plot(x, y)


@api_call
def unplot(x: float, y: float) -> None:
    """UNPLOT: whiten a quarter of a cell."""
    current.zx81.plot(x, y, black=False)


@api_call
def input_number() -> float:
    """INPUT a number. The answer may be an expression."""
    return current.zx81.input_number()


@api_call
def input_string() -> str:
    """INPUT a string."""
    return current.zx81.input_string()


@api_call
def pause(frames: float) -> None:
    """PAUSE until a key is pressed or the frames have passed. From 32768, only a key ends it."""
    current.zx81.pause(frames)


@api_call
def fast() -> None:
    """FAST: compute at four times the pace of SLOW."""
    current.zx81.fast()


@api_call
def slow() -> None:
    """SLOW: compute at the pace of a ZX81 that is keeping up its picture."""
    current.zx81.slow()


@api_call
def clear() -> None:
    """CLEAR the variables."""
    current.zx81.clear()


@strict_call
def save(name: str, line: int | None = None) -> str:
    """SAVE the program and its declared variables. A LOAD goes on at `line`.

    Gives the name as the ROM leaves it, with its last character inverse.
    """
    return tape.save(current.zx81, name, line)


@api_call
def load(name: str) -> None:
    """LOAD the tape's next program, or a saved game, and go on there."""
    tape.load(current.zx81, name)


@cached_call
def code(text: str) -> int:
    """CODE: the machine's code for the first character, or 0 if there is none."""
    return code_of(_CHARSET, text)


@cached_call
def chr(code: float) -> str:
    """CHR$: the character that has this code on the machine."""
    return character_of(_CHARSET, code)


def codes(text: str) -> bytes:
    """The machine's codes for a string, which put strings in the machine's order."""
    return _CHARSET.encode(text)


@api_call
def literal(digits: str) -> float:
    """The five-byte number that the ROM makes of these digits, such as "0.1"."""
    return rom_literal(digits, ZX81)
