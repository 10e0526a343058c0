"""Builds small disk images. A file is its kind, name, data, and a tape header's two numbers."""

import struct

TRACK = 5120


def _padded(data, unit):
    return data + b"\xe5" * (-len(data) % unit)


def _trdos(files):
    for kind, name, data, first, second in files:
        numbers = (len(data), second) if kind == 0 else (first, len(data))
        body = _padded(data + (b"\x80\xaa" + struct.pack("<H", first)) * (kind != 3), 256)
        name, letter = name.ljust(8).encode(), b"BDDC"[kind]
        yield struct.pack("<8sBHHB", name, letter, *numbers, len(body) // 256), body


def trd(files):
    catalogue, held = b"", b""
    for entry, body in _trdos(files):
        catalogue += entry + bytes(reversed(divmod(16 + len(held) // 256, 16)))
        held += body
    return (catalogue.ljust(0x8E3, b"\0") + b"\x16\0\0\0\x10").ljust(4096, b"\0") + held


def scl(files):
    entries, bodies = zip(*_trdos(files), strict=True)
    data = b"SINCLAIR" + bytes([len(entries)]) + b"".join(entries + bodies)
    return data + struct.pack("<I", sum(data))


def dsk(files, *, extended=True, sides=1):
    """A two-sided disk has the PCW's 720K specification. Only the tracks in use are written."""
    size, first_block, numbers = (1024, 2, "16B") if sides == 1 else (2048, 4, "<8H")
    directory, held = b"", b""
    for kind, name, data, first, second in files:
        header = struct.pack("<15sBHHH", b"PLUS3DOS\x1a", kind, len(data), first, second)
        body, start = (
            _padded(header.ljust(128, b"\0") + data, size),
            first_block + len(held) // size,
        )
        used, most = [*range(start, start + len(body) // size)], 16384 // size
        stem, _, extension = name.upper().partition(".")
        for extent, at in reversed(list(enumerate(range(0, len(used), most)))):
            directory += b"\0" + f"{stem:8}{extension:3}".encode() + bytes([extent, 0, 0, 0])
            directory += struct.pack(numbers, *(used[at:] + [0] * most)[:most])
        held += body
    boot = b"" if sides == 1 else bytes([3, 0x81, 80, 9, 2, 1, 4, 4])
    disk = boot.ljust(4608, b"\xe5") + directory.ljust(first_block * size, b"\xe5") + held
    disk = _padded(disk, 4608)
    image = (b"EXTENDED CPC DSK File" if extended else b"MV - CPCEMU").ljust(256, b"\0")
    for at in range(len(disk) // 4608):
        track, side = divmod(at, sides)
        order = (1, 6, 2, 7, 3, 8, 4, 9, 5)
        info = b"Track-Info\r\n".ljust(16, b"\0") + bytes([track, side, 0, 0, 2, 9, 0, 0])
        info += b"".join(
            struct.pack("<6BH", track, side, n, 2, 0, 0, 512 * extended) for n in order
        )
        image += info.ljust(256, b"\0")
        image += b"".join(disk[(9 * at + n - 1) * 512 :][:512] for n in order)
    return image


def oliger_menu(stored):
    return (struct.pack("<HH", len(stored), len(stored)) + stored).ljust(TRACK, b"\xe5")


def oliger(files, tracks=40):
    catalogue, held = bytes([tracks, 2, 2 * tracks - 1]).ljust(32), b""
    for kind, name, data, first, second in files:
        track, side = divmod(1 + len(held) // TRACK, 2)
        fields = kind, len(data), first, second, track, 255 * side if held else 1, 0
        catalogue += struct.pack("<10sBHHHBBB", name.ljust(10).encode(), *fields)
        held += _padded(data, TRACK)
    return (b"\xe5" * 0x600 + catalogue + b"\x80").ljust(TRACK, b"\xe5") + held


def larken(files):
    catalogue, blocks = bytes(20) + bytes([2, 40, 0, 0]) + b"\xf5" * 164, []
    for kind, name, saved, first, second in files:
        data = saved + b"\x80" * (kind == 0)
        catalogue += b"\xff" + name.ljust(9).encode() + b"\xfd"
        for at in range(0, len(data), 5090):
            part, number = data[at : at + 5090], len(blocks) + 1
            fields = first, len(part), first % 32768, second, len(data)
            head = struct.pack("<BB10sHHxHxHH", 255, number, name.ljust(10).encode(), *fields)
            blocks.append(head + part)
            catalogue += bytes([number])
        catalogue += b"\xf9\0\0"
    return b"".join(block.ljust(TRACK, b"\0") for block in (catalogue + b"\xfa", *blocks))
