"""The run in progress. `zx.` functions take no machine, so they find theirs here."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from zxruntime.machines.base import Machine
from zxruntime.running.session import Session
from zxruntime.values.room import room

if TYPE_CHECKING:  # a run imports only its own machine
    from zxruntime.machines.spectrum.machine import Spectrum
    from zxruntime.machines.spectrum.timex import Timex
    from zxruntime.machines.zx81.machine import Zx81


class _Off:
    """Stands in for a machine that is not on."""

    def __init__(self, title: str) -> None:
        self._title = title

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        raise RuntimeError(
            f"no {self._title} is switched on: make this call from a program that zx.run has"
            " started, or after zx.switch_on()"
        )


session: Session
machine: Machine
# The same machine, under the name of each kind that it is.
zx81: "Zx81"
spectrum: "Spectrum"
timex: "Timex"
# Pacing's wrappers for `zx.` calls, by the function's name. A wrapper is given the function and
# then the operands, and makes the call.
observers: Mapping[str, Callable[..., Any]]


def observe(wrappers: Mapping[str, Callable[..., Any]]) -> None:
    globals().update(observers=wrappers)


def use(new: Session) -> None:
    """Make `zx.` calls act on this session."""
    globals().update(dict.fromkeys(("machine", *new.machine.kinds), new.machine))
    globals().update(session=new, observers={})
    room.use(new.machine.dialect, new.machine.capacity)


def switch_off() -> None:
    if isinstance(last := globals().get("session"), Session):
        last.tracer.close()
    globals().update(session=_Off("machine"), machine=_Off("machine"), observers={})
    globals().update(zx81=_Off("ZX81"), spectrum=_Off("Spectrum"), timex=_Off("TS2068"))


switch_off()
