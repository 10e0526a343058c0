"""Python's standard streams, while the game has the terminal.

Text from `--trace` or from the user's own `print` would land on top of the game, so it is held
back. Code that reads a line, such as pdb's prompt or the user's own `input`, borrows the terminal.
"""

import io
import sys
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager

_KEPT = 2000  # writes; `print` makes two for a line

Lend = Callable[[], AbstractContextManager[None]]


class Streams(io.TextIOBase):
    """Stands in for standard input, and keeps what is written to the other two streams.

    `show` writes the held text, before a line is read inside `lend`.
    """

    def __init__(self, show: Callable[[str], None], lend: Lend) -> None:
        self._show, self._lend = show, lend
        self._pieces: deque[str] = deque(maxlen=_KEPT)
        self._stdin = sys.stdin
        self._outputs = {each for each in (sys.stdout, sys.stderr) if each and each.isatty()}

    def redirect(self) -> None:
        """The outputs stay the same objects, since a debugger or a logger may hold them already."""
        sys.stdin = self
        for stream in self._outputs:
            vars(stream)["write"] = self.write

    def restore(self) -> str:
        """Put the streams back, and give the text that was held."""
        sys.stdin = self._stdin
        for stream in self._outputs:
            vars(stream).pop("write", None)
        text = "".join(self._pieces.copy())
        if len(self._pieces) == _KEPT:
            text = "(Earlier lines are left out. For a whole --trace, add 2>FILE.)\n" + text
        self._pieces.clear()
        return text

    def write(self, text: str) -> int:
        self._pieces.append(text)
        return len(text)

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        with self._lend():
            try:
                lines, newline, prompt = self.restore().rpartition("\n")
                self._show(lines + newline)
                return input(prompt) + "\n"
            except EOFError:
                return ""
            finally:
                self.redirect()
