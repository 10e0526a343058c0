"""What a host is opened with: options, and the controls that a player can change during a game."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from zxruntime.machines.host import Host

Speed = Literal["auto", "native", "original"] | float


class HostError(Exception):
    """A file or a value that a host cannot use. The message names the cause."""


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


class HostOptions(NamedTuple):
    kind: str | None = None  # "window", "terminal" or "headless"; None chooses by itself
    script: str | None = None
    record: str | None = None
    record_script: str | None = None
    screenshot: str | None = None
    saves: str | None = None  # the save folder, only if the player named it
    keys: str | None = None
    title: str = "zxbas2py"
    controls: Controls = Controls()
    default_saves: str | None = None  # the save folder otherwise, except under a script
    time_limit: float | None = None  # the seconds after which a headless run is ended
    resume: bool = False  # go on from where the player last quit
