"""A file that is no tape, as text that may hold listings."""

import re
from pathlib import PurePosixPath

from bs4.dammit import EncodingDetector, UnicodeDammit

from zxbas2py.errors import TranslationError
from zxbas2py.sources import refusals
from zxbas2py.sources.listings.listing import read_listings
from zxbas2py.sources.program import Contents
from zxbas2py.sources.spelling import summary
from zxruntime.language.dialects import Dialect

_CONTROLS = re.compile("[\0-\x05\x0e\x0f\x18\x19\x1c-\x1f]")
_ENCODINGS = ("windows-1252", "latin-1")  # ZxToken uses bytes that Windows-1252 lacks
_MISDECLARED = ("iso-8859-1", "utf-16")  # a browser does not believe a page that names these


def read_text(data: bytes, name: str, dialect: Dialect | None, notation: str | None) -> Contents:
    declared = EncodingDetector.find_declared_encoding(data, is_html=True) or "utf-8"
    encodings = ("utf-8", declared, *_ENCODINGS)
    decoded = UnicodeDammit(data or b" ", user_encodings=encodings, exclude_encodings=_MISDECLARED)
    text = decoded.unicode_markup or ""
    if 50 * len(_CONTROLS.findall(text.rstrip("\0"))) > len(text):
        raise refusals.error_for_binary(data, name)
    if not text.strip("\ufeff\0\x1a \t\r\n"):
        raise TranslationError("the file is empty")
    programs = read_listings(text, PurePosixPath(name).name, dialect, notation)
    return Contents(programs, [summary(*numbered) for numbered in enumerate(programs, 1)])
