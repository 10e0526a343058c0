"""mirror_balls.bas (ZX Spectrum), translated by zxbas2py."""

# Mirror balls: a ray-traced picture

import math

from zxruntime import spectrum as zx


class Game(zx.Variables):
    """The variables that routines share."""

    a: list[float]
    c: list[float]
    light: float
    u: float
    v: float
    w: float
    x: float
    y: float
    z: float


def main(game: Game) -> None:
    zx.border(zx.BLACK)  # 20
    zx.set_paper(zx.YELLOW)  # 20:2
    zx.set_ink(zx.BLACK)  # 20:3
    zx.set_bright(1)  # 20:4
    zx.cls()  # 20:5
    for _ in range(9):  # 30 to 30:3
        zx.print("\t\t", paper=zx.CYAN, ink=zx.BLUE, end="")  # 30:2
    # where the balls stand, and sixteen levels of grey
    game.a = [0, -0.85, 1.45]  # 60
    game.c = [0, 3.6, 4.7]  # 60
    g: list[list[int]] = [
        [],
        [0, 1, 9, 3, 11],
        [0, 13, 5, 15, 7],
        [0, 4, 12, 2, 10],
        [0, 16, 8, 14, 6],
    ]  # 70 to 70:5
    for r in range(175, -1, -1):  # 80 to 130
        for p in range(256):  # 90 to 120
            trace_a_ray(game, p, r)  # 100
            if (
                16 * game.light
                < g[zx.index(1 + r - 4 * (r // 4))][zx.index(1 + p - 4 * (p // 4))]
            ):  # 110
                zx.plot(p, r, ink=zx.TRANSPARENT)  # 110:2
    zx.stop()  # 140


# it starts at x,y,z and heads along u,v,w
def trace_a_ray(game: Game, p: int, r: int) -> None:
    game.x = 0  # 1020
    game.y = 0  # 1020:2
    game.z = 0  # 1020:3
    game.light = 1.1  # 1020:4
    game.u = p - 127.5  # 1030
    game.v = r - 103.5  # 1030:2
    game.w = 211  # 1030:3
    size = math.sqrt(game.u * game.u + game.v * game.v + game.w * game.w)  # 1040
    game.u /= size  # 1040:2
    game.v /= size  # 1040:3
    game.w /= size  # 1040:4
    for _ in range(4):  # 1050 to 1080
        ball, reach = find_the_nearest_ball(game)  # 1060
        if ball == 0:  # 1060:2
            break  # 1060:3
        bounce_off_the_ball(game, ball, reach)  # 1070
    if game.v >= 0:  # 1090
        game.light *= 1 - 0.7 * game.v  # 1090:2
    else:
        shade_the_floor(game)  # 1100


def find_the_nearest_ball(game: Game) -> tuple[int, float]:
    ball = 0  # 2010
    reach: float = 1000  # 2010:2
    for n in range(1, 3):  # 2020 to 2090
        dx = game.a[n] - game.x  # 2030
        dz = game.c[n] - game.z  # 2030:2
        along = zx.checked(dx * game.u - game.y * game.v + dz * game.w)  # 2040
        depth = 1 + along * along - dx * dx - game.y * game.y - dz * dz  # 2050
        if along > 0 and depth > 0:  # 2060
            along -= math.sqrt(depth)  # 2070
            if along < reach:  # 2080
                ball = n  # 2080:2
                reach = along  # 2080:3
    return ball, reach  # 2100


def bounce_off_the_ball(game: Game, ball: int, reach: float) -> None:
    game.x = zx.checked(game.x + reach * game.u)  # 3010
    game.y = zx.checked(game.y + reach * game.v)  # 3010:2
    game.z = zx.checked(game.z + reach * game.w)  # 3010:3
    dx = game.x - game.a[ball]  # 3020
    dz = game.z - game.c[ball]  # 3020:2
    push = zx.checked(2 * (game.u * dx + game.v * game.y + game.w * dz))  # 3030
    game.u = zx.checked(game.u - push * dx)  # 3040
    game.v = zx.checked(game.v - push * game.y)  # 3040:2
    game.w = zx.checked(game.w - push * dz)  # 3040:3
    game.light = zx.checked(game.light * (0.4 - 0.3 * push))  # 3050


def shade_the_floor(game: Game) -> None:
    reach = zx.checked(-(game.y + 1) / game.v)  # 4010
    game.x = zx.checked(game.x + reach * game.u)  # 4010:2
    game.z = zx.checked(game.z + reach * game.w)  # 4010:3
    tile = math.floor(game.x + 0.5) + math.floor(game.z)  # 4020
    # the dark tiles fade with distance
    if tile == 2 * (tile // 2):  # 4040
        game.light = game.light * reach / (reach + 5)  # 4040:2
    for n in range(1, 3):  # 4050 to 4080
        dx = game.x - game.a[n]  # 4060
        dz = game.z - game.c[n]  # 4060:2
        if dx * dx + dz * dz < 1:  # 4070
            game.light *= 0.25  # 4070:2


PROGRAM = zx.Program(main, Game, line_count=56)


if __name__ == "__main__":
    zx.run(PROGRAM)

# zxbas2py checksum 76a0d25f-00f7116a0bb94ce1
