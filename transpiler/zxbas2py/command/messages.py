"""What the command says. Results go to standard output, and all else to standard error."""

import errno
import os
import re
import shlex
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from zxbas2py.errors import CommandError, TranslationError

DEBUG_VARIABLE = "ZXBAS2PY_TRACEBACK"
BAD_INPUT, INTERNAL_FAULT = 1, 70  # exit statuses; 70 is EX_SOFTWARE

# Controls, line separators, changes of writing direction, and the bytes of a file name that are
# not text. Each is replaced by one character, so that a caret still lines up.
_UNSAFE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


@contextmanager
def trying_to(action: str) -> Iterator[None]:
    """Turn an OSError into a CommandError, such as "cannot read it: No such file"."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise CommandError(f"cannot {action}: {error.strerror or error}") from None


def shown(text: object) -> str:
    """The text on one line, with no terminal control characters."""
    return _UNSAFE.sub("\ufffd", str(text))


def shown_lines(text: str) -> str:
    return "\n".join(map(shown, text.split("\n")))


def as_argument(path: object) -> str:
    """A path as it must be typed in a command."""
    text = shown(path)
    if text.startswith("-"):
        text = os.path.join(os.curdir, text)
    if os.name == "nt":
        return f'"{text}"' if " " in text else text
    return shlex.quote(text)


def say(text: str) -> None:
    if sys.stderr is not None:
        print(shown_lines(text), file=sys.stderr)


def send(text: str) -> None:
    """Write a result, in UTF-8 whatever the locale, so that a redirected one reads back."""
    if sys.stdout is None:
        raise CommandError("cannot write to standard output: it is closed")
    try:
        sys.stdout.buffer.write(text.encode())
        sys.stdout.buffer.flush()
    except OSError as error:
        # Python would try to flush again as it exits, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno in (errno.EPIPE, errno.EINVAL):  # a closed pipe; Windows gives EINVAL
            raise BrokenPipeError from None
        raise CommandError(f"cannot write to standard output: {error.strerror}") from None


def about(source: object, message: str) -> str:
    """A message with the file's name before each of its lines, except the indented ones."""
    lines = message.split("\n")
    name = shown(source)
    return "\n".join(f"{name}: {line}" if line[:1].strip() else line for line in lines)


def explain(error: Exception) -> tuple[str, int]:
    """The message and the exit status for an error, telling our own faults from bad input."""
    if isinstance(error, TranslationError | CommandError):
        return str(error), BAD_INPUT
    if isinstance(error, MemoryError):
        return "the computer ran out of memory while translating it", BAD_INPUT

    if os.environ.get(DEBUG_VARIABLE):
        traceback.print_exception(error)
    place = traceback.extract_tb(error.__traceback__)[-1]
    return (
        "internal error: this is a fault in zxbas2py, not in your program\n"
        f"  {type(error).__name__}: {shown(error)[:300]}"
        f" ({os.path.basename(place.filename)}, line {place.lineno})\n"
        f"  Please report it with the program; {DEBUG_VARIABLE}=1 shows more. --flat may avoid it.",
        INTERNAL_FAULT,
    )
