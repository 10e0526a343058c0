"""BASin's `Var` lines, which hold a program's saved variables as text."""

import re
from collections.abc import Callable, Sequence
from math import prod
from typing import Any

from zxbas2py.errors import TranslationError
from zxbas2py.notices import excerpt
from zxbas2py.sources.listings.characters import Encoder
from zxbas2py.sources.listings.looks import Row
from zxbas2py.sources.listings.notations import BY_MACHINE, OTHER_BASE, value_in_other_base
from zxruntime.formats import variables as saved_variables
from zxruntime.language.dialects import ZX81, Dialect
from zxruntime.values.arrays import Array, StringArray
from zxruntime.values.loops import LoopVariable
from zxruntime.values.reports import Report
from zxruntime.values.strings import FixedString

_VARIABLE = re.compile(
    r"\s*Var +(?P<name>[a-z][a-z0-9 ]*)(?P<dollar>\$?) *:\s*(?P<kind>\w+) *"
    r"(?:\((?P<sizes>[0-9, ]+)\))? *= *(?P<value>.*)",
    re.IGNORECASE | re.ASCII,
)
_MOST_ITEMS = 65535


def read_variables(rows: Sequence[Row], dialect: Dialect, *, doubled: bool) -> dict[str, bytes]:
    """Each variable as the machine stores it, by its BASIC name.

    BASin writes a quote in a string as it is, but `--basic` writes it `doubled`.
    """
    variables = {}
    for row in rows:
        try:
            name, value = _variable(row.text, dialect, doubled)
            variables[name] = saved_variables.encode({name: value}, dialect)
        except (ValueError, OverflowError, Report):
            fault = f"line {row.place} of the file is not a valid saved variable"
            raise TranslationError(f"{fault}: {excerpt(row.text)}") from None
    return variables


def _variable(text: str, dialect: Dialect, doubled: bool) -> tuple[str, Any]:
    parts = _VARIABLE.fullmatch(text.rstrip())
    if not parts:
        raise ValueError(text)
    name, kind = parts["name"].lower().replace(" ", ""), parts["kind"].lower()
    sizes = [int(size) for size in parts["sizes"].split(",")] if parts["sizes"] else []
    is_string = kind.startswith("str")
    if parts["dollar"] and not is_string or not 0 < prod(sizes) <= _MOST_ITEMS:
        raise ValueError(text)
    name += "$" * is_string
    if kind == "str":
        return name, _string(parts["value"], dialect, None, doubled)
    if kind == "strarray" and sizes:
        whole, width = _string(parts["value"], dialect, prod(sizes), doubled), sizes[-1]
        rows = [whole[at : at + width] for at in range(0, len(whole), width)]
        return name, StringArray(*sizes, values=rows) if sizes[1:] else FixedString(whole)
    numbers = [_number(number.strip()) for number in parts["value"].split(",")]
    if kind == "num" and len(numbers) == 1:
        return name, numbers[0]
    if kind == "numfor" and len(numbers) == 5:
        value, limit, step, line, statement = numbers
        return name, LoopVariable(value, limit, step, int(line), int(statement))
    if kind == "numarray" and sizes:
        return name + "()", Array(*sizes, values=numbers)
    raise ValueError(text)


def _number(text: str) -> float:
    if re.fullmatch(OTHER_BASE, unsigned := text.lstrip("+-")):
        return (-1.0 if text.count("-") % 2 else 1.0) * value_in_other_base(unsigned)
    return float(text)


def _string(quoted: str, dialect: Dialect, length: int | None, doubled: bool) -> str:
    if len(quoted) < 2 or quoted[0] != '"' or quoted[-1] != '"':
        raise ValueError(quoted)
    notation = BY_MACHINE[dialect]["zxtext2p" if dialect is ZX81 else "basin"]
    encoder = Encoder(dialect, fold_case=notation.folds_case)
    text = notation.read([quoted[1:-1]]).lines[0]
    if length is not None and len(text) > length and not doubled:  # a string for each row
        text = re.sub('" *, *"', "", text)
    if doubled or length is not None and len(text) > length:
        text = text.replace('""', '"')
    if length is not None and len(text) > length:
        raise ValueError(quoted)
    return dialect.charset.decode(encoder.encode(encoder.text(text))).ljust(length or 0)


def variable_rows(area: bytes, dialect: Dialect, escaped: Callable[[bytes], str]) -> list[str]:
    """`Var` lines that read back to just these bytes, if there are any."""
    try:
        variables = saved_variables.decode(area, dialect)
        rows = [
            f"Var {name.removesuffix('()')}: {_described(value, dialect, escaped)}"
            for name, value in variables.items()
        ]
        again = read_variables([Row(0, row) for row in rows], dialect, doubled=True)
    except (ValueError, TranslationError, Report):
        return []
    return rows if b"".join(again.values()) == area else []


def _described(value: Any, dialect: Dialect, escaped: Callable[[bytes], str]) -> str:
    def quoted(text: str) -> str:
        return '"' + escaped(dialect.charset.encode(text)).replace('"', '""') + '"'

    def listed(numbers: Sequence[float]) -> str:
        return ", ".join(map(repr, numbers))

    match value:
        case FixedString():
            return f"StrArray({len(value)}) = {quoted(value)}"
        case str():
            return f"Str = {quoted(value)}"
        case StringArray():
            return f"StrArray({listed(value.sizes)}) = {quoted(''.join(value.values))}"
        case Array():
            return f"NumArray({listed(value.sizes)}) = {listed(value.values)}"
        case LoopVariable():
            return f"NumFOR = {listed(value)}"
    return f"Num = {value!r}"
