"""The keyboard, on a clock that the tests move."""

import pytest

from zxruntime.hosts.live.keyboard import Keyboard
from zxruntime.hosts.live.keys import KeyMap, read_controller
from zxruntime.language.dialects import SPECTRUM, ZX81

KEYS = KeyMap(SPECTRUM, None)


class Bench(Keyboard):
    def __init__(self):
        self.now = 100.0
        super().__init__(lambda: self.now)

    def hit(self, texts):
        for text in texts:
            self.press(text, KEYS.typed(text))
            self.release(text)

    def inkey(self, after=0.001, site="here"):
        self.now += after
        key = self.look(site)
        return key.text if key else ""


@pytest.fixture
def board():
    return Bench()


@pytest.mark.parametrize("period", [0.0001, 0.01, 0.03])
def test_quick_taps_are_each_seen_with_a_release_between(board, period):
    board.hit("aab")
    seen = [board.inkey(period) for _ in range(int(1.9 / period))]
    changes = [key for key, before in zip(seen, ["", *seen], strict=False) if key != before]
    assert changes == ["a", "", "a", "", "b", ""]


def test_two_quick_turns_in_a_slow_game_take_two_moves(board):
    board.hit("78")
    assert [board.inkey(0.2) for _ in range(3)] == ["7", "8", ""]


def test_a_slow_game_that_awaits_a_release_gets_one(board):
    board.hit("78")
    sites = ("read", "release", "read")
    assert [board.inkey(0.2, site) for site in sites] == ["7", "", "8"]


def test_a_tap_reaches_every_test_of_a_slow_loop_once(board):
    def once_round():
        return [board.inkey(0.15, site) for site in "123"]

    once_round()
    board.hit("8")
    assert once_round() == ["8", "8", "8"]
    assert once_round() == ["", "", ""]


def test_a_tap_does_not_also_answer_the_next_question(board):
    for site in ("second", "first", "first"):
        board.inkey(site=site)
    board.hit("y")
    assert (board.inkey(site="first"), board.inkey(0.15, "second")) == ("y", "")


def test_an_old_tap_is_forgotten_but_a_held_key_is_not(board):
    board.press("b", KEYS.typed("b"))
    board.hit("a")
    assert board.inkey(5) == "b"
    board.release("b")
    assert board.inkey() == ""


def test_the_tap_that_ends_a_pause_is_seen_after_it(board):
    assert not board.ends_pause("pause")
    board.hit("k")
    assert board.ends_pause("pause")
    assert (board.inkey(0.2), board.inkey(0.01), board.new_key().text) == ("k", "k", "k")
    assert not board.ends_pause("pause")
    assert board.new_key() is None


def test_the_enter_that_ends_an_input_is_not_seen_again(board):
    board.press("enter", KEYS.typed("\n"))
    assert board.typed().text == "\n"
    assert (board.inkey(), board.ends_pause("pause")) == ("", False)


def test_a_held_key_repeats(board):
    board.press("x", KEYS.typed("x"))
    assert board.typed()
    assert not board.repeat()
    board.now += 0.6
    assert board.repeat()
    assert board.typed().text == "x"


def test_a_terminal_key_is_down_for_as_long_as_it_repeats(board):
    seen = ""
    for _ in range(10):
        board.tap(KEYS.typed("p"))
        seen += board.inkey(0.015) + board.inkey(0.015)
    assert seen == "p" * 20
    assert board.inkey(0.2) == ""


def test_symbols_hold_the_keys_of_their_own_machine():
    assert KEYS.typed("$").matrix == {"symbol", "4"}
    assert KeyMap(ZX81, None).typed("$").matrix == {"caps", "u"}


@pytest.mark.parametrize(
    ("text", "keys"), [(None, "76580"), ("qaop ", "qaop "), ("UP=q, fire=Space", "q658 ")]
)
def test_the_controller_can_be_mapped(text, keys):
    assert "".join(read_controller(text).values()) == keys


def test_a_wait_for_a_release_sees_one_even_if_the_host_sleeps_between_its_looks(board):
    board.hit("ka")
    assert [board.inkey(), board.inkey(), board.inkey(after=0.06)] == ["k", "k", ""]
    assert board.inkey(after=0.03, site="next") == "a"
