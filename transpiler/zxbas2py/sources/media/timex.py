"""The TS2068's Oliger and Larken disks, as images that hold their tracks and nothing else."""

import re
import struct
from itertools import takewhile

from zxbas2py.notices import Notice, excerpt, some
from zxbas2py.sources.media.disk import Disk, DiskFile, Dos, are_whole_lines
from zxruntime.formats import tap
from zxruntime.language.dialects import TS2068

_OLIGER = Dos("Oliger", r"\b(?:LOAD|SAVE|MERGE|VERIFY|FORMAT|RUN|OUT|LET|FOR) ?/|\bCAT\b", TS2068)
_LARKEN = Dos("Larken", r'(?:USR (?:VAL ")?100"?|PRINT #4): [A-Z]+|OPEN #4,"dd"', TS2068)
_TRACK = 5120  # on one side

_CATALOGUE, _ENTRIES, _END_OF_ENTRIES = 0x600, slice(0x620, 0x13F4), 0x80
_ENTRY = struct.Struct("<10sBHHHBBx")  # a tape's header with the name first, then track and side

# After the sides, the tracks and the map of free blocks comes a cell for each file.
_LARKEN_START = re.compile(rb".{20}[\1\2]...\xf5[\0-\xa4\xf5]{39,170}\xff.{9,10}\xfd", re.DOTALL)
_CELL = re.compile(rb"\xff([^\xfe].{8})\xfd([\1-\xa4]+)\xf9", re.DOTALL)
_BLOCK = struct.Struct("<12xHHxHxHH")  # address, own length, line, program's length, file's length
_KINDS = {b"B": tap.PROGRAM, b"C": tap.BYTES, b"A": tap.NUMBERS, b"A$": tap.CHARACTERS}


def _not_read(which: str) -> list[Notice]:
    text = f"saved states are not read ({which}): load each in an emulator, and save a snapshot"
    return [Notice("left out", text)] if which else []


def read_oliger(data: bytes) -> Disk | None:
    """File 0 starts the disk. Version 1 has no catalogue, since its other files are all states."""
    if len(data) < _TRACK:
        return None
    length, program = struct.unpack_from("<HH", data)
    has_menu = program <= length < _CATALOGUE and are_whole_lines(data[4 : 4 + program])
    files = [(tap.Header(tap.PROGRAM, b"0", length, 0, program), data[4:])] if has_menu else []
    tracks, sides, capacity = data[_CATALOGUE : _CATALOGUE + 3]
    if not (35 <= tracks <= 85 and sides in (1, 2) and capacity == tracks * sides - 1):
        return Disk(_OLIGER, files, _not_read("the files after 0")) if files else None

    # A 40-track drive reads every second track of an 80-track disk.
    step = 2 if tracks >= 80 and 39 <= len(data) / (_TRACK * sides) <= 43 else 1
    states = []
    for name, kind, length, first, second, track, side in _ENTRY.iter_unpack(data[_ENTRIES]):
        if name[0] == _END_OF_ENTRIES:
            break
        start = (track // step * sides + bool(side)) * _TRACK
        end = start + length if step == 1 else (track // 2 + 1 - track % 2) * sides * _TRACK
        if kind <= tap.BYTES:
            files.append((tap.Header(kind, name, length, first, second), data[start:end]))
        else:
            states.append(excerpt(name.decode("latin-1")))
    halved = Notice("damaged tape", f"half of the disk is missing: image all its {tracks} tracks")
    return Disk(_OLIGER, files, [halved] * (step - 1) + _not_read(some(states)))


def read_larken(data: bytes) -> Disk | None:
    """A file's extension tells its kind, and each of its blocks starts with its number and name."""
    if not _LARKEN_START.match(data):
        return None
    files: list[DiskFile] = []
    states = []
    for name, numbers in _CELL.findall(data[:_TRACK]):
        starts = (data.find(bytes([255, n]) + name, _TRACK, -_BLOCK.size) for n in numbers)
        heads = [(at, *_BLOCK.unpack_from(data, at)) for at in takewhile(lambda at: at > 0, starts)]
        body = b"".join(data[at : at + _TRACK][_BLOCK.size :][:size] for at, _, size, *_ in heads)
        _, address, _, line, program, length = heads[0] if heads else [1] * 6  # it is lost
        extension = name.partition(b".")[2]
        if (kind := _KINDS.get(extension[:2], _KINDS.get(extension[:1]))) is None:
            states.append(excerpt(name.decode("latin-1")))
        elif kind == tap.PROGRAM:  # it ends with the end marker of its variables, unlike a tape's
            size = max(length - 1, program)
            files.append((tap.Header(kind, name, size, line or tap.NO_START, program), body))
        else:
            files.append((tap.Header(kind, name, length, address, tap.NO_START), body))
    return Disk(_LARKEN, files, _not_read(some(states)))
