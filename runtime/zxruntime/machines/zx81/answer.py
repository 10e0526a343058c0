"""The answer to an INPUT, as it is typed in the lower part of the screen."""

from zxruntime.language.charsets import ZX81
from zxruntime.machines.base import Running
from zxruntime.machines.zx81 import layout
from zxruntime.machines.zx81.display import Display
from zxruntime.machines.zx81.layout import COLUMNS, DF_SZ, QUOTE, ROWS

LOWER_ROWS = 2
_CURSOR, _ERROR_MARKER = ZX81.encode("l"), ZX81.encode("s")
_PRIVATE_USE = {0xE000 + code: character for code, character in enumerate(ZX81.characters)}
_ONE_CELL = bytes(ZX81.codes["?"] if code & layout.NOT_A_GLYPH else code for code in range(256))


def zx81_text(typed: str) -> str:
    """Letters of either case are the ZX81's capitals. U+E000 plus a code is that code."""
    return typed.upper().translate(_PRIVATE_USE)


def is_stop(text: str) -> bool:
    return text.strip().upper() == "STOP"


def with_cursor(text: str, cursor: int, *, error: bool) -> bytes:
    before, after = ZX81.encode(zx81_text(text[:cursor])), ZX81.encode(zx81_text(text[cursor:]))
    return before + _CURSOR + (_ERROR_MARKER if error else b"") + after


def show_lower(display: Display, codes: bytes) -> None:
    # A keyword code takes one cell here, so that the text's height is known.
    codes = codes.translate(_ONE_CELL)[-(ROWS - 1) * COLUMNS :]
    # The lower part grows over the rows above it, and keeps a blank row at its top.
    rows = max(min(display.memory[DF_SZ], ROWS), -(-len(codes) // COLUMNS) + 1)
    display.memory[DF_SZ] = rows
    display.clear(rows)
    display.clear(rows - 1)
    display.write(codes)


class Zx81Field:
    """The host's `Field` for an INPUT. The methods take the text as it was typed."""

    def __init__(self, display: Display, running: Running, *, numeric: bool) -> None:
        self.numeric = numeric
        self._display = display
        self._answers = running.answers
        self._memory = memory = display.memory
        self._position = memory[layout.S_POSN_ROW], memory[layout.S_POSN_COLUMN]

    def accepts(self, text: str) -> bool:
        text = zx81_text(text)
        if not all(character in ZX81.codes for character in text):
            return False
        if self.numeric and not is_stop(text):
            return self._answers.is_valid(self._answers.tokenise(text))
        return True

    def show(self, text: str, cursor: int, *, error: bool = False) -> None:
        codes = with_cursor(text, cursor, error=error)
        show_lower(self._display, codes if self.numeric else bytes([QUOTE, *codes, QUOTE]))

    def close(self, text: str) -> None:
        """ENTER: the rows that the answer took are cleared, and printing goes on where it was."""
        if self.numeric and not is_stop(text):
            text = _as_listed(self._answers.tokenise(zx81_text(text)))
        self.show(text, len(text))
        self._display.clear(self._memory[DF_SZ])
        self._display.locate(*self._position)
        self._memory[DF_SZ] = LOWER_ROWS
        self._memory[layout.FLAGS] &= ~layout.NO_LEADING_SPACE


def _as_listed(tokenised: str) -> str:
    """The editor spells each keyword out, with a space after it."""
    words = (ZX81.keywords.get(code) for code in ZX81.encode(tokenised))
    return "".join(f"{w} " if w else c for w, c in zip(words, tokenised, strict=True))
