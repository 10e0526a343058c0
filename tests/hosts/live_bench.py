"""A live host with a virtual clock. Its player is a generator that yields what it waits for."""

import runpy
import sys
from contextlib import nullcontext

import pytest

from zxruntime.hosts import choice
from zxruntime.hosts.live.host import LiveHost

_PATIENCE = 60  # virtual seconds


def with_timer(player):
    """Mark the player of a busy loop, which only the real timer can interrupt.

    Other games run without the timer, since each of its ticks moves the virtual clock.
    """
    player.needs_timer = True
    return player


class VirtualHost(LiveHost):
    """The player waits for text on the screen, for a number of seconds, or for a test to pass."""

    stays_open = True
    own_keys = {}

    def __init__(self, options, player):
        self.time = self._since = 1000.0
        super().__init__(options, lambda: self.time)
        self._steps, self._wanted = player(self), ""
        self._needs_timer = hasattr(player, "needs_timer")

    def tick(self):
        if self._needs_timer:
            super().tick()

    def opened(self):
        return nullcontext()

    def draw(self, shown, border):
        self.shown = shown

    def change_size(self):
        pass

    def page(self):
        return "\n".join(line.rstrip() for line in self.text())

    def type(self, text):
        for character in text:
            if self.takes_keys():
                self.keyboard.press(character, self.keymap.typed(character))
                self.keyboard.release(character)

    def press(self, name):
        """Tap an arrow or the fire key."""
        self.takes_keys()
        self.keyboard.press(name, self.keymap.named(name))
        self.keyboard.release(name)

    def read_events(self, timeout):
        self.time += max(timeout, 0.005)
        wanted, waited = self._wanted, self.time - self._since
        if isinstance(wanted, int | float):
            done = waited >= wanted
        else:
            assert waited < _PATIENCE, f"no {wanted!r} in\n{self.page()}"
            done = wanted() if callable(wanted) else wanted in self.page()
        if done:
            self._wanted, self._since = next(self._steps, None), self.time
            if self._wanted is None:
                self._wanted = bool
                self.command("quit")
        return done


def play(path, player, *flags):
    """Gives the exit status. The game is quit when the player has no more to do."""
    with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit) as ended:
        patch.setattr(choice, "_open_window", lambda options: VirtualHost(options, player))
        patch.setattr(sys, "argv", [str(path), *flags])
        runpy.run_path(str(path), run_name="__main__")
    return ended.value.code
