"""Builds tapes and archives for the tests, and reads things back."""

import io
import operator
import struct
import zipfile
from functools import reduce

from zxbas2py.sources import read_programs, spell

SPECTRUM_GAME = r"""10 REM guess the number
20 DEF FN r(n)=INT (RND*n)+1: DIM t(3): LET best score=99
30 LET secret=FN r(20): RESTORE 200
40 FOR i=0 TO 7: READ b: POKE USR "a"+i,b: NEXT i
50 FOR t=1 TO 5: INPUT "Guess? ";g
60 IF g=secret THEN GO TO 100
70 GO SUB 150: NEXT t
80 PRINT "It was ";secret: STOP
100 PRINT AT 10,4; INK 2;"\a\::\{16}\{4} Right in ";t;" ""goes"" ": BEEP .5,-1.5E1: STOP
150 LET a$="lower higher": PRINT a$( TO 5) AND g>secret;a$(7 TO ) AND g<=secret: RETURN
200 DATA BIN 11000,60,126,255,255,126,60,24
"""
ZX81_GAME = r"""10 REM %G%U%E%S%S
20 RAND
30 LET S=INT (RND*2**4)+1
40 FOR T=1 TO 5
50 INPUT G
60 IF G=S THEN GOTO 100
70 GOSUB 150
80 NEXT T
90 STOP
100 PRINT AT 10,4;"\::\##\' RIGHT IN ";T;" \"GOES\""
110 STOP
150 SCROLL
160 PRINT ("LOWER" AND G>S)+("HIGHER" AND G<=S)
170 RETURN
"""


def read(source, name="game.bas", **options):
    data = source.encode() if isinstance(source, str) else source
    return read_programs(data, name, **options)[0].checked(keep_going=False)


def listed(source, **options):
    program = read(source, **options)
    return [f"{line.number} {spell(line.codes, program.dialect)}" for line in program.lines]


def essence(program):
    lines = [(line.number, line.codes) for line in program.lines]
    saved = (program.variables, program.system, program.display)
    return program.dialect, lines, program.stored, program.start, saved, dict(program.labels)


def stored_line(number, codes, end=b"\r"):
    return struct.pack(">H", number) + struct.pack("<H", len(codes) + 1) + codes + end


def block(flag, body):
    return bytes([flag, *body, reduce(operator.xor, body, flag)])


def saved_file(kind, name, body, first, second):
    header = struct.pack("<B10s3H", kind, name.ljust(10).encode(), len(body), first, second)
    return [block(0, header), block(255, body)]


def saved_program(stored, name="game", start=32768, variables=b""):
    return saved_file(0, name, stored + variables, start, len(stored))


def tap(blocks):
    return b"".join(struct.pack("<H", len(b)) + b for b in blocks)


def tzx(blocks):
    data = b"".join(b"\x10" + struct.pack("<2H", 1000, len(b)) + b for b in blocks)
    return b"ZXTape!\x1a\x01\x14" + b"\x30\x04note" + data + b"\x20\0\0"


def zx81_tzx(named):
    symbols = bytes(2 * (2 * 18 + 1))
    body = struct.pack("<HIBBIBB", 0, 0, 0, 0, 8 * len(named), 18, 2) + symbols + named
    return b"ZXTape!\x1a\x01\x14\x19" + struct.pack("<I", len(body)) + body


def p_file(stored, start_offset=None, variables=b""):
    display = 16509 + len(stored)
    system = bytearray(116)
    struct.pack_into("<H", system, 3, display)
    struct.pack_into("<H", system, 7, display + 25)
    struct.pack_into("<H", system, 11, display + 26 + len(variables))
    struct.pack_into("<H", system, 32, display if start_offset is None else 16509 + start_offset)
    return bytes(system) + stored + b"\x76" * 25 + variables + b"\x80"


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return data.getvalue()
