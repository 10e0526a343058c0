"""The form of each variable's annotation. `inference.py` then finds the types of the numbers."""

from zxbas2py.analysis.facts import Facts
from zxbas2py.analysis.shapes import Shape
from zxbas2py.emit import python as py
from zxruntime.modules.variables import Lists


class Annotations:
    def __init__(self, facts: Facts, lists: dict[str, Lists]) -> None:
        self._shapes, self.lists = facts.context.shapes, lists

    def variable(self, name: str) -> py.Expr:
        shape, annotation = self._shapes[name], of_name(name)
        if name in self.lists:
            holds_rows = name.endswith("$") and self.lists[name] is True
            for _ in range(self._shapes.ranks[name] - holds_rows):
                annotation = py.Subscript(py.Name("list"), annotation)
            return annotation
        if name.endswith(")"):
            return py.zx("Array")
        if shape is Shape.MIXED:
            return py.Binary(annotation, "|", py.zx("StringArray"))
        return py.zx("StringArray") if shape is Shape.ARRAY else annotation


def of_name(name: str) -> py.Expr:
    """The type of a FN, or of one of its parameters."""
    return py.Name("str" if name.endswith("$") else "float")
