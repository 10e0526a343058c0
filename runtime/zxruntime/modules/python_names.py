"""Locals and plain fields by their Python names, as a debugger finds them.

This serves only what a person types, such as an answer to INPUT, and --vars. A variable that the
program itself reaches by name is declared, and is found by `scope.py`.
"""

import re
from collections.abc import Mapping
from typing import Any

from zxruntime.values.arrays import Array, StringArray
from zxruntime.values.names import python_name

NUMBERS, STRINGS, ARRAYS = (int, float), (str, StringArray), (Array,)


def kind_of(value: Any) -> type:
    """A value's type. A list is an array of numbers or of strings, as its last item shows."""
    item = value
    while isinstance(item, list) and item:
        item = item[-1]
    return type(value) if item is value else StringArray if isinstance(item, str) else Array


def spellings(name: str) -> tuple[tuple[str, ...], tuple[type, ...]]:
    """The Python names that a BASIC variable may have, and the types that it may hold."""
    if name[-1] in "$)":
        return (python_name(name), name[0]), STRINGS if name[-1] == "$" else ARRAYS
    return (python_name(name), name + "_"), NUMBERS  # as in `all_`, which keeps clear of `all`


def basic_name(python: str, kind: type) -> str | None:
    """None for whatever is not spelt as a BASIC variable, such as a function or a loop's limit."""
    stem = python.partition("_")[0]
    if not re.fullmatch("[a-z][a-z0-9]*", stem):
        return None
    for name in (stem, stem + "$", stem + "()") if len(stem) == 1 else (stem,):
        names, types = spellings(name)
        if python in names and issubclass(kind, types):
            return name
    return None


def find(name: str, namespace: Mapping[str, Any], renamed: Mapping[str, str]) -> Any:
    """The value of a BASIC variable, or None. `renamed` is a Program's `basic_names`."""
    spelt, types = spellings(name)
    declared = [python for python, basic in renamed.items() if basic == name]
    for python in declared + [python for python in spelt if python not in renamed]:
        if issubclass(kind_of(value := namespace.get(python)), types):
            return value
    return None
