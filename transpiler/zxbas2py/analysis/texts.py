"""Which variables a string names: those that a VAL can spell, and those that players are told."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator

from zxbas2py.analysis.facts import Facts
from zxbas2py.analysis.values import Str
from zxbas2py.ir import cfg, graphs, ops
from zxbas2py.ir.outline import Outline
from zxbas2py.syntax import tree
from zxbas2py.syntax.tree import Place
from zxruntime.language.keywords import Effect, words_that
from zxruntime.values.arrays import StringArray

_Placed = tuple[tree.Expr | str, Place | None]  # a value or a variable, and where it is evaluated
_OF_A_NUMBER = "0123456789.+-E"
_WORD = re.compile(r"[a-z][a-z0-9]*(?:'[a-z]+|[$(])?")
# "a", "i" and "y/n" are English words, unless they are explained, as in "a for all".
_ENGLISH = re.compile(r"\b[ai] +(?!(?:for|to|or|and|if|is|means|gives|when)\b)(?=[a-z0-9])|\by/n\b")
_EXPLAINED = re.compile(r"\b[a-z](?= *(=|(for|is|means|gives)\b))|(?<=type )[a-z]\b")


def told_names(outline: Outline, counters: Container[str]) -> Iterator[str]:
    """Each word of the program's messages, and each pair of words, as a variable's name.

    A counter's letter is far likelier to be a key's, so the message must explain it.
    """
    for statement in outline.statements:
        if tree.keyword_of(statement) == "IF":
            continue
        texts = (node.value for node in tree.walk(statement) if isinstance(node, tree.Text))
        message = " ".join(texts).lower().strip()
        words = _WORD.findall(_ENGLISH.sub("", message)) if message[1:] else []
        for word, following in zip(words, [*words[1:], ""], strict=False):
            names = word.rstrip("("), word + ")", word + following
            yield from (name for name in names if name not in counters)
        yield from (found[0] for found in _EXPLAINED.finditer(message))


class Texts:
    """The characters that each string may hold, found by following it back to its origins."""

    def __init__(self, facts: Facts, steps: Iterable[cfg.Step]) -> None:
        self._facts, self._outline = facts, facts.outline
        charset = self._outline.dialect.charset
        self._alphabet = charset.characters
        # These keywords let a text reach names that it does not spell.
        self._indirect = charset.characters_for(words_that(Effect.EVALUATES))
        self._parameters = {p for fn in self._outline.functions.values() for p in fn.parameters}
        self._sources: dict[str, list[_Placed]] = defaultdict(list)
        self._sources["DATA"] += ((e, None) for e in self._outline.data_items if tree.is_string(e))
        self._replacing: set[tuple[str, Place | None]] = set()
        for step in steps:
            match step.statement:
                case tree.Let(target, value) if tree.is_string(target):
                    self._sources[tree.target_name(target)].append((value, step.place))
                    if isinstance(target, tree.Variable):
                        self._replacing.add((target.name, step.place))
                case ops.FilledDim(name, values=rows) if name.endswith("$"):
                    self._sources[name] += ((row, None) for row in rows)
                case ops.Preset(name, str(text)):
                    self._sources[name].append((tree.Text(text), None))
                case ops.Preset(name, StringArray(values=texts)):
                    self._sources[name] += ((tree.Text(text), None) for text in texts)
        self._held: dict[object, set[str]] = {}

    def typed_calls(self) -> Iterator[tuple[tree.Apply, list[str]]]:
        """Each VAL of a player's answer, with the variables that the program may put in the text.

        One key is no answer, and nor is a formula, which is typed once and evaluated many times.
        """
        for index, statement in self._facts.reached_statements.items():
            for call in () if tree.is_declaration(statement) else tree.walk(statement):
                if not (isinstance(call, tree.Apply) and call.function == "VAL"):
                    continue
                text, at = call.arguments[0], self._outline.places[index]
                is_formula = isinstance(text, tree.Variable) and at in self._before(text.name, at)
                if is_formula or self._facts.string(text).length.high <= 1:
                    continue
                own = [origin for origin in self._origins(text, at) if not _is_typed(origin)]
                names = self._spelt(text, self._characters_of(own))
                if names is not None and names != self.names_in(text):
                    yield call, names

    def names_in(self, text: tree.Expr) -> list[str] | None:
        """The variables that the text can spell. None if it can reach any, or call a FN."""
        return self._spelt(text, self.characters(text))

    def _spelt(self, text: tree.Expr, characters: set[str]) -> list[str] | None:
        value = self._facts.string(text)
        if value.length.high <= 1:
            characters = characters & set(self._first_characters(value))
        elif characters & self._indirect:
            return None
        letters = set("".join(characters).lower())
        names = self._facts.context.shapes.names
        return [n for n in names if len(n) <= value.length.high and set(n) <= letters]

    def _first_characters(self, value: Str) -> str:
        return self._alphabet[int(value.first.low) : int(value.first.high) + 1]

    def characters(self, text: tree.Expr) -> set[str]:
        """Every character that a string may hold."""
        key = text.name if isinstance(text, tree.Variable | tree.Element) else text
        if key not in self._held:
            self._held[key] = self._characters_of(self._origins(text, None))
        return self._held[key].copy()

    def _characters_of(self, origins: Iterable[tree.Expr]) -> set[str]:
        found: set[str] = set()
        for origin in origins:
            match origin:
                case tree.Text(literal):
                    found.update(literal)
                case tree.Apply("STR$"):
                    found.update(_OF_A_NUMBER)
                case tree.Variable() | tree.Element():  # a FN's parameter, or one that is POKEd
                    return set(self._alphabet)
                case _ if (value := self._facts.string(origin)).length.high <= 1:
                    found.update(self._first_characters(value))
                case _:
                    return set(self._alphabet)
        return found

    def _origins(self, text: tree.Expr, at: Place | None) -> list[tree.Expr]:
        """Where a text's characters come from. With no place, every assignment counts."""
        found: list[tree.Expr] = []

        def parts(placed: _Placed) -> list[_Placed]:
            match placed:
                case str(name), at:
                    return self._reaching(name, at)
                case tree.Variable(name) | tree.Element(name), at if not (
                    name in self._parameters or self._facts.exposes_variables
                ):
                    return [(name, at)]
                case tree.Slice(whole) | tree.Binary("AND", whole), at:
                    return [(whole, at)]
                case tree.Binary("+", left, right), at:
                    return [(left, at), (right, at)]
                case ops.Read(), _:
                    return [("DATA", None)]
                case tree.Expr() as origin, _:
                    found.append(origin)
            return []

        start: _Placed = text, at
        graphs.postorder([start], parts)
        return found

    def _reaching(self, name: str, at: Place | None) -> list[_Placed]:
        """The values that a variable may have been given last, as a statement runs."""
        if at is None or self._facts.handlers:
            return [(value, None) for value, _ in self._sources[name]]
        passed = {None, at, *self._before(name, at)}
        return [(value, place) for value, place in self._sources[name] if place in passed]

    def _before(self, name: str, at: Place) -> set[Place]:
        """The statements that may run before one, back to those that replace a variable."""
        places, predecessors = self._outline.places, self._facts.predecessors

        def earlier(index: int) -> list[int]:
            is_replaced = index < len(places) and (name, places[index]) in self._replacing
            return [] if is_replaced else predecessors[index]

        here = range(bisect_left(places, at), bisect_right(places, at))
        found = graphs.postorder([p for index in here for p in predecessors[index]], earlier)
        return {places[index] for index in found if index < len(places)}


def _is_typed(origin: tree.Expr) -> bool:
    """True for an answer, a key, and an array of them that has been kept on tape."""
    is_key = isinstance(origin, tree.Apply) and origin.function == "INKEY$"
    return is_key or isinstance(origin, ops.Ask | ops.LoadedArray)
