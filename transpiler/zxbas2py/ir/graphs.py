"""Graph algorithms. None recurses, since a program can be thousands of blocks deep."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from zxbas2py.ir import cfg
from zxbas2py.ir.cfg import Block

_Node = TypeVar("_Node")


def postorder(
    roots: Iterable[_Node], successors: Callable[[_Node], Iterable[_Node]]
) -> list[_Node]:
    order: list[_Node] = []
    seen: set[_Node] = set()
    for root in roots:
        stack = [] if root in seen else [(root, iter(successors(root)))]
        seen.add(root)
        while stack:
            node, rest = stack[-1]
            for child in rest:
                if child not in seen:
                    seen.add(child)
                    stack.append((child, iter(successors(child))))
                    break
            else:
                order.append(node)
                stack.pop()
    return order


def reverse(
    nodes: Iterable[_Node], successors: Callable[[_Node], Iterable[_Node]]
) -> dict[_Node, list[_Node]]:
    """Each node's predecessors, once for each edge."""
    predecessors: dict[_Node, list[_Node]] = defaultdict(list)
    for node in nodes:
        for successor in successors(node):
            predecessors[successor].append(node)
    return predecessors


def cycles(
    roots: Iterable[_Node], successors: Callable[[_Node], Iterable[_Node]]
) -> dict[_Node, list[_Node]]:
    """For each node that lies on a cycle, its strongly connected component."""
    order = postorder(roots, successors)
    return components(order, reverse(order, successors))


def components(
    order: list[_Node], predecessors: Mapping[_Node, list[_Node]]
) -> dict[_Node, list[_Node]]:
    """`cycles`, for a graph whose postorder and predecessors are at hand (Kosaraju)."""
    taken: set[_Node] = set()
    found: dict[_Node, list[_Node]] = {}
    for root in reversed(order):
        if taken.issuperset(predecessors[root]):
            taken.add(root)
        elif root not in taken:
            component = postorder([root], lambda n: (p for p in predecessors[n] if p not in taken))
            taken.update(component)
            if component[1:] or root in predecessors[root]:
                found |= dict.fromkeys(component, component)
    return found


def returning(blocks: list[Block]) -> set[Block]:
    """The blocks from which their routine may return."""
    predecessors = reverse(blocks, lambda block: block.successors)
    returns = [block for block in blocks if isinstance(block.exit, cfg.Return)]
    return set(postorder(returns, predecessors.__getitem__))


def for_loops(blocks: list[Block]) -> dict[Block, set[Block]]:
    """The header of each `for`, with itself and the blocks from which another trip can follow."""
    predecessors = reverse(blocks, lambda block: block.successors)

    def body(header: Block) -> set[Block]:
        latches = [b for b in predecessors[header] if not isinstance(b.exit, cfg.Enter)]
        return {header, *postorder(latches, lambda b: () if b is header else predecessors[b])}

    return {block: body(block) for block in blocks if isinstance(block.exit, cfg.ForEach)}


def _latest_first(block: Block) -> list[Block]:
    return sorted(block.successors, key=lambda target: target.place, reverse=True)


class Dominators:
    """The dominator tree (Cooper, Harvey and Kennedy), with blocks as near text order as can be."""

    def __init__(self, entry: Block) -> None:
        self.entry = entry
        self.order = postorder([entry], _latest_first)[::-1]
        self.rank = {block: rank for rank, block in enumerate(self.order)}
        # Latest first, so that a long run of jumps to one place climbs the tree only once.
        self.predecessors = reverse(reversed(self.order), lambda block: block.successors)
        self.parent = {entry: entry}
        changed = True
        while changed:
            changed = False
            for block in self.order[1:]:
                parent = self._common(self.predecessors[block])
                changed |= self.parent.get(block) is not parent
                self.parent[block] = parent
        self.children = reverse(self.order[1:], lambda block: [self.parent[block]])
        self._flat = postorder([entry], self.children.__getitem__)
        self._last = {block: position for position, block in enumerate(self._flat)}
        self._first: dict[Block, int] = {}
        self.weight: dict[Block, int] = {}  # of all that a block dominates
        for block in self._flat:
            below = self.children[block]
            self._first[block] = self._first[below[0]] if below else self._last[block]
            self.weight[block] = sum(map(self.weight.__getitem__, below), block.weight)

    def _common(self, blocks: list[Block]) -> Block:
        """The nearest common dominator of the blocks, ignoring any that has no parent yet."""
        common, *others = filter(self.parent.__contains__, blocks)
        for other in others:
            while common is not other:
                if self.rank[common] > self.rank[other]:
                    common = self.parent[common]
                else:
                    other = self.parent[other]
        return common

    def dominates(self, a: Block, b: Block) -> bool:
        return self._first[a] <= self._last[b] <= self._last[a]

    def subtree(self, block: Block) -> list[Block]:
        return self._flat[self._first[block] : self._last[block] + 1][::-1]

    def forward(self, block: Block) -> list[Block]:
        """The predecessors that are not the end of a loop that starts here."""
        return [p for p in self.predecessors[block] if self.rank[p] < self.rank[block]]

    def between(self, start: Block, ends: Iterable[Block]) -> list[Block]:
        """The blocks on the way from a block to some that it dominates, in order."""
        found = postorder(ends, lambda block: () if block is start else self.predecessors[block])
        return sorted(found, key=self.rank.__getitem__)

    def loop(self, header: Block) -> list[Block]:
        """The natural loop that starts at a block. Empty if there is none."""
        latches = [p for p in self.predecessors[header] if self.dominates(header, p)]
        return self.between(header, latches)
