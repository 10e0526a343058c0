"""Names for the outcomes of routines, from where their callers go on."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache

from zxbas2py.ir import cfg, graphs
from zxbas2py.naming.routines import GENERATED, RoutineNamer
from zxbas2py.naming.titles import Titles

# These say only how a caller's control flows.
_REPEAT, _CARRY_ON = FLOWS = "repeat", "carry_on"
_LONGEST_NAME = 32
_Names = Mapping[cfg.Routine, str]


class Destinations:
    def __init__(
        self, graph: cfg.Graph, titles: Titles, namer: RoutineNamer, names: _Names
    ) -> None:
        self._titles, self._namer, self._routine_names = titles, namer, names
        self._dominators = cache(graphs.Dominators)
        # For each outcome: the caller, its call, and the block at which it acts on the outcome.
        self._arrivals: dict[cfg.Block, list[tuple[cfg.Routine, cfg.Block, cfg.Block]]]
        self._arrivals = defaultdict(list)
        # Those at which a routine runs on into the lines that follow its own.
        self._onward: set[cfg.Block] = set()
        for caller in cfg.routines_of(graph):
            blocks = caller.blocks
            self._onward.update(_onward(blocks))
            for call in blocks:
                if isinstance(call.exit, cfg.Call):
                    for outcome, target in zip(call.exit.outcomes, call.successors, strict=False):
                        if (end := final(outcome)) and not _passes_on(target, end):
                            self._arrivals[end].append((caller, call, target))

    def names(self, outcome: cfg.Block) -> list[str]:
        """The names that suit an outcome, best first."""
        return [name for name in self._names(outcome) if 0 < len(name) <= _LONGEST_NAME]

    def _names(self, outcome: cfg.Block) -> Iterator[str]:
        arrivals = self._arrivals[outcome]
        block = arrivals[0][2] if arrivals else outcome
        if isinstance(block.exit, cfg.Transfer):
            yield self._callee(block)
        yield self._titles.at(outcome.place)
        description = self._namer.at(block)
        yield description.role()
        yield self._callee(block)
        yield description.first_words()
        if arrivals and all(self._repeats(*arrival) for arrival in arrivals):
            yield _REPEAT
        if outcome in self._onward:
            yield _CARRY_ON

    def _callee(self, block: cfg.Block) -> str:
        """The routine that it runs before anything else, if that has a name."""
        exit = block.exit
        if block.steps or not isinstance(exit, cfg.Call | cfg.Transfer) or exit.line:
            return ""
        # An outcome is a block from before structuring, which may have merged its callee away.
        name = self._routine_names.get(exit.callee, "")
        return "" if GENERATED.match(name) else name

    def _repeats(self, caller: cfg.Routine, call: cfg.Block, target: cfg.Block) -> bool:
        """True if the target starts the innermost loop round the call."""
        tree = self._dominators(caller.entry)
        header = call
        while call not in (loop := tree.loop(header)) and header is not tree.entry:
            header = tree.parent[header]
        return call in loop and target is header


def final(outcome: cfg.Outcome) -> cfg.Outcome:
    """An outcome that only makes the caller return is the caller's own outcome."""
    while outcome and isinstance(outcome.exit, cfg.Return) and not outcome.steps:
        outcome = outcome.exit.outcome
    return outcome


def _onward(blocks: list[cfg.Block]) -> list[cfg.Block]:
    """The first outcome past the end of a routine's text that it comes to with no jump, if any."""
    places = [part.place for block in blocks for part in block.parts if part.place]
    last = max(places, default=cfg.AFTER_ALL)
    fallen = (exit for exit in cfg.exits_in(blocks, cfg.Return) if not exit.place)
    later = (end for exit in fallen if (end := final(exit.outcome)) and end.place > last)
    return sorted(later, key=lambda block: block.place)[:1]


def _passes_on(block: cfg.Block, outcome: cfg.Block) -> bool:
    end = final(block)
    return end is not block and end is not None and end.place == outcome.place
