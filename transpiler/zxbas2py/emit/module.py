"""The whole module: its class, its functions, its tables, and the Program that declares them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from zxbas2py.advice.keys.board import is_for_issue_2
from zxbas2py.analysis.arrays import plain_lists
from zxbas2py.analysis.effects import Effects
from zxbas2py.analysis.facts import Facts
from zxbas2py.analysis.scopes import Scopes
from zxbas2py.emit import data
from zxbas2py.emit import python as py
from zxbas2py.emit.annotations import Annotations
from zxbas2py.emit.comments import add_comments
from zxbas2py.emit.expressions import Expressions
from zxbas2py.emit.functions import Functions
from zxbas2py.emit.game import game_class, pass_game
from zxbas2py.emit.inference import infer_types
from zxbas2py.emit.names import CLASS, Names
from zxbas2py.emit.returns import settle_returns
from zxbas2py.ir import cfg
from zxbas2py.ir.outcomes import OutcomeTable
from zxbas2py.syntax import tree
from zxbas2py.syntax.tree import Place
from zxruntime.formats.image import Image
from zxruntime.machines.zx81.saved_state import SavedState

_FEWEST_LINES = 20  # in a shorter program, the ROM's searches for lines cost next to nothing


class Source(NamedTuple):
    """What the module declares that its routines do not show."""

    name: str
    image: Image | SavedState
    next_programs: Sequence[str]
    keys: Mapping[str, str]


def build_module(
    graph: cfg.Graph,
    facts: Facts,
    effects: Effects,
    scopes: Scopes,
    outcomes: OutcomeTable,
    names: Names,
    source: Source,
    *,
    listing: bool,
) -> py.Module:
    outline, lists = facts.context.outline, plain_lists(facts, graph)
    write = Expressions(facts, effects, names, lists, scopes.uses)
    types = Annotations(facts, lists)
    functions = Functions(graph, write, scopes, outcomes, types)

    main, *others = (r for r in cfg.routines_of(graph) if r.role is not cfg.Role.TABLE)
    placed = [(routine.entry.place, functions.write(routine)) for routine in others]
    for place, statement in zip(outline.places, outline.statements, strict=True):
        if isinstance(statement, tree.DefFn) and outline.functions[statement.name] is statement:
            placed.append((place, data.function(statement, place, write)))
    placed.sort(key=lambda pair: pair[0])
    body: py.Suite = [functions.write(main), *(function for _, function in placed)]
    table, graphics = data.data_table(graph, write), functions.graphics.constants()
    if table.entries:
        body.append(table)
    graphics[:0] = sorted(functions.constants.values(), key=lambda each: each.place or Place(0))
    body[:0] = graphics
    heading = add_comments(body, facts, listing=listing)

    fields = write.fields_used
    undeclared = {node.name for node in py.walk(py.Module("", body)) if isinstance(node, py.Name)}
    undeclared.update(map(names.variable, fields - scopes.named))
    body += _declarations(
        graph,
        facts,
        scopes,
        names,
        source,
        undeclared=undeclared,
        has_class=bool(fields),
        has_data=bool(table.entries),
    )
    if fields:
        pass_game(body)
        body.insert(len(graphics), game_class(fields, names, scopes, types))
    forms = {names.variable(name): types.variable(name) for name in scopes.uses.names}
    forms |= {new: types.variable(old) for old in scopes.uses.names for new in names.all_of(old)}
    infer_types(body, forms, merges=facts.merges, exact=facts.context.exact)
    imports = [py.Import("math")] if write.uses_math else []
    if enum := functions.spelling.declaration():
        body.insert(0, enum)
        imports.append(py.Import("Enum", "enum"))
    if settle_returns(body):
        imports.append(py.Import("NoReturn", "typing"))
    imports.append(py.Import(outline.dialect.name, "zxruntime", "zx"))
    is_run = py.Binary(py.Name("__name__"), "==", py.Constant("__main__"))
    start = py.If(is_run, [py.Evaluate(py.helper("run", py.Name("PROGRAM")))])
    title = f"{source.name.strip(' ')} ({outline.dialect.title}), translated by zxbas2py."
    head = [py.Comments(comments=heading)] if heading else []
    return py.Module(title, [*head, *imports, *body, start])


def _declarations(
    graph: cfg.Graph,
    facts: Facts,
    scopes: Scopes,
    names: Names,
    source: Source,
    *,
    undeclared: set[str],
    has_class: bool,
    has_data: bool,
) -> py.Suite:
    """PROGRAM, after the tables that only it uses.

    `undeclared` has the Python names of the locals, and of the fields with no `zx.variable`.
    """
    outline = facts.context.outline
    suite: py.Suite = []
    program = py.helper("Program", py.Name("main"))

    def argument(keyword: str, value: py.Expr) -> None:
        program.arguments.append(py.Keyword(keyword, value))

    def constant(keyword: str, value: py.Expr, *comments: str) -> None:
        suite.append(py.Assign(py.Name(keyword.upper()), value, comments=list(comments)))
        argument(keyword, py.Name(keyword.upper()))

    if has_class:
        program.arguments.append(py.Name(CLASS))
    if has_data:
        argument("data", py.Name("DATA"))
    if entries := sorted(_entries(graph).items()):
        states: list[py.Expr] = [py.Name(names.routine(routine)) for _, routine in entries]
        constant("lines", py.Dict([_line_key(place) for place, _ in entries], states))
    if outline.functions and scopes.uses.calls_functions_by_name():
        table = py.Dict([], [])
        for name, definition in outline.functions.items():
            table.keys.append(py.Constant(f"{name}({','.join(definition.parameters)})"))
            table.values.append(py.Name(names.function(name)))
        constant("functions", table)
        if table.keys[1:]:  # a checker finds no common type for them
            suite[-1] = py.Declare("FUNCTIONS", py.zx("Functions"), table)
    hidden, live = scopes.answer_names()
    if hidden:
        argument("hidden_names", py.Constant(" ".join(sorted(hidden))))
    if places := sorted(live):
        turns = ([" ".join(sorted(turn)) for turn in live[place]] for place in places)
        texts: list[py.Expr] = [py.Constant("; ".join(each).strip()) for each in turns]
        comment = "The hidden names that an answer may use, during each of these statements."
        constant("live_names", py.Dict([*map(_line_key, places)], texts), comment)
    if constants := names.constants:
        constant("constants", py.Dict([*map(py.Constant, constants)], [*constants.values()]))
    if renamed := names.renamed(undeclared):
        pairs = py.Dict([*map(py.Constant, renamed)], [*map(py.Constant, renamed.values())])
        constant("basic_names", pairs)
    keys = py.Dict([*map(py.Constant, source.keys)], [*map(py.Constant, source.keys.values())])
    if len(source.keys) > 1:
        constant("keys", keys, "The keys that it tests. An arrow presses the first of its own.")
    elif source.keys:
        argument("keys", keys)
    if facts.own_code_calls and not facts.exposes_variables and not graph.flat:
        argument("code_sees_variables", py.Constant(False))
    if is_for_issue_2(facts):
        argument("issue_2", py.Constant(True))
    if isinstance(saved := source.image, SavedState):
        argument("seed", py.Constant(saved.seed))
        if saved.fast:
            argument("fast", py.Constant(True))
        if saved.screen:
            rows = py.List([py.Constant(row) for row in saved.screen])
            constant("screen", rows, "What was on the screen when the program was saved.")
        if any(saved.cursor):
            argument("cursor", py.Tuple([py.Constant(number) for number in saved.cursor]))
        if saved.lower_rows != SavedState().lower_rows:
            argument("lower_rows", py.Constant(saved.lower_rows))
    elif any(saved):
        constant("image", py.LongString(saved.pack()), "The bytes that the program can see.")
    if source.next_programs:
        argument("next_programs", py.List([py.Constant(name) for name in source.next_programs]))
    if facts.context.exact:
        argument("exact", py.Constant(True))
    elif facts.context.precision.float_answers:
        argument("float_answers", py.Constant(True))
    if len(outline.lines) >= _FEWEST_LINES:
        argument("line_count", py.Constant(len(outline.lines)))
    return [*suite, py.Assign(py.Name("PROGRAM"), program)]


def _entries(graph: cfg.Graph) -> dict[Place, cfg.Routine]:
    """The routines that the runtime can look up."""
    entries = dict(graph.resumed)
    for block in cfg.blocks_of(graph):
        if isinstance(block.exit, cfg.Table):
            for line, target in zip(block.exit.lines, block.successors, strict=True):
                entries[Place(line)] = cfg.callees(target)[0]
    return entries


def _line_key(place: Place) -> py.Expr:
    if place.statement == 1:
        return py.Constant(place.line)
    return py.Tuple([py.Constant(place.line), py.Constant(place.statement)])
