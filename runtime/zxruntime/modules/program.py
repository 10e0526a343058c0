"""What a module declares about itself."""

import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

from zxruntime.machines.base import Machine
from zxruntime.modules.variables import Variables

State = Callable[..., Any]
"""A function that returns the next state, or None. It takes the variables, if there are any."""
Data = dict[int, list[float | str | Callable[..., float | str]]]
"""The type of a module's DATA: the items of each line."""
Functions = dict[str, Callable[..., float | str]]
"""The type of a module's FUNCTIONS: each FN, by its heading."""


class Program:
    """All that the runtime needs to know of a module. Each machine has a subclass."""

    machine: ClassVar[type[Machine]]

    def __init__(
        self,
        main: State,
        variables: type[Variables] | None = None,
        *,
        data: Mapping[int, Sequence[Any]] | None = None,
        lines: Mapping[Any, State] | None = None,
        functions: Mapping[str, Callable[..., Any]] | None = None,
        hidden_names: str = "",
        live_names: Mapping[Any, str] | None = None,
        constants: Mapping[str, Any] | None = None,
        basic_names: Mapping[str, str] | None = None,
        image: str | None = None,
        next_programs: Sequence[str] = (),
        exact: bool = False,
        float_answers: bool = False,
        line_count: int = 0,
        keys: Mapping[str, str] | None = None,
        issue_2: bool = False,
        code_sees_variables: bool = True,
    ) -> None:
        """If there is a class of `variables`, each function given here takes its instance first.

        `data` has the DATA items of each line. An item that is a function is called when read.
        `lines` has the state for each line, or (line, statement), that can be entered from outside.
        `functions` has each FN that VAL may call, by its heading, such as `"a(x,s$)"`.
        `hidden_names` lists the variables that an answer to INPUT cannot name, such as `"i m a()"`.
        `live_names` lists those that it can name all the same, during a statement. A `;`
        moves on to the next answer of the same INPUT.
        `constants` has the variables that never change, by their BASIC names: `{"w": WIDTH}`.
        `basic_names` has the BASIC name of each renamed variable, such as `{"score": "sc"}`.
        `image` holds the bytes that the program can see: itself, and the rest of its tape.
        `next_programs` names the files, beside the game, of the further programs on that tape.
        `exact` computes in the machine's five-byte numbers.
        `float_answers` makes a fraction from INPUT or VAL a float, and not a five-byte number.
        `line_count` is the number of BASIC lines, which slow every jump on the real machine.
        `keys` has the keys that the game tests, by what they do: `{"left": "o 5"}`. The arrows
        press the first for "up", "down", "left", "right" and "fire". The help page lists them all.
        `issue_2` gives a player the early Spectrum board, whose keyboard ports rest at 255.
        `code_sees_variables` is False if not all are declared, so machine code must not need them.
        """
        if not callable(main):
            raise TypeError(f"a Program starts with a function, not {main!r:.40}")
        if variables and not (isinstance(variables, type) and issubclass(variables, Variables)):
            raise TypeError(f"expected a subclass of zx.Variables, not {variables!r:.40}")
        self.main, self.variables = main, variables
        self.data, self.lines, self.functions = data or {}, lines or {}, functions or {}
        self.hidden_names, self.live_names = hidden_names, live_names or {}
        self.constants, self.basic_names = constants or {}, basic_names or {}
        self.image, self.next_programs = image, next_programs
        self.exact, self.float_answers, self.line_count = exact, float_answers, line_count
        self.keys, self.issue_2 = keys or {}, issue_2
        self.code_sees_variables = code_sees_variables
        if not isinstance(self.keys, Mapping) or not all(
            isinstance(text, str) for pair in self.keys.items() for text in pair
        ):
            raise TypeError(
                f'expected keys such as {{"left": "o", "right": "p"}}, not {keys!r:.40}'
            )
        self.namespace: dict[str, Any] = sys._getframe(1).f_globals  # of the declaring file
