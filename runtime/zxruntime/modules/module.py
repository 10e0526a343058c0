"""A program together with its files: where they lie, and the line markers in them."""

import os
import sys
from collections.abc import Iterable, Mapping
from functools import cached_property
from types import CodeType, FrameType
from typing import Any

from zxruntime.formats.image import Image
from zxruntime.modules.frames import is_game
from zxruntime.modules.markers import LogicalLine, SourceMap
from zxruntime.modules.program import Program, State


class Module:
    def __init__(self, program: Program, started_by: Mapping[str, Any] | None = None) -> None:
        """`started_by` is the globals of the file that calls `zx.run`, which may be another one."""
        self.program = program
        self.namespace = program.namespace
        first = started_by if started_by and started_by.get("__file__") else self.namespace
        self.path: str = first.get("__file__") or "program"
        self.loader = first.get("__loader__")
        self.name = self.file_name(self.path)
        paths = self.path, self.namespace.get("__file__") or self.path
        self._folders = list(dict.fromkeys(os.path.dirname(os.path.abspath(p)) for p in paths))
        self._functions = {getattr(f, "__code__", None) for f in program.functions.values()}
        self._maps: dict[str, SourceMap] = {}
        # The sources are read now, since a file may be edited during a game.
        files = {self.path, *(names.get("__file__", "") for names in self.namespaces())}
        self._sources = {path: self._source(path) for path in files}

    @cached_property
    def image(self) -> Image:
        """Raises ValueError, with the cause, if the program's IMAGE is damaged."""
        return Image.unpack(self.program.image) if self.program.image else Image()

    def owns(self, namespace: Mapping[str, Any]) -> bool:
        """True for the globals of a file or package beside the first file or the declaring one."""
        if namespace is self.namespace:
            return True
        path: str = namespace.get("__file__") or ""
        if not (path and is_game(namespace)):
            return False
        path, package = os.path.abspath(path), namespace["__name__"].partition(".")[0]
        return any(
            os.path.dirname(path) == folder or path.startswith(os.path.join(folder, package, ""))
            for folder in self._folders
        )

    def beside(self, name: str) -> str:
        """The path of a further program: beside the declaring file, or else the first one."""
        paths = [os.path.join(folder, name) for folder in self._folders]
        return paths[-1] if os.path.exists(paths[-1]) else paths[0]

    def namespaces(self) -> list[dict[str, Any]]:
        """The globals of each of the game's files that has been imported so far."""
        imported = (getattr(module, "__dict__", {}) for module in list(sys.modules.values()))
        return list({id(n): n for n in (self.namespace, *imported) if self.owns(n)}.values())

    def read(self, path: str) -> bytes:
        """Read one of the game's files, through its loader, which can see inside a .pyz."""
        if get_data := getattr(self.loader, "get_data", None):
            return bytes(get_data(path))
        with open(path, "rb") as file:
            return file.read()

    def load(self, path: str) -> CodeType:
        """The code of a .py file. A game that is shipped as bytecode has a .pyc in its place."""
        if self.path.endswith(".pyc"):
            from importlib.machinery import SourcelessFileLoader

            if code := SourcelessFileLoader("__main__", path + "c").get_code("__main__"):
                return code
        return compile(self.read(path), path, "exec", dont_inherit=True)

    def _source(self, path: str) -> bytes:
        try:
            return self.read(path)
        except OSError:
            return b""  # code with no source has no markers

    @property
    def stem(self) -> str:
        """The path of the file that the player ran, without its suffix."""
        stem = os.path.splitext(os.path.abspath(getattr(self.loader, "archive", self.path)))[0]
        return stem.removesuffix(os.sep + "__main__")  # a package, run with python -m

    def file_name(self, path: str) -> str:
        """What messages call a file. A bundle's first has no name of its own."""
        name = os.path.basename(path)
        if name == "__main__.py":
            return os.path.basename(getattr(self.loader, "archive", name))
        return name

    def source_map(self, code: CodeType) -> SourceMap:
        path = code.co_filename
        if path not in self._maps:
            source = self._sources.get(path) or self._source(path)
            text = b"\n".join(source.splitlines()).decode(errors="replace").removeprefix("\ufeff")
            self._maps[path] = SourceMap(text)
        return self._maps[path]

    def marked(self, code: CodeType, row: int | None) -> LogicalLine | None:
        """The statement on a row, if it has a marker."""
        return None if self.is_expression(code) else self.source_map(code).marked(row)

    def first_marked(self, calls: Iterable[tuple[FrameType, int]]) -> LogicalLine | None:
        """The first of these calls, each with its row, that is at a marker."""
        for frame, row in calls:
            if is_game(frame.f_globals) and (logical := self.marked(frame.f_code, row)):
                return logical
        return None

    def last_marked(self, state: State) -> tuple[CodeType, LogicalLine] | None:
        """The last marked statement of a state, which report 0 names when the state returns."""
        code: CodeType | None = getattr(state, "__code__", None)
        if code and (logical := self.source_map(code).last_marked(code)):
            return code, logical
        return None

    def is_expression(self, code: CodeType) -> bool:
        """True for a FN, a DATA item or a comprehension, which runs for some other statement."""
        if code.co_name.startswith("<"):
            return code.co_name != "<module>"
        return code in self._functions or bool(self.source_map(code).marked(code.co_firstlineno))
