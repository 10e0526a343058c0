"""A docstring of facts, for a routine that has no sure name."""

import re
from collections.abc import Callable, Collection, Container, Sequence

from zxbas2py.naming.summary import ASSIGNING, Kind, Summary

_MOST_VARIABLES, _MOST_CHARACTERS = 5, 32
_CLAUSES = {
    Kind.CLEAR: "clears the screen",
    Kind.PICTURE: "draws characters",
    Kind.SPRITE: "draws characters",
    Kind.LETTER: "draws characters",
    Kind.PLOT: "plots",
    Kind.LOOK: "looks at the screen",
    Kind.READ_KEY: "reads the keys",
    Kind.WAIT: "waits for a key",
    Kind.SOUND: "beeps",
    Kind.POKE: "pokes memory",
    Kind.MACHINE_CODE: "calls machine code",
    Kind.TAPE: "uses the tape",
}


def docstring(
    summary: Summary, lines: Collection[int], word: Callable[[str], str], kept: Container[str]
) -> str:
    """Its lines and its own actions. `kept` has the variables that outlast the routine."""
    own = Summary([action for action in summary.actions if action.own])

    def variables(verb: str, names: Sequence[str]) -> list[str]:
        words = [*map(word, names)]
        if len(words) > _MOST_VARIABLES:
            words[_MOST_VARIABLES - 1 :] = [f"{len(words) - _MOST_VARIABLES + 1} more"]
        return [f"{verb} {_listed(words, ' and ')}"] if words else []

    messages = own.subjects(Kind.SAY)
    clauses = [f"prints '{_excerpt(text)}'" + " and more" * bool(messages[1:]) for text in messages]
    clauses[1:] = variables("shows", own.subjects(Kind.SHOW))
    clauses += variables("asks for", own.subjects(Kind.ASK))
    clauses += dict.fromkeys(clause for kind, clause in _CLAUSES.items() if own.of(kind))
    clauses += variables("sets", [name for name in own.subjects(*ASSIGNING) if name in kept])
    first, last = min(lines), max(lines)
    sentences = [f"Line {first}." if first == last else f"Lines {first} to {last}."]
    if facts := _listed(clauses, ", and "):
        sentences.append(f"{facts[0].upper()}{facts[1:]}.")
    return " ".join(sentences)


def _listed(items: Sequence[str], last: str) -> str:
    return last.join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def _excerpt(text: str) -> str:
    """The start of a message, with no character that means anything in a Python string."""
    text = " ".join(re.sub(r"[^\w.,:?!'()/-]", " ", text).split())
    if len(text) > _MOST_CHARACTERS:
        return text[:_MOST_CHARACTERS].rsplit(" ", 1)[0] + "..."
    return text
