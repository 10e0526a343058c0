"""Lifting an idiom must leave a program's behaviour as it was."""

from unittest import mock

import pytest
from compiler.idioms import Idioms
from compiler.test_equivalence import unoptimised
from playing import digest, play, unformatted

from zxbas2py.analysis.effects import Effects
from zxbas2py.emit.printing import Printing


def unlifted(source, script, **options):
    """No idiom is lifted, and a PRINT that is split stays one statement."""
    with (
        mock.patch("zxbas2py.emit.module.lift_idioms", return_value=[]),
        mock.patch.object(Printing, "_as_statements", return_value=None),
        mock.patch.object(Effects, "after", lambda self, _, node: self.of(node)),
    ):
        return unoptimised(source, script, **options)


@pytest.mark.parametrize("seed", range(48))
def test_an_idiom_or_a_near_miss_of_one_writes_the_same_record(seed):
    options = {"machine": "ts2068" if seed % 4 == 3 else "spectrum", "exact": seed % 7 == 0}
    idioms = Idioms(seed)
    source, script = idioms.listing(), idioms.script()
    assert digest(play(source, script, **options)) == digest(unlifted(source, script, **options))


LENDING = """\
10 LET d=3: LET e=1: GO SUB 100: PRINT d;e: LET d=2: LET e=0: GO SUB 100: STOP
100 PRINT d;e;" ";: IF d<1 THEN RETURN
110 {}: GO SUB 100: {}
120 PRINT d;",";: RETURN
"""


@pytest.mark.parametrize(
    ("change", "undo", "is_passed"),
    [
        ("LET d=d-1", "LET d=d+1", True),
        ("LET d=d-1", "LET d=d+2", False),
        ("LET d=d-1", "LET e=d+1", False),
        ("LET d=d-1", "LET d=d+e", False),
        ("LET d=d-.7", "LET d=d+.7", False),
    ],
)
def test_a_value_that_is_put_back_after_a_call_is_only_passed(change, undo, is_passed):
    source = LENDING.format(change, undo)
    assert ("# 110:3" not in unformatted(source, machine="spectrum").python) == is_passed
    records = (run(source, {}, machine="spectrum") for run in (play, unlifted))
    assert digest(next(records)) == digest(next(records))


HOT_LOOP = """\
10 DIM a(5): LET t=0
20 FOR i=1 TO 6: GO SUB 100{in_loop}: NEXT i{after}
30 PRINT t: STOP
{title}
100 IF i>2 THEN {then}
110 LET t=t+i: LET a(i)=t: RETURN
"""


@pytest.mark.parametrize(
    ("parts", "is_inlined"),
    [
        ({}, True),
        ({"in_loop": ": PRINT i"}, False),
        ({"after": ": GO SUB 100"}, False),
        ({"after": ": GO SUB 110"}, False),
        ({"title": "99 REM add up"}, False),
        ({"then": "RETURN"}, False),
        ({"then": "PRINT t"}, False),
    ],
)
def test_a_tiny_subroutine_is_written_out_in_a_hot_loop(parts, is_inlined):
    usual = {"in_loop": "", "after": "", "title": "", "then": "LET t=t*2"}
    source = HOT_LOOP.format(**usual | parts)
    assert (unformatted(source, machine="spectrum").python.count("def ") == 1) == is_inlined
    records = (run(source, {}, machine="spectrum") for run in (play, unlifted))
    assert digest(next(records)) == digest(next(records))
