"""User-defined graphics as pictures, each a constant of the module."""

from itertools import count

from zxbas2py.emit import python as py
from zxbas2py.ir import ops
from zxbas2py.syntax.tree import Place


class Graphics:
    def __init__(self) -> None:
        self._pictures: dict[str, ops.Define] = {}

    def call(self, define: ops.Define) -> py.Call:
        """The call that defines the graphic. A letter's later pictures get numbered names."""
        stem = f"GRAPHIC_{define.letter.upper()}"
        names = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
        name = next(n for n in names if self._pictures.setdefault(n, define).rows == define.rows)
        return py.helper("define", py.Constant(define.letter), py.Name(name))

    def constants(self) -> py.Suite:
        suite: py.Suite = []
        for name, define in self._pictures.items():
            rows = (f"{row:08b}".replace("0", ".").replace("1", "#") for row in define.rows)
            picture = py.helper("graphic", *map(py.Constant, rows))
            place = None if define.data_line is None else Place(define.data_line)
            suite.append(py.Assign(py.Name(name), picture, place=place))
        return suite
