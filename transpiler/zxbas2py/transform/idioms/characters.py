"""A loop whose counter only picks the characters of a string goes over the string.

FOR i=1 TO LEN a$                                 for char in a:
PRINT a$(i)                                           zx.print(char)
NEXT i
"""

from zxbas2py.ir import cfg, nested
from zxbas2py.syntax import tree
from zxbas2py.transform.idioms.context import RoutineFacts


def lift_characters(body: list[nested.Statement], routine: RoutineFacts) -> None:
    for loop in nested.walk(body):
        if isinstance(loop, nested.For) and (text := _measured_string(loop)):
            is_innermost = not any(map(_measured_string, nested.walk(loop.body)))
            if is_innermost and routine.is_simple(text.name):
                loop.picks = _picks(loop, text.name, routine)
                loop.text = text if loop.picks else None


def _measured_string(statement: nested.Statement) -> tree.Variable | None:
    """The string, if the statement is `FOR i=1 TO LEN a$`."""
    match statement.each.loop if isinstance(statement, nested.For) else None:
        case tree.For(_, tree.Number(1), tree.Apply("LEN", (text,)), tree.Number(1)):
            return text if isinstance(text, tree.Variable) else None
    return None


def _picks(loop: nested.For, text: str, routine: RoutineFacts) -> list[tree.Expr]:
    """The body's `text(counter)` nodes, if the counter has no other use and the text is fixed."""
    header, counter = loop.each, loop.each.loop.name
    is_local = counter not in routine.scope.fields or header.loop in routine.scope.counters
    if not is_local or routine.is_live_after(counter, header):
        return []
    parts = list(nested.parts(loop.body))
    if any(isinstance(part, cfg.Call | cfg.Transfer) for part in parts):
        return []
    nodes, is_shared = cfg.nodes_in(parts), text in routine.scope.fields
    changed = {tree.target_name(node.target) for node in nodes if isinstance(node, tree.Let)}
    asks = routine.scopes.uses.has_question(*nodes)
    if text in changed or asks or (is_shared and routine.facts.exposes_variables):
        return []  # an answer may name the counter, and machine code may change a field
    pick = tree.Element(text, (tree.Variable(counter),))
    picks = [node for node in nodes if isinstance(node, tree.Element) and tree.same(node, pick)]
    mentions = sum(isinstance(node, tree.Variable) and node.name == counter for node in nodes)
    return [*picks] if mentions == len(picks) else []
