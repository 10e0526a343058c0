"""Limits and swaps.

IF x<0 THEN LET x=0                               x = max(x, 0)

LET t=a(i): LET a(i)=a(j): LET a(j)=t             a[i], a[j] = a[j], a[i]
"""

from zxbas2py.analysis.shapes import Shape
from zxbas2py.ir import nested, ops
from zxbas2py.ir.cfg import Step
from zxbas2py.syntax import tree
from zxbas2py.transform.idioms.context import RoutineFacts

_MOST_NODES = 16  # in a limit: a longer one is clearer in its `if`


def lift_limits(suite: list[nested.Statement], routine: RoutineFacts) -> None:
    for position, choice in enumerate(suite):
        match choice:
            case nested.If(
                place,
                tree.Binary("<" | ">" as sign, left, right) as test,
                [Step(_, tree.Let(target, value))],
                [],
            ) if value not in routine.guarded and _is_plain(test, value, routine):
                for held, bound, rising in (left, right, "<"), (right, left, ">"):
                    if tree.same(held, target) and tree.same(bound, value):
                        limited = ops.Extremum("max" if sign == rising else "min", held, bound)
                        suite[position] = Step(place, tree.Let(target, limited))


def _is_plain(test: tree.Binary, value: tree.Expr, routine: RoutineFacts) -> bool:
    """True if the test compares short sums of numbers, with no conversion to five bytes."""
    if tree.is_string(test.left) or not _is_arithmetic(test.left, test.right):
        return False
    context, nodes = routine.facts.context, [*tree.walk(test), *tree.walk(value)]
    is_whole = all(routine.facts.number(side).is_int() for side in (test.left, test.right))
    is_converted = any(
        context.is_exact(node) or node in context.precision.back_to_float
        for node in nodes
        if isinstance(node, tree.Expr)
    )
    return len(tree.walk(test)) <= _MOST_NODES and (is_whole or not is_converted)


def _is_arithmetic(*exprs: tree.Expr) -> bool:
    """True if the expressions call no function."""
    return all(
        isinstance(node, tree.Number | tree.Variable | tree.Element | tree.Binary)
        or (isinstance(node, tree.Apply) and node.function == "-")
        for expr in exprs
        for node in tree.walk(expr)
    )


def lift_swaps(suite: list[nested.Statement], routine: RoutineFacts) -> None:
    for position in reversed(range(len(suite) - 2)):
        match suite[position : position + 3]:
            case [
                Step(place, tree.Let(tree.Variable(spare), a)),
                Step(_, tree.Let(to_a, b) as second),
                Step(_, tree.Let(to_b, tree.Variable(name) as saved) as third) as last,
            ] if name == spare and tree.same(a, to_a) and tree.same(b, to_b):
                if (
                    routine.is_simple_local(spare)
                    and not routine.is_live_after(spare, last)
                    and _are_independent(a, b, spare, routine)
                    and saved not in routine.facts.context.precision.back_to_float
                    # The swap has the first statement's marker, so the others must not fail.
                    and not any(routine.effects.after([a], let) for let in (second, third))
                ):
                    suite[position : position + 3] = [Step(place, ops.Swap(to_a, to_b, b, a))]
                    routine.dropped.add(spare)


def _are_independent(a: tree.Expr, b: tree.Expr, spare: str, routine: RoutineFacts) -> bool:
    """True if each is a variable or a whole element, and none of the three is in a subscript."""
    subscripts: list[tree.Expr] = []
    for side in a, b:
        if isinstance(side, tree.Element):
            subscripts += side.subscripts
        wanted = Shape.ARRAY if isinstance(side, tree.Element) else Shape.SIMPLE
        if (
            not _is_arithmetic(side)
            or routine.facts.context.shapes[tree.target_name(side)] != wanted
        ):
            return False
    names = {tree.target_name(a), tree.target_name(b)}
    in_subscripts = {name for subscript in subscripts for name in tree.names_in(subscript)}
    return spare not in names and in_subscripts.isdisjoint({*names, spare})
