"""Reading and changing array elements and parts of strings."""

from typing import TYPE_CHECKING

from zxbas2py.analysis.arrays import is_character
from zxbas2py.analysis.shapes import Shape
from zxbas2py.emit import python as py
from zxbas2py.syntax import tree

if TYPE_CHECKING:
    from zxbas2py.emit.expressions import Expressions


class Subscripts:
    def __init__(self, expressions: "Expressions") -> None:
        self._write, self._facts, self._lists = expressions, expressions.facts, expressions.lists
        self._ranks = self._facts.context.shapes.ranks

    def _holds_characters(self, name: str) -> bool:
        return self._lists.get(name) == "characters" and self._write.shape(name) is not Shape.SIMPLE

    def _as_slice(self, element: tree.Element) -> tuple[tree.Expr, tree.Expr] | None:
        """The string and the part of it, if that is what the subscripts take."""
        name, (*rows, last) = element.name, element.subscripts
        shape = self._write.shape(name)
        if self._is_direct(element) or shape is Shape.MIXED:
            return None
        if shape is not Shape.ARRAY:
            return None if rows else (tree.Variable(name), last)
        if len(rows) == self._ranks[name] - 1:
            return tree.Element(name, tuple(rows)), last
        return None

    def _is_direct(self, element: tree.Element) -> bool:
        """True if the element can be written as a Python subscript."""
        name = element.name
        if name.endswith(")"):
            return True
        if isinstance(element.subscripts[-1], tree.Span):
            return False
        if self._write.shape(name) is not Shape.ARRAY or self._holds_characters(name):
            return self._holds_characters(name)
        return name not in self._lists or len(element.subscripts) < self._ranks[name]

    def _direct(self, element: tree.Element) -> py.Expr:
        write = self._write
        array = write.variable(element.name)
        if element.name not in self._lists:
            return py.Subscript(array, py.one_or_tuple(write.values(element.subscripts)))
        for subscript in element.subscripts:
            index = write.value(subscript)
            proved = self._facts.number(subscript).is_index
            array = py.Subscript(array, index if proved else py.helper("index", index))
        return array

    def _is_list(self, string: tree.Variable | tree.Element) -> bool:
        """True for a whole string or a row, if it is held as a list of its characters."""
        return self._holds_characters(string.name) and not (
            isinstance(string, tree.Element) and is_character(string, self._ranks[string.name])
        )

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

    def read(self, expr: tree.Variable | tree.Element | tree.Slice) -> py.Expr:
        if isinstance(expr, tree.Slice):
            return self._part(expr.text, expr.part)
        if isinstance(expr, tree.Variable):
            held = self._write.variable(expr.name, expr)
            if self._write.shape(expr.name) is Shape.MIXED and expr.name.endswith("$"):
                return py.helper("element", held)
        elif parts := self._as_slice(expr):
            return self._part(*parts)
        elif self._is_direct(expr):
            held = self._direct(expr)
        else:
            return py.helper("element", self._write.variable(expr.name), *self._general(expr))
        return _method(py.Constant(""), "join", held) if self._is_list(expr) else held

    def _part(self, string: tree.Expr, part: tree.Expr) -> py.Expr:
        write, facts = self._write, self._facts
        text = write.value(string)
        if not isinstance(part, tree.Span):
            if facts.number(part).is_index:  # Python finds one that is too high
                return py.Subscript(text, write.shifted(part, -1))
            return py.helper("char", text, write.value(part))
        first, last = part.first, part.last
        are_ints = all(facts.number(bound).is_int() for bound in (first, last) if bound)
        if are_ints and write.effects.in_bounds(part):
            start = write.shifted(first, -1) if first else None
            stop = write.value(last) if last else None
            return py.Subscript(text, py.Slice(None if start == py.Constant(0) else start, stop))
        bounds = self._bounds(part)
        return py.helper("slice", text, *(bounds if last else bounds[:1]))

    def assignment(
        self, target: tree.Expr, value: py.Expr, source: tree.Expr
    ) -> tuple[py.Expr, py.Expr]:
        """The two sides of a Python assignment. `value` is the Python for `source`."""
        write = self._write
        if isinstance(target, tree.Slice):
            return self._spliced(target.text, target.part, value)
        assert isinstance(target, tree.Variable | tree.Element)
        if isinstance(target, tree.Element) and (parts := self._as_slice(target)):
            return self._spliced(*parts, value)
        if tree.is_string(target) and target.name in self._lists:
            return self._stored(target, self._fitted(target, value, source))
        if isinstance(target, tree.Variable):
            if write.shape(target.name) is not Shape.SIMPLE and target.name.endswith("$"):
                old = write.variable(target.name)
                if self._facts.may_be_unset(target):
                    old = py.helper("lookup", py.Constant(target.name))
                value = py.helper("fit", old, value)
            return write.variable(target.name, target), value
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
        return self._stored(string, new)

    def _stored(self, string: tree.Expr, new: py.Expr) -> tuple[py.Expr, py.Expr]:
        """The two sides of an assignment whose text is of the right length."""
        if isinstance(string, tree.Variable):
            held = self._write.variable(string.name)
        elif isinstance(string, tree.Element) and self._is_direct(string):
            held = self._direct(string)
        else:
            return self.assignment(string, new, string)
        if self._is_list(string):
            held = py.Subscript(held, py.Slice(py.Constant(1), None))
        return held, new

    def _fitted(self, target: tree.Expr, text: py.Expr, source: tree.Expr) -> py.Expr:
        """The text, cut and padded for its place in the lists."""
        if not (width := int(self._facts.string(target).length.constant or 0)):
            whole = self._bounds(tree.Span(None, None))
            return py.helper("set_slice", self._write.value(target), *whole, text)
        length = self._facts.string(source).length
        if length.high > width:
            text = py.Subscript(text, py.Slice(None, py.Constant(width)))
        return _method(text, "ljust", py.Constant(width)) if length.low < width else text

    def repeats(self, target: tree.Expr) -> bool:
        """True if an assignment to the target evaluates some subscripts twice."""
        parts = self._as_slice(target) if isinstance(target, tree.Element) else None
        if isinstance(target, tree.Element) and target.name in self._lists and not parts:
            return tree.is_string(target) and not self._facts.string(target).length.constant
        return isinstance(target, tree.Slice) or bool(parts and isinstance(parts[0], tree.Element))

    def is_written_in_order(self, target: tree.Expr) -> bool:
        """True if the target's subscripts are evaluated before the value, as in BASIC."""
        direct = isinstance(target, tree.Element) and self._is_direct(target)
        return not direct and not self.repeats(target)


def _method(owner: py.Expr, name: str, argument: py.Expr) -> py.Expr:
    return py.Call(py.Attribute(owner, name), [argument])
