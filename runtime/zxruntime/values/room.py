"""How much a string or an array may hold before report 4."""

from collections.abc import Callable, Iterable

from zxruntime.language.dialects import SPECTRUM, Dialect
from zxruntime.values.numbers import whole
from zxruntime.values.reports import Report

NUMBER_BYTES = 5
_ADDRESSES = 65535
_ALWAYS_FITS = 255  # bytes, wherever a program can run at all; asking the machine is slow


class _Room:
    def __init__(self) -> None:
        self.use(SPECTRUM, lambda: _ADDRESSES)

    def use(self, dialect: Dialect, capacity: Callable[[], int]) -> None:
        """Follow this machine from now on. One machine runs at a time."""
        self.capacity = capacity
        self._largest_size = dialect.largest_dimension

    def dimensions(
        self, sizes: Iterable[float], item_bytes: int, *, reserve: bool = True
    ) -> tuple[int, ...]:
        """The sizes of a DIM, rounded and checked in the ROM's order.

        `reserve` is false for an array that exists already, and so is known to fit.
        """
        rounded, total = [], item_bytes
        for size in map(whole, sizes):
            if not 0 < size <= self._largest_size:
                raise Report("3")
            rounded.append(size)
            total *= size
            if total > _ADDRESSES:
                raise Report("4")
        if reserve and total > _ALWAYS_FITS and total > self.capacity():
            raise Report("4")
        return tuple(rounded)


room = _Room()


def checked_string(text: str) -> str:
    """The same string, or report 4 if it is too long for the machine's memory."""
    if len(text) > _ALWAYS_FITS and len(text) > room.capacity():
        raise Report("4")
    return text
