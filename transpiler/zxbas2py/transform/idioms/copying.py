"""Runs steps and loops in the translator, provided that they only copy literals and DATA."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from zxbas2py.analysis import literals
from zxbas2py.analysis.data_pointer import Pointer
from zxbas2py.analysis.literals import Address, Literal, NotConstant, whole
from zxbas2py.analysis.shapes import Shape, Shapes
from zxbas2py.ir import cfg, ops
from zxbas2py.ir.cfg import Block, Step
from zxbas2py.syntax import tree

_MOST_STEPS = 10_000


class Copying:
    """The effect of the code that has been run so far. Any other code raises NotConstant."""

    def __init__(
        self, items: Sequence[tree.Expr], pointers: Mapping[Step, Pointer], shapes: Shapes
    ) -> None:
        self._items, self._pointers, self._shapes = items, pointers, shapes
        self._steps_run = 0
        self.variables: dict[str, Literal] = {}
        self.pokes: dict[int, int] = {}  # by offset in the graphics
        self.elements: dict[str, dict[tuple[int, ...], tree.Expr]] = defaultdict(dict)
        self.reads: set[Step] = set()
        self.taken: list[int] = []  # the positions of the items that they have taken

    def run_step(self, step: Step) -> None:
        match step.statement:
            case tree.Let(tree.Variable(name)) if self._shapes[name] is Shape.SIMPLE:
                self.variables[name] = self._assigned(step)
            case tree.Let(tree.Element(name, subscripts)) if self._shapes[name] is Shape.ARRAY:
                cell = tuple(whole(self._evaluate(subscript)) for subscript in subscripts)
                if isinstance(value := self._assigned(step), Address):
                    raise NotConstant
                self.elements[name][cell] = value
            case tree.Command("POKE", (address, byte)):
                at, bits = self._evaluate(address), whole(self._evaluate(byte))
                if not (isinstance(at, Address) and -255 <= bits <= 255):
                    raise NotConstant
                self.pokes[at.offset] = bits % 256
            case _:
                raise NotConstant

    def run_loop(self, header: Block) -> None:
        assert isinstance(header.exit, cfg.ForEach)
        loop = header.exit.loop
        for value in literals.counter_values(loop, self.variables):
            self.variables[loop.name] = value
            block = header.successors[0]
            while block is not header:
                block = self._run_block(block)

    def _run_block(self, block: Block) -> Block:
        """Run a block, and return the block that comes next."""
        self._steps_run += len(block.parts)
        if self._steps_run > _MOST_STEPS or type(block.exit) not in (cfg.Jump, cfg.Enter):
            raise NotConstant
        for step in block.steps:
            self.run_step(step)
        if isinstance(block.exit, cfg.Enter):
            self.run_loop(header := block.successors[0])
            return header.successors[1]
        return block.successors[0]

    def _evaluate(self, expr: tree.Expr) -> Literal:
        return literals.evaluate(expr, self.variables)

    def _assigned(self, step: Step) -> Literal:
        assert isinstance(step.statement, tree.Let)
        if not isinstance(read := step.statement.value, ops.Read):
            return self._evaluate(read)
        possible = self._pointers.get(step, Pointer()).items
        position = self.taken[-1] + 1 if self.taken else (possible & -possible).bit_length() - 1
        if not 0 <= position < len(self._items):
            raise NotConstant
        if tree.is_string(self._items[position]) != read.is_string:
            raise NotConstant
        self.reads.add(step)
        self.taken.append(position)
        return literals.evaluate(self._items[position], {})
