"""Choose the sections of a long or deeply nested routine that are to be functions of their own.

A section is a region with one entry and few exits. The choice affects only readability. The best
sections begin at a REM, a loop, a branch or a new screen, end where the next such thing begins, and
share few variables with the rest.
"""

import heapq
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Set
from itertools import filterfalse
from typing import NamedTuple

from zxbas2py.ir import cfg, nested, ops
from zxbas2py.ir.cfg import Block, Edge
from zxbas2py.ir.graphs import Dominators
from zxbas2py.ir.outline import Outline
from zxbas2py.syntax import tree as syntax
from zxbas2py.syntax.tree import Place
from zxbas2py.transform.rewrites import Rewrites, only_returns
from zxruntime.language.keywords import Effect, words_that

# Sizes in statements. The Python has a few more, since a PRINT may be split.
_LONGEST = 56
_SMALLEST, _SMALLEST_TITLED, _LARGEST = 8, 4, 42
_DEEPEST, _MOST_EXITS = 6, 2
_MOST_PASSED = 4  # variables; with more, some become fields

# How good a place is for a section to begin or end.
_AT_REMARK, _AT_CLS, _AT_BRANCH, _AT_LOOP, _AT_JOIN, _AT_PARAGRAPH = 10, 5, 4, 3, 3, 2
_MID_RUN, _MID_LINE, _ENDING_MID_LINE, _MID_LOOP = -2, -4, -20, -30
_FOR_FURTHER_EXIT, _FOR_INNER_REMARK, _FOR_HOT_FIELD, _FOR_SHARING = -9, -4, -6, -0.4
_READING_KEYS = words_that(Effect.READS_KEYS)


class Shape:
    """How long and how deep a routine's Python will be."""

    def __init__(self, body: list[nested.Statement]) -> None:
        self.size = 0
        self.depths: dict[Place, int] = {}  # the blocks of Python that a statement is in or opens
        self._measure(body, 0)
        self.too_deep = {place for place, depth in self.depths.items() if depth > _DEEPEST}
        self.is_long = self.size > _LONGEST
        self.fits = not (self.is_long or self.too_deep)

    def _measure(self, suite: list[nested.Statement], depth: int) -> None:
        for statement in suite:
            self.size += 1
            inner = nested.suites(statement)
            if (part := next(nested.parts([statement]), None)) and (place := part.place):
                self.depths[place] = max(self.depths.get(place, 0), depth + bool(inner))
            for each in inner:
                is_else = isinstance(statement, nested.If) and each is statement.otherwise
                is_elif = is_else and len(each) == 1 and isinstance(each[0], nested.If)
                self._measure(each, depth if is_elif else depth + 1)


def split_at_lines(blocks: list[Block]) -> None:
    """Begin a block at each line, so that a section can."""
    for block in blocks:
        parts = block.parts
        for position in range(len(parts) - 1, 0, -1):
            before, place = parts[position - 1].place, parts[position].place
            is_empty = type(parts[position]) is cfg.Jump
            if before and place and before.line != place.line and not is_empty:
                rest = Block(place, block.exit, block.edges, block.steps[position:])
                block.exit, block.edges = cfg.Jump(None), [Edge(rest)]
                del block.steps[position:]


class _Section(NamedTuple):
    score: float
    blocks: list[Block]
    weight: int
    is_titled: bool  # it runs from a REM to the next, or to its own natural end


class Sections:
    def __init__(self, outline: Outline, tree: Dominators, *, is_main: bool) -> None:
        self._outline, self._tree, self._is_main = outline, tree, is_main
        self._ways_out = set(filter(only_returns, tree.order))
        self._names = {block: _names_in(block) for block in tree.order}
        self._mentions = Counter(name for names in self._names.values() for name in names)
        loops = {block: body for block in tree.order if (body := tree.loop(block))}
        # A loop that only computes is where speed shows, so it keeps its statements and its locals.
        hot = [body for body in loops.values() if all(map(_only_computes, body))]
        self._in_hot_loop = {block for body in hot for block in body[1:]}
        self._hot_names = {name for body in hot for block in body for name in self._names[block]}
        self._titled = {block for block in tree.order if self._follows_remark(block)}
        self._merit = {block: self._boundary(block, block in loops) for block in tree.order}
        self._end_merit = {
            block: merit if _first_place(block).statement == 1 else _ENDING_MID_LINE
            for block, merit in self._merit.items()
        }
        self._can_end = set(filter(self._may_follow_section, tree.order)) | self._ways_out

    def cut(self, shape: Shape, rewrites: Rewrites) -> bool:
        """Make functions of the best sections that do not overlap. False if there are none."""
        found = [s for start in self._tree.order for s in self._starting_at(start)]
        size, too_deep, taken = shape.size, set(shape.too_deep), set[Block]()
        for section in sorted(found, key=lambda each: -each.score):
            if not taken.isdisjoint(section.blocks):
                continue
            places = {part.place for block in section.blocks for part in block.parts}
            depth = shape.depths.get(_first_place(section.blocks[0]), 0)
            flattens = 2 <= depth < _DEEPEST and not too_deep.isdisjoint(places)
            is_wanted = size > _LONGEST or section.is_titled
            if (flattens or shape.is_long and is_wanted) and rewrites.lift(section.blocks):
                rewrites.made[-1].entry.place = _first_place(*section.blocks)
                taken.update(section.blocks)
                size -= section.weight - 1
                too_deep -= places
        return bool(taken)

    def _starting_at(self, start: Block) -> Iterator[_Section]:
        """Grow a region in the order of the text, and offer it whenever it has few ways out."""
        tree = self._tree
        if start in self._in_hot_loop or start in self._ways_out or self._merit[start] == _MID_LOOP:
            return
        # A section at a routine's entry would take its name, and leave it a mere wrapper.
        if start is tree.entry and not self._is_main or not (start.weight or start.edges[1:]):
            return
        region: dict[Block, None] = {}
        queue, exits = [(tree.rank[start], start)], {start}
        unseen: set[Block] = set()  # outside the region, with an edge into its middle
        shared: dict[str, int] = {}  # the region's variables, with their mentions outside it
        weight = remarks = 0
        below = set[Block]()  # the exits that the start dominates, and that could be taken in
        while queue and weight <= _LARGEST:
            block = heapq.heappop(queue)[1]
            region[block] = None
            exits.remove(block)
            below.discard(block)
            unseen.discard(block)
            weight += block.weight
            for name in self._names[block]:
                if outside := shared.pop(name, self._mentions[name]) - 1:
                    shared[name] = outside
            if block is not start:
                unseen.update(filterfalse(region.__contains__, tree.predecessors[block]))
                remarks += block in self._titled
            for target in block.successors:
                if target not in region and target not in exits:
                    exits.add(target)
                    if tree.dominates(start, target) and target not in self._ways_out:
                        heapq.heappush(queue, (tree.rank[target], target))
                        below.add(target)
            if unseen or not _SMALLEST_TITLED <= weight <= _LARGEST or not exits <= self._can_end:
                continue
            ends = len(exits - self._ways_out)
            count = ends + (ends < len(exits))
            is_titled = start in self._titled and not remarks and count < 2
            is_titled = is_titled and below <= self._titled
            if count <= _MOST_EXITS and (is_titled or weight >= _SMALLEST):
                score = self._score(start, below, weight, shared.keys())
                score += _FOR_FURTHER_EXIT * max(count - 1, 0) + _FOR_INNER_REMARK * remarks
                yield _Section(score, list(region), weight, is_titled)

    def _may_follow_section(self, end: Block) -> bool:
        """False within a hot loop, and between an IF and its THEN."""
        sources = self._tree.predecessors[end]
        follows_test = len(sources) == 1 and isinstance(sources[0].exit, cfg.Branch)
        is_then = follows_test and _first_place(end).statement > 1
        return end not in self._in_hot_loop and not is_then

    def _score(self, start: Block, cuts: Set[Block], weight: int, shared: Set[str]) -> float:
        """The section ends at the `cuts`, and at any blocks that its start does not dominate."""
        score = self._merit[start] + weight / 3 + _FOR_SHARING * len(shared)
        if len(shared) > _MOST_PASSED:
            score += _FOR_HOT_FIELD * len(shared & self._hot_names)
        if cuts:
            return score + min(map(self._end_merit.__getitem__, cuts))
        sources = self._tree.forward(start)
        if len(sources) == 1 and sources[0].edges[1:]:  # the whole arm of an `if`
            score += max(_AT_BRANCH - self._merit[start], 0)
        return score + _AT_CLS

    def _follows_remark(self, block: Block) -> bool:
        outline, place = self._outline, _first_place(block)
        index = bisect_left(outline.places, place)
        if place.statement > 1 or not 0 < index < outline.end or not block.weight:
            return False
        is_remark = isinstance(outline.statements[index - 1], syntax.Rem)
        is_own_line = outline.places[index - 1].statement == 1
        return is_remark and is_own_line and not isinstance(block.exit, cfg.ForEach)

    def _boundary(self, block: Block, is_header: bool) -> float:
        sources = self._tree.forward(block)
        settling = (s for b in sources if isinstance(b.exit, cfg.ForEach) for s in b.exit.settling)
        if isinstance(block.exit, cfg.ForEach) or any(step in block.steps for step in settling):
            return _MID_LOOP
        if block in self._titled:
            return _AT_REMARK
        if block is self._tree.entry or "CLS" in _keywords(block):
            return _AT_CLS
        if _first_place(block).statement > 1:
            return _AT_BRANCH if len(sources) == 1 and sources[0].edges[1:] else _MID_LINE
        if is_header or isinstance(block.exit, cfg.Enter):
            return _AT_LOOP
        if any(e.gotos and e.target is block for source in sources for e in source.edges):
            return _AT_JOIN
        # Authors begin a new part at a round number, or once the player has answered.
        has_waited = any(word in _READING_KEYS for source in sources for word in _keywords(source))
        starts_anew = any(_keywords(source)[-1:] != _keywords(block)[:1] for source in sources)
        is_round = _first_place(block).line % 100 == 0
        if not (starts_anew or has_waited):
            return _MID_RUN
        return _AT_PARAGRAPH if has_waited or is_round else 0


def _first_place(*blocks: Block) -> Place:
    return next((p.place for block in blocks for p in block.parts if p.place), blocks[0].place)


def _keywords(block: Block) -> list[str]:
    return [_keyword(step.statement) for step in block.steps]


def _keyword(statement: syntax.Statement) -> str:
    asks = isinstance(statement, syntax.Let) and isinstance(statement.value, ops.Ask)
    return "INPUT" if asks else syntax.keyword_of(statement)


def _names_in(block: Block) -> set[str]:
    nodes = cfg.nodes_in(block.parts)
    return {node.name for node in nodes if isinstance(node, syntax.Variable | syntax.Element)}


def _only_computes(block: Block) -> bool:
    if isinstance(block.exit, cfg.Call) or any(_keywords(block)):
        return False
    nodes = cfg.nodes_in(block.parts)
    return not any(isinstance(n, syntax.Apply) and n.function in _READING_KEYS for n in nodes)
