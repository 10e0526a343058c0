"""The two ways to hook pacing into a run."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar, cast

from zxruntime.hosts.options import Controls
from zxruntime.machines.host import Host
from zxruntime.modules.tracing import untraced
from zxruntime.pace.calls import Calls
from zxruntime.pace.meter import Meter, PacedRun
from zxruntime.pace.pacer import Observe, Pacer

T = TypeVar("T")


@contextmanager
def measure(run: PacedRun, observe: Observe, controls: Controls) -> Iterator[None]:
    """Never sleep, but leave the run's time on the real machine in `controls.seconds`."""
    meter = Meter(run)
    calls = Calls(meter)
    observe(calls.before_each(meter.charge_if_untraced, calls.observers))
    run.tracer.add(meter.on_event)
    try:
        yield
    finally:
        run.tracer.remove(meter.on_event)
        observe({})
        controls.seconds = meter.seconds


@contextmanager
def throttle(run: PacedRun, observe: Observe, controls: Controls) -> Iterator[None]:
    """Keep to the speed that `controls` asks for, as it changes."""
    machine, host = run.machine, run.machine.host
    pacer = Pacer(run, observe, controls)
    controls.clock = pacer.metronome.clock
    machine.host = cast(Host, PacedHost(host, pacer))
    try:
        pacer.sync_settings()
        yield
    finally:
        machine.host = host
        pacer.close()


class PacedHost:
    """A proxy for a live host, which tells the pacer of every wait and every poll of the keys."""

    def __init__(self, host: Host, pacer: Pacer) -> None:
        self._host, self._pacer = host, pacer
        self._seen: dict[object, object] = {}  # the last result of each way of looking
        for name in "key", "last_key", "held_keys", "joystick":
            setattr(self, name, partial(self._look, getattr(host, name)))
        for name in "answer", "read_command", "scroll", "offer_cont":
            setattr(self, name, partial(self._wait, getattr(host, name)))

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

    def take_frames(self, *, polling: bool) -> int:
        if polling:
            self._pacer.look()
        return self._host.take_frames(polling=polling)

    def pause(self, frames: int | None) -> None:
        if frames:
            frames = max(round(frames / self._pacer.metronome.multiple), 1)
        self._wait(self._host.pause, frames)

    def beep(self, seconds: float, hertz: float) -> None:
        self._wait(self._host.beep, seconds / self._pacer.metronome.multiple, hertz, note=True)

    def speaker(self, edges: list[float], seconds: float) -> None:
        self._wait(self._host.speaker, edges, seconds, note=bool(edges))
