"""Modules pass `mypy --strict`."""

import subprocess
import sys

import pytest
from compiler.tangles import Tangle
from golden import ROOT
from playing import unformatted

PROGRAMS = [
    '10 DIM a$(4): LET a$="ab": DIM a$(2,3): PRINT a$(1)',
    "10 DEF FN a(x)=x*2: DEF FN b$()=STR$ 1: INPUT n: PRINT FN a(n);FN b$()",
    '10 READ a,b$,c: PRINT a;b$;c\n20 DATA 1,"x"\n30 DATA RND',
    "10 LET t=RND>.5: LET t=t+1: FOR i=1 TO t/2: NEXT i: FOR i=0 TO 1 STEP .5: PRINT i: NEXT i",
    "10 DIM a(4): GO SUB 100: PRINT a(2): STOP\n100 LET a(2)=RND: RETURN",
    "10 INPUT n: LET a=1/n: IF a>1 THEN LET a=0\n20 PRINT a",
]


def test_tangled_and_awkward_programs_pass_mypy(tmp_path):
    pytest.importorskip("mypy")
    sources = PROGRAMS + [Tangle(seed, "spectrum").listing() for seed in range(24)]
    for number, source in enumerate(sources):
        options = {"exact": number % 7 == 6, "flat": number % 9 == 8}
        python = unformatted(source, machine="spectrum", **options).python
        (tmp_path / f"m{number}.py").write_text(python, encoding="utf-8")
    command = [sys.executable, "-m", "mypy", "--strict", str(tmp_path)]
    if sys.platform == "win32":
        command.append("--no-native-parser")  # whose library does not load under Wine 8
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT)
    assert done.returncode == 0, done.stdout
