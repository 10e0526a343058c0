"""The quick forms of PRINT and DRAW leave the memory as the long ones do."""

import random

import pytest
from spectrum.rig import Run

from zxruntime.machines.spectrum import strokes
from zxruntime.machines.spectrum.printing import Printing
from zxruntime.values import items
from zxruntime.values.reports import Report

TEXTS = ["", " ", "a", "Hi ", "█", " ▀", "|~", "\n", "a\x10\x02b", "x" * 11, "x" * 40]
# The mask, the modes, CHARS, DF SZ, FLAGS2, stream 2's channel, a graphic and ATTR P.
POKES = [(23694, 7), (23697, 3), (23697, 12), (23606, 8), (23659, 3), (23658, 24), (23578, 1)]
POKES += [(65368, 85), (23693, 200)]


def some_item(pick, characters):
    def number(top):
        return pick.choice([pick.randint(0, top), pick.uniform(-1, top + 1), float(top)])

    colour = pick.choice([items.ink, items.paper] * 3 + [items.bright, items.over])
    return pick.choice(
        [items.at(number(21), number(31))] * 4
        + [colour(number(1) if pick.random() < 0.5 else number(9)), pick.choice(TEXTS)] * 3
        + [pick.choice(characters), "a" + characters[144], pick.randint(-5, 999), 0.5, items.COMMA]
    )


def memories(seed, model):
    pick = random.Random(seed)
    machine = Run("pass", model).machine
    found = []
    for _ in range(60):
        if pick.random() < 0.02:
            machine.poke(*pick.choice(POKES))
        row = [some_item(pick, machine.charset.characters) for _ in range(pick.randint(1, 6))]
        try:
            machine.printing.print(tuple(row), end=pick.choice(["", "", "\n"]))
        except Report as report:
            found.append(report.code)
        found.append(bytes(machine.memory[16384:27000]))
    return found


@pytest.mark.parametrize("model", ["spectrum", "ts2068"])
def test_print_at(model, monkeypatch):
    def long_way(self, items, end):
        self._output.select(2)
        return items, end

    quick = [memories(seed, model) for seed in range(20)]
    monkeypatch.setattr(Printing, "_quickly", long_way)
    assert [memories(seed, model) == quick[seed] for seed in range(20)] == [True] * 20


def test_a_line_is_its_points():
    pick = random.Random(1)
    machine = Run("pass").machine
    graphics, memory = machine.graphics, machine.memory
    for _ in range(400):
        x, y, reach = pick.randrange(256), pick.randrange(176), pick.choice([2, 12, 255])
        across = pick.randint(max(-x, -reach), min(255 - x, reach))
        up = pick.randint(max(-y, -reach), min(175 - y, reach))
        brush = strokes.brush_for(pick.randrange(4), 0xF8, pick.choice([0, 1, 4]))
        before, steps = bytes(memory), max(abs(across), abs(up))
        strokes.line(memory, brush, x, y, across, up)
        drawn, memory[:] = machine.screen_bytes(), before
        for step in range(1, steps + 1):
            gone = (strokes.travel(distance, step, steps) for distance in (across, up))
            graphics.pixel(brush, x + next(gone), y + next(gone))
        assert machine.screen_bytes() == drawn, (x, y, across, up)
