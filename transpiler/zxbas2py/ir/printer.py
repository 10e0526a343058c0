"""The graph as text, for `--ir`."""

from zxbas2py.ir import cfg, ops
from zxbas2py.syntax import tree


def print_graph(graph: cfg.Graph) -> str:
    blocks = sorted(cfg.blocks_of(graph), key=lambda block: block.place)
    labels = {block: f"b{number}" for number, block in enumerate(blocks)}
    roles = {routine.entry: routine.role.name.lower() for routine in cfg.routines_of(graph)}
    rows = []
    for block in blocks:
        rows.append(f"{labels[block]}:" + (f"  ; {roles[block]}" if block in roles else ""))
        rows += [_row(step.place, _statement(step.statement)) for step in block.steps]
        targets = ", ".join(labels[target] for target in block.successors)
        exit = _exit(block.exit, labels) + (f" -> {targets}" if targets else "")
        rows.append(_row(block.exit.place, exit))
    return "\n".join(rows) + "\n"


def _row(place: tree.Place | None, text: str) -> str:
    return f"  {place or ''!s:>7}  {text}"


def _exit(exit: cfg.Exit, labels: dict[cfg.Block, str]) -> str:
    word = type(exit).__name__.lower()
    match exit:
        case cfg.Branch(test=expr) | cfg.Dispatch(line=expr):
            return f"{word} {_expr(expr)}"
        case cfg.Switch(line=line, cases=cases):
            spans = (
                f"{c[0]}..{c[-1]}" if isinstance(c, range) else "|".join(map(str, c)) for c in cases
            )
            return f"{word} {_expr(line)} [{', '.join(spans)}]"
        case cfg.ForEach(loop=loop):
            return f"for {loop.name} in {_list((loop.first, loop.limit, loop.step))}"
        case cfg.Call(callee=callee, line=line):
            return f"{word} {labels[callee.entry]}" + (f" {_expr(line)}" if line else "")
        case cfg.Halt(code=code):
            return f"{word} {code}".strip()
    return word


def _statement(statement: tree.Statement) -> str:
    match statement:
        case tree.Let(target, value):
            return f"{_expr(target)} = {_expr(value)}"
        case ops.Define(letter, rows):
            return f"define {letter} = {rows.hex()}"
        case ops.FilledDim(name, sizes, values):
            return f"DIM {name.removesuffix('()')}({_list(sizes)}) = {_list(values)}"
        case tree.Dim(name, sizes):
            return f"DIM {name.removesuffix('()')}({_list(sizes)})"
        case ops.NextWithoutFor(name):
            return f"NEXT {name} without FOR"
        case ops.Preset(name):
            return f"{name} = saved"
        case tree.Print(keyword, items):
            return f"{keyword} {_items(items)}".strip()
    assert isinstance(statement, tree.Command)
    parts = statement.keyword, _items(statement.items), _list(statement.arguments)
    return " ".join(filter(None, parts))


def _items(items: tuple[tree.Item, ...]) -> str:
    texts = (f"{item.kind.replace('VALUE', '')} {_list(item.arguments)}" for item in items)
    return " ".join(text.strip() for text in texts)


def _list(exprs: tuple[tree.Expr, ...]) -> str:
    return ", ".join([_expr(expr) for expr in exprs])


def _expr(expr: tree.Expr | None) -> str:
    match expr:
        case tree.Number(value) | tree.Text(value) | ops.LoopLabel(number=value):
            return repr(value)
        case tree.Variable(name):
            return name
        case tree.Span(first, last):
            return f"{_expr(first)} TO {_expr(last)}".strip()
        case tree.Element(name, subscripts):
            return f"{name.removesuffix('()')}({_list(subscripts)})"
        case tree.Slice(text, part):
            return f"{_expr(text)}({_expr(part)})"
        case ops.ShortCircuit(operator, left, right):
            return f"({_expr(left)} {operator.lower()} {_expr(right)})"
        case tree.Binary(operator, left, right):
            return f"({_expr(left)} {operator} {_expr(right)})"
        case ops.Ask(prompt=prompt):
            return f"ask({_items(prompt)})"
        case tree.Apply(function, arguments):
            return f"{function}({_list(arguments)})"
        case tree.Fn(name, arguments):
            return f"FN {name}({_list(arguments)})"
        case tree.Expr():
            operands = tuple(e for e in tree.children(expr) if isinstance(e, tree.Expr))
            return f"{type(expr).__name__.lower()}({_list(operands)})"
    return ""
