"""SAVE, LOAD and MERGE, on the rest of the program's own tape and on its save folder."""

from collections.abc import Callable, Iterator
from typing import Any

from zxruntime.formats import tap
from zxruntime.formats.lines import holds_lines, same_lines
from zxruntime.formats.tap import BYTES, CHARACTERS, NUMBERS, PROGRAM, File
from zxruntime.formats.variables import decode, decode_array, encode_array
from zxruntime.machines.base import Machine
from zxruntime.machines.spectrum.display import PIXELS
from zxruntime.machines.spectrum.output import ENTER, SCREEN, Output
from zxruntime.machines.spectrum.sysvars import BORDCR, SCR_CT
from zxruntime.values.numbers import whole
from zxruntime.values.reports import MissingFile, Report, Unsupported


class Tape:
    def __init__(self, machine: Machine, output: Output, blocks: tuple[bytes, ...]) -> None:
        self._machine, self._output, self._blocks = machine, output, blocks
        self._position = 0

    def next_block(self) -> bytes | None:
        """For machine code: the next block with its flag and checksum, if there is one."""
        if self._position >= len(self._blocks):
            return None
        self._position += 1
        return self._blocks[self._position - 1]

    # Saving

    def save(self, name: str, line: float | None = None) -> None:
        """SAVE of the program and its variables."""
        self._check_name(name)
        start = tap.NO_START if line is None else whole(line)
        program = self._machine.program()
        self._save(name, PROGRAM, program + self._machine.encoded_variables(), start, len(program))

    def save_code(self, name: str, start: float, length: float) -> None:
        self._check_name(name)
        start, length = whole(start), whole(length)
        data = bytes(self._machine.memory[start : start + length]).ljust(length, b"\0")
        self._save(name, BYTES, data, start)

    def save_data(self, name: str, array: Any, variable: str) -> None:
        self._check_name(name)
        kind, mark = (CHARACTERS, 0xC0) if variable.endswith("$") else (NUMBERS, 0x80)
        try:
            data = encode_array(array, self._machine.dialect)
        except ValueError as error:
            raise Unsupported(f"SAVE cannot store {variable}: {error}") from None
        self._save(name, kind, data, (mark | ord(variable[0]) & 31) << 8)

    def _check_name(self, name: str) -> None:
        if not 1 <= len(name) <= tap.NAME_LENGTH:
            raise Report("F")

    def _save(
        self, name: str, kind: int, data: bytes, first: int, second: int = tap.NO_START
    ) -> None:
        if len(data) > tap.LONGEST:
            raise Unsupported(f"SAVE cannot fit {len(data)} bytes in a tape block")
        header = tap.Header(kind, self._padded_name(name), len(data), first, second)
        written = tap.write_tap(tap.file_blocks(header, data))
        self._machine.host.files.save(name, tap.SUFFIXES[kind], written)

    def _padded_name(self, name: str) -> bytes:
        return self._machine.charset.encode(name[: tap.NAME_LENGTH]).ljust(tap.NAME_LENGTH)

    # Loading

    def load_code(self, name: str, start: float | None = None, length: float | None = None) -> None:
        address, most = whole(start or 0), whole(length or 0)
        file, _ = self._find(name, BYTES)
        if 0 < most < file.header.length:
            raise Report("R")
        address = address or file.header.first
        in_rom = max(PIXELS - address, 0)
        data = file.data()[in_rom : 65536 - address]
        self._machine.memory[address + in_rom : address + in_rom + len(data)] = data
        _checked(file)

    def load_data(self, name: str, *, is_string: bool) -> Any:
        file, _ = self._find(name, CHARACTERS if is_string else NUMBERS)
        return self._decoded(decode_array, _checked(file).data(), is_string)

    def load(self, name: str) -> None:
        """LOAD of the tape's next program, or of a saved game."""
        file, on_tape = self._find(name, PROGRAM)
        program, variables = _checked(file).program_and_variables()
        running = self._machine.running
        if on_tape:
            before = tap.files_in(self._blocks[: file.position])
            running.run_next_program(sum(other.header.kind == PROGRAM for other in before))
        if not same_lines(program, self._machine.program()):
            raise Unsupported(f"LOAD has found a different program, {self._title(file)}")
        self._machine.store_program(program)
        running.resume(file.header.start_line(), self._decoded(decode, variables))

    def merge(self, name: str) -> None:
        """MERGE. The translator has already joined any lines that the tape would add."""
        file, _ = self._find(name, PROGRAM)
        program, variables = _checked(file).program_and_variables()
        if not holds_lines(self._machine.program(), program):
            raise Unsupported(
                f"MERGE of the program lines in {self._title(file)} cannot be done here: "
                "join the two listings and translate them as one"
            )
        self._machine.running.scope.set(self._decoded(decode, variables))

    def _decoded(self, decoder: Callable[..., Any], *operands: object) -> Any:
        try:
            return decoder(*operands, self._machine.dialect)
        except ValueError:
            raise Report("R") from None

    def _title(self, file: File) -> str:
        return ascii(self._machine.charset.decode(file.header.name).rstrip())

    def _find(self, name: str, kind: int) -> tuple[File, bool]:
        """The file, and whether it is on the tape. The ROM names each one that it meets."""
        stored = self._padded_name(name)

        def wanted(file: File) -> bool:
            return file.header.kind == kind and (not name or file.header.name == stored)

        tape = list(tap.files_in(self._blocks))
        ahead = [file for file in tape if file.position >= self._position]
        if not any(map(wanted, ahead)):
            if saved := next(filter(wanted, self._saved(name, kind)), None):
                self._announce(saved, found=True)
                return saved, False
            ahead = tape  # the player would wind the tape back
        if not (found := next(filter(wanted, ahead), None)):
            what = f"{tap.KIND_NAMES[kind].lower()} file" + (f" named {name!a}" if name else "")
            raise MissingFile(f"LOAD finds no {what} on the tape or in the save folder", name)
        for file in ahead[: ahead.index(found) + 1]:
            self._announce(file, found=file is found)
        self._position = found.position + 2
        return found, True

    def _saved(self, name: str, kind: int) -> Iterator[File]:
        for data in self._machine.host.files.saved(name[: tap.NAME_LENGTH], tap.SUFFIXES[kind]):
            yield from tap.files_in(tap.read_tap(data)[0])

    def _announce(self, file: File, *, found: bool) -> None:
        machine, output = self._machine, self._output
        machine.border = machine.memory[BORDCR] >> 3 & 7
        output.select(SCREEN)
        machine.memory[SCR_CT] = 3
        if file.header.kind < len(tap.KIND_NAMES):
            output.write(f"\r{tap.KIND_NAMES[file.header.kind]}: ".encode() + file.header.name)
        if found:
            output.put(ENTER)


def _checked(file: File) -> File:
    if not file.is_whole():
        raise Report("R")
    return file
