"""sub_niner.bas (ZX81), translated by zxbas2py."""

# SUB-NINER: BRING NINE NINES DOWN TO NOTHING

from zxruntime import zx81 as zx


class Game(zx.Variables):
    """The variables that routines share."""

    answer: str
    b: str
    moves: int
    n: str  # shown as "PLAYER"


def main(game: Game) -> None:
    # best is shown as "high score"
    best = 0  # 20
    game.b = "NOBODY"  # 30
    # E$ IS A ROW OF SPACES, FOR RUBBING OUT
    e = zx.dim_string(32)  # 50
    while True:  # to 110
        welcome_a_player(game, best)  # 60
        if game.n == "":  # 70
            break
        d = set_up_the_board(game)  # 80
        play_a_round(game, d, e)  # 90
        best = show_the_score(game, best, e)  # 100
    zx.stop()  # 70


def welcome_a_player(game: Game, best: int) -> None:
    start_a_page()  # 1010
    zx.print_rows(
        3,
        1,
        "EACH TURN YOU GET A NUMBER.",
        "TAKE IT FROM ONE OF THE NINE",
        "DIGITS, UNTIL ALL ARE 0.",
    )  # 1020 to 1040
    zx.print_rows(
        7,
        1,
        "A DIGIT THAT GOES BELOW 0",
        "BORROWS TEN, AND THAT ADDS",
        "THE NUMBER TO YOUR MOVES.",
    )  # 1050 to 1070
    zx.print_at(11, 1, "YOU SCORE 101 LESS YOUR MOVES.")  # 1080
    zx.print_at(14, 1, "high█score ", best, " BY ", game.b)  # 1090
    zx.print_rows(
        19, 1, "WHAT IS YOUR NAME?", "(NEWLINE ALONE TO STOP)"
    )  # 1100 to 1110
    game.n = zx.input_string()  # 1120
    if len(game.n) > 12:  # 1130
        game.n = game.n[:12]  # 1130


def set_up_the_board(game: Game) -> str:
    zx.randomize()  # 2010
    d = "999999999"  # 2020
    game.moves = 0  # 2030
    start_a_page()  # 2040
    zx.print_at(3, 6, "PLAYER: ", game.n)  # 2050
    for i in range(6, 11):  # 2060 to 2080
        zx.print_at(i, 6, "███████████████████")  # 2070
    for i in range(1, 10):  # 2090 to 2110
        zx.print_at(
            5,
            5 + 2 * i,
            i,
            zx.at(7, 5 + 2 * i),
            "▀",
            zx.at(8, 5 + 2 * i),
            d[i - 1],
            zx.at(9, 5 + 2 * i),
            "▄",
        )  # 2100
    zx.print_at(14, 6, "MOVES: 0")  # 2120
    zx.print_at(20, 3, "PRESS 1 TO 9, OR 0 TO PASS")  # 2130
    return d  # 2140


# SMALL NUMBERS COME UP MOST OFTEN
def play_a_round(game: Game, d: str, e: str) -> None:
    while True:  # to 3070
        # number is shown as "penalty"
        number = 1 + int(9 * zx.rnd() * zx.rnd())  # 3020
        zx.print_at(12, 6, "SUBTRACT ", zx.chr(zx.code("⓿") + number), " FROM?")  # 3030
        place = wait_for_a_digit_key()  # 3040
        zx.print_at(12, 15, " ", zx.at(17, 0), e)  # 3050
        if place > 0:  # 3060
            d = subtract_from_a_digit(game, d, number, place)  # 3060
        if d == "000000000":  # 3070
            break


def wait_for_a_digit_key() -> int:
    zx.wait_for_no_key()  # 4010 to 4010
    while True:  # to 4030
        place = zx.code(zx.inkey()) - zx.code("0")  # 4020
        if 0 <= place <= 9:  # 4030
            break
    return place  # 4040


def subtract_from_a_digit(game: Game, d: str, number: int, place: int) -> str:
    digit = zx.code(d[place - 1]) - zx.code("0") - number  # 5010
    game.moves += 1  # 5020
    if digit < 0:  # 5030
        digit = borrow_ten(game, digit, number)  # 5030
    d = zx.set_char(d, place, zx.chr(zx.code("0") + digit))  # 5040
    zx.print_at(8, 5 + 2 * place, d[place - 1], zx.at(14, 13), game.moves)  # 5050
    return d  # 5060


def borrow_ten(game: Game, digit: int, number: int) -> int:
    digit += 10  # 5510
    game.moves += number  # 5520
    zx.print_at(17, 6, "penalty ", number, " MORE")  # 5530
    return digit  # 5540


def show_the_score(game: Game, best: int, e: str) -> int:
    score = 101 - game.moves  # 6010
    zx.print_at(12, 0, e, zx.at(12, 6), "ALL CLEAR")  # 6020
    zx.print_at(15, 6, "SCORE: ", score)  # 6030
    if score > best:  # 6040
        best = record_a_high_score(game, score)  # 6040
    zx.print_at(20, 0, e, zx.at(20, 6), "PRESS NEWLINE")  # 6050
    game.answer = zx.input_string()  # 6060
    return best  # 6070


def record_a_high_score(game: Game, score: int) -> int:
    # best is shown as "high score"
    best = score  # 6510
    game.b = game.n  # 6520
    zx.print_at(17, 6, "█a█new█high█score█")  # 6530
    return best  # 6540


def start_a_page() -> None:
    zx.cls()  # 7010
    zx.print("███████████sub－niner████████████")  # 7020


# This part of the BASIC never runs:
# 9980 REM GOTO 9990 SAVES A COPY THAT STARTS BY ITSELF
# 9990 SAVE "SUB-NINER"
# 9999 RUN


BASIC_NAMES = {"answer": "k$"}

PROGRAM = zx.Program(
    main, Game, basic_names=BASIC_NAMES, keys={"other": "0-9"}, line_count=87
)


if __name__ == "__main__":
    zx.run(PROGRAM)

# zxbas2py checksum 83572092-d262c8c184adab82
