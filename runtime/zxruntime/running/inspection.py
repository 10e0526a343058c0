"""A typed PRINT, for a module that has no translator at hand."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from types import FrameType
from typing import Any, NoReturn

from zxruntime.language.keywords import FUNCTIONS, Effect, words_that
from zxruntime.modules.scope import ModuleScope, TypedScope
from zxruntime.values.items import COMMA, Item
from zxruntime.values.numbers import whole
from zxruntime.values.reports import Report, Unsupported

_DISTURBING = words_that(Effect.ACTS | Effect.READS_KEYS) - words_that(Effect.EVALUATES)
_STRING_OR_SIGN = re.compile(r'"[^"]*"|.', re.DOTALL)


def _split(text: str) -> list[str]:
    """The expressions, alternating with their separators."""
    pieces, depth = [""], 0
    for piece in _STRING_OR_SIGN.findall(text):
        depth += (piece == "(") - (piece == ")")
        if piece in (";", ",", "'") and not depth:
            pieces += [piece, ""]
        else:
            pieces[-1] += piece
    return pieces


def _refuse(*operands: object) -> NoReturn:
    raise Unsupported("That function would disturb the program")


def why_unset(name: str) -> str:
    return f"{name} is not set, or was a local that has gone: --debug keeps every variable"


class Inspector:
    def __init__(
        self, scope: ModuleScope, calls: Sequence[FrameType], *, harmless: bool = False
    ) -> None:
        """`calls` are ended frames whose locals are visible. `harmless` forbids side effects."""
        machine = scope.machine
        stand_ins: dict[str, Callable[..., Any]] = {}
        if harmless:
            stand_ins = dict.fromkeys(_DISTURBING & FUNCTIONS.keys(), _refuse)
            stand_ins["PEEK"] = lambda address: machine.memory[whole(address)]
        self._evaluator = machine.evaluator(TypedScope(scope, calls), stand_ins)

    def as_text(self, text: str) -> str | None:
        """What PRINT of this text would show on one row. None if the text is not valid."""
        if (items := self.parse(text)) is None:
            return None
        try:
            return "".join(self._shown(item()) for item in items).strip() or '""'
        except Report as report:
            return why_unset(report.detail) if report.code == "2" else str(report).capitalize()
        except Unsupported as error:
            return str(error)

    def _shown(self, item: Item) -> str:
        if isinstance(item, tuple):
            return " "
        return item if isinstance(item, str) else self._evaluator.arithmetic.format(item)

    def parse(self, text: str) -> list[Callable[[], Item]] | None:
        """A function that evaluates each item of a PRINT. None if the text is not valid."""
        evaluator = self._evaluator
        pieces = _split(text if evaluator.dialect.has_lower_case else text.upper())
        if pieces[-1].strip() or len(pieces) == 1:
            pieces.append("'")
        items: list[Callable[[], Item]] = []
        for piece in pieces:
            expression = evaluator.tokenise(piece)
            if piece in (",", "'"):
                items.append((lambda: COMMA) if piece == "," else (lambda: "\n"))
            elif evaluator.is_valid(expression):
                items.append(partial(evaluator.number, expression))
            elif evaluator.is_valid(expression, is_string=True):
                items.append(partial(evaluator.string, expression))
            elif piece.strip() not in ("", ";"):
                return None
        return items
