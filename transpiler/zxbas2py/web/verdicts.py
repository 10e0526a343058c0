"""What a program does when a seeded player tries it, headless."""

import io
import random
import zlib
from collections.abc import Callable, Mapping
from contextlib import redirect_stderr, redirect_stdout
from enum import StrEnum
from typing import NamedTuple

from zxbas2py.advice.loader import loader_warning
from zxbas2py.debugger.loading import load_module
from zxbas2py.sources.program import BasicProgram
from zxruntime.formats import lines
from zxruntime.hosts import picture
from zxruntime.hosts.browser.wording import for_page
from zxruntime.hosts.headless import HeadlessHost
from zxruntime.hosts.options import Controls, HostOptions
from zxruntime.hosts.script import Runs
from zxruntime.language.keyboards import ANY, characters_named
from zxruntime.machines.host import Field
from zxruntime.running.play import play
from zxruntime.values.reports import Finished, MissingFile, MissingRoutine, Outcome

_TRIES = 5  # a random answer may be one that no person would give
_SECONDS = 3  # for one try
_MOST_WAITS = 3000
_ANSWER_WAITS = 25  # an INPUT counts as this many waits, since a game does far more for each
_LONGEST_LOADER = 300  # bytes of BASIC, in a program that ends by looking for a file


class Verdict(StrEnum):
    PLAYS = "plays"
    STOPS = "stops with a report"
    NEEDS_ROM = "needs a ROM routine"
    LOADER = "only a loader"
    NOT_READ = "not read"


class Finding(NamedTuple):
    verdict: Verdict
    reason: str
    picture: bytes  # a PNG file


def judge(program: BasicProgram, modules: Mapping[str, bytes]) -> Finding:
    """Play the program a few times. `modules` has its module first, then its next programs'."""
    findings: list[Finding] = []
    for seed in range(1, _TRIES + 1):
        player = _Player(seed, modules)
        findings.append(_finding(program, player, player.try_module()))
        if findings[-1].verdict in (Verdict.PLAYS, Verdict.LOADER) or not player.moves:
            break
    first, last = findings[0], findings[-1]
    if last.verdict is Verdict.PLAYS and last is not first:
        return last._replace(reason=f"{last.reason}. Another try ended at {first.reason}")
    return last if last.verdict is Verdict.PLAYS else first


def picture_of(modules: Mapping[str, bytes]) -> bytes:
    """The best screen of one try, as a PNG file."""
    player = _Player(1, modules)
    player.try_module()
    return player.png()


def _finding(program: BasicProgram, player: "_Player", outcome: Outcome) -> Finding:
    verdict, reason = _ending(player, outcome)
    if loader := loader_warning(program):
        verdict, reason = Verdict.LOADER, f"{loader.partition(', so ')[0]}. In the try: {reason}"
    elif verdict is Verdict.STOPS and isinstance(outcome.cause, MissingFile):
        size = sum(len(lines.bare(line.codes, program.dialect)) for line in program.lines)
        verdict = Verdict.LOADER if size <= _LONGEST_LOADER else verdict
    return Finding(verdict, reason, player.png(last=verdict is Verdict.STOPS))


def _ending(player: "_Player", outcome: Outcome) -> tuple[Verdict, str]:
    moves = {0: "no key", 1: "one random key or answer"}.get(
        player.moves, f"{player.moves} random keys and answers"
    )
    if isinstance(cause := outcome.cause, MissingFile) and player.has_typed(cause.args[1]):
        return Verdict.PLAYS, f"ends at line {outcome.line}, on a file name that the try made up"
    if outcome.status:
        reason = for_page(outcome.message).removeprefix("BASIC ")
        verdict = Verdict.NEEDS_ROM if isinstance(cause, MissingRoutine) else Verdict.STOPS
        return verdict, f"{reason}, after {moves}" if player.moves else reason
    blank = "" if player.has_shown_anything else ", with nothing on the screen"
    if player.is_stuck:
        return Verdict.PLAYS, f"comes to rest, where no key changes the screen{blank}"
    if player.gave_up or outcome.message:  # a message with status 0 is the time limit's
        return Verdict.PLAYS, f"still going, having taken {moves}{blank}"
    ending = f"line {outcome.line}: report {outcome.code}" if outcome.code else "a NEW"
    if blank and not player.waits:
        return Verdict.STOPS, f"{ending}, at once and with nothing on the screen"
    return Verdict.PLAYS, f"ends at {ending}, having taken {moves}"


class _Player(HeadlessHost):
    """A random player who prefers small numbers, and the keys that the module declares."""

    def __init__(self, seed: int, modules: Mapping[str, bytes]) -> None:
        self._module = load_module(next(iter(modules)), modules.get)
        program = self._module.program
        declared = characters_named(" ".join(program.keys.values()), program.machine().dialect)
        keys = [key for key in declared if key != ANY]
        self._controls = Controls("native")
        super().__init__(HostOptions(controls=self._controls, time_limit=_SECONDS))
        self.seed = seed
        self.waits = self.moves = 0
        self.gave_up = self.has_shown_anything = False
        self._last_text = ""  # the latest answer to an INPUT of a string
        self._pauses = Runs()  # the screen at each PAUSE 0, with None for any other wait
        self._random = random.Random(seed)
        self._choices = [*keys, *keys, *"1235678y \n"]
        self._key, self._polls_left = "", 0
        self._best = (-1, b"", 0)  # the detail of a picture, the picture, and its border
        self._next_sample = 0

    def try_module(self) -> Outcome:
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            return play(self._module, self, self._controls)

    def has_typed(self, name: str) -> bool:
        return bool(self._last_text) and self._last_text.lower() in name.lower()

    @property
    def is_stuck(self) -> bool:
        """True if the program only waits for key after key, as `GO TO` its own line does."""
        return any(screen and count > _ANSWER_WAITS for screen, count in self._pauses.pairs[-1:])

    def png(self, *, last: bool = False) -> bytes:
        """The best screen that was shown, or the last."""
        shown = (self._screen.picture(), self._screen.border) if last else self._best[1:]
        return picture.png(*shown, scale=1)

    def ended(self, outcome: Outcome) -> None:
        super().ended(outcome)
        self._sample_screen()

    def answer(self, field: Field) -> str:
        self._count(_ANSWER_WAITS)
        self.moves += 1
        number = str(self._random.randint(1, self._random.choice((2, 3, 3, 9, 30))))
        if field.numeric:
            return number
        text = self._random.choice(self._choices).strip()
        self._last_text = text if field.accepts(text) and self._random.random() < 0.7 else number
        return self._last_text

    def key(self) -> str:
        """A key is held for a few polls and then let go, as programs expect."""
        self._count(1)
        if not self._polls_left:
            self._key = "" if self._key else self._random.choice(self._choices)
            self._polls_left = self._random.randint(3, 12)
            self.moves += bool(self._key)
        self._polls_left -= 1
        return self._key

    def held_keys(self, *, wait: bool = True) -> frozenset[str]:
        """Let machine code, which polls once a frame, see the keys too."""
        return super().held_keys()

    def joystick(self, *, absent: int = 0) -> int:
        """Each key stands for a position of the stick."""
        return ord(key) % 32 if (key := self.key()) else 0

    def pause(self, frames: int | None) -> None:
        self._count(1, self._screen.screen_bytes() if frames is None else None)
        if frames is None:  # a key ends it, and is still down for the INKEY$ that follows
            self._key, self._polls_left = self._random.choice(self._choices), 6
            self.moves += 1

    def beep(self, seconds: float, hertz: float) -> None:
        self._count(1)

    def scroll(self, ask: Callable[[], None]) -> bool:
        self._count(_ANSWER_WAITS)
        return True

    def offer_cont(self, ask: Callable[[], None]) -> bool:
        return self.scroll(ask)

    def _count(self, waits: int, paused_on: bytes | None = None) -> None:
        self._pauses.add(paused_on)
        if self.waits >= self._next_sample:
            self._next_sample = self.waits + 1 + self.waits // 8
            self._sample_screen()
        self.waits += waits
        if self.waits > _MOST_WAITS:
            self.gave_up = True
            raise Finished

    def _sample_screen(self) -> None:
        """Keep the most detailed picture so far, which is the one that compresses least."""
        shown = self._screen.picture()
        self.has_shown_anything |= any(shown[: picture.ATTRIBUTES])
        self.has_shown_anything |= len(set(shown[picture.ATTRIBUTES : -2 * picture.COLUMNS])) > 1
        self._best = max(self._best, (len(zlib.compress(shown)), shown, self._screen.border))
