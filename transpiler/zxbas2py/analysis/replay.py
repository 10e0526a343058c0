"""Each statement's effects on the abstract state, kept so that they need not be worked out again.

Most visits to a statement come about because some variable has changed that it has nothing to do
with. Then it has the same effect as before, and the change only passes through.
"""

from collections import defaultdict
from collections.abc import Hashable, Set

from zxbas2py.analysis.evaluation import Context
from zxbas2py.analysis.state import DATA_POINTER, State
from zxbas2py.syntax import tree
from zxbas2py.syntax.mentions import targets_of
from zxruntime.values.names import LIMIT_SUFFIX, LOOP_SUFFIX, STEP_SUFFIX

# A statement that comes next, and the state that it is given; or None if it is cut off.
Edge = tuple[int, State | None]
# These read or change more than the variables that they name.
_FAR_REACHING = {"GO SUB", "RETURN", "CLEAR", "RUN", "MERGE", "SAVE", "SAVE LINE", "ON ERR GO TO"}
# Once their variables are set, it does not matter to what follows what they are given.
_OUTPUT = {"PRINT", "LPRINT", "PLOT", "UNPLOT", "DRAW", "CIRCLE", "BEEP", "PAUSE", "POKE"}
_NO_CHANGE = State()


class Replay:
    def __init__(self, context: Context) -> None:
        self._outline = outline = context.outline
        self._limits_subscripts = context.exact
        # A test of p also narrows x, after LET p=x*x. A FN reads what its body names.
        self._squared = {name for s in outline.statements if (name := _squared_variable(s))}
        self._in_functions = set[str]().union(*map(tree.names_in, outline.functions.values()))
        self._footprints = dict(enumerate(map(self._footprint, outline.statements)))
        # By statement and inputs. Each state holds only the values that the statement changed.
        self._known: dict[int, dict[Hashable, list[Edge]]] = defaultdict(dict)

    def remember(self, index: int, before: State, forced: bool, edges: list[Edge]) -> None:
        footprint = self._footprints.get(index)
        if footprint is None or before.handlers:
            return
        if all(target <= self._outline.end for target, _ in edges):  # or else it uses the table
            self._known[index][_inputs(before, footprint, forced)] = [
                (target, after and _change(before, after, footprint)) for target, after in edges
            ]

    def edges(self, index: int, before: State, forced: bool) -> list[Edge] | None:
        """What the statement gives, if all that it depends on has been seen before.

        A `forced` statement goes on even where it cannot.
        """
        footprint = self._footprints.get(index)
        if footprint is None or before.handlers:
            return None
        known = self._known[index].get(_inputs(before, footprint, forced))
        return known and [(target, change and _applied(change, before)) for target, change in known]

    def forget(self, changed: Set[tree.Expr]) -> None:
        """These expressions are to be computed in another way, perhaps in a FN or a DATA item."""
        for index, statement in enumerate(self._outline.statements):
            nodes = tree.walk(statement)
            if (
                tree.keyword_of(statement) == "READ"
                or _calls_fn(nodes)
                or not changed.isdisjoint(nodes)
            ):
                self._known.pop(index, None)

    def _footprint(self, statement: tree.Statement) -> tuple[str, ...] | None:
        """The keys of `State.values` that it may depend on or change, or None for all."""
        keyword = tree.keyword_of(statement)
        if keyword in _FAR_REACHING:
            return None
        if keyword in _OUTPUT and not self._limits_subscripts:
            return ()
        names = tree.names_in(statement)
        if isinstance(statement, tree.Dim):
            names.add(statement.name)
        names |= {target.name + LOOP_SUFFIX for target in targets_of(statement)}
        if isinstance(statement, tree.For | tree.Next):
            suffixes = "", LIMIT_SUFFIX, STEP_SUFFIX, LOOP_SUFFIX
            names |= {statement.name + suffix for suffix in suffixes}
        if keyword in ("READ", "RESTORE"):
            names.add(DATA_POINTER)
        if keyword in ("IF", "GO TO", "CONTINUE"):
            names |= self._squared
        if _calls_fn(tree.walk(statement)):
            names |= self._in_functions
        return tuple(names)


def _inputs(state: State, footprint: tuple[str, ...], forced: bool) -> Hashable:
    values = map(state.values.get, footprint)
    return forced, state.defined, state.touched, state.routines, *values, *state.relations.items()


def _change(before: State, after: State, footprint: tuple[str, ...]) -> State:
    if after == before:
        return _NO_CHANGE
    old, new = before.values, after.values
    return after.with_values({n: new[n] for n in footprint if new.get(n) != old.get(n)})


def _applied(change: State, before: State) -> State:
    return before if change is _NO_CHANGE else change.with_values(before.values | change.values)


def _calls_fn(nodes: list[tree.Node]) -> bool:
    return tree.Fn in map(type, nodes)


def _squared_variable(statement: tree.Statement) -> str | None:
    match statement:
        case tree.Let(_, tree.Binary("*", tree.Variable(a), tree.Variable(b))) if a == b:
            return a
    return None
