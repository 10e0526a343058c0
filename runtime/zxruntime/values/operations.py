"""The ROMs' four operations, bit for bit, on Python floats that hold five-byte numbers.

A five-byte number has a 32-bit mantissa, so a float holds it exactly. Both ROMs use the same
routines. The Spectrum's shortcuts for small integers are exact, and so give the same values.
"""

from math import copysign, floor, frexp, ldexp, ulp

from zxruntime.values import numbers
from zxruntime.values.numbers import LARGEST, SMALLEST
from zxruntime.values.reports import Report

SPARE = 2.0**21  # a float has 21 more bits, so the last five-byte place is ulp(x) * SPARE
_PIVOT = 1.5 * 2.0**52 * SPARE  # times ulp(x), a float whose ulp is x's last five-byte place


def nearest(x: float) -> float:
    """The nearest five-byte number. A half rounds away from zero."""
    if not SMALLEST <= abs(x) < 2.0**127:
        return _out_of_range(x)
    place = ulp(x) * SPARE
    rounded = floor(abs(x) / place + 0.5) * place
    if rounded > LARGEST:
        raise Report("6")
    return rounded if x > 0 else -rounded


def _out_of_range(x: float) -> float:
    """A result just too small becomes the smallest number, and anything less becomes 0."""
    if not abs(x) < SMALLEST:
        raise Report("6")
    return copysign(SMALLEST, x) if abs(x) >= SMALLEST / 2 else 0.0


def add(x: float, y: float) -> float:
    """There is no guard digit: the smaller number is first rounded to the larger's last place.

    Rounding is in two's complement, so a half goes towards plus infinity. Adding a pivot and taking
    it away rounds to the pivot's last place, and adding an ulp beforehand tips a half upwards.
    """
    size, other_size = ulp(x), ulp(y)
    if size < other_size:
        pivot = other_size * _PIVOT
        total, size = x + size + pivot - pivot + y, other_size
    else:
        pivot = size * _PIVOT
        total = y + other_size + pivot - pivot + x
    if ulp(total) > size:  # it has carried
        pivot += pivot
        total = total + 2.0 * size + pivot - pivot
    if 1e-40 < size < 1e20 or SMALLEST <= abs(total) <= LARGEST:  # the first test is the quicker
        return total
    return _out_of_range(total)


def subtract(x: float, y: float) -> float:
    return add(x, -y)


def multiply(x: float, y: float) -> float:
    """The exact product, with a half rounded away from zero."""
    product = x * y
    split = product * 2097153.0  # SPARE + 1: Veltkamp's way to round to 32 bits
    rounded = split - (split - product)
    split = product * 1048577.0  # and to 33, which leaves a tie as it is
    if 1e-76 < product * product < 1e76:
        if split - (split - product) != product or rounded == product:
            return rounded
        if y % 1 == 0 and -SPARE < y < SPARE:  # the product is exact, so this is a true tie
            return product + copysign(product - rounded, product)
    return _multiply_exactly(x, y) if product else 0.0


def _multiply_exactly(x: float, y: float) -> float:
    """For the ends of the range, and for a tie, which the float's own rounding may have made."""
    (first, first_exponent), (second, second_exponent) = frexp(x), frexp(y)
    bits = abs(int(first * 2.0**32) * int(second * 2.0**32)) >> 16  # few enough for a float
    return nearest(copysign(ldexp(bits, first_exponent + second_exponent - 48), x * y))


def divide(x: float, y: float, rounds: bool | None = None) -> float:
    """The ROM works out 33 bits. If the first is 0, none is left to round with: 1/10 is low.

    With `rounds`, as on the TS2068, there is a 34th. The default follows the running machine.
    """
    if not y:
        raise Report("6")
    (top, top_exponent), (bottom, bottom_exponent) = frexp(x), frexp(y)
    bits = int(abs(top) * 2.0**33 // abs(bottom))  # the floor division of floats is exact
    if bits >> 33:
        bits = (bits + 2) >> 2 << 1
    else:
        rounds = numbers.running_dialect.rounds_quotients if rounds is None else rounds
        bits = (bits + rounds) >> 1
    quotient = ldexp(bits if top * bottom > 0 else -bits, top_exponent - bottom_exponent - 32)
    return quotient if SMALLEST <= abs(quotient) <= LARGEST else _out_of_range(quotient)
