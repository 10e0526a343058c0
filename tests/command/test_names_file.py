import json

import pytest
from playing import digest, play, run_module

import zxbas2py

PROGRAM = """\
10 LET sc=5: LET n$="Ann": DIM a(2): DEF FN d(a)=2*a
20 GO SUB 100: GO SUB 100: PRINT "SCORE ";sc;n$;a(1);FN d(4): STOP
100 REM
110 LET sc=sc+1: RETURN
"""
NAMES = """\
[variables]
SC = "score"
"n$" = "player"
"a()" = "board"
[functions]
d = "double"
[routines]
100 = "add_point"
"""


def translate(names, source=PROGRAM):
    return zxbas2py.translate(source, machine="spectrum", names=names)


def test_the_readers_names_replace_ours():
    translation = translate(NAMES)
    for text in "score = add_point(score)", 'PLAYER = "Ann"', "board[1]", "def double(a: ":
        assert text in translation.python
    assert translation.warnings == ()


def test_a_routines_key_outlasts_a_mend():
    assert "def add_point(" in translate(NAMES, PROGRAM + "105 BEEP 1,1").python
    by_name = '[routines]\nincrease_score = "add_point"'
    assert "def add_point(" in translate(by_name, PROGRAM.replace("100", "105")).python


def test_a_name_of_ours_gives_way_to_the_readers():
    code = translate('[variables]\nsc = "increase_score"').python
    assert "increase_score = sub_110(increase_score)" in code


def test_a_role_gives_way_to_the_readers_name():
    code = translate('[routines]\n100 = "score"').python
    assert "sc = score(sc)" in code


def test_a_name_from_the_first_release_still_finds_its_routine():
    source = (
        "10 LET x=RND: LET y=RND\n20 GO SUB 100: GO SUB 200: PRINT x,y: GO TO 20\n"
        "100 LET x=x+y: LET y=y-x: RETURN\n200 LET x=x*2: BEEP 1,1: RETURN"
    )
    names = '[routines]\nupdate_x_and_y = "turn"\nupdate_x_and_beep = "grow"\nask_name = "greet"'
    translation = translate(names, source)
    assert "x, y = turn(x, y)" in translation.python and "x = grow(x)" in translation.python
    assert [warning.partition("file: ")[2] for warning in translation.warnings] == [
        "'update_x_and_y' is an outdated name, and is taken for '100'",
        "'update_x_and_beep' is an outdated name, and is taken for '200'",
        "the program has no routine 'ask_name'",
    ]


def test_a_renamed_variable_keeps_its_basic_name_for_the_running_program(command, folder, python):
    (folder / "game.bas").write_text(
        "10 LET k=1+INT RND: LET k=k*7: LET v=3+INT RND: LET s=4+INT RND\n"
        '20 INPUT n: IF n<>k OR VAL ("v"+"")<>3 THEN STOP\n'
        '30 SAVE "g" LINE 50\n'
        '40 LET s=0: LOAD "g"\n'
        "50 IF s=4 THEN PRINT 1/0\n"
    )
    (folder / "n.toml").write_text('[variables]\nk = "key"\nv = "value"\ns = "saved"')
    (folder / "script.json").write_text(json.dumps({"inputs": ["k"]}))
    assert command("game.bas", "--names", "n.toml", "--machine", "spectrum").status == 0
    ran = python("game.py", "--headless", "--script", "script.json", "--saves", "saves")
    assert "BASIC line 50:2: report 6" in ran.err


def test_a_renamed_local_stays_local_and_keeps_its_basic_name(command, folder, python):
    (folder / "game.bas").write_text(
        "10 INPUT a,b: LET a=a*2: LET b=b+1\n20 INPUT n: IF n=a-b THEN PRINT z\n"
    )
    (folder / "n.toml").write_text('[variables]\na = "b"\nb = "a"\nn = "top_limit"\nz = "zed"')
    (folder / "script.json").write_text(json.dumps({"inputs": ["5", "2", "a-b"]}))
    assert command("game.bas", "--names", "n.toml", "--machine", "spectrum").status == 0
    assert "    a += 1" in (folder / "game.py").read_text()
    ran = python("game.py", "--headless", "--script", "script.json", "--vars")
    assert "line 20:3: report 2" in ran.err and "zed" not in ran.err.partition("report 2")[2][:30]
    assert "a = 10\nb = 3\nn = 7\n" in ran.out + ran.err


@pytest.mark.parametrize(
    "names, words",
    [
        ('[variables]\nsc = "my score"', "not a Python name"),
        ("[variables]\nsc = 3", "in quotes"),
        ('[variables]\nsc = "class"', "cannot be called 'class'"),
        ('[variables]\nsc = "zx"', "cannot be called 'zx'"),
        ('[variables]\nsc = "DATA"', "lower case"),
        ('[variables]\nsc = "n_str"', "would both be called 'n_str'"),
        ('[variables]\nsc = "a"\nSC = "b"', "twice"),
        ('[routines]\n100 = "n_str"', "the variable n\\$ and the routine at line 110"),
        ('[routines]\n100 = "one"\n110 = "two"', "the same routine"),
        ('sc = "score"', "headings"),
        ('[variables]\nn$ = "name"', "line 2"),
    ],
)
def test_a_bad_names_file_is_refused(names, words):
    with pytest.raises(zxbas2py.TranslationError, match=f"in the names file: .*{words}"):
        translate(names)


def test_an_unknown_key_is_a_warning():
    warnings = translate('[variables]\nq = "queue"\n[routines]\n10 = "start"').warnings
    assert [warning.rpartition(" no ")[2] for warning in warnings] == [
        "variable 'q'",
        "routine '10'",
    ]


def test_the_starting_file_changes_nothing_until_it_is_edited():
    plain = translate("")
    assert 'sc = "score"  # shown as "SCORE"\n' in plain.names
    assert '100 = "increase_score"\n' in plain.names
    again = translate(plain.names)
    assert (again.python, again.warnings) == (plain.python, ())


def test_an_edited_names_file_is_never_replaced(command, folder):
    (folder / "game.bas").write_text(PROGRAM)
    for _ in range(2):
        assert command("game.bas", "--write-names", "n.toml").status == 0
    edited = "\ufeff" + (folder / "n.toml").read_text().replace('= "score"', '= "points"')
    (folder / "n.toml").write_text(edited, encoding="utf-8", newline="\r\n")
    assert "so it is kept" in command("game.bas", "--write-names", "n.toml", "--force").err
    assert "never replaced" in command("game.bas", "--names", "n.toml", "-o", "n.toml").err
    assert (folder / "n.toml").read_text(encoding="utf-8") == edited
    assert command("game.bas", "--names", "n.toml").status == 0
    assert "points += 1" in (folder / "game.py").read_text()


def test_a_missing_names_file_is_named(command):
    ran = command("game.bas", "--names", "none.toml")
    assert ran.status == 1 and "cannot read the names file none.toml" in ran.err


@pytest.mark.parametrize(
    "names",
    [
        '[variables]\n"b$" = "char_str"',
        '[variables]\nt = "char_str"\n"b$" = "char_str_"',
        '[routines]\n100 = "char_str"',
        '[variables]\nt = "sub_100"\n"b$" = "show_ready"',
    ],
)
def test_the_readers_names_never_change_the_result(names):
    source = (
        '10 INPUT a$,b$,t: FOR i=1 TO LEN a$: PRINT "-";a$(i);: NEXT i\n'
        "20 GO SUB 100: GO SUB 100: PRINT b$;t: STOP\n"
        '100 PRINT "READY": RETURN\n'
    )
    script = {"inputs": ["abc", "kept", "7"]}
    renamed = translate(names, source).python
    assert "for char" in renamed
    assert digest(run_module(renamed, script)) == digest(play(source, script, machine="spectrum"))


def test_a_temporary_gives_way_to_the_readers_name():
    source = "10 INPUT t,i: FOR i=t+INT RND TO i+2+INT RND\n"
    source += "20 IF i=3 THEN NEXT i\n30 PRINT i,t: NEXT i\n"
    assert "i_first = " in translate("", source).python
    renamed = translate('[variables]\nt = "i_first"', source).python
    script = {"inputs": ["1", "2"]}
    assert digest(run_module(renamed, script)) == digest(play(source, script, machine="spectrum"))


@pytest.mark.parametrize(
    "guess",
    [
        "variables.Variables.roles",
        "routines.RoutineNamer.docstring",
        "routines.RoutineNamer.names",
        "titles.Titles.at",
        "destinations.Destinations.names",
    ],
)
def test_a_fault_in_choosing_names_costs_only_the_names(guess, monkeypatch):
    source = (
        "10 GO SUB 100: PRINT 1: GO SUB 100: PRINT 2: GO TO 10\n"
        '20 PRINT "GAME OVER": INPUT a: IF a THEN GO TO 10\n30 STOP\n'
        "100 INPUT a: IF a THEN GO TO 20\n110 IF RND>2 THEN GO TO 10\n120 RETURN\n"
    )
    script = {"inputs": ["0", "1", "0"]}
    expected = digest(play(source, script, machine="spectrum"))
    monkeypatch.setattr(f"zxbas2py.naming.{guess}", None)
    translation = translate("", source)
    assert "some names are line numbers" in translation.warnings[-1]
    assert digest(run_module(translation.python, script)) == expected
