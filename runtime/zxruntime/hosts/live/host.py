"""A live host as the player sees it: it runs the program and takes the player's commands."""

import math
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager

from zxruntime.hosts import picture
from zxruntime.hosts.files import Folder, file_stem
from zxruntime.hosts.live import overlay
from zxruntime.hosts.live.break_prompt import BreakPrompt
from zxruntime.hosts.live.display import LiveDisplay
from zxruntime.hosts.live.games import Games, Goal
from zxruntime.hosts.live.keyboard import Keyboard
from zxruntime.hosts.live.keys import Key, KeyMap
from zxruntime.hosts.live.own_files import OwnFiles
from zxruntime.hosts.live.scheduler import Scheduler
from zxruntime.hosts.live.trial import Trial, can_start
from zxruntime.hosts.live.waits import Waits
from zxruntime.hosts.options import HostError, HostOptions, Speed
from zxruntime.hosts.signals import ENDING, every, handling
from zxruntime.hosts.writing import unused_path, write_whole
from zxruntime.machines.host import Screen
from zxruntime.values.reports import Finished, Outcome, Restart

FRAME = 0.02
_ANSWER_TIME = 0.004  # for the program to act on a key before the screen is drawn
_SECOND_BREAK_SECONDS = 1.0  # one this soon after another is not trapped, so a player can leave
_TRAP_GRACE = 0.5  # for a program that traps BREAK to reach a step, where a replay can repeat it
_SPEEDS: list[Speed] = ["auto", "original", 2.0, 4.0, "native"]


class LiveHost(ABC):
    """The base of the window, the terminal and the page. The machine's `Host` is `waits`."""

    stays_open = True  # after the program has ended
    own_keys = {"F7": "sound", "F11": "full screen", "Ctrl-V": "paste"}  # for the help page
    offer = "PgDn resumes your last game"
    screen: Screen
    keymap: KeyMap

    def __init__(
        self, options: HostOptions, clock: Callable[[], float] = time.perf_counter
    ) -> None:
        self.options, self.controls, self.clock = options, options.controls, clock
        self.scheduler, self.keyboard = Scheduler(self._serve, clock), Keyboard(clock)
        folder = Folder(options.saves or options.default_saves or f"{options.title}.saves")
        self.waits = Waits(self, folder, OwnFiles())
        self.display = LiveDisplay(self.waits, clock)
        self.games = Games(self.waits, self.display, resume=options.resume)
        self._result: Outcome | None = None  # once the run is over
        self._requests: deque[Callable[[], Goal]] = deque()  # each finds a position to go to
        self._trial: Trial | None = None
        self._closing = self._restarting = False
        self._warned_at = -1  # the commands that had been typed when quitting was last refused
        self._warning = ""  # for standard error, at the end
        self._signal = 0
        self._frame_due = self._last_break = -math.inf

    @abstractmethod
    def opened(self) -> AbstractContextManager[None]:
        """Take over the display, and give it back."""

    @abstractmethod
    def read_events(self, timeout: float) -> bool:
        """Wait at most this long, pass on what the player does, and say if there was anything."""

    @abstractmethod
    def draw(self, shown: bytes, border: int) -> None:
        """Show a picture in which nothing flashes."""

    @abstractmethod
    def change_size(self) -> None: ...

    @contextmanager
    def handling_signals(self) -> Iterator[None]:
        """Keep `tick` called, and answer the system's requests to stop."""
        handlers = dict.fromkeys(ENDING, self._terminated) | {"SIGINT": self._interrupted}
        with handling(handlers), every(FRAME / 2, self.tick):
            yield

    def tick(self) -> None:
        (self._trial or self).scheduler.tick()

    @property
    def outcome(self) -> Outcome | None:
        """How the program has ended, or None while it runs."""
        return self.waits.ending if self.waits.command else self._result

    def run(self, screen: Screen, program: Callable[[], Outcome]) -> Outcome:
        self.screen = screen
        self.keymap = self._declared_keymap()
        if self.options.resume and not self.games.has_kept_game:
            self.notify("No game was left to resume")
        elif self.games.has_kept_game and not self.options.resume:
            self.display.offer = self.offer
        self.games.begin()
        try:
            with self.handling_signals(), self.opened():
                outcome = self._play_once(program)
                while self._restarting and not self._closing:
                    self.games.begin()
                    outcome = self._play_once(program)
        finally:
            self.waits.journal.write()  # even after a fault, which the script can then repeat
        if self._warning:
            outcome = outcome._replace(message=f"{outcome.message}\n{self._warning}".strip())
        return outcome._replace(status=128 + self._signal) if self._signal else outcome

    def command(self, name: str) -> None:
        """Act on one of the commands in `COMMAND_KEYS`."""
        controls, display = self.controls, self.display
        typed = self.waits.journal.script.lists["commands"]
        if display.help and name in ("help", "pause", "break"):
            display.release()
        elif name == "help":
            display.help = lambda: overlay.help_lines(self.keymap, self.own_keys, self.speed_name())
        elif name == "pause":
            display.paused = not display.paused
        elif name == "speed":
            place = _SPEEDS.index(controls.speed) if controls.speed in _SPEEDS else -1
            controls.speed = _SPEEDS[(place + 1) % len(_SPEEDS)]
            self.notify(f"Speed: {self.speed_name()}")
        elif name == "mute":
            controls.muted = not controls.muted
            self.notify("Sound off" if controls.muted else "Sound on")
        elif name == "screenshot":
            self.save_screenshot()
        elif name == "graphics":
            if self.waits.editor:
                self.keyboard.tap(self.keymap.named(name))
        elif name == "size":
            self.change_size()
        elif name in ("save", "load", "undo", "resume"):
            self._position_command(name)
        elif name == "restart":
            self._restart()
        elif name == "break" and self._trial:
            self._trial.stop()
        elif name == "break" and self.scheduler.running and not display.prompt:
            self._break()
        elif controls.unsaved and self._warned_at != len(typed):
            self._warned_at = len(typed)
            self.notify(controls.unsaved)
        else:
            self._close(by_break=display.prompt is not None)
        display.update_hold()

    def takes_keys(self) -> bool:
        """Called for each key. False if the key is used up in closing help or ending a pause."""
        taken = self.display.help or self.display.paused
        self.display.release()
        if not taken:
            self.display.offer = ""
        return not taken

    def press(self, source: Hashable, key: Key) -> None:
        if self.takes_keys():
            self.keyboard.press(source, key)

    def text(self) -> list[str]:
        return self.display.text()

    def paste(self, text: str) -> None:
        self.display.offer = ""
        for character in text.replace("\r\n", "\n").replace("\r", "\n").replace("\t", " "):
            self.keyboard.tap(self.keymap.typed(character))

    def notify(self, text: str) -> None:
        self.display.notify(text)

    def speed_name(self) -> str:
        speed = self.controls.speed
        return speed if isinstance(speed, str) else f"{speed:g} x original"

    def save_screenshot(self) -> None:
        path = unused_path(file_stem(self.options.title.lower().partition(".")[0]), ".png")
        try:
            write_whole(path, picture.png(self.screen.picture(), self.screen.border))
            self.notify(f"Saved {path}")
        except OSError as error:
            self.notify(f"Cannot write {path}: {error.strerror}")

    def _play_once(self, program: Callable[[], Outcome]) -> Outcome:
        """Run the program, and show its last screen until the player has finished with it."""
        self._restarting, self._result, self.display.message = False, None, ""
        try:
            self._result = outcome = Outcome() if self._closing else self.scheduler.run(program)
            self.display.message = outcome.message if outcome.code is None else ""
            if self.waits.history.goal and not self._is_over():
                self.notify(self.games.give_up())
                self._restarting = True
            while self.stays_open and (outcome.code or outcome.message) and not self._is_over():
                self._serve(math.inf)
        finally:
            self.games.end()
        self.display.offer = ""
        if not self._restarting:
            self.notify("")
            self.draw(*self.display.picture())
        return outcome

    def _declared_keymap(self) -> KeyMap:
        return KeyMap(self.screen.dialect, self.options.keys, self.screen.running.keys)

    def _is_over(self) -> bool:
        return self._closing or self._restarting

    def _serve(self, seconds: float) -> None:
        """Take the host's turn: draw, and act on what the player does for this long at most."""
        display = self.display
        if self.screen.running.keys is not self.keymap.declared:  # the tape's next program
            self.keymap = self._declared_keymap()
        if self.controls.debugging:
            display.offer = ""
        self._draw_and_read(seconds)
        while display.prompt and (key := self.keyboard.typed()):
            if display.prompt.take(key):
                if display.prompt.asks_to_run:
                    self._restart()
                display.prompt = None
        if self._requests and not (self._is_over() or self.waits.history.goal) and can_start():
            self._go_to(self._requests.popleft())
        display.update_hold()

    def _draw_and_read(self, seconds: float) -> None:
        """Draw a frame if one is due, and take events until the next, or for this long at most."""
        start = self.clock()
        if start >= self._frame_due:
            self._frame_due = max(self._frame_due, start - FRAME / 2) + FRAME
            self.draw(*self.display.picture())
        timeout = max(min(start + seconds, self._frame_due) - self.clock(), 0)
        if self.read_events(timeout) | self.keyboard.repeat():
            self.scheduler.wake()
            self._frame_due = min(self._frame_due, self.clock() + _ANSWER_TIME)

    def _position_command(self, name: str) -> None:
        games = self.games
        finders = {"load": games.saved_game, "undo": games.step_back, "resume": games.earlier_game}
        if self.controls.debugging:
            self.notify("No position is kept while debugging")
        elif name in finders:
            self._requests.append(finders[name])
        else:
            with self._showing_errors():
                games.save()
                self.notify("Position saved: F12 goes to it")

    @contextmanager
    def _showing_errors(self) -> Iterator[None]:
        try:
            yield
        except HostError as error:
            text = str(error)
            self.display.hold(text if "." in text.split()[0] else text[0].upper() + text[1:])

    def _go_to(self, find: Callable[[], Goal]) -> None:
        """Leave the game in progress for a position, but only once that is known to replay."""
        with self._showing_errors():
            goal = find()
            self.notify("")
            if not (goal.position.moment and (problem := self._try(goal))):
                self._restart(goal)
            elif not self._is_over():
                self._requests.clear()
                raise HostError(f"{problem}. This game goes on")

    def _try(self, goal: Goal) -> str:
        """Replay a position on a second machine, and give the reason if it cannot be used."""
        scheduler = Scheduler(self._draw_and_read, self.clock)
        self._trial = trial = Trial(self.waits, goal.position, scheduler)
        self.display.is_trying = True
        self.display.update_hold()
        try:
            problem = goal.problem(trial.replay())
            return "the replay was stopped" if trial.is_stopped else problem
        finally:
            self._trial, self.display.is_trying = None, False

    def _break(self) -> None:
        self.display.release()
        before, self._last_break = self._last_break, self.clock()
        is_second = self._last_break < before + _SECOND_BREAK_SECONDS
        if self.screen.running.traps_errors() and not (is_second or self.waits.history.goal):
            self.games.breaks_sent += 1
            self.scheduler.interrupt(KeyboardInterrupt, _TRAP_GRACE)
        elif self.controls.debugging:
            self.scheduler.interrupt(KeyboardInterrupt, _TRAP_GRACE)
        else:
            self.keyboard.forget()
            self.display.prompt = BreakPrompt(self.screen)
            self.notify("")

    def _restart(self, goal: Goal | None = None) -> None:
        self.games.leave(goal)
        self._restarting = True
        self._let_run()
        self.scheduler.interrupt(Restart)

    def _close(self, *, by_break: bool = False) -> None:
        """Quit. With `by_break` the run ends with BREAK's report, unless the program traps it."""
        try:
            self.games.keep()
        except HostError as error:
            self._warning = str(error)
        self._closing, self.waits.takes_commands = True, False
        self._let_run()
        if by_break and not self.screen.running.traps_errors():
            self.scheduler.interrupt(KeyboardInterrupt, grace=0)
        else:
            self.scheduler.interrupt(Finished)

    def _let_run(self) -> None:
        """End whatever holds the program, so that an interruption can reach it."""
        if self._trial:
            self._trial.stop()
        self.display.prompt, self.display.offer = None, ""
        self.display.release()

    def _interrupted(self, _: int) -> None:
        """Ctrl-C in the shell ends the game."""
        self._close(by_break=True)

    def _terminated(self, number: int) -> None:
        self._signal = number
        self._close()
