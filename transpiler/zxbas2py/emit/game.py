"""The fields of the class that holds the shared variables, and the passing of its instance."""

from collections import defaultdict

from zxbas2py.analysis.scopes import Scopes
from zxbas2py.emit import python as py
from zxbas2py.emit.expressions import Expressions
from zxbas2py.emit.names import CLASS, INSTANCE
from zxbas2py.ir import graphs


def game_fields(write: Expressions, scopes: Scopes) -> list[py.Declare]:
    fields = []
    for name in sorted(write.fields_used, key=write.names.variable):
        fields.append(field := py.Declare(write.names.variable(name), write.annotation(name)))
        if name in scopes.uses.loop_parts:
            counter, part = scopes.uses.loop_parts[name]
            which = py.Constant(part.name.lower())
            field.value = py.helper("variable", py.Constant(counter), part=which)
        elif name in scopes.named:
            lists = {"lists": py.Constant(write.lists[name])} if name in write.lists else {}
            field.value = py.helper("variable", py.Constant(name), **lists)
    return fields


def pass_game(body: py.Suite) -> None:
    """Give the instance to each function that uses it, or that calls one which does.

    The runtime gives it to all that it is handed: each lambda, and each function used as a value.
    """
    functions = {s.name: s for s in body if isinstance(s, py.Function)}
    calls: dict[str, dict[int, py.Call]] = defaultdict(dict)  # a node may stand in two places
    callers: dict[str, set[str]] = defaultdict(set)
    users: set[str] = set()
    for statement in body:
        within = {statement.name} if isinstance(statement, py.Function) else set()
        nodes = py.walk(statement)
        users |= py.functions_as_values(nodes, functions)
        for node in nodes:
            if isinstance(node, py.Name) and node.name == INSTANCE:
                users |= within
            elif isinstance(node, py.Call) and isinstance(node.function, py.Name):
                calls[node.function.name][id(node)] = node
                callers[node.function.name] |= within
            elif isinstance(node, py.Lambda):
                node.parameter = INSTANCE
    for name in graphs.postorder(users, callers.__getitem__):
        functions[name].parameters.insert(0, py.Declare(INSTANCE, CLASS))
        for call in calls[name].values():
            call.arguments.insert(0, py.Name(INSTANCE))
