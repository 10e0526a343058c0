"""The files of our own packages, and the zip files in which bundles and pages carry them."""

import io
import zipfile
from collections.abc import Iterable
from importlib.resources import files
from importlib.resources.abc import Traversable

Entries = Iterable[tuple[str, bytes]]  # each file's path and content


def files_of_package(name: str) -> Entries:
    """Each path starts with the package's name."""
    return _walk(files(name), name)


def _walk(folder: Traversable, path: str) -> Entries:
    for child in sorted(folder.iterdir(), key=lambda child: child.name):
        if child.name.startswith(".") or child.name == "__pycache__":
            continue
        if child.is_dir():
            yield from _walk(child, f"{path}/{child.name}")
        else:
            yield f"{path}/{child.name}", child.read_bytes()


def zipped(entries: Entries, prefix: bytes = b"", compression: int = zipfile.ZIP_STORED) -> bytes:
    """A zip file of the entries. The same entries always give the same bytes."""
    buffer = io.BytesIO()
    buffer.write(prefix)
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in entries:
            entry = zipfile.ZipInfo(name)  # which has a fixed date
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, compression)
    return buffer.getvalue()
