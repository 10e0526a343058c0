"""Reading sources, and writing results so that nothing of the user's is ever lost."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from zxbas2py.command.messages import CommandError, shown
from zxbas2py.command.stamps import Stamp, owner_named, read_stamp

# Far above any input that translates or any file that we write. It stops a disk image or an
# endless device from filling memory.
LARGEST_FILE = 64 << 20


class Output(NamedTuple):
    path: Path
    content: bytes
    executable: bool = False


def read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise CommandError(f"cannot read it: {error.strerror}") from None
    if len(data) > LARGEST_FILE:
        raise CommandError(f"it is over {LARGEST_FILE >> 20} MB, too big to be a BASIC program")
    return data


def stamp_on(path: Path) -> Stamp | None:
    return read_stamp(_present_content(path) or b"")


def is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py"


def owner_of(source: Path) -> str:
    """A module that is being bundled stands for the program that it was translated from."""
    found = stamp_on(source) if is_python(source) else None
    return found.owner if found else owner_named(source.name)


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CommandError(f"cannot make the folder {shown(path)}: {error.strerror}") from None


def write_all(outputs: Sequence[Output], source: Path, *, force: bool) -> None:
    """Write every file or, if any cannot or must not be written, none."""
    places = [os.path.realpath(output.path) for output in outputs]  # through symbolic links
    for output, place in zip(outputs, places, strict=True):
        if places.count(place) > 1:
            raise CommandError(f"two of the results would both be {shown(output.path)}")
        _check(output, source, force)

    drafts: dict[Path, Path] = {}
    try:
        for output, place in zip(outputs, places, strict=True):
            if not is_device(output.path):
                drafts[output.path] = Path(place).with_name(f".zxbas2py-{os.urandom(6).hex()}")
                _write_draft(drafts[output.path], output)
        for output, place in zip(outputs, places, strict=True):
            if output.path in drafts:
                os.replace(drafts[output.path], place)
            else:
                output.path.write_bytes(output.content)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise CommandError(f"cannot write {shown(output.path)}: {error.strerror}") from None
    finally:
        for draft in filter(os.path.exists, drafts.values()):
            draft.unlink()


def _check(output: Output, source: Path, force: bool) -> None:
    path, name = output.path, shown(output.path)
    if not os.path.exists(path) or is_device(path):
        if not os.path.isdir(path.parent):
            raise CommandError(f"cannot write {name}: there is no folder {shown(path.parent)}")
        return
    if path.is_dir():
        raise CommandError(f"cannot write {name}: it is a folder")
    if path.samefile(source):
        raise CommandError(f"{name} is the source itself, which is never replaced")
    # An empty file holds nothing to lose, and is what `mktemp` makes.
    if force or (present := _present_content(path)) in (b"", output.content):
        return
    found = read_stamp(present or b"")
    if found is None or not found.untouched:
        why = "has been edited" if found else "exists, and is not the untouched output of zxbas2py"
        raise CommandError(f"{name} {why}: use --force to replace it, or -o to name another file")


def _write_draft(draft: Path, output: Output) -> None:
    mode = 0o777 if output.executable else 0o666
    with open(draft, "xb", opener=lambda path, flags: os.open(path, flags, mode)) as file:
        file.write(output.content)
        file.flush()
        os.fsync(file.fileno())
    if output.path.exists():
        shutil.copymode(output.path, draft)


def _present_content(path: Path) -> bytes | None:
    try:
        return read(path) if os.path.isfile(path) else None
    except CommandError:
        return None


def is_device(path: Path) -> bool:
    """Such as /dev/null or a pipe, which is written to and never replaced."""
    return os.path.exists(path) and not (path.is_file() or path.is_dir())
