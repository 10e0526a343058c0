"""Playing modules from memory: `--run`, `--debug`, and programs that edit themselves."""
