"""concentration_two_player.bas (ZX Spectrum), translated by zxbas2py."""

# Concentration for two players

from zxruntime import spectrum as zx

F = "ABCDEFGHI"  # 30


class Game(zx.Variables):
    """The variables that routines share."""

    c: list[list[int]]
    col1: int
    s: list[int]
    t: str


def main(game: Game) -> None:
    zx.randomize()  # 20
    while True:  # to 100:2
        shuffle_the_cards(game)  # 40
        draw_the_table(game)  # 40:2
        player = 1  # 50
        while True:  # to 70:2
            player = take_a_turn(game, player)  # 60
            if game.s[1] + game.s[2] >= 18:  # 70
                break
        name_the_winner(game)  # 80
        while True:  # to 110:2
            answer = zx.input_line("Another game (y/n)? ")  # 90
            if answer in ("y", "Y"):  # 100
                break  # 100:2
            if answer in ("n", "N"):  # 110
                zx.stop()  # 120


def shuffle_the_cards(game: Game) -> None:
    zx.border(zx.BLUE)  # 1010
    zx.set_paper(zx.BLUE)  # 1010:2
    zx.set_ink(zx.WHITE)  # 1010:3
    zx.cls()  # 1010:4
    zx.print_at(
        8, 9, "CONCENTRATION", zx.at(12, 11), zx.flash(1), "SHUFFLING", ink=zx.YELLOW
    )  # 1020
    game.c = zx.dim(6, 6)  # 1030
    game.s = [0] * 3  # 1030:2
    # four of each letter, each in a free place
    for n in range(36):  # 1050 to 1090
        while True:  # to 1070:2
            row = 1 + int(6 * zx.rnd())  # 1060
            col = 1 + int(6 * zx.rnd())  # 1060:2
            if game.c[row][col] <= 0:  # 1070
                break
        game.c[row][col] = 1 + n // 4  # 1080
    zx.pause(50)  # 1100


def draw_the_table(game: Game) -> None:
    zx.cls()  # 2010
    zx.print_at(
        1, 8, " CONCENTRATION ", paper=zx.YELLOW, ink=zx.BLACK, bright=1
    )  # 2020
    for i in range(1, 7):  # 2030 to 2050
        zx.print_at(
            3, 8 + 2 * i, i, zx.at(3 + 2 * i, 8), i, " ", zx.ink(zx.CYAN), "█ █ █ █ █ █"
        )  # 2040
    zx.plot(75, 140)  # 2060
    zx.draw(97, 0)  # 2060:2
    zx.draw(0, -97)  # 2060:3
    zx.draw(-97, 0)  # 2060:4
    zx.draw(0, 97)  # 2060:5
    zx.print_at(
        7,
        1,
        zx.ink(zx.YELLOW),
        "PLAYER",
        zx.at(8, 2),
        "ONE",
        zx.at(7, 25),
        zx.ink(zx.GREEN),
        "PLAYER",
        zx.at(8, 26),
        "TWO",
    )  # 2070
    show_the_scores(game)  # 2080


def take_a_turn(game: Game, player: int) -> int:
    zx.print_at(
        18, 8, " PLAYER ", player, " GOES ", paper=8 - 2 * player, ink=zx.BLACK
    )  # 3010
    game.col1 = 0  # 3020:2
    game.t = "First"  # 3030
    col, row = turn_a_card_over(game, 0)  # 3030:2
    row1 = row  # 3040
    game.col1 = col  # 3040:2
    game.t = "Second"  # 3050
    col, row = turn_a_card_over(game, row1)  # 3050:2
    if game.c[row][col] == game.c[row1][game.col1]:  # 3060
        b = " "  # 3100
        score_a_pair(game, col, player, row, row1)  # 3100:2
    else:
        zx.print_at(20, 11, "No match")  # 3070
        zx.pause(100)  # 3070:2
        b = "█"  # 3080
        player = 3 - player  # 3080:2
    zx.print_at(
        3 + 2 * row1,
        8 + 2 * game.col1,
        b,
        zx.at(3 + 2 * row, 8 + 2 * col),
        b,
        ink=zx.CYAN,
    )  # 3110
    zx.print_at(20, 0, "\t\t", end="")  # 3120
    return player  # 3130


def turn_a_card_over(game: Game, row1: int) -> tuple[int, int]:
    while True:  # to 4030:3
        digit = ask_for_a_digit(game, "row")  # 4010:2
        row = digit  # 4010:3
        digit = ask_for_a_digit(game, "column")  # 4020:2
        col = digit  # 4020:3
        if game.c[row][col] != 0 and (row != row1 or col != game.col1):  # 4030
            break
        refuse_a_move()  # 4030:2
    zx.print_at(
        3 + 2 * row,
        8 + 2 * col,
        zx.char(F, game.c[row][col]),
        paper=zx.WHITE,
        ink=zx.BLACK,
        bright=1,
    )  # 4040
    return col, row  # 4050


def ask_for_a_digit(game: Game, q: str) -> int:
    while True:  # to 4530:3
        answer = zx.input_line(game.t, " card: ", q, " (1-6)? ")  # 4510
        digit = zx.code(answer) - zx.code("0")  # 4520
        if len(answer) == 1 and digit >= 1 and digit <= 6:  # 4530
            break
        refuse_a_move()  # 4530:2
    return digit  # 4540


def score_a_pair(game: Game, col: int, player: int, row: int, row1: int) -> None:
    game.c[row1][game.col1] = 0  # 5010
    game.c[row][col] = 0  # 5010:2
    game.s[player] += 1  # 5020
    show_the_scores(game)  # 5020:2
    zx.print_at(20, 13, " OK ", flash=1)  # 5030
    zx.restore(5070)  # 5040
    for _ in range(6):  # 5050 to 5050:4
        pitch = zx.read_int()  # 5050:2
        zx.beep(0.12, pitch)  # 5050:3
    zx.pause(50)  # 5060


def show_the_scores(game: Game) -> None:
    zx.print_at(11, 3, game.s[1], zx.at(11, 27), game.s[2])  # 6010


def refuse_a_move() -> None:
    zx.print_at(20, 9, " ERROR MADE ", paper=zx.RED, flash=1)  # 6510
    zx.beep(0.3, -12)  # 6520
    zx.pause(40)  # 6520:2
    zx.print_at(20, 0, "\t\t", end="")  # 6530


def name_the_winner(game: Game) -> None:
    zx.print_at(10, 10, " GAME OVER ", flash=1)  # 7010
    zx.print_at(18, 0, "\t\t", end="")  # 7020
    if game.s[1] == game.s[2]:  # 7030
        zx.print_at(18, 10, "It's a draw")  # 7030:2
    else:
        player = 1  # 7040
        if game.s[2] > game.s[1]:  # 7040:2
            player = 2  # 7040:3
        zx.print_at(
            18, 8, " PLAYER ", player, " WINS ", paper=8 - 2 * player, ink=zx.BLACK
        )  # 7050


# fmt: off
DATA = {
    5070: [0, 4, 7, 12, 9, 12],
}
# fmt: on

CONSTANTS = {"f$": F}

BASIC_NAMES = {"answer": "k$"}

PROGRAM = zx.Program(
    main, Game, data=DATA, constants=CONSTANTS, basic_names=BASIC_NAMES, line_count=83
)


if __name__ == "__main__":
    zx.run(PROGRAM)

# zxbas2py checksum e4e70a54-93828ff3ff3fca72
