"""Reading sources, and writing results so that nothing of the user's is ever lost."""

import os
import shutil
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from zxbas2py.command.messages import shown, trying_to
from zxbas2py.command.stamps import Stamp, owner_named, read_stamp
from zxbas2py.errors import CommandError
from zxruntime.hosts.writing import Draft, clear_partials, unused_path

LARGEST_FILE = 64 << 20  # far above any that we write; it stops an endless device

_clear_once = cache(clear_partials)  # a collection writes in one folder again and again


class OutputFile(NamedTuple):
    path: Path
    content: bytes
    executable: bool = False
    keeps_edits: bool = False  # even against --force


def read(path: Path, subject: str = "it") -> bytes:
    """`subject` is what an error calls the file."""
    with trying_to(f"read {subject}"), path.open("rb") as file:
        data = file.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise CommandError(f"{subject} is too big: the limit is {LARGEST_FILE >> 20} MB")
    return data


def stamp_on(path: Path) -> Stamp | None:
    return read_stamp(_present_content(path) or b"")


def is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py"


def owner_of(source: Path) -> str:
    """The owner to stamp on a source's results. A module passes on the owner in its own stamp."""
    found = stamp_on(source) if is_python(source) else None
    return found.owner if found else owner_named(source.name)


def make_folder(path: Path) -> None:
    with trying_to(f"make the folder {shown(path)}"):
        path.mkdir(parents=True, exist_ok=True)


def back_up(path: Path, note: Callable[[str], None]) -> None:
    """Copy a file that --force is about to replace, under a name that no earlier backup has."""
    backup = unused_path(f"{path.with_suffix('')}.backup", path.suffix)
    with trying_to(f"keep a backup of {shown(path)}"):
        shutil.copy2(path, backup)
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

    with ExitStack() as drafts:
        last_steps: dict[Path, Callable[[], object]] = {}
        for (path, content, executable, _), place in zip(outputs, places, strict=True):
            if is_device(path):
                last_steps[path] = partial(path.write_bytes, content)
                continue
            _clear_once(os.path.dirname(place))
            draft = Draft(place, content, 0o777 if executable else 0o666)
            drafts.callback(draft.discard)
            with trying_to(f"write {shown(path)}"):
                draft.write()
            last_steps[path] = draft.put_in_place
        for path, step in last_steps.items():
            with trying_to(f"write {shown(path)}"):
                step()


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
    with suppress(CommandError):
        return read(path) if os.path.isfile(path) else None
    return None


def is_device(path: Path) -> bool:
    """True for /dev/null, a pipe and the like, which are written to and never replaced."""
    return os.path.exists(path) and not (path.is_file() or path.is_dir())
