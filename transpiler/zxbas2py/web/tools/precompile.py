"""Run by Pyodide: replace source with bytecode in the zip files of the current folder.

Bytecode is larger. So, of the standard library, only what the runtime imports is compiled.
"""

import importlib
import importlib.util
import marshal
import os
import sys
import zipfile
from collections.abc import Callable
from contextlib import suppress

_UNCHECKED = (1).to_bytes(4, "little") + bytes(8)  # a .pyc header that refers to no source file


def module_of(entry: str) -> str:
    return entry.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")


def precompile(path: str, wanted: Callable[[str], bool], *, docstrings: bool) -> None:
    with zipfile.ZipFile(path) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in entries.items():
            if name.endswith(".py") and wanted(module_of(name + "c")):
                code = compile(content, name, "exec", optimize=0 if docstrings else 2)
                content = importlib.util.MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code)
                name += "c"
            archive.writestr(zipfile.ZipInfo(name), content)


def import_all(path: str) -> None:
    sys.path.append(os.path.abspath(path))
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            if name.endswith(".pyc"):
                with suppress(ImportError):  # it needs a native library, and no page imports it
                    importlib.import_module(module_of(name))


if __name__ == "__main__":
    precompile("runtime.zip", lambda module: True, docstrings=False)
    import_all("runtime.zip")
    precompile("python_stdlib.zip", set(sys.modules).__contains__, docstrings=False)
    if os.path.exists("translator.zip"):  # other people's libraries may read their docstrings
        precompile("translator.zip", lambda module: True, docstrings=True)
