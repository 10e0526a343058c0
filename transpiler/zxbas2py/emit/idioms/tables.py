"""Code that only copies constants into the graphics or into an array becomes the result.

for i in range(8):                         GRAPHIC_A = zx.graphic("...##...", ...)
    a = zx.read_int()                      ...
    zx.poke(zx.udg("a") + i, a)            zx.define("a", GRAPHIC_A)

p = [0] * 4                                p = [0, 5, 7, 9]
for i in range(1, 4):
    p[i] = zx.read_int()

The items leave the DATA table. That needs the loop to find the same items whenever it runs, and
no other READ ever to reach them.
"""

from collections.abc import Callable
from itertools import count, product
from math import prod

from zxbas2py.emit import python as py
from zxbas2py.emit.idioms.liveness import LiveLocals
from zxbas2py.emit.idioms.pointer import DataPointer
from zxbas2py.emit.idioms.running import LETTERS, READS, ROWS, Address, NotConstant, Run
from zxbas2py.emit.unparse import expression
from zxbas2py.syntax.tree import Place
from zxruntime.values.room import NUMBER_BYTES

# A DIM can move down past these, since they cannot look at an array by its name.
_HARMLESS = {"dim", "Array", "StringArray", "dim_string", "restore", "define", "rnd", "randomize"}
_HARMLESS |= {"print", "at", "cls", "border", "set_ink", "set_paper", "set_bright"}
# The variables that nothing reads after the statement or the loop at a place, by Python name.
UnreadAfter = Callable[[Place | None], set[str]]


def may_copy(statement: py.Statement) -> bool:
    """Does it READ, or mention a graphic's address?"""
    return any(name in ("udg", *READS) for name, _ in py.helper_calls(statement))


class Tables:
    def __init__(
        self,
        data: py.Table,
        pointer: DataPointer,
        routines: set[str],
        room: float,
        unread_after: UnreadAfter,
    ) -> None:
        """An array of up to `room` bytes is sure to fit."""
        self.graphics: list[py.Assign] = []
        self.taken: set[int] = set()  # the positions of the items that have been used up
        self._pointer, self._routines, self._room = pointer, routines, room
        self._unread_after = unread_after
        self._items = [item for entry in data.entries for item in entry.items]
        self._places = [entry.place for entry in data.entries for _ in entry.items]
        is_computed = any(isinstance(item, py.Lambda) for item in self._items)
        self._harmless = _HARMLESS if is_computed else _HARMLESS | set(READS)

    def lift(self, suite: py.Suite, live: LiveLocals) -> None:
        start = 0
        while start < len(suite):
            start = self._lift_from(suite, start, live)

    def remove_items(self, data: py.Table) -> None:
        positions = count()
        for entry in data.entries:
            entry.items = [item for item in entry.items if next(positions) not in self.taken]
        data.entries = [entry for entry in data.entries if entry.items]

    def _lift_from(self, suite: py.Suite, start: int, live: LiveLocals) -> int:
        """Replace the shortest stretch from here that can be, and give the next place to try."""
        if not (
            isinstance(suite[start], py.For | py.Assign | py.Evaluate) and may_copy(suite[start])
        ):
            return start + 1
        first = self._position(suite[start])
        run = Run(self._items, first)
        for end in range(start, len(suite)):
            try:
                run.statement(suite[end])
            except NotConstant:
                break
            taken = range(first or 0, run.position or 0)
            if not (run.pokes or run.elements):
                if not (taken or all(isinstance(v, Address) for v in run.variables.values())):
                    break
                continue
            if run.elements and (run.pokes or not taken):
                break
            stretch = suite[start : end + 1]
            if not self._reads_alone(stretch, taken):
                break
            if (last := self._last_values(run, stretch, live)) is None:
                continue
            new = self._defines(run, taken) if run.pokes else self._arrays(run, suite[:start])
            if new:
                for statement in new + last:
                    statement.place = stretch[0].place
                    statement.closing = _end_of(stretch)
                self.taken.update(taken)
                before = [s for s in suite[:start] if not self._replaces(new, s, suite[:start])]
                suite[:] = [*before, *new, *last, *suite[end + 1 :]]
                return len(before) + len(new) + len(last)
        return start + 1

    def _position(self, statement: py.Statement) -> int | None:
        positions = self._pointer.before[id(statement)].positions
        is_sure = self._pointer.is_known and positions.bit_count() == 1
        return positions.bit_length() - 1 if is_sure else None

    def _reads_alone(self, stretch: py.Suite, taken: range) -> bool:
        own, mask = set(map(id, py.statements(stretch))), sum(1 << at for at in taken)
        others = (found for key, found in self._pointer.at_reads.items() if key not in own)
        return not any(pointer.positions & mask for pointer in others)

    def _last_values(self, run: Run, stretch: py.Suite, live: LiveLocals) -> py.Suite | None:
        """Assignments for the fields that may be read later. None if a local may be."""
        targets = {expression(t): t for s in py.statements(stretch) for t in py.targets(s)}
        unread = self._unread_after(stretch[-1].place)
        kept: py.Suite = []
        for text, value in run.variables.items():
            if text in live.after(stretch[-1]):
                return None
            field = targets[text]
            if isinstance(field, py.Attribute) and field.name not in unread:
                kept.append(py.Assign(field, value.code if isinstance(value, Address) else value))
        return kept

    # Graphics

    def _defines(self, run: Run, taken: range) -> py.Suite:
        numbers = list(dict.fromkeys(offset // ROWS for offset in run.pokes))
        if len(run.pokes) != ROWS * len(numbers) or not set(numbers) <= set(range(len(LETTERS))):
            return []
        suite: py.Suite = []
        for done, number in enumerate(numbers):
            rows = (f"{run.pokes[number * ROWS + row]:08b}" for row in range(ROWS))
            dots = [py.Constant(row.replace("0", ".").replace("1", "#")) for row in rows]
            place = self._places[taken[done * len(taken) // len(numbers)]] if taken else None
            name = self._graphic(LETTERS[number], py.helper("graphic", *dots), place)
            suite.append(py.Evaluate(py.helper("define", py.Constant(LETTERS[number]), name)))
        return suite

    def _graphic(self, letter: str, picture: py.Expr, place: Place | None) -> py.Name:
        """The constant for the picture. A letter that has several numbers the later ones."""
        held = {expression(graphic.target): graphic.value for graphic in self.graphics}
        names = (f"GRAPHIC_{letter.upper()}" + (f"_{n}" if n > 1 else "") for n in count(1))
        name = next(name for name in names if held.get(name, picture) == picture)
        if name not in held:
            self.graphics.append(py.Assign(py.Name(name), picture, place=place))
        return py.Name(name)

    # Arrays

    def _arrays(self, run: Run, before: py.Suite) -> py.Suite:
        suite: py.Suite = []
        for array, elements in run.elements.items():
            dim = self._dim_of(array, before)
            if not (dim and (filled := _filled(dim, elements, self._room))):
                return []
            suite.append(filled)
        return suite

    def _replaces(self, new: py.Suite, statement: py.Statement, before: py.Suite) -> bool:
        arrays = (expression(target) for filled in new for target in py.targets(filled))
        return any(self._dim_of(array, before) is statement for array in arrays)

    def _dim_of(self, array: str, before: py.Suite) -> py.Assign | None:
        """Its last assignment, if nothing since can have seen the array."""
        for statement in reversed(before):
            if isinstance(statement, py.Assign) and expression(statement.target) == array:
                return statement
            nodes = py.walk(statement)
            mentioned = {expression(n) for n in nodes if isinstance(n, py.Name | py.Attribute)}
            if (
                mentioned & {array, *self._routines}
                or any(isinstance(node, py.Return | py.Break | py.Continue) for node in nodes)
                or any(name not in self._harmless for name, _ in py.helper_calls(statement))
            ):
                return None
        return None


def _end_of(stretch: py.Suite) -> Place | None:
    end = stretch[-1].closing or stretch[-1].place
    return None if end == stretch[0].place else end


def _filled(
    dim: py.Assign, elements: dict[tuple[int, ...], py.Expr], room: float
) -> py.Statement | None:
    """The DIM with its values, if they fit it and fill most of it."""
    match dim.value:
        case py.Binary(py.List(), "*", py.Constant(int(length))):
            helper, sizes = "dim", [length - 1]
        case py.Call(py.Attribute(_, "dim" | "Array" | "StringArray" as helper), arguments):
            written = [size.value for size in arguments if isinstance(size, py.Constant)]
            sizes = [size for size in written if isinstance(size, int)]
            if len(sizes) < len(arguments):
                return None
        case _:
            return None
    is_text = helper == "StringArray"
    if min(sizes) < 1 or prod(sizes) * (1 if is_text else NUMBER_BYTES) > room:
        return None
    bounds = sizes[:-1] if is_text else sizes
    cells = list(product(*(range(1, bound + 1) for bound in bounds)))
    if not elements.keys() <= set(cells) or 3 * len(elements) < 2 * len(cells):
        return None
    values = [elements.get(cell, py.Constant("" if is_text else 0)) for cell in cells]
    if isinstance(dim.value, py.Call) and helper != "dim":
        return py.FilledAssign(dim.target, dim.value, values)
    for size in reversed(sizes[1:]):  # as `zx.dim` nests them, with slot 0 unused
        unused: py.Expr = py.List([]) if isinstance(values[0], py.List) else py.Constant(0)
        values = [py.List([unused, *values[at : at + size]]) for at in range(0, len(values), size)]
    if sizes[1:]:
        return py.Assign(dim.target, py.List([py.List([]), *values]))
    return py.FilledAssign(dim.target, None, [py.Constant(0), *values])
