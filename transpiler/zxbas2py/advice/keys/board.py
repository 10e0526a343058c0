"""Which Spectrum circuit board a program's tests of the keyboard ports were written for.

With no key down, a port reads 255 on an Issue 2 board and 191 on later ones. A key clears one of
the low five bits, so the numbers that a program compares a port with show which board it expects.
"""

from zxbas2py.advice.keys.paths import Paths
from zxbas2py.analysis.evaluation import COMPARISONS
from zxbas2py.analysis.facts import Facts
from zxbas2py.syntax import tree
from zxruntime.language.dialects import SPECTRUM

_TESTS = (*COMPARISONS, "-")


def is_for_issue_2(facts: Facts) -> bool:
    outline = facts.outline
    if outline.dialect is not SPECTRUM or not outline.uses("IN"):
        return False

    def is_port(expr: tree.Expr) -> bool:
        if isinstance(expr, tree.Fn) and expr.name in outline.functions:
            expr = outline.functions[expr.name].body
        match expr:
            case tree.Apply("IN", (port,)):
                return (facts.number(port).constant or 0) % 2 == 0
        return False

    # Each statement, with the variable that holds a port's reading there, if any.
    visits = [(index, "") for index in range(outline.end)]
    paths, seen, compared = Paths(facts), set(), []
    for index, held in visits:
        statement = outline.statements[index]
        nodes = [node for node in tree.walk(statement) if isinstance(node, tree.Expr)]
        readings = [node for node in nodes if (_name(node) == held if held else is_port(node))]
        for node in nodes:
            if isinstance(node, tree.Binary) and node.operator in _TESTS:
                sides = (node.left, node.right), (node.right, node.left)
                compared += [facts.number(b) for a, b in sides if a in readings]
        if isinstance(statement, tree.Let) and statement.value in readings and index not in seen:
            seen.add(index)
            name = tree.target_name(statement.target)
            visits += [(use, name) for use in paths.uses(index, name, past_updates=False)]
    votes = [number.within(224, 256) - number.within(160, 192) for number in compared]
    return sum(votes) > 0


def _name(expr: tree.Expr) -> str:
    return expr.name if isinstance(expr, tree.Variable | tree.Element) else ""
