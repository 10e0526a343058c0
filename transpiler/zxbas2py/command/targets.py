"""The names of the files that a source becomes."""

import os
import re
import sys
from collections.abc import Collection, Container, Iterator, Sequence
from itertools import accumulate, chain, count, filterfalse
from pathlib import Path

from zxbas2py.command.files import owner_of, stamp_on
from zxbas2py.command.messages import shown

# Python looks beside a script before anywhere else, so a module with one of these names would be
# imported in place of the real one: by a game, or by `python -m zxbas2py` in that folder.
_IMPORTED = frozenset(
    name.lower()
    for name in (
        *sys.stdlib_module_names,
        *("__init__", "__main__", "sitecustomize", "usercustomize"),
        *("zxruntime", "pygame", "numpy", "z80"),
        *("zxbas2py", "ply", "bs4", "soupsieve", "rich", "pygments", "markdown_it", "mdurl"),
        *("black", "blib2to3", "click", "mypy_extensions", "packaging", "pathspec"),
        *("platformdirs", "pytokens", "typing_extensions", "jinja2", "markupsafe"),
        *("miniaudio", "cffi"),
    )
)
_LONGEST_TITLE = 32


def shadows_an_import(path: Path) -> bool:
    return path.suffix == ".py" and path.stem.lower() in _IMPORTED


def key(path: Path) -> str:
    """Two paths with one key may be one file, since many file systems ignore case."""
    return os.path.realpath(path).casefold()


def choose(source: Path, folder: Path, suffix: str, taken: Container[str]) -> tuple[Path, str]:
    """The file for a source's result, and the reason if it is not the obvious one.

    `taken` holds the keys of the files that other sources are about to write.
    """
    reason = ""
    for stem in _stems(source):
        path = folder / (stem + suffix)
        if shadows_an_import(path):
            why = f"would hide the module {path.stem.lower()}"
        elif _belongs_to_another(path, source, taken):
            why = "belongs to another source"
        else:
            break
        reason = reason or f"{shown(path.name)} {why}"
    return path, reason and f"{reason}, so it is named {shown(path.name)}"


def further(first: Path, titles: Sequence[str], source: Path, taken: Collection[str]) -> list[Path]:
    """A file for each of a source's programs, from `first` on, named by its title and its number.

    A title's first file is game_title.py, and its others game_title_3.py. No title gives game_3.py.
    """
    paths, used = [first], {*taken}
    for number, title in enumerate(titles[1:], 2):
        words = re.findall("[a-z0-9]+", title.lower()[:_LONGEST_TITLE])
        stems = list(accumulate(words, "{}_{}".format, initial=first.stem))
        if any(key(first.with_stem(stem)) in taken for stem in stems[1:]):
            del stems[1:]  # another source's further programs will have such names
        wanted = chain(stems[1:][-1:], (f"{stems[-1]}_{place}" for place in count(number)))
        free = (p for p in map(first.with_stem, wanted) if not _belongs_to_another(p, source, used))
        paths.append(next(filterfalse(shadows_an_import, free)))
        used.add(key(paths[-1]))
    return paths


def _stems(source: Path) -> Iterator[str]:
    stem = source.stem
    second = f"{stem}_game" if stem.lower() in _IMPORTED else f"{stem}_{source.suffix[1:] or 'bas'}"
    yield from (stem, second)
    yield from (f"{second}{place}" for place in count(2))


def _belongs_to_another(path: Path, source: Path, taken: Container[str]) -> bool:
    if key(path) in taken:
        return True
    found = stamp_on(path)
    return found is not None and found.owner != owner_of(source)
