"""Loading a module from its text, with no file on disk."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from zxbas2py.errors import TranslationError
from zxruntime.modules.module import Module

TextOf = Callable[[str], bytes | None]  # a module's text by its file name, if there is one


@dataclass(frozen=True)
class _TextLoader:
    """The `__loader__` through which the runtime reads a module, and those that it LOADs."""

    text_of: TextOf

    def get_data(self, path: str) -> bytes:
        try:
            text = self.text_of(os.path.basename(path))
        except TranslationError as error:
            raise OSError(str(error)) from None
        if text is None:
            raise FileNotFoundError(path)
        return text


def load_module(path: str, text_of: TextOf) -> Module:
    """The module behaves as if it were the file at `path`, and keeps its saves beside that."""
    loader = _TextLoader(text_of)
    namespace: dict[str, Any] = {"__name__": "game", "__file__": path, "__loader__": loader}
    exec(compile(loader.get_data(path), path, "exec", dont_inherit=True), namespace)
    return Module(namespace["PROGRAM"])
