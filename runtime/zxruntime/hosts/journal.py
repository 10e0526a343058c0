"""The files that a run writes: its record, its script and its screenshot."""

import binascii
import os
from typing import Any

from zxruntime.hosts.options import HostError, HostOptions
from zxruntime.hosts.script import Runs, Script
from zxruntime.hosts.writing import write_whole
from zxruntime.machines.host import Screen
from zxruntime.values.reports import Outcome

_BREAK_REPORTS = ("D", "L")
_PICTURE, _JSON = (b"\x89PNG", "a PNG picture"), (b"{", "a record or a script")


class Journal:
    """The waits of one run, and the answers that they were given."""

    def __init__(self, options: HostOptions, screen: Screen, seed: int) -> None:
        self._options = options
        self._screen = screen
        self._waits = Runs()
        self._ending: dict[str, Any] = {}
        self.count = 0
        self.script = Script(seed)

    def wait(self, kind: str) -> None:
        self.count += 1
        if self._options.record:
            self._waits.add((kind, binascii.crc32(self._screen.screen_bytes())))

    def answered(self, field: str, value: object) -> None:
        """Note an answer in one of the script's lists."""
        if self._options.record_script:
            self.script.lists[field].add(value)

    def ended(self, outcome: Outcome) -> None:
        # A replay of a game that the player cut short must stop at its last wait.
        cut_short = outcome.code is None or outcome.code in _BREAK_REPORTS
        self.script.max_waits = max(1, self.count + (not cut_short))
        report = {"code": outcome.code, "line": outcome.line}
        self._ending = {"report": None if outcome.code is None else report}
        if self._screen.dialect.counts_statements:
            report["statement"] = outcome.statement
        if self._screen.dialect.has_colour:
            self._ending["border"] = self._screen.border
        screen = binascii.b2a_base64(self._screen.screen_bytes(), newline=False)
        self._ending["screen"] = screen.decode("ascii")

    def write(self) -> None:
        """Write the files that the options ask for. Raises HostError."""
        options = self._options
        if not self._ending:
            self.ended(Outcome())
        if options.record:
            _write(options.record, _json(self._record()))
        if options.record_script:
            _write(options.record_script, _json(self.script.fields()))
        if options.screenshot:
            from zxruntime.hosts.picture import png

            _write(options.screenshot, png(self._screen.picture(), self._screen.border))

    def _record(self) -> dict[str, Any]:
        waits = [[kind, f"{check:08x}"] for kind, check in self._waits]
        record = {"machine": self._screen.dialect.name, "waits": waits, **self._ending}
        if (seconds := self._options.controls.seconds) is not None:
            record["seconds"] = round(seconds, 4)
        return record


def check_outputs(options: HostOptions) -> None:
    """Refuse a file that cannot be written now, rather than after an hour's play."""
    taken = {os.path.realpath(options.script)} if options.script else set()
    for path in filter(None, (options.record, options.record_script, options.screenshot)):
        real = os.path.realpath(path)
        if os.path.isdir(real):
            raise HostError(f"cannot write {path}: it is a folder")
        if not os.path.isdir(os.path.dirname(real)):
            raise HostError(f"cannot write {path}: its folder does not exist")
        if real in taken and os.path.isfile(real) == os.path.exists(real):
            raise HostError(f"{path} is named twice: give each file a name of its own")
        taken.add(real)
        if os.path.isfile(real):
            _check_kind(path, *(_PICTURE if path == options.screenshot else _JSON))


def _check_kind(path: str, opening: bytes, kind: str) -> None:
    """Only an earlier file of the same kind is replaced, so a slip cannot cost the game itself."""
    try:
        with open(path, "rb") as file:
            found = file.read(len(opening))
    except OSError as error:
        raise HostError(f"cannot write {path}: {error.strerror}") from None
    if found and found != opening:
        raise HostError(f"{path} exists and is not {kind}: remove it, or name another file")


def _json(fields: dict[str, Any]) -> bytes:
    import json

    return json.dumps(fields).encode("ascii") + b"\n"


def _write(path: str, data: bytes) -> None:
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device
            with open(path, "wb") as file:
                file.write(data)
        else:
            write_whole(os.path.realpath(path), data)
    except OSError as error:
        raise HostError(f"cannot write {path}: {error.strerror}") from None
