"""The ROMs' functions, bit for bit: Chebyshev series summed in five-byte arithmetic.

The order of the operations decides the last bit, so none of it can be simplified.
"""

from math import floor, frexp, ldexp

from zxruntime.values.fivebyte import unpack
from zxruntime.values.numbers import SMALLEST, checked
from zxruntime.values.operations import add, divide, multiply, subtract
from zxruntime.values.reports import Report


def _numbers(table: str) -> list[float]:
    return [float(unpack(bytes.fromhex(five))) for five in table.split()]


HALF_PI, TURNS_PER_RADIAN, LN_2, LOG2_E, FOUR_FIFTHS = _numbers(
    "81490FDAA2 7E22F9836E 80317217F8 8138AA3B29 804CCCCCCD"
)
PI = 2 * HALF_PI
# The coefficients, smallest first.
_EXP = _numbers(
    "6336000000 6865660000 6D78654000 726032C900 7721F7AF24 7B2FB0B014 7E7EBB9458 813A7EF8CF"
)
_LN = _numbers(
    "61AC000000 6409000000 66DAA50000 6930C50000 6C90AA0000 6E706F6100 "
    "71CBDA9600 74319FB400 77A0FE5CFC 7A1B43CA36 7DA79C7E5E 806E238093"
)
_SIN = _numbers("64E6000000 6C1F0B0000 738F38EE00 791563BB23 7E920DCDED 81235D1BEA")
_ATN = _numbers(
    "60B2000000 630E000000 65E48D0000 6839BC0000 6B98FD0000 6E00367500 "
    "70DBE8B400 7342C40000 76B50936BE 7936731B5D 7CD8DE63BE 8061A1B30C"
)


def _series(z: float, coefficients: list[float]) -> float:
    """Clenshaw's recurrence."""
    twice = add(z, z)
    total = last = before_last = 0.0
    for coefficient in coefficients:
        before_last, last = last, total
        total = add(add(multiply(last, twice), -before_last), coefficient)
    return subtract(total, before_last)


def _odd_series(w: float, coefficients: list[float]) -> float:
    square = multiply(w, w)
    return multiply(w, _series(subtract(add(square, square), 1.0), coefficients))


def exp(x: float) -> float:
    y = multiply(x, LOG2_E)
    twos = floor(y)
    w = subtract(y, twos)
    result = ldexp(_series(subtract(add(w, w), 1.0), _EXP), min(max(twos, -256), 256))
    return checked(result) if result >= SMALLEST else 0.0


def ln(x: float) -> float:
    if x <= 0:
        raise Report("A")
    fraction, twos = frexp(x)
    if fraction <= FOUR_FIFTHS:
        fraction, twos = 2 * fraction, twos - 1
    w = subtract(subtract(fraction, 0.5), 0.5)
    rest = multiply(w, _series(subtract(multiply(w, 2.5), 0.5), _LN))
    return add(multiply(twos, LN_2), rest)


def power(x: float, y: float) -> float:
    if x:
        return exp(multiply(y, ln(x)))
    if y < 0:
        raise Report("6")
    return 0.0 if y else 1.0


def sqr(x: float) -> float:
    return power(x, 0.5)


def _reduce(x: float) -> tuple[float, bool]:
    """The right angles, from -1 to 1, with the same sine; and whether the cosine is negative."""
    turns = multiply(x, TURNS_PER_RADIAN)
    turns = subtract(turns, floor(add(turns, 0.5)))
    halves = add(turns, turns)
    quarters = add(halves, halves)
    beyond = subtract(abs(quarters), 1.0)
    if beyond <= 0:
        return quarters, False
    back = subtract(beyond, 1.0)
    return back if quarters < 0 else -back, True


def sin(x: float) -> float:
    return _odd_series(_reduce(x)[0], _SIN)


def cos(x: float) -> float:
    quarters, negative = _reduce(x)
    w = subtract(abs(quarters), 1.0)
    return _odd_series(w if negative else -w, _SIN)


def tan(x: float) -> float:
    return divide(sin(x), cos(x))


def atn(x: float) -> float:
    if abs(x) < 1:
        return _odd_series(x, _ATN)
    return add(HALF_PI if x > 0 else -HALF_PI, _odd_series(divide(-1.0, x), _ATN))


def asn(x: float) -> float:
    half = atn(divide(x, add(sqr(-subtract(multiply(x, x), 1.0)), 1.0)))
    return add(half, half)


def acs(x: float) -> float:
    return 0.0 - subtract(asn(x), HALF_PI)
