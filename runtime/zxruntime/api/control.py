"""The `zx.` names that declare a program, end a run, pass control or read DATA."""

import sys
from collections.abc import Iterable
from types import CodeType, FrameType
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar, overload

from zxruntime.api.calls import api_call, strict_call
from zxruntime.formats.image import Image
from zxruntime.launch.driver import Computer
from zxruntime.modules.frames import is_game
from zxruntime.modules.program import Data, Functions, State
from zxruntime.modules.variables import Variables, variable
from zxruntime.running import current
from zxruntime.running.failures import Site
from zxruntime.running.session import Jump, PlacedReport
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
    session = current.session
    if session.machine.host.takes_commands and not session.traps_errors():
        from zxruntime.running.prompt import Prompt

        if Prompt(session).offer_continue(Outcome("9", *session.position())):
            return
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
    state = current.session.lines.state_from(whole(n, _LAST_TARGET))
    if state is None:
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
    # A function leaves no sign of where it returned, so a profile hook has to watch for that.
    module = current.session.module
    last_at: dict[tuple[CodeType, int], None] = {}  # the rows that returned None, latest last
    outer = sys.getprofile()

    def watch(frame: FrameType, event: Any, value: Any) -> None:
        if event == "return" and value is None and is_game(frame.f_globals):
            place = frame.f_code, frame.f_lineno
            last_at[place] = last_at.pop(place, None)
        if outer:
            outer(frame, event, value)

    if outer is None or callable(outer):  # cProfile's hook can be neither called nor put back
        sys.setprofile(watch)
    try:
        follow(state)
    finally:
        if sys.getprofile() is watch:
            sys.setprofile(outer)
    for code, row in reversed(last_at):
        if (logical := module.marked(code, row)) and logical.code in ("return", "return None"):
            raise PlacedReport("7", Site.at(code, logical))
    raise Report("7")


def jump(state: State) -> NoReturn:
    """Abandon every call that is under way, and go on at a state."""
    raise Jump(state)


def gosub(state: State, then: State | None) -> State:
    """GO SUB on an explicit stack: note that RETURN leads to `then`, and give `state`."""
    session = current.session
    if len(session.returns) >= session.deepest:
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
    return current.arithmetic.steps(first, limit, step)


def advance(value: float, step: float) -> float:
    """The value that NEXT gives a loop's variable."""
    return current.arithmetic.advance(value, step)


def past(value: float, limit: float, step: float) -> bool:
    """Has a loop's variable passed its limit?"""
    return current.arithmetic.past(value, limit, step)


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
