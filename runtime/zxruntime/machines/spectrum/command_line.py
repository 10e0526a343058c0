"""The ROM's main loop, as the screen shows it: typing a command, and the automatic listing."""

from contextlib import suppress

from zxruntime.formats import lines
from zxruntime.machines.base import Machine
from zxruntime.machines.spectrum.editor import Editor, SpectrumField
from zxruntime.machines.spectrum.output import SCREEN
from zxruntime.machines.spectrum.screen import TOP
from zxruntime.machines.spectrum.sysvars import DF_SZ, E_PPC, FLAGS2, S_POSN, S_TOP, SCR_CT
from zxruntime.values.items import Item
from zxruntime.values.reports import Report

_LISTED = 1  # in FLAGS2: the next command clears the screen
_SCREENFUL = 704  # the ROM starts a listing within this many bytes of the current line


class SpectrumCommandLine:
    def __init__(self, machine: Machine, editor: Editor) -> None:
        self._machine, self._editor, self._output = machine, editor, editor.output
        self._answer: SpectrumField | None = None

    def show(self, text: str, cursor: int, *, error: bool = False) -> None:
        if not self._answer:
            self._output.clear_lower()
            self._answer = SpectrumField(self._editor, numeric=False, quote="")
        if text:
            self._answer.show(text, cursor, error=error)
        else:
            self._answer.draw("", ord("K"))

    def close(self) -> None:
        self._answer = None
        self._output.clear_lower()

    def begin_command(self) -> None:
        memory = self._machine.memory
        if memory[FLAGS2] & _LISTED:
            memory[FLAGS2] &= ~_LISTED
            self._output.cls()
        memory[SCR_CT] = TOP + 1 - memory[S_POSN + 1] & 255
        self._machine.abandon_statement()

    def print(self, item: Item) -> None:
        self._editor.printing.print((item,), end="")

    def list_around(self, line: int | None) -> None:
        machine, output = self._machine, self._output
        if line is not None:
            machine.set_word(E_PPC, line)
        current, program = machine.word(E_PPC), machine.program()
        output.cls()
        output.select(SCREEN)
        machine.memory[FLAGS2] |= _LISTED
        output.may_ask_to_scroll = False
        with suppress(Report):
            for number, codes in lines.listed(program, self._top(current), machine.dialect):
                # The listing scrolls until the current line shows, then stops at a full screen.
                machine.memory[SCR_CT] = 255 if number <= current else 1
                output.list_line(number, codes, is_current=number == current)
                if machine.memory[S_POSN + 1] == machine.memory[DF_SZ] and number <= current:
                    top = machine.word(S_TOP)  # it has scrolled, so it starts a line later
                    later = (span.number for span in lines.spans(program) if span.number > top)
                    machine.set_word(S_TOP, next(later, top))
        output.may_ask_to_scroll = True

    def _top(self, current: int) -> int:
        machine, program = self._machine, self._machine.program()
        top = min(machine.word(S_TOP), current)
        nearest = lines.offset_of(program, current) - _SCREENFUL
        if lines.offset_of(program, top) < nearest:
            top = next((s.number for s in lines.spans(program) if s.start >= nearest), current)
        machine.set_word(S_TOP, top)
        return lines.number_up_to(program, top)

    def put_back(self, memory: bytes) -> None:
        self._machine.memory[:] = memory
        self._output.select(SCREEN)
