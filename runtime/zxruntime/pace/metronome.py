"""Sleeping, so that machine time passes at a multiple of real time."""

import time

from zxruntime.hosts.options import Controls

_LONGEST_SLEEP = 0.04  # BREAK cannot interrupt a sleep
_MOST_BEHIND = 0.05  # more than this is not made up for, or the game would lurch after a stall


class Metronome:
    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self.now = controls.now or time.perf_counter
        self._rest = controls.rest or time.sleep
        self._due = self._clock_read = self.now()
        self._clock = 0.0

    @property
    def multiple(self) -> float:
        speed = self._controls.speed
        return 1.0 if isinstance(speed, str) else speed

    def clock(self) -> float:
        """The seconds that FRAMES follows."""
        before, self._clock_read = self._clock_read, self.now()
        self._clock += max(self._clock_read - before, 0) * self.multiple
        return self._clock

    def restart(self) -> None:
        """Cancel any sleep that is owed, and any time that is to be made up."""
        self._due = self.now()

    def owe(self, machine_seconds: float) -> None:
        """Add to the sleep that `catch_up` will take."""
        self._due = max(self._due, self.now() - _MOST_BEHIND) + machine_seconds / self.multiple

    def catch_up(self, slack: float = 0, *, until_key: bool = False) -> bool:
        """Sleep until no more than `slack` seconds are owed, or the player changes the speed.

        True if a key cut the sleep short.
        """
        controls, speed = self._controls, self._controls.speed
        while (left := self._due - slack - self.now()) > 0 or controls.paused:
            pressed = self._rest(_LONGEST_SLEEP if controls.paused else min(left, _LONGEST_SLEEP))
            if pressed and until_key and not controls.paused:
                return True
            if controls.speed != speed:
                self.restart()
        return False
