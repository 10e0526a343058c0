"""The 128's keywords in listings and tapes, and their words and codes in 48K programs."""

import base64

import pytest
from playing import play, unformatted

from zxbas2py import TranslationError
from zxbas2py.sources import read_programs, spell


def listed(source):
    (program,) = read_programs(source.encode(), "tune.bas")
    return [spell(line.codes, program.dialect) for line in program.lines], program.stored


@pytest.mark.parametrize("word", ["PLAY ", "play ", "PLAY", r"\u", r"\{164}"])
def test_play_is_translated_with_no_flag(word):
    translation = unformatted(f'10 CLS: LET A$="E"\n20 IF 1 THEN {word}"CD",A$\n30 {word}A$')
    assert (translation.machine, translation.warnings) == ("spectrum", ())
    assert 'zx.play("CD", A)' in translation.python


def test_play_alone_tells_the_machine():
    assert unformatted('10 PLAY "CDE"\n20 GOTO 10').machine == "spectrum"


def test_play_waits_for_each_change_and_reports_its_mistakes():
    record = play('10 PLAY "cd"\n20 CLS: PLAY "ch"')
    assert [kind for kind, _ in record["waits"]] == ["beep"] * 6
    assert record["report"] == {"code": "k", "line": 20, "statement": 2}


def test_a_script_ends_an_endless_tune():
    assert play('10 PLAY "cd)"', {"max_waits": 50})["report"] is None


def test_play_takes_strings():
    with pytest.raises(TranslationError, match="expected a string, not a number"):
        unformatted('10 PLAY "c",3')


def test_the_words_are_names_and_the_codes_are_graphics_elsewhere():
    lines, stored = listed('10 LET play=1: IF PLAY THEN PRINT spectrum;PLAY\n20 PRINT "\\t\\u"')
    assert lines == ["LET play=1: IF PLAY THEN PRINT spectrum;PLAY", 'PRINT "ⓉⓊ"']
    assert stored.count(164) == 1
    assert play('10 CLS: PRINT "\\t\\u"')["screen"] == play('10 CLS: PRINT "TU"')["screen"]
    with pytest.raises(TranslationError, match="did you mean LET play"):
        unformatted("10 CLS: play=1")


def test_list_spells_play():
    def top_row(source):
        pixels = base64.b64decode(play(source)["screen"])
        return [pixels[256 * line : 256 * line + 32] for line in range(8)]

    assert top_row('1 LIST: PLAY "\\u"') == top_row('1 CLS: PRINT "   1 LIST : PLAY ""U"""')


@pytest.mark.parametrize("statement", ['SAVE ! "a"', 'LOAD !"a" CODE', "CAT !", 'ERASE ! "a"'])
def test_the_ram_disk_is_named(statement):
    with pytest.raises(TranslationError, match="! needs the 128K's RAM disk"):
        unformatted(f"10 CLS: {statement}")


def test_spectrum_ends_the_program():
    assert play("10 CLS: SPECTRUM\n20 STOP")["report"] == {"code": "0", "line": 10, "statement": 2}


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("OUT 32765,17", "pages the 128K's RAM"),
        ("LET b=23388: POKE b,20", "pages the 128K's RAM"),
        ("OUT 65533,7", "the 128K's sound chip"),
        ("OUT 32765,48", None),  # it only locks the machine as a 48K
    ],
)
def test_the_128s_hardware_is_named(statement, words):
    warnings = unformatted(f"10 BORDER 1: {statement}").warnings
    assert [words in warning for warning in warnings] == ([True] if words else [])


@pytest.mark.parametrize("statement", ["OUT 32765+n,17", "POKE 23388+n,17"])
def test_paging_at_a_computed_place_is_named_once_as_it_runs(statement, capsys):
    play(f"10 INPUT n: {statement}: {statement}", {"inputs": ["0"]})
    assert capsys.readouterr().err.count("pages the 128K's RAM") == 1


def test_filling_the_printer_buffer_is_not_paging(capsys):
    play("10 FOR a=23296 TO 23551: POKE a,17: NEXT a")
    assert "128K" not in capsys.readouterr().err
