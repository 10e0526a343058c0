"""The calls of a module whose local variables can be seen."""

import sys
from types import FrameType

from zxruntime.running.module import Module, is_routine


class LiveCalls:
    """GO SUBs nest thousands deep, so the stack is not walked afresh for each variable.

    While a call lives, those around it stay the same. So a walk ends at the first call that an
    earlier one has met.
    """

    def __init__(self, module: Module) -> None:
        self._namespace = module.namespace
        # The routines' calls that have been met, outermost first, each with those that it can see.
        self._met: dict[FrameType, tuple[FrameType, ...]] = {}

    def visible(self) -> tuple[FrameType, ...]:
        """Innermost first. A FN is seen only from directly inside it."""
        met = self._met
        new: list[FrameType] = []
        function: tuple[FrameType, ...] = ()
        frame: FrameType | None = sys._getframe(1)
        while frame and frame not in met:
            if frame.f_globals is self._namespace:
                if is_routine(frame.f_code):
                    new.append(frame)
                elif not (new or function or frame.f_code.co_name.startswith("<")):
                    function = (frame,)
            frame = frame.f_back
        while met and next(reversed(met)) is not frame:  # these have returned
            met.popitem()
        seen = met[frame] if frame else ()
        for call in reversed(new):
            code = call.f_code
            if code.co_varnames or code.co_cellvars:  # it hides an outer call of the same routine
                seen = (call, *(outer for outer in seen if outer.f_code is not code))
            met[call] = seen
        return function + seen
