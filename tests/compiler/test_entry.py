"""Entering a program with a machine's state: saved variables, MERGE, and a captured state."""

import runpy
from dataclasses import replace
from unittest import mock

import pytest
from compiler.capturing import capture
from compiler.tangles import Tangle
from playing import digest, play, run_module, unformatted
from sources import media

from zxbas2py.options import Options
from zxbas2py.pipeline import compile_program
from zxruntime.formats.state import MachineState
from zxruntime.machines.spectrum.machine import Spectrum
from zxruntime.machines.zx81.machine import Zx81
from zxruntime.running import current

SEVEN = b"\x61\0\0\7\0\0"  # a=7


def tape(*listings, variables=b""):
    blocks = []
    for number, listing in enumerate(listings):
        stored = media.read(listing, machine="spectrum").stored
        blocks += media.saved_program(stored, f"p{number}", variables=variables)
    return media.tap(blocks)


def shown(capsys):
    return " ".join(capsys.readouterr().out.split())


def entered(program, **options):
    with mock.patch("zxbas2py.pipeline.formatted", lambda python: python):
        return compile_program(program, Options(**options), source_name="game.bas")


@pytest.mark.parametrize(
    "listing",
    [
        "10 PRINT a",
        "10 LET a=a+0: PRINT a",
        '10 GO SUB 30: PRINT a: STOP\n30 IF INKEY$="" THEN GO TO 30\n40 RETURN',
    ],
)
def test_a_run_that_would_surely_fail_starts_with_the_saved_variables(listing, capsys):
    translation = unformatted(tape(listing, variables=SEVEN))
    assert "RUN would not find a" in translation.warnings[0]
    run_module(translation.python, {"keys": ["x"]})
    assert shown(capsys) == "7"


@pytest.mark.parametrize(
    "listing",
    [
        "10 IF RND>2 THEN LET a=1\n20 PRINT a",
        "10 IF RND>2 THEN STOP\n20 PRINT a",
        "10 CLEAR: PRINT a",
    ],
)
def test_any_other_run_clears_them(listing):
    assert play(tape(listing, variables=SEVEN))["report"]["code"] == "2"


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ('10 LET a=1: MERGE "p1": GO SUB 90: PRINT a: STOP', "90 LET a=2: RETURN", "2"),
        ('10 MERGE "": READ a: PRINT a\n20 DATA 2', "5 DATA 1", "1"),
        # As on the ROM, new lines just after the MERGE's own are passed over.
        ('10 MERGE ""\n30 PRINT "old"', "20 PRINT 20\n40 PRINT 40", "old 40"),
        ('10 MERGE ""\n20 PRINT "x"\n30 PRINT "old"', "20 PRINT 20\n25 PRINT 25", "old"),
        ('10 MERGE ""', "20 PRINT 20", ""),
    ],
)
def test_merge_brings_in_lines_from_the_tape(first, second, expected, capsys):
    assert play(tape(first, second))["report"]["code"] in "09"
    assert shown(capsys) == f"Program: p1 {expected}".strip()


def test_two_merges_each_bring_their_own_lines(capsys):
    first = '10 MERGE "": MERGE "": GO SUB 80: GO SUB 90: STOP'
    play(tape(first, "80 PRINT 80: RETURN", "90 PRINT 90: RETURN"))
    assert shown(capsys).endswith("80 90")


def test_a_merge_that_changes_what_has_run_is_refused_where_it_stands(capsys):
    translation = unformatted(tape('5 PRINT "old"\n10 MERGE "": GO TO 5', '5 PRINT "new": STOP'))
    assert "MERGE changes lines that can run before it" in translation.warnings[0]
    assert run_module(translation.python)["report"] is None
    out, err = capsys.readouterr()
    assert (out.split()[0], "MERGE of the program lines" in err) == ("old", True)


@pytest.mark.parametrize("flat", [False, True])
def test_a_recursive_subroutine_unwinds_its_stack(flat, capsys):
    program = media.read('10 GO SUB 20: PRINT "end": STOP\n20 GO SUB 20: PRINT "up": RETURN')
    state = MachineState((20, 3), returns=((10, 2), (20, 2), (20, 2)))
    run_module(entered(replace(program, state=state), flat=flat).python)
    assert shown(capsys) == "up up end"


GAMES = {
    "spectrum": (
        '10 DIM a(2): LET n$="x": POKE 40000,5: FOR i=1 TO 2: READ a(i): GO SUB 50: NEXT i\n'
        "20 PRINT a(1);a(2);n$;PEEK 40000: GO TO 99\n"
        '50 PRINT "in": IF i=1 THEN STOP: LET n$=n$+"y"\n60 RETURN\n70 DATA 3,4',
        (50, 4),
        "in in 34xy5",
    ),
    "zx81": (
        "10 POKE 30000,5\n20 FOR I=1 TO 2\n30 GOSUB 70\n40 NEXT I\n50 PRINT PEEK 30000\n"
        "60 GOTO 99\n70 PRINT I\n80 IF I=1 THEN STOP\n90 RETURN",
        (81, 1),
        "1 2 5",
    ),
}


@pytest.mark.parametrize("machine", GAMES)
def test_a_state_captured_at_a_stop_goes_on_in_a_new_translation(machine, tmp_path, capsys):
    listing, place, expected = GAMES[machine]
    program = media.read(listing, machine=machine)
    (tmp_path / "game.py").write_text(entered(program, capturable=True).python, encoding="utf-8")
    game = runpy.run_path(str(tmp_path / "game.py"))
    with game["zx"].switch_on(game["PROGRAM"]) as computer:
        assert computer.run().code == "9"
        area, state = capture(current.session, place)
    assert area == program.stored
    assert run_module(entered(replace(program, state=state)).python)["report"]["code"] == "0"
    assert shown(capsys) == expected


@pytest.mark.parametrize("seed", range(24))
def test_a_tangled_program_goes_on_from_a_pause_as_if_it_had_not_stopped(seed):
    machine, kind = ("spectrum", Spectrum) if seed % 3 else ("zx81", Zx81)
    tangle = Tangle(seed, machine)
    program, script = media.read(tangle.listing(), machine=machine), tangle.script()
    # A structured module would ask again for an answer that names a finished counter.
    script["inputs"] = [answer for answer in script["inputs"] if not answer[0].isalpha()]
    states, pause = [], kind.pause

    def capturing(self, frames):
        states.append(capture(current.session, current.session.position())[1])
        pause(self, frames)

    with mock.patch.object(kind, "pause", capturing):
        whole = digest(run_module(entered(program, capturable=True).python, script))
    pauses = [at for at, wait in enumerate(whole["waits"]) if wait.startswith("pause")]
    for state, at in list(zip(states, pauses, strict=True))[2:12:9]:
        answered = sum(wait.startswith("input") for wait in whole["waits"][:at])
        rest = {"inputs": script["inputs"][answered:], "max_waits": script["max_waits"] - at}
        record = run_module(entered(replace(program, state=state)).python, rest)
        assert digest(record) == whole | {"waits": whole["waits"][at:]}
