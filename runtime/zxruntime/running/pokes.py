"""POKEs that change the program's lines or steer the ROM's interpreter."""

from functools import cached_property
from types import FrameType
from typing import TYPE_CHECKING, NoReturn

from zxruntime.machines.base import Machine
from zxruntime.modules.module import Module
from zxruntime.modules.tracing import Tracer
from zxruntime.values.reports import Unsupported

if TYPE_CHECKING:
    from zxruntime.running.changes import Changes

_NEEDS_RUN = "which a module cannot follow: play it with zxbas2py PROGRAM --run, or else --debug"


class PokeGuard:
    """The handler for a module on its own. It stops the run before a result can go wrong."""

    def __init__(self, machine: Machine, tracer: Tracer) -> None:
        self._machine, self._tracer = machine, tracer

    def watch(self, module: Module) -> None:
        self._module = module
        self._tracer.remove(self._refuse_stale)
        vars(self).pop("changes", None)

    @cached_property
    def changes(self) -> "Changes":
        from zxruntime.running.changes import Changes

        return Changes(self._module.image.program, self._machine.dialect)

    def poked_program(self, offset: int) -> None:
        changes = self.changes
        if offset in changes.remarks:
            return
        was_changed = bool(changes.changed)
        changes.compare(self._machine.program())
        if changes.stale:
            self._tracer.add(self._refuse_stale)
        if changes.changed and not was_changed:
            text = f"the program POKEs its own line {min(changes.changed)[0]}, {_NEEDS_RUN}"
            self._machine.warn_once("poked line", text)
            self._machine.host.notify(text.replace("the", "The", 1))

    def poked_next_line(self, byte: int, value: int) -> None:
        raise Unsupported(f"the program jumps by a POKE of NXTLIN, {_NEEDS_RUN}")

    def poked_jump(self, line: int, statement: int) -> NoReturn:
        raise Unsupported(f"the program jumps by a POKE of NSPPC, {_NEEDS_RUN}")

    def _refuse_stale(self, frame: FrameType, event: str) -> None:
        if event != "line" or self._module.is_expression(frame.f_code):
            return
        logical = self._module.source_map(frame.f_code).at(frame.f_lineno)
        if logical and not self.changes.stale.isdisjoint((logical.place, logical.closed_by)):
            raise Unsupported(f"a POKE has changed this statement or its data, {_NEEDS_RUN}")
