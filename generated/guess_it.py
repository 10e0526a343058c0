"""guess_it.bas (ZX81), translated by zxbas2py."""

# GUESS IT, A MEMORY GAME FOR TWO PLAYERS

from zxruntime import zx81 as zx

F = "▘▝▖▗▀▄▌▐▛▜▙▟"  # 30
# DRAW THE BOARD
G = "▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒"  # 2010


class Game(zx.Variables):
    """The variables that routines share."""

    e: str
    m: str
    s: list[int]


def main(game: Game) -> None:
    zx.randomize()  # 20
    # E$ IS A ROW OF SPACES, FOR RUBBING OUT
    game.e = zx.dim_string(32)  # 50
    game.s = [0] * 3  # 60
    player = 1  # 70
    zx.fast()  # 80
    t = hide_the_tiles()  # 90
    draw_the_board(game)  # 100
    zx.slow()  # 110
    while True:  # to 130
        player = take_a_turn(game, player, t)  # 120
        if game.s[1] + game.s[2] >= 24:  # 130
            break
    name_the_winner(game)  # 140
    zx.stop()  # 150


# FOUR OF EACH OF THE TWELVE FACES, EACH IN A FREE PLACE
def hide_the_tiles() -> list[list[int]]:
    t: list[list[int]] = zx.dim(6, 8)  # 1020
    for n in range(48):  # 1030 to 1080
        while True:  # to 1060
            row = 1 + int(6 * zx.rnd())  # 1040
            col = 1 + int(8 * zx.rnd())  # 1050
            if t[row][col] <= 0:  # 1060
                break
        t[row][col] = 1 + n // 4  # 1070
    return t  # 1090


def draw_the_board(game: Game) -> None:
    zx.print_at(1, 9, "████guess██it████")  # 2020
    zx.print_at(4, 9, G)  # 2030
    for n in range(1, 9):  # 2040 to 2060
        zx.print_at(3, 8 + 2 * n, n)  # 2050
    for n in range(1, 7):  # 2070 to 2090
        zx.print_at(3 + 2 * n, 8, n, "▒？▒？▒？▒？▒？▒？▒？▒？▒", zx.tab(9), G)  # 2080
    zx.print_at(9, 2, "p．❶", zx.tab(28), "p．❷")  # 2100
    show_the_scores(game)  # 2110


def take_a_turn(game: Game, player: int, t: list[list[int]]) -> int:
    zx.print_at(17, 10, "PLAYER ", player, " TO GO")  # 3010
    col, row = turn_a_tile_over(game, 0, 0, "1ST", t)  # 3050
    row1 = row  # 3060
    col1 = col  # 3070
    col, row = turn_a_tile_over(game, col1, row1, "2ND", t)  # 3090
    if t[row][col] == t[row1][col1]:  # 3100
        game.m = "OK, A PAIR"  # 3150
        c = " "  # 3160
        t[row1][col1] = 0  # 3170
        t[row][col] = 0  # 3180
        game.s[player] += 1  # 3190
        show_the_scores(game)  # 3200
    else:
        game.m = "NO, NOT A PAIR"  # 3110
        c = "？"  # 3120
        player = 3 - player  # 3130
    show_a_message(game)  # 3210
    zx.pause(100)  # 3220
    zx.print_at(
        3 + 2 * row1, 8 + 2 * col1, c, zx.at(3 + 2 * row, 8 + 2 * col), c
    )  # 3230
    return player  # 3240


def turn_a_tile_over(
    game: Game, col1: int, row1: int, t_str: str, t: list[list[int]]
) -> tuple[int, int]:
    while True:  # to 4130
        game.m = t_str + " TILE: ROW?"  # 4010
        digit = ask_for_a_digit(game, 6)  # 4030
        row = digit  # 4040
        game.m = t_str + " TILE: ROW " + zx.str(row) + ", COLUMN?"  # 4050
        digit = ask_for_a_digit(game, 8)  # 4070
        col = digit  # 4080
        if t[row][col] > 0 and (row != row1 or col != col1):  # 4090
            break  # 4090
        game.m = "CHOOSE A HIDDEN TILE"  # 4100
        show_a_message(game)  # 4110
        zx.pause(50)  # 4120
    zx.print_at(3 + 2 * row, 8 + 2 * col, zx.char(F, t[row][col]))  # 4140
    return col, row  # 4150


def ask_for_a_digit(game: Game, most: int) -> int:
    show_a_message(game)  # 5010
    while True:  # to 5060
        answer = zx.input_string()  # 5020
        digit = zx.code(answer) - zx.code("0")  # 5030
        if len(answer) == 1 and digit >= 1 and digit <= most:  # 5040
            break  # 5040
        zx.print_at(21, 9, "ONE DIGIT, 1 TO ", most)  # 5050
    zx.print_at(21, 0, game.e)  # 5070
    return digit  # 5080


def show_the_scores(game: Game) -> None:
    zx.print_at(11, 3, game.s[1], zx.at(11, 29), game.s[2])  # 6010


def show_a_message(game: Game) -> None:
    zx.print_at(19, 0, game.e, zx.at(19, 17 - len(game.m) // 2), game.m)  # 6510


def name_the_winner(game: Game) -> None:
    zx.print_at(17, 9, "████game█over████")  # 7010
    game.m = "IT IS A DRAW"  # 7020
    if game.s[1] > game.s[2]:  # 7030
        game.m = "PLAYER 1 WINS"  # 7030
    if game.s[2] > game.s[1]:  # 7040
        game.m = "PLAYER 2 WINS"  # 7040
    show_a_message(game)  # 7050


CONSTANTS = {"f$": F, "g$": G}

BASIC_NAMES = {"answer": "k$"}

PROGRAM = zx.Program(
    main, Game, constants=CONSTANTS, basic_names=BASIC_NAMES, line_count=101
)


if __name__ == "__main__":
    zx.run(PROGRAM)

# zxbas2py checksum 63b6709e-2282726a2bc61fef
