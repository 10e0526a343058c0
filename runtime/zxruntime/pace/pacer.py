"""When to keep the real machine's pace, and when to let Python run free."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from types import FrameType
from typing import Any

from zxruntime.hosts.options import Controls
from zxruntime.modules.frames import call_site
from zxruntime.pace.animation import Animation
from zxruntime.pace.calls import PRINTED, Calls, Function
from zxruntime.pace.meter import Meter, PacedRun
from zxruntime.pace.metronome import Metronome

# Sets the observers of `zx.` calls, by the name of the function.
Observe = Callable[[Mapping[str, Function]], None]

_QUANTUM = 0.01  # real seconds between sleeps: half a frame, and few enough to cost little
_AFTER_LOOK = 1.0  # the machine seconds that `auto` paces after a look at the keys or the clock
_HEAD_START = 0.1  # real seconds that the answer to an awaited key may run ahead, and then repay
_BETWEEN_NOTES = 0.06  # `auto` drops a gap up to this long, so that a run of notes is unbroken
_DRAWING = (*PRINTED, "cls", "scroll", "plot", "unplot", "draw", "circle")


class Pacer:
    """Throttles a live game. The tracer runs only while `pacing`; observers decide when."""

    def __init__(self, run: PacedRun, observe: Observe, controls: Controls) -> None:
        self.metronome = Metronome(controls)
        self.pacing = False
        self._run, self._observe, self._controls = run, observe, controls
        self._meter = Meter(run)
        self._calls = Calls(self._meter)
        self._animation = Animation(self.metronome)
        delays: dict[str, Function] = {"delay": self._delay, "paced": self._paced}
        self._pacing_observers = self._calls.before_each(
            self._on_call, self._calls.observers | delays | {"look_again": self._look_again}
        )
        self._watching_observers = delays | {
            name: partial(self._watch, self._animation.observer(name)) for name in _DRAWING
        }
        self._open_delays = 0  # the `zx.paced` loops that are running
        self._speed: object = None  # that the observers were chosen for
        # In the meter's seconds:
        self._paid = 0.0  # what the metronome has been told of
        self._alarm = 0.0  # when to sleep next
        self._horizon = 0.0  # when `auto` may run free
        self._slack, self._slack_until = 0.0, 0.0
        self._after_note = False
        # A program is only waiting if one place looks at the keys twice with the screen unchanged.
        self._only_waiting = False
        self._screen = b""
        self._polling_sites: set[object] = set()

    # Called by the host

    def look(self) -> None:
        """The program is about to read the keys or the clock, so time is part of the game."""
        self._animation.renew()
        self._after_note = False
        self._pace_for(_AFTER_LOOK)
        if self.pacing:
            screen = self._run.machine.screen_bytes()
            if screen != self._screen:
                self._screen, self._polling_sites = screen, set()
            site = call_site()
            self._only_waiting = site in self._polling_sites
            self._polling_sites.add(site)

    def key_changed(self) -> None:
        """Answer a key at once, unless something is moving, which would be seen to jump."""
        if self._only_waiting:
            self._run_ahead(_HEAD_START, self.metronome.multiple * _HEAD_START)

    def before_wait(self, *, note: bool = False) -> None:
        self.sync_settings()
        if not self.pacing:
            return
        short = self._meter.seconds < self._slack_until
        if not (note and self._after_note and short):
            self._slack_until, self._only_waiting = 0, False
            self._sleep_off_debt()

    def after_wait(self, *, note: bool = False) -> None:
        self.metronome.restart()
        self._calls.count_code()  # the host has taken its time, in playing its sound or silence
        self._paid = self._meter.seconds
        self._after_note = note and self._controls.speed == "auto"
        if self._after_note:
            self._run_ahead(_BETWEEN_NOTES, _BETWEEN_NOTES)
        elif not note:
            self._animation.renew()

    def _run_ahead(self, real_seconds: float, machine_seconds: float) -> None:
        self._slack, self._slack_until = real_seconds, self._meter.seconds + machine_seconds

    # Starting and stopping

    def sync_settings(self) -> None:
        """Follow a change of speed."""
        if (speed := self._controls.speed) == self._speed:
            return
        self._speed = speed
        self.metronome.clock()
        self._stop()
        if speed not in ("auto", "native"):
            self._start()

    def _pace_for(self, seconds: float) -> None:
        self.sync_settings()
        self._horizon = max(self._horizon, self._meter.seconds + seconds)
        if self._speed == "auto" and not self.pacing:
            self._start()

    def _start(self) -> None:
        self.pacing = True
        self._calls.count_code()
        self._paid = self._alarm = self._meter.seconds
        self.metronome.restart()
        self._observe(self._pacing_observers)
        self._run.tracer.add(self._on_event)

    def _stop(self) -> None:
        if self.pacing:
            self._run.tracer.remove(self._on_event)
        self.pacing = False
        self._horizon = 0
        self._observe(self._watching_observers if self._speed == "auto" else {})

    def close(self) -> None:
        self._speed = "native"
        self._stop()

    # Keeping pace

    def _on_event(self, frame: FrameType, event: str) -> None:
        if self._meter.seconds > self._alarm:
            self._keep_pace()
        self._meter.on_event(frame, event)

    def _on_call(self) -> None:
        if self._meter.charge_if_untraced() and self._meter.seconds > self._alarm:
            self._keep_pace()

    def _keep_pace(self) -> None:
        if self._open_delays:
            self._pace_for(0)
        self.sync_settings()
        if self.pacing:
            self._sleep_off_debt()
        if self._speed == "auto" and self._meter.seconds > self._horizon:
            self._stop()

    def _sleep_off_debt(self) -> None:
        seconds = self._meter.seconds
        until = min(seconds, self._horizon) if self._speed == "auto" else seconds
        owed, self._paid = max(until - self._paid, 0), seconds
        self._alarm = seconds + _QUANTUM * self.metronome.multiple
        self.metronome.owe(owed)
        ahead = seconds < self._slack_until
        until_key = self._only_waiting and not ahead
        if self.metronome.catch_up(self._slack if ahead else 0, until_key=until_key):
            self.key_changed()
            self._only_waiting = False  # until it has looked, so a key hurries it only once

    # Observers of `zx.` calls

    def _watch(self, tell: Function, function: Function, /, *operands: Any, **keywords: Any) -> Any:
        if self._controls.speed != "auto":
            self.sync_settings()
        tell(operands)
        return function(*operands, **keywords)

    def _delay(self, function: Function, trips: float) -> None:
        function(trips)
        self._pace_for(0)
        self._meter.charge_delay(trips)
        self._pace_for(0)
        self._keep_pace()

    def _look_again(self, function: Function) -> None:
        """Charge for a trip of `zx.wait_for_key`, which gives the tracer no events."""
        self._calls.observers["look_again"](function)
        if self._meter.seconds > self._alarm:
            self._keep_pace()

    def _paced(self, function: Function, values: Iterable[float]) -> Iterator[float]:
        self._pace_for(0)
        self._open_delays += 1
        try:
            for value in function(values):
                yield value
                if self.pacing:
                    self._on_call()  # the loop may make no call of its own
        finally:
            self._open_delays -= 1
            self._horizon = max(self._horizon, self._meter.seconds)
