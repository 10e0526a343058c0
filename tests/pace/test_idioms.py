"""An idiom takes about as long as the statements that it stands for."""

from unittest import mock

import pytest

from zxbas2py import translate

PADDING = "".join(f"{line} REM\n" for line in range(1, 40))
BYTES = ",".join(map(str, range(16)))
PROGRAMS = {
    "zx.define": f'50 FOR i=0 TO 15: READ a: POKE USR "a"+i,a: NEXT i\n60 DATA {BYTES}',
    "[0, 0, 1,": f"50 DIM a(16): FOR i=1 TO 16: READ a(i): NEXT i: PRINT a(2)\n60 DATA {BYTES}",
    "max(": "50 FOR i=1 TO 50: LET x=i-2: IF x<0 THEN LET x=0\n60 NEXT i: PRINT x",
    "= b, a": "50 LET a=1: LET b=2: FOR i=1 TO 50: LET t=a: LET a=b: LET b=t: NEXT i: PRINT a;b",
    "for char": '50 LET a$="abcdefghijklmnop": FOR i=1 TO LEN a$: LET c$=a$(i): PRINT c$;: NEXT i',
    "(9)": "50 FOR i=1 TO 50: LET n=9: GO SUB 70: NEXT i: LET n=0: STOP\n70 POKE 40000,n: RETURN",
    '"ab", "cd"': '50 FOR i=1 TO 50: PRINT AT 1,2;"ab": PRINT AT 2,2;"cd": NEXT i',
    "wait_for_key": '50 IF INKEY$="" THEN GO TO 50\n60 STOP',
}


@pytest.mark.parametrize("idiom", PROGRAMS)
def test_an_idiom_keeps_the_pace_of_its_basic(idiom, tmp_path, run_file):
    def seconds():
        python = translate(PADDING + PROGRAMS[idiom], machine="spectrum").python
        (tmp_path / "game.py").write_text(python, encoding="utf-8")
        stage = run_file(tmp_path / "game.py", "original", live=False, on_key=key_at_last)
        return idiom in python, stage.controls.seconds

    def key_at_last(stage):
        return "k" if len(stage.events) > 50 else ""

    is_lifted, lifted = seconds()
    with (
        mock.patch("zxbas2py.transform.idioms.tables.lift_tables"),
        mock.patch("zxbas2py.transform.passes.lift_idioms"),
    ):
        is_still_lifted, plain = seconds()
    assert is_lifted and not is_still_lifted
    assert lifted == pytest.approx(plain, rel=0.15)


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ('zx.print_at(1, n, "ab", ink=2)', 'zx.print(zx.at(1, n), zx.ink(2), "ab")'),
        ('zx.print_rows(1, 2, "ab", "cd")', 'zx.print(zx.at(1, 2), "ab", zx.at(2, 2), "cd")'),
        (r'zx.print_at(1, n, "a\t\tb")', 'zx.print(zx.at(1, n), "a", zx.COMMA, zx.COMMA, "b")'),
        ('zx.pressed("a", "b")', 'any([zx.inkey() == "a", zx.inkey() == "b"])'),
    ],
)
def test_a_short_form_costs_what_the_long_one_does(short, long, play):
    def seconds(call):
        stage = play(f"for n in range(30):\n    {call}", "original", live=False)
        return stage.controls.seconds

    assert seconds(short) == pytest.approx(seconds(long), rel=0.05)


def test_waiting_for_a_key_sleeps(play):
    stage = play("zx.wait_for_key()  # 10", on_key=lambda stage: "k" * (len(stage.events) > 200))
    assert stage.slept > 0.5
