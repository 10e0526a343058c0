"""Arrays: as nested lists where the compiler knows their shape, else as objects that check."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from math import prod
from typing import Any, Generic, TypeVar, overload

from zxruntime.values.numbers import whole
from zxruntime.values.reports import Report, out_of_bounds
from zxruntime.values.room import NUMBER_BYTES, room
from zxruntime.values.strings import FixedString, char, padded, set_slice, substring

_Item = TypeVar("_Item")
_Whole = TypeVar("_Whole")
# A number, or the two ends of a slice.
Subscript = float | tuple[float | None, float | None]


class _Indexes(dict[Any, int]):
    """Remembers the whole subscripts, so that the usual call of `index` runs no Python."""

    def __missing__(self, subscript: Subscript) -> int:
        if isinstance(subscript, tuple):  # a slice, where a row's number is needed
            raise Report("C" if subscript[0] is None else "3")
        rounded = whole(subscript)
        if rounded == 0:
            raise Report("3", "subscript 0 is too low: they start at 1")
        self[rounded] = rounded
        return rounded


index: Callable[[Any], int] = partial(_Indexes().__getitem__)
"""A subscript for the lists of `zx.dim`, rounded and checked."""
index.__doc__ = "A subscript for the lists of `zx.dim`, rounded and checked."


class _Shaped(Generic[_Item]):
    """The base of the arrays. `values` is flat, with the last subscript changing fastest."""

    __slots__ = ("sizes", "values", "bounds", "_count", "_rows", "_columns")
    sizes: tuple[int, ...]
    values: list[_Item]

    def _fill(self, bounds: tuple[int, ...], values: Iterable[_Item] | None, blank: _Item) -> None:
        self.values = [blank] * prod(bounds) if values is None else list(values)
        if len(self.values) != prod(bounds):
            raise ValueError(f"sizes {self.sizes} take {prod(bounds)} values: {len(self.values)}")
        self.bounds = bounds
        # The bounds for one and for two subscripts; 0 disables the fast path of any other rank.
        self._count = bounds[0] if len(bounds) == 1 else 0
        self._rows, self._columns = bounds if len(bounds) == 2 else (0, 0)

    def _offset(self, subscripts: Any) -> int:
        """The place in `values`. Each subscript is checked in turn, and their number last."""
        if type(subscripts) is not tuple:
            if (at := index(subscripts)) <= self._count:
                return at - 1
            subscripts = (subscripts,)
        elif self._rows and len(subscripts) == 2:
            row = index(subscripts[0])
            if row <= self._rows and (column := index(subscripts[1])) <= self._columns:
                return (row - 1) * self._columns + column - 1
        offset = 0
        for subscript, bound in zip(subscripts, self.bounds, strict=False):
            if (at := index(subscript)) > bound:
                raise Report("3", out_of_bounds(at, bound))
            offset = offset * bound + at - 1
        if len(subscripts) != len(self.bounds):
            raise Report("3", f"the count of subscripts must be {len(self.bounds)}")
        return offset

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, _Shaped):
            return NotImplemented
        return (self.sizes, self.values) == (other.sizes, other.values)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(str, self.sizes))}, values={self.values})"


class Array(_Shaped[float]):
    """A numeric array, read as `a[i, j]`."""

    __slots__ = ()

    def __init__(self, *sizes: float, values: Iterable[float] | None = None) -> None:
        self.sizes = room.dimensions(sizes, NUMBER_BYTES, reserve=values is None)
        self._fill(self.sizes, values, 0)

    def __getitem__(self, at: Any) -> float:
        if type(at) is int and 0 < at <= self._count:
            return self.values[at - 1]
        return self.values[self._offset(at)]

    def __setitem__(self, at: Any, value: float) -> None:
        if type(at) is int and 0 < at <= self._count:
            self.values[at - 1] = value
        else:
            self.values[self._offset(at)] = value


class StringArray(_Shaped[str]):
    """Rows of the last size's length: `a[i]` is a row, and one more subscript is a part of it."""

    __slots__ = ()

    def __init__(self, *sizes: float, values: Iterable[str] | None = None) -> None:
        self.sizes = room.dimensions(sizes, 1, reserve=values is None)
        width = self.sizes[-1]
        rows = None if values is None else (padded(row, width) for row in values)
        self._fill(self.sizes[:-1], rows, " " * width)

    def __getitem__(self, at: Any) -> str:
        if type(at) is int and 0 < at <= self._count:
            return self.values[at - 1]
        if type(at) is not tuple:
            return self.values[self._offset(at)]
        if len(at) == 2 and type(at[1]) is not tuple and index(at[0]) <= self._count:
            return char(self.values[index(at[0]) - 1], at[1])
        rank = len(self.bounds)
        return substring(self.values[self._offset(at[:rank])], *_slicer(at[rank:]))

    def __setitem__(self, at: Any, text: str) -> None:
        rows, rank = self.values, len(self.bounds)
        if type(at) is not tuple:
            rows[self._offset(at)] = padded(text, self.sizes[-1])
        else:
            row = self._offset(at[:rank])
            rows[row] = set_slice(rows[row], *_slicer(at[rank:]), text)


def _slicer(subscripts: Sequence[Subscript]) -> tuple[float, float | None]:
    """The two ends of the one subscript, or none, that a plain string can take."""
    if len(subscripts) > 1:
        if not isinstance(subscripts[0], tuple):
            whole(subscripts[0])
        raise Report("C")
    only = subscripts[0] if subscripts else (1, None)
    first, last = only if isinstance(only, tuple) else (only, only)
    return 1 if first is None else first, last


def dim(*sizes: float) -> list[Any]:
    """DIM of numbers, as nested lists of 0 with slot 0 unused: read them as `a[i][j]`."""
    return nested(Array(*sizes))


def dim_rows(*sizes: float, values: Iterable[str] | None = None) -> list[Any]:
    """DIM of strings, as lists of padded rows with slot 0 unused: a row is `a[i]`."""
    return nested(StringArray(*sizes, values=values))


def dim_characters(*sizes: float, values: Iterable[str] | None = None) -> list[Any]:
    """DIM of strings, as lists of characters: read them as `a[i][j]`, or `"".join(a[i])`."""
    return nested(StringArray(*sizes, values=values), characters=True)


def dim_string(length: float) -> str:
    """`DIM a$(length)`: that many spaces, as a `FixedString`, which keeps its length."""
    return FixedString(" " * room.dimensions((length,), 1)[0])


def nested(array: Array | StringArray | FixedString, *, characters: bool = False) -> list[Any]:
    """An array in the form that `dim`, `dim_rows` or `dim_characters` gives."""
    if isinstance(array, str):
        return ["", *array]
    items: list[Any] = array.values
    unused: Any = 0 if isinstance(array, Array) else " "
    if characters:  # only here is slot 0 empty, which is how `flattened` tells the form
        items, unused = [["", *row] for row in items], []
    for size in reversed(array.bounds):
        items, unused = [[unused, *items[at : at + size]] for at in range(0, len(items), size)], []
    outermost: list[Any] = items[0]
    return outermost


def flattened(value: Any) -> Any:
    """The reverse of `nested`. Anything but a list is given back as it is."""
    if not isinstance(value, list):
        return value
    sizes, items = [], [value]
    while isinstance(first := items[0], list):
        sizes.append(len(first) - 1)
        items, unused = [item for inner in items for item in inner[1:]], first[0]
    if isinstance(first, str):
        return string_array([*sizes, len(first)] if unused else sizes, "".join(items))
    return Array(*sizes, values=items)


def string_array(sizes: Sequence[int], text: str) -> StringArray | FixedString:
    """The array that holds these characters."""
    rows = (text[at : at + sizes[-1]] for at in range(0, len(text), sizes[-1]))
    return StringArray(*sizes, values=rows) if sizes[1:] else FixedString(text)


def variable_bytes(name: str, value: Any) -> int:
    """The memory that a variable with this BASIC name takes on the machine."""
    if isinstance(value := flattened(value), str):
        return 3 + len(value)
    if isinstance(value, int | float):
        return len(name) + NUMBER_BYTES
    if isinstance(value, tuple):  # a FOR's variable, with its limit, step and place
        return 4 + 3 * NUMBER_BYTES
    sizes: tuple[int, ...] = value.sizes
    return 4 + 2 * len(sizes) + prod(sizes) * (1 if name.endswith("$") else NUMBER_BYTES)


@overload
def element(value: str | StringArray, *subscripts: Subscript) -> str: ...
@overload
def element(value: Array | list[Any], *subscripts: Subscript) -> float: ...
def element(value: Any, *subscripts: Subscript) -> Any:
    """Any subscripting of a string or an array. A last `(first, last)` is a slice."""
    value = flattened(value)
    return substring(value, *_slicer(subscripts)) if isinstance(value, str) else value[subscripts]


@overload
def with_element(value: str, subscripts: Sequence[Subscript], new: str) -> str: ...
@overload
def with_element(value: _Whole, subscripts: Sequence[Subscript], new: float | str) -> _Whole: ...
def with_element(value: Any, subscripts: Sequence[Subscript], new: Any) -> Any:
    """Give the string or the array with an element, as `element` takes it, replaced."""
    if isinstance(array := flattened(value), str):
        array = set_slice(array, *_slicer(subscripts), new)
    else:
        array[tuple(subscripts)] = new
    if not isinstance(innermost := value, list):
        return array
    while isinstance(innermost[-1], list):
        innermost = innermost[-1]
    value[:] = nested(array, characters=innermost[0] == "")
    return value


def fit(old: object, text: str) -> str:
    """What `LET a$=text` stores, given what `a$` holds now, if anything."""
    if type(old) is FixedString:
        return FixedString(padded(text, len(old)))
    if type(old) is StringArray:
        raise Report("3")
    return "" + text  # a copy of a FixedString is an ordinary string
