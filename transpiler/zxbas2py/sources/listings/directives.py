"""What a listing says about the program apart from its lines: start, saved variables, machine."""

import re

from zxbas2py.errors import TranslationError
from zxbas2py.notices import excerpt
from zxbas2py.sources.listings.hidden_numbers import LITERALS_SETTING
from zxbas2py.sources.listings.looks import Row, ends_in_string
from zxbas2py.sources.listings.notations import NOTATIONS
from zxbas2py.sources.listings.notes import Notes
from zxruntime.language.dialects import DIALECTS, Dialect

VERBATIM = "#!lines=verbatim"  # every row is a line, in its place, however odd it looks
AREAS = ("variables", "system", "display", "program")  # which `#!NAME=hex` rows spell out
_SETTING = re.compile(r"#(!?)([A-Za-z_-]+)\s*[=:]\s*(.*)")
_BASIN = re.compile(
    r"Check +[0-9A-F]{8}|Auto(?:start|run)?[ :=]*(?P<start>[0-9]{1,9}|@\S+)"
    r"|(?P<variable>Var +[^:]+: *\w+.*=.*)",
    re.IGNORECASE,
)
_AUTOSTART = re.compile(r"#autostart(?: +([0-9]{1,9}))?", re.IGNORECASE)  # for the Next's txt2bas
_BASIN_NO_START = "8224"  # two spaces, read as a number
_BASTOP = ("basic-start", "basic-vars", "dfile", "system-vars")
_DECOMPILED_AREAS = {"SYSVARS": "system", "D_FILE": "display"}
_DECOMPILED_VARIABLE = re.compile(r"#VARS +([A-Z][A-Z0-9]*\$?)(\([0-9,]+\))?=(.*)")


def _as_basin(name: str, sizes: str | None, value: str) -> str:
    """A variable of zx81-decompile, as BASin would write it."""
    kind = "Str" if name.endswith("$") else "Num"
    if kind == "Num" and not sizes and "," in value:
        kind, value = "NumFOR", value + ",1"
    return f"Var {name}: {kind}{'Array' + sizes if sizes else ''} = {value}"


class Directives:
    def __init__(self, notes: Notes, *, verbatim: bool) -> None:
        self._notes = notes
        self.dialect: Dialect | None = None
        self.notation: str | None = None
        self.hint: str | None = None  # the notation that the file's layout suggests
        self.name: str | None = None
        self.start = "-1"  # a line number or a label; "" until the next line gives one
        self.verbatim = verbatim
        self.areas = {area: bytearray() for area in AREAS}
        self.variables: list[Row] = []  # `Var` rows, in BASin's form
        self.numbers: list[str] = []  # see Literals
        self._inside_string = False

    @property
    def is_own(self) -> bool:
        """True if `--basic` wrote the listing, which then has none of other tools' shorthands."""
        return self.dialect is not None and self.notation is not None

    def take(self, row: Row) -> bool:
        """Consume the row and return True, if it is a comment or a directive."""
        text = row.text.strip()
        # `#` also starts a stream number, and can be inside a string that goes over two rows.
        closes_string = self._inside_string and text.count('"') % 2 == 1
        is_rest = closes_string or re.match(r"#[0-9]{1,2} *[;,](?! [a-z]+ )", text)
        if autostart := _AUTOSTART.fullmatch(text):
            self.start = autostart[1] or ""
        elif text.startswith("#") and not is_rest:
            self._comment(row, text)
        elif basin := _BASIN.fullmatch(text):
            self.hint = "basin"
            if basin["start"] and basin["start"] != _BASIN_NO_START:
                self.start = basin["start"]
            if basin["variable"]:
                self.variables.append(row)
        else:
            self._inside_string = ends_in_string(row.rest)
            if self.start == "" and row.is_line:
                self.start = str(row.number)
            return False
        return True

    def _comment(self, row: Row, text: str) -> None:
        if text == "#ASM":
            raise TranslationError(
                f"line {row.place} of the file starts assembly language: "
                "build the .p file with its own tool, and translate that"
            )
        if variable := _DECOMPILED_VARIABLE.fullmatch(text):
            self.variables.append(Row(row.place, _as_basin(*variable.groups())))
        setting = _SETTING.fullmatch(text)
        if not setting:
            return
        key, value = setting[2].lower(), setting[3]
        if setting[1] and key in _BASTOP:
            self.hint = "bastop"
            if value and key in ("dfile", "system-vars"):
                self._notes.skip(row)
        try:
            if setting[1]:
                self._set(key, value)
            elif setting[2] == "AUTOSTART" and value != "0":
                self._set("start", value)
            elif setting[2] in _DECOMPILED_AREAS:
                self.hint = "eightyone"
                self._set(_DECOMPILED_AREAS[setting[2]], value.replace("\\", ""))
        except ValueError:
            raise TranslationError(
                f"line {row.place} of the file is not a valid directive: {excerpt(text)}"
            ) from None

    def _set(self, key: str, value: str) -> None:
        if key in self.areas:
            self.areas[key] += bytes.fromhex(value)
        elif key == "basic-vars":
            self.areas["variables"] += bytes(map(int, re.findall("[0-9]+", value)))
        elif key in ("start", "basic-start"):
            self.start = value if value.startswith("@") else str(int(value))
        elif key == "numbers" and all(map(LITERALS_SETTING.fullmatch, value.split())):
            self.numbers += value.split()
        elif key == "name":
            self.name = value
        elif key == "machine" and value in DIALECTS:
            self.dialect = DIALECTS[value]
        elif key == "notation" and value in NOTATIONS:
            self.notation = value
        elif key in ("machine", "notation", "numbers"):
            raise ValueError(value)
