"""Playing with a translator attached. Both functions read `sys.argv`, and return a status."""

from collections.abc import Callable

from zxbas2py.debugger.translator import Retranslator
from zxbas2py.debugger.workbench import Workbench
from zxruntime.hosts.options import Controls
from zxruntime.launch.runner import run_command, say
from zxruntime.running.debugger import Debugger
from zxruntime.running.monitor import Monitor
from zxruntime.running.play import run_then_prompt
from zxruntime.running.session import Session
from zxruntime.values.reports import Outcome


def follow(translator: Retranslator) -> int:
    """Play a program that may change its own lines, or steer the ROM's interpreter."""

    def monitored(session: Session, controls: Controls) -> Outcome:
        session.monitor = Monitor(session, translator)
        return run_then_prompt(session, controls)

    return run_command(translator.first(), monitored)


def debug(workbench: Workbench, keep: Callable[[int, bytes, bool], None] | None = None) -> int:
    debugger: Debugger | None = None  # one for all restarts, which keep its lines and breakpoints

    def debugged(session: Session, controls: Controls) -> Outcome:
        nonlocal debugger
        debugger = debugger or Debugger(session, workbench, controls)
        debugger.keep = keep
        return debugger.run_then_prompt()

    try:
        return run_command(workbench.first(), debugged)
    finally:
        if debugger and (lines := debugger.unsaved_lines):
            say("These lines were typed, and not saved:")
            for line in lines:
                say(line)
