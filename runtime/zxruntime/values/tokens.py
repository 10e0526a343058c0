"""The text that VAL or a numeric INPUT is given, cut into tokens."""

import re
from typing import NamedTuple

from zxruntime.language.dialects import ZX81, Dialect
from zxruntime.language.keywords import SPELLINGS, keyword_for
from zxruntime.values.reports import Report

# The kinds of token that carry text. Any other token's kind is its keyword or its sign.
NUMBER, BINARY_NUMBER, STRING, NAME, END = "number", "binary", "string", "name", "end"


class Token(NamedTuple):
    kind: str
    text: str = ""


class _Spelling(NamedTuple):
    """What the ROMs read differently. In a pattern, `_` stands for whatever `gap` skips."""

    gap: str
    letters: str
    number: str
    string: str


_SPECTRUM = _Spelling(
    # A colour control hides one more character, and AT or TAB two.
    gap=r"(?:[\x10-\x15].|[\x16\x17]..|[\x00-\x09\x0b-\x20])",
    letters="A-Za-z",
    # A space ends the digits before the point, but not those after it.
    number=r"(?:[0-9]+(?:\._(?:[0-9]_)*)?|\._(?:[0-9]_)+)(?:[Ee]_[-+]?_[0-9]+)?",
    string=r'"(?:[^"\n]|"")*"',
)
_ZX81 = _Spelling(
    gap=" ",
    letters="A-Z",
    number=r"(?:(?:[0-9]_)+(?:\._(?:[0-9]_)*)?|\._(?:[0-9]_)*)(?:E_[-+]?_(?:[0-9]_)*)?",
    string=r'"[^"\n]*"',
)


class Tokeniser:
    def __init__(self, dialect: Dialect) -> None:
        charset, spelling = dialect.charset, _ZX81 if dialect is ZX81 else _SPECTRUM
        self._characters = charset.keyword_characters
        self._kinds = {
            c: keyword_for(word).word for word, c in self._characters.items()
        } | SPELLINGS
        self._flags = re.IGNORECASE if dialect.has_lower_case else re.NOFLAG
        self._gap = re.compile(spelling.gap, re.DOTALL)
        letters, binary = spelling.letters, self._characters.get("BIN", "(?!)")
        self._token = re.compile(
            (
                rf"_(?:(?P<{NUMBER}>{spelling.number})|{binary}(?P<{BINARY_NUMBER}>_(?:[01]_)*)"
                rf"|(?P<{NAME}>[{letters}]_(?:\$|(?:[{letters}0-9]_)*))"
                rf"|(?P<{STRING}>{spelling.string})|(?P<{END}>\n|\Z)|(?P<sign>.))"
            ).replace("_", spelling.gap + "*+"),
            re.DOTALL,
        )

    def tokens(self, text: str) -> list[Token]:
        """The last is END. The text's keywords must be single characters already."""
        tokens: list[Token] = []
        for match in self._token.finditer(text):
            kind = match.lastgroup or END
            found = match[kind]
            if kind == END:
                return [*tokens, Token(END)]
            if kind == STRING:
                tokens.append(Token(STRING, found[1:-1].replace('""', '"')))
            elif kind == NUMBER:
                # The ZX81 takes missing digits, after a lone point or after the E, for 0.
                digits = self._gap.sub("", found).upper()
                tokens.append(Token(NUMBER, "0" + digits + "0" * (digits[-1] in "E+-")))
            elif kind == "sign":
                tokens.append(Token(self._kinds.get(found, found)))
            else:
                tokens.append(Token(kind, self._gap.sub("", found).lower()))
        raise Report("C")

    def join_keywords(self, typed: str) -> str:
        """Turn each keyword that is spelt out, outside quotes, into its one character."""

        def character(match: re.Match[str]) -> str:
            return by_letters[match[1].replace(" ", "").upper()] if match[1] else match[0]

        by_letters = {word.replace(" ", ""): c for word, c in self._characters.items()}
        words = "|".join(map(_whole_word, sorted(self._characters, key=len, reverse=True)))
        # The second choice passes over the rest of a name, so that SCORE does not hold OR.
        pattern = rf' *({words}) *|"[^"]*"|[A-Za-z]+'
        return re.sub(pattern, character, typed, flags=self._flags | re.ASCII)


def _whole_word(keyword: str) -> str:
    pattern = " ?".join(map(re.escape, keyword.split()))
    return pattern + "(?![A-Za-z])" if keyword[-1].isalpha() else pattern
