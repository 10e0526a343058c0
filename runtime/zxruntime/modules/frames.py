"""Which of Python's calls are the game's. A game may lie in any number of files."""

import sys
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from types import FrameType
from typing import Any, TypeVar

_Result = TypeVar("_Result")

_LIBRARIES = sys.stdlib_module_names | {"zxruntime", "zxbas2py", "pygame", "pyodide", "_pyodide"}


@cache
def _is_library(module: str) -> bool:
    return module.partition(".")[0] in _LIBRARIES or module.startswith("namedtuple_")


def is_game(namespace: Mapping[str, Any]) -> bool:
    """Are these the globals of the game's own code, and not the runtime's or Python's?"""
    return not _is_library(namespace.get("__name__") or "")


def outermost(function: Callable[[], _Result]) -> _Result:
    """Call a function. Whatever has called this one, such as a test, is no part of the game."""
    return function()


def game_calls() -> Iterator[FrameType]:
    """The game's live calls, innermost first."""
    frame: FrameType | None = sys._getframe(1)
    while frame and frame.f_code is not outermost.__code__:
        if is_game(frame.f_globals):
            yield frame
        frame = frame.f_back


def calls_left(error: BaseException) -> list[tuple[FrameType, int]]:
    """All the calls that an exception has left, each with its row, innermost first."""
    found = []
    trace = error.__traceback__
    while trace:
        found.append((trace.tb_frame, trace.tb_lineno))
        trace = trace.tb_next
    return found[::-1]
