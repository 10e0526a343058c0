"""A tape's chain of modules: one for a program, and one for each later program that it may LOAD."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from textwrap import indent

from zxbas2py.errors import TranslationError
from zxbas2py.notices import Notice, excerpt, kind_of
from zxbas2py.options import Options
from zxbas2py.pipeline import Translation, compile_program
from zxbas2py.sources.program import BasicProgram


def numbered_names(count: int, stem: str = "game") -> list[str]:
    return [f"{stem}.py", *(f"{stem}_{number}.py" for number in range(2, count + 1))]


@dataclass(frozen=True)
class Chain:
    programs: Sequence[BasicProgram]
    file_names: Sequence[str]  # of the programs' modules; a program past the last name is left out
    options: Options  # `start` and `names` apply to the first program only
    source_name: str

    def translate(self, index: int, program: BasicProgram | None = None) -> Translation:
        """The module at one place in the chain. A `program` stands in for the one that is there."""
        return compile_program(
            program or self.programs[index],
            replace(self.options, start=None, names=b"") if index else self.options,
            source_name=self.source_name,
            next_programs=self.file_names[index + 1 : len(self.programs)],
        )

    def translate_all(
        self, parts: Container[str] | None = None
    ) -> tuple[dict[str, Translation], list[str]]:
        """The modules by file name, and all warnings. A later program's failure is a warning.

        `parts` names the later modules to make: by default all of them, if the first LOADs.
        """
        first = self.translate(0)
        modules, warnings = {self.file_names[0]: first}, list(first.warnings)
        if parts is None:
            parts = self.file_names if first.loads_program else ()
        for index, name in enumerate(self.file_names[: len(self.programs)]):
            if name in modules or name not in parts:
                continue
            which = f"{name} ({excerpt(self.programs[index].name)})"
            try:
                modules[name] = self.translate(index)
            except TranslationError as error:
                warnings.append(f"{which} is left out:\n{indent(str(error), '  ')}")
            else:
                warnings += [Notice(kind_of(w), f"{which}: {w}") for w in modules[name].warnings]
        return modules, warnings
