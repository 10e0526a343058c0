"""The Spectrum's and the TS2068's tape blocks, and the .tap file that holds them.

A block is a flag byte, its data and a checksum. A file is a header block and then a data block.
"""

import struct
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import xor
from typing import NamedTuple

from zxruntime.formats.lines import HIGHEST_LINE

PROGRAM, NUMBERS, CHARACTERS, BYTES = range(4)
KIND_NAMES = ("Program", "Number array", "Character array", "Bytes")
SUFFIXES = {  # of a file that SAVE writes
    PROGRAM: ".program.tap",
    NUMBERS: ".numbers.tap",
    CHARACTERS: ".characters.tap",
    BYTES: ".bytes.tap",
}
NAME_LENGTH = 10
NO_START = 32768  # a program's `first` if it does not start by itself
LONGEST = 65533  # with its flag and checksum, the most that a .tap block can hold
HEADER_FLAG, DATA_FLAG = 0, 255
_HEADER = struct.Struct("<B10sHHH")
HEADER_BLOCK_SIZE = _HEADER.size + 2


class Header(NamedTuple):
    kind: int
    name: bytes  # ten codes
    length: int
    first: int  # the line to start at, the array's name in the high byte, or the address
    second: int  # for a program, its length without its variables

    @staticmethod
    def read(block: bytes) -> "Header | None":
        """None unless the block has a header's flag and length. The checksum is not tested."""
        if len(block) < HEADER_BLOCK_SIZE or block[0] != HEADER_FLAG:
            return None
        return Header(*_HEADER.unpack_from(block, 1))

    def start_line(self) -> int | None:
        """The line at which a program starts by itself."""
        return self.first if self.first <= HIGHEST_LINE else None


class File(NamedTuple):
    header: Header
    block: bytes  # what follows the header, with its flag and checksum
    position: int  # of the header, among the blocks

    def data(self) -> bytes:
        """As much as can be read."""
        has_flag = self.block.startswith(bytes([DATA_FLAG]))
        return self.block[1 : 1 + self.header.length] if has_flag else b""

    def is_whole(self) -> bool:
        return loads(self.block, DATA_FLAG, self.header.length)

    def program_and_variables(self) -> tuple[bytes, bytes]:
        data = self.data()
        return data[: self.header.second], data[self.header.second :]


def checksum_ok(block: bytes) -> bool:
    return reduce(xor, block, 0) == 0


def loads(block: bytes, flag: int, length: int) -> bool:
    """True if the ROM would load the block. It reads `length` bytes, a checksum, and no more."""
    return len(block) >= length + 2 and block[0] == flag and checksum_ok(block[: length + 2])


def files_in(blocks: Sequence[bytes]) -> Iterator[File]:
    """Like the ROM, pass over whatever is not a good header."""
    for position, block in enumerate(blocks):
        if loads(block, HEADER_FLAG, _HEADER.size) and (header := Header.read(block)):
            yield File(header, next(iter(blocks[position + 1 : position + 2]), b""), position)


def file_blocks(header: Header, data: bytes) -> list[bytes]:
    bodies = (HEADER_FLAG, _HEADER.pack(*header)), (DATA_FLAG, data)
    return [bytes((flag, *body, reduce(xor, body, flag))) for flag, body in bodies]


def read_tap(tap: bytes) -> tuple[list[bytes], int]:
    """The blocks that are not empty, and how many bytes the last one lacks."""
    blocks, at = [], 0
    while at + 2 < len(tap):
        start, at = at + 2, at + 2 + int.from_bytes(tap[at : at + 2], "little")
        if at > start:
            blocks.append(tap[start:at])
    return blocks, max(at - len(tap), 0)


def write_tap(blocks: Iterable[bytes]) -> bytes:
    return b"".join(len(block).to_bytes(2, "little") + block for block in blocks)
