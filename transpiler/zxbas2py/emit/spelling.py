"""The names that depend on what else is in their scope: constants, strings and arrays.

a_str = zx.input_string()                         a = zx.input_string()
"""

import re

from zxbas2py.emit import python as py
from zxbas2py.emit.names import INSTANCE, Names
from zxbas2py.naming.routines import unused

_SUFFIXED = re.compile(r"([a-z]|char)_(str|array)")


def settle_names(body: py.Suite, names: Names) -> None:
    """A suffix stays only where another variable of the function or the class has the letter."""
    fields: list[py.Name | py.Declare | py.Attribute] = []
    taken: set[str] = set()
    for definition in body:
        nodes = py.walk(definition)
        fields += (n for n in nodes if isinstance(n, py.Attribute) and n.owner == py.Name(INSTANCE))
        named = [node for node in nodes if isinstance(node, py.Name | py.Declare)]
        if isinstance(definition, py.Class):
            fields += named
        else:
            _drop_suffixes([*named], names)
        taken.update(node.name for node in named)
    _drop_suffixes(fields, names)
    for name, constant in names.constants.items():
        constant.name = names.variable(name)
    _drop_suffixes([*names.constants.values()], names)
    for constant in names.constants.values():
        constant.name = unused(constant.name.upper(), taken)
        taken.add(constant.name)


def _drop_suffixes(scope: list[py.Name | py.Declare | py.Attribute], names: Names) -> None:
    present = {node.name for node in scope}
    shorter = {}
    for name in sorted(present - names.given):
        if (found := _SUFFIXED.fullmatch(name)) and found[1] not in present | names.given:
            shorter[name] = found[1]
            present.add(found[1])
    for node in scope:
        node.name = shorter.get(node.name, node.name)
