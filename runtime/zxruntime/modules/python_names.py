"""Locals and plain fields by their Python names, as a debugger finds them.

Only what a person types looks here: an answer to INPUT, and --vars. What the program itself
reaches by name is declared.
"""

import re
from collections.abc import Callable, Mapping
from functools import cache
from types import CodeType, FrameType
from typing import Any

from zxruntime.modules.frames import game_calls
from zxruntime.values.arrays import Array, StringArray
from zxruntime.values.names import python_name

NUMBERS, STRINGS, ARRAYS = (int, float), (str, StringArray), (list, Array)


@cache
def spellings(name: str) -> tuple[tuple[str, ...], tuple[type, ...]]:
    """The Python names that a BASIC variable may have, and the types that it may hold."""
    if name.endswith("()"):
        return (python_name(name), name[:-2]), ARRAYS
    if name.endswith("$"):
        return (python_name(name),), STRINGS
    return (python_name(name), name + "_"), NUMBERS  # as in `all_`, which keeps clear of `all`


@cache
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


def python_names(name: str, renamed: Mapping[str, str]) -> list[str]:
    """The Python names to try for a BASIC variable. `renamed` is a Program's `basic_names`."""
    declared = [python for python, basic in renamed.items() if basic == name]
    return declared + [python for python in spellings(name)[0] if python not in renamed]


def find(name: str, namespace: Mapping[str, Any], renamed: Mapping[str, str]) -> Any:
    """The value of a BASIC variable, or None."""
    for python in python_names(name, renamed):
        if isinstance(value := namespace.get(python), spellings(name)[1]):
            return value
    return None


class LiveCalls:
    """The game's calls whose locals can be seen.

    GO SUBs nest thousands deep, so the stack is not walked afresh for each variable. While a call
    lives, those around it stay the same, so a walk ends at the first call that an earlier one met.
    """

    def __init__(self, is_expression: Callable[[CodeType], bool]) -> None:
        self._is_expression = is_expression
        # The routines' calls that have been met, outermost first, each with those that it can see.
        self._met: dict[FrameType, tuple[FrameType, ...]] = {}

    def lookup(self, name: str, renamed: Mapping[str, str]) -> Any:
        names = python_names(name, renamed)
        for frame in self._visible():
            code = frame.f_code
            may_hold = any(each in code.co_varnames or each in code.co_cellvars for each in names)
            if may_hold and (value := find(name, frame.f_locals, renamed)) is not None:
                return value
        return None

    def _visible(self) -> tuple[FrameType, ...]:
        """Innermost first. A FN is seen only from directly inside it."""
        met = self._met
        new: list[FrameType] = []
        function: tuple[FrameType, ...] = ()
        known: FrameType | None = None
        for frame in game_calls():
            if frame in met:
                known = frame
                break
            if not self._is_expression(frame.f_code):
                new.append(frame)
            elif not (new or function or frame.f_code.co_name.startswith("<")):
                function = (frame,)
        while met and next(reversed(met)) is not known:  # these have returned
            met.popitem()
        seen = met[known] if known else ()
        for call in reversed(new):
            code = call.f_code
            if code.co_varnames or code.co_cellvars:  # it hides an outer call of the same routine
                seen = (call, *(outer for outer in seen if outer.f_code is not code))
            met[call] = seen
        return function + seen
