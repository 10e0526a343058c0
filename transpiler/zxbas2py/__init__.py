"""Turn Sinclair BASIC into readable Python.

>>> print(translate('10 PRINT "hello"').python)
"""

from typing import TYPE_CHECKING, Any

from zxbas2py.errors import TranslationError
from zxbas2py.version import __version__

if TYPE_CHECKING:
    from zxbas2py.api import translate
    from zxbas2py.pipeline import Translation

__all__ = ["Translation", "TranslationError", "__version__", "translate"]


def __getattr__(name: str) -> Any:
    """The compiler is imported on first use, so that `--help` and `--list` start quickly."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from zxbas2py import api, pipeline

    return getattr(api if name == "translate" else pipeline, name)
