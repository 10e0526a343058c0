"""The keys that a module declares."""

import runpy

import pytest
from playing import unformatted

START = "5 LET x=9: LET y=9: LET d=0: LET s=RND*3\n"
AT = '90 PRINT AT y,x;"*": GO TO 10\n'
SIDEWAYS = {"left": "z", "right": "x"}
SPECTRUM = {
    "tests": ('10 IF INKEY$="z" THEN LET x=x-1\n20 IF INKEY$="x" THEN LET x=x+1\n' + AT, SIDEWAYS),
    "truth values": (
        '10 LET k$=INKEY$: LET y=y+s*0+2*(k$="m" AND y<20)-2*(k$="k" AND y>0)\n' + AT,
        {"up": "k", "down": "m"},
    ),
    "PLOT goes up": (
        '10 LET y=y+(INKEY$="k")-(INKEY$="m"): PLOT x,y: GO TO 10\n',
        {"up": "k", "down": "m"},
    ),
    "a speed": (
        '10 IF INKEY$="z" THEN LET d=-1\n20 IF INKEY$="x" THEN LET d=1\n30 LET x=x+d\n' + AT,
        SIDEWAYS,
    ),
    "a heading": (
        '10 IF INKEY$="z" THEN LET d=3\n20 IF INKEY$="x" THEN LET d=4\n'
        "30 IF d=3 THEN LET x=x-s\n40 IF d=4 THEN LET x=x+s\n" + AT,
        SIDEWAYS,
    ),
    "subroutines and skips": (
        '10 IF INKEY$="z" THEN GO SUB 100\n20 IF INKEY$<>"x" THEN GO TO 90\n30 LET x=x+1\n'
        + AT
        + "100 IF x=0 THEN RETURN\n110 LET x=x-1: RETURN\n",
        SIDEWAYS,
    ),
    "a read in a subroutine": (
        "10 GO SUB 100: LET x=x+(c=120)-(c=122)\n" + AT + "100 LET c=PEEK 23560: RETURN\n",
        SIDEWAYS,
    ),
    "ports": (
        "10 LET p=IN 65278: IF p=189 THEN LET x=x-1\n20 IF p=187 THEN LET x=x+1\n" + AT,
        SIDEWAYS,
    ),
    "a POKE of the attributes": (
        '10 LET y=y+(INKEY$="s")-(INKEY$="w"): LET x=x+(INKEY$="d")-(INKEY$="a")\n'
        "20 POKE 22528+32*y+x,0: GO TO 10\n",
        {"up": "w", "down": "s", "left": "a", "right": "d"},
    ),
    "keys in a string": (
        '6 LET k$="zx": IF RND<.5 THEN INPUT k$\n10 LET x=x+(INKEY$=k$(2))-(INKEY$=k$(1))\n' + AT,
        SIDEWAYS,
    ),
    "cursor keys, fire and quit": (
        "10 LET c=CODE INKEY$: LET x=x+(c=9)-(c=8): IF c=32 THEN BEEP .1,0\n"
        '20 IF c=CODE "0" THEN STOP\n' + AT,
        {"left": "cursor-left", "right": "cursor-right", "fire": "space", "other": "0"},
    ),
    "scenery under the arrows": (
        '10 LET x=x+(INKEY$="5")-(INKEY$="8")\n' + AT,
        {"left": "5", "right": "8"},
    ),
    "what may be scenery": ('10 LET x=x+(INKEY$="o")-(INKEY$="p")\n' + AT, {"other": "o p"}),
    "a player whose keys are the wrong way round": (
        '10 LET y=y+(INKEY$="a")-(INKEY$="q"): IF POINT (x,y) THEN STOP\n20 PLOT x,y: GO TO 10\n',
        {"up": "a", "down": "q"},
    ),
    "a tail": (
        '10 LET d=(INKEY$="x")-(INKEY$="z"): PRINT AT y,x-d;" ": LET x=x+d\n' + AT,
        SIDEWAYS,
    ),
    "a variable that places nothing": (
        '10 LET d=d+(INKEY$="x")-(INKEY$="z"): BEEP .1,d: GO TO 10\n',
        {"other": "x z"},
    ),
    "a diagonal": (
        '10 IF INKEY$="z" THEN LET x=x-1: LET y=y-1\n20 IF INKEY$="x" THEN LET x=x+1: LET y=y+1\n'
        + AT,
        {"other": "x z"},
    ),
    "a menu": ('10 LET k$=INKEY$: IF k$<"1" OR k$>"6" THEN GO TO 10\n', {"other": "1-6"}),
    "text": (
        "10 PAUSE 0: PRINT INKEY$;: IF INKEY$<>CHR$ 13 THEN GO TO 10\n",
        {"other": "enter any"},
    ),
    "a keyword": ("10 IF INKEY$<>CHR$ 226 THEN GO TO 10\n", {"other": "STOP"}),
    "any key": ('10 IF INKEY$="" THEN GO TO 10\n', {}),
    "an answer in the same variable": ('10 LET k$=INKEY$: INPUT k$: IF k$="y" THEN RUN\n', {}),
}
ZX81 = {
    "the display file": (
        '5 LET P=PEEK 16396+256*PEEK 16397+99\n10 LET P=P+33*((INKEY$="Z")-(INKEY$="A"))\n'
        "20 POKE P,128\n30 GOTO 10\n",
        {"up": "A", "down": "Z"},
    ),
    "a word on a key": ('10 PRINT "PRESS CONT"\n20 IF INKEY$<>"C" THEN GOTO 20\n', {"CONT": "C"}),
}


def declared(tmp_path, source, machine):
    (tmp_path / "game.py").write_text(unformatted(source, machine=machine).python, encoding="utf-8")
    return runpy.run_path(str(tmp_path / "game.py"))["PROGRAM"].keys


@pytest.mark.parametrize("case", SPECTRUM)
def test_a_spectrum_program(tmp_path, case):
    source, keys = SPECTRUM[case]
    assert declared(tmp_path, START + source, "spectrum") == keys


@pytest.mark.parametrize("case", ZX81)
def test_a_zx81_program(tmp_path, case):
    source, keys = ZX81[case]
    assert declared(tmp_path, source, "zx81") == keys


@pytest.mark.parametrize(
    ("listing", "is_early"),
    [
        ("10 IF IN 65278=254 THEN STOP", True),
        ("10 IF 255=IN 254 THEN GO TO 10", True),
        ("10 LET a=IN 64510: LET b=a: PRINT 1\n20 IF b<>255 THEN STOP", True),
        ("10 INPUT p: LET k=255-IN p: PRINT k", True),
        ("10 DEF FN k(p)=IN p: LET up=251: IF FN k(61438)=up THEN STOP", True),
        ("10 DIM k(2): LET k(1)=IN 57342: IF k(1)=253 THEN STOP", True),
        ("10 IF IN 65278=190 THEN STOP", False),
        ("10 LET a=IN 65278: IF a=254 OR a=190 THEN STOP", False),
        ("10 LET a=IN 65278: LET a=a+64: IF a=254 THEN STOP", False),
        ("10 IF IN 31=255 THEN STOP", False),
    ],
)
def test_the_board_that_a_game_was_written_for(listing, is_early):
    assert ("issue_2=True" in unformatted(listing, machine="spectrum").python) == is_early


def test_an_issue_2_game_declares_its_keys():
    listing = "10 LET x=x+(IN 65278=251)-(IN 65278=253)\n" + AT
    assert '{"left": "z", "right": "x"}' in unformatted(START + listing, machine="spectrum").python
