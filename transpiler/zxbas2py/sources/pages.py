"""Finds the rows of a listing in a page of prose, Markdown or HTML."""

import re
from html.parser import HTMLParser

from zxbas2py.sources.characters import plain_typography
from zxbas2py.sources.notes import Notes
from zxbas2py.sources.rows import COMMAND, NUMBERED, Row, ends_in_remark, ends_in_string, is_line

_ROW_END = re.compile("\r\n|[\r\n\x0b\x0c\x85\u2028\u2029]")
_FENCE = re.compile(r"(```+(?:[a-z][\w-]*)?)")
_HTML = re.compile(r"^[^\"\n]*<(?:!doctype html|html|body|pre)\b[^<>\n]*>", re.IGNORECASE)
_LINE_START = re.compile(rf"(?<!\S)[0-9]{{1,4}} +(?:{COMMAND}(?![A-Za-z])|(?:SOUND|ON ERR)\b)")
_QUOTED = re.compile(r"^(?:> ?)+")
# Where prose takes over again, after a listing with no line breaks.
_PROSE_START = re.compile(r'"[^"]*"|(?<=[\w")$]) +(?=#+ |[A-Z][a-z]+[ ,:])')


class _PageText(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in ("pre", "br", "p", "div", "li", "tr"):
            self.pieces.append("\n```\n" if tag == "pre" else "\n")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("pre", "p", "div", "title", "h1", "h2", "h3"):
            self.pieces.append("\n```\n" if tag == "pre" else "\n")

    def handle_data(self, data: str) -> None:
        self.pieces.append(data)


def plain_rows(text: str) -> list[Row]:
    texts = _ROW_END.split(text.rstrip("\0\x1a"))
    return [Row(place, plain_typography(text)) for place, text in enumerate(texts, 1)]


def listing_rows(text: str, notes: Notes) -> list[Row]:
    if _HTML.match(text.lstrip()) or re.search(r"^\s*<pre\b", text, re.MULTILINE | re.IGNORECASE):
        page = _PageText()
        page.feed(text.replace("<![", "&lt;!["))  # which the parser would take for a section
        page.close()
        text = "".join(page.pieces)
    rows = plain_rows(text)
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
    if sum(len(_LINE_START.findall(row.text.lstrip(), 1)) for row in block) < max(whole, 1):
        return block
    split = [_split(row.text) for row in block]
    inside = sum(len(pieces) - 1 for pieces in split)
    if inside < max(whole, 2 - whole):
        return block
    rows = []
    for row, pieces in zip(block, split, strict=True):
        if len(pieces) > 1:
            notes.warn(f"line {row.place} of the file was split at the line numbers inside it")
        rows += [Row(row.place, piece) for piece in pieces]
    return rows


def _split(text: str) -> list[str]:
    pieces, start = [], 0
    for found in _LINE_START.finditer(text):
        piece = text[start : found.start()]
        line = NUMBERED.match(piece) if is_line(piece[:200]) else None
        if line and len(piece) < 5000:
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
