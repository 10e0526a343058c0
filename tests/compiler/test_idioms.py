"""Lifting an idiom must leave a program's behaviour as it was."""

import subprocess
import sys
from unittest import mock

import pytest
from playing import digest, unformatted

from conformance.generator import generate
from conformance.in_process import play_with_saves
from zxbas2py.analysis.effects import Effects
from zxbas2py.emit.printing import Printing
from zxbas2py.transform import passes


def unlifted(source, script, **options):
    """No idiom is lifted, and a PRINT that is split stays one statement."""
    with (
        mock.patch.object(passes.tables, "lift_tables"),
        mock.patch.object(passes, "lift_idioms"),
        mock.patch.object(Printing, "_as_statements", return_value=None),
        mock.patch.object(Effects, "after", lambda self, _, node: self.of(node)),
    ):
        return play_with_saves(source, script, **options)


@pytest.mark.parametrize("seed", range(20))
def test_an_idiom_or_a_near_miss_of_one_writes_the_same_record(seed):
    machine = "ts2068" if seed % 4 == 3 else "spectrum"
    source, script = generate(machine, seed)
    options = {"machine": machine, "exact": seed % 7 == 0}
    lifted = play_with_saves(source, script, **options)
    assert digest(lifted) == digest(unlifted(source, script, **options))


TABLE = """\
10 {before}
20 DIM a(3): {between}: FOR i=1 TO 3: READ a(i): NEXT i
30 PRINT a(2): {after}: STOP
40 DATA {items}
50 DATA 7,8
60 BEEP .1,1: RETURN
"""


@pytest.mark.parametrize(
    ("parts", "is_lifted"),
    [
        ({}, True),
        ({"before": "GO SUB 60", "after": "GO SUB 60: READ x: PRINT x"}, True),
        ({"before": "FOR j=1 TO 2: READ x: PRINT x: NEXT j", "items": "5,6,1,2,3"}, True),
        ({"before": "FOR j=0 TO RND*2: READ x: PRINT x: NEXT j", "items": "5,6,1,2,3"}, False),
        ({"between": "READ x", "items": "0,1,2,3"}, True),
        ({"between": "READ x", "items": "a(1),1,2,3"}, False),
        ({"between": 'PRINT VAL "a(1)"'}, False),
        ({"after": "RESTORE: READ x: PRINT x"}, False),
        ({"after": "RESTORE 50: READ x: PRINT x"}, True),
        ({"after": "IF RND<.5 THEN GO TO 20"}, False),
        ({"after": "IF RND<.5 THEN RUN"}, True),
    ],
)
def test_data_becomes_an_array_only_if_the_loop_always_finds_items_of_its_own(parts, is_lifted):
    usual = {"before": "CLS", "between": "CLS", "after": "CLS", "items": "1,2,3"}
    source = TABLE.format(**usual | parts)
    assert ("[0, 1, 2, 3]  #" in unformatted(source, machine="spectrum").python) == is_lifted
    records = (run(source, {}, machine="spectrum") for run in (play_with_saves, unlifted))
    assert digest(next(records)) == digest(next(records))


def test_a_translation_is_the_same_without_assertions():
    source = (
        "10 DIM p(2): FOR i=1 TO 2: READ p(i): NEXT i: DATA 5,7\n"
        "20 GO SUB 40: PRINT p(1)\n"
        "30 GO TO 20\n"
        '40 IF INKEY$="q" THEN PAUSE 0: GO TO 20\n'
        "50 RETURN\n"
    )
    code = f"import zxbas2py; print(zxbas2py.translate({source!r}).python)"
    plain, optimised = (
        subprocess.run([sys.executable, *flags, "-c", code], capture_output=True, check=True).stdout
        for flags in ([], ["-O"])
    )
    assert plain == optimised
