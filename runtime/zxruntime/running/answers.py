"""Checking that a module still holds the variables that an answer to INPUT names."""

from collections.abc import Iterator

from zxruntime.language.keywords import Effect, words_that
from zxruntime.machines.base import Machine
from zxruntime.modules.frames import game_calls
from zxruntime.modules.module import Module
from zxruntime.values.evaluator import Evaluator
from zxruntime.values.tokens import NAME, STRING, Token


def admits(answer: str, evaluator: Evaluator, module: Module, machine: Machine) -> bool:
    """False, with a notice, if the answer names a variable that the module has not kept."""
    if module.program.hidden_names and (name := _lost_name(answer, evaluator, module)):
        text = f"an answer cannot use {name} here, except with --exact: type a number"
        machine.warn_once(f"answer {name}", text)
        machine.host.notify(text.replace("an", "An", 1))
        return False
    return True


def _lost_name(text: str, evaluator: Evaluator, module: Module) -> str | None:
    """The first variable in the answer whose value is gone, or may be out of date."""
    hidden, table = module.program.hidden_names.split(), module.program.live_names
    rows = (module.marked(call.f_code, call.f_lineno) for call in game_calls())
    places = {row.place for row in rows if row}
    under_way = (key for key in table if (key if isinstance(key, tuple) else (key, 1)) in places)
    live = {name for key in under_way for name in table[key].split()}
    for name in _names(text, evaluator, set()):
        if name in hidden and (name not in live or evaluator.scope.lookup(name) is None):
            return name
    return None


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
            held = evaluator.scope.lookup(token.text)
        if has_val and isinstance(held, str) and held not in seen:
            yield from _names(held, evaluator, seen)
