"""Detects a file's format from its content, and passes it to that format's reader."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from io import BytesIO
from itertools import count, islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple, Protocol

from zxbas2py.errors import TranslationError
from zxbas2py.notices import Notice, excerpt
from zxbas2py.options import MACHINES
from zxbas2py.sources import refusals
from zxbas2py.sources.listings.notations import NOTATIONS
from zxbas2py.sources.listings.text_file import TextFile
from zxbas2py.sources.media import (
    archives,
    plus3,
    recording,
    spectrum_tape,
    tape_images,
    timex,
    trdos,
    tzx,
    zx81_tape,
)
from zxbas2py.sources.media.damage import ADVICE, Recorded
from zxbas2py.sources.media.recording import Progress
from zxbas2py.sources.media.snapshot import SnapshotFile
from zxbas2py.sources.program import BasicProgram
from zxruntime.formats.snapshots import read_snapshot
from zxruntime.language.dialects import DIALECTS, ZX81, Dialect

LARGEST_FILE = 16_000_000  # also of all that is unpacked from one archive
LARGEST_CONTENT = 2_000_000  # of a listing, or of the data on a tape
MOST_BLOCKS = 2000
_DISK_READERS = plus3.read_dsk, trdos.read_scl, trdos.read_trd, timex.read_larken, timex.read_oliger
_ONLY_SOUND = "a block is only recorded sound, in which no data can be heard"
_TAPE_IMAGES = {
    tzx.SIGNATURE: tzx.tzx_parts,
    b"PZXT": tape_images.pzx_parts,
    b"Compressed Square Wave\x1a": tape_images.csw_parts,
    b"EO81": tape_images.t81_parts,
}


class ProgramFile(Protocol):
    """What each format's reader gives: the programs, and the rows that `--list` shows."""

    def programs(self, dialect: Dialect | None) -> list[BasicProgram]: ...

    def contents(self) -> list[str]: ...


def read_programs(
    data: bytes | Path,
    name: str,
    *,
    machine: str | None = None,
    notation: str | None = None,
    progress: Progress = None,
) -> list[BasicProgram]:
    """Every program in the file, in tape order. `name` is the file's name.

    A long recording must be given by its path. `progress` is told the fraction that has been read.
    """
    machine = machine and machine.lower()
    for kind, value, known in (("machine", machine, MACHINES), ("notation", notation, NOTATIONS)):
        if value is not None and value not in known:
            raise TranslationError(f"{excerpt(value)} is not a {kind}: use {', '.join(known)}")
    file = _open(data, name, notation, progress)
    return file.programs(DIALECTS[MACHINES[machine]] if machine else None)


def contents(data: bytes | Path, name: str, progress: Progress = None) -> list[str]:
    """A table of what the file holds. Programs are numbered from 1, as read_programs has them."""
    return _open(data, name, None, progress).contents()


def _too_big(what: str, size: int, limit: int) -> TranslationError:
    return TranslationError(f"{what} is too big: it has {size:,} bytes, and the limit is {limit:,}")


def _open(
    source: bytes | Path, name: str, notation: str | None, progress: Progress = None
) -> ProgramFile:
    size = source.stat().st_size if isinstance(source, Path) else len(source)
    if size > LARGEST_FILE:
        with source.open("rb") if isinstance(source, Path) else BytesIO(source) as file:
            head = file.read(recording.HEAD_SIZE)
        if kind := recording.kind_of_sound(head):
            return _recording(source, kind, progress)
        refusals.check_signature(head)
        raise _too_big("the file", size, LARGEST_FILE)
    data = source.read_bytes() if isinstance(source, Path) else source
    if data.startswith(archives.SIGNATURES):
        return _Archive(archives.members(data, LARGEST_FILE), notation)
    return _tape_or_snapshot(data, name, progress) or _listing(data, name, notation)


def _tape_or_snapshot(data: bytes, name: str, progress: Progress = None) -> ProgramFile | None:
    stem = PurePosixPath(name).stem
    for signature, parts in _TAPE_IMAGES.items():
        if data.startswith(signature):
            return _tape(parts(data))
    # A snapshot's registers can pass for the first frame of an .mp3 file.
    if (kind := recording.kind_of_sound(data)) and not (data[0] == 255 and _snapshot(data, name)):
        return _recording(data, kind, progress)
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


def _recording(source: bytes | Path, kind: str, progress: Progress) -> ProgramFile:
    if blocks := recording.read_sound(source, kind, progress):
        return _tape(blocks)
    raise refusals.OtherKindError(f"sound in which no Sinclair tape can be heard: {ADVICE}")


def _tape(parts: Iterable[tape_images.Part | Notice]) -> ProgramFile:
    """The tape in an image or a recording, which may be for either machine, or for both."""
    blocks: list[bytes] = []
    warnings: list[str] = []
    for part in islice((p for p in parts if p or isinstance(p, Recorded)), MOST_BLOCKS + 1):
        if isinstance(part, Iterator):
            heard = recording.read_sound(part)
            blocks += heard
            warnings += [] if heard else [Notice("damaged tape", _ONLY_SOUND)]
        elif isinstance(part, Notice):
            warnings.append(part)
        else:
            blocks.append(part)
    lost = (block for block in _within_limits(blocks) if isinstance(block, Recorded) and not block)
    warnings += [Notice("damaged tape", block.fault("a signal")) for block in lost]
    named = [block for block in blocks if zx81_tape.is_named_program(block)]
    others = [block for block in blocks if block and not zx81_tape.is_named_program(block)]
    if not (named or others):
        raise TranslationError("\n".join(warnings[:3]) or "the tape is cut off, or holds no data")
    spectrum = spectrum_tape.SpectrumTape(others, warnings)
    if named and spectrum.has_programs:
        return _SharedTape(spectrum, zx81_tape.ZX81Tape(named))
    return zx81_tape.ZX81Tape([*filter(None, blocks)], warnings=warnings) if named else spectrum


class _SharedTape(NamedTuple):
    """A cassette that was used on a Spectrum and on a ZX81."""

    spectrum: ProgramFile
    zx81: ProgramFile

    def programs(self, dialect: Dialect | None) -> list[BasicProgram]:
        if dialect:
            return (self.zx81 if dialect is ZX81 else self.spectrum).programs(dialect)
        return self.spectrum.programs(None) + self.zx81.programs(None)

    def contents(self) -> list[str]:
        return _renumbered([*self.spectrum.contents(), "For the ZX81:", *self.zx81.contents()])


def _renumbered(rows: list[str]) -> list[str]:
    numbers = count(1)
    return [re.sub(r"^ ?[0-9]+(?=  )", lambda _: f"{next(numbers):2}", row) for row in rows]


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
        tables = ([f"In {excerpt(name, 70)}:", *file.contents()] for name, file, _ in found)
        return _renumbered([row for table in tables for row in table]) + faults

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
