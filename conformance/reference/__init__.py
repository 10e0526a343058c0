"""The reference: each machine's real ROM on a simulated Z80, driven by a script."""

import importlib
import importlib.util
from types import ModuleType

from conformance.errors import CannotCheck

MACHINES = ("spectrum", "ts2068", "zx81")
# The kinds of tape that each machine's `run` takes, besides a ".bas" listing.
TAPE_SUFFIXES = {
    "spectrum": (".tap", ".tzx"),
    "ts2068": (".tap", ".tzx"),
    "zx81": (".p81", ".p", ".81"),
}


def machine(name: str) -> ModuleType:
    """The module with that machine's `run`, `screen_text` and `screen_image`."""
    if missing := [p for p in ("z80", "skoolkit", "PIL") if not importlib.util.find_spec(p)]:
        raise CannotCheck(
            f"the reference needs {', '.join(missing)}: pip install -e '.[conformance]'"
        )
    return importlib.import_module(f"{__name__}.{name}")
