"""What the screen and the printer share: keywords and their spaces, LIST, and the limits of AT."""

import re
from abc import ABC, abstractmethod

from zxruntime.formats.lines import listed_number
from zxruntime.language import dialects
from zxruntime.language.charsets import ZX81
from zxruntime.machines.zx81 import layout
from zxruntime.machines.zx81.layout import FLAGS, NO_LEADING_SPACE, ROWS
from zxruntime.values.reports import Report

QUOTE_IMAGE, _CURSOR = 192, 127
_FIRST_OPERATOR = 216  # from here on a word has a space before it
_GLYPHS_OR_KEYWORD = rb"(?s)[\x00-\x3f\x80-\xbf]+|."
_SPELLINGS = ZX81.keywords | {QUOTE_IMAGE: '""'}


class Device(ABC):
    def __init__(self, memory: bytearray) -> None:
        self.memory = memory

    @abstractmethod
    def write(self, codes: bytes) -> None:
        """Write glyphs at the print position."""

    @abstractmethod
    def newline(self) -> None: ...

    def glyphs(self, codes: bytes) -> None:
        """Write glyphs, and note that a keyword after them needs a leading space."""
        self.write(codes)
        if self.memory[FLAGS] & NO_LEADING_SPACE and any(codes):
            self.memory[FLAGS] ^= NO_LEADING_SPACE

    def spell(self, codes: bytes) -> None:
        """Print a string that may hold keywords."""
        quoted = codes.replace(bytes([QUOTE_IMAGE]), bytes([layout.QUOTE]))
        for run in re.findall(_GLYPHS_OR_KEYWORD, quoted):
            self._put(run)

    def list_line(self, number: int, codes: bytes, *, is_current: bool) -> None:
        self.glyphs(listed_number(number, dialects.ZX81) + ZX81.encode("＞" if is_current else " "))
        self.memory[FLAGS] |= NO_LEADING_SPACE
        for code in codes:
            if code == _CURSOR:
                self.write(ZX81.encode("k"))
            else:
                self._put(bytes([code]))
        self.newline()

    def _put(self, run: bytes) -> None:
        """Print some glyphs, or one keyword with its spaces."""
        if not (code := run[0]) & layout.NOT_A_GLYPH:
            self.glyphs(run)
            return
        word = _SPELLINGS.get(code, "?")
        is_word = word[0].isalpha()
        if is_word and code >= _FIRST_OPERATOR and not self.memory[FLAGS] & NO_LEADING_SPACE:
            self.write(b"\0")
        self.glyphs(ZX81.encode(word))
        if is_word and code > QUOTE_IMAGE:
            self.space()

    def space(self) -> None:
        """A space that also serves a keyword that follows."""
        self.memory[FLAGS] |= NO_LEADING_SPACE
        self.write(b"\0")

    def check_place(self, row: int, column: int) -> None:
        if row >= ROWS:
            raise Report("B")
        if row >= ROWS - self.memory[layout.DF_SZ]:
            raise Report("5")
        if column >= layout.COLUMNS:
            raise Report("B")
