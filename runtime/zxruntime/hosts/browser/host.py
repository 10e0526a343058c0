"""Playing in a page."""

import math
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from zxruntime.hosts import picture
from zxruntime.hosts.browser.events import PageEvents
from zxruntime.hosts.browser.folder import FolderWatch
from zxruntime.hosts.browser.keycaps import big_buttons, keyboard_rows
from zxruntime.hosts.browser.page import Page
from zxruntime.hosts.browser.wording import for_page
from zxruntime.hosts.live.host import FRAME, LiveHost
from zxruntime.hosts.live.keys import COMMAND_KEYS
from zxruntime.hosts.options import HostError, HostOptions
from zxruntime.hosts.sound.speaker import CHUNK, RATE
from zxruntime.hosts.sound.synth import Synth

_TEXT_PERIOD = 0.1  # reading the screen's text and looking for new files are too slow for a frame
_CHUNK_SECONDS = CHUNK / RATE
_KEEP_PERIOD = 1.0  # the least time between two writings of the position
_KEEPING_SHARE = 0.01  # of the time, at most, goes on writing it
_KEEPING_SECONDS = 30  # after the player's last key, for which it is kept up to date


class BrowserHost(LiveHost):
    own_keys = LiveHost.own_keys | {"Touch:": "see the Menu"}
    offer = ""  # the page has a button for it

    def __init__(
        self, options: HostOptions, page: Page, clock: Callable[[], float] = time.perf_counter
    ) -> None:
        super().__init__(options, clock)
        self.waits.sounds.synth = Synth()
        self.display.reword = for_page
        self._watch = FolderWatch(options.saves or ".")
        self._page, self._events = page, PageEvents(self, self._watch)
        self._sent: dict[str, object] = {}  # what the page has, by the kind of message
        self._text_due = self._sound_due = self._keep_due = self._last_event = -math.inf

    @contextmanager
    def handling_signals(self) -> Iterator[None]:
        with self._page.every(FRAME, self.tick):
            yield

    @contextmanager
    def opened(self) -> Iterator[None]:
        self._page.send(
            "opened",
            machine=self.screen.dialect.name,
            keycaps=keyboard_rows(self.screen.dialect),
            commands=COMMAND_KEYS,
            palette=picture.PALETTE,
            rate=RATE,
            resumable=self.games.has_kept_game,
        )
        try:
            yield
        finally:
            self._send_files()
            self._send_text()

    def read_events(self, timeout: float) -> bool:
        self._send_sound()
        events = self._page.events(timeout)
        for name, *values in events:
            self._last_event = self.clock()
            getattr(self._events, name)(*values)
        return bool(events)

    def command(self, name: str) -> None:
        """The page also has "continue", and says when its menu or another tab hides the game."""
        self._page.send("taken")  # or the page would conclude that Python has hung
        if name == "continue":
            self.display.prompt = None
        elif name in ("covered", "uncovered"):
            self.display.is_covered = name == "covered"
            self._keep()
        else:
            super().command(name)

    def draw(self, shown: bytes, border: int) -> None:
        if self._is_new("picture", (shown, border)):
            self._page.send("picture", pixels=picture.to_pixels(shown), border=border)
        now = self.clock()
        if self._keep_due <= now < self._last_event + _KEEPING_SECONDS:
            self._keep()
        if self._send_state() or now >= self._text_due:
            self._text_due = now + _TEXT_PERIOD
            self._send_files()
            all_directions = self.options.keys is not None or self.waits.reads_directions
            if self._is_new("buttons", (self.keymap, all_directions)):
                own = big_buttons(self.keymap, all_directions=all_directions)
                arrows = big_buttons(self.keymap, all_directions=True)
                self._page.send("buttons", own=own, arrows=arrows)
            if self._is_new("text", (shown, self.outcome)):
                self._send_text()

    def change_size(self) -> None:
        """The page does this itself, since a browser allows it only while a key is handled."""

    def _keep(self) -> None:
        """A tab may close with no warning, so the position is kept as the game goes."""
        start = self.clock()
        with suppress(HostError):  # a position that cannot be replayed; the last good one stays
            self.games.keep()
        self._send_files()
        self._keep_due = start + max(_KEEP_PERIOD, (self.clock() - start) / _KEEPING_SHARE)

    def _is_new(self, kind: str, value: object) -> bool:
        before, self._sent[kind] = self._sent.get(kind), value
        return value != before

    def _send_state(self) -> bool:
        message = self.outcome.message if self.outcome else ""
        row = re.match(r"game\.py:(\d*)", message)
        state = {
            "stage": "ended" if self.outcome else "broken" if self.display.prompt else "running",
            "begun": self.waits.history.has_input or self.games.goal is not None,
            "paused": self.display.paused,
            "muted": self.controls.muted,
            "speed": self.speed_name(),
            "message": for_page(message),
            "row": row and int(row[1] or 0),
        }
        if changed := self._is_new("state", state):
            self._page.send("state", **state)
        return changed

    def _send_text(self) -> None:
        rows = [row.rstrip() for row in self.text()]
        if self.outcome and self.outcome.message:
            rows.append(for_page(self.outcome.message))
        self._page.send("text", rows=rows)

    def _send_files(self) -> None:
        written, removed = self._watch.changes()
        for file in written:
            self._page.send("file", file=file)
        for name in removed:
            self._page.send("removed", name=name)

    def _send_sound(self) -> None:
        """Keep one chunk ahead of the clock, as an audio device would."""
        synth, now = self.waits.sounds.synth, self.clock()
        if not synth or not synth.active or self.controls.paused:
            self._sound_due = now
            return
        while synth.active and self._sound_due < now + _CHUNK_SECONDS:
            self._sound_due += _CHUNK_SECONDS
            samples = synth.chunk()
            if not self.controls.muted:
                self._page.send("sound", samples=samples)
