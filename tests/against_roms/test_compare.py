"""`make compare`, on the Spectrum's ROM. These tests need the conformance extra."""

import dataclasses
import json
import shutil
import zipfile

import pytest

from conformance import compare, product, reference
from conformance.cases import PROBES
from conformance.errors import CannotCheck

for package in "z80", "skoolkit", "PIL":
    pytest.importorskip(package)

needs_zmakebas = pytest.mark.skipif(not shutil.which("zmakebas"), reason="needs zmakebas")

GAME = """10 INPUT "Name?";n$: INPUT "Bet?";b: PRINT n$;b
20 IF INKEY$<>"z" THEN GO TO 20
30 PRINT "won": PAUSE 1: PRINT "done"
"""


@pytest.fixture
def compared(tmp_path, capsys):
    def run(content, *flags, name="game.bas"):
        file = tmp_path / name
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        status = compare.main([str(file), "--results", str(tmp_path), *flags])
        return status, capsys.readouterr().out

    return run


@pytest.fixture
def mistranslate(monkeypatch):
    def replace(old, new):
        def compile_wrongly(case, flags, work):
            wrong = dataclasses.replace(case, program=case.program.replace(old, new))
            product.compile_case(wrong, flags, work)

        monkeypatch.setattr(compare, "compile_case", compile_wrongly)

    return replace


@needs_zmakebas
def test_a_game_is_played_to_its_end_from_the_listing_itself(compared):
    status, out = compared(GAME)
    assert status == 0
    assert "report 0 at 30:3" in out
    assert "tape" not in out


def test_the_first_wrong_screen_is_shown_with_a_script_that_reaches_it(
    compared, mistranslate, tmp_path
):
    mistranslate(b"won", b"lost")
    status, out = compared(GAME)
    assert status == 1
    assert f"|{'lost':32}| |{'won':32}| <" in out
    assert "done" not in out
    assert (tmp_path / "difference.png").read_bytes().startswith(b"\x89PNG")
    assert json.loads((tmp_path / "difference.json").read_text())["keys"][-1] == "z"


def test_a_row_that_differs_only_in_colour_is_marked(compared, mistranslate):
    mistranslate(b"INK 2", b"INK 3")
    status, out = compared('10 PRINT INK 2;"a"\n')
    assert status == 1
    assert f"|{'a':32}| |{'a':32}| <" in out


def test_a_module_that_hangs_is_stopped(compared, mistranslate):
    mistranslate(b'PRINT "won"', b"LET b=1-b: IF b<99999 THEN GO TO 30")
    status, out = compared(GAME, "--time-limit", "1")
    assert status == 1
    assert "time limit" in out


@needs_zmakebas
def test_a_notation_that_the_reference_misreads_goes_by_tape(compared):
    status, out = compared('10 PRINT "£5 ▞"\n')
    assert status == 0
    assert "a tape that zxbas2py wrote" in out


def test_without_zmakebas_a_listing_goes_by_tape(compared, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: None)
    status, out = compared(GAME)
    assert status == 0
    assert "zmakebas is needed" in out
    with pytest.raises(CannotCheck, match="zmakebas"):
        reference.machine("spectrum").run(GAME.encode(), ".bas", {})


def test_an_archive_and_a_snapshot_go_by_tape(compared, tmp_path):
    with zipfile.ZipFile(tmp_path / "both.zip", "w") as archive:
        archive.writestr("a.bas", "10 BORDER 1: PRINT 1\n")
        archive.writestr("b.bas", "10 BORDER 2: STOP\n")
    status, out = compared((tmp_path / "both.zip").read_bytes(), "--program", "2", name="x.zip")
    assert (status, "report 9" in out) == (0, True)
    [snapshot] = (p for p in PROBES.glob("spectrum/snapshot-in-a-read.*") if p.suffix != ".json")
    status, out = compared(snapshot.read_bytes(), name=snapshot.name)
    assert (status, "both sides start from RUN" in out) == (0, True)


def test_a_run_that_the_reference_cannot_finish_is_compared_as_far_as_it_goes(compared):
    status, out = compared('10 PRINT "a": PAUSE 1: RANDOMIZE USR 0\n')
    assert (status, "stopped after wait 1" in out) == (0, True)
    with pytest.raises(CannotCheck, match="before its first wait"):
        compared("10 BORDER 1: GO TO 10\n", "--seconds", "1")
