"""A run in progress: a machine, and the state of the module that is running on it."""

import sys
from collections.abc import Mapping, Sequence
from types import FrameType
from typing import TYPE_CHECKING, Any, NoReturn

from zxruntime.formats.lines import Place
from zxruntime.machines.base import PokeHandler
from zxruntime.machines.host import Host
from zxruntime.modules.frames import game_calls
from zxruntime.modules.markers import written
from zxruntime.modules.module import Module
from zxruntime.modules.program import State
from zxruntime.modules.scope import ModuleScope
from zxruntime.modules.tracing import Tracer
from zxruntime.running.data import DataReader
from zxruntime.running.failures import NOWHERE
from zxruntime.running.lines import Lines
from zxruntime.running.loading import ProgramLoader, entry_state
from zxruntime.running.pokes import PokeGuard
from zxruntime.running.traps import Trap
from zxruntime.values.arithmetic import Arithmetic
from zxruntime.values.reports import Report

if TYPE_CHECKING:
    from zxruntime.running.monitor import Monitor
    from zxruntime.values.evaluator import Evaluator


class Jump(BaseException):
    """Abandon every call, and go on at a state."""

    def __init__(self, state: State) -> None:
        super().__init__("the program has jumped out of this call: start it with `run`")
        self.state = state


class Session:
    """Implements the machine's `Running` protocol. `trampoline.run` runs the program."""

    def __init__(self, first: Module, host: Host, rom: bytes = b"") -> None:
        self.first, self.machine = first, first.program.machine()
        self.machine.host, self.machine.rom, self.machine.running = host, rom, self
        self.tracer = Tracer()
        self.loader = ProgramLoader(first)
        self.guard = PokeGuard(self.machine, self.tracer)
        self.monitor: Monitor | None = None  # only if a translator is at hand
        self.switch_on()

    def switch_on(self) -> None:
        self.has_run = False
        self.trap = Trap(self.machine)
        self.go_on(self.first)
        self.machine.switch_on(self.first.image)
        self.deepest_gosub = self.machine.capacity() // self.machine.return_size

    def go_on(
        self,
        module: Module | None = None,
        variables: Mapping[str, Any] | None = None,
        returns: Sequence[State | None] = (),
        data_position: tuple[int, int] = (0, 0),
    ) -> None:
        """Replace the program's state, and the module if one is given. The machine is untouched.

        Switching on, RUN, LOAD and a new translation all go through here, and differ only in
        what they carry over.
        """
        if module:
            self._bind(module)
        else:
            self.scope.forget()
        self.scope.set(variables or {})
        self.returns = list(returns)  # the explicit GO SUB stack
        self.data.restore(*data_position)
        self.ended_calls: list[FrameType] = []  # at the last report, innermost first

    def _bind(self, module: Module) -> None:
        machine, program = self.machine, module.program
        machine.arithmetic = Arithmetic(machine.dialect, program.exact, not program.float_answers)
        self.module, self.keys, self.issue_2 = module, program.keys, program.issue_2
        self.scope = ModuleScope(module, machine)
        self.code_sees_variables = program.code_sees_variables
        self.data = DataReader(program.data, self.scope.arguments)
        self.lines = Lines(program.lines)
        self.guard.watch(module)

    # What the machine and the host ask for

    @property
    def pokes(self) -> PokeHandler:
        return self.monitor or self.guard

    @property
    def answers(self) -> "Evaluator":
        return self.scope.typed_evaluator

    def admits(self, answer: str) -> bool:
        from zxruntime.running.answers import admits

        return admits(answer, self.answers, self.module, self.machine)

    def traps_errors(self) -> bool:
        return self.trap.is_armed

    def position(self) -> Place:
        logical = self.module.first_marked((frame, frame.f_lineno) for frame in game_calls())
        return (logical and logical.place) or self.lines.place or NOWHERE

    def printed(self, items: str) -> str | None:
        from zxruntime.running.inspection import Inspector

        return Inspector(self.scope, self.ended_calls, harmless=True).as_text(items)

    def warn(self, text: str) -> None:
        line, _ = place = self.position()
        where = f"BASIC line {written(place)}: " if line else ""
        print(f"{self.module.name}: {where}warning: {text}", file=sys.stderr)

    def call_code(self, address: int, a: int | None = None) -> int:
        from zxruntime import machine_code

        return machine_code.call(self.machine, address, a)

    def run_next_program(self, index: int) -> NoReturn:
        module = self.loader.load(index)
        self.trap = Trap(self.machine)
        self.go_on(module)
        self.machine.replace_program(module.image)
        raise Jump(module.program.main)

    def resume(self, line: int | None, variables: Mapping[str, Any]) -> NoReturn:
        dialect = self.machine.dialect
        state = None if line is None else entry_state(self.module, self.lines, line, dialect)
        self.go_on(variables=variables, returns=self.returns)
        raise Report("0") if state is None else Jump(state)
