"""The characters of a listing as a machine's codes.

While a line is being read, it is a string that mixes plain text with *raw* characters. A raw
character is U+E000 plus a machine code, and stands for an escape or a keyword that is already
resolved. Later steps pass it through unchanged.
"""

import re
import unicodedata
from collections.abc import Iterable

from zxruntime.language.dialects import Dialect

_RAW = 0xE000
ANY_RAW = "[\ue000-\ue0ff]"

# What word processors and web pages make of plain characters.
_TYPOGRAPHY = str.maketrans(
    {
        **dict.fromkeys("“”„‟″«»", '"'),
        **dict.fromkeys("‘’‚′´", "'"),
        **dict.fromkeys("‐‑‒–—−", "-"),
        **dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u202f\u3000", " "),
        **dict.fromkeys("\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", ""),
        **dict(zip("‹›×÷∗ˆ", "<>*/*^", strict=True)),
        **{"≤": "<=", "≥": ">=", "≠": "<>", "…": "..."},
    }
)
_STRAIGHT_STRING = re.compile('"[^"]*"')
_CURLY = re.compile("[“„«]([^“„«”»]*)[”»]")
_SAME_LOOK = str.maketrans("АВЕКМНОРСТХаеорсухΑΒΕΖΗΙΚΜΝΟΡΤΥΧο", "ABEKMHOPCTXaeopcyxABEZHIKMNOPTYXo")
_NEAREST = str.maketrans("![]{}_|\\&\t", ".()()-//+ ") | {ord("'"): "”"}
_DIGITS = str.maketrans("OoIlL", "00111")


def as_digits(text: str) -> str:
    """The text with O replaced by 0, and l or I by 1."""
    return text.translate(_DIGITS)


def raw(codes: Iterable[int]) -> str:
    return "".join(chr(_RAW + code) for code in codes)


def raw_code(character: str) -> int | None:
    return ord(character) - _RAW if "\ue000" <= character <= "\ue0ff" else None


def plain_typography(text: str) -> str:
    text = unicodedata.normalize("NFC", text)
    if text.count('"') % 2 == 0:  # then curly quotes between straight ones are part of a string
        text = _STRAIGHT_STRING.sub(lambda string: _CURLY.sub(r'""\1""', string[0]), text)
    return text.translate(_TYPOGRAPHY)


class Encoder:
    """Turns characters into codes, and remembers those that the machine lacks."""

    def __init__(self, dialect: Dialect, *, fold_case: bool, drop_tabs: bool = False) -> None:
        codes = dialect.charset.codes
        self._codes = codes | {raw([code]): code for code in range(256)}
        if "↑" in codes:
            self._codes |= {"^": codes["↑"], "`": codes["£"]}
        if fold_case:
            self._codes |= {c: codes[c.upper()] for c in "abcdefghijklmnopqrstuvwxyz"}
        self._drop_tabs = drop_tabs
        self.lacking: dict[str, str] = {}  # each missing character, and its replacement

    def code(self, text: str) -> str:
        """Text outside strings. A missing character becomes "?", which is a syntax error."""
        self.lacking |= {c: "?" for c in text if c not in self._codes}
        return "".join(c if c in self._codes else "?" for c in text)

    def text(self, text: str) -> str:
        """The inside of a string or a REM as raw characters, with lookalikes for missing ones."""
        if self._drop_tabs:
            text = text.replace("\t", "")
        known = (c if c in self._codes else self._nearest(c) for c in text)
        return raw(self._codes[c] for c in known)

    def encode(self, text: str) -> bytes:
        return bytes(map(self._codes.__getitem__, text))

    def _nearest(self, character: str) -> str:
        nearest = unicodedata.normalize("NFKD", character)[0].translate(_SAME_LOOK)  # no accent
        if nearest not in self._codes:
            nearest = nearest.translate(_NEAREST)
        self.lacking[character] = nearest if nearest in self._codes else "?"
        return self.lacking[character]
