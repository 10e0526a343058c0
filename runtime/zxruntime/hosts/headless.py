"""The headless host: a script answers, the clock is virtual, and nothing ever sleeps."""

import errno
import io
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from typing import Any

from zxruntime.hosts.files import Folder, NoFiles
from zxruntime.hosts.journal import Journal
from zxruntime.hosts.options import HostError, HostOptions
from zxruntime.hosts.script import Script, read_script
from zxruntime.language.keyboards import OWN_KEYS
from zxruntime.machines.host import CommandField, Field, Screen
from zxruntime.values.reports import Finished, Outcome, Unsupported

_CLOCK_PERIOD = 0.02


class HeadlessHost:
    holds_break = False
    _screen: Screen
    _journal: Journal

    def __init__(self, options: HostOptions) -> None:
        if options.resume:
            raise HostError("--resume needs a player, so it cannot go with a piped or headless run")
        script = read_script(options.script) if options.script else Script()
        if options.controls.speed == "auto":
            options.controls.speed = "native"
        options.controls.replays_player = bool(script.lists["held"].pairs)
        self.seed = script.seed
        saves = options.saves or (None if options.script else options.default_saves)
        self.files = Folder(saves) if saves else NoFiles()
        self._options = options
        self._max_waits: float = script.max_waits
        self._answers: dict[str, Iterator[Any]] = {n: iter(r) for n, r in script.lists.items()}
        self._next_command = next(self._answers["commands"], None)
        self._paused_frames = 0
        self._last_rows: list[str] = []

    def show(self, screen: Screen) -> None:
        self._screen = screen
        self._journal = Journal(self._options, screen, self.seed)

    def run(self, screen: Screen, program: Callable[[], Outcome]) -> Outcome:
        self.show(screen)
        options = self._options
        watched = options.record, options.record_script, options.screenshot, options.time_limit
        outcome = self._until_stopped(program) if any(watched) else program()
        self._journal.write()
        print_rows(self._last_rows or screen.text())
        return outcome

    def _until_stopped(self, program: Callable[[], Outcome]) -> Outcome:
        """The time limit or a signal ends the run as quitting would, so its files are written."""
        from zxruntime.hosts.signals import ENDING, every, handling

        stopped: Outcome | None = None

        def stop(outcome: Outcome) -> None:
            nonlocal stopped
            if not (stopped or self._last_rows):  # `timeout` signals the process and its group
                stopped = outcome
                raise Finished

        def watch_clock() -> None:
            if time.monotonic() > start + (limit or 0):
                stop(Outcome(message=f"stopped at the time limit of {limit:g} s"))

        start, limit = time.monotonic(), self._options.time_limit
        handlers = dict.fromkeys(ENDING, lambda number: stop(Outcome(status=128 + number)))
        try:
            with handling(handlers), every(_CLOCK_PERIOD, watch_clock) if limit else nullcontext():
                outcome = program()
        except Finished:
            self.ended(outcome := Outcome())
        return stopped or outcome

    def ended(self, outcome: Outcome) -> None:
        self._last_rows = self._screen.text()  # as in the record, before any report
        self._journal.ended(outcome)

    @property
    def takes_commands(self) -> bool:
        return self._next_command is not None

    def read_command(self, field: CommandField) -> str | None:
        text, self._next_command = self._next_command, next(self._answers["commands"], None)
        if text is not None:
            if not field.accepts(text):
                raise HostError(f"the script's command {text!r:.60} is refused. {field.notice}")
            self._journal.answered("commands", text)
            self._last_rows = []
        return text

    def notify(self, text: str) -> None:
        pass

    def answer(self, field: Field) -> str:
        text = self._ask("input")
        if not field.accepts(text):
            wanted = "a number or an expression" if field.numeric else "text that it can type"
            raise Unsupported(f"the machine refuses the answer {text!r:.60}: INPUT wants {wanted}")
        return text

    def key(self) -> str:
        return self._ask("key")

    def last_key(self) -> str:
        return self.key()

    def held_keys(self, *, wait: bool = True) -> frozenset[str]:
        held = OWN_KEYS & {self.key().lower()} if wait else frozenset()
        names = self._next("held")
        return held if names is None else frozenset(filter(None, names.split("+")))

    def joystick(self, *, absent: int = 0) -> int:
        bits = self._next("joystick")
        return absent if bits is None else int(bits)

    def pause(self, frames: int | None) -> None:
        self._wait("pause")
        self._paused_frames += frames or 0

    def scroll(self, ask: Callable[[], None]) -> bool:
        self._wait("scroll")
        ask()
        return bool(self._next("scrolls", True))

    def offer_cont(self, ask: Callable[[], None]) -> bool:
        if (carry_on := self._next("conts")) is not None:
            ask()
        return bool(carry_on)

    def beep(self, seconds: float, hertz: float) -> None:
        self._wait("beep")

    def speaker(self, edges: list[float], seconds: float) -> None:
        pass

    def sound(self, register: int, value: int) -> None:
        pass

    def take_frames(self, *, polling: bool) -> int:
        paused, self._paused_frames = self._paused_frames, 0
        return int(self._next("frames", paused + polling))

    def _next(self, field: str, default: object = None) -> Any:
        """The next answer from one of the script's lists. The journal is told of it."""
        if (answer := next(self._answers[field], default)) is not None:
            self._journal.answered(field, answer)
        return answer

    def _wait(self, kind: str) -> None:
        self._journal.wait(kind)
        if self._journal.count >= self._max_waits:
            raise Finished

    def _ask(self, kind: str) -> str:
        self._wait(kind)
        if (answer := self._next(f"{kind}s")) is None:
            raise Finished
        return str(answer)


def print_rows(rows: list[str]) -> None:
    """The 24 lines: in UTF-8 if redirected, and else with "?" for what the terminal lacks."""
    try:
        if isinstance(output := sys.stdout, io.TextIOWrapper):
            output.reconfigure(encoding=None if output.isatty() else "utf-8", errors="replace")
        print("\n".join(rows), flush=True)
    except OSError as error:
        sys.stdout = None  # Python must not flush again as it exits
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # a closed pipe; Windows gives EINVAL
            raise HostError(f"cannot write to standard output: {error.strerror}") from None
