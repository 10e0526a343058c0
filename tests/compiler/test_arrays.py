"""How arrays are held, and where guards stand. The probes check that the results are the ROM's."""

import pytest
from playing import unformatted

from conformance.in_process import play_with_saves

SAVED = """\
10 DIM b$(2,3): DIM w$(2,1): DIM r$(3)
20 LET b$(1,2)="X": LET b$(2,3)="O": LET w$(2)="w": LET r$(2)="r"
30 SAVE "game" LINE 100
40 LET b$(1,2)="-": LET w$(2)="-": LET r$(2)="-"
50 LOAD "game"
100 LET b$(1,1)="!": LET r$(1)="!"
110 CLS: PRINT b$(1);b$(2,3);w$(1);w$(2);r$;"|"
"""


def python(listing):
    return unformatted(listing, machine="spectrum").python


def test_lists_of_strings_come_back_from_a_save(capsys):
    assert '[1][1] = "!"' in python(SAVED)
    play_with_saves(SAVED, {}, machine="spectrum")
    assert capsys.readouterr().out.strip() == "!X O w!r |"


def test_an_answer_can_name_a_board(capsys):
    source = '10 DIM b$(2,2): LET b$(2,1)="7": INPUT n: PRINT n;b$(2,1)'
    assert "dim_characters" in python(source)
    play_with_saves(source, {"inputs": ["VAL b$(2,1)+LEN b$(1)"]}, machine="spectrum")
    assert capsys.readouterr().out.split() == ["97"]


@pytest.mark.parametrize(
    ("listing", "form"),
    [
        ('10 DIM a$(3,3): LET a$(1,2)="X": PRINT a$(1)', "dim_characters"),
        ('10 DIM a$(3,3): LET a$(1)="X": PRINT a$(1,2)', "dim_rows"),
        ('10 DIM a$(3,3): LET a$(1,2)="X": PRINT a$(1);a$(2)', "StringArray"),
        ('10 DIM a$(3,3): LET a$(1,2)="X": PRINT a$(1,2,3)', "StringArray"),
        ('10 DIM a$(3): LET a$(2)="X": PRINT a$', "dim_characters"),
        ('10 LET a$="ab": PRINT a$(1): DIM a$(3): LET a$(2)="X": PRINT a$', "dim_string"),
    ],
)
def test_the_form_of_a_string_array(listing, form):
    assert f"zx.{form}(" in python(listing)


def test_a_subscript_is_guarded_once():
    listing = "10 DIM a(9): LET i=PEEK 9\n20 LET a(i)=1\n30 PRINT a(i);a(i+1)"
    assert python(listing).count("zx.index") == 1


@pytest.mark.parametrize(
    ("listing", "is_guarded"),
    [
        ("10 LET x=1\n20 LET x=x*2: PRINT x: GO TO 20", True),
        ("10 LET x=1\n20 LET x=x*2: PRINT x: INPUT a$: GO TO 20", False),
        ("10 LET x=3\n20 LET x=x*x-1: PRINT x: INPUT a$: GO TO 20", True),
        ("10 LET x=1: FOR i=1 TO 8: LET x=x*2: NEXT i: PRINT x: GO TO 10", False),
        ("10 LET x=1: FOR i=1 TO 200: LET x=x*2: NEXT i: PRINT x", True),
        ("10 INPUT a,b: LET c=a*b: PRINT c", False),
        ('10 LET a$=""\n20 LET a$=a$+"x": PRINT a$: GO TO 20', True),
        ('10 LET a$=""\n20 LET a$=a$+INKEY$: PRINT a$: GO TO 20', False),
    ],
)
def test_a_guard_stands_where_a_value_could_run_away(listing, is_guarded):
    assert ("zx.checked" in python(listing)) == is_guarded


def test_a_remainder_in_a_function():
    listing = "10 DEF FN m(x)=x-10*INT (x/10): LET s=PEEK 9\n20 LET s=FN m(s*7): PRINT s: GO TO 20"
    assert "return x % 10" in python(listing)


def test_an_array_is_a_list_when_a_fn_gives_its_subscripts():
    listing = "10 DEF FN r(n)=INT (RND*n)+1: DIM b(6)\n20 LET b(FN r(6))=1: PRINT b(FN r(3))"
    assert "b = [0] * 7" in unformatted(listing).python
