"""The answers that a live game has been given, and giving them again to reach a position."""

import math
import zlib
from collections.abc import Callable, Iterator
from typing import Any, TypeVar, cast

from zxruntime.hosts.live.position import ANSWER, Mark, Position
from zxruntime.hosts.script import Runs, Script
from zxruntime.machines.host import Screen
from zxruntime.values.reports import Restart

T = TypeVar("T")

# A kind of step is the name of the list that holds its answers, or one of these, which have none.
ANY_KEY, DELAY, OUTPUT = "any key", "delay", "output"
_LETTERS = {
    "inputs": "i", "drafts": "r", "keys": "k", "held": "h", "joystick": "j", "scrolls": "s",
    "conts": "c", "commands": "m", "tapes": "t", "frames": "f", ANY_KEY: "a", DELAY: "d",
    OUTPUT: "o",
}  # fmt: skip
_KINDS = {ord(letter): kind for kind, letter in _LETTERS.items()}
# Steps that are not questions. A mended word changes their number, if each letter has a BEEP.
_INCIDENTAL = (DELAY, OUTPUT, "frames")
_MOST_EXTRA_STEPS = 10_000  # in a row; a program that takes more has stopped asking
_PROMPTS = ("inputs", ANY_KEY)
_POLLS = ("keys", "joystick", "held")
_WATCHED = (*_POLLS, DELAY)
_MARK_PERIOD = 0.25  # seconds between looks at the screen
_STILL_SECONDS = 0.75  # a key that comes when the screen has been still this long is an answer
_MOST_MARKS = 2000


class History:
    """Records each step, which is a call on the host, and replays the steps of a `goal`.

    `arrive` is called when the goal is reached. If the program asks other questions than it did,
    Restart is raised, and `goal` is left set.
    """

    def __init__(
        self,
        script: Script,
        screen: Screen,
        clock: Callable[[], float],
        goal: Position | None,
        arrive: Callable[[], None],
    ) -> None:
        self.goal = goal if goal and goal.moment else None
        self.record = Position(0, script, [], [], Runs(), Runs(), bytearray(), [])
        self.questions = 0
        self.has_input = False  # the player has pressed something
        self.has_new_input = False  # since the replay
        self.changed_screens: list[int] = []  # the moments at which the replay showed another
        self._screen, self._clock, self._arrive = screen, clock, arrive
        self._moment = self._extra_steps = 0
        self._lists = _lists(self.record)
        self._looked_at = self._changed_at = -math.inf
        self._last_screen: int | None = None
        self._answers: dict[str, Iterator[Any]] = {}
        self._marks: dict[int, list[Mark]] = {}
        if goal:
            self._answers = {kind: iter(runs) for kind, runs in _lists(goal).items()}
            for mark in goal.marks:
                self._marks.setdefault(mark.moment, []).append(mark)

    def position(self) -> Position:
        """The position now. It shares the record's lists, which only grow."""
        marks = self.record.marks[-_MOST_MARKS:]
        return self.goal or self.record._replace(moment=self._moment, marks=marks)

    def step(self, kind: str, ask: Callable[[], T]) -> T:
        if self.goal and self._is_extra(kind):
            return cast(T, 0)  # no frames pass, and the other kinds have no answer
        self.record.steps.append(ord(_LETTERS[kind]))
        self._advance()
        if not self.goal:
            self._mark(kind)
        try:
            answer: T = self._replayed(kind, self.goal) if self.goal else ask()
        except KeyboardInterrupt:
            self.record.breaks.append(self._moment)
            self._advance()
            raise
        if kind in self._lists:
            self._lists[kind].add(answer)
        if kind in _PROMPTS or (answer and kind in _POLLS):
            self._note_input(kind)
        self.questions += kind not in _INCIDENTAL
        self._advance()
        return answer

    def _is_extra(self, kind: str) -> bool:
        """Match a step with the goal's next, and pass over incidental ones that have been dropped.

        True if the step is an incidental one that the goal lacks, which is left out of the record.
        """
        while self.goal and self.goal.steps:
            expected = _KINDS.get(self.goal.steps[self._moment // 2], "")
            if kind == expected:
                break
            if expected in _INCIDENTAL and kind not in (DELAY, OUTPUT):
                self.step(expected, int)
            elif kind in _INCIDENTAL and self._extra_steps < _MOST_EXTRA_STEPS:
                self._extra_steps += 1
                return True
            else:
                raise Restart
        self._extra_steps = 0
        return False

    def _advance(self) -> None:
        self._moment += 1
        if not self.goal:
            return
        for mark in self._marks.get(self._moment, ()):
            if (screen := self._checksum()) != mark.screen:
                self.changed_screens.append(self._moment)
            if self._moment < self.goal.moment:
                self.record.marks.append(mark._replace(screen=screen))
        if self._moment == self.goal.moment:
            # With no list of steps, an answer that is left over shows that the questions differ.
            is_doubtful = self.changed_screens and not self.goal.steps
            if is_doubtful and any(list(answers) for answers in self._answers.values()):
                raise Restart
            self.goal = None
            self._arrive()

    def _replayed(self, kind: str, goal: Position) -> Any:
        if self._moment in goal.breaks:
            raise KeyboardInterrupt
        try:
            return next(self._answers[kind]) if kind in self._answers else None
        except StopIteration:
            raise Restart from None

    def _mark(self, kind: str) -> None:
        if kind in _PROMPTS:
            self.record.marks.append(Mark(self._moment, self._checksum(), ANSWER))
        elif kind in _WATCHED and (now := self._clock()) >= self._looked_at + _MARK_PERIOD:
            if kind == DELAY and now < self._looked_at + _STILL_SECONDS:
                return  # a game that also polls is marked where it does so
            seconds, self._looked_at = min(now - self._looked_at, _STILL_SECONDS), now
            before, self._last_screen = self._last_screen, self._checksum()
            if before != self._last_screen:
                if before is not None:
                    self._changed_at = now
                if before is None or kind == DELAY:
                    seconds = 0
                self.record.marks.append(Mark(self._moment, self._last_screen, seconds))

    def _note_input(self, kind: str) -> None:
        self.has_input = True
        now = self._clock()
        if self.goal:
            return
        self.has_new_input = True
        if kind in _POLLS and now > self._changed_at + _STILL_SECONDS:
            self.record.marks.append(Mark(self._moment, self._checksum(), ANSWER))
        self._changed_at = now

    def _checksum(self) -> int:
        return zlib.crc32(self._screen.screen_bytes())


def _lists(position: Position) -> dict[str, Runs]:
    return position.script.lists | {"drafts": position.drafts, "tapes": position.tapes}
