"""Listings that a screen or a printer has cut at a fixed column, even inside a word."""

import re
from collections.abc import Iterator
from textwrap import dedent

from zxbas2py.sources.listings.looks import Row

MOST_WRAPS = 200
_SCREEN_WIDTHS = (32, 40, 64, 80)
_NUMBER_COLUMNS = 4
_MISTYPED_LINE = re.compile(r" *[0-9]+0 [A-Z]{3,}(?<!THEN)(?<!STEP)(?<!AND)\b")


def body_of(rows: list[Row]) -> range:
    """The indexes of the rows from the first that is surely a line to the last."""
    sure = [at for at, row in enumerate(rows) if row.is_line]
    return range(sure[0], sure[-1] + 1) if sure else range(0)


def cut_rows(rows: list[Row]) -> tuple[list[Row], int]:
    """The rows as the screen had them, and its width if it cut them, or else 0."""
    if not (body := body_of(rows)):
        return rows, 0
    for shown, least in _as_shown(rows, body):
        width = max(len(shown[place].text) for place in body)
        if width in _SCREEN_WIDTHS and _is_cut(shown, body, width, least):
            return shown, width
    width = max(len(rows[place].text) for place in body)
    return rows, width if _is_cut(rows, body, width, least=3) else 0


def _as_shown(rows: list[Row], body: range) -> Iterator[tuple[list[Row], int]]:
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
    widths = (_NUMBER_COLUMNS + len(row.after_number) if row.is_line else 0 for row in rows)
    yield [Row(row.place, row.text.rjust(n)) for row, n in zip(rows, widths, strict=True)], 2


def _is_cut(rows: list[Row], body: range, width: int, least: int) -> bool:
    """True if most rows that have a continuation are exactly `width` long."""
    full = short = quotes = 0
    for place in range(body.start + 1, len(rows)):
        before = rows[place - 1].text
        quotes = before.count('"') + (0 if rows[place - 1].is_line else quotes)
        if rows[place].is_line or not rows[place].text.strip() or not before.strip():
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
