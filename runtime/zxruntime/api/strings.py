"""The `zx.` names for strings, arrays, and variables that are reached by name."""

import builtins
from typing import Any

from zxruntime.api.calls import api_call
from zxruntime.running import current
from zxruntime.values.arrays import (
    Array,
    StringArray,
    dim,
    dim_characters,
    dim_rows,
    dim_string,
    element,
    fit,
    index,
    variable_bytes,
    with_element,
)
from zxruntime.values.reports import Report
from zxruntime.values.room import checked_string
from zxruntime.values.strings import FixedString, char, set_char, set_slice
from zxruntime.values.strings import substring as slice

# fmt: off
__all__ = [
    "str", "val", "val_string", "char", "slice", "set_char", "set_slice", "dim_string",
    "FixedString", "fit", "lookup", "checked_string",
    "dim", "dim_rows", "dim_characters", "index", "Array", "StringArray", "element",
    "with_element", "check_memory",
]
# fmt: on


@api_call
def str(x: float) -> builtins.str:
    """STR$: a number as the machine prints it."""
    return current.machine.arithmetic.format(x)


@api_call
def val(text: builtins.str, *, typed: bool = False) -> float:
    """VAL: the value of a BASIC expression, which may name the declared variables.

    `typed` text is an answer, as to `input_number`: it sees locals too, and may be asked for again.
    """
    session, helpers = current.session, current.machine.helpers
    while typed and not session.admits(text):
        text = helpers.get("input_line", helpers["input_string"])()
    return (session.answers if typed else session.scope.evaluator).number(text)


@api_call
def val_string(text: builtins.str) -> builtins.str:
    """VAL$: the value of a BASIC string expression, which may name the declared variables."""
    return current.session.scope.evaluator.string(text)


@api_call
def lookup(name: builtins.str) -> Any:
    """The value of the variable that is declared with this BASIC name, or None if it is unset."""
    return current.session.scope.lookup(name.lower())


def check_memory() -> None:
    """Report 4 if the declared variables do not fit in the machine's memory."""
    variables = current.session.scope.all()
    if sum(map(variable_bytes, variables, variables.values())) > current.machine.capacity():
        raise Report("4")
