"""The form of each variable's annotation. `inference.py` then finds the types of the numbers."""

from zxbas2py.analysis.shapes import Shape, Shapes
from zxruntime import ts2068
from zxruntime.modules.variables import Lists

# What each `zx.` function declares that it returns. The TS2068 has all that give a number.
HELPER_RESULTS = {
    name: getattr(helper, "__annotations__", {}).get("return")
    for name, helper in vars(ts2068).items()
    if callable(helper)
}


def of_variable(name: str, shapes: Shapes, lists: dict[str, Lists]) -> str:
    if name in lists:
        depth = shapes.ranks[name] - (name.endswith("$") and lists[name] is True)  # rows are str
        return "list[" * depth + of_name(name) + "]" * depth
    if name.endswith(")"):
        return "zx.Array"
    if shapes[name] is Shape.MIXED:
        return f"{of_name(name)} | zx.StringArray"
    return "zx.StringArray" if shapes[name] is Shape.ARRAY else of_name(name)


def of_name(name: str) -> str:
    """The type of a simple variable, of a FN, or of one of its parameters."""
    return "str" if name.endswith("$") else "float"
