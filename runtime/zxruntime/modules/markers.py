"""Which BASIC statement each row of a module belongs to, read from its line markers."""

import re
from types import CodeType
from typing import NamedTuple

from zxruntime.formats.lines import Place

# Every run needs the map for its last report, and a regex is far quicker than `tokenize`.
_STRING_OR_COMMENT = re.compile(
    r"""("{3}|'{3}|["'])(?:[^"'\\]++|\\.|(?!\1).)*+\1|#[^\n]*""", re.DOTALL
)
# Another comment, such as a linter's, may stand before or after the marker.
_PLACE = r"([0-9]{1,5})(?::([0-9]{1,3}))?"
_MARKER = re.compile(rf"#\s*(?=[0-9t])(?:{_PLACE})?\s*(?:to {_PLACE})?\s*(?:#|$)")


class LogicalLine(NamedTuple):
    """A simple Python statement or the head of a compound one, however many rows it fills."""

    rows: range  # counted from 1
    code: str  # on one row, with no comments and with every string emptied
    place: Place | None  # from its marker
    closed_by: Place | None = None  # for the head of a loop, its NEXT or its GO TO back


def written(place: Place) -> str:
    """A place as a marker writes it: "20", or "20:3"."""
    line, statement = place
    return f"{line}:{statement}" if statement > 1 else str(line)


def _place(line: str | None, statement: str | None) -> Place | None:
    return (int(line), int(statement or 1)) if line else None


def _blanked(match: re.Match[str]) -> str:
    found = match[0]
    return found if found[0] == "#" else "\\\n" * found.count("\n") + '""'


class SourceMap:
    def __init__(self, source: str) -> None:
        self.rows = source.split("\n")
        self.logical_lines: list[LogicalLine] = []
        self._by_row: dict[int, LogicalLine] = {}
        pieces: list[str] = []
        first, depth = 1, 0
        place = closed_by = None
        for row, text in enumerate(_STRING_OR_COMMENT.sub(_blanked, source).split("\n"), 1):
            code, _, comment = text.partition("#")
            if not (code := code.strip()):
                continue
            if not pieces:
                first, place, closed_by = row, None, None
            pieces.append(code.removesuffix("\\"))
            if comment and (marker := _MARKER.search("#" + comment)):
                place, closed_by = _place(marker[1], marker[2]), _place(marker[3], marker[4])
            count = code.count
            depth += count("(") + count("[") + count("{") - count(")") - count("]") - count("}")
            if depth <= 0 and code[-1] != "\\":
                logical = LogicalLine(range(first, row + 1), " ".join(pieces), place, closed_by)
                self.logical_lines.append(logical)
                self._by_row.update(dict.fromkeys(logical.rows, logical))
                pieces, depth = [], 0
        self.has_markers = any(logical.place for logical in self.logical_lines)

    def at(self, row: int | None) -> LogicalLine | None:
        return self._by_row.get(row or 0)

    def marked(self, row: int | None) -> LogicalLine | None:
        logical = self.at(row)
        return logical if logical and logical.place else None

    def text(self, logical: LogicalLine) -> str:
        """The source on one row, without a final marker."""
        rows = self.rows[logical.rows.start - 1 : logical.rows.stop - 1]
        text = " ".join(row.strip() for row in rows)
        code, _, comment = text.rpartition("#")
        return code.rstrip() if _MARKER.fullmatch("#" + comment) else text

    def last_marked(self, function: CodeType) -> LogicalLine | None:
        """The last marker in a function, even one on a line that Python compiles to nothing."""
        row = max(row or 0 for _, _, row in function.co_lines())
        head = self.at(function.co_firstlineno)
        margin = self._indent(head) if head else 0
        last = None
        for logical in self.logical_lines:
            if logical.rows.start > row and self._indent(logical) <= margin:
                break
            if logical.place and logical.rows.stop > function.co_firstlineno:
                last = logical
        return last

    def _indent(self, logical: LogicalLine) -> int:
        text = self.rows[logical.rows.start - 1]
        return len(text) - len(text.lstrip())
