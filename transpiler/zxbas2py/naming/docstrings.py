"""A docstring of facts, for a routine that has no sure name."""

import re
import textwrap
from collections.abc import Callable, Collection, Container, Sequence

from zxbas2py.naming.summary import ASSIGNING, Kind, Summary

_MOST_VARIABLES, _MOST_CHARACTERS = 4, 36
_CLAUSES = {
    Kind.CLEAR: "clears the screen",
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
    own = summary.own

    def variables(verb: str, names: Sequence[str]) -> list[str]:
        words = [*map(word, names)]
        words[_MOST_VARIABLES:] = ["more"] if words[_MOST_VARIABLES:] else []
        return [f"{verb} {_listed(words, ' and ')}"] if words else []

    # A message that is always printed says most. Of the others, the short ones are refusals.
    messages = own.subjects(Kind.SAY)
    text = next((a.subject for a in own.sure(Kind.SAY)), max(messages, key=len, default=""))
    clauses = [f"prints '{_excerpt(text)}'" + " and more" * bool(messages[1:])] if text else []
    clauses += variables("shows", own.subjects(Kind.SHOW))
    clauses = clauses or (["prints"] if own.of(Kind.PICTURE, Kind.SPRITE) else [])
    clauses += variables("asks for", own.subjects(Kind.ASK))
    clauses += (clause for kind, clause in _CLAUSES.items() if own.of(kind))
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
    text = re.sub(r"[^\w.,:?!'()/-]", " ", text)
    return textwrap.shorten(text, _MOST_CHARACTERS, placeholder="...")
