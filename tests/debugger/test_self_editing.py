"""Programs that POKE their own lines, or the system variables that steer the ROM."""

import json
from pathlib import Path

import pytest
from playing import play, unformatted

from zxbas2py.cli import main

# Each listing, with what the ROM prints.
CASES = {
    "string": ('10 GO TO 30\n20 PRINT "a": RETURN\n30 GO SUB 20: POKE 23775,98: GO SUB 20', "a b"),
    "data": ('10 DATA "a"\n20 READ a$: POKE 23761,98: RESTORE: READ b$: PRINT a$;b$', "ab"),
    "number in a loop": (
        "10 GO TO 30\n20 PRINT 1;: NEXT i: STOP\n30 FOR i=5 TO 7: POKE 23778,i: GO TO 20",
        "567",
    ),
    "rem made a command": ('10 POKE 23786,245\n20 REM "hi"', "hi"),
    "line number": ('10 GO TO 30\n20 PRINT "x": STOP\n30 POKE 23770,25: GO TO 22', "x"),
    "nsppc": ('10 POKE 23618,30: POKE 23620,2\n20 PRINT "no"\n30 PRINT "a": PRINT "b"', "b"),
    "nxtlin": ('10 GO TO 30\n20 PRINT "x": STOP\n30 POKE 23637,217: POKE 23638,92: PRINT 1', "1 x"),
    "zx81 string": ('10 GOTO 40\n20 PRINT "A"\n30 STOP\n40 POKE 16529,39\n50 GOTO 20', "B"),
    "zx81 nxtlin": ('10 GOTO 40\n20 PRINT "A"\n30 STOP\n40 POKE 16425,139\n50 PRINT "B"', "A"),
}


def machine_for(name):
    return "zx81" if name.startswith("zx81") else "spectrum"


@pytest.mark.parametrize("name", CASES)
def test_run_follows_it(name, tmp_path, monkeypatch, capsys):
    listing, expected = CASES[name]
    monkeypatch.chdir(tmp_path)
    Path("game.bas").write_text(listing)
    with pytest.raises(SystemExit):
        main(["game.bas", "--run", "--record=record", f"--machine={machine_for(name)}"])
    assert " ".join(capsys.readouterr().out.split()) == expected
    assert json.loads(Path("record").read_text())["report"]["code"] in "09"


@pytest.mark.parametrize("name", CASES)
def test_a_module_says_that_it_needs_run(name, capsys):
    play(CASES[name][0], machine=machine_for(name))
    assert "--run" in capsys.readouterr().err


def test_a_module_stops_before_a_stale_statement(capsys):
    assert play(CASES["string"][0], machine="spectrum")["report"] is None
    assert capsys.readouterr().out.split() == ["a"]


@pytest.mark.parametrize(
    "listing",
    [
        "10 REM xxx\n20 POKE 23760,65: PRINT PEEK 23760",  # a score in a REM
        "10 PRINT 65\n20 POKE 23756,0",  # the first line is made line 0
    ],
)
def test_a_poke_that_changes_nothing_that_runs_is_left_alone(listing, capsys):
    assert not unformatted(listing, machine="spectrum").edits_itself
    assert play(listing, machine="spectrum")["report"]["code"] == "0"
    out, err = capsys.readouterr()
    assert (out.split(), err) == (["65"], "")


@pytest.mark.parametrize(("machine", "address"), [("spectrum", 23761), ("ts2068", 26716)])
@pytest.mark.parametrize(
    "rest",
    [
        "20 INPUT a: POKE a,66\n30 GO TO 10",
        "20 INPUT a$: POKE VAL a$,66\n30 GO TO 10",
        '20 LET a=USR "a"\n30 POKE a,66: IF a<6e4 THEN GO TO 10\n40 INPUT a: GO TO 30',
    ],
)
def test_a_poke_at_an_address_that_is_typed_is_noticed(machine, address, rest, capsys):
    record = play('10 PRINT "A"\n' + rest, {"inputs": [str(address)] * 2}, machine=machine)
    out, err = capsys.readouterr()
    assert record["report"] is None and out.split() == ["A"]
    assert "POKEs its own line 10" in err
