"""USR: Z80 code runs on a simulated processor, and the runtime stands in for the ROM."""

from functools import lru_cache

from zxruntime.language.dialects import TS2068, ZX81
from zxruntime.machine_code.processor import Processor
from zxruntime.machine_code.spectrum import SpectrumRom
from zxruntime.machine_code.ts2068 import Ts2068Rom
from zxruntime.machine_code.zx81 import Zx81Rom
from zxruntime.machines.base import Machine


def call(machine: Machine, address: int, a: int | None = None) -> int:
    """Call the code at an address, and give BC as it returns."""
    machine.frames()  # brings FRAMES up to date
    return _processor_for(machine).run(address, a)


@lru_cache(maxsize=1)
def _processor_for(machine: Machine) -> Processor:
    if machine.dialect is ZX81:
        return Processor(machine, Zx81Rom())
    return Processor(machine, Ts2068Rom() if machine.dialect is TS2068 else SpectrumRom())
