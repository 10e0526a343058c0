"""Hooks that watch a module run. None is installed unless it is asked for."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

from zxruntime.running.messages import say
from zxruntime.running.module import calls, is_routine
from zxruntime.running.session import Session
from zxruntime.running.source_map import LogicalLine
from zxruntime.running.variables import by_basic_name
from zxruntime.values.arrays import Array, StringArray, flattened
from zxruntime.values.reports import Report

# Told of each logical line as it starts, and of the one before it in the same call.
Listener = Callable[[LogicalLine, LogicalLine | None], None]


class LineWatcher:
    """Python's tracer, which is installed only while someone listens. Use it from one thread."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._listeners: tuple[Listener, ...] = ()
        self._outer = sys.gettrace()

    def add(self, listener: Listener) -> None:
        if not self._listeners:
            for frame in calls(sys._getframe()):
                frame.f_trace = self._on_call(frame, "call", None) or frame.f_trace
            sys.settrace(self._on_call)
        self._listeners += (listener,)

    def remove(self, listener: Listener) -> None:
        self._listeners = tuple(other for other in self._listeners if other != listener)
        if not self._listeners:
            self.close()

    def close(self) -> None:
        self._listeners = ()
        sys.settrace(self._outer)

    def _on_call(self, frame: FrameType, event: str, value: Any) -> Any:
        module = self._session.module
        if frame.f_globals is not module.namespace or frame.f_code.co_name.startswith("<"):
            return None
        at = module.source_map.at
        running, entered_at = None, 0

        def on_line(frame: FrameType, event: str, value: Any) -> Any:
            nonlocal running, entered_at
            # Each row of a long statement has an event, but only a jump back starts it again.
            if event == "line":
                logical = at(frame.f_lineno)
                if logical is not running or frame.f_lasti <= entered_at:
                    before, running, entered_at = running, logical, frame.f_lasti
                    if logical:
                        for listener in self._listeners:
                            listener(logical, before)
            return on_line

        return on_line


def line_logger(session: Session) -> Listener:
    """For --trace."""

    def log(logical: LogicalLine, before: LogicalLine | None) -> None:
        if not logical.place:
            return
        line, statement = logical.place
        place = f"{line}:{statement}" if statement > 1 else str(line)
        rows = session.module.source_map.text(logical).split("\n")
        text = " ".join(row.strip() for row in rows).removesuffix(f"# {place}").rstrip()
        say(f"{place:<8}{text}")

    return log


@contextmanager
def watching_locals(session: Session) -> Iterator[None]:
    """For --vars. A local goes when its routine returns, so its last value is noted then."""

    def on_event(frame: FrameType, event: str, value: Any) -> None:
        if event == "return" and session.module.owns(frame) and is_routine(frame.f_code):
            session.scope.departed |= by_basic_name(frame.f_locals)

    outer = sys.getprofile()
    sys.setprofile(on_event)
    try:
        yield
    finally:
        sys.setprofile(outer)


def show_variables(session: Session) -> None:
    def written(value: float | str) -> str:
        if isinstance(value, str):
            return '"' + value.replace('"', '""') + '"'
        try:
            return session.machine.arithmetic.format(value)
        except Report:
            return "too big"

    for name, value in sorted((session.scope.departed | session.variables()).items()):
        value = flattened(value) if isinstance(value, list) else value
        if isinstance(value, Array | StringArray):
            sizes = ",".join(map(str, value.sizes))
            say(f"{name.removesuffix('()')}({sizes}) = {', '.join(map(written, value.values))}")
        else:
            say(f"{name} = {written(value)}")
