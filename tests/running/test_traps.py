import pytest


@pytest.fixture
def play_lines(play):
    """Run statements, given by their markers, as a state each."""

    def play_lines(statements):
        names = [f"line_{place.replace(':', '_')}" for place in statements]
        source = f"def main():\n    return {names[0]}\n"
        for (place, code), name, then in zip(
            statements.items(), names, [*names[1:], "None"], strict=True
        ):
            source += f"def {name}():\n    global a\n    {code}  # {place}\n    return {then}\n"
        keys = (f"({place.replace(':', ', ')})" for place in statements)
        lines = ", ".join(map("{}: {}".format, keys, names))
        program = f"main, lines={{{lines}}}, data={{25: [1], 45: [2]}}"
        return play(source, machine="ts2068", program=program)

    return play_lines


def test_an_error_is_recorded_handled_and_retried(play_lines):
    played = play_lines(
        {
            "10": "zx.on_err_goto(100)",
            "20": "a = 0",
            "20:2": "zx.print(8 / a)",
            "30": "zx.on_err_reset()",
            "40": "zx.stop()",
            "100": "zx.print(*(f'{zx.peek(at)} ' for at in range(23734, 23740)))",
            "110": "a = 2",
            "120": "return zx.on_err_continue(None)",
        }
    )
    assert (played.screen, played.report) == (["100 192 20 0 2 6", "4"], "9 40:1")


def test_continue_does_nothing_unless_the_trap_is_armed(play_lines):
    played = play_lines({"10": "return zx.on_err_continue(line_20)", "20": "zx.end()"})
    assert played.report == "0 20:1"


def test_a_missing_handler_gets_a_message(play_lines):
    played = play_lines({"10": "zx.on_err_goto(15)", "20": "zx.stop()"})
    assert played.status == 1
    assert "ON ERR GO TO 15, but there is no such line" in played.errors


def test_a_second_break_at_once_is_not_trapped(play_lines, monkeypatch):
    monkeypatch.setattr("time.monotonic", lambda: 0.0)
    lines = {"10": "zx.on_err_goto(20)", "20": "zx.print('go')", "30": "raise KeyboardInterrupt"}
    played = play_lines(lines)
    assert (played.screen, played.report) == (["go", "go"], "L 30:1")


def test_deleted_lines_lose_their_statements_returns_and_data(play_lines):
    played = play_lines(
        {
            "10": "return zx.gosub(line_20, line_30)",
            "20": "zx.delete(20, 30)",
            "20:2": "zx.print('lost')",
            "30": "zx.print('lost')",
            "40": "zx.print(zx.read_number())",
            "50": "zx.restore()",
            "60": "return zx.return_()",
        }
    )
    assert (played.screen, played.report) == (["2", "2"], "7 60:1")


def test_deleting_the_rest_ends_the_run_and_an_empty_range_is_nonsense(play_lines):
    assert play_lines({"10": "zx.delete(20)", "20": "zx.stop()"}).report == "0 10:1"
    assert play_lines({"10": "zx.delete(11, 19)", "20": "zx.stop()"}).report == "C 10:1"
