"""`--debug`: the machine's whole prompt, with steps and breakpoints.

A direct command is translated with the program, as one more line, and the module is entered there.
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NoReturn, Protocol

from zxruntime.formats import lines
from zxruntime.formats.lines import Place
from zxruntime.formats.state import DIRECT
from zxruntime.hosts.options import Controls
from zxruntime.language.commands import Command, parse_command
from zxruntime.modules.markers import written
from zxruntime.modules.tracing import untraced
from zxruntime.running import trampoline
from zxruntime.running.monitor import At, Monitor, Translator
from zxruntime.running.prompt import Action, Prompt
from zxruntime.running.session import Session
from zxruntime.values.reports import Outcome, Unsupported

_HIGHEST_TYPED = 9999
_HELP = (
    "Type any command or line. Also: STEP, BREAK 100 (stop at that line), BREAK OFF,"
    " EDIT 100, and SAVE alone, which writes the listing"
)
_UNSAVED = "The changed lines are not saved. SAVE at the prompt keeps them; quit again to lose them"


class DebugServices(Translator, Protocol):
    """The services that `zxbas2py` provides to the runtime for `--debug`."""

    def tokenise(self, text: str, area: bytes, names: Iterable[str]) -> bytes:
        """The codes of a typed line, among a program's and its variables' names.

        Raises ValueError, with the reason, if it fails the syntax check.
        """

    def spell(self, codes: bytes, statement: int | None = None) -> str:
        """A line, or one of its statements, as it would be typed."""

    def save(self, area: bytes) -> str:
        """Write a listing, and give its name. Raises ValueError."""


class _Paused(BaseException):
    """A step is over, a breakpoint has been reached, or BREAK has come between two statements."""


class Debugger(Prompt):
    def __init__(self, session: Session, workbench: DebugServices, controls: Controls) -> None:
        controls.debugging = True
        super().__init__(session)
        self._workbench, self._controls = workbench, controls
        self._breakpoints: set[Place] = set()
        self.unsaved_lines: list[str] = []  # as they were typed
        # In SAVE's place, this takes each line, and whether it begins a new program.
        self.keep: Callable[[int, bytes, bool], None] | None = None
        self._edited: bytes | None = None  # the program after the last line that was typed

    def run_then_prompt(self) -> Outcome:
        """Run the program that the machine was switched on with. A restart keeps typed lines."""
        self.line, self.draft = self.machine.command_line(), None
        try:
            outcome = self._start()
        except Unsupported as error:
            outcome = Outcome(message=str(error))
        return self.command_loop(outcome)

    def _start(self) -> Outcome:
        self._monitor = self.session.monitor = Monitor(self.session, self._workbench)
        self._monitor.before_statement = self._before_statement
        self._is_stepping = self._may_pause = False
        self._paused_at: Place | None = None  # the statement before which the program has stopped
        self._paused_memory: bytes | None = None  # as it was, until a command may have changed it
        if self._edited is None:
            self._may_pause = True
            return self._play(None)
        self.machine.store_program(self._edited)
        return self._command(self._codes("RUN"))

    def is_open(self) -> bool:
        return self.machine.host.takes_commands

    def report(self, outcome: Outcome) -> None:
        super().report(outcome)
        self.hint = "Type a command, or HELP"
        if self._paused_at and self._paused_memory:
            text = self._workbench.spell(self._line(self._paused_at[0]), self._paused_at[1])
            self.hint = f"Next {written(self._paused_at)} {text}"
        elif outcome.code is None:
            self.notice, self.draft = outcome.message, ""

    def parse(self, text: str) -> Action:
        step = partial(self._resume, is_stepping=True)
        actions: dict[Command | None, Action] = {
            Command.EMPTY: step if self._is_stepping else partial(self._list, None),
            Command.CONTINUE: self._continue_program,
            Command.STEP: step,
            Command.SAVE: self._save,
            Command.HELP: partial(self._say, _HELP),
            Command.BREAKPOINTS: partial(self._set_breakpoints, self._breakpoints),
            Command.BREAK_OFF: partial(self._set_breakpoints, set()),
        }
        command, operands = parse_command(text)
        match command, operands:
            case Command.NUMBERED_LINE, [number, rest]:
                if not 1 <= int(number) <= _HIGHEST_TYPED:
                    raise ValueError(f"A line's number is from 1 to {_HIGHEST_TYPED}")
                codes = self._codes(rest) if rest.strip() else b""
                return partial(self._change, int(number), codes)
            case Command.EDIT | Command.BREAK_AT, [line, statement]:
                if not (codes := self._line(int(line))):
                    raise ValueError(f"There is no line {int(line)}")
                if command is Command.EDIT:
                    return partial(self._edit, int(line), codes)
                place = int(line), int(statement or 1)
                return partial(self._set_breakpoints, self._breakpoints | {place})
        return actions.get(command) or partial(self._command, self._codes(text))

    def _codes(self, text: str) -> bytes:
        area, names = self.machine.program(), self.session.scope.stored()
        with untraced():
            return self._workbench.tokenise(text, area, names)

    def _line(self, number: int) -> bytes:
        held = lines.read_lines(self.machine.program(), self.machine.dialect)
        return next((codes for span, codes in held if span.number == number), b"")

    # Running

    def _command(self, codes: bytes) -> Outcome:
        dialect = self.machine.dialect
        self.line.begin_command()
        self._paused_memory, self._is_stepping = None, False
        if not dialect.counts_statements and codes[0] == lines.keyword_code("INPUT", dialect):
            return Outcome("8")
        self._monitor.load(codes)
        # CONTINUE must not stop again at the breakpoint that it goes on from.
        self._may_pause = self._paused_at is None or not self._monitor.continues()
        return self._play(At(DIRECT, 1))

    def _continue_program(self) -> Outcome:
        """CONTINUE. A pause is not the machine's own stop, so after one the screen is kept."""
        if self._paused_memory:
            return self._resume(is_stepping=False)
        return self._command(self._codes("CONTINUE"))

    def _resume(self, *, is_stepping: bool) -> Outcome:
        if self._paused_memory:
            self.line.put_back(self._paused_memory)
        else:
            self.line.begin_command()
            self._monitor.load(self._codes("CONTINUE"))
        self._paused_memory, self._is_stepping, self._may_pause = None, is_stepping, False
        return self._play(self._monitor.continue_at)

    def _before_statement(self, place: Place) -> None:
        if place[0] != DIRECT:
            if self._may_pause and (self._is_stepping or place in self._breakpoints):
                self._pause(place)
            self._may_pause, self._paused_at = True, None
        try:
            self._controls.check()
        except KeyboardInterrupt:
            if place[0] != DIRECT:
                self._is_stepping = False
                self._pause(place)
            raise

    def _pause(self, place: Place) -> NoReturn:
        self._paused_at, self._paused_memory = place, bytes(self.machine.memory)
        self._monitor.continue_at = At.start_of(place)
        raise _Paused

    def _play(self, start: At | None) -> Outcome:
        monitor = self._monitor
        try:
            outcome = trampoline.run(self.session, start)
        except _Paused:
            outcome = Outcome(self.machine.break_code, *monitor.place)
        else:
            place, self._is_stepping = (outcome.line, outcome.statement), False
            if outcome.line not in (0, DIRECT) and outcome.code != "0":
                monitor.continue_at = monitor.after(place) if outcome.code == "9" else At(*place)
        if outcome == Outcome() and not self.machine.program():  # NEW
            self.session.go_on()
        if outcome.line == DIRECT:
            return outcome._replace(line=0, message="" if outcome.code else outcome.message)
        self.outcome = outcome
        return outcome

    # Editing

    def _change(self, number: int, codes: bytes) -> None:
        area, dialect = self.machine.program(), self.machine.dialect
        start = lines.offset_of(area, number)
        span = next(lines.spans(area[start:]), None)
        end = start + span.end if span and span.number == number else start
        new = lines.write_line(number, codes, dialect) if codes else b""
        if (changed := area[:start] + new + area[end:]) != area:
            self.machine.store_program(changed)
            self._edited = changed
            if self.keep:
                self.keep(number, codes, not area)
            else:
                self._controls.unsaved = _UNSAVED
                self.unsaved_lines.append(f"{number} {self._workbench.spell(codes)}".strip())
        self._list(number)

    def _list(self, number: int | None) -> None:
        self._paused_memory, self._is_stepping = None, False
        self.line.list_around(number)
        self.draft = ""

    def _edit(self, number: int, codes: bytes) -> None:
        self.draft = f"{number} {self._workbench.spell(codes)}"

    def _save(self) -> None:
        try:
            with untraced():
                name = self._workbench.save(self._edited or self.machine.program())
        except ValueError as error:
            raise Unsupported(str(error)) from None
        self._controls.unsaved, self.unsaved_lines = "", []
        self._say(f"Saved {name}")

    def _set_breakpoints(self, breakpoints: set[Place]) -> None:
        self._breakpoints = breakpoints
        places = ", ".join(map(written, sorted(breakpoints)))
        self._say(f"It stops before {places}" if places else "It has no breakpoints")

    def _say(self, text: str) -> None:
        self.notice, self.draft = text, ""
