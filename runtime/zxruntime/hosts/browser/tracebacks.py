"""Freeing long tracebacks without overflowing the C stack.

CPython frees a traceback by recursion in C. A browser's stack is small, so the traceback of a
runaway GO SUB would kill Pyodide as soon as its report had been made. So the latest exception with
a long traceback is kept alive, and the one before it is taken apart a call at a time.
"""

import sys
from itertools import islice
from types import CodeType

from zxruntime.modules.frames import traceback_entries

_LONG = 500  # calls; Pyodide survives a few thousand
_TOOL = 4  # one of the numbers that sys.monitoring leaves free

_kept: list[BaseException] = []


def guard() -> None:
    """From here on, look at each exception as it is caught."""
    if sys.version_info >= (3, 12) and sys.monitoring.get_tool(_TOOL) is None:
        caught = sys.monitoring.events.EXCEPTION_HANDLED
        sys.monitoring.use_tool_id(_TOOL, "zxruntime tracebacks")
        sys.monitoring.register_callback(_TOOL, caught, _keep_if_long)
        sys.monitoring.set_events(_TOOL, caught)


def _keep_if_long(code: CodeType, offset: int, error: BaseException) -> None:
    if error not in _kept and next(islice(traceback_entries(error), _LONG, None), None):
        if _kept:
            _take_apart(_kept.pop())
        _kept.append(error)


def _take_apart(error: BaseException) -> None:
    entries = list(traceback_entries(error))
    error.__traceback__ = None
    while entries:  # the innermost first, since each frame holds on to its caller's
        entries.pop().tb_next = None
