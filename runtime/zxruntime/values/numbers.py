"""Numbers where BASIC wants a whole one, and the limits on their size."""

from math import floor
from typing import Any, TypeVar

from zxruntime.language.dialects import SPECTRUM, Dialect
from zxruntime.values.reports import Report

LARGEST = (1 - 2.0**-32) * 2.0**127
SMALLEST = 2.0**-128
_Number = TypeVar("_Number", bound=float)

_zero_from, _one_from = SPECTRUM.rounds_to_zero
running_dialect = SPECTRUM
converted: dict[float, Any] = {}  # the Real that this ROM makes of each recent float


def round_as(dialect: Dialect) -> None:
    """Make `whole`, division and short decimals follow this ROM. One machine runs at a time."""
    global _zero_from, _one_from, running_dialect
    running_dialect = dialect
    converted.clear()
    _zero_from, _one_from = dialect.rounds_to_zero


def whole(value: float, most: int = 65535) -> int:
    """Round as the ROM does. Report B unless the result is from 0 to `most`."""
    if type(value) is not int:
        try:
            value = value.real  # a plain float or int, whatever the subclass
        except AttributeError:
            raise not_a_number(value) from None
        if 1 <= value <= 65536:
            value = floor(value + 0.5)
        elif _zero_from <= checked(value) < 1:
            value = int(value >= _one_from)
        else:
            raise Report("B")
    if 0 <= value <= most:
        return value
    raise Report("B")


def checked(value: _Number) -> _Number:
    """The same number, or report 6 if it is too big for the machine."""
    try:
        if -LARGEST <= value.real <= LARGEST:
            return value
    except AttributeError:
        raise not_a_number(value) from None
    raise Report("6")


def not_a_number(value: object) -> TypeError:
    """The error for a wrong type, in calls that are too frequent for `api_call`'s check."""
    return TypeError(f"expected a number, not {value!r:.40}")
