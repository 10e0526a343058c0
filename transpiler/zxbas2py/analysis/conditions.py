"""Narrowing the abstract state by the outcome of a test."""

import math
from functools import lru_cache, partial, reduce

from zxbas2py.analysis import arithmetic, evaluation, values
from zxbas2py.analysis.evaluation import COMPARISONS, Context, Evaluator, offset_variable
from zxbas2py.analysis.state import DIVIDES, SQUARE, State
from zxbas2py.analysis.values import CACHE_SIZE, INFINITY, Kind, Num, Str, Value
from zxbas2py.syntax import tree

OPPOSITE = {"=": "<>", "<>": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
MIRRORED = {"=": "=", "<>": "<>", "<": ">", ">": "<", "<=": ">=", ">=": "<="}
_ZERO = tree.Number(0)
_SLACK = 1e-8  # for rounding, where a bound is worked back through an operation
_DEEPEST = 3  # operations to work back through


def assume(context: Context, state: State, condition: tree.Expr, holds: bool) -> State | None:
    """The state in which the condition has this outcome, or None if it cannot."""
    match condition:
        case tree.Apply("NOT", (operand,)):
            return assume(context, state, operand, not holds)
        case tree.Binary("AND" | "OR" as word, left, right):
            first = assume(context, state, left, holds)
            if (word == "AND") == holds:
                return first and assume(context, first, right, holds)
            second = assume(context, state, right, holds)
            if first and second:
                return first.joined(second, context.shapes.jump_inputs)
            return first or second
        case tree.Binary(sign, left, right) if sign in COMPARISONS:
            pass
        case _:
            sign, left, right = "<>", condition, _ZERO
    narrowing = _Narrowing(context, state.copy())
    is_feasible = narrowing.compare(sign if holds else OPPOSITE[sign], left, right)
    return narrowing.state if is_feasible else None


def line_numbers(expr: tree.Expr, evaluator: Evaluator) -> Num | None:
    """Where a jump may go. In `(100 AND k=1)+(200 AND k=2)` only some sums are possible."""
    evaluator.precise = True
    whole, context = values.rounded(evaluator.number(expr)), evaluator.context
    if isinstance(expr, tree.Number):
        return whole
    if (tree.names_in(expr) & context.shapes.tracked).difference(evaluator.state.values):
        return None  # report 2
    tests = [n for n in tree.walk(expr) if isinstance(n, tree.Binary) and n.operator in COMPARISONS]
    cases: list[tuple[State, dict[tree.Expr, Value]]] = [(evaluator.state, {})]
    for test in tests:
        cases = [
            (narrowed, truths | {test: values.constant(int(holds))})
            for state, truths in cases
            for holds in (True, False)
            if (narrowed := assume(context, state, test, holds))
        ]
        if len(cases) > values.MOST_MEMBERS:
            return whole
    found = []
    for state, truths in cases if tests else ():
        case = Evaluator(context, state)
        case.precise, case.assumed = True, truths
        found.append(values.rounded(case.number(expr)))
    return reduce(partial(values.either, precise=True), found) if found else whole


@lru_cache(CACHE_SIZE)
def compared(value: Num, sign: str, other: Num, exact: bool = False) -> Num | None:
    """The part of a range for which `value sign other` can hold."""
    if exact and not (value.kind and other.kind):  # the ROM subtracts, and may round to 0
        if sign == "<>":
            return value
        other = arithmetic.five_byte(other._replace(kind=Kind.ANY))
    match sign:
        case "<=":
            return value.limited(-INFINITY, other.high)
        case ">=":
            return value.limited(other.low, INFINITY)
        case "<":
            return value.limited(-INFINITY, _just_below(other.high))
        case ">":
            return value.limited(-_just_below(-other.low), INFINITY)
        case "=":
            kind = max(value.kind, min(other.kind, Kind.WHOLE)) if not exact else value.kind
            return value._replace(kind=kind).limited(other.low, other.high)
    if other.constant is not None and value.members:
        return value.only(value.members - {other.constant})
    if other.constant == value.low:
        return compared(value, ">", other)
    return compared(value, "<", other) if other.constant == value.high else value


def _just_below(bound: float) -> float:
    return math.nextafter(bound, -INFINITY) if abs(bound) < 2**32 else bound


class _Narrowing:
    """Narrows a state in place. Each method returns False if its constraint cannot hold."""

    def __init__(self, context: Context, state: State) -> None:
        self.context, self.state = context, state
        self.evaluator = Evaluator(context, state)

    def compare(self, sign: str, left: tree.Expr, right: tree.Expr) -> bool:
        a, b = self.evaluator.value(left), self.evaluator.value(right)
        if isinstance(a, Str) and isinstance(b, Str):
            return self._string(left, a, sign, b) and self._string(right, b, MIRRORED[sign], a)
        assert isinstance(a, Num) and isinstance(b, Num)
        exact = self.context.is_exact(left) or self.context.is_exact(right)
        if a.kind and b.kind and (x := offset_variable(left)) and (y := offset_variable(right)):
            if sign in (">", ">=", "="):
                self.state.relate(x[0], y[0], y[1] - x[1] + (sign == ">"))
            if sign in ("<", "<=", "="):
                self.state.relate(y[0], x[0], x[1] - y[1] + (sign == "<"))
        match sign, evaluation.divisibility(left, right):
            case "=", (tree.Variable(name), tree.Number(n)):
                self.state.relate(name, f"{n}{DIVIDES}", 0)
            case "<>", (tree.Variable(name), tree.Number(n)):  # a larger quotient has no fraction
                return self._variable(name, Num(-n * 2.0**32, n * 2.0**32))
        new_a, new_b = compared(a, sign, b, exact), compared(b, MIRRORED[sign], a, exact)
        return bool(new_a and new_b and self._number(left, new_a) and self._number(right, new_b))

    def _string(self, expr: tree.Expr, value: Str, sign: str, other: Str) -> bool:
        length: Num | None = value.length
        first: Num | None = value.first
        if sign == "=":
            length = compared(value.length, "=", other.length)
            first = compared(value.first, "=", other.first)
        elif sign == "<>":
            if other.length.high == 0:
                length = value.length.limited(1, INFINITY)
        else:
            single = value.length.high == 1 and other.length.constant == 1 and other.first.low
            first = compared(value.first, sign if single else sign[0] + "=", other.first)
        return self._set_string(expr, length, first)

    def _set_string(self, expr: tree.Expr, length: Num | None, first: Num | None) -> bool:
        if length and first and isinstance(expr, tree.Variable) and expr.name in self.state.values:
            self.state.values[expr.name] = Str(length, first)
        return bool(length and first)

    def _number(self, expr: tree.Expr, value: Num, depth: int = 0) -> bool:
        """Narrow the expression's variables, given that its result lies within `value`."""
        if depth > _DEEPEST:
            return True
        match expr:
            case tree.Variable(name):
                return self._variable(name, value)
            case tree.Apply("LEN", (text,)):
                old = self.evaluator.string(text)
                return self._set_string(text, compared(old.length, "=", value), old.first)
            case tree.Binary("*", tree.Variable(name), tree.Variable(other)) if name == other:
                return self._root(name, value)
            case tree.Binary("+" | "-" as sign, left, right):
                a, b = self.evaluator.number(left), self.evaluator.number(right)
                if sign == "+":
                    parts = _operand_bound("-", value, b), _operand_bound("-", value, a)
                else:
                    parts = _operand_bound("+", value, b), _operand_bound("-", a, value)
                depth += 1
                return self._number(left, parts[0], depth) and self._number(right, parts[1], depth)
        return True

    def _variable(self, name: str, value: Num) -> bool:
        old = self.state.values.get(name)
        if not isinstance(old, Num):
            return True
        if not (narrowed := compared(old, "=", value)):
            return False
        self.state.values[name] = narrowed
        roots = [b for a, b in self.state.relations if a == name and b.endswith(SQUARE)]
        return all(self._root(root.removesuffix(SQUARE), narrowed) for root in roots)

    def _root(self, name: str, squared: Num) -> bool:
        size = math.sqrt(max(squared.high, 0)) * (1 + _SLACK) + _SLACK
        return self._variable(name, Num(-size, size))


@lru_cache(CACHE_SIZE)
def _operand_bound(sign: str, a: Num, b: Num) -> Num:
    """A bound on an operand of a sum, from the sum and the other operand."""
    bound = arithmetic.calculate(sign, a, b)
    low, high = (b.low, b.high) if sign == "+" else (b.high, b.low)
    return Num(
        bound.low - _SLACK * max(abs(a.low), abs(low)),
        bound.high + _SLACK * max(abs(a.high), abs(high)),
    )
