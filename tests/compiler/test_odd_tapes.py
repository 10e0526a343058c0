"""What only a tape can hold: saved variables, and line numbers that repeat or fall.

The programs also have what `tangles` leaves out: nested FN, VAL, variables in DATA, and jumps to a
range of lines.
"""

import random
import re
from dataclasses import replace
from unittest import mock

import pytest
from playing import digest, run_module

from zxbas2py import pipeline
from zxbas2py.options import Options
from zxbas2py.sources import read_programs
from zxruntime.formats import variables as saved_variables
from zxruntime.language.dialects import SPECTRUM
from zxruntime.values.arrays import Array, StringArray
from zxruntime.values.strings import FixedString

SCRIPT = {"max_waits": 25, "inputs": ["2", "1", "b+1", "1", "x"], "keys": ["d", "", "2"] * 6}
SAVED = {"a": 1, "b": 2, "x": 0.5, "i": 1, "total": 3, "a$": "abc", "e$": "b+x"}
SAVED |= {"b$": FixedString("xyz"), "c$": StringArray(2, 2, values=["ab", "cd"])}
SAVED |= {"v()": Array(3, values=[1, 2, 0.25])}


class OddTape:
    """Every jump passes a PAUSE, so the script's `max_waits` ends the run."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.numbers = list(range(10, self.pick(40, 70, 170), 10))

    def pick(self, *choices):
        return self.random.choice(choices)

    def number(self, functions="fg", depth=2):
        if depth == 0 or self.random.random() < 0.35:
            return self.pick(*"abxiab0123", ".5", "total", "LEN a$", "v(2)")
        a, b = (self.number(functions, depth - 1) for _ in range(2))
        return self.pick(
            f"({a}{self.pick('+', '-', ' AND ', ' OR ', '<', '=')}{b})",
            f"INT ({a}/2)",
            f"v(1+({a}>1))",
            f"({self.text()}>{self.text()})",
            self.pick("VAL e$", "INT (RND*3)", "CODE INKEY$/50"),
            *(f"FN {name}({a})" for name in functions),
        )

    def text(self):
        return self.pick("a$", "b$", "c$(1)", '""', "b$(2 TO )", "(a$ AND a)", "INKEY$")

    def target(self):
        line = self.pick(*self.numbers) + self.pick(0, 0, -2, 1)
        return f"{line}{self.pick('', '', '+10*a', '+b', '+INT (RND*25)', '+(20 AND a>1)')}"

    def statement(self):
        number = self.number()
        return self.pick(
            f"LET {self.pick('a', 'b', 'x', 'i', 'total', 'v(2)')}={number}",
            f"LET {self.pick('a$', 'b$', 'c$(1)', 'b$(2 TO 3)')}={self.text()}",
            f"PRINT {number};{self.text()};",
            f"IF {number} THEN PRINT {self.number()};",
            f"IF {number} THEN {self.pick('RETURN', 'PAUSE 1: GO TO ' + self.target())}",
            f"PAUSE 1: {self.pick('GO TO', 'GO SUB')} {self.target()}",
            f"FOR i={number} TO {self.number(depth=1)}: PRINT i;: PAUSE 1: NEXT i",
            f"DATA {number}: READ {self.pick('a', 'v(1)')}",
            self.pick("INPUT a", "INPUT b,x", "DIM v(3)", "DIM b$(3)", f"RESTORE {self.target()}"),
        )

    def program(self):
        rows = [f"{n} {self.statement()}: {self.statement()}: REM note{n}." for n in self.numbers]
        rows.append(f"900 DEF FN f({self.pick(*'xai')})={self.number('g')}")
        rows.append(f"910 DEF FN g({self.pick(*'xbi')})={self.number('')}")
        [program] = read_programs("\n".join(rows).encode(), "odd.bas", machine="spectrum")
        lines = list(program.lines)
        for _ in range(self.pick(0, 0, 1, 3)):
            at = self.random.randrange(len(lines))
            lines[at] = replace(lines[at], number=self.pick(0, *self.numbers))
        variables = saved_variables.encode(SAVED, SPECTRUM)
        start = self.pick(0, 0, *self.numbers)
        return replace(program, lines=tuple(lines), variables=variables, start=start)


def python_of(program, *, blind, exact):
    """If `blind`, it has a state for each block and every guard."""
    analyse = pipeline.analyse
    with mock.patch.multiple(
        pipeline, formatted=str, analyse=lambda *given, **_: analyse(*given, enters_anywhere=blind)
    ):
        options = Options(flat=blind, exact=exact)
        return pipeline.compile_program(program, options, source_name="odd.tap").python


@pytest.mark.parametrize("seed", [*range(40), 244])
def test_an_odd_tape_keeps_its_behaviour_and_its_rems(seed):
    tape = OddTape(seed)
    program, exact = tape.program(), seed % 3 == 0
    python, plain = (python_of(program, blind=blind, exact=exact) for blind in (False, True))
    assert digest(run_module(python, SCRIPT)) == digest(run_module(plain, SCRIPT))
    kept = re.findall(r"note(\d+)[.(]", python)  # as a comment, or as a function's name
    assert set(map(int, kept)) == set(tape.numbers)
