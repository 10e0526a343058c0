"""Checking that a module still holds the variables that an answer to INPUT names."""

from collections.abc import Iterator
from itertools import takewhile

from zxruntime.language.keywords import Effect, words_that
from zxruntime.machines.base import Machine
from zxruntime.modules.frames import game_calls
from zxruntime.modules.markers import LogicalLine, SourceMap
from zxruntime.modules.module import Module
from zxruntime.values.arrays import flattened
from zxruntime.values.evaluator import Evaluator
from zxruntime.values.tokens import NAME, STRING, Token


def admits(answer: str, evaluator: Evaluator, module: Module, machine: Machine) -> bool:
    """False, with a notice, if the answer names a variable that the module has not kept."""
    if module.program.hidden_names and (name := _lost_name(answer, evaluator, module)):
        text = f"an answer cannot use {name} here: type a number. With --exact it can"
        machine.warn_once(f"answer {name}", text)
        machine.host.notify(text.replace("an", "An", 1))
        return False
    return True


def _lost_name(text: str, evaluator: Evaluator, module: Module) -> str | None:
    """The first variable in the answer whose value is gone, or may be out of date."""
    hidden, table = module.program.hidden_names.split(), module.program.live_names
    live: list[str] = []
    for call in game_calls():
        if (row := module.marked(call.f_code, call.f_lineno)) and row.place:
            names = table.get(row.place) or row.place[1] == 1 and table.get(row.place[0]) or ""
            turn = _turn(row, module.source_map(call.f_code)) if ";" in names else 0
            live += " ".join(names.split(";")[: turn + 1]).split()
    for name in _names(text, evaluator, set()):
        if name in hidden and (name not in live or evaluator.scope.lookup(name) is None):
            return name
    return None


def _turn(row: LogicalLine, source: SourceMap) -> int:
    """How many answers the same INPUT has taken, on the rows above."""
    above = reversed(source.logical_lines[: source.logical_lines.index(row)])
    return sum("input_" in each.code for each in takewhile(lambda e: e.place == row.place, above))


def _names(text: str, evaluator: Evaluator, seen: set[str]) -> Iterator[str]:
    """The variables in a text. If it has a VAL, those in its strings count too."""
    seen.add(text)
    tokens = evaluator.tokeniser.tokens(text)
    has_val = any(token.kind in words_that(Effect.EVALUATES) for token in tokens)
    for before, token, after in zip([Token(""), *tokens], tokens, tokens[1:], strict=False):
        held = token.text if token.kind == STRING else None
        if token.kind == NAME and before.kind != "FN":
            is_array = after.kind == "(" and not token.text.endswith("$")
            yield token.text + "()" * is_array
            held = flattened(evaluator.scope.lookup(token.text))
        if has_val and isinstance(held, str) and held not in seen:
            yield from _names(held, evaluator, seen)
