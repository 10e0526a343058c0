"""The interface between a machine and the outside world."""

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Protocol

from zxruntime.language.dialects import Dialect
from zxruntime.values.reports import Outcome

if TYPE_CHECKING:
    from pathlib import Path

# The shift keys, among the keys that `Host.held_keys` names.
CAPS_SHIFT, SYMBOL_SHIFT = "caps", "symbol"
# The bits of `Host.joystick`, as a Kempston interface has them.
RIGHT, LEFT, DOWN, UP, FIRE = 1, 2, 4, 8, 16


class RunningProgram(Protocol):
    """What a host sees of the program on a machine."""

    @property
    def keys(self) -> Mapping[str, str]:
        """The keys that its module declares."""

    def position(self) -> tuple[int, int]:
        """The BASIC line and statement that is running. Slow."""

    def traps_errors(self) -> bool:
        """True if ON ERR would trap a BREAK."""

    def printed(self, items: str) -> str | None:
        """What a PRINT of these items would show, with the machine untouched. None if invalid."""


class Screen(Protocol):
    """What a host sees of a machine. It may look at any moment, even in the middle of a PRINT."""

    dialect: Dialect
    frame_rate: int
    border: int  # a Spectrum colour
    break_code: str  # the report for BREAK
    running: RunningProgram

    def describe(self, code: str) -> str:
        """The words for a report."""

    def screen_bytes(self) -> bytes:
        """The screen as a record holds it."""

    def picture(self) -> bytes:
        """The screen as the 6912 bytes of a Spectrum display, whatever the machine.

        In the TS2068's extended-colour mode, eight planes of attributes follow the pixels: one for
        each line of a cell.
        """

    def text(self) -> list[str]:
        """24 rows of 32 characters for a plain terminal."""


class Field(Protocol):
    """The answer to an INPUT, while it is typed. Its text is in the machine's characters."""

    numeric: bool

    def show(self, text: str, cursor: int, *, error: bool = False) -> None:
        """Draw the text so far, with the cursor or the syntax error marker at an index."""

    def accepts(self, text: str) -> bool:
        """True if the text passes the syntax check."""


class CommandField(Field, Protocol):
    """A command, while it is typed at the prompt."""

    may_continue: bool  # the game is not over
    hint: str  # to show above the report, until the first key
    notice: str  # to show once, such as why a command is refused; the host empties it
    draft: str | None  # the text to start with, or None to leave the report until the first key


class Files(Protocol):
    """The game's save folder. Under a script nothing is written and nothing is found."""

    def save(self, name: str, suffix: str, data: bytes) -> None:
        """Write a tape file. `name` is the program's own, and may hold anything.

        One save is kept for each name and suffix, such as ".p" or ".bytes.tap".
        """

    def saved(self, name: str, suffix: str) -> Iterator[bytes]:
        """The contents of the tape files that may hold it, newest first. "" stands for any name.

        Raises Unsupported on coming to a save of that name that is damaged.
        """

    def folder(self) -> "Path":
        """The path of a folder that exists, for the game's own files."""

    def print_text(self, text: str) -> None:
        """Add to what LPRINT and LLIST have printed."""

    def print_picture(self, picture: bytes) -> None:
        """COPY."""


class Host(Protocol):
    """Keys, time, sound and pictures. Any wait may raise Finished, or KeyboardInterrupt for BREAK.

    A key is a character as typed, "\\n" for ENTER and "" for none; the machine makes it its own.
    """

    seed: int  # where FRAMES starts
    holds_break: bool  # it gives the player a way out of a program that traps BREAK

    @property
    def files(self) -> Files: ...

    def run(self, screen: Screen, program: Callable[[], Outcome]) -> Outcome:
        """Show the screen while the program runs, and afterwards.

        `program` is called again, with a new `seed`, for each restart.
        """

    def ended(self, outcome: Outcome) -> None:
        """The program has stopped, and the machine is about to print its report."""

    @property
    def takes_commands(self) -> bool:
        """True if a player or a script can type at the prompt after a report."""

    def read_command(self, field: CommandField) -> str | None:
        """The next command, after which the program may run again. None if the player leaves."""

    def notify(self, text: str) -> None:
        """Show a player a message for a moment."""

    def answer(self, field: Field) -> str:
        """INPUT. The wait begins with the call, before any cursor is shown."""

    def key(self) -> str:
        """INKEY$: the key that is down."""

    def last_key(self) -> str:
        """PEEK of LAST K: Spectrum, a key pressed since the last call; ZX81, the key now down."""

    def held_keys(self, *, wait: bool = True) -> frozenset[str]:
        """IN: the keys down, as lower-case letters, digits, " ", "\\n" and the shifts.

        Machine code passes wait=False, and under a script then sees no key.
        """

    def joystick(self, *, absent: int = 0) -> int:
        """The directions and button held, or `absent` if there is no joystick. Not a wait."""

    def pause(self, frames: int | None) -> None:
        """Wait until a key is pressed or the frames have passed; None waits for the key."""

    def scroll(self, ask: Callable[[], None]) -> bool:
        """Begin the wait, call `ask` to print "scroll?", and say whether to carry on."""

    def offer_cont(self, ask: Callable[[], None]) -> bool:
        """The ZX81's screen is full: if there is a player, call `ask` and say whether to CONT."""

    def beep(self, seconds: float, hertz: float) -> None:
        """BEEP. At 0 hertz it only takes the time, as PLAY does between its writes to the chip."""

    def speaker(self, edges: list[float], seconds: float) -> None:
        """Take a stretch of machine code's time, in which the speaker moved at `edges`."""

    def sound(self, register: int, value: int) -> None:
        """Write to the AY chip."""

    def take_frames(self, *, polling: bool) -> int:
        """The frames that have passed since the last call. `polling`: FRAMES' low byte is read."""
