"""Listings that a screen or a printer has cut at a fixed column, even inside a word."""

import re
from collections.abc import Iterator, Sequence
from textwrap import dedent

from zxbas2py.sources.listings.keywords import TAKE_NOTHING
from zxbas2py.sources.listings.rows import (
    NUMBERED,
    Row,
    bare,
    continues,
    ends_in_remark,
    ends_in_string,
    is_prose,
)

MOST_WRAPS = 200
_SCREEN_WIDTHS = (32, 40, 64, 80)
_NUMBER_COLUMNS = 4
_HEADING = re.compile(r"\s*(?:[A-Z][a-z]{2,}(?: +\w+)*:?|([-=~*_])\1{2,}[-=~*_ ]*)\s*")
_MISTYPED_LINE = re.compile(r" *[0-9]+0 [A-Z]{3,}(?<!THEN)(?<!STEP)(?<!AND)\b")
_UNDERLINE = re.compile(r"\s*[-=~]{3,}[-=~ ]*")
_FINISHED = re.compile(rf"(?:^|:|THEN) *(?:{'|'.join(TAKE_NOTHING)}) *$", re.IGNORECASE)


def cut_rows(rows: list[Row], starts: Sequence[bool]) -> tuple[list[Row], int | None]:
    """The rows as the screen had them, and its width if it cut them.

    `starts` tells for each row whether it surely starts a line.
    """
    if not any(starts):
        return rows, None
    body = range(starts.index(True), len(starts) - starts[::-1].index(True))
    for shown, least in _as_shown(rows, starts, body):
        width = max(len(shown[place].text) for place in body)
        if width in _SCREEN_WIDTHS and _is_cut(shown, starts, body, width, least):
            return shown, width
    width = max(len(rows[place].text) for place in body)
    return rows, width if _is_cut(rows, starts, body, width, least=3) else None


def _as_shown(
    rows: list[Row], starts: Sequence[bool], body: range
) -> Iterator[tuple[list[Row], int]]:
    """Guesses at the screen's rows, since a page may have padded, indented or trimmed them.

    Each guess comes with the number of full rows that would confirm it.
    """
    yield rows, 1
    rows = [Row(row.place, row.text.rstrip()) for row in rows]
    yield rows, 1
    first = rows[body.start].text
    block = "\n".join(rows[place].text for place in body)
    if margin := len(first) - len(dedent(block).partition("\n")[0]):
        yield [Row(row.place, re.sub(rf"^\s{{0,{margin}}}", "", row.text)) for row in rows], 1
    yield [_aligned(row) if start else row for row, start in zip(rows, starts, strict=True)], 2


def _aligned(row: Row) -> Row:
    numbered = NUMBERED.match(row.text)
    return Row(row.place, " " * (_NUMBER_COLUMNS - numbered.end(1)) + row.text) if numbered else row


def _is_cut(rows: list[Row], starts: Sequence[bool], body: range, width: int, least: int) -> bool:
    """True if most rows that have a continuation are exactly `width` long."""
    full = short = quotes = 0
    for place in range(body.start + 1, len(rows)):
        before = rows[place - 1].text
        quotes = before.count('"') + (0 if starts[place - 1] else quotes)
        if starts[place] or not rows[place].text.strip() or not before.strip():
            if place >= body.stop:
                break
        elif _MISTYPED_LINE.match(rows[place].text):
            continue
        elif len(before) == width:
            full += 1
        elif place > body.stop:
            break
        # A row's last space may have been trimmed, or any number of them inside a string.
        elif not (width in _SCREEN_WIDTHS and (quotes % 2 or len(before) == width - 1)):
            short += 1
        elif len(before) + len(rows[place].text.split()[0]) >= width:
            short += 1  # but its next word would not have fitted, so this may be word wrap
    return full >= least and full >= 2 * short


def is_heading(line: str, row: str, below: str) -> bool:
    """True if a row under a full one is other text, and not the rest of `line`."""
    if ends_in_string(line):
        return False
    if _UNDERLINE.fullmatch(below) and not ends_in_remark(line):
        return True
    if ends_in_remark(line) or continues(line, row) and not _UNDERLINE.fullmatch(row):
        return False
    if _FINISHED.search(bare(line)):
        return True
    return _HEADING.fullmatch(row) is not None or is_prose(row) and not re.search('[:;"=(]', row)
