10 DIM a(3): LET i=-1: PRINT a(i)
