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
        rows += [_row(step.place, _text(step.statement)) for step in block.steps]
        targets = ", ".join(labels[target] for target in block.successors)
        exit = _exit(block.exit, labels) + (f" -> {targets}" if targets else "")
        rows.append(_row(block.exit.place, exit))
    return "\n".join(rows) + "\n"


def _row(place: tree.Place | None, text: str) -> str:
    return f"  {place or ''!s:>7}  {text}"


def _exit(exit: cfg.Exit, labels: dict[cfg.Block, str]) -> str:
    words = [type(exit).__name__.lower(), *map(_text, cfg.evaluated(exit))]
    match exit:
        case cfg.Switch(cases=cases):
            spans = (
                f"{c[0]}..{c[-1]}" if isinstance(c, range) else "|".join(map(str, c)) for c in cases
            )
            words.append(f"[{', '.join(spans)}]")
        case cfg.Call(callee=callee):
            words.append(labels[callee.entry])
        case cfg.Halt(code=code) if code:
            words.append(code)
    return " ".join(words)


def _text(*nodes: tree.Node | None) -> str:
    """Statements or expressions, much as in BASIC. Any other node is its class and its operands."""
    match nodes[0] if len(nodes) == 1 else nodes:
        case tuple():
            return ", ".join([_text(node) for node in nodes])
        case tree.Number(value) | tree.Text(value) | ops.LoopLabel(number=value):
            return repr(value)
        case tree.Variable(name):
            return name
        case tree.Let(target, source):
            return f"{_text(target)} = {_text(source)}"
        case tree.Span(first, last):
            return f"{_text(first)} TO {_text(last)}".strip()
        case tree.Binary(operator, left, right) as binary:
            word = operator.lower() if isinstance(binary, ops.ShortCircuit) else operator
            return f"({_text(left)} {word} {_text(right)})"
        case tree.Element(name, operands) | tree.Apply(name, operands):
            return f"{name.removesuffix('()')}({_text(*operands)})"
        case tree.Item(word) | tree.Print(word) | tree.Command(word) as node:
            between = " " if isinstance(node, tree.Print) else ", "
            listed = between.join(map(_text, tree.children(node)))
            return f"{word.replace('VALUE', '')} {listed}".strip()
        case tree.Node() as node:
            name = getattr(node, "name", getattr(node, "letter", "")).removesuffix("()")
            head = f"{type(node).__name__.lower()} {name}".strip()
            return f"{head}({_text(*tree.children(node))})"
    return ""
