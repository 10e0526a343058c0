"""Random programs give the ROM's screens, at every wait and at the end.

rom_digests.json holds, for each seed, `rig.digest` of the record that the 48K ROM makes of the
program's BASIC. Any change to the generator needs new digests from the ROM.
"""

import json
from pathlib import Path

import pytest
from spectrum.random_programs import Program
from spectrum.rig import Run

DIGESTS = json.loads(Path(__file__).with_name("rom_digests.json").read_text())


@pytest.mark.parametrize("seed", DIGESTS)
def test_random_program(seed):
    program = Program(int(seed))
    assert Run(program.python, inputs=program.inputs).digest() == DIGESTS[seed], program.basic
