"""A loop whose counter only picks characters goes over the string, or else counts from 0.

for i in range(1, len(a_str) + 1):        for c_str in a_str:
    c_str = a_str[i - 1]                      zx.print(c_str)
    zx.print(c_str)

for i in range(1, len(a_str)):            for i in range(len(a_str) - 1):
    zx.print(a_str[i - 1 : i + 1])            zx.print(a_str[i : i + 2])
"""

from zxbas2py.emit import python as py
from zxbas2py.emit.idioms.liveness import LiveLocals
from zxbas2py.naming.routines import unused

_CHANGING_FIELDS = ("usr", "val", "val_string", "merge", "clear", "reset", "follow")


def lift_characters(function: py.Function, live: LiveLocals, routines: set[str]) -> None:
    character = py.Name(unused("char_str", py.names_in(function) | routines))
    for loop in reversed(list(py.statements(function.body))):
        match loop:
            case py.For(py.Name(counter), py.Call(py.Name("range"), [py.Constant(1), stop])):
                if counter in live.after(loop) | live.after_head(loop):
                    continue
                if any(name == "input_number" for name, _ in py.helper_calls(loop)):
                    continue  # an answer may name the counter
                nodes = [node for statement in loop.body for node in py.walk(statement)]
                if not _iterate(loop, stop, nodes, routines, character):
                    _count_from_zero(loop, stop, nodes)


def _iterate(
    loop: py.For, stop: py.Expr, nodes: list[py.Node], routines: set[str], character: py.Name
) -> bool:
    match _plus(stop, -1):
        case py.Call(py.Name("len"), [py.Name() | py.Attribute() as text]):
            picked = py.Subscript(text, _plus(loop.target, -1))
        case _:
            return False
    uses = nodes.count(picked)
    if not uses or uses != nodes.count(loop.target) or _may_change(text, loop.body, routines):
        return False
    match loop.body:
        case [py.Assign(py.Name() as own, first, ""), _, *_] if first == picked and uses == 1:
            loop.target, loop.values = own, text
            del loop.body[0]
        case _ if character in nodes:
            return False
        case _:
            loop.target, loop.values = character, text
            for statement in loop.body:
                py.substitute(statement, picked, character)
    return True


def _may_change(text: py.Expr, body: py.Suite, routines: set[str]) -> bool:
    if any(text in py.targets(statement) for statement in py.statements(body)):
        return True
    helpers = {name for name, _ in py.helper_calls(*body)}
    calls_out = py.names_in(*body) & routines or helpers.intersection(_CHANGING_FIELDS)
    return isinstance(text, py.Attribute) and bool(calls_out)


def _count_from_zero(loop: py.For, stop: py.Expr, nodes: list[py.Node]) -> None:
    """Only if the counter is just the ends of slices, and each of those starts at it."""
    counter = loop.target
    slices = [n for n in nodes if isinstance(n, py.Slice) and n.start == _plus(counter, -1)]
    ends = [s for s in slices if s.stop and _split(s.stop)[0] == counter]
    if not slices or len(slices) + len(ends) != nodes.count(counter):
        return
    if len(set(map(id, slices))) < len(slices):  # one node stands in two places
        return
    loop.values = py.call("range", _plus(stop, -1))
    for part in slices:
        part.start = counter
    for part in ends:
        part.stop = part.stop and _plus(part.stop, 1)


def _split(expr: py.Expr) -> tuple[py.Expr, int]:
    match expr:
        case py.Binary(rest, "+" | "-" as sign, py.Constant(int(n))):
            return rest, n if sign == "+" else -n
    return expr, 0


def _plus(expr: py.Expr, by: int) -> py.Expr:
    if isinstance(expr, py.Constant) and isinstance(expr.value, int):
        return py.Constant(expr.value + by)
    rest, n = _split(expr)
    n += by
    return py.Binary(rest, "+" if n > 0 else "-", py.Constant(abs(n))) if n else rest
