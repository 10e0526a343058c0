"""The variables area, as SAVE writes it and LOAD reads it.

Both machines lay it out alike. A variable's first byte holds its kind in the top three bits and
the first letter of its name in the rest. Names here are BASIC names, as in `names.py`.
"""

from collections.abc import Mapping, Sequence
from math import prod
from typing import Any

from zxruntime.language.dialects import Dialect
from zxruntime.values.arrays import Array, StringArray, flattened, string_array
from zxruntime.values.fivebyte import pack, unpack
from zxruntime.values.loops import LoopVariable
from zxruntime.values.real import plain
from zxruntime.values.strings import FixedString

_STRING, _NUMBER, _ARRAY, _LONG_NAME, _STRING_ARRAY, _LOOP = range(0x40, 0x100, 0x20)
_KIND, _LETTER = 0xE0, 0x1F
_LAST = 0x80  # marks the last character of a long name
_END = 0x80
_NUMBER_SIZE = 5
_LOWER = "abcdefghijklmnopqrstuvwxyz"


def decode(data: bytes, dialect: Dialect) -> dict[str, Any]:
    """The variables in an area that has no end marker. Raises ValueError if it is damaged."""
    reader = _Reader(data, dialect)
    variables: dict[str, Any] = {}
    # Some tapes hold the end marker, and the ROM looks no further than that.
    while reader.at < len(data) and data[reader.at] != _END:
        variables.setdefault(*reader.variable())  # of two with one name, the ROM finds the first
    return variables


def encode(values: Mapping[str, Any], dialect: Dialect) -> bytes:
    """An area with no end marker. Raises ValueError for a variable that the format cannot hold."""
    area = bytearray()
    for name, value in values.items():
        kind, body = _kind_and_body(name, flattened(value), dialect)
        area += _heading(name, kind, dialect) + body
    return bytes(area)


def decode_array(
    data: bytes, is_string: bool, dialect: Dialect
) -> Array | StringArray | FixedString:
    """The array in the body of a DATA block. Raises ValueError if it is damaged."""
    return _Reader(data, dialect).array(is_string)


def encode_array(value: Any, dialect: Dialect) -> bytes:
    """The body of a DATA block. A plain string is written as an array of one dimension."""
    value = flattened(value)
    if isinstance(value, str):
        sizes, elements = [len(value)], dialect.charset.encode(value)
    elif isinstance(value, StringArray):
        sizes, elements = list(value.sizes), dialect.charset.encode("".join(value.values))
    elif isinstance(value, Array):
        sizes, elements = list(value.sizes), _numbers(value.values, dialect)
    else:
        raise ValueError(f"a {type(value).__name__} cannot be saved as an array")
    return bytes([len(sizes)]) + b"".join(map(_word, sizes)) + elements


class _Reader:
    def __init__(self, data: bytes, dialect: Dialect) -> None:
        self._data = bytes(data)
        self.at = 0
        self._dialect = dialect
        self._charset = dialect.charset
        first = self._charset.codes["a" if dialect.has_lower_case else "A"]
        self._letters = {code & _LETTER: letter for code, letter in enumerate(_LOWER, first)}

    def variable(self) -> tuple[str, Any]:
        first = self._take(1)[0]
        kind, letter = first & _KIND, self._letters.get(first & _LETTER)
        if kind < _STRING or letter is None:
            raise ValueError(f"byte {self.at - 1} of the saved variables does not begin a name")
        if kind == _NUMBER:
            return letter, self._number()
        if kind == _LONG_NAME:
            return letter + self._rest_of_name(), self._number()
        if kind == _LOOP:
            value, limit, step = self._number(), self._number(), self._number()
            line = self._word()
            statement = self._take(1)[0] if self._dialect.counts_statements else 1
            return letter, LoopVariable(value, limit, step, line, statement)
        body = self._take(self._word())
        if kind == _STRING:
            return letter + "$", self._charset.decode(body)
        is_string = kind == _STRING_ARRAY
        return letter + ("$" if is_string else "()"), decode_array(body, is_string, self._dialect)

    def array(self, is_string: bool) -> Array | StringArray | FixedString:
        """Reads all that is left."""
        sizes = [self._word() for _ in range(self._take(1)[0])]
        count, left = prod(sizes), len(self._data) - self.at
        if not sizes or not count or left != count * (1 if is_string else _NUMBER_SIZE):
            raise ValueError("a saved array's length does not match its dimensions")
        if not is_string:
            return Array(*sizes, values=[self._number() for _ in range(count)])
        return string_array(sizes, self._charset.decode(self._take(count)))

    def _rest_of_name(self) -> str:
        codes = bytearray(self._take(1))
        while not codes[-1] & _LAST:
            codes += self._take(1)
        codes[-1] ^= _LAST
        rest = self._charset.decode(codes)
        if not (rest.isascii() and rest.isalnum()):
            raise ValueError("a saved variable's name is not made of letters and digits")
        return rest.lower()

    def _number(self) -> float:
        return unpack(self._take(_NUMBER_SIZE))

    def _word(self) -> int:
        return int.from_bytes(self._take(2), "little")

    def _take(self, count: int) -> bytes:
        self.at += count
        if self.at > len(self._data):
            raise ValueError("the saved variables are cut short")
        return self._data[self.at - count : self.at]


def _heading(name: str, kind: int, dialect: Dialect) -> bytes:
    stem = name.removesuffix("$").removesuffix("()")
    well_formed = stem.isascii() and stem.isalnum() and stem.islower() and stem[0].isalpha()
    if not well_formed or (len(stem) > 1 and kind != _LONG_NAME):
        raise ValueError(f"{name!r} is not a name that BASIC allows for its value")
    codes = bytearray(dialect.charset.encode(stem if dialect.has_lower_case else stem.upper()))
    if kind == _LONG_NAME:
        codes[-1] |= _LAST
    codes[0] = kind | codes[0] & _LETTER
    return bytes(codes)


def _kind_and_body(name: str, value: Any, dialect: Dialect) -> tuple[int, bytes]:
    is_text = isinstance(value, str | StringArray)
    if is_text != name.endswith("$"):
        raise ValueError(f"{name} cannot be saved: it holds a {type(value).__name__}")
    if isinstance(value, FixedString | StringArray) or name.endswith("()"):
        return _STRING_ARRAY if is_text else _ARRAY, _counted(encode_array(value, dialect))
    if is_text:
        return _STRING, _counted(dialect.charset.encode(value))
    if isinstance(value, LoopVariable):
        statement = bytes([value.statement] if dialect.counts_statements else [])
        return _LOOP, _numbers(value[:3], dialect) + _word(value.line) + statement
    return (_NUMBER if len(name) == 1 else _LONG_NAME), _numbers([value], dialect)


def _numbers(numbers: Sequence[Any], dialect: Dialect) -> bytes:
    if not all(isinstance(number, int | float) for number in numbers):
        raise ValueError("a numeric variable holds something that is not a number")
    return b"".join(pack(plain(n), small_integers=dialect.small_integers) for n in numbers)


def _counted(body: bytes) -> bytes:
    return _word(len(body)) + body


def _word(number: int) -> bytes:
    if not 0 <= number <= 0xFFFF:
        raise ValueError("a variable is too big to be saved")
    return number.to_bytes(2, "little")
