"""Passes that make the graph smaller without changing what it does."""

from collections import Counter
from dataclasses import replace

from zxbas2py.analysis.effects import Effects
from zxbas2py.analysis.facts import Facts
from zxbas2py.analysis.liveness import Liveness
from zxbas2py.ir import cfg, ops
from zxbas2py.ir.cfg import Block, Edge
from zxbas2py.ir.outline import HIGHEST_TARGET
from zxbas2py.syntax import tree
from zxbas2py.transform.escapes import clears
from zxruntime.language.keywords import Effect

_MOST_GOTOS = 8  # remembered for an edge, or a long chain of jumps would take memory in its square
_LONGEST_CONDITION = 24  # nodes: beyond this, separate tests read better than one


def resolve_jumps(graph: cfg.Graph, facts: Facts, effects: Effects) -> None:
    """A computed jump with one target is a plain jump."""
    for block in cfg.blocks_of(graph):
        exit = block.exit
        if isinstance(exit, cfg.Switch) and len(exit.cases) == 1:
            is_valid = facts.number(exit.line).within(0, HIGHEST_TARGET)
            if is_valid and effects.can_skip(exit.line):
                block.exit = cfg.Jump(exit.place)


def thread_jumps(graph: cfg.Graph) -> None:
    """An edge to a block that only jumps goes straight to the end of the chain."""
    resolved: dict[Block, Edge] = {}

    def resolve(edge: Edge) -> Edge:
        chain: dict[Block, None] = {}
        block = edge.target
        while _only_jumps(block) and block not in resolved and block not in chain:
            chain[block] = None
            block = block.edges[0].target
        end = resolved.get(block, Edge(block))
        for link in reversed(chain):
            gotos = link.edges[0].gotos + end.gotos[:_MOST_GOTOS]
            resolved[link] = end = Edge(end.target, gotos)
        return Edge(end.target, edge.gotos + end.gotos)

    for block in cfg.blocks_of(graph):
        block.edges = [resolve(edge) if _only_jumps(edge.target) else edge for edge in block.edges]
    routines = cfg.routines_of(graph)[1:]
    for routine in routines:
        routine.entry = resolve(Edge(routine.entry)).target
    # Two subroutines that now start at the same block are one.
    chosen = {routine.entry: routine for routine in reversed(routines)}
    graph.resumed = {place: chosen[routine.entry] for place, routine in graph.resumed.items()}
    for block in cfg.blocks_of(graph):
        if isinstance(block.exit, cfg.Call):
            block.exit = replace(block.exit, callee=chosen[block.exit.callee.entry])


def _only_jumps(block: Block) -> bool:
    return type(block.exit) is cfg.Jump and not block.steps


def _count_entrances(graph: cfg.Graph) -> Counter[Block]:
    """The number of edges into each block. A routine's entry gets two more, so never merges."""
    entries = [routine.entry for routine in cfg.routines_of(graph)] * 2
    return Counter(entries + [target for b in cfg.blocks_of(graph) for target in b.successors])


def merge_blocks(graph: cfg.Graph) -> None:
    entrances = _count_entrances(graph)
    merged: set[Block] = set()
    for block in cfg.blocks_of(graph):
        while block not in merged and type(block.exit) is cfg.Jump:
            target = block.edges[0].target
            # A RETURN stays by itself, so that it can be copied, or left behind by a lifted region.
            stays = isinstance(target.exit, cfg.Return) and not graph.flat
            # A later pass may cut the edge after a CLEAR.
            if entrances[target] > 1 or target is block or stays or clears(block):
                break
            block.steps += target.steps
            block.exit, block.edges = target.exit, target.edges
            merged.add(target)


def fold_conditions(graph: cfg.Graph, effects: Effects) -> None:
    """Two tests in a row that share a target become one, with `and` or `or`.

    The result has one line marker, so the second test must be one that cannot fail.
    """
    entrances = _count_entrances(graph)

    def fold(block: Block, side: int) -> bool:
        first, second, other = block.exit, block.edges[side].target, block.edges[1 - side]
        if not (isinstance(first, cfg.Branch) and isinstance(second.exit, cfg.Branch)):
            return False
        if second.steps or entrances[second] > 1 or other.target not in second.successors:
            return False
        test = second.exit.test
        if effects.of(test) & Effect.FAILS or second is block:
            return False
        if len(tree.walk(first.test)) + len(tree.walk(test)) > _LONGEST_CONDITION:
            return False
        shared = second.successors.index(other.target)
        if shared == side:
            test = ops.negation(test)
        joined = ops.ShortCircuit("OR" if side else "AND", first.test, test)
        block.exit = cfg.Branch(first.place, joined)
        other.gotos += second.edges[shared].gotos
        block.edges[side] = second.edges[1 - shared]
        entrances[other.target] -= 1
        return True

    for block in sorted(cfg.blocks_of(graph), key=lambda block: block.place, reverse=True):
        while isinstance(block.exit, cfg.Branch) and (fold(block, 0) or fold(block, 1)):
            pass


def drop_unread_presets(liveness: Liveness) -> None:
    """Remove the saved variables that are dead on entry: most are left from the last game."""
    for block in liveness.blocks:
        if isinstance(block.exit, cfg.Call) and block.exit.callee.role is cfg.Role.SAVED_VARIABLES:
            uses, presets = liveness.uses, block.exit.callee.entry
            live = liveness.live(block.edges[0].target)
            live |= uses.by_name(live) & (uses.all if uses.facts.is_introspective else uses.basic)
            presets.steps = [step for step in presets.steps if uses.of(step).writes & live]
            if not presets.steps:
                block.exit = cfg.Jump(None)
