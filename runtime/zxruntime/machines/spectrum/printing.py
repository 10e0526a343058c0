"""PRINT and LPRINT: from items to the codes that a channel takes."""

from codecs import charmap_build, charmap_encode

from zxruntime.language.charsets import SPECTRUM
from zxruntime.machines.base import Machine
from zxruntime.machines.spectrum import colours
from zxruntime.machines.spectrum.models import Model
from zxruntime.machines.spectrum.output import Output, stream_number
from zxruntime.machines.spectrum.print_at import PLAIN_INTEGERS, PrintAt
from zxruntime.machines.spectrum.rounding import magnitude
from zxruntime.machines.spectrum.sysvars import TO_LOWER, TV_FLAG
from zxruntime.values.items import AT, INK, NEXT_COLUMN, STREAM, TAB, Control, Item
from zxruntime.values.numbers import whole

_ENCODING = charmap_build(SPECTRUM.characters)  # several times quicker than Charset.encode


class Printing:
    def __init__(self, machine: Machine, output: Output) -> None:
        self._machine = machine
        self._memory = machine.memory
        self._output = output
        self.unfinished = False  # the last call left its PRINT or INPUT open
        self.in_form = False  # each call leaves its INPUT open

    def switch_on(self, model: Model) -> None:
        self._print_at = PrintAt(self._memory, self._output, model)

    def print(self, items: tuple[Item, ...], end: str = "\n", more: bool = False) -> None:
        if more:
            end = ""
        if self.unfinished:
            self.unfinished = False
        else:
            items, end = self._print_at.print(items, end)
        if items or end:
            self.items(items, end)
        self.unfinished = more

    def lprint(self, items: tuple[Item, ...], end: str = "\n", more: bool = False) -> None:
        if not self.unfinished:
            self._output.select(3)
            self.reset_colours()
            self.unfinished = True
        self.print(items, end, more)

    def reset_colours(self) -> None:
        lower = self._memory[TV_FLAG] & TO_LOWER
        (colours.use_border if lower else colours.use_permanent)(self._memory)

    def items(self, items: tuple[Item, ...], end: str = "") -> None:
        text = ""  # neighbouring strings and numbers are printed as one run
        for item in items:
            if type(item) is str:
                text += item
            elif type(item) is int and 0 <= item < PLAIN_INTEGERS:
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
            self._output.put(13)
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
        ready = output.is_ready()
        if kind == AT:
            column, row = magnitude(second), magnitude(first)
            if ready:
                output.device().at(row, column)
            else:
                output.write(bytes((AT, row, column)))
        elif INK <= kind < AT:
            if ready:
                colours.set_temporary(self._memory, kind, first)
            else:
                output.write(bytes((kind, whole(first, 255))))
        elif kind == TAB:
            if ready:
                output.tab(whole(first))
            else:
                output.write(bytes((TAB,)) + whole(first).to_bytes(2, "little"))
        elif kind == STREAM:
            output.select(stream_number(first))
        else:
            output.put(NEXT_COLUMN)
