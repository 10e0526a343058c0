"""The save folder: tapes that SAVE writes, and what the printer prints."""

import binascii
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import TYPE_CHECKING

from zxruntime.hosts.options import HostError
from zxruntime.hosts.writing import clear_partials, unused_path, write_whole
from zxruntime.values.reports import Unsupported

if TYPE_CHECKING:
    from pathlib import Path
    from tempfile import TemporaryDirectory

PRINTER_FILE = "printer.txt"
POSITION = ".position.json"
# Only a file with this in its name is ever replaced. A program's name cannot hold a full stop,
# so no SAVE can reach "game.tap", even in the folder that the game came from.
_MARK = ".saved"
_LONGEST_NAME = 40
_PLAIN = frozenset("abcdefghijklmnopqrstuvwxyz0123456789")
_WINDOWS_DEVICES = {"con", "prn", "aux", "nul"} | {
    f"{port}{number}" for port in ("com", "lpt") for number in range(10)
}


def file_stem(name: str) -> str:
    """A name that is safe on any file system, and that differs whenever `name` does."""
    name = name.rstrip(" ")
    plain = "".join(c if c in _PLAIN else "_" for c in name.lower())[:_LONGEST_NAME]
    if plain == name and name and name not in _WINDOWS_DEVICES:
        return name
    return f"{plain.strip('_') or 'tape'}-{binascii.crc32(name.encode(errors='replace')):08x}"


def _extension(suffix: str) -> str:
    return suffix[suffix.rindex(".") :]


def _read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def _tap_suffixes(data: bytes) -> dict[str, bool]:
    """The suffix for each kind of file in a .tap, and whether that file is whole."""
    from zxruntime.formats import tap

    files = tap.files_in(tap.read_tap(data)[0])
    return {tap.SUFFIXES.get(file.header.kind, ""): file.is_whole() for file in files}


def _is_damaged(data: bytes, suffix: str) -> bool:
    """Damage to a file of another kind does not count."""
    if _extension(suffix) == ".tap":
        found = _tap_suffixes(data)
        return not found or not found.get(suffix, True)
    from zxruntime.formats.p_file import Saved

    try:
        Saved.read(data)
    except ValueError:
        return True
    return False


class NoFiles:
    """Everything succeeds, and nothing is kept."""

    def save(self, name: str, suffix: str, data: bytes) -> None:
        pass

    def saved(self, name: str, suffix: str) -> Iterator[bytes]:
        return iter(())

    def folder(self) -> "Path":
        from pathlib import Path

        return Path(self._scratch.name)

    @cached_property
    def _scratch(self) -> "TemporaryDirectory[str]":
        from tempfile import TemporaryDirectory

        return TemporaryDirectory(prefix="zxruntime-")

    def print_text(self, text: str) -> None:
        pass

    def print_picture(self, picture: bytes) -> None:
        pass


class Folder:
    """A save folder, which is made when the first file is written.

    A save's suffix may give its kind, as in game.saved.bytes.tap. Version 0.1 left it out, so
    game.saved.tap can hold any kind, and stays until a save of that kind replaces it.
    """

    def __init__(self, path: str) -> None:
        if os.path.exists(path) and not os.path.isdir(path):
            raise HostError(f"cannot keep saves in {path}: it is not a folder")
        self._path = os.path.abspath(path)
        clear_partials(self._path)

    def save(self, name: str, suffix: str, data: bytes) -> None:
        stem = os.path.join(self._path, file_stem(name) + _MARK)
        self._write(stem + suffix, data)
        if (any_kind := _extension(suffix)) != suffix:
            with suppress(OSError):
                if list(_tap_suffixes(_read(stem + any_kind))) == [suffix]:
                    os.remove(stem + any_kind)

    def saved(self, name: str, suffix: str) -> Iterator[bytes]:
        stem = file_stem(name) if name else ""
        own = tuple(f"{_MARK}{ending}" for ending in (suffix, _extension(suffix)))
        try:
            for tape in self._tapes(_extension(suffix)):
                data = _read(tape.path)
                is_named = not stem or tape.name.partition(".")[0] == stem
                if is_named and tape.name.endswith(own) and _is_damaged(data, suffix):
                    raise Unsupported(
                        f"the save {tape.path} is damaged: put back a copy of it, or delete it"
                    )
                yield data
        except OSError as error:
            raise Unsupported(f"cannot read {error.filename}: {error.strerror}") from None

    def _tapes(self, extension: str) -> list[os.DirEntry[str]]:
        """The game's own saves, newest first, and then any that the player has put beside them."""
        if not os.path.isdir(self._path):
            return []
        with os.scandir(self._path) as entries:
            tapes = [e for e in entries if e.name.lower().endswith(extension) and e.is_file()]
        tapes.sort(key=lambda e: (_MARK in e.name, e.stat().st_mtime_ns, e.name), reverse=True)
        return tapes

    def folder(self) -> "Path":
        from pathlib import Path

        with self._writing_in(self._path):
            return Path(self._path)

    def print_text(self, text: str) -> None:
        path = os.path.join(self._path, PRINTER_FILE)
        shown = "".join(c if c.isprintable() or c == "\n" else " " for c in text)
        with self._writing_in(self._path), open(path, "a", encoding="utf-8") as file:
            file.write(shown)

    def print_picture(self, picture: bytes) -> None:
        from zxruntime.hosts.picture import ATTRIBUTES, png

        black_on_white = picture[:ATTRIBUTES].ljust(len(picture), b"\x78")
        path = unused_path(os.path.join(self._path, "copy"), ".png")
        self._write(path, png(black_on_white, border=15))

    def store(self, name: str, data: bytes) -> None:
        """Write a file of the host's, whole or not at all."""
        self._write(os.path.join(self._path, name), data)

    def stored(self, name: str) -> bytes | None:
        try:
            return _read(os.path.join(self._path, name))
        except FileNotFoundError:
            return None
        except OSError as error:
            raise Unsupported(f"cannot read {error.filename}: {error.strerror}") from None

    def times(self, pattern: str) -> dict[str, float]:
        """When each file that matches a glob pattern was written."""
        from glob import glob

        times = {}
        for name in glob(pattern, root_dir=self._path):
            with suppress(OSError):  # another copy of the game has just removed it
                times[name] = os.path.getmtime(os.path.join(self._path, name))
        return times

    def remove(self, name: str) -> None:
        with suppress(OSError):
            os.remove(os.path.join(self._path, name))

    def _write(self, path: str, data: bytes) -> None:
        with self._writing_in(os.path.dirname(path)):
            write_whole(path, data)

    @contextmanager
    def _writing_in(self, folder: str) -> Iterator[None]:
        try:
            os.makedirs(folder, exist_ok=True)
            yield
        except OSError as error:
            raise Unsupported(
                f"cannot write in {self._path}: {error.strerror}; name another folder with --saves"
            ) from None
