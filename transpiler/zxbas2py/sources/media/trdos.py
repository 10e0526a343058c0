"""TR-DOS disks: a .trd file has every sector, and a .scl file only the files."""

import re
import struct
from itertools import accumulate, takewhile

from zxbas2py.notices import Notice
from zxbas2py.sources.media.disk import Disk, DiskFile, Dos
from zxruntime.formats import tap

_DOS = Dos("TR-DOS", r'USR (?:VAL ")?156(?:16|19|35)\b"?(?:: REM ?: ?[A-Z]+)?')
_SECTOR, _TRACK, _CATALOGUE = 256, 4096, 2048
_ENTRY = struct.Struct("<8scHHB")  # name, type, two numbers and sectors; a .trd adds where it is
_DISK_TYPE, _MARK = 0x8E3, 0x8E7
_DELETED = 1
_SCL = b"SINCLAIR"


def read_trd(data: bytes) -> Disk | None:
    if data[_MARK : _MARK + 3] != b"\x10\0\0" or not 0x15 <= data[_DISK_TYPE] <= 0x19:
        return None
    listed = takewhile(lambda entry: entry[0][0], struct.iter_unpack("14sBB", data[:_CATALOGUE]))
    placed = ((entry, track * _TRACK + sector * _SECTOR) for entry, sector, track in listed)
    return Disk(_DOS, (_file(entry, data, at) for entry, at in placed if entry[0] != _DELETED))


def read_scl(data: bytes) -> Disk | None:
    if not (data.startswith(_SCL) and b"\0" in data.rstrip(b"\0")):  # unlike a listing's title
        return None
    count, first = data[len(_SCL)], len(_SCL) + 1
    end = first + count * _ENTRY.size
    entries = re.findall(b".{%d}" % _ENTRY.size, data[first:end], re.DOTALL)
    *starts, last = accumulate((entry[-1] * _SECTOR for entry in entries), initial=end)
    is_intact = sum(data[:last]).to_bytes(4, "little").startswith(data[last : last + 4])
    doubt = Notice("damaged tape", "the disk image has a bad checksum, so any file may be wrong")
    files = (_file(entry, data, start) for entry, start in zip(entries, starts, strict=True))
    return Disk(_DOS, files, [] if is_intact else [doubt])


def _file(entry: bytes, image: bytes, start: int) -> DiskFile:
    """A program's start line follows its data and a mark, and so does an array's name."""
    name, kind, first, second, sectors = _ENTRY.unpack(entry)
    length = min(first if kind == b"B" else second, sectors * _SECTOR)
    data = image[start : start + length + 4]
    has_mark = data[length + 1 : length + 2] == b"\xaa"
    extra = int.from_bytes(data[length + 2 :], "little") if has_mark else tap.NO_START
    if kind == b"B":
        return tap.Header(tap.PROGRAM, name, length, extra, second), data
    if kind == b"D" and has_mark:
        array = tap.CHARACTERS if extra & 0x4000 else tap.NUMBERS
        return tap.Header(array, name, length, extra, tap.NO_START), data
    return tap.Header(tap.BYTES, name, length, first, tap.NO_START), data
