"""--trace: each marked line, as it starts."""

from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

from zxruntime.formats.lines import Place
from zxruntime.launch.runner import say
from zxruntime.modules.markers import LogicalLine, SourceMap, written
from zxruntime.running.session import Session


@contextmanager
def logging_lines(session: Session) -> Iterator[None]:
    running: dict[FrameType, tuple[LogicalLine | None, int]] = {}  # with the offset that began it

    def on_event(frame: FrameType, event: str) -> None:
        if event == "return":
            running.pop(frame, None)
        elif event == "line" and not session.module.is_expression(frame.f_code):
            source_map = session.module.source_map(frame.f_code)
            logical = source_map.at(frame.f_lineno)
            before, began_at = running.get(frame, (None, 0))
            # Each row of a long statement has an event, but only a jump back starts it again.
            if logical is not before or frame.f_lasti <= began_at:
                running[frame] = logical, frame.f_lasti
                if logical:
                    _log(source_map, logical, before)

    if not session.tracer.add(on_event):
        say("--trace shows nothing while a debugger or a coverage tool is tracing")
    yield


def _log(source_map: SourceMap, logical: LogicalLine, before: LogicalLine | None) -> None:
    """Going round a loop is the NEXT or GO TO that closes it."""

    def log(place: Place) -> None:
        say(f"{written(place):<8}{source_map.text(logical)}")

    # Python's line event for a loop's head comes on entry, and again after each trip.
    if before and before.rows.start > logical.rows.start and logical.closed_by:
        is_for = logical.code.startswith("for ")
        if before.place != logical.closed_by and (is_for or before.code != "continue"):
            log(logical.closed_by)
        if is_for:
            return
    if logical.place:
        log(logical.place)
