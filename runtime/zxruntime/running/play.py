"""Playing a module on a host, with no command line and no exit."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack, closing
from functools import partial

from zxruntime.hosts.options import Controls
from zxruntime.machines.host import Host
from zxruntime.modules.frames import outermost
from zxruntime.modules.module import Module
from zxruntime.running import current, trampoline
from zxruntime.running.session import Session
from zxruntime.values.reports import Outcome

# Something that watches a game, such as --trace. It is entered for each run of the program.
Watcher = Callable[[Session], AbstractContextManager[object]]
# Runs the program of a machine that has been switched on, and deals with its report.
Runner = Callable[[Session, Controls], Outcome]


def run_then_prompt(session: Session, controls: Controls) -> Outcome:
    machine = session.machine
    outcome = trampoline.run(session)
    if machine.host.takes_commands:
        from zxruntime.running.prompt import Prompt

        return Prompt(session).command_loop(outcome)
    machine.host.ended(outcome)
    if outcome.code is not None:
        machine.show_report(outcome)
    return outcome


def play(
    module: Module,
    host: Host,
    controls: Controls,
    watchers: Sequence[Watcher] = (),
    rom: bytes = b"",
    runner: Runner = run_then_prompt,
) -> Outcome:
    """Switch the module's machine on, and run it to its end. Raises HostError."""
    try:
        session = Session(module, host, rom)  # the host may look at the screen before the game
        current.use(session)
        controls.play_aside = partial(_play_aside, session, runner)
        game = partial(_game, session, controls, watchers, runner)
        return host.run(session.machine, partial(outermost, game))
    finally:
        current.switch_off()


def _play_aside(session: Session, runner: Runner, host: Host, controls: Controls) -> None:
    """Play the module on a second machine, and then make `session` the current one again."""
    from zxruntime.modules.isolation import copied_globals

    observers = current.observers
    try:
        with copied_globals(session.first):
            play(session.first, host, controls, (), session.machine.rom, runner)
    finally:
        current.use(session)
        current.observe(observers)


def _game(
    session: Session, controls: Controls, watchers: Sequence[Watcher], runner: Runner
) -> Outcome:
    """Play one game. To restart, the host calls this again."""
    if session.has_run:
        session.switch_on()
    with closing(session.tracer), ExitStack() as stack:
        for watcher in watchers:
            stack.enter_context(watcher(session))
        # A player can change the speed during a game, so a live host is always paced.
        is_live = session.machine.has_player = controls.now is not None
        session.machine.replays_player = controls.replays_player
        if is_live or controls.speed not in ("auto", "native"):
            from zxruntime.pace import hooks

            pacing = hooks.throttle if is_live else hooks.measure
            stack.enter_context(pacing(session, current.observe, controls))
        return runner(session, controls)
