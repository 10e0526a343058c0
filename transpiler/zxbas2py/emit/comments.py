"""Comments: REMs and the listing, the lines that never run, and the captions of variables."""

import re
import textwrap
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from zxbas2py.analysis.facts import Facts
from zxbas2py.emit import python as py
from zxbas2py.emit.names import Names
from zxbas2py.naming.titles import says_only
from zxbas2py.sources import spell
from zxbas2py.syntax import tree
from zxbas2py.syntax.tree import Place

# A tool would take these for instructions.
_DIRECTIVE = re.compile(
    r"(?i)\s*([!:']|noqa|pyright|\w+\s*:\s*(off|on|skip|noqa|dis|en|ign)|type\s*:)"
)
_WIDTH, _RET = 84, 0xC9
_CODE = re.compile(r"\{\d+\}")
_COLOUR = re.compile(r"\{(?:1[6-9]|2[01])\}\{\d\}|\{(?:6|8|13)\}")  # or a move of the cursor


class _Note(NamedTuple):
    place: Place
    text: str
    of_listing: bool = False
    never_runs: bool = False


def add_comments(body: py.Suite, facts: Facts, *, listing: bool) -> list[str]:
    """Put each comment above the first statement at or after its place, or else at the end.

    The REMs at the top are the program's title and credits. Their rows are returned instead.
    """
    outline = facts.outline
    numbered = zip(outline.places, outline.statements, strict=True)
    start = next((place for place, each in numbered if not isinstance(each, tree.Rem)), None)
    title: list[str] = []
    places = sorted({statement.place for statement in py.statements(body) if statement.place})
    anchored: dict[Place | None, list[_Note]] = defaultdict(list)
    unused: list[str] = []
    for note in _notes(facts, listing):
        if note.never_runs:
            unused += _rows(note, 0)
            continue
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
                holder.comments += tuple(_rows(note, level))
        opens = isinstance(statement, py.Function) or (
            isinstance(statement, py.While) and statement.test == py.Constant(True)
        )
        for position, inner in enumerate(py.inner_statements(statement)):
            attach(inner, depth + 1, opener if opens and not position else (inner, depth + 1))

    for statement in body:
        attach(statement, 0, (statement, 0))
    if last := [row for note in anchored[None] for row in _rows(note, 0)]:
        body.append(py.Comments(comments=tuple(last)))
    if unused:
        body.append(py.Comments(comments=("This part of the BASIC never runs:", *unused)))
    return title


def add_captions(body: py.Suite, names: Names) -> None:
    """Comment on each variable that the program shows under a caption other than its name.

    That is on a field, or above a local's first assignment in a function that shows or passes it.
    """
    captions = {names.variable(name): caption for name, caption in names.captions.items()}
    captions = {name: each for name, each in captions.items() if not says_only(each.text, name)}
    words = {names.variable(name): names.word(name) for name in names.captions}
    functions = [each for each in body if isinstance(each, py.Function)]
    passed = {parameter.name for function in functions for parameter in function.parameters}
    for definition in body:
        statements = list(py.statements(py.inner_statements(definition)))
        places = {statement.place for statement in statements}
        parameters = definition.parameters if isinstance(definition, py.Function) else []
        seen = {parameter.name for parameter in parameters}
        for statement in statements:
            match statement:
                case py.Declare(name) if isinstance(definition, py.Class):
                    statement.remark = captions[name].comment if name in captions else ""
                case py.Assign(py.Name(name)) | py.Declare(name) if name not in seen:
                    seen.add(name)
                    if name in captions and (name in passed or captions[name].places & places):
                        statement.comments += (f"{words[name]} is {captions[name].comment}",)


def _rows(note: _Note, depth: int) -> list[str]:
    pieces = [note.text]
    if not note.of_listing:
        width, hanging = max(_WIDTH - 4 * depth, 40), "    " * note.never_runs
        pieces = textwrap.wrap(note.text, width, break_long_words=False, subsequent_indent=hanging)
    return [f"REM {piece}" if _is_directive(piece) else piece for piece in pieces or [""]]


def _is_directive(row: str) -> bool:
    return bool(_DIRECTIVE.match(row)) or ("#" in row and "noqa" in row)


def _size_if_binary(remark: tree.Rem, facts: Facts) -> str:
    """Describe a table, by its many codes that are not text, or machine code, by its RET."""
    text = spell(remark.codes, facts.outline.dialect)
    odd = len(_CODE.findall(_COLOUR.sub("", text)))
    is_table = len(text) > _WIDTH and odd >= 4 and 100 * odd > len(text)
    is_called = facts.own_code_calls and remark is facts.outline.statements[0]
    is_code = _RET in remark.codes and (is_called or _CODE.search(text.partition('"')[0]))
    return f"{len(remark.codes)} bytes that are not text" if is_table or is_code else ""


def _is_translated(index: int, facts: Facts) -> bool:
    """False for a statement that never runs, and for a REM among or before such statements."""
    outline, statements = facts.outline, facts.outline.statements
    statement = statements[index]
    if isinstance(statement, tree.DefFn):
        return outline.functions[statement.name] is statement
    if isinstance(statement, tree.Rem) and index not in facts.reached:
        below = (i for i in range(index, outline.end) if type(statements[i]) is not tree.Rem)
        return _is_translated(heads, facts) if (heads := next(below, 0)) else True
    return index in facts.reached or tree.keyword_of(statement) == "DATA"


def _spelt(line: tree.ParsedLine, first: int, facts: Facts) -> str:
    """A line's text from one statement on. A REM that is not text is given by its size."""
    last, dialect = line.statements[-1] if line.statements else None, facts.outline.dialect
    start = line.offsets[first] if first else 0
    if isinstance(last, tree.Rem) and (size := _size_if_binary(last, facts)):
        before = spell(line.codes[start : line.offsets[-1]], dialect)
        return f"{before}REM with {size}".strip()
    return spell(line.codes[start:], dialect).strip()


def _notes(facts: Facts, listing: bool) -> Iterator[_Note]:
    outline = facts.outline
    for line, start in zip(outline.lines, outline.starts, strict=False):
        if listing:
            yield _Note(Place(line.number), f"{line.number} {_spelt(line, 0, facts)}", True)
        for position, statement in enumerate(line.statements):
            index, place = start + position, outline.places[start + position]
            is_unused = not _is_translated(index, facts)
            if is_unused or isinstance(statement, tree.Nonsense):
                if rest := _spelt(line, position, facts):
                    cause = "" if is_unused else "Not BASIC: "
                    yield _Note(place, f"{cause}{place} {rest}", never_runs=is_unused)
                    break
            elif isinstance(statement, tree.Rem) and not listing:
                if size := _size_if_binary(statement, facts):
                    yield _Note(place, f"The REM at line {place.line} holds {size}.")
                elif text := spell(statement.codes, outline.dialect).strip():
                    yield _Note(place, text)
