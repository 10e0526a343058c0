"""Playing in a window."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager

import pygame

from zxruntime.hosts.live.host import FRAME, LiveHost
from zxruntime.hosts.options import HostOptions
from zxruntime.hosts.window.audio import playing
from zxruntime.hosts.window.canvas import FRAMED, Canvas, scale_for
from zxruntime.hosts.window.events import WindowEvents

_SHARE_OF_DESKTOP = 0.85
_LARGEST_FIRST_SCALE = 4
_UNSEEN_DRIVERS = ("offscreen", "dummy")
_REPAINTS = (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED, pygame.WINDOWRESTORED)


def find_display() -> bool:
    """With no display SDL picks a driver that shows nothing, which counts only if asked for."""
    os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")
    try:
        pygame.display.init()
    except pygame.error:
        return False
    driver = pygame.display.get_driver()
    if driver in _UNSEEN_DRIVERS and driver != os.environ.get("SDL_VIDEODRIVER"):
        pygame.display.quit()
        return False
    return True


def _open() -> None:
    room = (int(side * _SHARE_OF_DESKTOP) for side in pygame.display.get_desktop_sizes()[0])
    scale = min(scale_for(*room), _LARGEST_FIRST_SCALE)
    pygame.display.set_mode((FRAMED[0] * scale, FRAMED[1] * scale), pygame.RESIZABLE)
    pygame.event.set_blocked(pygame.MOUSEMOTION)


class WindowHost(LiveHost):
    def __init__(self, options: HostOptions) -> None:
        super().__init__(options)
        self._canvas = Canvas()
        self._events = WindowEvents(self)
        self._windowed_size: tuple[int, int] | None = None  # while it fills the screen
        self._caption = ""
        _open()

    @contextmanager
    def opened(self) -> Iterator[None]:
        try:
            with playing(self.controls) as self.waits.sounds.synth:
                yield
        finally:
            self._events.gamepads.close()
            pygame.quit()

    def read_events(self, timeout: float) -> bool:
        if timeout:
            time.sleep(min(timeout, FRAME / 2))  # pygame's own wait wakes a thousand times a second
        events = pygame.event.get()
        for event in events:
            if event.type in _REPAINTS:
                self._canvas.forget()
            self._events.take(event)
        return bool(events)

    def draw(self, shown: bytes, border: int) -> None:
        window = pygame.display.get_surface()
        if window and (area := self._canvas.draw(window, shown, border)):
            pygame.display.update(area)
        hint = "F5 runs it again, Esc closes" if self.outcome else "F1 for help"
        if hint != self._caption:
            self._caption = hint
            title = "".join(filter(str.isprintable, self.options.title))
            pygame.display.set_caption(f"{title} ({hint})")

    def change_size(self) -> None:
        size, self._windowed_size = self._windowed_size, None
        try:
            if size:
                pygame.display.set_mode(size, pygame.RESIZABLE)
            else:
                self._windowed_size = pygame.display.get_window_size()
                pygame.display.set_mode(pygame.display.get_desktop_sizes()[0], pygame.FULLSCREEN)
        except pygame.error as error:
            self.notify(f"Cannot change the size: {error}")
        pygame.mouse.set_visible(self._windowed_size is None)
        self._canvas.forget()
