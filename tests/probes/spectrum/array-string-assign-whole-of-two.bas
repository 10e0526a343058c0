10 DIM a$(2,3): LET a$="abcde": PRINT a$(2)
