"""Rows of text to numbered lines: comments, continuations and labels."""

import re
from itertools import zip_longest

from zxbas2py.errors import TranslationError
from zxbas2py.notices import excerpt
from zxbas2py.sources.listings import looks
from zxbas2py.sources.listings.characters import as_digits
from zxbas2py.sources.listings.directives import Directives
from zxbas2py.sources.listings.looks import LABEL, UNNUMBERED, Row, TextLine
from zxbas2py.sources.listings.notes import Notes
from zxbas2py.sources.listings.numbered import NumberedRows
from zxbas2py.sources.listings.wrapping import MOST_WRAPS
from zxruntime.formats.lines import HIGHEST_LINE

LONGEST_TEXT = 500_000  # of one line: enough for the longest, with every byte an escape
# How zmakebas and zxtext2p number a listing with labels. BASin differs only in its step.
_FIRST_NUMBER, _USUAL_STEP, _BASIN_STEP = 10, 2, 10
_MISTYPED_NUMBER = re.compile(r"\s*([0-9OoIl]{2,4})")
_CONTINUED = re.compile(r"(?<!\\)(\\++)([ \t]*)$")
_CODE_BEFORE_COMMENT = re.compile(r"""((?:[^"']|"[^"]*+")*+)(?<!\S)'""")
_MAY_HOLD_APOSTROPHE = re.compile(r"PRINT|INPUT|[:=,(]\s*$", re.IGNORECASE)
_ESCAPED_QUOTE = re.compile(r'[\\%]"')


def numbered_lines(rows: list[Row], directives: Directives, notes: Notes) -> list[TextLine]:
    """The lines in the order written. A line with no text is a number typed alone."""
    rows = _joined([row for row in rows if not directives.take(row)], directives)
    for row in rows:
        where = f"line {row.place} of the file"
        if len(row.text) > LONGEST_TEXT:
            raise TranslationError(f"{where} is too long for a BASIC line")
        if directives.verbatim and row.text.strip() and not row.is_numbered:
            raise TranslationError(f"{where} has no number: {excerpt(row.text)}")
    if directives.verbatim:
        return [TextLine(row) for row in rows if row.is_numbered]
    if _has_no_numbers(rows):
        step = _BASIN_STEP if directives.hint == "basin" else _USUAL_STEP
        return _with_numbers(_unnumbered(rows, notes), step)
    rows = _without_comments(rows, notes)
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


def _without_comments(rows: list[Row], notes: Notes) -> list[Row]:
    """Strip the apostrophe comments of other BASICs, if the listing surely has them.

    On a Spectrum, an apostrophe in a PRINT or an INPUT starts a new row. So the listing must have
    an apostrophe where it cannot mean that, and no line with several statements.
    """
    if not any("'" in row.text for row in rows):
        return rows
    codes = [Row(row.place, _before_comment(row)) for row in rows]
    has_colon = any(":" in looks.bare(code.rest) for code in codes if code.is_line)
    if has_colon or not _has_sure_comment(rows, codes):
        return rows
    notes.warn("skipped text", "the text after each apostrophe was skipped as a comment")
    return codes


def _before_comment(row: Row) -> str:
    """A row without its comment. A line that is all comment becomes a REM, to keep its number."""
    found = _CODE_BEFORE_COMMENT.match(row.text)
    if not found or _ESCAPED_QUOTE.search(found[1]):
        return row.text
    code = Row(row.place, found[1].rstrip())
    if code.is_numbered and not code.rest:
        return f"{code.text} REM {row.text[found.end() :].strip()}"
    is_comment = not code.text or code.is_line and not looks.ends_in_remark(code.rest)
    return code.text if is_comment else row.text


def _has_sure_comment(rows: list[Row], codes: list[Row]) -> bool:
    """True if a comment is on a line that cannot hold an apostrophe, or on the row below it."""
    is_closed = False
    for row, code in zip(rows, codes, strict=True):
        if code.text:
            may_hold = _MAY_HOLD_APOSTROPHE.search(looks.bare(code.rest))
            is_remark = looks.ends_in_remark(code.rest) and code.text == row.text
            is_open = may_hold or is_remark or looks.ends_in_string(code.text)
            is_closed = code.is_line and not is_open
        if is_closed and code.text != row.text:
            return True
    return False


def _mistyped_number(row: Row) -> str | None:
    """The row's line number, if it has O for 0 or l for 1."""
    found = _MISTYPED_NUMBER.match(row.text)
    if not found or found[1].isdecimal() or row.is_line:
        return None
    for length in range(len(found[1]), 1, -1):  # the last letters may start the command
        typo, rest = found[1][:length], row.text[found.start(1) + length :]
        needs_capitals, rest = typo.isalpha() or not rest[:1].isspace(), rest.lstrip()
        if looks.starts_with_command(rest) if needs_capitals else looks.is_statement(rest):
            return typo if looks.is_statement(rest) else None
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
        if end and looks.bare(text[: end.start()]).rstrip().endswith(":"):
            text = text[: end.start()]
        joined.append(Row(rows[place - len(pieces)].place, "".join(pieces) + text))
        pieces = []
    return joined


def _ends_outside_string(pieces: list[str], text: str) -> bool:
    return not looks.ends_in_string(re.sub(r"^\s*[0-9]*", "", "".join(pieces[-MOST_WRAPS:]) + text))


def _has_no_numbers(rows: list[Row]) -> bool:
    """True if the listing is written with labels, in which case numbers are optional."""
    texts = [row.text for row in rows if row.text.strip()]
    # With no statement after it, `500+5` may be the end of a wrapped sum.
    has_step = any(line.step and looks.is_statement(line.text) for line in map(TextLine, rows))
    if has_step or any(map(LABEL.match, texts)):
        return True
    if any(row.is_line or _mistyped_number(row) for row in rows):
        return False
    return 5 * sum(map(looks.is_statement, texts)) > 3 * len(texts)


def _unnumbered(rows: list[Row], notes: Notes) -> list[TextLine]:
    lines: list[TextLine] = []
    for row in rows:
        line = TextLine(row)
        may_be_typo = lines and row.text.strip() and not looks.is_prose(line.text)
        if line.labels or line.step or looks.is_statement(line.text) or may_be_typo:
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
