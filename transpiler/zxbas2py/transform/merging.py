"""MERGE of program lines from the program's own tape.

The two programs are joined before they are translated, as a person would join the listings. That is
right only if nothing that runs before the MERGE can tell, which is checked by analysing both.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from zxbas2py.advice.start import entry_for
from zxbas2py.analysis.evaluation import Context
from zxbas2py.analysis.interpreter import analyse
from zxbas2py.analysis.shapes import Shapes
from zxbas2py.ir.outline import END_OF_PROGRAM, Outline
from zxbas2py.notices import Notice
from zxbas2py.sources.program import BasicProgram, Line, area_of, lines_in
from zxbas2py.syntax import tree
from zxbas2py.syntax.idioms import simplify
from zxbas2py.syntax.parser import Parser
from zxruntime.formats import lines as stored_lines
from zxruntime.formats import tap
from zxruntime.values.fivebyte import pack

_MOST_MERGES = 16


def with_merged_lines(program: BasicProgram, start: int | None) -> BasicProgram:
    """The program with the lines that its MERGEs bring in, and a warning for any that cannot be."""
    if not (program.tape and program.dialect.counts_statements):
        return program
    files = [f for f in tap.files_in(program.tape) if f.header.kind == tap.PROGRAM and f.is_whole()]
    done: set[tree.Place] = set()
    while files and len(done) < _MOST_MERGES:
        place, name = next(((p, n) for p, n in _merges(program) if p not in done), (None, None))
        if place is None:
            break
        done.add(place)
        wanted = [file for file in files if not name or file.header.name == name]
        if wanted and (name is not None or len(wanted) == 1):
            files.remove(wanted[0])
            program = _merged(program, wanted[0], place, start)
    return program


def _merges(program: BasicProgram) -> Iterator[tuple[tree.Place, bytes | None]]:
    """The place of each MERGE, with the name as a header would hold it, if that is a constant."""
    outline = _outline(program)
    for place, statement in zip(outline.places, outline.statements, strict=True):
        match statement:
            case tree.Command("MERGE", (tree.Text(text),)):
                name = program.dialect.charset.encode(text)[: tap.NAME_LENGTH]
                yield place, name and name.ljust(tap.NAME_LENGTH)
            case tree.Command("MERGE"):
                yield place, None


def _merged(
    program: BasicProgram, file: tap.File, place: tree.Place, start: int | None
) -> BasicProgram:
    new = {line.number: line for line in lines_in(file.program_and_variables()[0], program.dialect)}
    kept = [line for line in program.lines if line.number not in new]
    lines = sorted([*kept, *new.values()], key=lambda line: line.number)
    if lines == list(program.lines):
        return program
    joined = replace(program, lines=tuple(lines), stored=area_of(lines, program.dialect))
    first = program.lines[0].number
    if start is None and program.start is None and lines[0].number != first:
        joined = replace(joined, start=first, variables=b"")  # as RUN found it, before the MERGE
    joined = _with_jump_past_new_lines(joined, kept, place.line)
    if _run_before(program, place, start) == _run_before(joined, place, start):
        return joined
    text = (
        f"line {place.line}: MERGE changes lines that can run before it, so the game will stop"
        " there: write both programs with --basic, and join the listings by hand"
    )
    return replace(program, warnings=(*program.warnings, Notice("MERGE", text)))


def _with_jump_past_new_lines(
    joined: BasicProgram, kept: Sequence[Line], number: int
) -> BasicProgram:
    """The ROM goes on from a MERGE's line to the next that it had before, past any new ones."""
    lines, dialect = list(joined.lines), joined.dialect
    after = max(at for at, line in enumerate(lines, 1) if line.number == number)
    target = next((line.number for line in kept if line.number > number), END_OF_PROGRAM)
    *earlier, last = (part[:1] for part in stored_lines.statements(lines[after - 1].codes, dialect))
    go_to, run, if_ = (
        bytes([stored_lines.keyword_code(w, dialect)]) for w in ("GO TO", "RUN", "IF")
    )
    runs_on = last not in (go_to, run) or if_ in earlier
    if runs_on and after < len(lines) and lines[after].number != target:
        hidden = bytes([dialect.charset.number_mark]) + pack(target, small_integers=True)
        lines.insert(after, _Jump(number, go_to + str(target).encode() + hidden))
    return replace(joined, lines=tuple(lines))


class _Jump(Line):
    """A GO TO line that this pass adds, as opposed to a line from the tape."""


def _run_before(program: BasicProgram, place: tree.Place, start: int | None) -> list[object]:
    """The statements that can run without this MERGE, and the DATA and FNs that they may use."""
    outline = _outline(program)
    outline.statements[outline.places.index(place)] = tree.Command("STOP")
    entry, _ = entry_for(program, outline, start)
    context = Context(outline, Shapes(outline, entry.variables), False)
    reached = analyse(context, entry, enters_anywhere=False).reached
    words = {tree.keyword_of(outline.statements[index]) for index in reached}
    nodes = (node for index in reached for node in tree.walk(outline.statements[index]))
    calls_fn = any(isinstance(node, tree.Fn) for node in nodes)

    used: list[object] = []
    for line, parsed, first in zip(program.lines, outline.lines, outline.starts, strict=False):
        for index, statement in enumerate(parsed.statements, first):
            is_data = tree.keyword_of(statement) == "DATA" and "READ" in words
            is_fn = isinstance(statement, tree.DefFn) and calls_fn
            if (index in reached or is_data or is_fn) and not isinstance(line, _Jump):
                used.append((outline.places[index], line.codes))
    return used


def _outline(program: BasicProgram) -> Outline:
    parser = Parser(program.dialect)
    return Outline([simplify(parser.line(line), parser) for line in program.lines], program.dialect)
