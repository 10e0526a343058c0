10 LET a=1: FOR i=1 TO 50: LET a=a/10: NEXT i: PRINT a;a=0
