"""USR: Z80 code runs on a simulated processor, and the runtime stands in for the ROM."""

from typing import Any

from zxruntime.language import dialects
from zxruntime.machine_code.processor import processor_for
from zxruntime.machine_code.rom import Rom
from zxruntime.machines.base import Machine


def call(machine: Machine, address: int, a: int | None = None) -> int:
    """Call the code at an address, and give BC as it returns."""
    machine.frames()  # brings FRAMES up to date
    return processor_for(machine, _rom_of(machine)).run(address, a)


def _rom_of(machine: Machine) -> Rom[Any]:
    if machine.dialect is dialects.ZX81:
        from zxruntime.machine_code.zx81 import ZX81

        return ZX81
    if machine.dialect is dialects.TS2068:
        from zxruntime.machine_code.ts2068 import TS2068

        return TS2068
    from zxruntime.machine_code.spectrum import SPECTRUM

    return SPECTRUM
