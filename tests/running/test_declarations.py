"""What a module declares is all that the runtime knows it by. No name here is BASIC's."""

import pytest

from zxruntime import spectrum as zx

WORLD = """
    from zxruntime.running import current
    class World(zx.Variables):
        best: int = zx.variable("hi")
        table: list = zx.variable("t()", lists=True)
        grid: zx.Array = zx.variable("g()")
        turn: int = zx.variable("i")
        last: int = zx.variable("i", part="limit")
        stride: int = zx.variable("i", part="step")
        origin: int = zx.variable("i", part="loop")
        plain: int
        w: str
        lives: int = 3
    def twice(world, value):  # 5
        return 2 * zx.val("v") + 0 / value
    def start(world):
"""
PROGRAM = 'start, World, functions={"d(v)": twice}'


@pytest.fixture
def run(play):
    def run(*statements, program=PROGRAM, flags=(), **options):
        body = WORLD + "".join(f"        {statement}\n" for statement in statements)
        return play(body, *flags, program=program, **options)

    return run


def test_val_reaches_declared_fields_and_functions_and_nothing_else(run):
    played = run(
        "world.best, world.plain, x = 7, 1, 1  # 10",
        'zx.print(zx.val("hi+\\ue0a8d(3)"))  # 20',
        'zx.print(zx.lookup("plain") is None, zx.lookup("x") is None)  # 30',
        'zx.val("best")  # 40',
    )
    assert (played.screen, played.report) == (["13", "11"], "2 40:1")
    assert played.errors.endswith("Variable not found: best\n")


def test_an_unset_plain_string_field_is_named_as_a_string(run):
    assert run("zx.print(world.w)  # 10").errors.endswith("Variable not found: w$\n")


def test_an_answer_also_sees_locals_and_plain_fields(run):
    statements = "world.best, world.plain, x = 100, 20, 3", "zx.print(zx.input_number())"
    assert run(*statements, script={"inputs": ["hi+plain+x"]}).screen == ["123"]


@pytest.mark.parametrize(
    ("statement", "code", "detail"),
    [
        ("world.best + 1", "2", ": hi"),
        ("world.plain + 1", "2", ": plain"),
        ("world.last + 1", "1", ": i"),
        ("world.best = 1; zx.clear(); world.best", "2", ": hi"),
        ("world.best = 1; zx.next_without_for('hi')", "1", ": hi"),
        ("world.table = zx.dim(5000); world.grid = zx.Array(5000); zx.check_memory()", "4", ""),
        ("twice(world, 0)", "6", "too big"),
        ("n = 3; t = zx.dim(3); t[n + 1]", "3", ": t[n + 1]: subscript 4 is not from 1 to 3"),
        ("n = 3; s = 'ab'; s[n - 1]", "3", ": s[n - 1]: subscript 3 is not from 1 to 2"),
        ("zx.dim(3)[9]", "3", ": zx.dim(3)[9]"),
        ("t = zx.dim(1); t[2 + int(zx.rnd())]", "3", "the subscript is not from 1 to 1"),
        ("zx.Array(2, 3)[1, 4]", "3", ": zx.Array(2, 3)[1, 4]: subscript 4 is not from 1 to 3"),
        (
            "t = zx.dim(1); t[zx.index(0)]",
            "3",
            ": t[zx.index(0)]: subscript 0 is too low: they start at 1",
        ),
        ("zx.slice('abc', 2, 5)", "3", ": subscript 5 is not from 1 to 3"),
    ],
)
def test_a_report_names_what_was_wrong(run, statement, code, detail):
    played = run(f"{statement}  # 20:2")
    assert played.report == f"{code} 20:2"
    assert played.errors.rstrip().endswith(detail)


def test_a_misspelt_field_is_a_mistake_in_python(run):
    with pytest.raises(AttributeError, match="bets"):
        run("world.bets  # 10")


def test_clear_puts_a_field_back_to_its_default(run):
    assert run("world.lives = 1", "zx.clear()", "zx.print(world.lives)").screen == ["3"]


@pytest.mark.parametrize(("machine", "back"), [("spectrum", (30, 2)), ("zx81", (31, 1))])
def test_variables_are_stored_and_restored_in_the_declared_forms(run, machine, back):
    played = run(
        "world.table, world.grid = zx.dim(2), zx.Array(1)",
        "world.turn, world.last, world.stride, world.origin = 1, 9, 2, 30_001",
        "saved = current.session.scope.stored()",
        f"assert list(saved) == ['t()', 'g()', 'i'] and saved['i'] == (1, 9, 2, *{back})",
        "zx.clear()",
        "current.session.scope.set(saved | {'t()': zx.Array(2), 'q': 5})",
        "assert (world.table, world.grid) == ([0, 0, 0], zx.Array(1))",
        "zx.print(world.turn, world.last, world.stride, world.origin, zx.val('Q'))",
        machine=machine,
    )
    assert played.screen == ["192300015"]


def test_vars_lists_fields_under_their_basic_names(run):
    played = run("world.best, world.plain, my_own = 7, 1, 2", flags=["--vars"])
    assert played.errors.splitlines() == ["hi = 7", "my_own = 2", "plain = 1"]


def test_a_mistake_on_the_readers_own_line_names_that_line(play):
    module = """
        def banner():
            zx.print(zx.at(30, 1), "x")
        def main():
            banner()  # 20:2
    """
    played = play(module, program="main")
    assert played.errors == "game.py:7: report B, Integer out of range\n"
    assert played.report == "B 20:2"


def test_an_error_is_trapped_and_retried_with_no_markers(play):
    module = """
        class Game(zx.Variables):
            divisor: int
        def arm(game):
            zx.on_err_goto(100)
            game.divisor = 0
            return divide
        def divide(game):
            zx.print(8 / game.divisor)
        def mend(game):
            zx.print(zx.peek(23736), ":", zx.peek(23738))
            game.divisor = 2
            return zx.on_err_continue(None)
    """
    program = "arm, Game, lines={10: arm, (10, 2): divide, 100: mend}"
    assert play(module, machine="ts2068", program=program).screen == ["10:2", "4"]


@pytest.mark.parametrize("name", ["", "1a", "ab$", "a_b", "é", 3])
def test_a_declaration_needs_a_basic_name(name):
    with pytest.raises(ValueError, match="not a BASIC name"):
        zx.variable(name)


def test_two_fields_cannot_have_one_name():
    with pytest.raises(ValueError, match="one and other are both declared as a"):

        class Game(zx.Variables):
            one: int = zx.variable("a")
            other: int = zx.variable("A")
