"""The thread that a program runs in, and the means to stop it."""

import ctypes
import queue
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from zxruntime.values.reports import Finished, Outcome, Restart

_STACK_BYTES = 255 << 20  # the most that Windows allows; only deep recursion uses any of it
_GRACE = 0.05  # for the program to call the host, where stopping is tidiest


class ProgramThread:
    def __init__(self, program: Callable[[], Outcome]) -> None:
        self.outcome: Outcome | None = None
        self.error: BaseException | None = None  # a fault, for the main thread to raise
        self.pending: type[BaseException] | None = None
        self._program = program
        self._asked_at = 0.0
        self._stoppable = True
        self._lock = threading.Lock()
        self._wakes: queue.SimpleQueue[None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="program", daemon=True)

    # The main thread's side

    def start(self) -> None:
        size = threading.stack_size(_STACK_BYTES)
        try:
            self._thread.start()
        finally:
            threading.stack_size(size)

    @property
    def alive(self) -> bool:
        return self._thread.is_alive()

    def wake(self) -> None:
        if self._wakes.empty():
            self._wakes.put(None)

    def interrupt(self, error: type[BaseException]) -> None:
        """Ask for an exception to be raised in the program."""
        if not self.pending:
            self._asked_at = time.perf_counter()
        self.pending = error
        self.wake()

    def insist(self) -> None:
        """Raise the pending exception wherever the program is, if it has not called the host."""
        with self._lock:
            if self.pending and self._stoppable and time.perf_counter() > self._asked_at + _GRACE:
                error, self.pending = self.pending, None
                self._raise_in_thread(ctypes.py_object(error))

    # The program's side

    def check(self) -> None:
        with self._lock:
            error, self.pending = self.pending, None
        if error:
            raise error

    def sleep(self, seconds: float) -> None:
        """Until the time has passed, or `wake` is called."""
        with suppress(queue.Empty):
            self._wakes.get(timeout=seconds)

    def ending(self) -> None:
        """From here on the run is only reporting how it ended, which must not be cut short."""
        with self._lock:
            self._stoppable = False

    def _raise_in_thread(self, error: object) -> None:
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(self._thread.ident or 0), error)

    def _run(self) -> None:
        try:
            try:
                self.outcome = self._program()
            finally:
                self.ending()
        except (Restart, Finished, KeyboardInterrupt):
            self.outcome = Outcome()
        except BaseException as error:
            self.error = error
