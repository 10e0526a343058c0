"""Small BASIC programs that each repeat one statement, so that a fit can tell its costs apart."""

from collections.abc import Iterator

# The operands come from RND, so that the translator cannot fold them away.
_SET_UP = [
    "LET A=INT RND+7",
    "LET B=INT RND+3",
    "LET X=RND/9+.4",
    'LET A$="ABCDEFGH"+CHR$ (A+31)',
    "DIM V(10)",
    "DIM W(8,8)",
]

# A bar separates statements that go on lines of their own.
_COMMON = """
LET C=1; LET C=A; LET C=A+B+A+B; LET C=A+1+B+2; LET C=A*B*A*B; LET C=X*X*X*X; LET C=A/B/X
LET C=A**X; LET C=(A>B)+(A=B); LET C=A>B AND B>1 OR A=2; IF A<B THEN LET C=1
IF A>B THEN LET C=1; LET C=INT (X*A); LET C=ABS A+SGN B; LET C=RND; LET C=INT (RND*6)+1
LET C=SQR A; LET C=EXP X; LET C=LN A; LET C=SIN X; LET C=COS A; LET C=TAN X; LET C=ATN X
LET C=ASN X; LET C=PEEK (30000+A); LET C=LEN A$+CODE A$; POKE 30000+A,B; LET C=V(A); LET V(A)=B
LET C=W(A,B); LET W(A,B)=V(B); LET B$=A$; LET B$=A$+A$; LET B$=A$(B); LET B$=A$(B TO A)
LET A$(B)="X"; LET B$=STR$ A; LET B$=STR$ X; LET B$=STR$ (A*1000); LET B$=INKEY$
IF INKEY$="5" THEN LET C=1; IF A$="NO" THEN LET C=1; LET B$=STR$ A|LET C=VAL B$
LET B$=STR$ (A*1111)|LET C=VAL B$; CLS; CLS|PRINT|PRINT|PRINT|PRINT|PRINT
PRINT AT A,B,; PRINT AT A,B~; PRINT AT A,B~"X"; PRINT AT A,B~"X"~; PRINT AT A,B~A$~A$~A$
PRINT AT A,B~"ABCDEFGHIJKLMNOPQRSTUVWXYZ"; PRINT AT A,B~A; PRINT AT A,B~A*1000; PRINT AT A,B~X
PRINT AT A,B~A-A; PRINT AT A,B~TAB 20~"X"; PRINT AT A,B~"X"~AT B,A~"Y"; PLOT A,B; INPUT C
INPUT B$; CLS|LIST; GOSUB 9000
FOR J=1 TO B|NEXT J; FOR J=1 TO A*3|NEXT J; FOR J=1 TO B STEP X|NEXT J
"""
_OWN = {
    "zx81": """
UNPLOT A,B; SCROLL; SCROLL|PRINT A$~A$; SCROLL|PRINT TAB 20~"X"; SCROLL|SCROLL|SCROLL|CLS
DIM U(A*100)|SCROLL|PRINT A$~U(B); PAUSE B; FAST|LET C=SIN X|SLOW
""",
    "spectrum": """
POKE 23692,255|PRINT AT 21,0~A$|PRINT; PRINT AT A,B~INK B~PAPER A~"X"; INK B|PAPER A; BORDER B
PLOT INK B~A,B; PLOT A,B|DRAW A,B; PLOT A,B|DRAW A*30,B*30; PLOT 99,99|DRAW A,B,X
PLOT 60,60|DRAW A*9,B*9,B; CIRCLE 99,99,B; CIRCLE 99,88,A*10; BEEP X/100,A; PAUSE B
LET C=ATTR (A,B); LET C=POINT (A,B); LET B$=SCREEN$ (A,B); LET C=IN 65278
PRINT AT A,B~"X"|LET B$=SCREEN$ (A,B); RESTORE|READ C|READ C|READ C; LET C=FN F(A)
LIST; LIST 9000; INPUT "YOUR NAME PLEASE"~B$; LET C=A: LET C=B: LET C=X: GOSUB 9000: LET C=A
""",
}
_ENDINGS = {"zx81": [], "spectrum": ["DATA 1,2,3", "DEF FN F(Q)=Q+1"]}
_TRIPS = 20
SCRIPT = {"inputs": ["12"] * _TRIPS, "keys": [""] * _TRIPS}


def _program(machine: str, body: str, before: list[str]) -> str:
    lines = [*before, *_SET_UP, f"FOR I=1 TO {_TRIPS}", *body.split("|"), "NEXT I", "STOP"]
    numbered = dict(enumerate(lines, 1)) | dict(
        enumerate(["POKE 30000,B", "RETURN", *_ENDINGS[machine]], 9000)
    )
    text = "".join(f"{number} {line}\n" for number, line in numbered.items()).replace("~", ";")
    return text if machine == "zx81" else text.replace("**", "^").replace("GOSUB", "GO SUB")


def programs(machine: str) -> Iterator[str]:
    """In the table a semicolon separates programs, so a tilde stands for BASIC's own."""
    for body in (_COMMON + _OWN[machine]).replace("\n", ";").split(";"):
        if body.strip():
            yield _program(machine, body.strip(), [])
    far_in = ["LET Z=RND"] + ["POKE 30000,Z"] * 100
    crowded = [f"LET {first}{second}=RND" for first in "KMQ" for second in "0123456789"]
    for before in (far_in, crowded):
        for body in ("FOR J=1 TO A*3|NEXT J", "FOR J=1 TO A|GOSUB 9000|LET C=A+B+A+B|NEXT J"):
            yield _program(machine, body, before)
