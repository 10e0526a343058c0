"""The runtime's only hook into Python's execution, which pacing, --trace and others share.

Python has one tracer for each thread. A debugger or a coverage tool always comes first: while one
is tracing, the listeners here hear nothing.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

from zxruntime.modules.frames import game_calls, is_game

# Told of each of Python's "line" and "return" events in the game's own code.
Listener = Callable[[FrameType, str], None]


class Tracer:
    """Python's tracer, which is installed only while it has a listener. Use it from one thread."""

    def __init__(self) -> None:
        self.suspended = False  # by `untraced`
        self._listeners: dict[Listener, bool] = {}  # True for those that need "line" events
        self._has_line_events = True  # they make a game several times slower
        self._libraries: set[str | None] = set()  # the modules that are known not to be the game's

    def add(self, listener: Listener, *, lines: bool = True) -> bool:
        """Add a listener, which may not need "line" events. False if another tool is tracing."""
        self._listeners = self._listeners | {listener: lines}
        self._set_line_events(any(self._listeners.values()))
        return self.install()

    def remove(self, listener: Listener) -> None:
        self._listeners = {k: lines for k, lines in self._listeners.items() if k != listener}
        self._set_line_events(any(self._listeners.values()) or not self._listeners)
        if not self._listeners:
            self.close()

    def _set_line_events(self, wanted: bool) -> None:
        if wanted != self._has_line_events:
            self._has_line_events = wanted
            for frame in game_calls():
                frame.f_trace_lines = wanted

    def next_call(self) -> list[FrameType]:
        """A list that will hold the frame of the game's next call, so that it outlasts the call."""
        found: list[FrameType] = []

        def keep(frame: FrameType, event: str) -> None:
            found.append(frame)
            self.remove(keep)

        if not self.add(keep):
            self.remove(keep)
        return found

    def install(self) -> bool:
        """Start tracing, or start again after losing the tracer. False if another tool has it.

        A debugger that continues leaves no tracer, and Python drops one that raises an exception.
        """
        if self.suspended or _installed() is self:
            return True
        if sys.gettrace() is not None or _is_debugger_monitoring():
            return False
        for frame in game_calls():
            frame.f_trace = self._on_event
        sys.settrace(self._on_call)
        return True

    def close(self) -> None:
        self._listeners = {}
        if _installed() is self:
            sys.settrace(None)

    def _on_call(self, frame: FrameType, event: str, value: Any) -> Any:
        """Python calls this for every call in the runtime too, so it must be quick."""
        module = frame.f_globals.get("__name__")
        if module in self._libraries:
            return None
        # A package's import hook runs whenever the runtime imports something late.
        if is_game(frame.f_globals) and frame.f_code.co_name != "find_spec":
            frame.f_trace_lines = self._has_line_events
            return self._on_event
        if module == "bdb":  # a debugger is starting, and sys.monitoring would not replace us
            self._set_line_events(True)
            sys.settrace(None)
        else:
            self._libraries.add(module)
        return None

    def _on_event(self, frame: FrameType, event: str, value: Any) -> Any:
        for listener in self._listeners:
            listener(frame, event)
        return self._on_event


def _installed() -> Tracer | None:
    owner = getattr(sys.gettrace(), "__self__", None)
    return owner if isinstance(owner, Tracer) else None


def _is_debugger_monitoring() -> bool:
    """From Python 3.14 pdb uses sys.monitoring, but still needs each frame's `f_trace`.

    Other users of sys.monitoring, such as coverage.py, work beside a tracer.
    """
    return sys.version_info >= (3, 12) and bool(sys.monitoring.get_tool(sys.monitoring.DEBUGGER_ID))


@contextmanager
def untraced() -> Iterator[None]:
    """Run code that is not the game's without our tracer. Another tool's tracer stays on."""
    if not (tracer := _installed()):
        yield
        return
    try:
        sys.settrace(None)
        tracer.suspended = True
        yield
    finally:
        tracer.suspended = False
        if sys.gettrace() is None:
            sys.settrace(tracer._on_call)
