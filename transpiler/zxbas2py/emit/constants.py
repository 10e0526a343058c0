"""Colours, addresses and keys by name: `zx.RED`, `zx.FRAMES + 1` and `zx.KEY_LEFT`."""

from collections.abc import Mapping
from types import ModuleType
from typing import Any

from zxbas2py.emit import python as py
from zxruntime.language import colours
from zxruntime.language.dialects import SPECTRUM, TS2068, ZX81, Dialect
from zxruntime.machines.spectrum import sysvars, timex_sysvars
from zxruntime.machines.zx81 import layout

_TAKE_COLOURS = ("ink", "paper", "set_ink", "set_paper", "border")
_ARROWS = ("KEY_LEFT", "KEY_RIGHT", "KEY_DOWN", "KEY_UP", "KEY_DELETE")
_KEYS = dict(zip(SPECTRUM.charset.characters[8:13], _ARROWS, strict=True))


def _names(*modules: ModuleType) -> dict[float, str]:
    return {getattr(module, name): name for module in modules for name in module.__all__}


_COLOURS = _names(colours)
_SCREEN = range(sysvars.DISPLAY_FILE, sysvars.ATTRIBUTES + 24 * 32)
# The names, and the areas in which an address has that of the last variable at or below it.
_ADDRESSES = {
    ZX81: (_names(layout), [range(layout.ERR_NR, layout.MEMBOT + 30)]),
    SPECTRUM: (_names(sysvars), [_SCREEN, range(sysvars.KSTATE, sysvars.P_RAMT + 2)]),
    TS2068: (
        _names(sysvars, timex_sysvars),
        [_SCREEN, range(sysvars.KSTATE, timex_sysvars.VIDMOD + 1)],
    ),
}


def name_constants(body: py.Suite, dialect: Dialect) -> None:
    for node in py.walk(*body):
        match node:
            case py.Keyword(name, value) if name in _TAKE_COLOURS:
                node.value = _named(value, _COLOURS)
            case py.Call(_, [first, *_]) if py.helper_name(node) in _TAKE_COLOURS:
                node.arguments[0] = _named(first, _COLOURS)
            case py.Call(_, [first, *_]) if py.helper_name(node) in ("peek", "poke"):
                node.arguments[0] = _address(first, dialect)
            case py.Call(_, items) if py.helper_name(node) in ("pressed", "wait_for_key"):
                items[:] = [_named(item, _KEYS) for item in items]
            case py.Binary(_, "in" | "not in", py.Tuple(items)) | py.Case(items):
                items[:] = [_named(item, _KEYS) for item in items]
            case py.Binary(_, "==" | "!=", right):
                node.right = _named(right, _KEYS)


def _named(value: py.Expr, names: Mapping[Any, str]) -> py.Expr:
    name = names.get(value.value) if isinstance(value, py.Constant) else None
    return py.zx(name) if name else value


def _address(value: py.Expr, dialect: Dialect) -> py.Expr:
    names, areas = _ADDRESSES[dialect]
    match value:
        case py.Constant(int(number)) if any(number in area for area in areas):
            start = max(address for address in names if address <= number)
            name = py.zx(names[start])
            return py.Binary(name, "+", py.Constant(number - start)) if number > start else name
        case py.Binary(base, "+", offset):
            return py.Binary(_address(base, dialect), "+", offset)
    return value
