"""Emulators' snapshots: .z80, .sna, .szx and EightyOne's .z81."""

import re
import struct
import zlib
from collections.abc import Mapping
from typing import NamedTuple

_BANK = 16384
_FIXED_BANKS = (5, 2)  # a 128K Spectrum's numbers for the RAM at 16384 and at 32768
_EDITOR_BANK = 7  # the 128K editor pages it in over the program's own
_CUT_OFF = "the snapshot is cut off or damaged"


class Snapshot(NamedTuple):
    memory: bytes  # all 64K, with zeros for the ROM
    program_counter: int
    stack_pointer: int
    border: int = 7
    is_zx81: bool = False

    def word(self, address: int) -> int:
        return int.from_bytes(self.memory[address : address + 2], "little")


def read_snapshot(data: bytes) -> Snapshot | None:
    """None for a file of another kind. Raises ValueError, with the cause, for a damaged one."""
    try:
        if data.startswith(b"ZXST"):
            return _szx(data)
        if _Z81_START.match(data):
            return _z81(data)
        # Text of the same size has no byte so low where the interrupt mode is kept.
        if len(data) in _SNA_SIZES and _SNA_HEADER.unpack_from(data)[1] <= 2:
            return _sna(data)
        if _Z80_LATER_HEADER.match(data) or _is_z80_version_1(data):
            return _z80(data)
    except (struct.error, zlib.error, IndexError):
        raise ValueError(_CUT_OFF) from None
    return None


def _memory(banks: Mapping[int, bytes], paging: int = 0) -> bytes:
    """What BASIC sees. `paging` is the last byte sent to port 32765. A 16K machine has one bank."""
    top = 0 if paging & 7 == _EDITOR_BANK else paging & 7
    seen = [banks.get(number, b"") for number in (*_FIXED_BANKS, top)]
    if [len(bank) for bank in seen] not in ([_BANK] * 3, [_BANK, 0, 0]):
        raise ValueError(_CUT_OFF)
    return (bytes(_BANK) + b"".join(seen)).ljust(65536, b"\0")


def _as_banks(ram: bytes, top: int = 0) -> dict[int, bytes]:
    numbers = (*_FIXED_BANKS, top)
    return {number: ram[at * _BANK : (at + 1) * _BANK] for at, number in enumerate(numbers)}


# .sna: 27 bytes of registers and 48K of RAM. A 128K one then has the program counter, the paging
# byte, one more byte and the other banks. A 48K one keeps the program counter on the stack.

_SNA_HEADER = struct.Struct("<23xHBB")  # stack pointer, interrupt mode, border
_SNA_48K = _SNA_HEADER.size + 3 * _BANK
_SNA_SIZES = (_SNA_48K, _SNA_48K + 4 + 5 * _BANK, _SNA_48K + 4 + 6 * _BANK)


def _sna(data: bytes) -> Snapshot:
    stack, _, border = _SNA_HEADER.unpack_from(data)
    ram = data[_SNA_HEADER.size : _SNA_48K]
    if len(data) == _SNA_48K:
        snapshot = Snapshot(_memory(_as_banks(ram)), 0, stack + 2, border & 7)
        return snapshot._replace(program_counter=snapshot.word(stack))
    counter, paging = struct.unpack_from("<HB", data, _SNA_48K)
    banks = _as_banks(ram, paging & 7)
    others = [number for number in range(8) if number not in banks]
    for number, at in zip(others, range(_SNA_48K + 4, len(data), _BANK), strict=False):
        banks[number] = data[at : at + _BANK]
    return Snapshot(_memory(banks, paging), counter, stack, border & 7)


# .z80: version 1 has 30 bytes of registers and 48K of RAM. Later versions have no program counter
# there, but a further header and then pages of 16K.

_Z80_HEADER = struct.Struct("<6xHH2xB17x")  # program counter, stack pointer, flags
_Z80_LATER_HEADER = re.compile(rb".{6}\0\0.{22}[\x17\x36\x37]\0", re.DOTALL)
_Z80_PACKED, _Z80_END = 0x20, b"\0\xed\xed\0"
_Z80_RUN = re.compile(rb"\xed\xed(.)(.)", re.DOTALL)
_Z80_48K_PAGES = {8: 5, 4: 2, 5: 0}  # as banks; on a 128K, page 3 is bank 0 and so on
_Z80_VERSION_2, _Z80_NOT_PACKED = 23, 0xFFFF
_Z80_LATER_48K = (11, 14, 15, 128)  # Didaktik, TC2048, TC2068, TS2068


def _z80_flags(data: bytes) -> int:
    flags: int = _Z80_HEADER.unpack_from(data)[2]
    return 1 if flags == 255 else flags


def _is_z80_version_1(data: bytes) -> bool:
    if len(data) <= _Z80_HEADER.size or 0 not in data[:100]:
        return False
    if _z80_flags(data) & _Z80_PACKED:
        return data.rstrip(b"\0\x1a").endswith(_Z80_END[:-1])
    return len(data) == _Z80_HEADER.size + 3 * _BANK


def _z80_unpack(packed: bytes, size: int) -> bytes:
    """No more than twice `size` bytes are looked at, since no packing is worse than that."""
    return _Z80_RUN.sub(lambda run: run[2] * run[1][0], packed[: 2 * size])[:size]


def _z80(data: bytes) -> Snapshot:
    counter, stack, _ = _Z80_HEADER.unpack_from(data)
    flags, at = _z80_flags(data), _Z80_HEADER.size
    border = flags >> 1 & 7
    if not _Z80_LATER_HEADER.match(data):
        ram = _z80_unpack(data[at:], 3 * _BANK) if flags & _Z80_PACKED else data[at:]
        return Snapshot(_memory(_as_banks(ram)), counter, stack, border)

    extra, counter, hardware, paging = struct.unpack_from("<HHBB", data, at)
    is_128k = hardware >= (3 if extra == _Z80_VERSION_2 else 4)
    is_128k &= hardware not in _Z80_LATER_48K
    banks: dict[int, bytes] = {}
    at += 2 + extra
    while data[at : at + 3].strip(b"\0\x1a") and not data.startswith(b"SLT", at + 3):
        length, page = struct.unpack_from("<HB", data, at)
        start, at = at + 3, at + 3 + (_BANK if length == _Z80_NOT_PACKED else length)
        bank = page - 3 if is_128k else _Z80_48K_PAGES.get(page, -1 - page)
        if at > len(data) or bank in banks:
            raise ValueError(_CUT_OFF)
        body = data[start:at]
        banks[bank] = body if length == _Z80_NOT_PACKED else _z80_unpack(body, _BANK)
    return Snapshot(_memory(banks, paging if is_128k else 0), counter, stack, border)


# .szx: eight bytes of header, then chunks, each with a four-letter name and a length.

_SZX_NO_PAGING = (0, 1, 8, 9, 12, 15)  # 16K, 48K, TC2048, TC2068, TS2068, 48K NTSC


def _szx(data: bytes) -> Snapshot:
    model, chunks, banks, at = data[6], {}, {}, 8
    while at + 8 <= len(data):
        name, length = struct.unpack_from("<4sI", data, at)
        body, at = data[at + 8 : at + 8 + length], at + 8 + length
        chunks[name] = body
        if name == b"RAMP":
            flags, bank = struct.unpack_from("<HB", body)
            ram = body[3:]
            banks[bank] = zlib.decompressobj().decompress(ram, _BANK) if flags & 1 else ram
    stack, counter = struct.unpack_from("<20xHH", chunks.get(b"Z80R", b""))
    border, paging = struct.unpack_from("<BB", chunks.get(b"SPCR", b""))
    memory = _memory(banks, 0 if model in _SZX_NO_PAGING else paging)
    return Snapshot(memory, counter, stack, border & 7)


# .z81: text, in sections such as [CPU]. Numbers are in hex, and `*0010 76` repeats a byte.

_Z81_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*\[(?:MACHINE|CPU)\]\s")
_Z81_OTHER_BASICS = {"ZX80": "ZX80", "LAMBDA": "Lambda 8300", "ACE": "Jupiter Ace"}
_OTHER_BASIC = "this is a snapshot of a {}, which has another BASIC"
_ZX80_POINTERS, _ZX80_PROGRAM = (16392, 16394, 16396), 16424


def _z81(data: bytes) -> Snapshot:
    sections = re.findall(r"\[(\w+)\]([^\[]*)", data.decode("latin-1").upper())
    words = {name: text.split() for name, text in sections}

    def following(section: str, key: str) -> list[str]:
        found = words.get(section, [])
        return found[found.index(key) + 1 :] if key in found else []

    if other := _Z81_OTHER_BASICS.get("".join(following("MACHINE", "MODEL")[:1])):
        raise ValueError(_OTHER_BASIC.format(other))
    try:
        counter, stack = (int(following("CPU", register)[0], 16) for register in ("PC", "SP"))
        first, last, *held = following("MEMORY", "MEMRANGE")
        memory, count = bytearray(int(first, 16) & 0xFFFF), 1
        for word in held:
            if word.startswith("*"):
                count = int(word[1:], 16)
            else:
                memory += bytes([int(word, 16)]) * min(count, 65536 - len(memory))
                count = 1
        if len(memory) <= int(last, 16):
            raise ValueError
    except ValueError:
        raise ValueError(_CUT_OFF) from None
    snapshot = Snapshot(bytes(memory).ljust(65536, b"\0"), counter, stack, is_zx81=True)
    variables, edit_line, display = map(snapshot.word, _ZX80_POINTERS)
    if _ZX80_PROGRAM <= variables < edit_line <= display and snapshot.memory[edit_line - 1] == 128:
        raise ValueError(_OTHER_BASIC.format("ZX80"))  # whose file names no machine
    return snapshot
