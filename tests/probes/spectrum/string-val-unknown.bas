10 LET a$="zz": PRINT VAL a$
