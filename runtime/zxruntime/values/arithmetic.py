"""Arithmetic in Python's numbers or in the machine's own."""

import math
from collections.abc import Iterable, Iterator

from zxruntime.values.fivebyte import pack, read_literal, unpack
from zxruntime.values.numbers import checked
from zxruntime.values.reports import Report


class Arithmetic:
    def __init__(self, machine: str, exact: bool) -> None:
        self.machine = machine
        self.exact = exact

    def real(self, x: float) -> float:
        return float(unpack(pack(x, small_integers=False)))

    def rom_literal(self, text: str) -> float:
        return float(unpack(read_literal(text, self.machine)))

    def number(self, x: float) -> float:
        return checked(x)

    def literal(self, text: str) -> float:
        return checked(int(text) if text.isdigit() else float(text))

    def format(self, x: float) -> str:
        return f"{checked(x):.8G}"

    def power(self, x: float, y: float) -> float:
        if x < 0:
            raise Report("A")
        if x == 0 and y < 0:
            raise Report("6")
        return checked(math.pow(x, y))

    def exp(self, x: float) -> float:
        return checked(math.exp(min(x, 100)))

    def sqr(self, x: float) -> float:
        return self.power(x, 0.5)

    def ln(self, x: float) -> float:
        if x <= 0:
            raise Report("A")
        return math.log(x)

    def sin(self, x: float) -> float:
        return math.sin(x)

    def cos(self, x: float) -> float:
        return math.cos(x)

    def tan(self, x: float) -> float:
        return math.tan(x)

    def asn(self, x: float) -> float:
        if abs(x) > 1:
            raise Report("A")
        return math.asin(x)

    def acs(self, x: float) -> float:
        return math.pi / 2 - self.asn(x)

    def atn(self, x: float) -> float:
        return math.atan(x)

    def pi(self) -> float:
        return math.pi

    def steps(self, first: float, limit: float, step: float = 1) -> Iterable[float]:
        if type(first) is int and type(limit) is int and type(step) is int and step:
            return range(first, limit + (1 if step > 0 else -1), step)
        return self._walk(first, limit, step)

    def _walk(self, value: float, limit: float, step: float) -> Iterator[float]:
        while not self.past(value, limit, step):
            yield value
            value = self.advance(value, step)

    def advance(self, value: float, step: float) -> float:
        return value + step

    def past(self, value: float, limit: float, step: float) -> bool:
        return value < limit if step < 0 else value > limit

    def random(self, seed: int) -> tuple[int, float]:
        seed = (seed + 1) * 75 % 65537 - 1
        return seed, seed / 65536


def arithmetic_for(machine: str, exact: bool) -> Arithmetic:
    return Arithmetic(machine, exact)
