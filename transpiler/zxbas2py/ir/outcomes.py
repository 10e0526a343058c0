"""What each function gives back to say where its caller should go on."""

from zxbas2py.ir import cfg, graphs
from zxbas2py.ir.cfg import Outcome, Routine


class OutcomeTable:
    """Routines that pass control to each other must spell their outcomes alike."""

    def __init__(self, graph: cfg.Graph) -> None:
        self._routines = cfg.routines_of(graph)
        own: dict[Routine, list[Outcome]] = {}
        tails: dict[Routine, list[Routine]] = {}
        fallen: list[Routine] = []
        for routine in self._routines:
            blocks = routine.blocks
            transfers = cfg.exits_in(blocks, cfg.Transfer)
            own[routine] = [exit.outcome for exit in cfg.exits_in(blocks, cfg.Return)]
            tails[routine] = [t.callee for t in transfers if t.manner is cfg.Manner.TAIL]
            fallen += (t.callee for t in transfers if t.manner is cfg.Manner.FALL)
        callers = graphs.reverse(self._routines, tails.__getitem__)
        self.returning = set(graphs.postorder((r for r in own if own[r]), callers.__getitem__))
        self.fallen_into = set(graphs.postorder(fallen, tails.__getitem__))
        self._all: dict[Routine, list[Outcome]] = {}
        for routine in self._routines:
            if routine in self.returning and routine not in self._all:
                family = graphs.postorder(
                    [routine], lambda r: (x for x in tails[r] + callers[r] if x in self.returning)
                )
                found = dict.fromkeys(outcome for member in family for outcome in own[member])
                # The usual outcome is first: RETURN, or else the one that goes on soonest.
                start = routine.entry.place
                usual = sorted(found, key=lambda o: (o.place <= start, o.place) if o else ())
                self._all |= dict.fromkeys(family, usual)

    def of(self, routine: Routine) -> list[Outcome]:
        """The routine's outcomes. If there are several, it returns a value that says which."""
        return self._all.get(routine, [])

    def clash_with_states(self) -> bool:
        unusual = (routine for routine in self._routines if self.of(routine)[1:])
        return any(routine.is_state or routine in self.fallen_into for routine in unusual)
