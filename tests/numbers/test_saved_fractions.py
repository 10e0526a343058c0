"""A fraction comes back from a save as the machine's five bytes. The results are the ROM's."""

import pytest

from conformance.in_process import play_with_saves

GAME = """\
10 LET f=.1: SAVE "g" LINE 30
20 LOAD "g"
30 CLS: PRINT INT (f*10)
"""
ARRAY = """\
10 DIM a(1): LET a(1)=.7: SAVE "a" DATA a()
20 LOAD "a" DATA a()
30 CLS: PRINT INT (a(1)*330)
"""


@pytest.mark.parametrize(("source", "shown"), [(GAME, "0"), (ARRAY, "231")])
def test_a_saved_fraction_keeps_its_last_bits(source, shown, capsys):
    play_with_saves(source, {}, machine="spectrum")
    assert capsys.readouterr().out.split() == [shown]
