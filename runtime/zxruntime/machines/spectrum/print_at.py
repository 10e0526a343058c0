"""The fast path of PRINT, for what games do most: AT, ordinary colours and a few characters.

It leaves the memory exactly as `Printing.items` would, in half the time. It asks only once whether
the channel, the font and the modes are the usual ones, and keeps the position and the attribute in
local variables. At the first item that needs more, it stores those and hands over the rest.
"""

from collections.abc import Callable
from functools import lru_cache
from operator import itemgetter

from zxruntime.machines.spectrum import colours, sysvars
from zxruntime.machines.spectrum.display import ATTRIBUTES, BLOCKS, ROM_CHARS, ROWS
from zxruntime.machines.spectrum.models import Model
from zxruntime.machines.spectrum.output import FIRST_KEYWORD, SPACE, Output
from zxruntime.machines.spectrum.screen import FIRST_BLOCK, FIRST_UDG, LONG_RUN, TOP
from zxruntime.machines.spectrum.sysvars import (
    AFTER_SPACE,
    ATTR_P,
    ATTR_T,
    FLAGS,
    FLAGS2,
    K_IN_USE,
    TO_PRINTER,
)
from zxruntime.values.items import AT, Control, Item

PLAIN_INTEGERS = 10**8  # from here on a number is printed with an exponent
_UPPER_ROWS = 22
# A cell is named by the address of its attribute.
_ROW_STARTS = [ATTRIBUTES + 32 * row for row in range(_UPPER_ROWS)]
_TOPS = [top + column for top in ROWS[:_UPPER_ROWS] for column in range(32)]
_PIXELS = {cell: slice(top, top + 2048, 256) for cell, top in enumerate(_TOPS, ATTRIBUTES)}
_NOT_AFTER_SPACE = 255 - AFTER_SPACE
_LAST: Control = (-1, 0, 0)  # follows the items, so that the last run is printed like the others
_END = (_LAST,)


class _Shapes(dict[str, bytearray]):
    """By character. The user-defined graphics can change, so each is read when it is printed."""

    def __init__(self, model: Model, read: Callable[[int], bytearray]) -> None:
        characters = model.dialect.charset.characters
        fixed = [model.font[at : at + 8] for at in range(0, len(model.font), 8)] + BLOCKS
        for code, shape in enumerate(fixed, SPACE):
            if code not in model.spelt_out:
                self[characters[code]] = bytearray(shape)
        self._graphics = {characters[code]: code for code in range(FIRST_UDG, FIRST_KEYWORD)}
        self._read = read

    def __missing__(self, character: str) -> bytearray:
        return self._read(self._graphics[character])


class PrintAt:
    def __init__(self, memory: bytearray, output: Output, model: Model) -> None:
        self._memory, self._output, self._move = memory, output, output.screen.move_upper
        self._shapes = _Shapes(model, output.screen.shape)
        self._blocks = model.dialect.charset.characters[FIRST_BLOCK:FIRST_UDG]
        self._channel, usual = output.when_screen_is_selected()
        usual |= dict.fromkeys((sysvars.MASK_P, sysvars.MASK_T, sysvars.P_FLAG, sysvars.CHARS), 0)
        usual |= {sysvars.CHARS + 1: ROM_CHARS >> 8, sysvars.DF_SZ: TOP - _UPPER_ROWS}
        self._settings, self._usual = itemgetter(*usual), tuple(usual.values())

    def print(self, items: tuple[Item, ...], end: str) -> tuple[tuple[Item, ...], str]:
        """Begin a PRINT, and give the items and the ending that are left."""
        memory, shapes = self._memory, self._shapes
        flags = memory[FLAGS]
        if (
            self._settings(memory) != self._usual
            or self._output.channel != self._channel
            or flags & TO_PRINTER
            or memory[FLAGS2] & K_IN_USE
        ):
            self._output.select(2)
            return items, end

        attribute = memory[ATTR_P]
        cell = room = 0  # there is no room until an AT says where
        text = ""  # neighbouring strings and numbers are printed as one run
        for item in (rest := iter(items + _END)):
            if type(item) is str:
                text += item
                continue
            if type(item) is not tuple:
                if type(item) is int and 0 <= item < PLAIN_INTEGERS:
                    text += str(item)
                    continue
                break
            if text:
                if (size := len(text)) > room or size >= LONG_RUN:
                    break
                at = cell
                try:
                    for character in text:
                        memory[_PIXELS[at]] = shapes[character]
                        memory[at] = attribute
                        at += 1
                except KeyError:  # a control code or a keyword: the run is printed again
                    break
                if text := text.rstrip(self._blocks):  # block graphics leave the flag as it is
                    flags = flags | AFTER_SPACE if text[-1] == " " else flags & _NOT_AFTER_SPACE
                cell, room, text = at, room - size, ""
            if item is _LAST or not (effect := _effect(item)):
                break
            moves, first, second = effect
            if moves:
                cell, room = first, second
            else:
                attribute = attribute & first | second

        memory[ATTR_T], memory[FLAGS] = attribute, flags
        left = () if item is _LAST and not text else (text, item, *rest)[:-1]
        if cell:
            line = TOP + 1 - (cell + room - ATTRIBUTES >> 5)
            if end == "\n" and not left:
                line, room, end = line - 1, 32, ""
            self._move(line, room + 1)
        return left, end


@lru_cache(maxsize=2048)
def _effect(item: Control) -> tuple[bool, int, int] | None:
    """For AT: True, the cell and the room in its row. For a colour: the bits to keep and to set."""
    kind, first, second = item[0], _rounded(item[1]), _rounded(item[2])
    if kind == AT and 0 <= first < _UPPER_ROWS and 0 <= second < 32:
        return True, _ROW_STARTS[first] + second, 32 - second
    match colours.CHANGES.get(kind, {}).get(first):
        case keep, attribute, _, 0, _, 0:  # it sets no mask and no mode
            return False, keep, attribute
    return None


def _rounded(value: float) -> int:
    """A small operand. Any other is left to the slow path, as is one that is nearly a half."""
    value = value.real
    return int(value + 0.5) if 0.5 <= value < 32 or 0 <= value < 0.49 else -1
