import pytest

GAME = """
    def main():
        total, a_str, i_limit = 0, 'say "\\x1b"', 9  # 10
        for i in range(1, 3):  # 20
            total += max(
                i,
                0.5,
            )  # 20:2
        routine()  # 30
    def routine():
        b, if_, c_str = zx.dim(1, 2), 1 / 3, zx.StringArray(2, 1)  # 100
"""


def test_trace_logs_each_statement_once_each_time_it_runs(play):
    logged = play(GAME, "--trace").errors.splitlines()
    places = ["10", "20", "20:2", "20", "20:2", "20", "30", "100"]
    assert [row.split()[0] for row in logged] == places
    assert logged[-2] == "30      routine()"


def test_vars_lists_locals_under_their_basic_names(play):
    assert play(GAME, "--vars").errors.splitlines() == [
        'a$ = "say ""\\x1b"""',
        "b(1,2) = 0, 0",
        'c$(2,1) = " ", " "',
        "i = 3",
        "if = 0.33333333",
        "total = 3",
    ]


def test_trace_logs_the_statement_that_closes_a_loop(play):
    module = """
        def main():
            n = 0  # 5
            while True:  # to 70
                for i in range(2):  # 10 to 30:2
                    n += 1  # 20
                if n == 2:  # 40
                    continue  # 40:2
                if n == 6:  # 50
                    zx.stop()  # 50:2
                zx.cls()  # 60
    """
    logged = " ".join(row.split()[0] for row in play(module, "--trace").errors.splitlines())
    loop = "10 20 30:2 20 30:2 40"
    assert logged == f"5 {loop} 40:2 {loop} 50 60 70 {loop} 50 50:2"


def test_vars_gives_the_values_that_basic_would_have(play):
    module = """
        def main():
            x = 1  # 10
            for a in range(9, 0, -4):  # 20
                routine()  # 30
            for b in zx.steps(1, 2, 0.75):  # 40
                pass  # 50
            for c in range(5, 5):  # 60
                pass  # 70
            for d in range(3):  # 80
                break  # 90
            for e in range(3):  # 100
                pass  # 110
            e = len(range(2))  # 120
        def routine():
            x = 2  # 200
    """
    shown = play(module, "--vars").errors.replace(" ", "").split()
    assert shown == ["a=-3", "b=2.5", "c=5", "d=0", "e=2", "x=2"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--speed", "fast"], "'fast' is not auto, native, original or a number over 0"),
        (["--speed", "0"], "'0' is not"),
        (["--speed", "nan"], "'nan' is not"),
        (["--terminal"], "cannot go with --terminal"),
        (["--script", "no-such-script.json"], "no-such-script.json"),
    ],
)
def test_a_bad_flag_is_refused_before_anything_runs(play, flags, cause):
    played = play(GAME, *flags)
    assert (played.status, played.report) == (2, None)
    assert cause in played.errors


def test_a_damaged_image_is_refused(play):
    played = play(GAME, program="main, image='zx1\\nAAAA'")
    assert (played.status, played.report) == (2, None)
    assert "IMAGE is damaged" in played.errors
