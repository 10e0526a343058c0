"""The time that machine code takes, and the sound that it makes."""

from zxruntime.machines.base import Machine


class Clock:
    """Hands each frame to the host, which plays it, keeps the pace and may end the run."""

    def __init__(self, machine: Machine, hertz: float) -> None:
        self._machine = machine
        self._hertz = hertz
        self._frame = round(hertz / machine.frame_rate)
        self._edges: list[int] = []  # when the speaker moved, in T-states from the frame's start
        self.left = self._frame  # of this frame
        self.frame_ended = False  # until the caller has dealt with it

    def spend(self, ticks: int) -> None:
        self._machine.code_ticks += ticks
        while ticks >= self.left:
            ticks -= self.left
            self.left = 0
            self._play()
            self.frame_ended = True
        self.left -= ticks

    def click(self, left: int) -> None:
        """The speaker moves when this many T-states of the frame are left."""
        self._edges.append(self._frame - left)

    def tone(self, half_period: int, edges: int) -> None:
        while edges:
            count = min(edges, -(-self.left // half_period))
            now = self._frame - self.left
            self._edges += range(now, now + count * half_period, half_period)
            self.spend(count * half_period)
            edges -= count

    def finish(self) -> None:
        """The code has returned. A last silent part is left to the pacing of statements."""
        if self._edges:
            self._play()

    def _play(self) -> None:
        edges, ticks = self._edges, self._frame - self.left
        self._edges, self.left = [], self._frame
        self._machine.host.speaker([edge / self._hertz for edge in edges], ticks / self._hertz)
