"""Comments after an apostrophe, which people who know other BASICs add to a listing."""

import re

from zxbas2py.sources.listings.notes import Notes
from zxbas2py.sources.listings.rows import Row, bare, ends_in_remark, ends_in_string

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
    codes = [Row(row.place, _code(row)) for row in rows]
    has_colon = any(":" in bare(code.rest) for code in codes if code.is_line)
    if has_colon or not _has_sure_comment(rows, codes):
        return rows
    notes.warn("skipped text", "the text after each apostrophe was skipped as a comment")
    return codes


def _code(row: Row) -> str:
    """A row without its comment. A line that is all comment becomes a REM, to keep its number."""
    found = _CODE_BEFORE_COMMENT.match(row.text)
    if not found or _ESCAPED_QUOTE.search(found[1]):
        return row.text
    code = Row(row.place, found[1].rstrip())
    if code.is_numbered and not code.rest:
        return f"{code.text} REM {row.text[found.end() :].strip()}"
    return (
        code.text if not code.text or code.is_line and not ends_in_remark(code.rest) else row.text
    )


def _has_sure_comment(rows: list[Row], codes: list[Row]) -> bool:
    """True if a comment is on a line that cannot hold an apostrophe, or on the row below it."""
    is_closed = False
    for row, code in zip(rows, codes, strict=True):
        if code.text:
            is_open = _MAY_HOLD_APOSTROPHE.search(bare(code.rest)) or ends_in_string(code.text)
            is_closed = code.is_line and not (
                is_open or ends_in_remark(code.rest) and code.text == row.text
            )
        if is_closed and code.text != row.text:
            return True
    return False
