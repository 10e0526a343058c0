"""Loading a module from its text, with no file on disk."""

import os
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from zxbas2py.errors import TranslationError
from zxruntime.modules.module import Module

TextOf = Callable[[str], bytes | None]  # a module's text by its file name, if there is one


def load_module(path: str, text_of: TextOf) -> Module:
    """The module behaves as if it were the file at `path`, and keeps its saves beside that."""

    def read(file: str) -> bytes:
        try:
            text = text_of(os.path.basename(file))
        except TranslationError as error:
            raise OSError(str(error)) from None
        if text is None:
            raise FileNotFoundError(file)
        return text

    loader = SimpleNamespace(get_data=read)  # the runtime reads the modules that it LOADs by this
    namespace: dict[str, Any] = {"__name__": "game", "__file__": path, "__loader__": loader}
    exec(compile(read(path), path, "exec", dont_inherit=True), namespace)
    return Module(namespace["PROGRAM"])
