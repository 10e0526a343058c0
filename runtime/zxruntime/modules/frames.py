"""Finding the game's frames on Python's stack. A game may have any number of files."""

import sys
from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import cache
from itertools import islice
from types import FrameType, TracebackType
from typing import Any, TypeVar

_Result = TypeVar("_Result")

_MOST_CALLS = 8  # a waiting loop is in the innermost calls, however deep the program is
_LIBRARIES = sys.stdlib_module_names | {"zxruntime", "zxbas2py", "pygame", "pyodide", "_pyodide"}
_turn = 0


@cache
def _is_library(module: str) -> bool:
    return module.partition(".")[0] in _LIBRARIES or module.startswith("namedtuple_")


def is_game(namespace: Mapping[str, Any]) -> bool:
    """True for the globals of the game's own code, and not the runtime's or Python's."""
    return not _is_library(namespace.get("__name__") or "")


def outermost(function: Callable[[], _Result]) -> _Result:
    """Call a function, and mark the bottom of the game's stack: `game_calls` stops here."""
    return function()


def game_calls() -> Iterator[FrameType]:
    """The game's live calls, innermost first."""
    frame: FrameType | None = sys._getframe(1)
    while frame and frame.f_code is not outermost.__code__:
        if is_game(frame.f_globals):
            yield frame
        frame = frame.f_back


def innermost_calls() -> Iterator[FrameType]:
    return islice(game_calls(), _MOST_CALLS)


def in_turn(keys: tuple[str, ...]) -> Iterator[str]:
    """The keys that one call tests. The look for each has a `call_site` of its own."""
    global _turn
    for _turn in range(len(keys), 0, -1):
        yield keys[-_turn]
    _turn = 0


def call_site() -> Hashable:
    """A value that tells one INKEY$ in the program from another."""
    return _turn, *((id(frame.f_code), frame.f_lasti) for frame in innermost_calls())


def traceback_entries(error: BaseException) -> Iterator[TracebackType]:
    """The entries of an exception's traceback, outermost first."""
    entry = error.__traceback__
    while entry:
        yield entry
        entry = entry.tb_next


def unwound_calls(error: BaseException) -> list[tuple[FrameType, int]]:
    """The calls that an exception has unwound, each with its row, innermost first."""
    return [(entry.tb_frame, entry.tb_lineno) for entry in traceback_entries(error)][::-1]
