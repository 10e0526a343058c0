"""Straight-line code: assignments, printing, input, and each idiom with its near misses."""

from conformance.generator.expressions import Expressions
from conformance.generator.listing import Listing


class Statements:
    def __init__(self, listing: Listing, expressions: Expressions) -> None:
        self.listing, self.expr, self.dice = listing, expressions, expressions.dice
        self.add = listing.add
        self.is_zx81 = expressions.is_zx81
        kinds = [self.assign] * 5 + [self.show] * 4 + [self.move, self.fractions, self.strings]
        kinds += [self.ask, self.keys, self.swap, self.limit, self.characters, self.graphics]
        kinds += [self.typed_formula, self.last_bits, self.delay, self.memory, self.picture]
        kinds += [self.constant, self.repetition]
        kinds += [self.board, self.board, self.halving]
        if not self.is_zx81:
            kinds += [self.table, self.table, self.own_graphic, self.colours, self.read]
        # Each program leaves some kinds out. Otherwise VAL or INPUT would be in nearly all of
        # them, and the passes that these rule out would never run.
        left_out = self.dice.sample(list(dict.fromkeys(kinds))[2:], self.dice.randint(3, 11))
        self._kinds = [kind for kind in kinds if kind not in left_out]

    def any(self) -> None:
        self.dice.choice(self._kinds)()

    def one(self) -> str:
        """A single statement that never waits."""
        expr, pick = self.expr, self.dice.pick
        variable = pick(*"ABCN", "SC")
        return pick(
            f"LET {variable}={expr.number()}",
            f"LET {variable}={variable}{pick('+1', '-1', '+2', '+X')}",
            f"LET {pick(*'XY')}=INT (RND*4)+1",
            f"LET V({expr.subscript()})={expr.number(1)}",
            f"LET W({expr.subscript()},{expr.subscript()})={pick(*'ABC')}",
            f"PRINT {expr.shown()};",
            f'PRINT "{pick("HIT", "MISS", "*")}";',
            f"LET {pick(*'UTN')}={pick(*'ABX')}",
        )

    def assign(self) -> None:
        self.add(self.one())

    def show(self) -> None:
        expr, pick = self.expr, self.dice.pick
        place = pick(
            "", "", "AT X,Y;", "AT 2*X+Y,20;", "TAB 8;", f"AT {self.dice.randint(0, 9)},0;"
        )
        caption = pick("", "", '"SCORE ";', '":";')
        items = pick(";", ";", ",").join(expr.shown() for _ in range(pick(1, 1, 2, 3)))
        self.add(f"PRINT {place}{caption}{items}{pick(';', ';', ';', '')}")

    def picture(self) -> None:
        """Rows of text, in one PRINT or in several."""
        dice = self.dice
        top = dice.usually(dice.pick("3", "19", "X", "X+1"), "20", "21", "RND*9", "X/2")
        left = dice.usually(dice.pick("0", "9", "Y"), "30", "RND*9")
        texts = ['"+--+"', '"I I"', 'CHR$ 57+"A"+"B"', '"A",,"B"', "C$", f'"{"WRAP " * 18}"']
        colours = [""] if self.is_zx81 else ["", "", "INK 2;", "PAPER X;", "INK 9;PAPER 1;", "#0;"]
        endings = [";", ","] if self.is_zx81 else [";", ",", "'", ";INK 0", ";CHR$ 8;"]
        colour, rows = dice.choice(colours), []
        for row in range(dice.randint(2, 3)):
            below = dice.usually(row, row + 1)
            place = f"AT {int(top) + below if top.isdigit() else f'{top}+{below}'},{left};"
            rows.append(place + dice.usually(dice.choice(texts[:3]), *texts[3:]))
        for part in dice.pick(rows, [";".join(rows)]):
            self.add(f"PRINT {dice.usually(colour, *colours)}{part}{dice.usually('', *endings)}")

    def move(self) -> None:
        x = self.dice.pick(*"XY")
        if self.dice.chance(0.5):
            self.add(f'LET {x}={x}+(INKEY$="8" AND {x}<4)-(INKEY$="5" AND {x}>1)')
        else:
            self.add(f"LET {x}={x}+1", f"IF {x}>4 THEN LET {x}={self.dice.pick(1, 4)}")

    def fractions(self) -> None:
        self.add(f"LET {self.dice.pick(*'FG')}={self.expr.fraction()}")
        if self.dice.chance(0.3):
            self.add(f"LET C$=STR$ {self.dice.pick(*'FG')}")

    def last_bits(self) -> None:
        """A home-made random generator, or a loop that runs until its value settles."""
        pick = self.dice.pick
        if self.dice.chance(0.5):
            step = pick("Z*997", "(Z+PI)*147", f"(Z+PI){self.expr.power}5", "Z*9821+.211327")
            self.add(f"LET Z={step}", "LET Z=Z-INT Z", "LET A=INT (Z*6)+1")
        else:
            self.add("LET H=X+1", "LET N=0")
            again = self.listing.here()
            self.add("LET O=H", f"LET H={pick('(H+(Y+1)/H)/2', 'H/9+1', '1+1/(H+6)')}", "LET N=N+1")
            self.add(f"IF H<>O AND N<20 THEN GOTO {again}", "PRINT N;")

    def strings(self) -> None:
        expr = self.expr
        targets = ["C$", "F$", f"T$({expr.subscript()})", "T$(X,Y)", "T$(1,2 TO )", "F$(2)"]
        self.add(
            self.dice.pick(
                f"LET {self.dice.choice(targets)}={expr.text()}",
                f"LET {self.dice.choice(targets)}={expr.text(0)}",
                f"LET S$={expr.text(0) if expr.is_wild() else 'S$(2 TO )+S$( TO 1)'}",
                'IF LEN S$<9 THEN LET S$=S$+"Q"',
                'LET S$(2)="*"',
            )
        )

    def board(self) -> None:
        """Characters of a board, now and then by rows, slices and swaps."""
        expr, pick = self.expr, self.dice.pick

        def cell() -> str:
            square = f"B$({expr.subscript()},{expr.subscript()})"
            return pick(square, square, f"R$({expr.subscript()})")

        parts = "B$(X)", "B$(Y,2 TO 3)", "B$(X)(Y)", "R$", "R$(X TO )", "T$(Y)"
        a, b = (self.dice.usually(cell(), *parts) for _ in range(2))
        self.add(f"LET {a}={pick(chr(34) + 'O' + chr(34), cell(), expr.text())}")
        if self.dice.chance(0.3):
            self.add(f"LET H$={a}", f"LET {a}={b}", f"LET {b}=H$")
        self.add(f"IF {cell()}{pick('=', '<>', '<')}{cell()} THEN PRINT {b};")
        self.add(f"PRINT {pick(*parts, 'CODE ' + cell())};")

    def halving(self) -> None:
        """A test for a whole quotient, and a number that grows."""
        pick = self.dice.pick
        a, n = pick(*"ABF", "SC"), pick(*"223")
        test = pick(f"{a}/{n}=INT ({a}/{n})", f"INT ({a}/{n})<>{a}/{n}", f"{a}/X=INT ({a}/X)")
        self.listing.add_if(test, f"LET {a}={a}/{self.dice.usually(n, '4')}", f"PRINT {a};")
        if self.dice.chance(0.3):
            trips = pick(8, 8, 130)
            self.add("LET H=1", f"FOR L=1 TO {trips}", "LET H=H*2", "NEXT L", "PRINT SGN H;")

    def ask(self) -> None:
        pick = self.dice.pick
        target = pick(*"ABCNF", "C$", "V(X)", "T$(Y)")
        if self.is_zx81:
            self.add(f"INPUT {target}")
        else:
            several = ['"A";A,"B";B', '"V";(V(1));V(X);C$', 'A;"?"', "LINE C$", '(X);" ";N']
            self.add(f"INPUT {pick(target, f'{chr(34)}BET? {chr(34)};{target}', pick(*several))}")

    def typed_formula(self) -> None:
        own = self.dice.usually([], ['IF C$="1" THEN LET C$="T"'], ['LET C$=C$+"+N"'])
        uses = ["LET A=VAL C$"], ["PRINT VAL C$;"], ['LET F=VAL (C$+"/2")']
        formula = ["FOR L=1 TO 2", "PRINT VAL C$;", "NEXT L"]
        self.add("INPUT C$", *own, *self.dice.pick(*uses, formula))

    def constant(self) -> None:
        """A variable that is set once, unless this comes up twice or a test skips it."""
        name, value = self.dice.pick(("K", "7"), ("KK", "-2"), ("R", ".5"), ("K$", '"K"'))
        self.add(f"{self.dice.usually('', 'IF X>1 THEN ')}LET {name}={value}")
        spelt = name if "$" in name else f'VAL "{name}+X"'
        self.add(f"PRINT {self.dice.usually(name, spelt)};")

    def repetition(self) -> None:
        """A loop whose counter is not read, unless by name or after the loop."""
        first, last = self.dice.pick((1, "1"), (1, "X"), (1, "0"), (0, "2"))
        body = self.dice.usually('PRINT "*";', 'PRINT VAL "L+A";')
        self.add(f"FOR L={first} TO {last}", body, "NEXT L", *self.dice.usually([], ["PRINT L;"]))

    def keys(self) -> None:
        again, dice = f"THEN GOTO {self.listing.here()}", self.dice
        other = dice.usually("N", "")
        self.add(
            *dice.pick(
                [f'IF INKEY${dice.pick("=", "<>")}"{dice.pick("", "", "Y")}" {again}'],
                ["LET C$=INKEY$", f'IF C$<>"Y" AND C$<>"{other}" {again}'],
                ["LET C$=INKEY$", f'IF C$="" {again}'],
                ['IF INKEY$="Y" OR INKEY$="N" OR V(X)=1 THEN PRINT "K";'],
                ["LET A=CODE INKEY$"],
                [f'IF V(X)=9 OR INKEY$="Y" OR INKEY$="{other}" THEN PRINT "P";'],
                [f'IF A<9 AND INKEY$<>"Y" AND INKEY${dice.usually("<>", "=")}"N" THEN PRINT "Q";'],
                [f'IF CODE INKEY$={dice.pick(0, 8, 62, 89)} OR INKEY$="N" THEN PRINT "R";'],
            )
        )

    def _pair(self) -> tuple[str, str]:
        return self.dice.pick(
            ("A", "B"), ("X", "Y"), ("V(1)", "V(2)"), ("V(X)", "V(Y)"), ("F", "G")
        )

    def swap(self) -> None:
        a, b = ("V(X)", "X") if self.expr.is_wild() else self._pair()
        steps = f"LET T={a}", f"LET {a}={b}", f"LET {b}=T"
        if self.dice.chance(0.5):
            self.add(*steps)
        else:
            self.listing.add_if(f"{a}{self.dice.pick('<', '>', '<=')}{b}", *steps)

    def limit(self) -> None:
        a, b = self.dice.pick(self._pair(), ("A", "2"), ("SC", "0"), ("F", ".5"))
        self.add(
            f"IF {a}{self.dice.pick('<', '>', '<=')}{b} THEN LET {a}={self.dice.usually(b, '3')}"
        )

    def characters(self) -> None:
        body = self.dice.usually("PRINT C$;", "PRINT L;", 'LET S$(2)="*"', "PRINT S$(L);CODE C$;")
        last, part = self.dice.pick(("LEN S$", "L"), ("LEN S$", "L"), ("LEN S$-1", "L TO L+1"))
        self.add(f"FOR L=1 TO {last}", f"LET C$=S$({part})", body, "NEXT L")
        if self.dice.chance(0.2):
            self.add("PRINT L;")

    def delay(self) -> None:
        body = self.dice.usually([], ["LET T=RND*0"])
        self.add(f"FOR L=1 TO {self.dice.pick('9', 'X', '0')}", *body, "NEXT L")

    def graphics(self) -> None:
        pick = self.dice.pick
        point = f"{pick('X*9', 'X*2.5', '30+20*SIN (X*PI/6)')},{pick('Y*8', '40-Y', 'Y/.3')}"
        if self.is_zx81:
            self.add(pick(f"PLOT {point}", f"PLOT {point}", f"UNPLOT {point}", "CLS"))
        else:
            self.add(pick(f"PLOT {point}", f"PLOT OVER 1;{point}", "CIRCLE 99,99,X"))
            self.add(pick("DRAW X,Y*2", "LET A=POINT (9,8)", "LET C$=SCREEN$ (X,Y)", "BEEP .01,X"))

    def memory(self) -> None:
        pick = self.dice.pick
        cell = "PEEK 16396+256*PEEK 16397+X" if self.is_zx81 else "22528+X"
        spare = 16507 if self.is_zx81 else 23728
        self.add(
            pick(
                f"POKE {cell},Y+8", f"LET B=PEEK ({cell})", f"POKE {spare},X", f"LET C=PEEK {spare}"
            ),
            pick("RANDOMIZE X", "RANDOMIZE 7", "LET A=INT (RND*9)"),
        )

    def colours(self) -> None:
        items = ["INK 2", "PAPER 9", "INK X", "INVERSE 1", "OVER 1", "INK RND*7", "INKEY$", '"A"']
        items += ['"B"', "V(X)", "ATTR (X,Y)", "CHR$ 17+CHR$ 4", "C$", "9/X", "BRIGHT A>B"]
        items += ["AT X,Y", "AT RND*9,3", "INK 2", "INVERSE 0"]
        shown = ";".join(self.dice.choices(items, k=self.dice.randint(2, 6)))
        stream = self.dice.usually("", "#0;", "#2;")
        lasting = self.dice.pick("INK X", "PAPER 6", "BORDER Y", "FLASH 0")
        self.add(self.dice.usually(f"PRINT {stream}{shown};", lasting))

    # DATA

    def _data(self, count: int) -> str:
        items = [str(self.dice.randint(0, 99)) for _ in range(count + self.dice.usually(0, 1, 3))]
        odd = self.dice.pick("-3", "2.5", "B", "V(1)", "V(2)+1", "FN V()", 'VAL "V(4)"', "W(1,1)")
        if self.dice.chance(0.25):
            items[self.dice.randrange(len(items))] = odd
        return f"DATA {','.join(items)}"

    def _reading(self, statements: list[str], data: str) -> None:
        here = self.listing.here()
        restore = [] if self.dice.chance(0.15) else [f"RESTORE {here}"]
        self.add(*restore, *statements, data)

    def read(self) -> None:
        self._reading(
            self.dice.pick(
                ["READ B"],
                ["READ A,V(X)"],
                ["FOR L=0 TO INT (RND*3)", "READ B", "NEXT L"],
                [f"RESTORE {self.listing.here()}+2*(A>B)", "READ C"],
            ),
            self._data(3),
        )

    def table(self) -> None:
        dice = self.dice
        last = dice.usually(4, 3)
        may_fail = "LET C=9/(X-1)" if self.expr.traps or self.expr.is_wild() else "LET C=FN V()"
        between = dice.pick([], [], ["READ B"], ["READ B"], [may_fail], [self.one()], ["CLS"])
        extra = between == ["READ B"]
        row = ["LET V(1)=X", "DIM V(4)", *between, f"FOR L=1 TO {last}", "READ V(L)", "NEXT L"]
        data = self._data(last + extra)
        if extra and dice.chance(0.5):
            data = f"DATA {dice.pick('V(1)', 'FN V()')},{self._data(last).removeprefix('DATA ')}"
        grid = ["DIM W(4,4)", "FOR L=1 TO 4", "FOR M=1 TO 3", "READ W(M,L)", "NEXT M", "NEXT L"]
        words = ["DIM T$(4,4)", "FOR L=1 TO 3", "READ T$(L)", "NEXT L"]
        self._reading(
            *dice.pick(
                (row, data),
                (row, data),
                ([*grid, "PRINT W(X,Y);"], self._data(12)),
                (words, 'DATA "A","LONGER",""'),
            )
        )
        self.add(f"PRINT {dice.pick('B;V(2)', 'V(1);T$(2)', 'V(X)')};")

    def own_graphic(self) -> None:
        last, letter = self.dice.usually(7, 6, 15), self.dice.pick(*"AB")
        start = f'USR "{letter}"'
        rows = [f"FOR L=0 TO {last}", "READ T", f"POKE {start}+L,T", "NEXT L"]
        addresses = [f"FOR L={start} TO {start}+{last}", "READ T", "POKE L,T", "NEXT L"]
        if self.dice.chance(0.25):
            self.add(*(f"POKE {start}+{row},BIN {row + 9:b}" for row in range(min(last, 7) + 1)))
        else:
            self._reading(self.dice.pick(rows, addresses), self._data(last + 1))
        self.add("PRINT CHR$ 144;CHR$ 145;")
