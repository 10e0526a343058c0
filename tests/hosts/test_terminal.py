"""The terminal, through a pty."""

import os
import re
import select
import signal
import subprocess
import sys
import time

import pytest

from zxruntime.hosts.picture import in_phase
from zxruntime.hosts.terminal.cells import characters
from zxruntime.hosts.terminal.decoder import Decoder
from zxruntime.hosts.terminal.painter import Painter

termios = pytest.importorskip("termios")

LEFT = "\x1b[?1049l"
BLANK = bytes(6144) + b"\x38" * 768
SPINS = 'zx.print("ready")  # 10\nwhile True:  # 20\n  pass  # 20'


class Terminal:
    def __init__(self, path):
        self.ours, self.theirs = os.openpty()
        self.mode = termios.tcgetattr(self.theirs)
        self.output = b""
        self.game = subprocess.Popen(
            [sys.executable, path, "--terminal", "--speed", "native"],
            stdin=self.theirs,
            stdout=self.theirs,
            stderr=self.theirs,
            env=os.environ | {"TERM": "xterm", "PYTHONUTF8": "1"},
            process_group=0,
        )

    def until(self, text):
        """Read up to the text, which may be in several colours."""
        while text.encode() not in re.sub(rb"\x1b\[[\d;]*[mH]", b"", self.output):
            assert select.select([self.ours], [], [], 90)[0], self.output[-2000:]
            self.output += os.read(self.ours, 65536)

    def send(self, text):
        self.output = b""
        os.write(self.ours, text.encode())

    def restored(self):
        return termios.tcgetattr(self.theirs) == self.mode

    def status(self):
        deadline = time.monotonic() + 90
        while self.game.poll() is None:
            assert time.monotonic() < deadline, self.output[-2000:]
            if select.select([self.ours], [], [], 0.02)[0]:
                self.output += os.read(self.ours, 65536)
        self.until(LEFT)
        assert self.restored()
        return self.game.returncode


@pytest.fixture
def start(module):
    started = []

    def start(body):
        started.append(Terminal(module(body)))
        return started[-1]

    yield start
    for terminal in started:
        terminal.game.kill()
        terminal.game.wait()
        os.close(terminal.ours)
        os.close(terminal.theirs)


def test_answers_and_single_keys_reach_the_game_and_its_last_screen_stays(start):
    terminal = start("""
        name = zx.input_string("Name?")  # 10
        zx.pause(0)  # 20
        zx.print(zx.ink(2), name, zx.inkey(), "▚")  # 30
    """)
    terminal.until("Name?")
    assert not terminal.restored()
    terminal.send("Anx\x7fn£\x1b[D!\r\x1b[C")
    terminal.until("Esc to quit")
    terminal.send("\x1b")
    assert terminal.status() == 0
    terminal.until(LEFT + "Ann!£8▚")
    assert b"38;5;160;48;5;188mAnn" in terminal.output


@pytest.mark.parametrize(("keys", "status"), [("\x03", 1), ("\x1b", 1), ("\x11", 0)])
def test_keys_stop_a_busy_program(start, keys, status):
    terminal = start(SPINS)
    terminal.until("ready")
    terminal.send(keys)
    if status:
        terminal.until("20:1")
        terminal.send(keys)
    assert terminal.status() == status


def test_it_is_restored_while_suspended_and_after_sigterm(start):
    terminal = start(SPINS)
    terminal.until("ready")
    terminal.send("\x1a")
    terminal.until(LEFT)
    assert os.WIFSTOPPED(os.waitpid(terminal.game.pid, os.WUNTRACED)[1])
    assert terminal.restored()
    terminal.send("")
    terminal.game.send_signal(signal.SIGCONT)
    terminal.until("ready")
    assert not terminal.restored()
    terminal.game.terminate()
    assert terminal.status() == 128 + signal.SIGTERM


def test_it_is_restored_before_a_traceback(start):
    terminal = start("raise KeyError('an edit')")
    assert terminal.status() == 1
    terminal.until("KeyError")
    assert terminal.output.index(LEFT.encode()) < terminal.output.index(b"KeyError")


def test_other_text_waits_until_the_game_has_left_the_screen(start):
    terminal = start("import sys\nprint('mine')\nprint('logged', file=sys.stderr)")
    terminal.until("Esc to quit")
    terminal.send("\x1b")
    assert terminal.status() == 0
    terminal.until("mine\r\nlogged")
    assert terminal.output.index(LEFT.encode()) < terminal.output.index(b"mine")


def test_breakpoint_borrows_the_terminal_and_the_game_goes_on(start):
    terminal = start("""
        zx.print("ready")  # 10
        n = 6
        breakpoint()
        zx.print("got ", zx.input_string("Name?"))  # 20
    """)
    terminal.until("(Pdb) ")
    assert b"ready" in terminal.output.partition(LEFT.encode())[2]
    terminal.send("p n * 7\r")
    terminal.until("42\r\n")
    terminal.until("(Pdb) ")
    terminal.send("continue\r")
    terminal.until("Name?")
    terminal.send("Ann\r")
    terminal.until("Esc to quit")
    terminal.send("\x1b")
    assert terminal.status() == 0
    terminal.until("got Ann")


def test_sequences_may_arrive_in_pieces_and_a_paste_is_only_text():
    decoder = Decoder()
    pieces = ["ф\x1b", "[1;2", "A\x1bOP\x1b[15~\x1b[200~\t\r\n\x1b[201~\t\x1b", ""]
    keys = [key for piece in pieces for key in decoder.feed(piece)]
    assert keys == ["a", "shift up", "f1", "f5", " ", "\n", "fire", "break"]


def test_only_changed_cells_are_sent_and_flash_swaps_their_colours():
    painter = Painter(lambda: [" " * 32] * 24)
    painter.update(BLANK, 7, (80, 24))
    assert painter.update(BLANK, 7, (80, 24)) == ""
    flashing = BLANK[:-1] + b"\xb8"
    assert painter.update(in_phase(flashing, False), 7, (80, 24)) == ""
    changes = painter.update(in_phase(flashing, True), 7, (80, 24))
    assert changes == "\x1b[24;56H\x1b[38;5;188;48;5;16m "


def test_a_drawing_doubles_the_width_and_a_redefined_letter_does_not():
    picture = b"\xff" + BLANK[1:]
    for reading, expected in (("?", "⠉⠉"), ("A", "A ")):
        painter = Painter(lambda reading=reading: [reading * 32] * 24)
        for _ in range(2):
            painter.update(picture, 7, (80, 24))
        first = re.sub(r"\x1b\[[\d;]*m", "", painter.last_screen()).splitlines()[0]
        assert (first[:2], len(first)) == (expected, 64 if reading == "?" else 32)


def test_a_thin_line_survives_in_braille():
    assert characters(bytes(128 >> row for row in range(8)), 2) == ("⠑⢄", False)
