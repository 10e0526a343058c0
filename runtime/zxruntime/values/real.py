"""A float whose operators are the ROM's."""

from functools import lru_cache
from math import floor

from zxruntime.language.dialects import Dialect
from zxruntime.values import decimals, numbers, series
from zxruntime.values.numbers import converted
from zxruntime.values.operations import add, divide, multiply, nearest

# A difference of this size can neither overflow nor vanish, so it has the ROM's sign.
_SAFE_LEAST, _SAFE_MOST = 1e-38, 1e38
CACHED = 4096  # literals, printed numbers, and the results of each series
_SHORT_BITS = 26  # a float holds the product of two such ints, and five bytes the sum of 64
LARGEST_SHORT = 2**_SHORT_BITS - 1
_MOST_DIGITS = 10  # in a float that stands for a literal
_NUMBERS = (float, int)


class Stepped(float):
    """A FOR's value, as a plain float that also knows what the ROM holds."""

    __slots__ = ("held",)
    held: float


def plain(x: float) -> float:
    """The five-byte number that any number stands for, as a plain float."""
    kind = type(x)
    if kind is float:
        return (converted.get(x) or real(x)).real
    if (kind is int and -4294967296 <= x <= 4294967296) or kind is bool:
        return x + 0.0
    if kind is Real:
        return x.real
    return x.held if type(x) is Stepped else as_written(x.real, numbers.running_dialect)


@lru_cache(CACHED)
def rom_literal(digits: str, dialect: Dialect) -> "Real":
    """The number that a ROM makes of these digits. Report 6 if it is too big."""
    return Real(decimals.read(digits, dialect))


def as_written(x: float, dialect: Dialect) -> float:
    """A short decimal is what the ROM makes of its digits, which is not always the nearest."""
    if (rounded := nearest(x)) == x:
        return rounded
    digits = repr(abs(x))
    if "e" in digits or len(digits.replace(".", "").lstrip("0")) > _MOST_DIGITS:
        return rounded
    size = decimals.read(digits, dialect)
    return size if x > 0 else -size


# A series takes some forty operations, and programs ask for the same values again and again.
_power = lru_cache(CACHED)(series.power)


def _exceeds(x: float, y: float) -> bool:
    """The ROM compares by subtracting, which can give report 6."""
    difference = x - y
    if _SAFE_LEAST < difference < _SAFE_MOST:
        return True
    return not -_SAFE_MOST < difference <= 0 and add(x, -y) > 0


def equal(x: float, y: float) -> bool:
    """The subtraction rounds, so .5=1/2 is true although 1/2=.5 is false."""
    return x == y or not add(x, -y)


class Real(Stepped):
    """A five-byte number. Make one with `real`, which rounds; the constructor does not.

    Python lets a right operand compute only if it is of a subclass of the left's: hence the base.
    `self.real` is the quickest way to the plain float.
    """

    __slots__ = ()
    __hash__ = float.__hash__

    def __add__(self, other: float) -> "Real":
        return Real(add(self.real, other.real if type(other) is Real else plain(other)))

    def __sub__(self, other: float) -> "Real":
        return Real(add(self.real, -(other.real if type(other) is Real else plain(other))))

    def __rsub__(self, other: float) -> "Real":
        return Real(add(plain(other), -self.real))

    def __mul__(self, other: float) -> "Real":
        return Real(multiply(self.real, other.real if type(other) is Real else plain(other)))

    __radd__ = __add__
    __rmul__ = __mul__

    def __truediv__(self, other: float) -> "Real":
        return Real(divide(self.real, plain(other)))

    def __rtruediv__(self, other: float) -> "Real":
        return Real(divide(plain(other), self.real))

    def __mod__(self, other: float) -> "Real":
        return self - real(other) * floor(self / other)

    def __rmod__(self, other: float) -> "Real":
        return real(other) % self

    def __pow__(self, other: float) -> "Real":  # type: ignore[override]
        return Real(_power(self.real, plain(other)))

    def __rpow__(self, other: float) -> "Real":  # type: ignore[override]
        return Real(_power(plain(other), self.real))

    def __neg__(self) -> "Real":
        return Real(0.0 - self.real)  # there is no negative zero

    def __pos__(self) -> "Real":
        return self

    def __abs__(self) -> "Real":
        return Real(abs(self.real))

    def __eq__(self, other: object) -> bool:
        return equal(self.real, plain(other)) if isinstance(other, _NUMBERS) else NotImplemented

    def __ne__(self, other: object) -> bool:
        return not equal(self.real, plain(other)) if isinstance(other, _NUMBERS) else NotImplemented

    def __gt__(self, other: float) -> bool:
        return _exceeds(self.real, plain(other))

    def __lt__(self, other: float) -> bool:
        return _exceeds(plain(other), self.real)

    def __ge__(self, other: float) -> bool:
        return not _exceeds(plain(other), self.real)

    def __le__(self, other: float) -> bool:
        return not _exceeds(self.real, plain(other))


def real(x: float) -> float:
    """As a five-byte number, whose operators are the ROM's. 0.1 is what the ROM makes of .1."""
    if type(x) is float:  # mostly a constant, which is converted once
        found: Real | None = converted.get(x)
        if found is None:
            if len(converted) == CACHED:
                converted.clear()
            found = converted[x] = Real(as_written(x, numbers.running_dialect))
        return found
    if type(x) is int and -4294967296 <= x <= 4294967296:
        return Real(x)
    try:
        return x if type(x) is Real else Real(plain(x))
    except AttributeError:
        raise numbers.not_a_number(x) from None


def exact(x: float) -> float:
    """A sum or product as the machine holds it: an int if it is short, else five-byte."""
    try:  # the quickest test of both type and size
        return x if x.bit_length() <= _SHORT_BITS else real(x)  # type: ignore[attr-defined]
    except AttributeError:
        return real(x)
