"""The reference: each machine's real ROM on a simulated Z80, driven by a script."""

import importlib
from types import ModuleType

MACHINES = ("spectrum", "ts2068", "zx81")


def machine(name: str) -> ModuleType:
    """The module with that machine's `run`, `screen_text` and `screen_image`."""
    return importlib.import_module(f"{__name__}.{name}")
