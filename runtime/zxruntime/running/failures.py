"""Which exceptions are BASIC reports, and where they happened."""

import re
from types import FrameType

from zxruntime.running.module import Module, is_routine
from zxruntime.running.source_map import LogicalLine
from zxruntime.values.names import LIMIT_SUFFIX, LOOP_SUFFIX, STEP_SUFFIX

_REPORTS = {IndexError: "3", MemoryError: "4", ZeroDivisionError: "6", OverflowError: "6"}
# How a ValueError from the math module begins, before Python 3.14 and since.
_DOMAIN_ERRORS = ("math domain error", "expected a ")


def frames(error: BaseException) -> list[tuple[FrameType, int]]:
    """The calls that an exception has left, each with its row, innermost first."""
    found = []
    trace = error.__traceback__
    while trace:
        found.append((trace.tb_frame, trace.tb_lineno))
        trace = trace.tb_next
    return found[::-1]


def report_for(error: Exception, module: Module) -> str | None:
    """The report that a Python error stands for, or None if it is a mistake in Python.

    The module's own code must have raised it, so a fault in the runtime never passes for a report.
    """
    left = frames(error)
    if isinstance(error, RecursionError):
        return "4" if _basic_recursed(left, module) else None
    # A FN or a DATA item fails on behalf of the statement that used it.
    at = 0
    while module.owns(left[at][0]) and not is_routine(left[at][0].f_code):
        at += 1
    if not module.owns(left[0][0]) or not _statement(left[at:], module):
        return None
    if isinstance(error, NameError):
        return _unset_variable(error, module)
    if isinstance(error, ValueError):
        failed = module.source_map.at(left[0][1])
        if failed and "math." in failed.code and str(error).startswith(_DOMAIN_ERRORS):
            return "A"
        # Only a sum of two overflows makes a NaN.
        return "6" if str(error) == "cannot convert float NaN to integer" else None
    return _REPORTS.get(type(error))


def _statement(left: list[tuple[FrameType, int]], module: Module) -> LogicalLine | None:
    """The module's innermost routine's line, if that has a marker."""
    for frame, row in left:
        if module.owns(frame) and is_routine(frame.f_code):
            return module.source_map.marked(row)
    return None


def _basic_recursed(left: list[tuple[FrameType, int]], module: Module) -> bool:
    """The limit can be met anywhere, so what counts is whose calls filled the stack."""
    basic = sum(
        module.owns(frame) and bool(not is_routine(frame.f_code) or module.source_map.marked(row))
        for frame, row in left
    )
    return basic * 10 > len(left)


def _unset_variable(error: NameError, module: Module) -> str | None:
    quoted = re.search(r"'(\w+)'", str(error))
    name = quoted[1] if quoted else ""
    is_local = isinstance(error, UnboundLocalError) or "free variable" in str(error)
    if not is_local and name not in module.source_map.global_names():
        return None
    return "1" if name.endswith((LIMIT_SUFFIX, STEP_SUFFIX, LOOP_SUFFIX)) else "2"
