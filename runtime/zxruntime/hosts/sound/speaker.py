"""The one-bit speaker."""

from collections import deque
from collections.abc import Iterator
from itertools import chain, repeat

RATE = 44100
CHUNK = 1024  # samples that are made at a time
_LEVEL = 6000
# A sound starts this far into the stream, so that the next note arrives before it is needed.
_LEAD = 3 * CHUNK
_LINGER = RATE // 4  # the stream runs on for this long, in case more follows

_Run = tuple[float, float]  # a level, and its length in samples


class Speaker:
    """A queue of sounds. One thread adds them and another takes samples."""

    def __init__(self) -> None:
        self._sounds: deque[Iterator[_Run]] = deque()
        self._level = self._left = 0.0  # of the run that is playing
        self._side = _LEVEL  # where the cone is, so that a run of sounds keeps its phase
        self._starved = _LINGER  # samples of silence since the last sound
        self._added = self._taken = 0.0  # samples, each counted by one thread

    @property
    def shortfall(self) -> float:
        """The seconds of sound that the next chunk would lack."""
        return max(CHUNK - (self._added - self._taken), 0) / RATE

    @property
    def active(self) -> bool:
        return bool(self._sounds) or self._starved < _LINGER

    def add_note(self, seconds: float, hertz: float, gap: float) -> None:
        """`gap` is the time since the last sound ended."""
        half = RATE / hertz / 2
        cycles, rest = divmod(seconds * RATE, 2 * half)
        if rest > half * 1.99:  # a whole cycle, but for rounding
            cycles, rest = cycles + 1, 0
        wave = chain.from_iterable(repeat(((_LEVEL, half), (-_LEVEL, half)), int(cycles)))
        # The part of a cycle that is left over is played, since a silence there would click.
        tail = ((_LEVEL, rest / 2), (-_LEVEL, rest / 2))
        self._add(chain(wave, tail), seconds, gap)

    def add_edges(self, edges: list[float], seconds: float, gap: float) -> None:
        """`edges` are the times, from the start of the sound, at which the cone moves."""
        runs = []
        for start, end in zip([0.0, *edges], [*edges, seconds], strict=True):
            runs.append((self._side, max(end - start, 0) * RATE))
            self._side = -self._side
        self._side = -self._side
        self._add(iter(runs), seconds, gap)

    def stop(self) -> None:
        self._sounds = deque()

    def samples(self, count: int) -> list[float]:
        """Each sample is the mean level over its time, which keeps high notes in tune."""
        made: list[float] = []
        self._taken += count
        area = filled = 0.0  # of the sample that is being made
        while len(made) < count:
            if self._left <= 0 and not self._next_run():
                self._starved += count - len(made)
                return [*made, area, *repeat(0.0, count - len(made) - 1)]
            if not filled and self._left >= 1:
                whole = min(int(self._left), count - len(made))
                made += repeat(self._level, whole)
                self._left -= whole
                continue
            part = min(self._left, 1 - filled)
            area, filled, self._left = area + part * self._level, filled + part, self._left - part
            if filled > 1 - 1e-9:
                made.append(area)
                area = filled = 0.0
        return made

    def _add(self, runs: Iterator[_Run], seconds: float, gap: float) -> None:
        silence = gap * RATE
        if not self._sounds:  # some of the gap has been played, and the stream needs a lead again
            silence = max(silence - self._starved, CHUNK) if self.active else _LEAD
            self._added = self._taken
        silence = min(silence, _LEAD)
        self._added += silence + seconds * RATE
        self._sounds.append(chain([(0, silence)], runs))

    def _next_run(self) -> bool:
        sounds = self._sounds
        while sounds:
            if run := next(sounds[0], None):
                self._level, self._left = run
                self._starved = 0
                return True
            sounds.popleft()
        return False
