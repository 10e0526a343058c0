"""The intermediate form: basic blocks of steps, each with one exit and its edges."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TypeVar

from zxbas2py.syntax import tree
from zxbas2py.syntax.tree import Place, node

BEFORE_ALL, AFTER_ALL = Place(-1), Place(2**16)
_Exit = TypeVar("_Exit", bound="Exit")


class Statement:
    """Part of a routine's nested body: a Step, a Call, a Leave, or a class in `nested.py`."""


@node
class Step(Statement):
    place: Place | None
    statement: tree.Statement
    closing: Place | None = None  # if it stands for several statements, the last


# Exits. A block has an edge for each way out, in the order given.


@node
class Exit:
    place: Place | None


class Jump(Exit):
    """An unconditional jump, with one edge."""


@node
class Branch(Exit):
    """Edges for true and for false."""

    test: tree.Expr


@node
class Switch(Exit):
    """An edge for each case, which is the line numbers that take it."""

    line: tree.Expr
    cases: tuple[tuple[int, ...] | range, ...]
    selects_loop: bool = False  # the number is a LoopLabel's


@node
class Dispatch(Exit):
    """A jump to a line that is looked up. One edge, to a block with a Table."""

    line: tree.Expr


@node
class Table(Exit):
    """An edge for each line that can be looked up."""

    lines: tuple[int, ...]


@node
class ForStart(Exit):
    """Edges to the first trip and, if it may make none, past the loop. `loops` replaces it."""

    index: int  # in the outline
    loop: tree.For


@node
class NextTrip(Exit):
    """An edge back into each of the owning loops, then one onward. `loops` replaces it."""

    index: int
    name: str
    owners: tuple[int, ...]


@node
class Enter(Jump):
    """The one way into a ForEach that is not a NEXT. The loop's bounds are evaluated here."""

    loop: tree.For


@node
class ForEach(Exit):
    """A Python `for`. Edges to a trip, and onward."""

    loop: tree.For
    next_place: Place
    settling: tuple[Step, ...] = ()  # the steps outside that leave the variable past its limit


@node
class Call(Exit, Statement):
    """An edge for each outcome. With `line`, the routine is a Table."""

    callee: Routine
    outcomes: tuple[Outcome, ...]
    line: tree.Expr | None = None
    arguments: tuple[tree.Let, ...] = ()  # values to pass in place of these variables


class Leave(Exit, Statement):
    """A way out of the routine, with no edges."""


@node
class Return(Leave):
    outcome: Outcome = None


@node
class Halt(Leave):
    code: str  # a report; empty if the last step never comes back


class Manner(Enum):
    TAIL = auto()  # its RETURN is ours
    FALL = auto()  # with no GO SUB under way, so its RETURN is report 7
    UNWIND = auto()  # abandoning every call
    PUSH = auto()  # GO SUB on the explicit stack
    RETRY = auto()  # ON ERR CONTINUE


@node
class Transfer(Leave):
    """A jump to another routine, from which control does not come back here."""

    callee: Routine
    manner: Manner = Manner.TAIL
    line: tree.Expr | None = None
    then: Routine | None = None  # where the subroutine of a PUSH returns to, if it can
    arguments: tuple[tree.Let, ...] = ()  # as for a Call


class Retry(Jump):
    """ON ERR CONTINUE, which only goes on if the trap is not armed."""


@dataclass(eq=False, slots=True)
class Edge:
    target: Block
    gotos: tuple[Place, ...] = ()  # the GO TO statements that it stands for

    @property
    def place(self) -> Place | None:
        return self.gotos[0] if self.gotos else None


@dataclass(eq=False, repr=False, slots=True)
class Block:
    place: Place  # for its order and its name
    exit: Exit
    edges: list[Edge] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    origin: Block | None = None  # of a copy

    @property
    def successors(self) -> list[Block]:
        return [edge.target for edge in self.edges]

    @property
    def parts(self) -> list[Step | Exit]:
        return [*self.steps, self.exit]

    @property
    def weight(self) -> int:
        """The block's size, roughly in lines of Python."""
        return len(self.steps) if isinstance(self.exit, Jump) else len(self.steps) + 1


# How a routine ended: None for RETURN, or else the block at which its caller should go on.
Outcome = Block | None


class Role(Enum):
    MAIN = auto()
    SUBROUTINE = auto()
    PART = auto()  # code that is shared, or that reads better by itself
    SAVED_VARIABLES = auto()
    TABLE = auto()


@dataclass(eq=False, repr=False)
class Routine:
    """A Python function."""

    entry: Block
    role: Role = Role.PART
    is_state: bool = False  # it gives the next state, rather than calling it
    body: list[Statement] = field(default_factory=list)

    @property
    def blocks(self) -> list[Block]:
        return reachable([self.entry])


@dataclass
class Graph:
    main: Routine
    resumed: dict[Place, Routine]  # the other ways in
    data: dict[int, list[tree.Expr]]  # the DATA items, by line number
    restarts: list[Routine] = field(default_factory=list)  # where RUN leaves a subroutine for
    flat: bool = False
    explicit_stack: bool = False  # GO SUB is not a Python call
    # The variables that have lost a dead assignment to an idiom, and so may be out of date.
    dropped: set[str] = field(default_factory=set)
    guarded: set[tree.Expr] = field(default_factory=set)  # the values checked as they are assigned

    def pops(self, routine: Routine) -> bool:
        """True if a Return in the routine takes a state from the explicit stack."""
        return self.explicit_stack and (routine.is_state or routine is self.main)


def evaluated(part: Step | Exit) -> list[tree.Node]:
    """The statement or the expressions that a part of a block runs."""
    if isinstance(part, Step):
        return [part.statement]
    if isinstance(part, Enter):
        return [part.loop]
    return [value for value in tree.fields_of(part).values() if isinstance(value, tree.Expr)]


def nodes_in(parts: Iterable[Step | Exit]) -> list[tree.Node]:
    """Every node of what the parts run."""
    return [node for part in parts for root in evaluated(part) for node in tree.walk(root)]


def exits_in(blocks: Iterable[Block], kind: type[_Exit]) -> list[_Exit]:
    return [block.exit for block in blocks if isinstance(block.exit, kind)]


def top_entries(graph: Graph) -> list[Block]:
    """Where control arrives with no GO SUB under way."""
    return [routine.entry for routine in (graph.main, *graph.resumed.values(), *graph.restarts)]


def is_bare_end(block: Block) -> bool:
    return not block.steps and isinstance(block.exit, Leave)


def reachable(entries: Iterable[Block], *, through_calls: bool = False) -> list[Block]:
    found = list(dict.fromkeys(entries))
    seen = set(found)
    for block in found:
        for target in successors_and_callees(block) if through_calls else block.successors:
            if target not in seen:
                seen.add(target)
                found.append(target)
    return found


def callees(block: Block) -> list[Routine]:
    if isinstance(exit := block.exit, Transfer):
        return [exit.callee, exit.then] if exit.then else [exit.callee]
    return [exit.callee] if isinstance(exit, Call) else []


def successors_and_callees(block: Block) -> list[Block]:
    found = block.successors
    for routine in callees(block):
        found.append(routine.entry)
    return found


def blocks_of(graph: Graph) -> list[Block]:
    return reachable(top_entries(graph), through_calls=True)


def routines_of(graph: Graph) -> list[Routine]:
    """The main routine, and then the rest in the order of the text."""
    called = [routine for block in blocks_of(graph) for routine in callees(block)]
    others = dict.fromkeys((*graph.resumed.values(), *called))
    return [graph.main, *sorted(others, key=lambda routine: routine.entry.place)]


def copies(blocks: Iterable[Block]) -> dict[Block, Block]:
    """Copy some blocks. Edges among them lead to the copies."""
    made = {b: Block(b.place, b.exit, [], b.steps.copy(), b.origin or b) for b in blocks}
    for block, copy in made.items():
        copy.edges = [Edge(made.get(edge.target, edge.target), edge.gotos) for edge in block.edges]
    return made


def leading_to(target: Block, *steps: Step, place: Place | None = None) -> Block:
    return Block(place or target.place, Jump(None), [Edge(target)], list(steps))
