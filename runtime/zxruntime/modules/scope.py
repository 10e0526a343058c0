"""A module's variables and FNs by their BASIC names, through what the module declares."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from types import CodeType, FrameType
from typing import TYPE_CHECKING, Any

from zxruntime.machines.base import Machine
from zxruntime.modules.frames import game_calls
from zxruntime.modules.module import Module
from zxruntime.modules.program import State
from zxruntime.modules.python_names import NUMBERS, basic_name, find
from zxruntime.modules.variables import LOOP_PARTS, Variables, declarations, field_types
from zxruntime.values.arrays import Array, nested
from zxruntime.values.loops import LoopVariable
from zxruntime.values.reports import Report

if TYPE_CHECKING:
    from zxruntime.values.evaluator import Evaluator

_PLACES_PER_LINE = 1000  # a "loop" field holds its FOR's line times this, plus its statement


class ModuleScope:
    def __init__(self, module: Module, machine: Machine) -> None:
        self.module, self.program, self.machine = module, module.program, machine
        declared_class = self.program.variables
        self.variables = (declared_class or Variables)()
        # The first arguments of each function that the runtime calls.
        self.arguments: tuple[Variables, ...] = (self.variables,) if declared_class else ()
        self._declared = declarations(self.variables)
        self._fields = {(d.name, d.part): field for field, d in self._declared.items()}
        # Loaded variables that have no field. The machine would keep them, and save them again.
        self._unused: dict[str, Any] = {}
        self._unused_loops: dict[str, LoopVariable] = {}
        # Each FN by its name, and the names of its parameters by its code.
        self._functions: dict[str, tuple[State, list[str]]] = {}
        self._parameters: dict[CodeType | None, list[str]] = {}
        for heading, function in self.program.functions.items():
            name, *parameters = re.findall(r"[a-z]\$?", heading.lower())
            self._functions[name] = function, parameters
            self._parameters[getattr(function, "__code__", None)] = parameters

    @cached_property
    def evaluator(self) -> "Evaluator":
        """The evaluator for VAL, which sees only the declared names."""
        return self.machine.evaluator(self)

    @cached_property
    def typed_evaluator(self) -> "Evaluator":
        return self.machine.evaluator(TypedScope(self))

    # Reading

    def lookup(self, name: str) -> Any:
        """A variable's value, or None. Directly inside a FN, its parameters come first."""
        if self._functions and name in (arguments := self.function_arguments(innermost=True)):
            return arguments[name]
        if field := self._fields.get((name, None)):
            return getattr(self.variables, field, None)
        return self._unused.get(name, self.program.constants.get(name))

    def undeclared(self) -> dict[str, Any]:
        """The fields that are set and have no BASIC name."""
        return {f: value for f, value in vars(self.variables).items() if f not in self._declared}

    def all(self) -> dict[str, Any]:
        """The variables that are set, in the order in which they were made."""
        found = {**self.program.constants, **self._unused}
        for field, value in vars(self.variables).items():
            declared = self._declared.get(field)
            if declared and not declared.part:
                found[declared.name] = value
        return found

    def stored(self) -> dict[str, Any]:
        """The variables as the machine stores them: a FOR's variable comes with its loop."""
        found = self.all()
        for name, value in found.items():
            if (name, "loop") in self._fields:
                found[name] = self._with_loop(name, value)
            elif loop := self._unused_loops.get(name):
                found[name] = loop._replace(value=value)
        return found

    def _with_loop(self, name: str, value: float) -> float | LoopVariable:
        fields = [self._fields.get((name, part), "") for part in LOOP_PARTS]
        if not all(hasattr(self.variables, field) for field in fields):
            return value
        limit, step, place = (getattr(self.variables, field) for field in fields)
        line, statement = divmod(place, _PLACES_PER_LINE)
        if self.machine.dialect.counts_statements:  # it stores the place that NEXT goes back to
            return LoopVariable(value, limit, step, line, statement + 1)
        return LoopVariable(value, limit, step, line + 1)

    def missing(self, error: Exception) -> Report | None:
        """The report, if a Python error means that one of the program's variables is unset."""
        if isinstance(error, AttributeError) and error.obj is self.variables and error.name:
            if declared := self._declared.get(error.name):
                return Report("1" if declared.part else "2", declared.name)
            if kind := field_types(self.variables).get(error.name):
                return Report("2", self._shown(error.name, is_string=kind in (str, "str")))
        is_local = isinstance(error, UnboundLocalError) or "free variable" in str(error)
        if isinstance(error, NameError) and is_local:
            quoted = re.search(r"'(\w+)'", str(error))
            return Report("2", self._shown(quoted[1] if quoted else ""))
        return None

    def _shown(self, python: str, *, is_string: bool = False) -> str:
        """The BASIC name of an unset local or plain field, or as near as its spelling allows."""
        kinds = (str,) if is_string else (int, str, Array)
        spelt = next(filter(None, (basic_name(python, kind) for kind in kinds)), None)
        return self.program.basic_names.get(python) or spelt or python

    # Changing

    def forget(self) -> None:
        vars(self.variables).clear()
        self._unused.clear()
        self._unused_loops.clear()

    def set(self, values: Mapping[str, Any]) -> None:
        """Take variables that have been loaded, or that machine code has changed."""
        for name, loaded in values.items():
            value = self._as_held(loaded)
            field = self._fields.get((name, None))
            if isinstance(value, LoopVariable):
                self._set_loop(name, value)
                value = value.value
            if not field:
                self._unused[name] = value
            elif lists := self._declared[field].lists:
                setattr(self.variables, field, nested(value, characters=lists == "characters"))
            else:
                setattr(self.variables, field, value)

    def _as_held(self, value: Any) -> Any:
        """A loaded value, with its numbers as this run's arithmetic holds them."""
        number = self.machine.arithmetic.number
        if isinstance(value, Array):
            return Array(*value.sizes, values=map(number, value.values))
        if isinstance(value, LoopVariable):
            now, limit, step, line, statement = value
            return LoopVariable(number(now), number(limit), number(step), line, statement)
        return number(value) if isinstance(value, NUMBERS) else value

    def _set_loop(self, name: str, loop: LoopVariable) -> None:
        self._unused_loops[name] = loop
        if self.machine.dialect.counts_statements:
            place = loop.line * _PLACES_PER_LINE + loop.statement - 1
        else:
            place = (loop.line - 1) * _PLACES_PER_LINE + 1
        for part, value in zip(LOOP_PARTS, (loop.limit, loop.step, place), strict=True):
            if field := self._fields.get((name, part)):
                setattr(self.variables, field, value)

    # FN

    def call(self, name: str, arguments: Sequence[Any]) -> Any:
        if name not in self._functions:
            raise Report("P", f"FN {name}")
        function, parameters = self._functions[name]
        if [p.endswith("$") for p in parameters] != [isinstance(a, str) for a in arguments]:
            raise Report("Q")
        return function(*self.arguments, *arguments)

    def function_arguments(self, *, innermost: bool = False) -> dict[str, Any]:
        """The arguments of the innermost FN under way, which `innermost` limits to this call."""
        for frame in game_calls():
            code = frame.f_code
            if (names := self._parameters.get(code)) is not None:
                found: dict[str, Any] = {}
                locals_ = code.co_varnames[len(self.arguments) :]
                for name, local in zip(names, locals_, strict=False):
                    found.setdefault(name, frame.f_locals[local])
                return found
            if innermost and not code.co_name.startswith("<"):
                break
        return {}


class TypedScope:
    """The names that a player can type, which also include locals and undeclared fields."""

    def __init__(self, scope: ModuleScope, ended_calls: Sequence[FrameType] = ()) -> None:
        self._scope, self._ended_calls, self.call = scope, ended_calls, scope.call

    def lookup(self, name: str) -> Any:
        return next((value for value in self._candidates(name) if value is not None), None)

    def _candidates(self, name: str) -> Iterator[Any]:
        scope, renamed = self._scope, self._scope.program.basic_names
        yield scope.function_arguments(innermost=True).get(name)
        innermost: dict[CodeType, FrameType] = {}  # a call hides the outer calls of its routine
        for call in (*game_calls(), *self._ended_calls):
            innermost.setdefault(call.f_code, call)
        for code, call in innermost.items():
            if code.co_name != "<module>" and not scope.module.is_expression(code):
                yield find(name, call.f_locals, renamed)
        yield scope.lookup(name)
        yield find(name, scope.undeclared(), renamed)
