"""Signals, for as long as a game runs."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

ENDING = ("SIGTERM", "SIGHUP", "SIGQUIT")


@contextmanager
def handling(handlers: dict[str, Callable[[int], None]]) -> Iterator[None]:
    """Handle the signals with these names, where the system has them."""
    before: dict[int, Any] = {}
    if threading.current_thread() is threading.main_thread():
        for name, handler in handlers.items():
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) != signal.SIG_IGN:
                before[number] = signal.signal(number, lambda n, _, act=handler: act(n))  # type: ignore[misc]
    try:
        yield
    finally:
        for number, previous in before.items():
            signal.signal(number, previous)
