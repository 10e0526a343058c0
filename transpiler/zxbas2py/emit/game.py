"""The class that holds the shared variables, and the passing of its instance."""

from collections import defaultdict

from zxbas2py.analysis.scopes import Scopes
from zxbas2py.emit import python as py
from zxbas2py.emit.annotations import Annotations
from zxbas2py.emit.names import CLASS, INSTANCE, Names
from zxbas2py.ir import graphs


def game_class(fields: set[str], names: Names, scopes: Scopes, types: Annotations) -> py.Class:
    body: py.Suite = []
    for name in sorted(fields, key=names.variable):
        field = py.Declare(names.variable(name), types.variable(name))
        if name in scopes.uses.loop_parts:
            counter, part = scopes.uses.loop_parts[name]
            which = py.Keyword("part", py.Constant(part.name.lower()))
            field.value = py.helper("variable", py.Constant(counter), which)
        elif name in scopes.named:
            field.value = declaration = py.helper("variable", py.Constant(name))
            if name in types.lists:
                declaration.arguments.append(py.Keyword("lists", py.Constant(types.lists[name])))
        body.append(field)
    return py.Class(CLASS, py.zx("Variables"), body, "The variables that routines share.")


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
                node.parameters.insert(0, INSTANCE)
    for name in graphs.postorder(users, callers.__getitem__):
        functions[name].parameters.insert(0, py.Declare(INSTANCE, py.Name(CLASS)))
        for call in calls[name].values():
            call.arguments.insert(0, py.Name(INSTANCE))
