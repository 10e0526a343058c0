"""Rows of text to numbered lines: comments, continuations and labels."""

import re
from dataclasses import replace

from zxbas2py.errors import TranslationError
from zxbas2py.notices import excerpt
from zxbas2py.sources.listings.characters import as_digits
from zxbas2py.sources.listings.comments import without_comments
from zxbas2py.sources.listings.directives import Directives
from zxbas2py.sources.listings.notes import Notes
from zxbas2py.sources.listings.numbered import NumberedRows
from zxbas2py.sources.listings.rows import (
    LABEL,
    NUMBERED,
    STEP,
    Row,
    TextLine,
    bare,
    ends_in_string,
    is_line,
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
    if directives.verbatim:
        return [_verbatim(row) for row in rows if row.text.strip()]
    if _has_no_numbers(rows):
        step = _BASIN_STEP if directives.hint == "basin" else _USUAL_STEP
        return _with_numbers(_unnumbered(rows, notes), step)
    rows = without_comments(rows, notes)
    typos = {row.place: typo for row in rows if (typo := _mistyped_number(row.text))}
    lines = NumberedRows([_corrected(row, typos.get(row.place)) for row in rows], notes).lines()
    # A mistyped line sorts by its corrected number, and keeps the typo for the syntax check.
    return [
        replace(line, text=f"{typos[line.place]} {line.text}") if line.place in typos else line
        for line in lines
    ]


def _mistyped_number(text: str) -> str | None:
    """The row's line number, if it has O for 0 or l for 1."""
    found = _MISTYPED_NUMBER.match(text)
    if not found or found[1].isdecimal() or is_line(text):
        return None
    for length in range(len(found[1]), 1, -1):  # the last letters may start the command
        typo, rest = found[1][:length], text[found.start(1) + length :]
        is_spaced, rest = rest[:1].isspace(), rest.lstrip()
        if starts_with_command(rest) if typo.isalpha() or not is_spaced else is_statement(rest):
            return typo if is_statement(rest) else None
    return None


def _corrected(row: Row, typo: str | None) -> Row:
    return Row(row.place, row.text.replace(typo, as_digits(typo), 1)) if typo else row


def _joined(rows: list[Row], directives: Directives) -> list[Row]:
    """Joins each row that ends in a backslash to the next."""
    joined: list[Row] = []
    pieces: list[str] = []
    for place, row in enumerate(rows):
        # BASin drops the indentation of a continued line, even inside a string.
        text = row.text.lstrip() if pieces and directives.hint == "basin" else row.text
        following = rows[place + 1].text if place + 1 < len(rows) else None
        end = _CONTINUED.search(text) if text.rstrip().endswith("\\") else None
        # Before another line, the backslash is the last character of a REM.
        if (
            end
            and following is not None
            and not (is_line(following) and _ends_outside_string(pieces, text))
        ):
            pieces.append(text[: end.end(1) - 1])
            directives.suggest("zmakebas")
            continue
        if end and bare(text[: end.start()]).rstrip().endswith(":"):
            text = text[: end.start()]
        joined.append(Row(rows[place - len(pieces)].place, "".join(pieces) + text))
        pieces = []
    return joined


def _ends_outside_string(pieces: list[str], text: str) -> bool:
    return not ends_in_string(re.sub(r"^\s*[0-9]*", "", "".join(pieces[-MOST_WRAPS:]) + text))


def _verbatim(row: Row) -> TextLine:
    if not NUMBERED.match(row.text):
        raise TranslationError(f"line {row.place} of the file has no number: {excerpt(row.text)}")
    return TextLine.of(row)


def _has_no_numbers(rows: list[Row]) -> bool:
    """True if the listing is written with labels, in which case numbers are optional."""
    texts = [row.text for row in rows if row.text.strip()]
    numbered = filter(None, map(NUMBERED.match, texts))
    if any(map(LABEL.match, texts)) or any(map(_has_step, numbered)):
        return True
    if any(is_line(text) or _mistyped_number(text) for text in texts):
        return False
    return 5 * sum(map(is_statement, texts)) > 3 * len(texts)


def _has_step(numbered: re.Match[str]) -> bool:
    """True for `500+5` before a statement. Alone, it may be the end of a wrapped sum."""
    step = STEP.match(numbered.string, numbered.end(1))
    return step is not None and is_statement(numbered.string[step.end() :])


def _unnumbered(rows: list[Row], notes: Notes) -> list[TextLine]:
    lines: list[TextLine] = []
    for row in rows:
        text = row.text.lstrip()
        line = TextLine.of(row)
        is_marked = line.labels or line.step
        if is_marked or is_statement(line.text) or lines and text and not is_prose(line.text):
            lines.append(line)
        else:
            notes.skip(row)
    return lines


def _with_numbers(lines: list[TextLine], usual_step: int) -> list[TextLine]:
    """Numbers the lines that lack it. A label or a number alone belongs to the next line."""
    merged: list[TextLine] = []
    for line in lines:
        if merged and not merged[-1].text and (line.number is None or merged[-1].number is None):
            alone = merged.pop()
            number = alone.number if line.number is None else line.number
            labels, step = alone.labels + line.labels, line.step or alone.step
            line = replace(line, number=number, labels=labels, step=step)
        merged.append(line)
    given = {line.number for line in merged if line.number is not None}
    for first, gap in (_FIRST_NUMBER, usual_step), (1, 1):
        numbers = [first - gap]
        for line in merged:
            numbers.append(numbers[-1] + gap if line.number is None else line.number)
            gap = line.step or gap
        chosen = zip(merged, numbers[1:], [*numbers[2:], HIGHEST_LINE + 1], strict=True)
        clash = next(
            (t for t, n, after in chosen if t.number is None and (n >= after or n in given)), None
        )
        if not clash:
            return [replace(t, number=n) for t, n in zip(merged, numbers[1:], strict=True)]
    raise TranslationError(f"no line number is free for line {clash and clash.place} of the file")
