"""The TS2068 has the Spectrum's routines, at other addresses."""

from typing import NoReturn

from zxruntime.machine_code.rom import Call, EntryPoint, missing
from zxruntime.machine_code.spectrum import SpectrumRom
from zxruntime.machine_code.spectrum_keys import KEY_TABLE
from zxruntime.machines.spectrum.machine import Spectrum
from zxruntime.machines.spectrum.timex import EXTENSION, Timex

# In hex: the TS2068's address, and the Spectrum's for the same code. From 4000 on they are in
# the extension ROM.
_MOVED = """
    0052=0052 006F=006F 007C=007C 02B0=028E 02E1=02BF 035C=031E 0371=0333 03F3=03B5 0436=03F8
    0500=09F4 061A=0B03 0710=0BDB 073F=0C0A 080B=0CD0 080D=0CD2 0888=0D4D 08A6=0D6B 08A9=0D6E
    08EA=0DAF 0914=0DD9 0939=0DFE 093A=0DFF 093B=0E00 097F=0E44 09D6=0E9B 09D9=0E9E 0C0E=10A8
    0E8D=1303 11CF=15D4 11D9=15DE 11EA=15EF 11ED=15F2 1230=1601 1248=1615 1264=162C 12A8=1642
    134E=16BF 1354=16C5 1676=192A 16D6=196E 1788=1A1B 1795=1A28 179D=1A30 1C18=1CAD 1F1E=1E94
    1F23=1E99 1FBB=1F05 1FEF=1F3A 1FF2=1F3D 2009=1F54 2197=1FF8 21DB=203C 243E=2294 2441=2297
    2445=229B 2603=22AA 2609=22B0 260A=22B1 2627=22CE 2635=22DC 2638=22DF 263E=22E5 2660=2307
    27D0=2477 2810=24B7 2813=24BA 2E6F=2AB1 2E70=2AB2 2E74=2AB6 2FAF=2BF1 30E6=2D28 30E9=2D2B
    3160=2DA2 3193=2DD5 31A1=2DE3 3468=30A9 371A=335B 3773=33B4 3904=34E9 23BB=2211
    0584=0A6D 059E=0A87 1ED4=1E4F 1ED7=1E52 40FC=0556 4108=0562 4038=0038
"""
_RESTARTS = (0x0000, 0x0008, 0x0010, 0x0028, 0x0030, 0x0038)
_NEW = range(0x0D1D, 0x0DF1)
_SPECTRUM_ADDRESSES = (
    {int(pair[:4], 16): int(pair[5:], 16) for pair in _MOVED.split()}
    | {address: address for address in _RESTARTS}
    | dict.fromkeys(_NEW, 0x0000)
)


def change_video_mode(call: Call[Spectrum]) -> NoReturn:
    raise missing("CHNG_VID, to move the BASIC program out of the second display file")


class Ts2068Rom(SpectrumRom):
    entries = {own: SpectrumRom.entries[same] for own, same in _SPECTRUM_ADDRESSES.items()}
    entries[EXTENSION + 0x0E8E] = EntryPoint(change_video_mode, always=True)
    tables = {0x0227: KEY_TABLE}
    stack_bc, re_entry, report_handler = 0x30E9, 0x3882, 0x0E8D
    stack_in_use = 22
    registers = {**SpectrumRom.registers, "af": 0xFF93, "alt_hl": 0x2B16}

    def first_page(self, machine: Spectrum) -> int:
        return EXTENSION if isinstance(machine, Timex) and machine.extension_is_paged_in() else 0
