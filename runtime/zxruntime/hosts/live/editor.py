"""Editing the answer to an INPUT."""

from zxruntime.hosts.live.keys import Key
from zxruntime.language.charsets import SPECTRUM, ZX81
from zxruntime.language.dialects import Dialect
from zxruntime.machines.host import Field

_LONGEST = 600  # about what fits on the screen
_BY_CODE = 0xE000  # plus a code, it means that code, even where its letter would mean another
_SHIFTED_DIGITS = "!@#$%^&*"


def _spectrum_graphics() -> dict[str, str]:
    blocks = [129, 130, 131, 132, 133, 134, 135, 128]
    codes = dict(zip("12345678", blocks, strict=True))
    codes |= {key: code ^ 15 for key, code in zip(_SHIFTED_DIGITS, blocks, strict=True)}
    for letters in ("abcdefghijklmnopqrstu", "ABCDEFGHIJKLMNOPQRSTU"):
        codes |= {letter: code for code, letter in enumerate(letters, 144)}
    return {key: SPECTRUM.characters[code] for key, code in codes.items()}


def _zx81_graphics() -> dict[str, str]:
    codes = {key.lower(): code + 128 for code, key in enumerate(ZX81.characters[:64])}
    codes |= {key: code + 128 for code, key in enumerate(ZX81.characters[38:64], 38)}
    blocks = [1, 2, 135, 4, 5, 131, 3, 133, 129, 130, 7, 132, 6, 134, 8, 9, 10, 138, 137, 136]
    codes |= dict(zip(_SHIFTED_DIGITS + "QWERTYASDFGH", blocks, strict=True))
    return {key: chr(_BY_CODE + code) for key, code in codes.items()}


class LineEditor:
    def __init__(self, field: Field, dialect: Dialect, text: str = "") -> None:
        self.text = self.longest = text
        self.graphics = False
        self._cursor = len(text)
        self._field = field
        # What each key types in graphics mode.
        self._graphics = _spectrum_graphics() if dialect.has_lower_case else _zx81_graphics()
        field.show(text, len(text))

    def take(self, key: Key) -> bool:
        """Act on a key, and say whether the answer is complete."""
        entered = not key.name and key.text == "\n"
        if entered and self._field.accepts(self.text):
            return True
        if key.name:
            self._edit(key.name)
        elif key.text and not entered and len(self.text) < _LONGEST:
            typed = self._graphics.get(key.text, key.text) if self.graphics else key.text
            self._replace(self._cursor, self._cursor, typed)
        self._field.show(self.text, self._cursor, error=entered)
        return False

    def _edit(self, name: str) -> None:
        at, end = self._cursor, len(self.text)
        moves = {"left": max(at - 1, 0), "right": min(at + 1, end), "home": 0, "end": end}
        cuts = {"backspace": (max(at - 1, 0), at), "delete": (at, at + 1), "clear": (0, end)}
        if name in moves:
            self._cursor = moves[name]
        elif name in cuts:
            self._replace(*cuts[name], "")
        elif name == "graphics":
            self.graphics = not self.graphics

    def _replace(self, start: int, end: int, text: str) -> None:
        self.text = self.text[:start] + text + self.text[end:]
        self._cursor = start + len(text)
        self.longest = max(self.longest, self.text, key=len)
