"""A typed PRINT, for a module that has no translator at hand."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from types import FrameType
from typing import Any, NoReturn

from zxruntime.machines.base import Machine
from zxruntime.modules.python_names import find
from zxruntime.modules.scope import Scope, TypedScope
from zxruntime.values.evaluator import Evaluator
from zxruntime.values.items import COMMA, Item
from zxruntime.values.numbers import whole
from zxruntime.values.reports import Report, Unsupported

_DISTURBING = ("RND", "INKEY$", "IN", "USR", "STICK")
_PRINT = re.compile(r" *PRINT(.*)", re.IGNORECASE | re.DOTALL)
_STRING_OR_SIGN = re.compile(r'"[^"]*"|.', re.DOTALL)


def _split(text: str) -> list[str]:
    """The expressions, with the separator between each two."""
    pieces, depth = [""], 0
    for piece in _STRING_OR_SIGN.findall(text):
        depth += (piece == "(") - (piece == ")")
        if piece in (";", ",", "'") and not depth:
            pieces += [piece, ""]
        else:
            pieces[-1] += piece
    return pieces


def scope_with(scope: Scope, calls: Sequence[FrameType]) -> TypedScope:
    """What a typed name means. Live calls come first, then these, and then the fields."""

    def lookup(name: str) -> Any:
        renamed = scope.program.basic_names
        in_calls = (find(name, call.f_locals, renamed) for call in calls)
        values = scope.locals.lookup(name, renamed), *in_calls, scope.lookup_typed(name)
        return next((value for value in values if value is not None), None)

    typed = TypedScope(scope)
    typed.lookup = lookup
    return typed


def harmless_functions(machine: Machine) -> dict[str, Callable[..., Any]]:
    """Stand-ins for the functions that would disturb a program that is to go on."""

    def refuse(*operands: object) -> NoReturn:
        raise Unsupported("That function would disturb the program")

    functions: dict[str, Callable[..., Any]] = dict.fromkeys(_DISTURBING, refuse)
    return functions | {"PEEK": lambda address: machine.memory[whole(address)]}


def why_unset(name: str) -> str:
    return f"{name} is not set, or was a local that has gone: --debug keeps every variable"


class Inspector:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator

    def is_print(self, command: str) -> bool:
        return self._parse(command) is not None

    def items(self, command: str) -> Iterator[Item]:
        """Each is evaluated when it is asked for. A new line is "\\n"."""
        for item in self._parse(command) or ():
            yield item()

    def as_text(self, command: str) -> str | None:
        if not self.is_print(command):
            return None
        try:
            return "".join(map(self._shown, self.items(command))).strip() or '""'
        except Report as report:
            return why_unset(report.detail) if report.code == "2" else str(report).capitalize()
        except Unsupported as error:
            return str(error)

    def _shown(self, item: Item) -> str:
        if isinstance(item, tuple):
            return " "
        return item if isinstance(item, str) else self._evaluator.arithmetic.format(item)

    def _parse(self, command: str) -> list[Callable[[], Item]] | None:
        dialect, evaluator = self._evaluator.dialect, self._evaluator
        if not (found := _PRINT.fullmatch(command if dialect.has_lower_case else command.upper())):
            return None
        pieces = _split(found[1])
        if pieces[-1].strip() or len(pieces) == 1:
            pieces.append("'")
        items: list[Callable[[], Item]] = []
        for piece in pieces:
            text = evaluator.tokeniser.join_keywords(piece)
            if piece in (",", "'"):
                items.append((lambda: COMMA) if piece == "," else (lambda: "\n"))
            elif evaluator.is_number(text):
                items.append(partial(evaluator.number, text))
            elif evaluator.is_string(text):
                items.append(partial(evaluator.string, text))
            elif piece.strip() not in ("", ";"):
                return None
        return items
