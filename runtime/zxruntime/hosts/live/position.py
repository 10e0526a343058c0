"""A position in a game: the answers that lead to it, and screens by which to check a replay."""

import binascii
import json
import zlib
from typing import Any, NamedTuple

from zxruntime.hosts.live.own_files import Change, checked_change
from zxruntime.hosts.options import HostError
from zxruntime.hosts.script import Runs, Script, script_from

_VERSION = 1
_FEW_SECONDS = 3.0  # what is taken back of a game that moves by itself
ANSWER = _FEW_SECONDS  # the weight of a mark at which the program stood waiting for the player


class Mark(NamedTuple):
    """A point that the player can go back to."""

    moment: int
    screen: int  # its CRC-32
    seconds: float  # of play since the last mark; 0 if the player could not act


class Position(NamedTuple):
    """A point in a game. Each call on the host is a step, from an odd moment to an even one."""

    moment: int
    script: Script
    marks: list[Mark]
    breaks: list[int]  # the steps that a trapped BREAK cut short, by moment
    drafts: Runs  # for each INPUT, longer text that was typed first and may have scrolled
    tapes: Runs  # each file that a LOAD read, in hex, with None where it ran out of files
    steps: bytearray  # a letter for the kind of each step; version 0.1 did not store them
    files: list[Change]  # what the game's own Python found in the save folder

    def taken_back(self) -> "Position | None":
        """The position before the last answer, or a few seconds ago."""
        moment, seconds = None, 0.0
        for mark in reversed(self.marks):
            if mark.moment < self.moment and mark.seconds and seconds < _FEW_SECONDS:
                moment, seconds = mark.moment, seconds + mark.seconds
        if moment is None:
            return None
        return self._replace(moment=moment, marks=[m for m in self.marks if m.moment <= moment])


def encode(position: Position) -> bytes:
    fields = {"version": _VERSION} | position._asdict()
    fields["script"] = position.script.fields(compact=True)
    fields["drafts"], fields["tapes"] = position.drafts.pairs, position.tapes.pairs
    fields["steps"] = binascii.b2a_base64(zlib.compress(position.steps), newline=False).decode()
    return json.dumps(fields).encode("ascii") + b"\n"


def decode(name: str, data: bytes) -> Position:
    """Read the contents of the file `name`. Raises HostError."""
    try:
        fields = json.loads(data)
        if fields["version"] == _VERSION:
            return _from_fields(fields)
    except (HostError, ValueError, TypeError, KeyError, OverflowError, RecursionError, zlib.error):
        raise HostError(f"{name} is damaged, and has been left as it is") from None
    raise HostError(f"{name} is in another version's format, which this one cannot read")


def _from_fields(fields: dict[str, Any]) -> Position:
    drafts, tapes = Runs(), Runs()
    for text, count in fields["drafts"]:
        drafts.add(str(text), int(count))
    for tape, count in fields["tapes"]:
        tapes.add(None if tape is None else bytes.fromhex(tape).hex(), int(count))
    moment = int(fields["moment"])
    steps = zlib.decompress(binascii.a2b_base64(fields["steps"])) if "steps" in fields else b""
    if moment < 0 or (steps and 2 * len(steps) < moment):
        raise ValueError(moment)
    marks = [Mark(int(at), int(screen), float(seconds)) for at, screen, seconds in fields["marks"]]
    breaks = [int(at) for at in fields["breaks"]]
    files = [checked_change(*change) for change in fields.get("files", ())]
    script = script_from(fields["script"])
    return Position(moment, script, marks, breaks, drafts, tapes, bytearray(steps), files)
