"""The files in a .zip archive, and in any archives inside it."""

import io
import re
import zipfile
import zlib

from zxbas2py.errors import TranslationError

SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")
MOST_MEMBERS = 1000
MOST_LEVELS = 4
_UNUSUAL = "the archive is packed in an unusual way: unpack it first"
# A folder, or the file of attributes that macOS adds for each real one.
_NO_FILE = re.compile(r"/$|(^|/)(__MACOSX/|\._[^/]*$)")
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError)


class _LimitError(TranslationError):
    """A size or count limit was passed, which stops the outermost archive too."""


class Unpacker:
    """Unpacks no more than `largest` bytes in all, whatever sizes the archives claim."""

    def __init__(self, largest: int) -> None:
        self._largest = largest
        self._size = self._count = 0

    def members(self, data: bytes, level: int = 1) -> list[tuple[str, bytes | TranslationError]]:
        """Each file's path and content, or for an inner archive that is unreadable, the reason."""
        if level > MOST_LEVELS:
            raise TranslationError(f"archives are nested over {MOST_LEVELS} deep: unpack them")
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                wanted = (each for each in archive.infolist() if not _NO_FILE.search(each.filename))
                files = [(member.filename, self._read(archive, member)) for member in wanted]
        except NotImplementedError:
            raise TranslationError(_UNUSUAL) from None
        except _ZIP_FAULTS:
            raise TranslationError("the .zip archive is cut off or damaged") from None
        found: list[tuple[str, bytes | TranslationError]] = []
        for name, content in files:
            if not content.startswith(SIGNATURES):
                found.append((name, content))
                continue
            try:
                found += [(f"{name}/{n}", held) for n, held in self.members(content, level + 1)]
            except _LimitError:
                raise
            except TranslationError as error:
                found.append((name, error))
        return found

    def _read(self, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
        self._count += 1
        if self._count > MOST_MEMBERS:
            raise _LimitError(f"the archive holds over {MOST_MEMBERS:,} files: unpack it")
        if member.flag_bits & 1:
            raise TranslationError("the archive needs a password: unpack it first")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise TranslationError(_UNUSUAL)  # the other methods cannot be unpacked in steps
        with archive.open(member) as file:
            content = file.read(self._largest - self._size + 1)
        self._size += len(content)
        if self._size > self._largest:
            raise _LimitError(f"the archive unpacks to over {self._largest:,} bytes")
        return content
