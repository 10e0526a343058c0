"""Reads a ROM that the user supplies."""

import os
import zlib
from pathlib import Path

from conformance.errors import CannotCheck


def read_rom(variable: str, size: int, crc: int) -> bytes:
    """The contents of the file that an environment variable names."""
    wanted = f"{size} bytes, CRC-32 {crc:08x}"
    path = os.environ.get(variable)
    if not path:
        raise CannotCheck(
            f"set {variable} to the path of your copy of that ROM ({wanted}); "
            "see docs/contributing/conformance.md"
        )
    try:
        rom = Path(path).read_bytes()
    except OSError as error:
        raise CannotCheck(f"cannot read {variable}: {error}") from None
    if zlib.crc32(rom) != crc:
        found = f"{len(rom)} bytes, CRC-32 {zlib.crc32(rom):08x}"
        raise CannotCheck(f"{variable} names the wrong file: {path} has {found}, not {wanted}")
    return rom
