"""Two Z80 processors with one interface: the `z80` package's, which is faster, and our own.

Each has a memory of its own. Its registers are attributes, under the `z80` package's names.
"""

from typing import TYPE_CHECKING, TypeAlias

from zxruntime.machine_code.cores.base import Bus

if TYPE_CHECKING:
    from zxruntime.machine_code.cores.native import NativeCore
    from zxruntime.machine_code.cores.portable import PortableCore

Core: TypeAlias = "NativeCore | PortableCore"


def new_core(bus: Bus) -> Core:
    try:
        from zxruntime.machine_code.cores.native import NativeCore
    except ImportError:
        from zxruntime.machine_code.cores.portable import PortableCore

        return PortableCore(bus)
    return NativeCore(bus)
