"""A loop that only waits for a key is one call, which looks at the keyboard just as often.

10 IF INKEY$<>"" THEN GO TO 10                    zx.wait_for_no_key()

20 LET k$=INKEY$                                  k_str = zx.wait_for_key("y", "n")
30 IF k$<>"y" AND k$<>"n" THEN GO TO 20
"""

from zxbas2py.ir import nested, ops
from zxbas2py.ir.cfg import Step
from zxbas2py.syntax import tree
from zxbas2py.transform.idioms.context import RoutineFacts

_INKEY = tree.Apply("INKEY$")


def lift_waits(suite: list[nested.Statement], routine: RoutineFacts) -> None:
    for position, loop in enumerate(suite):
        match loop:
            case nested.While([], tree.Expr() as test, place, closing):
                if wait := _wait_until(test, _INKEY, holds=False):
                    suite[position] = Step(place, ops.Evaluate(wait), closing)
            case nested.While(
                [
                    Step(place, tree.Let(tree.Variable(name) as key, look)),
                    nested.If(_, tree.Expr() as test, [nested.Break()], []),
                ],
                None,
                _,
                closing,
            ) if tree.same(look, _INKEY) and routine.is_simple(name):
                wait = _wait_until(test, key, holds=True)
                # After a BREAK, an ON ERR handler could see the keys that did not end the loop.
                if wait and not wait.for_release and name not in routine.scopes.caught:
                    suite[position] = Step(place, tree.Let(key, wait), closing)


def _wait_until(test: tree.Expr, key: tree.Expr, *, holds: bool) -> ops.WaitForKey | None:
    """The wait that ends when a test of the key is true or, with `holds` false, is false."""
    match _alternatives(test, key, holds):
        case [(is_equal, "")]:
            return ops.WaitForKey((), for_release=is_equal)
        case [_, *_] as found if all(is_equal and text for is_equal, text in found):
            return ops.WaitForKey(tuple(text for _, text in found))
    return None


def _alternatives(test: tree.Expr, key: tree.Expr, holds: bool) -> list[tuple[bool, str]]:
    """The test as an OR of comparisons of the key with a text. Empty if it is no such thing."""
    match test:
        case tree.Apply("NOT", (operand,)):
            return _alternatives(operand, key, not holds)
        case tree.Binary("=" | "<>" as sign, left, tree.Text(text)) if tree.same(left, key):
            return [((sign == "=") == holds, text)]
        case tree.Binary("OR" | "AND" as word, left, right) if (word == "OR") == holds:
            sides = [_alternatives(side, key, holds) for side in (left, right)]
            if all(sides) and key is not _INKEY:  # each INKEY$ is a look of its own
                return sides[0] + sides[1]
    return []
