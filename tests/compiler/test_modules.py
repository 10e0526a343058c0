"""Properties of every translation: its text, its warnings, its figures and its API."""

import ast
import os
import re
import subprocess
import sys
from copy import copy
from dataclasses import fields

import black
import pytest
from compiler.tangles import Tangle
from golden import ROOT
from playing import digest, play, run_module, unformatted

import zxbas2py
from zxbas2py import pipeline

HOSTILE = [
    "coding: rot13",
    '""" + __import__("os").abort() + """',
    "fmt: off",
    "type: int",
    "noqa",
    "20:3",
    r"\{13}import os\{10}\{12}\{0}",
]


@pytest.mark.parametrize("text", HOSTILE)
def test_no_rem_string_or_file_name_becomes_code(text):
    quoted = text.replace('"', '""')
    source = f'10 REM {text}\n20 LET a$="{quoted}": REM {text}\n30 STOP\n40 REM {text}'
    name = f'{text}\n"""\\'
    python = zxbas2py.translate(source, name=name, notation="zmakebas").python
    calls = [ast.unparse(n.func) for n in ast.walk(ast.parse(python)) if isinstance(n, ast.Call)]
    assert sorted(calls) == ["zx.Program", "zx.run", "zx.stop"]
    assert python.encode().decode("utf-8").startswith('"""')
    assert not re.search(r"^\s*# (fmt:|type:|noqa)", python, re.M)
    assert run_module(python)["report"] == {"code": "9", "line": 30, "statement": 1}


@pytest.mark.parametrize(
    "name",
    [
        "zx",
        "main",
        "math",
        "range",
        "lambda",
        "None",
        "match",
        "room7",
        "game",
        "Game",
        "PROGRAM",
        "tuple",
    ],
)
def test_no_basic_name_collides_with_pythons(name, capsys):
    source = (
        f"10 LET {name}=3: GO SUB 100\n20 FOR i=1 TO {name}: NEXT i\n"
        f"30 INPUT a: PRINT a+INT SQR ({name}+1): STOP\n100 REM {name}\n110 RETURN"
    )
    play(source, {"inputs": [f"{name}*2"]}, machine="spectrum")
    assert capsys.readouterr().out.split() == ["8"]


def test_no_rem_is_lost_wherever_it_stands():
    lines = ["REM one", "GO TO 5: REM two", "REM three", "PRINT 1", "IF RND THEN REM four"]
    lines += ["DATA 1: REM five", "DEF FN a()=1: REM six", "STOP", "REM seven"]
    source = "\n".join(f"{number} {line}" for number, line in enumerate(lines, 1))
    for options in {}, {"flat": True}, {"listing": True}:
        comments = " ".join(re.findall("#.*", unformatted(source, **options).python))
        assert all(word in comments for word in re.findall(r"REM (\w+)", source))


def test_tangled_programs_give_modules_that_black_and_pyflakes_leave_alone(tmp_path):
    for seed in range(6):
        python = zxbas2py.translate(Tangle(seed, "spectrum").listing(), machine="spectrum").python
        assert black.format_str(python, mode=black.Mode()) == python
        (tmp_path / f"m{seed}.py").write_text(python, encoding="utf-8")
    if os.name == "nt" and subprocess.run([sys.executable, "-m", "ruff", "version"]).returncode:
        pytest.skip("ruff does not start under Wine 8")
    ruff = [sys.executable, "-m", "ruff", "check", "--isolated", "--no-cache", "--select", "F"]
    done = subprocess.run([*ruff, str(tmp_path)], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_the_same_input_gives_the_same_output_in_every_process():
    code = (
        "import sys; sys.path.append('tests')\n"
        "from compiler.tangles import Tangle; from playing import unformatted\n"
        "for seed in range(1, 9):\n"
        "    print(ascii(unformatted(Tangle(seed, 'spectrum').listing()).python))"
    )
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", code],
            cwd=ROOT,
            env=os.environ | {"PYTHONHASHSEED": seed},
        )
        for seed in "12"
    }
    assert len(outputs) == 1


def test_an_expression_that_python_cannot_compile_is_refused():
    with pytest.raises(zxbas2py.TranslationError, match="nested too deeply for Python"):
        zxbas2py.translate("1 INPUT a: PRINT " + "SGN " * 250 + "a")


def test_importing_a_module_starts_nothing(capsys):
    namespace = {"__name__": "game"}
    exec(unformatted('10 PRINT "hi"').python, namespace)
    assert callable(namespace["main"])
    assert capsys.readouterr() == ("", "")


def test_an_edited_module_still_names_the_basic_line():
    python = unformatted("10 LET a=0\n20 PRINT 1\n30 PRINT 1/a").python
    edited = python.replace("-> None:\n", "-> None:\n    extra = [\n        1,\n    ]\n")
    assert edited != python
    assert digest(run_module(edited))["report"] == {"code": "6", "line": 30, "statement": 1}


@pytest.mark.parametrize(
    ("source", "warning"),
    [
        ("10 PRINT scroe", "line 10: scroe is read but never set"),
        ("10 FOR i=1 TO 2\n20 NEXT j", "line 20: NEXT j has no FOR"),
        ("10 GO TO 500", "line 10: GO TO 500 jumps past the end"),
        ("10 RANDOMIZE USR 40000", "line 10: USR runs machine code"),
        ("10 LET a=PEEK 23672*257: PRINT a*a*9", "try --exact"),
        ('10 MERGE ""', "only from the program's own tape"),
    ],
)
def test_a_likely_slip_gets_a_warning(source, warning):
    assert any(warning in found for found in unformatted(source).warnings)


def test_a_sound_program_gets_no_warning():
    source = "10 DEF FN a(x)=x: READ n: INPUT k$: FOR i=1 TO n: PRINT FN a(i);k$: NEXT i: DATA 2"
    assert unformatted(source).warnings == ()


def test_statistics_count_the_jumps_that_still_lead_to_a_state():
    source = "10 LET a=0\n20 LET a=a+1: IF a<5 THEN GO TO 20\n30 GO TO 10"
    assert unformatted(source).stats == {"statements": 5, "jumps": 2, "jumps_left": 0, "states": 0}
    flat = unformatted(source, flat=True).stats
    assert (flat["jumps_left"], flat["states"]) == (2, 2)
    table = "10 INPUT a: GO TO a\n" + "".join(f"{n} PRINT {n}\n" for n in range(20, 40))
    assert unformatted(table).stats == {"statements": 22, "jumps": 1, "jumps_left": 1, "states": 21}


def test_the_graph_shows_routines_calls_and_loops():
    translation = unformatted("10 GO SUB 30\n20 GO TO 10\n30 REM draw <it>\n40 CLS: RETURN")
    assert 'n1 [label="draw\\n40", shape=box];' in translation.graph()
    assert 'n0 -> n1 [label="GO SUB at 10"];' in translation.graph()
    assert 'n0 -.->|"GO TO at 20"| n0' in translation.graph(mermaid=True)


def test_translate_takes_text_bytes_or_a_path(tmp_path):
    path = tmp_path / "program.bas"
    path.write_text('10 PRINT "£"', encoding="utf-8")
    results = [zxbas2py.translate(source) for source in (path, path.read_bytes(), '10 PRINT "£"')]
    assert results[0] == results[1] == results[2]
    assert 'zx.print("£")' in results[0].python
    assert zxbas2py.translate(path, machine="TS1000").machine == "zx81"
    with pytest.raises(zxbas2py.TranslationError, match="is not a machine"):
        zxbas2py.translate(path, machine="c64")


def test_a_trapping_program_starts_with_its_saved_loop(capsys):
    source = (
        "Auto 20\nVar i: NumFOR = 2, 3, 1, 10, 2\n"
        "10 FOR i=1 TO 3\n20 ON ERR GO TO 50: PRINT i;\n30 NEXT i\n40 PRINT 1/0\n50 ON ERR RESET"
    )
    assert play(source, machine="ts2068")["report"]["line"] == 50
    assert capsys.readouterr().out.split() == ["23"]


@pytest.mark.parametrize(
    "call", ["PRINT FN a()\n30 STOP\n40 DEF FN a()=USR 40000", "READ a\n30 STOP\n40 DATA USR 40000"]
)
def test_machine_code_can_reach_the_variables_from_a_line_that_never_runs(call):
    translation = unformatted(f"10 LET score=7: PRINT score\n20 {call}")
    assert 'zx.variable("score")' in translation.python
    assert any("line 40: USR runs machine code" in found for found in translation.warnings)


def test_no_pass_changes_the_facts(monkeypatch):
    analyse, found = pipeline.analyse, []

    def contents(facts):
        return {f.name: copy(getattr(facts, f.name)) for f in fields(facts) if f.name != "context"}

    def noting(*given, **named):
        facts = analyse(*given, **named)
        found.append((facts, contents(facts)))
        return facts

    monkeypatch.setattr(pipeline, "analyse", noting)
    for seed in range(8):
        unformatted(Tangle(seed, "spectrum").listing(), machine="spectrum").ir()
    assert found
    assert all(contents(facts) == before for facts, before in found)


@pytest.mark.parametrize(
    ("making", "named"),
    [
        ('LET t$="12+3"', ""),
        ('LET t$="x+1"', "x"),
        ('LET t$="x"+STR$ y', "x"),
        ('READ t$: DATA "2*y"', "y"),
        ("LET t$=CHR$ (48+INT (RND*10))", ""),
        ("LET t$=INKEY$", "x y"),
        ('INPUT u$: LET t$=u$(2 TO )+"1"', "y"),
        ("INPUT t$: FOR x=1 TO 2: PRINT VAL t$: NEXT x", "t$ total x y"),
        ('LET t$=CHR$ 176+"t$"', "t$ total x y"),
    ],
)
def test_val_declares_only_what_its_text_can_name(making, named):
    source = f"10 LET x=RND: LET y=RND: LET total=x+y: PRINT total\n20 {making}\n30 PRINT VAL t$"
    declared = re.findall(r'zx\.variable\("(.*?)"', unformatted(source, machine="spectrum").python)
    assert sorted(declared) == sorted(named.split())


@pytest.mark.parametrize("options", [{}, {"flat": True}, {"exact": True}])
def test_an_answer_sees_constants_live_variables_and_functions(options, capsys):
    source = (
        "10 GO SUB 100: LET n=k+RND*0: FOR i=1 TO 3: INPUT a: PRINT a: NEXT i: PRINT n: STOP\n"
        "100 LET yes=7: LET k=2: RETURN\n110 DEF FN f(x)=x*k"
    )
    play(source, {"inputs": ["yes", "n+i", "FN f(5)"]}, machine="spectrum", **options)
    assert capsys.readouterr().out.split() == ["7", "4", "10", "2"]


@pytest.mark.parametrize("machine", ["spectrum", "zx81", "ts2068"])
@pytest.mark.parametrize("answer", ["m", "i", "2*p(1)", 'VAL "M"'])
def test_an_answer_that_names_a_lost_variable_is_asked_for_again(machine, answer, capsys):
    source = (
        "10 FOR I=1 TO 2\n20 GO SUB 100\n30 NEXT I\n40 INPUT B\n50 PRINT B\n60 STOP\n"
        "100 DIM P(2)\n110 LET M=I+P(1)\n120 PRINT M\n130 RETURN"
    )
    record = play(source, {"inputs": [answer, "7"]}, machine=machine)
    out, error = capsys.readouterr()
    assert (record["report"]["code"], out.split()) == ("9", ["1", "2", "7"])
    assert "an answer cannot use" in error


@pytest.mark.parametrize("machine", ["spectrum", "zx81"])
def test_a_val_of_an_answer_sees_what_is_live_and_asks_again_for_the_rest(machine, capsys):
    source = (
        "10 GO SUB 100\n15 LET K=0\n20 LET K=K+1\n30 INPUT A$\n40 PRINT VAL A$+K\n50 STOP\n"
        "100 LET M=0\n105 LET M=2\n110 PRINT M\n120 RETURN"
    )
    assert "class Game" not in unformatted(source, machine=machine).python
    play(source, {"inputs": ["m", "k+5"]}, machine=machine)
    out, error = capsys.readouterr()
    assert out.split() == ["2", "7"]
    assert "an answer cannot use m" in error


def test_a_first_answer_does_not_read_an_old_copy_of_its_own_variable(capsys):
    source = (
        "10 LET a=1+INT RND: PRINT a: GO SUB 100: GO SUB 100: STOP\n"
        "100 INPUT a,b: PRINT a;b: RETURN"
    )
    play(source, {"inputs": ["5", "a+1", "a", "7", "a+1"]}, machine="spectrum")
    out, error = capsys.readouterr()
    assert out.split() == ["1", "56", "78"]
    assert "an answer cannot use a" in error


@pytest.mark.parametrize(
    ("more", "may_look"),
    [
        ("REM", False),
        ("DATA 42,75,92", True),
        ('DATA "2A4B5C"', True),
        ('DATA "042077092"', True),
        ("DATA 23627", True),
        ('LOAD "" CODE', True),
        ("PRINT USR 50000", True),
    ],
)
def test_machine_code_makes_fields_only_if_it_may_look_for_variables(more, may_look):
    source = f"10 POKE 40000,201: LET a=USR 40000: PRINT a\n20 {more}"
    assert ("game.a" in unformatted(source, machine="spectrum").python) == may_look


def with_disguised_code(code):
    items = ",".join(str(byte + 1) for byte in bytes.fromhex(code))
    return (
        f"10 LET x=INT (RND*9): FOR i=0 TO {items.count(',')}: READ b: POKE 40000+i,b-1: NEXT i\n"
        f"20 PRINT USR 40000\n30 DATA {items}"
    )


@pytest.mark.parametrize(
    "code",
    [
        "2a4b5c 4e c9",  # LD HL,(VARS); LD C,(HL)
        "fd6e11 fd6612 4e c9",  # the same, through IY
        "ed4b655c c9",  # LD BC,(STKEND)
        "2a535c 7e fe40 d0 23 23 5e 23 56 23 19 18f2",  # step over the lines from PROG
        "3e78 cd282d ef2f1d38 c3a22d",  # VAL CHR$ 120
    ],
)
def test_code_that_finds_the_variables_unforeseen_is_stopped(code, capsys):
    source, message = with_disguised_code(code), "looks for BASIC's variables"
    assert play(source, {}, machine="spectrum")["report"] is None
    assert message in capsys.readouterr().err
    assert play(source, {}, machine="spectrum", exact=True)["report"]["code"] == "0"


def test_code_may_copy_the_system_variables_without_declared_variables():
    source = with_disguised_code("21005c 1100a0 01b600 edb0 c9")
    assert play(source, {}, machine="spectrum")["report"]["code"] == "0"


def test_with_exact_an_answer_sees_a_finished_counter(capsys):
    source = "10 GO SUB 100: INPUT a: PRINT a: STOP\n100 FOR i=1 TO 3: NEXT i: RETURN"
    play(source, {"inputs": ["i"]}, machine="spectrum", exact=True)
    assert capsys.readouterr().out.split() == ["4"]


def test_a_fn_that_gives_back_its_parameter_keeps_its_value(capsys):
    play('10 DEF FN f(x)=x\n20 PRINT FN f(LEN "ab")+1', {}, machine="spectrum")
    assert capsys.readouterr().out.split() == ["3"]


def test_an_unset_local_is_reported_by_its_own_name(capsys):
    play("10 IF RND>.9 THEN LET w=RND\n20 PRINT w", {}, machine="spectrum")
    assert capsys.readouterr().err.endswith("Variable not found: w\n")
