"""The results of abstract interpretation. Later passes read them, and never change them."""

import math
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from zxbas2py.analysis.arithmetic import calculate
from zxbas2py.analysis.evaluation import COMPARISONS, Context, Evaluator, Findings
from zxbas2py.analysis.start import EntryState
from zxbas2py.analysis.state import State
from zxbas2py.analysis.values import NUMBER, STRING, TRUTH, Kind, LoopOwners, Num, Str, Value
from zxbas2py.ir import graphs, ops
from zxbas2py.ir.outline import Outline
from zxbas2py.syntax import tree
from zxruntime.values.numbers import LARGEST

_RAM = 16384  # where the ROM ends
Cases = dict[int, tuple[int, ...] | range]  # for each statement, the line numbers that lead to it


@dataclass(frozen=True)
class NextFacts:
    """The state of a loop when its NEXT is reached."""

    owners: LoopOwners  # the FOR statements that may have run last
    sure: bool  # some FOR has run on every path
    value: Num
    limit: Num
    step: Num

    @property
    def trips(self) -> float:
        """The most times that the loop can go back."""
        stride = max(self.step.low, -self.step.high)
        return (self.value.high - self.value.low) / stride if stride > 0 else math.inf


@tree.node
class KnownVariable(tree.Variable):
    """A read of a variable that a pass has added, with the facts that hold for it."""

    abstract_value: Value
    may_be_unset: bool = False


@dataclass(frozen=True)
class Facts(Findings):
    """Statements are known by their index in the outline."""

    context: Context = field(kw_only=True)
    entry: EntryState = field(kw_only=True)
    enters_anywhere: bool = False  # any statement may run at any time, with any variables
    capturable: bool = False  # the runtime may look at everything, at any statement
    code_sees_variables: bool = False  # the program's machine code may look for them
    reentries: set[int] = field(default_factory=set)  # which of the entry's GO SUBs can return
    reached: set[int] = field(default_factory=set)
    # The statements that may run next, through calls, returns and ON ERR.
    successors: dict[int, set[int]] = field(default_factory=lambda: defaultdict(set))
    cases: dict[int, Cases] = field(default_factory=dict)  # of each jump with few targets
    table: dict[str, set[int]] = field(default_factory=dict)  # GO TO's and GO SUB's other targets
    # The RETURNs that can end a GO SUB, for each of its targets; None stands for the table.
    returns: dict[tuple[int, int | None], set[int]] = field(default_factory=dict)
    nexts: dict[int, NextFacts] = field(default_factory=dict)
    skipping: set[int] = field(default_factory=set)  # the FORs that may make no trips
    saved_loops: set[tree.Statement] = field(default_factory=set)  # may be under way at a SAVE
    cleared: dict[tree.Statement, set[str]] = field(default_factory=dict)  # what CLEAR may remove
    resumed: dict[int, int] = field(default_factory=dict)  # where a saved game goes on, by line
    handlers: dict[int, int] = field(default_factory=dict)  # where ON ERR may lead, by line
    trapped: set[int] = field(default_factory=set)  # the statements at which it may be armed
    unknown_handlers: set[int] = field(default_factory=set)  # the ON ERRs with too many lines

    @property
    def outline(self) -> Outline:
        return self.context.outline

    @cached_property
    def reached_statements(self) -> dict[int, tree.Statement]:
        """The statements that can run, by index and in text order."""
        return {index: self.outline.statements[index] for index in sorted(self.reached)}

    @cached_property
    def predecessors(self) -> dict[int, list[int]]:
        return graphs.reverse(self.successors, self.successors.__getitem__)

    @cached_property
    def flow(self) -> dict[int, set[int]]:
        """The successors, except that control passes a GO SUB only by way of a RETURN."""
        flow = dict(self.successors)
        for call, callee in self.returns:
            if call in flow and callee not in (None, call + 1):
                flow[call] = flow[call] - {call + 1}
        return flow

    def value(self, expr: tree.Expr) -> Value:
        """An expression's abstract value. For a node that a pass has added, it is computed."""
        if value := self.values.get(expr):
            return value
        match expr:
            case KnownVariable():
                return expr.abstract_value
            case ops.Incoming(is_string):
                return STRING if is_string else NUMBER
            case ops.Advance():
                return NUMBER
            case ops.LoopLabel():
                return Num(kind=Kind.INT)
            case ops.ShortCircuit() | ops.Past() | tree.Apply("NOT"):
                return TRUTH
            case tree.Binary(sign) if sign in COMPARISONS:
                return TRUTH
            case tree.Binary("+" | "-" as sign, left, right) if not tree.is_string(left):
                number = calculate(sign, self.number(left), self.number(right))
                return Evaluator(self.context, State()).result(number)
        return Evaluator(self.context, State()).value(expr)

    def may_be_unset(self, read: tree.Expr) -> bool:
        return read.may_be_unset if isinstance(read, KnownVariable) else read in self.unset

    def number(self, expr: tree.Expr) -> Num:
        value = self.value(expr)
        assert isinstance(value, Num)
        return value

    def string(self, expr: tree.Expr) -> Str:
        return value if isinstance(value := self.value(expr), Str) else STRING

    def recorded_number(self, expr: tree.Expr) -> Num:
        """The range of a number that was reached. Any other expression gives the widest range."""
        value = self.values.get(expr)
        return value if isinstance(value, Num) else NUMBER

    def may_overflow(self, expr: tree.Binary) -> bool:
        """True if the operation must overflow, or may do so because of a huge literal."""
        if tree.is_string(expr) or expr.operator not in "+-*/":
            return False
        number = self.number(expr)
        if number.low > LARGEST or number.high < -LARGEST:
            return True
        return self._has_huge_literal and number.magnitude > LARGEST and expr.operator in "*/"

    @cached_property
    def _has_huge_literal(self) -> bool:
        return any(number.value >= 1e15 for number in self.outline.every(tree.Number))

    def sees_variables(self, call: tree.Apply) -> bool:
        """True if the call finds the variables' address, or the free memory that they leave."""
        dialect = self.outline.dialect
        addresses = {"PEEK": dialect.variable_pointers, "USR": dialect.free_memory_routines}
        watched = addresses.get(call.function)
        if watched is None or tree.is_string(call.arguments[0]):
            return call.function == "FREE"
        return self.number(call.arguments[0]).constant in watched

    @cached_property
    def is_introspective(self) -> bool:
        """True if the program can inspect its variables in memory, so all must be kept."""
        if self.capturable:
            return True
        outline, found = self.outline, list(self.values)
        peek = outline.dialect.charset.keyword_characters["PEEK"]
        if outline.uses("VAL") and any(isinstance(e, tree.Text) and peek in e.value for e in found):
            return True
        return any(isinstance(e, tree.Apply) and self.sees_variables(e) for e in found)

    @cached_property
    def own_code_calls(self) -> list[int]:
        """The statements that call machine code outside the ROM."""
        return [
            index
            for index, statement in enumerate(self.outline.statements)
            if index in self.reached or tree.is_declaration(statement)
            if any(self.number(address).high >= _RAM for address in tree.usr_addresses(statement))
        ]

    @cached_property
    def merges(self) -> bool:
        return "MERGE" in map(tree.keyword_of, self.reached_statements.values())

    @property
    def exposes_variables(self) -> bool:
        """True if a tape, a PEEK or machine code may read or change any variable."""
        return any((self.resumed, self.merges, self.is_introspective, self.code_sees_variables))
