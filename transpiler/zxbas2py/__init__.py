"""Turn Sinclair BASIC into readable Python.

>>> print(translate('10 PRINT "hello"').python)
"""

from zxbas2py.api import translate
from zxbas2py.errors import TranslationError
from zxbas2py.pipeline import Translation
from zxbas2py.version import __version__

__all__ = ["Translation", "TranslationError", "__version__", "translate"]
