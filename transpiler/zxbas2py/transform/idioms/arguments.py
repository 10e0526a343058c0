"""A local that is set only to be passed becomes the argument.

LET n=3: GO SUB 100                               show_get_ready(3)
"""

from dataclasses import replace

from zxbas2py.ir import cfg, nested
from zxbas2py.syntax import tree
from zxbas2py.transform.idioms.context import RoutineFacts

_MOST_NODES = 12  # a longer expression is clearer with its name


def lift_arguments(suite: list[nested.Statement], routine: RoutineFacts) -> None:
    before: list[nested.Statement] = []
    for statement in suite:
        match statement:
            case cfg.Call() | cfg.Transfer():
                statement = replace(statement, arguments=_take(before, statement, routine))
            case nested.If(_, nested.OutcomeTest(call) as test):
                test.call = replace(call, arguments=_take(before, call, routine))
            case nested.Match(cfg.Call() as call):
                statement.exit = replace(call, arguments=_take(before, call, routine))
        before.append(statement)
    suite[:] = before


def _take(
    before: list[nested.Statement], call: cfg.Call | cfg.Transfer, routine: RoutineFacts
) -> tuple[tree.Let, ...]:
    """Remove, from the assignments that lead up to a call, those that can be its arguments."""
    uses, callee = routine.scopes.uses, routine.scopes[call.callee]
    taken: list[tree.Let] = []
    mentioned = assigned = 0  # by the later assignments: all of them, and those that stay
    for position in reversed(range(len(before))):
        match before[position]:
            case cfg.Step(_, tree.Let(target, value) as let) as step if not (
                routine.effects.of(let) or value in routine.guarded
            ):
                name, reads = tree.target_name(target), uses.either_way(uses.of(step).reads)
            case _:
                break
        if (
            name in callee.parameters
            and isinstance(target, tree.Variable)
            and routine.is_simple_local(name)
            and (name in callee.results or not routine.is_live_after(name, call))
            and not (uses.bits[name] & mentioned or reads & assigned)
            and len(tree.walk(value)) <= _MOST_NODES
        ):
            taken.append(let)
            routine.dropped.add(name)
            del before[position]
        else:
            assigned |= uses.bits[name]
        mentioned |= reads | uses.bits[name]
    return tuple(taken)
