"""The mark at the end of each file that we write, by which we know that nobody has edited it.

A stamp holds two digests: one of the source's file name, and one of all that comes before it.
"""

import os
import re
from hashlib import sha256
from typing import NamedTuple

# The form of a last-line comment in each kind of file.
PYTHON = TOML = "# {}\n"
DOT, ZIP = "// {}\n", "{}"
HTML = MARKDOWN = "<!-- {} -->\n"

_LABEL = "zxbas2py checksum"
_STAMP = re.compile(rb"(?:# |// |<!-- )?%b ([0-9a-f]{8})-([0-9a-f]{16})(?: -->)?" % _LABEL.encode())


class Stamp(NamedTuple):
    owner: str  # a digest of the source's file name
    untouched: bool


def digest(content: bytes, length: int = 16) -> str:
    return sha256(content).hexdigest()[:length]


def owner_named(name: str) -> str:
    return digest(os.fsencode(name), 8)


def stamp(content: bytes, owner: str, form: str) -> bytes:
    return content + form.format(f"{_LABEL} {owner}-{_checksum(content)}").encode()


def read_stamp(data: bytes) -> Stamp | None:
    if not (stamps := list(_STAMP.finditer(data))):
        return None
    last = stamps[-1]  # any other is text from the BASIC
    before, after = data[: last.start()], data[last.end() :]
    return Stamp(last[1].decode(), last[2].decode() == _checksum(before) and not after.strip())


def _checksum(content: bytes) -> str:
    # Git and editors change line ends by themselves, and that is not an edit.
    return digest(content.replace(b"\r\n", b"\n"))
