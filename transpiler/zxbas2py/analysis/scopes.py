"""Where each variable lives: as a constant, a local, a parameter, a result or a field of the game.

A variable *crosses* a routine if a value comes in with the call or goes out with the return. One
that crosses nothing is local. One that crosses only simple calls is passed and returned. The rest
are fields, in the routines that they cross and in those routines' callers. So is a variable that
the runtime may look for by name, in the routines that set it.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from zxbas2py.analysis.answers import AnswerNames, Question, live_places, questions_in
from zxbas2py.analysis.facts import Facts
from zxbas2py.analysis.liveness import Liveness
from zxbas2py.analysis.uses import Use, Uses, union
from zxbas2py.analysis.worklist import solve
from zxbas2py.ir import cfg, graphs
from zxbas2py.ir.cfg import Routine
from zxbas2py.ir.outcomes import OutcomeTable
from zxbas2py.syntax import tree
from zxruntime.language.keywords import Effect, words_that

_MOST_PARAMETERS = _MOST_RESULTS = 4
_MOST_RECEIVED = 12  # results, over all of a routine's calls
_MOST_RETURNING = 2  # a variable that more routines return reads better as a field
_REPLACING_ALL = words_that(Effect.CLEARS) | {"MERGE"}
_ANSWERS = object()  # in a def-use web, this stands for the answers that may name the variable


class Scope(NamedTuple):
    """Where each variable lives, for one function."""

    fields: Collection[str]
    parameters: tuple[str, ...] = ()
    results: tuple[str, ...] = ()
    ignored: Collection[str] = ()  # the results of its calls that it has no use for
    # The Variable and For nodes at which a field's name stands for a `for` loop's local counter.
    counters: Collection[tree.Node] = ()
    routine: Routine | None = None


class Scopes:
    def __init__(self, graph: cfg.Graph, facts: Facts, outcomes: OutcomeTable) -> None:
        self.uses = uses = Uses(facts, graph, with_machine_code=True)
        self._facts, self._graph, self._outcomes = facts, graph, outcomes
        self._routines = routines = cfg.routines_of(graph)
        self._blocks = {routine: cfg.reachable([routine.entry]) for routine in routines}
        self._own = {routine: self._own_use(routine) for routine in routines}
        named = uses.by_name(union(use.reads for use in self._own.values())) | uses.measured
        if uses.asks or facts.exposes_variables:
            named = uses.all
        self.named = set(uses.named(named & uses.basic))  # as fields, these carry their BASIC names
        self.caught: set[str] = set()  # what an ON ERR handler may read
        self.constants: set[str] = set()  # the module holds these, in place of a field
        if graph.flat:
            self._scopes = dict.fromkeys(routines, Scope(set(uses.names)))
            return
        self.liveness = Liveness(graph, uses)
        self.caught.update(uses.named(uses.either_way(self.liveness.caught)))
        calls = {r: chain.from_iterable(map(cfg.callees, self._blocks[r])) for r in routines}
        self._callees = {routine: list(dict.fromkeys(calls[routine])) for routine in routines}
        self._callers = graphs.reverse(routines, self._callees.__getitem__)
        self._changes = self._through_calls({r: self._own[r].writes for r in routines})
        self._set_for_lookup = {r: self._set_for_reads_by_name(r) for r in routines}
        # An answer searches the locals first, so a local must not shadow these fields.
        self._answers = uses.answerable & union(self._set_for_lookup.values())
        self.constants.update(uses.named(self._constants()))
        self._everywhere = self._always_fields() | uses.mask(self.constants)
        # The variables whose values enter each routine with a call, and leave with its return.
        self._in, self._out = dict.fromkeys(routines, 0), dict.fromkeys(routines, 0)
        self._shared = self._find_shared()
        self._questions = self._find_questions()
        self._asked = self._through_calls(
            {r: union(q.live for q in self._questions[r] if not q.callee) for r in routines}
        )
        # These are the values that an answer may name, as each INPUT or call begins.
        self._named_at: dict[cfg.Step | cfg.Exit, int] = defaultdict(int)
        for part, live, callee, _ in chain(*self._questions.values()):
            self._named_at[part] |= live & (self._asked[callee] if callee else uses.all)
        self._asked_as_fields = self._through_calls(
            {r: self._asked[r] & self._changes[r] & self._shared_in(r) for r in routines}
        )
        self._scopes = {routine: self._scope(routine) for routine in routines}

    def __getitem__(self, routine: Routine) -> Scope:
        return self._scopes[routine]

    def answer_names(self) -> AnswerNames:
        """The variables that an answer can name only where they are live, and those places."""
        uses = self.uses
        if self._graph.flat or not uses.asks:
            return AnswerNames([], {})
        touched = self._through_calls({r: use.reads | use.writes for r, use in self._own.items()})
        stale = self._stale() & uses.basic & ~uses.answerable
        hidden, places = live_places(self._questions, touched, stale)
        live = {at: [*map(uses.named, turns)] for at, turns in places.items() if any(turns)}
        return AnswerNames(uses.named(hidden), live)

    @cached_property
    def used_loops(self) -> set[cfg.Exit]:
        """The `for` loops whose counters may be read, be it only by an answer."""
        uses, live = self.uses, self.liveness.live
        asking = {question.part for question in chain(*self._questions.values())}
        return {
            header.exit
            for header, body in graphs.for_loops(self.liveness.blocks).items()
            if uses.either_way(live(header.successors[0])) & uses.of(header.exit).writes
            or any(part in asking for block in body for part in block.parts)
        }

    def _stale(self) -> int:
        """The variables whose last value may be lost once they are dead. `main` keeps its own."""
        uses, graph = self.uses, self._graph
        lost = uses.mask(uses.counters | graph.dropped)
        is_left = graph.explicit_stack or graph.resumed or any(r.is_state for r in self._routines)
        kept = 0 if is_left else ~uses.mask(chain(*self._facts.cleared.values()))
        kept &= ~union(self._own[r].writes for r in self._routines if r is not graph.main)
        for routine in self._routines:
            lost |= self._own[routine].writes & ~uses.mask(self[routine].fields) & ~kept
        return lost

    def _find_questions(self) -> dict[Routine, list[Question]]:
        parts = {r: chain(*(block.parts for block in self._blocks[r])) for r in self._routines}
        asking = self._through_calls(
            {r: int(self.uses.has_question(*chain(*map(cfg.evaluated, parts[r])))) for r in parts}
        )
        return {r: list(questions_in(r, asking, self.liveness)) if asking[r] else [] for r in parts}

    def _shared_in(self, routine: Routine) -> int:
        crossing = union(map(self._crossing, (routine, *self._callees[routine])))
        reached = self._own[routine].hidden | self._set_for_lookup[routine] | self._everywhere
        return self._shared & (crossing | reached)

    def _scope(self, routine: Routine) -> Scope:
        uses, own, shared = self.uses, self._own[routine], self._shared
        callees, unread = self._callees[routine], self._unread(routine)
        bound = own.writes | self._in[routine] | union(self._out[c] for c in callees)
        answers = self._answers | union(self._asked_as_fields[callee] for callee in callees)
        fields = self._shared_in(routine) | answers
        fields |= own.reads & ~bound | own.writes & unread
        return Scope(
            set(uses.named(fields)),
            tuple(sorted(uses.named(self._in[routine] & ~shared))),
            tuple(sorted(uses.named(self._out[routine] & ~shared))),
            uses.named(unread & ~shared),
            self._local_counters(routine, fields & ~answers),
            routine,
        )

    def _crossing(self, routine: Routine) -> int:
        return self._in[routine] | self._out[routine]

    def _own_use(self, routine: Routine) -> Use:
        found = [self.uses.of(part) for block in self._blocks[routine] for part in block.parts]
        return Use(*map(union, zip(*found, strict=True)))

    def _unread(self, routine: Routine) -> int:
        """The variables that a routine sets and never reads. As locals they would look wrong."""
        steps = (step for block in self._blocks[routine] for step in block.steps)
        assigned = union(self.uses.of(step).writes for step in steps)
        assigned |= union(self._out[callee] for callee in self._callees[routine])
        passed = union(self._in[callee] for callee in self._callees[routine])
        return assigned & ~(self._own[routine].reads | passed | self._crossing(routine))

    def _through_calls(self, own: dict[Routine, int]) -> dict[Routine, int]:
        """For each routine, the union of its own set and those of all that it may call."""
        total = dict(own)

        def visit(callee: Routine) -> Iterator[Routine]:
            for caller in self._callers[callee]:
                if total[callee] & ~total[caller]:
                    total[caller] |= total[callee]
                    yield caller

        solve(graphs.postorder(self._routines, self._callees.__getitem__), visit)
        return total

    def _set_for_reads_by_name(self, routine: Routine) -> int:
        """The variables that a routine sets and that may then be read by name."""
        return union(
            self.uses.of(part).writes & self.uses.by_name(live)
            for block in self._blocks[routine]
            for part, live in self.liveness.after_each(block)
        )

    def _constants(self) -> int:
        """The variables that one LET gives a literal, before anything reads them."""
        uses, facts = self.uses, self._facts
        given = changed = 0
        parts = (part for block in self.liveness.blocks for part in block.parts)
        for key, part in {getattr(part, "statement", part): part for part in parts}.items():
            writes = uses.of(part).writes
            is_literal = isinstance(key, tree.Let) and uses.gives_literal(key)
            changed |= writes & given if is_literal else writes
            given |= writes
        exposed = self.liveness.upward_exposed[self._graph.main.entry]
        reads = (e for e in facts.unset if isinstance(e, tree.Variable | tree.Element))
        unset = exposed & uses.mask(e.name for e in reads) | uses.by_name(exposed) | self._cleared
        read = uses.either_way(union(use.reads for use in self._own.values()))
        found = given & read & uses.basic & ~(changed | unset | uses.mask(self._graph.dropped))
        return 0 if facts.exposes_variables else found

    @cached_property
    def _cleared(self) -> int:
        """The variables that may be read after a CLEAR has removed them."""
        uses, cleared = self.uses, self._facts.cleared
        return union(
            uses.mask(cleared[part.statement]) & uses.either_way(live)
            for block in (self.liveness.blocks if cleared else ())
            for part, live in self.liveness.after_each(block)
            if isinstance(part, cfg.Step) and part.statement in cleared
        )

    def _always_fields(self) -> int:
        """The variables that a handler may read, or a NEXT with no FOR, or code after CLEAR."""
        uses = self.uses
        if self._facts.exposes_variables:
            return uses.all
        parts = self.liveness.upward_exposed[self._graph.main.entry] & uses.all & ~uses.basic
        return parts | self._cleared | uses.measured | self._answers | uses.mask(self.caught)

    def _find_shared(self) -> int:
        """Compute `_in` and `_out`, and return the variables that must be fields to cross."""
        uses, routines, liveness = self.uses, self._routines, self.liveness
        shared = self._everywhere | uses.in_definitions | union(self._set_for_lookup.values())
        unsure = liveness.upward_exposed[self._graph.main.entry]  # may be read while unset
        bare, tails = self._entered_otherwise()
        passed_through = 0
        for routine in routines:
            entry, own = routine.entry, self._own[routine]
            exposed = liveness.upward_exposed[entry]
            if routine is not self._graph.main:
                self._in[routine] = exposed & uses.all
            if routine in self._outcomes.returning or self._graph.explicit_stack:
                self._out[routine] = self._changes[routine] & liveness.live_after_return[entry]
            given, crossing = self._out[routine], self._crossing(routine)
            if routine in bare:
                shared |= crossing
            if routine in tails or self._outcomes.of(routine)[1:]:
                shared |= given
            shared |= crossing & unsure
            shared |= given & liveness.not_killed[entry] & ~exposed  # not always set
            passed_through |= crossing & ~(own.reads | own.writes)
        has_game = shared & ~uses.mask(self.constants)
        if has_game or passed_through.bit_count() > 1:  # one is as easy to pass as the game
            shared |= passed_through
        returning = Counter(name for r in routines for name in uses.named(self._out[r] & ~shared))
        shared |= uses.mask(name for name, count in returning.items() if count > _MOST_RETURNING)
        calls = Counter(callee for block in liveness.blocks for callee in cfg.callees(block))
        for routine in routines:
            count = (self._out[routine] & ~shared).bit_count()
            if count > _MOST_RESULTS or count > 1 and count * calls[routine] > _MOST_RECEIVED:
                shared |= self._out[routine]
        spread = Counter(name for r in routines for name in uses.named(self._in[r]))
        for routine in routines:
            passed = sorted(uses.named(self._in[routine] & ~shared), key=spread.__getitem__)
            shared |= uses.mask(passed[_MOST_PARAMETERS:])
        return shared

    def _entered_otherwise(self) -> tuple[set[Routine], set[Routine]]:
        """The routines that cannot take arguments, and those at either end of a tail call."""
        bare = {r for r in self._routines if r.is_state or r.role is cfg.Role.SAVED_VARIABLES}
        jumps = [(r, e) for r in self._blocks for e in cfg.exits_in(self._blocks[r], cfg.Transfer)]
        bare |= {exit.callee for _, exit in jumps if exit.manner is not cfg.Manner.TAIL}
        tails = {end for routine, exit in jumps for end in (routine, exit.callee)}
        return bare.union(self._graph.resumed.values()), tails

    def _local_counters(self, routine: Routine, fields: int) -> set[tree.Node]:
        """A `for` counts in a local if only this function's own text sees the values it sets."""
        found: set[tree.Node] = set()
        loops = [each.loop for each in cfg.exits_in(self._blocks[routine], cfg.ForEach)]
        for name in {loop.name for loop in loops}:
            if self.uses.bits[name] & fields:
                links = self._webs(routine, name)
                outside = _linked([routine], links)
                own = (loop for loop in loops if loop.name == name and loop not in outside)
                if _ANSWERS not in outside:  # or else the local would hide the field from them
                    found.update(n for n in _linked(own, links) if isinstance(n, tree.Node))
        return found

    def _webs(self, routine: Routine, name: str) -> dict[object, list[object]]:
        """A variable's def-use webs, as a graph that links each write to the reads that it reaches.

        A block stands for the value at its start, and the routine for all that lies outside it.
        """
        uses, liveness, bit = self.uses, self.liveness, self.uses.bits[name]
        links: dict[object, list[object]] = defaultdict(list)

        def link(a: object, b: object) -> None:
            links[a].append(b)
            links[b].append(a)

        link(routine.entry, routine)
        for block in self._blocks[routine]:
            value: object = block
            for part, live in reversed(list(liveness.after_each(block))):
                use, statement = uses.of(part), getattr(part, "statement", None)
                written = statement.target if isinstance(statement, tree.Let) else None
                if use.reads & bit:
                    for read in _mentions(part, name) - {written}:
                        link(value, read)
                if self._outside_use(block, part, live) & bit:
                    link(value, routine)
                if self._named_at[part] & bit:
                    link(value, _ANSWERS)
                if use.writes & bit and written:
                    value = written
            for position, target in enumerate(block.successors):
                started = _loop_over(name, block) if position == 0 else None
                ahead = _loop_over(name, target)
                # A `for` takes in a value only to hand it to the steps that settle its counter.
                if uses.either_way(liveness.live(target)) & bit and (not ahead or ahead.settling):
                    link(started.loop if started else value, target)
        return links

    def _outside_use(self, block: cfg.Block, part: cfg.Step | cfg.Exit, live: int) -> int:
        """The variables that other code may read during a part, or set for a later read."""
        uses, use = self.uses, self.uses.of(part)
        found = use.hidden | uses.by_name(use.reads) | self.liveness.caught
        match part:
            case cfg.Step(_, tree.Command(word)) if word in _REPLACING_ALL:
                found |= live
            case cfg.Call(callee=callee):
                found |= self.liveness.upward_exposed[callee.entry]
                found |= self._changes[callee] & uses.either_way(live)
            case cfg.Return() | cfg.Transfer():
                found |= self.liveness.live_at_exit(block)
        return uses.either_way(found)


def _loop_over(name: str, block: cfg.Block) -> cfg.ForEach | None:
    each = block.exit
    return each if isinstance(each, cfg.ForEach) and each.loop.name == name else None


def _linked(roots: Iterable[object], links: dict[object, list[object]]) -> set[object]:
    return set(graphs.postorder(roots, links.__getitem__))


def _mentions(part: cfg.Step | cfg.Exit, name: str) -> set[tree.Node]:
    nodes = (node for root in cfg.evaluated(part) for node in tree.walk(root))
    return {node for node in nodes if isinstance(node, tree.Variable) and node.name == name}
