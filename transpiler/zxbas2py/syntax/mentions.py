"""The variables that a statement names, by whether it sets or reads them."""

from zxbas2py.syntax import tree


def targets_of(statement: tree.Statement) -> list[tree.Variable]:
    """The variables that a statement assigns whole, leaving out elements and slices."""
    match statement:
        case tree.Let():
            targets: tuple[tree.Expr, ...] = (statement.target,)
        case tree.Command() if statement.keyword in ("READ", "LOAD DATA"):
            targets = statement.arguments
        case tree.Print() if statement.keyword == "INPUT":
            asked = (item for item in statement.items if item.kind in ("ASK", "LINE"))
            targets = tuple(item.arguments[0] for item in asked)
        case _:
            return []
    return [target for target in targets if isinstance(target, tree.Variable)]


def set_by(statement: tree.Statement) -> set[str]:
    if isinstance(statement, tree.Dim | tree.For):
        return {statement.name}
    return {target.name for target in targets_of(statement)}


def read_by(statement: tree.Statement) -> set[str]:
    targets, reading = targets_of(statement), (tree.Variable, tree.Element, tree.Next)
    names = {n.name for n in tree.walk(statement) if isinstance(n, reading) and n not in targets}
    return names - set(statement.parameters) if isinstance(statement, tree.DefFn) else names
