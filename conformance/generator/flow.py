"""Control flow: branches, loops, calls, computed jumps and tangles of GO TO.

Every jump that may go back passes a wait or counts up to a limit, so a script ends the run.
"""

from conformance.generator.expressions import Expressions
from conformance.generator.listing import Listing
from conformance.generator.statements import Statements

WAIT = "PAUSE 1"
_DEEPEST = 3


class Flow:
    def __init__(self, listing: Listing, expressions: Expressions) -> None:
        self.listing, self.expr, self.dice = listing, expressions, expressions.dice
        self.add, self.add_if = listing.add, listing.add_if
        self.statements = Statements(listing, expressions)
        self.subroutines: list[str] = []  # the labels that the code being written may call
        self.exits: list[list[str]] = []  # its ways out, as statements
        self.rarities: list[list[str]] = []  # more statements that this program may have
        self.free_counters: list[str] = []
        self._depth = 0
        kinds = [self.short_if, self.if_else, self.loop, self.call] * 3 + [self.leave] * 2
        kinds += [self.loop_by_goto, self.switch, self.tangle, self.odd_loop, self.rarity]
        kinds += [self.one_line_loop, self.run_of_tests] * 2 + [self.shared_tail]
        self._kinds = self.dice.sample(kinds, len(kinds) - 3)

    def block(self, size: int) -> None:
        self._depth += 1
        for _ in range(size):
            if self._depth <= _DEEPEST and self.dice.chance(0.6 / self._depth):
                self.dice.choice(self._kinds)()
            else:
                self.statements.any()
        self._depth -= 1

    def small_block(self) -> None:
        self.block(self.dice.pick(1, 1, 2, 3))

    def short_if(self) -> None:
        then = [self.statements.one() for _ in range(self.dice.pick(1, 1, 2))]
        if self.dice.chance(0.3):
            then.append(self.dice.pick(f"IF {self.expr.test(0)} THEN {then.pop()}", self._gosub()))
        self.add_if(self.expr.test(), *then)

    def if_else(self) -> None:
        end = self.listing.label()
        for _ in range(self.dice.pick(1, 1, 2)):
            otherwise = self.listing.label()
            self.add(f"IF {self.expr.test()} THEN GOTO {otherwise}")
            self.small_block()
            if self.dice.chance(0.6):
                self.add(f"GOTO {end}")
            self.listing.place(otherwise)
        self.small_block()
        self.listing.place(end)

    def run_of_tests(self) -> None:
        """IFs on one value. Some overlap or repeat, and some change the value on the way."""
        pick = self.dice.pick
        subject, variable = pick(("X", "X"), ("B", "B"), ("V(1)", "V(1)"), ("INT (A/2)", "A"))
        test = f"{subject}=1"
        for _ in range(pick(2, 3, 4)):
            value = self.dice.randint(1, 4)
            plain = f"{subject}{pick('=', '=', '=', '<', '>=', '<>')}{value}"
            joined = f"{plain} {pick('AND', 'OR')} {pick(f'{subject}=2', self.expr.test(0))}"
            test = pick(plain, plain, plain, joined, test)
            changing = f"LET {variable}={self.dice.randint(1, 4)}"
            self.add_if(
                test, pick(f"PRINT {value};", self.statements.one(), changing, self._gosub())
            )

    def shared_tail(self) -> None:
        """Two arms that end alike, with a statement that may or may not need its own line."""
        otherwise, end = self.listing.label(), self.listing.label()
        tail = self.dice.pick("LET B=2", "CLS", "LET B=N", self.statements.one())
        self.add(f"IF {self.expr.test()} THEN GOTO {otherwise}")
        self.add(self.statements.one(), tail, f"GOTO {end}")
        self.listing.place(otherwise)
        self.add(self.statements.one(), tail)
        self.listing.place(end)

    def leave(self) -> None:
        if self.exits:
            self.add_if(self.expr.test(), *self.dice.choice(self.exits))

    def rarity(self) -> None:
        if self.rarities:
            self.add_if(self.expr.test(0), *self.dice.choice(self.rarities))

    def _gosub(self) -> str:
        return f"GOSUB {self.dice.choice(self.subroutines)}" if self.subroutines else WAIT

    def call(self) -> None:
        settings = ["LET N=3", "LET N=B+1", "LET B=N*2", "LET B=V(1)", "LET V(1)=N", "LET A=X"]
        self.add(*self.dice.sample(settings, self.dice.pick(0, 0, 1, 2)))
        if self.subroutines[1:] and self.dice.chance(0.2):
            a, b = self.dice.sample(self.subroutines, 2)
            self.add(
                *self.dice.pick(
                    [f"GOSUB ({a} AND X>2)+({b} AND X<=2)"],
                    [f"LET R={a}", f"IF {self.expr.test(0)} THEN LET R={b}", "GOSUB R"],
                )
            )
        else:
            self.add(self._gosub())

    def loop(self) -> None:
        if not self.free_counters:
            self.call()
            return
        pick = self.dice.pick
        counter, after, latch = self.free_counters.pop(), self.listing.label(), self.listing.label()
        within = pick("1 TO 2", "1 TO 3", "1 TO X", "X TO Y", "3 TO 1 STEP -1", "Y TO 4 STEP 2")
        other = pick("0 TO .3 STEP .1", "1 TO 2 STEP .5", "X TO 0 STEP -Y", "0 TO X/3 STEP 1/3")
        bounds = self.dice.usually(within, other)
        self.add(f"FOR {counter}={bounds}")
        outer = self.exits, self.expr.counters
        self.exits = [*self.exits, [f"GOTO {after}"], [f"GOTO {latch}"]]
        self.exits.append([f"NEXT {counter}", f"GOTO {after}"])
        if "-" not in bounds:
            self.exits.append([f"LET {counter}=4"])
        self.expr.counters = [*self.expr.counters, *[counter] * (bounds == within)]
        self.block(pick(0, 1, 1, 2, 3))
        pick(self.call, self.leave, self.statements.assign)()
        if self.dice.chance(0.2):  # the counter is set to end the loop, or nearly so
            ends = "0" if "-" in bounds else pick("4", "4", "3", f"{counter}+1")
            self.add_if(self.expr.test(0), f"LET {counter}={ends}")
        self.exits, self.expr.counters = outer
        self.free_counters.append(counter)
        if self.dice.chance(0.5):
            self.listing.place(latch)
            self.add(f"NEXT {counter}")
        else:  # the NEXT may share a line with the call before it
            self.add(f"NEXT {counter}")
            self.listing.place(latch)
        if self.dice.chance(0.3):
            self.add(self.statements.one())
        self.listing.place(after)
        if self.dice.chance(0.3):
            self.add(f"PRINT {counter};")

    def one_line_loop(self, counter: str = "") -> None:
        if counter := counter or "".join(self.free_counters[-1:]):
            body = self.dice.usually(self._gosub(), "PRINT X;")
            bounds = self.dice.pick("1 TO 2", "1 TO 3", "1 TO X")
            self.listing.add_line(f"FOR {counter}={bounds}", body, f"NEXT {counter}")

    def odd_loop(self) -> None:
        """Two FORs with one NEXT, or a jump out of a loop and back into it."""
        inside, away, end = (self.listing.label() for _ in range(3))
        if self.dice.chance(0.5):
            self.add_if(self.expr.test(0), "FOR M=3 TO 1 STEP -1", f"GOTO {inside}")
            self.add("FOR M=1 TO X")
        else:
            self.add("FOR M=1 TO 3", f"IF {self.expr.test(0)} THEN GOTO {away}")
        self.listing.place(inside)
        self.add("PRINT M;", self.statements.one(), "NEXT M", f"GOTO {end}")
        self.listing.place(away)
        self.add(self.statements.one(), f"GOTO {inside}")
        self.listing.place(end)

    def loop_by_goto(self) -> None:
        again, end = self.listing.here(), self.listing.label()
        test = f"{self.expr.test()} OR RND<.3"
        tests_first = self.dice.chance(0.4)
        if tests_first:
            self.add(f"IF {test} THEN GOTO {end}")
        self.small_block()
        self.add(WAIT, f"GOTO {again}" if tests_first else f"IF NOT ({test}) THEN GOTO {again}")
        self.listing.place(end)

    def switch(self) -> None:
        """A computed GO TO or GO SUB. With a typed choice, the translator cannot bound the line."""
        base, end = self.listing.next_hundred(), self.listing.label()
        choice = self.dice.pick("X-1", "INT (RND*4)", "(A>1)+2*(B>1)", "K", "K")
        calls = self.dice.chance(0.3)
        if choice == "K":
            self.add("INPUT K", "LET K=K-4*INT (K/4)" if self.dice.chance(0.3) else "REM MENU")
        line = f"{base}+100*({choice})"
        self.add(*([f"GOSUB {line}", f"GOTO {end}"] if calls else [f"GOTO {line}"]))
        for case in range(4):
            self.listing.skip_to(base + 100 * case)
            self.add(f'PRINT "ROOM {case}";')
            self.dice.pick(self.statements.any, self.call, self.short_if, self.leave)()
            if self.dice.chance(0.8):
                self.add("RETURN" if calls else f"GOTO {end}")
        self.listing.place(end)

    def tangle(self) -> None:
        """Places that jump to each other at random, as the rooms of an adventure do."""
        places = [self.listing.label() for _ in range(self.dice.randint(3, 8))]
        for number, place in enumerate(places[:-1]):
            self.listing.place(place)
            self.block(self.dice.pick(0, 1, 1, 2))
            for target in self.dice.choices(places, k=self.dice.pick(1, 1, 2)):
                jump = [WAIT] * (target in places[: number + 1]) + [f"GOTO {target}"]
                self.add_if(f"RND<.5 AND ({self.expr.test(0)} OR RND<.5)", *jump)
            if self.dice.chance(0.3):
                self.add(f"GOTO {self.dice.choice(places[number + 1 :])}")
            if self.expr.is_wild():
                self.exits = [*self.exits, [WAIT, f"GOTO {place}"]]
        self.listing.place(places[-1])
