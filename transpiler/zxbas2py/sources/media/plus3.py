"""The +3's disks: the sectors in a .dsk file, and the CP/M file system on them."""

import re
import struct
from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile

from zxbas2py.errors import TranslationError
from zxbas2py.sources.media.disk import Disk, Dos
from zxbas2py.sources.media.spectrum_tape import PLUS_3, plus_3_file

_DOS = Dos("+3DOS", r'\b(?:CAT|ERASE|MOVE|FORMAT|COPY) "[^"]*"|(?:LOAD|SAVE) "(?i:[abmt]):"')
_SIGNATURES = (b"MV - CPC", b"EXTENDED CPC DSK")
_INFO_SIZE = 256  # of the heading of the file, and of each track
_SECTOR = 512
_READ_ERROR = 0x20
# A disk's specification: type, sides, tracks, sectors, their size, reserved tracks, block size and
# blocks of directory. The usual disk need not have one, and the CPC's two are known by sector ID.
_USUAL = bytes([0, 0, 40, 9, 2, 1, 3, 2])
_CPC = {0x41: bytes([1, 0, 40, 9, 2, 2, 3, 2]), 0xC1: bytes([2, 0, 40, 9, 2, 0, 3, 2])}
_ALTERNATE = 1  # the sides take turns; otherwise the second is read from the inside out
_MOST_BLOCKS = 65  # of a file that BASIC can load
_USERS = 16  # an entry that starts with a higher number is deleted, or is no file

Sectors = dict[tuple[int, int, int], bytes]  # by track, side and ID


def read_dsk(data: bytes) -> Disk | None:
    if not data.startswith(_SIGNATURES):
        return None
    if not (sectors := dict(_sectors(data))):
        raise TranslationError("the disk is not in the +3's format, or its image is damaged")
    files = {name: file for name, file in _files(*_blocks(sectors)) if file.startswith(PLUS_3)}
    # +3DOS ignores case and takes a drive, and a tape does not, so a name is spelt as LOAD has it.
    text, named = b"".join(files.values()), []
    for name, file in files.items():
        used = re.search(rb'[\xef\xd5]"((?:a:)?%s)"' % re.escape(name), text, re.IGNORECASE)
        named.append(plus_3_file(file, used[1] if used else name.lower()))
    return Disk(_DOS, named)


def _sectors(data: bytes) -> Iterator[tuple[tuple[int, int, int], bytes]]:
    """Each sector that was read whole."""
    for start in range(_INFO_SIZE, len(data) - _INFO_SIZE, 128):
        if data.startswith(b"Track-Info", start):
            track, side, size, count = struct.unpack_from("BB2xBB", data, start + 16)
            listed = struct.iter_unpack("<2xBxBxH", data[start + 24 : start + _INFO_SIZE])
            at = start + _INFO_SIZE
            for number, status, length in list(listed)[:count]:
                length = length if data.startswith(b"EXTENDED") else 128 << size
                if min(length, len(data) - at) >= _SECTOR and not status & _READ_ERROR:
                    yield (track, side, number), data[at : at + _SECTOR]
                at += length


def _blocks(sectors: Sectors) -> tuple[list[bytes], int]:
    """The file system's blocks, and how many hold the directory. A damaged block is empty."""
    first = min(sectors)[2] & 0xC0 | 1
    boot = sectors.get((0, 0, first), _USUAL)[:8]
    is_given = boot[0] <= 3 and 0 < boot[3] < 20 and boot[6] in (3, 4) and boot[7] <= 8
    specification = _CPC.get(first, boot if is_given else _USUAL)
    _, sides, tracks, count, _, reserved, shift, directory = specification
    order = [(track, 0) for track in range(tracks)]
    back = [(track, 1) for track in reversed(range(tracks))] if sides & 3 else []
    order = sorted(order + back) if sides & 3 == _ALTERNATE else order + back
    held = [sectors.get((*at, first + n), b"") for at in order[reserved:] for n in range(count)]
    size = (128 << shift) // _SECTOR
    blocks = (held[at : at + size] for at in range(0, len(held), size))
    return [b"".join(block) if all(block) else b"" for block in blocks], directory


def _files(blocks: list[bytes], directory: int) -> Iterator[tuple[bytes, bytes]]:
    """Each file's name and its data, up to the first block that is missing."""
    if not all(blocks[:directory]):
        raise TranslationError("the disk's directory cannot be read: the image is damaged")
    entries = struct.iter_unpack("B11sBxBx16s", b"".join(blocks[:directory]))
    files: dict[bytes, list[int]] = defaultdict(list)
    for user, stored, _, _, numbers in sorted(entries, key=lambda entry: (entry[3], entry[2])):
        if user < _USERS:
            name = bytes(code & 127 for code in stored)  # the top bits are attributes
            name = (name[:8].rstrip() + b"." + name[8:].rstrip()).rstrip(b".")
            files[name] += filter(None, struct.unpack("<8H" if blocks[256:] else "16B", numbers))
    for name, used in files.items():
        parts = (b"".join(blocks[number : number + 1]) for number in used[:_MOST_BLOCKS])
        yield name, b"".join(takewhile(bool, parts))
