"""Long and deep functions are cut where a person would cut them."""

import ast

from playing import digest, play, run_module, unformatted


def numbered(*statements):
    return "\n".join(f"{10 * n} {text}" for n, text in enumerate(statements, 1))


def functions(python):
    return {f.name: f for f in ast.parse(python).body if isinstance(f, ast.FunctionDef)}


def beeps(count):
    return [f"BEEP .1,{pitch}" for pitch in range(count)]


def test_a_long_function_is_cut_at_its_remarks_and_the_title_stays_at_the_head():
    parts = ["REM opening tune", *beeps(25), "REM middle tune", *beeps(25), "REM finale", *beeps(9)]
    python = unformatted(numbered("REM my concert", "CLS", *parts), machine="spectrum").python
    assert list(functions(python)) == ["main", "opening_tune", "middle_tune", "finale"]
    assert "# my concert\n\nfrom " in python


def test_a_short_function_stays_whole():
    source = numbered("CLS", "REM opening", *beeps(20), "REM finale", *beeps(20))
    assert list(functions(unformatted(source, machine="spectrum").python)) == ["main"]


def test_a_loop_that_only_computes_keeps_its_statements_and_its_locals():
    sums = [f"LET s=s+i*{n}" for n in range(30)]
    loop = ["LET s=0", "FOR i=1 TO 9", *sums[:15], "REM more", *sums[15:], "NEXT i", "PRINT s"]
    python = unformatted(numbered(*beeps(40), *loop), machine="spectrum").python
    (found,) = (node for node in ast.walk(ast.parse(python)) if isinstance(node, ast.For))
    assert len(found.body) == 30 and "game." not in ast.unparse(found)
    assert len(functions(python)) > 1


def test_deep_nesting_moves_to_a_function():
    names = "abcd"
    opening = [
        f"FOR {n}=1 TO 2: PRINT {n};: IF {n}=2 THEN GO TO {980 - 10 * i}"
        for i, n in enumerate(names)
    ]
    closing = [f"{980 - 10 * i} BEEP .1,1: NEXT {n}" for i, n in enumerate(names)][::-1]
    source = "\n".join([numbered(*opening, 'PRINT "!";: BEEP .1,2'), *closing])
    python = unformatted(source, machine="spectrum").python
    assert "\n" + "    " * 8 not in python
    assert digest(run_module(python)) == digest(play(source, machine="spectrum", flat=True))


def test_more_loops_than_python_can_nest_need_no_states():
    names = "abcdefghijklmnopqrstuvwx"
    loops = [*(f"FOR {n}=1 TO 1" for n in names), "PRINT a", *(f"NEXT {n}" for n in names[::-1])]
    assert unformatted(numbered(*loops), machine="spectrum").stats["states"] == 0


def test_no_section_ends_between_an_if_and_its_then():
    tests = [f"IF u={n} THEN {': '.join(beeps(6 + n % 2 * 6))}" for n in range(14)]
    python = unformatted(numbered("INPUT u", *tests), machine="spectrum").python
    assert len(functions(python)) > 1 and "Outcome" not in python
