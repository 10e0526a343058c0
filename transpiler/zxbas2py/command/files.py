"""Reading sources, and writing results so that nothing of the user's is ever lost."""

import os
import shutil
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from zxbas2py.command.messages import CommandError, shown
from zxbas2py.command.stamps import Stamp, owner_named, read_stamp
from zxruntime.hosts.writing import Draft, clear_partials, unused_path

# Far above any input that translates or any file that we write. It stops a disk image or an
# endless device from filling memory.
LARGEST_FILE = 64 << 20
_BIG = 16 << 20

_clear_once = cache(clear_partials)  # a collection writes in one folder again and again


class OutputFile(NamedTuple):
    path: Path
    content: bytes
    executable: bool = False
    keeps_edits: bool = False  # even against --force


def read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise CommandError(f"cannot read it: {error.strerror}") from None
    if len(data) > LARGEST_FILE:
        raise CommandError(f"it is over {LARGEST_FILE >> 20} MB, too big to be a BASIC program")
    return data


def read_source(path: Path) -> bytes | Path:
    """The file's content, or its path if it is as big as a recording."""
    is_big = os.path.isfile(path) and os.access(path, os.R_OK) and os.path.getsize(path) > _BIG
    return path if is_big else read(path)


def stamp_on(path: Path) -> Stamp | None:
    return read_stamp(_present_content(path) or b"")


def is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py"


def owner_of(source: Path) -> str:
    """The owner to stamp on a source's results. A module passes on the owner in its own stamp."""
    found = stamp_on(source) if is_python(source) else None
    return found.owner if found else owner_named(source.name)


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CommandError(f"cannot make the folder {shown(path)}: {error.strerror}") from None


def back_up(path: Path, note: Callable[[str], None]) -> None:
    """Copy a file that --force is about to replace, under a name that no earlier backup has."""
    backup = unused_path(f"{path.with_suffix('')}.backup", path.suffix)
    try:
        shutil.copy2(path, backup)
    except OSError as error:
        raise CommandError(f"cannot keep a backup of {shown(path)}: {error.strerror}") from None
    note(f"the old {shown(path)} is kept as {shown(backup)}")


def write_all(
    outputs: Sequence[OutputFile], source: Path, note: Callable[[str], None], *, force: bool
) -> None:
    """Write every file or, if any cannot or must not be written, none."""
    places = [os.path.realpath(output.path) for output in outputs]  # through symbolic links
    for output, place in zip(outputs, places, strict=True):
        if places.count(place) > 1:
            raise CommandError(f"two of the results would both be {shown(output.path)}")
    users_files = [output.path for output in outputs if _needs_backup(output, source, force)]
    for path in users_files:  # only now that no output can be refused
        back_up(path, note)

    drafts = {
        output.path: Draft(place, output.content, 0o777 if output.executable else 0o666)
        for output, place in zip(outputs, places, strict=True)
        if not is_device(output.path)
    }
    for folder in {os.path.dirname(place) for place in places}:
        _clear_once(folder)
    try:
        for output in outputs:
            if output.path in drafts:
                drafts[output.path].write()
        for output in outputs:
            if output.path in drafts:
                drafts[output.path].put_in_place()
            else:
                output.path.write_bytes(output.content)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise CommandError(f"cannot write {shown(output.path)}: {error.strerror}") from None
    finally:
        for draft in drafts.values():
            draft.discard()


def _needs_backup(output: OutputFile, source: Path, force: bool) -> bool:
    """True if the file holds something of the user's. Raises CommandError if it must stay."""
    path, name = output.path, shown(output.path)
    if not os.path.exists(path) or is_device(path):
        if not os.path.isdir(path.parent):
            raise CommandError(f"cannot write {name}: there is no folder {shown(path.parent)}")
        return False
    if path.is_dir():
        raise CommandError(f"cannot write {name}: it is a folder")
    if path.samefile(source):
        raise CommandError(f"{name} is the source itself, which is never replaced")
    # An empty file holds nothing to lose, and is what `mktemp` makes.
    if (present := _present_content(path)) in (b"", output.content):
        return False
    found = read_stamp(present or b"")
    if found and found.untouched:
        return False
    why = "has been edited" if found else "exists, and is not the untouched output of zxbas2py"
    if output.keeps_edits:
        raise CommandError(f"{name} {why}, so it is kept: name another file")
    if not force:
        raise CommandError(f"{name} {why}: use --force to replace it, or -o to name another file")
    return True


def _present_content(path: Path) -> bytes | None:
    try:
        return read(path) if os.path.isfile(path) else None
    except CommandError:
        return None


def is_device(path: Path) -> bool:
    """True for /dev/null, a pipe and the like, which are written to and never replaced."""
    return os.path.exists(path) and not (path.is_file() or path.is_dir())
