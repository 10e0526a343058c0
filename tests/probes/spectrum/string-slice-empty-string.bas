10 LET a$="": PRINT a$( TO );a$(2 TO );a$( TO LEN a$);a$(1 TO );"|";CODE a$: PRINT a$( TO LEN a$-1)
