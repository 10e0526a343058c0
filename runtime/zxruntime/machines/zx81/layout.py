"""Where things are in a ZX81's memory. The system variables have the manual's names.

Those in `__all__` are also `zx.` names, which the translator writes in place of the numbers.
"""

# fmt: off
__all__ = [
    "ERR_NR", "FLAGS", "ERR_SP", "RAMTOP", "MODE", "PPC", "VERSN", "E_PPC", "D_FILE", "DF_CC",
    "VARS", "DEST", "E_LINE", "CH_ADD", "X_PTR", "STKBOT", "STKEND", "BERG", "MEM", "DF_SZ",
    "S_TOP", "LAST_K", "DEBOUNCE", "MARGIN", "NXTLIN", "OLDPPC", "FLAGX", "STRLEN", "T_ADDR",
    "SEED", "FRAMES", "COORDS", "PR_CC", "S_POSN", "CDFLAG", "PRBUFF", "MEMBOT",
]
# fmt: on

ERR_NR = 16384
"""The report's number less 1, and so 255 while all is well."""
FLAGS = 16385
"""The interpreter's flags."""
ERR_SP = 16386
"""Where the stack holds the address that a report returns to."""
RAMTOP = 16388
"""The first address above those that BASIC may use."""
MODE = 16390
"""The cursor: K, L, F or G."""
PPC = 16391
"""The line that is running."""
VERSN = 16393
"""The first byte that SAVE writes, which is 0."""
E_PPC = 16394
"""The line that LIST marks with a cursor."""
D_FILE = 16396
"""The address of the display file: a NEWLINE, then each row with its NEWLINE."""
DF_CC = 16398
"""The address of the PRINT position in the display file."""
VARS = 16400
"""The address of the variables."""
DEST = 16402
"""The address of the variable that is being assigned."""
E_LINE = 16404
"""The address of the line being typed, which follows the variables."""
CH_ADD = 16406
"""The address of the next code to be interpreted."""
X_PTR = 16408
"""The address of a syntax error."""
STKBOT = 16410
"""The address of the calculator's stack."""
STKEND = 16412
"""The address at which free memory starts."""
BERG = 16414
"""The calculator's B register."""
MEM = 16415
"""The address of the calculator's memories."""
DF_SZ = 16418
"""The rows of the lower screen. With 0, PRINT can use all 24."""
S_TOP = 16419
"""The first line of an automatic listing."""
LAST_K = 16421
"""The row and the column of the key that is down, each 255 if there is none."""
DEBOUNCE = 16423
"""The keyboard's debounce state."""
MARGIN = 16424
"""The blank lines above the picture: 55, or 31 on an American machine."""
NXTLIN = 16425
"""The address of the next line."""
OLDPPC = 16427
"""The line for CONT."""
FLAGX = 16429
"""The flags of an assignment or an INPUT."""
STRLEN = 16430
"""The length of the string that is being assigned to."""
T_ADDR = 16432
"""The address of the next entry in the syntax table."""
SEED = 16434
"""The seed of RND."""
FRAMES = 16436
"""The clock: its low 15 bits count frames, downwards."""
COORDS = 16438
"""The x, and then the y, of the last dot plotted."""
PR_CC = 16440
"""The low byte of the next address in the printer's buffer."""
S_POSN = 16441
"""The PRINT position: 33 less the column, then 24 less the row."""
CDFLAG = 16443
"""Flags. Bit 7 is set in SLOW mode."""
PRBUFF = 16444
"""The printer's buffer: 32 characters and a NEWLINE."""
MEMBOT = 16477
"""The calculator's six memories."""

S_POSN_COLUMN = S_POSN  # counts down from 33 at the left edge
S_POSN_ROW = S_POSN + 1  # counts down from 24 at the top
PROGRAM = 16509

FONT = 7680
ROM_SIZE = 8192
RAM = 16384
RAM_END = 32768
ADDRESS_LINES = 0x7FFF  # the top one is not decoded

NO_LEADING_SPACE = 0x01  # in FLAGS
SLOW_MODE = 0xC0  # in CDFLAG: SLOW is asked for, and SLOW is on
SLOW_WANTED = 0x40
# In SLOW mode a ZX81 computes only above and below its picture: 108 of a frame's lines, less the
# 58 of each line's 207 T-states that its interrupt takes.
SLOWDOWN = 3_250_000 / (50 * 108 * (207 - 58))

ROWS, COLUMNS = 24, 32
LEFT_EDGE = COLUMNS + 1  # as S_POSN has it
BLANK_ROW = bytes(COLUMNS) + b"\x76"
FULL_DISPLAY = b"\x76" + BLANK_ROW * ROWS

QUOTE = 11
NEWLINE = 118
NOT_A_GLYPH = 0x40  # the bit that marks keywords and control codes
INVERSE = 0x80
END_OF_VARIABLES = 0x80
