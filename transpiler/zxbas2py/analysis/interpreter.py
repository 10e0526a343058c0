"""Abstract interpretation: run the program on ranges, to a fixpoint at each statement.

This finds the values of expressions and, at the same time, where computed jumps, NEXT and RETURN
can go. A subroutine is analysed once for all its callers, but a variable that it never sets
keeps each caller's own value.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Mapping

from zxbas2py.analysis.conditions import assume, line_numbers
from zxbas2py.analysis.counting import LoopTransfer
from zxbas2py.analysis.evaluation import Context, Evaluator, Precision, UnsetVariable
from zxbas2py.analysis.facts import Cases, Facts
from zxbas2py.analysis.precision import Chooser
from zxbas2py.analysis.start import EntryState
from zxbas2py.analysis.state import CLEARED, TOP_LEVEL, State
from zxbas2py.analysis.traps import may_enter_anywhere
from zxbas2py.analysis.values import NUMBER, STRING, Num, widen
from zxbas2py.analysis.worklist import Worklist
from zxbas2py.ir.outline import ENDINGS, HIGHEST_TARGET, LINE_JUMPS, Outline
from zxbas2py.syntax import tree
from zxruntime.formats.lines import HIGHEST_LINE
from zxruntime.language.keywords import Effect, words_that
from zxruntime.values.names import LOOP_SUFFIX

_MOST_RANGES = 12  # a jump that may hit any of more lines than this looks them up in a table
# The times that a range may grow around a loop before it is widened.
_WIDENING_DELAY, _JUMP_WIDENING_DELAY = 2, 12
_OUTSIDE = -1


def analyse(context: Context, entry: EntryState, *, enters_anywhere: bool) -> Facts:
    """Analyse a program, and choose which of its numbers are computed in five bytes.

    With `enters_anywhere`, any statement may run at any time, with any variables. That is also
    assumed if the program's ON ERR or DELETE turns out to need it.
    """
    facts = _solve(context, entry, enters_anywhere)
    outline = context.outline
    if context.python_numbers:
        asks = "INPUT" in map(tree.keyword_of, outline.statements)
        context.precision = Precision(float_answers=asks or outline.uses("VAL"))
    if context.exact or context.python_numbers:
        return facts
    context.precision = Chooser(facts).choose()
    if not context.precision.five_byte:
        return facts
    # Five-byte results have other ranges, and are never ints, so the program is analysed again.
    return _solve(context, entry, facts.enters_anywhere)


def _solve(context: Context, entry: EntryState, enters_anywhere: bool) -> Facts:
    facts = _Interpreter(context, entry, enters_anywhere).solve()
    if not enters_anywhere and may_enter_anywhere(facts):
        return _Interpreter(context, entry, enters_anywhere=True).solve()
    return facts


def _saved_games(outline: Outline, reached: Mapping[int, State]) -> dict[int, int]:
    """Where the program goes on if it loads a copy of itself that it has saved."""
    indices = [index for index in sorted(reached) if index < outline.end]
    if not any(tree.keyword_of(outline.statements[index]) == "LOAD" for index in indices):
        return {}
    lines = map(outline.saved_start, indices)
    found = {line: outline.at_line(line) for line in lines if line is not None}
    return {line: index for line, index in found.items() if index < outline.end}


class _Interpreter:
    def __init__(self, context: Context, entry: EntryState, enters_anywhere: bool) -> None:
        self.context, self.outline = context, context.outline
        self.transfer = LoopTransfer(context)
        self.counters = sorted({loop.name for loop in self.outline.every(tree.For)})
        self.facts = Facts(context=context, entry=entry, enters_anywhere=enters_anywhere)
        self.recording = False  # the fixpoint is reached, and this last visit records the facts
        self.states: dict[int, State] = {}
        self.only_predecessor: dict[int, int | None] = {}  # None once there are two
        self.joined_in: dict[tuple[int, int], State] = {}  # the last state on each edge
        self.growth: Counter[tuple[int, str]] = Counter()
        # Jumps that use the table all pass through one of these two pseudo-statements.
        self.dispatchers = {"GO TO": self.outline.end + 1, "GO SUB": self.outline.end + 2}
        # Each GO SUB under way at the entry has two more: a call, and a jump to its return.
        self.first_reentry = self.outline.end + 3
        # By the first statement of each subroutine:
        self.bits: dict[int, int] = {}  # its bit in `State.routines`
        self.callers: dict[int, set[int]] = defaultdict(set)
        self.exits: dict[int, State] = {}  # the join of the states at its RETURNs
        self.returns: dict[int, set[int]] = defaultdict(set)
        # Dead code is still translated, so that an edit can bring it to life. A statement is
        # `blocked` if it has an infeasible edge, whose target is the value, or reads an unset
        # variable. If nothing else reaches that target, the statement is `forced` to go on.
        self.blocked: dict[int, int | None] = {}
        self.forced: set[int] = set()
        self.worklist = Worklist()

    def solve(self) -> Facts:
        outline, entry = self.outline, self.facts.entry
        if self.facts.enters_anywhere:  # every statement starts with the top state
            anything = self.transfer.top()
            anything.routines = -1
            for index in range(outline.end):
                self.flow(_OUTSIDE, index, anything)
        start = self.transfer.loaded(entry.variables, entry.state.items_read)
        for command in entry.commands:
            if command.keyword == "ON ERR GO TO":
                self.arm(_OUTSIDE, command.arguments[0], Evaluator(self.context, start))
        self.flow(_OUTSIDE, self.reentry(0), start)
        self.reach_fixpoint()
        resumed = _saved_games(outline, self.states)
        loaded = None
        while resumed and (not loaded or loaded.handlers != self.facts.handlers.keys()):
            loaded = self.transfer.top()
            loaded.handlers = frozenset(self.facts.handlers)  # LOAD leaves the trap as it was
            for index in resumed.values():
                self.flow(_OUTSIDE, index, loaded)
            self.reach_fixpoint()
        return self.record(resumed)

    def reach_fixpoint(self) -> None:
        while self.worklist or self.blocked:
            if not self.worklist:
                for index, cut_off in self.blocked.items():
                    if cut_off not in self.states:
                        self.forced.add(index)
                        self.worklist.add(index)
                self.blocked = {}
            while self.worklist:
                index = self.worklist.pop()
                self.blocked.pop(index, None)
                try:
                    self.visit(index)
                except UnsetVariable:
                    self.blocked[index] = None

    def record(self, resumed: dict[int, int]) -> Facts:
        facts, self.recording = self.facts, True
        facts.reached.update(index for index in self.states if index < self.outline.end)
        facts.resumed.update(resumed)
        depths = range(len(facts.entry.returns))
        facts.reentries.update(d for d in depths if self.reentry(d) + 1 in self.states)
        for index in self.states:
            self.facts.successors.setdefault(index, set())
            self.visit(index)
        for definition in self.outline.functions.values():
            evaluator = Evaluator(self.context, State(), facts)
            for name in definition.parameters:
                evaluator.parameters[name] = STRING if name.endswith("$") else NUMBER
            evaluator.value(definition.body)
        for item in self.outline.data_items:
            Evaluator(self.context, State(), facts).value(item)
        return facts

    def flow(self, source: int, target: int, state: State) -> None:
        """Pass a state along an edge, and queue the target if its own state grows."""
        if self.recording:
            self.facts.successors[source].add(target)
            return
        if target == self.outline.end or self.facts.enters_anywhere and target in self.states:
            return
        old = self.states.get(target)
        if self.only_predecessor.setdefault(target, source) != source or source == _OUTSIDE:
            self.only_predecessor[target] = None
        backward = source >= target
        if old and (backward or self.only_predecessor[target] is None):
            earlier, self.joined_in[source, target] = self.joined_in.get((source, target)), state
            state = old.joined(state, self.context.shapes.jump_inputs, covered=earlier)
            if state is old:
                return
            if backward:
                self.widen(target, old, state)
        elif old and state == old:
            return
        self.states[target] = state
        self.worklist.add(target, opens_new_code=old is None)

    def widen(self, index: int, old: State, state: State) -> None:
        shapes = self.context.shapes
        for name, before in old.values.items():
            after = state.values[name]
            if after is not before and after != before:
                self.growth[index, name] += 1
                delay = _JUMP_WIDENING_DELAY if name in shapes.jump_inputs else _WIDENING_DELAY
                if self.growth[index, name] > delay:
                    state.values[name] = widen(before, after, shapes.thresholds[name])

    def visit(self, index: int) -> None:
        state = self.states[index].copy()
        if index >= self.first_reentry:
            self.reenter(index, state)
            return
        if index > self.outline.end:
            keyword = "GO TO" if index == self.dispatchers["GO TO"] else "GO SUB"
            for target in self.facts.table[keyword]:
                self.flow(index, target, state)
            return
        statement = self.outline.statements[index]
        evaluator = Evaluator(self.context, state, self.facts if self.recording else None)
        evaluator.strict = index not in self.forced
        if self.recording and tree.keyword_of(statement) in words_that(Effect.CLEARS):
            untracked = set(self.context.shapes.names) - self.context.shapes.tracked
            self.facts.cleared[statement] = set(state.values) | untracked
        self.trap(index, state)
        try:
            self.execute(index, statement, evaluator)
        finally:
            self.trap(index, state)  # it may fail when it has done part of its work

    def execute(self, index: int, statement: tree.Statement, evaluator: Evaluator) -> None:
        state = evaluator.state
        match keyword := tree.keyword_of(statement), statement:
            case "IF", tree.Command(_, (condition,)):
                evaluator.value(condition)
                evaluator.limit_subscripts()
                for holds, target in (True, index + 1), (False, self.outline.next_line(index)):
                    self.branch(index, target, assume(self.context, state, condition, holds), state)
            case _, tree.Command(_, arguments) if keyword in LINE_JUMPS:
                line = line_numbers(arguments[0] if arguments else tree.Number(0), evaluator)
                if keyword == "RUN":
                    self.transfer.apply(tree.Command("RUN"), evaluator)
                for target in self.targets(index, line, keyword):
                    (self.call if keyword == "GO SUB" else self.flow)(index, target, state)
            case "RETURN", _:
                self.leave(index, state)
            case "", tree.For() as loop:
                self.start_loop(index, loop, evaluator)
            case "", tree.Next(name) if loops := state.loops(name):
                known = self.transfer.at_next(name, loops, state)
                if self.recording:
                    self.facts.nexts[index] = known
                for before, after in self.transfer.next(index, name, known, state):
                    if before == index or not self.facts.enters_anywhere:
                        self.flow(index, before + 1, after)
            case "", tree.Next() | tree.Nonsense():
                pass
            case "ON ERR GO TO", tree.Command(_, (handler,)):
                self.arm(index, handler, evaluator)
                self.flow(index, index + 1, state)
            case "READ", tree.Command(_, targets) if state.handlers:
                for each in targets:
                    self.transfer.apply(tree.Command("READ", (each,)), evaluator)
                    self.trap(index, state)
                self.flow(index, index + 1, state)
            case _:
                self.transfer.apply(statement, evaluator)
                if keyword in words_that(Effect.SAVES_VARIABLES):
                    self.save_loops(state)
                if keyword not in ENDINGS:
                    self.flow(index, index + 1, state)

    def arm(self, index: int, line: tree.Expr, evaluator: Evaluator) -> None:
        found = line_numbers(line, evaluator)
        allowed = found and found.limited(0, HIGHEST_TARGET)
        choices = allowed.choices() if allowed else frozenset()
        if choices is None or len(choices) > _MOST_RANGES:
            self.facts.unknown_handlers.add(index)
        elif not self.facts.enters_anywhere:
            evaluator.state.handlers = frozenset(int(n) & HIGHEST_LINE for n in choices)

    def trap(self, index: int, state: State) -> None:
        """Pass the state to each armed ON ERR handler, as a report or BREAK would."""
        if not state.handlers:
            return
        self.facts.trapped.add(index)
        caught = state.copy()
        caught.leave_call(self.counters)
        for line in state.handlers:
            handler = self.outline.at_line(line)
            if handler < self.outline.end and self.outline.places[handler].line == line:
                self.facts.handlers[line] = handler
                self.only_predecessor[handler] = None
                self.flow(index, handler, caught)

    def reentry(self, depth: int) -> int:
        """The pseudo-call for a GO SUB under way. Past the last, the entry's first statement."""
        entry = self.facts.entry
        return self.first_reentry + 2 * depth if depth < len(entry.returns) else entry.first

    def reenter(self, index: int, state: State) -> None:
        depth, has_returned = divmod(index - self.first_reentry, 2)
        if has_returned:
            self.flow(index, self.facts.entry.returns[depth], state)
        else:
            self.call(index, self.reentry(depth + 1), state)

    def save_loops(self, state: State) -> None:
        """Note the loops under way at a SAVE, which must store their limits, steps and places."""
        state.leave_call(self.counters)
        for loops in filter(None, map(state.loops, self.counters)):
            self.facts.saved_loops.update(self.outline.statements[i] for i in loops.under_way)

    def branch(self, index: int, target: int, state: State | None, otherwise: State) -> None:
        if state:
            self.flow(index, target, state)
        elif index in self.forced:
            self.flow(index, target, otherwise)
        elif target != self.outline.end:
            self.blocked[index] = target

    def start_loop(self, index: int, loop: tree.For, evaluator: Evaluator) -> None:
        inside, past = self.transfer.start(index, loop, evaluator)
        self.branch(index, index + 1, inside, evaluator.state)
        if past:
            if self.recording:
                self.facts.skipping.add(index)
            if (closing := self.outline.closing_next(index, loop.name)) is not None:
                self.flow(index, closing + 1, past)

    def targets(self, index: int, line: Num | None, keyword: str) -> list[int]:
        outline = self.outline
        allowed = line and line.limited(0, HIGHEST_TARGET)
        cases: Cases = {}
        if allowed and (choices := allowed.choices()):
            for number in sorted(map(int, choices)):
                target = outline.at_line(number)
                cases[target] = (*cases.get(target, ()), number)
        elif allowed:
            low, high = int(allowed.low), int(allowed.high)
            first, last = bisect_left(outline.numbers, low), bisect_left(outline.numbers, high)
            if last - first >= _MOST_RANGES and keyword in self.dispatchers:
                table = self.facts.table.setdefault(keyword, set())
                if new := {outline.at_line(n) for n in outline.numbers[first : last + 1]} - table:
                    table |= new
                    if self.dispatchers[keyword] in self.states:
                        self.worklist.add(self.dispatchers[keyword])
                return [self.dispatchers[keyword]]
            for top in (*outline.numbers[first:last], high):
                cases.setdefault(outline.at_line(top), range(low, top + 1))
                low = top + 1
        if self.recording:
            self.facts.cases[index] = cases
        return list(cases)

    def call(self, index: int, entry: int, state: State) -> None:
        bit = self.bits.setdefault(entry, TOP_LEVEL << 1 + len(self.bits))
        self.callers[entry].add(index)
        inner = State(state.values.copy(), {}, state.defined, 0, bit, state.handlers)
        inner.leave_call(self.counters)
        self.flow(index, entry, inner)
        if leaving := self.exits.get(entry):
            if self.recording:
                callee = entry if entry < self.outline.end else None
                self.facts.returns[index, callee] = self.returns[entry]
                for leaving_from in self.returns[entry]:
                    self.facts.successors[leaving_from].add(index + 1)
            self.only_predecessor[index + 1] = None  # a computed GO SUB returns by several edges
            self.flow(index, index + 1, self.after_call(state, leaving))

    def after_call(self, before: State, leaving: State) -> State:
        bits, touched = self.context.bits, leaving.touched
        if touched & CLEARED:
            values, defined = leaving.values.copy(), leaving.defined
        else:
            changed = {n: leaving.values[n] for n in bits.names(touched) if n in leaving.values}
            values, defined = before.values | changed, before.defined | leaving.defined
        state = State(values, {}, defined, 0, before.routines, leaving.handlers)
        if state.routines != TOP_LEVEL:
            state.touched = before.touched | touched
        for name in self.counters:
            if bits[name + LOOP_SUFFIX] & touched or touched & CLEARED:
                state.leave_call([name])
            elif bits[name] & touched:
                state.disturb_loop(name)
        return state

    def leave(self, index: int, state: State) -> None:
        for entry, bit in self.bits.items():
            if state.routines & bit:
                self.returns[entry].add(index)
                old = self.exits.get(entry)
                new = old.joined(state, self.context.shapes.jump_inputs) if old else state
                if old and new is not old:
                    self.widen(_OUTSIDE - 1 - entry, old, new)  # a key that no statement has
                if new != old:
                    self.exits[entry] = new
                    for caller in self.callers[entry]:
                        self.worklist.add(caller, opens_new_code=old is None)
