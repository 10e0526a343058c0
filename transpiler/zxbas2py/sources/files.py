"""Detects a file's format from its content, and passes it to that format's reader."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import Any

from bs4.dammit import EncodingDetector, UnicodeDammit

from zxbas2py.errors import TranslationError
from zxbas2py.notices import Notice, excerpt
from zxbas2py.options import MACHINES
from zxbas2py.sources import refusals
from zxbas2py.sources.listings.listing import read_listings
from zxbas2py.sources.listings.notations import NOTATIONS
from zxbas2py.sources.media import archives, snapshot, spectrum_tape, tape_images, tzx, zx81_tape
from zxbas2py.sources.media.damage import ADVICE, Recorded
from zxbas2py.sources.media.plus3 import read_dsk
from zxbas2py.sources.media.recording import Progress, kind_of_sound, read_sound
from zxbas2py.sources.media.timex import read_larken, read_oliger
from zxbas2py.sources.media.trdos import read_scl, read_trd
from zxbas2py.sources.program import BasicProgram, Contents
from zxbas2py.sources.spelling import summary
from zxruntime.language.dialects import DIALECTS, ZX81, Dialect

LARGEST_FILE = 16_000_000  # also of all that is unpacked from one archive
LARGEST_CONTENT = 2_000_000  # of a listing, or of the data on a tape
MOST_BLOCKS = 2000
_ONLY_SOUND = "a block is only recorded sound, in which no data can be heard"
_CONTROLS = re.compile("[\0-\x05\x0e\x0f\x18\x19\x1c-\x1f]")
_ENCODINGS = ("windows-1252", "latin-1")  # ZxToken uses bytes that Windows-1252 lacks
_MISDECLARED = ("iso-8859-1", "utf-16")  # a browser does not believe a page that names these
_TAPE_IMAGES = {
    tzx.SIGNATURE: tzx.tzx_parts,
    b"PZXT": tape_images.pzx_parts,
    b"Compressed Square Wave\x1a": tape_images.csw_parts,
    b"EO81": tape_images.t81_parts,
}


def read_file(
    source: bytes | Path,
    name: str,
    *,
    machine: str | None = None,
    notation: str | None = None,
    progress: Progress = None,
) -> Contents:
    """What a file holds. `name` is the file's name.

    A long recording must be given by its path. `progress` is told the fraction that has been read.
    """
    machine = machine and machine.lower()
    for kind, value, known in (("machine", machine, MACHINES), ("notation", notation, NOTATIONS)):
        if value is not None and value not in known:
            raise TranslationError(f"{excerpt(value)} is not a {kind}: use {', '.join(known)}")
    dialect = DIALECTS[MACHINES[machine]] if machine else None
    if isinstance(source, Path):
        with source.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
        size = max(source.stat().st_size, len(data))
    else:
        data, size = source, len(source)
    if size > LARGEST_FILE:
        if sound := kind_of_sound(data):
            del data  # the decoder streams the file, and needs the memory
            return _recording(source, sound, dialect, progress)
        refusals.check_signature(data)
    _check_size("the file", size, LARGEST_FILE)
    if data.startswith(archives.SIGNATURES):
        return _archive(data, dialect, notation)
    return _medium(data, name, dialect, progress) or _listing(data, name, dialect, notation)


def read_programs(source: bytes | Path, name: str, **options: Any) -> list[BasicProgram]:
    """Every program in the file, in tape order. The arguments are those of `read_file`."""
    return read_file(source, name, **options).checked().programs


def _check_size(what: str, size: int, limit: int) -> None:
    if size > limit:
        sizes = f"it has {size:,} bytes, and the limit is {limit:,}"
        raise TranslationError(f"{what} is too big: {sizes}")


def _listing(data: bytes, name: str, dialect: Dialect | None, notation: str | None) -> Contents:
    _check_size("the listing", len(data), LARGEST_CONTENT)
    declared = EncodingDetector.find_declared_encoding(data, is_html=True) or "utf-8"
    encodings = ("utf-8", declared, *_ENCODINGS)
    decoded = UnicodeDammit(data or b" ", user_encodings=encodings, exclude_encodings=_MISDECLARED)
    text = decoded.unicode_markup or ""
    if 50 * len(_CONTROLS.findall(text.rstrip("\0"))) > len(text):
        raise refusals.error_for_binary(data, name)
    if not text.strip("\ufeff\0\x1a \t\r\n"):
        raise TranslationError("the file is empty")
    programs = read_listings(text, PurePosixPath(name).name, dialect, notation)
    return Contents(programs, [summary(*numbered) for numbered in enumerate(programs, 1)])


def _medium(
    data: bytes, name: str, dialect: Dialect | None, progress: Progress = None
) -> Contents | None:
    """A tape, a recording, a disk or a snapshot. None for what may be a listing."""
    stem = PurePosixPath(name).stem
    for signature, parts in _TAPE_IMAGES.items():
        if data.startswith(signature):
            return _tape(parts(data), dialect)
    if kind := kind_of_sound(data):
        # A snapshot's registers can pass for the first frame of an .mp3 file.
        found = snapshot.read(data, stem, dialect) if data[0] == 255 else None
        return found or _recording(data, kind, dialect, progress)
    for read in read_dsk, read_scl, read_trd, read_larken, read_oliger:
        if disk := read(data):
            return disk.contents(dialect)
    if not spectrum_tape.holds_a_file(data) and (found := snapshot.read(data, stem, dialect)):
        return found
    if blocks := _within_limits(spectrum_tape.split_file(data, stem)):
        return spectrum_tape.SpectrumTape(blocks).contents(dialect)
    refusals.check_signature(data)
    if blocks := _within_limits(zx81_tape.split_file(data, stem)):
        return zx81_tape.read(blocks, dialect, name="" if data.startswith(blocks[0]) else stem)
    return None


def _recording(
    source: bytes | Path, kind: str, dialect: Dialect | None, progress: Progress
) -> Contents:
    if blocks := read_sound(source, kind, progress):
        return _tape(blocks, dialect)
    raise refusals.OtherKindError(f"sound in which no Sinclair tape can be heard: {ADVICE}")


def _tape(parts: Iterable[tape_images.Part | Notice], dialect: Dialect | None) -> Contents:
    """The tape in an image or a recording, which may be for either machine, or for both."""
    blocks: list[bytes] = []
    warnings: list[str] = []
    for part in islice((p for p in parts if p or isinstance(p, Recorded)), MOST_BLOCKS + 1):
        if isinstance(part, Iterator):
            blocks += (heard := read_sound(part))
            warnings += [] if heard else [Notice("damaged tape", _ONLY_SOUND)]
        elif isinstance(part, Notice):
            warnings.append(part)
        else:
            blocks.append(part)
    lost = (block for block in _within_limits(blocks) if isinstance(block, Recorded) and not block)
    warnings += [Notice("damaged tape", block.fault("a signal")) for block in lost]
    if not (blocks := [block for block in blocks if block]):
        raise TranslationError("\n".join(warnings[:3]) or "the tape is cut off, or holds no data")
    named = [block for block in blocks if zx81_tape.is_named_program(block)]
    spectrum = spectrum_tape.SpectrumTape([b for b in blocks if b not in named], warnings)
    if named and not spectrum.contents(None).programs:
        return zx81_tape.read(blocks, dialect, warnings)
    if named and dialect is ZX81:
        return zx81_tape.read(named, dialect)
    if named and not dialect:
        return _joined(spectrum.contents(None), "For the ZX81:", zx81_tape.read(named, None))
    return spectrum.contents(dialect)


def _within_limits(blocks: list[bytes]) -> list[bytes]:
    if len(blocks) > MOST_BLOCKS:
        raise TranslationError(f"the tape has over {MOST_BLOCKS:,} blocks, which is the limit")
    _check_size("the tape", sum(map(len, blocks)), LARGEST_CONTENT)
    return blocks


def _joined(first: Contents, heading: str, second: Contents) -> Contents:
    """Both in one table, in which the programs of the second are numbered on from the first."""
    count, number = len(first.programs), re.compile(r"^ ?[0-9]+(?=  )")
    rows = [number.sub(lambda old: f"{count + int(old[0]):2}", row) for row in second.rows]
    return Contents(first.programs + second.programs, [*first.rows, heading, *rows])


def _archive(data: bytes, dialect: Dialect | None, notation: str | None) -> Contents:
    """A .zip file's tapes, snapshots and listings. Other text beside a tape is ignored."""
    found: list[tuple[str, Contents]] = []
    others: list[tuple[str, bytes]] = []
    faults: list[str] = []  # of the members that should hold a program
    reasons: list[str] = []  # why the rest hold none
    for name, content in archives.Unpacker(LARGEST_FILE).members(data):
        try:
            if isinstance(content, TranslationError):
                raise content
            if held := _medium(content, name, dialect):
                found.append((name, held.checked()))
            else:
                others.append((name, content))
        except TranslationError as error:
            is_stray = isinstance(error, refusals.OtherKindError) and not _is_named_as_listing(name)
            (reasons if is_stray else faults).append(_in_archive(name, error))
    if found or faults:
        others = [(name, content) for name, content in others if _is_named_as_listing(name)]
    for name, content in others:
        try:
            found.append((name, _listing(content, name, dialect, notation)))
        except TranslationError as error:
            (faults if _is_named_as_listing(name) else reasons).append(_in_archive(name, error))
    if not found:
        raise TranslationError("\n".join((faults or reasons)[:3]) or "the archive is empty")
    whole = Contents([], [])
    for name, (programs, rows, _) in found:
        member = Contents([replace(program, member=name) for program in programs], rows)
        whole = _joined(whole, f"In {excerpt(name, 70)}:", member)
    first, *later = whole.programs
    first = replace(first, warnings=(*first.warnings, *faults))
    return Contents([first, *later], whole.rows + faults)


def _is_named_as_listing(name: str) -> bool:
    return name.lower().endswith((".bas", ".b81"))


def _in_archive(name: str, error: TranslationError) -> str:
    return Notice("left out", f"{excerpt(name, 70)} in the archive: {error}")
