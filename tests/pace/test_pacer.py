import pytest

from zxruntime import spectrum

SUM = """
total = 0  # 10
for i in range(2000):  # 20
    total += i * i  # 30
    zx.plot(i % 256, 1)  # 40
"""
GAME = """
for i in range(100):  # 10
    zx.print(zx.at(1, 1), zx.inkey(), "*")  # 20
"""
TRACED = "\nseen.append('zxruntime' in getattr(sys.gettrace(), '__module__', ''))\n"


@pytest.fixture
def estimate(play):
    return lambda body: play(body, "original", live=False).controls.seconds


@pytest.mark.parametrize(("speed", "share"), [("original", 1), ("4", 0.25), ("native", 0)])
def test_a_speed_is_a_multiple_of_the_original(play, estimate, speed, share):
    assert play(SUM, speed).slept == pytest.approx(estimate(SUM) * share, rel=0.01)


def test_pause_beep_and_frames_follow_the_multiple(play):
    stage = play("zx.pause(100)  # 10\nzx.beep(2, 0)  # 20", "2")
    assert stage.time == pytest.approx(2, abs=0.05)
    assert stage.controls.clock() == pytest.approx(4, abs=0.1)


def test_auto_leaves_a_computation_alone(play):
    stage = play(SUM + TRACED)
    assert (stage.slept, stage.seen) == (0, [False])


def test_auto_paces_a_game(play, estimate):
    stage = play(GAME)
    assert stage.slept == pytest.approx(estimate(GAME), rel=0.05)
    assert stage.sleeps < stage.slept * 110


def test_auto_lets_go_a_second_after_a_look_at_the_keys(play):
    stage = play("zx.inkey()  # 5" + SUM + TRACED)
    assert stage.slept == pytest.approx(1, abs=0.02)
    assert stage.seen == [False]


@pytest.mark.parametrize(
    "loop",
    [
        "zx.delay(500)  # 50 to 60",
        "for i in zx.paced(range(20)):  # 50 to 80\n    zx.delay(20)  # 60 to 70",
        "for i in zx.paced(range(3)):  # 50 to 70\n    x = zx.rnd() ** zx.rnd()  # 60",
    ],
)
def test_auto_paces_a_delay_and_nothing_around_it(play, estimate, loop):
    later = SUM.replace("# ", "# 1")
    stage = play(SUM + loop + later + TRACED)
    assert stage.slept == pytest.approx(estimate(loop), rel=0.2)
    assert stage.seen == [False]


def test_a_delay_takes_no_time_at_native_speed(play):
    assert play("zx.delay(500)  # 50 to 60", "native").slept == 0


@pytest.mark.parametrize(("shown", "at_once"), [('"*"', True), ("i", False)])
def test_a_key_hurries_a_waiting_program_but_not_a_moving_one(play, estimate, shown, at_once):
    game = GAME.replace('"*"', f'{shown}, " " * 20')
    stage = play(game, on_key=lambda stage: "a" * (len(stage.events) == 50))
    times = [time for _, time in stage.events]
    assert (times[50] == times[49]) == at_once
    assert stage.slept == pytest.approx(estimate(game), rel=0.05)


def test_auto_leaves_no_gaps_in_a_run_of_notes(play):
    stage = play("zx.inkey()  # 5\nfor i in range(20):  # 10\n    zx.beep(0.01, i)  # 20")
    assert len(stage.events) == 21
    assert stage.slept < 0.03  # before the first


@pytest.mark.parametrize(
    ("statement", "seconds"),
    [
        ('zx.print(zx.at(5, i % 30), " *")', 5),
        ('zx.cls(); zx.print("*")', 5),
        ('zx.print(zx.at(5, 0), "Row ", i)', 0),
        ("zx.plot(1, 1); zx.print(zx.at(5, 0), zx.str(i))", 0),
    ],
)
def test_auto_shows_an_animation_for_five_seconds_at_most(play, statement, seconds):
    stage = play(f"for i in range(500):  # 10\n    {statement}  # 20")
    assert stage.slept == pytest.approx(seconds, abs=0.01)


@pytest.mark.parametrize(("first", "then"), [("native", "original"), ("original", "native")])
def test_the_speed_can_change_during_a_game(play, estimate, first, then):
    def on_key(stage):
        if len(stage.events) == 50:
            stage.controls.speed = then
        return ""

    assert play(GAME, first, on_key=on_key).slept == pytest.approx(estimate(GAME) / 2, rel=0.1)


@pytest.mark.parametrize("speed", ["auto", "original"])
def test_nothing_is_patched(play, speed):
    before = dict(vars(spectrum))
    body = "names = dict(globals())\nzx.delay(9)" + GAME
    stage = play(body + "seen.extend((dict(vars(zx)), globals() == names))", speed)
    assert stage.seen == [before, True]
