"""Running a game's code without changing the globals of the game in progress."""

import copy
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from zxruntime.modules.frames import is_game
from zxruntime.modules.module import Module

_CONTAINERS = (list, dict, set, bytearray, deque)


@contextmanager
def copied_globals(module: Module) -> Iterator[None]:
    """Give the game's files copies of their data, and put the originals back at the end."""
    originals = [(namespace, dict(namespace)) for namespace in module.namespaces()]
    copies: dict[int, Any] = {}  # so that an object that two files share stays shared
    try:
        for namespace, values in originals:
            for name, value in values.items():
                is_own_object = is_game({"__name__": type(value).__module__})
                if not name.startswith("__") and (is_own_object or isinstance(value, _CONTAINERS)):
                    with suppress(Exception):  # it holds something like an open file
                        namespace[name] = copy.deepcopy(value, copies)
        yield
    finally:
        for namespace, values in originals:
            for name in namespace.keys() - values.keys():
                del namespace[name]
            namespace.update(values)
