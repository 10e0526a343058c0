"""Numbers as Python literals."""

from zxbas2py.analysis.arithmetic import EXACT_INTEGERS
from zxbas2py.emit import python as py
from zxbas2py.syntax import tree
from zxruntime.language.dialects import Dialect
from zxruntime.values import fivebyte
from zxruntime.values.reports import Report


def plain_number(value: float) -> py.Expr:
    text = repr(value).replace("e+", "e").replace("e-0", "e-")
    return py.Constant(value, "" if text == repr(value) else text)


def loop_label(number: int) -> py.Expr:
    """Written as a line and a statement: `100_003`."""
    line, statement = divmod(number, 1000)
    return py.Constant(number, f"{line}_{statement:03}" if line else "")


def number_literal(number: tree.Number, dialect: Dialect, exact: bool) -> py.Expr:
    value, digits = number.value, number.digits
    hidden = value if number.hidden is None else number.hidden
    if exact and not (isinstance(value, int) and value == hidden and abs(value) <= EXACT_INTEGERS):
        if digits and _rom_reads(digits, dialect) == hidden:
            return py.helper("literal", py.Constant(digits))
        return py.helper("real", plain_number(hidden))
    if digits.startswith("0b"):
        return py.Constant(value, "0b" + (digits[3:] or "0"))
    return plain_number(value)


def _rom_reads(digits: str, dialect: Dialect) -> float | None:
    try:
        return fivebyte.unpack(fivebyte.read_literal(digits.upper(), dialect))
    except Report:
        return None
