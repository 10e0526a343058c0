"""Tells keywords from names.

On the machine a keyword is one key, so any letters can be a name. In a listing the two look the
same, and the difference is told from the position in the statement and from the names that the
program gives values to:

    LETcost=1:PRINTINK2;cost      LET cost=1: PRINT INK 2;cost
    IFa=bTHENPRINTCOSt            IF a=b THEN PRINT COS t
    LET INK =4: INK INK           a variable called INK, then the command with it
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from zxbas2py.sources.listings.characters import ANY_RAW
from zxbas2py.sources.listings.hidden_numbers import NUMBER
from zxbas2py.sources.listings.keywords import TAKE_NOTHING, KeywordToken, Vocabulary, WordClass
from zxbas2py.sources.listings.names import AssignedNames

_LONGEST_SPLIT = 80  # a longer run of letters and digits is a name
_RUN = re.compile(r"[A-Za-z0-9]*\$?")
_NUMBER = re.compile(NUMBER)
_ASSIGNMENT = re.compile(r"[A-Za-z0-9]*+\$? *=")
_TAKES_ANYTHING = re.compile("PRINT|(?i:REM)")
_FOR_VARIABLE = re.compile(r"[A-Za-z] *=")
_NEXT_WORD = re.compile(r' *(?:([A-Za-z]+)|([-+])|([0-9."(]|' + ANY_RAW + "))?")
_MIXED_CASE = re.compile("[a-z][0-9]*[A-Z]{2}|[A-Z]{2}[0-9]*[a-z]")


class Expected(Enum):
    """What the grammar expects at a position in a statement."""

    STATEMENT = auto()
    OPERAND = auto()
    OPERATOR = auto()  # just after an operand


class Word(NamedTuple):
    keyword: KeywordToken | None  # None for a name or a number
    end: int

    @property
    def next_expected(self) -> Expected:
        if not self.keyword or self.keyword.word_class is WordClass.VALUE:
            return Expected.OPERATOR
        return Expected.STATEMENT if self.keyword.word in ("THEN", "ON ERR") else Expected.OPERAND


class _Run(NamedTuple):
    """Letters and digits with no space between them, which are being split."""

    text: str
    end: int
    by_case: bool  # its keywords are the parts in capitals
    dead_ends: set[tuple[int, Expected]]


def _run_end(text: str, at: int) -> int:
    run = _RUN.match(text, at)
    return run.end() if run else at


def _ends_word(text: str, end: int) -> bool:
    return not text[end - 1].isalpha() or _run_end(text, end) == end


class Words:
    def __init__(self, keywords: Vocabulary, names: AssignedNames) -> None:
        self._keywords, self._names = keywords, names
        self.guesses: list[str] = []  # runs that were split only because no line sets them

    def at(self, text: str, at: int, expected: Expected) -> Word:
        """The keyword, or else the name, that starts with the letter here."""
        name = Word(None, _run_end(text, at))
        word = text[at : name.end]
        if expected is Expected.STATEMENT:
            return self._command(text, at) or name
        if expected is Expected.OPERAND and (end := self._names.with_spaces(text, at)):
            return Word(None, end)
        if len(word) == 1:
            return name
        for keyword, end in self._keywords.at(text, at):
            if keyword.is_reserved and end >= name.end and _ends_word(text, end):
                is_name = expected is Expected.OPERAND and end == name.end and word in self._names
                is_name = is_name and self._is_variable(word, keyword, text, end)
                return name if is_name else Word(keyword, end)
        if word in self._names.spelt or len(word) > _LONGEST_SPLIT:
            return name
        # Capitals beside small letters, as in `COSt`, are a surer sign than the list of names.
        by_case = _MIXED_CASE.search(word) is not None
        if word in self._names and not by_case:
            return name
        first = self._first(_Run(text, name.end, by_case, set()), at, expected)
        if first and first != name and word.isalpha() and not (by_case or self._names.crowded):
            self.guesses.append(word)
        return first or name

    def _command(self, text: str, at: int) -> Word | None:
        for keyword, end in self._keywords.at(text, at):
            if not keyword.is_command or not keyword.is_reserved and _ASSIGNMENT.match(text, end):
                continue
            # With no space after it, it may be a mistyped word or a name that lacks its LET.
            if _ends_word(text, end) or keyword.word in ("LET", "IF"):
                fits = True
            elif keyword.word == "FOR":
                fits = _FOR_VARIABLE.match(text, end) is not None
            else:
                fits = keyword.word not in TAKE_NOTHING and not _ASSIGNMENT.match(text, end)
                fits = fits or self._names.crowded and _TAKES_ANYTHING.match(text, at) is not None
            return Word(keyword, end) if fits else None
        return None

    def _is_variable(self, word: str, keyword: KeywordToken, text: str, end: int) -> bool:
        """For a keyword that is also a variable: False if an operand follows, as in `LEN a$`."""
        following = _NEXT_WORD.match(text, end)
        letters, sign, operand = following.groups("") if following else ("", "", "")
        if keyword.word_class is WordClass.VALUE or sign:
            return word in self._names.spelt
        if letters in self._keywords:
            return self._keywords[letters].word_class is WordClass.INFIX
        return not (letters or operand)

    def _first(self, run: _Run, at: int, expected: Expected) -> Word | None:
        """Split the run by backtracking so that each word fits the grammar, and give the first."""
        if expected is Expected.STATEMENT:
            return self._command(run.text, at)
        if (at, expected) not in run.dead_ends:
            for word in self._candidates(run, at, expected):
                if word.end >= run.end or self._first(run, word.end, word.next_expected):
                    return word
            run.dead_ends.add((at, expected))
        return None

    def _candidates(self, run: _Run, at: int, expected: Expected) -> Iterator[Word]:
        text = run.text
        if expected is Expected.OPERAND:  # a known name comes before a keyword that it starts with
            known = self._names.spelt if run.by_case else self._names
            for end in range(run.end, at + 1, -1):
                if text[at:end] in known and text[at:end] not in self._keywords:
                    yield Word(None, end)
        for keyword, end in self._keywords.at(text, at):
            if expected is Expected.OPERAND:  # TO can open a slice
                fits = keyword.word_class in (WordClass.PREFIX, WordClass.VALUE)
                fits = fits or keyword.word == "TO" and text[at - 1] in "(,"
            else:  # the others follow the name in SAVE
                fits = keyword.word_class is WordClass.INFIX
                fits = fits or keyword.word in ("CODE", "LINE", "DATA") and text[at - 1] in '"$'
            if fits and (not run.by_case or text[at:end].isupper()):
                yield Word(keyword, end)
        if expected is Expected.OPERATOR:
            return
        if number := _NUMBER.match(text, at):
            yield Word(None, number.end())
            return
        for end in range(run.end, at, -1):
            name = text[at:end]
            is_called = text[end : end + 1] == "("  # an array or a function
            is_letter = len(name) == 1 and (run.by_case or self._names.crowded or is_called)
            if name in self._names or is_letter or name[1:] == "$":
                yield Word(None, end)
