"""The 16K ZX81."""
