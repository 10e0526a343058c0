"""Which statements a program has changed by POKEs, since it was translated."""

from zxruntime.formats import lines
from zxruntime.formats.lines import Place
from zxruntime.language.dialects import Dialect
from zxruntime.language.keywords import Effect, words_that
from zxruntime.values.fivebyte import unpack


def statements_in(area: bytes, dialect: Dialect) -> dict[Place, bytes]:
    """Each statement's codes, without remarks or the digits before a hidden number."""
    codes = dialect.charset.codes
    digits, space = bytes(codes[digit] for digit in "0123456789."), bytes([codes[" "]])
    colon, then = bytes([codes[":"]]), bytes([lines.keyword_code("THEN", dialect)])
    found: dict[Place, bytes] = {}
    for span, line in lines.read_lines(area, dialect):
        statements = [b""]
        for kind, part in lines.parts(line, dialect):
            if dialect.counts_statements and part in (colon, then):
                statements.append(b"")
            elif kind == "hidden":
                statements[-1] = statements[-1].rstrip(digits) + part
            elif kind != "control" and part != space:
                statements[-1] += part[:1] if kind == "remark" else part
        for number, statement in enumerate(statements, 1):
            found.setdefault((span.number, number), statement)
    return found


def remarks_in(area: bytes, dialect: Dialect) -> set[int]:
    """The offsets of the bytes that follow a REM, where programs keep scores and machine code."""
    offsets: set[int] = set()
    for span, line in lines.read_lines(area, dialect):
        end = span.start + lines.HEAD_SIZE + len(line)
        for kind, part in lines.parts(line, dialect):
            if kind == "remark":
                offsets.update(range(end - len(part) + 1, end))
    return offsets


class Changes:
    """The differences between the program as it was translated and as it is in memory."""

    def __init__(self, translated: bytes, dialect: Dialect) -> None:
        self.translated, self._dialect = translated, dialect
        self.statements = statements_in(translated, dialect)
        self.remarks = remarks_in(translated, dialect)
        self.changed: set[Place] = set()  # leaving out those that have been made REMs
        self.stale: set[Place] = set()  # the statements whose translation would go wrong
        self.is_reshaped = False  # statements have come, gone or been renumbered

    def compare(self, area: bytes) -> None:
        if area[:2] < self.translated[:2]:  # a first line is made line 0 to stop it being edited
            area = self.translated[:2] + area[2:]
        old, new = self.statements, statements_in(area, self._dialect)
        remark = bytes([lines.keyword_code("REM", self._dialect)])
        changed = {at for at in old | new if old.get(at, remark) != new.get(at, remark)}
        self.is_reshaped = any(at not in old or at not in new for at in changed)
        words = self._dialect.charset.keywords
        kinds = {words.get(s[0]) for at in changed for s in (old.get(at), new.get(at)) if s}
        users = {"READ"} if "DATA" in kinds else set()
        if "DEF FN" in kinds:
            users |= words_that(Effect.EVALUATES)
        codes = {code for code, word in words.items() if word in users}
        self.changed = {at for at in changed if new.get(at) != remark}
        self.stale = changed | {at for at, held in old.items() if not codes.isdisjoint(held)}
        if self.is_reshaped:
            self.stale |= {at for at, held in old.items() if self._leads_elsewhere(held, area)}

    def _leads_elsewhere(self, statement: bytes, area: bytes) -> bool:
        """True for a jump to a constant number, at which the ROM would now find another line."""
        charset = self._dialect.charset
        word = charset.keywords.get(statement[0], "") if statement else ""
        mark, number = statement[1:2], statement[2:]
        is_plain = mark == bytes([charset.number_mark]) and len(number) == lines.HIDDEN_SIZE
        if word not in words_that(Effect.GOES_TO_LINE) or not is_plain:
            return False
        target = round(unpack(number))
        return lines.offset_of(area, target) != lines.offset_of(self.translated, target)
