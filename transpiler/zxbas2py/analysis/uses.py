"""Which variables each step and exit reads and writes.

A set of variables is an integer. Its low half has a bit for each variable that is read
directly, and its high half a bit for each that is read by name: by a VAL, a SAVE or an answer.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import reduce
from itertools import chain, product
from operator import or_
from typing import NamedTuple

from zxbas2py.analysis.arrays import may_fill_memory
from zxbas2py.analysis.facts import Facts
from zxbas2py.analysis.shapes import Shape
from zxbas2py.analysis.texts import Texts, told_names
from zxbas2py.ir import cfg, ops
from zxbas2py.syntax import tree
from zxruntime.language.keywords import Effect, words_that

_EVALUATING = words_that(Effect.EVALUATES)


class Use(NamedTuple):
    reads: int = 0
    writes: int = 0
    hidden: int = 0  # of the reads, those made in a function's body or a DATA item


def union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)


class Uses:
    def __init__(self, facts: Facts, graph: cfg.Graph, *, with_machine_code: bool = False) -> None:
        """`with_machine_code`: a USR that runs the program's own code reads everything by name."""
        self.facts, self.outline = facts, facts.outline
        shapes = facts.context.shapes
        steps = [step for block in cfg.blocks_of(graph) for step in block.steps]
        statements = [step.statement for step in steps]
        loops = (s for s in self.outline.statements if isinstance(s, tree.For | tree.Next))
        self.counters = {loop.name for loop in loops}
        parts = product(sorted(self.counters), ops.LoopPart)
        self.loop_parts = {part.of(counter): (counter, part) for counter, part in parts}
        assigned = (tree.target_name(s.target) for s in statements if isinstance(s, tree.Let))
        self.names = list(dict.fromkeys((*shapes.names, *self.loop_parts, *assigned)))
        self.bits = {name: 1 << position for position, name in enumerate(self.names)}
        self.width = len(self.names)
        self.all = (1 << self.width) - 1
        self.basic = self.mask(shapes.names)  # without loops' limits and passes' temporaries
        # The arrays whose sizes each DIM adds up, to give report 4.
        self.measured = self.mask(shapes.ranks) if may_fill_memory(facts) else 0
        self._usr_reads = with_machine_code and facts.code_sees_variables
        self.texts = Texts(facts, steps)
        self._known: dict[object, Use] = {}

        # What an answer must be able to name, be it to a numeric INPUT or for a VAL.
        keeps_all = facts.context.exact or graph.flat
        self.typed = {} if keeps_all else dict(self.texts.typed_calls())
        self.asks = bool(self.typed) or self.has_question(*statements)
        self.answerable = 0
        if self.asks and facts.context.exact:
            self.answerable = self.basic
        elif self.asks:
            working = self.counters | graph.dropped | self._working(statements)
            named = [*told_names(self.outline, () if self.typed else self.counters)]
            if self.typed:  # a string's INPUT does not show that a letter would be out of place
                named += chain("yn", *self.typed.values())
            self.answerable = self.basic & (~self.mask(working) | self.mask(named))

        self._data = 0  # `_reading` needs a value while it computes the real one
        self._data = self._reading(*self.outline.data_items).reads
        self._functions = self._reading(*(tree.Fn(n, ()) for n in self.outline.functions)).reads
        self.in_definitions = (self._data | self._functions) & self.all  # used or not

    def _working(self, statements: list[tree.Statement]) -> set[str]:
        """The variables that are read, except for constants such as that of `LET yes=1`."""
        lets = [statement for statement in statements if isinstance(statement, tree.Let)]
        given: dict[str, set[float | None]] = defaultdict(set)
        for let in lets:
            is_number = not (isinstance(let.value, ops.Incoming) or tree.is_string(let.value))
            constant = self.facts.number(let.value).constant if is_number else None
            given[tree.target_name(let.target)].add(constant)
        computed = {name for name, values in given.items() if len(values) > 1 or None in values}
        computed |= {dim.name for dim in statements if isinstance(dim, tree.Dim)}
        targets = {let.target for let in lets}
        read = {node.name for node in self.outline.every(tree.Variable) if node not in targets}
        read |= {node.name for node in self.outline.every(tree.Element) if node not in targets}
        return computed & read

    def gives_literal(self, let: tree.Let) -> bool:
        """True if a plain variable is given text, or a number that needs no five bytes."""
        context = self.facts.context
        match let:
            case tree.Let(tree.Variable(name), tree.Apply("-", (value,)) | value):
                is_plain = isinstance(value, tree.Text)
                if isinstance(value, tree.Number):
                    is_plain = self.facts.number(value).is_int() or not context.is_exact(value)
                return is_plain and context.shapes[name] is Shape.SIMPLE
        return False

    def has_question(self, *roots: tree.Node) -> bool:
        """True if they hold a numeric INPUT, or a VAL of typed text."""
        nodes = chain.from_iterable(map(tree.walk, roots))
        return any(n in self.typed or isinstance(n, ops.Ask) and not n.is_string for n in nodes)

    def calls_functions_by_name(self) -> bool:
        """True if an answer, a VAL or machine code may call a FN, or read its arguments."""
        if self.asks or self.facts.own_code_calls:
            return True
        bodies = {n for fn in self.outline.functions.values() for n in tree.walk(fn.body)}
        return any(
            node in bodies or self.texts.names_in(node.arguments[0]) is None
            for node in self.outline.every(tree.Apply)
            if node.function in _EVALUATING
            if node in self.facts.values
        )

    def mask(self, names: Iterable[str]) -> int:
        return sum(self.bits.get(name, 0) for name in set(names))

    def named(self, mask: int) -> list[str]:
        digits = reversed(f"{mask & self.all:b}")
        return [name for name, digit in zip(self.names, digits, strict=False) if digit == "1"]

    def by_name(self, mask: int) -> int:
        """The variables in a set that are read by name."""
        return mask >> self.width

    def either_way(self, mask: int) -> int:
        """The variables in a set that are read directly or by name."""
        return (mask | mask >> self.width) & self.all

    def both_ways(self, mask: int) -> int:
        """The set in which each of the variables is read both directly and by name."""
        return mask | mask << self.width

    def of(self, part: cfg.Step | cfg.Exit) -> Use:
        if part not in self._known:
            self._known[part] = self._use(part)
        return self._known[part]

    def _use(self, part: cfg.Step | cfg.Exit) -> Use:
        match part.statement if isinstance(part, cfg.Step) else part:
            case tree.Let(target, value):
                return self._assignment(target, value)
            case tree.Dim(name, sizes):
                use = self._reading(*sizes)
                return Use(use.reads | self.measured << self.width, self.bits[name], use.hidden)
            case ops.Preset(name):
                return Use(0, self.bits[name])
            case ops.NextWithoutFor(name):
                return Use(self.bits[name] << self.width)
            case tree.Command("RUN"):
                return Use()  # its line belongs to the exit before it
            case cfg.ForStart(loop=loop):
                names = (loop.name, *(kept.of(loop.name) for kept in ops.LoopPart))
                return self._reading(loop)._replace(writes=self.mask(names))
            case cfg.NextTrip(name=name):
                return Use(self.bits[name], self.bits[name])
            case cfg.ForEach(loop=loop):
                return Use(0, self.bits[loop.name])
        return self._reading(*cfg.evaluated(part))

    def _assignment(self, target: tree.Expr, value: tree.Expr) -> Use:
        name = tree.target_name(target)
        bit, shape = self.bits.get(name, 0), self.facts.context.shapes[name]
        is_whole = isinstance(target, tree.Variable)
        if isinstance(value, ops.LoadedArray) or is_whole and shape is Shape.SIMPLE:
            return self._reading(value)._replace(writes=bit)
        reads, _, hidden = self._reading(target, value)
        if is_whole and self.facts.may_be_unset(target):  # `zx.lookup` sees if its DIM has run
            reads |= bit << self.width
        in_place = name.endswith(")") or shape is Shape.ARRAY
        return Use(reads, 0 if in_place else bit, hidden)

    def _reading(self, *roots: tree.Node) -> Use:
        reads = hidden = by_name = 0
        for node in chain.from_iterable(map(tree.walk, roots)):
            match node:
                case tree.Variable() | tree.Element():
                    reads |= self.bits.get(node.name, 0)
                case _ if node in self.typed or isinstance(node, ops.Ask) and not node.is_string:
                    by_name |= self.answerable | self.either_way(self._functions)  # or call a FN
                case tree.Apply(word, (text,)) if word in _EVALUATING:
                    names = self.texts.names_in(text)
                    by_name |= self.basic if names is None else self.mask(names)
                case tree.Apply() if self.facts.sees_variables(node):
                    by_name |= self.all
                case tree.Apply("USR", (address,)) if self._usr_reads:
                    by_name |= 0 if tree.is_string(address) else self.all
                case tree.Command(word) if word in words_that(Effect.SAVES_VARIABLES):
                    by_name |= self.all
                case ops.SavedTitle():
                    by_name |= self.all
                case ops.Read():
                    hidden |= self._data
                case tree.Fn(name) if definition := self.outline.functions.get(name):
                    if definition not in self._known:
                        self._known[definition] = Use(self.all)  # assumed for a recursive FN
                        self._known[definition] = self._reading(definition.body)
                    body = self._known[definition]
                    hidden |= body.reads & ~self.mask(definition.parameters) | body.hidden
        return Use(reads | hidden | by_name << self.width, 0, hidden & self.all)
