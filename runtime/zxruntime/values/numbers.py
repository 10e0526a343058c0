"""Numbers where BASIC wants a whole one, and the limits on their size."""

from math import floor

from zxruntime.values.reports import Report

LARGEST = (1 - 2.0**-32) * 2.0**127
SMALLEST = 2.0**-128

# The values that round to 0. The Spectrum takes INT (x + 1/2), and its addition rounds the last
# number below a half, which is its literal .5, up. The ZX81 refuses any negative number.
_ROUND_TO_ZERO = {"zx81": (0.0, 0.5)}
_SPECTRUM_ROUNDS_TO_ZERO = (-0.5, 0.5 - 2.0**-33)
_zero_from, _one_from = _SPECTRUM_ROUNDS_TO_ZERO


def round_as(machine: str) -> None:
    """Make `whole` follow this machine's ROM. One machine runs at a time."""
    global _zero_from, _one_from
    _zero_from, _one_from = _ROUND_TO_ZERO.get(machine, _SPECTRUM_ROUNDS_TO_ZERO)


def whole(value: float, most: int = 65535) -> int:
    """Round as the ROM does. Report B unless the result is from 0 to `most`."""
    if type(value) is not int:
        value = value.real  # a plain float or int, whatever the subclass
        if 1 <= value <= 65536:
            value = floor(value + 0.5)
        elif _zero_from <= checked(value) < 1:
            value = int(value >= _one_from)
        else:
            raise Report("B")
    if 0 <= value <= most:
        return value
    raise Report("B")


def checked(value: float) -> float:
    if -LARGEST <= value.real <= LARGEST:
        return value
    raise Report("6")
