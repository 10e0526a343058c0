"""A generated module, as its call of `zx.run` describes it."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from types import CodeType, FrameType
from typing import Any

from zxruntime.running.source_map import LogicalLine, SourceMap
from zxruntime.values.names import FUNCTION_PREFIX

# A function that returns the next state, or None.
State = Callable[[], Any]


def is_routine(code: CodeType) -> bool:
    """Is this made of statements? A FN, a DATA item or a comprehension is part of another."""
    return not code.co_name.startswith((FUNCTION_PREFIX, "<"))


def calls(frame: FrameType | None) -> Iterator[FrameType]:
    """A frame and its callers, innermost first."""
    while frame:
        yield frame
        frame = frame.f_back


class Module:
    def __init__(
        self,
        main: State,
        data: Mapping[int, Sequence[Any]] | None = None,
        lines: Mapping[int, State] | None = None,
        image: str | None = None,
        next_programs: Sequence[str] = (),
        exact: bool = False,
    ) -> None:
        self.main, self.data, self.lines = main, data or {}, lines or {}
        self.image, self.next_programs, self.exact = image, next_programs, exact
        self.namespace: dict[str, Any] = main.__globals__
        self.original = dict(self.namespace)  # the globals that are not the program's variables
        self.path: str = self.namespace.get("__file__") or main.__code__.co_filename
        self.loader = self.namespace.get("__loader__")
        try:
            self._source = self.read(self.path)  # now, since the file may be edited during a game
        except OSError:
            self._source = b""  # code with no file has no markers

    def read(self, path: str) -> bytes:
        """The module's own file, or one beside it. Its loader can see inside a .pyz."""
        if hasattr(self.loader, "get_data"):
            return bytes(self.loader.get_data(path))  # type: ignore[union-attr]
        with open(path, "rb") as file:
            return file.read()

    @property
    def stem(self) -> str:
        """The path of the file that the player ran, without its suffix."""
        return os.path.splitext(os.path.abspath(getattr(self.loader, "archive", self.path)))[0]

    @property
    def name(self) -> str:
        """What messages call the module. A bundle's first has no name of its own."""
        name = os.path.basename(self.path)
        if name == "__main__.py":
            return os.path.basename(getattr(self.loader, "archive", name))
        return name

    @cached_property
    def source_map(self) -> SourceMap:
        return SourceMap(b"\n".join(self._source.splitlines()).decode("utf-8-sig", "replace"))

    def owns(self, frame: FrameType) -> bool:
        return frame.f_globals is self.namespace

    def marked(self, frames: Iterable[tuple[FrameType, int]]) -> LogicalLine | None:
        """The first of these calls, each with its row, that is at a marker."""
        for frame, row in frames:
            ours = self.owns(frame) and is_routine(frame.f_code)
            if ours and (logical := self.source_map.marked(row)):
                return logical
        return None

    def reset(self) -> None:
        """Put the globals back as they were when `zx.run` was called."""
        for name in self.namespace.keys() - self.original.keys():
            del self.namespace[name]
        self.namespace.update(self.original)
