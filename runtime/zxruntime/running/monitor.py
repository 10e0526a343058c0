"""Running a capturable module a statement at a time, so that its program can be changed.

Such a module has a state for each statement, and every variable in its class. Between two
statements it can be replaced by a new translation, on the same machine and with the same variables.
"""

from collections.abc import Callable, Generator, Mapping
from itertools import repeat
from typing import Any, NoReturn, Protocol

from zxruntime.formats.lines import Place, spans, write_line
from zxruntime.formats.state import DIRECT
from zxruntime.language.keywords import SPELLINGS, Effect, words_that
from zxruntime.machines.spectrum.sysvars import NEWPPC
from zxruntime.modules.module import Module
from zxruntime.modules.program import State
from zxruntime.modules.tracing import untraced
from zxruntime.running import current
from zxruntime.running.changes import statements_in
from zxruntime.running.failures import PlacedReport, Site
from zxruntime.running.session import Jump, Session
from zxruntime.values.arrays import flattened
from zxruntime.values.reports import Unsupported

_JUMPS = words_that(Effect.GOES_TO_LINE) | {"RETURN"}


class Translator(Protocol):
    """The translator, which `zxbas2py` passes in, since the runtime cannot import it."""

    def translate(self, area: bytes, command: bytes, variables: Mapping[str, Any]) -> Module:
        """A capturable module for a program area, with the command as its line DIRECT.

        It suits arrays and strings of the same kinds as `variables`. Raises ValueError.
        """


class At:
    """A place as the ROM keeps it, which is looked up only when it is reached.

    Statement 0 stands for the first line from that number on.
    """

    def __init__(self, line: int, statement: int) -> None:
        self.line, self.statement = line, statement

    @staticmethod
    def start_of(place: Place) -> "At":
        """A line's first statement is found even if the line is deleted."""
        line, statement = place
        return At(line, statement if statement > 1 else 0)

    def __call__(self, *variables: object) -> NoReturn:
        raise Jump(self)


class Monitor:
    def __init__(self, session: Session, translator: Translator) -> None:
        self._session, self._machine, self._translator = session, session.machine, translator
        self.place: Place = (0, 1)  # of the last statement that was begun
        self.continue_at = At(0, 0)
        self.before_statement: Callable[[Place], None] = lambda place: None
        self._command = b""
        self._typed: dict[Place, bytes] = {}  # the direct command's statements
        self._keyword = ""  # of the statement at `place`
        self._is_poked = False
        self._delay: Generator[int, None, None] | None = None  # pacing's, while a delay loop runs
        self._next_line: int | None = None  # the address that has been poked into NXTLIN

    def load(self, command: bytes | None = None) -> None:
        """Translate the machine's program as it stands, with a new command or the last one."""
        session = self._session
        if command is not None:
            self._command, self._keyword, self._next_line = command, "", None
            dialect = self._machine.dialect
            typed = statements_in(write_line(0, command, dialect), dialect)
            self._typed = {(DIRECT, number): codes for (_, number), codes in typed.items()}
        self._keep_returns_as_places()
        try:
            with untraced():  # pacing must not take the translator's libraries for the game
                area, variables = self._machine.program(), session.scope.stored()
                module = self._translator.translate(area, self._command, variables)
        except ValueError as error:
            raise Unsupported(f"the program cannot be translated again: {error}") from None
        loaded = {name: flattened(value) for name, value in variables.items()}
        session.go_on(module, loaded, session.returns, session.data.position())
        self._is_poked = False

    def continues(self) -> bool:
        """True if the direct command has a CONTINUE."""
        return any(self._keyword_at(place) == "CONTINUE" for place in self._typed)

    def after(self, place: Place) -> At:
        line, statement = place
        return (
            At(line, statement + 1) if self._machine.dialect.counts_statements else At(line + 1, 0)
        )

    def _report(self, code: str) -> PlacedReport:
        return PlacedReport(code, Site(place=self.place, is_marked=True))

    def enter(self, state: State) -> State:
        """Called before each state. Gives the state to run, which may be another."""
        session, returns = self._session, self._session.returns
        if returns and not isinstance(returns[-1], At):
            if self._keyword == "GO SUB":
                returns[-1] = self.after(self.place)
            self._keep_returns_as_places()
        is_command = False
        if isinstance(state, At):
            is_command = (state.line, state.statement) == (DIRECT, 1)
            state = self._find(state)
        state = session.lines.enter(state)
        if not (place := session.lines.place_of(state)):
            return state
        self._follow_pokes(place)
        self._declare_delay(self._keyword == "NEXT" and place == self.place)
        if place == (DIRECT, 1) and not is_command:  # the program has run off its end
            raise self._report("0")
        self.before_statement(place)
        self.place, self._keyword = place, self._keyword_at(place)
        if self._keyword == "CONTINUE":
            self._keyword = "GO TO"
            raise Jump(self.continue_at)
        return state

    def poked_program(self, offset: int) -> None:
        self._is_poked |= offset not in self._session.guard.changes.remarks

    def poked_next_line(self, byte: int, value: int) -> None:
        address = self._next_line
        if address is None:
            ends = (span.end for span in spans(self._machine.program()) if span[0] == self.place[0])
            address = self._machine.program_start + next(ends, 0)
        self._next_line = address & ~(255 << 8 * byte) | value << 8 * byte

    def poked_jump(self, line: int, statement: int) -> NoReturn:
        self._next_line = None
        raise Jump(At(line, statement))

    def _keep_returns_as_places(self) -> None:
        session = self._session
        for depth, back in enumerate(session.returns):
            if not isinstance(back, At):
                place = back and session.lines.place_of(back)
                session.returns[depth] = At.start_of(place or (DIRECT, 1))

    def _declare_delay(self, is_delay: bool) -> None:
        """Tell pacing that an empty FOR loop is running, as other modules do with `zx.paced`."""
        if self._delay and not is_delay:
            self._delay.close()
            self._delay = None
        elif is_delay and not self._delay and (paced := current.observers.get("paced")):
            self._delay = trips = paced(iter, repeat(0))
            next(trips)

    def _keyword_at(self, place: Place) -> str:
        statements = self._typed if place[0] == DIRECT else self._session.guard.changes.statements
        first = statements.get(place, b"")[:1]
        word = self._machine.dialect.charset.keywords.get(first[0], "") if first else ""
        return SPELLINGS.get(word, word)

    def _find(self, at: At) -> State:
        """The ROM's search. The statement just past a line's last leads to the next line."""
        lines, line, statement = self._session.lines, at.line, at.statement
        if statement and self._machine.dialect.counts_statements:
            if state := lines.state_at(line, statement):
                return state
            if not lines.state_at(line):
                raise self._report("N")
            self.place = line, statement - 1
            if not lines.state_at(*self.place):
                raise self._report("N")
            line += 1
        elif line > DIRECT:  # a ZX81 cannot return to a direct command
            raise self._report("B")
        if not (state := lines.state_from(line)):
            raise self._report("0")
        return state

    def _follow_pokes(self, place: Place) -> None:
        machine, changes = self._machine, self._session.guard.changes
        if self._keyword in _JUMPS or (self._keyword == "NEXT" and place <= self.place):
            self._next_line = None
            if machine.dialect.counts_statements:
                machine.set_word(NEWPPC, place[0])
        elif self._next_line is not None and place[1] == 1:
            address, self._next_line = self._next_line, None
            self.poked_jump(self._line_at(address), 0)
        if self._is_poked:
            self._is_poked = False
            changes.compare(machine.program())
        if changes.is_reshaped or place in changes.stale:
            # The ROM goes on by address, so a line that has been renumbered is still the next.
            starts = (span.start for span in spans(changes.translated) if span.number == place[0])
            numbers = {span.start: span.number for span in spans(machine.program())}
            line = numbers.get(next(starts, -1), place[0])
            self.load()
            raise Jump(At.start_of((line, place[1])))

    def _line_at(self, address: int) -> int:
        area, offset = self._machine.program(), address - self._machine.program_start
        numbers = {span.start: span.number for span in spans(area)} | {len(area): DIRECT}
        if offset not in numbers:
            raise Unsupported(f"NXTLIN is poked to {address}, where no line of the program starts")
        return numbers[offset]
