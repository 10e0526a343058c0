"""The `zx.` names that are the same on every machine. Each machine's module takes them all."""

import builtins
from collections.abc import Iterable
from typing import Any

from zxruntime.running import current
from zxruntime.running.control import (
    end,
    fail,
    fall_into,
    follow,
    gosub,
    jump,
    line,
    line_number,
    new,
    next_without_for,
    reset,
    return_,
    stop,
    unsupported,
)
from zxruntime.running.variables import size
from zxruntime.values.arrays import (
    Array,
    StringArray,
    dim,
    dim_string,
    element,
    fit,
    index,
    with_element,
)
from zxruntime.values.numbers import checked, whole
from zxruntime.values.reports import Report
from zxruntime.values.room import checked_string
from zxruntime.values.strings import FixedString, char, set_char, set_slice
from zxruntime.values.strings import substring as slice

# fmt: off
__all__ = [
    "end", "stop", "fail", "new", "reset", "line_number", "line", "follow", "fall_into", "jump",
    "gosub", "return_", "steps", "advance", "past", "next_without_for", "read_number",
    "read_string", "restore", "unsupported",
    "rnd", "randomize", "sgn", "power", "exp", "sqr", "ln", "sin", "cos", "tan", "asn", "acs",
    "atn", "pi", "and_", "or_", "checked",
    "str", "val", "val_string", "char", "slice", "set_char", "set_slice", "dim_string",
    "FixedString", "fit", "lookup", "checked_string",
    "dim", "index", "Array", "StringArray", "element", "with_element", "check_memory",
]
# fmt: on


def steps(first: float, limit: float, step: float = 1) -> Iterable[float]:
    return current.arithmetic.steps(first, limit, step)


def advance(value: float, step: float) -> float:
    return current.arithmetic.advance(value, step)


def past(value: float, limit: float, step: float) -> bool:
    return current.arithmetic.past(value, limit, step)


def read_number() -> float:
    value: float = current.session.data.read(False)
    return value


def read_string() -> builtins.str:
    value: builtins.str = current.session.data.read(True)
    return value


def restore(line: float = 0) -> None:
    current.session.data.restore(whole(line))


def rnd() -> float:
    machine = current.machine
    memory, at = machine.memory, machine.seed_address
    seed, value = current.arithmetic.random(memory[at] | memory[at + 1] << 8)
    memory[at] = seed & 255
    memory[at + 1] = seed >> 8
    return value


def randomize(seed: float = 0) -> None:
    machine = current.machine
    machine.set_word(machine.seed_address, whole(seed) or machine.frames())


def sgn(x: float) -> int:
    return 1 if x > 0 else -1 if x < 0 else 0


def and_(x: Any, y: float) -> Any:
    return x if y else "" if isinstance(x, builtins.str) else 0


def or_(x: float, y: float) -> float:
    return 1 if y else x


def exp(x: float) -> float:
    return current.arithmetic.exp(x)


def sqr(x: float) -> float:
    return current.arithmetic.sqr(x)


def ln(x: float) -> float:
    return current.arithmetic.ln(x)


def sin(x: float) -> float:
    return current.arithmetic.sin(x)


def cos(x: float) -> float:
    return current.arithmetic.cos(x)


def tan(x: float) -> float:
    return current.arithmetic.tan(x)


def asn(x: float) -> float:
    return current.arithmetic.asn(x)


def acs(x: float) -> float:
    return current.arithmetic.acs(x)


def atn(x: float) -> float:
    return current.arithmetic.atn(x)


def power(x: float, y: float) -> float:
    return current.arithmetic.power(x, y)


def pi() -> float:
    return current.arithmetic.pi()


def str(x: float) -> builtins.str:
    return current.arithmetic.format(x)


def val(text: builtins.str) -> float:
    return current.session.evaluator.number(text)


def val_string(text: builtins.str) -> builtins.str:
    return current.session.evaluator.string(text)


def lookup(name: builtins.str) -> Any:
    return current.session.scope.lookup(name)


def check_memory() -> None:
    variables = current.session.scope.all()
    if sum(size(name, value) for name, value in variables.items()) > current.machine.capacity():
        raise Report("4")
