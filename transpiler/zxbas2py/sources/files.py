"""Detects a file's format from its content, and passes it to that format's reader."""

import re
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import NamedTuple, Protocol

from zxbas2py.errors import TranslationError
from zxbas2py.notices import Notice, excerpt
from zxbas2py.options import MACHINES
from zxbas2py.sources import refusals
from zxbas2py.sources.listings.notations import NOTATIONS
from zxbas2py.sources.listings.text_file import TextFile
from zxbas2py.sources.media import archives, plus3, spectrum_tape, timex, trdos, zx81_tape
from zxbas2py.sources.media.snapshot import SnapshotFile
from zxbas2py.sources.program import BasicProgram
from zxruntime.formats import tzx
from zxruntime.formats.snapshots import read_snapshot
from zxruntime.language.dialects import DIALECTS, Dialect

LARGEST_FILE = 16_000_000  # also of all that is unpacked from one archive
LARGEST_CONTENT = 2_000_000  # of a listing, or of the data on a tape
MOST_BLOCKS = 2000
_DISK_READERS = plus3.read_dsk, trdos.read_scl, trdos.read_trd, timex.read_larken, timex.read_oliger


class ProgramFile(Protocol):
    """What each format's reader gives: the programs, and the rows that `--list` shows."""

    def programs(self, dialect: Dialect | None) -> list[BasicProgram]: ...

    def contents(self) -> list[str]: ...


def read_programs(
    data: bytes, name: str, *, machine: str | None = None, notation: str | None = None
) -> list[BasicProgram]:
    """Every program in the file, in tape order. `name` is the file's name."""
    machine = machine and machine.lower()
    for kind, value, known in (("machine", machine, MACHINES), ("notation", notation, NOTATIONS)):
        if value is not None and value not in known:
            raise TranslationError(f"{excerpt(value)} is not a {kind}: use {', '.join(known)}")
    return _open(data, name, notation).programs(DIALECTS[MACHINES[machine]] if machine else None)


def contents(data: bytes, name: str) -> list[str]:
    """A table of what the file holds. Programs are numbered from 1, as read_programs has them."""
    return _open(data, name, None).contents()


def _too_big(what: str, size: int, limit: int) -> TranslationError:
    return TranslationError(f"{what} is too big: it has {size:,} bytes, and the limit is {limit:,}")


def _open(data: bytes, name: str, notation: str | None) -> ProgramFile:
    if len(data) > LARGEST_FILE:
        raise _too_big("the file", len(data), LARGEST_FILE)
    if data.startswith(archives.SIGNATURES):
        return _Archive(archives.members(data, LARGEST_FILE), notation)
    return _tape_or_snapshot(data, name) or _listing(data, name, notation)


def _tape_or_snapshot(data: bytes, name: str) -> ProgramFile | None:
    stem = PurePosixPath(name).stem
    if data.startswith(tzx.SIGNATURE):
        return _tzx(data)
    for read in _DISK_READERS:
        if disk := read(data):
            return disk
    if not spectrum_tape.holds_a_file(data) and (snapshot := _snapshot(data, name)):
        return snapshot
    if blocks := _within_limits(spectrum_tape.split_file(data, stem)):
        return spectrum_tape.SpectrumTape(blocks)
    refusals.check_signature(data)
    if blocks := _within_limits(zx81_tape.split_file(data, stem)):
        return zx81_tape.ZX81Tape(blocks, None if data.startswith(blocks[0]) else stem)
    return None


def _snapshot(data: bytes, name: str) -> ProgramFile | None:
    try:
        snapshot = read_snapshot(data)
    except ValueError as error:
        raise TranslationError(str(error)) from None
    return SnapshotFile(snapshot, PurePosixPath(name).stem) if snapshot else None


def _tzx(data: bytes) -> ProgramFile:
    try:
        blocks, rest = tzx.read_tzx(data)
    except ValueError as error:
        raise TranslationError(str(error)) from None
    unread = f"the last {len(rest):,} bytes of the file are no tape block, and were passed over"
    warnings = [] if spectrum_tape.is_padding(rest) else [Notice("damaged tape", unread)]
    if named := [block for block in _within_limits(blocks) if zx81_tape.is_named_program(block)]:
        return zx81_tape.ZX81Tape(named, warnings=warnings)
    return spectrum_tape.SpectrumTape(blocks, warnings)


def _within_limits(blocks: list[bytes]) -> list[bytes]:
    if len(blocks) > MOST_BLOCKS:
        raise TranslationError(f"the tape has over {MOST_BLOCKS:,} blocks, which is the limit")
    if (size := sum(map(len, blocks))) > LARGEST_CONTENT:
        raise _too_big("the tape", size, LARGEST_CONTENT)
    return blocks


def _listing(data: bytes, name: str, notation: str | None) -> ProgramFile:
    if len(data) > LARGEST_CONTENT:
        raise _too_big("the listing", len(data), LARGEST_CONTENT)
    return TextFile(data, name, notation)


class _Member(NamedTuple):
    name: str
    file: ProgramFile
    programs: list[BasicProgram]


@dataclass(frozen=True)
class _Archive:
    """A .zip file's tapes, snapshots and listings. Other text beside a tape is ignored."""

    members: list[tuple[str, bytes | TranslationError]]
    notation: str | None

    def programs(self, dialect: Dialect | None) -> list[BasicProgram]:
        found, faults = self._read(dialect)
        first, *later = (replace(p, member=name) for name, _, programs in found for p in programs)
        return [replace(first, warnings=(*first.warnings, *faults)), *later]

    def contents(self) -> list[str]:
        found, faults = self._read(None)
        rows, count = [], 0
        for name, file, _ in found:
            rows.append(f"In {excerpt(name, 70)}:")
            for row in file.contents():
                if numbered := re.match(r" ?[0-9]+(?=  )", row):
                    count += 1
                    row = f"{count:2}{row[numbered.end() :]}"
                rows.append(row)
        return rows + faults

    def _read(self, dialect: Dialect | None) -> tuple[list[_Member], list[str]]:
        """The members that hold programs, and a warning for each that should but does not."""
        found: list[_Member] = []
        faults: list[str] = []
        others: list[tuple[str, bytes]] = []
        for name, data in self.members:
            if isinstance(data, TranslationError):
                faults.append(_in_archive(name, data))
                continue
            try:
                if file := _tape_or_snapshot(data, name):
                    found.append(_Member(name, file, file.programs(dialect)))
                else:
                    others.append((name, data))
            except refusals.OtherKindError:
                others.append((name, data))
            except TranslationError as error:
                faults.append(_in_archive(name, error))
        if found or faults:
            others = [(name, data) for name, data in others if _is_named_as_listing(name)]
        reasons: list[str] = []
        for name, data in others:
            try:
                file = _open(data, name, self.notation)
                found.append(_Member(name, file, file.programs(dialect)))
            except TranslationError as error:
                (faults if _is_named_as_listing(name) else reasons).append(_in_archive(name, error))
        if not found:
            raise TranslationError("\n".join([*faults, *reasons][:3]) or "the archive is empty")
        return found, faults


def _is_named_as_listing(name: str) -> bool:
    return name.lower().endswith((".bas", ".b81"))


def _in_archive(name: str, error: TranslationError) -> str:
    return Notice("left out", f"{excerpt(name, 70)} in the archive: {error}")
