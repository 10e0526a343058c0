"""The `zx.` names that declare a program, end a run, pass control or read DATA."""

from collections.abc import Iterable
from types import FrameType
from typing import TYPE_CHECKING, NoReturn, TypeVar, overload

from zxruntime.api.calls import api_call, strict_call
from zxruntime.formats.image import Image
from zxruntime.launch.driver import Computer
from zxruntime.modules.program import Data, Functions, State
from zxruntime.modules.variables import Variables, variable
from zxruntime.running import current
from zxruntime.running.failures import PlacedReport, Site
from zxruntime.running.session import Jump
from zxruntime.values.numbers import checked, whole
from zxruntime.values.reports import Finished, Outcome, Report, Unsupported

if TYPE_CHECKING:
    from pathlib import Path

# fmt: off
__all__ = [
    "Variables", "variable", "State", "Data", "Functions", "Computer", "Report", "save_folder",
    "end", "stop", "stop_until_continue", "fail", "new", "reset", "unsupported",
    "line_number", "line", "follow", "fall_into", "jump", "gosub", "return_",
    "steps", "advance", "past", "next_without_for", "delay", "paced",
    "read_number", "read_int", "read_string", "restore",
]
# fmt: on

_LAST_TARGET = 0xEFFF  # the ROMs' GO TO tests only the high byte
_Value = TypeVar("_Value")


def save_folder() -> "Path":
    """The folder that SAVE writes in, for files of your own. It is made if it is not there.

    A run that keeps no saves, such as one with a script, gets a temporary folder.
    """
    return current.machine.host.files.folder()


def end() -> NoReturn:
    """End the run with report 0, as after the last line."""
    raise Report("0")


def stop() -> NoReturn:
    """STOP: end the run with report 9."""
    raise Report("9")


def stop_until_continue() -> None:
    """A STOP that the player is told to go past: it returns when CONTINUE is typed."""
    from zxruntime.running.prompt import Prompt

    session = current.session
    can_continue = session.machine.host.takes_commands and not session.traps_errors()
    if not (can_continue and Prompt(session).offer_continue(Outcome("9", *session.position()))):
        raise Report("9")


def fail(code: str) -> NoReturn:
    """End the run with the report that has this character."""
    raise Report(str(code))


def unsupported(message: str) -> NoReturn:
    """End the run with a message, and no report."""
    raise Unsupported(message)


def new() -> NoReturn:
    """NEW: wipe the machine, and end the run."""
    current.machine.switch_on(Image())
    raise Finished


def reset() -> None:
    """What RUN does before it jumps: CLEAR, and RESTORE."""
    current.machine.clear()
    current.session.data.restore(0)


def line_number(n: float) -> int:
    """A jump's target, rounded and checked."""
    return whole(n, _LAST_TARGET)


def line(n: float) -> State:
    """The state in the program's `lines` for the first line from `n` on. Report 0 if none."""
    if (state := current.session.lines.state_from(whole(n, _LAST_TARGET))) is None:
        raise Report("0")
    return state


def follow(state: State | None) -> None:
    """Run a subroutine that is made of states, until one of them returns None."""
    # A call with *arguments would use up the C stack, and these nest thousands deep.
    if arguments := current.session.scope.arguments:
        while state is not None:
            state = state(arguments[0])
    while state is not None:
        state = state()


def fall_into(state: State) -> NoReturn:
    """Run a subroutine with no GO SUB under way, so that its RETURN is report 7."""
    session = current.session
    last = Site()

    def note_return(frame: FrameType, event: str) -> None:
        nonlocal last
        logical = event == "return" and session.module.marked(frame.f_code, frame.f_lineno)
        if logical and logical.code in ("return", "return None"):
            last = Site.at(frame.f_code, logical)

    session.tracer.add(note_return, lines=False)
    try:
        follow(state)
    finally:
        session.tracer.remove(note_return)
    raise PlacedReport("7", last) if last.place else Report("7")


def jump(state: State) -> NoReturn:
    """Abandon every call that is under way, and go on at a state."""
    raise Jump(state)


def gosub(state: State, then: State | None) -> State:
    """GO SUB on an explicit stack: note that RETURN leads to `then`, and give `state`."""
    session = current.session
    if len(session.returns) >= session.deepest_gosub:
        raise Report("4")
    session.returns.append(then)
    return state


def return_() -> State | None:
    """RETURN on the explicit stack: give the state that the last `gosub` noted."""
    if not (returns := current.session.returns):
        raise Report("7")
    return returns.pop()


@overload
def steps(first: int, limit: float, step: int = 1) -> Iterable[int]: ...
@overload
def steps(first: float, limit: float, step: float = 1) -> Iterable[float]: ...
@api_call
def steps(first: float, limit: float, step: float = 1) -> Iterable[float]:
    """The values of a FOR, with the ROM's number of trips."""
    return current.machine.arithmetic.steps(first, limit, step)


def advance(value: float, step: float) -> float:
    """The value that NEXT gives a loop's variable."""
    return current.machine.arithmetic.advance(value, step)


def past(value: float, limit: float, step: float) -> bool:
    """True if a loop's variable has passed its limit."""
    return current.machine.arithmetic.past(value, limit, step)


@strict_call
def next_without_for(name: str) -> NoReturn:
    """NEXT of a variable that has no loop: report 1, or 2 if it is not even set."""
    raise Report("2" if current.session.scope.lookup(name) is None else "1", name)


@api_call
def delay(trips: float) -> None:
    """Take as long as `FOR i=1 TO trips: NEXT i` did. At native speed that is no time."""
    checked(trips)


@api_call
def paced(values: Iterable[_Value]) -> Iterable[_Value]:
    """The values of a loop that is there to take time, so that `--speed auto` lets it."""
    return values


def read_number() -> float:
    """READ the next DATA item, which must be a number."""
    value: float = current.session.data.read(False)
    return value


def read_int() -> int:
    """READ the next DATA item, which must be an int. The program may use it as an index."""
    value = current.session.data.read(False)
    if not isinstance(value, int):
        raise TypeError(f"zx.read_int: the item is {value}, so read it with zx.read_number")
    return value


def read_string() -> str:
    """READ the next DATA item, which must be a string."""
    value: str = current.session.data.read(True)
    return value


@api_call
def restore(line: float = 0, skip: int = 0) -> None:
    """RESTORE: the next READ takes the first DATA item from this line on, or `skip` items later."""
    current.session.data.restore(whole(line), skip)
