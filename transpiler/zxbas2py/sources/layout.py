"""Rows of text to numbered lines: comments, continuations, wrapping, titles and labels."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace

from zxbas2py.errors import TranslationError
from zxbas2py.sources.directives import Directives
from zxbas2py.sources.memory import LAST_NUMBER
from zxbas2py.sources.notes import Notes, excerpt
from zxbas2py.sources.rows import (
    LABEL,
    NUMBERED,
    Row,
    continues,
    ends_in_remark,
    ends_in_string,
    is_line,
    is_prose,
    is_statement,
    might_be_statement,
)

LONGEST_TEXT = 500_000  # of one line: enough for the longest, with every byte an escape
_MOST_WRAPS = 200
_FIRST_NUMBER, _STEP = 10, 2  # as zmakebas and zxtext2p number a listing with labels
_SCREEN_WIDTHS = (32, 40, 64, 80)
_CONTINUED = re.compile(r"(?<!\\)(\\++)([ \t]*)$")


@dataclass
class TextLine:
    number: int | None
    text: str
    place: int  # in the file
    labels: list[str] = field(default_factory=list)


def numbered_lines(rows: list[Row], directives: Directives, notes: Notes) -> list[TextLine]:
    """In the order written. A line with no text is a number typed alone."""
    rows = _joined([row for row in rows if not directives.take(row)], directives)
    for row in rows:
        if len(row.text) > LONGEST_TEXT:
            raise TranslationError(f"line {row.place} of the file is too long for a BASIC line")
    if directives.verbatim:
        return [_line(row) for row in rows if row.text.strip()]
    if _has_no_numbers(rows):
        return _with_numbers(_unnumbered(rows, notes))
    return _Reader(rows, notes).lines()


def _joined(rows: list[Row], directives: Directives) -> list[Row]:
    """Joins each row that ends in a backslash to the next."""
    joined: list[Row] = []
    pieces: list[str] = []
    for place, row in enumerate(rows):
        text = row.text
        following = rows[place + 1].text if place + 1 < len(rows) else None
        end = _CONTINUED.search(text) if text.rstrip().endswith("\\") else None
        # Before another line, the backslash is the last character of a REM.
        if end and following is not None and not (is_line(following) and _is_whole(pieces, text)):
            pieces.append(text[: end.end(1) - 1])
            directives.suggest("zmakebas")
            continue
        if end and following is None and text[: end.start()].rstrip().endswith(":"):
            text = text[: end.start()]
        joined.append(Row(rows[place - len(pieces)].place, "".join(pieces) + text))
        pieces = []
    return joined


def _is_whole(pieces: list[str], text: str) -> bool:
    return not ends_in_string(re.sub(r"^\s*[0-9]*", "", "".join(pieces[-_MOST_WRAPS:]) + text))


def _line(row: Row) -> TextLine:
    numbered = NUMBERED.match(row.text)
    number, text = (int(numbered[1]), numbered[2]) if numbered else (None, row.text.lstrip())
    if number is None and not (LABEL.match(text) or is_statement(text)):
        raise TranslationError(f"line {row.place} of the file has no number: {excerpt(text)}")
    return _labelled(TextLine(number, text, row.place))


def _labelled(line: TextLine) -> TextLine:
    at = 0
    while label := LABEL.match(line.text, at):
        line.labels.append(label[1])
        at = label.end()
    return replace(line, text=line.text[at:])


def _has_no_numbers(rows: list[Row]) -> bool:
    """Whether it is written with labels, in which case numbers are optional."""
    texts = [row.text for row in rows if row.text.strip()]
    if any(LABEL.match(text) for text in texts):
        return True
    if any(is_line(text) for text in texts):
        return False
    return 5 * sum(map(is_statement, texts)) > 3 * len(texts)


def _unnumbered(rows: list[Row], notes: Notes) -> list[TextLine]:
    lines: list[TextLine] = []
    for row in rows:
        text = row.text.lstrip()
        numbered = NUMBERED.match(text)
        if numbered and (is_line(text) or LABEL.match(numbered[2]) or not numbered[2]):
            lines.append(_labelled(TextLine(int(numbered[1]), numbered[2], row.place)))
        elif LABEL.match(text) or is_statement(text) or lines and text and not is_prose(text):
            number, text = (int(numbered[1]), numbered[2]) if numbered else (None, text)
            lines.append(_labelled(TextLine(number, text, row.place)))
        else:
            notes.skip(row)
    return lines


def _with_numbers(lines: list[TextLine]) -> list[TextLine]:
    """Numbers the lines that lack it. A label or a number alone belongs to the next line."""
    merged: list[TextLine] = []
    for line in lines:
        if merged and not merged[-1].text and (line.number is None or merged[-1].number is None):
            alone = merged.pop()
            number = alone.number if line.number is None else line.number
            line = replace(line, number=number, labels=alone.labels + line.labels)
        merged.append(line)
    given = {line.number for line in merged if line.number is not None}
    for step in (_STEP, 1):
        numbers = [_FIRST_NUMBER - step if step > 1 else 0]
        for line in merged:
            numbers.append(numbers[-1] + step if line.number is None else line.number)
        chosen = zip(merged, numbers[1:], [*numbers[2:], LAST_NUMBER + 1], strict=True)
        clash = next(
            (t for t, n, after in chosen if t.number is None and (n >= after or n in given)), None
        )
        if not clash:
            return [replace(t, number=n) for t, n in zip(merged, numbers[1:], strict=True)]
    raise TranslationError(f"no line number is free for line {clash and clash.place} of the file")


class _Reader:
    """Reads a numbered listing that may have other text above, below and inside it."""

    def __init__(self, rows: list[Row], notes: Notes) -> None:
        self._rows, self._notes = rows, notes
        self._sure = [is_line(row.text) for row in rows]
        places = [place for place, sure in enumerate(self._sure) if sure]
        self._body = range(places[0], places[-1] + 1) if places else range(0)
        self._width = self._wrapping_width()

    def lines(self) -> list[TextLine]:
        lines: list[TextLine] = []
        last: int | None = None  # the row with which the last line ended, if nothing came between
        wraps = 0
        for place, row in enumerate(self._rows):
            if not row.text.strip():
                continue
            if last is not None and wraps < _MOST_WRAPS and self._joins(lines[-1], last, place):
                last, wraps = place, wraps + 1
            elif self._sure[place] or self._is_doubtful_line(place, lines, last):
                lines.append(_line(row))
                last, wraps = place, 0
            else:
                self._notes.skip(row)
                last = None
        return lines

    def _wrapping_width(self) -> int | None:
        """The column at which lines were cut, even inside a word, as a screen or printer does."""
        lengths = [len(self._rows[place].text) for place in self._body]
        before_rest = Counter(
            len(self._rows[place - 1].text)
            for place in range(self._body.start + 1, min(self._body.stop + 1, len(self._rows)))
            if not self._sure[place] and self._rows[place].text.strip()
        )
        width = max(lengths, default=0)
        full = before_rest[width]
        is_likely = full >= (1 if width in _SCREEN_WIDTHS else 3)
        return width if is_likely and 3 * full >= 2 * before_rest.total() else None

    def _joins(self, line: TextLine, last: int, place: int) -> bool:
        """Adds the row to the line if it is the rest of it."""
        text, before = self._rows[place].text, self._rows[last].text
        numbered = NUMBERED.match(text)
        is_later = numbered is not None and int(numbered[1]) > (line.number or 0)
        if self._width and len(before) >= self._width - 1 and not (self._sure[place] and is_later):
            line.text += " " * (self._width - len(before)) + text
            return True
        if self._sure[place] or not line.text:
            return False
        in_string = ends_in_string(line.text)
        if numbered and is_later and might_be_statement(numbered[2]) and numbered[2][0].isalpha():
            # `20 PRIMT a` is the next line, but `20 THEN` and `20 men"` are the rest of this one.
            if not (text.count('"') % 2 if in_string else continues("1", numbered[2])):
                return False
        if numbered and not numbered[2] and line.text.rstrip().upper().endswith(_MAY_END):
            return False
        is_remark = ends_in_remark(line.text) and not numbered and not is_statement(text)
        is_inside = place == last + 1 and place in self._body
        if not (continues(line.text, text) or is_remark and is_inside):
            return False
        if place > last + 1 and (in_string or place not in self._body):
            return False
        if in_string or is_remark:
            self._notes.about_line(line.number or 0, "wrapped text was joined with one space")
        line.text += text.lstrip() if line.text.endswith(" ") else " " + text.lstrip()
        return True

    def _is_doubtful_line(self, place: int, lines: list[TextLine], last: int | None) -> bool:
        """A number with no command after it: a slip, a deletion, or only a title or a list."""
        numbered = NUMBERED.match(self._rows[place].text)
        if not numbered:
            return False
        number, text = int(numbered[1]), numbered[2]
        if not text:
            return any(line.number == number for line in lines[-2000:])
        if might_be_statement(text):
            return True
        follows = last is not None and number > (lines[-1].number or 0)
        if re.match(r"[.)]\s", text) or not follows:
            return False
        # Right after the last line, a word or two is more likely a statement than a footer.
        return place in self._body or last == place - 1 and not is_prose(text)


_MAY_END = (";", ",", "'", ":", "PRINT", "RUN", "LIST", "RESTORE", "CLEAR", "RANDOMIZE", "RAND")
