"""The work that depends on a call's operands: characters printed, pixels drawn, rows scrolled."""

import math
import sys
from collections.abc import Mapping
from typing import Any

from zxruntime.machines.base import Machine
from zxruntime.machines.zx81.layout import VARS
from zxruntime.pace.facade import Function
from zxruntime.pace.meter import Meter
from zxruntime.values.items import AT, NEXT_COLUMN, TAB

_SCR_CT = 23692  # counts a Spectrum's scrolls down
_HERTZ = 3_500_000, 3_250_000  # the Spectrum's processor, and the ZX81's
_MOST_CHORDS = 252
_NUMBER_BYTES = 5
_CONTROLS = {AT: "at", TAB: "tab", NEXT_COLUMN: "comma"}


class Calls:
    """Each method is told of a call that has succeeded, with the same operands."""

    def __init__(self, meter: Meter, machine: Machine) -> None:
        self._meter, self._charge = meter, meter.charge
        self._machine = machine
        self._arrays: dict[tuple[int, int], int] = {}  # their bytes, by the DIM that made them
        self._array_bytes = 0
        self._code_ticks = 0
        self._is_zx81 = machine.name == "zx81"

    def wrappers(self, facade: Mapping[str, Any]) -> dict[str, Function]:
        """Replacements for those of the facade's functions whose cost varies."""
        observers: dict[str, Function] = {
            **dict.fromkeys(("print", "lprint"), self._print),
            **dict.fromkeys(("input_number", "input_string", "input_line", "prompt"), self._items),
            **dict.fromkeys(("val", "val_string"), self._val),
            **dict.fromkeys(("set_char", "set_slice"), self._string),
            **dict.fromkeys(("plot", "unplot"), lambda *_, **__: None),  # a row may grow
            "cls": lambda: self._charge("cls"),
            "clear": lambda *_: self._charge("clear"),
            "scroll": self._scroll,
            "str": self._number,
            "dim": self._dim,
            "draw": self._draw,
            "circle": self._circle,
            "usr": self.count_code,
        }
        return {
            name: self._observed(facade[name], observer)
            for name, observer in observers.items()
            if name in facade
        }

    def _observed(self, function: Function, observer: Function) -> Function:
        def observed(*operands: Any, **keywords: Any) -> Any:
            before = self._display_work()
            result = function(*operands, **keywords)
            observer(*operands, **keywords)
            if (moved := self._display_work() - before) > 0:
                self._charge("display_move", moved)
                self._charge("array_move", moved * self._array_bytes * self._is_zx81)
            return result

        return observed

    def _display_work(self) -> int:
        """Rises as a Spectrum scrolls, or as a ZX81's display file grows, a byte at a time."""
        machine = self._machine
        return machine.word(VARS) if self._is_zx81 else -machine.memory[_SCR_CT]

    def _print(self, *items: Any, end: str = "\n", more: bool = False) -> None:
        if not more:
            self._charge("print")
            self._charge("newline", len(end))
        self._items(*items)

    def _items(self, *items: Any, more: bool = False) -> None:
        for item in items:
            if isinstance(item, str):
                self._charge("print_item")
                self._charge("character", len(item))
            elif not isinstance(item, tuple):
                self._number(item)
            elif item[0] in _CONTROLS:
                self._charge(_CONTROLS[item[0]])

    def _number(self, value: float) -> None:
        """Turning a number into digits is long division, and a fraction needs all eight."""
        size = abs(float(value))
        if not size:
            self._charge("print_item")
        elif size.is_integer():
            self._charge("format_whole")
            self._charge("format_digit", min(int(math.log10(size)), 8))
        else:
            self._charge("format_fraction")

    def _val(self, text: str) -> None:
        self._charge("val")
        self._charge("val_character", len(text))

    def _string(self, old: str, *_: Any) -> None:
        self._charge("string_byte", min(len(old), 32))

    def _scroll(self) -> None:
        self._charge("scroll")
        self._charge("array_move", 2 * self._array_bytes)

    def _dim(self, *sizes: float) -> None:
        size = int(math.prod(sizes)) * _NUMBER_BYTES
        self._charge("dim_byte", size)
        caller = sys._getframe(2)
        self._arrays[id(caller.f_code), caller.f_lasti] = size
        self._array_bytes = sum(self._arrays.values())

    def _draw(self, x: float, y: float, angle: float | None = None, **colours: Any) -> None:
        self._charge("draw")
        half_sine = abs(math.sin(angle / 2)) if angle else 0
        if not angle or half_sine < 1e-9:
            self._charge("pixel", max(abs(x), abs(y)))
        else:
            diameter = (abs(x) + abs(y)) / half_sine
            self._curve(
                abs(angle) * math.sqrt(diameter) / 2, math.hypot(x, y) / half_sine / 2, angle
            )

    def _circle(self, x: float, y: float, radius: float, **colours: Any) -> None:
        self._curve(math.pi * math.sqrt(abs(radius)), abs(radius), 2 * math.pi)

    def _curve(self, chords: float, radius: float, angle: float) -> None:
        """The ROM draws a curve as a multiple of four chords."""
        count = min(int(chords) // 4 * 4 + 4, _MOST_CHORDS)
        self._charge("curve")
        self._charge("chord", count)
        self._charge("pixel", count * 2 * radius * abs(math.sin(angle / count / 2)))

    def count_code(self, *_: Any) -> None:
        """Charge for the machine code that has run since the last call."""
        ticks = getattr(self._machine, "code_ticks", 0)
        self._meter.add(max(ticks - self._code_ticks, 0) / _HERTZ[self._is_zx81])
        self._code_ticks = ticks
