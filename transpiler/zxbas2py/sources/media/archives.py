"""The files in a .zip archive, and in any archives inside it."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import PurePosixPath

from zxbas2py.errors import TranslationError

SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")
MOST_MEMBERS = 1000
MOST_LEVELS = 4
_UNUSUAL = "the archive is packed in an unusual way: unpack it first"
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError)


def members(data: bytes, largest: int) -> list[tuple[str, bytes | TranslationError]]:
    """Each file's path and content, or for an inner archive that cannot be unpacked, the reason.

    No more than `largest` bytes are unpacked in all, whatever sizes the archives claim.
    """
    return list(_Unpacker(largest).unpack(data, 1))


class _LimitError(TranslationError):
    """A size or count limit was passed, which stops the outermost archive too."""


class _Unpacker:
    def __init__(self, largest: int) -> None:
        self._largest = largest
        self._size = self._count = 0

    def unpack(self, data: bytes, level: int) -> Iterator[tuple[str, bytes | TranslationError]]:
        if level > MOST_LEVELS:
            raise TranslationError(f"archives are nested over {MOST_LEVELS} deep: unpack them")
        for name, content in self._files(data):
            if not content.startswith(SIGNATURES):
                yield name, content
                continue
            try:
                yield from [(f"{name}/{n}", held) for n, held in self.unpack(content, level + 1)]
            except _LimitError:
                raise
            except TranslationError as error:
                yield name, error

    def _files(self, data: bytes) -> Iterator[tuple[str, bytes]]:
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                for member in archive.infolist():
                    path = PurePosixPath(member.filename)
                    # macOS adds a file of attributes for each real one.
                    is_attributes = "__MACOSX" in path.parts or path.name.startswith("._")
                    if not (member.filename.endswith("/") or is_attributes):
                        yield member.filename, self._read(archive, member)
        except NotImplementedError:
            raise TranslationError(_UNUSUAL) from None
        except _ZIP_FAULTS:
            raise TranslationError("the .zip archive is cut off or damaged") from None

    def _read(self, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
        self._count += 1
        if self._count > MOST_MEMBERS:
            raise _LimitError(f"the archive holds over {MOST_MEMBERS:,} files: unpack it")
        if member.flag_bits & 1:
            raise TranslationError("the archive needs a password: unpack it first")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise NotImplementedError  # the other methods cannot be unpacked in steps
        with archive.open(member) as file:
            content = file.read(self._largest - self._size + 1)
        self._size += len(content)
        if self._size > self._largest:
            raise _LimitError(f"the archive unpacks to over {self._largest:,} bytes")
        return content
