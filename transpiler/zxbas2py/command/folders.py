"""Writing and rewriting a folder of results, so that nothing of the user's is ever lost.

A manifest in the folder has the digest of each file as we wrote it. Only a file that still has that
digest is replaced or removed.
"""

import json
import os
from contextlib import suppress
from pathlib import Path

from zxbas2py.command import files
from zxbas2py.command.messages import say, shown, trying_to
from zxbas2py.command.stamps import digest
from zxbas2py.errors import CommandError
from zxruntime.hosts.writing import write_whole

MANIFEST = ".zxbas2py-files.json"


class OutputFolder:
    """Files are named by paths with "/", from the folder. Use it in a `with` statement."""

    def __init__(self, path: Path, *, force: bool) -> None:
        self.path, self._force = path, force
        self._written = read_manifest(path)
        self._wanted: set[str] = set()

    def __enter__(self) -> "OutputFolder":
        files.make_folder(self.path)
        return self

    def __exit__(self, *error: object) -> None:
        """Write the manifest even after a failure, so that the next run knows these files."""
        if self._written:
            self._store(MANIFEST, json.dumps(self._written, indent=0, sort_keys=True).encode())

    def read(self, name: str) -> bytes | None:
        """A file that we wrote, if it is untouched."""
        with suppress(OSError):
            content = (self.path / name).read_bytes()
            if self._written.get(name) == digest(content):
                return content
        return None

    def check(self, name: str, content: bytes | None = None) -> bool:
        """True if the file must be backed up first. Without --force, that raises CommandError."""
        path = self.path / name
        if not os.path.lexists(path) or self.read(name) is not None:
            return False
        with suppress(OSError):
            if path.read_bytes() in (b"", content):
                return False
        if self._force:
            return path.is_file()
        is_edited = name in self._written
        why = "has been edited" if is_edited else "exists, and zxbas2py did not write it"
        advice = "use --force to replace it, or name another folder"
        raise CommandError(f"{shown(path)} {why}: {advice}")

    def write(self, contents: dict[str, bytes]) -> None:
        """Check every file, and then write those that have changed."""
        users_files = [name for name, content in contents.items() if self.check(name, content)]
        for name in users_files:
            files.back_up(self.path / name, say)
        for name, content in contents.items():
            if self.read(name) != content:
                self._store(name, content)
            self._written[name] = digest(content)
            self._wanted.add(name)

    def keep(self, subfolder: str) -> bool:
        """Keep what an earlier run wrote below here, unless some of it has gone."""
        names = [name for name in self._written if name.startswith(f"{subfolder}/")]
        is_whole = all((self.path / name).is_file() for name in names)
        if is_whole:
            self._wanted.update(names)
        return is_whole

    def remove_unwanted(self) -> None:
        """Remove the untouched files of earlier runs that this one has neither written nor kept."""
        for name in set(self._written) - self._wanted:
            with suppress(OSError):
                if self.read(name) is not None:
                    (self.path / name).unlink()
                    for parent in Path(name).parents[:-1]:
                        (self.path / parent).rmdir()  # until one is not empty
            del self._written[name]

    def _store(self, name: str, content: bytes) -> None:
        path = self.path / name
        files.make_folder(path.parent)
        with trying_to(f"write {shown(path)}"):
            write_whole(str(path), content)


def read_manifest(folder: Path) -> dict[str, str]:
    """The digests by file name. Without a readable manifest, no file counts as ours."""
    try:
        entries = dict(json.loads((folder / MANIFEST).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}
    inside = (name for name in entries if not Path(name).anchor and ".." not in Path(name).parts)
    return {name: entries[name] for name in inside}
