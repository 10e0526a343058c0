"""Modules run in this process on a live host whose clock moves only when something sleeps."""

import runpy
import sys
import time
from textwrap import dedent, indent

import pytest

from zxruntime.hosts.headless import HeadlessHost
from zxruntime.launch import runner


class Stage(HeadlessHost):
    def __init__(self, options, live):
        speed = options.controls.speed
        super().__init__(options)
        self.controls = options.controls
        self.time = self.slept = 0.0
        self.sleeps = 0
        self.events = []  # each wait, with its time
        self.on_key = lambda stage: ""
        if live:
            self.controls.speed = speed
            self.controls.now = lambda: self.time

    def sleep(self, seconds):
        self.time += max(seconds, 1e-6)
        self.slept += seconds
        self.sleeps += 1

    def key(self):
        self.events.append(("key", self.time))
        return self.on_key(self)

    def pause(self, frames):
        self.events.append(("pause", self.time))
        self.time += frames / 50

    def beep(self, seconds, hertz):
        self.events.append(("beep", self.time))
        self.time += seconds


@pytest.fixture
def run_file(monkeypatch):
    """Gives the host, with what the module put in its list `seen`."""

    def run_file(path, speed, *flags, live=True, on_key=None):
        stages, seen = [], []

        def open_host(options):
            stages.append(Stage(options, live))
            stages[0].on_key = on_key or stages[0].on_key
            monkeypatch.setattr(time, "sleep", stages[0].sleep)
            return stages[0]

        monkeypatch.setattr(runner, "open_host", open_host)
        monkeypatch.setattr(sys, "argv", ["game.py", "--speed", speed, *flags])
        with pytest.raises(SystemExit, match="0"):
            runpy.run_path(str(path), {"seen": seen}, run_name="__main__")
        stages[0].seen = seen
        return stages[0]

    return run_file


@pytest.fixture
def play(tmp_path, run_file):
    """Runs the body of a `main`."""

    def play(body, speed="auto", machine="spectrum", *flags, program="zx.Program(main)", **how):
        path = tmp_path / "game.py"
        path.write_text(
            f"import math, sys\nfrom zxruntime import {machine} as zx\ndef main():\n"
            f"{indent(dedent(body), '    ')}\nzx.run({program})\n"
        )
        return run_file(path, speed, *flags, **how)

    return play
