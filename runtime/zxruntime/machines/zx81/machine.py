"""The ZX81's statements and functions."""

from contextlib import suppress

from zxruntime.formats import lines
from zxruntime.language import dialects
from zxruntime.language.charsets import ZX81
from zxruntime.machines.base import CommandLine
from zxruntime.machines.zx81 import glyphs, keyboard, layout
from zxruntime.machines.zx81.answer import LOWER_ROWS, Zx81Field, is_stop, zx81_text
from zxruntime.machines.zx81.device import Device
from zxruntime.machines.zx81.display import Display
from zxruntime.machines.zx81.layout import COLUMNS, NOT_A_GLYPH
from zxruntime.machines.zx81.memory import Memory, magnitude, unsigned
from zxruntime.machines.zx81.printer import Zx81Printer
from zxruntime.values.items import AT, COMMA, TAB, Item
from zxruntime.values.reports import Outcome, Report

_TOP_PIXEL = 43
_FOR_EVER = 32768  # a PAUSE this long or longer
_AFTER_PAUSE = 0xFF00

_REPORTS = {
    "0": "OK",
    "1": "NEXT without FOR",
    "2": "Variable not found",
    "3": "Subscript out of range",
    "4": "Out of memory",
    "5": "Screen full",
    "6": "Arithmetic overflow",
    "7": "RETURN without GOSUB",
    "8": "INPUT as a command",
    "9": "STOP statement",
    "A": "Invalid argument",
    "B": "Integer out of range",
    "C": "Not a numeric expression",
    "D": "BREAK, or STOP in INPUT",
    "F": "Empty program name",
}

# For str.translate: a glyph becomes its code, and anything else a character beyond ASCII.
_GLYPH_CODES = dict.fromkeys(range(256), 0xFFFD) | {
    ord(character): code for character, code in ZX81.codes.items() if not code & NOT_A_GLYPH
}


class Zx81(Memory):
    dialect = dialects.ZX81
    charset = ZX81
    kinds = ("zx81",)
    hertz = 3_250_000
    seed_address = layout.SEED
    break_code = "D"
    return_size = 2
    rom_sizes = (layout.ROM_SIZE,)

    def command_line(self) -> CommandLine:
        from zxruntime.machines.zx81.command_line import Zx81CommandLine

        return Zx81CommandLine(self, self.print)

    def clear(self) -> None:
        self.running.scope.forget()

    # Reports

    def describe(self, code: str) -> str:
        return _REPORTS.get(code, "Report")

    def show_report(self, outcome: Outcome) -> None:
        self.printer.finish()
        self._write_report(f"{outcome.code}/{outcome.line}")

    def _write_report(self, text: str) -> None:
        self.memory[layout.DF_SZ] = LOWER_ROWS
        with suppress(Report):  # the program may have destroyed the display file
            self.display.locate(1, layout.LEFT_EDGE)
            self.display.write(ZX81.encode(text))

    def ask_to_clear(self) -> bool:
        """Programs fill the screen and count on the player for CONT, so a live host offers it."""
        as_it_was = self.memory[layout.RAM : layout.RAM_END]

        def ask() -> None:
            self._write_report(f"5/{self.running.position()[0]}  PRESS C TO CONTINUE")

        try:
            return self.may_offer_cont and self.host.offer_cont(ask)
        finally:
            self.memory[layout.RAM : layout.RAM_END] = as_it_was

    # What a host sees

    def screen_bytes(self) -> bytes:
        return self.display.screen()

    def picture(self) -> bytes:
        return glyphs.picture(self.display.screen())

    def text(self) -> list[str]:
        text = glyphs.plain_text(self.display.screen())
        return [text[at : at + COLUMNS] for at in range(0, len(text), COLUMNS)]

    # Output

    def print(self, *items: Item, end: str = "\n") -> None:
        self.print_on(self.display, items, end)

    def print_on(self, device: Display | Zx81Printer, items: tuple[Item, ...], end: str) -> None:
        for item in items:
            if isinstance(item, tuple):
                kind, first, second = item
                if kind == AT:
                    device.at(magnitude(first), magnitude(second))
                elif kind == TAB:
                    device.tab(unsigned(first, 255) % COLUMNS)
                else:
                    device.comma()
                continue
            text = item if isinstance(item, str) else self.arithmetic.format(item)
            if "\t" in text:
                before, _, after = text.partition("\t")
                self.print_on(device, (before, COMMA, after), "")
                continue
            try:
                codes = text.translate(_GLYPH_CODES).encode("latin-1")
            except UnicodeEncodeError:
                device.spell(self.encode(text))
            else:
                device.glyphs(codes)
        if end == "\n":
            device.newline()
        elif end:
            self.print_on(device, (end,), "")

    def plot(self, x: float, y: float, *, black: bool = True) -> None:
        across, up = magnitude(x), magnitude(y)
        self.memory[layout.COORDS] = across
        self.memory[layout.COORDS + 1] = up
        if up > _TOP_PIXEL:
            raise Report("B")
        self.display.plot(across, _TOP_PIXEL - up, black=black)

    def copy(self) -> None:
        self.host.files.print_picture(self.picture())
        self.printer.empty()

    def list_lines(self, line: float, device: Device) -> None:
        first = unsigned(line) & 0x3FFF
        self.set_word(layout.E_PPC, first)
        for number, codes in lines.listed(self.program(), first, self.dialect):
            device.list_line(number, codes, is_current=number == first)

    def fast(self) -> None:
        self.memory[layout.CDFLAG] = 0

    def slow(self) -> None:
        self.memory[layout.CDFLAG] = layout.SLOW_MODE

    # Waits

    def inkey(self) -> str:
        return keyboard.character(self.host.key())

    def pause(self, frames: float) -> None:
        """The ROM counts FRAMES down from the length, so a key that cuts it short seeds RAND."""
        length = unsigned(frames)
        self.host.take_frames(polling=False)
        self.host.pause(length if length < _FOR_EVER else None)
        passed = self.host.take_frames(polling=False)
        cut_short = passed > 0 and (passed < length or length >= _FOR_EVER)
        self.set_word(layout.FRAMES, _AFTER_PAUSE | (length - passed & 255 if cut_short else 0))

    def input_number(self) -> float:
        text, answers = self.input_string(numeric=True), self.running.answers
        if is_stop(text):
            raise Report("D")
        return answers.number(answers.tokenise(text))

    def input_string(self, *, numeric: bool = False) -> str:
        answers = self.running.answers
        field = Zx81Field(self.display, self.running, numeric=numeric)
        typed = self.host.answer(field)
        while numeric and not self.running.admits(answers.tokenise(zx81_text(typed))):
            typed = self.host.answer(field)
        field.close(typed)
        return zx81_text(typed)

    def usr(self, address: float) -> int:
        start = unsigned(address)
        self.expose_variables()
        return self.running.call_code(start)
