"""For each key, what a program does only while that key is held."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from string import ascii_letters, ascii_lowercase, ascii_uppercase, digits
from typing import NamedTuple

from zxbas2py.advice.keys.paths import Paths, breadth_first
from zxbas2py.advice.keys.probe import UNKNOWN, Held, Probe, Sum, combined, constant_of
from zxbas2py.analysis.facts import Facts
from zxbas2py.ir.outline import LINE_JUMPS
from zxbas2py.syntax import tree
from zxruntime.language.keyboards import HALF_ROWS, named_keys
from zxruntime.values.evaluator import COMPARISONS

NEAR = 50  # statements between the tests of one loop
# The most statements that are followed from a key's test:
_BRANCH = 40  # on the side that the key passes
_SKIPPED = 8  # on the side that the key fails; a longer stretch is the rest of the program
_USUAL = 100  # on the side that no key takes, to find where the two sides join
_MOST_COPIES = 3  # from the keyboard to a test, as in LET k$=INKEY$: LET c=CODE k$
# These keep the time in step with the program.
_MOST_TESTS = 400
_MOST_FOR_A_KEY = 8


class Change(NamedTuple):
    """An amount that a statement adds to a variable."""

    statement: int
    name: str
    amount: Sum


@dataclass
class Reaction:
    tests: set[int] = field(default_factory=set)  # the statements that tell the key from others
    branch: set[int] = field(default_factory=set)  # the statements that only it leads to
    changes: list[Change] = field(default_factory=list)

    def is_near(self, other: "Reaction") -> bool:
        """True if the two keys are tested in the same part of the program."""
        return any(abs(a - b) < NEAR for a in self.tests for b in other.tests)


class Reactions:
    def __init__(self, facts: Facts) -> None:
        self.by_key: dict[str, Reaction] = defaultdict(Reaction)
        self.takes_text = False  # some key is printed or kept, whatever it is
        self.paths, self.probe = Paths(facts), Probe(facts)
        self._outline = outline = facts.outline
        self._statements, dialect = outline.statements, outline.dialect
        self._characters = dialect.charset.characters
        unshifted = [key for row in HALF_ROWS for key in row if len(key) == 1]
        printable = [c for c in self._characters if c.isascii() and c.isprintable() or c == "£"]
        self._keys = dict.fromkeys([*unshifted, *printable, *named_keys(dialect).values()])
        if not dialect.has_lower_case:
            self._keys = dict.fromkeys(key for key in self._keys if not key.islower())
        self._others = Held(""), Held(self._characters[255])  # no key, and one that none tests
        self._branches: dict[tuple[int, bool], list[int]] = {}
        self._reads_keys = cache(
            lambda index: any(map(self.probe.reads_keys, tree.walk(self._statements[index])))
        )
        self._done: set[tuple[int, tuple[str, ...]]] = set()
        for index in filter(self._reads_keys, facts.reached_statements):
            self._examine(index, ())

    def _examine(self, index: int, copies: tuple[int, ...]) -> None:
        """Find the keys that a statement tests. `copies` are the LETs that carried the key here."""
        statement = self._statements[index]
        visit = index, tuple(self._after(copies, self._others[0]).values)
        if visit in self._done or len(self._done) > _MOST_TESTS:
            return
        self._done.add(visit)
        others = [self._after(copies, held) for held in self._others]
        if isinstance(statement, tree.Let) and self._is_copy(statement, copies):
            if len(copies) < _MOST_COPIES and index not in copies:
                for use in self.paths.uses(index, tree.target_name(statement.target)):
                    self._examine(use, (*copies, index))
            return
        self.takes_text |= self._keeps_text(statement, self._after(copies, Held("Q")), others[0])
        for key in self._candidates(index, copies):
            self._react(index, self._after(copies, Held(key)), others, direct=True)

    def _is_copy(self, let: tree.Let, copies: tuple[int, ...]) -> bool:
        """True if the LET stores the key itself, as text, as a code or as a digit."""
        if not isinstance(let.target, tree.Variable) or any(map(_is_comparison, tree.walk(let))):
            return False
        value = self.probe.value(let.value, self._after(copies, Held("5")))
        return isinstance(value, str) or constant_of(value) is not None

    def _after(self, copies: tuple[int, ...], held: Held) -> Held:
        for index in copies:
            let = self._statements[index]
            assert isinstance(let, tree.Let)
            value = self.probe.value(let.value, held)
            if not isinstance(value, str) and constant_of(value) is None:
                value = {"": -1}  # VAL of a key that is no digit
            held = Held(held.key, {**held.values, tree.target_name(let.target): value})
        return held

    def _keeps_text(self, statement: tree.Statement, pressed: Held, idle: Held) -> bool:
        if not isinstance(statement, tree.Print | tree.Let):
            return False
        parts: list[tree.Node] = [statement]
        for node in parts:
            if isinstance(node, tree.Expr) and self.probe.value(node, pressed) == pressed.key:
                if self.probe.value(node, idle) != pressed.key:
                    return True
            elif not isinstance(node, tree.Expr) or tree.is_string(node):
                parts.extend(tree.children(node))
        return False

    def _candidates(self, index: int, copies: tuple[int, ...]) -> list[str]:
        """The keys that the statement may tell from others."""
        nodes = [node for at in (index, *copies) for node in tree.walk(self._statements[at])]
        found: set[str] = set()
        for node in nodes:
            value = self.probe.value(node, self._others[0]) if isinstance(node, tree.Expr) else {}
            if isinstance(value, str):
                found.add(value)
            elif (number := constant_of(value)) and 0 < number < 256:
                found.add(self._characters[int(number)])
            match node:
                case tree.Binary("<" | ">" | "<=" | ">="):
                    if self.probe.truth(node, self._after(copies, Held("5"))) != UNKNOWN:
                        found.update(ascii_letters + digits)
                case tree.Apply("VAL") | tree.Binary("-", tree.Apply("CODE" | "PEEK")):
                    found.update(digits)
                case tree.Apply("IN" | "PEEK") if self.probe.reads_keys(node):
                    letters = ascii_lowercase if "a" in self._keys else ascii_uppercase
                    found.update(letters + digits + " \n")
        return [key for key in self._keys if key in found]

    def _react(self, index: int, held: Held, others: list[Held], *, direct: bool) -> None:
        """Note what a statement does with this key and with none of the others.

        `direct` is false if the statement reads a variable that the key's branch has set.
        """
        statement, probe = self._statements[index], self.probe
        if len(self.by_key[held.key].tests) >= _MOST_FOR_A_KEY:
            return
        match statement:
            case tree.Command("IF", (condition,)):
                truth, usual = probe.truth(condition, held), probe.truth(condition, others[0])
                if truth in (usual, probe.truth(condition, others[-1])):
                    return
                self._follow(self._branch(index, truth > usual, others[0]), held, direct)
            case tree.Let(target, value) if not tree.is_string(target):
                total = probe.sum(value, held)
                amounts = [combined(total, probe.sum(value, other), -1) for other in others]
                if not amounts[0] or amounts[0] != amounts[-1]:
                    return
                change = Change(index, tree.target_name(target), amounts[0])
                self._assigned(change, total, held, direct)
            case tree.Command(keyword, (line,)) if keyword in LINE_JUMPS:
                if any(probe.sum(line, held) == probe.sum(line, other) for other in others):
                    return
            case _:
                return
        if direct:
            self.by_key[held.key].tests.add(index)

    def _branch(self, test: int, passes: bool, idle: Held) -> list[int]:
        """The statements on one side of an IF, up to where it joins the other."""

        def sides(index: int) -> list[list[int]]:
            """Where an IF leads if it passes, and if it fails."""
            following = self._outline.successors(index)
            return [following[:1], following[1:]]

        def onward(index: int) -> list[int]:
            is_end = index == test or tree.keyword_of(self._statements[index]) == "RETURN"
            return [] if is_end else self.paths.successors(index)

        def with_no_key(index: int) -> list[int]:
            match self._statements[index]:
                case tree.Command("IF", (condition,)) if index != test:
                    if (truth := self.probe.truth(condition, idle)) != UNKNOWN:
                        return sides(index)[not truth]
            return onward(index)

        def only_with_key(index: int) -> list[int]:
            return [] if self._reads_keys(index) else [i for i in onward(index) if i not in usual]

        if (test, passes) not in self._branches:
            taken, other = sides(test) if passes else sides(test)[::-1]
            usual = set(breadth_first(other, with_no_key, _USUAL))
            first = [index for index in taken if index not in usual]
            most = _BRANCH if passes else _SKIPPED
            self._branches[test, passes] = list(breadth_first(first, only_with_key, most))
        return self._branches[test, passes]

    def _follow(self, branch: list[int], held: Held, direct: bool) -> None:
        self.by_key[held.key].branch.update(branch)
        changed = set()  # a second assignment wraps a variable round, or undoes the first
        for index in branch:
            let = self._statements[index]
            if isinstance(let, tree.Let) and not tree.is_string(let.target):
                name = tree.target_name(let.target)
                if name not in changed and not self._reads_keys(index):
                    changed.add(name)
                    total = self.probe.sum(let.value, held)
                    # In LET x2=x+1 the new place has a name of its own.
                    bases = (n for n in (name, *total) if n and total.get(n) == 1)
                    amount = _with_guards_passed(combined(total, {next(bases, name): 1}, -1))
                    self._assigned(Change(index, name, amount), total, held, direct)

    def _assigned(self, change: Change, total: Sum, held: Held, direct: bool) -> None:
        """Record a change by an amount, or follow a constant to the statements that read it."""
        if constant_of(total) is None:
            if change.amount:
                self.by_key[held.key].changes.append(change)
        elif total and direct:
            pressed, idle = Held(held.key, {change.name: total}), Held("", {change.name: {}})
            for use in self.paths.uses(change.statement, change.name):
                if not self._reads_keys(use):
                    self._react(use, pressed, [idle], direct=False)


def _with_guards_passed(total: Sum) -> Sum:
    """The sum with each comparison taken as true, so that `x-(x>0)` is a step of 1."""
    guards = {n: amount for n, amount in total.items() if _is_comparison(n)}
    return combined(combined(total, guards, -1), {"": sum(guards.values())}, 1)


def _is_comparison(node: object) -> bool:
    return isinstance(node, tree.Binary) and node.operator in COMPARISONS
