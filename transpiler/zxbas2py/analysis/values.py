"""Abstract values: a number's range, a string's length, an array's sizes."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from zxruntime.values.real import LARGEST_SHORT

INFINITY = math.inf
MOST_MEMBERS = 64  # a number with more possible values has only a range
CACHE_SIZE = 4096  # for each memoised operation, since the same few operands recur


class Kind(IntEnum):
    ANY = 0
    WHOLE = 1  # but perhaps a Python float
    INT = 2  # a Python int or bool


class Num(NamedTuple):
    low: float = -INFINITY
    high: float = INFINITY
    kind: Kind = Kind.ANY
    members: frozenset[float] | None = None  # every value; kept only where a jump depends on it
    real: bool = False  # surely a five-byte number
    short: bool = False  # a short int or a five-byte number, as `zx.exact` gives

    @property
    def is_short_or_real(self) -> bool:
        return self.short or self.real or self.is_int(-LARGEST_SHORT, LARGEST_SHORT)

    @property
    def constant(self) -> float | None:
        return self.low if self.low == self.high else None

    @property
    def magnitude(self) -> float:
        return max(-self.low, self.high)

    @property
    def may_be_zero(self) -> bool:
        return self.low <= 0 <= self.high

    def within(self, low: float, high: float = INFINITY) -> bool:
        return low <= self.low and self.high <= high

    def is_int(self, low: float = -INFINITY, high: float = INFINITY) -> bool:
        return self.kind == Kind.INT and self.within(low, high)

    @property
    def is_index(self) -> bool:
        """True for a valid Python subscript, whose IndexError would be the ROM's report 3."""
        # Above 65535 the report is B. A bound from 2**31 up comes from widening, not the program.
        return self.is_int(1) and not 65535 < self.high < 2**31

    def choices(self) -> frozenset[float] | None:
        """Every value, if there are few."""
        if self.members is not None:
            return self.members
        if self.low == self.high:
            return frozenset((self.low,))
        if self.kind and self.high - self.low < MOST_MEMBERS:
            return frozenset(range(int(self.low), int(self.high) + 1))
        return None

    def limited(self, low: float, high: float) -> Num | None:
        """The part that lies between the bounds, or None if there is none."""
        if low <= self.low <= self.high <= high:
            return self
        if self.kind:
            low, high = -floor(-low), floor(high)
        if self.members is not None:
            return self.only(member for member in self.members if low <= member <= high)
        low, high = max(low, self.low), min(high, self.high)
        return Num(low, high, *self[2:]) if low <= high else None

    def only(self, members: Iterable[float]) -> Num | None:
        kept = frozenset(members)
        return self._replace(low=min(kept), high=max(kept), members=kept) if kept else None


def ints(low: float, high: float) -> Num:
    return Num(low, high, Kind.INT)


NUMBER = Num()
TRUTH, BYTE = ints(0, 1), ints(0, 255)


class Str(NamedTuple):
    length: Num = ints(0, INFINITY)
    first: Num = BYTE  # its CODE


class Arr(NamedTuple):
    sizes: tuple[Num, ...] = ()  # empty if the rank is not known
    item: Num = NUMBER


class Progress(IntEnum):
    """How far a FOR loop has got, and whether a Python `for` could have kept up with it."""

    UNTOUCHED = 0  # only FOR and NEXT have set the variable, within one call
    DISTURBED = 1  # something else has set the variable, or control has left the call
    FINISHED = 2  # the variable is past the limit


class LoopOwners(frozenset[tuple[int, Progress]]):
    """The FOR statements that may own a variable."""

    @property
    def under_way(self) -> set[int]:
        return {index for index, progress in self if progress != Progress.FINISHED}


def owned_by(indices: Iterable[int], progress: Progress) -> LoopOwners:
    return LoopOwners((index, progress) for index in indices)


Value = Num | Str | Arr | LoopOwners
STRING = Str()


@lru_cache(CACHE_SIZE)
def out_of_call(loops: LoopOwners) -> LoopOwners:
    """The loops as seen from another Python call, where any unfinished one is disturbed."""
    return LoopOwners((index, max(progress, Progress.DISTURBED)) for index, progress in loops)


@lru_cache(CACHE_SIZE)
def floor(x: float) -> float:
    return x if math.isinf(x) else math.floor(x)


@lru_cache(CACHE_SIZE, typed=True)
def constant(value: float) -> Num:
    kind = Kind.INT if isinstance(value, int) else Kind.WHOLE if value % 1 == 0 else Kind.ANY
    return Num(value, value, kind)


def rounded(number: Num) -> Num:
    """The number rounded to the nearest int, as for a subscript or a line number."""
    if number.kind == Kind.INT:
        return number
    if number.kind:
        return number._replace(kind=Kind.INT)
    return mapped(number, lambda x: floor(x + 0.5), Kind.INT)


def mapped(number: Num, rising: Callable[[float], float], kind: Kind) -> Num:
    """The image of a range under a function that never decreases."""
    members = number.members and frozenset(map(rising, number.members))
    return Num(rising(number.low), rising(number.high), kind, members)


def either(a: Num, b: Num, *, precise: bool = False) -> Num:
    """The join of two numbers. With `precise`, a small set of values is kept as a set."""
    members = None
    if precise or a.members or b.members:
        these, those = a.choices(), b.choices()
        if these and those and len(these | those) <= MOST_MEMBERS:
            members = these | those
    low, high = min(a.low, b.low), max(a.high, b.high)
    short = (a.short or b.short) and a.is_short_or_real and b.is_short_or_real
    return Num(low, high, min(a.kind, b.kind), members, a.real and b.real, short)


@lru_cache(CACHE_SIZE)
def join(a: Value, b: Value, precise: bool = False) -> Value:
    """The least abstract value that covers both."""
    return _combine(a, b, lambda x, y: either(x, y, precise=precise))


def widen(old: Value, new: Value, thresholds: list[float]) -> Value:
    """Move each bound that has grown out to the next threshold, so that loops converge."""

    def numbers(before: Num, after: Num) -> Num:
        low, high = after.low, after.high
        if after.members and (low, high) == (before.low, before.high):
            return after
        if low < before.low:
            low = max(bound for bound in thresholds if bound <= low)
        if high > before.high:
            high = min(bound for bound in thresholds if bound >= high)
        return after._replace(low=low, high=high, members=None)

    return _combine(old, new, lambda x, y: y if x == y else numbers(x, y))


def _combine(a: Value, b: Value, numbers: Callable[[Num, Num], Num]) -> Value:
    match a, b:
        case Num(), Num():
            return numbers(a, b)
        case Str(), Str():
            code = numbers(a.first, b.first).limited(0, 255) or BYTE
            return Str(numbers(a.length, b.length), code)
        case Arr(), Arr():
            sizes = tuple(map(numbers, a.sizes, b.sizes)) if len(a.sizes) == len(b.sizes) else ()
            return Arr(sizes, numbers(a.item, b.item))
        case LoopOwners(), LoopOwners():
            return LoopOwners(a | b)
    raise AssertionError(f"{a} and {b} are of different types")
