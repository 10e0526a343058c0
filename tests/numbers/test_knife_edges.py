"""Which values are computed in five bytes. The `fraction` probes check the results."""

import re
from pathlib import Path

import pytest
from playing import play, unformatted

from zxbas2py import TranslationError
from zxruntime.language.dialects import DIALECTS, SPECTRUM
from zxruntime.values.arithmetic import Arithmetic
from zxruntime.values.real import plain

FIVE_BYTE = re.compile(r"zx\.(real|literal|sqr|sin|cos|ln|pi)\(")
MANDELBROT = (
    "FOR p=1 TO 99: LET x=0: LET y=0: FOR k=1 TO 9: LET t=x*x-y*y+c: LET y=2*x*y+c: LET x=t"
    ": IF x>2 THEN STOP\n30 NEXT k: NEXT p"
)


def python(source, **options):
    return unformatted(source, machine="spectrum", **options).python


def holds(lines, condition, script=None, **options):
    record = play(f"{lines}\n90 IF {condition} THEN STOP", script, machine="spectrum", **options)
    return record["report"]["code"] == "9"


@pytest.mark.parametrize(
    "statements",
    [
        "PRINT INT (RND*6);RND*6;INT (RND*.7)",
        "PRINT INT (n/3);INT (n/7+.5);n/4;INT (n*9)/100: IF n/3=INT (n/3) THEN STOP",
        "PRINT PI;INT (PI*n*n): PLOT 9*SIN (n/10),SQR n",
        "BEEP n*.1,n/3: POKE 2^(n>1),1",
        "LET a=n*.7: LET a=RND: PRINT a",
        "LET u=n*.1: LET v=n*.3: PRINT INT (u*u*v*v): LET u=u/SQR (u*u+v*v): PRINT INT u",
        "FOR x=0 TO 1 STEP .1: PRINT x: NEXT x",
        f"LET c=n/9: {MANDELBROT}",
        "LET x=0\n20 LET x=x+COS n: PLOT x,0: IF x<200 THEN GO TO 20",
        "PRINT n\n20 IF n/2=INT (n/2) THEN LET n=n/2: GO TO 20\n30 LET n=3*n+1: GO TO 10",
        "LET s=1\n20 LET s=s*75+74: LET s=s-65537*INT (s/65537): PRINT s: GO TO 20",
    ],
)
def test_these_stay_floats(statements):
    assert not FIVE_BYTE.search(python(f"10 INPUT n: {statements}"))


@pytest.mark.parametrize(
    ("statements", "written"),
    [
        ("PRINT INT (n*.7)", "(n * zx.real(0.7))"),
        ("LET a=RND: PRINT a: LET a=n*.7: PRINT INT a", "a = n * zx.real(0.7)"),
        ("LET n=SQR n: IF n=INT n THEN STOP", "n = zx.sqr(n)"),
        ("PLOT 9*SIN (n*PI/6),0", "9 * zx.sin(n * zx.pi() / 6)"),
        ("PRINT SQR n", "zx.sqr(n)"),
        ("PRINT 2^n", "zx.real(2) ** n"),
        ("LET t=0\n20 LET t=t+.1: PRINT AT t+1,0: GO TO 20", "zx.print_at(row + 1, 0)"),
        ("LET a=n*.1: GO SUB 20: STOP\n20 PRINT INT a: RETURN", "n * zx.real(0.1)"),
    ],
)
def test_a_value_is_converted_only_where_it_starts(statements, written):
    assert written in python(f"10 INPUT n: {statements}")


def test_a_saved_fraction_counts():
    assert "330 * zx.real(game.p)" in python("Auto 10\nVar p: Num = 0.7\n10 PRINT INT (330*p)")


def test_five_byte_numbers_are_kept_out_of_feedback():
    assert "y * y + float(c)" in python(f"10 LET c=PEEK 0*.1: PRINT c: {MANDELBROT}")
    assert "float_answers=True" in python(f"10 INPUT c: LET c=c/9: {MANDELBROT}")
    assert "float_answers" not in python("10 INPUT c: PRINT c/9")


def test_the_ray_tracer_is_all_floats():
    path = Path(__file__).parents[2] / "examples" / "mirror_balls.bas"
    assert python(path) == python(path, python_numbers=True)


@pytest.mark.parametrize(
    ("lines", "script"), [("10 LET p=.7", None), ("10 INPUT p", {"inputs": [".7"]})]
)
def test_python_numbers_gives_pythons_results(lines, script):
    assert holds(lines, "INT (330*p)=231", script)
    assert holds(lines, "INT (330*p)=230", script, python_numbers=True)


def test_exact_excludes_python_numbers():
    with pytest.raises(TranslationError, match="not both"):
        python("10 STOP", exact=True, python_numbers=True)


def test_a_hidden_number_that_is_a_last_bit_from_the_roms_is_kept():
    assert "zx.real(0.6999999997206032)" in python(r"10 PRINT INT (330*.7\{NUMBER 0x8033333332})")


@pytest.mark.parametrize("dialect", DIALECTS.values(), ids=DIALECTS)
def test_a_short_decimal_is_the_roms_literal(dialect):
    literal = Arithmetic(dialect, exact=True).literal
    assert [plain(x) for x in (0.1, -31.05, 0.5)] == [
        literal(".1").real,
        -literal("31.05").real,
        0.5,
    ]
    Arithmetic(SPECTRUM, exact=False)
