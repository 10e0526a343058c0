"""The sounds of a live game, which take their time whether or not they are heard."""

import math
from collections.abc import Callable

from zxruntime.hosts.live.scheduler import Scheduler
from zxruntime.hosts.sound.speaker import Speaker
from zxruntime.hosts.sound.synth import Synth

_JOINED = 0.004  # notes that are closer than this are one run
_MOST_LATE = 0.05  # a note that ends this late is made up for by the next


class Sounds:
    def __init__(self, scheduler: Scheduler) -> None:
        self.synth: Synth | None = None  # a host with an audio device sets it
        self._scheduler = scheduler
        self._note_due = self._note_over = self._heard_until = -math.inf

    def note(self, seconds: float, hertz: float) -> None:
        if hertz:
            self._play(seconds, _JOINED, lambda out, gap: out.add_note(seconds, hertz, gap))
        else:
            self.rest(seconds)

    def edges(self, edges: list[float], seconds: float) -> None:
        self._play(seconds, _MOST_LATE, lambda out, gap: out.add_edges(edges, seconds, gap))

    def rest(self, seconds: float) -> None:
        self._play(seconds, _MOST_LATE, None)

    def write_chip(self, register: int, value: int) -> None:
        if self.synth:
            self.synth.chip.write(register, value, self._scheduler.now())
            self.synth.wake()

    def silence_chip(self) -> None:
        if self.synth:
            self.synth.chip.silence()

    def _play(
        self, seconds: float, join: float, add: Callable[[Speaker, float], None] | None
    ) -> None:
        """Play a sound and wait for its end, with no gap after one that ended `join` ago."""
        now = self._scheduler.now()
        joined = now - self._note_over < join and now - self._note_due < _MOST_LATE
        start = self._note_due if joined else now
        if self.synth and add:
            # The device's clock may run faster than ours, so hurry rather than let it run dry.
            hurry = min(self.synth.speaker.shortfall, seconds) if start == self._heard_until else 0
            add(self.synth.speaker, start - self._heard_until)
            start -= hurry
            self._heard_until = start + seconds
            self.synth.wake()
        self._note_due = start + seconds
        try:
            self._scheduler.sleep_until(self._note_due)
        except BaseException:
            if self.synth:
                self.synth.speaker.stop()
            raise
        self._note_over = self._scheduler.now()
