"""What every `zx.` call has in common: its operands are checked, and pacing observes it."""

from collections.abc import Callable, Iterator
from functools import lru_cache, wraps
from types import NoneType, UnionType
from typing import Any, TypeVar, cast, get_args

from zxruntime.running import current
from zxruntime.values.items import Control

_Function = TypeVar("_Function", bound=Callable[..., Any])
_WORDS = {float: "a number", int: "a number", str: "a string", Control: "an item such as zx.at()"}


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
            _check_types(function, operands, keywords)
            raise

    return cast(_Function, call)


def strict_call(function: _Function) -> _Function:
    """Wrap a function that might not fail on a wrong type, and so is checked before each call."""
    unchecked = api_call(function)

    @wraps(function)
    def call(*operands: Any, **keywords: Any) -> Any:
        _check_types(function, operands, keywords)
        return unchecked(*operands, **keywords)

    return cast(_Function, call)


def cached_call(function: _Function) -> _Function:
    """Wrap a pure function, whose results are remembered."""
    return cast(_Function, lru_cache(maxsize=1024)(api_call(function)))


def _check_types(
    function: Callable[..., Any], operands: tuple[Any, ...], keywords: dict[str, Any]
) -> None:
    """Raise TypeError if the call does not fit the function's annotations."""
    for label, annotation, value in _annotated(function, operands, keywords):
        kinds = get_args(annotation) if isinstance(annotation, UnionType) else (annotation,)
        if not any(_fits(value, kind) for kind in kinds):
            wanted = " or ".join(_WORDS[kind] for kind in kinds if kind in _WORDS)
            complaint = f"{label} must be {wanted}, not {_shown(value)}"
            raise TypeError(f"zx.{function.__name__}: {complaint}") from None


def _annotated(
    function: Callable[..., Any], operands: tuple[Any, ...], keywords: dict[str, Any]
) -> Iterator[tuple[str, Any, Any]]:
    """Each operand's name, annotation and value."""
    import inspect  # as slow to import as Python is to start

    signature = inspect.signature(function)
    try:
        arguments = signature.bind(*operands, **keywords).arguments
    except TypeError:
        return  # the call itself gives Python's usual message
    for name, value in arguments.items():
        parameter = signature.parameters[name]
        if parameter.kind is parameter.VAR_POSITIONAL:
            yield from ((f"each of its {name}", parameter.annotation, item) for item in value)
        elif parameter.kind is parameter.VAR_KEYWORD:
            yield from ((keyword, parameter.annotation, item) for keyword, item in value.items())
        else:
            yield name, parameter.annotation, value


def _fits(value: Any, kind: Any) -> bool:
    if kind in (float, int):
        return isinstance(value, int | float)
    if kind == Control:
        return _is_control(value) and all(_fits(part, float) for part in value)
    if kind in (str, NoneType):
        return isinstance(value, kind)
    return True


def _is_control(value: object) -> bool:
    return isinstance(value, tuple) and len(value) == 3 and type(value[0]) is int


def _shown(value: Any) -> str:
    if _is_control(value):
        for part in value:
            if not _fits(part, float):
                return f"an item that has {part!r:.40} for a number"
    return f"{value!r:.40}"
