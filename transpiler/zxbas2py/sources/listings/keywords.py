"""Each machine's keywords as people spell them, and the part that each plays in a statement."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from zxruntime.language.dialects import DIALECTS, TS2068, ZX81, Dialect
from zxruntime.language.keywords import FUNCTIONS, INFIX, KEYWORDS, keyword_for


class WordClass(Enum):
    COMMAND = auto()  # starts a statement
    PREFIX = auto()  # stands before an operand: a function, NOT, AT, or a colour inside PRINT
    VALUE = auto()  # is an operand
    INFIX = auto()  # follows an operand


@dataclass(frozen=True)
class KeywordToken:
    word: str  # as this machine's ROM spells it
    code: int
    word_class: WordClass
    is_reserved: bool  # if not, it is a name anywhere but at the start of a statement

    @property
    def is_command(self) -> bool:
        return self.word_class is WordClass.COMMAND or self.word in COLOURS


COLOURS = tuple(k.word for k in KEYWORDS.values() if k.token == "COLOUR")
TAKE_NOTHING = (
    "CONT",
    *(k.word for k in KEYWORDS.values() if k.forms == ("",) and k.token == "COMMAND"),
)
_SYNONYMS = (
    ("GO TO", "GOTO"),
    ("GO SUB", "GOSUB"),
    ("RANDOMIZE", "RANDOMISE", "RAND"),
    ("CONTINUE", "CONT"),
)


def _word_class(word: str) -> WordClass:
    record = keyword_for(word)
    if record.word in FUNCTIONS:
        return WordClass.VALUE if "" in record.forms else WordClass.PREFIX
    if record.word in INFIX:
        return WordClass.INFIX
    is_prefix = word in ("FN", "AT", "TAB", "BIN", "LINE", *COLOURS)
    return WordClass.PREFIX if is_prefix else WordClass.COMMAND


def _squeezed(text: str) -> str:
    return "".join(text.upper().split())


class Vocabulary:
    """A machine's keywords, in either case, and with or without the spaces inside them."""

    def __init__(self, dialect: Dialect) -> None:
        self.by_code = {
            code: KeywordToken(word, code, _word_class(word), code in dialect.charset.keywords)
            for code, word in dialect.charset.all_keywords.items()
        }
        spellings = {keyword.word: keyword for keyword in self.by_code.values()}
        for group in _SYNONYMS:
            spellings |= dict.fromkeys(group, next(spellings[w] for w in group if w in spellings))
        self._by_spelling = {_squeezed(word): keyword for word, keyword in spellings.items()}
        self._spellings = sorted(spellings, key=len, reverse=True)
        self._pattern = re.compile(self.pattern(*WordClass), re.IGNORECASE | re.ASCII)

    def __getitem__(self, word: str) -> KeywordToken:
        return self._by_spelling[_squeezed(word)]

    def __contains__(self, word: str) -> bool:
        return _squeezed(word) in self._by_spelling and self[word].is_reserved

    def words(self, *classes: WordClass) -> list[str]:
        """The spellings in these classes, longest first. The colours count as commands too."""
        kept = {k for k in self.by_code.values() if k.word_class in classes}
        kept |= {k for k in self.by_code.values() if k.is_command and WordClass.COMMAND in classes}
        return [word for word in self._spellings if self[word] in kept]

    def pattern(self, *classes: WordClass) -> str:
        words = "|".join(map(re.escape, self.words(*classes)))
        return words.replace(r"\ ", " *").replace(r"\$", r" *\$")

    def at(self, text: str, at: int) -> list[tuple[KeywordToken, int]]:
        """Every keyword that starts here, with its end, longest first: INT, then IN."""
        found, limit = [], len(text)
        while match := self._pattern.match(text, at, limit):
            found.append((self[match[0]], match.end()))
            limit = match.end() - 1
        return found


VOCABULARIES = {dialect: Vocabulary(dialect) for dialect in DIALECTS.values()}


def any_machine(*classes: WordClass) -> str:
    """A pattern for the keywords of every machine, for use before the machine is known."""
    patterns = [VOCABULARIES[TS2068].pattern(*classes), VOCABULARIES[ZX81].pattern(*classes)]
    if WordClass.COMMAND in classes:  # with no string after it, the word is more likely to be prose
        patterns.append(r'PLAY(?= *(?:"|[A-Z]\$))')
    return f"(?:{'|'.join(patterns)})"
