"""The Spectrum, as a generated module calls it: `from zxruntime import spectrum as zx`."""

from zxruntime.api import common, control, numbers, spectrum_screen, spectrum_system, strings
from zxruntime.api.common import *  # noqa: F403
from zxruntime.api.control import *  # noqa: F403
from zxruntime.api.numbers import *  # noqa: F403
from zxruntime.api.spectrum_screen import *  # noqa: F403
from zxruntime.api.spectrum_system import *  # noqa: F403
from zxruntime.api.strings import *  # noqa: F403
from zxruntime.language import colours
from zxruntime.language.colours import *  # noqa: F403
from zxruntime.launch.driver import PowerSwitch
from zxruntime.launch.runner import run
from zxruntime.machines.spectrum import sysvars
from zxruntime.machines.spectrum.machine import Spectrum
from zxruntime.machines.spectrum.sysvars import *  # noqa: F403
from zxruntime.modules import program
from zxruntime.values import items
from zxruntime.values.items import *  # noqa: F403

__all__ = ["Program", "run", "switch_on"]
for _part in common, control, numbers, strings, spectrum_screen, spectrum_system:
    __all__ += _part.__all__
for _part in items, colours, sysvars:
    __all__ += _part.__all__


class Program(program.Program):
    """What a module for the Spectrum declares: its `main`, its class of variables, and the rest."""

    machine = Spectrum


switch_on = PowerSwitch(Program, globals()).switch_on
