"""The addresses of the system variables, under the names that the manual gives them.

Those in `__all__` are also `zx.` names, which the translator writes in place of the numbers.
"""

# fmt: off
__all__ = [
    "DISPLAY_FILE", "ATTRIBUTES", "KSTATE", "LAST_K", "REPDEL", "REPPER", "DEFADD", "K_DATA",
    "TVDATA", "STRMS", "CHARS", "RASP", "PIP", "ERR_NR", "FLAGS", "TV_FLAG", "ERR_SP", "LIST_SP",
    "MODE", "NEWPPC", "NSPPC", "PPC", "SUBPPC", "BORDCR", "E_PPC", "VARS", "DEST", "CHANS",
    "CURCHL", "PROG", "NXTLIN", "DATADD", "E_LINE", "K_CUR", "CH_ADD", "X_PTR", "WORKSP", "STKBOT",
    "STKEND", "BREG", "MEM", "FLAGS2", "DF_SZ", "S_TOP", "OLDPPC", "OSPCC", "FLAGX", "STRLEN",
    "T_ADDR", "SEED", "FRAMES", "UDG", "COORDS", "P_POSN", "PR_CC", "ECHO_E", "DF_CC", "DFCCL",
    "S_POSN", "SPOSNL", "SCR_CT", "ATTR_P", "MASK_P", "ATTR_T", "MASK_T", "P_FLAG", "MEMBOT",
    "NMIADD", "RAMTOP", "P_RAMT",
]
# fmt: on

DISPLAY_FILE = 16384
"""The screen's dots: 6144 bytes."""
ATTRIBUTES = 22528
"""The screen's colours: a byte for each cell, row by row."""
KSTATE = 23552
"""The keyboard scan's state. KSTATE + 4 has the capital of the key that is down, or 255."""
LAST_K = 23560
"""The code of the last key that was pressed."""
REPDEL = 23561
"""The frames for which a key must be held before it repeats."""
REPPER = 23562
"""The frames between a held key's repeats."""
DEFADD = 23563
"""The address of the arguments of the FN under way, or 0."""
K_DATA = 23565
"""The operand of a colour control that has been typed."""
TVDATA = 23566
"""A control code that waits for its operands, and the first of two."""
STRMS = 23574
"""Two bytes for each of the streams 0 to 15, after those for -3 to -1."""
CHARS = 23606
"""The font's address, less 256."""
RASP = 23608
"""The length of the editor's warning buzz."""
PIP = 23609
"""The length of a key's click."""
ERR_NR = 23610
"""The report's number less 1, and so 255 while all is well."""
FLAGS = 23611
"""The interpreter's flags. Bit 5 is set by a new key."""
TV_FLAG = 23612
"""The screen's flags. Bit 0 selects the lower screen."""
ERR_SP = 23613
"""Where the stack holds the address that a report returns to."""
LIST_SP = 23615
"""Where the stack stood before an automatic listing."""
MODE = 23617
"""The cursor: 0 for K, L or C, 1 for E, and 2 for G."""
NEWPPC = 23618
"""The line of a jump."""
NSPPC = 23620
"""The statement of a jump, or 255 if none is due."""
PPC = 23621
"""The line that is running."""
SUBPPC = 23623
"""The statement that is running."""
BORDCR = 23624
"""The lower screen's attribute, whose paper is the border's colour."""
E_PPC = 23625
"""The line that LIST marks with a cursor."""
VARS = 23627
"""The address of the variables."""
DEST = 23629
"""The address of the variable that is being assigned."""
CHANS = 23631
"""The address of the channels' table."""
CURCHL = 23633
"""The address of the channel in use."""
PROG = 23635
"""The address of the program."""
NXTLIN = 23637
"""The address of the next line."""
DATADD = 23639
"""The address just after the last DATA item that was read."""
E_LINE = 23641
"""The address of the line being typed, which follows the variables."""
K_CUR = 23643
"""The address of the editor's cursor."""
CH_ADD = 23645
"""The address of the next code to be interpreted."""
X_PTR = 23647
"""The address of a syntax error."""
WORKSP = 23649
"""The address of the work space."""
STKBOT = 23651
"""The address of the calculator's stack."""
STKEND = 23653
"""The address at which free memory starts."""
BREG = 23655
"""The calculator's B register."""
MEM = 23656
"""The address of the calculator's memories."""
FLAGS2 = 23658
"""More flags. Bit 3 is CAPS LOCK."""
DF_SZ = 23659
"""The rows of the lower screen."""
S_TOP = 23660
"""The first line of an automatic listing."""
OLDPPC = 23662
"""The line for CONTINUE."""
OSPCC = 23664
"""The statement for CONTINUE."""
FLAGX = 23665
"""The flags of an assignment or an INPUT."""
STRLEN = 23666
"""The length of the string that is being assigned to."""
T_ADDR = 23668
"""The address of the next entry in the syntax table."""
SEED = 23670
"""The seed of RND."""
FRAMES = 23672
"""The clock: three bytes that count frames, the lowest first."""
UDG = 23675
"""The address of the first user-defined graphic."""
COORDS = 23677
"""The x, and then the y, of the last dot plotted."""
P_POSN = 23679
"""33 less the printer's column."""
PR_CC = 23680
"""The address of the next place in the printer's buffer."""
ECHO_E = 23682
"""As S_POSN, for the end of what is being typed."""
DF_CC = 23684
"""The address of the PRINT position in the display file."""
DFCCL = 23686
"""As DF_CC, for the lower screen."""
S_POSN = 23688
"""The PRINT position: 33 less the column, then 24 less the row."""
SPOSNL = 23690
"""As S_POSN, for the lower screen."""
SCR_CT = 23692
"""The rows that can scroll before "scroll?" is asked, plus one."""
ATTR_P = 23693
"""The attribute that the colour statements have set."""
MASK_P = 23694
"""The bits of a cell's attribute that are kept, as by INK 8."""
ATTR_T = 23695
"""As ATTR_P, with the running statement's colour items."""
MASK_T = 23696
"""As MASK_P, with the running statement's colour items."""
P_FLAG = 23697
"""OVER, INVERSE, INK 9 and PAPER 9: for each, a temporary bit and a permanent one."""
MEMBOT = 23698
"""The calculator's six memories."""
NMIADD = 23728
"""Two bytes that BASIC leaves alone."""
RAMTOP = 23730
"""The last address that BASIC may use."""
P_RAMT = 23732
"""The last address of the RAM."""

# The bits of FLAGS, TV_FLAG and FLAGS2.
AFTER_SPACE, TO_PRINTER, NEW_KEY = 1, 2, 32
TO_LOWER = 1
PRINTER_IN_USE, CAPS_LOCK, K_IN_USE = 2, 8, 16
