"""Finds the lines of a numbered listing among titles, prose and wrapped rows."""

import re

from zxbas2py.errors import TranslationError
from zxbas2py.sources.listings.keywords import VOCABULARIES
from zxbas2py.sources.listings.notes import Notes
from zxbas2py.sources.listings.rows import (
    NUMBERED,
    Row,
    TextLine,
    continues,
    ends_in_remark,
    ends_in_string,
    is_line,
    is_prose,
    is_statement,
    is_title,
    might_be_statement,
    starts_with_command,
)
from zxbas2py.sources.listings.wrapping import MOST_WRAPS, cut_rows, is_heading
from zxruntime.formats.lines import HIGHEST_LINE
from zxruntime.language.dialects import SPECTRUM

_DIRECT = re.compile("RUN|L?LIST|NEW|SAVE|LOAD|CONT")
_WORDS = re.compile(r"\s*[A-Za-z]{4,}(?: +[A-Za-z]+)*\s*")
_MAY_END = re.compile(
    r"(?:[;':]|PRINT[^:]{0,200},|PRINT|RUN|LIST|RESTORE|CLEAR|RANDOMI[SZ]E|RAND) ?$", re.IGNORECASE
)


class NumberedRows:
    """Sorts rows into program lines, their continuations, and other text.

    A row is *sure* if it has a number and then a command. The *body* runs from the first sure row
    to the last.
    """

    def __init__(self, rows: list[Row], notes: Notes) -> None:
        self._notes = notes
        self._seen: set[int | None] = set()
        self._sure = [is_line(row.text) for row in rows]
        self._rows, self._width = cut_rows(rows, self._sure)
        places = [place for place, sure in enumerate(self._sure) if sure]
        self._body = range(places[0], places[-1] + 1) if places else range(0)
        self._top = self._first_line()
        self._following = self._following_numbers()
        texts = [row.text for row in rows if row.text.strip()]
        numbered = [match for text in texts if (match := NUMBERED.match(text))]
        self._numbers = {int(match[1]) for match in numbered}
        worded = sum(1 for match in numbered if re.match(r"[: ]*[A-Za-z\\{}]", match[2]))
        self._is_all_numbered = 3 * worded > 2 * len(texts)

    def lines(self) -> list[TextLine]:
        lines: list[TextLine] = []
        last: int | None = None  # the row with which the last line ended, if nothing came between
        wraps = 0
        for place, row in enumerate(self._rows):
            if not row.text.strip():
                continue
            if last is not None and (rest := self._continuation(lines[-1], last, place)):
                last, wraps = place, wraps + 1
                self._extend(lines[-1], rest, wraps)
            elif self._sure[place] or self._is_doubtful_line(place, lines, last):
                lines.append(TextLine.of(row))
                self._seen.add(lines[-1].number)
                last, wraps = place, 0
            elif lines and self._lacks_only_number(place, number := (lines[-1].number or 0) + 1):
                self._notes.about_line(
                    "line number", number, f"line {row.place} of the file was given this number"
                )
                lines.append(TextLine(number, row.text.lstrip(), row.place, []))
                last, wraps = place, 0
            else:
                self._notes.skip(row)
                last = None
        return lines

    def _extend(self, line: TextLine, rest: str, wraps: int) -> None:
        if wraps > MOST_WRAPS:
            raise TranslationError(
                f"line {line.number} is wrapped over more than {MOST_WRAPS} rows"
            )
        if ends_in_string(line.text) and not self._width:
            self._notes.about_line(
                "joined rows", line.number or 0, "a wrapped string was joined with one space"
            )
        elif not line.text.rstrip().endswith(":"):
            self._notes.about_line("joined rows", line.number or 0, "joined to the row below")
        line.text += rest

    def _following_numbers(self) -> list[int]:
        """For each row, the number of the next sure line."""
        numbers, following = [], HIGHEST_LINE
        for row, sure in zip(reversed(self._rows), reversed(self._sure), strict=True):
            numbers.append(following)
            if sure and (numbered := NUMBERED.match(row.text)):
                following = int(numbered[1])
        return numbers[::-1]

    def _first_line(self) -> int:
        """The first row of the program. Rising numbers just above the body are lines too."""
        top = self._body.start
        while top and (row := NUMBERED.match(self._rows[top - 1].text)):
            below = NUMBERED.match(self._rows[top].text)
            is_spaced = row.end(1) < row.start(2)  # unlike `48K`
            if not below or int(row[1]) >= int(below[1]) or is_title(row[2]) or not is_spaced:
                break
            top -= 1
        return top

    def _continuation(self, line: TextLine, last: int, place: int) -> str | None:
        """The text that the row adds to the line, or None if it is no continuation."""
        text, before = self._rows[place].text, self._rows[last].text
        if not line.text or self._starts_new_line(line, place):
            return None
        in_string = ends_in_string(line.text)
        if self._width and self._was_cut(line, last, place):
            # Rows lose their last spaces, and a row of nothing else comes out blank.
            return " " * (self._width * (place - last) - len(before)) + text
        if self._sure[place] and not (in_string and text.count('"') % 2):
            return None
        if place > last + 1 and (in_string or place not in self._body):
            return None
        if place not in self._body and not in_string and self._is_heading(line, text):
            return None
        is_remark = ends_in_remark(line.text) and place == last + 1 and place in self._body
        is_remark = is_remark and not NUMBERED.match(text) and not is_statement(text)
        if is_remark or continues(line.text, text):
            return text.lstrip() if line.text.endswith(" ") else " " + text.lstrip()
        return None

    def _is_heading(self, line: TextLine, text: str) -> bool:
        """True for words below a last line such as `PRINT "A";`, unless they are a variable."""
        if not (_WORDS.fullmatch(text) and _MAY_END.search(line.text)) or is_statement(text):
            return False
        word, lines = text.split()[0].lower(), (self._rows[at].text for at in self._body)
        is_keyword = word.upper() in VOCABULARIES[SPECTRUM]
        return not is_keyword and not any(word in row.lower() for row in lines)

    def _was_cut(self, line: TextLine, last: int, place: int) -> bool:
        """True if the row continues a line that was cut at the edge of the screen."""
        assert self._width
        text = self._rows[place].text
        if ends_in_string(line.text):
            return not self._sure[place] or text.count('"') % 2 == 1
        below = self._rows[place + 1].text if place + 1 < len(self._rows) else ""
        is_full = place == last + 1 and len(self._rows[last].text) >= self._width - 1
        return is_full and not is_heading(line.text, text, below)

    def _starts_new_line(self, line: TextLine, place: int) -> bool:
        """`20 PRIMT a` is the next line, but `20 THEN` and `20 men"` are the rest of this one."""
        numbered = NUMBERED.match(self._rows[place].text)
        if not numbered:
            return False
        number, text = int(numbered[1]), numbered[2]
        is_later = number > (line.number or 0)
        if text.startswith(("\\", "{", "}")) and not self._width:  # a colour code or a token
            return is_later and not ends_in_string(line.text)
        if not text or text[0] == ":":  # no command, after a line that need not go on
            is_next = is_later and number < self._following[place]
            return (is_next or number in self._seen) and _MAY_END.search(line.text) is not None
        if not is_later or not text[0].isalpha() or self._sure[place]:
            return is_later and self._sure[place]
        if ends_in_string(line.text):
            return text.count('"') % 2 == 0 and might_be_statement(text)
        return not continues("1", text) and (not self._width or might_be_statement(text))

    def _lacks_only_number(self, place: int, number: int) -> bool:
        """True for an unnumbered statement inside the body, except a command such as RUN."""
        text = self._rows[place].text.strip()
        is_inside = place in self._body and number not in self._numbers
        return (
            is_inside
            and starts_with_command(text)
            and is_statement(text)
            and not _DIRECT.match(text)
        )

    def _is_doubtful_line(self, place: int, lines: list[TextLine], last: int | None) -> bool:
        """True if a number with no command is a typo or a deletion, and not a title or a list."""
        numbered = NUMBERED.match(self._rows[place].text)
        if not numbered:
            return False
        number, text = int(numbered[1]), numbered[2]
        if not text:
            return number in self._seen
        if self._top <= place < self._body.start:
            return True
        if not self._body:
            return self._is_all_numbered and not (is_title(text) and not starts_with_command(text))
        beside = any(self._sure[max(place - 1, 0) : place + 2]) or last == place - 1
        if beside and starts_with_command(text):  # what follows it only looked like prose
            return True
        if might_be_statement(text):
            return beside or place in self._body or text[0].isalpha() and self._is_all_numbered
        follows = last is not None and number > (lines[-1].number or 0)
        if re.match(r"[.)]\s", text) or not follows:
            return False
        # Right after the last line, a word or two is more likely a statement than a footer.
        return place in self._body or last == place - 1 and not is_prose(text)
