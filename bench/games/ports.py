"""The game kernels as a Python programmer would write them.

Usage: python ports.py NAME N
"""

import sys
from collections import deque

DIRECTIONS = [(dy, dx) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dy or dx]
WORDS = [
    "cassette",
    "joystick",
    "printer",
    "rainbow",
    "keyboard",
    "television",
    "listing",
    "magazine",
]
MAZE = (
    "###############",
    "#   #     #  $#",
    "# # # ### # # #",
    "# #   # $   # #",
    "# ##### ##### #",
    "#     #     # #",
    "##### ### # # #",
    "#$        #  $#",
    "###############",
)


def reversi(n: int) -> int:
    def turned(y: int, x: int, play: bool) -> int:
        count = 0
        for dy, dx in DIRECTIONS:
            p, q, run = y + dy, x + dx, 0
            while board[p][q] == other:
                p, q, run = p + dy, q + dx, run + 1
            if run and board[p][q] == mine:
                count += run
                if play:
                    for step in range(1, run + 1):
                        board[y + step * dy][x + step * dx] = mine
        return count

    total = 0
    for _ in range(n):
        board = [list(" ...... " if 0 < y < 7 else " " * 8) for y in range(8)]
        board[3][3:5], board[4][3:5] = "XO", "OX"
        mine, other, passes = "X", "O", 0
        while passes < 2:
            best = best_y = best_x = 0
            for y in range(1, 7):
                for x in range(1, 7):
                    if board[y][x] == "." and (count := turned(y, x, False)) > best:
                        best, best_y, best_x = count, y, x
            if best:
                turned(best_y, best_x, True)
                board[best_y][best_x] = mine
                total += best
                passes = 0
            else:
                passes += 1
            mine, other = other, mine
    return total


def hangman(n: int) -> int:
    total = 0
    for _ in range(n):
        for word in WORDS:
            shown, lives = ["-"] * len(word), 12
            for guess in "etaoinshrdlcumwfgypbvkjxqz":
                found = False
                for i, letter in enumerate(word):
                    if letter == guess:
                        shown[i], found = guess, True
                if not found:
                    lives -= 1
                if "".join(shown) == word:
                    total += 10 + lives
                    break
                if not lives:
                    total += 1
                    break
    return total


def snake(n: int) -> int:
    def place_food() -> tuple[int, int]:
        nonlocal seed
        while True:
            seed = (seed * 21 + 11) % 1009
            y, x = 1 + seed % 14, 1 + seed // 51
            if not board[y][x]:
                return y, x

    total = 0
    for _ in range(n):
        board = [[1] * 22] + [[1] + [0] * 20 + [1] for _ in range(14)] + [[1] * 22]
        y = x = seed = 7
        body = deque([(y, x)])
        board[y][x] = 1
        food_y, food_x = place_food()
        for _ in range(300):
            dy = (food_y > y) - (food_y < y)
            dx = 0 if dy else (food_x > x) - (food_x < x)
            for _ in range(4):
                if not board[y + dy][x + dx]:
                    break
                dy, dx = dx, -dy
            else:
                break
            y, x = y + dy, x + dx
            total += 1
            body.append((y, x))
            board[y][x] = 1
            if y == food_y and x == food_x:
                total += 10
                food_y, food_x = place_food()
            else:
                tail_y, tail_x = body.popleft()
                board[tail_y][tail_x] = 0
    return total


def pontoon(n: int) -> int:
    def play(stick: int) -> int:
        nonlocal top
        hand = aces = 0
        while hand < stick:
            value = min(pack[top], 10)
            top += 1
            if value == 1:
                value, aces = 11, aces + 1
            hand += value
            if hand > 21 and aces:
                hand, aces = hand - 10, aces - 1
        return hand

    total, seed = 0, 1
    for _ in range(n):
        pack = [i % 13 + 1 for i in range(1, 53)]
        for i in range(51, 0, -1):
            seed = (seed * 37 + 5) % 1021
            j = seed % (i + 1)
            pack[i], pack[j] = pack[j], pack[i]
        top = 0
        while top < 32:
            if (mine := play(15)) <= 21:
                bank = play(17)
                if bank > 21 or mine > bank:
                    total += 2 if mine == 21 else 1
    return total


def maze(n: int) -> int:
    total = 0
    for _ in range(n):
        cells = [list(row) for row in MAZE]
        cells[1][1] = "."
        queue = deque([(1, 1, 0)])
        while queue:
            row, column, steps = queue.popleft()
            for y, x in (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1):
                if cells[y][x] not in "#.":
                    if cells[y][x] == "$":
                        total += steps + 1
                    cells[y][x] = "."
                    queue.append((y, x, steps + 1))
    return total


def kingdom(n: int) -> int:
    def roll() -> int:
        nonlocal seed
        seed = (seed * 29 + 3) % 997
        return seed // 100

    total = 0
    for _ in range(n):
        people, corn, land, seed = 100, 2800, 1000, 5
        for _ in range(50):
            price = 17 + roll()
            if corn > 4000:
                bought = (corn - 4000) // price
                land += bought
                corn -= bought * price
            food = min(people * 20, corn)
            corn -= food
            sown = min(land, people * 10, corn * 2)
            corn += sown * (2 + roll() // 2) - sown // 2
            if (luck := roll()) < 3:
                corn -= corn // (luck + 3)
            people = food // 20 + luck // 2 + 1
            if roll() == 0:
                people = people // 2 + 1
        total += people + land // 100
    return total


if __name__ == "__main__":
    print(globals()[sys.argv[1]](int(sys.argv[2])))
