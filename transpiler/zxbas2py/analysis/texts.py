"""Which variables a string names: those that a VAL can spell, and those that players are told."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from zxbas2py.analysis.facts import Facts
from zxbas2py.analysis.values import Str
from zxbas2py.ir import ops
from zxbas2py.ir.outline import Outline
from zxbas2py.syntax import tree
from zxruntime.language.keywords import Effect, words_that
from zxruntime.values.arrays import StringArray

_OF_A_NUMBER = "0123456789.+-E"
_WORD = re.compile(r"[a-z][a-z0-9]*(?:'[a-z]+|[$(])?")
# "a", "i" and "y/n" are English words, unless they are explained, as in "a for all".
_ENGLISH = re.compile(r"\b[ai] +(?!(?:for|to|or|and|if|is|means|gives|when)\b)(?=[a-z0-9])|\by/n\b")


def told_names(outline: Outline) -> Iterator[str]:
    """Each word of the program's messages, and each pair of words, as a variable's name."""
    for statement in outline.statements:
        if tree.keyword_of(statement) == "IF":
            continue
        texts = (node.value for node in tree.walk(statement) if isinstance(node, tree.Text))
        message = " ".join(texts).lower().strip()
        words = _WORD.findall(_ENGLISH.sub("", message)) if message[1:] else []
        for word, following in zip(words, [*words[1:], ""], strict=False):
            yield from (word.rstrip("("), word + ")", word + following)


class Texts:
    """A flow-insensitive analysis of the characters that each string may hold."""

    def __init__(self, facts: Facts, statements: Iterable[tree.Statement]) -> None:
        self._facts, self._outline = facts, facts.outline
        charset = self._outline.dialect.charset
        self._alphabet = charset.characters
        # These keywords let a text reach names that it does not spell.
        self._indirect = charset.characters_for(words_that(Effect.EVALUATES))
        self._parameters = {p for fn in self._outline.functions.values() for p in fn.parameters}
        self._sources: dict[str, list[tree.Expr]] = defaultdict(list)
        for statement in statements:
            match statement:
                case tree.Let(target, value) if tree.is_string(target):
                    self._sources[tree.target_name(target)].append(value)
                case ops.Preset(name, str(text)):
                    self._sources[name].append(tree.Text(text))
                case ops.Preset(name, StringArray(values=rows)):
                    self._sources[name] += map(tree.Text, rows)
        self._held: dict[str, set[str]] = {}

    def names_in(self, text: tree.Expr) -> list[str] | None:
        """The variables that the text can spell. None if it can reach any, or call a FN."""
        value = self._facts.value(text)
        assert isinstance(value, Str)
        characters = self.characters(text)
        if value.length.high <= 1:
            characters &= set(self._first_characters(value))
        elif characters & self._indirect:
            return None
        letters = set("".join(characters).lower())
        names = self._facts.context.shapes.names
        return [n for n in names if len(n) <= value.length.high and set(n) <= letters]

    def _first_characters(self, value: Str) -> str:
        return self._alphabet[int(value.first.low) : int(value.first.high) + 1]

    def characters(self, text: tree.Expr) -> set[str]:
        """Every character that a string may hold."""
        if self._facts.exposes_variables and tree.names_in(text):
            return set(self._alphabet)
        if isinstance(text, tree.Variable | tree.Element):
            if text.name not in self._held:
                self._held[text.name] = self._trace(text)
            return self._held[text.name].copy()
        return self._trace(text)

    def _trace(self, text: tree.Expr) -> set[str]:
        """Follow the text back to where its characters come from."""
        found: set[str] = set()
        pending, followed = [text], set[str]()
        while pending:
            match expr := pending.pop():
                case tree.Text(literal):
                    found.update(literal)
                case tree.Variable(name) | tree.Element(name) if name not in self._parameters:
                    if name not in followed:
                        followed.add(name)
                        pending += self._sources[name]
                case tree.Slice(whole) | tree.Binary("AND", whole):
                    pending.append(whole)
                case tree.Binary("+", left, right):
                    pending += [left, right]
                case tree.Apply("STR$"):
                    found.update(_OF_A_NUMBER)
                case ops.Read():
                    if "DATA" not in followed:
                        followed.add("DATA")
                        for items in self._outline.data.values():
                            pending += filter(tree.is_string, items)
                case _:
                    value = self._facts.value(expr)
                    if not isinstance(value, Str) or value.length.high > 1:
                        return set(self._alphabet)
                    found.update(self._first_characters(value))
        return found
