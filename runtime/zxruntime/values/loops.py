"""FOR loops in Python's numbers that make the ROM's number of trips.

`FOR x=0 TO 1 STEP .1` makes ten trips on the real machine, because of the way that the errors of
its five-byte sums fall. So the loop is counted in five-byte numbers. A plain float
is traced back to what the program most likely wrote, to find what the ROM would hold.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import floor, pi
from typing import NamedTuple

from zxruntime.language.dialects import Dialect
from zxruntime.values import series
from zxruntime.values.numbers import checked
from zxruntime.values.operations import add, divide, multiply, nearest
from zxruntime.values.real import Real, Stepped, equal, plain, rom_literal

FLOAT_ERROR = 1e-14  # relative: what a few float operations can lose
ROM_ERROR = 1e-8  # relative: more than the ROM's reading of a literal can lose
LARGEST_TERM = 2000  # in a ratio; with larger terms, any number would pass for one
REMEMBERED_TRIPS, REMEMBERED_LOOPS = 2000, 64


class LoopVariable(NamedTuple):
    """The variable of a FOR. `line` and `statement` are where NEXT goes back to.

    On the Spectrum that is the statement after the FOR, in the FOR's line. On the ZX81 it is the
    FOR's line number plus one, and the statement is not stored.
    """

    value: float
    limit: float
    step: float
    line: int
    statement: int = 1


def _ratio(x: float) -> tuple[int, int] | None:
    """The small fraction that equals a positive number, from its continued fraction."""
    top, bottom, last_top, last_bottom, rest = 1, 0, 0, 1, x
    while True:
        term = floor(rest)
        top, last_top = term * top + last_top, top
        bottom, last_bottom = term * bottom + last_bottom, bottom
        if bottom > LARGEST_TERM or top > LARGEST_TERM**2:
            return None
        if abs(top / bottom - x) <= x * FLOAT_ERROR:
            return top, bottom
        if rest == term:
            return None
        rest = 1 / (rest - term)


def _stepped(value: float, held: float) -> Stepped:
    stepped = Stepped(value)
    stepped.held = held
    return stepped


class FractionalLoops:
    def __init__(self, dialect: Dialect) -> None:
        self._dialect = dialect
        self._guessed = lru_cache(1024)(self._guess_rom_value)
        self._finished: dict[tuple[float, float, float], list[float]] = {}

    def _literal(self, x: float, error: float) -> tuple[float, float] | None:
        """The short decimal within a relative error of x, and the ROM's reading of it."""
        text = f"{abs(x):.7g}"
        if abs(float(text) - abs(x)) > abs(x) * error or abs(x) > 1e38:
            return None
        if "e-0" in text:  # people write .00005
            text = f"{float(text):.16f}".rstrip("0")
        held = rom_literal(text, self._dialect).real
        return (float(text), held) if x > 0 else (-float(text), -held)

    def _guess_rom_value(self, x: float) -> float:
        """What the ROM would hold: a literal is likeliest, then a ratio, then a part of PI."""
        rounded = nearest(x)
        if rounded.is_integer():
            return rounded
        if literal := self._literal(x, FLOAT_ERROR):
            return literal[1]
        if rounded != x:
            for unit, held_unit in ((1.0, 1.0), (pi, series.PI)):
                if ratio := _ratio(abs(x) / unit):
                    size = divide(multiply(ratio[0], held_unit), ratio[1])
                    return size if x > 0 else -size
        return rounded

    def _five_byte(self, x: float) -> float:
        return plain(x) if type(x) in (Stepped, Real) else self._guessed(x)

    def _as_float(self, held: float) -> float:
        """The float that best stands for a five-byte sum.

        Where the ROM finds the sum equal to a short literal, it is that literal, so `IF x=.3`
        holds. Otherwise it is the sum itself, which prints with the ROM's error.
        """
        if held.is_integer():
            return held
        literal = self._literal(held, ROM_ERROR)
        if literal is None:
            return held
        value = literal[0] if equal(held, literal[1]) else held
        return value if self._guessed(value) == held == plain(value) else _stepped(value, held)

    def advance(self, value: float, step: float) -> float:
        if type(value) is not Stepped and value % 1 == 0 == step % 1:
            return checked(value + step)
        return self._as_float(add(self._five_byte(value), self._five_byte(step)))

    def past(self, value: float, limit: float, step: float) -> bool:
        if abs(value - limit) <= abs(limit) * ROM_ERROR:
            value, limit = self._five_byte(value), self._five_byte(limit)
        return value < limit if step < 0 else value > limit

    def steps(self, first: float, limit: float, step: float) -> Iterable[float]:
        # Five-byte numbers would make the loop's body slow.
        first, limit, step = (
            _stepped(x.real, x.real) if type(x) is Real else x for x in (first, limit, step)
        )
        key = self._five_byte(first), self._five_byte(limit), self._five_byte(step)
        if key in self._finished:
            values = self._finished[key]
            return [first, *values[1:]] if values else values
        return self._walk(first, limit, step, key)

    def _walk(
        self, value: float, limit: float, step: float, key: tuple[float, float, float]
    ) -> Iterator[float]:
        """Yield the values, and keep those of a short loop, since inner loops come round again."""
        values: list[float] = []
        while not self.past(value, limit, step):
            if len(values) <= REMEMBERED_TRIPS:
                values.append(value)
            yield value
            value = self.advance(value, step)
        if len(values) <= REMEMBERED_TRIPS:
            if len(self._finished) == REMEMBERED_LOOPS:
                self._finished.clear()
            self._finished[key] = values
