"""The data files that go into a bundle or a page, and those that seem to have been forgotten."""

import ast
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path, PurePosixPath

from zxbas2py.command import files
from zxbas2py.command.messages import as_argument, shown
from zxbas2py.errors import CommandError

# A relative path that could name a data file. A wildcard must leave a suffix to go by.
_FILE_NAME = re.compile(r"(\./)?([\w -][\w .-]*/)*([\w-][\w .-]*/?|[\w .*/-]*\.\w+)")
_OPENERS = ("open", "Path")
_NOT_DATA = (".py", ".pyc", ".pyz", ".saves")


def included(paths: Sequence[Path], folder: Path, target: Path | None) -> dict[str, bytes]:
    """The files that `--include` names, by their paths from the module's folder."""
    contents = {}
    for path in paths:
        name = Path(os.path.abspath(path))
        if not name.is_relative_to(home := os.path.abspath(folder)):
            raise CommandError(f"--include {shown(path)}: it is not in the module's folder")
        for file in _below(name) if name.is_dir() else [name]:
            if file != Path(os.path.abspath(target or "")):
                inside = file.relative_to(home).as_posix()
                contents[inside] = files.read(file, f"{shown(inside)}, for --include")
    return contents


def warnings(modules: Mapping[str, bytes], packed: set[str], folder: Path) -> Iterator[str]:
    """A string in a module that names a file beside it is taken to mean that file."""
    for module, content in modules.items():
        homes = {folder, folder / PurePosixPath(module).parent}
        nodes = list(ast.walk(ast.parse(content)))
        texts = {text for text in map(_text, nodes) if _FILE_NAME.fullmatch(text)}
        named = {path for text in texts for home in homes for path in _find(home, text)}
        for path in sorted(named):
            held = _below(path) if path.is_dir() else [path] if _is_data(path) else []
            if not {file.relative_to(folder).as_posix() for file in held} <= packed:
                advice = f"add --include {as_argument(path)}"
                yield f"{shown(module)} seems to read {shown(path)}, which is left out: {advice}"
        for name in filter(None, map(_opened, nodes)):
            if name in texts and _find(folder, name):
                yield (
                    f"{shown(module)} looks for {shown(name)} in the current folder, where a bundle"
                    " or a page does not put it: begin its path with Path(__file__).parent"
                )


def _find(folder: Path, pattern: str) -> list[Path]:
    pattern = re.sub(r"\*+", "*", pattern).lstrip("/")  # as in HERE + "/words.txt"
    try:
        return list(folder.glob(pattern)) if ".." not in pattern else []
    except OSError:  # a long text is no file's name
        return []


def _text(node: ast.AST) -> str:
    """A string's value, with a wildcard for each field of an f-string."""
    if isinstance(node, ast.JoinedStr):
        return "".join(_text(part) or "*" for part in node.values)
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def _opened(node: ast.AST) -> str:
    """The name in a call such as `open("words.txt")`."""
    match node:
        case ast.Call(ast.Name(function) | ast.Attribute(_, function), [name, *_]):
            return _text(name) if function in _OPENERS else ""
    return ""


def _is_data(path: Path) -> bool:
    return not path.name.startswith(".") and path.suffix not in _NOT_DATA


def _below(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if _is_data(Path(name)))
        yield from filter(_is_data, (Path(parent, name) for name in sorted(names)))
