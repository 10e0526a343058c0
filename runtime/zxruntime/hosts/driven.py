"""The host behind `zx.switch_on`: Python code gives the answers and the keys, as it goes."""

from collections import deque

from zxruntime.hosts.headless import HeadlessHost
from zxruntime.hosts.options import HostOptions
from zxruntime.language.keyboards import OWN_KEYS

_MOST_IDLE_WAITS = 1000  # with nothing left to give, after which the program would never stop


class DrivenHost(HeadlessHost):
    def __init__(self, options: HostOptions, seed: int) -> None:
        super().__init__(options)
        self.seed = seed
        self.given: dict[str, deque[str]] = {"input": deque(), "key": deque()}
        self._down = ""  # the keys that are held, the newest last
        self._idle_waits = 0

    def hold(self, keys: str) -> None:
        self._down, self._idle_waits = keys, 0

    def held_keys(self, *, wait: bool = True) -> frozenset[str]:
        return super().held_keys(wait=wait) | OWN_KEYS & set(self._down.lower())

    def _wait(self, kind: str) -> None:
        self._idle_waits += 1
        if self._idle_waits > _MOST_IDLE_WAITS:
            self._idle_waits = 0
            raise EOFError("the program goes on waiting: give it keys with press()")

    def _ask(self, kind: str) -> str:
        """Once the keys are used up, only the held ones are down."""
        if given := self.given[kind]:
            self._idle_waits = 0
            return given.popleft()
        if kind == "input":
            raise EOFError("INPUT has no answer: give it one with answer()")
        self._wait(kind)
        return self._down[-1:]
