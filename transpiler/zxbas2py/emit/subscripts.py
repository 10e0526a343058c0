"""Reading and changing array elements and parts of strings."""

from typing import Protocol

from zxbas2py.analysis.effects import Effects
from zxbas2py.analysis.facts import Facts
from zxbas2py.analysis.shapes import Shape
from zxbas2py.emit import python as py
from zxbas2py.syntax import tree


class OperandWriter(Protocol):
    """Writes the expressions and variables that an element is made of."""

    facts: Facts
    effects: Effects

    def shape(self, name: str) -> Shape: ...
    def variable(self, name: str, mention: tree.Node | None = None) -> py.Expr: ...
    def value(self, expr: tree.Expr) -> py.Expr: ...
    def values(self, exprs: tuple[tree.Expr, ...]) -> list[py.Expr]: ...
    def shifted(self, expr: tree.Expr, by: int) -> py.Expr: ...


class Subscripts:
    def __init__(self, expressions: OperandWriter, lists: set[str]) -> None:
        self._write, self._facts, self.lists = expressions, expressions.facts, lists

    def _as_slice(self, element: tree.Element) -> tuple[tree.Expr, tree.Expr] | None:
        """The string and the part of it, if that is what the subscripts take."""
        name, (*rows, last) = element.name, element.subscripts
        shape = self._write.shape(name)
        if name.endswith(")") or shape is Shape.MIXED:
            return None
        if shape is not Shape.ARRAY:
            return None if rows else (tree.Variable(name), last)
        rank = self._facts.context.shapes.ranks[name]
        if isinstance(last, tree.Span) and len(rows) == rank - 1:
            return tree.Element(name, tuple(rows)), last
        return None

    def _is_direct(self, element: tree.Element) -> bool:
        """True if the element can be written as a Python subscript."""
        if element.name.endswith(")"):
            return True
        is_rows = self._write.shape(element.name) is Shape.ARRAY
        return is_rows and not isinstance(element.subscripts[-1], tree.Span)

    def _direct(self, element: tree.Element) -> py.Expr:
        write = self._write
        array = write.variable(element.name)
        if element.name not in self.lists:
            return py.Subscript(array, py.one_or_tuple(write.values(element.subscripts)))
        for subscript in element.subscripts:
            index = write.value(subscript)
            proved = self._facts.number(subscript).is_index
            array = py.Subscript(array, index if proved else py.helper("index", index))
        return array

    def _general(self, element: tree.Element) -> list[py.Expr]:
        """The subscripts as arguments. An open start stays None, as 1 may give another report."""
        return [
            py.Tuple(self._bounds(s, None)) if isinstance(s, tree.Span) else self._write.value(s)
            for s in element.subscripts
        ]

    def _bounds(self, span: tree.Span, start: int | None = 1) -> list[py.Expr]:
        return [
            self._write.value(span.first) if span.first else py.Constant(start),
            self._write.value(span.last) if span.last else py.Constant(None),
        ]

    def read(self, expr: tree.Element | tree.Slice) -> py.Expr:
        if isinstance(expr, tree.Slice):
            return self._part(expr.text, expr.part)
        if parts := self._as_slice(expr):
            return self._part(*parts)
        if self._is_direct(expr):
            return self._direct(expr)
        return py.helper("element", self._write.variable(expr.name), *self._general(expr))

    def _part(self, string: tree.Expr, part: tree.Expr) -> py.Expr:
        write, facts = self._write, self._facts
        text = write.value(string)
        if not isinstance(part, tree.Span):
            if facts.number(part).is_index:  # Python finds one that is too high
                return py.Subscript(text, write.shifted(part, -1))
            return py.helper("char", text, write.value(part))
        first, last = part.first, part.last
        if write.effects.in_bounds(part) and all(
            facts.number(b).is_int() for b in (first, last) if b
        ):
            start = write.shifted(first, -1) if first else None
            stop = write.value(last) if last else None
            return py.Subscript(text, py.Slice(None if start == py.Constant(0) else start, stop))
        bounds = self._bounds(part)
        return py.helper("slice", text, *(bounds if last else bounds[:1]))

    def assignment(self, target: tree.Expr, value: py.Expr) -> tuple[py.Expr, py.Expr]:
        """The two sides of a Python assignment."""
        write = self._write
        if isinstance(target, tree.Variable):
            if write.shape(target.name) is not Shape.SIMPLE and target.name.endswith("$"):
                old = write.variable(target.name)
                if self._facts.may_be_unset(target):
                    old = py.helper("lookup", py.Constant(target.name))
                value = py.helper("fit", old, value)
            return write.variable(target.name, target), value
        if isinstance(target, tree.Slice):
            return self._spliced(target.text, target.part, value)
        assert isinstance(target, tree.Element)
        if parts := self._as_slice(target):
            return self._spliced(*parts, value)
        if self._is_direct(target):
            return self._direct(target), value
        array, subscripts = write.variable(target.name), py.List(self._general(target))
        return array, py.helper("with_element", array, subscripts, value)

    def _spliced(
        self, string: tree.Expr, part: tree.Expr, value: py.Expr
    ) -> tuple[py.Expr, py.Expr]:
        old = self._write.value(string)
        if isinstance(part, tree.Span):
            new = py.helper("set_slice", old, *self._bounds(part), value)
        else:
            new = py.helper("set_char", old, self._write.value(part), value)
        return (old, new) if isinstance(string, tree.Variable) else self.assignment(string, new)

    def repeats(self, target: tree.Expr) -> bool:
        """True if an assignment to the target evaluates some subscripts twice."""
        parts = self._as_slice(target) if isinstance(target, tree.Element) else None
        return isinstance(target, tree.Slice) or bool(parts and isinstance(parts[0], tree.Element))

    def is_written_in_order(self, target: tree.Expr) -> bool:
        """True if the target's subscripts are evaluated before the value, as in BASIC."""
        direct = isinstance(target, tree.Element) and self._is_direct(target)
        return not direct and not self.repeats(target)
