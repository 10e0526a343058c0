"""Mapping Python's exceptions to BASIC reports and to the lines that caused them."""

from types import CodeType, FrameType
from typing import NamedTuple

from zxruntime.formats.lines import Place
from zxruntime.modules.frames import is_game, unwound_calls
from zxruntime.modules.markers import LogicalLine
from zxruntime.modules.module import Module
from zxruntime.modules.scope import ModuleScope
from zxruntime.values.reports import Report

NOWHERE: Place = (0, 1)  # what a report shows when no line is known
_REPORTS = {IndexError: "3", MemoryError: "4", ZeroDivisionError: "6", OverflowError: "6"}
# How a ValueError from the math module begins, before Python 3.14 and since.
_DOMAIN_ERRORS = ("math domain error", "expected a ")


class Site(NamedTuple):
    """Where a report or a failure happened."""

    path: str = ""  # the Python file, if that is known
    row: int = 0
    place: Place | None = None  # of that row's marker, or else of the nearest caller's
    is_marked: bool = False  # the marker is the row's own

    @staticmethod
    def at(code: CodeType, logical: LogicalLine) -> "Site":
        return Site(code.co_filename, logical.rows.start, logical.place, is_marked=True)


class PlacedReport(Report):
    """A report for a statement that is no longer running."""

    def __init__(self, code: str, site: Site) -> None:
        super().__init__(code)
        self.site = site


def site_of(error: BaseException, module: Module) -> Site | None:
    """The game's innermost statement that an error has unwound."""
    left = unwound_calls(error)
    if not (statement := _statement(left, module)):
        return None
    frame, row = statement
    if logical := module.marked(frame.f_code, row):
        return Site.at(frame.f_code, logical)
    caller = module.first_marked(left)
    return Site(frame.f_code.co_filename, row, caller.place if caller else None)


def _statement(left: list[tuple[FrameType, int]], module: Module) -> tuple[FrameType, int] | None:
    """The game's innermost call, passing over FNs and DATA items, which fail for their caller."""
    for frame, row in left:
        if is_game(frame.f_globals) and not module.is_expression(frame.f_code):
            return frame, row
    return None


def report_for(
    error: Exception, module: Module, scope: ModuleScope, *, trapped: bool
) -> Report | None:
    """The report that a Python error stands for, or None if it is a mistake in Python.

    The game's own code must have raised it, so a fault in the runtime never passes for a report.
    Its line must have a marker, unless the error is `trapped` and the file has no markers at all.
    """
    left = unwound_calls(error)

    def is_basic(frame: FrameType, row: int) -> bool:
        source_map = module.source_map(frame.f_code)
        return bool(source_map.marked(row)) or (trapped and not source_map.has_markers)

    if isinstance(error, RecursionError):
        # The limit can be met anywhere, so what counts is whose calls filled the stack.
        own = (call for call in left if is_game(call[0].f_globals))
        basic = sum(module.is_expression(call[0].f_code) or is_basic(*call) for call in own)
        return Report("4") if basic * 10 > len(left) else None
    statement = _statement(left, module)
    if not (is_game(left[0][0].f_globals) and statement and is_basic(*statement)):
        return None
    if isinstance(error, ValueError):
        if str(error).startswith(_DOMAIN_ERRORS):
            return Report("A")
        # Only a sum of two overflows makes a NaN.
        return Report("6") if str(error) == "cannot convert float NaN to integer" else None
    if code := _REPORTS.get(type(error)):
        return Report(code)
    return scope.missing(error)
