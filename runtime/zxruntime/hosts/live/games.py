"""Starting each run, afresh or at a position, and keeping the game that is left."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from zxruntime.hosts.files import POSITION
from zxruntime.hosts.live import kept, position
from zxruntime.hosts.live.display import LiveDisplay
from zxruntime.hosts.live.position import Position
from zxruntime.hosts.live.waits import Waits
from zxruntime.hosts.options import HostError
from zxruntime.hosts.script import fresh_seed
from zxruntime.values.reports import Unsupported

_SAVED = f"saved{POSITION}"
_SHORTEST_KEPT = 30  # seconds; a shorter run with no key is not worth keeping
_RECENT_MARKS = 8  # these screens must be the same after an undo; a title may show the date


class Goal(NamedTuple):
    """A position to go to."""

    position: Position
    file: str = ""  # empty, if the position has not come from a file
    kept_as: bytes | None = None  # the kept game that it will replace, when it is kept
    notice: str = ""

    def problem(self, changed_screens: list[int] | None) -> str:
        """Why a replay is unusable, or "". `changed_screens` is None if the replay diverged."""
        if self.file:
            changed = f"{self.file} no longer replays, since the program has changed"
            return changed if changed_screens is None else ""
        recent = {mark.moment for mark in self.position.marks[-_RECENT_MARKS:]}
        if changed_screens is None or recent.intersection(changed_screens):
            return "cannot go back, since the program does not do the same again"
        return ""


@contextmanager
def _file_errors(opening: str = "") -> Iterator[None]:
    try:
        yield
    except Unsupported as error:
        raise HostError(f"{opening}{error}") from None


class Games:
    """Chooses where each run starts. Methods that read or write a position raise HostError."""

    def __init__(self, waits: Waits, display: LiveDisplay, *, resume: bool) -> None:
        self._waits, self._display = waits, display
        self._folder, self._controls = waits.files.real, waits.controls
        self.has_kept_game = kept.has_games(self._folder)  # as the program starts
        self.goal: Goal | None = None  # where this run started, or is heading
        self.breaks_sent = 0  # to a program that traps them
        self._left: Goal | None = None  # the game that the player left for this run
        self._kept_as: bytes | None = None
        self._offered: set[bytes | None] = set()
        self._chosen_speed = self._controls.speed  # a replay runs at Python's
        self._is_first_run = True
        self.next_goal = self.earlier_game() if resume and self.has_kept_game else None
        if self.next_goal:  # the machine is switched on before the first run begins
            waits.seed = self.next_goal.position.script.seed

    def begin(self) -> None:
        goal, self.next_goal = self.next_goal, None
        waits = self._waits
        if not self._is_first_run:
            waits.seed = goal.position.script.seed if goal else fresh_seed()
        self.goal, self._kept_as = goal, goal.kept_as if goal else None
        self.breaks_sent, self._start = 0, waits.scheduler.now()
        waits.begin(goal.position if goal else None, self._arrive)
        if waits.history.goal:
            self._chosen_speed, self._controls.speed = self._controls.speed, "native"

    def end(self) -> None:
        if self._waits.history.goal:
            self._controls.speed = self._chosen_speed
        self._is_first_run = False
        try:
            with _file_errors():
                self._waits.files.own.log.copy_back()
        finally:
            self._waits.files.own.log.close()

    def leave(self, goal: Goal | None) -> None:
        """Keep the game in progress, and have the next run go to a position or start afresh."""
        history = self._waits.history
        if not history.goal:
            self._left = None
            with suppress(HostError):  # a folder that cannot be written must not stop a restart
                self.keep()
            if history.has_input and self._can_be_replayed():
                self._left = Goal(history.position(), kept_as=self._kept_as)
        if goal and not goal.file and goal.position.script is history.record.script:
            goal = goal._replace(kept_as=self._kept_as)  # an undo, which stays in the same game
        self.next_goal = goal

    def give_up(self) -> str:
        """After a replay has diverged, aim at the game that was left, and give the reason."""
        assert self.goal
        problem = self.goal.problem(None)
        if self._is_first_run:
            raise HostError(f"{problem}. It is left in place; play without --resume")
        self.next_goal, self._left = self._left, None
        return problem

    def keep(self) -> None:
        """Put the game among the kept ones, if it is under way and has progressed."""
        waits = self._waits
        is_under_way = waits.scheduler.running or (waits.command and waits.command.may_continue)
        with _file_errors("the position is not saved: "):
            waits.files.own.log.copy_back()
            if is_under_way and self._is_worth_keeping():
                data = position.encode(self._position())
                if data != self._kept_as:
                    kept.keep(self._folder, data, self._kept_as)
                    self._kept_as = data
                    self._offered.clear()

    def save(self) -> None:
        with _file_errors("the position is not saved: "):
            self._folder.store(_SAVED, position.encode(self._position()))

    def saved_game(self) -> Goal:
        with _file_errors():
            if (data := self._folder.stored(_SAVED)) is None:
                raise HostError("no position is saved: F4 saves one")
        return Goal(position.decode(_SAVED, data), _SAVED)

    def earlier_game(self) -> Goal:
        """The latest kept game but this one. Further calls cycle through the others."""
        with _file_errors():
            games = kept.games(self._folder)
        if not (others := [game for game in games if game.data != self._kept_as]):
            raise HostError("no other game was left to resume")
        if all(game.data in self._offered for game in others):
            self._offered.clear()
        game = next(game for game in others if game.data not in self._offered)
        self._offered.add(game.data)
        when = time.strftime("%d %b %H:%M", time.localtime(game.time))
        notice = f"From {when}; PgDn: older" if len(games) > 1 else ""
        return Goal(position.decode(game.name, game.data), game.name, game.data, notice)

    def step_back(self) -> Goal:
        """The position before the last move, or before a restart if there has been none since."""
        has_moved = self.goal or self._waits.history.has_input
        if self._left and not has_moved:
            return self._left
        if has_moved and (before := self._position().taken_back()):
            return Goal(before)
        raise HostError("there is nothing to take back")

    def _is_worth_keeping(self) -> bool:
        history, goal = self._waits.history, self.goal
        if history.goal or self._controls.debugging:
            return False
        if history.has_input:
            is_just_resumed = goal and goal.file and goal.kept_as and not history.has_new_input
            return not is_just_resumed
        is_watched = self._waits.scheduler.now() > self._start + _SHORTEST_KEPT
        return is_watched and bool(self._kept_as or not kept.has_games(self._folder))

    def _position(self) -> Position:
        if not self._can_be_replayed():
            raise HostError("the position is lost: a BREAK was trapped where no replay can find it")
        return self._waits.history.position()

    def _can_be_replayed(self) -> bool:
        return len(self._waits.history.record.breaks) >= self.breaks_sent

    def _arrive(self) -> None:
        assert self.goal
        history = self._waits.history
        self._controls.speed = self._chosen_speed
        self.breaks_sent = len(history.record.breaks)
        changed = "The screens have changed since this game was played. "
        is_changed = self.goal.file and history.changed_screens
        self._display.hold(changed + self.goal.notice if is_changed else self.goal.notice)
