"""The TS2068's ON ERR. The trap's state is in memory, where programs PEEK and POKE it."""

import time

from zxruntime.formats.lines import Place
from zxruntime.machines.base import Machine
from zxruntime.machines.spectrum.timex_sysvars import ERRC, ERRLN, ERRS, ERRT
from zxruntime.modules.program import State
from zxruntime.running.lines import Lines
from zxruntime.values.reports import Report, Unsupported

_FLAGS = ERRLN + 1
_ARMED, _HANDLING = 128, 64
_LINE_BITS = 0x3FFF
# A BREAK this soon after another is not trapped, so that a player can always leave.
_SECOND_BREAK_SECONDS = 1.0


class Trap:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._in_use = False  # until this program's first ON ERR, the bytes mean nothing
        self._last_break: float | None = None

    @property
    def is_armed(self) -> bool:
        return self._in_use and bool(self._machine.memory[_FLAGS] & _ARMED)

    def arm(self, line: int) -> None:
        self._in_use = True
        self._machine.set_word(ERRLN, line & _LINE_BITS | _ARMED << 8)

    def disarm(self) -> None:
        self._machine.memory[_FLAGS] &= ~(_ARMED | _HANDLING)

    def catch(self, code: str, place: Place, lines: Lines) -> State | None:
        """Record a report and give its handler, if it is trapped."""
        machine, memory = self._machine, self._machine.memory
        if not self.is_armed or (code == machine.break_code and self._is_second_break()):
            return None
        machine.abandon_statement()
        memory[_FLAGS] |= _HANDLING
        machine.set_word(ERRC, place[0])
        memory[ERRS] = place[1] & 255
        # Machine code can give a report that has no digit or letter.
        memory[ERRT] = int(code, 36) if code.isalnum() else 255
        target = machine.word(ERRLN) & _LINE_BITS
        if (handler := lines.state_at(target)) is None:
            raise Unsupported(
                f"report {code} is trapped by ON ERR GO TO {target}, but there is no such line:"
                " the real machine hangs"
            )
        return handler

    def retry(self, lines: Lines) -> State | None:
        """ON ERR CONTINUE: the state of the statement that failed, or None if no trap is armed."""
        memory = self._machine.memory
        if not memory[_FLAGS] & _ARMED:
            return None
        memory[_FLAGS] &= ~_HANDLING
        line, statement = self._machine.word(ERRC), memory[ERRS]
        if statement <= 1:
            state = lines.state_from(line)
        else:
            state = lines.state_at(line, statement) or lines.state_from(line + 1)
        if state is None:
            raise Report("0")
        return state

    def _is_second_break(self) -> bool:
        if self._machine.host.holds_break:
            return False
        before, self._last_break = self._last_break, time.monotonic()
        return before is not None and self._last_break - before < _SECOND_BREAK_SECONDS
