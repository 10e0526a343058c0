"""The definitions that a module holds besides its routines: DATA and DEF FN."""

from zxbas2py.emit import python as py
from zxbas2py.emit.expressions import Expressions, simple_type
from zxbas2py.ir import cfg
from zxbas2py.syntax import tree
from zxbas2py.syntax.tree import Place


def data_table(graph: cfg.Graph, write: Expressions) -> py.Table:
    """The DATA table. An error in an item is reported at the READ, so it has no markers."""
    write.enter_definition()
    entries = [
        py.Entry(line, py.List([_item(item, write) for item in items]), place=Place(line))
        for line, items in graph.data.items()
    ]
    items = [item for entry in entries for item in entry.value.items]
    kinds = {type(item.value) if isinstance(item, py.Constant) else None for item in items}
    return py.Table("DATA", entries, "" if kinds in ({int}, {str}) else "zx.Data")


def _item(item: tree.Expr, write: Expressions) -> py.Expr:
    """An item that depends on the running machine or on a variable is evaluated when it is read."""
    if write.effects.of(item) or not all(map(_needs_no_machine, tree.walk(item))):
        return py.Lambda(write.value(item))
    return write.value(item)


def _needs_no_machine(node: tree.Node) -> bool:
    match node:
        case tree.Binary(word) | tree.Apply(word):
            return word in ("+", "-", "*", "/", "CODE", "CHR$")
    return not isinstance(node, tree.Fn)


def function(definition: tree.DefFn, place: Place, write: Expressions) -> py.Function:
    """The body has no marker, since an error in it is reported at the caller."""
    write.enter_definition(definition.parameters)
    parameters = []
    for position, name in enumerate(definition.parameters):
        suffix = f"_{position + 1}" if name in definition.parameters[:position] else ""
        parameters.append(py.Declare(write.names.own_name(name) + suffix, simple_type(name)))
    name, body = write.names.function(definition.name), py.Return(write.value(definition.body))
    return py.Function(name, parameters, (simple_type(definition.name),), [body], place=place)
