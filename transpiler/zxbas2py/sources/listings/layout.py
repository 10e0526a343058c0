"""Rows of text to numbered lines: comments, continuations and labels."""

import re
from itertools import zip_longest

from zxbas2py.errors import TranslationError
from zxbas2py.notices import excerpt
from zxbas2py.sources.listings.characters import as_digits
from zxbas2py.sources.listings.comments import without_comments
from zxbas2py.sources.listings.directives import Directives
from zxbas2py.sources.listings.notes import Notes
from zxbas2py.sources.listings.numbered import NumberedRows
from zxbas2py.sources.listings.rows import (
    LABEL,
    UNNUMBERED,
    Row,
    TextLine,
    bare,
    ends_in_string,
    is_prose,
    is_statement,
    starts_with_command,
)
from zxbas2py.sources.listings.wrapping import MOST_WRAPS
from zxruntime.formats.lines import HIGHEST_LINE

LONGEST_TEXT = 500_000  # of one line: enough for the longest, with every byte an escape
# How zmakebas and zxtext2p number a listing with labels. BASin differs only in its step.
_FIRST_NUMBER, _USUAL_STEP, _BASIN_STEP = 10, 2, 10
_MISTYPED_NUMBER = re.compile(r"\s*([0-9OoIl]{2,4})")
_CONTINUED = re.compile(r"(?<!\\)(\\++)([ \t]*)$")


def numbered_lines(rows: list[Row], directives: Directives, notes: Notes) -> list[TextLine]:
    """The lines in the order written. A line with no text is a number typed alone."""
    rows = _joined([row for row in rows if not directives.take(row)], directives)
    for row in rows:
        if len(row.text) > LONGEST_TEXT:
            raise TranslationError(f"line {row.place} of the file is too long for a BASIC line")
        if directives.verbatim and row.text.strip() and not row.is_numbered:
            raise TranslationError(
                f"line {row.place} of the file has no number: {excerpt(row.text)}"
            )
    if directives.verbatim:
        return [TextLine(row) for row in rows if row.is_numbered]
    if _has_no_numbers(rows):
        step = _BASIN_STEP if directives.hint == "basin" else _USUAL_STEP
        return _with_numbers(_unnumbered(rows, notes), step)
    rows = without_comments(rows, notes)
    typos = {}
    for at, row in enumerate(rows):
        if typo := _mistyped_number(row):
            typos[row.place] = typo
            rows[at] = Row(row.place, row.text.replace(typo, as_digits(typo), 1))
    lines = NumberedRows(rows, notes).lines()
    for line in lines:
        if line.place in typos:  # it sorts by its corrected number, but fails the syntax check
            line.text = f"{typos[line.place]} {line.text}"
    return lines


def _mistyped_number(row: Row) -> str | None:
    """The row's line number, if it has O for 0 or l for 1."""
    found = _MISTYPED_NUMBER.match(row.text)
    if not found or found[1].isdecimal() or row.is_line:
        return None
    for length in range(len(found[1]), 1, -1):  # the last letters may start the command
        typo, rest = found[1][:length], row.text[found.start(1) + length :]
        is_spaced, rest = rest[:1].isspace(), rest.lstrip()
        if starts_with_command(rest) if typo.isalpha() or not is_spaced else is_statement(rest):
            return typo if is_statement(rest) else None
    return None


def _joined(rows: list[Row], directives: Directives) -> list[Row]:
    """Joins each row that ends in a backslash to the next."""
    joined: list[Row] = []
    pieces: list[str] = []
    for place, (row, following) in enumerate(zip_longest(rows, rows[1:])):
        # BASin drops the indentation of a continued line, even inside a string.
        text = row.text.lstrip() if pieces and directives.hint == "basin" else row.text
        end = _CONTINUED.search(text) if text.rstrip().endswith("\\") else None
        # Before another line, the backslash is the last character of a REM.
        if end and following and not (following.is_line and _ends_outside_string(pieces, text)):
            pieces.append(text[: end.end(1) - 1])
            directives.hint = directives.hint or "zmakebas"
            continue
        if end and bare(text[: end.start()]).rstrip().endswith(":"):
            text = text[: end.start()]
        joined.append(Row(rows[place - len(pieces)].place, "".join(pieces) + text))
        pieces = []
    return joined


def _ends_outside_string(pieces: list[str], text: str) -> bool:
    return not ends_in_string(re.sub(r"^\s*[0-9]*", "", "".join(pieces[-MOST_WRAPS:]) + text))


def _has_no_numbers(rows: list[Row]) -> bool:
    """True if the listing is written with labels, in which case numbers are optional."""
    texts = [row.text for row in rows if row.text.strip()]
    # With no statement after it, `500+5` may be the end of a wrapped sum.
    has_step = any(line.step and is_statement(line.text) for line in map(TextLine, rows))
    if has_step or any(map(LABEL.match, texts)):
        return True
    if any(row.is_line or _mistyped_number(row) for row in rows):
        return False
    return 5 * sum(map(is_statement, texts)) > 3 * len(texts)


def _unnumbered(rows: list[Row], notes: Notes) -> list[TextLine]:
    lines: list[TextLine] = []
    for row in rows:
        line = TextLine(row)
        may_be_typo = lines and row.text.strip() and not is_prose(line.text)
        if line.labels or line.step or is_statement(line.text) or may_be_typo:
            lines.append(line)
        else:
            notes.skip(row)
    return lines


def _with_numbers(lines: list[TextLine], usual_step: int) -> list[TextLine]:
    """Numbers the lines that lack it. A label or a number alone belongs to the next line."""
    merged: list[TextLine] = []
    for line in lines:
        if merged and not merged[-1].text and UNNUMBERED in (line.number, merged[-1].number):
            alone = merged.pop()
            line.number = max(alone.number, line.number)
            line.labels, line.step = alone.labels + line.labels, line.step or alone.step
        merged.append(line)
    given = {line.number for line in merged}
    for first, gap in (_FIRST_NUMBER, usual_step), (1, 1):
        numbers = [first - gap]
        for line in merged:
            numbers.append(numbers[-1] + gap if line.number == UNNUMBERED else line.number)
            gap = line.step or gap
        chosen = zip(merged, numbers[1:], [*numbers[2:], HIGHEST_LINE + 1], strict=True)
        clashes = [t for t, n, after in chosen if n != t.number and (n >= after or n in given)]
        if not clashes:
            for line, number in zip(merged, numbers[1:], strict=True):
                line.number = number
            return merged
    raise TranslationError(f"no line number is free for line {clashes[0].place} of the file")
