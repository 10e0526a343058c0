"""Flow-insensitive facts about each name: its shape, its rank and how closely it is tracked."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from enum import Enum, auto
from typing import Any

from zxbas2py.analysis.values import INFINITY, NUMBER, STRING, Arr, Value, ints
from zxbas2py.ir import graphs
from zxbas2py.ir.outline import LINE_JUMPS, Outline
from zxbas2py.syntax import tree
from zxruntime.values.arrays import Array, StringArray
from zxruntime.values.strings import FixedString

# Following every variable of a huge program would take time and memory in the square of its size.
_MOST_TRACKED = 250
# A product of two numbers up to 2**31 is safe, and a float as big as 2**70 absorbs any usual step.
_THRESHOLDS = (-INFINITY, -(2.0**70), -(2**31), 0, 1, 2**31, 2.0**70, INFINITY)
_NAMING = tree.Variable, tree.Element, tree.Dim, tree.For, tree.Next


class Shape(Enum):
    SIMPLE = auto()  # a number, or a string that is never an array
    FIXED = auto()  # a string that DIM gives one size, its length
    ARRAY = auto()  # numbers, or rows of text, always of the same rank
    MIXED = auto()  # only the running program can tell


class Shapes:
    def __init__(self, outline: Outline, saved: Mapping[str, Any]) -> None:
        ranks: dict[str, set[int]] = defaultdict(set)
        mentions = Counter(name for name in saved if "_" not in name)
        whole = {name for name, value in saved.items() if type(value) is str}
        self.loaded: set[str] = set()  # arrays that may come from a tape while the program runs
        for name, value in saved.items():
            if isinstance(value, Array | StringArray | FixedString):
                ranks[name].add(1 if isinstance(value, FixedString) else len(value.sizes))
        taped: set[tree.Node] = set()
        mentions.update(node.name for node in outline.nodes if isinstance(node, _NAMING))
        for dim in outline.every(tree.Dim):
            ranks[dim.name].add(len(dim.sizes))
        for command in outline.every(tree.Command):
            match command:
                case tree.Command(keyword, (_, array)) if keyword.endswith(" DATA"):
                    taped.add(array)
                    self.loaded |= tree.names_in(array) if keyword == "LOAD DATA" else set()
        whole |= {node.name for node in outline.every(tree.Variable) if node not in taped}
        if outline.uses("MERGE"):
            self.loaded |= {name for name in mentions if name.endswith(("$", ")"))}
        elif outline.uses("LOAD") and outline.uses("SAVE", "SAVE LINE"):
            self.loaded |= {name for name in ranks if name.endswith(")")}

        self.names = list(mentions)
        self.ranks = {name: min(found) for name, found in ranks.items()}
        self._shapes = {name: self._shape(name, ranks[name], name in whole) for name in mentions}
        # One-letter numbers come first, since any of them may be a loop's variable.
        busiest = sorted(mentions, key=lambda name: (len(name) > 1, -mentions[name]))
        self.tracked = {n for n in busiest[:_MOST_TRACKED] if self[n] is not Shape.MIXED}
        self.jump_inputs = _jump_inputs(outline)
        self.thresholds = _thresholds(outline)

    def _shape(self, name: str, ranks: set[int], named_whole: bool) -> Shape:
        if name in self.loaded or len(ranks) > 1:
            return Shape.MIXED
        if name.endswith(")"):
            return Shape.ARRAY
        if not ranks:
            return Shape.SIMPLE
        return Shape.FIXED if ranks == {1} else Shape.MIXED if named_whole else Shape.ARRAY

    def __getitem__(self, name: str) -> Shape:
        return self._shapes.get(name, Shape.SIMPLE)

    def unknown(self, name: str) -> Value:
        if self[name] is Shape.ARRAY:
            return Arr((ints(1, 65535),) * self.ranks.get(name, 0))
        return STRING if name.endswith("$") else Arr() if name.endswith(")") else NUMBER


def _jump_inputs(outline: Outline) -> set[str]:
    """The variables on which a computed jump depends."""
    sources: dict[str, set[str]] = defaultdict(set)
    for statement in outline.statements:
        match statement:
            case tree.Let(target, value):
                sources[tree.target_name(target)] |= tree.names_in(value)
            case tree.Command(keyword) if keyword in LINE_JUMPS:
                sources[""] |= tree.names_in(statement)
    return set(graphs.postorder(sources[""], sources.__getitem__))


def _thresholds(outline: Outline) -> dict[str, list[float]]:
    """Each variable's widening thresholds, among them the numbers that it is compared with."""
    compared: dict[str, set[float]] = defaultdict(set)
    for test in (each for each in outline.every(tree.Binary) if each.operator[0] in "<=>"):
        match test.left, test.right:
            case tree.Variable(name) | tree.Element(name), tree.Number(int(n)):
                compared[name].add(n)
    thresholds: dict[str, list[float]] = defaultdict(lambda: list(_THRESHOLDS))
    for name, numbers in compared.items():
        ends = min(numbers), max(numbers)
        thresholds[name] += [end + nudge for end in ends for nudge in (-1, 0, 1)]
    return thresholds
