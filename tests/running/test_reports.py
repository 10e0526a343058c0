import pytest

from zxruntime.api import control


def main_with(statement):
    return f"def main():\n    early = 1\n    {statement}\n    late = 1  # 99"


@pytest.mark.parametrize(
    ("statement", "code"),
    [
        ("late + 1", "2"),
        ("[late for _ in 'x']", "2"),
        ("zx.dim(2)[3]", "3"),
        ("1 / 0", "6"),
        ("10.0 ** 400", "6"),
        ("int(math.inf - math.inf)", "6"),
        ("math.sqrt(-1)", "A"),
        ("zx.fail('K')", "K"),
        ("zx.line_number(61440)", "B"),
        ("zx.return_()", "7"),
        ("zx.read_number()", "E"),
        ("zx.next_without_for('g')", "2"),
        ("zx.checked_string('x' * 50000)", "4"),
        ("raise KeyboardInterrupt", "L"),
    ],
)
def test_an_error_on_a_marked_line_is_a_report(play, statement, code):
    played = play(main_with(f"{statement}  # 20:3"))
    assert (played.status, played.report) == (1, f"{code} 20:3")
    assert played.errors.startswith(f"game.py:7: BASIC line 20:3: report {code}, ")


@pytest.mark.parametrize(
    ("statement", "error"),
    [
        ("1 / 0", ZeroDivisionError),
        ("prnt(1)  # 20", NameError),
        ("int('x')  # 20", ValueError),
        ("'a' + 1  # 20", TypeError),
        ("zx.prnt(1)  # 20", AttributeError),
    ],
)
def test_a_mistake_in_python_is_a_traceback(play, statement, error):
    with pytest.raises(error):
        play(main_with(statement))


@pytest.mark.parametrize(
    ("body", "error"), [("1 / 0", ZeroDivisionError), ("mine()", RecursionError)]
)
def test_an_error_in_the_users_own_function_is_a_traceback(play, body, error):
    with pytest.raises(error):
        play(f"def mine():\n    return {body}\n" + main_with("mine()  # 20"))


def test_a_fault_in_the_runtime_is_no_report(play, monkeypatch):
    monkeypatch.setattr(control, "whole", [].pop)
    with pytest.raises(IndexError):
        play(main_with("zx.restore(1)  # 20"))


def test_a_function_and_a_data_item_fail_at_their_caller(play):
    module = """
        DATA = {5: [lambda: fn_a(0)]}  # 5
        def fn_a(x):
            return 1 / x  # 6
        def main():
            zx.read_number()  # 20:2
    """
    assert play(module, program="main, data=DATA, functions={'a(x)': fn_a}").report == "6 20:2"


def test_a_run_ends_at_the_last_marker_of_main(play):
    module = """
        def main():
            later()  # 10
            pass  # 20:2
            unmarked = 1

        def later():
            zx.print("hi")  # 100
    """
    assert play(module) == (0, ["hi"], "", "0 20:2")


def test_stop_is_a_good_end_and_new_has_no_report(play):
    assert play(main_with("zx.stop()  # 20")) == (0, [], "", "9 20:1")
    assert play(main_with("zx.print(1); zx.new()  # 20")) == (0, [], "", None)


def test_break_is_report_d_on_the_zx81(play):
    assert play(main_with("raise KeyboardInterrupt  # 20"), machine="zx81").report == "D 20:1"


def test_a_message_cannot_control_the_terminal(play):
    played = play(main_with("zx.unsupported('no \\x1b[2J')  # 20"))
    assert played == (1, [], "game.py:7: BASIC line 20: no \\x1b[2J\n", None)


@pytest.mark.parametrize("newline", [b"\r\n", b"\r"])
def test_markers_survive_an_editors_line_ends_and_byte_order_mark(write_module, play_file, newline):
    path = write_module(main_with("1 / 0  # 20"))
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", newline))
    assert play_file(path).report == "6 20:1"
