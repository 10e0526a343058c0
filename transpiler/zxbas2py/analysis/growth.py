"""Which assignments can grow a value without end, and so need a guard for report 6 or 4.

Python's numbers and strings have no limit that BASIC would know. A value that is too big is always
reported when it is printed or used as an argument, but one that feeds itself must be stopped here.
"""

import math
from collections import defaultdict
from collections.abc import Container

from zxbas2py.analysis.evaluation import COMPARISONS
from zxbas2py.analysis.facts import Facts
from zxbas2py.analysis.values import Str
from zxbas2py.ir import graphs
from zxbas2py.syntax import tree
from zxruntime.values.numbers import LARGEST

_SIZE_KEEPING = ("-", "ABS", "INT", "EXP")  # their results are as big as their arguments
_SAFE_SIZE = 8000  # a length or a size that is proved to stay below this cannot run away


def guarded_assignments(facts: Facts) -> set[tree.Expr]:
    """The values that must be checked as they are assigned."""
    lets = {i: s for i, s in facts.reached_statements.items() if isinstance(s, tree.Let)}
    feeds: dict[str, set[str]] = defaultdict(set)
    for let in lets.values():
        feeds[tree.target_name(let.target)] |= _carried(let.value)
    cycles = graphs.cycles(list(feeds), lambda name: sorted(feeds[name]))
    counted = _counted_builders(facts, lets)
    guarded = set()
    for index, let in lets.items():
        cycle = set(cycles.get(tree.target_name(let.target), ()))
        value = facts.value(let.value)
        if isinstance(value, Str):
            doubles = _growth(let.value, cycle, facts) > 1
            longer = isinstance(let.value, tree.Binary) and _appends(let.value, cycle)
            needed = value.length.high > _SAFE_SIZE and isinstance(let.target, tree.Variable)
            needed &= doubles or longer and index not in counted
        else:
            number = facts.number(let.value)
            needed = number.magnitude > LARGEST and not (facts.context.exact or number.real)
            needed &= _multiplies_unknowns(let.value, facts) or _growth(let.value, cycle, facts) > 1
            needed &= not (isinstance(let.value, tree.Binary) and facts.may_overflow(let.value))
        if needed:
            guarded.add(let.value)
    return guarded


def _multiplies_unknowns(expr: tree.Expr, facts: Facts) -> bool:
    """True if the expression has a product or a power of unbounded numbers."""
    for node in tree.walk(expr):
        if isinstance(node, tree.Binary) and node.operator in ("*", "^"):
            sizes = [facts.number(side).magnitude for side in (node.left, node.right)]
            squares = node.operator == "^" and facts.number(node.left).low >= 0 and sizes[1] <= 3
            if sizes[0] == math.inf and (squares or node.operator == "*" and sizes[1] == math.inf):
                return True
    return False


def _carried(expr: tree.Expr) -> set[str]:
    """The variables whose size bears on the expression's."""
    match expr:
        case tree.Variable(name) | tree.Element(name):
            return {name}
        case tree.Binary("AND" | "OR", left):
            return _carried(left)
        case tree.Binary(sign, left, right) if sign not in COMPARISONS:
            return _carried(left) | _carried(right)
        case tree.Apply(function, (operand,)) if function in _SIZE_KEEPING:
            return _carried(operand)
        case tree.Fn(_, arguments):
            return set[str]().union(*map(_carried, arguments))
    return set()


def _growth(expr: tree.Expr, cycle: Container[str], facts: Facts) -> float:
    """Roughly, by what factor the expression can exceed the variables of the cycle."""
    match expr:
        case tree.Variable(name):
            value = facts.value(expr)
            size = value.length if isinstance(value, Str) else facts.number(expr)
            return name in cycle and size.magnitude > _SAFE_SIZE
        case tree.Element(name, subscripts):
            whole = not name.endswith("$") or isinstance(subscripts[-1], tree.Span)
            if name in cycle and whole:
                return 0.5 if name.endswith("$") else 1
        case tree.Apply(function, (operand,)) if function in _SIZE_KEEPING:
            return _growth(operand, cycle, facts) * (2 if function == "EXP" else 1)
        case tree.Fn(_, arguments):
            return 2 * sum([_growth(argument, cycle, facts) for argument in arguments])
        case tree.Binary(sign, left, right) if sign not in COMPARISONS:
            a = _growth(left, cycle, facts)
            b = 0 if sign in ("AND", "OR") else _growth(right, cycle, facts)
            if sign == "*" and a and b:
                return 2
            if sign == "*":
                return (a or b) and (a or b) * facts.number(right if a else left).magnitude
            if sign == "/":
                divisor = facts.number(right)
                least = 0 if divisor.may_be_zero else min(abs(divisor.low), abs(divisor.high))
                return (a or b) and (a / least if least else 2)
            if sign == "^":
                return 2 * (a + b)
            if sign == "+" and (tree.is_string(expr) or _same_sign(left, right, facts)):
                return a + b
            return max(a, b)  # terms that may cancel, as in a swap, are checked only when used
    return 0


def _same_sign(a: tree.Expr, b: tree.Expr, facts: Facts) -> bool:
    x, y = facts.number(a), facts.number(b)
    return x.low >= 0 and y.low >= 0 or x.high <= 0 and y.high <= 0 or tree.same(a, b)


def _appends(expr: tree.Expr, cycle: Container[str]) -> bool:
    while isinstance(expr, tree.Binary) and expr.operator == "+":
        if isinstance(expr.right, tree.Variable) and expr.right.name in cycle:
            return True
        expr = expr.left
    return isinstance(expr, tree.Variable) and expr.name in cycle


def _counted_builders(facts: Facts, lets: dict[int, tree.Let]) -> set[int]:
    """The assignments inside a FOR loop that starts just after their string is set afresh."""
    outline, found = facts.outline, set()
    for index, loop in facts.reached_statements.items():
        if isinstance(loop, tree.For):
            fresh, before = set(), index - 1
            while before in lets:
                if isinstance(lets[before].value, tree.Text):
                    fresh.add(tree.target_name(lets[before].target))
                before -= 1
            for inner in range(index, outline.closing_next(index, loop.name) or 0) if fresh else ():
                if inner in lets and tree.target_name(lets[inner].target) in fresh:
                    found.add(inner)
    return found
