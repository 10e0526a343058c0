"""READ and RESTORE."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from typing import Any

from zxruntime.values.numbers import checked
from zxruntime.values.reports import Report


class DataReader:
    def __init__(self, data: Mapping[int, Sequence[Any]], arguments: Sequence[object]) -> None:
        """`arguments` are for the items that are functions."""
        self._arguments = arguments
        self._lines = [line for line in sorted(data) for _ in data[line]]  # one for each item
        self._items = [item for line in sorted(data) for item in data[line]]
        self._next = 0

    @property
    def items_read(self) -> int:
        return self._next

    def position(self) -> tuple[int, int]:
        """The operands for a `restore` to this item, which hold even if other lines change."""
        line = self._lines[self._next - 1] if 0 < self._next <= len(self._lines) else 0
        return line, self._next - bisect_left(self._lines, line)

    def restore(self, line: int, skip: int = 0) -> None:
        self._next = bisect_left(self._lines, line) + skip

    def read(self, is_string: bool) -> Any:
        """An item that fails, or has the wrong type, is still the next one."""
        if self._next >= len(self._items):
            raise Report("E")
        item = self._items[self._next]
        if callable(item):
            item = item(*self._arguments)
            item = item if isinstance(item, str) else checked(item)  # it may feed on itself
        if isinstance(item, str) != is_string:
            raise Report("C")
        self._next += 1
        return item

    def delete(self, first: int, last: int) -> None:
        """The TS2068's DELETE."""
        start, stop = bisect_left(self._lines, first), bisect_left(self._lines, last + 1)
        del self._lines[start:stop], self._items[start:stop]
        if self._next > start:
            self._next = max(start, self._next - (stop - start))
