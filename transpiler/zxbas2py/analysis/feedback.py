"""Numbers that a loop computes from their own last values, and whose rounding errors can grow.

An error in the last bit may double on each trip, as in `x=4*x*(1-x)`, or decide the trip on which
two values become equal. Whole numbers are rounded too, once they outgrow the 32-bit mantissa.
"""

import math
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property
from heapq import nsmallest

from zxbas2py.analysis.arithmetic import EXACT_INTEGERS
from zxbas2py.analysis.dataflow import Dataflow, Phi
from zxbas2py.analysis.evaluation import is_count
from zxbas2py.analysis.facts import Facts
from zxbas2py.ir import graphs
from zxbas2py.syntax import tree

_MOST_TRIPS = 20  # an error that doubles this many times is still below a thousandth
_COUNTS_TRIED = 6  # for each cycle, since each takes a walk through the program
_UNKNOWN_MODULUS = 65537  # the least whose remainders can overflow when they are multiplied
_RADIXES = (-1, 2, 4, 8, 10, 16, 256)
_COPIES = (tree.Variable, tree.Element, tree.Fn, Phi)


class Feedback:
    def __init__(self, facts: Facts, flow: Dataflow) -> None:
        self._facts, self._flow, self._number = facts, flow, facts.recorded_number
        self.cycles = graphs.components(flow.order, flow.users)
        self._loops: dict[int, set[int]] = {}  # by the statement that counts their trips

    def in_same_cycle(self, expr: tree.Expr, operand: tree.Expr) -> bool:
        return expr in self.cycles and self.cycles.get(operand) is self.cycles[expr]

    def scales(self, expr: tree.Expr) -> bool:
        """True if this member of a cycle can magnify or shrink an error. A sum cannot."""
        match expr:
            case tree.Binary("+" | "-", left, right):
                return self.in_same_cycle(expr, left) and self.in_same_cycle(expr, right)
            case tree.Binary(sign):
                return sign in "*/^"
        return isinstance(expr, tree.Apply) and expr.function not in ("-", "ABS")

    def _origins(self, exprs: Iterable[tree.Expr]) -> list[tree.Expr]:
        """The expressions, and the expressions that they are copies of."""
        return graphs.postorder(
            exprs, lambda e: self._flow.inputs(e) if isinstance(e, _COPIES) else ()
        )

    # Operations that are exact on one trip, but run out of bits over many

    def endless_halvings(self) -> Iterator[tree.Expr]:
        """The halvings that add a bit on each trip. One that follows a test by INT adds none."""
        calls = self._facts.outline.every(tree.Apply)
        floored = self._origins(call.arguments[0] for call in calls if call.function == "INT")
        tested = set(self._origins(e.left for e in _operations(floored, "/")))
        for quotient in _operations(self.cycles, "/"):
            origins = self._origins([quotient.left]) if isinstance(quotient.left, _COPIES) else ()
            if tested.isdisjoint(origins):
                yield quotient

    def endless_products(self) -> Iterator[tree.Expr]:
        """The products that only grow, as a factorial does. Scaling by a radix is exact."""
        for cycle in (cycle for expr, cycle in self.cycles.items() if expr is cycle[0]):
            if not (_operations(cycle, "-") or _operations(cycle, "/")):
                for product in _operations(cycle, "*"):
                    factors = {self._number(each).constant for each in self._flow.inputs(product)}
                    if factors.isdisjoint(_RADIXES) and self._number(product).magnitude == math.inf:
                        yield product

    def overflowing(self) -> set[tree.Binary]:
        """The products that may pass 32 bits on their way to a remainder.

        A factor that has no known bound is taken to be such a remainder itself.
        """
        inputs, moduli = self._flow.inputs, dict[tree.Expr, float]()
        quotients = {e: self._size(e.right) for e in _operations(self._flow.order, "/")}
        for quotient, modulus in quotients.items():
            if not modulus and any(map(self.cycles.get, self._origins([quotient.left]))):
                quotients[quotient] = _UNKNOWN_MODULUS
        for quotient in sorted(quotients, key=quotients.__getitem__, reverse=True):
            fed = graphs.postorder([quotient.left], lambda e: () if e in moduli else inputs(e))
            moduli.update((e, quotients[quotient]) for e in fed if e not in moduli)

        def size(factor: tree.Expr, modulus: float) -> float:
            if (bound := self._number(factor).magnitude) <= EXACT_INTEGERS:
                return bound
            match factor:
                case tree.Binary("*", left, right):
                    return size(left, modulus) * size(right, modulus)
            return modulus

        found = {e for e in _operations(moduli, "*") if size(e, moduli[e]) > EXACT_INTEGERS}
        # What is taken away from such a product is as large.
        later = self._flow.made_from(found)
        taken = _operations(self._origins(e.right for e in _operations(later, "-")), "*")
        return found | {e for e in taken if self._number(e).magnitude > EXACT_INTEGERS}

    def _size(self, expr: tree.Expr) -> float:
        """The largest bound that is known for the number, or for any of which it is a copy."""
        bounds = (self._number(origin).magnitude for origin in self._origins([expr]))
        return max((bound for bound in bounds if bound < math.inf), default=0)

    # Loops that end before an error can grow

    def assignments(self, cycle: Collection[tree.Expr]) -> list[tuple[str, int]]:
        """Each variable that is given a member of the cycle, with the statement that does so."""
        return [place for member in cycle for place in self._flow.given.get(member, ())]

    def is_brief(self, cycle: Collection[tree.Expr]) -> bool:
        """True if the cycle starts afresh again and again, and makes few trips each time."""
        assignments = self.assignments(cycle)
        places = {index for _, index in assignments}
        first = min(places, default=0)
        nearest = nsmallest(_COUNTS_TRIED, self._short_counts, lambda each: abs(each[0] - first))
        for count, starts in nearest:
            if count not in self._loops:
                self._loops[count] = set(self._loops_around([count], starts).get(count, ()))
            if (
                places <= self._loops[count]
                and not places <= self._loops_around(places, {count, *starts}).keys()
                and not any(self._outlasts(*each, starts, cycle) for each in assignments)
            ):
                return True
        return False

    @cached_property
    def _short_counts(self) -> list[tuple[int, set[int]]]:
        """Each statement that counts a few trips of an inner loop, with those that restart it."""
        found = []
        repeated = self._loops_around(self._flow.successors, ())
        for index in sorted(repeated):
            match self._facts.outline.statements[index : index + 1]:
                case [tree.Next(name)] if index in self._facts.nexts:
                    trips = self._facts.nexts[index].trips
                case [tree.Let(tree.Variable(name), value)] if is_count(value):
                    trips = self._number(value).high - self._number(value).low
                case _:
                    continue
            starts = self._flow.setters[name] - {index}
            if trips <= _MOST_TRIPS and starts & repeated.keys():
                found.append((index, starts))
        return found

    def _avoiding(self, barriers: Collection[int]) -> Callable[[int], Iterable[int]]:
        return lambda index: () if index in barriers else self._flow.successors.get(index, ())

    def _loops_around(self, roots: Iterable[int], cut: Collection[int]) -> dict[int, list[int]]:
        return graphs.cycles(roots, self._avoiding(cut))

    def _outlasts(self, name: str, at: int, starts: set[int], cycle: Collection[tree.Expr]) -> bool:
        """True if the cycle can read an assignment's value after its count has been restarted."""
        onward = self._avoiding(() if name.endswith(")") else self._flow.setters[name])
        passed = starts.intersection(graphs.postorder(self._flow.successors[at], onward))
        statements = self._facts.outline.statements
        return any(
            isinstance(node, tree.Variable | tree.Element) and node.name == name and node in cycle
            for index in graphs.postorder(passed, onward)
            for statement in statements[index : index + 1]
            for node in tree.walk(statement)
        )


def _operations(exprs: Iterable[tree.Expr], sign: str) -> list[tree.Binary]:
    return [expr for expr in exprs if isinstance(expr, tree.Binary) and expr.operator == sign]
