"""Turn Sinclair BASIC into readable Python."""
