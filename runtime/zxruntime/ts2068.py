"""The TS2068, as a generated module calls it: `from zxruntime import ts2068 as zx`."""

import builtins
from typing import Any, NoReturn

from zxruntime import spectrum
from zxruntime.machines.spectrum.timex import Timex
from zxruntime.running import runner, traps
from zxruntime.running.module import State
from zxruntime.running.traps import on_err_continue, on_err_goto, on_err_reset
from zxruntime.spectrum import *  # noqa: F403
from zxruntime.spectrum import _machine

# fmt: off
__all__: builtins.list[builtins.str] = [
    "on_err_goto", "on_err_reset", "on_err_continue", "delete",
    "sound", "stick", "free", "reset_stream",
]
# fmt: on
__all__ += spectrum.__all__

_timex = Timex(_machine)


def run(main: State, **module: Any) -> NoReturn:  # type: ignore[no-redef]
    """Switch a TS2068 on, run the module on it and exit."""
    _timex.attach()
    runner.run(_machine, main, **module)


def delete(first: float | None = None, last: float | None = None) -> None:
    """DELETE: the lines no longer run, and LIST, SAVE and FREE no longer see them."""
    traps.delete(first, last)
    _machine.workspace.delete(first, last)


sound = _timex.sound
stick = _timex.stick
free = _timex.free
reset_stream = _timex.reset_stream
