"""Text that would land on top of the game: `--trace`, or a `print` that the user has added."""

import io
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout

_KEPT = 2000  # writes; `print` makes two for a line


class _Backlog(io.TextIOBase):
    def __init__(self) -> None:
        self.pieces: deque[str] = deque(maxlen=_KEPT)

    def write(self, text: str) -> int:
        self.pieces.append(text)
        return len(text)


@contextmanager
def held_back(write: Callable[[str], None]) -> Iterator[None]:
    """Keep what is written to the terminal, and show the last of it afterwards."""
    backlog = _Backlog()
    try:
        with ExitStack() as streams:
            streams.enter_context(redirect_stdout(backlog))
            if sys.stderr and sys.stderr.isatty():
                streams.enter_context(redirect_stderr(backlog))
            yield
    finally:
        text = "".join(backlog.pieces.copy())
        if len(backlog.pieces) == _KEPT:
            text = "(Earlier lines are left out. For a whole --trace, add 2>FILE.)\n" + text
        if text:
            write(text)
