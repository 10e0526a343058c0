"""A program's statements in text order, and the searches that the ROM makes among them."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, TypeVar

from zxbas2py.syntax import tree
from zxbas2py.syntax.tree import ParsedLine, Place
from zxruntime.language.dialects import Dialect
from zxruntime.language.keywords import Effect, words_that

HIGHEST_TARGET = 61439  # a jump beyond this is report B
END_OF_PROGRAM = 32767  # the target of a GO TO that is added to pass over merged lines
ENDINGS = words_that(Effect.ENDS)  # the commands after which nothing runs
LINE_JUMPS = words_that(Effect.GOES_TO_LINE)
_Node = TypeVar("_Node", bound=tree.Node)


class Outline:
    """Statements are known by their index. `end` is the index just past the last."""

    def __init__(self, lines: Sequence[ParsedLine], dialect: Dialect) -> None:
        self.lines = lines
        self.dialect = dialect
        self.statements = [statement for line in lines for statement in line.statements]
        self.places = [
            Place(line.number, number if self.dialect.counts_statements else 1)
            for line in lines
            for number in accumulate(int(not tree.is_tail(each)) for each in line.statements)
        ]
        self.end = len(self.statements)
        self.starts = [0, *accumulate(len(line.statements) for line in lines)]
        # The ROM takes the first line in memory that is not too low, even if they are out of order.
        self.numbers = list(accumulate((line.number for line in lines), max))
        self.nodes = [node for statement in self.statements for node in tree.walk(statement)]
        self._by_type: dict[type, list[Any]] = defaultdict(list)
        for node in self.nodes:
            self._by_type[type(node)].append(node)
        self._keywords = {command.keyword for command in self.every(tree.Command)}
        self._keywords |= {call.function for call in self.every(tree.Apply)}

        self.functions: dict[str, tree.DefFn] = {}
        self.data: dict[int, list[tree.Expr]] = {}  # by line number
        self._nexts: dict[str, list[int]] = {}
        heads = set(self.starts)
        for index, statement in enumerate(self.statements):
            match statement:
                case tree.DefFn(name):
                    self.functions.setdefault(name, statement)
                case tree.Command("DATA", items):
                    line = self.numbers[bisect_right(self.starts, index) - 1]
                    self.data.setdefault(line, []).extend(items)
                case tree.Next(name) if self.dialect.counts_statements or index in heads:
                    self._nexts.setdefault(name, []).append(index)
        self.data_items = [item for items in self.data.values() for item in items]

    def every(self, kind: type[_Node]) -> Sequence[_Node]:
        """The nodes of exactly this type, and not of its subtypes."""
        return self._by_type[kind]

    def at_line(self, number: int) -> int:
        """Where a jump to the line goes."""
        return self.starts[bisect_left(self.numbers, number)]

    def next_line(self, index: int) -> int:
        return self.starts[bisect_right(self.starts, index)]

    def jump_target(self, index: int) -> int | None:
        """Where the statement jumps, if it is a jump whose line is written as a number."""
        match self.statements[index]:
            case tree.Command(keyword, ()) if keyword in LINE_JUMPS:
                return 0
            case tree.Command(keyword, (tree.Number(line),)) if keyword in LINE_JUMPS:
                return self.at_line(round(line))
        return None

    def successors(self, index: int) -> list[int]:
        """The statements that can run next, as far as the text shows. `Facts` has all of them.

        A GO SUB leads to its target and to the next statement. A RETURN or a computed jump leads
        nowhere, and FOR and NEXT only lead on.
        """
        keyword = tree.keyword_of(self.statements[index])
        leaves = keyword in ENDINGS or keyword in LINE_JUMPS or keyword == "RETURN"
        onward = None if leaves and keyword != "GO SUB" else index + 1
        other = self.next_line(index) if keyword == "IF" else self.jump_target(index)
        return [each for each in (onward, other) if each is not None and each < self.end]

    def saved_start(self, index: int) -> int | None:
        """The line at which the copy that this statement saves starts itself, if it does."""
        match self.statements[index]:
            case tree.Command("SAVE LINE", (_, tree.Number(line))):
                return round(line)
            case tree.Command("SAVE") if not self.dialect.counts_statements:
                return self.places[index + 1].line if index + 1 < self.end else None
        return None

    def closing_next(self, index: int, name: str) -> int | None:
        """The NEXT that a FOR with no trips finds."""
        nexts = self._nexts.get(name, [])
        found = bisect_right(nexts, index)
        return nexts[found] if found < len(nexts) else None

    def uses(self, *keywords: str) -> bool:
        """True if the program's text holds any of these commands or functions."""
        return not self._keywords.isdisjoint(keywords)
