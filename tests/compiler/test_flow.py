"""The dataflow solver, and a statement's successors before analysis."""

import pytest
from playing import unformatted

from zxbas2py.analysis.worklist import solve
from zxbas2py.ir.outline import Outline
from zxbas2py.sources import read_programs
from zxbas2py.syntax.parser import Parser


def test_the_solver_goes_round_cycles_and_takes_in_new_nodes():
    edges = {"a": "b", "b": "cd", "c": "a", "d": ""}
    ancestors = {node: set() for node in edges}

    def visit(node):
        for target in edges[node]:
            if new := (ancestors[node] | {node}) - ancestors[target]:
                ancestors[target] |= new
                yield target

    solve("a", visit)
    assert ancestors == dict.fromkeys("abcd", set("abc"))


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        ("CLS", [2]),
        ("IF a THEN CLS", [2, 3]),
        ("GO TO 35", [3]),
        ("GO TO 99", []),
        ("GO TO a", []),
        ("GO SUB 40", [2, 3]),
        ("RUN", [0]),
        ("RETURN", []),
        ("STOP", []),
    ],
)
def test_successors_go_by_the_text_alone(statement, expected):
    listing = f"10 CLS\n20 {statement}\n30 CLS\n40 CLS\n"
    (program,) = read_programs(listing.encode(), "a.bas", machine="spectrum")
    outline = Outline(list(map(Parser(program.dialect).line, program.lines)), program.dialect)
    assert outline.successors(1) == expected


def test_a_loop_over_subroutines_is_a_match():
    listing = """10 LET g=0
20 LET g=g+1: FOR l=100 TO 80+20*g STEP 20: GO SUB l: NEXT l
30 IF g<>3 THEN GO TO 20
40 STOP
100 PRINT 1
110 RETURN
120 PRINT 2
130 RETURN
140 PRINT 3
150 RETURN"""
    assert "match l:" in unformatted(listing).python
