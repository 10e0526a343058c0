"""The save folder as a game's own Python sees it, through `zx.save_folder()`.

In live play, the folder's changes are logged whenever the game uses a path in it. A replay is given
a temporary folder, in which the same changes are made at the same points.
"""

import os
import shutil
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path, PosixPath, WindowsPath
from tempfile import TemporaryDirectory
from typing import NamedTuple

from zxruntime.hosts.files import POSITION, Folder
from zxruntime.values.reports import Unsupported

_MOST_FILES = 1000  # since --saves may name any folder
_LARGEST_FILE = 1 << 18  # a larger one is not logged, and a replay gets a copy of it as it is now

_Stamps = dict[str, tuple[int, int]]  # each file's time and size, by its name


class Change(NamedTuple):
    """A file's new contents: the start of its last contents, and then more."""

    questions: int  # how many the game had asked
    use: int  # of the folder, counted from the last question
    name: str  # a folder's ends with "/"
    kept: int
    added: str | None  # in hex; None if the file has gone


def checked_change(questions: int, use: int, name: str, kept: int, added: str | None) -> Change:
    """A change as a position holds it. Raises ValueError or TypeError."""
    if Path(name).anchor or ".." in Path(name).parts:
        raise ValueError(name)
    return Change(int(questions), int(use), name, int(kept), added and bytes.fromhex(added).hex())


def _walk(root: str) -> Iterator[tuple[str, tuple[int, int]]]:
    for folder, folders, files in os.walk(root):
        folders.sort()
        below = Path(folder).relative_to(root)
        yield f"{below.as_posix()}/", (0, 0)
        for name in sorted(files):
            path = os.path.join(folder, name)
            if not name.endswith((POSITION, ".partial")) and os.path.isfile(path):
                with suppress(OSError):  # another copy of the game has just removed it
                    status = os.stat(path)
                    yield (below / name).as_posix(), (status.st_mtime_ns, status.st_size)


def _scan(root: str) -> _Stamps:
    return dict(islice(_walk(root), _MOST_FILES))


class FolderLog:
    """The folder for one run. `past` is the log to replay, or None if the run is live."""

    def __init__(
        self,
        folder: Folder,
        changes: list[Change],
        past: Sequence[Change] | None,
        count_questions: Callable[[], int],
    ) -> None:
        self._folder, self._changes, self._count_questions = folder, changes, count_questions
        self._is_replay, self._past = past is not None, deque(past or ())
        self._scratch: TemporaryDirectory[str] | None = None
        self._now = 0, 0  # the questions and the use
        self._contents: dict[str, bytes] = {}
        self._logged: _Stamps = {}
        self._copied: _Stamps = {}  # the temporary folder, when it was last looked at

    def use(self) -> str:
        """Bring the log or the temporary folder up to date, and give the folder to use."""
        questions = self._count_questions()
        self._now = questions, self._now[1] + 1 if questions == self._now[0] else 1
        if not self._is_replay:
            real = os.fspath(self._folder.folder())
            for change in self._read_changes(real):
                self._log(change)
            return real
        if not self._scratch:
            self._scratch = TemporaryDirectory(prefix="zxruntime-", ignore_cleanup_errors=True)
            self._start_replay(self._scratch.name)
        while self._past and self._past[0][:2] <= self._now:
            self._apply(self._past.popleft(), self._scratch.name)
        return self._scratch.name

    def go_live(self) -> None:
        self._is_replay = False
        self._logged = self._copied = _scan(self._scratch.name) if self._scratch else {}

    def copy_back(self) -> None:
        """Save what is written after a replay through a string or an open file that dates from it.

        Raises Unsupported.
        """
        if self._scratch and not self._is_replay:
            before, self._copied = self._copied, _scan(self._scratch.name)
            for name, stamp in self._copied.items():
                if stamp != before.get(name) and not name.endswith("/"):
                    self._store(name, Path(self._scratch.name, name).read_bytes())

    def _store(self, name: str, data: bytes) -> None:
        try:
            self._folder.store(name, data)
        except Unsupported as refusal:  # Windows cannot replace a file that the game has open
            try:
                (self._folder.folder() / name).write_bytes(data)
            except OSError:
                raise refusal from None

    def close(self) -> None:
        if self._scratch:
            self._scratch.cleanup()

    def _start_replay(self, scratch: str) -> None:
        real = os.fspath(self._folder.folder())
        if not self._past:  # the position dates from before the game used the folder
            self._past.extend(self._read_changes(real))
        for name, (_, size) in _scan(real).items():
            if size > _LARGEST_FILE:
                Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(Path(real, name), Path(scratch, name))

    def _read_changes(self, root: str) -> Iterator[Change]:
        before, self._logged = self._logged, _scan(root)
        for name in sorted(before.keys() - self._logged.keys(), reverse=True):
            yield Change(*self._now, name, 0, None)
        for name, stamp in self._logged.items():
            if stamp != before.get(name) and stamp[1] <= _LARGEST_FILE:
                with suppress(OSError):  # the game cannot read it either
                    data = b"" if name.endswith("/") else Path(root, name).read_bytes()
                    old = self._contents.get(name, b"")
                    kept = len(old) if data.startswith(old) else 0
                    yield Change(*self._now, name, kept, data[kept:].hex())

    def _log(self, change: Change) -> None:
        self._changes.append(change)
        kept = self._contents.get(change.name, b"")[: change.kept]
        self._contents[change.name] = kept + bytes.fromhex(change.added or "")

    def _apply(self, change: Change, root: str) -> None:
        self._log(change)
        path, is_folder = Path(root, change.name), change.name.endswith("/")
        if change.added is None:
            with suppress(OSError):  # the replay has removed it already
                (path.rmdir if is_folder else path.unlink)()
        elif is_folder:
            path.mkdir(parents=True, exist_ok=True)
        else:
            path.write_bytes(self._contents[change.name])


class OwnFiles:
    """Makes paths that lead to the folder of the run in progress, however long they are kept."""

    log: FolderLog

    def __init__(self) -> None:
        self._roots: set[str] = set()
        redirect = {"__fspath__": lambda path: self._locate(str(path))}
        base = WindowsPath if os.name == "nt" else PosixPath
        self._path_type = type("SavePath", (base,), redirect)

    def folder(self) -> Path:
        self._roots.add(root := self.log.use())
        path: Path = self._path_type(root)
        return path

    def _locate(self, path: str) -> str:
        for root in sorted(self._roots, key=len, reverse=True):
            if path == root or path.startswith(root + os.sep):
                self._roots.add(current := self.log.use())
                return current + path[len(root) :]
        return path
