10 LET a$="1_0": PRINT VAL a$
