"""The 48K Spectrum and the TS2068. As on the real machines, their state is in their memory."""
