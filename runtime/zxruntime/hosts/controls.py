"""The settings that a player can change while a game runs."""

from collections.abc import Callable
from typing import Literal

from zxruntime.machines.host import Host

Speed = Literal["auto", "native", "original"] | float


class Controls:
    """The state that a host shares with pacing and the debugger."""

    def __init__(self, speed: Speed = "auto") -> None:
        self.speed: Speed = speed  # a number is a multiple of the original speed
        self.paused = self.muted = False
        self.seconds: float | None = None  # what the run would take on the real machine
        self.now: Callable[[], float] | None = None  # a live host's seconds, less those paused
        self.clock: Callable[[], float] | None = None  # the seconds that FRAMES follows, if paced
        # A live host's sleep. The player can cut it short, and it says whether a key is waiting.
        self.rest: Callable[[float], bool] | None = None
        # A live host's turn to take keys, at a moment when it may raise BREAK or quit.
        self.check: Callable[[], None] = lambda: None
        # Plays the program on a second machine, and leaves the game in progress as it is.
        self.play_aside: Callable[[Host, Controls], object] = lambda host, controls: None
        self.replays_player = False  # a script gives the keys that a player held
        self.debugging = False  # BREAK stops at the machine's own prompt, and no position is kept
        self.unsaved = ""  # a warning, while quitting would lose work
