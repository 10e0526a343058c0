"""Where each number comes from: a graph from each numeric expression to those that it is made of.

A variable leads to the assignments that can reach it, by reaching definitions. An array's element
leads to all that is ever put in the array, and a function's parameter to all its arguments.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from zxbas2py.analysis.evaluation import COMPARISONS, definition_of
from zxbas2py.analysis.facts import Facts
from zxbas2py.analysis.worklist import solve
from zxbas2py.ir import graphs
from zxbas2py.syntax import tree
from zxruntime.language.keywords import FUNCTIONS
from zxruntime.values.arrays import Array


@tree.node
class Phi(tree.Expr):
    """Any one of several values, as where definitions meet."""

    values: tuple[tree.Expr, ...]


@tree.node
class LoopValues(tree.Expr):
    """The values that a FOR and its NEXTs give their variable."""

    first: tree.Expr
    step: tree.Expr


ANSWER = Phi(())  # whatever is typed at INPUT, or given to VAL
SAVED_FRACTION = Phi(())  # in a variable that the program starts with


def _saved_fractions(facts: Facts) -> Iterator[str]:
    """The variables that hold a fraction when the program starts."""
    for name, saved in facts.entry.variables.items():
        numbers = saved.values if isinstance(saved, Array) else [saved]
        if any(isinstance(number, float) and number % 1 for number in numbers):
            yield name


class Dataflow:
    def __init__(self, facts: Facts) -> None:
        self._facts, outline = facts, facts.outline
        # Empty if any statement may follow any other.
        self.successors = {} if facts.enters_anywhere else facts.flow
        self.setters: dict[str, set[int]] = defaultdict(set)  # the statements that set a variable
        self.given: dict[tree.Expr, list[tuple[str, int]]] = defaultdict(list)  # to what, and where
        self._sources: dict[tree.Expr, tree.Expr] = {}  # of each variable, element and FN
        self.counters = {s: LoopValues(s.first, s.step) for s in outline.every(tree.For)}
        self._data = Phi(tuple(item for item in outline.data_items if not tree.is_string(item)))

        # Sets of definitions are integers, with a bit for each.
        self._values: list[tree.Expr] = []
        self._of_name: dict[str, int] = defaultdict(int)
        generated: dict[int, int] = defaultdict(int)
        for index, statement in enumerate(outline.statements):
            for target, value in self._assignments(statement):
                if (name := tree.target_name(target)).endswith("$"):
                    continue
                self.setters[name].add(index)
                if value is not None:
                    self.given[value].append((name, index))
                    generated[index] |= self._define(name, value)
        # Saved fractions are taken to reach every statement.
        saved = sum(self._define(name, SAVED_FRACTION) for name in _saved_fractions(facts))
        self._connect(self._reaching(generated), saved)

        self.inputs = cache(self._inputs)
        numbers = [e for e in facts.values if not (isinstance(e, tree.Span) or tree.is_string(e))]
        # Each number comes after its inputs, except around a cycle.
        self.order = graphs.postorder([*numbers, *self.counters.values()], self.inputs)
        self.users = graphs.reverse(self.order, self.inputs)

    def _inputs(self, expr: tree.Expr) -> tuple[tree.Expr, ...]:
        """The numbers whose fractions can pass into this one. INT and comparisons pass none."""
        if expr in self._sources:
            return (self._sources[expr],)
        match expr:
            case tree.Binary("AND" | "OR", left):
                return (left,)
            case tree.Binary(sign, left, right) if sign not in COMPARISONS:
                return left, right
            case tree.Apply("VAL"):
                return (ANSWER,)
            case tree.Apply(name, arguments) if name not in FUNCTIONS or not FUNCTIONS[name].whole:
                return arguments
            case Phi(values):
                return values
            case LoopValues(first, step):
                return first, step
        return ()

    def made_from(self, exprs: Iterable[tree.Expr]) -> set[tree.Expr]:
        """The expressions, and all into which their fractions can pass."""
        return set(graphs.postorder(exprs, self.users.__getitem__))

    def _assignments(self, statement: tree.Statement) -> list[tuple[tree.Expr, tree.Expr | None]]:
        """Each target that is set, with its value unless that is plainly whole."""
        match statement:
            case tree.For(name):
                return [(tree.Variable(name), self.counters[statement])]
            case tree.Let(target, tree.Number(int())):
                return [(target, None)]
            case tree.Let(target, value):
                return [(target, value)]
            case tree.Command("READ", targets):
                return [(t, None if t in self._facts.whole_reads else self._data) for t in targets]
            case tree.Print(_, items):
                return [(item.arguments[0], ANSWER) for item in items if item.kind == "ASK"]
        return []

    def _define(self, name: str, value: tree.Expr) -> int:
        """Add a definition, and return its bit."""
        bit = 1 << len(self._values)
        self._values.append(value)
        self._of_name[name] |= bit
        return bit

    def _reaching(self, generated: Mapping[int, int]) -> dict[int, int]:
        """The definitions that can reach the start of each statement."""
        reaching = dict.fromkeys(self.successors, 0)
        killed: dict[int, int] = defaultdict(int)
        for name, indices in self.setters.items():
            for index in indices:
                killed[index] |= self._of_name[name]

        def visit(index: int) -> Iterator[int]:
            leaving = reaching[index] & ~killed[index] | generated[index]
            for target in self.successors[index]:
                if target in reaching and leaving & ~reaching[target]:
                    reaching[target] |= leaving
                    yield target

        solve(sorted(self.successors), visit)
        return reaching

    def _connect(self, reaching: Mapping[int, int], saved: int) -> None:
        outline, merge, anywhere = self._facts.outline, cache(self._merge), -1
        arguments: dict[tuple[tree.DefFn, str], list[tree.Expr]] = defaultdict(list)
        for call in outline.every(tree.Fn):
            if function := definition_of(call, outline):
                self._sources[call] = function.body
                for name, argument in zip(function.parameters, call.arguments, strict=True):
                    arguments[function, name].append(argument)
        for index, statement in enumerate(outline.statements):
            here = anywhere if tree.is_declaration(statement) else reaching.get(index, anywhere)
            for use in tree.walk(statement):
                if isinstance(use, tree.Element):
                    self._sources[use] = merge(self._of_name[use.name])
                elif isinstance(use, tree.Variable):
                    self._sources[use] = merge(self._of_name[use.name] & (here | saved))
                    if isinstance(statement, tree.DefFn) and use.name in statement.parameters:
                        self._sources[use] = Phi(tuple(arguments[statement, use.name]))

    def _merge(self, definitions: int) -> Phi:
        values = []
        while definitions:
            last = definitions.bit_length() - 1
            values.append(self._values[last])
            definitions ^= 1 << last
        return Phi(tuple(values))
