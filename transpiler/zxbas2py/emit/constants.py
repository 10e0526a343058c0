"""Colours and addresses by name: `zx.ink(zx.RED)` and `zx.peek(zx.FRAMES + 1)`."""

from bisect import bisect_right
from types import ModuleType
from typing import NamedTuple

from zxbas2py.emit import python as py
from zxruntime.language import colours
from zxruntime.language.dialects import SPECTRUM, TS2068, ZX81, Dialect
from zxruntime.machines.spectrum import sysvars, timex_sysvars
from zxruntime.machines.zx81 import layout

_TAKE_COLOURS = ("ink", "paper", "set_ink", "set_paper", "border")
_TAKE_ADDRESSES = ("peek", "poke")


class _Addresses(NamedTuple):
    """Each address has the name of the last variable that starts at or below it."""

    named: list[tuple[int, str]]
    covered: tuple[range, ...]


def _table(*modules: ModuleType) -> list[tuple[int, str]]:
    return sorted((getattr(module, name), name) for module in modules for name in module.__all__)


_COLOURS = dict(_table(colours))
_SCREEN = range(sysvars.DISPLAY_FILE, sysvars.ATTRIBUTES + 24 * 32)
_ADDRESSES = {
    ZX81.name: _Addresses(_table(layout), (range(layout.ERR_NR, layout.MEMBOT + 30),)),
    SPECTRUM.name: _Addresses(
        _table(sysvars), (_SCREEN, range(sysvars.KSTATE, sysvars.P_RAMT + 2))
    ),
    TS2068.name: _Addresses(
        _table(sysvars, timex_sysvars), (_SCREEN, range(sysvars.KSTATE, timex_sysvars.VIDMOD + 1))
    ),
}


def name_constants(module: py.Module, dialect: Dialect) -> None:
    for node in py.walk(module):
        match node:
            case py.Keyword(name, value) if name in _TAKE_COLOURS:
                node.value = _colour(value)
            case py.Call(_, [first, *_]) if py.helper_name(node) in _TAKE_COLOURS:
                node.arguments[0] = _colour(first)
            case py.Call(_, [first, *_]) if py.helper_name(node) in _TAKE_ADDRESSES:
                node.arguments[0] = _address(first, _ADDRESSES[dialect.name])


def _colour(value: py.Expr) -> py.Expr:
    match value:
        case py.Constant(int(number)) if number in _COLOURS:
            return py.zx(_COLOURS[number])
    return value


def _address(value: py.Expr, addresses: _Addresses) -> py.Expr:
    match value:
        case py.Constant(int(number)) if any(number in area for area in addresses.covered):
            after = bisect_right(addresses.named, int(number), key=lambda entry: entry[0])
            start, name = addresses.named[after - 1]
            if number == start:
                return py.zx(name)
            return py.Binary(py.zx(name), "+", py.Constant(number - start))
        case py.Binary(base, "+", offset):
            return py.Binary(_address(base, addresses), "+", offset)
    return value
