"""Whole numbers that may be negative, rounded and checked as the ROM does it."""

from math import floor

from zxruntime.values.numbers import checked, whole
from zxruntime.values.reports import Report


def rounded(value: float) -> int:
    if type(value) is int:
        return value
    value = checked(value).real
    return whole(value) if 0 < value < 1 else floor(value + 0.5)


def magnitude(value: float) -> int:
    """A row, a column or a coordinate: its sign is dropped."""
    if type(value) is float and 1.0 <= value < 255.0:
        return floor(value + 0.5)
    if type(value) is not int:
        value = rounded(value)
    if -255 <= value <= 255:
        return abs(value)
    raise Report("B")


def byte(value: float) -> int:
    """What POKE and OUT take: -255 to 255."""
    value = rounded(value)
    if not -255 <= value <= 255:
        raise Report("B")
    return value & 255
