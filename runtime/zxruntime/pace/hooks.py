"""The two ways to hook pacing into a run."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

from zxruntime.hosts.controls import Controls
from zxruntime.machines.host import Host
from zxruntime.pace.calls import Calls
from zxruntime.pace.host import PacedHost
from zxruntime.pace.meter import Meter, PacedRun
from zxruntime.pace.pacer import Observe, Pacer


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
