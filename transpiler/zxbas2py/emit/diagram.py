"""The routines, and the calls and jumps among them, as DOT or Mermaid."""

from collections import defaultdict

from zxbas2py.emit.names import Names
from zxbas2py.ir import cfg

_MOST_LINES = 4  # on an arrow


def draw(graph: cfg.Graph, names: Names, *, mermaid: bool) -> str:
    """Labels hold only Python names and line numbers, so none of the user's text needs escaping."""
    routines = cfg.routines_of(graph)
    keys = {routine: f"n{number}" for number, routine in enumerate(routines)}
    rows = []
    # The lines behind each arrow, by its ends and whether it is a GO SUB.
    arrows: dict[tuple[str, str, bool], set[int]] = defaultdict(set)
    for routine in routines:
        blocks = cfg.reachable([routine.entry])
        lines = [x.place.line for b in blocks for x in b.parts if x.place]
        name = "any line" if routine.role is cfg.Role.TABLE else names.routines[routine]
        span = "-".join(map(str, sorted({min(lines), max(lines)}))) if lines else ""
        rows.append(_node(keys[routine], name, span, routine.is_state, mermaid))
        for block in blocks:
            exit = block.exit
            pushes = isinstance(exit, cfg.Transfer) and exit.manner is cfg.Manner.PUSH
            calls = pushes or isinstance(exit, cfg.Call)
            for position, callee in enumerate(cfg.callees(block)):
                sources = arrows[keys[routine], keys[callee], calls and not position]
                if exit.place:
                    sources.add(exit.place.line)
            for edge in block.edges:  # the jumps that have become loops
                for goto in edge.gotos:
                    if edge.target.place <= goto and not isinstance(edge.target.exit, cfg.Transfer):
                        arrows[keys[routine], keys[routine], False].add(goto.line)
    rows += [_arrow(*arrow, sorted(found), mermaid) for arrow, found in arrows.items()]
    body = "".join(f"    {row}\n" for row in rows)
    if mermaid:
        return f"```mermaid\nflowchart TD\n{body}```\n"
    return f"digraph program {{\n{body}}}\n"


def _arrow(source: str, target: str, calls: bool, lines: list[int], mermaid: bool) -> str:
    label = "GO SUB" if calls else "GO TO"
    if lines:
        label += " at " + ", ".join(map(str, lines[:_MOST_LINES]))
        label += ", ..." if lines[_MOST_LINES:] else ""
    if mermaid:
        return f'{source} {"-->" if calls else "-.->"}|"{label}"| {target}'
    return f'{source} -> {target} [label="{label}"{"" if calls else ", style=dashed"}];'


def _node(key: str, name: str, span: str, is_state: bool, mermaid: bool) -> str:
    if mermaid:
        label = "<br>".join(filter(None, (name, span)))
        return f'{key}(["{label}"])' if is_state else f'{key}["{label}"]'
    label = "\\n".join(filter(None, (name, span)))
    return f'{key} [label="{label}", shape={"ellipse" if is_state else "box"}];'
