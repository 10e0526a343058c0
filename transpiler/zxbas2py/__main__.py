"""`python -m zxbas2py`."""

import sys

from zxbas2py.cli import main

if __name__ == "__main__":
    sys.exit(main())
