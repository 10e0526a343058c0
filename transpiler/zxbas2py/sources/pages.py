"""Finds the rows of a listing in a page of prose, Markdown or HTML."""

import html
import re

from zxbas2py.errors import TranslationError
from zxbas2py.sources.characters import plain_typography
from zxbas2py.sources.notes import Notes
from zxbas2py.sources.rows import (
    COMMAND,
    NUMBERED,
    Row,
    ends_in_remark,
    ends_in_string,
    is_line,
    might_be_statement,
    starts_with_command,
)

MOST_ROWS = 100_000
_LONGEST_PIECE = 2000  # past this, a quote that is still open was never closed
_WIDEST_GAP = 100  # between the numbers of two lines, as a rule
_ROW_END = re.compile("\r\n|[\r\n\x0b\x0c\x85\u2028\u2029]")
_FENCE = re.compile(r"(```+(?:[a-z][\w-]*)?)")
_HTML = re.compile(r"^[ \t]*+<(?:!doctype html|html|body|pre)\b", re.IGNORECASE | re.MULTILINE)
_TAG = re.compile(r"</?(!doctype|[a-z][a-z0-9]*+)(?:\s[^<>]*+|/)?>", re.IGNORECASE)
_BREAKING_TAGS = ("br", "p", "div", "li", "tr", "title", "h1", "h2", "h3")
_TERMINAL_COLOURS = re.compile(r"\x1b\[[0-9;]*[mK]")
_LINE_START = re.compile(rf"(?<!\S)[0-9]{{1,4}} +(?:{COMMAND}(?![A-Za-z])|(?:SOUND|ON ERR)\b)")
_QUOTED = re.compile(r"^(?:> ?)+")
# Where prose takes over again, after a listing with no line breaks.
_PROSE_START = re.compile(r'"[^"]*"|(?<=[\w")$]) +(?=#+ |[A-Z][a-z]+[ ,:])')


def plain_rows(text: str) -> list[Row]:
    texts = _ROW_END.split(_TERMINAL_COLOURS.sub("", text).rstrip("\0\x1a"))
    _check_count(len(texts))
    return [Row(n, plain_typography(text.rstrip("\0"))) for n, text in enumerate(texts, 1)]


def _check_count(rows: int) -> None:
    if rows > MOST_ROWS:
        raise TranslationError(f"the text is too long: it has over {MOST_ROWS:,} lines")


def _html_as_markdown(page: str) -> str:
    def replace(tag: re.Match[str]) -> str:
        name = tag[1].lower()
        return "\n```\n" if name == "pre" else "\n" if name in _BREAKING_TAGS else ""

    return html.unescape(_TAG.sub(replace, page))


def listing_rows(text: str, notes: Notes) -> list[Row]:
    rows = plain_rows(_html_as_markdown(text) if _HTML.search(text) else text)
    if not any(is_line(row.text) for row in rows):
        rows = [Row(row.place, _QUOTED.sub("", row.text)) for row in rows]  # from an e-mail
    blocks = [_with_line_breaks(block, notes) for block in _blocks(rows)]
    chosen = _choose(blocks)
    for place, block in enumerate(blocks):
        if place not in chosen:
            notes.skip(*block)
    return [row for place in sorted(chosen) for row in blocks[place]]


def _blocks(rows: list[Row]) -> list[list[Row]]:
    """The text between code fences. Every second block is code."""
    blocks: list[list[Row]] = [[]]
    for row in rows:
        # In a program's own line, three backquotes are three pound signs.
        own = "```" not in row.text or is_line(row.text) and not row.text.rstrip().endswith(" ```")
        pieces = [row.text] if own else _FENCE.split(row.text)
        for piece in pieces:
            if not own and _FENCE.fullmatch(piece):
                blocks.append([])
            elif piece or own:
                blocks[-1].append(Row(row.place, piece if own else piece.rstrip()))
    return blocks


def _numbers(block: list[Row]) -> set[int]:
    starts = (NUMBERED.match(row.text) for row in block if is_line(row.text))
    return {int(start[1]) for start in starts if start}


def _choose(blocks: list[list[Row]]) -> set[int]:
    """The longest listing, with any other block of code that adds only new lines to it."""
    if len(blocks) == 1:
        return {0}
    numbers = [_numbers(block) for block in blocks]
    code = range(1, len(blocks), 2)
    if not any(numbers):  # a listing with labels
        return {max(code, key=lambda place: len(blocks[place]))}
    places = code if any(numbers[place] for place in code) else range(len(blocks))
    chosen: set[int] = set()
    taken: set[int] = set()
    for place in sorted(places, key=lambda place: -len(numbers[place])):
        if numbers[place] and taken.isdisjoint(numbers[place]):
            chosen.add(place)
            taken |= numbers[place]
    return chosen


def _with_line_breaks(block: list[Row], notes: Notes) -> list[Row]:
    """Splits rows at the line numbers inside them, if most lines start that way."""
    whole = sum(1 for row in block if is_line(row.text))
    starts = sum(len(_LINE_START.findall(row.text.lstrip(), 1)) for row in block)
    if starts < max(whole, 1):
        return block
    _check_count(starts)
    split = [_split(row.text) for row in block]
    inside = sum(len(pieces) - 1 for pieces in split)
    if inside < (1 if whole == 1 else max(whole + 1, 2)):
        return block
    notes.warn("the listing has lost its line breaks, and was split at its line numbers")
    pairs = zip(block, split, strict=True)
    return [Row(r.place, text) for r, pieces in pairs for p in pieces for text in _unhidden(p)]


def _unhidden(piece: str) -> list[str]:
    """A line with a mistyped command is not split off, and after a REM no error would show it."""
    line = NUMBERED.match(piece)
    if line and ends_in_remark(line[2]):
        for number in re.finditer(r" ([0-9]{1,4}) +(?=[A-Z]{3})", piece[:_LONGEST_PIECE]):
            is_next = 0 < int(number[1]) - int(line[1]) <= _WIDEST_GAP
            if is_next and might_be_statement(piece[number.end() :]):
                return [piece[: number.start()], piece[number.start() + 1 :]]
    return [piece]


def _split(text: str) -> list[str]:
    pieces, start = [], 0
    for found in _LINE_START.finditer(text):
        piece = text[start : found.start()]
        line = NUMBERED.match(piece) if len(piece) < _LONGEST_PIECE else None
        if line and starts_with_command(line[2]):
            # A REM can speak of other lines, but those that follow it have higher numbers.
            is_earlier = int(found[0].split()[0]) <= int(line[1])
            if ends_in_string(line[2]) or is_earlier and ends_in_remark(line[2]):
                continue
        if piece.strip():
            pieces.append(piece.rstrip())
        start = found.start()
    last = text[start:]
    if pieces and not ends_in_remark(last.lstrip("0123456789 ")):
        cut = next((m.end() for m in _PROSE_START.finditer(last) if m[0][0] != '"'), len(last))
        return [*pieces, last[:cut].rstrip(), *filter(None, [last[cut:]])]
    return [*pieces, last]
