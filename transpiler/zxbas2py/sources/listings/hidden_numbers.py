"""Adds the five-byte numbers that the ROM's syntax check hides in a line as it is entered."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise

from zxbas2py.sources.listings.characters import ANY_RAW, raw
from zxbas2py.sources.listings.keywords import VOCABULARIES
from zxruntime.formats import lines
from zxruntime.language.dialects import SPECTRUM, Dialect
from zxruntime.values.fivebyte import pack, read_literal, unpack
from zxruntime.values.reports import Report

NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[Ee][-+]?[0-9]+)?"
NO_HIDDEN_NUMBER = "\ue100"  # after a literal that is to have none
_LARGEST_BIN = 65535
_ROUNDING = 1e-8  # a hidden number this close to its digits differs only in how it was rounded
# How a literal's digits become its hidden number: by the ROM's arithmetic, or as a PC's tools do
# it, which take the nearest value, and may not use the short form of whole numbers.
_STYLES = ("rom", "nearest", "float")
_TIGHT = "tight"  # the hidden number comes before any space or colour code after the digits
LITERALS_SETTING = re.compile(rf"{'|'.join(_STYLES)}|{_TIGHT}|({NUMBER})=0x([0-9A-Fa-f]{{10}})")
_BIN = SPECTRUM.charset.characters[lines.keyword_code("BIN", SPECTRUM)]
_LAST_DIGITS = re.compile(rf"(?<![A-Za-z0-9.{_BIN}]){NUMBER}$")


@lru_cache(maxsize=4096)
def _five_bytes(digits: str, dialect: Dialect, style: str) -> bytes:
    """A literal's five-byte form, or no bytes if it is too big."""
    try:
        if style == "rom":
            return read_literal(digits, dialect)
        return pack(float(digits), small_integers=dialect.small_integers and style == "nearest")
    except (Report, OverflowError):
        return b""


class Literals:
    """The hidden number for each literal's digits.

    The `settings` are those of a `#!numbers=` row: a style, `tight`, and exceptions such as
    `.7=0x8033333334`.
    """

    def __init__(self, dialect: Dialect, settings: Sequence[str] = ()) -> None:
        self.dialect, self.settings = dialect, settings
        self._is_tight = _TIGHT in settings
        self._style = next((setting for setting in settings if setting in _STYLES), "rom")
        pairs = (setting.partition("=0x") for setting in settings if "=" in setting)
        self._exceptions = {digits.upper(): bytes.fromhex(five) for digits, _, five in pairs}

    def added_to(self, line: str) -> str:
        """Add the numbers to a line with no spaces, whose keywords and strings are already raw."""
        return _pattern(self.dialect).sub(self._completed, line).replace(NO_HIDDEN_NUMBER, "")

    def _completed(self, match: re.Match[str]) -> str:
        line, mark = match.string, raw([self.dialect.charset.number_mark])
        if match["function"]:
            return match["function"] + _with_slots(line, *match.span("parameters"), mark)
        if match["given"] or match["digits"] is None and match["bits"] is None:
            return match[0]
        if match["digits"]:
            digits = match["digits"].upper()
            five = self._exceptions.get(digits) or _five_bytes(digits, self.dialect, self._style)
        else:
            value = int("0" + re.sub("[^01]", "", match["bits"]), 2)
            five = pack(value, small_integers=True) if value <= _LARGEST_BIN else b""
        end = max(match.end("digits"), match.end("bits")) if self._is_tight else match.end()
        hidden = mark + raw(five) if five else ""  # a number that is too big has none
        return line[match.start() : end] + hidden + line[end : match.end()]

    @staticmethod
    def fitting(program: Sequence[bytes], dialect: Dialect) -> "Literals":
        """The shortest settings that explain the ordinary numbers in these lines of codes."""
        seen: dict[str, Counter[bytes]] = defaultdict(Counter)
        for codes in program:
            for digits, five in literals_in(codes, dialect):
                if math.isclose(float(digits), unpack(five), rel_tol=_ROUNDING):
                    seen[digits][five] += 1
        usual = {digits: counts.most_common(1)[0][0] for digits, counts in seen.items()}

        def settings(style: str) -> list[str]:
            odd = (d for d, five in usual.items() if five != _five_bytes(d, dialect, style))
            exceptions = [f"{digits}=0x{usual[digits].hex().upper()}" for digits in odd]
            return exceptions if style == "rom" else [style, *exceptions]

        shortest = min(map(settings, _STYLES), key=lambda words: len("".join(words)))
        return Literals(dialect, [_TIGHT, *shortest] if _is_tight(program, dialect) else shortest)


def _is_tight(program: Sequence[bytes], dialect: Dialect) -> bool:
    """True if more hidden numbers come before a space or a control code than after one."""
    space = bytes([dialect.charset.codes[" "]])
    parts = (part for codes in program for part in (*lines.parts(codes, dialect), ("end", b"")))
    pairs = Counter(pairwise("control" if part == space else kind for kind, part in parts))
    return pairs["hidden", "control"] > pairs["control", "hidden"]


def literals_in(codes: bytes, dialect: Dialect) -> Iterator[tuple[str, bytes]]:
    """The digits of each decimal literal in a line, with its five hidden bytes."""
    text = ""
    for kind, run in lines.runs(codes, dialect):
        if kind == "hidden":
            digits = _LAST_DIGITS.search(text[-40:])
            if digits and len(run) > lines.HIDDEN_SIZE:
                yield digits[0].upper(), run[1:]
            text = ""
        elif kind != "control":
            text += dialect.charset.decode(run if kind == "code" else run[:1]).replace(" ", "")


@cache
def given_pattern(dialect: Dialect) -> str:
    """A pattern for a hidden number that the listing spells out, or for NO_HIDDEN_NUMBER."""
    mark = raw([dialect.charset.number_mark])
    return f"(?:{mark}{ANY_RAW}{{{lines.HIDDEN_SIZE}}}|{NO_HIDDEN_NUMBER})"


@cache
def _pattern(dialect: Dialect) -> re.Pattern[str]:
    def token(word: str) -> str:
        return raw([VOCABULARIES[dialect][word].code]) if word in VOCABULARIES[dialect] else "(?!)"

    charset = dialect.charset
    # The ROM passes over spaces and colour codes, and puts the hidden number after them.
    passed = f"(?:{raw([charset.codes[' ']])}|[\ue010-\ue015].|[\ue016\ue017]..)*+"
    given = given_pattern(dialect)
    return re.compile(
        rf'"[^"]*"?|{given}|{token("REM")}.*|[\ue010-\ue015].'
        rf"|(?P<function>{token('DEF FN')}[A-Za-z]\$?\()(?P<parameters>(?:[A-Za-z]\$?{given}?,?)*)"
        rf"|[A-Za-z](?:{passed}[A-Za-z0-9])*"
        rf"|(?:{token('BIN')}(?P<bits>(?:{passed}[01])*)|(?P<digits>{NUMBER}))"
        rf"(?:(?P<given>{given}|{passed}{given})|{passed})",
        re.DOTALL,
    )


def _with_slots(line: str, start: int, end: int, mark: str) -> str:
    """Add DEF FN's five-byte slot after each parameter, with the junk that the ROM leaves."""

    def slot(name: re.Match[str]) -> str:
        after = start + name.end() + 1
        moved = re.sub(f"{mark}.{{5}}|{NO_HIDDEN_NUMBER}", "", line[after : after + 60])
        moved += raw(b"\r\x80\0\0")
        return name[0] + mark + moved[:4] + name[0][-1]

    return re.sub(rf"[A-Za-z]\$?+(?![{mark}{NO_HIDDEN_NUMBER}])", slot, line[start:end])
