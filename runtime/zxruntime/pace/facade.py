"""Swapping the functions that a module calls, for as long as pacing needs to hear of them."""

import sys
from collections.abc import Callable, Mapping
from typing import Any

from zxruntime.machines.base import Machine

Function = Callable[..., Any]


class Facade:
    def __init__(self, machine: Machine) -> None:
        self._names = vars(sys.modules[f"zxruntime.{machine.name}"])
        self.original: Mapping[str, Any] = dict(self._names)
        self._swapped: Mapping[str, Function] = {}

    def use(self, functions: Mapping[str, Function]) -> None:
        """Put these in, and take out any from before."""
        self._names.update({name: self.original[name] for name in self._swapped})
        self._names.update(functions)
        self._swapped = functions

    def restore(self) -> None:
        self.use({})
