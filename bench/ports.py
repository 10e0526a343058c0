"""The benchmark programs as a Python programmer would write them: the meaning of "native speed".

Usage: python ports.py NAME N
"""

import sys

MOVES = (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)
WORDS = (
    "go  ",
    "drop",
    "look",
    "east",
    "west",
    "nort",
    "sout",
    "take",
    "open",
    "door",
    "lamp",
    "swor",
)


def sieve(n: int) -> object:
    total = 0
    for _ in range(n):
        crossed = [0] * 5001
        for i in range(2, 5001):
            if not crossed[i]:
                total += 1
                for j in range(i + i, 5001, i):
                    crossed[j] = 1
    return total


def mandel(n: int) -> object:
    total = 0
    for _ in range(n):
        for v in range(20):
            for u in range(40):
                a, b = u / 16 - 2.01, v / 16 + 0.01
                x = y = 0.0
                for _ in range(16):
                    p, q = x * x, y * y
                    if p + q > 4:
                        break
                    y = 2 * x * y + b
                    x = p - q + a
                else:
                    total += 1
    return total


def queens(n: int) -> object:
    total = 0
    for _ in range(n):
        column = [0] * 7
        k = 1
        while k > 0:
            column[k] += 1
            if column[k] > 6:
                column[k] = 0
                k -= 1
                continue
            for j in range(1, k):
                d = column[j] - column[k]
                if d == 0 or abs(d) == k - j:
                    break
            else:
                if k == 6:
                    total += 1
                else:
                    k += 1
    return total


def sort(n: int) -> object:
    def insert(i: int, gap: int) -> None:
        value = a[i]
        while i > gap and a[i - gap] > value:
            a[i] = a[i - gap]
            i -= gap
        a[i] = value

    total, seed, a = 0, 1, [0] * 201
    for _ in range(n):
        for i in range(1, 201):
            seed = (seed * 21 + 7) % 1024
            a[i] = seed
        gap = 100
        while gap:
            for i in range(gap + 1, 201):
                insert(i, gap)
            gap //= 2
        total += a[100]
    return total


def strings(n: int) -> object:
    total, text = 0, "a quick brown fox jumps over the lazy dog by the river"
    for _ in range(n):
        turned = ""
        for letter in text:
            if letter == "z":
                letter = "a"
            elif letter != " ":
                letter = chr(ord(letter) + 1)
            turned = letter + turned
        for i in range(len(turned) - 1):
            if turned[i : i + 2] == "iu":
                total += 1
        text = turned
    return f"{total} {text[:7]}"


def hanoi(n: int) -> object:
    def move(discs: int, source: int, target: int) -> None:
        nonlocal total
        if discs:
            spare = 6 - source - target
            move(discs - 1, source, spare)
            total += target
            move(discs - 1, spare, target)

    total = 0
    for _ in range(n):
        move(8, 1, 3)
    return total


def life(n: int) -> object:
    total = 0
    a = [[0] * 19 for _ in range(19)]
    b = [[0] * 19 for _ in range(19)]
    for y, x in (
        (8, 9),
        (8, 10),
        (9, 8),
        (9, 9),
        (10, 9),
        (3, 3),
        (3, 4),
        (3, 5),
        (15, 15),
        (14, 15),
        (16, 15),
    ):
        a[y][x] = 1
    for _ in range(n):
        for y in range(2, 18):
            for x in range(2, 18):
                c = (
                    a[y - 1][x - 1] + a[y - 1][x] + a[y - 1][x + 1] + a[y][x - 1]
                    + a[y][x + 1] + a[y + 1][x - 1] + a[y + 1][x] + a[y + 1][x + 1]
                )  # fmt: skip
                b[y][x] = 1 if c == 3 or (c == 2 and a[y][x] == 1) else 0
        for y in range(2, 18):
            for x in range(2, 18):
                a[y][x] = b[y][x]
                total += b[y][x]
    return total


def dispatch(n: int) -> object:
    total, code = 0, [0, 1, 2, 3, 1, 4, 2, 5, 3, 6, 1, 7, 8]
    for _ in range(n):
        c, a, b, k = 0, 0, 1, 0
        while True:
            c += 1
            op = code[c]
            if op == 1:
                a += 1
            elif op == 2:
                b += 2
            elif op == 3:
                a += b
            elif op == 4:
                b -= 3
            elif op == 5:
                a, b = b, a
            elif op == 6:
                if a > 99:
                    a, b = 1, 2
            elif op == 7:
                k += 1
                if k < 20:
                    c = 0
            else:
                total += a
                break
    return total


def collatz(n: int) -> object:
    total = 0
    for _ in range(n):
        best = 0
        for x in range(1, 100):
            steps = 0
            while x != 1:
                steps += 1
                x = x // 2 if x % 2 == 0 else 3 * x + 1
            best = max(best, steps)
        total += best
    return total


def words(n: int) -> object:
    total = 0
    for _ in range(n):
        command = "take the lamp then open door and go north with sword "
        while command:
            for p, character in enumerate(command, 1):
                if character == " ":
                    break
            word, command = (command[:p] + "    ")[:4], command[p:]
            for i, known in enumerate(WORDS, 1):
                if known == word:
                    total += i
                    break
    return total


def lander(n: int) -> object:
    total = 0
    for _ in range(n):
        for k in range(1, 21):
            height, speed = k * 7.0, 0.0
            while height > 0:
                speed += 0.163
                height -= speed * 0.1
                total += 1
    return total


def knight(n: int) -> object:
    def onward(x: int, y: int) -> int:
        count = 0
        for dx, dy in MOVES:
            p, q = x + dx, y + dy
            if 0 <= p < 6 and 0 <= q < 6 and not board[p][q]:
                count += 1
        return count

    total = 0
    for _ in range(n):
        board = [[0] * 6 for _ in range(6)]
        square = 0, 0
        while square:
            (x, y), square, least = square, None, 9
            board[x][y] = 1
            total += 1
            for dx, dy in MOVES:
                u, v = x + dx, y + dy
                if (
                    0 <= u < 6
                    and 0 <= v < 6
                    and not board[u][v]
                    and (count := onward(u, v)) < least
                ):
                    least, square = count, (u, v)
    return total


if __name__ == "__main__":
    print(globals()[sys.argv[1]](int(sys.argv[2])))
