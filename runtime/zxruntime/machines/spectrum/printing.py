"""PRINT and LPRINT: from items to the codes that a channel takes.

A fast path does what games do most: AT, ordinary colours and a few characters. It leaves the memory
exactly as the general one would, in half the time. It asks only once whether the channel, the font
and the modes are the usual ones, and keeps the position and the attribute in local variables. At
the first item that needs more, it stores those and hands over the rest.
"""

from codecs import charmap_build, charmap_encode
from functools import lru_cache
from operator import itemgetter

from zxruntime.language.charsets import SPECTRUM
from zxruntime.machines.base import Machine
from zxruntime.machines.spectrum import colours, sysvars
from zxruntime.machines.spectrum.display import ATTRIBUTES, ROM_CHARS, ROWS
from zxruntime.machines.spectrum.output import ENTER, Output, stream_number
from zxruntime.machines.spectrum.rounding import magnitude
from zxruntime.machines.spectrum.screen import FIRST_BLOCK, FIRST_UDG, LONG_RUN, TOP
from zxruntime.machines.spectrum.sysvars import AFTER_SPACE, ATTR_P, ATTR_T, FLAGS, FLAGS2
from zxruntime.values.items import AT, NEXT_COLUMN, STREAM, TAB, Control, Item
from zxruntime.values.numbers import whole

_Items = tuple[Item, ...]
_ENCODING = charmap_build(SPECTRUM.characters)  # several times quicker than Charset.encode
_BLOCKS = SPECTRUM.characters[FIRST_BLOCK:FIRST_UDG]
_PLAIN_INTEGERS = 10**8  # from here on a number is printed with an exponent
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

    def __init__(self, output: Output) -> None:
        self._codes = {SPECTRUM.characters[code]: code for code in output.shaped}
        self._read = output.screen.shape

    def __missing__(self, character: str) -> bytearray:
        shape = self._read(code := self._codes[character])
        if code < FIRST_UDG:
            self[character] = shape
        return shape


class Printing:
    def __init__(self, machine: Machine, output: Output) -> None:
        self._machine, self._memory = machine, machine.memory
        self._output, self._move = output, output.screen.move_upper
        self.unfinished = False  # the last call left its PRINT or INPUT open
        self.in_form = False  # each call leaves its INPUT open

    def switch_on(self) -> None:
        self._shapes = _Shapes(self._output)
        self._channel, usual = self._output.when_screen_is_selected()
        usual |= dict.fromkeys((sysvars.MASK_P, sysvars.MASK_T, sysvars.P_FLAG, sysvars.CHARS), 0)
        usual |= {sysvars.CHARS + 1: ROM_CHARS >> 8, sysvars.DF_SZ: TOP - _UPPER_ROWS}
        self._settings, self._usual = itemgetter(*usual), tuple(usual.values())

    def print(self, items: _Items, end: str = "\n", more: bool = False) -> None:
        if more:
            end = ""
        if self.unfinished:
            self.unfinished = False
        else:
            items, end = self._quickly(items, end)
        if items or end:
            self.items(items, end)
        self.unfinished = more

    def _quickly(self, items: _Items, end: str) -> tuple[_Items, str]:
        """Begin a PRINT, and give the items and the ending that are left."""
        memory, shapes = self._memory, self._shapes
        flags = memory[FLAGS]
        if (
            self._settings(memory) != self._usual
            or self._output.channel != self._channel
            or flags & sysvars.TO_PRINTER
            or memory[FLAGS2] & sysvars.K_IN_USE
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
                if type(item) is int and 0 <= item < _PLAIN_INTEGERS:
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
                if text := text.rstrip(_BLOCKS):  # block graphics leave the flag as it is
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

    def lprint(self, items: _Items, end: str = "\n", more: bool = False) -> None:
        if not self.unfinished:
            self._output.select(3)
            self.reset_colours()
            self.unfinished = True
        self.print(items, end, more)

    def reset_colours(self) -> None:
        lower = self._memory[sysvars.TV_FLAG] & sysvars.TO_LOWER
        (colours.use_border if lower else colours.use_permanent)(self._memory)

    def items(self, items: _Items, end: str = "") -> None:
        text = ""  # neighbouring strings and numbers are printed as one run
        for item in items:
            if type(item) is str:
                text += item
            elif type(item) is int and 0 <= item < _PLAIN_INTEGERS:
                text += str(item)
            else:
                if text:
                    self.text(text)
                    text = ""
                if isinstance(item, tuple):
                    self._control(item)
                elif isinstance(item, str):
                    text = item
                else:
                    text = self._machine.arithmetic.format(item)
        if text:
            self.text(text)
        if end == "\n":
            self._output.put(ENTER)
        elif end:
            self.text(end)

    def text(self, text: str) -> None:
        try:
            codes, _ = charmap_encode(text, "strict", _ENCODING)
        except UnicodeEncodeError:
            codes = self._machine.encode(text)
        self._output.write(codes)

    def _control(self, item: Control) -> None:
        """Act on a control item. Its codes are sent only if the channel is waiting for others."""
        kind, first, second = item
        output = self._output
        if kind == AT:
            column, row = magnitude(second), magnitude(first)
            if output.is_ready():
                output.device().at(row, column)
            else:
                output.write(bytes((AT, row, column)))
        elif kind == STREAM:
            output.select(stream_number(first))
        elif kind == NEXT_COLUMN:
            output.put(NEXT_COLUMN)
        elif not output.is_ready():
            operand = whole(first).to_bytes(2, "little") if kind == TAB else [whole(first, 255)]
            output.write(bytes((kind, *operand)))
        elif kind == TAB:
            output.tab(whole(first))
        else:
            colours.set_temporary(self._memory, kind, first)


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
