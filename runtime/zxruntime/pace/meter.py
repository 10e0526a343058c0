"""The clock of the real machine: it adds up what each statement would have cost there."""

from collections import Counter
from collections.abc import Mapping
from types import CodeType, FrameType
from typing import Protocol

from zxruntime.language.dialects import ZX81
from zxruntime.machines.base import Machine
from zxruntime.machines.zx81.layout import CDFLAG, SLOW_WANTED, SLOWDOWN
from zxruntime.modules.frames import game_calls
from zxruntime.modules.module import Module
from zxruntime.modules.tracing import Tracer
from zxruntime.pace.bytecode import CodeStatement
from zxruntime.pace.layout import ProgramLayout, Work
from zxruntime.pace.prices import PRICES
from zxruntime.pace.work import WorkCounter

_UNTRACED_CALL = 0.0075  # seconds: the average work of the statements around a `zx.` call


class PacedRun(Protocol):
    """The part of a `Session` that pacing uses."""

    machine: Machine
    module: Module  # LOAD changes it to the tape's next program
    tracer: Tracer


class Meter:
    def __init__(self, run: PacedRun, prices: Mapping[str, float] | None = None) -> None:
        """`prices` are in microseconds."""
        self.seconds = 0.0
        self.variable_count = 0
        self._running: CodeStatement | None = None
        self._last: CodeStatement | None = None  # the latest that has a place
        self.machine, self._run = run.machine, run
        is_zx81 = self.machine.dialect is ZX81
        self._prices = prices or {kind: pair[1 if is_zx81 else 0] for kind, pair in PRICES.items()}
        self._memory = self.machine.memory
        self._slow_bit = SLOW_WANTED if is_zx81 else 0
        self._module: Module | None = None  # analysed when it is first paced
        self._code: CodeType | None = None  # of the latest event

    def charge(self, kind: str, amount: float = 1) -> None:
        self.add(self._prices.get(kind, 0) * (float(amount) * 1e-6))

    def add(self, seconds: float) -> None:
        self.seconds += seconds * SLOWDOWN if self._memory[CDFLAG] & self._slow_bit else seconds

    def charge_if_untraced(self) -> bool:
        """If another tool has the tracer, charge a `zx.` call for its statements, and give True."""
        if is_untraced := not self._run.tracer.install():
            self.add(_UNTRACED_CALL)
        return is_untraced

    def on_event(self, frame: FrameType, event: str) -> None:
        """The tracer's listener. Each cost is cached by the statement and the one before it."""
        if event != "line":
            return
        if frame.f_code is not self._code:
            self._enter(frame)
        if (statement := self._entries.get(frame.f_lasti)) is None:
            return
        before, self._running = self._running, statement
        if before and statement.head is before:
            return  # the loop is starting, and not coming round
        last = self._last
        if statement in self._places:
            self._last = statement
        else:
            last = None
        if (cost := self._costs.get((last, statement))) is None:
            work = self._counter.work_of(statement, frame)
            if last:
                work += self._layout.passage(last, statement)
            cost = self._costs[last, statement] = self._price(work)
        self.add(cost)

    def _enter(self, frame: FrameType) -> None:
        code, module = frame.f_code, self._run.module
        if module is not self._module:
            self._analyse(module)
        if id(code) not in self._entries_by_code:
            # A library, a comprehension or a file's top level is no part of the BASIC program.
            is_function = code.co_name == "<lambda>" or not code.co_name.startswith("<")
            is_counted = is_function and module.owns(frame.f_globals)
            statements = self._layout.statements(code) if is_counted else []
            self._entries_by_code[id(code)] = code, {at: s for s in statements for at in s.entry}
        self._code, self._entries = self._entries_by_code[id(code)]

    def _analyse(self, module: Module) -> None:
        self._module, self._layout = module, ProgramLayout(module, self.machine.dialect)
        self._counter = WorkCounter(self._layout, self.machine.dialect)
        self._places = self._layout.places
        self.variable_count = len(self._layout.variable_ranks)
        # By `id`: each code object, with the statement that begins at each offset.
        self._entries_by_code: dict[int, tuple[CodeType, dict[int, CodeStatement]]] = {}
        self._costs: dict[tuple[CodeStatement | None, CodeStatement], float] = {}
        self._last = None

    def _price(self, work: Work) -> float:
        return sum((self._prices.get(kind, 0) * (n * 1e-6) for kind, n in work.items()), 0.0)

    def charge_delay(self, trips: float) -> None:
        """The NEXTs of an empty FOR loop. The tracer may have been off when it began."""
        if frame := next(game_calls(), None):
            self._enter(frame)  # to count the variables
        self.charge_trips(Counter(next=1, variable_search=self.variable_count // 2), trips)

    def charge_trips(self, trip: Work, trips: float) -> None:
        """A loop that one call stands for. Each trip does this work, and searches for its line."""
        if frame := next(game_calls(), None):
            self._enter(frame)
            start = max((at for at in self._entries if at <= frame.f_lasti), default=None)
            if start is not None:
                trip = trip + self._layout.search_for(self._entries[start])
        self.add(self._price(trip) * max(int(trips), 0))
