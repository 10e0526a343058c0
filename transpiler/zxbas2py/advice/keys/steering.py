"""Which keys move something across the screen.

A pair of keys must change one variable by opposite amounts. That variable is followed to where it
places something: in AT, TAB, PLOT and their like, or in the address of a POKE.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from zxbas2py.advice.keys.paths import Paths
from zxbas2py.advice.keys.probe import Held, Probe, combined, constant_of
from zxbas2py.advice.keys.reactions import Change, Reaction
from zxbas2py.analysis.facts import Facts
from zxbas2py.syntax import tree
from zxruntime.language.dialects import ZX81
from zxruntime.language.keyboards import shifted_keys
from zxruntime.language.keywords import Effect, words_that

OPPOSITE = {"left": "right", "right": "left", "up": "down", "down": "up"}
# Where a rise in each operand moves the thing. POKE's depends on the size of the rise.
_BY_ROWS, _BY_PIXELS = ("down", "right"), ("right", "up")
_OPERANDS = (
    dict.fromkeys(("AT", "ATTR", "SCREEN$"), _BY_ROWS)
    | dict.fromkeys(("PLOT", "UNPLOT", "DRAW", "CIRCLE", "POINT"), _BY_PIXELS)
    | {"TAB": ("right",), "POKE": ("address",)}
)
_ROW_BYTES = (32, 33)  # the ZX81 ends each row with a code
_SPECTRUM_SCREEN = (16384, 23295)
_VOTES = 6  # the nearest places that a variable is drawn at
_MOST_COPIES = 2  # from the variable that a key changes to the one that is drawn at
_ARROWS = {"5": "left", "8": "right", "7": "up", "6": "down"}  # printed on the machines' keys
_LETTERS = {"o": "left", "p": "right", "q": "up", "a": "down"}
_KEY_ROWS = ("1234567890", "qwertyuiop", "asdfghjkl\n", " zxcvbnm.")
_KEY_PLACES = {key: (x, y) for y, row in enumerate(_KEY_ROWS) for x, key in enumerate(row)}


class KeyPair(NamedTuple):
    """Keys for left and right, or for up and down."""

    direction: str  # of the first key
    first: str
    second: str
    statement: int


class Move(NamedTuple):
    way: str = ""  # a direction, if it is plain
    collides: bool = False  # the program looks at the screen there, so it is not scenery


class _Rise(NamedTuple):
    statement: int
    name: str
    amount: float
    accumulates: bool = False  # the statement adds to the variable's old value


class Steering:
    def __init__(self, facts: Facts, paths: Paths, probe: Probe) -> None:
        self._paths, self._probe = paths, probe
        outline = facts.outline
        self._statements, self._dialect = outline.statements, outline.dialect
        shifted = shifted_keys(outline.dialect)
        self.cursor_keys = {shifted[digit]: direction for digit, direction in _ARROWS.items()}

    def pairs(self, reactions: dict[str, Reaction]) -> list[KeyPair]:
        ways: dict[str, set[str]] = defaultdict(set)  # by key
        by_variable: dict[str, list[tuple[str, Change, Move]]] = defaultdict(list)
        for key, reaction in reactions.items():
            for change in reaction.changes:
                move = self.move(change)
                by_variable[change.name].append((key, change, move))
                ways[key].add(move.way)
        found = []
        for group in by_variable.values():
            for (a, change, move), (b, undoing, other) in permutations(group, 2):
                if a == b or combined(change.amount, undoing.amount, 1):
                    continue
                if {a.lower(), b.lower()} == {"y", "n"} or not reactions[a].is_near(reactions[b]):
                    continue
                way = move.way or OPPOSITE.get(other.way, "")
                is_straight = ways[a] <= {way, ""} and ways[b] <= {OPPOSITE.get(way), ""}
                if custom := self._customary(a, b, way):
                    way = custom
                elif not (way and is_straight and (move.collides or _lie_that_way(a, b, way))):
                    continue
                if way in ("left", "up"):
                    found.append(KeyPair(way, a, b, change.statement))
        return sorted(found, key=lambda pair: pair.statement)

    def _customary(self, a: str, b: str, way: str) -> str:
        """The usual direction of a well-known pair of keys, unless the program contradicts it."""
        for known in self.cursor_keys, _ARROWS, _LETTERS:
            first = known.get(a.lower(), "")
            if first and known.get(b.lower()) == OPPOSITE[first]:
                # An arrow on the machine's own key keeps its sense, even if it moves the scenery.
                is_scenery = known is _ARROWS and way == OPPOSITE[first]
                if way in ("", first) or is_scenery or known is self.cursor_keys:
                    return first
        return ""

    def move(self, change: Change) -> Move:
        """Where a change moves things, if the nearest uses of its variable agree."""
        if not (sign := self._probe.sign(change.amount)):
            return Move()
        carriers = [_Rise(change.statement, change.name, constant_of(change.amount) or sign)]
        for _ in range(_MOST_COPIES + 1):
            uses = [
                rise._replace(statement=use)
                for rise in carriers
                for use in self._paths.uses(rise.statement, rise.name)
            ]
            carriers = list(filter(None, map(self._copy, uses)))
            if positions := [rise for rise in carriers if rise.accumulates]:
                carriers = positions  # it is a speed, so a tail drawn at x-dx says nothing
            elif moves := [move for use in uses for move in self._places(use)][:_VOTES]:
                ((way, count),) = Counter(move.way for move in moves).most_common(1)
                if 4 * count < 3 * len(moves):
                    break
                return Move(way, any(move.collides for move in moves))
        return Move()

    def _copy(self, rise: _Rise) -> _Rise | None:
        let = self._statements[rise.statement]
        if not isinstance(let, tree.Let) or (name := tree.target_name(let.target)) == rise.name:
            return None
        total = self._probe.sum(let.value, Held(""))
        amount = rise.amount * total.get(rise.name, 0)
        return _Rise(rise.statement, name, amount, total.get(name) == 1) if amount else None

    def _places(self, rise: _Rise) -> Iterator[Move]:
        """The way in which each thing that a statement places is moved."""
        for word, operand, way in _placing_operands(self._statements[rise.statement]):
            amount = rise.amount * self._probe.sum(operand, Held("")).get(rise.name, 0)
            if amount and way == "address":
                way = self._by_address(operand, amount)
            if amount and way:
                yield Move(way if amount > 0 else OPPOSITE[way], word in words_that(Effect.LOOKS))

    def _by_address(self, address: tree.Expr, rise: float) -> str:
        if self._dialect is not ZX81 and not self._probe.number(address).limited(*_SPECTRUM_SCREEN):
            return ""
        if any(rise % row == 0 for row in _ROW_BYTES):
            return "down"
        return "right" if abs(rise) < min(_ROW_BYTES) / 2 else ""


def _placing_operands(statement: tree.Statement) -> Iterator[tuple[str, tree.Expr, str]]:
    for node in tree.walk(statement):
        match node:
            case tree.Item(word, found) | tree.Command(word, found) | tree.Apply(word, found):
                for operand, way in zip(found, _OPERANDS.get(word, ()), strict=False):
                    yield word, operand, way


def _lie_that_way(a: str, b: str, way: str) -> bool:
    """True if the keys lie on the keyboard as they steer. If not, the scenery may be moving."""
    places = [_KEY_PLACES[key] for key in (a.lower(), b.lower()) if key in _KEY_PLACES]
    if len(places) < 2:
        return False
    axis = 0 if way in ("left", "right") else 1
    ahead = places[1][axis] - places[0][axis]
    return ahead >= 0 if way in ("left", "up") else ahead <= 0
