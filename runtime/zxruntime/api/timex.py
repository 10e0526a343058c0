"""The `zx.` names that only a TS2068 has, and its own `literal`."""

from typing import NoReturn

from zxruntime.api.calls import api_call
from zxruntime.api.control import line_number
from zxruntime.language.dialects import TS2068
from zxruntime.machines.spectrum.sysvars import STRMS
from zxruntime.modules.program import State
from zxruntime.running import current
from zxruntime.running.failures import PlacedReport, Site
from zxruntime.values.numbers import round_as, whole
from zxruntime.values.real import rom_literal
from zxruntime.values.reports import Report

# fmt: off
__all__ = [
    "on_err_goto", "on_err_reset", "on_err_continue", "delete", "sound", "stick", "free",
    "reset_stream", "literal",
]
# fmt: on

round_as(TS2068)  # for the constants that a module computes before its machine is on
_LAST_LINE = 16383


@api_call
def literal(digits: str) -> float:
    """The five-byte number that the ROM makes of these digits, such as "0.1"."""
    return rom_literal(digits, TS2068)


@api_call
def on_err_goto(line: float) -> None:
    """ON ERR GO TO: from now on, any report but 0 leads to this line."""
    current.session.trap.arm(line_number(line))


def on_err_reset() -> None:
    """ON ERR RESET: reports end the run again."""
    current.session.trap.disarm()


def on_err_continue(then: State) -> State:
    """ON ERR CONTINUE: give the state that failed, or `then` if no trap is set."""
    return current.session.trap.retry(current.session.lines) or then


@api_call
def delete(first: float | None = None, last: float | None = None) -> None:
    """DELETE a range of lines: they do not run, and READ, LIST, SAVE and FREE do not see them."""
    session = current.session
    start = 0 if first is None else whole(first)
    stop = _LAST_LINE if last is None else whole(last)
    here = Site(place=session.position())

    def end(*_: object) -> NoReturn:
        raise PlacedReport("0", here)

    were_listed = current.timex.delete(range(start, stop + 1))
    if not (session.lines.delete(start, stop, end) or were_listed):
        raise Report("C")
    session.data.delete(start, stop)


@api_call
def sound(*values: float) -> None:
    """SOUND: write to the AY chip a register's number and its value, and so on."""
    current.timex.sound(*values)


@api_call
def stick(kind: float, player: float) -> int:
    """STICK: for kind 1, up 1 + down 2 + left 4 + right 8; for kind 2, the button."""
    return current.timex.stick(kind, player)


def free() -> int:
    """FREE: the bytes of memory that are left."""
    return current.timex.free()


@api_call
def reset_stream(stream: float) -> None:
    """RESET #: report O if the stream is closed, and otherwise nothing."""
    number = whole(stream, 255)
    if number < 16 and not current.timex.word(STRMS + 2 * number):
        raise Report("O")
