"""Where each number comes from: a graph from each numeric expression to those that it is made of.

A variable leads to the assignments that can reach it, by reaching definitions. An array's element
leads to all that is ever put in the array, and a function's parameter to all its arguments.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from zxbas2py.analysis.evaluation import COMPARISONS, definition_of
from zxbas2py.analysis.facts import Facts
from zxbas2py.analysis.worklist import solve
from zxbas2py.ir import graphs
from zxbas2py.syntax import tree
from zxruntime.language.keywords import FUNCTIONS
from zxruntime.values.arrays import Array

Successors = Mapping[int, Iterable[int]]  # the statements that may run next, by their indices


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
        self._outline = outline = facts.outline
        self._facts = facts
        # Empty if any statement may follow any other.
        self.successors = {} if facts.enters_anywhere else facts.flow
        self.setters: dict[str, set[int]] = defaultdict(set)  # the statements that set a variable
        self.given: dict[tree.Expr, list[tuple[str, int]]] = defaultdict(
            list
        )  # (variable, statement)
        self._sources: dict[tree.Expr, tree.Expr] = {}  # of each variable, element and FN
        self.counters = {
            s: LoopValues(s.first, s.step) for s in outline.statements if isinstance(s, tree.For)
        }
        items = (item for items in outline.data.values() for item in items)
        self._data = Phi(tuple(item for item in items if not tree.is_string(item)))

        # Sets of definitions are integers, with a bit for each.
        self._values: list[tree.Expr] = []
        self._of_name: dict[str, int] = defaultdict(int)
        self._merges: dict[int, Phi] = {}
        generated: dict[int, int] = defaultdict(int)
        replaced: dict[int, set[str]] = defaultdict(set)
        for index, statement in enumerate(outline.statements):
            for name, value in self._assignments(statement):
                replaced[index].add(name)
                self.setters[name].add(index)
                if value is not None:
                    self.given[value].append((name, index))
                    generated[index] |= 1 << len(self._values)
                    self._of_name[name] |= 1 << len(self._values)
                    self._values.append(value)
        killed = {i: sum(self._of_name[name] for name in names) for i, names in replaced.items()}
        # Saved fractions are taken to reach every statement.
        self._saved = 0
        for name in _saved_fractions(facts):
            self._saved |= 1 << len(self._values)
            self._of_name[name] |= 1 << len(self._values)
            self._values.append(SAVED_FRACTION)
        self._connect(_reaching(self.successors, generated, killed))

        self._inputs: dict[tree.Expr, tuple[tree.Expr, ...]] = {}
        numbers = [e for e in facts.values if not (isinstance(e, tree.Span) or tree.is_string(e))]
        # Each number comes after its inputs, except around a cycle.
        self.order = graphs.postorder([*numbers, *self.counters.values()], self.inputs)
        self.users = graphs.reverse(self.order, self.inputs)

    def inputs(self, expr: tree.Expr) -> tuple[tree.Expr, ...]:
        """The numbers whose fractions can pass into this one. INT and comparisons pass none."""
        if expr not in self._inputs:
            self._inputs[expr] = self._find_inputs(expr)
        return self._inputs[expr]

    def _find_inputs(self, expr: tree.Expr) -> tuple[tree.Expr, ...]:
        if expr in self._sources:
            return (self._sources[expr],)
        match expr:
            case tree.Number():
                pass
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

    def _assignments(self, statement: tree.Statement) -> Iterator[tuple[str, tree.Expr | None]]:
        """Each numeric variable that is set, with its value unless that is plainly whole."""
        pairs: list[tuple[tree.Expr, tree.Expr | None]] = []
        match statement:
            case tree.For(name):
                yield name, self.counters[statement]
            case tree.Let(target, tree.Number(int())):
                pairs = [(target, None)]
            case tree.Let(target, value):
                pairs = [(target, value)]
            case tree.Command("READ", targets):
                whole = self._facts.whole_reads
                pairs = [(target, None if target in whole else self._data) for target in targets]
            case tree.Print(_, items):
                pairs = [(item.arguments[0], ANSWER) for item in items if item.kind == "ASK"]
        for target, given in pairs:
            if not tree.is_string(target):
                yield tree.target_name(target), given

    def _connect(self, reaching: Mapping[int, int]) -> None:
        outline, everything = self._outline, -1
        arguments: dict[tuple[tree.DefFn, str], list[tree.Expr]] = defaultdict(list)
        for call in outline.every(tree.Fn):
            if function := definition_of(call, outline):
                self._sources[call] = function.body
                for name, argument in zip(function.parameters, call.arguments, strict=True):
                    arguments[function, name].append(argument)
        for index, statement in enumerate(outline.statements):
            here = reaching.get(index, everything) | self._saved
            if tree.is_declaration(statement):
                here = everything
            for use in tree.walk(statement):
                if isinstance(use, tree.Element):
                    self._sources[use] = self._merge(self._of_name[use.name])
                elif isinstance(use, tree.Variable):
                    self._sources[use] = self._merge(self._of_name[use.name] & here)
                    if isinstance(statement, tree.DefFn) and use.name in statement.parameters:
                        self._sources[use] = Phi(tuple(arguments[statement, use.name]))

    def _merge(self, definitions: int) -> Phi:
        if definitions not in self._merges:
            values, rest = [], definitions
            while rest:
                values.append(self._values[rest.bit_length() - 1])
                rest ^= 1 << rest.bit_length() - 1
            self._merges[definitions] = Phi(tuple(values))
        return self._merges[definitions]


def _reaching(
    successors: Successors, generated: Mapping[int, int], killed: Mapping[int, int]
) -> dict[int, int]:
    """The definitions that can reach the start of each statement."""
    reaching = dict.fromkeys(successors, 0)

    def visit(index: int) -> Iterator[int]:
        leaving = reaching[index] & ~killed.get(index, 0) | generated.get(index, 0)
        for target in successors[index]:
            if target in reaching and leaving & ~reaching[target]:
                reaching[target] |= leaving
                yield target

    solve(sorted(successors), visit)
    return reaching
