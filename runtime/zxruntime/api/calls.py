"""What every `zx.` call has in common: its operands are checked, and pacing observes it."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from zxruntime.api.wrong_types import check_types
from zxruntime.running import current

_Function = TypeVar("_Function", bound=Callable[..., Any])


def api_call(function: _Function) -> _Function:
    """Wrap a `zx.` function. The types are checked only once the call has failed."""
    name = function.__name__

    @wraps(function)
    def call(*operands: Any, **keywords: Any) -> Any:
        try:
            if name in current.observers:
                return current.observers[name](function, *operands, **keywords)
            return function(*operands, **keywords)
        except Exception:
            check_types(function, operands, keywords)
            raise

    return cast(_Function, call)


def strict_call(function: _Function) -> _Function:
    """Wrap a function that might not fail on a wrong type, and so is checked before each call."""
    unchecked = api_call(function)

    @wraps(function)
    def call(*operands: Any, **keywords: Any) -> Any:
        check_types(function, operands, keywords)
        return unchecked(*operands, **keywords)

    return cast(_Function, call)


def cached_call(function: _Function) -> _Function:
    """Wrap a pure function, whose results are remembered."""
    return cast(_Function, lru_cache(maxsize=1024)(api_call(function)))
