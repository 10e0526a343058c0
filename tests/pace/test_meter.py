import pytest

from zxbas2py import translate

LOOP = """
for i in range(1, 101):  # 10
    {}  # 20
"""


@pytest.fixture
def seconds(play):
    def seconds(body, machine="spectrum", **how):
        stage = play(body, "original", machine, live=False, **how)
        assert stage.slept == 0
        return stage.controls.seconds

    return seconds


def is_near(estimate, rom):
    """`rom` is the real machine's time for the same BASIC, from `make rom`, or a ratio of two."""
    return rom / 1.5 < estimate < rom * 1.5


@pytest.mark.parametrize(
    ("machine", "statement", "rom"),
    [
        ("spectrum", "pass", 0.398),
        ("spectrum", "a = math.sin(i)", 4.71),
        ("spectrum", "zx.circle(99, 88, 40)", 75.5),
        ("zx81", "pass", 1.72),
        ("zx81", "zx.print(zx.at(5, 5), i)", 47.3),
        ("zx81", "zx.cls()", 37.9),
    ],
)
def test_the_estimate_is_near_the_roms_time(seconds, machine, statement, rom):
    assert is_near(seconds(LOOP.format(statement), machine), rom)


def test_fast_mode_is_four_times_quicker(seconds):
    slow = seconds(LOOP.format("pass"), "zx81")
    fast = seconds("zx.fast()  # 5" + LOOP.format("pass"), "zx81")
    assert slow / fast == pytest.approx(4, rel=0.1)


def test_a_loop_far_into_the_program_is_slower(seconds):
    skipped = "if not seen == []:\n" + "".join(f"    a = 1  # {n}\n" for n in range(1, 200))
    loop = "for i in range(100):  # 900\n    pass\n"
    assert is_near(seconds(skipped + loop) / seconds(loop), 1.79 / 0.39)


def test_lines_that_left_no_code_slow_a_search_but_comments_do_not(seconds):
    loop = "a = 1  # 10\nfor i in range(100):  # 900 to 910\n    pass\n"
    # The lines are taken to be spread evenly, so 100 of them come before the loop.
    assert is_near(seconds(loop, program="zx.Program(main, line_count=300)"), 1.14)
    assert is_near(seconds(loop), 0.41)
    assert seconds("# a remark\n" * 300 + loop) == seconds(loop)


@pytest.mark.parametrize("machine", ["spectrum", "zx81"])
def test_a_declared_delay_takes_as_long_as_its_loop(seconds, machine):
    before = "".join(f"a = {n}  # {n}\n" for n in range(1, 50))
    loop = seconds(before + "for i in range(500):  # 90 to 91\n    pass", machine)
    assert seconds(before + "zx.delay(500)  # 90 to 91", machine) == pytest.approx(loop, rel=0.05)


def test_a_function_is_known_by_what_it_is_and_not_by_its_name(seconds):
    real = seconds("wave = math.sin" + LOOP.format("a = wave(i)"))
    assert real == pytest.approx(seconds(LOOP.format("a = math.sin(i)")), rel=0.02)
    plain = seconds("b = 1" + LOOP.format("a = i"))
    assert seconds("sin = float" + LOOP.format("a = sin(i)")) == pytest.approx(plain, rel=0.1)


def test_a_comprehension_is_not_a_for_loop(seconds):
    assert 0 < seconds("a = [[0] * 3 for _ in range(1000)]  # 10") < 0.1


def test_reformatting_a_statement_does_not_change_its_cost(seconds):
    one_row = seconds(LOOP.format('zx.print(zx.at(1, i % 9), "a", i)'))
    reflowed = seconds(LOOP.format('zx.print(\nzx.at(1, i % 9),\n"a",\ni,\n)'))
    assert reflowed == pytest.approx(one_row)


@pytest.mark.parametrize(
    ("statement", "rom"),
    [
        ("zx.plot(0, 0)  # 20\n    zx.draw(1, 1)", 0.21),
        ("zx.plot(0, 0)  # 20\n    zx.draw(200, 1)", 0.95),
        ("zx.print(1)", 0.28),
        ("zx.print(1 / 3)", 0.54),
    ],
)
def test_longer_lines_and_longer_text_cost_more(seconds, statement, rom):
    assert is_near(seconds(f"for i in range(1, 21):  # 10 to 30\n    {statement}  # 20:2"), rom)


def test_a_list_takes_as_long_as_what_it_shows(tmp_path, run_file):
    def seconds(first):
        basic = "".join(f'{n} LET a$="0123456789"\n' for n in range(1, 21)) + f"30 LIST {first}"
        (tmp_path / "game.py").write_text(translate(basic, machine="spectrum").python)
        return run_file(tmp_path / "game.py", "original", live=False).controls.seconds

    assert is_near(seconds(1), 0.40)
    assert is_near(seconds(30), 0.09)


def test_a_zx81_scrolls_more_slowly_with_a_large_array(seconds):
    loop = LOOP.format('zx.scroll(); zx.print("abcdefgh")')
    large, small = (seconds(f"a = [0] * {n}  # 5" + loop, "zx81") for n in (1001, 2))
    assert is_near(large, 139)
    assert is_near(small, 8.75)


def test_native_speed_installs_nothing(play):
    body = "from zxruntime.running import current\nseen.extend((sys.gettrace(), current.observers))"
    stage = play(body, "native", live=False)
    assert not stage.seen[1]
    assert "zxruntime" not in repr(getattr(stage.seen[0], "__module__", ""))
    assert stage.controls.seconds is None


def test_trace_and_pace_share_the_tracer(play, capsys):
    stage = play("a = 1  # 10\nb = 2  # 20", "original", "zx81", "--trace", live=False)
    assert capsys.readouterr().err.split("\n")[:2] == ["10      a = 1", "20      b = 2"]
    assert stage.controls.seconds > 0


@pytest.mark.parametrize("marker", ["  # 10", ""])
def test_a_list_costs_its_reads_and_a_saved_array_does_not(seconds, marker):
    items = list(range(100))
    read, saved = (seconds(f"a = {a}{marker}") for a in (items, f"zx.Array(100, values={items})"))
    assert is_near(read, 0.85)
    assert 0 < saved < 0.1


def test_what_an_argument_computes_is_priced(tmp_path, run_file):
    def seconds(value):
        basic = f"10 FOR i=1 TO 50: LET x={value}: GO SUB 50: NEXT i: STOP\n50 PLOT x,x: RETURN"
        (tmp_path / "game.py").write_text(translate(basic, machine="spectrum").python)
        return run_file(tmp_path / "game.py", "original", live=False).controls.seconds

    assert is_near(seconds("9*SIN i"), 3.12)
    assert is_near(seconds("i"), 0.64)
