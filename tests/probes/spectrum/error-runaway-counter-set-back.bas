10 LET x=1: FOR i=1 TO 10
20 LET x=x*3: LET i=1: NEXT i
