"""What translated programs run on. A module imports `spectrum`, `zx81` or `ts2068`."""

import sys

# A bundle is run by whichever Python its player has, with no installer to check the version.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"This program needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
