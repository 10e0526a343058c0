"""Mark the loops that only pass time, which the runtime must be told of.

FOR i=1 TO 200: NEXT i                     zx.delay(200)

FOR n=1 TO 50                              for n in zx.paced(range(1, 51)):
LET l=RND**RND                                 l = zx.rnd() ** zx.rnd()
NEXT n
"""

from zxbas2py.ir import cfg, nested, ops
from zxbas2py.syntax import tree
from zxruntime.language.keywords import FUNCTIONS

_ARITHMETIC = {"-", "RND"} | {
    word
    for word, function in FUNCTIONS.items()
    if function.forms in (("",), ("n",)) and not (function.effects or function.gives_string)
}


def mark_delays(body: list[nested.Statement], caught: set[str]) -> None:
    """Mark the idle loops. One whose counter is `caught` stays a loop, for ON ERR to read."""
    for loop in nested.walk(body):
        if isinstance(loop, nested.For) and _is_idle(loop):
            loop.is_idle = True
            if not loop.body and loop.each.loop.name not in caught:
                loop.delay = _trips(loop.each)


def _is_idle(loop: nested.For) -> bool:
    """True if the loop only computes, and no trip reads what an earlier trip has set."""
    changed: set[str] = set()
    read: set[str] = set()
    for statement in nested.walk([loop]):
        match statement:
            case nested.For(each):
                changed.add(each.loop.name)
            case cfg.Step(_, tree.Let(tree.Variable(name), value)) if _is_arithmetic(value):
                changed.add(name)
                read |= tree.names_in(value)
            case _:
                return False
    return not changed & read


def _is_arithmetic(value: tree.Expr) -> bool:
    return not any(
        isinstance(node, tree.Fn | ops.Incoming)
        or (isinstance(node, tree.Apply) and node.function not in _ARITHMETIC)
        for node in tree.walk(value)
    )


def _trips(each: cfg.ForEach) -> tree.Expr | None:
    """The trip count, before rounding down. None if it is complex, or the counter is read."""
    match each.settling:
        case (*_, cfg.Step(_, tree.Let(_, final))) if not isinstance(final, tree.Number):
            return None
    match each.loop:
        case tree.For(_, tree.Number(int(a)), tree.Number(int(b)), tree.Number(int(c))) if c:
            return tree.Number(max((b - a) // c + 1, 0))
        case tree.For(_, tree.Number(int(first)), limit, tree.Number(1)):
            return ops.plus(limit, 1 - first)
    return None
