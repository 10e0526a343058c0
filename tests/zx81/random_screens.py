"""Seeded programs that work the display, each as BASIC and as calls on a machine.

`python -m tests.zx81.random_screens > tests/zx81/rom_screens.txt` records the ROM's results.
"""

import base64
import random
import zlib

from conformance import reference
from zxruntime.language.charsets import ZX81
from zxruntime.values import items

ANSWERS = ["X" * length for length in (30, 3, 62, 0, 29, 100, 61)] * 5
D_FILE = "(PEEK 16396+256*PEEK 16397)"


def _item(rng):
    row, column = rng.choice([rng.randint(-2, 21), 21]), rng.choice([rng.randint(0, 31), 31])
    tab, code = rng.randint(0, 70), rng.choice([rng.randint(0, 255), rng.randint(192, 255), 0])
    text = "".join(rng.choices("AB 1*", k=rng.choice([0, 1, 3, 15, 16, 32, 40])))
    return rng.choice(
        [(f"AT {row},{column}", items.at(row, column)), (f'"{text}"', text)] * 2
        + [(f"TAB {tab}", items.tab(tab)), (',""', items.COMMA)]
        + [(f"CHR$ {code}", ZX81.characters[code])]
    )


def _print(rng, keyword):
    chosen = [_item(rng) for _ in range(rng.randint(0, 4))]
    end = rng.choice(["", "\n"])
    basic = f"{keyword} {';'.join(text for text, _ in chosen)}{'' if end else ';'}"
    device, items = "display" if keyword == "PRINT" else "printer", [item for _, item in chosen]
    return basic, lambda zx: zx.print_on(getattr(zx, device), items, end)


def _call(keyword, *operands):
    basic = f"{keyword} {','.join(map(str, operands))}"
    calls = {
        "CLS": lambda zx: zx.display.clear(),
        "SCROLL": lambda zx: zx.display.scroll(),
        "UNPLOT": lambda zx: zx.plot(*operands, black=False),
    }
    return basic, calls.get(keyword, lambda zx: getattr(zx, keyword.lower())(*operands))


def _statement(rng):
    x, y = rng.choice([rng.randint(0, 63), 0, 63]), rng.choice([rng.randint(0, 43), 1])
    offset, code = rng.randint(1, 24), rng.choice([23, 0])
    address = rng.choice([16385, 16440, 16441, 16442])
    choices = [
        (20, _print(rng, "PRINT")),
        (2, _print(rng, "LPRINT")),
        (6, _call("SCROLL")),
        (4, _call("PLOT", x, y)),
        (2, _call("UNPLOT", x, y)),
        (1, _call("CLS")),
        (2, ("INPUT A$", lambda zx: zx.input_string())),
        (1, _call("POKE", 16418, rng.choice([1, 2, 5, 10]))),
        (0.3, _call("POKE", 16389, 70)),
        (1, (f"POKE {D_FILE}+{offset},{code}", lambda zx: zx.poke(zx.word(16396) + offset, code))),
        (2, (f"PRINT PEEK {address}", lambda zx: zx.print(zx.peek(address)))),
        (
            2,
            (
                f"PRINT PEEK 16398+256*PEEK 16399-{D_FILE}",
                lambda zx: zx.print(zx.word(16398) - zx.word(16396)),
            ),
        ),
    ]
    return rng.choices([statement for _, statement in choices], [w for w, _ in choices])[0]


def statements(seed):
    rng = random.Random(seed)
    return [_statement(rng) for _ in range(rng.randint(3, 30))]


def result(code, line, screen):
    return f"{code}/{line}:{zlib.crc32(screen):08x}"


if __name__ == "__main__":
    zx81 = reference.machine("zx81")
    for seed in range(200):
        text = "".join(f"{n} {basic}\n" for n, (basic, _) in enumerate(statements(seed), 1))
        record = zx81.run(text.encode(), ".bas", {"inputs": ANSWERS}, max_seconds=30)
        if not record.get("unusable"):
            print(seed, result(*record["report"].values(), base64.b64decode(record["screen"])))
