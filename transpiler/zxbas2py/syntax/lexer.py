"""A line's character codes become tokens, statement by statement.

The machines differ in their codes, so a line is first given a *shape* of the same length: plain
ASCII in which each keyword is KEYWORD, and all that the ROM skips is a space. PLY reads the shape.
"""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from ply import lex

from zxbas2py.syntax.tree import Number, Text
from zxruntime.formats.lines import HIDDEN_SIZE
from zxruntime.language.dialects import Dialect
from zxruntime.language.keywords import KEYWORDS, OPERATORS, keyword_for
from zxruntime.values import fivebyte
from zxruntime.values.reports import Report

_KEYWORD, _BIN, _HIDDEN, _STRAY = "@", "%", "~", "?"
_CONTROLS_WITH_OPERANDS = range(16, 24)  # the colours, AT and TAB
_ROUNDING = 1e-8  # a hidden number this close to its digits only has the ROM's rounding errors
_SIGNS = "\"$:()<>=+-*/;,. '#"

TOKENS = tuple(sorted({k.token for k in KEYWORDS.values() if k.token.isalpha()} - {"BIN"}))
TOKENS += ("NUMBER", "TEXT", "NAME", "STRING_NAME")
TOKENS += ("ASKED", "STRING_ASKED", "PROMPT")  # a name or a bracket that begins an INPUT item


class Token(NamedTuple):
    type: str  # one of TOKENS, a sign, or BAD with a message as its value
    value: Any
    at: int


class Lexer:
    tokens = ("KEYWORD", "BINARY", "NUMBER", "HIDDEN", "TEXT", "NAME", "OPEN_TEXT", "SIGN")
    t_ignore = " "
    t_KEYWORD = _KEYWORD
    t_BINARY = r"%[01 ]*(~{6})?"
    t_NUMBER = r"(\d[\d ]*(\.[\d ]*)?|\.[ ]*\d[\d ]*)(e[ ]*[-+]?[ ]*\d[\d ]*)?(~{6})?"
    t_HIDDEN = r"~+"  # the room that DEF FN keeps for an argument
    t_TEXT = r'("[^"]*")+'
    t_NAME = r"[a-z][a-z\d ]*\$?"
    t_OPEN_TEXT = r'"[^"]*'
    t_SIGN = "."

    def t_error(self, token: Any) -> None:
        raise AssertionError("SIGN matches any character")

    def __init__(self, dialect: Dialect) -> None:
        self._dialect = dialect
        self._charset = dialect.charset
        self._keywords = {c: keyword_for(w).word for c, w in self._charset.all_keywords.items()}
        self._shapes = [self._shape_of(code) for code in range(256)]
        self._lexer = lex.lex(module=self)

    def _shape_of(self, code: int) -> str:
        character = self._charset.characters[code]
        if code in self._keywords:
            return _BIN if self._keywords[code] == "BIN" else _KEYWORD
        if character.isascii() and character.isalnum():
            is_inverse = character.islower() and not self._dialect.has_lower_case
            return _STRAY if is_inverse else character.lower()
        if character == "↑":
            return "^"
        return character if character in _SIGNS else _STRAY

    def _shape(self, codes: bytes) -> str:
        """The shape of the line, up to and including any REM, or up to a line end."""
        shape, at, quoted = [], 0, False
        while at < len(codes):
            code = codes[at]
            piece = self._shapes[code]
            if piece == '"':
                quoted = not quoted
            elif quoted:
                piece = _STRAY
            elif self._charset.characters[code] == "\n":  # whatever length the line claims
                break
            elif code == self._charset.number_mark:
                piece = _HIDDEN * (1 + HIDDEN_SIZE)
            elif code in _CONTROLS_WITH_OPERANDS and self._dialect.has_colour:
                piece = "  " if code < 22 else "   "
            elif code < 16 and piece == _STRAY and self._dialect.has_colour:
                piece = " "
            shape.append(piece)
            if piece == _KEYWORD and self._keywords[code] == "REM":
                break
            at += len(piece)
        return "".join(shape)[: len(codes)]

    def statements(self, codes: bytes) -> Iterator[tuple[list[Token], int]]:
        """Each statement's tokens, and the offset at which it ends. THEN ends a statement."""
        tokens: list[Token] = []
        for token in self.scan(codes):
            if token.type == ":" and self._dialect.counts_statements:
                yield _mark_input_items(tokens), token.at
                tokens = []
                continue
            tokens.append(token)
            if token.type == "THEN":
                yield tokens, token.at + 1
                tokens = []
        yield _mark_input_items(tokens), len(codes)

    def scan(self, codes: bytes) -> list[Token]:
        self._lexer.input(self._shape(codes))
        found = (raw for raw in iter(self._lexer.token, None) if raw.type != "HIDDEN")
        return [self._token(raw.type, raw.value, raw.lexpos, codes) for raw in found]

    def _token(self, kind: str, shape: str, at: int, codes: bytes) -> Token:
        own = codes[at : at + len(shape)]
        match kind:
            case "KEYWORD":
                word = self._keywords[own[0]]
                value = codes[at + 1 :] if word == "REM" else word
                return Token(KEYWORDS[word].token, value, at)
            case "NUMBER" | "BINARY":
                return self._number(shape, own, at)
            case "TEXT":
                text = self._charset.decode(own[1:-1]).replace('""', '"')
                return Token("TEXT", Text(text, at=at), at)
            case "NAME":
                return Token("STRING_NAME" if "$" in shape else "NAME", shape.replace(" ", ""), at)
            case "OPEN_TEXT":
                return Token("BAD", "this string has no closing quote", at)
        sign = "!" if self._charset.characters[own[0]] == "!" else shape
        return Token(OPERATORS[sign].token if sign in OPERATORS else sign, sign, at)

    def _number(self, shape: str, codes: bytes, at: int) -> Token:
        digits = shape.rstrip(_HIDDEN).replace(" ", "").replace(_BIN, "0b0")
        value = int(digits, 2) if digits.startswith("0b") else float(digits)
        try:
            if shape.endswith(_HIDDEN):
                hidden = fivebyte.unpack(codes[-HIDDEN_SIZE:])
            elif isinstance(value, float):
                hidden = fivebyte.unpack(fivebyte.read_literal(digits.upper(), self._dialect))
            elif (hidden := value) > 65535:
                raise Report("6")
        except Report:
            return Token("BAD", "this number is too big for the machine", at)
        if not math.isclose(value, hidden, rel_tol=_ROUNDING):
            value, digits = hidden, ""
        if value == int(value) and abs(value) <= 2**32:
            value = int(value)
        return Token("NUMBER", Number(value, digits, hidden, at=at), at)


def _mark_input_items(tokens: list[Token]) -> list[Token]:
    """In INPUT, an item that begins with a name is asked for, and one in brackets is a prompt."""
    if not tokens or tokens[0].type != "INPUT":
        return tokens
    marks = {"NAME": "ASKED", "STRING_NAME": "STRING_ASKED", "(": "PROMPT"}
    marked, depth, item_begins, in_at = tokens[:1], 0, True, False
    for token in tokens[1:]:
        kind = token.type
        marked.append(token._replace(type=marks.get(kind, kind)) if item_begins else token)
        depth += (kind == "(") - (kind == ")")
        item_begins = depth == 0 and kind in (";", ",", "'", "LINE") and not in_at
        in_at = depth == 0 and kind == "AT" or in_at and (depth > 0 or kind != ",")
    return marked
