"""The whole module: its class, its functions, its tables, and the Program that declares them."""

from collections.abc import Sequence
from typing import NamedTuple

from zxbas2py.advice.image import image_for
from zxbas2py.advice.keys.board import is_for_issue_2
from zxbas2py.analysis.arrays import plain_lists
from zxbas2py.analysis.effects import Effects
from zxbas2py.analysis.facts import Facts
from zxbas2py.analysis.scopes import Scopes
from zxbas2py.emit import data
from zxbas2py.emit import python as py
from zxbas2py.emit.comments import add_captions, add_comments
from zxbas2py.emit.constants import name_constants
from zxbas2py.emit.expressions import Expressions
from zxbas2py.emit.functions import Functions
from zxbas2py.emit.game import game_fields, pass_game
from zxbas2py.emit.inference import Inference
from zxbas2py.emit.names import CLASS, Names
from zxbas2py.emit.returns import settle_returns
from zxbas2py.emit.spelling import settle_names
from zxbas2py.emit.unparse import unparse
from zxbas2py.ir import cfg
from zxbas2py.ir.outcomes import OutcomeTable
from zxbas2py.sources.program import BasicProgram
from zxbas2py.syntax import tree
from zxbas2py.syntax.tree import Place
from zxruntime.machines.zx81.saved_state import SavedState

_FEWEST_LINES = 20  # in a shorter program, the ROM's searches for lines cost next to nothing


class Structured(NamedTuple):
    """All that the earlier stages have made of a program."""

    program: BasicProgram  # with any lines that it merges
    facts: Facts
    effects: Effects
    graph: cfg.Graph
    outcomes: OutcomeTable
    scopes: Scopes
    names: Names
    keys: dict[str, str]


def write_module(
    structured: Structured, source_name: str, next_programs: Sequence[str], *, listing: bool
) -> str:
    _, facts, effects, graph, outcomes, scopes, names, _ = structured
    outline, dialect = facts.outline, facts.outline.dialect
    write = Expressions(facts, effects, names, plain_lists(facts, graph), scopes.uses)
    functions = Functions(graph, write, scopes, outcomes)

    main, *others = (r for r in cfg.routines_of(graph) if r.role is not cfg.Role.TABLE)
    placed = [(routine.entry.place, functions.write(routine)) for routine in others]
    for place, statement in zip(outline.places, outline.statements, strict=True):
        if isinstance(statement, tree.DefFn) and outline.functions[statement.name] is statement:
            placed.append((place, data.function(statement, place, write)))
    placed.sort(key=lambda pair: pair[0])
    body: py.Suite = [functions.write(main), *(function for _, function in placed)]
    if graph.data:
        body.append(data.data_table(graph, write))
    constants = sorted(functions.constants.values(), key=lambda each: each.place or Place(0))
    constants += functions.steps.graphics.values()
    body[:0] = constants
    heading = add_comments(body, facts, listing=listing)

    mentioned = {node.name for node in py.walk(*body) if isinstance(node, py.Name)}
    body += _declarations(structured, next_programs, mentioned, write.fields_used)
    if fields := game_fields(write, scopes):
        pass_game(body)
        summary = "The variables that routines share."
        body.insert(len(constants), py.Class(CLASS, "zx.Variables", [*fields], summary))
    forms = {names.variable(name): write.annotation(name) for name in scopes.uses.names}
    forms |= {new: write.annotation(old) for old in scopes.uses.names for new in names.all_of(old)}
    Inference(body, forms, facts.context.exact).annotate(fields, merges=facts.merges)
    imports = ["import math"] if "math" in mentioned else []
    if enum := functions.spelling.declaration():
        body.insert(0, enum)
        imports.append("from enum import Enum")
    if settle_returns(body):
        imports.append("from typing import NoReturn")
    imports.append(f"from zxruntime import {dialect.name} as zx")
    name_constants(body, dialect)
    add_captions(body, names)
    settle_names(body, names)

    is_run = py.Binary(py.Name("__name__"), "==", py.Constant("__main__"))
    start = py.If(is_run, [py.Evaluate(py.helper("run", py.Name("PROGRAM")))])
    title = f"{source_name.strip(' ')} ({dialect.title}), translated by zxbas2py."
    head = [py.Comments(comments=tuple(heading))] if heading else []
    return unparse(title, [*head, *map(py.Verbatim, imports), *body, start])


def _declarations(
    structured: Structured, next_programs: Sequence[str], mentioned: set[str], fields: set[str]
) -> py.Suite:
    """PROGRAM, after the tables that only it uses. `mentioned` has the locals' Python names."""
    basic, facts, _, graph, _, scopes, names, keys = structured
    outline = facts.outline
    suite: list[py.Assign] = []
    program = py.helper("Program", py.Name("main"))

    def argument(keyword: str, value: object) -> None:
        if value:  # an empty one is the default
            program.arguments.append(py.Keyword(keyword, _literal(value)))

    def constant(keyword: str, value: object, *comments: str) -> None:
        if value:
            suite.append(py.Assign(py.Name(keyword.upper()), _literal(value), comments=comments))
            argument(keyword, py.Name(keyword.upper()))

    if fields:
        program.arguments.append(py.Name(CLASS))
    if graph.data:
        argument("data", py.Name("DATA"))
    entries = sorted(_entries(graph).items())
    constant("lines", {place: py.Name(names.routines[routine]) for place, routine in entries})
    if outline.functions and scopes.uses.calls_functions_by_name():
        heads = {f"{f.name}({','.join(f.parameters)})": f.name for f in outline.functions.values()}
        constant("functions", {head: py.Name(names.function(name)) for head, name in heads.items()})
        if len(heads) > 1:  # a checker finds no common type for them
            suite[-1].annotation = "zx.Functions"
    hidden, live = scopes.answer_names()
    argument("hidden_names", " ".join(sorted(hidden)))
    turns = {place: [" ".join(sorted(turn)) for turn in live[place]] for place in sorted(live)}
    comment = "The hidden names that an answer may use, during each of these statements."
    constant("live_names", {place: "; ".join(turns[place]).strip() for place in turns}, comment)
    constant("constants", names.constants)
    in_module = {*mentioned, *map(names.variable, fields - scopes.named)}
    constant("basic_names", names.renamed(in_module))
    if len(keys) > 1:
        constant("keys", keys, "The keys that it tests. An arrow presses the first of its own.")
    else:
        argument("keys", keys)
    if facts.own_code_calls and not facts.exposes_variables and not graph.flat:
        argument("code_sees_variables", py.Constant(False))
    argument("issue_2", is_for_issue_2(facts))
    if isinstance(saved := image_for(basic, facts), SavedState):
        argument("seed", py.Constant(saved.seed))
        argument("fast", saved.fast)
        constant("screen", list(saved.screen), "What was on the screen when the program was saved.")
        if any(saved.cursor):
            argument("cursor", saved.cursor)
        if saved.lower_rows != SavedState().lower_rows:
            argument("lower_rows", py.Constant(saved.lower_rows))
    elif any(saved):
        rows = saved.pack()  # of letters, digits and harmless signs
        constant("image", py.Constant(rows, f'"""{rows}"""'), "The bytes that the program can see.")
    argument("next_programs", [*next_programs])
    argument("exact", facts.context.exact)
    argument("float_answers", facts.context.precision.float_answers and not facts.context.exact)
    if len(outline.lines) >= _FEWEST_LINES:
        argument("line_count", len(outline.lines))
    return [*suite, py.Assign(py.Name("PROGRAM"), program)]


def _entries(graph: cfg.Graph) -> dict[Place, cfg.Routine]:
    """The routines that the runtime can look up."""
    entries = dict(graph.resumed)
    for block in cfg.blocks_of(graph):
        if isinstance(block.exit, cfg.Table):
            for line, target in zip(block.exit.lines, block.successors, strict=True):
                entries[Place(line)] = cfg.callees(target)[0]
    return entries


def _literal(value: object) -> py.Expr:
    """Plain data as Python. A line's first statement is written as just the line."""
    match value:
        case Place(line=line, statement=statement):
            return _literal(line if statement == 1 else (line, statement))
        case dict():
            return py.Dict([*map(_literal, value)], [*map(_literal, value.values())])
        case list() | tuple():
            return (py.List if isinstance(value, list) else py.Tuple)([*map(_literal, value)])
        case str() | int():
            return py.Constant(value)
    assert isinstance(value, py.Expr)
    return value
