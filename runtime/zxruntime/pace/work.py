"""The work that a statement of Python stands for on the real machine, whatever its operands."""

import math
import sys
from collections import ChainMap, Counter
from collections.abc import Mapping
from types import FrameType, FunctionType, ModuleType

from zxruntime.language.dialects import Dialect
from zxruntime.language.keywords import KEYWORDS
from zxruntime.modules.variables import Variables
from zxruntime.pace.bytecode import CodeStatement, Name
from zxruntime.pace.layout import ProgramLayout, Work, resolve


def _kinds(table: dict[str, str]) -> dict[str, tuple[str, ...]]:
    return {word: tuple(kinds.split()) for words, kinds in table.items() for word in words.split()}


_OPERATORS = {sign: KEYWORDS[sign].work for sign in "+-*/"} | _kinds(
    {
        "//": "divide int",
        "%": "divide int multiply add",
        "**": "power",
        "==": "compare",
        "in": "logic variable compare",
        "& |": "logic",
        "[]": "subscript",
        "format": "format_whole",
    }
)
# The `zx.` functions: each keyword's own, then those for its other forms.
_HELPERS = {k.helper: k.work for k in KEYWORDS.values() if k.helper} | _kinds(
    {
        "char slice set_char set_slice element with_element": "slice",
        "ink paper flash bright inverse over": "colour",
        "input_string input_line prompt": "input",
        "read_string read_int": "read",
        "print_at print_rows": "print at",
        "udg": "function",
        "delay define": "for",
        "wait_for_key wait_for_no_key": "inkey compare",
        "str": "",  # it depends on the number
    }
)
_READ_ITEM = ("statement", "read", "subscript", "variable", "variable", "next")  # READ a(i): NEXT i
_PYTHON_FUNCTIONS: dict[object, tuple[str, ...]] = {
    **{getattr(math, k.math): k.work for k in KEYWORDS.values() if k.math},
    **dict.fromkeys((abs, len, ord, chr), KEYWORDS["ABS"].work),
    **dict.fromkeys((int, round), KEYWORDS["INT"].work),
    **dict.fromkeys((pow, math.pow), KEYWORDS["^"].work),
    **dict.fromkeys((min, max), KEYWORDS["<"].work),
}


class WorkCounter:
    """Counts a statement's work. A function is recognised by identity, and not by its name."""

    def __init__(self, layout: ProgramLayout, dialect: Dialect) -> None:
        self._layout = layout
        zx = sys.modules[f"zxruntime.{dialect.name}"]
        helpers = {getattr(zx, name): work for name, work in _HELPERS.items() if hasattr(zx, name)}
        self._known = {id(known): work for known, work in (helpers | _PYTHON_FUNCTIONS).items()}

    def work_of(self, statement: CodeStatement, frame: FrameType) -> Work:
        """The work of a statement that the frame is about to run."""
        if statement.head:
            return self._next(statement, statement.head, frame)
        if statement.only_passes_control and not self._layout.is_function(statement.code):
            return Counter()
        scope = ChainMap(frame.f_locals, frame.f_globals, frame.f_builtins)
        work = Counter(kind for sign in statement.operators for kind in _OPERATORS.get(sign, ()))
        work["logic"] += max(statement.tests - 1, 0)
        work["for"] += statement.is_for
        if not statement.calls:  # an array that was saved with the program is a call of zx.Array
            work.update(_READ_ITEM * statement.operators.count("item"))
        if statement.stores == 2:  # a swap was three LETs
            work.update(statement=2, variable=2)
        # `x = max(x, 0)` was an IF, whose LET seldom ran.
        is_limit = statement.operands[:1] in ([Name("max")], [Name("min")])
        variables = [] if is_limit else list(statement.targets)
        assigned = self._layout.variable_ranks  # one of these may hold `math.pi`
        values = []
        for operand in statement.operands:
            name, value = resolve(operand, scope) if isinstance(operand, Name) else ("", operand)
            if self._layout.is_own(value):
                if not self._layout.is_function(value.__code__):
                    return self._gosub(statement, scope)
                work["fn"] += 1
            elif id(value) in self._known and (callable(value) or name not in assigned):
                work.update(self._known[id(value)])
            elif isinstance(value, Variables | ModuleType):
                continue
            elif name and not callable(value):
                variables.append(name)
            elif type(value) in (int, float):
                work["number"] += 1
            values.append(value)
        work["variable"] += len(variables)
        work["variable_search"] += self._ranks(variables)
        if statement.targets:
            work["assign"] += len(statement.targets)
            work["assign_string"] += bool(values) and _gives_string(values[0])
        return work

    def _gosub(self, call: CodeStatement, scope: Mapping[str, object]) -> Work:
        """The work of a GO SUB. Its arguments stand for the LETs that came before it."""
        lets = sum(isinstance(operand, int | float | str) for operand in call.operands)
        work = Counter(routine=1, statement=lets, variable=lets, number=lets)
        signs = (sign for sign in call.operators if sign != "==")  # that one tests an outcome
        work.update(kind for sign in signs for kind in _OPERATORS.get(sign, ()))
        for operand in call.operands:
            if isinstance(operand, Name) and callable(value := resolve(operand, scope)[1]):
                work.update(self._known.get(id(value), ()))
        return work

    def _next(self, statement: CodeStatement, head: CodeStatement, frame: FrameType) -> Work:
        work = Counter(next=1, variable_search=self._ranks(statement.targets[:1]))
        scope = ChainMap(frame.f_locals, frame.f_globals)
        match head.operands:
            case [Name() as values] if isinstance(resolve(values, scope)[1], str):
                work.update(slice=1, variable=1)  # a$(i), which the loop's variable stands for
        return work

    def _ranks(self, variables: list[str]) -> int:
        """The other variables that the ROM passes in finding these."""
        return sum(self._layout.variable_ranks.get(name, 0) for name in variables)


def _gives_string(operand: object) -> bool:
    if isinstance(operand, FunctionType):
        return operand.__annotations__.get("return") is str
    return isinstance(operand, str)
