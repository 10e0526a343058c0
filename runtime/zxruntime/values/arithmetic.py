"""Arithmetic in Python's numbers, or in the machine's own."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from zxruntime.language.dialects import Dialect
from zxruntime.values import series
from zxruntime.values.decimals import decimals_for
from zxruntime.values.loops import FractionalLoops
from zxruntime.values.numbers import SMALLEST, checked, round_as
from zxruntime.values.operations import add
from zxruntime.values.real import CACHED, Real, plain, real, rom_literal
from zxruntime.values.reports import Report

Function = Callable[[float], float]


class Arithmetic:
    """Arithmetic in Python's ints and floats. An operation on a Real is still the ROM's.

    Every method takes any kind of number, and fails only with a Report.
    """

    exact = False

    def __init__(self, dialect: Dialect, five_byte_answers: bool = False) -> None:
        self.dialect, self.five_byte_answers = dialect, five_byte_answers
        decimals = decimals_for(dialect)
        self._loops = FractionalLoops(decimals)
        self._write = lru_cache(CACHED)(decimals.write)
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
        return _native(native, _on_reals(five_byte))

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
        if type(x) is Real or (type(x) is float and self.five_byte_answers):
            return real(x)
        return checked(x.real)

    def literal(self, text: str) -> float:
        if not rom_literal(text, self.dialect):  # it is 0, or too small
            return 0
        value = float(text.replace(" ", ""))
        return int(value) if value < 2**32 and value.is_integer() else value

    def power(self, x: float, y: float) -> float:
        if Real in (type(x), type(y)):
            return real(x) ** y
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
        return math.pi

    def _fractional_steps(self, first: float, limit: float, step: float) -> Iterable[float]:
        if step and first % 1 == 0 == step % 1:  # whole numbers that happen to be floats
            return map(float, self.steps(int(first), limit, int(step)))
        return self._loops.steps(first, limit, step)

    def advance(self, value: float, step: float) -> float:
        """The value that NEXT gives a loop's variable."""
        if type(value) is int and type(step) is int:
            return value + step
        return self._loops.advance(value, step)

    def past(self, value: float, limit: float, step: float) -> bool:
        """True if a loop is over. A step of 0 counts as upwards."""
        if type(value) is int and type(limit) is int:
            return value < limit if step < 0 else value > limit
        return self._loops.past(value, limit, step)


def _on_reals(function: Function) -> Function:
    # A series takes some forty operations, and programs ask for the same angles again and again.
    remembered = lru_cache(CACHED)(lambda x: Real(function(x)))
    return lambda x: remembered(plain(x))


def _native(function: Function, five_byte: Function) -> Function:
    """A function from `math` with reports in place of its errors, or the ROM's for a Real."""

    def call(x: float) -> float:
        if type(x) is Real:
            return five_byte(x)
        try:
            return _in_range(function(checked(x)))
        except ValueError:
            raise Report("A") from None
        except OverflowError:
            raise Report("6") from None

    return call


def _in_range(result: float) -> float:
    return checked(result) if abs(result) >= SMALLEST else 0.0


class ExactArithmetic(Arithmetic):
    """Arithmetic in the machine's five-byte numbers throughout."""

    exact = True

    def _function(self, five_byte: Function, native: Function) -> Function:
        return _on_reals(five_byte)

    def number(self, x: float) -> float:
        return real(x)

    def literal(self, text: str) -> float:
        return rom_literal(text, self.dialect)

    def power(self, x: float, y: float) -> float:
        return real(x) ** y

    def pi(self) -> float:
        return Real(series.PI)

    def _fractional_steps(self, first: float, limit: float, step: float) -> Iterator[float]:
        value: float = real(first)
        while not self.past(value, limit, step):
            yield value
            value = self.advance(value, step)

    def advance(self, value: float, step: float) -> float:
        if type(value) is int and type(step) is int and abs(value + step) < 2**32:
            return value + step
        return Real(add(plain(value), plain(step)))

    def past(self, value: float, limit: float, step: float) -> bool:
        return value < limit if step.real < 0 else value > limit


def arithmetic_for(dialect: Dialect, exact: bool, five_byte_answers: bool = False) -> Arithmetic:
    """The arithmetic for a run. From now on, `whole` also rounds as this machine does.

    With `five_byte_answers`, a fraction that is typed, or given to VAL, is a Real.
    """
    round_as(dialect)
    return ExactArithmetic(dialect) if exact else Arithmetic(dialect, five_byte_answers)
