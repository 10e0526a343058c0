"""Driving a machine from Python, and what a `zx.` call says when it is misused."""

import inspect
import re
import subprocess
import sys
import zipfile
from importlib import import_module

import pytest

from zxruntime import spectrum as zx
from zxruntime import zx81
from zxruntime.values import items

MACHINES = "spectrum", "ts2068", "zx81"


class Game(zx.Variables):
    score: float


def ask(game):
    game.score = zx.input_number("How many? ") + zx.read_number()


def main(game):
    ask(game)  # 10
    while zx.inkey() != "q":  # 20
        pass
    zx.print("Score ", game.score)  # 30
    zx.stop()  # 40


PROGRAM = zx.Program(main, Game, data={5: [10, 20]})


def test_any_function_can_be_called_with_answers_and_keys():
    with zx.switch_on(PROGRAM, answers=[3]) as computer:
        ask(computer.variables)
        assert computer.variables.score == 13
        computer.press("ab", "")
        assert [zx.inkey() for _ in range(4)] == ["a", "b", "", ""]
        zx.print(zx.at(1, 2), "hi")
        assert computer.screen() == "\n  hi"
        with pytest.raises(EOFError, match="answer"):
            ask(computer.variables)
        with pytest.raises(zx.Report, match="report B"):
            zx.plot(300, 0)


def test_a_held_key_is_down_at_every_look_until_it_is_released():
    with zx.switch_on(PROGRAM, keys="x") as computer:
        computer.hold("q", "p")
        assert [zx.inkey() for _ in range(3)] == ["x", "p", "p"]
        assert [zx.port_in(port) for port in (64510, 57342, 65022)] == [190, 190, 191]
        computer.release()
        assert (zx.inkey(), zx.port_in(64510)) == ("", 191)
        with pytest.raises(TypeError, match="a key is a character"):
            computer.hold(5)


def test_a_held_key_reaches_a_zx81s_last_k():
    with zx81.switch_on() as computer:
        computer.hold("a")
        assert [zx81.peek(16421) for _ in range(2)] == [253, 253]


def test_a_run_ends_even_if_a_key_is_held_for_ever():
    with zx.switch_on(PROGRAM, answers=[1]) as computer:
        computer.hold("x")
        assert computer.run().code is None


def test_a_whole_program_runs_to_its_report_or_to_a_hopeless_wait():
    with zx.switch_on(PROGRAM, answers=["1+1"], keys="xq") as computer:
        assert computer.run()[:2] == ("9", 40)
        assert computer.screen() == "Score 12"
        computer.answer(1)
        outcome = computer.run()
        assert outcome.code is None and "press" in outcome.message


def test_a_call_with_no_machine_on_says_so():
    computer = zx.switch_on()
    with pytest.raises(RuntimeError, match="no ZX81 is switched on"):
        zx81.cls()
    computer.switch_off()
    for call in zx.cls, zx.rnd, zx.read_number, lambda: zx.peek(0), computer.run:
        with pytest.raises(RuntimeError, match="switch_on"):
            call()


def test_operands_can_be_given_by_name():
    with zx.switch_on():
        zx.plot(y=2, x=1, ink=zx.RED)
        zx.poke(value=7, address=40000)
        assert (zx.point(1, 2), zx.attr(21, 0) & 7, zx.peek(address=40000)) == (1, zx.RED, 7)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ('zx.set_ink("red")', "zx.set_ink: colour must be a number, not 'red'"),
        ('zx.plot(1, 2, ink="red")', "zx.plot: ink must be a number, not 'red'"),
        ("zx.plot(1)", "plot() missing 1 required positional argument: 'y'"),
        ("zx.print(1, colour=2)", "'colour' is not one of the colours ink, paper"),
        ("zx.print(None)", "zx.print: each of its items must be a string or a number or an item"),
        ('zx.print(zx.at("a", 1))', "not an item that has 'a' for a number"),
        ("zx.val(5)", "zx.val: text must be a string, not 5"),
        ("zx.code(5)", "zx.code: text must be a string, not 5"),
        ('zx.chr("a")', "zx.chr: code must be a number, not 'a'"),
        ('zx.beep(1, "c")', "zx.beep: pitch must be a number"),
        ('zx.beep("1", 0)', "zx.beep: seconds must be a number"),
        ("zx.open(4, 5)", "zx.open: channel must be a string"),
        ('zx81.save("A", line="1")', "zx.save: line must be a number"),
        ("zx.codes(5)", "doesn't apply to a 'int'"),
        ("zx.verify(5)", "zx.verify: name must be a string"),
        ("zx.literal(0.1)", "zx.literal: digits must be a string"),
        ('zx.and_(1, "a")', "expected a number, not 'a'"),
        ('zx.or_("a", 0)', "expected a number, not 'a'"),
        ('zx.real("1")', "expected a number, not '1'"),
        ("zx.checked(None)", "expected a number, not None"),
        ('zx.fit("a", 5)', 'not "int"'),
        ('zx.char("abc", "b")', "expected a number, not 'b'"),
    ],
)
def test_a_wrong_type_is_named(call, message):
    with zx.switch_on(), pytest.raises(TypeError, match=re.escape(message)):
        eval(call)


def test_the_save_folder_is_the_named_one_or_else_temporary(tmp_path):
    with zx.switch_on(saves=tmp_path / "kept"):
        assert zx.save_folder() == tmp_path / "kept" and zx.save_folder().is_dir()
    with zx.switch_on():
        (zx.save_folder() / "scores").write_text("1")
        assert (zx.save_folder() / "scores").read_text() == "1"
    with zx.switch_on():
        assert not any(zx.save_folder().iterdir())


def test_a_bundle_has_its_save_folder_beside_it(tmp_path):
    source = "from zxruntime import zx81 as zx\n"
    source += "zx.run(zx.Program(lambda: (zx.save_folder() / 'x').touch()))"
    with zipfile.ZipFile(tmp_path / "game.pyz", "w") as bundle:
        bundle.writestr("__main__.py", source)
    command = [sys.executable, tmp_path / "game.pyz", "--headless"]
    subprocess.run(command, capture_output=True, check=True)
    assert (tmp_path / "game.saves" / "x").exists()


@pytest.mark.parametrize("machine", MACHINES)
def test_every_call_has_a_docstring_of_its_own(machine):
    module = import_module(f"zxruntime.{machine}")
    aliases = "State", "Data", "Functions"
    calls = {name: getattr(module, name) for name in module.__all__ if name not in aliases}
    bare = [
        name
        for name, call in calls.items()
        if callable(call) and len((inspect.getdoc(call) or "").split()) < 3
    ]
    assert bare == []


@pytest.mark.parametrize("machine", MACHINES)
def test_every_constant_has_a_docstring_for_an_editor_to_show(machine):
    module = import_module(f"zxruntime.{machine}")
    documented, held = set(), filter(inspect.ismodule, vars(module).values())
    for source in [items, *(each for each in held if each.__name__.startswith("zxruntime"))]:
        documented |= set(re.findall(r'^(\w+)\b.* = .*\n"""', inspect.getsource(source), re.M))
    assert {name for name in module.__all__ if name.isupper()} <= documented


@pytest.mark.parametrize(("name", "lacking"), [("zx81", "!"), ("zx81", "é"), ("spectrum", "é")])
def test_a_character_that_the_machine_lacks_is_named_once(name, lacking, capsys):
    machine = import_module(f"zxruntime.{name}")
    with machine.switch_on(machine.Program(lambda: None)) as computer:
        for _ in range(2):
            machine.print(machine.at(0, 0), f"WELL DONE{lacking}")
        assert computer.screen().startswith("WELL DONE?")
    assert capsys.readouterr().err.count(f"has no {lacking!r}") == 1
