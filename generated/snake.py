"""snake.bas (ZX Spectrum), translated by zxbas2py."""

# Snake: eat the apples, and miss the walls and your own tail

from zxruntime import spectrum as zx

# the head going right, left, up and down
GRAPHIC_A = zx.graphic(
    ".####...",
    "###.##..",
    "#######.",
    "#####..#",
    "#####..#",
    "#######.",
    "###.##..",
    ".####...",
)  # 5040

GRAPHIC_B = zx.graphic(
    "...####.",
    "..##.###",
    ".#######",
    "#..#####",
    "#..#####",
    ".#######",
    "..##.###",
    "...####.",
)  # 5050

GRAPHIC_C = zx.graphic(
    "...##...",
    "..#..#..",
    ".##..##.",
    "########",
    "#.####.#",
    "########",
    "########",
    ".######.",
)  # 5060

GRAPHIC_D = zx.graphic(
    ".######.",
    "########",
    "########",
    "#.####.#",
    "########",
    ".##..##.",
    "..#..#..",
    "...##...",
)  # 5070

# the body, an apple and a brick
GRAPHIC_E = zx.graphic(
    "..####..",
    ".######.",
    "###..###",
    "##.##.##",
    "##.##.##",
    "###..###",
    ".######.",
    "..####..",
)  # 5090

GRAPHIC_F = zx.graphic(
    "....##..",
    "...#....",
    ".##.###.",
    "########",
    "########",
    "########",
    ".######.",
    "..##.#..",
)  # 5100

GRAPHIC_G = zx.graphic(
    "########",
    "....#...",
    "....#...",
    "....#...",
    "########",
    "#.......",
    "#.......",
    "#.......",
)  # 5110


class Game(zx.Variables):
    """The variables that routines share."""

    across: int
    apples: int
    c: list[int]
    col: int
    down: int
    h: str
    head: int
    r: list[int]
    row: int
    tail: int


def main(game: Game) -> None:
    zx.randomize()  # 20
    best = 0  # 20:2
    define_the_graphics()  # 20:3
    while True:  # to 60
        set_up_the_garden(game, best)  # 30
        crawl_until_a_crash(game)  # 40
        best = crash(game, best)  # 50


def set_up_the_garden(game: Game, best: int) -> None:
    zx.border(zx.BLACK)  # 1010
    zx.set_paper(zx.BLACK)  # 1010:2
    zx.set_ink(zx.WHITE)  # 1010:3
    zx.set_bright(1)  # 1010:4
    zx.cls()  # 1010:5
    zx.set_paper(zx.RED)  # 1020
    zx.set_ink(zx.YELLOW)  # 1020:2
    zx.set_bright(0)  # 1020:3
    for n in range(32):  # 1030 to 1030:3
        zx.print_at(1, n, "Ⓖ", zx.at(21, n), "Ⓖ")  # 1030:2
    for n in range(2, 21):  # 1040 to 1040:3
        zx.print_at(n, 0, "Ⓖ", zx.at(n, 31), "Ⓖ")  # 1040:2
    for n in range(10, 22):  # 1050 to 1050:3
        zx.print_at(6, n, "Ⓖ", zx.at(16, n), "Ⓖ")  # 1050:2
    zx.set_paper(zx.BLACK)  # 1060
    zx.set_ink(zx.WHITE)  # 1060:2
    zx.set_bright(1)  # 1060:3
    zx.print_at(
        0,
        0,
        "Apples 0",
        zx.tab(13),
        zx.ink(zx.GREEN),
        "SNAKE",
        zx.ink(zx.WHITE),
        zx.tab(24),
        "Best ",
        best,
    )  # 1070
    # the body is a ring of places, from its tail to its head
    game.r = [0] * 601  # 1090
    game.c = [0] * 601  # 1090:2
    for n in range(1, 5):  # 1100 to 1100:5
        game.r[n] = 11  # 1100:2
        game.c[n] = 3 + n  # 1100:3
        zx.print_at(11, 3 + n, "Ⓔ", ink=zx.GREEN)  # 1100:4
    game.tail = 1  # 1110
    game.head = 4  # 1110:2
    game.row = 11  # 1110:3
    game.col = 7  # 1110:4
    game.down = 0  # 1120
    game.across = 1  # 1120:2
    game.h = "Ⓐ"  # 1120:3
    game.apples = 0  # 1120:4
    zx.print_at(game.row, game.col, game.h, ink=zx.YELLOW)  # 1130
    drop_an_apple()  # 1130:2
    zx.print_at(1, 0, "Arrows or QAOP. Press any key.", stream=1)  # 1140
    zx.pause(0)  # 1140:2
    zx.prompt()  # 1140:3


def crawl_until_a_crash(game: Game) -> None:
    while True:
        key = zx.inkey()  # 2010
        if key != "":  # 2010:2
            steer(game, key)  # 2010:3
        game.row += game.down  # 2020
        game.col += game.across  # 2020:2
        # a square's colour tells what is there: 71 is nothing and 66 an apple
        ahead = zx.attr(game.row, game.col)  # 2040
        if ahead not in (71, 66):  # 2050
            break
        zx.print_at(
            game.r[game.head],
            game.c[game.head],
            zx.ink(zx.GREEN),
            "Ⓔ",
            zx.at(game.row, game.col),
            zx.ink(zx.YELLOW),
            game.h,
        )  # 2060
        game.head += 1  # 2070
        if game.head > 600:  # 2070:2
            game.head = 1  # 2070:3
        game.r[game.head] = game.row  # 2080
        game.c[game.head] = game.col  # 2080:2
        if ahead == 66:  # 2090
            eat_an_apple(game)  # 2090:2
        else:
            zx.print_at(game.r[game.tail], game.c[game.tail], " ")  # 2100
            zx.beep(0.004, -10)  # 2100:2
            game.tail += 1  # 2110
            if game.tail > 600:  # 2110:2
                game.tail = 1  # 2110:3


def steer(game: Game, key: str) -> None:
    if game.across == 0:  # 2510
        if key in ("5", "o"):  # 2550
            game.down = 0  # 2550:2
            game.across = -1  # 2550:3
            game.h = "Ⓑ"  # 2550:4
        elif key in ("8", "p"):  # 2560
            game.down = 0  # 2560:2
            game.across = 1  # 2560:3
            game.h = "Ⓐ"  # 2560:4
    elif key in ("7", "q"):  # 2520
        game.down = -1  # 2520:2
        game.across = 0  # 2520:3
        game.h = "Ⓒ"  # 2520:4
    elif key in ("6", "a"):  # 2530
        game.down = 1  # 2530:2
        game.across = 0  # 2530:3
        game.h = "Ⓓ"  # 2530:4


def drop_an_apple() -> None:
    while True:  # to 3020:2
        y = 2 + int(19 * zx.rnd())  # 3010
        x = 1 + int(30 * zx.rnd())  # 3010:2
        if zx.attr(y, x) == 71:  # 3020
            break
    zx.print_at(y, x, "Ⓕ", ink=zx.RED)  # 3030


def eat_an_apple(game: Game) -> None:
    game.apples += 1  # 3510
    zx.print_at(0, 7, game.apples)  # 3510:2
    zx.beep(0.02, 12)  # 3520
    zx.beep(0.02, 19)  # 3520:2
    zx.beep(0.03, 24)  # 3520:3
    drop_an_apple()  # 3530


def crash(game: Game, best: int) -> int:
    zx.print_at(
        game.r[game.head],
        game.c[game.head],
        game.h,
        ink=zx.YELLOW,
        paper=zx.RED,
        flash=1,
    )  # 4010
    for pitch in range(12, -13, -3):  # 4020 to 4020:3
        zx.beep(0.05, pitch)  # 4020:2
    if game.apples > best:  # 4030
        best = game.apples  # 4030:2
        zx.print_at(0, 29, best)  # 4030:3
    zx.print_at(1, 0, "ENTER plays again, N stops.", stream=1)  # 4040
    while True:  # to 4070:2
        zx.pause(0)  # 4050
        key = zx.inkey()  # 4050:2
        if key in ("n", "N"):  # 4060
            zx.stop()  # 4060:2
        if key == "\n":  # 4070
            break
    return best  # 4080


def define_the_graphics() -> None:
    zx.define("a", GRAPHIC_A)  # 5010 to 5010:4
    zx.define("b", GRAPHIC_B)  # 5010 to 5010:4
    zx.define("c", GRAPHIC_C)  # 5010 to 5010:4
    zx.define("d", GRAPHIC_D)  # 5010 to 5010:4
    zx.define("e", GRAPHIC_E)  # 5010 to 5010:4
    zx.define("f", GRAPHIC_F)  # 5010 to 5010:4
    zx.define("g", GRAPHIC_G)  # 5010 to 5010:4


BASIC_NAMES = {"key": "k$", "pitch": "n"}

# The keys that it tests. An arrow presses the first of its own.
KEYS = {"up": "7 q", "down": "6 a", "left": "5 o", "right": "8 p", "other": "N n enter"}

PROGRAM = zx.Program(main, Game, basic_names=BASIC_NAMES, keys=KEYS, line_count=74)


if __name__ == "__main__":
    zx.run(PROGRAM)

# zxbas2py checksum a0cee8c0-14b4d7411be46b70
