"""Interval arithmetic. Bounds are computed in floats, as the generated Python computes."""

import math
import operator
from collections.abc import Callable
from functools import lru_cache

from zxbas2py.analysis import values
from zxbas2py.analysis.values import INFINITY, NUMBER, Kind, Num
from zxruntime.language.keywords import FUNCTIONS, Keyword

EXACT_INTEGERS = 2**32 - 1  # five bytes hold every whole number up to here
_SLACK = 1e-7  # bounds the relative error of the ROM's +, -, * and /


def _times(a: float, b: float) -> float:
    return 0 if a == 0 or b == 0 else a * b


_OPERATIONS: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": _times,
    "/": operator.truediv,
}


@lru_cache(values.CACHE_SIZE)
def calculate(sign: str, a: Num, b: Num, *, precise: bool = False) -> Num:
    if sign == "^":
        return _power(a, b)
    kind = Kind.ANY if sign == "/" else min(a.kind, b.kind)
    if sign == "/" and b.may_be_zero:
        return Num(0, INFINITY) if a.low >= 0 and b.low >= 0 else NUMBER
    operation = _OPERATIONS[sign]
    if precise and (these := a.choices()) and (those := b.choices()):
        members = frozenset(operation(x, y) for x in these for y in those)
        if len(members) <= values.MOST_MEMBERS and max(map(abs, members)) <= EXACT_INTEGERS:
            return Num(min(members), max(members), kind, members)
    # As floats, a big bound absorbs a small step, just as the machine's numbers do.
    corners = [operation(float(x), float(y)) for x in (a.low, a.high) for y in (b.low, b.high)]
    if sign in "+-":
        corners = [corners[0], corners[3]] if sign == "+" else corners[1:3]
    if any(map(math.isnan, corners)):
        return Num(kind=kind)
    return Num(min(corners), max(corners), kind)


def _power(base: Num, exponent: Num) -> Num:
    if base.low >= 1 and exponent.low >= 0 or base.low >= 0 and exponent.low > 0:
        try:
            corners = [math.pow(x, y) for x in base[:2] for y in exponent[:2]]
        except OverflowError:
            return Num(0, INFINITY)
        small = max(corners) <= EXACT_INTEGERS
        kind = Kind.INT if base.is_int() and exponent.is_int() and small else Kind.ANY
        return Num(min(corners), max(corners), kind)
    return Num(0, INFINITY)


def square(a: Num) -> Num:
    size = absolute(a)
    return Num(_times(float(size.low), size.low), _times(float(size.high), size.high), a.kind)


def negative(a: Num) -> Num:
    members = a.members and frozenset(-member for member in a.members)
    return a._replace(low=-a.high, high=-a.low, members=members)


def absolute(a: Num) -> Num:
    if a.low >= 0:
        return a
    return negative(a) if a.high <= 0 else a._replace(low=0, high=a.magnitude, members=None)


@lru_cache(values.CACHE_SIZE)
def function(name: str, a: Num) -> Num:
    """The result of a function of one number."""
    match name:
        case "-":
            return negative(a)
        case "ABS":
            return absolute(a)
        case "INT":
            return values.mapped(a, values.floor, Kind.INT)
        case "SQR":
            return Num(math.sqrt(max(a.low, 0)), math.sqrt(max(a.high, 0)))
        case "EXP":
            return Num(0, math.exp(a.high) if a.high < 700 else INFINITY)
    return result_of(FUNCTIONS[name])


def result_of(function: Keyword) -> Num:
    """The range that holds whatever the operands are. For a string, that of its length."""
    assert function.result
    return Num(*function.result, Kind.INT if function.whole else Kind.ANY)


def five_byte(a: Num) -> Num:
    """A range widened to cover the rounding of the ROM's five-byte arithmetic."""
    low, high = a.low - abs(a.low) * _SLACK, a.high + abs(a.high) * _SLACK
    if math.isnan(low) or math.isnan(high):
        return Num(real=True)
    if a.kind and a.magnitude <= EXACT_INTEGERS:
        return a._replace(kind=Kind.WHOLE, real=True)
    # Huge bounds are left as they are, or else widening them would never converge.
    low, high = (b if abs(b) > EXACT_INTEGERS else x for x, b in ((low, a.low), (high, a.high)))
    return Num(low, high, min(a.kind, Kind.WHOLE), real=True)
