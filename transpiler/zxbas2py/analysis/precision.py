"""Which numbers to compute in five bytes, as the ROM does, and which to leave as Python's floats.

The two kinds of number round differently. That shows where the true result falls exactly on a
boundary: 330*.7 is 231, the ROM gets it just above and Python just below, and INT tells them apart.
Such a value is on a *knife edge*. It is built from whole numbers and short decimals in a few steps,
and reaches something that has boundaries: INT, a test, a rounding or PRINT's digits.

A forward pass over the dataflow graph classifies each value. A backward pass then chooses all that
feeds a boundary, unless the value is too simple for rounding to matter, or too complex to hit one.
"""

import math
from collections import Counter as Tally
from collections.abc import Iterable, Iterator
from enum import Enum, IntEnum, auto
from functools import reduce
from typing import NamedTuple

from zxbas2py.analysis.dataflow import ANSWER, SAVED_FRACTION, Counter, Dataflow
from zxbas2py.analysis.evaluation import COMPARISONS, Findings, Precision
from zxbas2py.analysis.values import Num
from zxbas2py.ir import graphs
from zxbas2py.ir.outline import Outline
from zxbas2py.syntax import tree
from zxruntime.language.keywords import FUNCTIONS

# A product of more varying fractions than this has too many digits to land on a boundary.
_HIGHEST_DEGREE = 3
_MOST_PI = 2  # as a power


class Rounding(IntEnum):
    NONE = 0  # whole numbers, and their halves and quarters: both kinds of number are exact
    ONCE = 1  # a literal or one quotient, plus a whole number: if it should be whole, it is
    KNIFE_EDGE = 2
    IRREGULAR = 3  # it has all its digits, so it meets a boundary only by chance


class _Class(NamedTuple):
    rounding: Rounding = Rounding.NONE
    degree: int = 0  # how many varying fractions are multiplied together in it
    pi: int = 0  # the power of PI that it holds: 1 for an angle in radians
    root: bool = False  # it holds a root or a logarithm, so it is usually irrational

    def joined(self, other: "_Class") -> "_Class":
        if self is _EXACT or other is _EXACT:
            return other if self is _EXACT else self
        return _Class(
            max(self.rounding, other.rounding),
            max(self.degree, other.degree),
            max(self.pi, other.pi, key=abs),
            self.root or other.root,
        )


_EXACT, _ONCE, _IRREGULAR = _Class(), _Class(Rounding.ONCE), _Class(Rounding.IRREGULAR)
_KNIFE_EDGE = _Class(Rounding.KNIFE_EDGE)


class _Boundary(Enum):
    WHOLE = auto()  # INT, or a test against 0
    HALF = auto()  # rounding, wherever a whole number is wanted
    DIGITS = auto()  # PRINT and STR$


def has_fractions(outline: Outline) -> bool:
    """Does the text itself make any number that is not whole, RND aside?"""
    return any(
        _is_series(node)
        or isinstance(node, tree.Binary)
        and node.operator in "/^"
        or isinstance(node, tree.Number)
        and isinstance(node.value, float)
        for node in outline.nodes
    )


def _passes_value_on(expr: tree.Expr) -> bool:
    """Is it of the same Python type as its input?"""
    if isinstance(expr, tree.Binary):
        return expr.operator in ("AND", "OR")
    return not _is_series(expr)


def _is_series(node: tree.Node) -> bool:
    """Is it PI, or one of the functions that the ROM approximates?"""
    if not isinstance(node, tree.Apply) or node.function not in FUNCTIONS:
        return False
    return bool(FUNCTIONS[node.function].math) and not FUNCTIONS[node.function].whole


def choose_precision(outline: Outline, findings: Findings, flow: Dataflow) -> Precision:
    """`findings` are those for Python's numbers throughout."""
    return _Chooser(outline, findings, flow).choose()


class _Chooser:
    def __init__(self, outline: Outline, findings: Findings, flow: Dataflow) -> None:
        self._outline, self._values, self._flow = outline, findings.values, flow
        self._classes: dict[tree.Expr, _Class] = {}
        self._cycles: dict[tree.Expr, list[tree.Expr]] = {}
        self._iterated: list[tree.Expr] = []  # each feeds itself, as in x=x*x+c
        # To add the ROM's .5, which is a little low, is to add a half, as far as INT can tell.
        self._halves = {
            half for call in outline.every(tree.Apply) if (half := _rounding_half(call))
        }

    def choose(self) -> Precision:
        inputs, order, users = self._flow.inputs, self._flow.order, self._flow.users
        self._cycles = graphs.components(order, users)
        self._classify_all(order)

        def rounded(exprs: Iterable[tree.Expr]) -> list[tree.Expr]:
            return [expr for expr in exprs if self._class(expr).rounding]

        inexact = set(rounded(order))
        suspects = (
            node
            for node in self._outline.nodes
            if isinstance(node, tree.For) or not inexact.isdisjoint(tree.children(node))
        )
        edges = rounded(edge for node in suspects for edge in self._knife_edges(node))
        chosen = set(graphs.postorder(edges, lambda expr: rounded(inputs(expr))))
        # Five-byte numbers are slow, and so is all that is made from them. Keep them out of the
        # cycles that need no such care.
        computed: list[tree.Expr] = [e for e in chosen if isinstance(e, tree.Binary | tree.Apply)]
        slow = graphs.postorder(computed, lambda e: () if isinstance(e, Counter) else users[e])
        iterated = set(self._iterated)
        entering = {each for expr in iterated for each in inputs(expr)} - iterated
        back_to_float = entering.intersection(slow)
        # These fractions reach an operation as Python's floats, so it must be told to convert them.
        written = [e for e in chosen if isinstance(e, tree.Number | Counter) or e is SAVED_FRACTION]
        floats = set(
            graphs.postorder(
                [*written, *back_to_float], lambda e: filter(_passes_value_on, users[e])
            )
        )
        return Precision(
            five_byte=frozenset(chosen),
            by_operands=frozenset(
                e for e in chosen if self._keeps_exact(e) and floats.isdisjoint(inputs(e))
            ),
            back_to_float=frozenset(back_to_float),
            float_answers=ANSWER in graphs.postorder(entering, inputs),
        )

    def _keeps_exact(self, expr: tree.Expr) -> bool:
        """Is it an operation that has an exact result if its operands are exact?"""
        match expr:
            case tree.Binary("/", _, divisor):
                return math.frexp(self._constant(divisor) or 0)[0] == 0.5  # a power of two
        return isinstance(expr, tree.Binary) and expr.operator in "+-*"

    # The forward pass

    def _class(self, expr: tree.Expr) -> _Class:
        return self._classes.get(expr, _EXACT)

    def _classify_all(self, order: list[tree.Expr]) -> None:
        """In postorder, all that feeds a cycle comes before the cycle's last member."""
        seen: Tally[tree.Expr] = Tally()
        for expr in order:
            if not (cycle := self._cycles.get(expr)):
                self._classes[expr] = self._classify(expr)
                continue
            seen[cycle[0]] += 1
            if seen[cycle[0]] < len(cycle):
                continue
            if any(map(self._is_nonlinear, cycle)):
                self._classes |= dict.fromkeys(cycle, _IRREGULAR)
                self._iterated += cycle
                continue
            changed = True
            while changed:
                changed = False
                for member in reversed(cycle):
                    new = self._class(member).joined(self._classify(member))
                    changed |= new != self._class(member)
                    self._classes[member] = new

    def _in_same_cycle(self, expr: tree.Expr, operand: tree.Expr) -> bool:
        return expr in self._cycles and self._cycles.get(operand) is self._cycles[expr]

    def _is_nonlinear(self, expr: tree.Expr) -> bool:
        """Does this step of a cycle multiply the digits of a fraction? Interest only adds some."""
        if isinstance(value := self._values.get(expr), Num) and value.kind:
            return False
        match expr:
            case tree.Binary("*", left, right):
                return self._in_same_cycle(expr, left) and self._in_same_cycle(expr, right)
            case tree.Binary("/", _, right):
                return self._in_same_cycle(expr, right)
            case tree.Binary("^"):
                return True
        return _is_series(expr)

    def _classify(self, expr: tree.Expr) -> _Class:
        operands = list(map(self._class, self._flow.inputs(expr)))
        found = reduce(_Class.joined, dict.fromkeys(operands), _EXACT)
        if found.rounding == Rounding.IRREGULAR:
            return _IRREGULAR
        if expr is SAVED_FRACTION:
            return _ONCE
        if found == _EXACT and not isinstance(expr, (tree.Number, tree.Binary, tree.Apply)):
            return _EXACT
        match expr:
            case tree.Number(value, _, hidden):
                return _EXACT if hidden in (value, None) or expr in self._halves else _ONCE
            case tree.Binary(sign) if operands[1:]:
                found = self._operation(expr, sign, *operands)
            case tree.Apply(name) if name == "RND" or _is_series(expr):
                found = _function(name, found)
            case Counter() if operands[1].rounding:
                found = found.joined(_KNIFE_EDGE)
            case tree.Variable() | tree.Element() if found.rounding:
                varies = self._constant(expr) is None
                found = found._replace(degree=max(found.degree, 1) if varies else 0)
        too_complex = found.degree > _HIGHEST_DEGREE or abs(found.pi) > _MOST_PI
        return _IRREGULAR if too_complex else found

    def _operation(self, expr: tree.Binary, sign: str, a: _Class, b: _Class) -> _Class:
        both, constant = a.joined(b), self._constant(expr.right)
        if sign in "+-":
            return both.joined(_KNIFE_EDGE) if a.rounding and b.rounding else both
        if sign == "^":  # the ROM takes logarithms, so even 2^3 is rounded
            times = int(constant) if constant and constant % 1 == 0 else 1
            is_root = both.root or bool(b.rounding)
            return _Class(Rounding.KNIFE_EDGE, a.degree * abs(times), a.pi * times, is_root)
        if not both.rounding:
            return _EXACT if self._keeps_exact(expr) else _ONCE
        if sign == "/" and b.root and b.degree and not a.root:  # as in a unit vector
            return _IRREGULAR
        degree = both.degree if expr in self._cycles else a.degree + b.degree
        return _Class(
            Rounding.KNIFE_EDGE, degree, a.pi + (b.pi if sign == "*" else -b.pi), both.root
        )

    def _constant(self, expr: tree.Expr) -> float | None:
        value = self._values.get(expr)
        return value.constant if isinstance(value, Num) else None

    # The boundaries

    def _knife_edges(self, node: tree.Node) -> Iterator[tree.Expr]:
        """The operands of the node that are on a knife edge."""
        match node:
            case tree.Binary(sign, left, right) if sign in COMPARISONS:
                yield from self._compared(left, right)
            case tree.For(_, _, limit):
                yield from self._compared(self._flow.counters[node], limit)
            case _:
                boundary, operands = _boundaries(node)
                yield from (each for each in operands if self._can_hit(each, boundary))

    def _compared(self, left: tree.Expr, right: tree.Expr) -> tuple[tree.Expr, ...]:
        a, b = self._class(left), self._class(right)
        if a.rounding + b.rounding <= Rounding.ONCE or _IRREGULAR in (a, b):
            return ()
        can_be_equal = a.pi == b.pi or 0 in (self._constant(left), self._constant(right))
        return (left, right) if can_be_equal else ()

    def _can_hit(self, expr: tree.Expr, boundary: _Boundary) -> bool:
        found = self._class(expr)
        if found.rounding in (Rounding.NONE, Rounding.IRREGULAR) or found.pi:
            return False
        if boundary is _Boundary.DIGITS:
            match expr:
                case tree.Binary("/", _, tree.Number(10 | 100 | 1000)):  # it has few digits
                    return found.rounding == Rounding.KNIFE_EDGE
            return not found.root
        if boundary is _Boundary.HALF:
            value = self._values.get(expr)
            if found.root or isinstance(value, Num) and value.kind:
                return False
        return found.rounding == Rounding.KNIFE_EDGE


def _function(name: str, operand: _Class) -> _Class:
    degree = operand.degree
    match name:
        case "PI":
            return _Class(Rounding.ONCE, pi=1)
        case "SIN" | "COS" | "TAN" if operand.pi == 1 and not operand.root:  # a simple angle
            return _Class(Rounding.KNIFE_EDGE, degree)
        case "ASN" | "ACS" | "ATN" if not operand.pi:
            return _Class(Rounding.KNIFE_EDGE, degree, pi=1)
        case "SQR" | "LN" if not operand.pi:
            return _Class(Rounding.KNIFE_EDGE, degree, root=True)
        case "EXP" if operand.root:  # of a logarithm
            return _Class(Rounding.KNIFE_EDGE, degree, root=True)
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
        case tree.Command("BEEP" | "DATA" | "READ" | "CIRCLE"):
            pass
        case tree.Command("DRAW", operands):
            return _Boundary.HALF, operands[:2]
        case tree.Apply(name, operands) if name != "-" and name != "ABS" and not _is_series(node):
            return _Boundary.HALF, operands
        case (
            tree.Command() | tree.Item() | tree.Dim() | tree.Element() | tree.Slice() | tree.Span()
        ):
            children = tree.children(node)
            return _Boundary.HALF, tuple(c for c in children if isinstance(c, tree.Expr))
    return _Boundary.HALF, ()


def _rounding_half(node: tree.Node) -> tree.Expr | None:
    """The literal in INT (x+.5) or INT (.5+x)."""
    match node:
        case tree.Apply("INT", (tree.Binary("+", _, tree.Number(0.5) as half),)):
            return half
        case tree.Apply("INT", (tree.Binary("+", tree.Number(0.5) as half, _),)):
            return half
    return None
