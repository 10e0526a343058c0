"""Statements become blocks: one for each statement that can run, joined as the analysis found."""

from zxbas2py.analysis.facts import Facts
from zxbas2py.ir import cfg, ops
from zxbas2py.ir.cfg import Block, Edge, Role, Routine, Step
from zxbas2py.ir.outline import ENDINGS, LINE_JUMPS, Outline
from zxbas2py.syntax import tree
from zxbas2py.syntax.tree import Place
from zxruntime.language.keywords import KEYWORDS


def build(facts: Facts, *, flat: bool) -> cfg.Graph:
    builder = _Builder(facts)
    outline = facts.context.outline
    for index in sorted(facts.reached):
        builder.fill(index)
    restoring = (Step(None, command) for command in facts.entry.commands)
    entry = cfg.leading_to(builder.reentry(), *restoring, place=cfg.BEFORE_ALL)
    if saved := facts.entry.variables:
        labels = {ops.LoopPart.LOOP.of(name) for name in saved}
        values = {
            name: ops.LoopLabel(outline.places[value]) if name in labels else value
            for name, value in saved.items()
        }
        steps = [Step(None, ops.Preset(name, value)) for name, value in values.items()]
        presets = Routine(Block(cfg.AFTER_ALL, cfg.Return(None), [], steps), Role.SAVED_VARIABLES)
        entry.exit = cfg.Call(None, presets, (None,))
    resumed = {Place(line): index for line, index in (facts.resumed | facts.handlers).items()}
    if facts.enters_anywhere:
        resumed = {Place(line.number): outline.at_line(line.number) for line in outline.lines}
        if facts.capturable or outline.uses("ON ERR CONTINUE", "DELETE"):  # or any statement
            for index, place in enumerate(outline.places):
                resumed.setdefault(place, index)
    entries = {place: builder.routine(index, Role.PART) for place, index in resumed.items()}
    if outline.uses("ON ERR CONTINUE") and not (facts.capturable or outline.uses("DELETE")):
        # The ROM goes on at a statement only after a colon. After THEN, it gives report C.
        for place, statement in zip(outline.places, outline.statements, strict=True):
            then = Place(place.line, place.statement + 1)
            if tree.keyword_of(statement) == "IF" and then in entries:
                entries[then] = Routine(Block(then, cfg.Halt(place, "C")))
    flat = flat or facts.enters_anywhere
    return cfg.Graph(Routine(entry, Role.MAIN), entries, outline.data, flat=flat)


class _Builder:
    def __init__(self, facts: Facts) -> None:
        self.facts, self.outline = facts, facts.context.outline
        places = self.outline.places
        self.blocks = {index: Block(places[index], cfg.Jump(None)) for index in facts.reached}
        self.routines: dict[int, Routine] = {}
        self.tables = {keyword: self._table(found) for keyword, found in facts.table.items()}

    def _table(self, targets: set[int]) -> Routine:
        edges = [Edge(self.blocks[index]) for index in sorted(targets)]
        lines = tuple(edge.target.place.line for edge in edges)
        return Routine(Block(cfg.AFTER_ALL, cfg.Table(None, lines), edges), Role.TABLE)

    def block(self, index: int, last_run: Place) -> Block:
        """The block for a statement. Past the end, that is report 0 at the last statement run."""
        if index in self.blocks:
            return self.blocks[index]
        return Block(cfg.AFTER_ALL, cfg.Halt(last_run, "0"))

    def routine(self, index: int, role: Role) -> Routine:
        return self.routines.setdefault(index, Routine(self.blocks[index], role))

    def reentry(self) -> Block:
        """The entry's statement, inside a call for each GO SUB that was under way."""
        entry, places = self.facts.entry, self.outline.places
        block = self.block(entry.first, Place(0))
        for depth, back in reversed(list(enumerate(entry.returns))):
            place = places[max(back - 1, 0)]
            is_first = block is self.blocks.get(entry.first)
            callee = self.routine(entry.first, Role.SUBROUTINE) if is_first else None
            onward = [Edge(self.block(back, place))] if depth in self.facts.reentries else []
            outcomes = (None,) if onward else ()
            call = cfg.Call(place, callee or Routine(block, Role.SUBROUTINE), outcomes)
            block = Block(place, call, onward)
        return block

    def fill(self, index: int) -> None:
        block, statement = self.blocks[index], self.outline.statements[index]
        place = block.place
        onward = Edge(self.block(index + 1, place))
        block.steps = [Step(place, step) for step in _statements(index, self.outline)]
        match statement:
            case tree.Command("IF", (test,)):
                otherwise = Edge(self.block(self.outline.next_line(index), place))
                block.exit, block.edges = cfg.Branch(place, test), [onward, otherwise]
            case tree.Command(keyword) if keyword in LINE_JUMPS:
                self._jump(index, block, statement)
            case tree.Command("RETURN"):
                block.exit = cfg.Return(place)
            case tree.Command("ON ERR CONTINUE") if self.facts.enters_anywhere:
                block.exit, block.edges = cfg.Retry(place), [onward]
            case tree.Command(keyword) if keyword in ENDINGS:
                block.exit = cfg.Halt(place, KEYWORDS[keyword].report)
            case tree.Nonsense():
                block.exit = cfg.Halt(place, "C")
            case tree.For():
                block.exit, block.edges = cfg.ForStart(place, index, statement), [onward]
                if index in self.facts.skipping:
                    block.edges.append(Edge(self._past_loop(index, statement.name)))
            case tree.Next(name) if known := self.facts.nexts.get(index):
                owners = sorted(known.owners.under_way)
                back = [Edge(self.block(i + 1, self.outline.places[i])) for i in owners]
                block.exit = cfg.NextTrip(place, index, name, tuple(owners))
                block.edges = [*back, onward]
            case tree.Next(name):
                block.steps = [Step(place, ops.NextWithoutFor(name))]
                block.exit = cfg.Halt(place, "")
            case _:
                block.edges = [onward]

    def _past_loop(self, index: int, name: str) -> Block:
        places, dialect = self.outline.places, self.outline.dialect
        closing = self.outline.closing_next(index, name)
        if closing is None:
            return Block(places[index], cfg.Halt(places[index], dialect.report_for_lone_for))
        return self.block(closing + 1, places[closing if dialect.counts_statements else index])

    def _jump(self, index: int, block: Block, command: tree.Command) -> None:
        place, calling = block.place, command.keyword == "GO SUB"
        line = command.arguments[0] if command.arguments else tree.Number(0)
        gotos = (place,) if command.keyword == "GO TO" else ()
        cases = self.facts.cases.get(index)
        if cases is None:
            way = self._call(index, None, line) if calling else self.tables["GO TO"].entry
            block.edges = [Edge(way, gotos)]
            block.exit = cfg.Jump(None) if calling else cfg.Dispatch(place, line)
            return
        for target in cases:
            is_call = calling and target in self.blocks
            way = self._call(index, target) if is_call else self.block(target, place)
            block.edges.append(Edge(way, gotos))
        if isinstance(line, tree.Number) and len(cases) == 1:
            block.exit = cfg.Jump(place)
            if calling and next(iter(cases)) in self.blocks:
                call = block.edges[0].target
                block.exit, block.edges = call.exit, call.edges
            return
        block.exit = cfg.Switch(place, line, tuple(cases.values()))
        if command.keyword == "RUN":  # its line is evaluated while the variables are still there
            for edge in block.edges:
                edge.target = cfg.leading_to(edge.target, *block.steps, place=place)
            block.steps = []

    def _call(self, index: int, target: int | None, line: tree.Expr | None = None) -> Block:
        """A GO SUB to a statement or, with no target, to a line that is looked up."""
        routine = self.tables["GO SUB"] if target is None else self.routine(target, Role.SUBROUTINE)
        place, returns = self.outline.places[index], self.facts.returns.get((index, target))
        if not returns:
            return Block(place, cfg.Call(place, routine, (), line))
        # A ZX81 that returns to a line past the end still names the line of the RETURN.
        stays = self.outline.dialect.counts_statements
        onward = self.block(index + 1, place if stays else self.outline.places[max(returns)])
        return Block(place, cfg.Call(place, routine, (None,), line), [Edge(onward)])


def _statements(index: int, outline: Outline) -> list[tree.Statement]:
    """A statement as steps that each set at most one variable."""
    match statement := outline.statements[index]:
        case tree.Print("INPUT", items):
            return _input(items)
        case tree.Command("READ", targets):
            return [tree.Let(target, ops.Read(tree.is_string(target))) for target in targets]
        case tree.Command("LOAD DATA", (title, target)):
            return [tree.Let(target, ops.LoadedArray(tree.is_string(target), title))]
        case tree.Command("SAVE", (title,)) if not outline.dialect.counts_statements:
            # A ZX81 program that saves itself starts again at the next line.
            restart = outline.saved_start(index)
            if isinstance(title, tree.Variable):
                return [tree.Let(tree.Variable(title.name), ops.SavedTitle(True, title, restart))]
            if restart is None:
                return [statement]
            return [tree.Command("SAVE LINE", (title, tree.Number(restart)))]
        case tree.Command(keyword) if keyword and KEYWORDS[keyword].helper:
            return [statement]
        case tree.Let() | tree.Dim() | tree.Print():
            return [statement]
    return []  # it is all exit, or does nothing where it stands


def _input(items: tuple[tree.Item, ...]) -> list[tree.Statement]:
    statements: list[tree.Statement] = []
    prompt: list[tree.Item] = []
    items = tuple(item for item in items if item.kind != ";")
    for count, item in enumerate(items, 1):
        if item.kind in ("ASK", "LINE"):
            target = item.arguments[0]
            is_line, more = item.kind == "LINE", count < len(items)
            answer = ops.Ask(tree.is_string(target), tuple(prompt), is_line, more)
            statements.append(tree.Let(target, answer))
            prompt = []
        else:
            prompt.append(item)
    if prompt or not statements:
        statements.append(tree.Print("INPUT", tuple(prompt)))
    return statements
