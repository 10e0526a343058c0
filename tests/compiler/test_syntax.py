"""What a syntax error says."""

import subprocess
import sys

import pytest
from playing import play, unformatted

from zxbas2py import TranslationError


def error(source, machine="spectrum"):
    with pytest.raises(TranslationError) as caught:
        unformatted(source, machine=machine)
    return str(caught.value)


@pytest.mark.parametrize(
    ("statement", "expected", "under_caret"),
    [
        ("LET a=(1+2", "expected an operator or ')'", ""),
        ("LET a=*2", "expected an expression", "*2"),
        ("IF a PRINT 1", "THEN", "PRINT 1"),
        ("FOR i=1 STEP 2", "TO", "STEP 2"),
        ('LET a="x"', "expected a number, not a string", '"x"'),
        ('PRINT "a"+1', "expected a string, not a number", "1"),
        ('PRINT "open', "no closing quote", '"open'),
        ("POKE 1", "expected two values after POKE", "1"),
        ('LET name$="x"', "must be one letter", 'name$="x"'),
        ("PRINT a(1 TO 2)", "only a string's last subscript", "TO 2)"),
        ("READ 1", "expected a variable", "1"),
        ("PRINT 1e39", "too big", "1e39"),
        ('PRNT "a"', "did you mean PRINT?", 'PRNT "a"'),
        ("a=1", "did you mean LET a?", "a=1"),
        ("IF a THN STOP", "did you mean THEN?", "STOP"),
    ],
)
def test_an_error_shows_the_line_a_caret_and_what_was_expected(statement, expected, under_caret):
    heading, text, caret, _ = error(f"10 PRINT 0\n20 {statement}").splitlines()
    assert heading.startswith("line 20 (row 2 of the file): ")
    assert expected in heading
    assert text[caret.index("^") :] == under_caret


def test_every_bad_line_is_reported_at_once():
    message = error("10 LET\n20 PRINT 1\n30 GO TO\n40 NEXT")
    assert [f"line {n} " in message for n in (10, 20, 30, 40)] == [True, False, True, True]
    assert "3 lines fail" in message


def test_the_zx81_has_one_statement_a_line_and_no_prompts():
    assert "the end of the statement" in error("10 CLS:CLS", "zx81")
    assert "one variable and no prompt" in error('10 INPUT "N";A', "zx81")


def test_keep_going_gives_report_c_where_the_bad_statement_is_reached():
    source = '10 PRINT "a"\n20 PRINT "b": LET =: PRINT "c"'
    assert "report C" in unformatted(source, keep_going=True).warnings[0]
    assert play(source, keep_going=True)["report"] == {"code": "C", "line": 20, "statement": 2}


def test_the_grammar_has_no_conflicts_and_needs_no_docstrings():
    code = (
        "from ply import yacc; from zxbas2py.syntax.grammar import Grammar;"
        "yacc.yacc(module=Grammar(), debug=False, write_tables=False).action[0]['LET']"
    )
    done = subprocess.run([sys.executable, "-OO", "-c", code], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("source", "shown", "place"),
    [
        ('10 DEF FN k$(n)=USR 0: PRINT "on": LET =', "on", (10, 3)),
        ('10 PRINT "a";"b";(1,2)', "ab", (10, 1)),
        ("10 DATA 1,2,*: READ a,b: PRINT a;b: READ c", "12", (10, 4)),
    ],
)
def test_a_bad_statement_runs_as_far_as_on_the_machine(source, shown, place, capsys):
    report = play(source, keep_going=True)["report"]
    assert tuple(report.values()) == ("C", *place)
    assert capsys.readouterr().out.split() == [shown]


def test_a_comma_may_end_the_subscripts_of_a_string():
    source = '10 DIM a$(2,2): LET a$(1,)="ab": IF a$(1,)(2)+a$(2,)="b  " THEN STOP'
    assert play(source)["report"]["code"] == "9"
    assert play('10 LET a$="ab": PRINT a$(1,)')["report"]["code"] == "C"
    assert "expected an expression" in error("10 DIM a(2): PRINT a(1,)")
