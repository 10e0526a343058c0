"""A file that is no tape, as text that may hold listings."""

import re
from pathlib import PurePosixPath

from bs4.dammit import EncodingDetector, UnicodeDammit

from zxbas2py.errors import TranslationError
from zxbas2py.sources import refusals
from zxbas2py.sources.listings.listing import read_listings
from zxbas2py.sources.program import BasicProgram
from zxbas2py.sources.spelling import summary
from zxruntime.language.dialects import Dialect

_CONTROLS = re.compile("[\0-\x05\x0e\x0f\x18\x19\x1c-\x1f]")
_ENCODINGS = ("windows-1252", "latin-1")  # ZxToken uses bytes that Windows-1252 lacks
_MISDECLARED = ("iso-8859-1", "utf-16")  # a browser does not believe a page that names these


class TextFile:
    def __init__(self, data: bytes, name: str, notation: str | None) -> None:
        declared = EncodingDetector.find_declared_encoding(data, is_html=True) or "utf-8"
        encodings = ("utf-8", declared, *_ENCODINGS)
        decoded = UnicodeDammit(
            data or b" ", user_encodings=encodings, exclude_encodings=_MISDECLARED
        )
        text = decoded.unicode_markup or ""
        if 50 * len(_CONTROLS.findall(text.rstrip("\0"))) > len(text):
            raise refusals.error_for_binary(data, name)
        if not text.strip("\ufeff\0\x1a \t\r\n"):
            raise TranslationError("the file is empty")
        self._text, self._name, self._notation = text, PurePosixPath(name).name, notation

    def programs(self, dialect: Dialect | None) -> list[BasicProgram]:
        return read_listings(self._text, self._name, dialect, self._notation)

    def contents(self) -> list[str]:
        return [summary(number, program) for number, program in enumerate(self.programs(None), 1)]
