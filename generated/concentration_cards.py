"""concentration_cards.bas (ZX Spectrum), translated by zxbas2py."""

# Concentration with a pack of 52 cards

from zxruntime import spectrum as zx

V = "A23456789TJQK"  # 30
S = "ⒽⒸⒹⓈ"  # 30:2

GRAPHIC_H = zx.graphic(
    ".##.##..",
    "#######.",
    "#######.",
    "#######.",
    ".#####..",
    "..###...",
    "...#....",
    "........",
)  # 8060

GRAPHIC_C = zx.graphic(
    "..###...",
    "..###...",
    "##.#.##.",
    "#######.",
    "##.#.##.",
    "...#....",
    "..###...",
    "........",
)  # 8070

GRAPHIC_D = zx.graphic(
    "...#....",
    "..###...",
    ".#####..",
    "#######.",
    ".#####..",
    "..###...",
    "...#....",
    "........",
)  # 8080

GRAPHIC_S = zx.graphic(
    "...#....",
    "..###...",
    ".#####..",
    "#######.",
    "#######.",
    ".#.#.#..",
    "..###...",
    "........",
)  # 8090

GRAPHIC_B = zx.graphic(
    "########",
    "##.###.#",
    "#.#.#.#.",
    "##.###.#",
    "########",
    "##.###.#",
    "#.#.#.#.",
    "##.###.#",
)  # 8100


class Game(zx.Variables):
    """The variables that routines share."""

    pairs: int
    s: list[int]
    turns: int


def main(game: Game) -> None:
    zx.randomize()  # 20
    define_the_graphics()  # 40
    while True:  # to 100:2
        v = shuffle_the_pack(game)  # 50
        lay_out_the_table(game)  # 50:2
        while True:  # to 70:2
            take_a_turn(game, v)  # 60
            if game.pairs >= 26:  # 70
                break
        congratulate_the_player(game)  # 80
        while True:  # to 110:2
            answer = zx.input_line("Another game (y/n)? ")  # 90
            if answer in ("y", "Y"):  # 100
                break  # 100:2
            if answer in ("n", "N"):  # 110
                zx.stop()  # 120


def shuffle_the_pack(game: Game) -> list[int]:
    zx.border(zx.GREEN)  # 1010
    zx.set_paper(zx.GREEN)  # 1010:2
    zx.set_ink(zx.WHITE)  # 1010:3
    zx.cls()  # 1010:4
    zx.print_at(10, 10, "Shuffling...", ink=zx.BLACK)  # 1020
    # each new card takes a place at random, and the card there moves to the end
    v = [0] * 53  # 1040
    game.s = [0] * 53  # 1040:2
    for n in range(1, 53):  # 1050 to 1090
        place = 1 + int(n * zx.rnd())  # 1060
        v[n] = v[place]  # 1070
        game.s[n] = game.s[place]  # 1070:2
        game.s[place] = 1 + (n - 1) // 13  # 1080
        v[place] = n - 13 * (game.s[place] - 1)  # 1080:2
    game.turns = 0  # 1100
    game.pairs = 0  # 1100:2
    return v  # 1110


def lay_out_the_table(game: Game) -> None:
    zx.cls()  # 2010
    for n in range(2):  # 2020 to 2040
        zx.plot(n, 16 + n)  # 2030
        zx.draw(247 - 2 * n, 0)  # 2030:2
        zx.draw(0, 159 - 2 * n)  # 2030:3
        zx.draw(2 * n - 247, 0)  # 2030:4
        zx.draw(0, 2 * n - 159)  # 2030:5
    for n in range(1, 53):  # 2050 to 2050:4
        cover_a_card(n)  # 2050:3
    for n in range(16, 19):  # 2060 to 2060:3
        zx.print_at(n, 8, zx.tab(30), paper=zx.WHITE, ink=zx.BLACK, end="")  # 2060:2
    zx.plot(64, 24, ink=zx.BLACK)  # 2070
    zx.draw(175, 0, ink=zx.BLACK)  # 2070:2
    zx.draw(0, 23, ink=zx.BLACK)  # 2070:3
    zx.draw(-175, 0, ink=zx.BLACK)  # 2070:4
    zx.draw(0, -23, ink=zx.BLACK)  # 2070:5
    show_the_counts(game)  # 2080
    show_a_message("CONCENTRATION")  # 2090:2


def take_a_turn(game: Game, v: list[int]) -> None:
    card = choose_a_card(0, "First", v)  # 3020:2
    reveal_a_card(game, card, v)  # 3020:3
    first = card  # 3030
    card = choose_a_card(first, "Second", v)  # 3040:2
    reveal_a_card(game, card, v)  # 3040:3
    game.turns += 1  # 3050
    if v[card] == v[first]:  # 3060
        v[card] = 0  # 3090
        v[first] = 0  # 3090:2
        game.pairs += 1  # 3090:3
        show_a_message("A pair!")  # 3100:2
        zx.beep(0.1, 7)  # 3100:3
        zx.beep(0.2, 12)  # 3100:4
    else:
        show_a_message("Not a pair")  # 3070:2
        zx.beep(0.2, -8)  # 3070:3
    show_the_counts(game)  # 3110
    zx.pause(100)  # 3110:2
    put_a_card_away(card, v)  # 3120
    put_a_card_away(first, v)  # 3120:3
    show_a_message("")  # 3130:2


def choose_a_card(first: int, t: str, v: list[int]) -> int:
    while True:  # to 4080
        answer = zx.input_line(t, " card (1-52)? ")  # 4010
        card = read_the_number_typed(answer)  # 4020
        if card < 1 or card > 52:  # 4030
            m = "Type a number from 1 to 52"  # 4030:2
        elif v[card] == 0:  # 4040
            m = "That card has been paired"  # 4040:2
        elif card == first:  # 4050
            m = "That card is already face up"  # 4050:2
        else:
            break
        show_a_message(m)  # 4070
        zx.beep(0.2, -20)  # 4070:2
    show_a_message("")  # 4060:2
    return card  # 4060:3


def read_the_number_typed(answer: str) -> int:
    card = 0  # 4510
    if len(answer) > 2:  # 4520
        return card  # 4520:2
    for char in answer:  # 4530 to 4570
        digit = zx.code(char) - zx.code("0")  # 4540
        if digit < 0 or digit > 9:  # 4550
            return 0  # 4550:2
        card = 10 * card + digit  # 4560
    return card  # 4580


def locate_a_card(card: int) -> tuple[int, int]:
    tens = (card - 1) // 10  # 5010
    row = 1 + 3 * tens  # 5020
    col = 3 * (card - 10 * tens) - 2  # 5020:2
    return col, row  # 5030


def reveal_a_card(game: Game, card: int, v: list[int]) -> None:
    col, row = locate_a_card(card)  # 5110
    colour = 0  # 5120
    if game.s[card] == 1 or game.s[card] == 3:  # 5120:2
        colour = 2  # 5120:3
    zx.print_at(
        row,
        col,
        zx.char(V, v[card]),
        " ",
        zx.at(row + 1, col),
        " ",
        paper=zx.WHITE,
        ink=colour,
        bright=1,
        end="",
    )  # 5130
    zx.print(zx.char(S, game.s[card]), paper=zx.WHITE, ink=colour, bright=1)  # 5130
    draw_or_rub_out_box(col, row)  # 5140


def cover_a_card(card: int) -> None:
    col, row = locate_a_card(card)  # 5210
    zx.print_at(
        row + 1,
        col,
        "ⒷⒷ",
        zx.at(row, col),
        "██",
        zx.at(row, col),
        zx.inverse(1),
        card,
        paper=zx.WHITE,
        ink=zx.BLUE,
    )  # 5220


def put_a_card_away(card: int, v: list[int]) -> None:
    col, row = locate_a_card(card)  # 5310
    draw_or_rub_out_box(col, row)  # 5310:2
    if v[card] > 0:  # 5320
        cover_a_card(card)  # 5320:2
    else:
        zx.print_rows(row, col, "  ", "  ")  # 5330


# draw or rub out a box
def draw_or_rub_out_box(col: int, row: int) -> None:
    zx.set_over(1)  # 5410
    zx.plot(8 * col - 3, 178 - 8 * row)  # 5420
    zx.draw(21, 0)  # 5420:2
    zx.draw(0, -21)  # 5420:3
    zx.draw(-21, 0)  # 5420:4
    zx.draw(0, 20)  # 5420:5
    zx.set_over(0)  # 5430


def show_the_counts(game: Game) -> None:
    zx.print_at(
        17,
        9,
        "Turns ",
        game.turns,
        zx.at(17, 20),
        "Pairs ",
        game.pairs,
        paper=zx.WHITE,
        ink=zx.BLACK,
    )  # 6010


def show_a_message(m: str) -> None:
    zx.print_at(20, 0, "\t\t", zx.at(20, 15 - len(m) // 2), zx.ink(zx.BLACK), m)  # 6510


def congratulate_the_player(game: Game) -> None:
    zx.print_at(
        6, 6, " CONGRATULATIONS! ", paper=zx.YELLOW, ink=zx.RED, flash=1
    )  # 7010
    zx.print_at(
        9,
        4,
        "You found all 26 pairs",
        zx.at(11, 9),
        "in ",
        game.turns,
        " turns",
        ink=zx.BLACK,
    )  # 7020
    for pitch in range(0, 13, 4):  # 7030 to 7030:3
        zx.beep(0.15, pitch)  # 7030:2


def define_the_graphics() -> None:
    zx.define("h", GRAPHIC_H)  # 8010 to 8040
    zx.define("c", GRAPHIC_C)  # 8010 to 8040
    zx.define("d", GRAPHIC_D)  # 8010 to 8040
    zx.define("s", GRAPHIC_S)  # 8010 to 8040
    zx.define("b", GRAPHIC_B)  # 8010 to 8040


CONSTANTS = {"s$": S, "v$": V}

BASIC_NAMES = {"answer": "k$", "pitch": "n"}

PROGRAM = zx.Program(
    main, Game, constants=CONSTANTS, basic_names=BASIC_NAMES, line_count=114
)


if __name__ == "__main__":
    zx.run(PROGRAM)

# zxbas2py checksum 94ff58f5-997310c7198ce130
