"""Numbers where BASIC wants a whole one, and the limit on their size."""

from math import floor

from zxruntime.values.reports import Report

LARGEST = (1 - 2.0**-32) * 2.0**127


def whole(value: float, most: int = 65535) -> int:
    """Round as the ROM does. Report B unless the result is from 0 to `most`."""
    if type(value) is not int:
        value = floor(checked(value) + 0.5)
    if 0 <= value <= most:
        return value
    raise Report("B")


def checked(value: float) -> float:
    if -LARGEST <= value <= LARGEST:
        return value
    raise Report("6")
