"""Reading and changing array elements and parts of strings."""

from __future__ import annotations

from typing import TYPE_CHECKING

from zxbas2py.analysis.shapes import Shape
from zxbas2py.emit.code import Binding, Code, call, string_literal
from zxbas2py.syntax import tree

if TYPE_CHECKING:
    from zxbas2py.emit.expressions import Expressions


class Subscripts:
    def __init__(self, expressions: Expressions, lists: set[str]) -> None:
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
        """Can Python's brackets take it?"""
        if element.name.endswith(")"):
            return True
        is_rows = self._write.shape(element.name) is Shape.ARRAY
        return is_rows and not isinstance(element.subscripts[-1], tree.Span)

    def _direct(self, element: tree.Element) -> Code:
        name = self._write.names.variable(element.name)
        codes = self._write.values(element.subscripts)
        if element.name not in self.lists:
            return Code(f"{name}[{', '.join(map(str, codes))}]")
        for subscript, code in zip(element.subscripts, codes, strict=True):
            name += (
                f"[{code if self._facts.number(subscript).is_index else call('zx.index', code)}]"
            )
        return Code(name)

    def _general(self, element: tree.Element) -> list[str]:
        return [
            f"({', '.join(self._bounds(s))})"
            if isinstance(s, tree.Span)
            else self._write.value(s).text
            for s in element.subscripts
        ]

    def _bounds(self, span: tree.Span) -> tuple[str, str]:
        first, last = (self._write.value(b).text if b else "" for b in (span.first, span.last))
        return first or "1", last or "None"

    def read(self, expr: tree.Element | tree.Slice) -> Code:
        if isinstance(expr, tree.Slice):
            return self._part(expr.text, expr.part)
        if parts := self._as_slice(expr):
            return self._part(*parts)
        if self._is_direct(expr):
            return self._direct(expr)
        return call("zx.element", self._write.names.variable(expr.name), *self._general(expr))

    def _part(self, string: tree.Expr, part: tree.Expr) -> Code:
        write, facts = self._write, self._facts
        text = write.value(string)
        if not isinstance(part, tree.Span):
            if facts.number(part).is_index:  # Python finds one that is too high
                return Code(f"{text.at_least(Binding.ATOM)}[{write.shifted(part, -1)}]")
            return call("zx.char", text, write.value(part))
        first, last = part.first, part.last
        if write.effects.in_bounds(part) and all(
            facts.number(b).is_int() for b in (first, last) if b
        ):
            start = write.shifted(first, -1).text if first else "0"
            stop = write.value(last).text if last else ""
            return Code(f"{text.at_least(Binding.ATOM)}[{'' if start == '0' else start}:{stop}]")
        return call("zx.slice", text, *self._bounds(part)[: 1 + bool(last)])

    def assignment(self, target: tree.Expr, value: Code) -> tuple[str, Code]:
        """The two sides of a Python assignment."""
        write = self._write
        if isinstance(target, tree.Variable):
            name = write.names.variable(target.name)
            if write.shape(target.name) is not Shape.SIMPLE and target.name.endswith("$"):
                unset = target in self._facts.unset
                value = call(
                    "zx.fit",
                    call("zx.lookup", string_literal(target.name)) if unset else name,
                    value,
                )
            return name, value
        if isinstance(target, tree.Slice):
            return self._spliced(target.text, target.part, value)
        assert isinstance(target, tree.Element)
        if parts := self._as_slice(target):
            return self._spliced(*parts, value)
        if self._is_direct(target):
            return self._direct(target).text, value
        name = write.names.variable(target.name)
        return name, call("zx.with_element", name, f"[{', '.join(self._general(target))}]", value)

    def _spliced(self, string: tree.Expr, part: tree.Expr, value: Code) -> tuple[str, Code]:
        old = self._write.value(string)
        if isinstance(part, tree.Span):
            new = call("zx.set_slice", old, *self._bounds(part), value)
        else:
            new = call("zx.set_char", old, self._write.value(part), value)
        return (
            (old.text, new) if isinstance(string, tree.Variable) else self.assignment(string, new)
        )

    def repeats(self, target: tree.Expr) -> bool:
        """Does assigning to it evaluate some subscripts twice?"""
        parts = self._as_slice(target) if isinstance(target, tree.Element) else None
        return isinstance(target, tree.Slice) or bool(parts and isinstance(parts[0], tree.Element))

    def is_written_in_order(self, target: tree.Expr) -> bool:
        """Are its subscripts evaluated before the value, as in BASIC?"""
        direct = isinstance(target, tree.Element) and self._is_direct(target)
        return not direct and not self.repeats(target)
