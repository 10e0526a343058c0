"""From a program to its Python: the stages, in order."""

import gc
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial

from zxbas2py.advice import lint
from zxbas2py.advice.keys.declaration import declared_keys
from zxbas2py.advice.keys.reactions import Reactions
from zxbas2py.advice.self_editing import may_edit_itself
from zxbas2py.advice.start import entry_for
from zxbas2py.advice.told_commands import with_continuable_stops
from zxbas2py.analysis.effects import Effects
from zxbas2py.analysis.evaluation import Context
from zxbas2py.analysis.facts import Facts
from zxbas2py.analysis.interpreter import analyse
from zxbas2py.analysis.machine_code import code_may_see_variables
from zxbas2py.analysis.scopes import Scopes
from zxbas2py.analysis.shapes import Shapes
from zxbas2py.emit import diagram
from zxbas2py.emit.module import Structured, write_module
from zxbas2py.emit.names import Names
from zxbas2py.emit.unparse import formatted
from zxbas2py.errors import TranslationError
from zxbas2py.ir.outcomes import OutcomeTable
from zxbas2py.ir.outline import Outline
from zxbas2py.ir.printer import print_graph
from zxbas2py.naming.file import read_names
from zxbas2py.options import Options
from zxbas2py.sources.program import BasicProgram
from zxbas2py.syntax import tree
from zxbas2py.syntax.diagnostics import syntax_warnings
from zxbas2py.syntax.idioms import simplify
from zxbas2py.syntax.parser import Parser
from zxbas2py.transform import passes
from zxbas2py.transform.build import build
from zxbas2py.transform.merging import with_merged_lines
from zxbas2py.transform.statistics import statistics

_DEEP_ENOUGH = 100_000  # Python calls, for the longest expression that the parser lets through


@dataclass(frozen=True)
class Translation:
    python: str  # the module's source
    machine: str  # "zx81", "spectrum" or "ts2068"
    warnings: tuple[str, ...]
    stats: dict[str, int]  # statements, jumps, jumps_left and states
    loads_program: bool  # it can LOAD a further program
    edits_itself: bool  # it may POKE its own lines, which only `--run` and `--debug` can follow
    names: str  # a names file that gives each name in the module
    # `ir` and `graph` work from these afresh, so that a translation does not hold all its facts.
    _program: BasicProgram = field(repr=False, compare=False)
    _options: Options = field(repr=False, compare=False)

    def ir(self) -> str:
        """The basic blocks, as text for reading. Its form may change."""
        with _room_to_work():
            _, facts, _ = _analyse(self._program, self._options)
            blocks = build(facts, flat=self._options.flat)
            passes.prepare(blocks, facts, Effects(facts))
            return print_graph(blocks)

    def graph(self, mermaid: bool = False) -> str:
        """The routines and the jumps among them, as DOT or Mermaid."""
        with _room_to_work():
            structured, _ = _structure(self._program, self._options)
            return diagram.draw(structured.graph, structured.names, mermaid=mermaid)


@contextmanager
def _room_to_work() -> Iterator[None]:
    """Allow deep recursion, and pause the collector, which would take up to half of the time."""
    limit, collecting = sys.getrecursionlimit(), gc.isenabled()
    sys.setrecursionlimit(max(limit, _DEEP_ENOUGH))
    gc.disable()
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
        if collecting:
            gc.enable()


def compile_program(
    program: BasicProgram, options: Options, *, source_name: str, next_programs: Sequence[str] = ()
) -> Translation:
    for attempt in dict.fromkeys((options, replace(options, flat=True))):
        with suppress(RecursionError):  # Python 3.12 has a limit that cannot be raised
            with _room_to_work():
                translation = _compile(program, attempt, source_name, next_programs)
            if _is_too_deep(translation.python):  # a flat module is less likely to be
                continue
            if options.capturable:  # it is only run, and never read
                return translation
            with _room_to_work():
                return replace(translation, python=formatted(translation.python))
    raise TranslationError("an expression is nested too deeply for Python")


def _is_too_deep(python: str) -> bool:
    """True if the module passes one of CPython's limits on nesting."""
    try:
        compile(python, "module", "exec")
    except (RecursionError, MemoryError):
        return True
    except SyntaxError as error:
        if "too many" in error.msg:
            return True
        raise
    return False


def _analyse(program: BasicProgram, options: Options) -> tuple[BasicProgram, Facts, list[str]]:
    """The program with any lines that it merges, its facts, and the warnings."""
    program = with_merged_lines(program.checked(options.keep_going), options.start)
    parser = Parser(program.dialect)
    lines = [parser.line(line) for line in program.lines]
    warnings = [*program.warnings, *syntax_warnings(program, lines, options.keep_going)]
    outline = Outline([simplify(line, parser) for line in lines], program.dialect)
    if not options.capturable:  # there, any STOP can be gone past
        outline = with_continuable_stops(outline)

    entry, start_warnings = entry_for(program, outline, options.start)
    warnings += start_warnings
    context = Context(
        outline, Shapes(outline, entry.variables), options.exact, options.python_numbers
    )
    facts = analyse(context, entry, enters_anywhere=options.capturable)
    code_sees = code_may_see_variables(program, facts)
    facts = replace(facts, capturable=options.capturable, code_sees_variables=code_sees)
    return program, facts, [*warnings, *lint.warnings(facts, program)]


def _structure(program: BasicProgram, options: Options) -> tuple[Structured, list[str]]:
    chosen = read_names(options.names)
    program, facts, warnings = _analyse(program, options)
    effects = Effects(facts)
    graph = passes.structure(partial(build, facts, flat=options.flat), facts, effects)
    outcomes = OutcomeTable(graph)
    scopes = Scopes(graph, facts, outcomes)
    passes.polish(graph, scopes, outcomes, effects)
    reactions = Reactions(facts)
    keys = declared_keys(facts, reactions)
    names = Names(graph, scopes, program.labels, reactions, keys, chosen)
    passes.lift_idioms(graph, facts, effects, scopes)
    return Structured(program, facts, effects, graph, outcomes, scopes, names, keys), warnings


def _compile(
    program: BasicProgram, options: Options, source_name: str, next_programs: Sequence[str]
) -> Translation:
    made, warnings = _structure(program, options)
    outline = made.facts.outline
    loads = any(tree.keyword_of(outline.statements[i]) == "LOAD" for i in made.facts.reached)
    return Translation(
        write_module(made, source_name, next_programs if loads else (), listing=options.listing),
        program.dialect.name,
        (*warnings, *made.names.warnings),
        statistics(made.graph, outline),
        loads,
        may_edit_itself(made.facts, made.program),
        made.names.as_file(),
        program,
        options,
    )
