"""mirror_balls.bas (ZX Spectrum), translated by zxbas2py."""

import math

from zxruntime import spectrum as zx


# Mirror balls: a ray-traced picture
def main():
    global a, c
    zx.border(0)  # 20
    zx.set_paper(6)  # 20:2
    zx.set_ink(0)  # 20:3
    zx.set_bright(1)  # 20:4
    zx.cls()  # 20:5
    for n in range(9):  # 30 to 30:3
        zx.print(zx.paper(5), zx.ink(1), zx.COMMA, zx.COMMA, end="")  # 30:2
    # where the balls stand, and sixteen levels of grey
    a = [0] * 3  # 50
    c = [0] * 3  # 50:2
    g = zx.Array(4, 4)  # 50:3
    a[1] = zx.read_number()  # 60
    c[1] = zx.read_number()  # 60
    a[2] = zx.read_number()  # 60
    c[2] = zx.read_number()  # 60
    for i in range(1, 5):  # 70 to 70:5
        for j in range(1, 5):  # 70:2 to 70:4
            g[i, j] = zx.read_number()  # 70:3
    for r in range(175, -1, -1):  # 80 to 130
        for p in range(256):  # 90 to 120
            trace_a_ray(p, r)  # 100
            if 16 * light < g[1 + r - 4 * (r // 4), 1 + p - 4 * (p // 4)]:  # 110
                zx.plot(p, r, ink=8)  # 110:2
    zx.stop()  # 140


# trace a ray
# it starts at x,y,z and heads along u,v,w
def trace_a_ray(p, r):
    global light, u, v, w, x, y, z
    x = 0  # 1020
    y = 0  # 1020:2
    z = 0  # 1020:3
    light = 1.1  # 1020:4
    u = p - 127.5  # 1030
    v = r - 103.5  # 1030:2
    w = 211  # 1030:3
    size = math.sqrt(u * u + v * v + w * w)  # 1040
    u /= size  # 1040:2
    v /= size  # 1040:3
    w /= size  # 1040:4
    for b in range(1, 5):  # 1050 to 1080
        ball, reach = find_the_nearest_ball()  # 1060
        if ball == 0:  # 1060:2
            break  # 1060:3
        bounce_off_the_ball(ball, reach)  # 1070
    if v >= 0:  # 1090
        light = zx.checked(light * (1 - 0.7 * v))  # 1090:2
    else:
        shade_the_floor()  # 1100


# find the nearest ball
def find_the_nearest_ball():
    ball = 0  # 2010
    reach = 1000  # 2010:2
    for n in range(1, 3):  # 2020 to 2090
        dx = a[n] - x  # 2030
        dz = c[n] - z  # 2030:2
        along = zx.checked(dx * u - y * v + dz * w)  # 2040
        depth = zx.checked(1 + along * along - dx * dx - y * y - dz * dz)  # 2050
        if along > 0 and depth > 0:  # 2060
            along -= math.sqrt(depth)  # 2070
            if along < reach:  # 2080
                ball = n  # 2080:2
                reach = along  # 2080:3
    return ball, reach  # 2100


# bounce off the ball
def bounce_off_the_ball(ball, reach):
    global light, u, v, w, x, y, z
    x = zx.checked(x + reach * u)  # 3010
    y = zx.checked(y + reach * v)  # 3010:2
    z = zx.checked(z + reach * w)  # 3010:3
    dx = x - a[ball]  # 3020
    dz = z - c[ball]  # 3020:2
    push = zx.checked(2 * (u * dx + v * y + w * dz))  # 3030
    u = zx.checked(u - push * dx)  # 3040
    v = zx.checked(v - push * y)  # 3040:2
    w = zx.checked(w - push * dz)  # 3040:3
    light = zx.checked(light * (0.4 - 0.3 * push))  # 3050


# shade the floor
def shade_the_floor():
    global light, x, z
    reach = zx.checked(-(y + 1) / v)  # 4010
    x = zx.checked(x + reach * u)  # 4010:2
    z = zx.checked(z + reach * w)  # 4010:3
    tile = math.floor(x + 0.5) + math.floor(z)  # 4020
    # the dark tiles fade with distance
    if tile == 2 * (tile // 2):  # 4040
        light = zx.checked(light * reach / (reach + 5))  # 4040:2
    for n in range(1, 3):  # 4050 to 4080
        dx = x - a[n]  # 4060
        dz = z - c[n]  # 4060:2
        if dx * dx + dz * dz < 1:  # 4070
            light *= 0.25  # 4070:2


# fmt: off
DATA = {
    150: [-0.85, 3.6, 1.45, 4.7],
    160: [1, 9, 3, 11, 13, 5, 15, 7, 4, 12, 2, 10, 16, 8, 14, 6],
}
# fmt: on


if __name__ == "__main__":
    zx.run(main, data=DATA)

# zxbas2py checksum 76a0d25f-f03c496612903aab
