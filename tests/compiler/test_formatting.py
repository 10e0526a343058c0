"""Formatting row by row must give what black makes of the whole module."""

import black
import pytest
from compiler.tangles import Tangle
from playing import unformatted

from zxbas2py.emit import formatting

AWKWARD = '''\
10 REM a remark: ""that"" is far too long for one row, and that black leaves alone however long
20 DATA 1,2,"a**b",4: READ a,b,a$: LET b$="it's ""here"": # 10": LET c$=""""""""
30 PRINT a$(a+1 TO b);c$;"\\::\\':";2^RND: IF b$=": # 20" THEN GO SUB 100
40 INPUT k: GO TO 50+10*(k>1 AND k<5)+20*(k=7)
50 PRINT USR 30000: STOP
60 FOR i=1 TO LEN a$+LEN b$: PRINT i: NEXT i: SAVE "x"
70 GO TO 40
100 LET a=a*a+b: RETURN
'''


@pytest.mark.parametrize("width", [30, 45, 60, 88])
def test_rows_are_formatted_as_in_a_whole_module(width, monkeypatch):
    monkeypatch.setattr(formatting, "WIDTH", width)
    for listing in AWKWARD, Tangle(1, "spectrum").listing():
        for options in {}, {"flat": True}:
            python = unformatted(listing, machine="spectrum", **options).python
            whole = black.format_str(python, mode=black.Mode(line_length=width))
            assert formatting.formatted(python) == whole
