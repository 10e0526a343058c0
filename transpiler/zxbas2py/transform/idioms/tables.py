"""Code that only copies constants into the graphics or into an array becomes the result.

FOR i=0 TO 7: READ a: POKE USR "a"+i,a: NEXT i      zx.define("a", GRAPHIC_A)

DIM p(3): FOR i=1 TO 3: READ p(i): NEXT i           p = [0, 5, 7, 9]

The items leave the DATA table. So the code must find the same items whenever it runs, and no other
READ may be able to reach them.
"""

from itertools import count, product

from zxbas2py.analysis import arrays, literals
from zxbas2py.analysis.data_pointer import DataPointer, is_read
from zxbas2py.analysis.facts import Facts
from zxbas2py.analysis.literals import GRAPHIC_LETTERS, GRAPHIC_ROWS, Address, NotConstant
from zxbas2py.analysis.liveness import Liveness
from zxbas2py.analysis.uses import Uses
from zxbas2py.ir import cfg, ops
from zxbas2py.ir.cfg import Block, Step
from zxbas2py.syntax import tree
from zxbas2py.transform.idioms.copying import Copying


def lift_tables(graph: cfg.Graph, facts: Facts) -> None:
    """Replace each run of copying steps with its result. `merge_blocks` must come first."""
    blocks = sorted(cfg.blocks_of(graph), key=lambda block: block.place)
    if any(is_read(step) or _mentions_graphic(step) for block in blocks for step in block.steps):
        tables = _Tables(graph, facts)
        for block in blocks:
            tables.lift_in(block)
        tables.remove_items()


def _mentions_graphic(step: Step) -> bool:
    calls = (node for node in tree.walk(step.statement) if isinstance(node, tree.Apply))
    return any(call.function == "USR" and tree.is_string(call.arguments[0]) for call in calls)


class _Tables:
    def __init__(self, graph: cfg.Graph, facts: Facts) -> None:
        self._graph, self._facts = graph, facts
        self._uses = Uses(facts, graph, with_machine_code=True)
        self._liveness = Liveness(graph, self._uses)
        self._live_after = self._liveness.after  # worked out before any block changes
        self._data = DataPointer(graph, facts)
        self._pointers = self._data.at_reads()  # a lifted READ is removed
        self._items = [item for items in graph.data.values() for item in items]
        self._taken: set[int] = set()
        self._removed: set[Block] = set()

    def lift_in(self, block: Block) -> None:
        start = 0
        while start < len(block.parts) and block not in self._removed:
            start = self._lift_from(block, start)

    def remove_items(self) -> None:
        """Remove the lifted items from the DATA, and each RESTORE that no READ now needs."""
        if not self._taken:
            return
        positions = count()
        rows = self._graph.data.items()
        left = {n: [item for item in row if next(positions) not in self._taken] for n, row in rows}
        self._graph.data = {line: items for line, items in left.items() if items}
        needed = {step for pointer in self._pointers.values() for step in pointer.restores}
        for block in cfg.blocks_of(self._graph):
            block.steps = [s for s in block.steps if s in needed or not _is_fixed_restore(s)]

    def _lift_from(self, block: Block, start: int) -> int:
        """Lift the shortest liftable run of parts from `start`. Returns the next start to try."""
        copying = Copying(self._items, self._pointers, self._facts.context.shapes)
        try:
            for end, part in enumerate(block.parts[start:], start + 1):
                if isinstance(part, Step):
                    copying.run_step(part)
                elif isinstance(part, cfg.Enter):
                    copying.run_loop(block.successors[0])
                else:
                    break
                if copying.pokes or copying.elements:
                    if not self._owns_its_items(copying):
                        break
                    if (following := self._replace(block, start, end, copying)) is not None:
                        return following
                elif not (copying.taken or _holds_only_addresses(copying)):
                    break
        except NotConstant:
            pass
        return start + 1

    def _owns_its_items(self, copying: Copying) -> bool:
        """True if the run's READs take only its items, and no other READ can take those."""
        own = others = 0
        for step, pointer in self._pointers.items():
            if step in copying.reads:
                own |= pointer.items
            else:
                others |= pointer.items
        return own == sum(1 << position for position in copying.taken) and not own & others

    def _replace(self, block: Block, start: int, end: int, copying: Copying) -> int | None:
        """Replace the run. Returns the position after it, or None if a table is incomplete."""
        before = block.steps[:start]
        results = self._defines(copying) if copying.pokes else self._filled(copying, before)
        if not results:
            return None
        first, last = block.parts[start], block.parts[end - 1]
        closing = last.place
        if isinstance(last, cfg.Enter):
            header = block.successors[0]
            assert isinstance(header.exit, cfg.ForEach)
            last, closing = header.exit, header.exit.next_place
            self._removed |= self._data.bodies[header]
            block.exit, block.edges = cfg.Jump(None), header.edges[1:]
        live = self._uses.named(self._uses.either_way(self._live_after[last]))
        results += (_setting(name, v) for name, v in copying.variables.items() if name in live)
        self._graph.dropped |= copying.variables.keys() - live
        closing = None if closing == first.place else closing
        before += [Step(first.place, statement, closing) for statement in results]
        block.steps = before + block.steps[end:]
        self._taken.update(copying.taken)
        for read in copying.reads:
            del self._pointers[read]
        return len(before)

    def _defines(self, copying: Copying) -> list[tree.Statement]:
        pokes, taken = copying.pokes, copying.taken
        numbers = list(dict.fromkeys(offset // GRAPHIC_ROWS for offset in pokes))
        is_whole = len(pokes) == GRAPHIC_ROWS * len(numbers) and not copying.elements
        if not (is_whole and min(numbers) >= 0 and max(numbers) < len(GRAPHIC_LETTERS)):
            return []
        defines: list[tree.Statement] = []
        for done, number in enumerate(numbers):
            rows = bytes(pokes[number * GRAPHIC_ROWS + row] for row in range(GRAPHIC_ROWS))
            line = self._data.lines[taken[done * len(taken) // len(numbers)]] if taken else None
            defines.append(ops.Define(GRAPHIC_LETTERS[number], rows, line))
        return defines

    def _filled(self, copying: Copying, before: list[Step]) -> list[tree.Statement]:
        """Each array's DIM with its values. The old DIMs are taken out of `before`."""
        filled: dict[Step, tree.Statement] = {}
        for name, elements in copying.elements.items() if copying.taken else ():
            step = self._movable_dim(name, before)
            if not (step and (dim := self._with_values(step.statement, elements))):
                return []
            filled[step] = dim
        before[:] = [step for step in before if step not in filled]
        return list(filled.values())

    def _movable_dim(self, name: str, steps: list[Step]) -> Step | None:
        """The array's DIM, if nothing that runs after it can see or change the array."""
        bit = self._uses.bits[name]
        for step in reversed(steps):
            if type(step.statement) is tree.Dim and step.statement.name == name:
                return step
            use = self._uses.of(step)
            seen = self._uses.either_way(use.reads | use.writes | self._liveness.caught)
            if seen & bit or self._facts.merges:
                break
        return None

    def _with_values(
        self, dim: tree.Statement, elements: dict[tuple[int, ...], tree.Expr]
    ) -> ops.FilledDim | None:
        """None unless the array is sure to fit in memory, and the elements fill most of it."""
        assert isinstance(dim, tree.Dim)
        sizes = [literals.whole(size) for size in dim.sizes]
        if min(sizes) < 1 or arrays.array_bytes(dim, self._facts) > arrays.room(self._facts):
            return None
        is_text = dim.name.endswith("$")
        cells = list(product(*(range(1, size + 1) for size in (sizes[:-1] if is_text else sizes))))
        if not elements.keys() <= set(cells) or 3 * len(elements) < 2 * len(cells):
            return None
        empty = tree.Text("") if is_text else tree.Number(0)
        return ops.FilledDim(dim.name, dim.sizes, tuple(elements.get(c, empty) for c in cells))


def _holds_only_addresses(copying: Copying) -> bool:
    return all(isinstance(value, Address) for value in copying.variables.values())


def _setting(name: str, value: literals.Literal) -> tree.Let:
    if isinstance(value, Address):
        value = ops.plus(tree.Apply("USR", (tree.Text("a"),)), value.offset)
    return tree.Let(tree.Variable(name), value)


def _is_fixed_restore(step: Step) -> bool:
    """True for a RESTORE that cannot give a report."""
    match step.statement:
        case tree.Command("RESTORE", (tree.Number(line),)):
            return 0 <= line < 2**16 - 1
    return tree.same(step.statement, tree.Command("RESTORE"))
