"""Sharing one thread between a program and the host that shows it.

The program runs in the caller's thread. The host reads events and draws whenever the program calls
`sleep` or `check`. For a loop that calls neither, a periodic signal calls `tick`.
"""

import math
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from zxruntime.modules.tracing import untraced
from zxruntime.values.reports import Finished, Outcome, Restart

_LONGEST_TURN = 0.03  # seconds for which `check` lets the program run without serving the host
_HOST_FRAMES = 200
_GRACE = 0.05  # for the program to reach `check`, where stopping is tidiest


@contextmanager
def _host_context() -> Iterator[None]:
    """Run the host without the tracer, which would slow drawing, and with stack to spare."""
    limit = sys.getrecursionlimit()
    try:
        sys.setrecursionlimit(limit + _HOST_FRAMES)
        with untraced():
            yield
    finally:
        sys.setrecursionlimit(limit)


class Scheduler:
    """Gives the host its turns. `serve(seconds)` draws, and takes events for at most that long."""

    def __init__(self, serve: Callable[[float], None], clock: Callable[[], float]) -> None:
        self.running = False  # a program has started, and can still be interrupted
        self._serve_host, self._clock = serve, clock
        self._serving = self._woken = self._served_since_tick = False
        self._served_at = -math.inf
        self._pending: type[BaseException] | None = None
        self._deadline = math.inf  # from when `tick` may raise the pending exception
        self._time = (0.0, math.inf)  # the seconds spent paused, and the time if it is paused now

    # The host's side

    def run(self, program: Callable[[], Outcome]) -> Outcome:
        try:
            try:
                self._pending, self.running = None, True
                return program()
            finally:
                self.running = False
        except (Restart, Finished, KeyboardInterrupt):
            return Outcome()

    def wake(self) -> None:
        """Cut the program's sleep short."""
        self._woken = True

    def interrupt(self, error: type[BaseException], grace: float = _GRACE) -> None:
        """Have an exception raised in the program: in `check`, or anywhere after `grace`."""
        if not self._pending:
            self._deadline = self._clock() + grace
        self._pending = error
        self.wake()

    def forget(self, error: type[BaseException]) -> None:
        """Take back an interruption that came too late."""
        if self._pending is error:
            self._pending = None

    def tick(self) -> None:
        """Call this 50 to 100 times a second from a signal handler, wherever the program is."""
        if self._serving or not self.running:
            return
        if not self._served_since_tick:
            self._serve(0)
        self._served_since_tick = False
        if self._pending and self._clock() >= self._deadline:
            self._raise_pending()

    @property
    def paused(self) -> bool:
        return self._time[1] < math.inf

    def set_paused(self, paused: bool) -> None:
        """A paused program is held inside `sleep`, `check` or `tick`."""
        if paused != self.paused:
            now = self.now()
            self._time = self._clock() - now, now if paused else math.inf

    # The program's side

    def now(self) -> float:
        """The game's clock, which stands still while it is paused."""
        paused_for, stopped_at = self._time
        return min(self._clock() - paused_for, stopped_at)

    def check(self) -> None:
        """Give the host a turn if one is due, and raise the exception that it has asked for."""
        if self._clock() > self._served_at + _LONGEST_TURN:
            self._serve(0)
        if self._pending:
            self._raise_pending()

    def sleep(self, seconds: float) -> None:
        """Serve the host until the time has passed, or `wake` is called."""
        end = self.now() + seconds
        while not self._woken and (left := end - self.now()) > 0:
            self._serve(left)
        self._woken = False

    def sleep_until(self, deadline: float, done: Callable[[], bool] = bool) -> None:
        while not done() and (left := deadline - self.now()) > 0:
            self.sleep(min(left, 1))
            self.check()

    def _serve(self, seconds: float) -> None:
        try:
            self._serving = True
            with _host_context():
                self._serve_host(seconds)
                while self.paused and not self._pending:
                    self._serve_host(math.inf)
        finally:
            self._serving = False
            self._served_at, self._served_since_tick = self._clock(), True

    def _raise_pending(self) -> None:
        error, self._pending = self._pending, None
        if error:
            raise error
