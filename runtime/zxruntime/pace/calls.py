"""The work that depends on a call's operands: characters printed, pixels drawn, rows scrolled."""

import math
import operator
import sys
from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from zxruntime.formats.lines import offset_of
from zxruntime.language.dialects import ZX81
from zxruntime.machines.zx81.layout import COLUMNS, ROWS, VARS
from zxruntime.modules.frames import game_calls
from zxruntime.modules.variables import Variables
from zxruntime.pace.meter import Meter
from zxruntime.values.arrays import Array, StringArray
from zxruntime.values.items import NEXT_COLUMN, Item, at, rows_at
from zxruntime.values.room import NUMBER_BYTES

if TYPE_CHECKING:
    from zxruntime.machines.spectrum.machine import Spectrum

Function = Callable[..., Any]

# For each call that prints on the screen, the items that its operands stand for.
PRINTED: dict[str, Callable[..., tuple[Item, ...]]] = {
    "print": lambda *items: items,
    "print_at": lambda row, column, *items: (at(row, column), *items),
    "print_rows": rows_at,
}
_MOST_CHORDS = 252
# IF INKEY$="" THEN GO TO 10
_LOOKING_AGAIN = Counter(statement=1, inkey=1, compare=1, jump=1)
# READ a: POKE USR "a"+i,a: NEXT i
_POKED_ROW = Counter(statement=2, read=1, poke=1, function=1, add=1, variable=3, next=1)
_MEASURE_EVERY = 1.0  # machine seconds, since finding every variable is slow


class Calls:
    """Observers that charge for operands. The fixed cost of each call is in `work.py`."""

    def __init__(self, meter: Meter) -> None:
        self._meter, self._charge = meter, meter.charge
        self._machine = meter.machine
        is_zx81 = self._machine.dialect is ZX81
        self._code_ticks = 0
        self._writes = 0  # characters and moves of the print position, in the current call
        self._variable_bytes, self._measured_at = 0, -math.inf

        counters: dict[str, Function] = {
            **{name: partial(self._print, name) for name in PRINTED},
            "lprint": partial(self._print, "print"),
            **dict.fromkeys(("input_number", "input_string", "input_line", "prompt"), self._items),
            **dict.fromkeys(("val", "val_string"), self._val),
            "pressed": self._pressed,
            "cls": self._cls,
            "scroll": partial(self._move_variables, 2),
            "str": self._number,
            "draw": self._draw,
            "circle": self._circle,
            "usr": self.count_code,
            "delay": meter.charge_delay,
            "look_again": partial(meter.charge_trips, _LOOKING_AGAIN, 1),
            "define": lambda letter, picture: meter.charge_trips(_POKED_ROW, len(picture)),
        }
        if not is_zx81:  # whose LIST stops when the screen is full
            counters["list"] = self._list
        # For `current.observers`.
        self.observers: dict[str, Function] = {
            name: partial(_call_and_count, counter) for name, counter in counters.items()
        }
        for name in *PRINTED, "cls" if is_zx81 else "list":
            watch = self._growing if is_zx81 else self._scrolling
            self.observers[name] = partial(watch, self.observers[name])

    def before_each(self, hook: Function, observers: Mapping[str, Function]) -> dict[str, Function]:
        """The observers, extended so that every `zx.` call first calls the hook."""

        def observe(observer: Function, /, *operands: Any, **keywords: Any) -> Any:
            hook()
            return observer(*operands, **keywords)

        names = sys.modules[f"zxruntime.{self._machine.dialect.name}"].__all__
        hooked = {name: partial(observe, observers.get(name, operator.call)) for name in names}
        return {**observers, **hooked}

    def _scrolling(self, call: Function, /, *operands: Any, **keywords: Any) -> None:
        screen = cast("Spectrum", self._machine).output.screen
        before = screen.scrolls
        call(*operands, **keywords)
        self._charge("scroll", screen.scrolls - before)

    def _growing(self, call: Function, /, *operands: Any, **keywords: Any) -> None:
        """Each write to a row that SCROLL has left short moves all of a ZX81's variables up."""
        before, self._writes = self._machine.word(VARS), 0
        call(*operands, **keywords)
        if (moves := min(self._machine.word(VARS) - before, self._writes)) > 0:
            self._charge("row_growth", moves)
            self._move_variables(moves)

    def _move_variables(self, times: int) -> None:
        if self._meter.seconds > self._measured_at + _MEASURE_EVERY:
            self._variable_bytes = self._measure_variables()
            self._measured_at = self._meter.seconds
        self._charge("byte_move", times * self._variable_bytes)

    def _measure_variables(self) -> int:
        """The bytes of the variables that are alive, be they declared, other fields or locals."""
        values = [*self._machine.running.scope.stored().values()]
        for frame in game_calls():
            for value in frame.f_locals.values():
                values += vars(value).values() if isinstance(value, Variables) else [value]
        contents = {id(value): _bytes_of(value) for value in values}  # one may be met twice
        return (1 + NUMBER_BYTES) * self._meter.variable_count + sum(contents.values())

    def _cls(self) -> None:
        self._writes = ROWS * COLUMNS

    def _print(
        self, name: str, /, *operands: Any, end: str = "\n", more: bool = False, **settings: Any
    ) -> None:
        if not more:
            self._charge("newline", len(end))
        if settings:
            self._charge("colour", len(settings.keys() - {"stream"}))
        if name == "print_rows":
            self._charge("at", len(operands[3:]))
        self._items(*PRINTED[name](*operands))

    def _items(self, *items: Any, more: bool = False) -> None:
        for item in items:
            self._writes += len(item) if isinstance(item, str) else 1
            if isinstance(item, str):
                fields = item.split("\t")
                self._charge("comma", len(fields) - 1)
                self._charge("print_item", sum(map(bool, fields)) if item else 1)
                self._charge("character", sum(map(len, fields)))
            elif not isinstance(item, tuple):
                self._number(item)
            elif item[0] == NEXT_COLUMN:
                self._charge("comma")

    def _number(self, x: float) -> None:
        """Turning a number into digits is long division, and a fraction needs all eight."""
        magnitude = abs(float(x))
        if not magnitude:
            self._charge("print_item")
        elif magnitude.is_integer():
            self._charge("format_whole")
            self._charge("format_digit", min(int(math.log10(magnitude)), 8))
        else:
            self._charge("format_fraction")

    def _pressed(self, *keys: str) -> None:
        self._charge("inkey", len(keys))
        self._charge("compare", len(keys))
        self._charge("logic", len(keys[1:]))

    def _list(self, line: float = 0, *, stream: float = 2) -> None:
        program = self._machine.program()
        self._charge("listed_byte", len(program) - offset_of(program, round(line)))

    def _val(self, text: str, typed: bool = False) -> None:
        self._charge("val_character", len(text))

    def _draw(self, x: float, y: float, angle: float | None = None, **colours: Any) -> None:
        half_sine = abs(math.sin(angle / 2)) if angle else 0
        if not angle or half_sine < 1e-9:
            self._charge("pixel", max(abs(x), abs(y)))
        else:
            self._charge("curve")
            diameter = (abs(x) + abs(y)) / half_sine
            radius = math.hypot(x, y) / half_sine / 2
            self._curve(abs(angle) * math.sqrt(diameter) / 2, radius, angle)

    def _circle(self, x: float, y: float, radius: float, **colours: Any) -> None:
        self._curve(math.pi * math.sqrt(abs(radius)), abs(radius), 2 * math.pi)

    def _curve(self, chords: float, radius: float, angle: float) -> None:
        """The ROM draws a curve as a multiple of four chords."""
        count = min(int(chords) // 4 * 4 + 4, _MOST_CHORDS)
        self._charge("chord", count)
        self._charge("pixel", count * 2 * radius * abs(math.sin(angle / count / 2)))

    def count_code(self, address: float = 0) -> None:
        """Charge for the machine code that has run since the last call."""
        ticks = self._machine.code_ticks
        self._meter.add(max(ticks - self._code_ticks, 0) / self._machine.hertz)
        self._code_ticks = ticks


def _bytes_of(value: object) -> int:
    """The characters of a string or the items of an array."""
    if isinstance(value, str):
        return len(value)
    if isinstance(value, list) and value:
        return (len(value) - 1) * (_bytes_of(value[-1]) or NUMBER_BYTES)  # slot 0 is unused
    if isinstance(value, Array | StringArray):
        return math.prod(value.sizes) * (NUMBER_BYTES if isinstance(value, Array) else 1)
    return 0


def _call_and_count(
    counter: Function, function: Function, /, *operands: Any, **keywords: Any
) -> Any:
    """Make a call, and if it succeeds give the same operands to the counter."""
    result = function(*operands, **keywords)
    counter(*operands, **keywords)
    return result
