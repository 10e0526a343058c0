"""The `zx.` names for numbers. Those that `math` also has compute as the ROM does.

`exp` and `power` do so for a five-byte operand, and otherwise add only the reports to Python's.
"""

import math
from collections.abc import Callable
from typing import TypeVar

from zxruntime.api.calls import api_call
from zxruntime.running import current
from zxruntime.values.numbers import checked, not_a_number, whole
from zxruntime.values.real import exact, real

# fmt: off
__all__ = [
    "rnd", "randomize", "sgn", "and_", "or_", "checked", "exact", "power", "pi",
    "exp", "sqr", "ln", "sin", "cos", "tan", "asn", "acs", "atn",
]
# fmt: on

_Operand = TypeVar("_Operand", int, float, str)
_NUMBERS = (int, float)


def rnd() -> float:
    """RND: the machine's next random number, from 0 up to but not including 1."""
    return current.machine.rnd()


@api_call
def randomize(seed: float = 0) -> None:
    """RANDOMIZE or RAND: start the random numbers from a seed, or with 0 from the clock."""
    machine = current.machine
    machine.set_word(machine.seed_address, whole(seed) or machine.frames())


def sgn(x: float) -> int:
    """SGN: 1, 0 or -1."""
    return 1 if x > 0 else -1 if x < 0 else 0


def and_(x: _Operand, y: float) -> _Operand:
    """AND, with both sides evaluated: x if y is not 0, and otherwise 0 or an empty string."""
    if not isinstance(y, _NUMBERS):
        raise not_a_number(y)
    if y:
        return x
    if isinstance(x, str):
        return ""
    return 0


def or_(x: float, y: float) -> float:
    """OR, with both sides evaluated: 1 if y is not 0, and otherwise x."""
    if not (isinstance(x, _NUMBERS) and isinstance(y, _NUMBERS)):
        raise not_a_number(y if isinstance(x, _NUMBERS) else x)
    return 1 if y else x


@api_call
def power(x: float, y: float) -> float:
    """x to the power y. Report A if x is negative, as on the machine."""
    return current.machine.arithmetic.power(x, y)


def pi() -> float:
    """PI, the ratio of a circle to its diameter."""
    return real(math.pi)


@api_call
def exp(x: float) -> float:
    """EXP: e to the power x."""
    return current.machine.arithmetic.exp(x)


def _five_byte(name: str, summary: str) -> Callable[[float], float]:
    """A function that is computed as the ROM does it, whatever the operand's type."""

    def function(x: float) -> float:
        result: float = getattr(current.machine.arithmetic, name)(real(x))
        return result

    function.__name__, function.__qualname__, function.__doc__ = name, name, summary
    return api_call(function)


sqr = _five_byte("sqr", "SQR: the square root. Report A if x is negative.")
ln = _five_byte("ln", "LN: the natural logarithm. Report A unless x is above 0.")
sin = _five_byte("sin", "SIN of an angle in radians.")
cos = _five_byte("cos", "COS of an angle in radians.")
tan = _five_byte("tan", "TAN of an angle in radians.")
asn = _five_byte("asn", "ASN: the arcsine, in radians.")
acs = _five_byte("acs", "ACS: the arccosine, in radians.")
atn = _five_byte("atn", "ATN: the arctangent, in radians.")
