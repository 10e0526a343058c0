"""Any input, from a tape image to a web page, as programs in the machine's own character codes."""

from zxbas2py.sources.files import read_file, read_programs
from zxbas2py.sources.listings.foreign import other_basic
from zxbas2py.sources.listings.notations import NOTATIONS
from zxbas2py.sources.listings.writer import write_listing
from zxbas2py.sources.spelling import spell

__all__ = ["NOTATIONS", "other_basic", "read_file", "read_programs", "spell", "write_listing"]
