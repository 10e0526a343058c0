"""The `zx.` names that need a ZX81."""

from zxruntime.api import waiting
from zxruntime.api.calls import api_call, cached_call, strict_call
from zxruntime.language.dialects import ZX81
from zxruntime.running import current
from zxruntime.values.arithmetic import arithmetic_for
from zxruntime.values.items import COMMA, Item, at, tab
from zxruntime.values.strings import character_of, code_of

# fmt: off
__all__ = [
    "print", "lprint", "cls", "scroll", "copy", "list", "llist", "plot", "unplot", "input_number",
    "input_string", "inkey", "pause", "fast", "slow", "clear", "peek", "poke", "usr", "save",
    "load", "code", "chr", "codes", "real", "literal", "at", "tab", "COMMA",
    "wait_for_key", "wait_for_no_key",
]
# fmt: on

_CHARSET = ZX81.charset
_FIVE_BYTES = arithmetic_for(ZX81, False)


@api_call
def print(*items: Item, end: str = "\n", more: bool = False) -> None:
    """PRINT strings, numbers and items such as `zx.at(0, 0)`.

    `end=""` is a final semicolon. With `more`, the next call goes on with the same statement.
    """
    current.zx81.print(*items, end=end, more=more)


@api_call
def lprint(*items: Item, end: str = "\n", more: bool = False) -> None:
    """LPRINT: as `print`, to printer.txt in the save folder."""
    current.zx81.lprint(*items, end=end, more=more)


@api_call
def cls() -> None:
    """CLS: clear the screen."""
    current.zx81.cls()


@api_call
def scroll() -> None:
    """SCROLL: move the screen up a row, and print on the bottom one."""
    current.zx81.scroll()


@api_call
def copy() -> None:
    """COPY: print the screen, as a picture in the save folder."""
    current.zx81.copy()


@api_call
def list(line: float = 0) -> None:
    """LIST the BASIC program from a line on."""
    current.zx81.list_lines(line)


@api_call
def llist(line: float = 0) -> None:
    """LLIST: list the BASIC program to the printer."""
    current.zx81.llist(line)


@api_call
def plot(x: float, y: float) -> None:
    """PLOT: blacken a quarter of a cell, from (0, 0) at the bottom left to (63, 43)."""
    current.zx81.plot(x, y)


@api_call
def unplot(x: float, y: float) -> None:
    """UNPLOT: whiten a quarter of a cell."""
    current.zx81.unplot(x, y)


@api_call
def input_number() -> float:
    """INPUT a number. The answer may be an expression."""
    return current.zx81.input_number()


@api_call
def input_string() -> str:
    """INPUT a string."""
    return current.zx81.input_string()


@api_call
def inkey() -> str:
    """INKEY$: the key that is down, or an empty string. It does not wait."""
    return current.zx81.inkey()


@api_call
def wait_for_key(*keys: str) -> str:
    """Look at INKEY$ until one of these keys is down, or any key if none is given. Give the key."""
    return waiting.until_key(inkey, keys)


@api_call
def wait_for_no_key() -> None:
    """Look at INKEY$ until no key is down."""
    waiting.until_no_key(inkey)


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


@api_call
def peek(address: float) -> int:
    """PEEK: the byte at an address."""
    return current.zx81.peek(address)


@api_call
def poke(address: float, value: float) -> None:
    """POKE a byte into an address."""
    current.zx81.poke(address, value)


@api_call
def usr(address: float) -> int:
    """USR: call machine code, and give the BC register that it returns."""
    return current.zx81.usr(address)


@strict_call
def save(name: str, line: int | None = None) -> str:
    """SAVE the program and its declared variables. A LOAD goes on at `line`.

    Gives the name as the ROM leaves it, with its last character inverse.
    """
    return current.zx81.save(name, line)


@api_call
def load(name: str) -> None:
    """LOAD the tape's next program, or a saved game, and go on there."""
    current.zx81.load(name)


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


def real(x: float) -> float:
    """As a five-byte number, whose operators are the ROM's. 0.1 is what the ROM makes of .1."""
    return _FIVE_BYTES.real(x)


@api_call
def literal(digits: str) -> float:
    """The five-byte number that the ROM makes of these digits, such as "0.1"."""
    return _FIVE_BYTES.rom_literal(digits)
