"""Finds the rows of each listing in a page of prose, Markdown or HTML."""

import re
from itertools import pairwise

from bs4 import BeautifulSoup
from bs4.element import NavigableString, Tag

from zxbas2py.errors import TranslationError
from zxbas2py.sources.listings import looks
from zxbas2py.sources.listings.characters import plain_typography
from zxbas2py.sources.listings.directives import VERBATIM
from zxbas2py.sources.listings.looks import COMMAND, Row
from zxbas2py.sources.listings.notes import Notes

MOST_ROWS = 100_000
MOST_LISTINGS = 20  # of one page; the shorter ones past this are skipped
_USUAL_FIRST_LINE = 10
_LONGEST_PATCH = 3  # lines; a longer run that reuses numbers is another program
_LONGEST_PIECE = 2000  # past this, a quote that is still open was never closed
_WIDEST_GAP = 100  # between the numbers of two lines, as a rule
_ROW_END = re.compile("\r\n|[\r\n\x0b\x0c\x85\u2028\u2029]")
_FENCE = re.compile(r"(```+(?:[a-z][\w-]*)?)")
_HTML = re.compile(r"^[ \t]*+<(?:!doctype html|html|body|pre)\b", re.IGNORECASE | re.MULTILINE)
_BREAKING_TAGS = ("p", "div", "li", "tr", "title", "h1", "h2", "h3", "h4", "h5", "h6")
_AROUND_TAG = dict.fromkeys(_BREAKING_TAGS, "\n") | {"pre": "\n```\n"}
# Many pages leave the sign in `IF a<b THEN` unescaped, and a parser would take it to open a tag.
_LESS_THAN = re.compile(r"<(?![!/?]|[a-z][a-z0-9]*+(?:\s++[\w:-]++\s*+=|\s*+/?>))", re.IGNORECASE)
_TERMINAL_COLOURS = re.compile(r"\x1b\[[0-9;]*[mK]")
_LINE_START = re.compile(rf"(?<!\S)[0-9]{{1,4}} +(?:{COMMAND}(?![A-Za-z])|(?:SOUND|ON ERR)\b)")
_FOREIGN_LINE = re.compile(r"\s*[0-9]{1,5} +(?!THEN|STEP|AND)[A-Z]{3}")
_QUOTED = re.compile(r"^(?:> ?)+")
# Where prose takes over again, after a listing with no line breaks.
_PROSE_START = re.compile(r'"[^"]*"|(?<=[\w")$]) +(?=#+ |[A-Z][a-z]+[ ,:])')


def _plain_rows(text: str) -> list[Row]:
    texts = _ROW_END.split(_TERMINAL_COLOURS.sub("", text).rstrip("\0\x1a"))
    _check_count(len(texts))
    return [Row(n, plain_typography(text.rstrip("\0"))) for n, text in enumerate(texts, 1)]


def _check_count(rows: int) -> None:
    if rows > MOST_ROWS:
        raise TranslationError(f"the text is too long: it has over {MOST_ROWS:,} lines")


def _html_as_markdown(text: str) -> str:
    page = BeautifulSoup(_LESS_THAN.sub("&lt;", text), "html.parser")
    pieces: list[str] = []
    inside: list[Tag] = []
    for node in page.descendants:
        while inside and inside[-1] is not node.parent:
            pieces.append(_AROUND_TAG.get(inside.pop().name, ""))
        if isinstance(node, Tag):
            pieces.append("\n" if node.name == "br" else _AROUND_TAG.get(node.name, ""))
            inside.append(node)
        elif type(node) is NavigableString:  # and not a comment, a script or a style
            pieces.append(node)
    return "".join(pieces)


class Listing:
    """The rows of one program, among which there may still be titles and prose."""

    def __init__(self, rows: list[Row], *, was_split: bool = False, verbatim: bool = False) -> None:
        self.rows, self._was_split, self.verbatim = rows, was_split, verbatim
        self.numbers = {row.number for row in rows if _is_line_of_any_basic(row)}
        self.parts = 1  # the blocks of code that it was put together from
        self.others: list[Row] = []  # the rest of the page

    def text_around(self, first: int) -> list[str]:
        """The page's rows, starting just above line `first` of the file, where a title would be."""
        rows = sorted((*self.others, *self.rows), key=lambda row: row.place)
        above = [row.text for row in reversed(rows) if row.place < first]
        return above + [row.text for row in rows if row.place >= first]

    def notes(self) -> Notes:
        notes = Notes()
        notes.skip(*self.others)
        if self._was_split:
            message = "the listing has lost its line breaks, and was split at its line numbers"
            notes.warn("lost line breaks", message)
        if self.parts > 1:
            notes.warn("several programs", f"{self.parts} blocks of code were read as one program")
        return notes


def listings(text: str) -> list[Listing]:
    """The page's listings: the longest first, and the rest in the page's order."""
    if VERBATIM in text[:1000].splitlines():
        return [Listing(_plain_rows(text), verbatim=True)]
    rows = _plain_rows(_html_as_markdown(text) if _HTML.search(text) else text)
    if not any(row.is_line for row in rows):  # it may be quoted in an e-mail
        rows = [Row(row.place, _QUOTED.sub("", row.text)) for row in rows]
    blocks = _blocks(rows)
    with_breaks = [_with_line_breaks(block) for block in blocks]
    code = range(1, len(blocks), 2)
    with_lines = [at for at, block in enumerate(with_breaks) if any(row.is_line for row in block)]
    places = [place for place in with_lines if place in code] or with_lines
    if not places:  # a listing with labels
        places = [max(code, key=lambda place: len(blocks[place]), default=0)]
    parts = [
        Listing(part, was_split=with_breaks[place] is not blocks[place])
        for place in places
        for part in _split_at_restarts(with_breaks[place])
    ]
    found = _join_parts(parts)
    longest = sorted(found, key=lambda listing: -len(listing.numbers))[:MOST_LISTINGS]
    for listing in longest:
        own = set(listing.rows)
        listing.others = [row for block in with_breaks for row in block if row not in own]
    return [longest[0], *sorted(longest[1:], key=lambda listing: listing.rows[0].place)]


def _join_parts(parts: list[Listing]) -> list[Listing]:
    """Join each part that has only new line numbers to the program before it."""
    programs, patches = parts[:1], []
    for part in parts[1:]:
        last = programs[-1]
        if last.numbers.isdisjoint(part.numbers):
            last.rows += part.rows
            last.numbers |= part.numbers
            last.parts += 1
        elif _is_patch(part.numbers, last.numbers):
            patches.append(part)
        else:
            programs.append(part)
    most = max(len(program.numbers) for program in programs)
    return programs + [patch for patch in patches if len(patch.numbers) > most]


def _is_patch(numbers: set[int], earlier: set[int]) -> bool:
    """True for a few lines from the middle of a program, which the text quotes or corrects."""
    return len(numbers) <= _LONGEST_PATCH and not _is_from_the_top(numbers, earlier)


def _is_from_the_top(numbers: set[int], earlier: set[int]) -> bool:
    return min(numbers) <= max(min(earlier), _USUAL_FIRST_LINE)


def _split_at_restarts(block: list[Row]) -> list[list[Row]]:
    """Cuts where the line numbers start again for another program, and not for a correction."""
    runs: list[list[tuple[int, int]]] = []  # of rising numbers, each with its place in the block
    for place, row in enumerate(block):
        if row.number and _is_line_of_any_basic(row):  # line 0 can repeat
            if not runs or row.number <= runs[-1][-1][0]:
                runs.append([])
            runs[-1].append((row.number, place))
    cuts = [0]
    earlier = {number for run in runs[:1] for number, _ in run}
    for before, run in pairwise(runs):
        numbers = {number for number, _ in run}
        between = range(before[-1][1] + 1, run[0][1])
        if _is_new_program(numbers, earlier, [block[place].text for place in between]):
            gaps = (place for place in between if block[place].text.strip()[:1] in ("", "#"))
            cuts.append(next(gaps, between.stop))
            earlier = set()
        earlier |= numbers
    return [block[start:end] for start, end in pairwise([*cuts, len(block)])]


def _is_new_program(numbers: set[int], earlier: set[int], between: list[str]) -> bool:
    """True if a run of lines starts another program. One shared number may be a correction."""
    shared = len(numbers & earlier)
    if not shared:
        return False
    from_the_top = _is_from_the_top(numbers, earlier)
    texts = [text for text in between if text.strip()]
    if not texts or len(texts) == len(between) and not any(map(looks.is_prose, texts)):
        # listbasic prints a tape's programs with nothing between them.
        return from_the_top and shared > 1 and len(numbers) > 2
    if from_the_top:
        last = max(earlier)
        revisited = sum(1 for number in numbers if number <= last)
        return revisited > 1 or len(numbers) == 1 or len(earlier) == 1
    return 2 * shared > len(numbers) and not _is_patch(numbers, earlier)


def _blocks(rows: list[Row]) -> list[list[Row]]:
    """The text between code fences. Every second block is code."""
    blocks: list[list[Row]] = [[]]
    for row in rows:
        # In a program's own line, three backquotes are three pound signs.
        own = "```" not in row.text or row.is_line and not row.text.rstrip().endswith(" ```")
        if own:
            blocks[-1].append(row)
        for piece in () if own else filter(None, _FENCE.split(row.text)):
            if _FENCE.fullmatch(piece):
                blocks.append([])
            else:
                blocks[-1].append(Row(row.place, piece.rstrip()))
    return blocks


def _is_line_of_any_basic(row: Row) -> bool:
    """True also for a line such as `10 HOME`, since a page may show several BASICs."""
    return row.is_line or _FOREIGN_LINE.match(row.text) is not None and not looks.is_title(row.rest)


def _with_line_breaks(block: list[Row]) -> list[Row]:
    """Splits rows at the line numbers inside them, if most lines start that way."""
    whole = sum(row.is_line for row in block)
    starts = sum(len(_LINE_START.findall(row.text.lstrip(), 1)) for row in block)
    if starts < max(whole, 1):
        return block
    _check_count(starts)
    split = [piece for row in block for piece in _split(row)]
    if len(split) - len(block) < (1 if whole == 1 else max(whole + 1, 2)):
        return block
    return [piece for row in split for piece in _split_after_remark(row)]


def _cut(row: Row, at: int) -> list[Row]:
    return [Row(row.place, row.text[:at].rstrip()), Row(row.place, row.text[at:])]


def _split_after_remark(row: Row) -> list[Row]:
    """Split a line with a mistyped command off the end of a REM, where no error would show it."""
    if row.is_numbered and looks.ends_in_remark(row.rest):
        for number in re.finditer(r" ([0-9]{1,4}) +(?=[A-Z]{3})", row.text[:_LONGEST_PIECE]):
            is_next = 0 < int(number[1]) - row.number <= _WIDEST_GAP
            if is_next and looks.might_be_statement(row.text[number.end() :]):
                return _cut(row, number.start(1))
    return [row]


def _split(row: Row) -> list[Row]:
    pieces, start = [], 0
    for found in _LINE_START.finditer(row.text):
        line = Row(row.place, row.text[start : found.start()])
        may_be_open = line.is_numbered and len(line.text) < _LONGEST_PIECE
        if may_be_open and looks.starts_with_command(line.rest):
            # A REM can speak of other lines, but those that follow it have higher numbers.
            is_earlier = int(found[0].split()[0]) <= line.number
            if looks.ends_in_string(line.rest) or is_earlier and looks.ends_in_remark(line.rest):
                continue
        if line.text.strip():
            pieces.append(Row(row.place, line.text.rstrip()))
        start = found.start()
    last = Row(row.place, row.text[start:])
    if pieces and not looks.ends_in_remark(last.rest):
        ends = (found.end() for found in _PROSE_START.finditer(last.text) if found[0][0] != '"')
        return pieces + [piece for piece in _cut(last, next(ends, len(last.text))) if piece.text]
    return [*pieces, last]
