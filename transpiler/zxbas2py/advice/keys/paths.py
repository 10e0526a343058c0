"""Short walks forward from a statement."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache

from zxbas2py.analysis.facts import Facts
from zxbas2py.syntax import tree

_NEARBY = 300  # statements: about as many as a game's main loop and its subroutines have


def assigned(statement: tree.Statement) -> set[str]:
    """The simple variables that a statement replaces."""
    match statement:
        case tree.Let(tree.Variable(name)) | tree.For(name):
            return {name}
        case tree.Print("INPUT", items):
            return {n for i in items if i.kind in ("ASK", "LINE") for n in tree.names_in(i)}
        case tree.Command("READ"):
            return tree.names_in(statement)
    return set()


def breadth_first(
    first: Iterable[int], following: Callable[[int], Iterable[int]], most: int = _NEARBY
) -> Iterator[int]:
    """The nearest statements, each once."""
    found = list(dict.fromkeys(first))
    seen = set(found)
    for count, index in enumerate(found):
        if count == most:
            return
        yield index
        for successor in following(index):
            if successor not in seen:
                seen.add(successor)
                found.append(successor)


class Paths:
    """A RETURN leads to all of its callers, and a jump with very many targets leads nowhere."""

    def __init__(self, facts: Facts) -> None:
        self._facts, self._outline = facts, facts.context.outline
        self._after_calls: dict[int, list[int]] = defaultdict(list)
        for (call, _), returns in facts.returns.items():
            for index in returns:
                self._after_calls[index].append(call + 1)
        self.successors = cache(self._successors)
        self.names = cache(lambda index: tree.names_in(self._outline.statements[index]))
        self.uses, self.unchanged_uses = cache(self._uses), cache(self._unchanged_uses)

    def _successors(self, index: int) -> list[int]:
        """An IF's first leads past THEN, and a GO SUB's last leads past the call."""
        facts, statement = self._facts, self._outline.statements[index]
        found = [index + 1]
        keyword = tree.keyword_of(statement)
        if keyword == "IF":
            found.append(self._outline.next_line(index))
        elif keyword == "GO TO":
            found = list(facts.cases.get(index, ()))
        elif keyword == "GO SUB":
            found[:0] = facts.cases.get(index, ())
        elif keyword == "RETURN":
            found = self._after_calls[index]
        elif keyword in ("RUN", "STOP", "NEW"):
            found = []
        elif index in facts.nexts:
            found += sorted(owner + 1 for owner, _ in facts.nexts[index].owners)
        return [i for i in found if i < self._outline.end]

    def _uses(self, index: int, name: str) -> list[int]:
        """The statements that may read the value which this one gives to a variable."""
        statements = self._outline.statements

        def reads(at: int) -> bool:
            statement = statements[at]
            if name not in self.names(at):
                return False
            if isinstance(statement, tree.Let) and isinstance(statement.target, tree.Variable):
                return name in tree.names_in(statement.value)
            return name not in assigned(statement)

        def following(at: int) -> list[int]:
            is_lost = name in assigned(statements[at]) and not reads(at)
            return [] if is_lost else self.successors(at)

        return list(filter(reads, breadth_first(self.successors(index), following)))

    def _unchanged_uses(self, index: int, name: str) -> list[int]:
        """The statements that mention a variable while it holds what this one gives it."""

        def following(at: int) -> list[int]:
            return [] if name in assigned(self._outline.statements[at]) else self.successors(at)

        reached = breadth_first(self.successors(index), following)
        return [at for at in reached if name in self.names(at)]
