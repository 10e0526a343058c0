"""The passes from analysed statements to nested routines, in order."""

from collections.abc import Callable

from zxbas2py.analysis.changes import Changes
from zxbas2py.analysis.effects import Effects
from zxbas2py.analysis.facts import Facts
from zxbas2py.analysis.growth import guarded_assignments
from zxbas2py.analysis.liveness import Liveness
from zxbas2py.analysis.scopes import Scopes
from zxbas2py.analysis.uses import Uses
from zxbas2py.ir import cfg, nested
from zxbas2py.ir.outcomes import OutcomeTable
from zxbas2py.ir.validate import validate
from zxbas2py.transform import chains, delays, escapes, routines, simplify
from zxbas2py.transform.idioms import arguments, assignments, characters, keys, printing, tables
from zxbas2py.transform.idioms.context import RoutineFacts
from zxbas2py.transform.loops import LoopConverter
from zxbas2py.transform.structure import Structurer
from zxbas2py.transform.tidy import Tidier

_MOST_OUTCOME_TESTS = 24  # calls that must look at an outcome; with more, `zx.jump` reads better


def prepare(graph: cfg.Graph, facts: Facts, effects: Effects) -> LoopConverter:
    """Make the basic blocks. If any statement can be entered, each stays a block of its own."""
    loops = LoopConverter(facts, effects)
    if facts.enters_anywhere:
        loops.convert(graph, None)
        return loops
    simplify.resolve_jumps(graph, facts, effects)
    simplify.thread_jumps(graph)
    as_the_rom = graph.flat or facts.is_introspective
    loops.convert(graph, None if as_the_rom else Liveness(graph, Uses(facts, graph)))
    if any(routine.role is cfg.Role.SAVED_VARIABLES for routine in cfg.routines_of(graph)):
        simplify.drop_unread_presets(Liveness(graph, Uses(facts, graph)))
    simplify.thread_jumps(graph)
    if not graph.flat:
        simplify.fold_conditions(graph, effects)
    simplify.merge_blocks(graph)
    if not graph.flat:
        tables.lift_tables(graph, facts)
        simplify.thread_jumps(graph)
    validate(graph)
    return loops


def structure(build: Callable[[], cfg.Graph], facts: Facts, effects: Effects) -> cfg.Graph:
    """The graph, cut into nested routines. It is built again if a state would give an outcome."""
    for by_outcome in True, False:
        graph = build()
        loops = prepare(graph, facts, effects)
        graph.explicit_stack = graph.flat or routines.needs_explicit_stack(graph)
        if not graph.explicit_stack and facts.context.outline.dialect.clear_forgets_returns:
            escapes.unwind_after_clear(graph)
        if not graph.flat:
            routines.separate_ends(cfg.blocks_of(graph))
        leaving = [] if graph.explicit_stack else escapes.find_escapes(graph, effects)
        if leaving and by_outcome:
            escapes.escape_by_outcome(graph, leaving)
            calls = [c for c in cfg.exits_in(cfg.blocks_of(graph), cfg.Call) if any(c.outcomes)]
            if len(calls) > _MOST_OUTCOME_TESTS or any(call.line for call in calls):
                continue
        cutter = routines.Cutter(loops, flat=graph.flat)
        cutter.cut_program(graph, [] if by_outcome else leaving)
        structurer = Structurer(graph, cutter, facts.context.outline)
        structurer.run()
        if not graph.explicit_stack:
            structurer.replace_tail_cycles()
        if not graph.flat:
            structurer.shorten()
        routines.mark_states(graph)
        if not (leaving and by_outcome) or not OutcomeTable(graph).clash_with_states():
            break
    validate(graph)
    return graph


def polish(graph: cfg.Graph, scopes: Scopes, outcomes: OutcomeTable, effects: Effects) -> None:
    """The passes over nested statements, which can depend on where each variable lives."""
    changes = Changes(scopes.uses)
    for routine in cfg.routines_of(graph):
        gives_value = bool(outcomes.of(routine)[1:] or scopes[routine].results)
        keep_returns = graph.pops(routine) or routine in outcomes.fallen_into
        tidier = Tidier(gives_value=gives_value, keep_returns=keep_returns)
        routine.body = tidier.routine(routine.body)
        chains.join_tests(routine.body, effects, changes)
        delays.mark_delays(routine.body, scopes.caught)


def lift_idioms(graph: cfg.Graph, facts: Facts, effects: Effects, scopes: Scopes) -> None:
    """The idioms on nested statements. They come last, since they leave the blocks out of date."""
    graph.guarded = guarded = guarded_assignments(facts, effects)
    is_plain = printing.prints_plainly(facts.outline)
    for routine in () if graph.flat else cfg.routines_of(graph):
        known = RoutineFacts(facts, effects, scopes, scopes[routine], guarded, graph.dropped)
        characters.lift_characters(routine.body, known)
        inner = [suite for each in nested.walk(routine.body) for suite in nested.suites(each)]
        for suite in reversed([routine.body, *inner]):
            assignments.lift_swaps(suite, known)
            arguments.lift_arguments(suite, known)
            assignments.lift_limits(suite, known)
            keys.lift_waits(suite, known)
            if is_plain:
                printing.lift_prints(suite, facts.outline)
