"""Which assignments can grow a value without end, and so need a guard for report 6 or 4.

Python's numbers and strings have no limit that BASIC would know. A value that is too big is always
reported when it is printed or used as an argument, but one that feeds itself must be stopped here.
"""

import math
from collections import defaultdict
from collections.abc import Container, Iterable

from zxbas2py.analysis.effects import Effects
from zxbas2py.analysis.evaluation import COMPARISONS
from zxbas2py.analysis.facts import Facts
from zxbas2py.analysis.values import Str
from zxbas2py.ir import graphs
from zxbas2py.syntax import tree
from zxruntime.language.keywords import Effect
from zxruntime.values.numbers import LARGEST

_SIZE_KEEPING = ("-", "ABS", "INT", "EXP")  # their results are as big as their arguments
_SAFE_SIZE = 8000  # a length or a size that is proved to stay below this cannot run away
_SAFE_BITS = 64  # that a short loop may add to a number: half of those that it has room for
_SQUARES = math.inf  # the growth of x*x, which overflows within a few trips


def guarded_assignments(facts: Facts, effects: Effects) -> set[tree.Expr]:
    """The values that must be checked as they are assigned."""
    lets = {i: s for i, s in facts.reached_statements.items() if isinstance(s, tree.Let)}
    feeds: dict[str, set[str]] = defaultdict(set)
    for let in lets.values():
        feeds[tree.target_name(let.target)] |= _carried(let.value, facts)
    found = graphs.cycles(list(feeds), lambda name: sorted(feeds[name]))
    cycles = {i: set(found.get(tree.target_name(let.target), ())) for i, let in lets.items()}
    growths = {i: _growth(let.value, cycles[i], facts) for i, let in lets.items()}
    guarded = set()
    for index, let in lets.items():
        value, cycle, growth = facts.value(let.value), cycles[index], growths[index]
        if isinstance(value, Str):
            needed = value.length.high > _SAFE_SIZE and isinstance(let.target, tree.Variable)
            needed &= growth >= 1 and isinstance(let.value, tree.Binary)
            growth = _SQUARES if growth > 1 else 1
        else:
            number = facts.number(let.value)
            needed = growth > 1 and number.magnitude > LARGEST
            needed &= not (facts.context.exact or number.real)
            needed &= not (isinstance(let.value, tree.Binary) and facts.may_overflow(let.value))
        if needed:  # the statements that feed a cycle share its room
            sharing = max(sum(growths[i] > 1 for i in lets if cycles[i] == cycle), 1)
            if _can_run_away(index, cycle, math.log2(growth) * sharing, facts, effects):
                guarded.add(let.value)
    return guarded


def _can_run_away(start: int, cycle: set[str], bits: float, facts: Facts, effects: Effects) -> bool:
    """True if a statement that adds `bits` can run on and on, with no answer and no fresh value.

    FOR loops do not count if they make too few trips in all. A string that is only appended to
    grows so slowly that no FOR counts, and nor does a loop that waits for a key.
    """

    def onward(index: int) -> Iterable[int]:
        match statement := facts.reached_statements.get(index):
            case tree.Print("INPUT", items) if any(i.kind in ("ASK", "LINE") for i in items):
                return ()
            case tree.Let(tree.Variable(name), value) if cycle == {name} - tree.names_in(value):
                return facts.flow.get(index, ()) if name in _carried(value, facts) else ()
            case tree.Statement() if not bits and effects.of(statement) & Effect.WAITS:
                return ()
        return facts.flow.get(index, ())

    def without_fors(index: int) -> Iterable[int]:
        return [index + 1] if index in nexts else onward(index)

    if bits == _SQUARES or facts.enters_anywhere:
        return True
    loop, reached = graphs.cycles([start], onward).get(start, ()), facts.reached_statements
    moved = {target.name for i in loop if i in reached for target in tree.targets_of(reached[i])}
    nexts = {i for i in loop if isinstance(s := reached.get(i), tree.Next) and s.name not in moved}
    trips = math.prod(facts.nexts[index].trips + 1 for index in nexts & facts.nexts.keys())
    is_brief = not bits or trips * bits <= _SAFE_BITS
    return start in (graphs.cycles([start], without_fors) if is_brief else loop)


def _carried(expr: tree.Expr, facts: Facts) -> set[str]:
    """The variables whose size bears on the expression's."""
    match expr:
        case tree.Variable(name) | tree.Element(name):
            return {name}
        case tree.Binary("AND" | "OR", left):
            return _carried(left, facts)
        case tree.Binary(sign, left, right) if sign not in COMPARISONS:
            return _carried(left, facts) | _carried(right, facts)
        case tree.Apply(function, (operand,)) if function in _SIZE_KEEPING:
            return _carried(operand, facts)
        case tree.Fn(name, arguments) if definition := facts.outline.functions.get(name):
            read = tree.names_in(definition.body) - set(definition.parameters)
            return read.union(*(_carried(argument, facts) for argument in arguments))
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
                return 0.4 if name.endswith("$") else 1
        case tree.Apply(function, (operand,)) if function in _SIZE_KEEPING:
            return _growth(operand, cycle, facts) * (LARGEST if function == "EXP" else 1)
        case tree.Fn():
            return any(name in cycle for name in _carried(expr, facts)) and _SQUARES
        case tree.Binary(sign, left, right) if sign not in COMPARISONS:
            a = _growth(left, cycle, facts)
            b = 0 if sign in ("AND", "OR") else _growth(right, cycle, facts)
            if sign == "*" and a and b:
                return _SQUARES
            if sign == "*":
                factor = min(facts.number(right if a else left).magnitude, LARGEST)
                return (a or b) * factor
            if sign == "/":
                divisor = facts.number(right)
                least = 0 if divisor.may_be_zero else min(abs(divisor.low), abs(divisor.high))
                return (a or b) and (a / least if least else LARGEST)
            if sign == "^":
                return (a or b) and _SQUARES
            # Terms that may cancel, as in a swap, are checked only when used.
            return a + b if tree.is_string(expr) or _adds_up(expr, facts) else max(a, b)
    return 0


def _adds_up(total: tree.Binary, facts: Facts) -> bool:
    """True if a sum's terms have the same sign, or a difference's have opposite signs."""
    x, y, is_sum = facts.number(total.left), facts.number(total.right), total.operator == "+"
    low, high = (y.low, y.high) if is_sum else (-y.high, -y.low)
    is_double = is_sum and tree.same(total.left, total.right)
    return x.low >= 0 and low >= 0 or x.high <= 0 and high <= 0 or is_double
