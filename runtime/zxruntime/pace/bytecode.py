"""The statements of a code object, read from its bytecode.

This is the only file that knows CPython's opcodes. It goes by their names, which differ between
versions mostly in their endings. An opcode that it does not know costs nothing, so
tests/pace/test_bytecode.py fails on a Python that has a new one.
"""

import dis
from collections.abc import Callable, Iterator
from itertools import pairwise
from types import CodeType
from typing import NamedTuple

_VARIABLE_SCOPES = ("FAST", "GLOBAL", "DEREF", "NAME")
_CONSTANTS = ("LOAD_CONST", "LOAD_SMALL_INT", "LOAD_COMMON_CONSTANT")
# Opcodes that belong to no statement, whichever row they carry.
_BOOKKEEPING = ("RESUME", "MAKE_CELL", "COPY_FREE_VARS", "NOT_TAKEN", "EXTENDED_ARG")
# The prefixes of the opcodes that can end a statement.
_FINAL = ("STORE_", "DELETE_", "POP_", "JUMP_", "RETURN_", "RAISE_", "END_", "NOP")
# Opcodes whose source span covers all their operands, so that its rows are in one statement.
_ENCLOSING = ("CALL", "BINARY_", "COMPARE_", "CONTAINS_", "BUILD_")

# The operators that have an opcode of their own, in the spelling of `CodeStatement.operators`.
_OPERATORS = {
    **dict.fromkeys(("BINARY_SUBSCR", "STORE_SUBSCR", "BINARY_SLICE", "STORE_SLICE"), "[]"),
    **dict.fromkeys(("FORMAT_VALUE", "FORMAT_SIMPLE", "FORMAT_WITH_SPEC"), "format"),
    "COMPARE_OP": "==",
    "UNARY_NEGATIVE": "-",
}


class Name(NamedTuple):
    """A name that is read, with the attributes taken from it: `x`, `game.x` or `math.sin`."""

    root: str
    attributes: tuple[str, ...] = ()


class CodeStatement:
    """A simple statement or the head of a compound one, however many rows it fills.

    A `for` makes two: its head, which runs once, and its NEXT, which runs after each trip.
    """

    def __init__(self, code: CodeType, row: int, entry: range) -> None:
        self.code, self.row = code, row  # its first row
        # The offsets of its first instruction and any prefix. A line event elsewhere in the
        # statement only says that it has reached another of its rows.
        self.entry = entry
        self.operands: list[object] = []  # Names and constants, in the order of their evaluation
        self.operators: list[str] = []  # as Python writes them; every comparison is "=="
        self.targets: list[str] = []  # the variables and fields that it assigns
        self.stores = 0  # those, and the elements that it assigns
        self.tests = 0  # its conditional jumps
        self.calls = False
        self.returns = False  # the value that it computes, and not a constant
        self.is_for = False
        self.head: CodeStatement | None = None  # for a NEXT, its `for`
        self.loop_end = 0  # for a NEXT, the offset that follows the body

    @property
    def only_passes_control(self) -> bool:
        """True for the likes of `pass`, `break` and `return x`, which compute nothing."""
        return not (self.operators or self.targets or self.tests or self.calls or self.is_for)

    def repeats(self, other: "CodeStatement") -> bool:
        """True if this is a NEXT, and the other is in its loop or is the NEXT itself."""
        return self.code is other.code and self.entry.start <= other.entry.start < self.loop_end

    def add(self, instruction: dis.Instruction, previous: dis.Instruction) -> None:
        name, value = instruction.opname, instruction.argval
        action, _, scope = name.partition("_")
        self.stores += name.count("STORE_")
        if action in ("LOAD", "STORE") and scope.startswith(_VARIABLE_SCOPES):
            self._add_variables(name, value if isinstance(value, tuple) else (value,))
        elif name in _CONSTANTS:
            self.operands += _constants(value)
        elif name in ("LOAD_ATTR", "LOAD_METHOD"):
            owner = self.operands[-1] if self.operands else None
            if isinstance(owner, Name) and previous.opname.startswith(("LOAD_", "COPY")):
                self.operands[-1] = Name(owner.root, (*owner.attributes, value))
        elif name == "STORE_ATTR":
            self.targets.append(value)
        elif name == "COPY" and value == 2:  # BASIC repeats what `a[i] += 1` and `1 < n < 9` copy
            self.operands += self.operands[-1:]
        elif name == "BINARY_OP":
            self.operators.append(instruction.argrepr.removesuffix("="))
        elif name == "CONTAINS_OP":  # `x in (1, 2, 3)` was `x=1 OR x=2 OR x=3`
            self.operators += ["=="] + ["in"] * (len(_constants(previous.argval)) - 1)
        elif name == "BUILD_LIST":  # `any([a, b])` was `a OR b`
            self.operators += ["|"] * (value - 1)
        elif name == "LIST_EXTEND":  # a list of constants was a loop that READ them
            self.operators += ["item"] * len(_constants(previous.argval))
        elif name == "LIST_APPEND" and value == 1 and previous.opname in _CONSTANTS:
            self.operators.append("item")  # from Python 3.14, each item of a list of over 30
        elif name in _OPERATORS:
            self.operators.append(_OPERATORS[name])
        elif action == "CALL" and "INTRINSIC" not in name:
            self.calls = True
        elif "JUMP" in name and "_IF_" in name:
            self.tests += 1
        elif name == "RETURN_VALUE" and previous.opname not in _CONSTANTS:
            self.returns = True

    def _add_variables(self, opname: str, names: tuple[str, ...]) -> None:
        """Note an instruction's loads and stores. STORE_FAST_LOAD_FAST and its like have two."""
        actions = [word for word in opname.split("_") if word in ("LOAD", "STORE")]
        for action, name in zip(actions, names, strict=False):
            if action == "STORE":
                self.targets.append(name)
            else:
                self.operands.append(Name(name))


def _constants(value: object) -> list[object]:
    """The literals that Python has folded into one constant."""
    if isinstance(value, slice):
        return [value.start, value.stop]
    return list(value) if isinstance(value, tuple | frozenset) else [value]


def statements_of(code: CodeType, first_row: Callable[[int], int | None]) -> list[CodeStatement]:
    """In the order of the code. `first_row` gives the start of a row's statement, if it is known.

    Statements on one row count as one, since a tracer cannot tell which of them run.
    """
    instructions = list(_instructions(code))
    joined = _joined_rows(instructions)
    statements: list[CodeStatement] = []
    with_comprehension = None  # from Python 3.12 its loop is inline, but is no NEXT
    for previous, instruction in pairwise([instructions[0], *instructions]):
        entry = range(previous.offset + 2 if statements else 0, instruction.offset + 2, 2)
        row = (instruction.positions and instruction.positions.lineno) or 0
        row = first_row(row) or joined.get(row, row)
        if not statements or (
            row not in (0, statements[-1].row) and previous.opname.startswith(_FINAL)
        ):
            statements.append(CodeStatement(code, row, entry))
        statement = statements[-1]
        if instruction.opname == "LOAD_FAST_AND_CLEAR":
            with_comprehension = statement
        elif instruction.opname == "FOR_ITER" and statement is not with_comprehension:
            statement.is_for = True
            statements.append(CodeStatement(code, statement.row, entry))
            statements[-1].head, statements[-1].loop_end = statement, instruction.argval
        else:
            statement.add(instruction, previous)
    return statements


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    """The instructions that stand for the source, without what only some versions of Python add."""
    listed = [each for each in dis.get_instructions(code) if each.opname not in _BOOKKEEPING]
    skip_to = 0
    for at, (each, following) in enumerate(pairwise([*listed, listed[-1]])):
        if _loads_builtin(each):
            # From 3.14, `any(x for ...)` and its like are compiled as a loop, and again as a call.
            if following.opname == "IS_OP":
                skip_to = max(skip_to, listed[at + 2].argval)
        elif each.offset >= skip_to and following.opname != "CALL_KW":  # the keywords' names
            yield each


def _loads_builtin(instruction: dis.Instruction) -> bool:
    """LOAD_COMMON_CONSTANT gives a builtin's number in 3.14, and a builtin or a literal in 3.15."""
    value = instruction.argval
    is_literal = instruction.argrepr == repr(value) and not callable(value)
    return instruction.opname == "LOAD_COMMON_CONSTANT" and not is_literal


def _joined_rows(instructions: list[dis.Instruction]) -> dict[int, int]:
    """For each further row of an expression that fills several, the expression's first row."""
    continued: set[int] = set()
    for instruction in instructions:
        span = instruction.positions
        if span and span.lineno and span.end_lineno and instruction.opname.startswith(_ENCLOSING):
            continued.update(range(span.lineno + 1, span.end_lineno + 1))
    first_rows: dict[int, int] = {}
    for row in sorted(continued):
        first_rows[row] = first_rows.get(row - 1, row - 1)
    return first_rows
