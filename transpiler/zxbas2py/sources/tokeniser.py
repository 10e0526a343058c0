"""Turns a line's text into the codes that typing it would leave in memory.

On the machine a keyword is one key, so any letters can be a name. In a listing the two look the
same, and the difference is told from the place in the statement and from the names that the
program gives values to:

    LETcost=1:PRINTINK2;cost      LET cost=1: PRINT INK 2;cost
    IFa=bTHENPRINTCOSt            IF a=b THEN PRINT COS t
    LET INK =4: INK INK           a variable called INK, then the command with it
"""

import re
from collections.abc import Iterable
from enum import Enum, auto

from zxbas2py.sources.characters import ANY_RAW, Encoder, raw, raw_code
from zxbas2py.sources.hidden_numbers import NO_HIDDEN_NUMBER, NUMBER, add_hidden_numbers
from zxbas2py.sources.keywords import KEYWORDS, TAKE_NOTHING, Keyword, Role
from zxbas2py.sources.names import Names
from zxruntime.values.charsets import CHARSETS

_LONGEST_SPLIT = 80  # a longer run of letters and digits is a name
_RUN = re.compile(r"[A-Za-z0-9]*\$?")
_NUMBER = re.compile(NUMBER)
_HEXADECIMAL = re.compile(r" *0[xX]([0-9A-Fa-f]{1,4})\b")
_COMPARISON = re.compile(r"< *[=>]|> *=|\*\*")
_STRING = re.compile(r'"((?:[^"]|"")*+)("?)')
_ASSIGNMENT = re.compile(r"[A-Za-z0-9]*\$? *=")
_FOR_VARIABLE = re.compile(r"[A-Za-z] *=")
_NEXT_WORD = re.compile(r' *(?:([A-Za-z]+)|([-+])|([0-9."(@]|' + ANY_RAW + "))?")


class Place(Enum):
    STATEMENT = auto()  # where a command is due
    OPERAND = auto()
    OPERATOR = auto()  # just after an operand


def _after(keyword: Keyword) -> Place:
    if keyword.word in ("THEN", "ON ERR"):
        return Place.STATEMENT
    return Place.OPERATOR if keyword.role is Role.VALUE else Place.OPERAND


def _ends_word(text: str, end: int) -> bool:
    return not text[end - 1].isalpha() or _run_end(text, end) == end


def _run_end(text: str, at: int) -> int:
    run = _RUN.match(text, at)
    return run.end() if run else at


class Tokeniser:
    """For all the lines of one program, with their escapes already settled."""

    def __init__(
        self, machine: str, lines: Iterable[str], encoder: Encoder, saved: Iterable[str] = ()
    ) -> None:
        self._machine = machine
        self._keywords = KEYWORDS[machine]
        self._names = Names(lines, saved)
        self._encoder = encoder
        charset = CHARSETS[machine]
        self._has_lower_case = "↑" in charset.codes
        self._quote_in_string = raw([charset.codes["”"]]) if "”" in charset.codes else raw(b'""')
        self._passed = re.compile(
            rf"[ \t]+|{raw([charset.number_mark])}{ANY_RAW}{{5}}|[\ue010-\ue015]{ANY_RAW}"
            rf"|{raw([charset.codes[' ']])}|{NO_HIDDEN_NUMBER}"
        )
        self.guesses: list[str] = []  # runs of letters that were split with no sign but the names

    def codes(self, text: str) -> bytes:
        out: list[str] = []
        at, place = 0, Place.STATEMENT
        while at < len(text):
            character = text[at]
            keyword, end = None, at + 1
            if passed := self._passed.match(text, at):
                out.append(passed[0].strip(" \t"))
                end = passed.end()
            elif character == '"' and (string := _STRING.match(text, at)):
                inside = self._quote_in_string.join(map(self._encoder.text, string[1].split('""')))
                out.append(f'"{inside}{string[2]}')
                end, place = string.end(), Place.OPERATOR
            elif number := _NUMBER.match(text, at):
                out.append(number[0] if self._has_lower_case else number[0].upper())
                end, place = number.end(), Place.OPERATOR
            elif character.isascii() and character.isalpha():
                keyword, end = self._word(text, at, place)
                if not keyword:
                    name = text[at:end].replace(" ", "")
                    out.append(name if self._has_lower_case else name.upper())
                    place = Place.OPERATOR
            else:
                keyword, end = self._sign(text, at)
                if not keyword:
                    out.append(self._encoder.code(character))
                    place = _PLACE_AFTER_SIGN.get(character, Place.OPERAND)
            at = end
            if keyword:
                out.append(raw([keyword.code]))
                place = _after(keyword)
                if keyword.word == "REM":
                    out.append(self._encoder.text(text[at:].removeprefix(" ")))
                    break
                if keyword.word == "BIN" and (digits := _HEXADECIMAL.match(text, at)):
                    out.append(f"{int(digits[1], 16):b}")
                    at, place = digits.end(), Place.OPERATOR
        return self._encoder.encode(add_hidden_numbers("".join(out), self._machine))

    def _sign(self, text: str, at: int) -> tuple[Keyword | None, int]:
        """A keyword that is not written in letters."""
        pair = _COMPARISON.match(text, at)
        if pair and pair[0] in self._keywords:
            return self._keywords[pair[0]], pair.end()
        if text[at] in "^↑" and "**" in self._keywords:
            return self._keywords["**"], at + 1
        code = raw_code(text[at])
        if code is None and text[at] in "{|}~©":  # the TS2068's, as a Spectrum lists them
            code = CHARSETS[self._machine].codes.get(text[at])
        return self._keywords.by_code.get(code or 0), at + 1

    def _word(self, text: str, at: int, place: Place) -> tuple[Keyword | None, int]:
        """The keyword, or else the name, that starts with the letter here, and its end."""
        end = _run_end(text, at)
        if place is Place.STATEMENT:
            return self._command(text, at) or (None, end)
        if place is Place.OPERAND and (spaced := self._names.with_spaces(text, at)):
            return None, spaced
        word = text[at:end]
        if len(word) == 1:
            return None, end
        for keyword, after in self._keywords.at(text, at):
            if after >= end and _ends_word(text, after):
                if after == end and self._is_variable(word, keyword, place, text, end):
                    return None, end
                return keyword, after
        if self._names.is_spelt(word) or end - at > _LONGEST_SPLIT:
            return None, end
        # Capitals beside small letters, as in `COSt`, are a surer sign than any list of names.
        by_case = not (word.isupper() or word.islower() or word.istitle() and word[1] != "T")
        by_case = by_case or re.search("[a-z][A-Z]{2}|[A-Z]{2}[a-z]", word) is not None
        if word in self._names and not by_case:
            return None, end
        split = _Splitter(self, text, end, by_case).first(at, place)
        if split and not (by_case or self._names.crowded or re.search("[0-9$]", word)):
            self.guesses.append(word)
        return split or (None, end)

    def _command(self, text: str, at: int) -> tuple[Keyword, int] | None:
        for keyword, end in self._keywords.at(text, at):
            if not keyword.is_command:
                continue
            if _ends_word(text, end):
                return keyword, end
            # With no space after it, it may be a mistyped word or a name that lacks its LET.
            if keyword.word == "FOR":
                fits = _FOR_VARIABLE.match(text, end) is not None
            elif keyword.word in ("LET", "IF"):
                fits = True
            else:
                fits = keyword.word not in TAKE_NOTHING and not _ASSIGNMENT.match(text, end)
                fits = fits or keyword.word == "PRINT" and text[at:end].isupper()
            return (keyword, end) if fits else None
        return None

    def _is_variable(self, word: str, keyword: Keyword, place: Place, text: str, end: int) -> bool:
        """Whether a word that spells a keyword stands here for the variable of that name."""
        if word not in self._names or place is Place.OPERATOR:
            return False
        following = _NEXT_WORD.match(text, end)
        letters, sign, operand = following.groups() if following else (None, None, None)
        if keyword.role is Role.VALUE or sign:
            return self._names.is_spelt(word)
        if letters:
            return letters in self._keywords and self._keywords[letters].role is Role.INFIX
        return not operand


_PLACE_AFTER_SIGN = {":": Place.STATEMENT, ")": Place.OPERATOR, "$": Place.OPERATOR}


class _Splitter:
    """Reads a run of letters and digits as keywords, names and numbers in a possible order."""

    def __init__(self, tokeniser: Tokeniser, text: str, end: int, by_case: bool) -> None:
        self._tokeniser = tokeniser
        self._text, self._end, self._by_case = text, end, by_case
        self._dead_ends: set[tuple[int, Place]] = set()

    def first(self, at: int, place: Place) -> tuple[Keyword | None, int] | None:
        """The first piece of such a reading, if there is one."""
        if (at, place) in self._dead_ends:
            return None
        if place is Place.STATEMENT:
            return self._tokeniser._command(self._text, at)
        for keyword, end in self._pieces(at, place):
            if end >= self._end or self.first(end, _after(keyword) if keyword else Place.OPERATOR):
                return keyword, end
        self._dead_ends.add((at, place))
        return None

    def _pieces(self, at: int, place: Place) -> Iterable[tuple[Keyword | None, int]]:
        text, names = self._text, self._tokeniser._names
        for keyword, end in self._tokeniser._keywords.at(text, at):
            if self._by_case and not text[at:end].isupper():
                continue
            if place is Place.OPERAND:  # TO can open a slice
                fits = keyword.role in (Role.PREFIX, Role.VALUE)
                fits = fits or keyword.word == "TO" and text[at - 1] in "(,"
            else:  # the others follow the name in SAVE
                fits = keyword.role is Role.INFIX
                fits = fits or keyword.word in ("CODE", "LINE", "DATA") and text[at - 1] in '"$'
            if fits:
                yield keyword, end
        if place is Place.OPERATOR:
            return
        if number := _NUMBER.match(text, at):
            yield None, number.end()
            return
        for end in range(self._end, at, -1):
            name = text[at:end]
            one_letter = len(name) == 1 and (self._by_case or names.crowded)
            called = len(name) == 1 and text[end : end + 1] == "("  # an array or a function
            if name in names or one_letter or called or name[1:] == "$":
                yield None, end
