"""FOR and NEXT become a Python `for` where they can, and otherwise what the ROM does.

FOR i=1 TO n          for i in range(1, n + 1):          i = 1
...                       ...                            while i <= n:
NEXT i                                                       ...
                                                             i += 1

`LET i=n` just before the NEXT is a `break`. A limit or step that may change meanwhile is kept in a
variable, such as `i_limit`.
"""

from collections import defaultdict
from functools import reduce

from zxbas2py.analysis.changes import Changes
from zxbas2py.analysis.effects import Effects
from zxbas2py.analysis.facts import Facts, KnownVariable, NextFacts
from zxbas2py.analysis.liveness import Liveness
from zxbas2py.analysis.values import Kind, Num, Progress, either, owned_by
from zxbas2py.ir import cfg, graphs, ops
from zxbas2py.ir.cfg import Block, Edge, Step
from zxbas2py.ir.ops import LoopPart
from zxbas2py.syntax import tree
from zxbas2py.syntax.tree import Place
from zxruntime.language.keywords import Effect, words_that

_LONGEST_BOUND = 7  # nodes: a longer limit is worked out once, and kept in a variable
_Nexts = dict[Block, NextFacts]  # the NEXTs that can follow one FOR


def _alike(a: Block, b: Block) -> bool:
    """True if the two are one block, or the same end of the program."""
    ends = [block.exit for block in (a, b) if isinstance(block.exit, cfg.Halt) and not block.steps]
    return a is b or len(ends) == 2 and vars(ends[0]) == vars(ends[1])


def _may_read(name: str, node: tree.Node) -> bool:
    """True if the node may read the variable. A FN or a VAL may read any."""
    evaluating = words_that(Effect.EVALUATES)
    return name in tree.names_in(node) or any(
        isinstance(n, tree.Fn) or isinstance(n, tree.Apply) and n.function in evaluating
        for n in tree.walk(node)
    )


def _given_to(variable: tree.Variable, block: Block) -> tree.Expr | None:
    """The value, if the block does nothing but assign one to the variable."""
    match block.steps, block.exit:
        case [Step(_, tree.Let(target, value))], cfg.Jump() if tree.same(target, variable):
            return value
    return None


def _is_rounding(node: tree.Node) -> bool:
    match node:
        case tree.Binary("/" | "^") | tree.Apply("SQR"):
            return True
    return isinstance(node, tree.Number) and node.value % 1 != 0


class LoopConverter:
    def __init__(self, facts: Facts, effects: Effects) -> None:
        self.facts, self.effects, self.outline = facts, effects, facts.context.outline
        self._indexes = {statement: i for i, statement in enumerate(self.outline.statements)}
        self._traps = self.outline.uses("ON ERR GO TO")
        self._steady: set[tree.Expr] = set()  # the limits and steps that no trip changes
        self._known: dict[tree.For, NextFacts] = {}
        self._choices: dict[tuple[int, ...], Block] = {}  # which FOR ran last, by the possible ones

    def convert(self, graph: cfg.Graph, liveness: Liveness | None) -> None:
        """Replace every ForStart and NextTrip. With no liveness, no loop becomes a `for`."""
        blocks = cfg.blocks_of(graph)
        nexts: dict[int, _Nexts] = defaultdict(dict)
        for block in blocks:
            if isinstance(block.exit, cfg.NextTrip):
                known = self.facts.nexts[block.exit.index]
                for owner, _ in known.owners:
                    nexts[owner][block] = known
        breaking = self._survey(graph, nexts, liveness) if liveness else set()
        for block in blocks:
            if isinstance(start := block.exit, cfg.ForStart):
                own = nexts[start.index]
                exits = block.successors[1:] + [latch.successors[-1] for latch in own]
                owners = {owner for known in own.values() for owner, _ in known.owners}
                regular = owners == {start.index} and all(_alike(exits[0], e) for e in exits)
                untouched = owned_by([start.index], Progress.UNTOUCHED)
                is_untouched = block in breaking or all(k.owners == untouched for k in own.values())
                counts = regular and is_untouched and all(known.sure for known in own.values())
                if not (counts and liveness and self._make_for(block, start, own, liveness)):
                    self._lower_start(block, start, own, regular)
        for block in blocks:
            if isinstance(block.exit, cfg.NextTrip):
                self._lower_next(block, block.exit)

    def _survey(self, graph: cfg.Graph, nexts: dict[int, _Nexts], liveness: Liveness) -> set[Block]:
        """Find the steady bounds. Returns the FORs whose counters were set only to end them."""
        sources = graphs.reverse(liveness.blocks, lambda block: block.successors)
        entries = {routine.entry for routine in cfg.routines_of(graph)}
        changes, breaking = Changes(liveness.uses), set()
        for block in liveness.blocks:
            if not isinstance(start := block.exit, cfg.ForStart) or not nexts[start.index]:
                continue
            loop, own, counter = start.loop, [*nexts[start.index]], tree.Variable(start.loop.name)
            before = sources.pop(block, [])  # so that the search stops at the FOR
            body = set(graphs.postorder(own, sources.__getitem__)) - {block, *own}
            sources[block] = before
            if not entries.isdisjoint((*body, *own)):  # a NEXT can be reached without this FOR
                continue
            changed = changes.by(part for b in body for part in b.parts)
            for bound in loop.limit, loop.step:
                is_plain = len(tree.walk(bound)) <= _LONGEST_BOUND and not self.effects.of(bound)
                if is_plain and not (_may_read(loop.name, bound) or changes.affect(changed, bound)):
                    self._steady.add(bound)
            setters = {b: value for b in sources[own[0]] if (value := _given_to(counter, b))}
            changed = changes.by(part for b in body - setters.keys() for part in b.parts)
            is_kept = loop in self.facts.saved_loops or changes.affect(changed, counter)
            is_left = not own[1:] and own[0].edges[-1].target not in body
            if setters and is_left and not is_kept and self._make_breaks(loop, setters, liveness):
                breaking.add(block)
        return breaking

    def _make_breaks(
        self, loop: tree.For, setters: dict[Block, tree.Expr], liveness: Liveness
    ) -> bool:
        """Send each `LET i=limit` past the NEXT that follows it, unless one may go round."""
        limit, step = self.facts.number(loop.limit), self.facts.number(loop.step)
        for value in setters.values():
            given = self.facts.number(value)
            is_past = given.low >= limit.high if step.low > 0 else given.high <= limit.low
            is_limit = loop.limit in self._steady and tree.same(value, loop.limit)
            is_whole = given.is_int() and step.is_int() and step.constant
            if not (is_whole and (is_past or is_limit) and self.effects.can_skip(value)):
                return False
        for block in setters:
            last, uses = block.successors[0], liveness.uses
            block.edges = [Edge(last.edges[-1].target, (block.place,))]
            is_read = uses.either_way(liveness.live(block.successors[0])) & uses.bits[loop.name]
            advance = self._advance(loop.name, Num(kind=Kind.INT), tree.Number(int(step.low)))
            block.steps = [*block.steps, Step(last.place, advance)] if is_read else []
        return True

    # A Python `for`

    def _make_for(self, block: Block, start: cfg.ForStart, own: _Nexts, liveness: Liveness) -> bool:
        nexts, known = list(own), list(own.values())
        loop, after, last = start.loop, nexts[-1].edges[-1], nexts[-1].place
        before: list[Step] = []
        settle: list[Step] = []
        uses = liveness.uses
        if uses.either_way(liveness.live(after.target)) & uses.bits[loop.name]:
            found = self._settling(loop, known[0], may_skip=bool(block.edges[1:]))
            if found is None:
                return False
            before, settle = [Step(start.place, s) for s in found[:-1]], [Step(last, found[-1])]
            after = Edge(Block(last, cfg.Jump(None), [after], settle.copy()))
        value = reduce(either, (each.value for each in known))
        self._known[loop] = NextFacts(known[0].owners, True, value, known[0].limit, known[0].step)
        exit = cfg.ForEach(start.place, loop, last, (*before, *settle))
        header = Block(block.place, exit, [block.edges[0], after])
        block.exit, block.edges = cfg.Enter(start.place, loop), [Edge(header)]
        block.steps += before
        for latch in nexts:
            latch.exit, latch.edges = cfg.Jump(latch.place), [Edge(header)]
        return True

    def _settling(self, loop: tree.For, known: NextFacts, may_skip: bool) -> list[tree.Let] | None:
        """What must come before and after a `for` whose variable is read afterwards."""
        first, limit, step = loop.first, loop.limit, loop.step
        if not self._is_fixed(step):
            return None
        target = tree.Variable(loop.name)
        match first, limit, step:
            case tree.Number(int(a)), tree.Number(int(b)), tree.Number(int(c)) if c:
                trips = max((b - a) // c + 1, 0)
                return [tree.Let(target, tree.Number(a + trips * c))]
        advance = self._advance(loop.name, known.value, step)
        if not may_skip:
            return [advance]
        whole = self.facts.number(first).is_int() and self.facts.number(step).is_int()
        is_plain = whole and self.effects.can_skip(first) and not self._may_be_trapped(limit)
        if not is_plain or _may_read(loop.name, loop):
            return None
        before: tree.Expr = tree.Binary("-", first, step)
        if isinstance(step, tree.Number):
            before = ops.plus(first, -int(step.value))
        return [tree.Let(target, before), advance]

    def lower(self, headers: list[Block], blocks: list[Block]) -> None:
        """Undo each `for` that control must leave and come back to."""
        loops = cfg.exits_in(headers, cfg.ForEach)
        settling = {step for each in loops for step in each.settling}
        entering: dict[tree.For, list[Block]] = defaultdict(list)
        for block in blocks:
            block.steps = [step for step in block.steps if step not in settling]
            if isinstance(block.exit, cfg.Enter):
                entering[block.exit.loop].append(block)
        for header, each in zip(headers, loops, strict=True):
            loop, known = each.loop, self._known[each.loop]
            test = Block(header.place, self._test(each.place, loop.name, known), header.edges)
            header.place, header.exit, header.edges = each.next_place, cfg.Jump(None), [Edge(test)]
            advance = self._advance(loop.name, known.value, self._bounds(loop.name, known)[1])
            header.steps = [Step(each.next_place, advance)]
            for block in entering.pop(loop, []):
                block.steps += self._setting(each.place, loop, [known])
                block.exit, block.edges = cfg.Jump(None), [Edge(test)]

    # The ROM's way

    def _lower_start(self, block: Block, start: cfg.ForStart, nexts: _Nexts, regular: bool) -> None:
        """In a `regular` loop, the NEXTs follow only this FOR, and all go on to one place."""
        loop, facts, known = start.loop, self.facts, list(nexts.values())
        first, limit, step = map(facts.number, (loop.first, loop.limit, loop.step))
        own = NextFacts(owned_by([start.index], Progress.UNTOUCHED), True, first, limit, step)
        for each in known if regular else ():
            value = either(own.value, each.value)._replace(real=False)
            own = NextFacts(own.owners, True, value, limit, step)
        tests = block.edges[1:] or regular
        block.steps += self._setting(start.place, loop, [*known, own] if tests else known)
        if regular and all(each.sure for each in known):  # one test serves the FOR and its NEXTs
            edges = [block.edges[0], list(nexts)[-1].edges[-1]]
            header = Block(block.place, self._test(start.place, loop.name, own), edges)
            block.edges = [Edge(header)]
            for latch, each in nexts.items():
                advance = self._advance(loop.name, each.value, self._bounds(loop.name, own)[1])
                latch.steps.append(Step(latch.place, advance))
                latch.exit, latch.edges = cfg.Jump(None), [Edge(header)]
        block.exit = self._test(start.place, loop.name, own) if block.edges[1:] else cfg.Jump(None)

    def _lower_next(self, block: Block, trip: cfg.NextTrip) -> None:
        known, name, place = self.facts.nexts[trip.index], trip.name, trip.place
        step = self._bounds(name, known)[1]
        block.steps.append(Step(place, self._advance(name, known.value, step)))
        *back, onward = block.edges
        if back[1:]:
            lines = tuple((self._label(owner).number,) for owner in trip.owners)
            choice = KnownVariable(LoopPart.LOOP.of(name), Num(kind=Kind.INT))
            switch = Block(block.place, cfg.Switch(place, choice, lines, True), back)
            back = [Edge(self._choices.setdefault(trip.owners, switch))]
        if back or not known.sure:
            block.exit = self._test(place, name, known)
            block.edges = [*back, onward] if back else [onward, Edge(onward.target)]
        else:
            block.exit = cfg.Jump(None)

    def _label(self, index: int) -> ops.LoopLabel:
        return ops.LoopLabel(self.outline.places[index])

    def _setting(self, place: Place | None, loop: tree.For, known: list[NextFacts]) -> list[Step]:
        """Set the variable, and whatever any of these NEXTs will look for beside it."""
        name, known = loop.name, list(dict.fromkeys(known))
        bounds = [self._bounds(name, each) for each in known]
        kept: dict[str, tree.Expr] = {}
        saved = loop in self.facts.saved_loops and any(
            progress == Progress.DISTURBED for each in known for _, progress in each.owners
        )
        saved |= self.facts.is_introspective
        for side, part, value in (0, LoopPart.LIMIT, loop.limit), (1, LoopPart.STEP, loop.step):
            wanted = any(isinstance(pair[side], KnownVariable) for pair in bounds)
            if wanted or saved or not self.effects.can_skip(value):
                kept[part.of(name)] = value
        if saved or any(len(each.owners.under_way) > 1 for each in known):
            kept[LoopPart.LOOP.of(name)] = self._label(self._indexes[loop])
        settings = {name: loop.first} | kept
        is_trapped = self._may_be_trapped(loop.first, loop.limit, loop.step)
        if is_trapped or any(_may_read(name, value) for value in kept.values()):
            if is_trapped or not all(self.effects.can_swap(loop.first, v) for v in kept.values()):
                settings = self._all_at_once(settings)
            else:
                settings = kept | {name: loop.first}
        return [Step(place, tree.Let(tree.Variable(to), value)) for to, value in settings.items()]

    def _may_be_trapped(self, *bounds: tree.Expr) -> bool:
        """True if a bound may fail, and an ON ERR handler could then see a half-set loop."""
        return bool(self._traps and self.effects.of(*bounds) & Effect.FAILS)

    def _all_at_once(self, settings: dict[str, tree.Expr]) -> dict[str, tree.Expr]:
        """The same assignments, with every value worked out before any variable changes."""
        *early, last = (name for name, value in settings.items() if not self._is_fixed(value))
        held = {n: KnownVariable(f"{n}_first", self.facts.value(settings[n])) for n in early}
        holding = {held[name].name: settings[name] for name in early}
        return {**holding, last: settings[last], **settings, **held}

    def _is_fixed(self, expr: tree.Expr) -> bool:
        """True if the expression has the same value whenever it is evaluated."""
        return self.effects.can_skip(expr) and all(
            isinstance(node, tree.Number | tree.Binary | ops.LoopLabel)
            or (isinstance(node, tree.Apply) and node.function in ("-", "PI"))
            for node in tree.walk(expr)
        )

    def _bounds(self, name: str, known: NextFacts) -> tuple[tree.Expr, tree.Expr]:
        """A NEXT's limit and step: as written, if every FOR agrees, or else kept in variables."""
        owners = (self.outline.statements[index] for index, _ in sorted(known.owners))
        loops = [loop for loop in owners if isinstance(loop, tree.For)]
        # With no FOR, reading the limit gives report 1.
        limit = self._agreed([loop.limit for loop in loops]) if known.sure else None
        step = self._agreed([loop.step for loop in loops])
        if known.sure and len({index for index, _ in known.owners}) == 1:
            limit = loops[0].limit if loops[0].limit in self._steady else limit
            step = loops[0].step if loops[0].step in self._steady else step
        if self._traps and not known.sure:  # that report must come before the counter moves
            step = None
        return (
            limit or KnownVariable(LoopPart.LIMIT.of(name), known.limit, not known.sure),
            step or KnownVariable(LoopPart.STEP.of(name), known.step, not known.sure),
        )

    def _agreed(self, written: list[tree.Expr]) -> tree.Expr | None:
        if self.facts.capturable:  # a loop may be under way whose FOR has since been edited
            return None
        alike = all(tree.same(written[0], other) for other in written)
        return written[0] if alike and self._is_fixed(written[0]) else None

    def _advance(self, name: str, value: Num, step: tree.Expr) -> tree.Let:
        variable = KnownVariable(name, value)
        whole = self.facts.number(step).kind and (value.kind or self.facts.number(step).constant)
        if whole or self.facts.context.exact:
            backward = isinstance(step, tree.Number) and step.value < 0
            by = tree.Number(-step.value) if isinstance(step, tree.Number) and backward else step
            total: tree.Expr = tree.Binary("-" if backward else "+", variable, by)
        else:
            total = ops.Advance(variable, step)
        return tree.Let(tree.Variable(name), total)

    def _is_rounded(self, known: NextFacts) -> bool:
        """True if the counter or the limit may differ from the ROM's in the last digit."""
        if self.facts.context.exact or known.value.kind and known.limit.kind:
            return False
        loops = (self.outline.statements[index] for index, _ in known.owners)
        return any(_is_rounding(node) for loop in loops for node in tree.walk(loop))

    def _test(self, place: Place | None, name: str, known: NextFacts) -> cfg.Branch:
        """The branch whose first edge makes another trip."""
        limit, step = self._bounds(name, known)
        kind = min(known.value.kind, known.step.kind)
        variable = KnownVariable(name, Num(kind=min(kind, Kind.WHOLE)))
        has_sign = known.step.low >= 0 or known.step.high < 0
        if known.step.kind and has_sign and not self._is_rounded(known):
            sign = "<=" if known.step.low >= 0 else ">="
            return cfg.Branch(place, tree.Binary(sign, variable, limit))
        return cfg.Branch(place, ops.negation(ops.Past(variable, limit, step)))
