"""The idioms, in order."""

from zxbas2py.analysis import arrays
from zxbas2py.analysis.facts import Facts
from zxbas2py.emit import python as py
from zxbas2py.emit.idioms.arguments import lift_arguments, lift_last_call
from zxbas2py.emit.idioms.assignments import lift_limits, lift_swaps
from zxbas2py.emit.idioms.cases import drop_absent_alternatives
from zxbas2py.emit.idioms.characters import lift_characters
from zxbas2py.emit.idioms.forms import lift_forms
from zxbas2py.emit.idioms.keys import lift_waits
from zxbas2py.emit.idioms.liveness import LiveLocals
from zxbas2py.emit.idioms.pointer import DataPointer
from zxbas2py.emit.idioms.results import drop_unchanged_results, pass_changed_values
from zxbas2py.emit.idioms.tables import Tables, UnreadAfter, may_copy
from zxbas2py.emit.returns import falls_through
from zxbas2py.syntax.tree import Place


def lift_idioms(
    functions: list[py.Function],
    data: py.Table,
    facts: Facts,
    entries: set[str],
    unread_after: UnreadAfter,
) -> list[py.Assign]:
    """`main` is the first function. The runtime may enter the `entries`. Gives the graphics."""
    main, last_place = functions[0], _last_place(functions[0])
    routines = {function.name for function in functions}
    graphics = _lift_tables(functions, data, facts, entries, unread_after)
    drop_unchanged_results(functions)
    for function in functions:
        live = LiveLocals(function)
        lift_characters(function, live, routines)
        lift_swaps(function, live)
        drop_absent_alternatives(function)
        for suite in py.suites(function.body):
            pass_changed_values(suite, routines)
            lift_arguments(suite, live, routines)
            lift_last_call(suite, routines)
            lift_limits(suite)
            lift_waits(suite, trapped=bool(facts.trapped))
            lift_forms(suite)
    if _last_place(main) != last_place and falls_through(main.body):
        # If main just returns, report 0 takes its place from the last marker.
        main.body.append(py.Evaluate(py.helper("end"), place=last_place))
    return graphics


def _last_place(function: py.Function) -> Place | None:
    places = [statement.place for statement in py.statements(function.body) if statement.place]
    return places[-1] if places else None


def _lift_tables(
    functions: list[py.Function],
    data: py.Table,
    facts: Facts,
    entries: set[str],
    unread_after: UnreadAfter,
) -> list[py.Assign]:
    if facts.enters_anywhere or facts.capturable:
        return []
    copying = [function for function in functions if may_copy(function)]
    if not copying:
        return []
    routines = {function.name for function in functions}
    tables = Tables(
        data,
        DataPointer(functions, data, entries, facts),
        routines,
        arrays.room(facts),
        unread_after,
    )
    for function in copying:
        live = LiveLocals(function)
        for suite in reversed(py.suites(function.body)):
            tables.lift(suite, live)
    if tables.taken:
        tables.remove_items(data)
        DataPointer(functions, data, entries, facts).drop_needless_restores()
    return tables.graphics
