"""A single .pyz file that holds a game and the runtime."""

import ast
import io
import sys
import zipfile
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from pathlib import Path, PurePosixPath

from zxbas2py.command import files, stamps
from zxbas2py.command.messages import shown
from zxbas2py.errors import CommandError
from zxbas2py.package_files import files_of_package, zipped
from zxruntime.launch import unpacking

_FIRST_LINE = b"#!/usr/bin/env python3\n"
_UNPACKER = """\
from zxruntime.launch.unpacking import run_unpacked

run_unpacked(__loader__.archive, {!a})
"""


def pack(modules: Mapping[str, bytes], owner: str) -> bytes:
    """A bundle that starts the first module. The same modules always give the same bytes."""
    (first, text), *others = modules.items()
    entries = dict(files_of_package("zxruntime"))  # first, so that every bundle begins alike
    if all(name.endswith(".py") for name, _ in others):
        entries |= {"__main__.py": text, **dict(others)}
    else:
        entries |= {"__main__.py": _UNPACKER.format(first).encode()}
        entries |= {f"{unpacking.FOLDER}/{name}": content for name, content in modules.items()}
    # The stamp is the archive's comment, which comes last, after two bytes for its length.
    archive = zipped(entries.items(), _FIRST_LINE, zipfile.ZIP_DEFLATED)
    length = len(stamps.stamp(b"", owner, stamps.ZIP))
    return stamps.stamp(archive[:-2] + length.to_bytes(2, "little"), owner, stamps.ZIP)


@cache
def common_start() -> bytes:
    """The bytes that every bundle begins with, which hold the runtime."""
    empty = pack({"game.py": b""}, "")
    return empty[: zipfile.ZipFile(io.BytesIO(empty)).getinfo("__main__.py").header_offset]


def gather(first: Path, warn: Callable[[str], None]) -> dict[str, bytes]:
    """An existing module, then its next programs and the modules beside it that it imports."""
    modules: dict[str, bytes] = {}
    imported: set[str] = set()
    missing: list[str] = []
    wanted = [first.name]
    while wanted:
        name = wanted.pop()
        if name in modules:
            continue
        subject = "it" if name == first.name else f"{shown(name)}, which it needs"
        modules[name] = files.read(first.parent / name, subject)
        tree = _parse(modules[name], subject)
        for module in sorted(set(_imports(tree)) - imported):
            imported.add(module)
            if module != "zxruntime":
                wanted += _files_of(module, first.parent)
        for file in _next_programs(tree):
            if first.with_name(file).exists():
                wanted.append(file)
            else:
                missing.append(file)
    if "zxruntime" not in imported:
        raise CommandError("it is not a game from zxbas2py: it does not import zxruntime")
    for file in dict.fromkeys(missing):
        warn(f"{shown(file)}, which it may LOAD, is not beside it and is left out")
    # In an archive, a folder is a package only if it has this file.
    for folder in {folder for name in modules for folder in PurePosixPath(name).parents[:-1]}:
        modules.setdefault(f"{folder}/__init__.py", b"")
    return {first.name: modules[first.name], **dict(sorted(modules.items()))}


def _files_of(module: str, folder: Path) -> list[str]:
    """The Python files of a module or a package in the folder, in Python's order of preference."""
    file, package = folder / f"{module}.py", folder / module
    is_hidden = file.is_file() or module in sys.stdlib_module_names
    is_package = (package / "__init__.py").is_file() or not is_hidden
    found = package.rglob("*.py") if is_package else [file]
    return [path.relative_to(folder).as_posix() for path in found if path.is_file()]


def _parse(content: bytes, subject: str) -> ast.Module:
    try:
        return ast.parse(content)
    except SyntaxError as error:
        cause = f"line {error.lineno or 1} is not Python: {error.msg}"
    except (ValueError, RecursionError) as error:
        cause = str(error)
    raise CommandError(f"cannot read {subject}: {cause}")


def _imports(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module.partition(".")[0]


def _next_programs(tree: ast.Module) -> list[str]:
    """The file names given to `zx.Program` or `zx.run`, directly or through a constant."""
    constants = {
        target.id: node.value
        for node in tree.body
        if isinstance(node, ast.Assign)
        for target in node.targets
        if isinstance(target, ast.Name)
    }
    for node in ast.walk(tree):
        if isinstance(node, ast.keyword) and node.arg == "next_programs":
            value = node.value
            if isinstance(value, ast.Name):
                value = constants.get(value.id, value)
            try:
                names = list(ast.literal_eval(value))
                if all(Path(name).name == name and name.endswith(".py") for name in names):
                    return names
            except (ValueError, TypeError):
                pass
            raise CommandError("its next_programs must be a plain list of the .py files beside it")
    return []
