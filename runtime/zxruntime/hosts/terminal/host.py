"""Playing in a terminal."""

import math
import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from zxruntime.hosts.live.host import FRAME, LiveHost
from zxruntime.hosts.live.keys import COMMAND_KEYS, DIRECTIONS, EDITING_KEYS
from zxruntime.hosts.options import HostOptions
from zxruntime.hosts.picture import in_phase
from zxruntime.hosts.signals import handling
from zxruntime.hosts.terminal.console import Console
from zxruntime.hosts.terminal.decoder import Decoder
from zxruntime.hosts.terminal.painter import Painter
from zxruntime.hosts.terminal.streams import Streams

_COMMANDS = {key.lower(): name for key, name in COMMAND_KEYS.items()}
_COMMANDS |= {"break": "break", "quit": "quit", "f3": "size"}  # terminals keep F11 for themselves
_KEYS = {*DIRECTIONS, *EDITING_KEYS, "clear"}
_NEXT_PROMPT = 0.25  # seconds in which a debugger may prompt again before the game is shown


class TerminalHost(LiveHost):
    stays_open = False  # the last screen is left in the terminal instead
    own_keys = {"Ctrl-C": "BREAK", "Ctrl-Q": "quit", "F3": "cell width"}

    def __init__(self, options: HostOptions) -> None:
        super().__init__(options)
        self._console = Console()
        self._decoder = Decoder()
        self._painter = Painter(lambda: self.screen.text())
        self._suspending = self._continued = False
        self._lent_until = -math.inf  # while Python code has the terminal, to read a line

    @contextmanager
    def opened(self) -> Iterator[None]:
        streams = Streams(self._console.write, self._lent)
        with handling({"SIGTSTP": self._on_stop, "SIGCONT": self._on_continue}):
            try:
                streams.redirect()
                self._console.enter()
                yield
            finally:
                self._console.leave(self._painter.last_screen())
                self._console.write(streams.restore())

    @contextmanager
    def _lent(self) -> Iterator[None]:
        """Give the terminal back in its usual mode, with the game's screen printed above."""
        self.draw(in_phase(self.screen.picture(), False), self.screen.border)
        self._lent_until = math.inf
        try:
            self._console.leave(self._painter.last_screen())
            with handling({"SIGINT": lambda number: signal.default_int_handler(number, None)}):
                yield
        finally:
            self._continued, self._lent_until = True, self.clock() + _NEXT_PROMPT

    def read_events(self, timeout: float) -> bool:
        if self._suspending:
            self._suspend()
        if self.clock() < self._lent_until:
            time.sleep(timeout)
            return False
        if self._continued:
            self._continued = False
            self._console.enter()
            self._painter.forget()
        text = self._console.read(max(timeout, FRAME) if self._decoder.unfinished else timeout)
        keys = self._decoder.feed(text)
        for key in keys:
            self._take(key)
        if self._console.gone:
            self.command("quit")
        return bool(keys)

    def draw(self, shown: bytes, border: int) -> None:
        changes = self._painter.update(shown, border, self._console.size())
        if changes and self._console.is_entered:
            self._console.write(changes)

    def change_size(self) -> None:
        self._painter.change_width()

    def _take(self, key: str) -> None:
        name = key.removeprefix("shift ")
        if key in _COMMANDS:
            self.command(_COMMANDS[key])
        elif key == "redraw":
            self._painter.forget()
        elif key == "suspend" and sys.platform != "win32":
            os.killpg(os.getpgrp(), signal.SIGTSTP)  # as the terminal itself would
        elif name in _KEYS and self.takes_keys():
            self.keyboard.tap(self.keymap.named(name, shift=name != key))
        elif len(key) == 1 and self.takes_keys():
            self.keyboard.tap(self.keymap.typed(key))

    def _on_stop(self, _: int) -> None:
        self._suspending = True

    def _on_continue(self, _: int) -> None:
        self._continued = True

    def _suspend(self) -> None:
        self._suspending = False
        if sys.platform != "win32":
            self._console.leave()
            handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            signal.raise_signal(signal.SIGTSTP)
            signal.signal(signal.SIGTSTP, handler)
            self._continued = True
