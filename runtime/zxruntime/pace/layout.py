"""Where each statement and variable lay in the real machine's memory, which the ROM searches."""

from collections import Counter
from collections.abc import Iterator, Mapping
from types import CodeType, FunctionType, ModuleType
from typing import TypeGuard

from zxruntime.formats.lines import Place
from zxruntime.language.dialects import Dialect
from zxruntime.modules.module import Module
from zxruntime.modules.variables import Variables
from zxruntime.pace.bytecode import CodeStatement, Name, statements_of

# An amount of each kind of work. `prices.py` says what one unit of each costs.
Work = Counter[str]

# Guesses for a program with no markers, where a line holds several statements:
_STATEMENTS_A_LINE = 2
_LONGEST_THEN = 5  # a test that skips more statements than this has taken a GO TO


def resolve(name: Name, scope: Mapping[str, object]) -> tuple[str, object]:
    """The variable or field that a name reads, and its value. What a module holds has no name."""
    variable, value = name.root, scope.get(name.root)
    for attribute in name.attributes:
        if isinstance(value, ModuleType):
            variable, value = "", getattr(value, attribute, None)
        elif isinstance(value, Variables):
            variable, value = attribute, vars(value).get(attribute)
    return variable, value


class ProgramLayout:
    """Each statement's BASIC place: from the line markers, or else from the order of the code."""

    def __init__(self, module: Module, dialect: Dialect) -> None:
        self._module = module
        self._statements: dict[int, list[CodeStatement]] = {}  # by `id`, since code is slow to hash
        self.places: dict[CodeStatement, Place] = {}  # not for a FN's, or the reader's own
        program = module.program
        self._line_numbers = {*program.data, *(n for n in program.lines if isinstance(n, int))}
        # Variables lie in the order in which they were made.
        targets = [name.rstrip("$").upper() for name in program.constants]
        targets += (name for statement in self._walk() for name in statement.targets)
        self.variable_ranks = {name: rank for rank, name in enumerate(dict.fromkeys(targets))}

        self._has_markers = bool(self.places)
        self._line_count: float = program.line_count
        self._then_length = 0  # the lines that a false IF may skip
        if not self._has_markers:
            self._number_statements()
            several = dialect.counts_statements
            self._then_length = _LONGEST_THEN if several else 1
            if not self._line_count:
                self._line_count = len(self.places) / (_STATEMENTS_A_LINE if several else 1)

    def statements(self, code: CodeType) -> list[CodeStatement]:
        if id(code) not in self._statements:
            marked = self._module.source_map(code).marked
            found = statements_of(code, lambda row: (line := marked(row)) and line.rows.start)
            self._statements[id(code)] = found
            if not self._module.is_expression(code):
                self._read_markers(found)
        return self._statements[id(code)]

    def _read_markers(self, statements: list[CodeStatement]) -> None:
        """Give statements their places, last first, since a NEXT's depends on its loop's body."""
        marked = self._module.source_map(statements[0].code).marked
        for statement in reversed(statements):
            if not (line := marked(statement.row)) or not (place := line.place):
                continue
            self._line_numbers.update(end[0] for end in (place, line.closed_by or place))
            if statement.head and line.closed_by:
                place = line.closed_by
            elif statement.head:
                body = (self.places.get(s, place) for s in statements if statement.repeats(s))
                place = _after(max(body))
            if statement.head or not statement.only_passes_control:
                self.places[statement] = place

    def _walk(self) -> Iterator[CodeStatement]:
        """The program's statements, with each routine's where it is first mentioned."""
        program = self._module.program
        methods = vars(program.variables).values() if program.variables else ()
        roots = [program.main, *program.lines.values(), *methods]
        waiting: list[Iterator[object]] = [iter(roots)]
        while waiting:
            item = next(waiting[-1], waiting)
            if item is waiting:
                waiting.pop()
            elif isinstance(item, CodeStatement):
                yield item
            elif self.is_own(item) and id(item.__code__) not in self._statements:
                waiting.append(self._contents(item))

    def _contents(self, function: FunctionType) -> Iterator[object]:
        """Each statement of a function, after whatever globals it mentions."""
        for statement in self.statements(function.__code__):
            for operand in statement.operands:
                if isinstance(operand, Name) and operand.root in function.__globals__:
                    yield resolve(operand, function.__globals__)[1]
            yield statement

    def _number_statements(self) -> None:
        """Give each statement a line to itself. The translator writes `main` first."""
        main = getattr(self._module.program.main, "__code__", None)

        def order(statement: CodeStatement) -> tuple[bool, str, int, int]:
            code = statement.code
            offset = statement.loop_end - 1 if statement.head else statement.entry.start
            return code is not main, code.co_filename, code.co_firstlineno, offset

        working = [
            statement
            for statements in self._statements.values()
            for statement in statements
            if statement.head or not statement.only_passes_control
            if not self.is_function(statement.code)
        ]
        self.places = {s: (line, 1) for line, s in enumerate(sorted(working, key=order))}
        self._line_numbers = set(range(len(working)))

    def is_own(self, value: object) -> TypeGuard[FunctionType]:
        """True for a function of the program's, and not the runtime's or a library's."""
        return isinstance(value, FunctionType) and self._module.owns(value.__globals__)

    def is_function(self, code: CodeType) -> bool:
        """True for a FN. With no markers, that is any function that only returns a value."""
        if self._has_markers:
            return self._module.is_expression(code)
        first, *others = self.statements(code)
        return first.returns and not (others or first.only_passes_control)

    def search_for(self, statement: CodeStatement) -> Work:
        """The work of the ROM's search: for the line from the start, then for the statement."""
        line, number = self.places.get(statement, (0, 1))
        # Lines that left no code, such as REMs, are taken to be spread evenly among the rest.
        lines = self._line_numbers
        share = sum(other < line for other in lines) / max(len(lines), 1)
        passed = round(share * (self._line_count or len(lines)))
        return Counter(line_search=passed, statement_search=number - 1)

    def passage(self, source: CodeStatement, target: CodeStatement) -> Work:
        """The work of passing from one statement that has a place to another, and starting it."""
        here, there = self.places[source], self.places[target]
        work = Counter(statement=0 if target.head else 1)
        if source.head and source.repeats(target):
            return work + self.search_for(source.head)
        if here == there and (source.code is not target.code or source.row < target.row):
            return Counter()  # one BASIC statement in several of Python's
        following = [_after(here)]
        if source.tests:  # a false IF goes on at the next line
            following += [(here[0] + 1 + n, 0) for n in range(self._then_length + 1)]
        before = max((place for place in self.places.values() if place < there), default=(-1, 0))
        if any(before < place <= there for place in following):
            return work
        return work + Counter(jump=1) + self.search_for(target)


def _after(place: Place) -> Place:
    line, statement = place
    return line, statement + 1
