"""Constants, unused counters, suffixes and roles, and the BASIC names that still find them."""

import re
import subprocess
import sys

import pytest
from playing import play, unformatted


def python(source, **options):
    return unformatted(source, machine="spectrum", **options).python


@pytest.mark.parametrize(
    ("source", "row"),
    [
        ("10 LET w=30: PRINT w", "W = 30  # 10"),
        ("10 LET w=-3: PRINT FN f(1)\n20 DEF FN f(x)=x*w", "W = -3  # 10"),
        ('10 LET a=1: LET a$="x": PRINT a;a$', 'A_STR = "x"  # 10:2'),
        ("10 LET keys=3: READ a: PRINT keys;a\n20 DATA 1", "KEYS = 3  # 10"),
        ("10 LET program=3: PRINT program", "PROGRAM_ = 3  # 10"),
    ],
)
def test_a_variable_that_is_given_one_literal_is_a_constant(source, row):
    assert row in python(source).splitlines()


@pytest.mark.parametrize(
    "source",
    [
        "10 LET w=30: PRINT w: LET w=31: PRINT w",
        "10 IF RND<.5 THEN LET w=30\n20 PRINT w",
        "10 LET w=30: CLEAR : PRINT w",
        '10 PRINT VAL "w+RND": LET w=30: PRINT w',
        '10 LET w$="ab": LET w$(1)="c": PRINT w$',
        '10 LET w=30: MERGE "": PRINT w',
    ],
)
def test_a_variable_that_may_change_or_be_unset_is_no_constant(source):
    assert "constants=" not in python(source)


def test_an_answer_and_val_find_a_renamed_constant(capsys):
    source = '10 LET w=30: INPUT a: PRINT a;" ";VAL "w+a"'
    names = '[variables]\nw = "width"'
    assert "WIDTH = 30" in python(source, names=names)
    play(source, {"inputs": ["w+1"]}, machine="spectrum", names=names)
    assert capsys.readouterr().out.split() == ["31", "61"]


@pytest.mark.parametrize(
    ("body", "head"),
    [
        ('PRINT "*": NEXT i', "for _ in range(3):"),
        ("PRINT i: NEXT i", "for i in range(1, 4):"),
        ("INPUT a: PRINT a: NEXT i", "for i in range(1, 4):"),
        ("IF RND<.5 THEN NEXT i\n20 PRINT i", "for i in range(1, 4):"),
    ],
)
def test_a_counter_that_nothing_can_read_has_no_name(body, head):
    assert head in python(f"10 FOR i=1 TO 3: {body}")


JOBS = """\
10 LET w=30: GO SUB 100: GO SUB 200: GO SUB 300: STOP
100 LET a$=STR$ w: PRINT a$: RETURN
200 FOR n=1 TO 2: BEEP .1,n: NEXT n: LET b=LEN STR$ w+1: LET b$=STR$ b: PRINT b$: RETURN
300 FOR n=4 TO 5: PRINT AT n,0;"*": NEXT n: LET a=w+1: PRINT a: RETURN
"""


def test_each_function_names_its_own_variables():
    assigned = re.findall(r"^    (?:for )?(\w+) (?:=|in) ", python(JOBS), re.M)
    assert assigned == ["a", "pitch", "b", "b_str", "row", "a"]


def test_vars_lists_them_by_their_basic_names(tmp_path):
    hook = "class Hook:\n def find_spec(*_): seen = 1\nimport sys; sys.meta_path.insert(0, Hook)"
    (tmp_path / "hook.py").write_text(hook, encoding="utf-8")
    (tmp_path / "game.py").write_text(f"import hook\n{python(JOBS)}", encoding="utf-8")
    (tmp_path / "script.json").write_text("{}", encoding="utf-8")
    command = [sys.executable, "game.py", "--script", "script.json", "--vars"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    listed = re.findall(r"^\S+ = .*", done.stdout + done.stderr, re.M)
    assert listed == ["a = 31", 'a$ = "30"', "b = 3", 'b$ = "3"', "n = 6", "w = 30"]


def test_the_names_file_that_is_written_changes_nothing():
    first = unformatted(JOBS, machine="spectrum")
    assert python(JOBS, names=first.names) == first.python


def test_a_names_file_from_before_suffixes_were_dropped_keeps_its_names():
    names = '[variables]\na = "a"\n"a$" = "a_str"\nn = "count"\nw = "w"'
    module = python(JOBS, names=names)
    assert "a_str = " in module
    assert module.count("for count in") == 2


@pytest.mark.parametrize(
    "use",
    [
        'PRINT AT 0,v;" ": IF v=0 THEN STOP',  # lives, perhaps
        "BEEP .1,v: PRINT v",
        'PRINT AT v,v;"*"',
    ],
)
def test_a_variable_with_a_second_use_keeps_its_letter(use):
    assert "    v = " in python(f"10 LET v=INT (RND*9): {use}")
