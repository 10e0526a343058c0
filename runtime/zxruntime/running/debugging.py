"""--trace and --vars."""

import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

from zxruntime.running.messages import say
from zxruntime.running.module import calls, is_routine
from zxruntime.running.session import Session
from zxruntime.running.source_map import LogicalLine, Place, written
from zxruntime.running.tracing import LineWatcher
from zxruntime.running.variables import by_basic_name
from zxruntime.values.arrays import Array, StringArray, flattened
from zxruntime.values.reports import Report

_ASSIGNED = re.compile(r"for (\w+) in |([\w, ()]+?) (?:[-+*/%]|//)?= ")
_COUNTING = re.compile(r"for (\w+) in (?:range|zx\.steps)\(")


def log_line(session: Session, logical: LogicalLine, before: LogicalLine | None) -> None:
    """For --trace. Going round a loop is the NEXT or GO TO that closes it."""
    source_map = session.module.source_map

    def log(place: Place) -> None:
        say(f"{written(place):<8}{source_map.text(logical)}")

    # Python's line event for a loop's head comes on entry, and again after each trip.
    again = before and before.rows.start > logical.rows.start
    if again and before and logical.closed_by:
        is_for = logical.code.startswith("for ")
        if before.place != logical.closed_by and (is_for or before.code != "continue"):
            log(logical.closed_by)
        if is_for:
            return
    if logical.place:
        log(logical.place)


class _Assignments:
    """Notes each variable as BASIC would have it, in `Variables.noted`.

    The module's own state is not enough. Its locals go when their routines return, and the counter
    of a Python `for` stops at the last value, where NEXT takes it one step further.
    """

    def __init__(self, session: Session) -> None:
        self._session = session
        self._pending: dict[FrameType, list[str]] = {}  # what each call's running line assigns

    def on_line(self, logical: LogicalLine, before: LogicalLine | None) -> None:
        module = self._session.module
        frame = next(filter(module.owns, calls(sys._getframe())))
        self._note(frame)
        if is_routine(frame.f_code) and (assigned := _ASSIGNED.match(logical.code)):
            self._pending[frame] = re.findall(r"\w+", assigned[1] or assigned[2])
            if assigned[1] and logical.place:
                # A `for` gets its values from one of these two, which learn when they run out.
                module.namespace["range"] = self._range
                vars(self._session.machine.arithmetic)["steps"] = self._steps

    def on_call_event(self, frame: FrameType, event: str, value: Any) -> None:
        if event == "return":
            self._note(frame)

    def _note(self, frame: FrameType) -> None:
        for name in self._pending.pop(frame, ()):
            value = frame.f_locals.get(name, frame.f_globals.get(name))
            self._session.scope.noted |= by_basic_name({name: value})

    def _range(self, *bounds: int) -> Iterable[float]:
        values = range(*bounds)
        return self._counted(sys._getframe(1), values, values.start, values.step)

    def _steps(self, first: float, limit: float, step: float = 1) -> Iterable[float]:
        arithmetic = self._session.machine.arithmetic
        values = type(arithmetic).steps(arithmetic, first, limit, step)
        return self._counted(sys._getframe(2), values, first, step)

    def _counted(
        self, caller: FrameType, values: Iterable[float], first: float, step: float
    ) -> Iterable[float]:
        session = self._session
        head = session.module.owns(caller) and session.module.source_map.marked(caller.f_lineno)
        if not (head and (loop := _COUNTING.match(head.code))):
            return values

        def trips() -> Iterator[float]:
            final = first
            for value in values:
                yield value
                final = session.machine.arithmetic.advance(value, step)
            self._pending.pop(caller, None)
            session.scope.noted |= by_basic_name({loop[1]: final})

        return trips()


@contextmanager
def noting_variables(session: Session, watcher: LineWatcher) -> Iterator[None]:
    assignments = _Assignments(session)
    watcher.add(assignments.on_line)
    outer = sys.getprofile()
    sys.setprofile(assignments.on_call_event)
    try:
        yield
    finally:
        sys.setprofile(outer)


def show_variables(session: Session) -> None:
    def shown(value: float | str) -> str:
        if isinstance(value, str):
            return '"' + value.replace('"', '""') + '"'
        try:
            return session.machine.arithmetic.format(value)
        except Report:
            return "too big"

    for name, value in sorted((session.scope.all() | session.scope.noted).items()):
        value = flattened(value) if isinstance(value, list) else value
        if isinstance(value, Array | StringArray):
            sizes = ",".join(map(str, value.sizes))
            say(f"{name.removesuffix('()')}({sizes}) = {', '.join(map(shown, value.values))}")
        else:
            say(f"{name} = {shown(value)}")
