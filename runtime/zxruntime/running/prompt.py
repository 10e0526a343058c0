"""The prompt after a report. Any module takes PRINT and RUN there; `debugger.py` adds the rest."""

from collections.abc import Callable
from functools import partial
from typing import NoReturn

from zxruntime.language.commands import Command, parse_command
from zxruntime.running import trampoline
from zxruntime.running.inspection import Inspector, why_unset
from zxruntime.running.session import Jump, Session
from zxruntime.values.items import Item
from zxruntime.values.reports import Outcome, Report, Unsupported

# What a command does. It gives the report that follows, or None if there is none.
Action = Callable[[], Outcome | None]

_THE_REST = "For other commands, play it with zxbas2py PROGRAM --debug"


class Prompt:
    """The loop of report and command. It implements the host's `CommandField` protocol."""

    numeric = False

    def __init__(self, session: Session) -> None:
        self.session, self.machine = session, session.machine
        self.line = self.machine.command_line()
        self.hint = self.notice = ""
        self.draft: str | None = None
        self.outcome = Outcome()  # the program's last, which gives the exit status
        self._shown = Outcome()  # the report that is on the screen
        self.may_continue = self._continues = False

    def command_loop(self, outcome: Outcome) -> Outcome:
        """Show a report, and take commands until the player leaves. Gives the last run's end."""
        self.outcome = outcome
        self.report(outcome)
        while not self._continues and self.is_open() and (text := self._read()) is not None:
            try:
                result = self.parse(text)()
            except Report as report:
                result = Outcome(report.code)
            except KeyboardInterrupt:
                result = Outcome(self.machine.break_code)
            except Unsupported as error:
                result, self.notice, self.draft = None, str(error), ""
            if result:
                self.report(result)
        return self.outcome

    def offer_continue(self, outcome: Outcome) -> bool:
        """The prompt at a STOP that can be gone past. True if the player continues."""
        self.may_continue = True
        self.command_loop(outcome)
        return self._continues

    def is_open(self) -> bool:
        return self._shown.code is not None and self.machine.host.takes_commands

    def report(self, outcome: Outcome) -> None:
        self._shown = outcome
        self.hint = (
            "CONTINUE goes on, Esc quits" if self.may_continue else "PRINT, RUN, or Esc to quit"
        )
        self.machine.host.ended(outcome)
        if outcome.code is not None:
            self.machine.show_report(outcome)

    def parse(self, text: str) -> Action:
        """Raises ValueError, with the reason, for a command that is not taken."""
        match parse_command(text):
            case Command.EMPTY, _:
                return lambda: self._shown
            case Command.RUN, _:
                return self._run
            case Command.CONTINUE, _ if self.may_continue:
                return self._continue
            case Command.PRINT, [operands]:
                inspector = Inspector(self.session.scope, self.session.ended_calls)
                if (items := inspector.parse(operands)) is not None:
                    return partial(self._print, items)
        takes = "CONTINUE, PRINT" if self.may_continue else "PRINT of expressions"
        raise ValueError(f"This prompt takes {takes} and RUN. {_THE_REST}")

    def show(self, text: str, cursor: int, *, error: bool = False) -> None:
        self.line.show(text, cursor, error=error)

    def accepts(self, text: str) -> bool:
        try:
            self.parse(text)
        except ValueError as error:
            self.notice = str(error)
            return False
        return True

    def _read(self) -> str | None:
        text = self.machine.host.read_command(self)
        self.draft = None
        if text is not None:
            self.show(text, len(text))  # a replay must scroll the screen as the typing did
            self.line.close()
        elif self._shown.code is not None:
            self.line.close()
            self.machine.show_report(self._shown)
        return text

    def _continue(self) -> None:
        self.line.begin_command()
        self._continues = True

    def _run(self) -> Outcome:
        self.line.begin_command()
        if self.may_continue:  # the stopped program's calls are still under way
            self._restart()
        self.outcome = trampoline.run(self.session, self._restart)
        return self.outcome

    def _restart(self, *variables: object) -> NoReturn:
        """RUN, as a state. It starts where the module does."""
        session = self.session
        if session.module.image.display:  # the module goes on from a screen that is gone
            session.switch_on()
        else:
            self.machine.clear()
            session.go_on()
        raise Jump(session.module.program.main)

    def _print(self, items: list[Callable[[], Item]]) -> Outcome:
        self.line.begin_command()
        try:
            for item in items:
                self.line.print(item())
        except Report as report:
            if report.code == "2":
                self.notice = why_unset(report.detail)
            raise
        return Outcome("0")
