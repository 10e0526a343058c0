"""Structuring and every removed guard must leave a program's behaviour as it was."""

from itertools import compress
from unittest import mock

import pytest
from compiler.tangles import Tangle
from playing import digest, play

from zxbas2py import pipeline
from zxbas2py.transform import sections
from zxruntime.running.session import Session


def unoptimised(source, script, **options):
    """A state for each block, and no fact about any variable, so that every guard stays."""
    analyse = pipeline.analyse
    with mock.patch.object(
        pipeline, "analyse", lambda *given, **_: analyse(*given, enters_anywhere=True)
    ):
        return play(source, script, flat=True, **options)


def without_refused_answers(source, script, **options):
    """A structured module asks again if an answer names a dead variable, and a flat one never."""
    admits, admitted = Session.admits, []

    def note(session, answer):
        admitted.append(admits(session, answer))
        return admitted[-1]

    with mock.patch.object(Session, "admits", note):
        play(source, script, **options)
    return script | {"inputs": list(compress(script["inputs"], admitted))}


@pytest.mark.parametrize("seed", [*range(100), 114, 145, 299, 507])
def test_a_tangled_program_writes_the_same_record_in_every_form(seed):
    options = {"machine": "spectrum" if seed % 3 else "zx81", "exact": seed % 5 == 0}
    tangle = Tangle(seed, options["machine"])
    source = tangle.listing()
    script = without_refused_answers(source, tangle.script(), **options)
    expected = digest(unoptimised(source, script, **options))
    assert digest(play(source, script, **options)) == expected
    if seed % 2:
        assert digest(play(source, script, flat=True, **options)) == expected


@pytest.mark.parametrize("seed", range(60))
def test_a_handler_finds_everything_as_the_failing_statement_left_it(seed):
    tangle = Tangle(seed, "ts2068")
    source = tangle.listing()
    script = without_refused_answers(source, tangle.script(), machine="ts2068")
    expected = digest(unoptimised(source, script, machine="ts2068"))
    assert digest(play(source, script, machine="ts2068")) == expected


@pytest.mark.parametrize("seed", range(200, 240))
def test_any_choice_of_sections_leaves_the_record_as_it_was(seed):
    machine = ("zx81", "spectrum", "ts2068")[seed % 3]
    tangle = Tangle(seed, machine)
    source = tangle.listing()
    with mock.patch.multiple(sections, _LONGEST=6, _SMALLEST=4, _LARGEST=12):
        script = without_refused_answers(source, tangle.script(), machine=machine)
        expected = digest(unoptimised(source, script, machine=machine))
        assert digest(play(source, script, machine=machine)) == expected
