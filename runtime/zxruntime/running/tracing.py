"""The line tracer that pacing, --trace and --vars share."""

import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

from zxruntime.running.module import calls
from zxruntime.running.session import Session
from zxruntime.running.source_map import LogicalLine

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
