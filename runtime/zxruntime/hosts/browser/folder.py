"""Mirroring the save folder, which is in the worker's memory, in the page's storage."""

import base64
import os
from collections.abc import Sequence
from pathlib import Path
from typing import TypedDict


class SavedFile(TypedDict):
    name: str
    time: float  # LOAD takes the newest first
    base64: str


def restore(folder: str, files: Sequence[SavedFile]) -> None:
    for saved in files:
        path = Path(folder, os.path.basename(saved["name"]))
        path.write_bytes(base64.b64decode(saved["base64"]))
        os.utime(path, (saved["time"], saved["time"]))


class FolderWatch:
    def __init__(self, folder: str) -> None:
        self.folder = folder
        self._seen = self._scan()

    def changes(self) -> tuple[list[SavedFile], set[str]]:
        """The files that have been written since the last call, and the names that have gone."""
        before, self._seen = self._seen, self._scan()
        written = []
        for name, (time, size) in self._seen.items():
            if before.get(name) != (time, size):
                content = base64.b64encode(Path(self.folder, name).read_bytes()).decode("ascii")
                written.append(SavedFile(name=name, time=time, base64=content))
        return written, before.keys() - self._seen.keys()

    def take(self, name: str, file: SavedFile | None) -> None:
        """Make a change that the page or another tab has made, and do not report it back."""
        Path(self.folder, name).unlink(missing_ok=True)
        self._seen.pop(name, None)
        restore(self.folder, [file] if file else [])
        self._seen |= {key: stamp for key, stamp in self._scan().items() if key == name}

    def _scan(self) -> dict[str, tuple[float, int]]:
        """A file whose name starts with a full stop is still being written."""
        with os.scandir(self.folder) as entries:
            files = {e.name: e.stat() for e in entries if e.is_file() and e.name[0] != "."}
        return {name: (status.st_mtime, status.st_size) for name, status in files.items()}
