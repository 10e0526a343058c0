10 DIM a(3,3): PRINT a(1)
