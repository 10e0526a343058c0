"""The parts of the command line: arguments, file names, safe writing, collections and bundles."""
