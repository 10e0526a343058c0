"""Expressions over the variables that every generated program sets.

    A B C SC     whole numbers          X Y      positions, from 1 to 4
    F G          fractions              I J P Q  loop counters, as are E L M
    N T D K      a parameter, a spare, a depth of recursion, a menu's choice
    V(4) W(4,4)  arrays                 S$ C$    text of any length
    T$(4,4)      a list of words        F$(3)    text of a fixed length
    B$(4,4)      a board of characters  R$(4)    a row of characters
    E$           a formula for VAL      U        set late, or never

They keep clear of the known differences in docs/language.md and docs/arithmetic.md: no nested FN,
nothing to the left of SCREEN$ or of a fraction's STR$, and no irrational number's last digit.
"""

from conformance.generator.dice import Dice

SIGNS = "=", "<>", "<", ">", "<=", ">="


class Expressions:
    def __init__(self, dice: Dice, machine: str, wildness: float) -> None:
        """`wildness` is the chance of something that may give a report."""
        self.dice, self.wildness = dice, wildness
        self.is_zx81, self.traps = machine == "zx81", machine == "ts2068"
        self.power = "**" if self.is_zx81 else "^"
        self.counters: list[str] = []  # of the loops under way that stay within 1 to 4

    def is_wild(self) -> bool:
        return self.dice.chance(self.wildness)

    def subscript(self) -> str:
        pick = self.dice.pick
        if self.dice.chance(self.wildness / 6):
            return pick("A", "B-C", "I+1", "A/2", "J-I", "F")
        usual = pick(*self.counters, *self.counters, "X", "Y", "1", "2", "4")
        return self.dice.usually(usual, "INT (RND*4)+1", "5-X", "X/2+.6", "1+(A>B)")

    def number(self, depth: int = 2) -> str:
        """Whole or halved."""
        pick, whole = self.dice.pick, self.dice.randint
        if depth == 0 or self.dice.chance(0.3):
            return pick(*"ABCABCXYN", "SC", "LEN S$", *self.counters, *"012359")
        a, b = self.number(depth - 1), self.number(depth - 1)
        return pick(
            f"({a}+{b})",
            f"({a}-{b})",
            f"({a}+1)",
            f"({a}*{whole(2, 3)})",
            f"INT ({a}/{b if self.is_wild() else pick('2', '3', 'X')})",
            f"ABS {a}",
            f"SGN {a}",
            f"INT (RND*{whole(2, 6)})",
            f"V({self.subscript()})",
            f"W({self.subscript()},{self.subscript()})",
            f"({a} AND {self.test(0)})",
            f"({a} OR {self.test(0)})",
            f"({self.test(0)})",
            f"CODE {self.text(depth - 1)}",
            pick("(A-INT (A/3)*3)", "(SC-10*INT (SC/10))", "(-B)", "(X/2)"),
            pick("(A-X*INT (A/X))", "(A-(X-5)*INT (A/(X-5)))", "(ABS B-2*INT (ABS B/3))"),
            pick("INT (F*10)", "INT (G+.5)", "INT (SC*.7)", f"INT (X{self.power}2)", "INT SQR X"),
            pick("VAL E$", 'VAL "12"', "LEN STR$ X", "VAL STR$ Y"),
            f"ABS {b}" if self.is_zx81 else pick("FN F(A)", "FN F(X)", "FN G(X,Y)", "FN V()"),
            a if self.is_zx81 else pick("FN M(A,3)", "FN M(SC*75,X)", "FN M(X/2,Y)"),
        )

    def fraction(self) -> str:
        """Made of short decimals, as money and fuel are."""
        pick = self.dice.pick
        decimal = pick(".1", ".2", ".25", ".3", ".5", ".7", "1.15", ".05", "2.5", ".99")
        return pick(
            f"F+{decimal}",
            f"G-{decimal}",
            f"{pick(*'XYG')}*{decimal}",
            f"{pick('X', 'SC', 'A', 'F')}/{pick('3', '10', '100', 'Y')}",
            "INT (F*100+.5)/100",
            pick("F-INT F", "F-INT F", "G-2*INT (G/2)", "X-.3*INT (X/.3)"),
            pick("F+G", "G-F", "(F+G)/2", decimal),
        )

    def text(self, depth: int = 1) -> str:
        pick = self.dice.pick
        plain = pick("S$", "S$", "C$", '"AB"', '"7"', "F$", f"T$({self.subscript()})")
        if depth == 0:
            return plain
        a, b = self.subscript(), self.subscript()
        sliced = "S$" if self.is_wild() else pick(f"T$({self.subscript()})", '(S$+"WXYZ")')
        return pick(
            plain,
            f"{sliced}({a})",
            f"{sliced}({a} TO {b})",
            f"{sliced}({a} TO )",
            pick(f"{sliced}( TO {b})", "S$( TO LEN S$)"),
            f"T$({a},{b})",
            f"({plain}+{self.text(0)})",
            f"({plain} AND {self.test(0)})",
            pick('CHR$ (CODE "A"+X)', "STR$ X"),
            plain if self.is_zx81 else f"FN A$({plain})",
        )

    def test(self, depth: int = 1) -> str:
        pick = self.dice.pick
        sign = pick(*SIGNS)
        plain = pick(
            f"{pick(*'ABCXY', *self.counters)}{sign}{pick(*'ABCX0123')}",
            f"{pick(*'ABCXY', *self.counters)}{sign}{self.dice.randint(0, 4)}",
            f"RND<.{self.dice.randint(2, 7)}",
        )
        if depth == 0:
            return plain
        joint = pick("AND", "OR")
        return pick(
            plain,
            plain,
            plain,
            self.number(1),
            f"{self.number(1)}{sign}{self.number(1)}",
            f"{self.text()}{sign}{self.text(0)}",
            f"{pick('F', 'G', self.fraction())}{sign}{pick('1', '.3', '.5', '0', 'G')}",
            f"NOT ({self.test(0)} {joint} {self.number(1)})",
            f"{self.test(0)} {joint} {self.number(1)}>1",
            f'INKEY$="{pick(*"58Y")}" {joint} {pick(plain, "V(X)=1")}',
        )

    def shown(self) -> str:
        """A value for PRINT."""
        variable = self.dice.pick(*"ABCXYNTIJPFG", "SC", "S$", "C$", "F$", "V(1)", "V(2)", "V(4)")
        return self.dice.pick(variable, variable, self.number(), self.text(), self.fraction())
