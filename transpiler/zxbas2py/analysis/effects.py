"""What evaluating an expression may do, besides giving a value."""

from collections.abc import Iterable

from zxbas2py.analysis.evaluation import definition_of
from zxbas2py.analysis.facts import Facts
from zxbas2py.analysis.shapes import Shape
from zxbas2py.analysis.values import Arr, Kind, Num, rounded
from zxbas2py.ir import ops
from zxbas2py.syntax import tree
from zxruntime.language.keywords import FUNCTIONS, Effect
from zxruntime.machines.spectrum.machine import KEMPSTON
from zxruntime.values.numbers import LARGEST


class Effects:
    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._known: dict[tree.Node, Effect] = {}

    def of(self, *nodes: tree.Node) -> Effect:
        total = Effect.NONE
        for node in nodes:
            if node not in self._known:
                self._known[node] = Effect.ALL  # assumed for a recursive FN
                self._known[node] = self.of(*tree.children(node)) | self.own(node)
            total |= self._known[node]
        return total

    def can_skip(self, expr: tree.Expr) -> bool:
        """True if evaluating the expression has no observable effect."""
        return not self.of(expr) & (Effect.FAILS | Effect.ACTS)

    def after(self, earlier: Iterable[tree.Node], node: tree.Node) -> Effect:
        """A node's effects, less any failure that the `earlier` nodes would have met first."""
        effect, roots = self.of(node), list(earlier)
        if not effect & Effect.FAILS or any(self.of(root) == Effect.ALL for root in (*roots, node)):
            return effect
        passed = [n for root in roots for n in tree.walk(root) if self.of(n) == Effect.FAILS]
        if any(isinstance(n, ops.ShortCircuit) for root in roots for n in tree.walk(root)):
            return effect

        def may_fail(part: tree.Node) -> bool:
            if not self.of(part) & Effect.FAILS or any(tree.same(part, n) for n in passed):
                return False
            return bool(self.own(part) & Effect.FAILS) or any(map(may_fail, tree.children(part)))

        return effect if may_fail(node) else effect & ~Effect.FAILS

    def can_swap(self, first: tree.Node, second: tree.Node) -> bool:
        """True if the nodes can be evaluated in either order, ignoring which error comes first."""
        a, b = self.of(first), self.of(second)
        sensitive = Effect.ACTS | Effect.PEEKS
        return not (a & Effect.ACTS and b & sensitive or b & Effect.ACTS and a & sensitive)

    def own(self, node: tree.Node) -> Effect:
        """A node's effects, without those of its operands."""
        facts, shapes = self._facts, self._facts.context.shapes
        safe = True
        match node:
            case tree.Binary("/", _, divisor) if facts.number(divisor).may_be_zero:
                safe = False
            case tree.Binary("^", base):
                safe = facts.number(base).low >= 0 and facts.number(node).high <= LARGEST
            case tree.Binary():
                safe = not facts.may_overflow(node)
            case tree.Variable(name):
                safe = not facts.may_be_unset(node) and shapes[name] is not Shape.MIXED
            case tree.Element(name, subscripts):
                held = facts.variables.get(node)
                extra = len(subscripts) - (len(held.sizes) if isinstance(held, Arr) else 1)
                fits = extra == 0 or extra == -1 and name.endswith("$")
                safe = fits and node not in facts.unset and all(map(self.in_bounds, subscripts))
                safe &= shapes[name] is not Shape.MIXED
            case tree.Slice(_, part):
                safe = self.in_bounds(part)
            case tree.Apply("USR", (operand,)) if tree.is_string(operand):
                text = operand.value.lower() if isinstance(operand, tree.Text) else ""
                safe = len(text) == 1 and ("a" <= text <= "u" or "ⓐ" <= text <= "ⓤ")
            case tree.Apply("-"):
                pass
            case tree.Apply("NONSENSE"):
                safe = False
            case ops.Read():
                return Effect.FAILS | Effect.RANDOM
            case ops.Incoming():
                return Effect.ALL
            case tree.Apply(name, arguments):
                return self._function(name, [facts.value(argument) for argument in arguments])
            case tree.Fn():
                definition = definition_of(node, facts.outline)
                return self.of(definition.body) if definition else Effect.FAILS
        return Effect.NONE if safe else Effect.FAILS

    def _function(self, name: str, values: list[object]) -> Effect:
        effect = FUNCTIONS[name].effects & Effect.ALL
        dialect = self._facts.outline.dialect
        changing = dialect.frames_address, dialect.last_key_address
        for value, (low, high) in zip(values, FUNCTIONS[name].domain, strict=False):
            assert isinstance(value, Num)
            if not value.within(low, high):
                effect |= Effect.FAILS
            address = rounded(value)
            if name == "PEEK" and any(address.limited(a, a) for a in changing):
                effect |= Effect.WAITS
            if name == "IN" and (port := address.constant) and port % 2 and port % 256 != KEMPSTON:
                effect &= ~Effect.WAITS  # neither the keyboard nor the joystick answers
        return effect

    def in_bounds(self, subscript: tree.Expr) -> bool:
        facts = self._facts
        if not isinstance(subscript, tree.Span):
            return subscript in facts.in_bounds and facts.number(subscript).low >= 1
        first, last = subscript.first, subscript.last
        starts_well = first is None or facts.number(first)._replace(kind=Kind.INT).is_index
        return starts_well and (not last or last in facts.in_bounds and facts.number(last).low >= 0)
