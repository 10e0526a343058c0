"""A comment on each variable that the program shows under a caption other than its name."""

from zxbas2py.emit import python as py
from zxbas2py.emit.names import Names
from zxbas2py.naming.titles import says_only


def add_captions(body: py.Suite, names: Names) -> None:
    """On a field, or above a local's first assignment in a function that shows it or passes it."""
    captions = {names.variable(name): caption for name, caption in names.captions.items()}
    captions = {name: each for name, each in captions.items() if not says_only(each.text, name)}
    words = {names.variable(name): names.word(name) for name in names.captions}
    functions = [each for each in body if isinstance(each, py.Function)]
    passed = {parameter.name for function in functions for parameter in function.parameters}
    for definition in body:
        statements = list(py.statements(py.inner_statements(definition)))
        places = {statement.place for statement in statements}
        parameters = definition.parameters if isinstance(definition, py.Function) else []
        seen = {parameter.name for parameter in parameters}
        for statement in statements:
            match statement:
                case py.Declare(name) if isinstance(definition, py.Class):
                    statement.remark = captions[name].comment if name in captions else ""
                case py.Assign(py.Name(name)) | py.Declare(name) if name not in seen:
                    seen.add(name)
                    if name in captions and (name in passed or captions[name].places & places):
                        statement.comments += (f"{words[name]} is {captions[name].comment}",)
