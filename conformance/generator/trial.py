"""One listing on the ROM and in translation."""

import contextlib
import io
import signal
import traceback
from collections.abc import Callable, Iterator
from typing import NamedTuple

from conformance import difference, reference
from conformance.cases import Json, digest
from conformance.in_process import play_with_saves

ROM_SECONDS = 300  # of the machine's own time
_OUR_SECONDS = 10  # of CPU time


class Verdict(NamedTuple):
    kind: str  # "same", "unusable", "different", or the exception that stopped the translation
    detail: str = ""

    @property
    def is_fault(self) -> bool:
        return self.kind not in ("same", "unusable")


class Hang(BaseException):
    pass


@contextlib.contextmanager
def _cpu_limit(seconds: float) -> Iterator[None]:
    def interrupt(*_: object) -> None:
        raise Hang

    signal.signal(signal.SIGVTALRM, interrupt)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def on_the_rom(machine: str, listing: str, script: Json, seconds: float = ROM_SECONDS) -> Json:
    """The ROM's record. If the run is too long, the record ends at its last wait."""
    run: Callable[..., Json] = reference.machine(machine).run
    record = run(listing.encode(), ".bas", script, max_seconds=seconds)
    if record.get("unusable", "").startswith("no end") and record["waits"]:
        script = script | {"max_waits": len(record["waits"])}
        return run(listing.encode(), ".bas", script, max_seconds=seconds)
    if record["report"] and record["report"]["code"] == "4":  # found later here, by design
        return record | {"unusable": "out of memory"}
    return record


def judge(listing: str, record: Json, options: dict[str, bool]) -> Verdict:
    """Compare a translation with the ROM's record. `options` are for `zxbas2py.translate`."""
    if "unusable" in record:
        return Verdict("unusable", record["unusable"])
    output = io.StringIO()
    try:
        with (
            contextlib.redirect_stdout(output),
            contextlib.redirect_stderr(output),
            _cpu_limit(_OUR_SECONDS),
        ):
            ours = play_with_saves(listing, record["script"], machine=record["machine"], **options)
    except (Exception, Hang) as error:
        where = traceback.extract_tb(error.__traceback__)[-1]
        return Verdict(type(error).__name__, f"{error} in {where.name}")
    found = difference.describe(digest(ours), digest(record))
    return Verdict("different", found) if found else Verdict("same")
