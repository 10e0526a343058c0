"""The ZX81, as a generated module calls it: `from zxruntime import zx81 as zx`."""

import builtins
import sys
from collections.abc import Sequence
from typing import Any

from zxruntime.api import common, control, numbers, strings, zx81
from zxruntime.api.common import *  # noqa: F403
from zxruntime.api.control import *  # noqa: F403
from zxruntime.api.numbers import *  # noqa: F403
from zxruntime.api.strings import *  # noqa: F403
from zxruntime.api.zx81 import *  # noqa: F403
from zxruntime.launch.driver import PowerSwitch
from zxruntime.launch.runner import run
from zxruntime.machines.zx81 import layout
from zxruntime.machines.zx81.layout import *  # noqa: F403
from zxruntime.machines.zx81.machine import Zx81
from zxruntime.machines.zx81.saved_state import SavedState
from zxruntime.modules import program
from zxruntime.modules.variables import Variables

__all__ = ["Program", "run", "switch_on"]
for _part in common, control, numbers, strings, zx81, layout:
    __all__ += _part.__all__


class Program(program.Program):
    """What a module for the ZX81 declares: its `main`, its class of variables, and the rest."""

    machine = Zx81

    def __init__(
        self,
        main: program.State,
        variables: type[Variables] | None = None,
        *,
        seed: int | None = None,
        fast: bool = False,
        screen: Sequence[builtins.str] = (),
        cursor: tuple[int, int] = (0, 0),
        lower_rows: int = 2,
        **declared: Any,
    ) -> None:
        """The other keywords are those of every machine. These are the state that was saved:

        `seed` is where RND goes on from, and `fast` is FAST mode.
        `screen` has the rows that show at the start, and `cursor` the row and column to print at.
        `lower_rows` is how many rows at the bottom PRINT may not use.
        """
        super().__init__(main, variables, **declared)
        self.namespace = sys._getframe(1).f_globals
        saved = SavedState(seed or 0, fast, screen or (), cursor, lower_rows)
        if seed is not None or saved != SavedState():
            if self.image:
                raise ValueError("an image has its own seed, mode and screen: give it or them")
            self.image = saved.image().pack()


switch_on = PowerSwitch(Program, globals()).switch_on
