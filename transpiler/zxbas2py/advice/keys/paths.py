"""Bounded searches forward from a statement, along `Facts.successors`."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import islice

from zxbas2py.analysis.facts import Facts
from zxbas2py.syntax import tree
from zxruntime.language.keywords import Effect, words_that

_NEARBY = 300  # statements: about as many as a game's main loop and its subroutines have


def breadth_first(
    first: Iterable[int], following: Callable[[int], Iterable[int]], most: int = _NEARBY
) -> Iterator[int]:
    """The nearest statements, each once."""
    found = list(dict.fromkeys(first))
    seen = set(found)
    for index in islice(found, most):
        yield index
        for successor in following(index):
            if successor not in seen:
                seen.add(successor)
                found.append(successor)


class Paths:
    def __init__(self, facts: Facts) -> None:
        self._facts, self._statements = facts, facts.outline.statements
        self._reads = cache(lambda index: tree.read_by(self._statements[index]))
        self._sets = cache(lambda index: tree.set_by(self._statements[index]))
        self.successors, self.uses = cache(self._successors), cache(self._uses)

    def _successors(self, index: int) -> list[int]:
        """The statements that follow in ordinary play: not by CLEAR, ON ERR or the jump table."""
        if tree.keyword_of(self._statements[index]) in words_that(Effect.CLEARS):
            return []
        found = self._facts.successors.get(index, set())
        if index in self._facts.trapped:
            found = found - (set(self._facts.handlers.values()) - {index + 1})
        return sorted(each for each in found if each < len(self._statements))

    def _uses(self, index: int, name: str, *, past_updates: bool = True) -> list[int]:
        """The statements that may read the value which this one gives to a variable.

        With `past_updates`, the search goes on past an assignment such as `LET x=x+1`.
        """

        def following(at: int) -> list[int]:
            is_kept = name not in self._sets(at) or past_updates and name in self._reads(at)
            return self.successors(at) if is_kept else []

        reached = breadth_first(self.successors(index), following)
        return [at for at in reached if name in self._reads(at)]
