"""The `Host` that a live game's machine calls. Each answer is the player's, or a replay's."""

import math
from collections.abc import Callable, Hashable, Iterator
from pathlib import Path
from typing import Protocol, TypeVar

from zxruntime.hosts.files import Folder
from zxruntime.hosts.journal import Journal
from zxruntime.hosts.live.editor import LineEditor
from zxruntime.hosts.live.history import ANY_KEY, DELAY, OUTPUT, History
from zxruntime.hosts.live.idle import IdleWatch
from zxruntime.hosts.live.keyboard import Keyboard
from zxruntime.hosts.live.keys import Key, KeyMap
from zxruntime.hosts.live.own_files import FolderLog, OwnFiles
from zxruntime.hosts.live.position import Position
from zxruntime.hosts.live.scheduler import Scheduler
from zxruntime.hosts.live.sounds import Sounds
from zxruntime.hosts.options import HostOptions
from zxruntime.hosts.script import fresh_seed
from zxruntime.language.dialects import ZX81
from zxruntime.machines.host import CommandField, Field, Screen
from zxruntime.modules.frames import call_site
from zxruntime.values.reports import Finished, Outcome, Restart

T = TypeVar("T")

_IDLE_SLEEP = 0.1  # a key cuts it short
_TAP_SLEEP = 0.01  # while a tap runs its course, or if the loop also watches FRAMES


class Owner(Protocol):
    """The object that runs the program, and shows it."""

    options: HostOptions
    scheduler: Scheduler
    keyboard: Keyboard
    keymap: KeyMap

    def run(self, screen: Screen, program: Callable[[], Outcome]) -> Outcome: ...

    def notify(self, text: str) -> None: ...


class RecordedFiles:
    """The save folder as steps: a replay writes nothing, and reads what was read the first time."""

    history: History

    def __init__(self, real: Folder, own: OwnFiles) -> None:
        self.real, self.own = real, own

    def save(self, name: str, suffix: str, data: bytes) -> None:
        self.history.step(OUTPUT, lambda: self.real.save(name, suffix, data))

    def saved(self, name: str, suffix: str) -> Iterator[bytes]:
        tapes = (tape.hex() for tape in self.real.saved(name, suffix))
        while (tape := self.history.step("tapes", lambda: next(tapes, None))) is not None:
            yield bytes.fromhex(tape)

    def folder(self) -> Path:
        return self.own.folder()

    def print_text(self, text: str) -> None:
        self.history.step(OUTPUT, lambda: self.real.print_text(text))

    def print_picture(self, picture: bytes) -> None:
        self.history.step(OUTPUT, lambda: self.real.print_picture(picture))


class Waits:
    """Answers each of the machine's waits, and records it as a step of the history."""

    holds_break = True
    screen: Screen
    journal: Journal
    history: History

    def __init__(self, owner: Owner, folder: Folder, own_files: OwnFiles) -> None:
        self._owner, self.controls = owner, owner.options.controls
        self.scheduler, self.keyboard = owner.scheduler, owner.keyboard
        self.seed = fresh_seed()
        self.files = RecordedFiles(folder, own_files)
        self.sounds = Sounds(self.scheduler)
        self.takes_commands = True
        self.editor: LineEditor | None = None  # while a line is typed
        self.command: CommandField | None = None  # while the machine is at its own prompt
        self.ending = Outcome()  # the last report
        self.reads_directions = False  # by the joystick or machine code, which no module declares
        self.controls.now = self.scheduler.now
        self.controls.rest = self._rest
        self.controls.check = self.scheduler.check
        self._clock_read = -math.inf

    def run(self, screen: Screen, program: Callable[[], Outcome]) -> Outcome:
        self.screen = screen
        return self._owner.run(screen, program)

    def begin(self, goal: Position | None, on_arrival: Callable[[], None]) -> None:
        """Get ready for a run from `seed`, which starts with a replay if there is a goal."""

        def arrive() -> None:
            log.go_live()
            for register, value in self._replayed_registers.items():
                self.sound(register, value)
            on_arrival()

        clock = self.scheduler.now
        self.journal = Journal(self._owner.options, self.screen, self.seed)
        history = History(self.journal.script, self.screen, clock, goal, arrive)
        self.history = self.files.history = history
        past = history.goal.files if history.goal else None
        log = FolderLog(self.files.real, history.record.files, past, lambda: history.questions)
        self.files.own.log = log
        self._idle = IdleWatch(self.screen, clock)
        self._replayed_registers: dict[int, int] = {}  # of the AY chip
        self._frame: int | None = None
        self._has_prompted = False
        self.keyboard.forget()
        self.sounds.silence_chip()

    def notify(self, text: str) -> None:
        self._owner.notify(text)

    def ended(self, outcome: Outcome) -> None:
        self.scheduler.running = False  # printing the report must not be cut short
        self.ending = outcome
        self.journal.ended(outcome)
        self.sounds.silence_chip()

    def read_command(self, field: CommandField) -> str | None:
        if not self._has_prompted:
            self.keyboard.forget()  # a key that was meant for the game must not hide the report
        self._has_prompted, self.scheduler.running = True, False
        self.scheduler.forget(KeyboardInterrupt)
        self.command = field
        try:
            text = self._typed("commands", field, field.draft)
        except (Finished, KeyboardInterrupt):
            return None
        finally:
            self.command = None
        self.scheduler.running = True
        self.notify("")
        return text

    def answer(self, field: Field) -> str:
        self.journal.wait("input")
        return self._typed("inputs", field, "")

    def _typed(self, kind: str, field: Field, start: str | None) -> str:
        """A line of text. With no `start`, the field is not shown until the first key."""
        draft = ""

        def edit() -> str:
            nonlocal draft
            key = self._next_typed() if start is None else None
            self.editor = editor = LineEditor(field, self.screen.dialect, start or "")
            try:
                while not editor.take(key or self._next_typed()):
                    key = None
            finally:
                self.editor = None
            if len(editor.longest) > len(editor.text):
                draft = editor.longest
            return editor.text

        text = self._step(kind, edit)
        if not field.accepts(text):  # the answer is a replay's, and the program has been changed
            raise Restart
        if draft := self.history.step("drafts", lambda: draft):
            field.show(draft, len(draft))
        return text

    def key(self) -> str:
        self.journal.wait("key")
        return self._step("keys", lambda: self._text(self.keyboard.look(self._poll())))

    def last_key(self) -> str:
        if self.screen.dialect is ZX81:  # whose LAST K does not keep a key that has come up
            return self.key()

        def new_key() -> str:
            self._poll()
            return self._text(self.keyboard.new_key())

        self.journal.wait("key")
        return self._step("keys", new_key)

    def held_keys(self, *, wait: bool = True) -> frozenset[str]:
        keys: list[Key] = []

        def newest() -> str:
            keys.extend(self.keyboard.look_at_all(self._poll()))
            return keys[-1].text if keys else ""

        def names() -> str:
            if not wait:  # machine code, whose registers would not show whether it is only waiting
                keys.extend(self.keyboard.look_at_all(None))
            return "+".join(sorted(self.keyboard.shifts.union(*(key.matrix for key in keys))))

        self.reads_directions |= not wait
        if wait:
            self.journal.wait("key")
            self._step("keys", newest)
        return frozenset(filter(None, self._step("held", names).split("+")))

    def joystick(self, *, absent: int = 0) -> int:
        self.reads_directions = True
        look = self.keyboard.look_at_all
        return self._step("joystick", lambda: sum({key.stick for key in look(self._poll())}))

    def pause(self, frames: int | None) -> None:
        def wait() -> None:
            site = call_site()
            seconds = math.inf if frames is None else frames / self.screen.frame_rate
            deadline = self.scheduler.now() + seconds
            self.scheduler.sleep_until(deadline, lambda: self.keyboard.ends_pause(site))
            self.keyboard.visited(site)

        self.journal.wait("pause")
        self._step(ANY_KEY if frames is None else DELAY, wait)

    def scroll(self, ask: Callable[[], None]) -> bool:
        self.journal.wait("scroll")
        ask()
        return self._step("scrolls", lambda: self._next_typed().text not in ("n", "N", " "))

    def offer_cont(self, ask: Callable[[], None]) -> bool:
        self.keyboard.forget()  # a key that was meant for the game must not end it
        ask()
        return self._step("conts", lambda: self._next_typed().text in ("c", "C", "\n", " "))

    def beep(self, seconds: float, hertz: float) -> None:
        self.journal.wait("beep")
        self._step(DELAY, lambda: self.sounds.note(seconds, hertz))

    def speaker(self, edges: list[float], seconds: float) -> None:
        self.scheduler.check()
        if self.history.goal:
            return
        speed = self.controls.speed
        if not isinstance(speed, str):
            edges, seconds = [edge / speed for edge in edges], seconds / speed
        if edges:
            self.sounds.edges(edges, seconds)
        elif speed != "native":
            self.sounds.rest(seconds)

    def sound(self, register: int, value: int) -> None:
        if self.history.goal:
            self._replayed_registers[register] = value
        else:
            self.sounds.write_chip(register, value)

    def take_frames(self, *, polling: bool) -> int:
        return self._step("frames", lambda: self._frames_passed(polling))

    def _frames_passed(self, polling: bool) -> int:
        rate = self.screen.frame_rate
        clock = self.controls.clock or self.scheduler.now
        if polling:
            self._clock_read = self.scheduler.now()
            if self._idle.poll():
                self.scheduler.sleep((1 - clock() * rate % 1) / rate)
                self._idle.slept()
        frame = int(clock() * rate)
        last = frame if self._frame is None else self._frame
        self._frame = frame
        return max(frame - last, 0)

    def _step(self, kind: str, ask: Callable[[], T]) -> T:
        """The answer that a replay holds, or else the player's."""

        def checked() -> T:
            self.scheduler.check()
            return ask()

        return self.history.step(kind, checked)

    def _rest(self, seconds: float) -> bool:
        self.scheduler.sleep(seconds)
        return self.keyboard.has_new_press

    def _text(self, key: Key | None) -> str:
        return self._owner.keymap.for_inkey(key.text, self.keyboard.shifts) if key else ""

    def _poll(self) -> Hashable:
        """Sleep if the program is only waiting. Gives its call site, or None in a tight loop."""
        if self._idle.poll():
            quiet = self.keyboard.settled and self.scheduler.now() > self._clock_read + _IDLE_SLEEP
            self.scheduler.sleep(_IDLE_SLEEP if quiet else _TAP_SLEEP)
            self._idle.slept()
        return None if self._idle.tight else call_site()

    def _next_typed(self) -> Key:
        while not (key := self.keyboard.typed()):
            self.scheduler.sleep(1)
            self.scheduler.check()
        return key
