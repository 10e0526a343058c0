"""The state of a running machine, from which its program can be translated again and entered."""

from zxruntime.formats import variables
from zxruntime.formats.lines import Place
from zxruntime.formats.state import PAST_THE_END, MachineState
from zxruntime.machines.spectrum.display import END, PIXELS
from zxruntime.machines.spectrum.machine import Spectrum
from zxruntime.machines.zx81 import layout
from zxruntime.machines.zx81.machine import Zx81
from zxruntime.running.session import Session


def capture(session: Session, place: Place) -> tuple[bytes, MachineState]:
    """The program area as it stands, POKEs and all, and a state that goes on at `place`.

    The module must have been translated as capturable. Any other keeps some variables as locals
    and its GO SUB stack as Python's calls, and the state would lack them.
    """
    machine = session.machine
    memory = bytes(machine.memory)
    state = MachineState(
        place=place,
        variables=variables.encode(session.scope.stored(), machine.dialect),
        returns=tuple(
            (back and session.lines.place_of(back)) or PAST_THE_END for back in session.returns
        ),
        items_read=session.data.items_read,
        memory=memory,
        border=machine.border,
    )
    if isinstance(machine, Zx81):
        display = memory[machine.word(layout.D_FILE) : machine.word(layout.VARS)]
        system = memory[layout.VERSN : layout.PROGRAM]
        return machine.program(), state._replace(system=system, display=display)
    assert isinstance(machine, Spectrum)
    return machine.program(), state._replace(display=memory[PIXELS:END])
