"""A local that is set only to be passed or returned becomes the argument or the result.

n = 3                        show_get_ready(3)
show_get_ready(n)

t = add_up(t)                return add_up(t)
return t
"""

from zxbas2py.emit import python as py
from zxbas2py.emit.idioms.liveness import LiveLocals

_MOST_NODES = 12  # a longer expression is clearer with its name


def lift_arguments(suite: py.Suite, live: LiveLocals, routines: set[str]) -> None:
    out: py.Suite = []
    for statement in suite:
        if call := _routine_call(statement, routines):
            _take_arguments(out, statement, call, live)
        out.append(statement)
    suite[:] = out


def lift_last_call(suite: py.Suite, routines: set[str]) -> None:
    match suite[-2:]:
        case [py.Assign(py.Name() as result) as last, py.Return(returned)] if returned == result:
            if _routine_call(last, routines) is last.value:
                suite[-2:] = [py.placed_as(last, py.Return(last.value))]


def _routine_call(statement: py.Statement, routines: set[str]) -> py.Call | None:
    """The call, if it is the first thing that the statement does and is made just once."""
    if py.Subscript in map(type, py.targets(statement)):
        return None
    if getattr(statement, "operator", ""):
        return None
    if isinstance(statement, py.Evaluate | py.Assign | py.Return | py.If | py.Match):
        match py.own_expressions(statement)[-1:]:
            case [py.Call() as call] | [
                py.Unary(_, py.Call() as call) | py.Binary(py.Call() as call)
            ]:
                if isinstance(call.function, py.Name) and call.function.name in routines:
                    return call
    return None


def _take_arguments(
    before: py.Suite, statement: py.Statement, call: py.Call, live: LiveLocals
) -> None:
    """Work back through the assignments that lead up to the call."""
    passed_over: list[py.Assign] = []
    for position in reversed(range(len(before))):
        setting = before[position]
        if not (isinstance(setting, py.Assign) and setting.is_pure):
            return
        target, value = setting.target, py.assigned_value(setting)
        if (
            isinstance(target, py.Name)
            and target in call.arguments
            and target.name not in live.after_head(statement)
            and py.walk(py.own_expressions(statement)[-1]).count(target) == 1
            and len(py.walk(value)) <= _MOST_NODES
            and all(_can_pass(target, value, later) for later in passed_over)
        ):
            call.arguments[call.arguments.index(target)] = value
            del before[position]
        else:
            passed_over.append(setting)


def _can_pass(target: py.Name, value: py.Expr, later: py.Assign) -> bool:
    """May the assignment be made after a later one?"""
    if target.name in py.names_in(later):
        return False
    if isinstance(later.target, py.Name):
        return later.target.name not in py.names_in(value)
    return not any(isinstance(n, py.Attribute | py.Subscript | py.Call) for n in py.walk(value))
