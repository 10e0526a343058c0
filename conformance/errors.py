"""The errors that the conformance commands explain in a line, with no traceback."""

import shutil
import sys
from collections.abc import Callable
from typing import NoReturn

NO_VERDICT = 2  # the exit status of a command that could not make its comparison


class CannotCheck(Exception):
    """A ROM, a repository or a tool is missing, or the input cannot be used."""


def require_program(name: str, purpose: str) -> None:
    if not shutil.which(name):
        raise CannotCheck(f"{name} is needed {purpose}: install it (Debian: apt install {name})")


def run_command(main: Callable[[], int | None]) -> NoReturn:
    """Exit with the status that `main` returns."""
    try:
        sys.exit(main())
    except (CannotCheck, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(NO_VERDICT)
    except KeyboardInterrupt:
        sys.exit(130)
