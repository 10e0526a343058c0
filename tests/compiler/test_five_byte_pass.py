"""Going on from the first fixpoint must find what starting again with five bytes would."""

import random

import pytest
from playing import unformatted

from zxbas2py.analysis.interpreter import _Interpreter

VALUES = ["X/3", "X*.7", "X+.1", "X+Y", "INT (X*.7)", "X", "2", ".3", "X^2", "a(1)", "FN f(X)"]
STATEMENTS = [
    *(f"LET Z={value}" for value in VALUES),
    "LET a(2)=X/10",
    "READ Z: RESTORE",
    "IF X*10=Y THEN LET Z=1",
    "IF X<Y THEN GO TO LINE",
    "FOR i=X TO 3 STEP .1: LET Z=Z+i: NEXT i",
    "GO SUB 900",
    "PRINT X*3;INT (Y*1.1)",
]


def listing(seed):
    pick = random.Random(seed)
    rows = ["1 LET p=1: LET q=2: LET r=3: DIM a(2): DEF FN f(n)=n*.1: DATA .2"]
    for number in (*range(10, 110, 10), 900, 910):
        row = pick.choice(STATEMENTS[: len(VALUES)] if number >= 900 else STATEMENTS)
        for mark in "XYZ":
            row = row.replace("NEXT", "next").replace(mark, pick.choice("pqr"))
        rows.append(f"{number} {row.replace('LINE', str(pick.randrange(10, 110, 10)))}")
    return "\n".join([*rows, "200 PRINT INT (p*.7);q=r: STOP", "920 RETURN"])


@pytest.mark.parametrize("seed", range(20))
def test_the_translation_is_the_same_from_a_fresh_start(seed, monkeypatch):
    def start_again(run, _):
        run.__init__(run.context, run.facts.entry, run.enters_anywhere)

    going_on = unformatted(listing(seed), machine="spectrum").python
    assert "zx.real(" in going_on or "zx.literal(" in going_on
    monkeypatch.setattr(_Interpreter, "change_precision", start_again)
    assert unformatted(listing(seed), machine="spectrum").python == going_on
