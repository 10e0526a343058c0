"""Which numbers to compute in five bytes, as the ROM does, and which to leave as Python's floats.

The two kinds of number round differently. That shows where the true result falls exactly on a
boundary: 330*.7 is 231, the ROM gets it just above and Python just below, and INT tells them apart.
Such a value is on a *knife edge*. It is built from whole numbers and short decimals in a few steps,
and reaches something that has boundaries: INT, a test, a rounding or PRINT's digits.

The last bits also decide where a loop scales a fraction again and again (see `feedback`), where a
test looks for equality or for a tiny difference, and where eight digits are printed.

A forward pass over the dataflow graph classifies each value. A backward pass then chooses all that
feeds a boundary, unless the value is too simple for rounding to matter, or too complex to hit one.
"""

import math
from collections.abc import Iterable, Iterator
from enum import Enum, IntEnum, auto
from functools import partial, reduce
from typing import NamedTuple

from zxbas2py.analysis.arithmetic import EXACT_INTEGERS
from zxbas2py.analysis.dataflow import ANSWER, SAVED_FRACTION, Dataflow, LoopValues
from zxbas2py.analysis.evaluation import COMPARISONS, Precision
from zxbas2py.analysis.facts import Facts
from zxbas2py.analysis.feedback import Feedback
from zxbas2py.analysis.worklist import solve
from zxbas2py.ir import graphs
from zxbas2py.syntax import tree
from zxruntime.language.keywords import FUNCTIONS

# A product of more varying fractions than this has too many digits to land on a boundary.
_HIGHEST_DEGREE = 3
_MOST_PI = 2  # as a power
# A test against less than this, or INT of more than that, looks at a number's last digits.
_TINY, _MAGNIFIED = 2e-6, 1e4
_SERIES = {word for word, keyword in FUNCTIONS.items() if keyword.math and not keyword.whole}
_FEWEST_COORDINATES = 3  # the variables that it takes to move a point: two, and a temporary
_ROUNDING = tree.Command, tree.Item, tree.Dim, tree.Element, tree.Slice, tree.Span  # their operands


class Rounding(IntEnum):
    NONE = 0  # whole numbers, and their halves and quarters: both kinds of number are exact
    ONCE = 1  # a literal or one quotient, plus a whole number: if it should be whole, it is
    KNIFE_EDGE = 2
    IRREGULAR = 3  # it has all its digits, so it meets a boundary only by chance


class _Error(NamedTuple):
    """How a value has been rounded, and so how likely it is to land on a boundary."""

    rounding: Rounding = Rounding.NONE
    degree: int = 0  # how many varying fractions are multiplied together in it
    pi: int = 0  # the power of PI that it holds: 1 for an angle in radians
    root: bool = False  # it holds a root or a logarithm, so it is usually irrational

    def joined(self, other: "_Error") -> "_Error":
        if self is _EXACT or other is _EXACT:
            return other if self is _EXACT else self
        return _Error(
            max(self.rounding, other.rounding),
            max(self.degree, other.degree),
            max(self.pi, other.pi, key=abs),
            self.root or other.root,
        )


_EXACT, _ONCE, _IRREGULAR = _Error(), _Error(Rounding.ONCE), _Error(Rounding.IRREGULAR)
_KNIFE_EDGE = _Error(Rounding.KNIFE_EDGE)


class _Boundary(Enum):
    WHOLE = auto()  # INT, or a test against 0
    HALF = auto()  # rounding, wherever a whole number is wanted
    DIGITS = auto()  # PRINT and STR$
    CURVE = auto()  # only an error that has grown can move a circle


def _passes_value_on(expr: tree.Expr) -> bool:
    """True if the expression has the same Python type as its input."""
    return expr.operator in ("AND", "OR") if isinstance(expr, tree.Binary) else not _is_series(expr)


def _is_series(node: tree.Node) -> bool:
    """True for PI, and for the functions that the ROM approximates."""
    return isinstance(node, tree.Apply) and node.function in _SERIES


class Chooser:
    """Chooses the five-byte operations, from facts that assume Python's numbers throughout."""

    def __init__(self, facts: Facts) -> None:
        self._outline = outline = facts.outline
        self._flow = flow = Dataflow(facts)
        self._feedback = Feedback(facts, flow)
        self._cycles, self._number = self._feedback.cycles, facts.recorded_number
        self._errors: dict[tree.Expr, _Error] = {}
        self._iterated: list[tree.Expr] = []  # each feeds itself, as in x=x*x+c
        # The ROM's .5 is a little low, but in INT (x+.5) it acts as an exact half.
        self._halves = set(filter(None, map(_rounding_half, outline.every(tree.Apply))))
        # These run out of bits, even if their operands are exact.
        self._too_long = {*self._feedback.endless_halvings(), *self._feedback.overflowing()}
        self._too_long.update(self._feedback.endless_products())
        self._too_long.update(filter(None, map(_absorbing_sum, outline.every(tree.Binary))))
        self._classify_all(flow.order)
        # The ROM reads .5 and .25 a little low, which shows beside an exact half or quarter.
        literals = (e for e in outline.every(tree.Number) if self._error(e).rounding)
        self._near_halves = flow.made_from(e for e in literals if (e.value * 256) % 1 == 0)
        lasting = self._lasting_feedback()
        self._scaling = set(filter(self._feedback.scales, lasting))
        self._summed, self._drifting = flow.made_from(lasting), flow.made_from(self._scaling)
        self._tiny = flow.made_from(e for e in flow.order if 0 < self._number(e).magnitude < _TINY)

    def _lasting_feedback(self) -> list[tree.Expr]:
        """The members of the cycles that hold a rounded number, except short inner iterations.

        A fractal or a ray tracer runs such an iteration for each point, 25 times slower in five
        bytes.
        """
        feedback = self._feedback
        cycles = [c for e, c in self._cycles.items() if e is c[0] and self._error(e).rounding]
        points = (c for c in cycles if len(dict(feedback.assignments(c))) >= _FEWEST_COORDINATES)
        from_points = self._flow.made_from(cycle[0] for cycle in points)
        lasting = (c for c in cycles if not (c[0] in from_points and feedback.is_brief(set(c))))
        return [member for cycle in lasting for member in cycle]

    def choose(self) -> Precision:
        inputs, order, users = self._flow.inputs, self._flow.order, self._flow.users

        def rounded(exprs: Iterable[tree.Expr]) -> list[tree.Expr]:
            return [expr for expr in exprs if self._error(expr).rounding]

        inexact, nodes = set(rounded(order)), self._outline.nodes
        suspects = (n for n in nodes if isinstance(n, tree.For) or inexact & {*tree.children(n)})
        edges = rounded(edge for node in suspects for edge in self._knife_edges(node))
        chosen = set(graphs.postorder(edges, lambda expr: rounded(inputs(expr))))
        # Five-byte numbers are slow, and so is all that is made from them. Keep them out of the
        # cycles that need no such care.
        computed: list[tree.Expr] = [e for e in chosen if isinstance(e, tree.Binary | tree.Apply)]
        slow = graphs.postorder(computed, lambda e: () if isinstance(e, LoopValues) else users[e])
        iterated = set(self._iterated) - chosen
        entering = {each for expr in iterated for each in inputs(expr)} - iterated
        back_to_float = frozenset(entering.intersection(slow))
        float_answers = ANSWER in graphs.postorder(entering, inputs)
        if not computed and chosen.isdisjoint(self._near_halves):
            return Precision(float_answers=float_answers)
        # These fractions reach an operation as Python's floats, so it must be told to convert them.
        sources = {e for e in chosen if isinstance(e, tree.Number | LoopValues)} | back_to_float
        sources |= chosen & {SAVED_FRACTION}
        sources |= {ANSWER} if float_answers else set()
        floats = set(graphs.postorder(sources, lambda e: filter(_passes_value_on, users[e])))
        plain = filter(self._keeps_exact, chosen - self._scaling - self._too_long)
        by_operands = frozenset(e for e in plain if floats.isdisjoint(inputs(e)))
        return Precision(frozenset(chosen), by_operands, back_to_float, float_answers)

    def _keeps_exact(self, expr: tree.Expr) -> bool:
        """True for an operation whose result is exact if its operands are."""
        match expr:
            case tree.Binary("/", _, divisor):
                return math.frexp(self._constant(divisor) or 0)[0] == 0.5  # a power of two
        return isinstance(expr, tree.Binary) and expr.operator in "+-*"

    # The forward pass

    def _error(self, expr: tree.Expr) -> _Error:
        return self._errors.get(expr, _EXACT)

    def _classify_all(self, order: list[tree.Expr]) -> None:
        """`order` is a postorder, so all that feeds a cycle precedes the cycle's last member."""
        last_members = {self._cycles[expr][0]: expr for expr in order if expr in self._cycles}
        for expr in order:
            if not (cycle := self._cycles.get(expr)):
                self._errors[expr] = self._classify(expr)
            elif expr is not last_members[cycle[0]]:
                continue
            elif any(map(self._is_nonlinear, cycle)):
                self._errors |= dict.fromkeys(cycle, _IRREGULAR)
                self._iterated += cycle
            else:
                solve(reversed(cycle), self._reclassify)

    def _reclassify(self, member: tree.Expr) -> list[tree.Expr]:
        """Update a member of a cycle. If its error changes, return its users in the cycle."""
        old = self._error(member)
        self._errors[member] = new = old.joined(self._classify(member))
        users = self._flow.users[member] if new != old else ()
        return [user for user in users if self._feedback.in_same_cycle(member, user)]

    def _is_nonlinear(self, expr: tree.Expr) -> bool:
        """True if this step of a cycle multiplies a fraction's digits, as x*x does."""
        if self._number(expr).kind:
            return False
        in_cycle = partial(self._feedback.in_same_cycle, expr)
        match expr:
            case tree.Binary("*", left, right):
                return in_cycle(left) and in_cycle(right)
            case tree.Binary("/", _, right):
                return in_cycle(right)
            case tree.Binary("^"):
                return True
        return _is_series(expr)

    def _classify(self, expr: tree.Expr) -> _Error:
        operands = list(map(self._error, self._flow.inputs(expr)))
        found = reduce(_Error.joined, dict.fromkeys(operands), _EXACT)
        if found.rounding == Rounding.IRREGULAR:
            return _IRREGULAR
        if expr is SAVED_FRACTION:
            return _ONCE
        match expr:
            case tree.Number(value, _, hidden):
                return _EXACT if hidden in (value, None) or expr in self._halves else _ONCE
            case tree.Binary(sign) if operands[1:]:
                found = self._operation(expr, sign, *operands)
            case tree.Apply(name) if name == "RND" or _is_series(expr):
                found = _function(name, found)
            case LoopValues() if operands[1].rounding:
                found = found.joined(_KNIFE_EDGE)
            case tree.Variable() | tree.Element() if found.rounding:
                varies = self._constant(expr) is None
                found = found._replace(degree=max(found.degree, 1) if varies else 0)
        too_complex = found.degree > _HIGHEST_DEGREE or abs(found.pi) > _MOST_PI
        return _IRREGULAR if too_complex else found

    def _operation(self, expr: tree.Binary, sign: str, a: _Error, b: _Error) -> _Error:
        both, constant = a.joined(b), self._constant(expr.right)
        if expr in self._too_long and not both.rounding:
            return _KNIFE_EDGE
        if sign in "+-":
            return both.joined(_KNIFE_EDGE) if a.rounding and b.rounding else both
        if sign == "^":  # the ROM takes logarithms, so even 2^3 is rounded
            times = int(constant) if constant and constant % 1 == 0 else 1
            is_root = both.root or bool(b.rounding)
            return _Error(Rounding.KNIFE_EDGE, a.degree * abs(times), a.pi * times, is_root)
        if not both.rounding:
            return _EXACT if self._keeps_exact(expr) else _ONCE
        if sign == "/" and b.root and b.degree and not a.root:  # as in a unit vector
            return _IRREGULAR
        degree = both.degree if expr in self._cycles else a.degree + b.degree
        pi = a.pi + (b.pi if sign == "*" else -b.pi)
        return _Error(Rounding.KNIFE_EDGE, degree, pi, both.root)

    def _constant(self, expr: tree.Expr) -> float | None:
        return self._number(expr).constant

    # The boundaries

    def _knife_edges(self, node: tree.Node) -> Iterator[tree.Expr]:
        """The operands of the node that are on a knife edge."""
        match node:
            case tree.Binary(sign, left, right) if sign in COMPARISONS:
                yield from self._compared(left, right, is_equality=sign in ("=", "<>"))
            case tree.Binary("-", whole, tree.Apply("INT", (same,))) if tree.same(whole, same):
                # A fractional part has lost its leading digits.
                yield from (e for e in (whole, same) if self._error(e).rounding > Rounding.ONCE)
            case tree.For(_, _, limit):
                yield from self._compared(self._flow.counters[node], limit)
            case _:
                boundary, operands = _boundaries(node)
                yield from (each for each in operands if self._can_hit(each, boundary))

    def _compared(self, *sides: tree.Expr, is_equality: bool = False) -> tuple[tree.Expr, ...]:
        a, b = map(self._error, sides)
        if a.rounding + b.rounding <= Rounding.ONCE:
            are_fractions = not any(self._number(side).kind for side in sides)
            return sides if are_fractions and self._near_halves.intersection(sides) else ()
        looks_closely = is_equality or any(e in self._tiny or e in self._too_long for e in sides)
        if looks_closely or self._summed.issuperset(sides) or self._drifting.intersection(sides):
            return sides
        can_be_equal = a.pi == b.pi or 0 in map(self._constant, sides)
        return sides if can_be_equal and _IRREGULAR not in (a, b) else ()

    def _can_hit(self, expr: tree.Expr, boundary: _Boundary) -> bool:
        found, number = self._error(expr), self._number(expr)
        if expr in self._drifting or not found.rounding or boundary is _Boundary.CURVE:
            return expr in self._drifting
        if found.rounding == Rounding.ONCE:
            match expr:
                case tree.Binary("/", _, tree.Number(10 | 100 | 1000)):  # it has few digits
                    return False
            return boundary is _Boundary.DIGITS and not found.pi
        if boundary is _Boundary.DIGITS or _MAGNIFIED < number.magnitude < EXACT_INTEGERS:
            return True
        if boundary is _Boundary.HALF and (found.root or number.kind):
            return False
        return found.rounding == Rounding.KNIFE_EDGE and not found.pi


def _function(name: str, operand: _Error) -> _Error:
    degree = operand.degree
    match name:
        case "PI":
            return _Error(Rounding.ONCE, pi=1)
        case "SIN" | "COS" | "TAN" if operand.pi == 1 and not operand.root:  # a simple angle
            return _Error(Rounding.KNIFE_EDGE, degree)
        case "ASN" | "ACS" | "ATN" if not operand.pi:
            return _Error(Rounding.KNIFE_EDGE, degree, pi=1)
        case "SQR" | "LN" if not operand.pi:
            return _Error(Rounding.KNIFE_EDGE, degree, root=True)
        case "EXP" if operand.root:  # of a logarithm
            return _Error(Rounding.KNIFE_EDGE, degree, root=True)
    return _IRREGULAR


def _boundaries(node: tree.Node) -> tuple[_Boundary, tuple[tree.Expr, ...]]:
    """The operands of a node whose exact values matter, and in which way."""
    match node:
        case tree.Apply("INT" | "SGN" | "NOT", operands) | tree.Command("IF", operands):
            return _Boundary.WHOLE, operands
        case tree.Binary("AND" | "OR", left, right):
            return _Boundary.WHOLE, (left, right)
        case tree.Apply("STR$", operands) | tree.Item("VALUE", operands):
            return _Boundary.DIGITS, operands
        case tree.Command("BEEP" | "DATA" | "READ"):
            pass
        case tree.Command("CIRCLE", operands):
            return _Boundary.CURVE, operands
        case tree.Command("DRAW", operands):
            return _Boundary.HALF, operands[:2]
        case tree.Apply(name, operands) if name != "-" and name != "ABS" and not _is_series(node):
            return _Boundary.HALF, operands
        case _ if isinstance(node, _ROUNDING):
            children = tree.children(node)
            return _Boundary.HALF, tuple(c for c in children if isinstance(c, tree.Expr))
    return _Boundary.HALF, ()


def _absorbing_sum(test: tree.Binary) -> tree.Expr | None:
    """The sum in `x+e=x`, a test that looks for the point at which a term is lost."""
    for total, other in (test.left, test.right), (test.right, test.left):
        match total:
            case tree.Binary("+" | "-", a, b) if test.operator in COMPARISONS:
                if tree.same(a, other) or tree.same(b, other):
                    return total
    return None


def _rounding_half(node: tree.Node) -> tree.Expr | None:
    """The literal in INT (x+.5) or INT (.5+x)."""
    match node:
        case tree.Apply("INT", (tree.Binary("+", _, tree.Number(0.5) as half),)):
            return half
        case tree.Apply("INT", (tree.Binary("+", tree.Number(0.5) as half, _),)):
            return half
    return None
