"""Finds the lines of a numbered listing among titles, prose and wrapped rows."""

import re
from bisect import bisect

from zxbas2py.errors import TranslationError
from zxbas2py.sources.listings import looks
from zxbas2py.sources.listings.keywords import TAKE_NOTHING, VOCABULARIES
from zxbas2py.sources.listings.looks import Row, TextLine
from zxbas2py.sources.listings.notes import Notes
from zxbas2py.sources.listings.wrapping import MOST_WRAPS, body_of, cut_rows
from zxruntime.formats.lines import HIGHEST_LINE
from zxruntime.language.dialects import SPECTRUM

_DIRECT = re.compile("RUN|L?LIST|NEW|SAVE|LOAD|CONT")
_WORDED = re.compile(r"[: ]*[A-Za-z\\{}]")
_WORDS = re.compile(r"\s*[A-Za-z]{4,}(?: +[A-Za-z]+)*\s*")
_MAY_END = re.compile(
    r"(?:[;':]|PRINT[^:]{0,200},|PRINT|RUN|LIST|RESTORE|CLEAR|RANDOMI[SZ]E|RAND) ?$", re.IGNORECASE
)
_HEADING = re.compile(r"\s*(?:[A-Z][a-z]{2,}(?: +\w+)*:?|([-=~*_])\1{2,}[-=~*_ ]*)\s*")
_UNDERLINE = re.compile(r"\s*[-=~]{3,}[-=~ ]*")
_FINISHED = re.compile(rf"(?:^|:|THEN) *(?:{'|'.join(TAKE_NOTHING)}) *$", re.IGNORECASE)


class NumberedRows:
    """Sorts rows into program lines, their continuations, and other text.

    A row is *sure* if it has a number and then a command. The *body* runs from the first sure row
    to the last.
    """

    def __init__(self, rows: list[Row], notes: Notes) -> None:
        self._notes = notes
        self._seen: set[int] = set()
        self._sure = [place for place, row in enumerate(rows) if row.is_line]
        self._rows, self._width = cut_rows(rows)
        self._body = body_of(rows)
        self._top = self._first_line()
        self._numbers = {row.number for row in rows}
        worded = sum(1 for row in rows if row.is_numbered and _WORDED.match(row.rest))
        self._is_all_numbered = 3 * worded > 2 * sum(1 for row in rows if row.text.strip())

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
            elif row.is_line or row.is_numbered and self._is_doubtful_line(place, lines, last):
                lines.append(TextLine(row))
                self._seen.add(row.number)
                last, wraps = place, 0
            elif lines and self._lacks_only_number(place, number := lines[-1].number + 1):
                message = f"line {row.place} of the file was given this number"
                self._notes.about_line("line number", number, message)
                lines.append(TextLine(Row(row.place, f"{number} {row.text}")))
                last, wraps = place, 0
            else:
                self._notes.skip(row)
                last = None
        return lines

    def _extend(self, line: TextLine, rest: str, wraps: int) -> None:
        if wraps > MOST_WRAPS:
            fault = f"line {line.number} is wrapped over more than {MOST_WRAPS} rows"
            raise TranslationError(fault)
        if looks.ends_in_string(line.text) and not self._width:
            message = "a wrapped string was joined with one space"
            self._notes.about_line("joined rows", line.number, message)
        elif not line.text.rstrip().endswith(":"):
            self._notes.about_line("joined rows", line.number, "joined to the row below")
        line.text += rest

    def _first_line(self) -> int:
        """The first row of the program. Rising numbers just above the body are lines too."""
        top = self._body.start
        while top and (row := self._rows[top - 1]).is_numbered:
            is_spaced = row.after_number != row.rest  # unlike `48K`
            if row.number >= self._rows[top].number or looks.is_title(row.rest) or not is_spaced:
                break
            top -= 1
        return top

    def _continuation(self, line: TextLine, last: int, place: int) -> str | None:
        """The text that the row adds to the line, or None if it is no continuation."""
        row, text = self._rows[place], self._rows[place].text
        if not line.text or row.is_numbered and self._starts_new_line(line, place):
            return None
        in_string = looks.ends_in_string(line.text)
        is_other_line = row.is_line and not (in_string and text.count('"') % 2)
        if self._width and (not is_other_line if in_string else self._was_cut(line, last, place)):
            # Rows lose their last spaces, and a row of nothing else comes out blank.
            return " " * (self._width * (place - last) - len(self._rows[last].text)) + text
        if is_other_line or place > last + 1 and (in_string or place not in self._body):
            return None
        if place not in self._body and not in_string and self._is_footer(line, text):
            return None
        is_remark = looks.ends_in_remark(line.text) and place == last + 1 and place in self._body
        is_remark = is_remark and not row.is_numbered and not looks.is_statement(text)
        if is_remark or looks.continues(line.text, text):
            return text.lstrip() if line.text.endswith(" ") else " " + text.lstrip()
        return None

    def _is_footer(self, line: TextLine, text: str) -> bool:
        """True for words below a last line such as `PRINT "A";`, unless they are a variable."""
        if not (_WORDS.fullmatch(text) and _MAY_END.search(line.text)) or looks.is_statement(text):
            return False
        word, lines = text.split()[0].lower(), (self._rows[at].text for at in self._body)
        is_keyword = word.upper() in VOCABULARIES[SPECTRUM]
        return not is_keyword and not any(word in row.lower() for row in lines)

    def _was_cut(self, line: TextLine, last: int, place: int) -> bool:
        """True if the row is under a full one, and is the rest of its line and not a heading."""
        text = self._rows[place].text
        if place > last + 1 or len(self._rows[last].text) < self._width - 1:
            return False
        if looks.ends_in_remark(line.text):
            return True
        if any(_UNDERLINE.fullmatch(below.text) for below in self._rows[place + 1 : place + 2]):
            return False
        if looks.continues(line.text, text) and not _UNDERLINE.fullmatch(text):
            return True
        is_sentence = looks.is_prose(text) and not re.search('[:;"=(]', text)
        is_finished = _FINISHED.search(looks.bare(line.text))
        return not (is_finished or _HEADING.fullmatch(text) or is_sentence)

    def _starts_new_line(self, line: TextLine, place: int) -> bool:
        """`20 PRIMT a` is the next line, but `20 THEN` and `20 men"` are the rest of this one."""
        row, text = self._rows[place], self._rows[place].rest
        is_later = row.number > line.number
        if text.startswith(("\\", "{", "}")) and not self._width:  # a colour code or a token
            return is_later and not looks.ends_in_string(line.text)
        if not text or text[0] == ":":  # no command, after a line that need not go on
            below = self._sure[bisect(self._sure, place)] if place + 1 < self._body.stop else None
            limit = self._rows[below].number if below else HIGHEST_LINE
            fits = line.number < row.number < limit or row.number in self._seen
            return fits and _MAY_END.search(line.text) is not None
        if not is_later or not text[0].isalpha() or row.is_line:
            return is_later and row.is_line
        if looks.ends_in_string(line.text):
            return text.count('"') % 2 == 0 and looks.might_be_statement(text)
        may_start = not self._width or looks.might_be_statement(text)
        return may_start and not looks.continues("1", text)

    def _lacks_only_number(self, place: int, number: int) -> bool:
        """True for an unnumbered statement inside the body, except a command such as RUN."""
        text = self._rows[place].text.strip()
        is_inside = place in self._body and number not in self._numbers and not _DIRECT.match(text)
        return is_inside and looks.starts_with_command(text) and looks.is_statement(text)

    def _is_doubtful_line(self, place: int, lines: list[TextLine], last: int | None) -> bool:
        """True if a number with no command is a typo or a deletion, and not a title or a list."""
        number, text = self._rows[place].number, self._rows[place].rest
        if not text or self._rows[place].is_variable and place >= self._body.stop > 0:
            return number in self._seen
        if self._top <= place < self._body.start:
            return True
        has_command = looks.starts_with_command(text)
        if not self._body:
            return self._is_all_numbered and (has_command or not looks.is_title(text))
        is_near = any(row.is_line for row in self._rows[max(place - 1, 0) : place + 2])
        beside = is_near or last == place - 1
        if beside and has_command:  # what follows it only looked like prose
            return True
        if looks.might_be_statement(text):
            return beside or place in self._body or text[0].isalpha() and self._is_all_numbered
        if re.match(r"[.)]\s", text) or last is None or number <= lines[-1].number:
            return False
        # Right after the last line, a word or two is more likely a statement than a footer.
        return place in self._body or last == place - 1 and not looks.is_prose(text)
