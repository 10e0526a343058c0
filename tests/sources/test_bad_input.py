import random
import zipfile

import pytest
from sources.media import (
    SPECTRUM_GAME,
    ZX81_GAME,
    block,
    p_file,
    read,
    saved_file,
    saved_program,
    tap,
    tzx,
    zipped,
)

from zxbas2py.errors import TranslationError
from zxbas2py.sources import files

HEADER, DATA = saved_program(read(SPECTRUM_GAME).stored)
TAP = tap([HEADER, DATA])
P_FILE = p_file(read(ZX81_GAME).stored)
NOISE = random.Random(1).randbytes(49179)
MICROSOFT = "10 HOME\n20 INPUT A$\n30 PRINT LEFT$(A$,1);MID$(A$,2)\n40 END\n"

REFUSALS = {
    "empty": (b"", "the file is empty"),
    "blank": (b"\xef\xbb\xbf \r\n", "the file is empty"),
    "png": (b"\x89PNG\r\n\x1a\n" + NOISE, "but a picture"),
    "jpeg": (b"\xff\xd8\xff\xe0" + NOISE, "but a picture"),
    "screen": (bytes(6144) + b"8" * 768, "a Spectrum screen"),
    "pdf": (b"%PDF-1.4\n10 PRINT", "a PDF document"),
    "sound": (b"RIFF\0\0\0\0WAVEfmt ", "the sound is damaged"),
    "m4a": (b"\0\0\0\x20ftypM4A " + NOISE, "ffmpeg -i"),
    "sna": (bytes(27) + NOISE[27:], "snapshot of a machine-code program"),
    "szx": (b"ZXST\1\4" + NOISE, "the snapshot is cut off or damaged"),
    "z80": (b"\1" * 6 + bytes(24) + b"\x36\0" + NOISE, "the snapshot is cut off or damaged"),
    "noise": (NOISE[:999], "binary data"),
    "page": (b"# News\n\n1. It has 2 rows.\n10 people came to see it.\n", "no BASIC listing"),
    "empty block": (b"Some words\n```\n```\n", "no BASIC listing"),
    "table": (b"Price list\n1 free\n2 5$\n5 10$\n", "no BASIC listing"),
    "python": (b"import os\n\nfor a in b:\n    print(a)\nx = 1\n", "no BASIC listing"),
    "another BASIC": (MICROSOFT, r"not Sinclair BASIC: it uses HOME, LEFT\$, MID\$, END"),
    "cut tap": (TAP[:-9], "cut off: block 2 .* has 500 of its 509 bytes"),
    "cut header": (TAP[:9], "cut off: block 1 has 7 of its 19 bytes"),
    "no data": (tap([HEADER]), "cut off: block 1 .* no data after it"),
    "cut tzx": (tzx([HEADER, DATA])[:-9], "cut off"),
    "cut p": (P_FILE[:-9], "cut off: the program has"),
    "cut zip": (zipped({"a.tap": TAP})[:-30], "archive is cut off"),
    "checksum": (
        tap([HEADER, DATA[:-1] + b"?", HEADER, DATA]),
        'block 2 .Program "game".* checksum',
    ),
    "short block": (tap([HEADER, block(255, b"abc"), HEADER]), "shorter than its header says"),
    "only code": (tap(saved_file(3, "font", b"abc", 0, 0)), 'no BASIC program, only Bytes "font"'),
    "no lines": (p_file(b""), "no BASIC lines"),
    "recorded": (b"ZXTape!\x1a\1\x14\x15" + bytes(8), "only recorded sound"),
    "empty zip": (zipped({}), "the archive is empty"),
    "zipped picture": (zipped({"a.png": b"\x89PNG"}), '"a.png" in the archive: .* a picture'),
    "bzip2": (zipped({"a.tap": TAP}, zipfile.ZIP_BZIP2), "unpack it first"),
    "line number": ("10 CLS\n70000 STOP", "line 2 of the file has the number 70000"),
    "deleted": ("10 CLS\n10\n", "every line"),
    "no label": ("@a: GOTO @b", 'the label "@b" is not defined'),
    "two labels": ("@a: CLS\n@a: STOP", "defined twice"),
    "no room": ("10 CLS\n@a: CLS\n11 STOP", "no line number is free for line 2"),
    "variable": ("Var a: NumArray(3) = 1, 2\n10 CLS", "line 1 .* not a valid saved variable"),
    "directive": ("#!machine=zx80\n10 CLS", "line 1 .* not a valid directive"),
    "assembly": ("#ASM\nret\n#ENDASM\n10 CLS", "assembly language"),
    "include": ("#!basic-start=1\n1 REM [!include a.bin]", "needs another file"),
}


@pytest.mark.parametrize("case", REFUSALS)
def test_the_refusal_names_the_cause(case):
    data, cause = REFUSALS[case]
    with pytest.raises(TranslationError, match=cause):
        read(data)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"10 PRINT 1\n" * 3_700_000, "too big: it has 40,700,000 bytes"),
        (lambda: b"10 PRINT 1\n" * 200_000, "the listing is too big"),
        (lambda: b"\n" * 200_000 + b"10 CLS", "over 100,000 lines"),
        (lambda: b"10 REM " + b"x" * 70_000, "line 10 is too long"),
        (lambda: tap([HEADER] * (files.MOST_BLOCKS + 1)), "over 2,000 blocks"),
        (lambda: zipped({"a.bas": bytes(files.LARGEST_FILE + 1)}), "unpacks to over"),
        (lambda: zipped(dict.fromkeys("ab", zipped({"c": bytes(9_000_000)}))), "unpacks to over"),
    ],
)
def test_limits(make, cause):
    with pytest.raises(TranslationError, match=cause):
        read(make())


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        (TAP, {"machine": "zx81"}, "this is a Spectrum tape"),
        (P_FILE, {"machine": "spectrum"}, "this is a ZX81 tape"),
        ("10 CLS", {"machine": "zx80"}, "is not a machine"),
        ("10 CLS", {"notation": "morse"}, "is not a notation"),
        ("10 CLS", {"machine": "zx81", "notation": "bas2tap"}, "not one for the zx81"),
    ],
    ids=range(5),
)
def test_options_that_do_not_fit(data, options, cause):
    with pytest.raises(TranslationError, match=cause):
        read(data, **options)


def test_a_snapshot_with_no_signature_is_known_by_its_suffix():
    with pytest.raises(TranslationError, match="snapshot"):
        read(NOISE[:999], "GAME.Z80")
