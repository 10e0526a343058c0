"""balloons.bas (Timex Sinclair 2068), translated by zxbas2py."""

# Balloons, for the TS2068: slide the pin under each one as it comes down

from typing import NoReturn

from zxruntime import ts2068 as zx

GRAPHIC_A = zx.graphic(
    "..####..",
    ".#.####.",
    "#.######",
    "########",
    ".######.",
    "..####..",
    "...##...",
    "....#...",
)  # 4050

GRAPHIC_B = zx.graphic(
    "...#....",
    "...#....",
    "...#....",
    "...#....",
    "..###...",
    "..###...",
    ".#####..",
    "#######.",
)  # 4060

GRAPHIC_C = zx.graphic(
    "#...#..#",
    ".#..#.#.",
    "........",
    "##....##",
    "........",
    ".#.#..#.",
    "#..#...#",
    "...#....",
)  # 4070


class Game(zx.Variables):
    """The variables that routines share."""

    missed: int
    popped: int


def main(game: Game) -> None:
    set_the_scene()  # 20
    game.popped = 0  # 30
    game.missed = 0  # 30:2
    pin = 15  # 30:3
    # the end of the DATA is an error, as is BREAK, and either ends the game
    zx.on_err_goto(100)  # 50
    while True:  # to 80
        column = zx.read_int()  # 60
        drift = zx.read_int()  # 60
        pin = float_a_balloon_down(game, column, drift, pin)  # 70


def game_over(game: Game) -> NoReturn:
    zx.on_err_reset()  # 110
    zx.sound(7, 63, 8, 0, 9, 0)  # 120
    zx.print_at(9, 10, " GAME OVER ", flash=1)  # 130
    zx.print_at(
        11, 6, "You popped ", game.popped, " of ", game.popped + game.missed
    )  # 140
    zx.stop()  # 150


def float_a_balloon_down(game: Game, column: int, drift: int, pin: int) -> int:
    zx.sound(7, 46, 8, 10, 9, 0)  # 1010
    for r in range(2, 20):  # 1020 to 1090
        if column + drift < 0 or column + drift > 31:  # 1030
            drift = -drift  # 1030:2
        column += drift  # 1040
        zx.print_at(r, column, "Ⓐ", ink=zx.RED)  # 1050
        zx.sound(0, 60 + 8 * r, 1, 0)  # 1060
        pin = move_the_pin(pin)  # 1070
        zx.pause(4)  # 1070:2
        zx.print_at(r, column, " ")  # 1080
    zx.sound(8, 0)  # 1100
    if abs(column - pin) > 1:  # 1110
        game.missed += 1  # 1110:2
    else:
        pop(game, column)  # 1120
    zx.print_at(
        0, 1, "Popped ", game.popped, zx.at(0, 22), "Missed ", game.missed
    )  # 1130
    return pin  # 1140


# the stick gives 4 for left and 8 for right, and its button doubles the speed
def move_the_pin(pin: int) -> int:
    way = zx.stick(1, 1) // 4  # 2020
    pace = 1 + zx.stick(2, 1)  # 2020:2
    zx.print_at(20, pin, " ")  # 2030
    if way == 1 and pin >= pace:  # 2040
        pin -= pace  # 2040:2
    elif way == 2 and pin + pace <= 31:  # 2050
        pin += pace  # 2050:2
    zx.print_at(20, pin, "Ⓑ")  # 2060
    return pin  # 2070


def pop(game: Game, column: int) -> None:
    game.popped += 1  # 3010
    zx.print_at(19, column, "Ⓒ", ink=zx.RED)  # 3020
    # a burst of noise that the envelope fades out
    zx.sound(6, 6, 9, 16, 11, 0, 12, 12, 13, 0)  # 3040
    zx.pause(20)  # 3050
    zx.print_at(19, column, " ")  # 3060


def set_the_scene() -> None:
    zx.border(zx.CYAN)  # 4010
    zx.set_paper(zx.CYAN)  # 4010:2
    zx.set_ink(zx.BLACK)  # 4010:3
    zx.cls()  # 4010:4
    zx.define("a", GRAPHIC_A)  # 4020 to 4020:4
    zx.define("b", GRAPHIC_B)  # 4020 to 4020:4
    zx.define("c", GRAPHIC_C)  # 4020 to 4020:4
    zx.print_at(
        0,
        12,
        "BALLOONS",
        zx.at(21, 0),
        zx.paper(zx.GREEN),
        " Stick moves, button hurries\t",
        ink=zx.BLUE,
        end="",
    )  # 4030


# fmt: off
DATA = {
    # each balloon's column and drift
    4090: [15, 0, 8, 0, 24, 0, 2, 1, 29, -1, 10, -1, 20, 1, 5, 2, 27, -2, 16, 2],
}
# fmt: on

LINES = {100: game_over}

PROGRAM = zx.Program(main, Game, data=DATA, lines=LINES, line_count=55)


if __name__ == "__main__":
    zx.run(PROGRAM)

# zxbas2py checksum a5564a07-d7aaa7bcf8c1962a
