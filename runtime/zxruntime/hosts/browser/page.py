"""The link to the page. Its other end is zxbas2py/web/static/worker.js."""

import importlib
import json
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any


class Page:
    def __init__(self) -> None:
        self._link = importlib.import_module("zxbas2py_page")
        self._ffi = importlib.import_module("pyodide.ffi")

    def send(self, kind: str, **fields: object) -> None:
        """`HostMessages` in types.d.ts lists the kinds."""
        self._link.post(self._ffi.to_js({"kind": kind, **fields}))

    def events(self, timeout: float) -> list[list[Any]]:
        """What the player has done. Python is suspended meanwhile, so that messages can arrive."""
        taken: list[list[Any]] = json.loads(self._ffi.run_sync(self._link.events(timeout)))
        return taken

    @contextmanager
    def every(self, seconds: float, action: Callable[[], None]) -> Iterator[None]:
        """Call `action` this often from a signal handler, wherever the program is."""
        before = signal.signal(signal.SIGINT, lambda number, frame: action())
        self._link.signalEvery(seconds)
        try:
            yield
        finally:
            self._link.signalEvery(float("inf"))
            signal.signal(signal.SIGINT, before)
