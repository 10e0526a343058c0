"""The DATA items that each READ can take, and the RESTOREs that can lead it to them.

This is a forward dataflow problem. A `for` that READs is unrolled, so that the pointer is still
known after it: a node is a block, with the trips made so far in each such loop around it.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from zxbas2py.analysis import literals
from zxbas2py.analysis.facts import Facts
from zxbas2py.analysis.values import rounded
from zxbas2py.analysis.worklist import solve
from zxbas2py.ir import cfg, graphs, ops
from zxbas2py.ir.cfg import Block, Step
from zxbas2py.syntax import tree

_MOST_NODES = 50_000
_WIDENING_DELAY = 8  # the times that a node's pointer may grow before any later item is assumed


class Pointer(NamedTuple):
    items: int = 0  # a bit for each item that may be next, and one for the end of the DATA
    restores: frozenset[Step] = frozenset()  # those that may have run last

    def __or__(self, other: "Pointer") -> "Pointer":
        return Pointer(self.items | other.items, self.restores | other.restores)


class _UnrolledLoop(NamedTuple):
    body: set[Block]
    fewest_trips: int
    most_trips: int


_Trips = tuple[tuple[Block, int], ...]
_Node = tuple[Block, _Trips]


def is_read(step: Step) -> bool:
    return isinstance(step.statement, tree.Let) and isinstance(step.statement.value, ops.Read)


def _returns_from(entry: Block) -> list[Block]:
    return [block for block in cfg.reachable([entry]) if isinstance(block.exit, cfg.Return)]


class DataPointer:
    def __init__(self, graph: cfg.Graph, facts: Facts) -> None:
        self._graph, self._facts = graph, facts
        self.lines = [line for line, items in graph.data.items() for _ in items]
        self._anywhere = (2 << len(self.lines)) - 1
        self._resets = ["RUN", *["CLEAR"] * facts.outline.dialect.clear_restores]
        blocks = cfg.blocks_of(graph)
        self.bodies = graphs.for_loops(blocks)
        self._loops = dict(self._loops_that_read())
        self._moving = self._may_move_then_return(blocks)
        self._return_sites: dict[Block, list[Block]] = defaultdict(list)
        resumed = [routine.entry for routine in graph.resumed.values()]  # these may end any call
        returns_from = cache(_returns_from)
        for call in blocks:
            if isinstance(call.exit, cfg.Call):
                for entry in *resumed, *{call.exit.callee.entry} & self._moving:
                    for block in returns_from(entry):
                        self._return_sites[block] += call.successors

    def at_reads(self) -> dict[Step, Pointer]:
        """The pointer before each READ. Empty if there are too many nodes."""
        # A LOAD or a trapped error enters with the pointer wherever it happened to be.
        before: dict[_Node, Pointer] = defaultdict(Pointer)
        before |= {(r.entry, ()): Pointer(self._anywhere) for r in self._graph.resumed.values()}
        before[self._graph.main.entry, ()] = Pointer(1)
        found: dict[Step, Pointer] = defaultdict(Pointer)
        growth: Counter[_Node] = Counter()

        def visit(node: _Node) -> Iterator[_Node]:
            pointer = before[node]
            for step in node[0].steps:
                if is_read(step):
                    found[step] |= pointer
                pointer = self._after(step, pointer)
            if not pointer.items or len(before) > _MOST_NODES:
                return
            for successor in self._successors(*node):
                if (joined := before[successor] | pointer) != before[successor]:
                    growth[successor] += 1
                    if growth[successor] > _WIDENING_DELAY:
                        lowest = joined.items & -joined.items
                        joined = joined._replace(items=self._anywhere & -lowest)
                    before[successor] = joined
                    yield successor

        solve(before, visit)
        return dict(found) if len(before) <= _MOST_NODES else {}

    def _after(self, step: Step, pointer: Pointer) -> Pointer:
        match step.statement:
            case tree.Let(_, ops.Read()):
                return pointer._replace(items=pointer.items << 1 & self._anywhere)
            case tree.Command("RESTORE", ()):
                return Pointer(1, frozenset({step}))
            case tree.Command("RESTORE", (line,)):
                target = rounded(self._facts.number(line))
                first, last = (bisect_left(self.lines, end) for end in (target.low, target.high))
                return Pointer((2 << last) - (1 << first), frozenset({step}))
            case tree.Command("RESTORE"):  # it skips items, as on entering a snapshot
                return Pointer(self._anywhere, frozenset({step}))
            case tree.Command(keyword) if keyword in self._resets:
                return Pointer(1)
        return pointer

    def _successors(self, block: Block, trips: _Trips) -> Iterator[_Node]:
        targets = block.successors
        if isinstance(block.exit, cfg.Return):
            yield from ((site, ()) for site in self._return_sites[block])
        elif isinstance(block.exit, cfg.Call):
            yield block.exit.callee.entry, ()
            if block.exit.callee.entry in self._moving:
                return  # control comes back by the subroutine's Returns
        elif isinstance(block.exit, cfg.Enter) and targets[0] in self._loops:
            trips = (*(pair for pair in trips if pair[0] is not targets[0]), (targets[0], 0))
        elif (done := dict(trips).get(block)) is not None:
            loop = self._loops[block]
            allowed = done < loop.most_trips, done >= loop.fewest_trips
            targets = [target for target, may in zip(targets, allowed, strict=True) if may]
            trips = tuple((header, count + (header is block)) for header, count in trips)
        for target in targets:
            yield target, tuple(pair for pair in trips if target in self._loops[pair[0]].body)

    def _loops_that_read(self) -> Iterator[tuple[Block, _UnrolledLoop]]:
        for header, body in self.bodies.items():
            assert isinstance(header.exit, cfg.ForEach)
            if any(is_read(step) for block in body for step in block.steps):
                fewest, most = self._trip_bounds(header.exit.loop)
                if most <= len(self.lines):
                    yield header, _UnrolledLoop(body, int(fewest), int(most))

    def _trip_bounds(self, loop: tree.For) -> tuple[float, float]:
        with suppress(literals.NotConstant):
            return (trips := len(literals.counter_values(loop, {}))), trips
        first, limit, step = map(self._facts.number, (loop.first, loop.limit, loop.step))
        match loop.first, loop.limit, loop.step:
            case tree.Variable(), tree.Binary("+", base, tree.Number(int(more))), tree.Number(1):
                if tree.same(base, loop.first) and first.kind:
                    return more + 1, more + 1
        return 0, (limit.high - first.low) / step.low + 1 if step.is_int(1) else float("inf")

    def _may_move_then_return(self, blocks: list[Block]) -> set[Block]:
        """The blocks from which a routine may move the pointer and then return."""
        returning = graphs.returning(blocks)
        predecessors = graphs.reverse(
            (block for block in blocks if block in returning), cfg.successors_and_callees
        )
        probe = Pointer(self._anywhere)
        moving = (b for b in returning if any(self._after(s, probe) != probe for s in b.steps))
        return set(graphs.postorder(moving, predecessors.__getitem__))
