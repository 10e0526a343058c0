"""What is live at each numeric INPUT or VAL of typed text, and so can be named by the answer.

A variable that a routine never touches is live there only if it is live at the call. So liveness
is taken at each *question*: such an INPUT or VAL, or a call of a routine that can reach one.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import NamedTuple

from zxbas2py.analysis.liveness import Liveness
from zxbas2py.ir import cfg, graphs, ops
from zxbas2py.ir.cfg import Routine
from zxbas2py.syntax import tree
from zxbas2py.syntax.tree import Place


class Question(NamedTuple):
    part: cfg.Step | cfg.Exit
    live: int
    callee: Routine | None = None
    turn: int = 0  # how many answers its own INPUT has taken already

    @property
    def source(self) -> tuple[Place | None, object]:
        """A key that is shared by the copies which structuring has made of the question."""
        return self.part.place, self.part.statement if isinstance(self.part, cfg.Step) else None


class AnswerNames(NamedTuple):
    hidden: list[str]  # an answer cannot name these
    live: dict[Place, list[list[str]]]  # except during these statements, from each turn on


def questions_in(
    routine: Routine, asking: Mapping[Routine, int], liveness: Liveness
) -> Iterator[Question]:
    """`asking` is true for each routine that can reach a question."""
    counting, uses = _running_counters(routine, liveness), liveness.uses
    for block in cfg.reachable([routine.entry]):
        kept, turns = counting[block], Counter[Place | None]()
        for part, after in reversed(list(liveness.after_each(block))):
            use, is_step = uses.of(part), isinstance(part, cfg.Step)
            live = after & ~use.writes | use.reads if is_step else liveness.live_at_exit(block)
            if uses.has_question(*cfg.evaluated(part)):
                yield Question(part, live | kept, turn=turns[part.place])
            match part:
                case cfg.Call(callee=callee) | cfg.Transfer(callee=callee) if asking[callee]:
                    yield Question(part, live | kept, callee)
                case cfg.Step(place, tree.Let(_, ops.Ask())):
                    turns[place] += 1


def _running_counters(routine: Routine, liveness: Liveness) -> dict[cfg.Block, int]:
    """The counters of the `for` loops around each block, which their NEXTs will read."""
    found: dict[cfg.Block, int] = defaultdict(int)
    for header, body in graphs.for_loops(cfg.reachable([routine.entry])).items():
        for block in body - {header}:
            found[block] |= liveness.uses.of(header.exit).writes
    return found


def live_places(
    questions: Mapping[Routine, list[Question]], touched: Mapping[Routine, int], stale: int
) -> tuple[int, dict[Place, list[int]]]:
    """The `stale` variables that are dead at some INPUT, and the places where each is live.

    A `stale` variable may lose its value when dead. `touched` is what a routine or a callee uses.
    """

    def callees(routine: Routine) -> list[Routine]:
        return [question.callee for question in questions[routine] if question.callee]

    # A routine inherits what is live at all its calls. A statement has what all its copies have.
    inherited = dict.fromkeys(graphs.cycles(questions, callees), 0)
    inherited |= {routine: 0 for routine in questions if routine.is_state}
    copies: dict[tuple[Place | None, object], int] = {}
    for routine in reversed(graphs.postorder(questions, callees)):
        for question in questions[routine]:
            live = question.live & touched[routine] | inherited.get(routine, 0)
            if callee := question.callee:
                live &= ~touched[callee]
                inherited[callee] = inherited.get(callee, live) & live
            copies[question.source] = copies.get(question.source, live) & live

    hidden = 0
    places: dict[Place, list[int]] = defaultdict(list)
    for question in chain(*questions.values()):
        live = copies[question.source]
        if question.callee:
            live &= ~inherited[question.callee]
        else:
            hidden |= stale & ~live
        if place := question.part.place:
            places[place] += [0] * (question.turn + 1 - len(places[place]))
            places[place][question.turn] |= live
    return hidden, {place: [live & hidden for live in turns] for place, turns in places.items()}
