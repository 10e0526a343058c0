"""The terminal with its input or output redirected: lines in, and the last screen out."""

import sys
from collections import deque
from collections.abc import Hashable, Iterator

from zxruntime.hosts.headless import HeadlessHost
from zxruntime.hosts.options import HostOptions
from zxruntime.hosts.script import fresh_seed
from zxruntime.modules.frames import call_site
from zxruntime.values.reports import Finished, Unsupported


class PipedHost(HeadlessHost):
    """A line answers an INPUT, or gives its characters as keys. The clock is virtual."""

    def __init__(self, options: HostOptions) -> None:
        super().__init__(options)
        self.seed = fresh_seed()
        self._max_waits = float("inf")
        self._answers.update(inputs=_lines(), keys=iter(self._look, None))
        self._waiting: deque[str] = deque()
        self._down = ""
        self._polling_sites: set[Hashable] = set()  # they have seen the keyboard as it is
        self._pressed_at = b""  # the screen

    def pause(self, frames: int | None) -> None:
        super().pause(frames)
        if frames is None:
            self._press()

    def _look(self) -> str:
        """The key that is down, which changes when the same call site looks again."""
        site = call_site()
        if self._down and (site in self._polling_sites or self._has_answered()):
            self._down = ""
            self._polling_sites.clear()
        elif site in self._polling_sites:
            self._press()
        self._polling_sites.add(site)
        return self._down

    def _has_answered(self) -> bool:
        """True if the screen has changed since the key was seen, so that it asks a new question."""
        if not self._polling_sites:
            self._pressed_at = self._screen.screen_bytes()
        return self._pressed_at != self._screen.screen_bytes()

    def _press(self) -> None:
        if not self._waiting:
            if (line := next(self._answers["inputs"], None)) is None:
                raise Finished
            self._waiting.extend(line or "\n")
        self._down = self._waiting.popleft()
        self._pressed_at = self._screen.screen_bytes()
        self._polling_sites.clear()


def _lines() -> Iterator[str]:
    if sys.stdin is None:
        return
    try:
        with open(sys.stdin.fileno(), encoding="utf-8-sig", closefd=False) as lines:
            for line in lines:
                yield line.removesuffix("\n")
    except (OSError, UnicodeError) as error:
        raise Unsupported(f"cannot read standard input as UTF-8 text: {error}") from None
