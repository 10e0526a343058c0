"""Comments after an apostrophe, which people who know other BASICs add to a listing."""

import re

from zxbas2py.sources.listings.notes import Notes
from zxbas2py.sources.listings.rows import (
    NUMBERED,
    Row,
    bare,
    ends_in_remark,
    ends_in_string,
    is_line,
)

_CODE_BEFORE_COMMENT = re.compile(r"""((?:[^"']|"[^"]*+")*+)(?<!\S)'""")
_MAY_HOLD_APOSTROPHE = re.compile(r"PRINT|INPUT|[:=,(]\s*$", re.IGNORECASE)
_ESCAPED_QUOTE = re.compile(r'[\\%]"')


def without_comments(rows: list[Row], notes: Notes) -> list[Row]:
    """Strip apostrophe comments, if the listing surely has them.

    On a Spectrum, an apostrophe in a PRINT or an INPUT starts a new row. So the listing must have
    an apostrophe where it cannot mean that, and no line with several statements.
    """
    if not any("'" in row.text for row in rows):
        return rows
    codes = [_code(row.text) for row in rows]
    lines = [code for code in codes if is_line(code)]
    if any(":" in _statements(line) for line in lines) or not _has_sure_comment(rows, codes):
        return rows
    notes.warn("skipped text", "the text after each apostrophe was skipped as a comment")
    return [Row(row.place, code) for row, code in zip(rows, codes, strict=True)]


def _statements(line: str) -> str:
    return bare(line.lstrip(" \t0123456789"))


def _code(text: str) -> str:
    """A row without its comment. A line that is all comment becomes a REM, to keep its number."""
    found = _CODE_BEFORE_COMMENT.match(text)
    if not found or _ESCAPED_QUOTE.search(code := found[1].rstrip()):
        return text
    if not (numbered := NUMBERED.match(code)):
        return text if code else ""
    if not numbered[2]:
        return f"{code} REM {text[found.end() :].strip()}"
    return code if is_line(code) and not ends_in_remark(numbered[2]) else text


def _has_sure_comment(rows: list[Row], codes: list[str]) -> bool:
    """True if a comment is on a line that cannot hold an apostrophe, or on the row below it."""
    is_closed = False
    for row, code in zip(rows, codes, strict=True):
        if code:
            statements = _statements(code)
            is_open = _MAY_HOLD_APOSTROPHE.search(statements) or ends_in_string(code)
            is_remark = code == row.text and ends_in_remark(statements)
            is_closed = is_line(code) and not (is_open or is_remark)
        if is_closed and code != row.text:
            return True
    return False
