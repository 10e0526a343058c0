"""The run in progress. `zx.` functions take no machine, so they find theirs here."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from zxruntime.machines.base import Machine
    from zxruntime.running.session import Session
    from zxruntime.values.arithmetic import Arithmetic

# Each is set by the session before any of a module's code runs.
session: "Session"
machine: "Machine"
arithmetic: "Arithmetic"
