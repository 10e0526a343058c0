"""balloons.bas (Timex Sinclair 2068), translated by zxbas2py."""

from zxruntime import ts2068 as zx


def main():
    return line_10


def line_10():
    return line_20


# Balloons, for the TS2068: slide the pin under each one as it comes down
def line_20():
    match 4000:  # 20
        case 4000:
            return line_20_


def line_20_():
    return zx.gosub(line_4000, line_30)  # 20


def line_30():
    global popped
    popped = 0  # 30
    return line_30_2


def line_30_2():
    global missed
    missed = 0  # 30:2
    return line_30_3


def line_30_3():
    global pin
    pin = 15  # 30:3
    return line_40


def line_40():
    return line_50


# the end of the DATA is an error, as is BREAK, and either ends the game
def line_50():
    zx.on_err_goto(100)  # 50
    return line_60


def line_60():
    global column, drift
    column = zx.read_number()  # 60
    drift = zx.read_number()  # 60
    return line_70


def line_70():
    match 1000:  # 70
        case 1000:
            return line_70_


def line_70_():
    return zx.gosub(line_1000, line_80)  # 70


def line_80():
    match 60:  # 80
        case 60:
            return line_60  # 80


def line_100():
    return line_110


# game over
def line_110():
    zx.on_err_reset()  # 110
    return line_120


def line_120():
    zx.sound(7, 63, 8, 0, 9, 0)  # 120
    return line_130


def line_130():
    zx.print(zx.at(9, 10), zx.flash(1), " GAME OVER ")  # 130
    return line_140


def line_140():
    zx.print(zx.at(11, 6), "You popped ", more=True)  # 140
    zx.print(popped, " of ", more=True)  # 140
    zx.print(popped + missed)  # 140
    return line_150


def line_150():
    zx.stop()  # 150


def line_1000():
    return line_1010


# float a balloon down
def line_1010():
    zx.sound(7, 46, 8, 10, 9, 0)  # 1010
    return line_1020


def line_1020():
    global r, r_limit
    r = 2  # 1020
    r_limit = 19  # 1020
    return line_1030


def line_1030():
    if (column + drift < 0) | (column + drift > 31):  # 1030
        return line_1030_2
    return line_1040


def line_1030_2():
    global drift
    drift = -drift  # 1030:2
    return line_1040


def line_1040():
    global column
    column += drift  # 1040
    return line_1050


def line_1050():
    zx.print(zx.at(r, column), zx.ink(2), "Ⓐ")  # 1050
    return line_1060


def line_1060():
    zx.sound(0, 60 + 8 * r, 1, 0)  # 1060
    return line_1070


def line_1070():
    match 2000:  # 1070
        case 2000:
            return line_1070_


def line_1070_():
    return zx.gosub(line_2000, line_1070_2)  # 1070


def line_1070_2():
    zx.pause(4)  # 1070:2
    return line_1080


def line_1080():
    zx.print(zx.at(r, column), " ")  # 1080
    return line_1090


def line_1090():
    global r
    r += 1  # 1090
    if not zx.past(r, r_limit, 1):  # 1090
        return line_1030
    return line_1100


def line_1100():
    zx.sound(8, 0)  # 1100
    return line_1110


def line_1110():
    if abs(column - pin) > 1:  # 1110
        return line_1110_2
    return line_1120


def line_1110_2():
    global missed
    missed += 1  # 1110:2
    return line_1110_3


def line_1110_3():
    match 1130:  # 1110:3
        case 1130:
            return line_1130  # 1110:3


def line_1120():
    match 3000:  # 1120
        case 3000:
            return line_1120_


def line_1120_():
    return zx.gosub(line_3000, line_1130)  # 1120


def line_1130():
    zx.print(zx.at(0, 1), "Popped ", more=True)  # 1130
    zx.print(popped, zx.at(0, 22), "Missed ", more=True)  # 1130
    zx.print(missed)  # 1130
    return line_1140


def line_1140():
    return zx.return_()  # 1140


def line_2000():
    return line_2010


def line_2010():
    return line_2020


# move the pin
# the stick gives 4 for left and 8 for right, and its button doubles the speed
def line_2020():
    global way
    way = zx.stick(1, 1) // 4  # 2020
    return line_2020_2


def line_2020_2():
    global pace
    pace = 1 + zx.stick(2, 1)  # 2020:2
    return line_2030


def line_2030():
    zx.print(zx.at(20, pin), " ")  # 2030
    return line_2040


def line_2040():
    if (way == 1) & (pin >= pace):  # 2040
        return line_2040_2
    return line_2050


def line_2040_2():
    global pin
    pin -= pace  # 2040:2
    return line_2050


def line_2050():
    if (way == 2) & (pin + pace <= 31):  # 2050
        return line_2050_2
    return line_2060


def line_2050_2():
    global pin
    pin += pace  # 2050:2
    return line_2060


def line_2060():
    zx.print(zx.at(20, pin), "Ⓑ")  # 2060
    return line_2070


def line_2070():
    return zx.return_()  # 2070


def line_3000():
    return line_3010


# pop
def line_3010():
    global popped
    popped += 1  # 3010
    return line_3020


def line_3020():
    zx.print(zx.at(19, column), zx.ink(2), "Ⓒ")  # 3020
    return line_3030


def line_3030():
    return line_3040


# a burst of noise that the envelope fades out
def line_3040():
    zx.sound(6, 6, 9, 16, 11, 0, 12, 12, 13, 0)  # 3040
    return line_3050


def line_3050():
    zx.pause(20)  # 3050
    return line_3060


def line_3060():
    zx.print(zx.at(19, column), " ")  # 3060
    return line_3070


def line_3070():
    return zx.return_()  # 3070


def line_4000():
    return line_4010


# set the scene
def line_4010():
    zx.border(5)  # 4010
    return line_4010_2


def line_4010_2():
    zx.set_paper(5)  # 4010:2
    return line_4010_3


def line_4010_3():
    zx.set_ink(0)  # 4010:3
    return line_4010_4


def line_4010_4():
    zx.cls()  # 4010:4
    return line_4020


def line_4020():
    global n, n_limit
    n = 0  # 4020
    n_limit = 23  # 4020
    return line_4020_2


def line_4020_2():
    global bits
    bits = zx.read_number()  # 4020:2
    return line_4020_3


def line_4020_3():
    zx.poke(zx.udg("a") + n, bits)  # 4020:3
    return line_4020_4


def line_4020_4():
    global n
    n += 1  # 4020:4
    if not zx.past(n, n_limit, 1):  # 4020:4
        return line_4020_2
    return line_4030


def line_4030():
    zx.print(
        zx.at(0, 12),
        zx.ink(1),
        "BALLOONS",
        zx.at(21, 0),
        zx.paper(4),
        " Stick moves, button hurries",
        zx.COMMA,
        end="",
    )  # 4030
    return line_4040


def line_4040():
    return zx.return_()  # 4040


def line_4050():
    return line_4060


def line_4060():
    return line_4070


def line_4070():
    return line_4080


def line_4080():
    return line_4090


# each balloon's column and drift
def line_4090():
    zx.end()  # 4090


# fmt: off
DATA = {
    4050: [60, 94, 191, 255, 126, 60, 24, 8],
    4060: [16, 16, 16, 16, 56, 56, 124, 254],
    4070: [137, 74, 0, 195, 0, 82, 145, 16],
    4090: [15, 0, 8, 0, 24, 0, 2, 1, 29, -1, 10, -1, 20, 1, 5, 2, 27, -2, 16, 2],
}
# fmt: on


LINES = {
    10: line_10,
    20: line_20,
    30: line_30,
    40: line_40,
    50: line_50,
    60: line_60,
    70: line_70,
    80: line_80,
    100: line_100,
    110: line_110,
    120: line_120,
    130: line_130,
    140: line_140,
    150: line_150,
    1000: line_1000,
    1010: line_1010,
    1020: line_1020,
    1030: line_1030,
    1040: line_1040,
    1050: line_1050,
    1060: line_1060,
    1070: line_1070,
    1080: line_1080,
    1090: line_1090,
    1100: line_1100,
    1110: line_1110,
    1120: line_1120,
    1130: line_1130,
    1140: line_1140,
    2000: line_2000,
    2010: line_2010,
    2020: line_2020,
    2030: line_2030,
    2040: line_2040,
    2050: line_2050,
    2060: line_2060,
    2070: line_2070,
    3000: line_3000,
    3010: line_3010,
    3020: line_3020,
    3030: line_3030,
    3040: line_3040,
    3050: line_3050,
    3060: line_3060,
    3070: line_3070,
    4000: line_4000,
    4010: line_4010,
    4020: line_4020,
    4030: line_4030,
    4040: line_4040,
    4050: line_4050,
    4060: line_4060,
    4070: line_4070,
    4080: line_4080,
    4090: line_4090,
}


# The bytes that the program can see.
IMAGE = """zx1
eNp9VU9MHGUUf8K2iywfW1Ogjab2c9JEYAdkZoEuu2wNpFRtaWmgIfFiXHZnYeoys5mZpZqCJt5MPFgPPXvW
Hj00Jv6JRm0Ch8aDCejB2EabLTVCa2LQoO/N983slBo32Xzvve997//vzdUWAGh9CerjhUrFti1X5WXb4d6C
wS/M6APDmSx3K2bJ8CVV0+I1q2Q43CgUF7htGbzgctPjRXvRcHnJvmQx6GiDe4MDAwPtAB8kgcHT/bBVtatV
o5QnGf6yW4um60Z5NJzXhpBLAr7ofhHq5M6wStwu+55Pjl0Y46bLCxY3HMd2VN+xy8enJ8bOIIOahomKDj1y
/SfzhUWDgd4Glzc1P5oS2R5th1tFu1JbtNSSY5Y9BqcwXk3Ee6cZNc63wuYwcaOkX0pAnSxxe8lwGFjNcPkt
Bq/rsHIcVeIA6nAaiecBchk8sZqqzCo3gufjDZ7B273wx7VAqpG4FdV+0JB4DAmFvzB2doJPzU5Mc4XBu3nU
1ugyQV7w3E9KL9s1LsrJlZwg8CWWKeBSorgMrjbBz6z5ThfUyxW74PECnxM9Fo1q3k43khgk+/2RJMLw9mbR
/HcH3HXyOrJNAGsa3R9EeWx/FnZEZVN+ZUfli6+jwhNpSugowOqWz+f7RBdiBzphSyjmo/os9uRhLIOjCmFu
XfrNKe8pLHZMhRXpRQ1alpIZ9Do5Wdgw9Fh/J9zTRatvxiG7PYhEjC4yyagTBcsfG2+G+w6LTT4BK3say2Kz
mOqn3UK7D2e354R0tRpMtjhSUpzd1LQ0vb4Yw9ev4sClRRTXE8hfPIXOgzTCYTi/p8ehhk4l6CKVs74TVJEd
j3lNsMviN9uhvojjGkCWxTfOCUC5nll8jc+bSwjWQR/nFaPs+ejJ+Kxjzi94Ak6m5/K5muf541KbqxgCVW7V
QE/x2ydh61Lhjfwn3cvdQZnl2fOcLGsP4rpQNPJSnlruls0LNVn8t4OYu06pdaAcg/WLH//zGOyQean4DV7c
IFur/qbAfx9xrKWpT+hJw6SXoptvG2MmH6TEg7ZH/V1RWEsXFS5xfR/Usdos8eWhcGVJTMlAWGLtKKFSDv2j
U/m+whLf90MdsVZzXI9wadmmS71ABIqltmRU7KrBy4US1tSueSzx0yysSICHQA/3BAkOoCBcBcF+0chrG6lI
IqfRKmKRSU3UW2E7SJclHnT9R/BU8MQuFSCJ+7ruGiJOt2hYBkt+eAR+pcW8D6d4IyDWg8X9F0t+3At3rWCT
r+kUwSG8uTWHA5R98IVSUFKW6jP3LZb8bC4660Hc6+HUj49NTk5NnZtRctd0EnZG8t2Qc4URz/iDTEOO3ys5
pQs1xzENV1FZ8oafzXdn4HawFdQRevwKOR0hu58TkIYon3/8QKjIb0a2iKqT/mEkJPhZ8kc0FzRD/R9iiIhM
lNB8Y8u+S6J2ydwvp9FcmvbvO3hxnOSnG8limBTcVxFJhqo1TVeDdHUl4pMlf38G6v43Wa74Z10u2utjWazS
5M5H6FJ+ZRtmH15ujcRDwcOgVXWanyNI9IXAl9+KhiREWCCQkxMa0ynxp+hJaD6onxQwiPz+BcGB3LI=
"""


if __name__ == "__main__":
    zx.run(main, data=DATA, lines=LINES, image=IMAGE)

# zxbas2py checksum a5564a07-ee67b8f63f760618
