"""A whole program: set-up, a main loop, an ending, subroutines, saved games and handlers."""

import re
from typing import Any, NamedTuple

from conformance.generator.dice import Dice
from conformance.generator.expressions import Expressions
from conformance.generator.flow import WAIT, Flow
from conformance.generator.listing import Listing

_WAITS = 40
_TITLES = "MOVE THE SHIP", "SCORE", "DRAW BOARD", "GAME OVER", "*****", "PRINT"
# A program sets only those of these that it mentions.
_SETTINGS = {
    **{rf"\b{name}\b(?![$(])": f"LET {name}={n % 3 + 1}" for n, name in enumerate("ABCXYNTIJPQ")},
    r"\bSC\b": "LET SC=10",
    r"\bF\b(?![$(])": "LET F=.1",
    r"\bG\b(?![$(])": "LET G=2.5",
    r"\bZ\b": "LET Z=.37",
    r"\bS\$": 'LET S$="WXYZ"',
    r"\bC\$": 'LET C$="?"',
    r"\bE\$": 'LET E$="X+Y"',
    r"\bF\$": "DIM F$(3)",
    r"\bT\$": "DIM T$(4,4)",
    r"\bB\$": "DIM B$(4,4)",
    r"\bR\$": "DIM R$(4)",
    r"\bV\(": "DIM V(4)",
    r"\bW\(": "DIM W(4,4)",
}
_FUNCTIONS = {
    "FN F(": "DEF FN F(X)=X+B",
    "FN G(": "DEF FN G(A,B)=A*B-INT (A/B)",
    "FN M(": "DEF FN M(A,B)=A-B*INT (A/B)",
    "FN V(": "DEF FN V()=V(1)+1",
    "FN A$(": 'DEF FN A$(C$)="<"+C$+">"',
}


class Generated(NamedTuple):
    listing: str
    script: dict[str, Any]


def generate(machine: str, seed: int) -> Generated:
    """The same machine and seed always give the same program and script."""
    dice = Dice(f"{machine} {seed}")
    listing = _Game(dice, machine).listing()
    # Each answer suits a number and a string alike, and names only what an answer may name.
    answers = "0", "1", "2", "3", "1", "2", "1+1", "YES", "BANK", "1.5", ".1", "BANK-1"
    script = {
        "seed": seed % 1000 + 1,
        "inputs": dice.choices(answers, k=_WAITS),
        "keys": dice.choices(["", "", "Y", "N", "5", "8"], k=_WAITS),
        "max_waits": _WAITS,
    }
    return Generated(listing, script)


class _Game:
    def __init__(self, dice: Dice, machine: str) -> None:
        self.dice, self.machine = dice, machine
        self.lines = Listing(dice, joins=machine != "zx81")
        self.add = self.lines.add
        self.expr = Expressions(dice, machine, wildness=dice.pick(0, 0, 0.03, 0.1, 0.25))
        self.flow = Flow(self.lines, self.expr)
        self.turn, self.game_over = self.lines.label(), self.lines.label()
        self.handlers = [self.lines.label() for _ in range(2 * (machine == "ts2068"))]

    def listing(self) -> str:
        dice, lines, flow = self.dice, self.lines, self.flow
        subroutines = [lines.label() for _ in range(dice.pick(0, 1, 2, 2, 3, 4))]
        saving = [lines.label()] * dice.chance(0.2)
        flow.rarities = self._rarities()
        flow.subroutines = subroutines + saving
        lines.skip_to(100)
        self._main()
        for number, label in enumerate(subroutines, 1):
            flow.subroutines = subroutines[number:] + saving
            self._subroutine(label)
        for label in saving:
            self._saved_game(label)
        for label in self.handlers:
            self._handler(label)
        body = lines.text()
        return self._set_up(body) + body

    def _set_up(self, body: str) -> str:
        functions = [definition for call, definition in _FUNCTIONS.items() if call in body]
        mentioned = " ".join([body, *functions, "X Y" * ("E$" in body)])
        lines = Listing(self.dice, joins=self.machine != "zx81")
        lines.add(*(setting for name, setting in _SETTINGS.items() if re.search(name, mentioned)))
        if "INPUT" in body:
            lines.add("LET YES=1", "LET BANK=1+INT (RND*2)", 'PRINT "TYPE BANK FOR ALL"')
        lines.add(*functions)
        return lines.text()

    def _rarities(self) -> list[list[str]]:
        found = [[WAIT, "RUN"], ["CLS"], ["LET SC=0"]]
        if self.expr.is_wild():
            found += [[WAIT, "RETURN"], [WAIT, "NEXT I"], ["PRINT U"], [WAIT, "CLEAR", "GOTO 1"]]
        if self.handlers:
            first, second = self.handlers
            found += [["ON ERR RESET"], [f"ON ERR GOTO {second}"], [f"ON ERR GOTO {first}"]]
            found += [["LET C=1/(X-2)"], ["PRINT W(X,Y+2);"], ["LET A=U"], ["STOP"], ["READ A,B"]]
            found += [[f"ON ERR GOTO ({first} AND X>2)+({second} AND X<=2)"]]
        return found

    def _main(self) -> None:
        dice, lines, flow = self.dice, self.lines, self.flow
        if self.handlers and dice.chance(0.8):
            self.add(f"ON ERR GOTO {self.handlers[0]}")
        flow.free_counters = ["J", "I"]
        if dice.chance(0.3):  # a title screen
            flow.one_line_loop("E")
        flow.block(dice.pick(0, 1, 2))
        lines.place(self.turn)
        self.add(dice.pick("CLS", "PRINT AT 0,0;"))
        flow.exits = [[WAIT, f"GOTO {self.turn}"], [f"GOTO {self.game_over}"]]
        for _ in range(dice.pick(1, 1, 1, 2, 2, 5)):
            flow.block(dice.randint(2, 4))
            dice.pick(flow.loop, flow.call, flow.rarity, self._title)()
        if dice.chance(0.15):
            flow.switch()
        self._status()
        self.add(dice.usually(f"IF RND<.9 THEN GOTO {self.turn}", f"GOTO {self.turn}"))
        lines.place(self.game_over)
        self.add('PRINT "GAME OVER";')
        self._status()
        self.add(f'IF INKEY$<>"N" THEN {dice.pick("RUN", f"GOTO {self.turn}")}')
        self.add(*["ON ERR RESET"] * bool(self.handlers))
        self.add(dice.usually(dice.pick("STOP", "GOTO 9999"), "REM RUN ON"))

    def _title(self) -> None:
        self.lines.here()
        self.add(f"REM {self.dice.choice(_TITLES)}")

    def _status(self) -> None:
        shown = ";".join(self.expr.shown() for _ in range(self.dice.randint(1, 4)))
        self.add(f"PRINT {shown};", WAIT)

    def _subroutine(self, label: str) -> None:
        dice, flow = self.dice, self.flow
        self.lines.place(label)
        if dice.chance(0.3):
            self._title()
        flow.exits = [["RETURN"], ["RETURN"]]
        if dice.chance(0.4):
            flow.exits += [[WAIT, f"GOTO {self.turn}"], [f"GOTO {self.game_over}"]]
        flow.exits += [[f"GOTO {other}"] for other in flow.subroutines[:1]]
        # A caller's counters are only ever given loops that end at once, if it goes on with them.
        flow.free_counters = ["Q", "P"] if not flow.subroutines[1:] else []
        dice.pick(
            self._usual_body, self._usual_body, self._usual_body, self._tiny, self._recursive
        )()
        if not (flow.subroutines and dice.chance(0.15)):  # or it runs on into the next
            self.add("RETURN")

    def _usual_body(self) -> None:
        self.flow.block(self.dice.randint(1, 3))
        self.flow.leave()

    def _tiny(self) -> None:
        self.add(f"IF {self.expr.test(0)} THEN LET SC=SC+1", "LET T=T+N")

    def _recursive(self) -> None:
        inner = self.lines.label()
        self.add("LET D=2")
        self.lines.place(inner)
        self.add("IF D<=0 THEN RETURN", "LET D=D-1", "LET B=6-A-B", f"GOSUB {inner}")
        self.add("LET B=6-A-B", "PRINT B;D;", f"LET D=D+{self.dice.usually(1, 0)}")

    def _saved_game(self, label: str) -> None:
        """A subroutine that saves, and may load what it saved."""
        dice, lines = self.dice, self.lines
        lines.place(label)
        resumed = lines.label()
        if self.machine != "zx81" and dice.chance(0.4):
            what = dice.pick("DATA V()", "DATA T$()", "CODE 22528,32")
            self.add(f'SAVE "PART" {what}', self.flow.statements.one(), "LET V(X)=7")
            self.add(f'LOAD "PART" {what}', "PRINT V(X);T$(1);")
        else:
            self.add('SAVE "GAME"' if self.machine == "zx81" else f'SAVE "GAME" LINE {resumed}')
            lines.place(resumed)
            self._status()
            self.add(self.flow.statements.one(), 'IF INKEY$="Y" THEN LOAD "GAME"')
        self.add(dice.usually("RETURN", f"GOTO {self.turn}"))

    def _handler(self, label: str) -> None:
        self.lines.place(label)
        # Memory runs out later in a translation, so a trapped report 4 is made to end the run.
        self.add("IF PEEK 23739=4 THEN ON ERR RESET: DIM U(9999)")
        self.add(WAIT, "PRINT AT 9,0;PEEK 23736;PEEK 23738;PEEK 23739;")
        self.add(f"PRINT {';'.join(self.dice.sample([*'ABCIJXT', 'S$', 'W(1,1)'], 2))};V(1);")
        self.add(
            *self.dice.pick(
                [f"GOTO {self.turn}"],
                [f"GOTO {self.turn}"],
                [f"GOTO {self.game_over}"],
                ["ON ERR RESET", "STOP"],
                ["RETURN"],
                self.dice.pick(["NEXT I", "RUN"], ["RUN"], ["LET X=1", "ON ERR CONTINUE"]),
            )
        )
