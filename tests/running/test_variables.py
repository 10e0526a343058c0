import pytest

from zxruntime.formats.image import Image
from zxruntime.formats.lines import write_line
from zxruntime.language.dialects import SPECTRUM


def test_parameters_are_seen_only_directly_inside_their_function(play):
    module = """
        class Game(zx.Variables):
            x: int = zx.variable("x")
        def fn_a(game, x):
            return zx.val("x") * 10 + fn_b(game, 0)
        def fn_b(game, y):
            return zx.val("x")
        def main(game):
            game.x = 1  # 10
            zx.print(zx.val("\\ue0a8a(2)"))  # 20
    """
    program = 'main, Game, functions={"a(x)": fn_a, "b(y)": fn_b}'
    assert play(module, program=program).screen == ["21"]


@pytest.mark.parametrize(("call", "code"), [("b(1)", "P"), ("a()", "Q"), ('a("")', "Q")])
def test_val_checks_a_call_of_a_function(play, call, code):
    module = f"def main():\n    zx.val('\\ue0a8{call}')  # 10"
    assert play(module, program='main, functions={"a(x)": abs}').report == f"{code} 10:1"


RESUMING = """
    from zxruntime.running import current
    class Game(zx.Variables):
        old: int = zx.variable("old")
        a: list = zx.variable("a()", lists=True)
        b: zx.Array = zx.variable("b()")
    def main(game):
        game.old = 1  # 10
        saved = zx.Array(2, values=[4, 5])
        current.session.resume(%d, {"a()": saved, "b()": saved, "c$": "x"})  # 40
    def line_60(game):
        zx.print(game.a[2], game.b[1], zx.lookup("c$"), int(zx.lookup("old") is None))  # 60
"""


def test_a_saved_game_resumes_with_arrays_in_the_modules_own_form(play):
    assert play(RESUMING % 55, program="main, Game, lines={60: line_60}").screen == ["54x1"]


def test_a_saved_game_cannot_resume_at_a_line_with_no_state(play):
    image = Image(program=write_line(30, b"\xfb", SPECTRUM)).pack()
    played = play(RESUMING % 20, program=f"main, Game, lines={{60: line_60}}, image={image!r}")
    assert played.status == 1
    assert "goes on at line 20, where this module cannot be entered" in played.errors


def test_an_answer_follows_calls_as_they_come_and_go_at_any_depth(play):
    module = """
        def main():
            x = 1  # 10
            shadow()  # 20
            down(10_000)  # 30
            zx.print(zx.input_number())  # 40
            zx.input_number()  # 50
        def shadow():
            x = 5  # 100
            down(1)  # 110
        def down(n):
            if n > 1:  # 210
                down(n - 1)  # 210:2
            if n < 3:  # 220
                zx.print(zx.input_number())  # 220:2
    """
    played = play(module, script={"inputs": ["x+n", "x+n", "x+n", "x", "n"]})
    assert (played.screen, played.report) == (["6", "2", "3", "1"], "2 50:1")
