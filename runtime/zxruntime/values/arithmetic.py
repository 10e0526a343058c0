"""Arithmetic in Python's numbers, or in the machine's own."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from zxruntime.language.dialects import Dialect
from zxruntime.values import decimals, series
from zxruntime.values.loops import FractionalLoops
from zxruntime.values.numbers import SMALLEST, checked, round_as
from zxruntime.values.real import CACHED, Real, plain, real, rom_literal
from zxruntime.values.reports import Report

Function = Callable[[float], float]


class Arithmetic:
    """Arithmetic in Python's ints and floats, or with `exact` in five-byte numbers throughout.

    An operation on a Real is always the ROM's. Every method takes any kind of number, and fails
    only with a Report.
    """

    def __init__(self, dialect: Dialect, exact: bool, five_byte_answers: bool = False) -> None:
        """From now on, `whole` also rounds as this machine does.

        With `five_byte_answers`, a fraction that is typed, or given to VAL, is a Real.
        """
        round_as(dialect)
        self.dialect, self.exact, self.five_byte_answers = dialect, exact, five_byte_answers
        self._loops = FractionalLoops(dialect)
        self._write = lru_cache(CACHED)(lambda x: decimals.write(x, dialect))
        self.exp = self._function(series.exp, math.exp)
        self.ln = self._function(series.ln, math.log)
        self.sqr = self._function(series.sqr, math.sqrt)
        self.sin = self._function(series.sin, math.sin)
        self.cos = self._function(series.cos, math.cos)
        self.tan = self._function(series.tan, math.tan)
        self.asn = self._function(series.asn, math.asin)
        self.acs = self._function(series.acs, math.acos)
        self.atn = self._function(series.atn, math.atan)

    def _function(self, five_byte: Function, native: Function) -> Function:
        """A function from `math` with reports in place of its errors, or the ROM's for a Real."""
        # A series takes some forty operations, and programs often ask for the same angles.
        remembered = lru_cache(CACHED)(lambda x: Real(five_byte(x)))

        def call(x: float) -> float:
            if self.exact or type(x) is Real:
                return remembered(plain(x))
            try:
                return _in_range(native(checked(x)))
            except ValueError:
                raise Report("A") from None
            except OverflowError:
                raise Report("6") from None

        return call

    def format(self, x: float) -> str:
        """The number as PRINT shows it."""
        if type(x) is int and -100_000_000 < x < 100_000_000:
            return str(x)
        x = plain(x)
        if -1e8 < x < 1e8 and x == int(x):
            return str(int(x))
        return self._write(x)

    def steps(self, first: float, limit: float, step: float = 1) -> Iterable[float]:
        """The values of a FOR. They are ints if the first value and the step are."""
        if not (isinstance(first, int) and isinstance(step, int) and step):
            return self._fractional_steps(first, limit, step)
        direction = 1 if step > 0 else -1
        if type(limit) is not int:
            last = round(checked(limit))
            limit = last - direction if self.past(last, limit, step) else last
        return range(first, limit + direction, step)

    def number(self, x: float) -> float:
        """A computed or loaded value, as this arithmetic holds it."""
        if self.exact or type(x) is Real or (type(x) is float and self.five_byte_answers):
            return real(x)
        return checked(x.real)

    def literal(self, text: str) -> float:
        if self.exact:
            return rom_literal(text, self.dialect)
        if not rom_literal(text, self.dialect):  # it is 0, or too small
            return 0
        value = float(text.replace(" ", ""))
        return int(value) if value < 2**32 and value.is_integer() else value

    def power(self, x: float, y: float) -> float:
        if self.exact or Real in (type(x), type(y)):
            return real(x) ** y  # type: ignore[no-any-return]
        if x < 0:
            raise Report("A")  # the ROM starts with LN x, even to square it
        try:
            result = _in_range(math.pow(x, y))
        except (OverflowError, ValueError):  # the second is 0 to a negative power
            raise Report("6") from None
        if isinstance(x, int) and isinstance(y, int) and y >= 0 and result < 2**32:
            return round(result)
        return result

    def pi(self) -> float:
        return Real(series.PI) if self.exact else math.pi

    def _fractional_steps(self, first: float, limit: float, step: float) -> Iterable[float]:
        if self.exact:
            return self._exact_steps(real(first), limit, step)
        if step and first % 1 == 0 == step % 1:  # whole numbers that happen to be floats
            return map(float, self.steps(int(first), limit, int(step)))
        return self._loops.steps(first, limit, step)

    def _exact_steps(self, value: float, limit: float, step: float) -> Iterator[float]:
        while not self.past(value, limit, step):
            yield value
            value = self.advance(value, step)

    def advance(self, value: float, step: float) -> float:
        """The value that NEXT gives a loop's variable."""
        if type(value) is type(step) is int and (not self.exact or abs(value + step) < 2**32):
            return value + step
        return real(value) + step if self.exact else self._loops.advance(value, step)

    def past(self, value: float, limit: float, step: float) -> bool:
        """True if a loop is over. A step of 0 counts as upwards."""
        if self.exact or type(value) is type(limit) is int:
            return value < limit if step.real < 0 else value > limit
        return self._loops.past(value, limit, step)


def _in_range(result: float) -> float:
    return checked(result) if abs(result) >= SMALLEST else 0.0
