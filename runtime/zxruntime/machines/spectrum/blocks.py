"""Tape blocks, headers and the .tap file that holds them."""

import struct
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import xor
from typing import NamedTuple

PROGRAM, NUMBERS, CHARACTERS, BYTES = range(4)
NO_START = 32768  # a program's `first` if it does not start by itself
LONGEST = 65533  # with its flag and parity, the most that a .tap block can hold
_HEADER_FLAG, _DATA_FLAG = 0, 255
_HEADER = struct.Struct("<B10sHHH")


class Header(NamedTuple):
    kind: int
    name: bytes  # ten codes
    length: int
    first: int  # the line to start at, the array's name in the high byte, or the address
    second: int  # for a program, its length without its variables


class File(NamedTuple):
    header: Header
    block: bytes  # what follows the header, with its flag and parity bytes
    position: int  # of the header, among the blocks

    def data(self) -> bytes:
        """As much as can be read."""
        return self.block[1 : 1 + self.header.length] if self.block[:1] == b"\xff" else b""

    def is_whole(self) -> bool:
        return _is_good(self.block, _DATA_FLAG, self.header.length)


def _is_good(block: bytes, flag: int, length: int) -> bool:
    return len(block) >= length + 2 and block[0] == flag and not reduce(xor, block[: length + 2])


def files_in(blocks: Sequence[bytes]) -> Iterator[File]:
    """Like the ROM, pass over whatever is not a good header."""
    for position, block in enumerate(blocks):
        if _is_good(block, _HEADER_FLAG, _HEADER.size):
            header = Header(*_HEADER.unpack_from(block, 1))
            yield File(header, b"".join(blocks[position + 1 : position + 2]), position)


def read_tap(tap: bytes) -> list[bytes]:
    blocks, at = [], 0
    while at + 2 < len(tap):
        start, at = at + 2, at + 2 + int.from_bytes(tap[at : at + 2], "little")
        blocks.append(tap[start:at])
    return blocks


def write_tap(header: Header, data: bytes) -> bytes:
    tap = b""
    for flag, body in (_HEADER_FLAG, _HEADER.pack(*header)), (_DATA_FLAG, data):
        block = bytes((flag, *body, reduce(xor, body, flag)))
        tap += len(block).to_bytes(2, "little") + block
    return tap
