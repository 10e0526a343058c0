"""One run: a machine, and the module that is running on it."""

import sys
from collections.abc import Callable, Mapping
from functools import cached_property
from types import FrameType
from typing import TYPE_CHECKING, Any, NoReturn, Protocol

from zxruntime.formats.lines import keyword_code, read_lines
from zxruntime.machines.host import Host
from zxruntime.modules.frames import calls_left, game_calls, is_game, next_call
from zxruntime.modules.markers import written
from zxruntime.modules.module import Module
from zxruntime.modules.program import Place, State
from zxruntime.modules.scope import Scope, TypedScope
from zxruntime.modules.tracing import Tracer
from zxruntime.running import current, failures
from zxruntime.running.data import DataReader
from zxruntime.running.failures import Site
from zxruntime.running.lines import Lines
from zxruntime.running.random_numbers import rnd
from zxruntime.running.traps import Trap
from zxruntime.values.arithmetic import arithmetic_for
from zxruntime.values.arrays import flattened
from zxruntime.values.reports import Finished, Outcome, Report, Unsupported
from zxruntime.values.room import room

if TYPE_CHECKING:
    from zxruntime.running.changes import Changes
    from zxruntime.running.inspection import Inspector
    from zxruntime.values.evaluator import Evaluator

# Python frames for one GO SUB at most: the routine, zx.follow and one of its states.
_FRAMES_A_CALL = 3
_SPARE_FRAMES = 2000
_GOOD_ENDS = ("0", "9")
_NOWHERE = (0, 1)
_NEEDS_RUN = "which a module cannot follow: play it with zxbas2py PROGRAM --run, or else --debug"


class Jump(BaseException):
    """Abandon every call, and go on at a state."""

    def __init__(self, state: State) -> None:
        super().__init__("the program has jumped out of this call: start it with `run`")
        self.state = state


class NextModule(BaseException):
    """A further program of the tape has called `zx.run`, and takes over the machine."""

    def __init__(self, module: Module) -> None:
        self.module = module


class PlacedReport(Report):
    """A report for a statement that is no longer running."""

    def __init__(self, code: str, site: Site) -> None:
        super().__init__(code)
        self.site = site


class Follower(Protocol):
    """With a translator at hand, this follows a program that steers or changes itself."""

    def enter(self, state: State) -> State:
        """A state is about to run. Gives it, or the one to run instead."""

    def poked_line(self) -> None: ...

    def poked_next_line(self, byte: int, value: int) -> None: ...

    def jump(self, line: int, statement: int) -> NoReturn: ...


class Session:
    """This is the machine's `Running`."""

    def __init__(self, first: Module, host: Host, rom: bytes = b"") -> None:
        self.first, self.machine = first, first.program.machine()
        self.machine.host, self.machine.rom = host, rom
        self.loading = False  # while a further program's file is executed
        self.monitor: Follower | None = None
        self.keeps_locals = False  # for a prompt
        self.tracer: Tracer | None = None
        self.switch_on()

    def _enter(self, module: Module) -> None:
        machine, program = self.machine, module.program
        self.module, self.scope = module, Scope(program, machine, module.is_expression)
        self.data = DataReader(program.data, self.scope.arguments)
        self.lines = Lines(program.lines)
        self.returns: list[State | None] = []  # the explicit GO SUB stack
        self.trap = Trap(machine, self.lines)
        self._calls_left: list[FrameType] = []  # by the last report, innermost first
        for cached in "evaluator", "_answers", "changes":
            self.__dict__.pop(cached, None)
        machine.running = self
        machine.arithmetic = arithmetic_for(
            machine.dialect, program.exact, not program.float_answers
        )
        room.use(machine.dialect, machine.capacity)
        current.use(self)

    def switch_on(self) -> None:
        self.played = False  # since the machine was last switched on
        self._enter(self.first)
        self.machine.switch_on(self.first.image)
        self.deepest = self.machine.capacity() // self.machine.return_size

    def go_on_in(self, module: Module) -> None:
        """Take another translation of the program, and keep all that is under way."""
        variables, returns, data = self.variables(), self.returns, self.data.position()
        lines, trap = self.lines, self.trap
        self._enter(module)
        lines.use(module.program.lines)
        self.lines, self.trap = lines, trap
        self.set_variables(
            {n: flattened(v) if type(v) is list else v for n, v in variables.items()}
        )
        self.returns = returns
        self.data.restore(*data)

    def run_again(self, *variables: object) -> NoReturn:
        """A typed RUN, as a state. It starts where the module does."""
        if self.module.image.display:  # the module goes on from a screen that is gone
            self.switch_on()
        else:
            self.machine.clear()
            self.forget_returns()
            self.data.restore(0)
        raise Jump(self.module.program.main)

    # From a state to the end of the run

    def play(self, start: State | None = None) -> Outcome:
        """Run from `main`, or from another state, to the end."""
        self.played = True
        limit = sys.getrecursionlimit()
        sys.setrecursionlimit(self.deepest * _FRAMES_A_CALL + _SPARE_FRAMES)
        try:
            going: State | Outcome = start or self.module.program.main
            while not isinstance(going, Outcome):
                going = self._follow(going)
            return going
        finally:
            sys.setrecursionlimit(limit)

    def _follow(self, state: State) -> State | Outcome:
        """The trampoline. It gives the end of the run, or a state to start again from."""
        enter, arguments = (self.monitor or self.lines).enter, self.scope.arguments
        has_lines = bool(self.module.program.lines)
        first, self._calls_left = state, []
        first_call = next_call() if self.keeps_locals and not self.monitor else []
        try:
            while True:
                if has_lines:
                    state = enter(state)
                if (following := state(*arguments)) is None:
                    self._calls_left = first_call if state is first else []
                    return Outcome("0", *self._end_of(state).place or _NOWHERE)
                state = following
        except Jump as jump:
            return jump.state
        except NextModule as arrival:
            return self._take_over(arrival.module)
        except Finished:
            return Outcome()
        except Unsupported as error:
            return self._refusal(str(error), self._site(error, state))
        except Report as report:
            return self._reported(report, report, state)
        except KeyboardInterrupt as error:
            return self._reported(Report(self.machine.break_code), error, state)
        except Exception as error:
            meant = failures.report_for(error, self.module, self.scope, trapped=self.trap.is_armed)
            if not meant:
                raise
            return self._reported(meant, error, state)

    def _end_of(self, state: State) -> Site:
        if last := self.module.last_marked(state):
            return Site.at(*last)
        return Site()

    def _site(self, error: BaseException, state: State) -> Site:
        # One call of each function, since a browser cannot free thousands in one go.
        calls = {frame.f_code: frame for frame, _ in reversed(calls_left(error))}
        self._calls_left = [call for call in reversed(calls.values()) if is_game(call.f_globals)]
        if isinstance(error, PlacedReport):
            return error.site
        site = failures.site_of(error, self.module) or self._end_of(state)
        return site._replace(place=site.place or self._end_of(state).place)

    def _reported(self, report: Report, error: BaseException, state: State) -> State | Outcome:
        code, site = report.code, self._site(error, state)
        if code != "0":
            try:
                if handler := self.trap.spring(code, site.place or self.lines.place or _NOWHERE):
                    return handler
            except Unsupported as refused:
                return self._refusal(str(refused), site)
        if code in _GOOD_ENDS:
            return Outcome(code, *site.place or _NOWHERE)
        message = f"report {code}, {self.machine.describe(code)}"
        if detail := failures.detail_of(report, error, self.module):
            message += f": {detail}"
        return self._refusal(message, site)._replace(code=code)

    def _refusal(self, message: str, site: Site) -> Outcome:
        source = self.module.file_name(site.path or self.module.path)
        if site.row and not self.monitor:  # its module is in no file
            source += f":{site.row}"
        if site.place and site.is_marked:
            source += f": BASIC line {written(site.place)}"
        return Outcome(None, *site.place or _NOWHERE, f"{source}: {message}", 1)

    # What the machine asks for

    def _evaluator_in(
        self, scope: Scope | TypedScope, instead: Mapping[str, Callable[..., Any]] | None = None
    ) -> "Evaluator":
        from zxruntime.values.evaluator import Evaluator

        machine = self.machine
        functions = {"RND": rnd, **machine.functions(), **(instead or {})}
        return Evaluator(machine.dialect, machine.arithmetic, functions, scope)

    @cached_property
    def evaluator(self) -> "Evaluator":
        return self._evaluator_in(self.scope)

    @cached_property
    def _answers(self) -> "Evaluator":
        return self._evaluator_in(TypedScope(self.scope))

    def inspector(self, instead: Mapping[str, Callable[..., Any]] | None = None) -> "Inspector":
        """It sees the fields, and the locals of the calls that are live or that a report left."""
        from zxruntime.running.inspection import Inspector, scope_with

        calls = [call for call in self._calls_left if not self.module.is_expression(call.f_code)]
        return Inspector(self._evaluator_in(scope_with(self.scope, calls), instead))

    def printed(self, command: str) -> str | None:
        from zxruntime.running.inspection import harmless_functions

        return self.inspector(harmless_functions(self.machine)).as_text(command)

    def variables(self) -> dict[str, Any]:
        return self.scope.stored()

    def set_variables(self, values: Mapping[str, Any]) -> None:
        self.scope.set(values)

    def forget_variables(self) -> None:
        self.scope.forget()

    def forget_returns(self) -> None:
        self.returns.clear()

    def function_arguments(self) -> dict[str, Any]:
        return self.scope.function_arguments()

    def call_code(self, address: int, a: int | None = None) -> int:
        from zxruntime import machine_code

        return machine_code.call(self.machine, address, a)

    def warn(self, text: str) -> None:
        line, _ = place = self.position()
        where = f"BASIC line {written(place)}: " if line else ""
        print(f"{self.module.name}: {where}warning: {text}", file=sys.stderr)

    @property
    def keys(self) -> Mapping[str, str]:
        return self.module.program.keys

    @property
    def issue_2(self) -> bool:
        return self.module.program.issue_2

    def traps_errors(self) -> bool:
        return self.trap.is_armed

    def position(self) -> Place:
        logical = self.module.first_marked((frame, frame.f_lineno) for frame in game_calls())
        return (logical and logical.place) or self.lines.place or _NOWHERE

    def tokenise(self, typed: str) -> str:
        return typed if typed.isdigit() else self._answers.tokeniser.join_keywords(typed)

    def is_expression(self, text: str) -> bool:
        return self._answers.is_number(text)

    def admits(self, answer: str) -> bool:
        from zxruntime.running.answers import lost_name

        if answer.isdigit() or not self.module.program.hidden_names:
            return True
        if name := lost_name(answer, self._answers, self.module):
            text = f"an answer cannot use {name} here, except with --exact: type a number"
            self.machine.warn_once(f"answer {name}", text)
            self.machine.host.notify(text.replace("an", "An", 1))
        return not name

    def evaluate(self, text: str) -> float:
        return self._answers.number(text)

    def evaluate_string(self, text: str) -> str:
        return self._answers.string(text)

    # POKEs that steer or change the program

    @cached_property
    def changes(self) -> "Changes":
        from zxruntime.running.changes import Changes

        return Changes(self.module.image.program, self.machine.dialect)

    def poked_program(self, offset: int) -> None:
        if offset in self.changes.remarks:
            return
        if self.monitor:
            self.monitor.poked_line()
            return
        was_changed = bool(self.changes.changed)
        self.changes.compare(self.machine.program())
        if self.changes.stale and self.tracer:
            self.tracer.remove(self._refuse_stale)  # it may be listening already
            self.tracer.add(self._refuse_stale)
        if self.changes.changed and not was_changed:
            text = f"the program POKEs its own line {min(self.changes.changed)[0]}, {_NEEDS_RUN}"
            self.machine.warn_once("poked line", text)
            self.machine.host.notify(text.replace("the", "The", 1))

    def _refuse_stale(self, frame: FrameType, event: str) -> None:
        if event != "line" or self.module.is_expression(frame.f_code):
            return
        logical = self.module.source_map(frame.f_code).at(frame.f_lineno)
        if logical and not self.changes.stale.isdisjoint((logical.place, logical.closed_by)):
            raise Unsupported(f"a POKE has changed this statement or its data, {_NEEDS_RUN}")

    def poked_next_line(self, byte: int, value: int) -> None:
        if not self.monitor:
            raise Unsupported(f"the program jumps by a POKE of NXTLIN, {_NEEDS_RUN}")
        self.monitor.poked_next_line(byte, value)

    def poked_jump(self, line: int, statement: int) -> NoReturn:
        if not self.monitor:
            raise Unsupported(f"the program jumps by a POKE of NSPPC, {_NEEDS_RUN}")
        self.monitor.jump(line, statement)

    # LOAD

    def run_next_program(self, index: int) -> NoReturn:
        """The tape is still the first module's, so `index` counts from there."""
        names = self.first.program.next_programs
        if index >= len(names):
            raise Unsupported("LOAD has reached a program on the tape that was not translated")
        path = self.first.beside(names[index])
        try:
            code = self.first.load(path)
        except OSError:
            needed = f"LOAD needs the tape's next program, {names[index]}"
            raise Unsupported(f"{needed}, which cannot be read: keep it beside the game") from None
        self.loading = True
        try:
            exec(code, {"__name__": "__main__", "__file__": path, "__loader__": self.first.loader})
        finally:
            self.loading = False
        raise Unsupported(f"the tape's next program, {names[index]}, does not call zx.run")

    def _take_over(self, module: Module) -> State | Outcome:
        self._enter(module)
        try:
            image = self.module.image
        except ValueError as error:
            return self._refusal(str(error), Site())
        self.machine.replace_program(image)
        return self.module.program.main

    def resume(self, line: int | None, variables: Mapping[str, Any]) -> NoReturn:
        state = None if line is None else self._entry(line)
        self.forget_variables()
        self.set_variables(variables)
        self.data.restore(0)
        raise Report("0") if state is None else Jump(state)

    def _entry(self, line: int) -> State | None:
        """`lines` may hold only some lines, so only REMs may lie before the one found."""
        entry, dialect = self.lines.number_from(line), self.machine.dialect
        remark = bytes([keyword_code("REM", dialect)])
        for span, codes in read_lines(self.module.image.program, dialect):
            is_passed = line <= span.number and (entry is None or span.number < entry)
            if is_passed and not codes.startswith(remark):
                raise Unsupported(
                    f"the saved game goes on at line {line}, where this module cannot be entered:"
                    " translate the saved file instead"
                )
        return self.lines.state_from(line)
