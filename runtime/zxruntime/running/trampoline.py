"""Calling a module's states in turn, and turning whatever stops them into an outcome."""

import sys

from zxruntime.modules.frames import is_game, unwound_calls
from zxruntime.modules.markers import written
from zxruntime.modules.program import State
from zxruntime.running import failures
from zxruntime.running.failures import NOWHERE, PlacedReport, Site
from zxruntime.running.session import Jump, Session
from zxruntime.values.reports import Finished, Outcome, Report, Unsupported

# The most Python frames for one GO SUB: the routine, zx.follow and one of its states.
_FRAMES_PER_GOSUB = 3
_SPARE_FRAMES = 2000
_NORMAL_ENDS = ("0", "9")
_DEEPEST_KEPT = 500  # calls


def run(session: Session, start: State | None = None) -> Outcome:
    """Run from `main`, or from another state, to the end."""
    session.has_run = True
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(session.deepest_gosub * _FRAMES_PER_GOSUB + _SPARE_FRAMES)
    try:
        result: State | Outcome = start or session.module.program.main
        while not isinstance(result, Outcome):
            result = _run_states(session, result)
        return result
    finally:
        sys.setrecursionlimit(limit)


def _run_states(session: Session, state: State) -> State | Outcome:
    """Gives the end of the run, or the state to start again from after a jump or ON ERR."""
    enter, arguments = (session.monitor or session.lines).enter, session.scope.arguments
    has_lines = bool(session.module.program.lines)
    first, session.ended_calls = state, []
    # The prompt's PRINT can read the locals of a `main` that has returned.
    has_prompt = session.machine.host.takes_commands and not session.monitor
    first_call = session.tracer.next_call() if has_prompt else []
    try:
        while True:
            if has_lines:
                state = enter(state)
            if (following := state(*arguments)) is None:
                session.ended_calls = first_call if state is first else []
                return Outcome("0", *_end_of(session, state).place or NOWHERE)
            state = following
    except Jump as jump:
        return jump.state
    except Finished:
        return Outcome()
    except Unsupported as error:
        outcome = _failure(session, str(error), _site(session, error, state))
        return outcome._replace(cause=error.with_traceback(None))
    except Report as report:
        return _report(session, report, report, state)
    except KeyboardInterrupt as error:
        return _report(session, Report(session.machine.break_code), error, state)
    except Exception as error:
        trapped = session.trap.is_armed
        if meant := failures.report_for(error, session.module, session.scope, trapped=trapped):
            return _report(session, meant, error, state)
        raise


def _report(
    session: Session, report: Report, error: BaseException, state: State
) -> State | Outcome:
    """Gives ON ERR's handler if the report is trapped, and otherwise the end of the run."""
    code, site, lines = report.code, _site(session, error, state), session.lines
    if code != "0":
        try:
            if handler := session.trap.catch(code, site.place or lines.place or NOWHERE, lines):
                return handler
        except Unsupported as refused:
            return _failure(session, str(refused), site)
    if code in _NORMAL_ENDS:
        return Outcome(code, *site.place or NOWHERE)
    message = f"report {code}, {session.machine.describe(code)}"
    detail = report.detail
    if code == "3" and isinstance(error, IndexError | Report):
        from zxruntime.running.subscripts import describe_subscript

        detail = describe_subscript(error, session.module)  # too slow for a trapped report
    if detail:
        message += f": {detail}"
    return _failure(session, message, site)._replace(code=code)


def _failure(session: Session, message: str, site: Site) -> Outcome:
    source = session.module.file_name(site.path or session.module.path)
    if site.row and not session.monitor:  # a monitor's module is in no file
        source += f":{site.row}"
    if site.place and site.is_marked:
        source += f": BASIC line {written(site.place)}"
    return Outcome(None, *site.place or NOWHERE, f"{source}: {message}", 1)


def _site(session: Session, error: BaseException, state: State) -> Site:
    """Where an error happened. The calls that it ended are kept for the prompt's PRINT."""
    # A frame holds all its callers, and a browser's stack is too small to free thousands at once.
    calls = {frame.f_code: frame for frame, _ in unwound_calls(error)[::-1][:_DEEPEST_KEPT]}
    session.ended_calls = [call for call in reversed(calls.values()) if is_game(call.f_globals)]
    if isinstance(error, PlacedReport):
        return error.site
    site = failures.site_of(error, session.module) or _end_of(session, state)
    return site._replace(place=site.place or _end_of(session, state).place)


def _end_of(session: Session, state: State) -> Site:
    last = session.module.last_marked(state)
    return Site.at(*last) if last else Site()
