"""REMs, lines that never run and the listing, as comments near the code that they were near."""

import re
import textwrap
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from zxbas2py.analysis.facts import Facts
from zxbas2py.emit import python as py
from zxbas2py.naming.titles import says_only
from zxbas2py.sources import spell
from zxbas2py.syntax import tree
from zxbas2py.syntax.tree import Place

# A tool would take these for instructions.
_DIRECTIVE = re.compile(
    r"(?i)\s*([!:']|noqa|pyright|\w+\s*:\s*(off|on|skip|noqa|dis|en|ign)|type\s*:)"
)
_WIDTH = 84
_CODE = re.compile(r"\{\d+\}")
_COLOUR = re.compile(r"\{(?:1[6-9]|2[01])\}\{\d\}|\{(?:6|8|13)\}")  # or a move of the cursor


class _Note(NamedTuple):
    place: Place
    text: str
    of_listing: bool = False


def add_comments(body: py.Suite, facts: Facts, *, listing: bool) -> list[str]:
    """Put each comment above the first statement at or after its place, or else at the end.

    The REMs at the top are the program's title and credits. Their rows are returned instead.
    """
    outline = facts.context.outline
    numbered = zip(outline.places, outline.statements, strict=True)
    start = next((place for place, each in numbered if not isinstance(each, tree.Rem)), None)
    title: list[str] = []
    places = sorted({statement.place for statement in py.statements(body) if statement.place})
    anchored: dict[Place | None, list[_Note]] = defaultdict(list)
    for note in _notes(facts, listing):
        if not note.of_listing and (start is None or note.place < start):
            title += _rows(note, 0)
            continue
        at = bisect_left(places, note.place)
        if at and places[at - 1].line == note.place.line and note.place not in places[at : at + 1]:
            at = bisect_left(places, Place(note.place.line))  # a REM that ends its line
        anchored[places[at] if at < len(places) else None].append(note)

    def attach(statement: py.Statement, depth: int, opener: tuple[py.Statement, int]) -> None:
        """A REM rises to the `opener`: the `def` or `while True` that its statement begins."""
        for note in anchored.pop(statement.place, []) if statement.place else ():
            holder, level = (statement, depth) if note.of_listing else opener
            if not (isinstance(holder, py.Function) and says_only(note.text, holder.name)):
                holder.comments += _rows(note, level)
        opens = isinstance(statement, py.Function) or (
            isinstance(statement, py.While) and statement.test == py.Constant(True)
        )
        for position, inner in enumerate(py.inner_statements(statement)):
            attach(inner, depth + 1, opener if opens and not position else (inner, depth + 1))

    for statement in body:
        attach(statement, 0, (statement, 0))
    if last := [row for note in anchored[None] for row in _rows(note, 0)]:
        body.append(py.Comments(comments=last))
    return title


def _rows(note: _Note, depth: int) -> list[str]:
    pieces = [note.text]
    if not note.of_listing:
        pieces = textwrap.wrap(note.text, max(_WIDTH - 4 * depth, 40), break_long_words=False)
    return [f"REM {piece}" if _is_directive(piece) else piece for piece in pieces or [""]]


def _is_directive(row: str) -> bool:
    return bool(_DIRECTIVE.match(row)) or ("#" in row and "noqa" in row)


def _is_binary(remark: str) -> bool:
    """Machine code or a table: long, and with many codes that are not characters or colours."""
    codes = _CODE.findall(_COLOUR.sub("", remark))
    return len(remark) > _WIDTH and len(codes) >= 4 and 100 * len(codes) > len(remark)


def _is_translated(index: int, facts: Facts) -> bool:
    outline = facts.context.outline
    statement = outline.statements[index]
    if isinstance(statement, tree.DefFn):
        return outline.functions[statement.name] is statement
    return index in facts.reached or tree.keyword_of(statement) == "DATA"


def _notes(facts: Facts, listing: bool) -> Iterator[_Note]:
    outline = facts.context.outline
    for line, start in zip(outline.lines, outline.starts, strict=False):
        if listing:
            yield _Note(
                Place(line.number),
                f"{line.number} {spell(line.codes, outline.dialect).strip()}",
                True,
            )
        for index, (statement, offset) in enumerate(
            zip(line.statements, line.offsets, strict=True), start
        ):
            place = outline.places[index]
            if isinstance(statement, tree.Rem):
                if not listing and (text := spell(statement.codes, outline.dialect).strip()):
                    if _is_binary(text):
                        size = len(statement.codes)
                        text = f"The REM at line {place.line} holds {size} bytes that are not text."
                    yield _Note(place, text)
            elif isinstance(statement, tree.Nonsense) or not _is_translated(index, facts):
                rest = spell(line.codes[offset:], outline.dialect).strip()
                if rest:
                    cause = "Not BASIC" if index in facts.reached else "Never runs"
                    yield _Note(place, f"{cause}: {place} {rest}")
                    break
