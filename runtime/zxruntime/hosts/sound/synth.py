"""Everything that makes a sound, mixed."""

import operator
import threading
from array import array

from zxruntime.hosts.sound.ay import Chip
from zxruntime.hosts.sound.speaker import CHUNK, Speaker


class Synth:
    def __init__(self) -> None:
        self.speaker = Speaker()
        self.chip = Chip()
        self._woken = threading.Event()

    @property
    def active(self) -> bool:
        return self.speaker.active or self.chip.active

    def wake(self) -> None:
        self._woken.set()

    def sleep(self) -> None:
        """Until there may be something to play."""
        self._woken.wait()
        self._woken.clear()

    def chunk(self) -> bytes:
        """The next samples, of 16 bits each. The loudest mix fits in them."""
        samples = self.speaker.samples(CHUNK)
        if self.chip.active:
            samples = list(map(operator.add, samples, self.chip.samples(CHUNK)))
        return array("h", map(round, samples)).tobytes()
