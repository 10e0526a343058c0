"""The TS2068's ON ERR and DELETE.

A program that uses either has a state for each statement, named `line_20` or `line_20_3`, so
control can go to any of them. The trap's state is in memory, where programs PEEK and POKE it.
"""

import re
import time

from zxruntime.running import current
from zxruntime.running.control import line, line_number
from zxruntime.running.module import State
from zxruntime.running.session import PlacedReport
from zxruntime.values.numbers import whole
from zxruntime.values.reports import Report, Unsupported

_HANDLER, _FLAGS, _ERROR_LINE, _ERROR_STATEMENT, _ERROR_NUMBER = 23734, 23735, 23736, 23738, 23739
_ARMED, _HANDLING = 128, 64
_LINE_BITS = 0x3FFF
_LAST_LINE = 16383
# A BREAK this soon after another is not trapped, so that a player can always leave.
_INSISTENT_SECONDS = 1.0


class _Trap:
    def __init__(self) -> None:
        self._last_break: float | None = None

    def __call__(self, code: str, place: tuple[int, int]) -> State | None:
        machine = current.machine
        memory = machine.memory
        if not memory[_FLAGS] & _ARMED or (code == machine.break_code and self._insistent()):
            return None
        machine.abandon_statement()
        memory[_FLAGS] |= _HANDLING
        machine.set_word(_ERROR_LINE, place[0])
        memory[_ERROR_STATEMENT], memory[_ERROR_NUMBER] = place[1] & 255, int(code, 36)
        target = machine.word(_HANDLER) & _LINE_BITS
        if (handler := current.session.lines.get(target)) is None:
            raise Unsupported(
                f"report {code} is trapped by ON ERR GO TO {target}, but there is no such line:"
                " the real machine hangs"
            )
        return handler

    def _insistent(self) -> bool:
        before, self._last_break = self._last_break, time.monotonic()
        return before is not None and self._last_break - before < _INSISTENT_SECONDS


def on_err_goto(line: float) -> None:
    current.machine.set_word(_HANDLER, line_number(line) & _LINE_BITS | _ARMED << 8)
    current.session.trap = current.session.trap or _Trap()


def on_err_reset() -> None:
    current.machine.memory[_FLAGS] &= ~(_ARMED | _HANDLING)


def on_err_continue(then: State) -> State:
    machine = current.machine
    if not machine.memory[_FLAGS] & _ARMED:
        return then
    machine.memory[_FLAGS] &= ~_HANDLING
    failed, statement = machine.word(_ERROR_LINE), machine.memory[_ERROR_STATEMENT]
    if statement <= 1:
        return line(failed)
    retry: State | None = current.session.module.namespace.get(f"line_{failed}_{statement}")
    return retry or line(failed + 1)


def delete(first: float | None = None, last: float | None = None) -> None:
    """Whatever leads to a deleted statement is made to lead to the next line that is left."""
    session = current.session
    start = 0 if first is None else whole(first)
    stop = _LAST_LINE if last is None else whole(last)
    doomed = [number for number in session.line_numbers if start <= number <= stop]
    if not doomed:
        raise Report("C")
    here = session.running_line()

    def after_the_gap() -> State:
        if state := session.state_from(stop + 1):
            return state
        raise PlacedReport("0", here) if here else Report("0")

    namespace = session.module.namespace
    names = ((re.fullmatch(r"line_([0-9]+)(_[0-9]+)?", name), name) for name in namespace)
    gone = {
        id(namespace[name]) for match, name in names if match and start <= int(match[1]) <= stop
    }
    namespace.update(
        {name: after_the_gap for name, value in namespace.items() if id(value) in gone}
    )
    session.returns[:] = [after_the_gap if id(s) in gone else s for s in session.returns]
    for number in doomed:
        del session.lines[number]
    session.line_numbers = sorted(session.lines)
    session.data.delete(start, stop)
