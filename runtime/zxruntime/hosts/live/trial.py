"""Replaying a position on a second machine, before the game in progress is given up for it."""

import io
import sys
from collections.abc import Callable
from contextlib import closing, redirect_stderr, redirect_stdout
from types import FrameType

from zxruntime.hosts.live.keyboard import Keyboard
from zxruntime.hosts.live.keys import KeyMap
from zxruntime.hosts.live.position import Position
from zxruntime.hosts.live.scheduler import Scheduler
from zxruntime.hosts.live.waits import Waits
from zxruntime.hosts.options import Controls, HostOptions
from zxruntime.machines.host import Screen
from zxruntime.modules.frames import is_game
from zxruntime.values.reports import Finished, Outcome

_NOT_REENTRANT = ("importlib", "_frozen_importlib", "zxbas2py.pipeline")


def can_start() -> bool:
    """False in the middle of an import or a translation, since a trial may need the same one."""
    frame: FrameType | None = sys._getframe()
    while frame and not is_game(frame.f_globals) and frame.f_code is not Waits.run.__code__:
        if frame.f_globals.get("__name__", "").startswith(_NOT_REENTRANT):
            return False
        frame = frame.f_back
    return True


class Trial:
    """The `Owner` of a hidden run. `scheduler` keeps the real host drawing and reading keys."""

    keymap: KeyMap  # a replay never needs one

    def __init__(self, game: Waits, goal: Position, scheduler: Scheduler) -> None:
        self.options = HostOptions(controls=Controls("native"))
        self.scheduler, self.keyboard = scheduler, Keyboard(scheduler.now)
        self.is_stopped = False  # by the player
        self._game, self._goal = game, goal
        self._waits = Waits(self, game.files.real, game.files.own)
        self._waits.seed = goal.script.seed

    def replay(self) -> list[int] | None:
        """The moments at which the screen has changed, or None if the goal is not reached."""
        own_files = self._game.files.own
        log = own_files.log
        try:
            with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
                self._game.controls.play_aside(self._waits, self.options.controls)
        except (Exception, SystemExit):  # the game's own Python can fail in any way
            return None
        finally:
            own_files.log = log
        history = self._waits.history
        return None if history.goal else history.changed_screens

    def run(self, screen: Screen, program: Callable[[], Outcome]) -> Outcome:
        self._waits.begin(self._goal, self._arrive)
        with closing(self._waits.files.own.log):
            return self.scheduler.run(program)

    def notify(self, text: str) -> None:
        pass

    def stop(self) -> None:
        self.is_stopped = True
        self.scheduler.interrupt(Finished, grace=0)

    def _arrive(self) -> None:
        self._waits.takes_commands = False
        raise Finished
