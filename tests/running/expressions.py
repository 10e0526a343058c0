"""Random BASIC expressions that are right in syntax and type, with few brackets to guide them."""

# The variables that the expressions use.
SET_UP = (
    *("LET X=3", "LET Y=-2.25", 'LET A$="HELLO"'),
    *("DIM A(2,3)", "LET A(2,1)=7", "DIM R$(2,3)", 'LET R$(2)="125"'),
)
_COMPARISONS = ("=", "<>", "<", ">", "<=", ">=")
_FORMS = {
    "n": (
        *("{n}+{n}", "{n}-{n}", "{n}*{n}", "{n}/{n}", "{n}+{n}*{n}", "{n}-{n}-{n}", "2^{n}"),
        *("-{n}", "NOT {n}", "{n} AND {n}", "{n} OR {n}", "({n})", "ABS {n}^2"),
        *(f"{{n}}{sign}{{n}}" for sign in _COMPARISONS),
        *(f"({{s}}{sign}{{s}})" for sign in _COMPARISONS[:3]),
        *(f"{word} {{n}}" for word in ("INT", "ABS", "SGN", "SQR ABS", "SIN", "ATN")),
        *("LEN ({s})", "CODE ({s})", "VAL STR$ ({n})", "A({i},{i})"),
    ),
    "s": (
        *("{s}+{s}", "({s} AND ({n}))", "CHR$ (40+{i})", "STR$ INT ({n})", "({s})({i} TO )"),
        *("A$({i})", "A$({i} TO {i})", "A$( TO {i})", "R$({i})", "R$({i},{i} TO )", "R$(2,{i})"),
    ),
    "i": ("1", "2", "1", "2", "1.6", "{n}"),
}
_LEAVES = {
    "n": ("0", "1", "2", "3", "10", ".25", "1.5", "1E3", "X", "Y", "PI", "RND"),
    "s": ('"A"', '"9?"', '""', "A$"),
    "i": ("1", "2"),
}


def expression(chance, kind="n", depth=3):
    """`kind` is n for a number, s for a string and i for a likely subscript."""
    if depth == 0 or chance.random() < 0.1:
        return chance.choice(_LEAVES[kind])
    text, *holes = chance.choice(_FORMS[kind]).split("{")
    return text + "".join(expression(chance, hole[0], depth - 1) + hole[2:] for hole in holes)
