"""INPUT: its prompts, and the answer as the line editor shows it."""

from collections.abc import Iterator
from contextlib import contextmanager

from zxruntime.language.charsets import SPECTRUM
from zxruntime.machines.base import Machine
from zxruntime.machines.spectrum import keyboard, sysvars
from zxruntime.machines.spectrum.output import ENTER, SPACE, Output
from zxruntime.machines.spectrum.printing import Printing
from zxruntime.machines.spectrum.screen import LEFT, TOP
from zxruntime.machines.spectrum.sysvars import ATTR_T, DF_SZ, ECHO_E, FLAGS, MODE, P_FLAG, S_POSN
from zxruntime.values.items import Item
from zxruntime.values.reports import Report

_STOP = SPECTRUM.characters[226]
_FLASHING = 128


class Editor:
    def __init__(self, machine: Machine, output: Output, printing: Printing) -> None:
        self.machine, self.output, self.printing = machine, output, printing

    @contextmanager
    def prompting(self, items: tuple[Item, ...], more: bool) -> Iterator["Editor"]:
        """Print a prompt, for the block to read an answer. With `more` the INPUT stays open."""
        printing, memory = self.printing, self.machine.memory
        if not printing.unfinished:
            self.output.clear_lower()
        printing.unfinished = False
        printing.items(items)
        yield self
        printing.unfinished = more or printing.in_form
        if not printing.unfinished:
            line, place = memory[S_POSN + 1], memory[S_POSN]
            if line <= memory[DF_SZ]:
                line, place = memory[DF_SZ], LEFT
            memory[sysvars.SCR_CT] = TOP + 1 - line & 255
            self.output.screen.move_upper(line, place)
            self.output.clear_lower()

    def number(self) -> float:
        if _is_stop(text := self.line(numeric=True)):
            raise Report("H")
        return self.machine.running.answers.number(text)

    def string(self) -> str:
        """The answer is an expression. One that the ROM would refuse is taken as it was typed."""
        text = self.line(quote='"')
        try:
            return self.machine.running.answers.string(f'"{text}"') if '"' in text else text
        except Report as report:
            if report.code != "C":
                raise
            return text

    def line(self, *, numeric: bool = False, quote: str = "") -> str:
        machine, memory = self.machine, self.machine.memory
        field = SpectrumField(self, numeric, quote)
        typed = machine.host.answer(field)
        while numeric and not machine.running.admits(field.entered(typed)):
            typed = machine.host.answer(field)
        if not self.output.has_keyboard():
            raise Report("J")
        # The cursor takes a cell, and so can have made the lower screen grow.
        field.show(typed, len(typed))
        text = field.entered(typed)
        field.draw(quote + text + quote)
        self.output.screen.move(memory[ECHO_E + 1], memory[ECHO_E])
        machine.border = memory[sysvars.BORDCR] >> 3 & 7  # each key's click sets it
        memory[sysvars.LAST_K] = ENTER
        memory[FLAGS] &= ~sysvars.NEW_KEY
        memory[MODE] &= ~int(bool(text))  # a character ends the E mode
        return text


def _is_stop(text: str) -> bool:
    return text.lstrip(" ").startswith(_STOP)


class SpectrumField:
    """The host's `Field` for an INPUT, redrawn from the end of the prompt after each key."""

    def __init__(self, editor: Editor, numeric: bool, quote: str) -> None:
        self.numeric, self._quote = numeric, quote
        self._output, self._printing = editor.output, editor.printing
        self._memory, self._running = editor.machine.memory, editor.machine.running

    def _typed(self, text: str) -> str:
        """Text as the keyboard gives it, with ? for what it lacks."""
        characters = keyboard.characters(self._memory)
        return "".join([characters.get(key, "?") for key in text])

    def entered(self, typed: str) -> str:
        text = self._typed(typed)
        return self._running.answers.tokenise(text) if self.numeric else text

    def accepts(self, text: str) -> bool:
        if not set(text) <= keyboard.characters(self._memory).keys():
            return False
        text = self.entered(text)
        return not self.numeric or _is_stop(text) or self._running.answers.is_valid(text)

    def show(self, text: str, cursor: int, *, error: bool = False) -> None:
        if self._output.has_keyboard():
            # A whole answer shows its keywords as the machine would have had them typed.
            before = self.entered(text) if cursor >= len(text) else self._typed(text[:cursor])
            marker = ord("?") if error else self._cursor()
            self.draw(self._quote + before, marker, self._typed(text[cursor:]) + self._quote)

    def _cursor(self) -> int:
        if mode := self._memory[MODE]:
            return max(2 * mode % 255 + ord("C") & 255, SPACE)  # E or G, unless it has been poked
        return ord("C" if self._memory[sysvars.FLAGS2] & sysvars.CAPS_LOCK else "L")

    def draw(self, before: str, marker: int | None = None, after: str = "") -> None:
        """Leaves the print position at the start of the answer, and ECHO E at its end."""
        memory, printing, output = self._memory, self._printing, self._output
        start = output.screen.position()
        old_end = memory[ECHO_E + 1], memory[ECHO_E]
        printing.reset_colours()
        memory[FLAGS] |= sysvars.AFTER_SPACE
        try:
            printing.text(before)
            if marker is not None:
                self._flash(marker)
            printing.text(after)
            end = output.screen.position()
            printing.reset_colours()
            while output.screen.position() > old_end:  # rub out the rest of a longer answer
                output.put(SPACE)
        except Report:  # the editor only buzzes when the answer fills the screen
            end = output.screen.position()
        output.screen.move(*start)
        memory[ECHO_E + 1], memory[ECHO_E] = end

    def _flash(self, code: int) -> None:
        memory = self._memory
        temporary = memory[ATTR_T : P_FLAG + 1]
        memory[ATTR_T] |= _FLASHING
        memory[sysvars.MASK_T] &= ~_FLASHING
        memory[P_FLAG] = 0
        try:
            self._output.put(code)
        finally:
            memory[ATTR_T : P_FLAG + 1] = temporary
