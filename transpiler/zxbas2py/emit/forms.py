"""The calls that make up one INPUT statement stand in a block.

x = zx.input_number("x? ", more=True)        with zx.form():
y = zx.input_number(" y? ")                      x = zx.input_number("x? ")
                                                 y = zx.input_number(" y? ")
"""

from zxbas2py.emit import python as py
from zxbas2py.emit.printing import MORE

_ASKING = ("prompt", "input_number", "input_string", "input_line")


def with_forms(suite: py.Suite) -> py.Suite:
    out: py.Suite = []
    start, calls = 0, list[py.Call]()
    for statement in suite:
        out.append(statement)
        if not (call := _asking(statement)):
            continue
        if not calls:
            start = len(out) - 1
        if MORE in call.arguments:
            calls.append(call)
        elif calls:
            for unfinished in calls:
                unfinished.arguments.remove(MORE)
            # The block begins by clearing the lower screen, which is all that an empty prompt does.
            body = [s for s in out[start:] if s != py.Evaluate(py.helper("prompt"), place=s.place)]
            out[start:] = [py.With(py.helper("form"), body, place=out[start].place)]
            calls = []
    return out


def _asking(statement: py.Statement) -> py.Call | None:
    if not isinstance(statement, py.Assign | py.Evaluate):
        return None
    calls = (node for node in py.walk(statement.value) if isinstance(node, py.Call))
    return next((call for call in calls if py.helper_name(call) in _ASKING), None)
