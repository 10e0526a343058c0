"""Source as rows of coloured spans, each row with the BASIC line that it belongs to."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pygments.lexer import Lexer, RegexLexer
from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Name, Number, Operator, String, Text, is_token_subtype

from zxbas2py.sources.listings.hidden_numbers import NUMBER
from zxbas2py.sources.listings.keywords import WordClass, any_machine
from zxbas2py.sources.program import Line
from zxruntime.modules.markers import SourceMap

_LINE_NUMBER = r"[ \t]*([0-9]{1,5})\b"
# The style sheet's class for each kind of token. The first that fits is used.
_CLASSES = (
    (Comment, "comment"),
    (String, "string"),
    (Number, "number"),
    (Keyword, "keyword"),
    (Operator.Word, "keyword"),
    (Name.Label, "label"),
    (Name.Function, "label"),
    (Name.Class, "label"),
)


class ColouredRow(NamedTuple):
    line: int | None
    spans: list[tuple[str, str]]  # a class, which may be empty, and its text


class _BasicLexer(RegexLexer):
    """A lexer for colouring only. It knows every machine's keywords, and no notation's escapes."""

    flags = re.IGNORECASE | re.MULTILINE
    tokens = {
        "root": [
            (r"^[ \t]*#.*|REM\b.*", Comment),
            (rf"^{_LINE_NUMBER}|@\w+:?", Name.Label),
            (r'"(?:\\.|[^"\n])*"?', String),
            (rf"(?=[a-z]){any_machine(*WordClass)}(?![a-z$])", Keyword),
            (r"[a-z][a-z0-9]*\$?", Name),
            (NUMBER, Number),
            (r".|\n", Text),
        ]
    }


def basic_rows(text: str, lines: Sequence[Line] = ()) -> list[ColouredRow]:
    """A listing's rows. `lines` were read from it, and show any that is unnumbered or wrapped."""
    starts, rows = {line.file_line: line for line in lines}, []
    line: Line | None = None
    for at, spans in enumerate(_spans(text, _BasicLexer()), 1):
        row = "".join(piece for _, piece in spans).strip("\\ \t")
        line = starts.get(at, line if line and row and row in line.typed else None)
        spelt = re.match(_LINE_NUMBER, row)
        rows.append(ColouredRow(line.number if line else int(spelt[1]) if spelt else None, spans))
    return rows


def python_rows(text: str) -> list[ColouredRow]:
    markers = SourceMap(text)
    rows = []
    for at, spans in enumerate(_spans(text, PythonLexer()), 1):
        logical = markers.at(at)
        place = logical and (logical.place or logical.closed_by)
        rows.append(ColouredRow(place[0] if place else None, spans))
    return rows


def _spans(text: str, lexer: Lexer) -> list[list[tuple[str, str]]]:
    rows: list[list[tuple[str, str]]] = [[]]
    for _, token, value in lexer.get_tokens_unprocessed(text + "\n"):
        style = next((name for kind, name in _CLASSES if is_token_subtype(token, kind)), "")
        for at, piece in enumerate(value.split("\n")):
            if at:
                rows.append([])
            row = rows[-1]
            if row and row[-1][0] == style:
                row[-1] = style, row[-1][1] + piece
            elif piece:
                row.append((style, piece))
    return rows[:-1]
