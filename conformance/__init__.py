"""Compare zxbas2py with the real ROMs. See docs/contributing/conformance.md."""
