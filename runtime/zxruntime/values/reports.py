"""The ways in which a run ends.

Each exception is a BaseException, so that a module's own `except Exception` leaves it alone.
"""

from typing import NamedTuple


class Report(BaseException):
    """A report of the ROM's, by its character: "0" is OK, "9" STOP, "3" a wrong subscript."""

    def __init__(self, code: str, detail: str = "") -> None:
        """`detail` is for standard error, such as the name of a variable that is not set."""
        self.code, self.detail = code, detail

    def __str__(self) -> str:
        return f"report {self.code}: {self.detail}" if self.detail else f"report {self.code}"


def out_of_bounds(subscript: int, last: int) -> str:
    """The detail of report 3."""
    return f"subscript {subscript} is not from 1 to {last}"


class Unsupported(BaseException):
    """The program needs something that the runtime lacks. The message names it."""


class MissingRoutine(Unsupported):
    """Machine code needs a part of the ROM that the runtime lacks."""


class MissingFile(Unsupported):
    """LOAD has found nothing. The arguments are the message, and the name that it looked for."""

    def __str__(self) -> str:
        return str(self.args[0])


class Finished(BaseException):
    """The run ends with no report: NEW, the end of a script, or a closed window."""


class Restart(BaseException):
    """The player asks for the game to start afresh."""


class Outcome(NamedTuple):
    """How a run ended."""

    code: str | None = None  # the report, if there is one
    line: int = 0
    statement: int = 1
    message: str = ""  # for standard error
    status: int = 0  # the exit status
    cause: Unsupported | None = None  # of a failure that has no report
