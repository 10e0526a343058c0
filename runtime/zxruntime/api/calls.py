"""What every `zx.` call has in common: its operands' types are checked, and pacing can hear it."""

from collections.abc import Callable, Hashable, Iterable
from functools import partial, update_wrapper, wraps
from types import CodeType, FunctionType
from typing import Any, TypeVar, cast

from zxruntime.api.wrong_types import HAS_VARARGS, HAS_VARKEYWORDS, check_types
from zxruntime.running import current

_Function = TypeVar("_Function", bound=Callable[..., Any])
_HAS_STARS = HAS_VARARGS | HAS_VARKEYWORDS


def api_call(function: _Function) -> _Function:
    """The types are looked at only once the call has failed, so a right call pays nothing.

    Gathering operands in `*` and `**` and spreading them again would double the cost of a PEEK.
    So the commonest calls get a wrapper with the function's own parameters.
    """
    code = function.__code__
    count = code.co_argcount + code.co_kwonlyargcount + (code.co_flags & _HAS_STARS).bit_count()
    if count == 3:
        call = _with_three_parameters(function)
    elif count in (1, 2) and count == code.co_argcount:
        call = (_with_one_operand if count == 1 else _with_two_operands)(function)
    else:
        return cast(_Function, update_wrapper(_with_any_operands(function), function))
    # Whatever their kinds, a function's parameters are just its first local variables.
    call.__code__ = call.__code__.replace(
        co_argcount=code.co_argcount,
        co_kwonlyargcount=code.co_kwonlyargcount,
        co_flags=call.__code__.co_flags | code.co_flags & _HAS_STARS,
        co_varnames=code.co_varnames[:count] + call.__code__.co_varnames[count:],
    )
    call.__defaults__, call.__kwdefaults__ = function.__defaults__, function.__kwdefaults__
    return cast(_Function, update_wrapper(call, function))


def _with_one_operand(function: Callable[..., Any]) -> Callable[..., Any]:
    name = function.__name__

    def call(operand: Any) -> Any:
        try:
            if name in current.observers:
                return current.observers[name](function, operand)
            return function(operand)
        except Exception:
            check_types(function, (operand,), {})
            raise

    return call


def _with_two_operands(function: Callable[..., Any]) -> Callable[..., Any]:
    name = function.__name__

    def call(first: Any, second: Any) -> Any:
        try:
            if name in current.observers:
                return current.observers[name](function, first, second)
            return function(first, second)
        except Exception:
            check_types(function, (first, second), {})
            raise

    return call


def _with_three_parameters(function: Callable[..., Any]) -> Callable[..., Any]:
    """A `*` or a `**` counts as one, and is handed on as the tuple or the dict that it is."""
    name, code = function.__name__, function.__code__
    plain = code.replace(co_argcount=3, co_kwonlyargcount=0, co_flags=code.co_flags & ~_HAS_STARS)
    positional = FunctionType(plain, function.__globals__, closure=function.__closure__)

    def call(first: Any, second: Any, third: Any) -> Any:
        try:
            if name in current.observers:
                operands, keywords = _as_given(code, first, second, third)
                return current.observers[name](function, *operands, **keywords)
            return positional(first, second, third)
        except Exception:
            check_types(function, *_as_given(code, first, second, third))
            raise

    return call


def _as_given(code: CodeType, *values: Any) -> tuple[tuple[Any, ...], dict[str, Any]]:
    """The operands and keywords of a call that gives the parameters these values."""
    starred = code.co_argcount + code.co_kwonlyargcount
    operands = values[: code.co_argcount]
    keywords = {code.co_varnames[at]: values[at] for at in range(code.co_argcount, starred)}
    if code.co_flags & HAS_VARARGS:
        operands += values[starred]
    if code.co_flags & HAS_VARKEYWORDS:
        keywords |= values[-1]
    return operands, keywords


def _with_any_operands(function: Callable[..., Any]) -> Callable[..., Any]:
    name = function.__name__

    def call(*operands: Any, **keywords: Any) -> Any:
        try:
            if name in current.observers:
                return current.observers[name](function, *operands, **keywords)
            return function(*operands, **keywords)
        except Exception:
            check_types(function, operands, keywords)
            raise

    return call


def strict_call(function: _Function) -> _Function:
    """Checks first: for a slow call, which might not fail on a wrong type."""
    unchecked = api_call(function)

    @wraps(function)
    def call(*operands: Any, **keywords: Any) -> Any:
        check_types(function, operands, keywords)
        return unchecked(*operands, **keywords)

    return cast(_Function, call)


class _Table(dict[Hashable, Any]):
    def __init__(self, function: Callable[[Any], Any], usual: Iterable[Hashable]) -> None:
        self._function, self._usual = function, set(usual)

    def __missing__(self, operand: Hashable) -> Any:
        result = self._function(operand)
        if operand in self._usual:
            self[operand] = result
        return result


def tabulated(usual: Iterable[Hashable]) -> Callable[[_Function], _Function]:
    """A function of one operand, whose `usual` calls are remembered, and then run no Python."""

    def decorate(function: _Function) -> _Function:
        table = _Table(api_call(function), usual)
        return cast(_Function, update_wrapper(partial(table.__getitem__), function))

    return decorate
