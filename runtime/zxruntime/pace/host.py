"""A live host, wrapped so that the pacer hears of every wait and every look at the keys."""

from collections.abc import Callable
from typing import Any, TypeVar

from zxruntime.machines.host import CommandField, Field, Host
from zxruntime.modules.tracing import untraced
from zxruntime.pace.pacer import Pacer

T = TypeVar("T")


class PacedHost:
    """Whatever has no method here goes straight to the host."""

    def __init__(self, host: Host, pacer: Pacer) -> None:
        self._host, self._pacer = host, pacer
        self._seen: dict[object, object] = {}  # the last result of each way of looking

    def __getattr__(self, name: str) -> Any:
        return getattr(self._host, name)

    def _look(self, read: Callable[..., T], **keywords: int) -> T:
        self._pacer.look()
        # A game that waits for a key does little else, and a traced host takes twice as long.
        with untraced():
            result = read(**keywords)
        if result and result != self._seen.get(read):
            self._pacer.key_changed()
        self._seen[read] = result
        return result

    def _wait(self, wait: Callable[..., T], *operands: Any, note: bool = False) -> T:
        self._pacer.before_wait(note=note)
        result = wait(*operands)
        self._pacer.after_wait(note=note)
        return result

    def key(self) -> str:
        return self._look(self._host.key)

    def last_key(self) -> str:
        return self._look(self._host.last_key)

    def held_keys(self, *, wait: bool = True) -> frozenset[str]:
        return self._look(self._host.held_keys, wait=wait)

    def joystick(self, *, absent: int = 0) -> int:
        return self._look(self._host.joystick, absent=absent)

    def take_frames(self, *, polling: bool) -> int:
        if polling:
            self._pacer.look()
        return self._host.take_frames(polling=polling)

    def answer(self, field: Field) -> str:
        return self._wait(self._host.answer, field)

    def read_command(self, field: CommandField) -> str | None:
        return self._wait(self._host.read_command, field)

    def scroll(self, ask: Callable[[], None]) -> bool:
        return self._wait(self._host.scroll, ask)

    def offer_cont(self, ask: Callable[[], None]) -> bool:
        return self._wait(self._host.offer_cont, ask)

    def pause(self, frames: int | None) -> None:
        if frames:
            frames = max(round(frames / self._pacer.metronome.multiple), 1)
        self._wait(self._host.pause, frames)

    def beep(self, seconds: float, hertz: float) -> None:
        self._wait(self._host.beep, seconds / self._pacer.metronome.multiple, hertz, note=True)

    def speaker(self, edges: list[float], seconds: float) -> None:
        self._wait(self._host.speaker, edges, seconds, note=bool(edges))
